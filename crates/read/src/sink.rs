//! Where a reader puts its cases.

use givens_core::budget::Timeout;
use givens_core::case::Case;
use givens_core::message::{Message, Place};

use super::{Quota, ReadError, ReadErrorKind, ReadOptions};

/// The most notes on one file.
pub(crate) const MAX_NOTES: usize = 20;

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

/// The receiver of a reader's cases, with the options and the quota that it reads under.
pub(crate) struct Sink<'a> {
    pub options: &'a ReadOptions,
    /// Only the first pass has one.
    pub quota: Option<&'a Quota<'a>>,
    /// Notes on the file as a whole. Those of the second pass are dropped.
    pub notes: Vec<Message>,
    pub receive: &'a mut dyn FnMut(Case) -> Result<(), Halt>,
}

impl Sink<'_> {
    pub(crate) fn push(&mut self, case: Case) -> Result<(), Halt> {
        self.spend(0)?;
        (self.receive)(case)
    }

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

    /// Tells the user of something in the file that was set aside or assumed.
    pub(crate) fn note(&mut self, note: impl Into<Message>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
