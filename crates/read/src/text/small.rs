//! Telling small puzzles, one a line, from the rows of a large grid.

use givens_core::error::CaseError;

use crate::draft::unreadable;
use crate::messages::LayoutFault;
use crate::options::ReadOptions;

/// What lines of 16 cells are: rows of a 16x16 grid, or 4x4 puzzles. Likewise for other squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    OneGrid,
    Puzzles,
    Either,
}

impl Rows {
    /// The reading of `count` lines of `side` squared cells, `small` of them with no higher digit.
    pub(crate) fn of(side: usize, count: usize, small: usize, options: &ReadOptions) -> Self {
        match options.side() {
            Some(given) if given == side => Self::Puzzles,
            Some(given) if given == side * side => Self::OneGrid,
            _ if count == side * side && small == count => Self::Either,
            _ if count == side * side || 2 * small < count => Self::OneGrid,
            _ => Self::Puzzles,
        }
    }
}

pub(crate) fn rows_or_puzzles(count: usize) -> CaseError {
    let side = count.isqrt();
    unreadable(LayoutFault::OneOrMany { count, side })
}
