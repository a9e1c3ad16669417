//! Where a grid keeps its digits.

use std::ops::{Deref, DerefMut};

const INLINE: usize = 81;

/// Digits that are inline up to 9x9, so that a batch of usual puzzles allocates nothing.
///
/// A `SmallVec` would do the same in eight more bytes, and would clone one digit at a time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Digits {
    Nine([u8; INLINE]),
    /// The digits past the length are 0.
    Fewer([u8; INLINE], u8),
    More(Box<[u8]>),
}

impl Digits {
    pub(super) fn blank(count: usize) -> Self {
        match count {
            INLINE => Self::Nine([0; INLINE]),
            ..INLINE => Self::Fewer([0; INLINE], count as u8),
            _ => Self::More(vec![0; count].into()),
        }
    }
}

impl Deref for Digits {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Nine(digits) => digits,
            Self::Fewer(digits, count) => &digits[..usize::from(*count)],
            Self::More(digits) => digits,
        }
    }
}

impl DerefMut for Digits {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Nine(digits) => digits,
            Self::Fewer(digits, count) => &mut digits[..usize::from(*count)],
            Self::More(digits) => digits,
        }
    }
}
