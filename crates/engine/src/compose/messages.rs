//! Why puzzles cannot be made or mended.

use std::fmt::{self, Formatter};

use givens_core::grid::{Cell, House, Shape, Symmetry};
use givens_core::message::{Choice, Count, ForCallers, Message, OptionName, Setting, Voice, Words};
use givens_core::messages;

use crate::logic::{Rating, Scale, Technique};

/// A number of edits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Edits(pub(crate) usize);

impl Words for Edits {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        Count(self.0, ["edit", "edits"], ["cambio", "cambios"]).say(voice, f)
    }
}

messages! {
    /// Why no puzzle can meet an order.
    pub(crate) enum OrderFault {
        PatternOfVariant =>
            "a pattern is filled only for a classic puzzle",
            "un patrón solo se rellena para un sudoku clásico";
        OtherSamurai =>
            "a samurai has five 9x9 grids with boxes, and may be an X or a windoku, but no other \
             variant",
            "un samurái tiene cinco cuadrículas de 9x9 con cajas, y puede ser X o windoku, pero no \
             otra variante";
        BarredTechnique { technique: Technique } =>
            "{technique} is not used for this kind of puzzle",
            "{technique} no se usa en esta clase de sudoku";
        UnusedTechnique { technique: Technique, scale: Scale, side: u8, shape: Shape } =>
            "{technique} is not used on the {scale} scale for a {side}x{side} grid with box \
             {shape}",
            "{technique} no se usa en la escala {scale} para una cuadrícula de {side}x{side} con \
             cajas {shape}";
        HardTechnique { ceiling: Rating, technique: Technique, lowest: Rating } =>
            "the rules allow a rating of at most {ceiling}, but {technique} is worth {lowest}",
            "las reglas permiten una puntuación de {ceiling} como máximo, pero {technique} vale \
             {lowest}";
        PatternShape { shape: Shape, ordered: Shape }
        with (side = shape.side(), due = ordered.side()) =>
            "the pattern is {side}x{side} with box {shape}, but the order is for {due}x{due} \
             with box {ordered}",
            "el patrón es de {side}x{side} con cajas {shape}, pero se pide {due}x{due} con cajas \
             {ordered}";
        DensePattern { clues: usize, high: usize }
        with (max_clues_name = OptionName("max_clues")) =>
            "the pattern has {clues} clues, but {max_clues_name} is {high}",
            "el patrón tiene {clues} pistas, pero {max_clues_name} es {high}";
        SparsePattern { clues: usize, low: usize }
        with (min_clues_name = OptionName("min_clues")) =>
            "the pattern has {clues} clues, but {min_clues_name} is {low}",
            "el patrón tiene {clues} pistas, pero {min_clues_name} es {low}";
        HopelessPattern { clues: usize, side: u8, fewest: usize } =>
            "the pattern has {clues} clues, but no {side}x{side} puzzle with fewer than {fewest} \
             has exactly one solution",
            "el patrón tiene {clues} pistas, pero ningún sudoku de {side}x{side} con menos de \
             {fewest} tiene una sola solución";
        AsymmetricPattern { symmetry: Symmetry, cell: Cell, partner: Cell }
        with (
            symmetry = Choice("symmetry", symmetry),
            symmetry_none = Setting("symmetry", "none"),
        ) =>
            "the pattern lacks {symmetry} symmetry: {cell} is filled but its partner {partner} \
             is empty; {symmetry_none} takes any pattern",
            "el patrón no tiene la simetría {symmetry}: {cell} está llena pero su pareja \
             {partner} está vacía; {symmetry_none} admite cualquier patrón";
        FullHouse { house: House } =>
            "the pattern fills {house}, where any one clue could go, so it cannot be minimal",
            "el patrón llena {house}, donde sobraría cualquier pista, así que no puede ser \
             mínimo";
        EmptyLines { first: House, second: House } =>
            "the pattern leaves {first} and {second} empty, so they could swap their digits in \
             any solution",
            "el patrón deja vacías {first} y {second}, que podrían intercambiar sus números en \
             cualquier solución";
        MoreCluesThanCells { low: usize, side: u8, area: usize }
        with (min_clues_name = OptionName("min_clues")) =>
            "{min_clues_name} is {low}, but a {side}x{side} grid has {area} cells",
            "{min_clues_name} es {low}, pero una cuadrícula de {side}x{side} tiene {area} \
             casillas";
        NoClueCount { low: usize, high: usize }
        with (
            min_clues_name = OptionName("min_clues"),
            max_clues_name = OptionName("max_clues"),
        ) =>
            "{min_clues_name} is {low}, above the {high} that {max_clues_name} allows",
            "{min_clues_name} es {low}, más que las {high} que permite {max_clues_name}";
        TooFewClues { high: usize, side: u8, fewest: usize }
        with (max_clues_name = OptionName("max_clues")) =>
            "{max_clues_name} is {high}, but no {side}x{side} puzzle with fewer than {fewest} \
             clues has exactly one solution",
            "{max_clues_name} es {high}, pero ningún sudoku de {side}x{side} con menos de \
             {fewest} pistas tiene solución única";
        OddCount { symmetry: Symmetry, count: usize }
        with (symmetry = Choice("symmetry", symmetry)) =>
            "no pattern with {symmetry} symmetry has {count} clues",
            "ningún patrón con simetría {symmetry} tiene {count} pistas";
        OddCounts { symmetry: Symmetry, low: usize, high: usize }
        with (symmetry = Choice("symmetry", symmetry)) =>
            "no pattern with {symmetry} symmetry has {low} to {high} clues",
            "ningún patrón con simetría {symmetry} tiene de {low} a {high} pistas";
        NoRating { floor: Rating, ceiling: Rating } =>
            "the rules ask for a rating of at least {floor} and at most {ceiling}",
            "las reglas piden una puntuación de al menos {floor} y como máximo {ceiling}";
        AboveScale { side: u8, top: Rating, floor: Rating } =>
            "no {side}x{side} puzzle is rated above {top}, so none gets {floor}",
            "ningún sudoku de {side}x{side} puntúa más de {top}, así que ninguno llega a {floor}";
        NoStep { floor: Rating, ceiling: Rating } =>
            "no step is worth from {floor} to {ceiling}",
            "ningún paso vale de {floor} a {ceiling}";
    }
}

