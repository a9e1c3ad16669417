//! Small edits of a grid, which the searches make in their inner loops.

use givens_core::grid::{Cell, Grid};

/// A faster `clone`: a 9x9 grid is copied as one fixed-size array.
#[inline]
pub(super) fn duplicate(grid: &Grid) -> Grid {
    grid.as_classic().map_or_else(|| grid.clone(), |&digits| Grid::classic(digits))
}

/// Blanks `cells`.
#[inline]
pub(super) fn clear(grid: &mut Grid, cells: &[Cell]) {
    cells.iter().for_each(|&cell| grid.set(cell, 0));
}

/// Gives `cells` the digits that they have in `source`.
#[inline]
pub(super) fn copy(grid: &mut Grid, cells: &[Cell], source: &Grid) {
    cells.iter().for_each(|&cell| grid.set(cell, source.get(cell)));
}
