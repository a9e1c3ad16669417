//! Grids and their constraints in words.

use std::fmt::{self, Formatter};

use super::cell::Cell;
use super::house::House;
use super::shape::Shape;
use super::variant::{ConstraintKind, ConstraintName, VariantKind};
use crate::message::{And, Commas, Phrase, Voice, Words};
use crate::{messages, same_in_every_language};

same_in_every_language!(Cell, Shape, ConstraintKind, VariantKind);

impl Words for House {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let (noun, index) = match *self {
            Self::Row(index) => (Phrase("row", "la fila"), index),
            Self::Column(index) => (Phrase("column", "la columna"), index),
            Self::Box(index) => (Phrase("box", "la caja"), index),
            Self::Extra(index) => (Phrase("extra house", "la región adicional"), index),
        };
        write!(f, "{} {}", noun.said(voice), index + 1)
    }
}

/// What follows the name of a house, in an overlap: the top left cell of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfGrid(pub Option<Cell>);

impl Words for OfGrid {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let words = Phrase(" of the grid at", " de la cuadrícula de");
        self.0.iter().try_for_each(|corner| write!(f, "{} {corner}", words.said(voice)))
    }
}

messages! {
    /// Why some cells make no grid, or none that an operation can work on.
    pub(crate) enum GridFault {
        NotCovered { subject: Subject, names: String } =>
            "{subject} does not cover this variant ({names})",
            "{subject} no admite esta variante ({names})";
        CellCount { count: usize } =>
            "no sudoku has {count} cells",
            "ningún sudoku tiene {count} casillas";
        NoDigit { cell: Cell, found: char } =>
            "{cell} holds {found:?}, which is no digit of this grid",
            "{cell} contiene {found:?}, que no es un dígito de esta cuadrícula";
        NoSolution =>
            "the puzzle must have exactly one solution, but it has none",
            "el sudoku debe tener solución única, pero no tiene ninguna";
        SeveralSolutions =>
            "the puzzle must have exactly one solution, but it has several",
            "el sudoku debe tener solución única, pero tiene varias";
        Clashing { clash: ClashFault } =>
            "the puzzle must have exactly one solution, but {clash}",
            "el sudoku debe tener solución única, pero {clash}";
    }
}

