//! Why a page or a printed cell is not read. A child process sends these to its parent.

use serde::{Deserialize, Serialize};

use crate::grid::Cell;
use crate::messages;

messages! {
    /// Why a page, a picture or a whole PDF cannot be read.
    #[derive(Serialize, Deserialize)]
    pub enum Damage {
        Page { damage: Box<Damage> } =>
            "the page cannot be read: {damage}",
            "no se puede leer la página: {damage}";
        PageFailed { failure: Failure } =>
            "it {failure}",
            "{failure}";
        PdfFailed { failure: Failure } =>
            "the PDF {failure}",
            "el PDF {failure}";
        PictureFailed { failure: Failure } =>
            "the picture {failure}",
            "la imagen {failure}";
        FileFailed { failure: Failure } =>
            "the file {failure}",
            "el archivo {failure}";
        Picture =>
            "one of its pictures is damaged",
            "una de sus imágenes está dañada";
        Contents =>
            "its contents are damaged",
            "su contenido está dañado";
        Font =>
            "one of its fonts cannot be read",
            "no se puede leer una de sus fuentes";
        LayerRule =>
            "one of its layers shows by a rule that cannot be followed; flatten the layers",
            "una de sus capas se muestra según una regla que no se puede seguir; acople las capas";
        Unsure { cause: Difference } =>
            "{cause}",
            "{cause}";
        Objects =>
            "the PDF is broken: a stream of its objects is damaged",
            "el PDF está dañado: uno de sus flujos de objetos tiene errores";
        JpegBlocks =>
            "the JPEG is broken: its data does not end with its last block",
            "el JPEG está dañado: sus datos no terminan con su último bloque";
        SvgAttribute { name: String, line: u32 } =>
            "the SVG is broken: the attribute `{name}` on line {line} is damaged",
            "el SVG está dañado: el atributo `{name}` de la línea {line} tiene errores";
        SvgHtml { line: u32 } =>
            "the SVG has text in a `foreignObject` on line {line}, which is not read; export it as a PDF",
            "el SVG tiene texto en un `foreignObject` en la línea {line}, que no se lee; expórtelo como PDF";
        CutShort =>
            "the PDF is cut short: it does not end with %%EOF",
            "el PDF está truncado: no termina en %%EOF";
        Locked =>
            "the PDF is locked by a password; send a copy without one",
            "el PDF está protegido con contraseña; envíe una copia sin ella";
        Encrypted =>
            "the PDF is encrypted in a way that cannot be read",
            "el PDF está cifrado de un modo que no se puede leer";
        NoPages =>
            "the PDF is broken: its pages cannot be found",
            "el PDF está dañado: no se encuentran sus páginas";
        TooManyPages { found: usize, limit: usize } =>
            "the PDF has {found} pages, and the limit is {limit}",
            "el PDF tiene {found} páginas, y el límite es de {limit}";
        LostPages { count: usize, found: usize } =>
            "the PDF is broken: it lists {count} pages, of which {found} can be found",
            "el PDF está dañado: declara {count} páginas, de las que se encuentran {found}";
        UnpacksTooFar { limit: usize } =>
            "it unpacks to more than the limit of {limit} MiB",
            "descomprimida, supera el límite de {limit} MiB";
        Broken { format: String, detail: String } =>
            "the {format} is broken: {detail}",
            "el {format} está dañado: {detail}";
        Empty =>
            "the picture is empty",
            "la imagen está vacía";
        Animated =>
            "the picture is an animation; send the frame that is to be printed",
            "la imagen es una animación; envíe el fotograma que se va a imprimir";
        Colours { colours: String } =>
            "the TIFF stores its colours ({colours}) in a way that is not read; save it as a PNG",
            "el TIFF guarda sus colores ({colours}) de un modo que no se lee; guárdelo como PNG";
        TooManyImages { limit: usize } =>
            "the TIFF has more than the limit of {limit} pages",
            "el TIFF supera el límite de {limit} páginas";
        LinkedPicture =>
            "the SVG links to a picture, which is not fetched; embed it",
            "el SVG enlaza a una imagen, que no se descarga; incrústela";

        TooManyPixels { width: u32, height: u32, limit: u64 } =>
            "a picture has {width}x{height} pixels, and the limit is {limit} million",
            "una imagen tiene {width}x{height} píxeles, y el límite es de {limit} millones";
        NoVision =>
            "a PDF or a picture is read only with the feature `command`",
            "un PDF o una imagen solo se lee con la característica `command`";
    }
}

messages! {
    /// Why what is printed of a grid may not be what is seen or read.
    #[derive(Copy, Serialize, Deserialize)]
    pub enum Difference {
        Layer =>
            "paper and screen differ: a layer of the grid shows on only one of them; flatten the layers",
            "el papel y la pantalla difieren: una capa de la cuadrícula solo se ve en uno de los dos; \
             acople las capas";
        Comment =>
            "paper and screen differ: a comment lies on the grid, and may not be printed; delete it or \
             make it part of the page",
            "el papel y la pantalla difieren: hay un comentario sobre la cuadrícula, que quizá no se \
             imprima; bórrelo o intégrelo en la página";
        Field =>
            "paper and screen differ: a form field on the grid may not be printed as it is shown; \
             flatten the form",
            "el papel y la pantalla difieren: un campo de formulario de la cuadrícula quizá no se \
             imprima como se ve; acople el formulario";
        Overprint =>
            "paper and screen differ: white or a light colour in the grid is set to overprint, and \
             will not cover what lies beneath it",
            "el papel y la pantalla difieren: el blanco o un color claro de la cuadrícula se \
             sobreimprime, y no tapará lo que hay debajo";
        Cover =>
            "the grid is covered: a gradient, a pattern or a masked shape lies over its digits",
            "la cuadrícula está tapada: hay un degradado, un motivo o una forma con máscara sobre \
             sus dígitos";
        Mask =>
            "the grid is covered: a mask hides a part of a digit",
            "la cuadrícula está tapada: una máscara oculta parte de un dígito";
    }
}

