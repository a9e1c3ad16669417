//! The results that follow those of the cases.

use std::sync::Arc;

use givens_core::book::{InBook, Misstatement, Standing};
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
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
    pub(super) fn misstated(words: &Misstatement, as_read: bool) -> Self {
        let Misstatement { words: title, place, fault } = words;
        // Its words are its title, and it has no grid.
        let error = CaseError::new(ErrorCode::Missing, fault.message.clone());
        let mut case = Case { id: Some(title.clone()), ..Case::failed(error.clone(), place.line) };
        (case.details_mut().sheet, case.details_mut().page) = (place.sheet.clone(), place.page);
        let (standing, faults) = (Standing::Words, vec![fault.clone()]);
        *case.in_book_mut() =
            InBook { place: place.clone(), standing, faults, ..InBook::default() };
        if as_read {
            case.as_read_mut();
        }
        Self { file: place.file.clone(), is_of_book: true, case, error }
    }
}
