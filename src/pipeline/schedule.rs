//! Spreading the cases of a batch over its threads.
//!
//! Only a few chunks for each thread are under way at once, so cases and results do not pile up in
//! memory, and a slow client slows the work (backpressure).

use std::ops::ControlFlow;

use super::case_operation::CaseOperation;
use super::chunk::{Chunk, ChunkWorker};
use super::gathering::gather;
use super::mending::run_screened;
use super::outbox::Outbox;
use super::results::ResultBuffer;
use crate::book::{CrossCheck, Examined, MendScreen};
use crate::budget::Budget;
use crate::error::CaseError;
use crate::format::{Case, Manuscript};
use crate::reply::Tally;
use crate::workers::Workers;

/// Chunks under way for each thread. With more, threads wait less for a slow one.
const CHUNKS_PER_THREAD: usize = 8;

/// A batch under way.
pub(super) struct Schedule<'a, O: CaseOperation> {
    worker: ChunkWorker<'a, O>,
    cross_check: Option<CrossCheck<'a>>,
    screen: Option<MendScreen<'a>>,
    workers: Workers,
    threads: usize,
    budget: Budget,
    outbox: Outbox<'a>,
}

impl<'a, O: CaseOperation> Schedule<'a, O> {
    /// A short batch is cut finer, since its cases may be hard ones.
    const LEAST_CHUNK: usize = O::CHUNK.div_ceil(16);

    pub(super) fn new(
        worker: ChunkWorker<'a, O>,
        (cross_check, screen): (Option<CrossCheck<'a>>, Option<MendScreen<'a>>),
        max_threads: usize,
        budget: Budget,
        mut outbox: Outbox<'a>,
    ) -> Self {
        let (is_trivial, total) = (worker.is_trivial(), worker.total);
        let threads =
            if is_trivial { 1 } else { max_threads.min(total.div_ceil(Self::LEAST_CHUNK)) };
        outbox.waits_until_full = is_trivial;
        let workers = Workers::new(threads);
        Self { worker, cross_check, screen, workers, threads, budget, outbox }
    }

    /// Runs every case and ends the reply with `notes`, unless the client leaves first.
    pub(super) fn run(&mut self, manuscript: &Manuscript, notes: &[String]) -> Tally {
        let flow = match (self.threads, &self.cross_check) {
            (..=1, _) => gather(manuscript, O::CHUNK, 1, &mut |wave| self.run_wave(wave)),
            (_, None) => self.run_chunks(manuscript),
            (threads, Some(_)) => {
                let capacity = O::CHUNK * CHUNKS_PER_THREAD * threads;
                gather(manuscript, capacity, 1, &mut |wave| self.run_wave(wave))
            }
        };
        let dropped = self.cross_check.as_ref().map_or(0, |check| check.dropped().len());
        if flow.is_continue() && self.report_dropped().is_continue() {
            self.outbox.close(notes);
        }
        let is_unfinished = (self.outbox.tally.cases as usize) < manuscript.len() + dropped;
        Tally { is_unfinished, ..self.outbox.tally }
    }

    /// The length of the chunks into which so many cases are cut.
    fn chunk_len(&self, cases: usize) -> usize {
        match self.threads {
            ..=1 => cases,
            threads => {
                cases.div_ceil(threads * CHUNKS_PER_THREAD).clamp(Self::LEAST_CHUNK, O::CHUNK)
            }
        }
    }

    /// Where no case depends on another, the workers never wait for each other. This thread reads a
    /// new chunk for each that it sends.
    fn run_chunks(&mut self, manuscript: &Manuscript) -> ControlFlow<()> {
        let (len, at_once) = (self.chunk_len(manuscript.len()), self.threads * CHUNKS_PER_THREAD);
        let Self { worker, workers, budget, outbox, .. } = self;
        let (worker, mut next) = (&*worker, 1);
        workers.in_order(|tasks| {
            gather(manuscript, len, at_once, &mut |cases| {
                let (cases, first) = (std::mem::replace(cases, Vec::with_capacity(len)), next);
                next += cases.len() as u32;
                let own_budget = budget.clone();
                let run = move || {
                    let chunk = Chunk { first, cases: &cases, examined: None };
                    worker.run_chunk(chunk, &own_budget).into_parts()
                };
                // Nothing may be left but to report timeouts, which is quicker than handing over.
                outbox.waits_until_full = budget.poll().is_err();
                if outbox.waits_until_full {
                    tasks.try_for_each(|results| outbox.send(results, budget))?;
                    return outbox.send(run(), budget);
                }
                tasks.start(Box::new(run));
                let due = (tasks.under_way() + 1).saturating_sub(at_once);
                tasks.take(due).try_for_each(|results| outbox.send(results, budget))
            })?;
            tasks.try_for_each(|results| outbox.send(results, budget))
        })
    }

    /// Runs cases together, so that each can be looked up among all those before it.
    fn run_wave(&mut self, cases: &[Case]) -> ControlFlow<()> {
        if self.outbox.tally.cases > 0 && self.budget.poll().is_err() {
            // Nothing is left but to report timeouts.
            (self.outbox.waits_until_full, self.workers, self.threads) = (true, Workers::new(1), 1);
        }
        let (first, size) = (self.outbox.tally.cases + 1, self.chunk_len(cases.len()));
        let examined = self.cross_check_wave(first, cases, size);
        let examined = self.cross_check.as_ref().map(|check| (check, &examined[..]));
        let (worker, wave) = (&self.worker, Chunk { first, cases, examined });
        let chunks = match &mut self.screen {
            Some(screen) if O::MENDS => {
                vec![run_screened(worker, wave, screen, (&self.workers, size), &self.budget)]
            }
            _ => self.workers.map_chunks(cases, size, &self.budget, |index, cases, budget| {
                worker.run_chunk(wave.slice(index, cases.len()), budget)
            }),
        };
        let send = |results: ResultBuffer| self.outbox.send(results.into_parts(), &mut self.budget);
        chunks.into_iter().try_for_each(send)
    }

    /// What the cross-check finds out about each case of the wave, if there is one.
    fn cross_check_wave(
        &mut self,
        first: u32,
        cases: &[Case],
        size: usize,
    ) -> Vec<Result<Examined, CaseError>> {
        let Some(check) = &mut self.cross_check else { return Vec::new() };
        let limit = self.worker.operation.solution_limit();
        let chunks = self.workers.map_chunks(cases, size, &self.budget, |at, cases, budget| {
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

    /// One more result for each puzzle of the original that the book lacks.
    fn report_dropped(&mut self) -> ControlFlow<()> {
        let Some(check) = self.cross_check.take() else { return ControlFlow::Continue(()) };
        self.outbox.waits_until_full = true;
        check.dropped().iter().try_for_each(|dropped| {
            let results = self.worker.write_dropped(self.outbox.tally.cases + 1, dropped);
            self.outbox.send(results, &mut self.budget)
        })
    }
}
