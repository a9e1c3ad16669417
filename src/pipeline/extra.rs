//! The results that follow those of the cases.

use std::sync::Arc;

use givens_core::book::Misstatement;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_engine::check::{Dropped, Reference};

/// A puzzle of the original that the book lacks, or words that the book does not bear out.
pub(crate) struct Extra {
    pub(crate) file: Option<Arc<str>>,
    pub(crate) is_of_book: bool,
    pub(crate) case: Case,
    pub(crate) error: CaseError,
}

impl Extra {
    pub(super) fn dropped((approved, case): &(Reference, Case)) -> Self {
        let (file, error) = (approved.place.file.clone(), Dropped::error(approved));
        Self { file, is_of_book: false, case: case.clone(), error }
    }

    /// With `as_read`, its result can be sent back.
    pub(super) fn misstated(words: &Misstatement, as_read: bool) -> Option<Self> {
        let mut case = words.as_case();
        if as_read {
            case.as_read_mut();
        }
        let error = case.grid.clone().err()?;
        Some(Self { file: words.place.file.clone(), is_of_book: true, case, error })
    }
}
