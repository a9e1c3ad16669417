//! One chunk of cases on one thread: solved together, then answered and encoded one by one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::case_operation::{CaseOperation, Observer};
use super::context::RunContext;
use super::results::{ReplyStyle, ResultBuffer};
use crate::book::{CrossCheck, Examined};
use crate::budget::Budget;
use crate::check::{Puzzle, Reference, dropped_sentence};
use crate::error::{CaseError, ErrorCode};
use crate::format::{Case, FileNames, PROSE_NOT_APPLIED};
use crate::reply::Tally;
use crate::solve::solve_all;

/// A run of cases, and what is known of them.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'c> {
    /// The number of the first.
    pub(super) first: u32,
    pub(super) cases: &'c [Case],
    /// The request's cross-check, if it has one, and what that found out about each case.
    pub(super) examined: Option<(&'c CrossCheck<'c>, &'c [Result<Examined, CaseError>])>,
}

impl Chunk<'_> {
    /// The `len` cases from the one at `index`.
    pub(super) fn slice(self, index: usize, len: usize) -> Self {
        Self {
            first: self.first + index as u32,
            cases: &self.cases[index..][..len],
            examined: self.examined.map(|(check, examined)| (check, &examined[index..])),
        }
    }
}

/// What the threads of a batch share.
pub(super) struct ChunkWorker<'a, O: CaseOperation> {
    pub(super) operation: &'a O,
    pub(super) style: &'a ReplyStyle,
    files: &'a FileNames<'a>,
    observer: Option<Observer<'a, O>>,
    /// Whether the reply is text with ids and reasons.
    is_detailed: bool,
    locates_faults: bool,
    /// The number of cases in the batch.
    pub(super) total: usize,
    done: AtomicUsize,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a, O: CaseOperation> ChunkWorker<'a, O> {
    pub(super) fn new(
        operation: &'a O,
        style: &'a ReplyStyle,
        files: &'a FileNames<'a>,
        context: &RunContext<'a>,
        total: usize,
        observer: Option<Observer<'a, O>>,
    ) -> Self {
        let is_detailed = style.is_text() && operation.has_details();
        Self {
            operation,
            style,
            files,
            observer,
            is_detailed,
            locates_faults: is_detailed && context.locates_faults,
            total,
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

    /// The results of a chunk.
    pub(super) fn run_chunk(&self, chunk: Chunk, budget: &Budget) -> ResultBuffer<'a> {
        self.write_chunk(chunk, budget, |_, puzzle| self.operation.apply(puzzle, budget))
    }

    /// The output for each case of a chunk, not yet written.
    pub(super) fn apply_to_chunk(
        &self,
        chunk: Chunk,
        budget: &Budget,
    ) -> Vec<Result<O::Output, CaseError>> {
        let mut outputs = Vec::with_capacity(chunk.cases.len());
        self.for_each_puzzle(chunk, budget, |_, _, puzzle| {
            outputs.push(puzzle.and_then(|puzzle| self.operation.apply(puzzle, budget)));
        });
        outputs
    }

    /// The results of a chunk, given how to get the output for the case at an index.
    #[inline]
    pub(super) fn write_chunk(
        &self,
        chunk: Chunk,
        budget: &Budget,
        mut output_of: impl FnMut(usize, &Puzzle) -> Result<O::Output, CaseError>,
    ) -> ResultBuffer<'a> {
        let (mut results, len) = (ResultBuffer::new(self.style, self.files), chunk.cases.len());
        results.tally.cases = len as u32;
        self.for_each_puzzle(
            chunk,
            budget,
            #[inline(always)]
            |index, case, puzzle| {
                let written = puzzle.and_then(|puzzle| {
                    self.write_result(case, puzzle, &output_of(index, puzzle)?, &mut results);
                    Ok(())
                });
                if let Err(error) = written {
                    self.write_error(chunk.first + index as u32, case, &error, &mut results);
                }
            },
        );
        (self.progress)(self.done.fetch_add(len, Relaxed) + len, self.total);
        results
    }

    /// Gives `visit` each case with its index, and the puzzle that it holds or why it holds none.
    #[inline(always)]
    fn for_each_puzzle(
        &self,
        chunk: Chunk,
        budget: &Budget,
        mut visit: impl FnMut(usize, &Case, Result<&Puzzle, CaseError>),
    ) {
        let in_time = budget.spend(chunk.cases.len() as u32);
        let grids = chunk.cases.iter().filter_map(|case| case.grid.as_ref().ok());
        let limit = self.operation.solution_limit().filter(|_| chunk.examined.is_none());
        let solved = limit.map(|limit| solve_all(grids, limit, budget));
        let mut solved = solved.iter().flatten();
        for (index, case) in chunk.cases.iter().enumerate() {
            let (number, mut relations) = (chunk.first + index as u32, None);
            let puzzle = case.grid.as_ref().map_err(Clone::clone).and_then(|grid| {
                let solutions = solved.next();
                // A verdict says that a grid is cut. Any other result would be that of another puzzle.
                if !O::HAS_VERDICTS {
                    case.whole_grid()?;
                }
                let (id, answer, details) =
                    (case.id.as_deref(), case.answer.as_deref(), case.details());
                let mut puzzle = Puzzle { number, id, answer, details, ..Puzzle::new(grid) };
                puzzle.solutions =
                    solutions.map(Result::as_ref).transpose().map_err(|&timeout| timeout)?;
                in_time?;
                if let Some((check, examined)) = chunk.examined {
                    let examined = examined[index].as_ref().map_err(Clone::clone)?;
                    puzzle.solutions = examined.solutions.as_ref();
                    puzzle.canonical = examined.canonical.as_deref();
                    puzzle.relations =
                        Some(relations.insert(check.relations(number, grid, examined, budget)?));
                }
                Ok(puzzle)
            });
            let noted = case
                .details()
                .prose
                .as_ref()
                .and_then(|_| Self::with_prose_note(case, &puzzle, budget));
            visit(index, noted.as_deref().unwrap_or(case), puzzle.as_ref().map_err(Clone::clone));
        }
    }

    /// A case that has rules in prose with the note on them, if it is found not to be unique.
    #[cold]
    fn with_prose_note(
        case: &Case,
        puzzle: &Result<Puzzle, CaseError>,
        budget: &Budget,
    ) -> Option<Box<Case>> {
        let puzzle =
            puzzle.as_ref().ok().filter(|puzzle| O::MENDS || puzzle.solutions.is_some())?;
        puzzle.lacks_prose_rules(budget).ok()?.then(|| {
            let mut case = Box::new(case.clone());
            case.details_mut().notes.push(PROSE_NOT_APPLIED.into());
            case
        })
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
        if let Some(observer) = self.observer {
            observer(puzzle.number, case, results.file_of(puzzle.number), Ok((puzzle, output)));
        } else if tally.failed == 0 && self.operation.shows_only_faults() {
        } else if self.style.is_text() {
            let mut text = if self.locates_faults && tally.failed > 0 {
                results.located_text(puzzle.number, case)
            } else {
                results.text()
            };
            self.operation.text(puzzle, output, &mut text);
            text.say("\n");
        } else {
            let fields = self.operation.fields(puzzle, output, &self.style.grids);
            results.record(puzzle.number, case, Some(O::grid(puzzle, output)), fields);
        }
    }

    #[cold]
    fn write_error(&self, number: u32, case: &Case, error: &CaseError, results: &mut ResultBuffer) {
        if let Some(observer) = self.observer {
            results.tally.errors += 1;
            observer(number, case, results.file_of(number), Err(error));
        } else if self.is_detailed {
            results.detailed_error(number, case, error, self.locates_faults);
        } else {
            results.error(number, case, error);
        }
    }

    /// The result for a puzzle of the original that the book lacks, as case `number`.
    pub(super) fn write_dropped(
        &self,
        number: u32,
        (approved, case): &(Reference, Case),
    ) -> (Tally, Vec<u8>) {
        let files = FileNames::of_other_part(approved.place.file.as_deref());
        let mut results = ResultBuffer::new(self.style, &files);
        results.tally.cases = 1;
        let error = CaseError::new(
            ErrorCode::Missing,
            dropped_sentence(approved, self.operation.language()),
        );
        self.write_error(number, case, &error, &mut results);
        results.into_parts()
    }
}
