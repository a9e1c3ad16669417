//! `validate`: the verdict on each case.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::message::Voice;
use givens_engine::check::{Findings, Keys, Part, Profile, Puzzle, Rules, validate};
use givens_read::ReadOptions;

use super::operation::{About, MISPRINT, Operation, Takes};
use super::rules::{
    Checked, ChosenRules, DetailOptions, LanguageOptions, RuleOptions, SignOffOptions, Wording,
};
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Tally, Text, Verdict};

pub(super) const OPERATION: Operation = Operation::per_case::<Validate>(About {
    name: "validate",
    summary: "Hold each puzzle to the rules",
    description: "Gives `SI` or `NO` for each case, with every rule that it breaks and the cells at \
                  fault. By default a puzzle passes with at most 32 clues in half-turn symmetry, \
                  and a PDF, a picture or a word processor's file is checked as a whole book.",
    example: &[("profile", "publish"), ("details", "true")],
    takes: Takes::Puzzles(MISPRINT),
    is_quick: true,
});

#[derive(Clone)]
pub(super) struct Validate {
    pub(super) rules: ChosenRules,
    pub(super) wording: Wording,
    pub(super) accepted: Keys,
}

impl CaseOperation for Validate {
    type Options = ((RuleOptions, SignOffOptions), (DetailOptions, LanguageOptions));
    type Output = Findings;
    type Fields<'a> = Checked;

    const COLUMNS: &[&str] = &["verdict", "valid", "clues", "symmetries", "violations"];
    const HAS_VERDICTS: bool = true;
    const CHUNK: usize = 512;
    const PARTS: &[Part] = &[Part::Catalogue, Part::Original];

    fn new(
        ((rules, sign_off), wording): Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        Ok(Self {
            rules: rules.resolve(Profile::Nikoli)?,
            wording: Wording::new(wording, input, voice),
            accepted: sign_off.accept.unwrap_or_default(),
        })
    }

    fn for_typeset_book(&self) -> Option<Self> {
        Some(Self { rules: self.rules.for_book()?, ..self.clone() })
    }

    fn accepted(&self) -> Option<&Keys> {
        Some(&self.accepted)
    }

    fn solution_limit(&self) -> Option<u64> {
        self.rules.needs_solution().then_some(2)
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.rules)
    }

    fn shows_only_faults(&self) -> bool {
        self.wording.shows_only_faults
    }

    fn has_details(&self) -> bool {
        self.wording.has_details
    }

    #[inline(always)]
    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Findings, CaseError> {
        let mut findings = validate(puzzle, &self.rules, budget)?;
        self.accepted.accept(&mut findings, puzzle, &self.rules);
        Ok(findings)
    }

    fn tally(&self, findings: &Findings) -> Tally {
        Tally::of_result(findings.is_valid(), !findings.is_valid())
    }

    fn fields<'a>(
        &self,
        puzzle: &Puzzle<'a>,
        findings: &'a Findings,
        _: &'a GridStyle,
    ) -> Self::Fields<'a> {
        Checked::new(puzzle, findings, &self.rules, &self.wording)
    }

    #[inline]
    fn text(&self, puzzle: &Puzzle, findings: &Findings, text: &mut Text) {
        if !text.is_located {
            text.say(Verdict::of(findings.is_valid()).into());
        }
        if self.wording.has_details {
            let violations = findings.violations(puzzle, &self.rules, self.wording.style());
            text.reasons(puzzle.id, puzzle.details, &violations, self.wording.voice);
        }
    }
}
