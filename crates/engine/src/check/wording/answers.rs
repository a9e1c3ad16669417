//! Faults of the supplied answers.

use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::solve::Solutions;
use givens_core::worded;

use super::phrases::{Fault, cells_of, corrections, list, reference};
use crate::check::answer::{impossible_cells, misprinted_clues, misprints};
use crate::check::puzzle::Puzzle;
use crate::check::relations::AnswerOf;
use crate::logic::SentenceStyle;

/// Says what most likely went wrong: the answer is another puzzle's, a clue is misprinted, or
/// cells of the answer are.
pub(super) fn wrong<'a>(puzzle: &Puzzle<'a>, style: SentenceStyle) -> Fault<'a> {
    let (grid, answer, language) =
        (puzzle.grid, puzzle.answer.unwrap_or(puzzle.grid), style.language);
    let place = puzzle.details.answer_at.as_ref().map(|place| place.in_words(language));
    let at = place
        .filter(|place| !place.is_empty())
        .map(|place| format!(" ({place})"))
        .unwrap_or_default();
    let wrong_digits =
        puzzle.solutions.and_then(Solutions::unique).map(|solution| misprints(answer, solution));
    let cells = wrong_digits.as_deref().map_or_else(|| impossible_cells(grid, answer), cells_of);

    if let Some(AnswerOf { owner, is_swapped }) =
        puzzle.relations.and_then(|relations| relations.answer_of.as_ref())
    {
        let name =
            owner.id.as_deref().map_or_else(|| reference(owner, language.into()), str::to_owned);
        let swap = if *is_swapped {
            language.pick(", and the two are swapped", ", y las dos están intercambiadas")
        } else {
            ""
        };
        let message = worded!(
            language,
            "the supplied answer{at} is the answer to {name}{swap}",
            "la solución dada{at} es la de otro sudoku, {name}{swap}"
        );
        return Fault { cells, message, other: Some(owner), is_in_answer: true };
    }
    if let Some(clues) = misprinted_clues(grid, answer) {
        let (cells, fixes) = (cells_of(&clues), corrections(&clues, style));
        let named = list(&cells, language);
        let message = if cells.len() == 1 {
            worded!(
                language,
                "the clue {named} disagrees with the answer{at}: {fixes}",
                "la pista {named} no coincide con la solución{at}: {fixes}"
            )
        } else {
            worded!(
                language,
                "the clues {named} disagree with the answer{at}: {fixes}",
                "las pistas {named} no coinciden con la solución{at}: {fixes}"
            )
        };
        return Fault::at(cells, message);
    }
    let message = match wrong_digits {
        _ if 2 * cells.len() > grid.digits().len() => {
            let count = cells.len();
            worded!(
                language,
                "the supplied answer{at} is wrong in {count} cells, and so is not this puzzle's",
                "la solución dada{at} falla en {count} casillas, así que no es la de este sudoku"
            )
        }
        Some(wrong_digits) => {
            let fixes = corrections(&wrong_digits, style);
            worded!(
                language,
                "the supplied answer{at} is wrong: {fixes}",
                "la solución dada{at} está mal: {fixes}"
            )
        }
        None => {
            let named = list(&cells, language);
            worded!(
                language,
                "the supplied answer{at} is wrong in {named}",
                "la solución dada{at} está mal en {named}"
            )
        }
    };
    Fault { is_in_answer: true, ..Fault::at(cells, message) }
}

pub(super) fn missing<'a>(language: Language) -> Fault<'a> {
    Fault::whole(worded!(
        language,
        "the puzzle has no answer in the book",
        "el sudoku no tiene solución en el libro"
    ))
}

pub(super) fn spare<'a>(language: Language) -> Fault<'a> {
    Fault::whole(worded!(
        language,
        "this answer belongs to no puzzle of the book",
        "esta solución no corresponde a ningún sudoku del libro"
    ))
}
