//! Why a supplied answer is not the solution of its puzzle.

use givens_core::grid::{Cell, Grid};
use givens_core::solve::Solutions;

use super::relations::Misprint;

/// If more clues than this disagree with a valid answer, the answer belongs to another puzzle.
const MAX_MISPRINTED_CLUES: usize = 2;

/// The clues that disagree with `answer`, if that is a valid grid which all the others agree with.
/// A typing error never leaves an answer valid, so the clues are what is wrong.
pub fn misprinted_clues(grid: &Grid, answer: &Grid) -> Option<Vec<Misprint>> {
    if !answer.shape().is_like(grid.shape()) || !answer.is_full() {
        return None;
    }
    let wrong = grid.clues().filter(|&(cell, clue)| answer.get(cell) != clue);
    let wrong: Vec<_> =
        wrong.map(|(cell, found)| Misprint { cell, found, right: answer.get(cell) }).collect();
    // A tiny puzzle agrees with any grid in most of its few clues.
    let are_few = (1..=MAX_MISPRINTED_CLUES.min(grid.clue_count() / 4)).contains(&wrong.len());
    (are_few && grid.allows_answer(answer)).then_some(wrong)
}

/// The cells in which `found` is not `right`.
pub fn misprints(found: &Grid, right: &Grid) -> Vec<Misprint> {
    let misprint = |cell| Misprint { cell, found: found.get(cell), right: right.get(cell) };
    found.differences(right).into_iter().map(misprint).collect()
}

/// Whether `answer` is a solution of `grid`.
pub(super) fn is_right(grid: &Grid, answer: &Grid, solutions: &Solutions) -> bool {
    match solutions.unique() {
        Some(solution) => solution.digits() == answer.digits(),
        None => impossible_cells(grid, answer).is_empty(),
    }
}

/// The blanks, clashes and changed clues of `answer`.
pub(super) fn impossible_cells(grid: &Grid, answer: &Grid) -> Vec<Cell> {
    let clashing = clashing_cells(&answer.clone().under_variant_of(grid));
    let is_wrong = |&cell: &Cell| {
        let (clue, digit) = (grid.get(cell), answer.get(cell));
        digit == 0 || (clue != 0 && clue != digit) || clashing.binary_search(&cell).is_ok()
    };
    grid.shape().cells().filter(is_wrong).collect()
}

/// The clues that share a house with an equal one, or break a constraint, in reading order.
pub fn clashing_cells(grid: &Grid) -> Vec<Cell> {
    let mut cells: Vec<Cell> = grid.clashes().flat_map(|clash| clash.cells).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
