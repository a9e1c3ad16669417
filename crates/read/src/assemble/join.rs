//! Giving a puzzle its answer.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Grid, spell};
use givens_core::message::{Message, Place};
use givens_core::symbols::Symbols;

use crate::alphabet::{Mark, text_of};
use crate::answer::agreement;
use crate::draft::unreadable;
use crate::messages::AnswerFault;

/// Whether `key` has most of the clues of `puzzle`, as its answer does even with a slip.
pub(super) fn resembles(key: &Grid, puzzle: &Grid) -> bool {
    key.shape().is_like(puzzle.shape()) && 2 * agreement(key, puzzle) > puzzle.clue_count()
}

/// Gives `case` the answer at `place`. One that cannot be read becomes the error of the case,
/// which keeps the `answer_text` if there is one.
pub(super) fn join(
    case: &mut Case,
    answer: Result<&[u8], &CaseError>,
    answer_text: Option<&str>,
    place: Place,
) {
    let in_its_file =
        |fault: &CaseError| fault.cause.clone().at(Place::of_file(place.file.as_deref()));
    let clues = case.details().as_read.as_ref().and(case.grid.as_ref().ok()).cloned();
    if let Ok(grid) = &case.grid {
        let misfit = |digits: &[u8]| {
            let (side, due) = (digits.len().isqrt(), grid.shape().side());
            let fault = match side * side == digits.len() && !grid.shape().is_overlap() {
                true => AnswerFault::OtherSize { side, due },
                false => AnswerFault::OtherShape { count: digits.len(), due: grid.digits().len() },
            };
            Message::from(fault).at(Place { sheet: None, ..place.clone() })
        };
        let key = answer.map_err(in_its_file);
        match key.and_then(|digits| {
            Grid::from_digits(grid.shape(), digits).ok_or_else(|| misfit(digits))
        }) {
            Ok(key) => case.answer = Some(Box::new(key)),
            Err(cause) => {
                let at = Place { sheet: None, ..case.place(None) };
                case.grid = Err(unreadable(AnswerFault::UnreadableApart { cause }).at(at));
            }
        }
    } else if let (Err(error), Err(fault)) = (&mut case.grid, answer) {
        let (puzzle, answer) = (error.cause.clone(), in_its_file(fault));
        *error = CaseError::new(error.code, AnswerFault::BothUnreadable { puzzle, answer });
    }
    if case.grid.is_err() && case.details().as_read.is_some() {
        let symbols = case.details().symbols().cloned();
        let text = |digits: &[u8]| {
            let alphabet = symbols.as_ref().map_or(&[][..], Symbols::alphabet);
            let marks = digits.iter().map(|&digit| Mark::Symbol(spell(digit, alphabet)));
            text_of(&Vec::from_iter(marks))
        };
        let as_read = case.as_read_mut();
        as_read.text = clues.as_ref().map(|clues| text(clues.digits())).or(as_read.text.take());
        as_read.blank_grid = clues.or(as_read.blank_grid.take());
        as_read.answer_text = answer.ok().map(text).or(answer_text.map(str::to_owned));
    }
    case.details_mut().answer_at = Some(Box::new(place));
}
