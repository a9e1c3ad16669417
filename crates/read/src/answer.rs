//! Telling an answer from a puzzle by how full it is.

use givens_core::grid::Grid;
use givens_core::printed::PrintedGrid;

use super::alphabet::Mark;

/// The most blanks in a grid that is a faulty answer rather than a second puzzle.
pub(crate) const MAX_BLANKS: usize = 3;

/// How much of a grid is filled in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fill {
    Puzzle,
    /// Three quarters, as in an answer that has lost a row or two.
    Most,
    /// All but [`MAX_BLANKS`].
    Full,
}

impl Fill {
    pub(crate) fn of(grid: &Grid) -> Self {
        Self::of_counts(grid.clue_count(), grid.digits().len())
    }

    /// The fill of cells that may not make a grid.
    pub(crate) fn of_marks(marks: &[Mark]) -> Self {
        // Past 9x9, 0 may be a digit.
        let is_filled =
            |mark: &&Mark| (mark.value() > 0) | (marks.len() > 100 && **mark == Mark::Symbol('0'));
        Self::of_counts(marks.iter().filter(is_filled).count(), marks.len())
    }

    /// The fill of a printed grid by its ink, even if its digits cannot be read.
    pub(crate) fn of_printed(grid: &PrintedGrid) -> Self {
        Self::of_counts(grid.fill.0.into(), grid.fill.1.into())
    }

    fn of_counts(filled: usize, cells: usize) -> Self {
        match cells - filled {
            blanks if filled == 0 || 4 * blanks > cells => Self::Puzzle,
            ..=MAX_BLANKS => Self::Full,
            _ => Self::Most,
        }
    }
}

/// How many clues of `puzzle` stand in `key` too.
pub(crate) fn agreement(key: &Grid, puzzle: &Grid) -> usize {
    puzzle.clues().filter(|&(cell, digit)| key.get(cell) == digit).count()
}

/// Whether this many cells are meant for a puzzle of `area` cells, be it with a slip.
pub(crate) fn fit(cells: usize, area: usize) -> bool {
    cells.abs_diff(area) <= 2
}
