//! What an operation that answers case by case gives the pipeline.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::message::Voice;
use givens_engine::check::{Keys, Part, Puzzle, Rules};
use givens_read::ReadOptions;
use serde::Serialize;

use super::rejection::Rejection;
use crate::options::Options;
use crate::reply::{GridStyle, Tally, Text};

/// An operation that answers each case by itself.
pub(crate) trait CaseOperation: Sized + Send + Sync + 'static {
    /// Its own options.
    type Options: Options;
    /// What it finds out about a puzzle.
    type Output: Send;
    /// The same, as the fields of a result.
    #[cfg(not(feature = "openapi"))]
    type Fields<'a>: Serialize;
    #[cfg(feature = "openapi")]
    type Fields<'a>: Serialize + utoipa::ToSchema;

    /// The fields that a CSV reply has.
    const COLUMNS: &[&str];
    /// Whether results have a verdict for the summary to count.
    const HAS_VERDICTS: bool = false;
    /// What a line of text has before the verdict of a result without a grid.
    const BEFORE_VERDICT: &str = "";
    /// How many cases make a task worth handing to another thread.
    const CHUNK: usize;
    /// The parts that it takes beside the book.
    const PARTS: &[Part] = &[];
    const NEEDS_CANONICAL_FORM: bool = false;

    /// Takes its options. It may also change how the `input` is read.
    fn new(
        options: Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection>;

    /// The operation to run in its place on a PDF, a picture or a word processor's file.
    fn for_typeset_book(&self) -> Option<Self> {
        None
    }

    /// If it needs the solutions of each case, how many to count. Whole chunks are solved at once.
    fn solution_limit(&self) -> Option<u64> {
        None
    }

    /// The rules that it holds puzzles to. They say how cases are held against each other.
    fn rules(&self) -> Option<&Rules> {
        None
    }

    /// The findings that fail nothing, for an operation that gives verdicts.
    fn accepted(&self) -> Option<&Keys> {
        None
    }

    /// Whether the results that have not failed are left out.
    fn shows_only_faults(&self) -> bool {
        false
    }

    /// Whether a text line gives reasons.
    fn has_details(&self) -> bool {
        false
    }

    /// Does the work for one puzzle. A search takes `budget.for_case()`.
    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Self::Output, CaseError>;

    /// Whether a result counts as `valid`, and as `failed`.
    fn tally(&self, _: &Self::Output) -> Tally {
        Tally::default()
    }

    /// The grid that a result shows.
    fn grid<'a>(puzzle: &Puzzle<'a>, _: &'a Self::Output) -> &'a Grid {
        puzzle.grid
    }

    fn fields<'a>(
        &self,
        puzzle: &Puzzle<'a>,
        output: &'a Self::Output,
        style: &'a GridStyle,
    ) -> Self::Fields<'a>;

    /// Words a result, without the last line end.
    fn text(&self, puzzle: &Puzzle, output: &Self::Output, text: &mut Text);
}
