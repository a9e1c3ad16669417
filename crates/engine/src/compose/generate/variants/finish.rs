//! What is asked of a variant beyond the rules of the order.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Constraint, Grid};
use givens_core::solve::solve;

/// `puzzle` as it is printed: without the odd and even marks that its clues would cover.
pub(in crate::compose::generate) fn without_covered_marks(puzzle: &Grid) -> Grid {
    let uncovered = |constraint: &Constraint| {
        let mut constraint = constraint.clone();
        if let Constraint::Odd { cells } | Constraint::Even { cells } = &mut constraint {
            cells.retain(|&cell| puzzle.get(cell) == 0);
            return (!cells.is_empty()).then_some(constraint);
        }
        Some(constraint)
    };
    let constraints = puzzle.constraints().iter().filter_map(uncovered).collect();
    puzzle.clone().with_variant(None, constraints).expect("fewer marks are as valid")
}

/// Whether `puzzle` is unique even without its constraints, which makes them pointless.
pub(in crate::compose::generate) fn is_classic_in_disguise(
    puzzle: &Grid,
    budget: &Budget,
) -> Result<bool, Timeout> {
    let shape = puzzle.shape();
    // A symmetric 4x4 windoku hardly ever needs its window, so there any rule will do.
    if shape.side() <= 4 {
        return Ok(!puzzle.is_variant());
    }
    let classic = Grid::from_digits(shape, puzzle.digits());
    let classic = classic.filter(|_| puzzle.regions().is_none() && puzzle.clue_count() > 0);
    classic.map_or(Ok(false), |classic| Ok(solve(&classic, 2, budget)?.count == 1))
}
