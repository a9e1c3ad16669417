//! Messages of the writer.

use givens_core::grid::{Constraint, Shape};
use givens_core::message::{CodePoint, Setting};
use givens_core::messages;

use crate::Format;

messages! {
    /// Why a format cannot hold a case.
    pub enum WriteFault {
        Unsettable { character: CodePoint } =>
            "the id has {character}, which pdflatex cannot set; change the id, or print the \
             puzzle with render",
            "el id tiene {character}, que pdflatex no puede componer; cambie el id o imprima el \
             sudoku con render";
        OnlyOne { format: Format, count: usize } =>
            "the {format} format holds one puzzle, but the input has {count}",
            "el formato {format} admite un solo sudoku, pero la entrada tiene {count}";
        UnfinishedAnswer =>
            "its answer has blanks, and on a line it would be taken for a second puzzle; csv and \
             json hold it",
            "su solución tiene casillas vacías, y en una línea pasaría por otro sudoku; csv y \
             json la admiten";
        Variant { format: Format, what: Unwritable } =>
            "the {format} format cannot hold {what}; json holds every variant",
            "el formato {format} no admite {what}; json admite todas las variantes";
        Shape { format: Format, what: Shapes, side: u8, shape: Shape }
        with (shape = Setting("box", shape)) =>
            "the {format} format holds only {what}, but this grid is {side}x{side} with {shape}; \
             line, grid, json and csv hold any shape",
            "el formato {format} solo admite {what}, pero esta es de {side}x{side} con {shape}; \
             line, grid, json y csv admiten cualquier forma";
    }
}

messages! {
    /// What of a variant a format has no place for.
    pub(crate) enum Unwritable {
        LatinSquare =>
            "a grid without boxes or regions",
            "una cuadrícula sin cajas ni regiones";
        Overlap =>
            "overlapping grids",
            "cuadrículas solapadas";
        OverlappingCages =>
            "cages that overlap",
            "jaulas que se solapan";
        Killer =>
            "a killer above 9x9, or one with cells outside its cages",
            "un killer mayor que 9x9, o con casillas fuera de sus jaulas";
        SplitGroup =>
            "a region or a cage whose cells do not touch",
            "una región o una jaula cuyas casillas no se tocan";
        Size { side: u8 } =>
            "a {side}x{side} grid",
            "una cuadrícula de {side}x{side}";
        Constraint { constraint: Constraint } =>
            "{constraint}",
            "{constraint}";
        Rules { names: String } =>
            "the rules of this variant ({names})",
            "las reglas de esta variante ({names})";
    }
}

messages! {
    /// The shapes that a format holds.
    pub(crate) enum Shapes {
        DefaultBoxes =>
            "the default boxes or none",
            "las cajas habituales o ninguna";
        Classic =>
            "9x9 grids with 3x3 boxes",
            "cuadrículas de 9x9 con cajas de 3x3";
    }
}
