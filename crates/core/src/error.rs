//! Why one case got no answer.

use std::borrow::Cow;

use serde::Serialize;

use crate::budget::Timeout;
use crate::message::{Message, Place, Voice, Words};

/// The kind of a [`CaseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, strum::Display)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input holds no grid here.
    Unreadable,
    /// The time limit was reached.
    Timeout,
    /// The operation needs a puzzle with exactly one solution.
    NotUnique,
    /// The operation needs a position without clashing digits.
    Clash,
    /// The puzzle is a copy of an earlier one, which no edit should disguise.
    Repeat,
    /// The operation does not cover this shape, variant or difficulty.
    Unsupported,
    /// A puzzle that a caption or the approved manuscript promises is not in the book.
    Missing,
}

/// Why one case got no answer. It never stands for a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct CaseError {
    /// The kind, for programs.
    pub code: ErrorCode,
    /// The place and the cause, for people.
    pub message: String,
    /// The value of which `message` is the English.
    #[serde(skip)]
    #[doc(hidden)]
    pub cause: Message,
}

impl CaseError {
    #[doc(hidden)]
    pub fn new(code: ErrorCode, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        Self { code, message: cause.to_string(), cause }
    }

    /// This error, with the missing parts of its place taken from `place`.
    #[doc(hidden)]
    pub fn at(self, place: Place) -> Self {
        Self::new(self.code, self.cause.at(place))
    }

    /// This error with its `message` in `voice`.
    #[doc(hidden)]
    pub fn in_voice(&self, voice: Voice) -> Cow<'_, Self> {
        if voice == Voice::default() {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self { message: self.cause.in_words(voice), ..self.clone() })
    }

    /// Roughly the bytes of memory that this error takes.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        self.message.len() + Message::FOOTPRINT
    }
}

impl From<CaseError> for Message {
    fn from(error: CaseError) -> Self {
        error.cause
    }
}

impl From<Timeout> for CaseError {
    #[cold]
    fn from(timeout: Timeout) -> Self {
        Self::new(ErrorCode::Timeout, timeout)
    }
}
