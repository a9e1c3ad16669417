//! `analyze`: which clues a puzzle needs, and why.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::message::Voice;
use givens_engine::check::Puzzle;
use givens_engine::structure::{Analysis, analyze};
use givens_read::ReadOptions;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rules::LanguageOptions;
use crate::options::{Number, options};
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Analyze>(About {
    name: "analyze",
    summary: "Find redundant clues, unavoidable sets and a bound on the clues",
    description: "Takes a puzzle with one solution, or a full grid. Every puzzle for a solution has a \
                  clue in each of its unavoidable sets.",
    example: &[("max_size", "4")],
    takes: Takes::Puzzles(PUZZLE),
    is_quick: false,
});

options! {
    struct AnalyzeOptions {
        /// The most cells of an unavoidable set. The default is 12.
        max_size: Number<1, { Analysis::MAX_SIZE as u64 }>,
    }
}

struct Analyze {
    max_size: u8,
}

impl CaseOperation for Analyze {
    type Options = (AnalyzeOptions, LanguageOptions);
    type Output = Analysis;
    type Fields<'a> = Analysis;

    const COLUMNS: &[&str] = &[
        "minimal",
        "redundant",
        "redundant_pairs",
        "clue_band",
        "unavoidable_sets",
        "lower_bound",
        "disjoint_sets",
    ];
    const CHUNK: usize = 1;

    fn new((options, _): Self::Options, _: &mut ReadOptions, _: Voice) -> Result<Self, Rejection> {
        Ok(Self { max_size: options.max_size.map_or(12, |size| size.0 as u8) })
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Analysis, CaseError> {
        analyze(puzzle.grid, self.max_size, &budget.for_case())
    }

    fn fields<'a>(
        &self,
        _: &Puzzle<'a>,
        analysis: &'a Analysis,
        _: &'a GridStyle,
    ) -> Self::Fields<'a> {
        analysis.clone()
    }

    fn text(&self, puzzle: &Puzzle, analysis: &Analysis, text: &mut Text) {
        text.heading("Case", puzzle.number, puzzle.id);
        text.say("\nClues: ").value(puzzle.grid.clue_count());
        if let Some(band) = analysis.clue_band {
            text.say(" (").value(band).say(")");
        }
        text.say("\nMinimal: ").say(if analysis.minimal { "yes" } else { "no" });
        if !analysis.redundant.is_empty() {
            text.say("\nRedundant clues: ").list(&analysis.redundant, " ");
        }
        for (n, pair) in analysis.redundant_pairs.iter().enumerate() {
            text.say(if n == 0 { "\nRedundant pairs: " } else { " " }).list(pair, "+");
        }
        text.say("\nUnavoidable sets of up to ").value(self.max_size).say(" cells: ");
        text.value(analysis.unavoidable_sets.len());
        text.say("\nLower bound: ").value(analysis.lower_bound).say(" clues");
        for set in &analysis.disjoint_sets {
            text.say("\n  ").value(set.clues).say(" in ").list(&set.cells, " ");
        }
    }
}
