//! A cage or a mark that the answer shows to be wrong.

use givens_core::grid::{Cell, Constraint, Grid};

/// The one mark that a puzzle's answer breaks.
pub struct WrongMark<'a> {
    pub mark: &'a Constraint,
    /// The cells at which it is broken.
    pub cells: Vec<Cell>,
    /// The sum that is printed, and the one that would be right, where that is all that is wrong.
    pub sums: Option<(u16, u16)>,
}

/// The mark of `grid` that `answer` breaks, if the answer keeps every clue and every other rule. A
/// typing error never leaves an answer valid, so the mark is what is wrong.
pub fn wrong_mark<'a>(grid: &'a Grid, answer: &Grid) -> Option<WrongMark<'a>> {
    let is_candidate = !grid.constraints().is_empty()
        && answer.shape().is_like(grid.shape())
        && answer.is_full()
        && grid.clues().all(|(cell, clue)| answer.get(cell) == clue);
    let ruled = is_candidate.then(|| answer.clone().under_variant_of(grid))?;
    let clashes = Vec::from_iter(ruled.clashes());
    let broken = clashes.first()?.constraint()?;
    let mark = grid.constraints().iter().find(|&own| own == broken && !own.cells().is_empty())?;
    // One constraint lists all the odd cells, each of which is a mark of its own.
    let lists_marks = mark.allowed_digits().is_some();
    let is_alone = clashes.iter().all(|clash| clash.constraint() == Some(mark));
    (is_alone && (clashes.len() == 1 || !lists_marks)).then_some(())?;

    let digits = Vec::from_iter(mark.cells().iter().map(|&cell| u16::from(answer.get(cell))));
    let is_crust = |&digit: &u16| digit == 1 || digit == u16::from(grid.shape().side());
    let right = match mark {
        Constraint::Sandwich { .. } => {
            digits.split(is_crust).nth(1).map(|filling| filling.iter().sum())
        }
        _ => Some(digits.iter().sum()),
    };
    let sums = mark.sum().zip(right).filter(|(sum, right)| sum != right && clashes.len() == 1);
    Some(WrongMark {
        mark,
        cells: clashes.into_iter().flat_map(|clash| clash.cells).collect(),
        sums,
    })
}
