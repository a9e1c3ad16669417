//! Messages on text, tables and sheets.

use givens_core::message::{Count, ForCallers, Setting};
use givens_core::messages;

use super::cells::Rows;

messages! {
    /// Why rows of text or of a sheet make no grid.
    pub(crate) enum LayoutFault {
        Candidates =>
            "this grid lists candidates, which do not show which cells are the clues",
            "esta cuadrícula lista candidatos, que no muestran qué casillas son las pistas";
        OutOfFrame =>
            "the digits of this row do not line up with its frame",
            "los dígitos de esta fila no están alineados con su marco";
        TitleOrClue =>
            "this number is either a title or the only clue of the grid's first row; put a word \
             before a title, or write 0 or . in the grid's blank corners",
            "este número es un título o la única pista de la primera fila; ponga una palabra \
             delante del título, o escriba 0 o . en las esquinas vacías";
        MarginOrEdges { small: usize, large: usize }
        with (small_setting = Setting("size", small), large_setting = Setting("size", large)) =>
            "this is either a grid of {small}x{small} with a margin or one of {large}x{large} \
             with empty edges; settle it with {small_setting} or {large_setting}",
            "esto es una cuadrícula de {small}x{small} con margen o una de {large}x{large} con \
             bordes vacíos; aclárelo con {small_setting} o {large_setting}";
        Smaller =>
            "this grid seems smaller than those round it; give it a title above it",
            "esta cuadrícula parece menor que las de alrededor; póngale un título encima";
        RowWidth { number: usize, width: usize, due: usize } =>
            "row {number} has {width} cells, not {due}",
            "la fila {number} tiene {width} casillas, no {due}";
        RowCount { rows: Rows, side: usize } with (due = Rows(*side)) =>
            "the grid has {rows} of {side} cells, but a {side}x{side} grid has {due}",
            "la cuadrícula tiene {rows} de {side} casillas, pero una de {side}x{side} tiene \
             {due}";
        NotSquare { rows: Rows, width: usize, side: usize } with (due = Rows(*side)) =>
            "the grid has {rows} of {width} cells, but a {side}x{side} grid has {due} of {side}",
            "la cuadrícula tiene {rows} de {width} casillas, pero una de {side}x{side} tiene \
             {due} de {side}";
        AmbiguousPosition =>
            "a row or column at the edge of this grid is empty or missing, so its place in the \
             sheet is ambiguous; write 0 or . in its blank corners",
            "una fila o columna del borde de esta cuadrícula está vacía o falta, así que su \
             lugar en la hoja es ambiguo; escriba 0 o . en sus esquinas vacías";
        UnevenRows { total: usize, last: u32, side: usize } =>
            "the {total} rows down to line {last} do not make whole {side}x{side} grids; an \
             empty line after each grid would show which is faulty",
            "las {total} filas hasta la línea {last} no forman cuadrículas enteras de \
             {side}x{side}; una línea vacía tras cada una mostraría cuál falla";
        UnevenRowsAhead { total: usize, side: usize } =>
            "the {total} rows from here on do not make whole {side}x{side} grids; an empty line \
             after each grid would show which is faulty",
            "las {total} filas a partir de aquí no forman cuadrículas enteras de {side}x{side}; \
             una línea vacía tras cada una mostraría cuál falla";
        ShortLine { count: usize } =>
            "the line has only {count} cells, which are too few for a puzzle",
            "la línea solo tiene {count} casillas, que son muy pocas para un sudoku";
        StrayLine =>
            "this line stands among the rows of a grid, but is not one",
            "esta línea está entre las filas de una cuadrícula, pero no es una de ellas";
        DividerOrRow =>
            "this line is ambiguous: as a divider it leaves the grid a row short, and as a row it \
             has another blank than the rest",
            "esta línea es ambigua: como raya deja la cuadrícula sin una fila, y como fila marca \
             las casillas vacías de otro modo que el resto";
        OneOrMany { count: usize, side: usize }
        with (count_setting = Setting("size", count), side_setting = Setting("size", side)) =>
            "this is either one {count}x{count} grid or {count} grids of {side}x{side}; settle \
             it with {count_setting} or {side_setting}",
            "esto es una cuadrícula de {count}x{count} o {count} cuadrículas de {side}x{side}; \
             aclárelo con {count_setting} o {side_setting}";
    }
}

