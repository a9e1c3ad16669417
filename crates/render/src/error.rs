//! Why a picture or a book is refused, and the notes on one that is printed.

use givens_core::budget::Timeout;
use givens_core::message::{CaseNumber, CodePoint, OptionName, Phrase, Setting};
use givens_core::messages;

use super::book::{PerPage, least_digit_size};
use super::font::{GlyphRun, Weight};
use super::limits::{MAX_PAGES, MAX_PIXELS};
use super::trim::PageSize;

impl From<Timeout> for RenderError {
    fn from(timeout: Timeout) -> Self {
        Self::Timeout { timeout }
    }
}

impl Remedy {
    fn of(per_page: PerPage, large_print: bool) -> Self {
        match (per_page, large_print) {
            (PerPage::One, true) => Self::SmallPrint,
            (PerPage::One, false) => Self::LargerPage,
            _ => Self::FewerPuzzles,
        }
    }
}

impl UserText {
    /// Shapes this text, unless the font lacks one of its characters.
    pub(crate) fn shape(self, text: &str, weight: Weight) -> Result<GlyphRun, RenderError> {
        GlyphRun::new(text, weight).map_err(|missing| self.lacks(missing))
    }

    /// The error for a `character` of this text that the font does not have.
    pub(crate) fn lacks(self, character: char) -> RenderError {
        RenderError::MissingCharacter { text: self, character }
    }
}

messages! {
    /// Why a picture or a book is refused. Each message names the cause and what to change.
    pub enum RenderError {
        TooManyPages { pages: usize } with (limit = MAX_PAGES) =>
            "the book needs {pages} pages and a binding holds at most {limit}; put more puzzles \
             on a page, choose a larger page, or split the book",
            "el libro necesita {pages} páginas y una encuadernación admite como mucho {limit}; \
             ponga más sudokus por página, elija una página mayor o divida el libro";
        MissingCharacter { text: UserText, character: char }
        with (character = CodePoint(*character)) =>
            "{text} has {character}, which the font cannot print; use Latin, Greek or Cyrillic \
             letters, digits and punctuation",
            "{text} tiene {character}, que la fuente no puede imprimir; use letras latinas, \
             griegas o cirílicas, cifras y signos de puntuación";
        TooFewSymbols { case: usize, side: u8, named: usize }
        with (case = CaseNumber(*case), symbols = OptionName("symbols")) =>
            "{case} has {side} digits but {symbols} names {named}; name one for each digit",
            "el {case} tiene {side} dígitos pero {symbols} indica {named}; indique uno para cada \
             dígito";
        SmallDigits { case: usize, side: u8, size: f32, page: PageSize, per_page: PerPage, large_print: bool }
        with (
            case = CaseNumber(*case),
            remedy = Remedy::of(*per_page, *large_print),
            least = least_digit_size(*large_print),
            large_print = if *large_print { Phrase("large print", "la letra grande") } else { Phrase("print", "la imprenta") },
            page = Setting("page", page),
            per_page = Setting("per_page", per_page),
        ) =>
            "{case}: the digits of a {side}x{side} grid would be {size:.1} pt with {page} and \
             {per_page}, but {large_print} needs {least} pt; {remedy}",
            "{case}: los números de una cuadrícula de {side}x{side} medirían {size:.1} pt con \
             {page} y {per_page}, pero {large_print} exige {least} pt; {remedy}";
        PictureSize { pixels: u32, least: u32 } with (most = MAX_PIXELS) =>
            "a picture of this grid takes {least} to {most} pixels a side, not {pixels}",
            "una imagen de esta cuadrícula necesita de {least} a {most} píxeles de lado, no \
             {pixels}";
        CropSize { least: u32 } =>
            "a PDF of this grid takes at least {least} millimetres, for digits of 7 pt",
            "un PDF de esta cuadrícula necesita al menos {least} milímetros, para dígitos de 7 \
             pt";
        Timeout { timeout: Timeout } =>
            "{timeout}",
            "{timeout}";
        Encoding { detail: String } =>
            "the file could not be written: {detail}",
            "no se ha podido escribir el archivo: {detail}";
        LongLegend { count: usize } =>
            "{count} constraints have no usual drawing, which is too many to state under the \
             grid",
            "{count} restricciones no tienen un dibujo habitual, y son demasiadas para \
             enunciarlas bajo la cuadrícula";
    }
}

messages! {
    /// What gives digits more room.
    pub(crate) enum Remedy {
        LargerPage =>
            "choose a larger page",
            "elija una página mayor";
        SmallPrint with (large_print_name = OptionName("large_print")) =>
            "choose a larger page or do without {large_print_name}",
            "elija una página mayor o prescinda de {large_print_name}";
        FewerPuzzles with (per_page_name = OptionName("per_page")) =>
            "lower {per_page_name} or choose a larger page",
            "reduzca {per_page_name} o elija una página mayor";
    }
}

messages! {
    /// Which of the user's texts an error is about.
    #[derive(Copy)]
    pub(crate) enum UserText {
        Title =>
            "the title",
            "el título";
        Subtitle =>
            "the subtitle",
            "el subtítulo";
        Author =>
            "the author",
            "el autor";
        Imprint =>
            "the imprint",
            "el sello editorial";
        Copyright =>
            "the copyright",
            "el aviso de derechos";
        Symbols with (symbols = OptionName("symbols")) =>
            "{symbols}",
            "{symbols}";
        Level { case: usize } with (case = CaseNumber(*case)) =>
            "the level of {case}",
            "el nivel del {case}";
        Label { case: usize } with (case = CaseNumber(*case)) =>
            "the label of {case}",
            "el título del {case}";
    }
}

messages! {
    /// What the publisher should know of a book that was printed.
    pub(crate) enum BookNote {
        Renumbered { label: String, position: usize } =>
            "the puzzles were numbered anew in the order of the book: {label:?} is now number \
             {position}",
            "los sudokus se numeraron de nuevo en el orden del libro: {label:?} es ahora el \
             número {position}";
        Thin { pages: usize, least: usize } =>
            "the book has {pages} pages, and Amazon's KDP takes at least {least}",
            "el libro tiene {pages} páginas, y KDP de Amazon exige al menos {least}";
        Thick { pages: usize, most: usize, page: PageSize } with (page = Setting("page", page)) =>
            "the book has {pages} pages, and Amazon's KDP takes at most {most} for {page}",
            "el libro tiene {pages} páginas, y KDP de Amazon admite como máximo {most} con \
             {page}";
    }
}
