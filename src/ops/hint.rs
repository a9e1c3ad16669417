//! `hint`: a player's mistakes, or the way to the next digit.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::grid::{Progress, spell};
use givens_core::language::Language;
use givens_core::message::Voice;
use givens_core::symbols::Symbols;
use givens_core::worded;
use givens_engine::check::Puzzle;
use givens_engine::logic::{Hint, MistakeKind, Scale, SentenceStyle, hint};
use givens_read::ReadOptions;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rate::ScaleOptions;
use crate::options::options;
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Hinter>(About {
    name: "hint",
    summary: "Name a player's mistakes, or lead to the next digit",
    description: "A JSON case may have `entries`, a grid of what the player has written, and \
                  `candidates`, the pencil marks. If neither has a mistake, the steps lead from that \
                  position to the next digit.",
    example: &[],
    takes: Takes::Game(PUZZLE),
    is_quick: true,
});

options! {
    struct HintOptions {
        /// The language of the sentences. The default is `en`.
        lang: Language,
    }
}

struct Hinter {
    scale: Scale,
    language: Language,
    symbols: Option<Symbols>,
}

impl Hinter {
    fn alphabet<'a>(&'a self, puzzle: &Puzzle<'a>) -> &'a [char] {
        puzzle.details.symbols().or(self.symbols.as_ref()).map_or(&[], Symbols::alphabet)
    }

    /// The sentences of a text reply.
    fn sentences(&self, hint: &Hint, alphabet: &[char]) -> Vec<String> {
        let language = self.language;
        let mistakes = hint.mistakes.iter().map(|mistake| {
            let (cell, digit) = (mistake.cell, spell(mistake.digit, alphabet));
            match mistake.kind {
                MistakeKind::Entry => {
                    worded!(language, "{cell} is not {digit}.", "{cell} no es {digit}.")
                }
                MistakeKind::Candidate => worded!(
                    language,
                    "The {digit} should not have been struck from {cell}.",
                    "No había que tachar el {digit} de {cell}.",
                ),
            }
        });
        let revealed = hint.at_least.and(hint.next).map(|next| {
            let (cell, digit) = (next.cell, spell(next.digit, alphabet));
            worded!(
                language,
                "The next step is beyond these techniques. In the solution, {cell} is {digit}.",
                "El paso siguiente supera estas técnicas. En la solución, {cell} es {digit}.",
            )
        });
        let finished = (hint.solved && hint.steps.is_empty())
            .then(|| language.pick("The puzzle is solved.", "El sudoku está resuelto.").to_owned());
        let steps = hint.steps.iter().map(|step| step.text.clone());
        mistakes.chain(steps).chain(revealed).chain(finished).collect()
    }
}

impl CaseOperation for Hinter {
    type Options = (ScaleOptions, HintOptions);
    type Output = Hint;
    type Fields<'a> = Hint;

    const COLUMNS: &[&str] = &["mistakes", "steps", "next", "solved", "at_least"];
    const CHUNK: usize = 8;

    fn new(
        (scale, _): Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        input.reads_progress = true;
        Ok(Self {
            scale: scale.scale.unwrap_or_default(),
            language: voice.language,
            symbols: input.symbols.clone(),
        })
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Hint, CaseError> {
        let style = SentenceStyle::new(self.language.into(), self.alphabet(puzzle));
        let untouched = Progress::default();
        let progress = puzzle.details.progress.as_deref().unwrap_or(&untouched);
        hint(puzzle.grid, progress, self.scale, style, &budget.for_case())
    }

    fn fields<'a>(&self, _: &Puzzle<'a>, hint: &'a Hint, _: &'a GridStyle) -> Self::Fields<'a> {
        hint.clone()
    }

    fn text(&self, puzzle: &Puzzle, hint: &Hint, text: &mut Text) {
        text.heading(self.language.pick("Case", "Caso"), puzzle.number, puzzle.id);
        for (number, sentence) in (1..).zip(self.sentences(hint, self.alphabet(puzzle))) {
            text.say("\n").value(number).say(". ").say(&sentence);
        }
    }
}