messages! {
    /// Why judge text is refused.
    pub(crate) enum JudgeFault {
        EndsBeforeCase { case: u32, count: u32 } =>
            "the input ends before case {case} of {count}",
            "la entrada termina antes del caso {case} de {count}";
        EndsBeforeRow { row: u32, case: u32 } =>
            "the input ends before row {row} of case {case}",
            "la entrada termina antes de la fila {row} del caso {case}";
        SpaceBeforeCase { case: u32 } =>
            "the line before case {case} must be empty, but has white space",
            "la línea anterior al caso {case} debe estar vacía, pero tiene espacios";
        NoGapBeforeCase { case: u32 } =>
            "an empty line must come before case {case}",
            "falta una línea vacía antes del caso {case}";
        GoesOn { count: u32 } =>
            "the count is {count}, but the input goes on",
            "el número de casos es {count}, pero la entrada continúa";
        GapAtEnd =>
            "an empty line follows the last case",
            "hay una línea vacía tras el último caso";
        ByteOrderMark =>
            "the file opens with a byte order mark; save it as plain ASCII",
            "el archivo empieza por una marca de orden de bytes; guárdelo como ASCII";
        Utf16 =>
            "the file is in UTF-16; save it as plain ASCII",
            "el archivo está en UTF-16; guárdelo como ASCII";
        CarriageReturn =>
            "a line ends in CR alone; use LF or CRLF",
            "una línea termina solo en CR; use LF o CRLF";
        NoCount =>
            "the first line must be the number of cases, and nothing else",
            "la primera línea debe ser el número de casos, y nada más";
        RowWidth { width: usize } =>
            "a row has 9 characters, but this has {width}",
            "una fila tiene 9 caracteres, pero esta tiene {width}";
        StrayCharacter { column: usize, stray: String } =>
            "column {column} has {stray}, but a row has only 1 to 9 and -",
            "la columna {column} tiene {stray}, pero una fila solo lleva del 1 al 9 y -";
        Uncounted =>
            "judge text opens with the number of its cases, and this does not",
            "el texto de juez empieza con el número de casos, y este no";
        CellCount { line: u32, cases: usize, cells: usize } =>
            "line {line} announces {cases} case(s) of 81 cells, but the input holds {cells} \
             cells",
            "la línea {line} anuncia {cases} caso(s) de 81 casillas, pero la entrada contiene \
             {cells} casillas";
        CaseCount { line: u32, cases: usize, found: usize }
        with (cases = Count(*cases, ["case", "cases"], ["caso", "casos"])) =>
            "line {line} announces {cases}, but the input holds {found}",
            "la línea {line} anuncia {cases}, pero la entrada contiene {found}";
        MayBeCut with (advice = ForCallers(JudgeFault::SendBinary)) =>
            "the input has no line end, and may be judge text that was cut short{advice}",
            "la entrada no tiene saltos de línea, y puede ser texto de juez cortado{advice}";
        SendBinary =>
            "send the file with curl --data-binary",
            "envíe el archivo con curl --data-binary";
    }
}

messages! {
    /// Why a row of a table, or a line, is no case.
    pub(crate) enum TableFault {
        CrowdedLine =>
            "the line holds several puzzles; put each on a line of its own",
            "la línea contiene varios sudokus; ponga cada uno en su línea";
        Progress =>
            "entries and candidates are read from JSON, not from a table",
            "entries y candidates se leen de JSON, no de una tabla";
        CrowdedRow =>
            "the row holds two puzzles; give each a row of its own",
            "la fila contiene dos sudokus; ponga cada uno en su fila";
        RunOnId =>
            "the id runs on over another puzzle; is a quote left open?",
            "el identificador se extiende sobre otro sudoku; ¿queda una comilla sin cerrar?";
        NoPuzzle =>
            "the row has nothing in its puzzle column",
            "la fila no tiene nada en la columna del sudoku";
        NoAnswer =>
            "the row has nothing in its answer column",
            "la fila no tiene nada en la columna de la solución";
        LongRow { limit: usize } =>
            "the row is longer than the limit of {limit} bytes; is a quote left open?",
            "la fila supera el límite de {limit} bytes; ¿queda una comilla sin cerrar?";
        LongLine { bytes: usize, limit: usize } =>
            "the line is {bytes} bytes long, and the limit for one puzzle is {limit}",
            "la línea ocupa {bytes} bytes, y el límite para un sudoku es {limit}";
    }
}
