//! Reading one file into a list, for the library's callers.

use givens_core::case::Case;
use givens_read::{ReadError, ReadOptions, read_all};

/// Reads every case of a puzzle file, whatever its format and encoding.
///
/// ```
/// let cases = givens::read(b"1..434...14.4..1 Monday\n")?;
/// assert_eq!(cases[0].id.as_deref(), Some("Monday"));
/// assert_eq!(cases[0].grid.as_ref().map(|grid| grid.clue_count()), Ok(8));
/// # Ok::<(), givens::ReadError>(())
/// ```
///
/// # Errors
/// If the file is broken as a whole, holds no readable case, or is past the service's default
/// limits of 128 MiB and 2,000,000 cases.
pub fn read(bytes: &[u8]) -> Result<Vec<Case>, ReadError> {
    read_all(bytes, &usual_options())
}

/// Options that leave all to be inferred, and read PDFs and pictures where this build can.
pub(crate) fn usual_options() -> ReadOptions {
    ReadOptions {
        #[cfg(feature = "command")]
        see: Some(givens_vision::read),
        #[cfg(feature = "command")]
        isolate: givens_vision::isolate(),
        ..ReadOptions::default()
    }
}
