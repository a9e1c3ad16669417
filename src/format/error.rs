//! Why a file cannot be read at all.

use crate::budget::Timeout;
use crate::error::ErrorCode;
use crate::format::messages::FileFault;
use crate::message::Message;

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Why a file cannot be read at all. A fault in one case is that [`Case`](crate::Case)'s own error instead.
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
    pub(crate) code: Option<ErrorCode>,
    /// The value of which `message` is the English.
    pub(crate) cause: Message,
}

impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        Self { kind, message: cause.to_string(), line: None, code: None, cause }
    }

    /// This error with another cause, which usually holds the first.
    pub(crate) fn map_cause<T: Into<Message>>(self, map: impl FnOnce(Message) -> T) -> Self {
        Self { line: self.line, code: self.code, ..Self::new(self.kind, map(self.cause)) }
    }

    /// This error with `line` for programs. Its message stays as it is.
    pub(super) fn at(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }
}

impl From<Timeout> for ReadError {
    fn from(_: Timeout) -> Self {
        Self::new(ReadErrorKind::Timeout, FileFault::Timeout)
    }
}
