//! What a pass over a file goes by, and why it may stop.

use givens_core::budget::Timeout;
use givens_core::message::{Message, Place};

use super::{Quota, ReadError, ReadErrorKind, ReadOptions};

/// Why a reader stops before the end of its input.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The caller wants no more cases.
    Enough,
    /// The input is refused as a whole.
    Refused(ReadError),
}

impl Halt {
    pub(crate) fn refuse(
        kind: ReadErrorKind,
        line: Option<u32>,
        message: impl Into<Message>,
    ) -> Self {
        Self::Refused(ReadError::new(kind, message).at(line))
    }

    /// [`Self::refuse`], with the line in the message too.
    pub(crate) fn refuse_at(kind: ReadErrorKind, line: u32, message: impl Into<Message>) -> Self {
        Self::refuse(kind, Some(line), message.into().at(Place::of_line(Some(line))))
    }
}

impl From<Timeout> for Halt {
    fn from(timeout: Timeout) -> Self {
        Self::Refused(timeout.into())
    }
}

/// The options and the quota under which a file is read.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub options: &'a ReadOptions,
    /// Only the first pass has one.
    pub quota: Option<&'a Quota<'a>>,
}

impl Pass<'_> {
    /// The second pass need not check again what refuses a file as a whole.
    pub(crate) fn is_first_pass(&self) -> bool {
        self.quota.is_some()
    }

    /// Accounts for one piece of input, such as a line, of this many bytes.
    #[inline]
    pub(crate) fn spend(&self, bytes: usize) -> Result<(), Timeout> {
        let steps = u32::try_from(1 + bytes / 128).unwrap_or(u32::MAX);
        self.quota.map_or(Ok(()), |quota| quota.budget.spend(steps))
    }

    /// Accounts for memory that a reader holds, in either pass, beside the file itself.
    pub(crate) fn keep(&self, bytes: usize) -> Result<(), Halt> {
        self.quota.map_or(Ok(()), |quota| quota.keep(bytes)).map_err(Halt::Refused)
    }
}
