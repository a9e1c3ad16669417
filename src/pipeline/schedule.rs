//! Spreading the cases of a batch over its threads.
//!
//! Only a few chunks for each thread are under way at once, so cases and results do not pile up in
//! memory, and a slow client slows the work (backpressure).

use std::ops::ControlFlow;

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_read::Manuscript;

use super::chunk::Chunk;
use super::gathering::gather;
use super::outbox::Outbox;
use super::worker::Written;
use crate::compare::{CrossCheck, Examined};
use crate::workers::Workers;

/// Chunks under way for each thread. With more, threads wait less for a slow one.
const CHUNKS_PER_THREAD: usize = 8;

/// The second pass over the cases of a batch.
pub(crate) struct Schedule<'a> {
    manuscript: &'a Manuscript<'a>,
    cross_check: Option<CrossCheck<'a>>,
    /// The most cases of a chunk.
    full_chunk: usize,
    /// How many solutions the operation needs of each case.
    solution_limit: Option<u64>,
    workers: Workers,
    threads: usize,
    pub(crate) budget: Budget,
}

/// Cases that run together, after each has been looked up among all those before it.
pub(crate) struct Wave<'w> {
    pub(crate) all: Chunk<'w>,
    workers: &'w Workers,
    chunk_len: usize,
}

impl Wave<'_> {
    /// Applies `work` to each chunk, on all threads, and keeps their order.
    pub(crate) fn map<T: Send>(
        &self,
        budget: &Budget,
        work: impl Fn(Chunk, &Budget) -> T + Sync,
    ) -> Vec<T> {
        let all = self.all;
        self.workers.map_chunks(all.cases, self.chunk_len, budget, |index, cases, budget| {
            work(all.slice(index, cases.len()), budget)
        })
    }
}

impl<'a> Schedule<'a> {
    pub(super) fn new(
        manuscript: &'a Manuscript<'a>,
        cross_check: Option<CrossCheck<'a>>,
        (full_chunk, solution_limit): (usize, Option<u64>),
        budget: Budget,
    ) -> Self {
        let (workers, threads) = (Workers::new(1), 1);
        Self { manuscript, cross_check, full_chunk, solution_limit, workers, threads, budget }
    }

    /// Starts as many threads as the cases can use, but at most `most`.
    pub(crate) fn use_threads(&mut self, most: usize) {
        self.threads = most.min(self.manuscript.len().div_ceil(self.least_chunk())).max(1);
        self.workers = Workers::new(self.threads);
    }

    /// Whether cases are held against each other, a catalogue or an original.
    pub(crate) fn is_cross_checked(&self) -> bool {
        self.cross_check.is_some()
    }

    /// A short batch is cut finer, since its cases may be hard ones.
    fn least_chunk(&self) -> usize {
        self.full_chunk.div_ceil(16)
    }

    /// The length of the chunks into which so many cases are cut.
    fn chunk_len(&self, cases: usize) -> usize {
        match self.threads {
            1 => cases,
            threads => cases
                .div_ceil(threads * CHUNKS_PER_THREAD)
                .clamp(self.least_chunk(), self.full_chunk),
        }
    }

    /// Runs every chunk, and sends the results in order.
    pub(super) fn send_chunks(
        &mut self,
        run: &(dyn Fn(Chunk, &Budget) -> Written + Sync),
        outbox: &mut Outbox,
    ) -> ControlFlow<()> {
        if self.threads == 1 || self.is_cross_checked() {
            return self.for_each_wave(&mut |wave, budget| {
                // Timeouts come so fast that they can wait for a full piece.
                outbox.waits_until_full |= outbox.tally.cases > 0 && budget.poll().is_err();
                wave.map(budget, run)
                    .into_iter()
                    .try_for_each(|results| outbox.send(results, budget))
            });
        }
        // No case depends on another, so the workers never wait for each other. This thread reads a
        // new chunk for each that it sends.
        let (len, at_once) =
            (self.chunk_len(self.manuscript.len()), self.threads * CHUNKS_PER_THREAD);
        let (Self { manuscript, workers, budget, .. }, mut next) = (self, 1);
        workers.in_order(|tasks| {
            gather(manuscript, len, at_once, &mut |cases| {
                let (cases, first) = (std::mem::replace(cases, Vec::with_capacity(len)), next);
                next += cases.len() as u32;
                let own_budget = budget.clone();
                let task = move || run(Chunk { first, cases: &cases, examined: None }, &own_budget);
                // Nothing may be left but to report timeouts, which is quicker than handing over.
                outbox.waits_until_full = budget.poll().is_err();
                if outbox.waits_until_full {
                    tasks.try_for_each(|results| outbox.send(results, budget))?;
                    return outbox.send(task(), budget);
                }
                tasks.start(Box::new(task));
                let due = (tasks.under_way() + 1).saturating_sub(at_once);
                tasks.take(due).try_for_each(|results| outbox.send(results, budget))
            })?;
            tasks.try_for_each(|results| outbox.send(results, budget))
        })
    }

    /// Gives `take` all cases in waves, until it breaks.
    pub(crate) fn for_each_wave(
        &mut self,
        take: &mut dyn FnMut(&Wave, &mut Budget) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let chunks = if self.threads == 1 { 1 } else { self.threads * CHUNKS_PER_THREAD };
        let mut first = 1;
        gather(self.manuscript, chunks * self.full_chunk, 1, &mut |cases| {
            // Nothing may be left but to report timeouts, which is quicker than handing over.
            if first > 1 && self.threads > 1 && self.budget.poll().is_err() {
                self.use_threads(1);
            }
            let chunk_len = self.chunk_len(cases.len());
            let examined = self.cross_check_wave(first, cases, chunk_len);
            let examined = self.cross_check.as_ref().map(|check| (check, &examined[..]));
            let all = Chunk { first, cases, examined };
            first += cases.len() as u32;
            take(&Wave { all, workers: &self.workers, chunk_len }, &mut self.budget)
        })
    }

    /// What the cross-check finds out about each case of the wave, if there is one.
    fn cross_check_wave(
        &mut self,
        first: u32,
        cases: &[Case],
        chunk_len: usize,
    ) -> Vec<Result<Examined, CaseError>> {
        let Some(check) = &mut self.cross_check else { return Vec::new() };
        let limit = self.solution_limit;
        let chunks =
            self.workers.map_chunks(cases, chunk_len, &self.budget, |at, cases, budget| {
                check.examine(first + at as u32, cases, limit, budget)
            });
        let mut all = chunks
            .into_iter()
            .reduce(|mut all, mut chunk| {
                all.append(&mut chunk);
                all
            })
            .unwrap_or_default();
        for ((number, case), outcome) in (first..).zip(cases).zip(&mut all) {
            if let Ok(examined) = outcome
                && let Err(timeout) = check.look_up(number, case, examined, &self.budget)
            {
                *outcome = Err(timeout.into());
            }
        }
        all
    }
}