messages! {
    /// Why regions or constraints make no variant.
    pub(crate) enum ConstraintFault {
        Unknown { name: String } =>
            "the constraint {name:?} is not known",
            "no se conoce la regla {name:?}";
        NeedlessMember { name: ConstraintName, member: &'static str } =>
            "{name} takes no `{member}`",
            "{name} no lleva `{member}`";
        Lacks { name: ConstraintName, member: &'static str } =>
            "{name} needs `{member}`",
            "{name} necesita `{member}`";
        NotAPair { name: ConstraintName } =>
            "{name} needs two cells",
            "{name} necesita dos casillas";
        RegionCount { count: usize, area: usize } =>
            "the regions have {count} cells, but the grid has {area}",
            "las regiones tienen {count} casillas, pero la cuadrícula tiene {area}";
        RegionSize { symbol: char, first: Cell, size: usize } =>
            "region {symbol:?} at {first} has {size}",
            "la región {symbol:?} en {first} tiene {size}";
        UnevenRegions { side: usize, misfits: Commas<ConstraintFault> } =>
            "a region has {side} cells, but {misfits}",
            "una región tiene {side} casillas, pero {misfits}";
        TooLarge { limit: u8, side: u8 } =>
            "a variant may be up to {limit}x{limit}, but this one is {side}x{side}",
            "una variante puede ser hasta de {limit}x{limit}, pero esta es de {side}x{side}";
        TooMany { most: usize, most_cells: usize, count: usize, listed: usize } =>
            "a puzzle may have {most} constraints that list {most_cells} cells, but this one has \
             {count} that list {listed}",
            "un sudoku puede tener {most} reglas que nombren {most_cells} casillas, pero este \
             tiene {count} que nombran {listed}";
        WindowSide { name: ConstraintName } =>
            "{name} needs a side of 4, 9 or 16; give other windows as `region` constraints",
            "{name} necesita un lado de 4, 9 o 16; dé otras ventanas como reglas `region`";
        NoBoxes { name: ConstraintName } =>
            "{name} needs boxes; give other groups as `region` constraints",
            "{name} necesita cajas; dé otros grupos como reglas `region`";
        LongBulb { name: ConstraintName } =>
            "{name} has a bulb of several cells, which spells no number where digits exceed 9",
            "{name} tiene un bulbo de varias casillas, que no forma un número con cifras mayores \
             que 9";
        NoCells { name: ConstraintName } =>
            "{name} has no cells",
            "{name} no tiene casillas";
        CellOutside { name: ConstraintName, cell: Cell, side: u8 } =>
            "{name} has {cell}, which lies outside the {side}x{side} grid",
            "{name} tiene {cell}, que queda fuera de la cuadrícula de {side}x{side}";
        CellTwice { name: ConstraintName, cell: Cell } =>
            "{name} has {cell} twice",
            "{name} tiene {cell} dos veces";
        TooManyCells { name: ConstraintName, count: usize, side: u8 } =>
            "{name} has {count} cells that must differ, but there are {side} digits",
            "{name} tiene {count} casillas que deben ser distintas, pero hay {side} cifras";
        NotALine { name: ConstraintName } =>
            "{name} must have the cells of a whole row or column, in order",
            "{name} debe tener las casillas de una fila o columna entera, en orden";
        DigitOutside { name: ConstraintName, digit: u8, side: u8 } =>
            "{name} has the digit {digit}, but digits run from 1 to {side}",
            "{name} tiene la cifra {digit}, pero las cifras van de 1 a {side}";
        NoDigits { name: ConstraintName } =>
            "{name} has no digits",
            "{name} no tiene cifras";
        TooManyDigits { name: ConstraintName, count: usize, side: u8 } =>
            "{name} has {count} digits, but the grid has {side}",
            "{name} tiene {count} cifras, pero la cuadrícula tiene {side}";
        MoreDigitsThanCells { name: ConstraintName, digits: usize, cells: usize } =>
            "{name} has {digits} digits for {cells} cells",
            "{name} tiene {digits} cifras para {cells} casillas";
        OnlyBulb { name: ConstraintName } =>
            "{name} has no cell beyond its bulb",
            "{name} no tiene casillas fuera de su bulbo";
        ValueOutside { name: ConstraintName, member: &'static str, value: u8, low: u8, high: u8 } =>
            "{name} has the {member} {value}, which must be from {low} to {high}",
            "{name} tiene `{member}` igual a {value}, que debe ir de {low} a {high}";
    }
}

messages! {
    /// What is asked of a grid.
    #[derive(Copy)]
    pub enum Subject {
        Rating =>
            "rating",
            "la calificación";
        Explaining =>
            "explaining",
            "la explicación";
        Hinting =>
            "hinting",
            "dar pistas";
        Generating =>
            "generating",
            "la generación";
        Pattern =>
            "a pattern",
            "un patrón";
        Analysis =>
            "the analysis of clues",
            "el análisis de las pistas";
        CanonicalForm =>
            "the canonical form",
            "la forma canónica";
        Search =>
            "the search",
            "la búsqueda";
        Overlap =>
            "a puzzle of overlapping grids",
            "un sudoku de cuadrículas solapadas";
        Duidoku =>
            "Duidoku",
            "Duidoku";
    }
}

messages! {
    /// Clues that no solution can have together. The digits go unnamed, since a file may have other symbols.
    pub enum ClashFault {
        InHouse { cells: And<Cell>, house: House, of_grid: OfGrid } =>
            "{cells} hold the same digit in {house}{of_grid}",
            "{cells} tienen el mismo dígito en {house}{of_grid}";
        InRegion { cells: And<Cell>, symbol: char } =>
            "{cells} hold the same digit in region {symbol}",
            "{cells} tienen el mismo dígito en la región {symbol}";
        Repeat { cells: And<Cell>, constraint: ConstraintName } =>
            "{cells} hold the same digit, against {constraint}",
            "{cells} tienen el mismo dígito, contra {constraint}";
        Value { cell: Cell, constraint: ConstraintName } =>
            "{cell} breaks {constraint}",
            "{cell} incumple {constraint}";
        Values { cells: And<Cell>, constraint: ConstraintName } =>
            "{cells} break {constraint}",
            "{cells} incumplen {constraint}";
    }
}
