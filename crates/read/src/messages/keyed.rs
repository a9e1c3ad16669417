//! Messages on JSON, YAML and XML.

use givens_core::grid::Cell;
use givens_core::message::Message;
use givens_core::messages;

use super::cells::Rows;

messages! {
    /// Why JSON makes no case.
    pub(crate) enum JsonFault {
        NoGrid =>
            "the object has no \"grid\" or \"puzzle\", and no other member holds one",
            "el objeto no tiene \"grid\" ni \"puzzle\", y ningún otro miembro contiene una \
             cuadrícula";
        UnevenColumn { name: String } =>
            "\"{name}\" does not have one entry for each puzzle, in their order, so they cannot \
             be paired",
            "\"{name}\" no tiene una entrada por sudoku, en su orden, así que no se pueden \
             emparejar";
        NumberAsGrid =>
            "a number is no grid; write the cells as a string, in quotes",
            "un número no es una cuadrícula; escriba las casillas como texto, entre comillas";
        NoGridValue =>
            "a grid is a string of cells or an array of rows or cells",
            "una cuadrícula es un texto con sus casillas, o una lista de filas o de casillas";
        NotSquare { rows: Rows, width: usize } =>
            "the grid has {rows} of {width} cells, so it is not square",
            "la cuadrícula tiene {rows} de {width} casillas, así que no es cuadrada";
        RowWidth { row: usize, width: usize, side: usize } =>
            "row {row} has {width} cells, but the grid has {side} rows",
            "la fila {row} tiene {width} casillas, pero la cuadrícula tiene {side} filas";
        OtherSize { side: usize, size: usize } =>
            "the grid has {side} rows, but the options ask for {size}",
            "la cuadrícula tiene {side} filas, pero las opciones piden {size}";
        NoValues =>
            "the cells give their places, but none has a \"value\"",
            "las casillas dan su posición, pero ninguna tiene \"value\"";
        NoPosition =>
            "a cell lacks its row or its column",
            "a una casilla le falta la fila o la columna";
        NoGivenFlag =>
            "the cells are objects, but none of them is marked as \"given\"",
            "las casillas son objetos, pero ninguna está marcada como \"given\"";
        NoRowValue =>
            "a row is a string or an array of at most 25 cells",
            "una fila es un texto o una lista de 25 casillas como máximo";
        NoCell { found: String } =>
            "{found} is neither a digit nor a blank",
            "{found} no es un dígito ni una casilla vacía";
        ArrayAsCell =>
            "an array in place of a cell is neither a digit nor a blank",
            "una lista en lugar de una casilla no es un dígito ni una casilla vacía";
        ObjectAsCell =>
            "an object in place of a cell is neither a digit nor a blank",
            "un objeto en lugar de una casilla no es un dígito ni una casilla vacía";
        TooManyValues { count: usize, limit: usize } =>
            "an array of {count} values is too large for a grid, which has at most {limit} cells",
            "una lista de {count} valores es demasiado larga para una cuadrícula, que tiene \
             {limit} casillas como máximo";
        IpuzKind { kind: String } =>
            "this ipuz file is of the kind {kind}, which is not covered",
            "este archivo ipuz es del tipo {kind}, que no se admite";
        InMember { name: &'static str, cause: Message } =>
            "in \"{name}\", {cause}",
            "en \"{name}\", {cause}";
        Broken { column: usize, cause: Message } =>
            "the JSON is broken at column {column}: {cause}",
            "el JSON está mal formado en la columna {column}: {cause}";
        NotANumber =>
            "JSON has no NaN, None or Infinity; write null",
            "JSON no tiene NaN, None ni Infinity; escriba null";
        SingleQuotes =>
            "strings in JSON have double quotes",
            "los textos en JSON llevan comillas dobles";
        AmbiguousOrigin =>
            "the rows and columns of the cells may count from 0 or from 1; list the blank cells \
             too",
            "las filas y columnas pueden contarse desde 0 o desde 1; incluya también las \
             casillas vacías";
        MisplacedCell { row: usize, column: usize, side: usize } =>
            "the cell in row {row} and column {column} is given twice, or lies outside a \
             {side}x{side} grid",
            "la casilla de la fila {row} y la columna {column} aparece dos veces, o queda fuera \
             de una cuadrícula de {side}x{side}";
        NoCandidates =>
            "give the digits of each cell, as in \"r2c3\": [1, 5]",
            "indique los números de cada casilla, como en \"r2c3\": [1, 5]";
        NoSuchCell { name: String, side: u8 } =>
            "{name:?} is not a cell from r1c1 to r{side}c{side}",
            "{name:?} no es una casilla de r1c1 a r{side}c{side}";
        NoDigitList { cell: Cell, side: u8 } =>
            "{cell} needs a list of numbers from 1 to {side}",
            "{cell} necesita una lista de números de 1 a {side}";
        CellTwice { cell: Cell } =>
            "{cell} is given twice",
            "{cell} aparece dos veces";
        GridsNoList =>
            "\"grids\" must be an array of cases; one case goes under \"grid\"",
            "\"grids\" debe ser una lista de casos; un solo caso va en \"grid\"";
        NameTwice { name: String } =>
            "\"{name}\" is given twice; give each puzzle an entry of its own",
            "\"{name}\" aparece dos veces; dé a cada sudoku su propia entrada";
    }
}

messages! {
    /// Why YAML is refused.
    pub(crate) enum YamlFault {
        LongItem { limit: usize } =>
            "the YAML has a value, a comment or a list in brackets of more than {limit} \
             characters",
            "el YAML tiene un valor, un comentario o una lista entre corchetes de más de {limit} \
             caracteres";
        Broken { column: usize, detail: String } =>
            "the YAML is broken at column {column}: {detail}",
            "el YAML está mal formado en la columna {column}: {detail}";
        ComplexKey =>
            "the YAML has a key that is not plain text",
            "el YAML tiene una clave que no es texto simple";
        CircularAlias =>
            "the YAML has an alias inside its own anchor",
            "el YAML tiene un alias dentro de su propia ancla";
        TooDeep { limit: usize } =>
            "the YAML is nested more than {limit} levels deep",
            "el YAML tiene más de {limit} niveles de anidamiento";
        TooManyAnchors { limit: usize } =>
            "the YAML has more than {limit} anchors",
            "el YAML tiene más de {limit} anclas";
    }
}

messages! {
    /// Why XML is refused, or makes no case.
    pub(crate) enum XmlFault {
        NoGrid =>
            "this XML is not OpenSudoku, and no element or attribute of it holds a grid as cells \
             or rows",
            "este XML no es de OpenSudoku, y ninguno de sus elementos o atributos contiene una \
             cuadrícula";
        GridOutsideGame =>
            "a grid stands outside any game element; is a < missing?",
            "hay una cuadrícula fuera de todo elemento game; ¿falta un <?";
        NoData =>
            "the game has no data attribute",
            "el elemento game no tiene el atributo data";
        DataTwice =>
            "the game has its data twice",
            "el elemento game tiene data dos veces";
        LongElement =>
            "the element is too long to be one puzzle",
            "el elemento es demasiado largo para ser un sudoku";
        DataVersion { version: String } =>
            "the cell data has version {version}, not 1 to 4",
            "los datos de las casillas tienen la versión {version}, y no una de 1 a 4";
        DamagedGame { cell: usize } =>
            "the saved game is damaged at its cell {cell}",
            "la partida guardada está dañada en su casilla {cell}";
    }
}
