//! Messages on the cells and the shape of a grid.

use std::fmt::{self, Formatter};

use givens_core::grid::{Cell, Shape};
use givens_core::message::{Count, Message, Setting, Voice, Words};
use givens_core::messages;

/// A number of rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rows(pub usize);

impl Words for Rows {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        Count(self.0, ["row", "rows"], ["fila", "filas"]).say(voice, f)
    }
}

messages! {
    /// Why the cells of a case make no grid.
    pub(crate) enum CellFault {
        NoStoredValue =>
            "a formula has no stored value; recalculate the workbook and save it",
            "una fórmula no tiene guardado su valor; recalcule el libro y guárdelo";
        AmbiguousZero { from_zero: String, usual: String }
        with (from_zero = Setting("symbols", from_zero), usual = Setting("symbols", usual)) =>
            "0 may be a digit or a blank here; settle it with {from_zero} or {usual}",
            "aquí 0 puede ser un dígito o una casilla vacía; aclárelo con {from_zero} o {usual}";
        MixedBlanks with (symbols_setting = Setting("symbols", "")) =>
            "the grid mixes - and 0, which is ambiguous: either may be the blank; use one of \
             them, or name the digits with {symbols_setting}",
            "la cuadrícula mezcla - y 0, y cualquiera puede ser la casilla vacía; use solo uno, \
             o indique los dígitos con {symbols_setting}";
        FormulaIn { cell: Cell } with (cause = CellFault::NoStoredValue) =>
            "in {cell}, {cause}",
            "en {cell}, {cause}";
        NoDigit { cell: Cell, found: Content, side: u8 } =>
            "{cell} holds {found}, which is neither a blank nor a digit of a {side}x{side} grid",
            "{cell} contiene {found}, que no es una casilla vacía ni un dígito de una cuadrícula \
             de {side}x{side}";
        OtherAlphabet { cause: Box<CellFault> } with (symbols_setting = Setting("symbols", "")) =>
            "{cause}; {symbols_setting} names other digits",
            "{cause}; {symbols_setting} indica otros dígitos";
        TooLong { what: GridPart, bytes: usize, limit: usize } =>
            "{what} is {bytes} bytes long, and the largest grid has {limit} cells",
            "{what} ocupa {bytes} bytes, y la mayor cuadrícula tiene {limit} casillas";
        LongId =>
            "the id is longer than the limit of 1,000 characters",
            "el identificador supera el límite de 1000 caracteres";
        Count { count: usize, side: usize } with (area = side * side) =>
            "the grid has {count} cells, but a {side}x{side} grid has {area}",
            "la cuadrícula tiene {count} casillas, pero una de {side}x{side} tiene {area}";
        EarlierError { message: String } =>
            "this result has no grid, only an error: {message}",
            "este resultado no tiene cuadrícula, solo un error: {message}";
        Rounded { field: String } =>
            "a spreadsheet has rounded these cells to the number {field}; format the column as \
             text and enter the grid again",
            "una hoja de cálculo ha redondeado estas casillas al número {field}; dé formato de \
             texto a la columna y vuelva a introducir la cuadrícula";
        SpreadsheetError { field: String } =>
            "the cell holds the spreadsheet error {field} in place of a grid",
            "la celda contiene el error {field} en lugar de una cuadrícula";
    }
}

messages! {
    /// What a cell holds in place of a digit.
    pub enum Content {
        Symbol { symbol: char } =>
            "{symbol:?}",
            "{symbol:?}";
        Number { number: u32 } =>
            "{number}",
            "{number}";
        Text =>
            "text",
            "texto";
    }
}

messages! {
    /// One of the two grids of a case.
    #[derive(Copy)]
    pub(crate) enum GridPart {
        Puzzle =>
            "the grid",
            "la cuadrícula";
        Answer =>
            "the solution",
            "la solución";
    }
}

