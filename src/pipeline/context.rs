//! What an operation runs on: the files of a request, and the limits of whoever runs it.

use std::time::Duration;

use givens_core::budget::Budget;
use givens_core::memory::{MemoryMeter, Unmetered};
use givens_core::message::Message;
use givens_engine::check::Part;
use givens_read::{Manuscript, Quota, ReadLimits, ReadOptions};
use smallvec::SmallVec;
use strum::VariantArray;

use super::messages::RequestFault;
use super::rejection::Rejection;
use super::shared_options::{CaseTimeOptions, TimeOptions};
use super::writer::ReplyWriter;
use crate::compare::{Catalogue, PartReader, RequestFiles};
use crate::reply::Tally;

/// An operation with its options.
pub(crate) trait PreparedOperation: Send + Sync {
    /// Answers the request, or refuses it before anything is written.
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection>;

    /// Whether its options make it slow, so that it always runs as a job.
    fn is_slow(&self) -> bool {
        false
    }
}

/// What the service or the command allows one request.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) input: ReadLimits,
    /// The time for a request, which `timeout` can lower.
    pub(crate) request_time: Option<Duration>,
    /// The time for a case, unless `case_timeout` sets another.
    pub(crate) case_time: Option<Duration>,
    pub(crate) threads: usize,
}

/// Picks the index of the media type that the client likes best, if it has a preference.
pub(crate) type Negotiate<'a> = &'a dyn Fn(&[&'static str]) -> Option<usize>;

/// One request, apart from its options.
pub(crate) struct RunContext<'a> {
    pub(crate) files: &'a RequestFiles,
    /// The catalogue that the server read at its start.
    pub(crate) loaded_catalogue: Option<&'a Catalogue>,
    pub(crate) limits: Limits,
    /// Lets the caller cancel the work. [`Self::timed_budget`] adds the time limits.
    pub(crate) budget: Budget,
    pub(crate) memory: &'a dyn MemoryMeter,
    pub(crate) negotiate: Negotiate<'a>,
    /// Whether a fault in a detailed text reply reads `file:line: reason`.
    pub(crate) locates_faults: bool,
    /// Told how many cases are done, and of how many.
    pub(crate) progress: &'a (dyn Fn(usize, usize) + Sync),
    /// The same for the pages of a PDF, which are read first.
    pub(crate) page_progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> RunContext<'a> {
    /// A request from a caller who has no preferences, and counts no memory.
    pub(crate) fn new(files: &'a RequestFiles, limits: Limits, budget: Budget) -> Self {
        Self {
            files,
            loaded_catalogue: None,
            limits,
            budget,
            memory: &Unmetered,
            negotiate: &|_| None,
            locates_faults: false,
            progress: &|_, _| {},
            page_progress: &|_, _| {},
        }
    }

    /// The budget of the work, from now.
    pub(crate) fn timed_budget(&self, time: &TimeOptions, case_time: &CaseTimeOptions) -> Budget {
        let per_case = case_time.case_timeout.map(|limit| limit.0).or(self.limits.case_time);
        self.budget.within(self.total_time(time), per_case)
    }

    fn total_time(&self, time: &TimeOptions) -> Option<Duration> {
        time.timeout.map(|limit| limit.0).into_iter().chain(self.limits.request_time).min()
    }

    /// The time for what comes before the first result. A client's `timeout` does not cut that
    /// short, so that every case can be told of the timeout.
    fn reading_budget(&self) -> Budget {
        self.budget.within(self.limits.request_time, None)
    }

    /// What reading all the files may take, from now. Pages get four fifths of the time, so that the
    /// rest is left to check those that were read.
    pub(crate) fn quota(&self, time: &TimeOptions) -> Quota<'a> {
        let page_time = self.total_time(time).map(|total| total / 5 * 4);
        Quota::new(self.limits.input, self.reading_budget(), self.memory)
            .with_page_time(page_time)
            .with_page_threads(self.limits.threads, self.page_progress)
    }

    /// The first pass over the book's files.
    pub(crate) fn open_manuscript(
        &self,
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Manuscript<'a>, Rejection> {
        if self.files.manuscript.is_empty() {
            return Err(Rejection::unusable(RequestFault::NoManuscript));
        }
        Ok(Manuscript::open(&self.files.manuscript, options, quota)?)
    }

    pub(crate) fn part_reader<'r>(
        &'r self,
        options: &'r ReadOptions,
        quota: &'r Quota<'r>,
    ) -> PartReader<'r> {
        PartReader {
            options,
            quota,
            memory: self.memory,
            budget: self.reading_budget(),
            threads: self.limits.threads,
        }
    }

    /// The notes on the book, and on each part that was sent to an operation which `takes` others.
    pub(crate) fn notes(&self, manuscript: &Manuscript, takes: &[Part]) -> Vec<Message> {
        let mut notes = manuscript.notes();
        for (part, files) in
            [(Part::Catalogue, &self.files.catalogue), (Part::Original, &self.files.original)]
        {
            if !files.is_empty() && !takes.contains(&part) {
                notes.push(RequestFault::UnusedPart { part }.into());
            }
        }
        notes
    }

    /// The format that the client likes best, which is `usual` unless it prefers another.
    pub(crate) fn preferred<T: Copy + VariantArray>(
        &self,
        usual: T,
        media_type: impl Fn(T) -> &'static str,
    ) -> T {
        let offers: SmallVec<[T; 8]> =
            [usual].into_iter().chain(T::VARIANTS.iter().copied()).collect();
        let media_types: SmallVec<[_; 8]> = offers.iter().copied().map(media_type).collect();
        (self.negotiate)(&media_types).map_or(usual, |index| offers[index])
    }
}
