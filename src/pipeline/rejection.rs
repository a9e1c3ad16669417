//! Why a request cannot be answered at all.

use givens_core::budget::Timeout;
use givens_core::case::{Case, CaseFault};
use givens_core::error::ErrorCode;
use givens_core::memory::OutOfMemory;
use givens_core::message::{Message, Place};
use givens_read::{ReadError, ReadErrorKind};

/// Why a request cannot be answered at all.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Rejection {
    pub(crate) kind: ReadErrorKind,
    pub(crate) message: Message,
    pub(crate) line: Option<u32>,
    /// The error of the case that is the cause, if one is.
    pub(crate) code: Option<ErrorCode>,
}

impl Rejection {
    /// The options, or the syntax of the body, are wrong.
    pub(crate) fn malformed(message: impl Into<Message>) -> Self {
        Self { kind: ReadErrorKind::Syntax, message: message.into(), line: None, code: None }
    }

    pub(crate) fn too_large(message: impl Into<Message>) -> Self {
        Self { kind: ReadErrorKind::TooLarge, ..Self::malformed(message) }
    }

    /// The request is well formed, but its cases cannot be used.
    pub(crate) fn unusable(message: impl Into<Message>) -> Self {
        Self { kind: ReadErrorKind::Unusable, ..Self::malformed(message) }
    }

    /// Refuses a whole request because of one case, for an operation that cannot do without any.
    pub(crate) fn of_case(
        number: u32,
        case: &Case,
        file: Option<&str>,
        cause: impl Into<Message>,
    ) -> Self {
        let (number, cause) = (number as usize, cause.into());
        let fault = match &case.id {
            Some(id) => CaseFault::Titled { number, id: id.to_string(), cause },
            None => CaseFault::Numbered { number, cause },
        };
        let code = case.whole_grid().err().map_or(ErrorCode::Unsupported, |error| error.code);
        let refusal = Self::unusable(Message::from(fault).at(Place::of_file(file)));
        Self { line: case.line, ..refusal.with_code(code) }
    }

    pub(crate) fn with_code(self, code: ErrorCode) -> Self {
        Self { code: Some(code), ..self }
    }
}

impl From<ReadError> for Rejection {
    fn from(ReadError { kind, cause, line, code, .. }: ReadError) -> Self {
        Self { kind, message: cause, line, code }
    }
}

impl From<Timeout> for Rejection {
    fn from(timeout: Timeout) -> Self {
        let refusal = Self::malformed(timeout).with_code(ErrorCode::Timeout);
        Self { kind: ReadErrorKind::Timeout, ..refusal }
    }
}

impl From<OutOfMemory> for Rejection {
    fn from(error: OutOfMemory) -> Self {
        Self::too_large(error)
    }
}
