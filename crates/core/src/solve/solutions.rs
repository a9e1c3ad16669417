//! The result that every engine gives.

use crate::error::{CaseError, ErrorCode};
use crate::grid::{Cell, Grid, GridFault};

/// What a search for solutions found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many solutions were found, at most the limit.
    pub count: u64,
    /// Whether `count` is all of them, because the search ended below the limit.
    pub exhaustive: bool,
    /// A solution, if there is any.
    pub first: Option<Grid>,
    /// Another, if two were found.
    pub second: Option<Grid>,
}

impl Solutions {
    pub(super) const fn none() -> Self {
        Self { count: 0, exhaustive: true, first: None, second: None }
    }

    /// Counts one more solution. For the first two, returns the field to store it in. Once the
    /// count reaches `limit`, `exhaustive` turns false, which tells the search to stop.
    #[inline]
    pub(super) fn next_slot(&mut self, limit: u64) -> Option<&mut Option<Grid>> {
        self.count += 1;
        self.exhaustive = self.count < limit;
        match self.count {
            1 => Some(&mut self.first),
            2 => Some(&mut self.second),
            _ => None,
        }
    }

    /// These solutions with the constraints of `grid`.
    pub(super) fn under_variant_of(self, grid: &Grid) -> Self {
        let [first, second] =
            [self.first, self.second].map(|full| Some(full?.under_variant_of(grid)));
        Self { first, second, ..self }
    }

    /// The solution, if it is proved to be the only one.
    pub fn unique(&self) -> Option<&Grid> {
        self.first.as_ref().filter(|_| self.count == 1 && self.exhaustive)
    }

    /// The cells in which the two solutions differ, if there are two.
    #[doc(hidden)]
    pub fn differences(&self) -> Vec<Cell> {
        let both = self.first.as_ref().zip(self.second.as_ref());
        both.map(|(first, second)| first.differences(second)).unwrap_or_default()
    }

    /// The solution of `grid`, for the operations that need exactly one.
    #[doc(hidden)]
    pub fn require_unique(&self, grid: &Grid) -> Result<&Grid, CaseError> {
        self.unique().ok_or_else(|| {
            let cause = match grid.clashes().next() {
                Some(clash) => GridFault::Clashing { clash: clash.fault() },
                None if self.count == 0 => GridFault::NoSolution,
                None => GridFault::SeveralSolutions,
            };
            CaseError::new(ErrorCode::NotUnique, cause)
        })
    }
}
