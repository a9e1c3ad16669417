//! The clues of each grid of an overlap.

use givens_core::grid::{Cell, Grid};

/// The top left cell of each grid, with its number of clues. A shared clue counts for both its grids.
pub(crate) fn clues_by_grid(grid: &Grid) -> impl Iterator<Item = (Cell, usize)> {
    let count = |digits: [u8; 81]| digits.iter().filter(|&&digit| digit != 0).count();
    grid.shape().grids().zip(grid.parts().map(count))
}

/// The fewest and the most clues in any one grid of a puzzle.
#[inline(always)]
pub(crate) fn fewest_and_most_clues(grid: &Grid) -> (usize, usize) {
    if grid.as_classic().is_none() && grid.shape().is_overlap() {
        return fewest_and_most_in_overlap(grid);
    }
    let clues = grid.clue_count();
    (clues, clues)
}

fn fewest_and_most_in_overlap(grid: &Grid) -> (usize, usize) {
    clues_by_grid(grid)
        .fold((usize::MAX, 0), |(fewest, most), (_, clues)| (fewest.min(clues), most.max(clues)))
}