messages! {
    /// Why an order was not met in full.
    pub(crate) enum Unfilled {
        Timeout =>
            "the time limit was reached before this puzzle was made",
            "se agotó el tiempo antes de crear este sudoku";
        Exhausted =>
            "thousands of tries gave no new puzzle: these options seem to allow no more",
            "miles de intentos no han dado ningún sudoku nuevo: parece que estas opciones no \
             permiten más";
    }
}

messages! {
    /// Why there is no repair, or why one is in doubt.
    pub(crate) enum RepairReason {
        NoGridPasses =>
            "every grid of this shape breaks the rules, so no edits will do",
            "toda cuadrícula de esta forma incumple las reglas, así que ningún cambio sirve";
        ByPattern { edits: Edits } =>
            "the symmetry and the number of clues alone take {edits}",
            "solo la simetría y el número de pistas ya exigen {edits}";
        BySolutions { edits: Edits } =>
            "it takes at least {edits} to allow any solution",
            "para que haya alguna solución se necesita al menos: {edits}";
        BySearch { edits: Edits } =>
            "every grid within {edits} of this one breaks the rules",
            "toda cuadrícula a {edits} o menos de esta incumple las reglas";
        MoreEdits { cause: Box<RepairReason>, length: usize }
        with (length = ForCallers(RepairReason::MightDo { length: *length })) =>
            "{cause}{length}",
            "{cause}{length}";
        MightDo { length: usize } =>
            "a max_edits of {length} or more might do",
            "quizá baste un max_edits de {length} o más";
        OverruledAnswer =>
            "the supplied answer is not the solution of this grid",
            "la solución dada no es la de esta cuadrícula";
        NoSolution =>
            "the constraints allow no solution, whatever the clues",
            "las reglas no permiten ninguna solución, sean cuales sean las pistas";
        Refused { refusal: Message } =>
            "{refusal}, so no edits will do",
            "{refusal}, así que ningún cambio sirve";
        Unrated =>
            "the only grids that might pass are too hard for their rating to be settled",
            "las únicas cuadrículas que podrían valer son demasiado difíciles para fijar su \
             puntuación";
        Unfinished { max_edits: usize } with (advice = ForCallers(RepairReason::LargerMightDo)) =>
            "the search ended with no repair of at most {max_edits} edits, and no proof that \
             there is none{advice}",
            "la búsqueda terminó sin una corrección de {max_edits} cambios como máximo, y sin \
             probar que no exista{advice}";
        LargerMightDo =>
            "a larger max_edits might do",
            "quizá baste un max_edits mayor";
    }
}
