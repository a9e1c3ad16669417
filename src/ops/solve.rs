//! `solve`: the solutions of each case, and its verdict.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::grid::Cell;
use givens_core::message::Voice;
use givens_engine::check::{
    Findings, Keys, Part, Profile, Puzzle, Rule, Rules, clashing_cells, validate,
};
use givens_read::ReadOptions;
use serde::Serialize;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rules::{
    Checked, ChosenRules, DetailOptions, LanguageOptions, RuleOptions, SignOffOptions, Wording,
};
use crate::options::{Number, options};
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Shown, Tally, Text, Verdict};

pub(super) const OPERATION: Operation = Operation::per_case::<Solve>(About {
    name: "solve",
    summary: "Solve each puzzle and prove whether its solution is unique",
    description: "Gives the status, a solution and the verdict of `validate`. A puzzle with several \
                  solutions gets two of them and the cells where they differ.",
    example: &[("limit", "100")],
    takes: Takes::Puzzles(PUZZLE),
    is_quick: true,
});

options! {
    struct SolveOptions {
        /// How many solutions to count. The default is 2.
        limit: Number<1, 1_000_000_000>,
    }
}

#[derive(Clone)]
struct Solve {
    rules: ChosenRules,
    accepted: Keys,
    limit: u64,
    wording: Wording,
}

/// `unique`, `multiple` or `none` solutions; or a `clash` of equal clues in a row, column or box,
/// or of clues with a constraint.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
// As wide as what stands beside it in the output, which is then moved in whole words.
#[repr(u64)]
enum Status {
    Unique,
    Multiple,
    None,
    Clash,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Solved<'a> {
    #[serde(flatten)]
    checked: Checked,
    status: Status,
    /// A solution, or null if there is none.
    #[cfg_attr(feature = "openapi", schema(required))]
    solution: Option<Shown<'a>>,
    /// Another solution, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    other_solution: Option<Shown<'a>>,
    /// The cells where the two solutions differ, or the clues that clash.
    cells: Vec<Cell>,
    /// The number of solutions, counted up to `limit`.
    solutions: u64,
    /// Whether `solutions` is known to be all of them.
    exhaustive: bool,
}

impl Solve {
    /// The rules that fail the command. Those of the usual profile do not.
    fn was_given(&self, rule: Rule) -> bool {
        self.rules.is_profile_named
            || match rule {
                Rule::MaxClues => self.rules.max_clues.is_some(),
                Rule::Symmetry => self.rules.symmetry.is_some(),
                _ => true,
            }
    }
}

impl CaseOperation for Solve {
    type Options =
        (SolveOptions, ((RuleOptions, SignOffOptions), (DetailOptions, LanguageOptions)));
    type Output = (Status, Findings);
    type Fields<'a> = Solved<'a>;

    const COLUMNS: &[&str] = &[
        "verdict",
        "valid",
        "clues",
        "symmetries",
        "violations",
        "status",
        "solution",
        "other_solution",
        "cells",
        "solutions",
        "exhaustive",
    ];
    const HAS_VERDICTS: bool = true;
    const BEFORE_VERDICT: &str = "- - ";
    const CHUNK: usize = 512;
    const PARTS: &[Part] = &[Part::Catalogue, Part::Original];

    fn new(
        (own, ((rules, sign_off), wording)): Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        Ok(Self {
            rules: rules.resolve(Profile::Nikoli)?,
            accepted: sign_off.accept.unwrap_or_default(),
            limit: own.limit.map_or(2, |limit| limit.0),
            wording: Wording::new(wording, input, voice),
        })
    }

    fn for_typeset_book(&self) -> Option<Self> {
        Some(Self { rules: self.rules.for_book()?, ..self.clone() })
    }

    fn accepted(&self) -> Option<&Keys> {
        Some(&self.accepted)
    }

    /// The status needs a second solution ruled out, whatever the limit.
    fn solution_limit(&self) -> Option<u64> {
        Some(self.limit.max(2))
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

    #[inline]
    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Self::Output, CaseError> {
        let status = match puzzle.solutions().count {
            0 if puzzle.grid.clashes().next().is_some() => Status::Clash,
            0 => Status::None,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        let mut findings = validate(puzzle, &self.rules, budget)?;
        self.accepted.accept(&mut findings, puzzle, &self.rules);
        Ok((status, findings))
    }

    #[inline]
    fn tally(&self, (status, findings): &Self::Output) -> Tally {
        let is_excused = |rule| matches!(rule, Rule::NotUnique | Rule::NoSolution | Rule::Clash);
        let failed = *status != Status::Unique && !findings.accepted().any(is_excused)
            || findings.broken().any(|rule| self.was_given(rule));
        Tally::of_result(findings.is_valid(), failed)
    }

    fn fields<'a>(
        &self,
        puzzle: &Puzzle<'a>,
        (status, findings): &'a Self::Output,
        style: &'a GridStyle,
    ) -> Solved<'a> {
        let found = puzzle.solutions();
        Solved {
            checked: Checked::new(puzzle, findings, &self.rules, &self.wording),
            status: *status,
            solution: found.first.as_ref().map(|grid| style.show(grid)),
            other_solution: found.second.as_ref().map(|grid| style.show(grid)),
            cells: match status {
                Status::Clash => clashing_cells(puzzle.grid),
                _ => found.differences(),
            },
            solutions: found.count.min(self.limit),
            exhaustive: found.exhaustive,
        }
    }

    #[inline]
    fn text(&self, puzzle: &Puzzle, &(status, ref findings): &Self::Output, text: &mut Text) {
        if !text.is_located {
            // Words of a constant length are copied without a call.
            match status {
                Status::Unique => text.say(Status::Unique.into()),
                _ => text.say(status.into()),
            };
            text.say(" ");
            match &puzzle.solutions().first {
                Some(solution) => text.grid(solution),
                None => text.say("-"),
            };
            text.say(" ").say(Verdict::of(findings.is_valid()).into());
        }
        if self.wording.has_details {
            // The reasons say why a puzzle is not unique, also where no rule asks that it be.
            let unsolved = match status {
                Status::Unique => None,
                Status::Multiple => Some(Rule::NotUnique),
                Status::None => Some(Rule::NoSolution),
                Status::Clash => Some(Rule::Clash),
            };
            let is_located = text.is_located;
            let broken = findings.broken().filter(|&rule| !is_located || self.was_given(rule));
            let rules = broken.chain(unsolved.filter(|_| !self.rules.needs_solution()));
            let reasons: Vec<_> = rules
                .map(|rule| findings.describe(rule, puzzle, &self.rules, self.wording.style()))
                .collect();
            text.reasons(puzzle.id, puzzle.details, &reasons, self.wording.voice);
        }
    }
}
