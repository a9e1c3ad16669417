//! `duidoku`: the best move in the two-player game.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::message::Voice;
use givens_engine::check::Puzzle;
use givens_engine::duidoku::{Advice, best_move};
use givens_read::ReadOptions;

use super::operation::{About, Operation, Takes};
use super::rules::LanguageOptions;
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Duidoku>(About {
    name: "duidoku",
    summary: "Find the best move in a Duidoku position",
    description: "Two players take turns to write a digit that clashes with nothing, and whoever cannot \
                  move loses. The outcome is for the side to move, and is `unknown` without a proof.",
    example: &[],
    takes: Takes::Puzzles("1..............."),
    is_quick: false,
});

struct Duidoku;

impl CaseOperation for Duidoku {
    type Options = LanguageOptions;
    type Output = Advice;
    type Fields<'a> = Advice;

    const COLUMNS: &[&str] = &["move", "outcome"];
    const CHUNK: usize = 1;

    fn new(_: LanguageOptions, input: &mut ReadOptions, _: Voice) -> Result<Self, Rejection> {
        // No position has a single solution, so the reader would take any text beside one for a rule
        // that it lacks. As with `variant=none`, it now looks for none.
        input.variant.get_or_insert_default();
        Ok(Self)
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Advice, CaseError> {
        best_move(puzzle.grid, &budget.for_case())
    }

    fn fields<'a>(&self, _: &Puzzle<'a>, advice: &'a Advice, _: &'a GridStyle) -> Self::Fields<'a> {
        advice.clone()
    }

    fn text(&self, _: &Puzzle, advice: &Advice, text: &mut Text) {
        match advice.r#move {
            Some(best) => text.entry(best.cell, best.digit),
            None => text.say("-"),
        };
        text.say(" ").value(advice.outcome);
    }
}