messages! {
    /// What stopped the reading of a page or a file. It follows the name of that.
    #[derive(Serialize, Deserialize)]
    pub enum Failure {
        Broken =>
            "is broken",
            "tiene daños";
        TooSlow { seconds: u64 } =>
            "takes more than the limit of {seconds} seconds to read",
            "tarda en leerse más del límite de {seconds} segundos";
        TooLarge { mebibytes: u64 } =>
            "needs more than the limit of {mebibytes} MiB of memory",
            "necesita más del límite de {mebibytes} MiB de memoria";
        TooDeep =>
            "is nested too deeply to be read",
            "tiene demasiados niveles de anidamiento";
        TooMuchDrawn { limit: usize } =>
            "draws more than the limit of {limit} things",
            "dibuja más del límite de {limit} elementos";
    }
}

messages! {
    /// What went wrong with the machine, through no fault of the file.
    pub enum Outage {
        NoChild { detail: String } =>
            "the process that reads the file cannot start: {detail}",
            "no se puede iniciar el proceso que lee el archivo: {detail}";
        Killed =>
            "the process that reads the file was killed, perhaps for lack of memory",
            "se ha matado el proceso que lee el archivo, quizá por falta de memoria";
    }
}

messages! {
    /// What a grid shows that a classic sudoku has not.
    #[derive(Serialize, Deserialize)]
    pub enum ExtraMarks {
        Overlap =>
            "overlapping grids whose outline does not show where each one lies",
            "cuadrículas solapadas cuyo contorno no muestra dónde está cada una";
        Walls =>
            "irregular walls",
            "paredes irregulares";
        Drawings { cell: Cell } =>
            "cages or other marks in {cell}",
            "jaulas u otras marcas en {cell}";
        NumbersOutside =>
            "numbers outside the grid",
            "números fuera de la cuadrícula";
        SmallNumbers { cell: Cell } =>
            "small numbers in {cell} and elsewhere",
            "números pequeños en {cell} y en otras casillas";
        Rings { cell: Cell } =>
            "a circle or another mark in {cell}",
            "un círculo u otra marca en {cell}";
        Shading =>
            "shaded cells",
            "casillas sombreadas";
        Dot { cell: Cell } =>
            "a dot beside {cell}",
            "un punto junto a {cell}";
        Line { cell: Cell } =>
            "a line from {cell}",
            "una línea desde {cell}";
        Letters { cell: Cell } =>
            "letters in {cell}",
            "letras en {cell}";
    }
}

messages! {
    /// Why marks that were read do not give the rules.
    pub enum MarkFault {
        NoMeaning { marks: ExtraMarks } =>
            "the grid shows {marks}, and neither its title nor its legend says which rule that stands for",
            "la cuadrícula muestra {marks}, y ni su título ni su leyenda dicen qué regla representa";
        MayBeAll =>
            "the puzzle is not unique, and its legend does not say whether every possible mark is given",
            "el sudoku no tiene solución única, y su leyenda no dice si se dan todas las marcas posibles";
    }
}

messages! {
    /// Why a printed cell is not read.
    #[derive(Serialize, Deserialize)]
    pub enum CellDoubt {
        SeveralSymbols { cell: Cell } =>
            "{cell} holds more than one symbol",
            "{cell} contiene más de un símbolo";
        Mark { cell: Cell } =>
            "{cell} holds a mark that is no digit",
            "{cell} contiene una marca que no es un dígito";
        More { count: usize } =>
            "{count} more cells are in doubt",
            "hay dudas en {count} casillas más";
        Shape { cell: Cell } =>
            "{cell} holds ink that is not clearly one digit",
            "{cell} contiene tinta que no es claramente un dígito";
        OtherSymbol { cell: Cell, claim: char, shown: char } =>
            "{cell} is typed as {claim:?}, but its font draws {shown:?}",
            "{cell} está escrita como {claim:?}, pero su fuente dibuja {shown:?}";
        NoSymbol { cell: Cell, claim: char } =>
            "{cell} is typed as {claim:?}, but its font draws something else",
            "{cell} está escrita como {claim:?}, pero su fuente dibuja otra cosa";
        Astray { cell: Cell } =>
            "the lines round {cell} cannot be made out",
            "no se distinguen las líneas que rodean {cell}";
        Faint { cell: Cell } =>
            "{cell} holds a digit that may be too faint to see",
            "{cell} contiene un dígito que quizá sea demasiado tenue para verse";
        Small { cell: Cell } =>
            "{cell} holds a number that is much smaller than the others",
            "{cell} contiene un número mucho más pequeño que los demás";

    }
}
