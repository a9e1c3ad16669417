//! How a command ends, and what it says on standard error.

use std::io::{self, Write};

use givens_core::printable::printable;

/// How a command ends.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Success = 0,
    Failed = 1,
    Error = 2,
}

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}")]
    Told(String),
    #[error(transparent)]
    Rejected(#[from] crate::pipeline::Rejection),
    #[error(transparent)]
    Case(#[from] givens_core::error::CaseError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// What went wrong with the file at `path`.
    pub(super) fn at(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Told(format!("{}: {cause}", path.display()))
    }
}

/// A line on standard error, which may hold users' text. Unlike `eprintln!`, it does not panic if
/// that is closed.
pub(super) fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
