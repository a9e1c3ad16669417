//! Messages on links, the strings of other programs, and variants.

use givens_core::grid::{Cell, ConstraintKind};
use givens_core::message::{Commas, Message, Setting};
use givens_core::messages;

messages! {
    /// Why a link, or the string of another program, makes no case.
    pub(crate) enum LinkFault {
        NoGrid { host: String } =>
            "the link to {host} holds no grid that can be read, and links are not opened; send \
             the clues as text",
            "el enlace a {host} no contiene una cuadrícula legible, y los enlaces no se abren; \
             envíe las pistas como texto";
        SeveralGrids =>
            "the link holds several grids, and does not say which is the puzzle",
            "el enlace contiene varias cuadrículas, y no dice cuál es el sudoku";
        ShortLink =>
            "a short link holds no puzzle, and those of Penpa and SudokuPad's own format only \
             draw their rules; send the long f-puzzles link, or the puzzle as JSON",
            "un enlace corto no contiene el sudoku, y los de Penpa y del formato propio de \
             SudokuPad solo dibujan sus reglas; envíe el enlace largo de f-puzzles, o el sudoku \
             en JSON";
        OtherProgram { program: &'static str } =>
            "this is a puzzle of {program}, whose own format is not read; export it for f-puzzles, \
             or send its clues as text",
            "este es un sudoku de {program}, cuyo formato propio no se lee; expórtelo para \
             f-puzzles, o envíe sus pistas como texto";
        Split =>
            "the link has cells in it, but a space or a bracket breaks it",
            "el enlace contiene casillas, pero un espacio o un corchete lo corta";
        StrayCharacter { found: char } =>
            "the address holds {found:?} among its cells",
            "la dirección contiene {found:?} entre sus casillas";
        TooManyCells { columns: usize } =>
            "the address has more cells than a {columns}x{columns} grid",
            "la dirección tiene más casillas que una cuadrícula de {columns}x{columns}";
        RowWidth { row: usize, count: usize, side: usize } =>
            "row {row} has {count} cells, but the side is {side}",
            "la fila {row} tiene {count} casillas, pero el lado es {side}";
        OtherPuzzle { kind: String } =>
            "this is a puzz.link puzzle of the kind {kind}, not a sudoku",
            "este es un pasatiempo de puzz.link del tipo {kind}, no un sudoku";
        NoSize =>
            "the puzz.link puzzle gives no square size of up to 25x25",
            "el pasatiempo de puzz.link no da un tamaño cuadrado de hasta 25x25";
        FpuzzlesNotSquare =>
            "the f-puzzles document has no square \"grid\" of its \"size\"",
            "el documento de f-puzzles no tiene un \"grid\" cuadrado de su \"size\"";
        NoDigit { place: Cell } =>
            "{place} holds a clue that is no digit",
            "{place} tiene una pista que no es un dígito";
        FpuzzlesTooLong { limit: usize } =>
            "the f-puzzles link unpacks to more than the limit of {limit} characters",
            "el enlace de f-puzzles, descomprimido, supera el límite de {limit} caracteres";
        FpuzzlesDamaged =>
            "the f-puzzles link is damaged or cut off",
            "el enlace de f-puzzles está dañado o cortado";
        SoloSeed =>
            "a Solo random seed holds no grid; send the game id, which has a colon",
            "una semilla de Solo no contiene la cuadrícula; envíe el identificador de la \
             partida, que lleva dos puntos";
        SoloSize { size: String } =>
            "the Solo size {size} is no sudoku of up to 25x25",
            "el tamaño {size} de Solo no es un sudoku de hasta 25x25";
        SoloParts { parameters: String, due: usize, found: usize } =>
            "a Solo id of the kind {parameters} has {due} parts between its commas, not {found}",
            "un identificador de Solo del tipo {parameters} tiene {due} partes entre comas, no \
             {found}";
        SoloSums =>
            "the sums of the Solo id do not cover its grid",
            "las sumas del identificador de Solo no cubren su cuadrícula";
        SoloCharacter { found: char } =>
            "the Solo id holds {found:?} among its cells",
            "el identificador de Solo contiene {found:?} entre sus casillas";
        SoloWalls =>
            "the walls of the Solo id are damaged or cut off",
            "las paredes del identificador de Solo están dañadas o cortadas";
        SudokuWikiDamaged =>
            "the packed cells of this SudokuWiki link are damaged or cut off",
            "las casillas de este enlace de SudokuWiki están dañadas o cortadas";
        StockShape =>
            "the link names one of SudokuWiki's stock shapes, and lacks its regions",
            "el enlace nombra una de las formas fijas de SudokuWiki, y no trae sus regiones";
        MalformedItem { item: String } =>
            "the item .{item} is malformed",
            "el elemento .{item} está mal formado";
        NoSumAndCage { field: String } =>
            "{field:?} is no sum and cage",
            "{field:?} no es una suma con su jaula";
        NoClueAndRegion { field: String } =>
            "{field:?} is no clue and region",
            "{field:?} no es una pista con su región";
        PointerOutside { cell: Cell } =>
            "{cell} points out of the grid",
            "{cell} apunta fuera de la cuadrícula";
        PointerLoop { start: Cell } =>
            "the pointers from {start} run in a loop, and reach no sum",
            "las flechas que salen de {start} forman un bucle y no llegan a ninguna suma";
        NoSumOrPointer { head: Cell } =>
            "{head} holds neither a sum nor a pointer",
            "{head} no tiene ni una suma ni una flecha";
    }
}

messages! {
    /// Why the constraints of a variant are not read.
    pub enum VariantFault {
        NotCovered { rule: Message } =>
            "the puzzle has an extra rule ({rule}) that is not covered",
            "el sudoku tiene una regla adicional ({rule}) que no se admite";
        UnknownName { known: Commas<ConstraintKind> } =>
            "give none, or any of {known} with commas between them; generate also takes jigsaw, \
             killer and odd_even",
            "indique none, o cualquiera de {known} separados por comas; generate admite además \
             jigsaw, killer y odd_even";
        TooLong { bytes: usize, limit: usize } =>
            "the rules take {bytes} bytes, and the limit is {limit}",
            "las reglas ocupan {bytes} bytes, y el límite es {limit}";
        Malformed { name: String } =>
            "\"{name}\" is malformed",
            "\"{name}\" está mal formado";
        NoSum { cell: Cell } =>
            "the cage at {cell} has no sum",
            "la jaula de {cell} no tiene suma";
        SeveralSums { cell: Cell } =>
            "the cage at {cell} has more than one sum",
            "la jaula de {cell} tiene más de una suma";
        MalformedEntry { number: usize, key: String } =>
            "entry {number} of \"{key}\" is malformed",
            "la entrada {number} de \"{key}\" está mal formada";
        Drawing { drawing: Message } =>
            "the puzzle has a drawing ({drawing}) that no typed rule explains, and it may stand \
             for a rule",
            "el sudoku tiene un dibujo ({drawing}) que ninguna regla declarada explica, y puede \
             representar una regla";
        NoNeighbour { relation: &'static str, cell: Cell } =>
            "the \"{relation}\" of {cell} names no side that has a neighbour",
            "el \"{relation}\" de {cell} no nombra un lado que tenga vecina";
        MapWithoutGrid =>
            "these regions or cages have no grid of their size above them",
            "estas regiones o jaulas no tienen encima una cuadrícula de su tamaño";
        MapRowWidth { row: usize, width: usize, side: usize } =>
            "row {row} of the map has {width} cells, not {side}",
            "la fila {row} del mapa tiene {width} casillas, no {side}";
        MapHeight { rows: usize, side: usize } =>
            "the map has {rows} rows, not {side}",
            "el mapa tiene {rows} filas, no {side}";
        SumWithoutCage { label: String } =>
            "there is a sum for {label}, but the map has no such cage",
            "hay una suma para {label}, pero el mapa no tiene esa jaula";
        NoSumBelowMap { cell: Cell, label: String } =>
            "the cage at {cell} has no sum; give it below the map, as {label} = 12",
            "la jaula de {cell} no tiene suma; indíquela bajo el mapa, como {label} = 12";
        NoSumOrCell { word: String } =>
            "{word:?} in the list of cages is neither a sum nor a cell",
            "{word:?}, en la lista de jaulas, no es ni una suma ni una casilla";
        MalformedConstraint { number: usize, detail: String } =>
            "constraint {number} is malformed: {detail:.120}",
            "la restricción {number} está mal formada: {detail:.120}";
        NoMarks { source: String, name: &'static str } =>
            "\"{source}\" names a variant ({name}), but its cages or marks are not given",
            "\"{source}\" nombra una variante ({name}), pero faltan sus jaulas o sus marcas";
        UnreadProse { sentence: String } with (variant_none = Setting("variant", "none")) =>
            "the puzzle is not unique, and \"{sentence:.120}\" may state a rule that was not read; \
             give its rules as constraints, or {variant_none} if it has none",
            "el sudoku no tiene solución única, y \"{sentence:.120}\" puede expresar una regla que \
             no se ha leído; indique sus reglas como constraints, o {variant_none} si no tiene";
        UnreadField { name: String } with (variant_none = Setting("variant", "none")) =>
            "the puzzle is not unique, and \"{name}\" may hold a rule that was not read; give its \
             rules as constraints, or {variant_none} if it has none",
            "el sudoku no tiene solución única, y \"{name}\" puede contener una regla que no se ha \
             leído; indique sus reglas como constraints, o {variant_none} si no tiene";
        UnreadLook =>
            "the puzzle is not unique, and its shading or its heavy lines may stand for a rule \
             that was not read",
            "el sudoku no tiene solución única, y su sombreado o sus líneas gruesas pueden \
             representar una regla que no se ha leído";
        NoRegions { source: String } =>
            "\"{source}\" names a jigsaw, but its regions are not given",
            "\"{source}\" nombra un sudoku irregular, pero faltan sus regiones";
        NoOverlap { source: String } =>
            "\"{source}\" names a samurai, but this is one grid alone",
            "\"{source}\" nombra un samurái, pero esta es una sola cuadrícula";
        OtherPuzzle { source: String, name: &'static str } =>
            "\"{source}\" names a kind of puzzle ({name}) that is not covered",
            "\"{source}\" nombra un tipo de pasatiempo ({name}) que no se admite";
    }
}

messages! {
    /// A kind of constraint that is not covered.
    pub(crate) enum ExtraConstraint {
        Regions =>
            "irregular regions",
            "regiones irregulares";
        Candidates =>
            "given candidates",
            "candidatos dados";
        MarkedLink =>
            "the link is marked as a variant",
            "el enlace está marcado como variante";
        UnknownClue =>
            "a clue of unknown value",
            "una pista de valor desconocido";
        SudokuWiki { header: String } =>
            "SudokuWiki's kind {header}",
            "el tipo {header} de SudokuWiki";
        SumoCueCages =>
            "the cages of a SumoCueV1 string",
            "las jaulas de una cadena SumoCueV1";
        WithValue { key: String, word: String } =>
            "{key:.40} with the value {word:.20}",
            "{key:.40} con el valor {word:.20}";
        Named { name: String } =>
            "{name}",
            "{name}";
        Colour { cell: Cell } =>
            "colour, {cell}",
            "color, {cell}";
        NamedAt { name: String, cell: Cell } =>
            "{name}, {cell}",
            "{name}, {cell}";
        Calcudoku =>
            "the cages of a calcudoku",
            "las jaulas de un calcudoku";
        JigsawWithoutZones =>
            "jigsaw without its zones",
            "irregular sin sus zonas";
        KillerWithoutCages =>
            "killer without its cages",
            "killer sin sus jaulas";
        Cage { value: String, operator: String } =>
            "a cage of {value:.20} {operator:.20}",
            "una jaula de {value:.20} {operator:.20}";
        NoList =>
            "constraints that are no list",
            "restricciones que no son una lista";
        NoType { number: usize } =>
            "constraint {number}, which has no type",
            "la restricción {number}, que no tiene tipo";
        Member { key: String, kind: String } =>
            "{key:.40} in a {kind}",
            "{key:.40} en {kind}";
    }
}
