//! Why a file cannot be read at all.

use givens_core::budget::Timeout;
use givens_core::error::ErrorCode;
use givens_core::message::Message;
use givens_core::printed::NoPages;

use crate::messages::FileFault;

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    /// The JSON, XML or workbook is broken, or the options are misplaced or contradictory.
    Syntax,
    /// The input is past a limit.
    TooLarge,
    /// No case is readable, or the input announces another number of cases than it holds.
    Unusable,
    /// The time limit was reached.
    Timeout,
    /// The machine could not do the work, through no fault of the input.
    Unavailable,
}

/// Why a file cannot be read at all. A fault in one case is that [`Case`](givens_core::case::Case)'s own error instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ReadError {
    /// The kind, for programs.
    pub kind: ReadErrorKind,
    /// The place and the cause, for people.
    pub message: String,
    /// The line of the fault, where it is known.
    pub line: Option<u32>,
    /// The error of the first case, if the file is refused because no case is readable.
    #[doc(hidden)]
    pub code: Option<ErrorCode>,
    /// The value of which `message` is the English.
    #[doc(hidden)]
    pub cause: Message,
}

impl ReadError {
    #[doc(hidden)]
    pub fn new(kind: ReadErrorKind, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        Self { kind, message: cause.to_string(), line: None, code: None, cause }
    }

    /// This error with another cause, which usually holds the first.
    #[doc(hidden)]
    pub fn map_cause<T: Into<Message>>(self, map: impl FnOnce(Message) -> T) -> Self {
        Self { line: self.line, code: self.code, ..Self::new(self.kind, map(self.cause)) }
    }

    /// This error with `line` for programs. Its message stays as it is.
    #[doc(hidden)]
    pub fn at(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }
}

#[doc(hidden)]
impl From<NoPages> for ReadError {
    fn from(failure: NoPages) -> Self {
        match failure {
            NoPages::Broken(damage) => Self::new(ReadErrorKind::Unusable, damage),
            NoPages::Unavailable(outage) => Self::new(ReadErrorKind::Unavailable, outage),
        }
    }
}

impl From<Timeout> for ReadError {
    fn from(_: Timeout) -> Self {
        Self::new(ReadErrorKind::Timeout, FileFault::Timeout)
    }
}
