//! `repair`: the fewest edits that make each case pass.

use serde::Serialize;
use utoipa::ToSchema;

use super::operation::{About, MISPRINT, Operation};
use super::rules::{ChosenRules, LanguageOptions, RuleOptions};
use crate::budget::Budget;
use crate::check::{Part, Profile, Puzzle, Rule, Rules, copy_sentence, validate};
use crate::compose::{self, Edit, RepairStatus, SumEdit, repair};
use crate::error::{CaseError, ErrorCode};
use crate::format::ReadOptions;
use crate::grid::Grid;
use crate::logic::{Language, SentenceStyle, worded};
use crate::options::{Number, options};
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Shown, Tally, Text, translate};
use crate::solve::solve;

pub(super) const OPERATION: Operation = Operation::per_case::<Repair>(About {
    name: "repair",
    summary: "Mend each puzzle with the fewest edits",
    description: "Adds, removes or changes clues until the puzzle passes the rules, by default those \
                  of `publish`, or of `book` for a PDF, a picture or a word processor's file. The result's `grid` is the mended puzzle, or else the input.",
    example: &[("max_edits", "4")],
    sample: Some(MISPRINT),
    is_quick: false,
});

options! {
    struct RepairOptions {
        /// The most edits. The default is 10.
        max_edits: Number<0, 625>,
    }
}

struct Repair {
    rules: ChosenRules,
    max_edits: u16,
    language: Language,
}

#[derive(Serialize, ToSchema)]
struct Repaired<'a> {
    status: RepairStatus,
    /// What turns the input into `grid`.
    edits: &'a [Edit],
    /// Whether it is proved that no shorter repair exists.
    optimal: bool,
    /// Whether other repairs are as short, and nothing shows that this one is what the author meant.
    guess: bool,
    /// A few other repairs that are as short.
    alternatives: &'a [Vec<Edit>],
    /// The sum of a cage that was changed, as `constraints` now has it. It counts as an edit.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[schema(required = false)]
    sums: &'a [SumEdit],
    /// A few other sums of which any one could be changed instead.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[schema(required = false)]
    alternative_sums: &'a [SumEdit],
    /// Why no repair exists, and whether a larger `max_edits` might do; or a warning that the repair
    /// is a guess, that the supplied answer does not solve `grid`, or that the printed level does not fit it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<&'a str>,
    /// The solution of `grid`, if it has exactly one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solution: Option<Shown<'a>>,
}

impl Repair {
    /// A warning if the printed level does not fit the mended puzzle. No edit is spent on that.
    fn wrong_label(
        &self,
        puzzle: &Puzzle,
        repair: &compose::Repair,
        budget: &Budget,
    ) -> Result<Option<String>, CaseError> {
        if !self.rules.checks_labels() || puzzle.printed_level(&self.rules).is_none() {
            return Ok(None);
        }
        let solutions = solve(&repair.grid, 2, &budget.for_case())?;
        let mended = Puzzle { grid: &repair.grid, solutions: Some(&solutions), ..*puzzle };
        let findings = validate(&mended, &self.rules, budget)?;
        let style = SentenceStyle { language: self.language, alphabet: &[] };
        let label = findings.broken().find(|&rule| rule == Rule::Label);
        Ok(label.map(|rule| findings.describe(rule, &mended, &self.rules, style).message))
    }
}

impl CaseOperation for Repair {
    type Options = (RepairOptions, (RuleOptions, LanguageOptions));
    type Output = compose::Repair;
    type Fields<'a> = Repaired<'a>;

    const COLUMNS: &[&str] =
        &["status", "edits", "optimal", "alternatives", "reason", "solution", "guess"];
    const CHUNK: usize = 2;
    const PARTS: &[Part] = &[Part::Catalogue];
    const MENDS: bool = true;
    const RESTORES_ANSWERS: bool = true;

    fn new((own, (rules, language)): Self::Options, _: &ReadOptions) -> Result<Self, Rejection> {
        let max_edits = own.max_edits.map_or(10, |edits| edits.0 as u16);
        Ok(Self {
            rules: rules.resolve(Profile::Publish)?,
            max_edits,
            language: language.lang.unwrap_or_default(),
        })
    }

    fn for_typeset_book(&self) -> Option<Self> {
        Some(Self { rules: self.rules.for_book()?, ..*self })
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.rules)
    }

    fn language(&self) -> Language {
        self.language
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Self::Output, CaseError> {
        let language = self.language;
        if let Some(copy) = puzzle.copy_of() {
            let copy = copy_sentence(copy, language);
            let message = worded!(
                language,
                "{copy}; replace it with a new one",
                "{copy}; cámbielo por uno nuevo"
            );
            return Err(CaseError::new(ErrorCode::Repeat, message));
        }
        if self.rules.is_for_book() && puzzle.details.is_spare_answer {
            let message = "this answer belongs to no puzzle of the book; remove it";
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }
        if puzzle.lacks_prose_rules(budget)? {
            let message =
                "the puzzle was left as it is: its rules in prose may be all that it lacks";
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }
        let rules = self.rules.for_mending(puzzle.grid);
        let mut repair =
            repair(puzzle.grid, puzzle.answer, &rules, self.max_edits, &budget.for_case())?;
        let own = repair.reason.iter().map(|reason| translate(reason, language).into_owned());
        let guess = repair.guess.then(|| {
            worded!(
                language,
                "this is a guess, since other repairs are as short",
                "es una conjetura, porque hay otras correcciones igual de cortas"
            )
        });
        let reasons: Vec<_> =
            own.chain(guess).chain(self.wrong_label(puzzle, &repair, budget)?).collect();
        repair.reason = (!reasons.is_empty()).then(|| reasons.join("; "));
        Ok(repair)
    }

    fn mends(puzzle: &Puzzle, repair: &Self::Output) -> Vec<Grid> {
        let all = [&repair.edits].into_iter().chain(&repair.alternatives);
        all.filter(|_| repair.status != RepairStatus::Impossible)
            .map(|edits| Edit::apply(edits, puzzle.grid).under_rules_of(&repair.grid))
            .collect()
    }

    fn tally(&self, repair: &Self::Output) -> Tally {
        Tally::of_result(false, repair.status == RepairStatus::Impossible)
    }

    fn grid<'a>(_: &Puzzle<'a>, repair: &'a Self::Output) -> &'a Grid {
        &repair.grid
    }

    fn fields<'a>(
        &self,
        _: &Puzzle<'a>,
        repair: &'a Self::Output,
        style: &'a GridStyle,
    ) -> Repaired<'a> {
        Repaired {
            status: repair.status,
            edits: &repair.edits,
            optimal: repair.optimal,
            guess: repair.guess,
            alternatives: &repair.alternatives,
            sums: &repair.sums,
            alternative_sums: &repair.alternative_sums,
            reason: repair.reason.as_deref(),
            solution: repair.solution.as_ref().map(|grid| style.show(grid)),
        }
    }

    fn text(&self, _: &Puzzle, repair: &Self::Output, text: &mut Text) {
        text.puzzle(&repair.grid);
        for edit in &repair.edits {
            text.say(" ").entry(edit.cell, edit.to);
        }
        for SumEdit { cells, to, .. } in &repair.sums {
            text.say(" cage ").value(cells[0]).say("=").value(to);
        }
        if let Some(reason) = &repair.reason {
            let is_proof = repair.status == RepairStatus::Impossible;
            text.say(if is_proof { " impossible: " } else { " note: " }).quote(reason);
        }
    }
}