messages! {
    /// Why the answer of a case cannot be used.
    pub(crate) enum AnswerFault {
        Destroyed { loss: Message } =>
            "in the solution, {loss}; repair can restore it",
            "en la solución, {loss}; repair puede restaurarla";
        Count { count: usize, due: usize } =>
            "the solution has {count} cells, but the grid has {due}",
            "la solución tiene {count} casillas, pero la cuadrícula tiene {due}";
        Unreadable { cause: Message } =>
            "in the solution, {cause}",
            "en la solución, {cause}";
        OtherShape { count: usize, due: usize } =>
            "it has {count} cells in its grids, but the puzzle has {due}",
            "tiene {count} casillas en sus cuadrículas, pero el sudoku tiene {due}";
        OtherSize { side: usize, due: u8 } =>
            "it is {side}x{side}, but the puzzle is {due}x{due}",
            "es de {side}x{side}, pero el sudoku es de {due}x{due}";
        UnreadableApart { cause: Message } =>
            "its answer cannot be read: {cause}",
            "no se puede leer su solución: {cause}";
        BothUnreadable { puzzle: Message, answer: Message } =>
            "{puzzle}; nor can its answer be read: {answer}",
            "{puzzle}; tampoco se puede leer su solución: {answer}";
    }
}

messages! {
    /// Why options or a file name no shape.
    pub enum BadShape {
        Boxes =>
            "a box is none, or a width and a height such as 3x2, each at least 2 and with at \
             most 25 cells in all",
            "una caja es none, o un ancho y un alto como 3x2, de al menos 2 cada uno y con 25 \
             casillas como máximo";
        SymbolCount { count: usize, side: usize }
        with (symbols_setting = Setting("symbols", "")) =>
            "{symbols_setting} has {count} symbols, but the grid's side is {side}",
            "{symbols_setting} tiene {count} símbolos, pero el lado de la cuadrícula es {side}";
        Side { side: usize } =>
            "the size of a grid is 1 to 25, not {side}",
            "el tamaño de una cuadrícula va de 1 a 25, y no puede ser {side}";
        BoxMisfit { shape: Shape, side: usize } with (shape = Setting("box", shape)) =>
            "{shape} does not fit a grid of size {side}",
            "{shape} no encaja en una cuadrícula de tamaño {side}";
        NoBox { side: usize } with (box_none = Setting("box", "none")) =>
            "no box fits a grid of size {side}; {box_none} makes it a Latin square",
            "ninguna caja encaja en una cuadrícula de tamaño {side}; {box_none} la convierte en \
             un cuadrado latino";
    }
}

messages! {
    /// Why the cells of a case make no overlap.
    pub(crate) enum OverlapFault {
        Unknown { found: String } =>
            "`overlap` is {found}, but must be \"samurai\", or the top left cells of 2 to 18 \
             grids that share whole boxes, such as [\"r1c1\", \"r7c7\"]",
            "`overlap` es {found}, pero debe ser \"samurai\", o la primera casilla de entre 2 y \
             18 cuadrículas que compartan cajas enteras, como [\"r1c1\", \"r7c7\"]";
        Count { count: usize, area: usize, height: u8, width: u8 } =>
            "there are {count} cells, but these overlapping grids have {area}, or {height} rows \
             of {width} with their gaps",
            "hay {count} casillas, pero estas cuadrículas solapadas tienen {area}, o {height} \
             filas de {width} con sus huecos";
        NoGrids { count: usize } =>
            "the {count} cells and gaps (#) make no 9x9 grids that share whole boxes",
            "las {count} casillas y huecos (#) no forman cuadrículas de 9x9 que compartan cajas \
             enteras";
        Outside { cell: Cell } =>
            "{cell} is filled, but lies outside the overlapping grids",
            "{cell} está llena, pero queda fuera de las cuadrículas solapadas";
        Unwritten { cell: Cell } =>
            "{cell} is missing from the overlapping grids, whose other blanks are written",
            "falta {cell} en las cuadrículas solapadas, cuyas demás casillas vacías están escritas";
        Misaligned =>
            "this looks like a samurai, but not all its rows have 18, 21 or 9 cells as they should",
            "parece un samurái, pero no todas sus filas tienen 18, 21 o 9 casillas como deberían";
    }
}
