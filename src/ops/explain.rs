//! `explain`: each puzzle solved step by step, in sentences.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::language::Language;
use givens_core::message::Voice;
use givens_core::symbols::Symbols;
use givens_engine::check::Puzzle;
use givens_engine::logic::{Explanation, Scale, SentenceStyle, explain_in};
use givens_read::ReadOptions;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rate::ScaleOptions;
use crate::options::{Number, options};
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Explain>(About {
    name: "explain",
    summary: "Explain each puzzle step by step",
    description: "Gives the steps by which `rate` solves the puzzle, each as data and as a sentence \
                  that a reader can check against the grid.",
    example: &[("steps", "1"), ("lang", "es")],
    takes: Takes::Puzzles(PUZZLE),
    is_quick: true,
});

options! {
    struct ExplainOptions {
        /// How many steps to give, from the first. By default, all.
        steps: Number<1, 100_000>,
        /// The language of the sentences. The default is `en`.
        lang: Language,
    }
}

struct Explain {
    scale: Scale,
    voice: Voice,
    steps: Option<usize>,
    symbols: Option<Symbols>,
}

impl CaseOperation for Explain {
    type Options = (ScaleOptions, ExplainOptions);
    type Output = Explanation;
    type Fields<'a> = Explanation;

    const COLUMNS: &[&str] = &["steps", "solved", "at_least"];
    const CHUNK: usize = 2;

    fn new(
        (scale, own): Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        Ok(Self {
            scale: scale.scale.unwrap_or_default(),
            voice,
            steps: own.steps.map(|steps| steps.0 as usize),
            symbols: input.symbols.clone(),
        })
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Explanation, CaseError> {
        let symbols = puzzle.details.symbols().or(self.symbols.as_ref());
        let alphabet = symbols.map_or(&[][..], Symbols::alphabet);
        let style = SentenceStyle::new(self.voice, alphabet);
        explain_in(puzzle.grid, self.scale, style, self.steps, &budget.for_case())
    }

    fn fields<'a>(
        &self,
        _: &Puzzle<'a>,
        explanation: &'a Explanation,
        _: &'a GridStyle,
    ) -> Self::Fields<'a> {
        explanation.clone()
    }

    fn text(&self, puzzle: &Puzzle, explanation: &Explanation, text: &mut Text) {
        let (case, stuck) = match self.voice.language {
            Language::English => {
                ("Case", "The next step is beyond these techniques. The rating is at least")
            }
            Language::Spanish => {
                ("Caso", "El paso siguiente supera estas técnicas. La dificultad es al menos")
            }
        };
        text.heading(case, puzzle.number, puzzle.id);
        for (n, step) in explanation.steps.iter().enumerate() {
            text.say("\n").value(n + 1).say(". ").say(&step.text);
        }
        if let Some(at_least) = explanation.at_least {
            text.say("\n").say(stuck).say(" ").value(at_least).say(".");
        }
    }
}
