//! Answering the cases of a chunk, and writing their results.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_engine::check::Puzzle;
use givens_read::{FileNames, Manuscript};

use super::case_operation::CaseOperation;
use super::chunk::Chunk;
use super::context::RunContext;
use super::extra::Extra;
use super::results::{ReplyStyle, ResultBuffer};
use crate::reply::{BareVerdict, Tally};

/// The counts and the bytes of some results.
pub(crate) type Written = (Tally, Vec<u8>);

/// What the threads of a batch share.
pub(crate) struct ChunkWorker<'a, O> {
    pub(crate) operation: &'a O,
    style: &'a ReplyStyle,
    files: &'a FileNames<'a>,
    /// Whether the reply is text with ids and reasons.
    is_detailed: bool,
    locates_faults: bool,
    /// The number of cases in the batch.
    total: usize,
    done: AtomicUsize,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a, O: CaseOperation> ChunkWorker<'a, O> {
    pub(super) fn new(
        operation: &'a O,
        style: &'a ReplyStyle,
        manuscript: &'a Manuscript<'a>,
        context: &RunContext<'a>,
    ) -> Self {
        let is_detailed = style.is_text() && operation.has_details();
        Self {
            operation,
            style,
            files: manuscript.file_names(),
            is_detailed,
            locates_faults: is_detailed && context.locates_faults,
            total: manuscript.len(),
            done: AtomicUsize::new(0),
            progress: context.progress,
        }
    }

    /// Whether a case takes less time than handing it to another thread, as a bare verdict on its
    /// pattern does.
    pub(super) fn is_trivial(&self) -> bool {
        O::HAS_VERDICTS
            && self.operation.solution_limit().is_none()
            && self.style.is_text()
            && !self.is_detailed
    }

    pub(super) fn run_chunk(&self, chunk: Chunk, budget: &Budget) -> Written {
        self.write_chunk(chunk, budget, |puzzle| self.operation.apply(puzzle, budget))
    }

    /// The results of a chunk, given how to get the output for each puzzle.
    #[inline]
    pub(crate) fn write_chunk(
        &self,
        chunk: Chunk,
        budget: &Budget,
        mut output_of: impl FnMut(&Puzzle) -> Result<O::Output, CaseError>,
    ) -> Written {
        let (mut results, len) = (ResultBuffer::new(self.style, self.files), chunk.cases.len());
        results.tally.cases = len as u32;
        chunk.for_each_puzzle(
            self.operation,
            budget,
            #[inline(always)]
            |number, case, puzzle| {
                match puzzle {
                    Ok(puzzle) => match &output_of(puzzle) {
                        Ok(output) => self.write_result(case, puzzle, output, &mut results),
                        Err(error) => self.write_error(number, case, error, &mut results),
                    },
                    Err(error) => self.write_error(number, case, &error, &mut results),
                }
                if number == chunk.first {
                    results.expect_alike(len - 1);
                }
            },
        );
        (self.progress)(self.done.fetch_add(len, Relaxed) + len, self.total);
        results.into_parts()
    }

    #[inline(always)]
    fn write_result<'p>(
        &self,
        case: &Case,
        puzzle: &Puzzle<'p>,
        output: &'p O::Output,
        results: &mut ResultBuffer,
    ) where
        'a: 'p,
    {
        let tally = self.operation.tally(output);
        results.tally += tally;
        if let Some(rules) = self.operation.rules().filter(|_| !self.style.is_text()) {
            results.tally += Tally::of_coverage(puzzle.coverage(rules));
        }
        if tally.failed == 0 && self.operation.shows_only_faults() {
            return;
        }
        if self.style.is_text() {
            let mut text = if self.locates_faults && tally.failed > 0 {
                results.located_text(puzzle.number, case)
            } else {
                results.text()
            };
            self.operation.text(puzzle, output, &mut text);
            self.end_line(puzzle.number, case, results);
        } else {
            let fields = self.operation.fields(puzzle, output, &self.style.grids);
            results.record(puzzle.number, case, Some(O::grid(puzzle, output)), fields);
        }
    }

    /// Without the lines that pass, only a place or an id would tell which case a line is of.
    #[inline(always)]
    fn end_line(&self, number: u32, case: &Case, results: &mut ResultBuffer) {
        if self.operation.shows_only_faults() && !self.locates_faults && case.id.is_none() {
            results.name_case(number);
        }
        results.text().say("\n");
    }

    #[cold]
    fn write_error(&self, number: u32, case: &Case, error: &CaseError, results: &mut ResultBuffer) {
        let bare = |keys| BareVerdict::of(case, error, keys, self.style.voice);
        if let Some(verdict) = self.operation.accepted().and_then(bare) {
            self.write_bare(number, case, verdict, results);
        } else if self.is_detailed {
            results.detailed_error(number, case, error, self.locates_faults);
            self.end_line(number, case, results);
        } else {
            results.error(number, case, error);
        }
    }

    /// Writes a verdict that rests on no grid.
    fn write_bare(
        &self,
        number: u32,
        case: &Case,
        verdict: BareVerdict,
        results: &mut ResultBuffer,
    ) {
        results.tally += Tally::of_result(verdict.valid, !verdict.valid);
        if verdict.valid && self.operation.shows_only_faults() {
            return;
        }
        if !self.style.is_text() {
            return results.record(number, case, case.grid.as_ref().ok(), verdict);
        }
        let mut text = if self.locates_faults && !verdict.valid {
            results.located_text(number, case)
        } else {
            results.text()
        };
        if !text.is_located {
            text.say(O::BEFORE_VERDICT).say(verdict.verdict.into());
        }
        if self.is_detailed {
            let violations =
                Vec::from_iter(verdict.violations.into_iter().map(|own| own.violation));
            text.reasons(case.id.as_deref(), case.details(), &violations, self.style.voice);
        }
        self.end_line(number, case, results);
    }

    /// The result of an `extra` case, which gets this `number`.
    pub(super) fn write_extra(&self, number: u32, extra: &Extra) -> Written {
        let Extra { file, is_of_book, case, error } = extra;
        let files = FileNames::of_one(file.as_deref(), self.files.are_several() || !is_of_book);
        let mut results = ResultBuffer::new(self.style, &files);
        results.tally.cases = 1;
        self.write_error(number, case, error, &mut results);
        results.into_parts()
    }
}
