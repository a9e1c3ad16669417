//! What reading may take, counted for the whole request and not for each file.

use std::cell::Cell;
use std::time::Duration;

use givens_core::budget::Budget;
use givens_core::memory::MemoryMeter;
use givens_core::printed::Effort;

use super::error::{ReadError, ReadErrorKind};
use crate::messages::FileFault;

/// How much input is taken.
#[derive(Clone, Copy, Debug)]
pub struct ReadLimits {
    /// The size of a file, and of all that the archives of a request unpack to.
    pub bytes: usize,
    pub cases: usize,
}

impl Default for ReadLimits {
    fn default() -> Self {
        Self { bytes: 128 << 20, cases: 2_000_000 }
    }
}

/// So many bytes of XML count as one. It is never held, and Word spends hundreds on each digit.
const MARKUP_PER_BYTE: u64 = 8;

/// The time, unpacked bytes and memory that the files of one request share.
pub struct Quota<'a> {
    pub limits: ReadLimits,
    pub budget: Budget,
    /// The time for the pages of PDFs and pictures. Each page that it leaves unread becomes a case.
    page_budget: Budget,
    page_threads: usize,
    page_progress: &'a (dyn Fn(usize, usize) + Sync),
    /// In bytes of XML.
    unpacked: Cell<u64>,
    memory: &'a dyn MemoryMeter,
}

impl<'a> Quota<'a> {
    pub fn new(limits: ReadLimits, budget: Budget, memory: &'a dyn MemoryMeter) -> Self {
        let (page_budget, unpacked) = (budget.clone(), Cell::new(0));
        Self {
            limits,
            budget,
            page_budget,
            page_threads: 1,
            page_progress: &|_, _| {},
            unpacked,
            memory,
        }
    }

    /// This quota, with at most `time` from now for pages.
    pub fn with_page_time(self, time: Option<Duration>) -> Self {
        Self { page_budget: self.budget.within(time, None), ..self }
    }

    /// This quota, with so many threads for the pages of a file. `progress` is told how many are read,
    /// and of how many.
    pub fn with_page_threads(
        self,
        threads: usize,
        progress: &'a (dyn Fn(usize, usize) + Sync),
    ) -> Self {
        Self { page_threads: threads, page_progress: progress, ..self }
    }

    pub(crate) fn page_effort(&self) -> Effort<'_> {
        Effort {
            budget: &self.page_budget,
            threads: self.page_threads,
            progress: self.page_progress,
        }
    }

    /// Accounts for bytes that came out of an archive.
    pub(crate) fn unpack(&self, bytes: usize) -> Result<(), ReadError> {
        self.unpack_markup((bytes as u64).saturating_mul(MARKUP_PER_BYTE))
    }

    /// Accounts for XML that is read as it comes out of an archive.
    pub(crate) fn unpack_markup(&self, bytes: u64) -> Result<(), ReadError> {
        self.unpacked.update(|unpacked| unpacked.saturating_add(bytes));
        self.check_declared(0)
    }

    /// Refuses at once a part that says it will unpack to too many bytes, even for XML.
    pub(crate) fn check_declared(&self, bytes: u64) -> Result<(), ReadError> {
        let limit = self.limits.bytes;
        if bytes.saturating_add(self.unpacked.get()).div_ceil(MARKUP_PER_BYTE) <= limit as u64 {
            return Ok(());
        }
        let message = FileFault::UnpacksTooFar { limit };
        Err(ReadError::new(ReadErrorKind::TooLarge, message))
    }

    /// Accounts for memory that is held beside the files themselves, until the request ends.
    pub(crate) fn keep(&self, bytes: usize) -> Result<(), ReadError> {
        self.memory.reserve(bytes).map_err(|error| ReadError::new(ReadErrorKind::TooLarge, error))
    }
}
