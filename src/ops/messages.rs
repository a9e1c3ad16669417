//! The refusals and notes of single operations.

use std::fmt::{self, Formatter};

use givens_core::message::{CaseNumber, Commas, Message, Phrase, Setting, Voice, Words};
use givens_core::{messages, worded};
use givens_read::{Format, Loss};

/// The most cases that a note names.
const MAX_NAMED: usize = 10;

/// `case 3`, or `cases 3, 7`. There is at least one.
#[derive(Clone, PartialEq)]
pub(crate) struct CaseNumbers(Vec<usize>);

impl CaseNumbers {
    pub(super) fn of(numbers: Vec<usize>) -> Option<Self> {
        (!numbers.is_empty()).then_some(Self(numbers))
    }
}

impl Words for CaseNumbers {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        if let [only] = self.0[..] {
            return CaseNumber(only).say(voice, f);
        }
        let noun =
            if voice.is_for_page { Phrase("puzzles", "sudokus") } else { Phrase("cases", "casos") };
        let named = Commas(self.0.iter().take(MAX_NAMED).collect());
        write!(f, "{} {}", noun.said(voice), named.said(voice))?;
        match self.0.len().saturating_sub(MAX_NAMED) {
            0 => Ok(()),
            more => f.write_str(&worded!(voice.language, " and {more} more", " y {more} más")),
        }
    }
}

messages! {
    /// Why one operation refuses a request or a case, and what it notes.
    pub(crate) enum OperationFault {
        LeftOut { format: Format, loss: Loss } =>
            "the {format} format has no place for {loss}, which were left out",
            "el formato {format} no tiene sitio para {loss}, que se han omitido";
        SeveralPatterns { count: usize } =>
            "a pattern is one grid, but the input has {count}",
            "un patrón es una sola cuadrícula, pero la entrada tiene {count}";
        SpareAnswer =>
            "this answer belongs to no puzzle of the book; remove it",
            "esta solución no pertenece a ningún sudoku del libro; quítela";

        Copy { copy: Message } =>
            "{copy}; replace it with a new one",
            "{copy}; cámbielo por uno nuevo";
        CopyOnceMended { copy: Message } =>
            "once mended, {copy}; replace it with a new one",
            "una vez corregido, {copy}; cámbielo por uno nuevo";
        Guess =>
            "this is a guess, since other repairs are as short",
            "es una conjetura, porque hay otras correcciones igual de cortas";
    }
}

messages! {
    /// Why `render` refuses a request, and what it notes.
    pub(crate) enum PrintingFault {
        NotUniqueInPrint { cause: Message } with (faults_true = Setting("faults", "true")) =>
            "{cause}; mend it, or ask for a marked copy with {faults_true}",
            "{cause}; corríjalo, o pida una copia marcada con {faults_true}";
        NotUnique { cause: Message } =>
            "{cause}; mend it, or leave out answers, grades and sections",
            "{cause}; corríjalo, o prescinda de soluciones, grados y secciones";
        SeveralSolutions { cases: CaseNumbers } =>
            "more than one solution: {cases}",
            "más de una solución: {cases}";
        NoSolution { cases: CaseNumbers } =>
            "no solution: {cases}",
            "sin solución: {cases}";
        SpareAnswers { cases: CaseNumbers } =>
            "an answer that belongs to no puzzle was printed as a puzzle: {cases}",
            "una solución que no pertenece a ningún sudoku se imprimió como sudoku: {cases}";
        NoCases =>
            "the input has no puzzle to draw",
            "la entrada no tiene ningún sudoku que dibujar";
        Regraded { cases: CaseNumbers } =>
            "the grade was printed in place of another level: {cases}",
            "se imprimió la dificultad calculada en lugar de otro nivel: {cases}";
        TooManyLevels { limit: usize } with (labels_false = Setting("labels", "false")) =>
            "the puzzles have more than {limit} printed levels, too many for sections; \
             {labels_false} groups them by grade",
            "los sudokus tienen más de {limit} niveles impresos, demasiados para hacer \
             secciones; {labels_false} los agrupa por dificultad";
        SeveralCropped { cases: usize } =>
            "crop draws one case, but the input has {cases}; pack=zip gives a file for each",
            "crop dibuja un solo caso, pero la entrada tiene {cases}; pack=zip da un archivo \
             para cada uno";
        SeveralDrawn { medium: &'static str, cases: usize } =>
            "{medium} draws one case, but the input has {cases}; format=pdf makes a book, and \
             pack=zip gives a file for each",
            "{medium} dibuja un solo caso, pero la entrada tiene {cases}; format=pdf hace un \
             libro, y pack=zip da un archivo para cada uno";
        LargePack { cases: usize, limit: usize } =>
            "{cases} puzzles are more than the {limit} that one archive takes",
            "{cases} sudokus son más de los {limit} que caben en un archivo comprimido";
        LargeBook { cases: usize, limit: usize } =>
            "{cases} puzzles need more than the {limit} pages that a binding holds; split the \
             book",
            "{cases} sudokus necesitan más de las {limit} páginas que admite una encuadernación; \
             divida el libro";
        NoFrontMatter with (front_matter_true = Setting("front_matter", "true")) =>
            "there is no title or copyright page; {front_matter_true} adds them",
            "no hay portada ni página de créditos; {front_matter_true} las añade";
        Overdetermined =>
            "give two of pixels, millimetres and dpi: they settle the third",
            "indique dos de pixels, millimetres y dpi: el tercero se deduce";
    }
}
