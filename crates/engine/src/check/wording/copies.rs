//! How a puzzle is like an earlier one, or unlike the approved one.

use std::fmt::{self, Formatter};

use givens_core::error::{CaseError, ErrorCode};
use givens_core::message::{Sentence, Voice, Words};
use givens_core::worded;

use super::phrases::{Fault, cells_of, corrections, list, reference};
use crate::check::puzzle::Puzzle;
use crate::check::relations::{CopyOf, Deviation, Reference};
use crate::logic::SentenceStyle;
use crate::structure::{ClueChanges, Likeness};

pub(super) fn copy<'a>(puzzle: &Puzzle<'a>, voice: Voice) -> Fault<'a> {
    let Some(copy) = puzzle.copy_of() else { return Fault::default() };
    let cells = [&copy.changes.added[..], &copy.changes.removed].concat();
    Fault { other: Some(&copy.earlier), ..Fault::at(cells, copy_sentence(copy, voice)) }
}

/// `the puzzle repeats case 3 (…)`, and the like for a near copy.
fn copy_sentence(CopyOf { earlier, likeness, changes }: &CopyOf, voice: Voice) -> String {
    let (earlier, language) = (reference(earlier, voice), voice.language);
    let ClueChanges { added, removed } = changes;
    let (more, fewer) = (list(added, language), list(removed, language));
    let changes = match (added.is_empty(), removed.is_empty()) {
        (true, true) => String::new(),
        (false, true) => {
            worded!(language, ", with clues added at {more}", ", con pistas añadidas en {more}")
        }
        (true, false) => {
            worded!(language, ", with clues removed at {fewer}", ", con pistas quitadas en {fewer}")
        }
        (false, false) => worded!(
            language,
            ", with clues added at {more} and removed at {fewer}",
            ", con pistas añadidas en {more} y quitadas en {fewer}"
        ),
    };
    match likeness {
        Likeness::Repeat => {
            worded!(language, "the puzzle repeats {earlier}", "el sudoku repite el {earlier}")
        }
        Likeness::SameSolution => worded!(
            language,
            "the puzzle has the very solution of {earlier}{changes}",
            "el sudoku tiene la misma solución que el {earlier}{changes}"
        ),
        Likeness::SharedClues => worded!(
            language,
            "the puzzle is {earlier} in disguise{changes}",
            "el sudoku es el {earlier} disfrazado{changes}"
        ),
    }
}

impl Words for CopyOf {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        f.write_str(&copy_sentence(self, voice))
    }
}

impl Sentence for CopyOf {}

/// The error of a puzzle of the original that the book lacks.
pub struct Dropped(Reference);

impl Dropped {
    pub fn error(approved: &Reference) -> CaseError {
        CaseError::new(ErrorCode::Missing, Self(approved.clone()))
    }
}

impl Words for Dropped {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let approved = reference(&self.0, voice);
        f.write_str(&worded!(
            voice.language,
            "{approved} was dropped: it is not in the book",
            "falta el {approved}: no está en el libro"
        ))
    }
}

impl Sentence for Dropped {}

pub(super) fn differs<'a>(puzzle: &Puzzle<'a>, style: SentenceStyle) -> Fault<'a> {
    let language = style.language;
    let deviation = puzzle.relations.and_then(|relations| relations.deviation.as_ref());
    let Some(Deviation {
        approved: Some(approved),
        clues,
        answer,
        has_other_constraints,
        stray_constraints,
        lacks_answer,
        moved_from,
    }) = deviation
    else {
        return Fault::whole(worded!(
            language,
            "the grid was added: it is not in the original",
            "la cuadrícula se ha añadido: no está en el original"
        ));
    };
    let mut changes = Vec::new();
    if !clues.is_empty() {
        changes.push(corrections(clues, style));
    }
    for constraint in stray_constraints {
        let name = constraint.in_words(language);
        changes.push(worded!(language, "{name} is not as approved", "{name} no es como se aprobó"));
    }
    if *has_other_constraints && stray_constraints.is_empty() {
        changes.push(worded!(
            language,
            "its boxes or constraints are others",
            "sus cajas o restricciones son otras"
        ));
    }
    if !answer.is_empty() {
        let fixes = corrections(answer, style);
        changes.push(worded!(language, "in the answer, {fixes}", "en la solución, {fixes}"));
    }
    if *lacks_answer {
        changes.push(worded!(language, "its answer was dropped", "falta su solución"));
    }
    if let Some(from) = moved_from {
        let to = puzzle.number;
        changes.push(worded!(
            language,
            "it was moved from place {from} to place {to}",
            "se ha movido del lugar {from} al lugar {to}"
        ));
    }
    let (name, changes) = (reference(approved, style.voice()), changes.join("; "));
    let is_in_answer = clues.is_empty() && !answer.is_empty();
    let mut cells = cells_of(if is_in_answer { answer } else { clues });
    cells
        .extend(stray_constraints.iter().flat_map(|stray| stray.cells()).filter(|_| !is_in_answer));
    Fault {
        cells,
        message: worded!(
            language,
            "the puzzle differs from {name}: {changes}",
            "el sudoku difiere del {name}: {changes}"
        ),
        other: Some(approved),
        is_in_answer,
    }
}
