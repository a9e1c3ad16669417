//! `rate`: how hard each puzzle is.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::grid::Subject;
use givens_core::message::Voice;
use givens_engine::check::Puzzle;
use givens_engine::logic::{Difficulty, Scale, rate_unique, require_ratable};
use givens_read::ReadOptions;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rules::LanguageOptions;
use crate::options::options;
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Rate>(About {
    name: "rate",
    summary: "Rate each puzzle on the Sudoku Explainer scale",
    description: "Solves as a person does, and gives the value of the hardest step, a grade, and the \
                  techniques used. A puzzle needs exactly one solution.",
    example: &[("scale", "classic")],
    takes: Takes::Puzzles(PUZZLE),
    is_quick: true,
});

options! {
    pub(super) struct ScaleOptions {
        /// The scale: `sukaku` (the default) has the strong-link patterns and large wings that
        /// `classic` lacks.
        scale: Scale,
    }
}

options! {
    struct RateOptions {
        /// Add the id and the printed level to each line of a text reply.
        details: bool,
    }
}

struct Rate {
    scale: Scale,
    has_details: bool,
}

impl CaseOperation for Rate {
    type Options = (ScaleOptions, (RateOptions, LanguageOptions));
    type Output = Difficulty;
    type Fields<'a> = Difficulty;

    const COLUMNS: &[&str] = &[
        "rating",
        "at_least",
        "pearl",
        "diamond",
        "grade",
        "hardest",
        "techniques",
        "opening_moves",
    ];
    const CHUNK: usize = 32;

    fn new(
        (scale, (own, _)): Self::Options,
        _: &mut ReadOptions,
        _: Voice,
    ) -> Result<Self, Rejection> {
        Ok(Self { scale: scale.scale.unwrap_or_default(), has_details: own.details == Some(true) })
    }

    fn solution_limit(&self) -> Option<u64> {
        Some(2)
    }

    fn has_details(&self) -> bool {
        self.has_details
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Difficulty, CaseError> {
        require_ratable(puzzle.grid, Subject::Rating)?;
        puzzle.solutions().require_unique(puzzle.grid)?;
        Ok(rate_unique(puzzle.grid, self.scale, None, &budget.for_case())?)
    }

    fn fields<'a>(
        &self,
        _: &Puzzle<'a>,
        difficulty: &'a Difficulty,
        _: &'a GridStyle,
    ) -> Self::Fields<'a> {
        difficulty.clone()
    }

    fn text(&self, puzzle: &Puzzle, difficulty: &Difficulty, text: &mut Text) {
        match difficulty.at_least {
            Some(at_least) => text.value(at_least).say("+"),
            None => text.optional(difficulty.rating),
        };
        text.say(" ").optional(difficulty.grade).say(" ").optional(difficulty.hardest);
        if let Some(id) = puzzle.id.filter(|_| self.has_details) {
            text.say(" ").quote(id);
        }
        if let Some(level) = puzzle.details.level.as_ref().filter(|_| self.has_details) {
            text.say(" (printed as ").quote(level).say(")");
        }
    }
}
