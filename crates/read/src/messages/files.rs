//! Messages on whole files.

use givens_core::aside::Aside;
use givens_core::grid::Cell;
use givens_core::message::{Clauses, ForCallers, Message};
use givens_core::messages;
use givens_core::printed::CellDoubt;

messages! {
    /// Why a whole file is refused.
    pub enum FileFault {
        MisplacedOption { option: String } =>
            "\"{option}\" is an option: put it in the query string, as {option}=…, not in the \
             body",
            "\"{option}\" es una opción: póngala en la dirección, como {option}=…, y no en el \
             cuerpo";
        OtherPackage { kind: FileKind } =>
            "the input is {kind}, which is not read; export it as .xlsx, .docx or text",
            "la entrada es {kind}, que no se lee; expórtela como .xlsx, .docx o texto";
        OtherZip { name: String } =>
            "the input is a zip archive of other files, such as {name}; unpack it and send the \
             files",
            "la entrada es un zip con otros archivos, como {name}; descomprímalo y envíe los \
             archivos";
        OtherPicture { kind: FileKind } =>
            "the input is {kind}, which is not read; save it as PDF or PNG",
            "la entrada es {kind}, que no se lee; guárdela como PDF o PNG";
        OtherFile { kind: FileKind } =>
            "the input is {kind}, which is not read; save it as text, .xlsx or .docx",
            "la entrada es {kind}, que no se lee; guárdela como texto, .xlsx o .docx";
        Slides =>
            "the input is a presentation, which is not read; export it as a PDF",
            "la entrada es una presentación, que no se lee; expórtela como PDF";
        LfsPointer =>
            "the input is a Git LFS pointer, and not the file itself; run git lfs pull",
            "la entrada es un puntero de Git LFS, y no el archivo; ejecute git lfs pull";
        HiddenSheets { sheet: String } =>
            "hidden sheets such as \"{sheet}\" are not read; unhide them",
            "las hojas ocultas, como \"{sheet}\", no se leen; muéstrelas";
        NoGridShown =>
            "no grid is shown",
            "no se muestra ninguna cuadrícula";
        Locked =>
            "the file is protected by a password; save a copy without one",
            "el archivo está protegido con contraseña; guarde una copia sin ella";
        OldOffice { kind: FileKind, ending: &'static str } =>
            "the input is {kind}, which is not read; save it as {ending}",
            "la entrada es {kind}, que no se lee; guárdela como {ending}";

        OtherOffice =>
            "the input is an Office file that is no .xls workbook",
            "la entrada es un archivo de Office que no es un libro .xls";
        BrokenZip { detail: String } =>
            "the input opens as a zip archive, but is cut off or damaged, so it is no readable \
             .xlsx, .docx, .ods or .odt file: {detail}",
            "la entrada empieza como un zip, pero está cortada o dañada, así que no es un .xlsx, \
             .docx, .ods ni .odt legible: {detail}";
        Broken { part: Broken, breakage: Breakage } =>
            "{part} is broken: {breakage}",
            "{part} está dañado: {breakage}";
        Excess { excess: Excess } =>
            "the file {excess}; save its puzzles as CSV or text",
            "el archivo {excess}; guarde sus sudokus como CSV o texto";
        TooLarge { limit: usize } =>
            "the input is larger than the limit of {limit} bytes",
            "la entrada supera el límite de {limit} bytes";
        TooManyCases { limit: usize } =>
            "the input holds more than the limit of {limit} cases",
            "la entrada supera el límite de {limit} casos";
        NoneReadable { first: Message } =>
            "no case is readable: {first}",
            "no se puede leer ningún caso: {first}";
        Empty with (advice = FileFault::Layout) =>
            "the input is empty; {advice}",
            "la entrada está vacía; {advice}";
        NoGrid with (advice = FileFault::Layout) =>
            "the input holds no grid; {advice}",
            "la entrada no contiene ninguna cuadrícula; {advice}";
        Layout =>
            "a 9x9 puzzle is 81 cells on one line or nine rows of nine, with . for a blank",
            "un sudoku de 9x9 son 81 casillas en una línea o nueve filas de nueve, con . en las \
             vacías";
        WithRemark { cause: Message, remark: Message } =>
            "{cause} ({remark})",
            "{cause} ({remark})";
        SourceCode =>
            "the input seems to be source code, which is not read; send just the rows of its \
             grid",
            "la entrada parece código fuente, que no se lee; envíe solo las filas de su \
             cuadrícula";
        NoLineEnd { cause: Message } with (remark = ForCallers(FileFault::CurlStrips)) =>
            "{cause}{remark}",
            "{cause}{remark}";
        CurlStrips =>
            "the input has no line end: curl -d strips them from a file, and --data-binary does \
             not",
            "la entrada no tiene saltos de línea: curl -d los quita de un archivo, y \
             --data-binary no";
        Binary =>
            "the input is neither text nor a workbook or a document, or it is UTF-16 without a \
             byte order mark; save it as UTF-8 text",
            "la entrada no es texto, ni un libro de cálculo, ni un documento, o es UTF-16 sin \
             marca de orden de bytes; guárdela como texto UTF-8";
        Timeout =>
            "the time limit was reached while reading the input",
            "se agotó el tiempo al leer la entrada";
        TooManyCasesInAll { limit: usize } =>
            "the files hold more than the limit of {limit} cases",
            "los archivos superan el límite de {limit} casos";
        UnpacksTooFar { limit: usize } =>
            "the input unpacks to more than the limit of {limit} bytes",
            "descomprimida, la entrada supera el límite de {limit} bytes";
        ExpandsTooFar { notation: &'static str, limit: usize } =>
            "the {notation} expands to more than the limit of {limit} bytes",
            "el {notation} se expande por encima del límite de {limit} bytes";
    }
}

messages! {
    /// A kind of file.
    #[derive(Copy)]
    pub(crate) enum FileKind {
        Rtf =>
            "an RTF document",
            "un documento RTF";
        SevenZip =>
            "a 7z archive",
            "un archivo 7z";
        Rar =>
            "a RAR archive",
            "un archivo RAR";
        Sqlite =>
            "an SQLite database",
            "una base de datos SQLite";
        Parquet =>
            "a Parquet table",
            "una tabla Parquet";
        Recording =>
            "a recording",
            "una grabación";
        PostScript =>
            "PostScript",
            "PostScript";
        Heic =>
            "a HEIC photograph",
            "una fotografía HEIC";
        Avif =>
            "an AVIF picture",
            "una imagen AVIF";
        Emf =>
            "an EMF drawing",
            "un dibujo EMF";

        Xlsb =>
            "a binary .xlsb workbook",
            "un libro binario .xlsb";
        Iwork =>
            "a Numbers, Pages or Keynote file",
            "un archivo de Numbers, Pages o Keynote";
        Epub =>
            "an EPUB book",
            "un libro EPUB";
        Idml =>
            "an InDesign IDML file",
            "un archivo IDML de InDesign";
        Doc =>
            "a .doc document",
            "un documento .doc";
        Excel95 =>
            "an Excel 95 workbook",
            "un libro de Excel 95";
    }
}

messages! {
    /// What is broken in an archive, a workbook, a document or XML.
    pub(crate) enum Breakage {

        LostSheet { name: String } =>
            "it lacks the sheet {name}",
            "le falta la hoja {name}";
        LostPart { part: String } =>
            "it lacks the part {part}",
            "le falta la parte {part}";
        Overlap =>
            "its parts overlap",
            "sus partes se solapan";
        Other { detail: String } =>
            "{detail:.200}",
            "{detail:.200}";
        DeepTables { limit: usize } =>
            "its tables are nested more than {limit} deep",
            "tiene más de {limit} niveles de tablas anidadas";
        Disorder =>
            "its cells are out of order or outside the sheet",
            "sus celdas están desordenadas o fuera de la hoja";
        TooDeep { limit: usize } =>
            "it is nested more than {limit} levels deep",
            "tiene más de {limit} niveles de anidamiento";
        Unclosed =>
            "it ends before its elements are closed",
            "termina sin cerrar sus elementos";
        NoSpace =>
            "a space is missing after the name of an element",
            "falta un espacio tras el nombre de un elemento";
        RunOnTag =>
            "a tag runs on into the next; is a > or a quote missing?",
            "una etiqueta se junta con la siguiente; ¿falta un > o una comilla?";
    }
}

messages! {
    /// What a workbook or a document has too much of.
    pub(crate) enum Excess {
        Sheets { limit: usize } =>
            "has more than {limit} sheets",
            "tiene más de {limit} hojas";
        Parts { limit: usize } =>
            "has more than {limit} parts",
            "tiene más de {limit} partes";
        Text =>
            "holds too much text for its size",
            "contiene demasiado texto para su tamaño";
        Item =>
            "has a text or a tag of more than 1 MiB",
            "tiene un texto o una etiqueta de más de 1 MiB";
    }
}

messages! {
    /// Why a printed grid makes no case, or a PDF or a picture none at all.
    pub(crate) enum PrintFault {
        Photograph =>
            "it is a photograph or a scan in which no whole grid can be made out",
            "es una fotografía o un escaneo en que no se distingue ninguna cuadrícula entera";
        Part =>
            "it is only a part of a grid, such as one that a page break has split",
            "es solo una parte de una cuadrícula, como la que parte un salto de página";
        NoPuzzle { found: Aside } =>
            "its caption promises a puzzle, and what stands there was not read as one: 1 {found}",
            "su título anuncia un sudoku, y lo que hay allí no se ha leído como tal: 1 {found}";
        NoLattice =>
            "digits stand in rows and columns, but no lines can be found between them",
            "hay dígitos en filas y columnas, pero no se encuentran líneas entre ellos";
        Late =>
            "the time limit was reached before it was read",
            "se agotó el tiempo antes de leerla";
        NotSquare { rows: u8, columns: u8 } =>
            "the grid has {rows} rows and {columns} columns",
            "la cuadrícula tiene {rows} filas y {columns} columnas";
        NoDigit { cell: Cell, text: String } =>
            "{cell} holds {text}, which is no digit of its grid",
            "{cell} contiene {text}, que no es un dígito de su cuadrícula";
        Doubts { doubts: Clauses<CellDoubt> } =>
            "{doubts}",
            "{doubts}";
        EmptyPdf =>
            "the PDF shows no sudoku",
            "el PDF no muestra ningún sudoku";
        OnlyPhotograph =>
            "no whole grid can be made out in the photograph; take it closer, sharp and in even light",
            "no se distingue ninguna cuadrícula entera en la fotografía; tómela más de cerca, nítida y con luz uniforme";
        EmptyPicture =>
            "the picture shows no sudoku",
            "la imagen no muestra ningún sudoku";
    }
}

messages! {
    /// What a document or a workbook shows, and is not read.
    pub(crate) enum DocumentFault {
        Merged =>
            "the grid has merged cells; export the file as a PDF, which is read as it prints",
            "la cuadrícula tiene celdas combinadas; exporte el archivo como PDF, que se lee tal \
             como se imprime";
        Touched =>
            "a picture, a shape or a symbol lies on the grid; export the file as a PDF, which is \
             read as it prints",
            "hay una imagen, una forma o un símbolo sobre la cuadrícula; exporte el archivo como \
             PDF, que se lee tal como se imprime";
        Picture =>
            "a picture or a drawing here may be a puzzle, and is linked, cropped or of a kind \
             that is not read; export the file as a PDF",
            "una imagen o un dibujo puede ser aquí un sudoku, y está enlazado, recortado o es de \
             un tipo que no se lee; exporte el archivo como PDF";
        Digits =>
            "a block of digits starts here that may be a puzzle, in a layout that is not read; \
             type it as plain rows, or export the file as a PDF",
            "aquí empieza un bloque de dígitos que puede ser un sudoku, con una disposición que \
             no se lee; escríbalo en filas simples, o exporte el archivo como PDF";
        OtherField { name: String } =>
            "\"{name}\" holds another puzzle, which was not read; give it a record of its own",
            "\"{name}\" contiene otro sudoku, que no se ha leído; póngalo en un registro propio";
        ShortRow { count: usize, due: usize } =>
            "the row has {count} fields and the header {due}, so its values may be in the wrong \
             columns",
            "la fila tiene {count} campos y la cabecera {due}, así que sus valores pueden estar \
             en otras columnas";
    }
}

messages! {
    /// What a [`Breakage`] is found in.
    #[derive(Copy)]
    pub enum Broken {
        Archive =>
            "the archive",
            "el archivo comprimido";
        OfficeFile =>
            "the Office file",
            "el archivo de Office";
        Workbook =>
            "the workbook",
            "el libro de cálculo";
        Document =>
            "the document",
            "el documento";
        InnerXml =>
            "the file's XML",
            "el XML del archivo";
        Xml =>
            "the XML",
            "el XML";
    }
}
