//! Telling small puzzles, one a line, from the rows of a large grid.

use crate::error::CaseError;
use crate::format::draft::unreadable;
use crate::format::messages::LayoutFault;
use crate::format::options::ReadOptions;

/// What lines of 16 cells are: rows of a 16x16 grid, or 4x4 puzzles. Likewise for other squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Rows {
    OneGrid,
    Puzzles,
    Either,
}

impl Rows {
    /// The reading of `count` lines of `side` squared cells, `small` of them with no higher digit.
    pub(in crate::format) fn of(
        side: usize,
        count: usize,
        small: usize,
        options: &ReadOptions,
    ) -> Self {
        match options.side() {
            Some(given) if given == side => Self::Puzzles,
            Some(given) if given == side * side => Self::OneGrid,
            _ if count == side * side && small == count => Self::Either,
            _ if count == side * side || 2 * small < count => Self::OneGrid,
            _ => Self::Puzzles,
        }
    }
}

pub(in crate::format) fn rows_or_puzzles(count: usize) -> CaseError {
    let side = count.isqrt();
    unreadable(LayoutFault::OneOrMany { count, side })
}
