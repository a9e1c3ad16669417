//! Why a request cannot be answered at all.

use std::fmt::Display;

use crate::budget::Timeout;
use crate::error::ErrorCode;
use crate::format::{Case, ReadError, ReadErrorKind};
use crate::memory::OutOfMemory;

/// Why a request cannot be answered at all.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Rejection {
    pub(crate) kind: ReadErrorKind,
    pub(crate) message: String,
    pub(crate) line: Option<u32>,
    /// The error of the case that is the cause, if one is.
    pub(crate) code: Option<ErrorCode>,
}

impl Rejection {
    /// The options, or the syntax of the body, are wrong.
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self { kind: ReadErrorKind::Syntax, message: message.into(), line: None, code: None }
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self { kind: ReadErrorKind::TooLarge, ..Self::malformed(message) }
    }

    /// The request is well formed, but its cases cannot be used.
    pub(crate) fn unusable(message: impl Into<String>) -> Self {
        Self { kind: ReadErrorKind::Unusable, ..Self::malformed(message) }
    }

    /// Refuses a whole request because of one case, for an operation that cannot do without any.
    pub(crate) fn of_case(
        number: u32,
        case: &Case,
        file: Option<&str>,
        cause: impl Display,
    ) -> Self {
        let id = case.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        let file = file.map(|file| format!(" in {file}")).unwrap_or_default();
        let code = case.whole_grid().err().map_or(ErrorCode::Unsupported, |error| error.code);
        let refusal = Self::unusable(format!("case {number}{id}{file}: {cause}"));
        Self { line: case.line, ..refusal.with_code(code) }
    }

    pub(crate) fn with_code(self, code: ErrorCode) -> Self {
        Self { code: Some(code), ..self }
    }
}

impl From<ReadError> for Rejection {
    fn from(ReadError { kind, message, line, code }: ReadError) -> Self {
        Self { kind, message, line, code }
    }
}

impl From<Timeout> for Rejection {
    fn from(timeout: Timeout) -> Self {
        let refusal = Self::malformed(timeout.to_string()).with_code(ErrorCode::Timeout);
        Self { kind: ReadErrorKind::Timeout, ..refusal }
    }
}

impl From<OutOfMemory> for Rejection {
    fn from(error: OutOfMemory) -> Self {
        Self::too_large(error.to_string())
    }
}
