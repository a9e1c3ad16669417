//! The types that the techniques of a killer share.

use givens_core::grid::Set;

use crate::logic::sets::Mask;

/// The most cells of a sum in which digits may repeat or are subtracted.
pub(super) const MAX_LOOSE_CELLS: usize = 5;

/// Enough for the largest variant.
pub(super) type Cells = Set<4>;

/// A cage with a sum.
pub(super) struct Cage {
    pub(super) cells: Cells,
    pub(super) total: i32,
}

/// The part of the board that the sums read.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Position<'a> {
    pub(in crate::logic) marks: &'a [Mask],
    /// The digits that are written, from 1.
    pub(in crate::logic) digits: &'a [u8],
}

/// The ways of looking at a sum, from the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    /// Which digits can make the total at all.
    Arithmetic,
    /// Which of those the cells' candidates allow.
    Candidates,
    /// Which digits are in every combination that is left.
    Pointing,
    /// Which combinations the houses and cages around allow.
    Overlap,
    Done,
}

impl Test {
    /// The first test of a cage, or of an area of some tier.
    pub(super) fn first(tier: Option<usize>) -> Self {
        if tier.is_none() { Self::Arithmetic } else { Self::Candidates }
    }

    pub(super) fn next(self) -> Self {
        match self {
            Self::Arithmetic => Self::Candidates,
            Self::Candidates => Self::Pointing,
            Self::Pointing => Self::Overlap,
            Self::Overlap | Self::Done => Self::Done,
        }
    }
}
