//! `repair`: the fewest edits that make each case pass.

use givens_core::budget::Budget;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::Grid;
use givens_core::message::{Voice, Words};
use givens_core::solve::solve;
use givens_engine::check::{Part, Profile, Puzzle, Rule, Rules, validate};
use givens_engine::compose;
use givens_engine::compose::{Edit, RepairStatus, SumEdit, repair};
use givens_engine::logic::SentenceStyle;
use givens_read::ReadOptions;
use serde::Serialize;

use super::messages::OperationFault;
use super::operation::{About, MISPRINT, Operation, Takes, parse};
use super::rules::{ChosenRules, LanguageOptions, RuleOptions};
use crate::compare::MendScreen;
use crate::options::{Number, options};
use crate::pipeline::{
    Batch, CaseOperation, ChunkWorker, PreparedOperation, Rejection, ReplyWriter, RunContext, Wave,
    Written,
};
use crate::reply::{GridStyle, Shown, Tally, Text};

pub(super) const OPERATION: Operation = Operation {
    prepare: |pairs, voice| Ok(Box::new(Repairs(Batch::new(parse(pairs)?, voice)?))),
    ..Operation::per_case::<Repair>(ABOUT)
};

const ABOUT: About = About {
    name: "repair",
    summary: "Mend each puzzle with the fewest edits",
    description: "Adds, removes or changes clues until the puzzle passes the rules, by default those \
                  of `publish`, or of `book` for a PDF, a picture or a word processor's file. The result's `grid` is the mended puzzle, or else the input.",
    example: &[("max_edits", "4")],
    takes: Takes::Puzzles(MISPRINT),
    is_quick: false,
};

options! {
    struct RepairOptions {
        /// The most edits. The default is 10.
        max_edits: Number<0, 625>,
    }
}

struct Repair {
    rules: ChosenRules,
    max_edits: u16,
    voice: Voice,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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
    #[cfg_attr(feature = "openapi", schema(required = false))]
    sums: &'a [SumEdit],
    /// A few other sums of which any one could be changed instead.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    alternative_sums: &'a [SumEdit],
    /// Why no repair exists, and whether a larger `max_edits` might do; or a warning that the repair
    /// is a guess, that the supplied answer does not solve `grid`, or that the printed level does not fit it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    reason: Option<&'a str>,
    /// The solution of `grid`, if it has exactly one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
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
        let style = SentenceStyle::new(self.voice, &[]);
        let label = findings.broken().find(|&rule| rule == Rule::Label);
        Ok(label.map(|rule| findings.describe(rule, &mended, &self.rules, style).message))
    }
}

impl CaseOperation for Repair {
    type Options = (RepairOptions, (RuleOptions, LanguageOptions));
    type Output = compose::Repair;
    type Fields<'a> = Repaired<'a>;

    const COLUMNS: &[&str] = &[
        "status",
        "edits",
        "optimal",
        "alternatives",
        "reason",
        "solution",
        "guess",
        "sums",
        "alternative_sums",
    ];
    const CHUNK: usize = 2;
    const PARTS: &[Part] = &[Part::Catalogue];

    fn new(
        (own, (rules, _)): Self::Options,
        input: &mut ReadOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        // A repair works the answer out anew.
        input.drops_lost_answers = true;
        let max_edits = own.max_edits.map_or(10, |edits| edits.0 as u16);
        Ok(Self { rules: rules.resolve(Profile::Publish)?, max_edits, voice })
    }

    fn for_typeset_book(&self) -> Option<Self> {
        Some(Self { rules: self.rules.for_book()?, ..*self })
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.rules)
    }

    fn apply(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Self::Output, CaseError> {
        if let Some(copy) = puzzle.copy_of() {
            return Err(CaseError::new(
                ErrorCode::Repeat,
                OperationFault::Copy { copy: copy.clone().into() },
            ));
        }
        if self.rules.is_for_book() && puzzle.details.is_spare_answer {
            let message = OperationFault::SpareAnswer;
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }

        let rules = self.rules.for_mending(puzzle.grid);
        let mut repair =
            repair(puzzle.grid, puzzle.answer, &rules, self.max_edits, &budget.for_case())?;
        let own = repair.cause.iter().map(|cause| cause.in_words(self.voice));
        let guess = repair.guess.then(|| OperationFault::Guess.in_words(self.voice));
        let reasons: Vec<_> =
            own.chain(guess).chain(self.wrong_label(puzzle, &repair, budget)?).collect();
        repair.reason = (!reasons.is_empty()).then(|| reasons.join("; "));
        Ok(repair)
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

/// A batch of repairs, none of which may turn its puzzle into a copy of another.
struct Repairs(Batch<Repair>);

impl PreparedOperation for Repairs {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        self.0.open(context, |batch| {
            if !batch.schedule.is_cross_checked() {
                return Ok(batch.reply(writer, None));
            }
            let mut screen = MendScreen::new(batch.manuscript, batch.reader)?;
            Ok(batch.reply(
                writer,
                Some(&mut |worker, wave, budget| screened(worker, wave, &mut screen, budget)),
            ))
        })
    }
}

/// The results of a wave. Its repairs are found on all threads and then screened in order, so that
/// which of two equal ones is refused does not depend on the threads.
fn screened(
    worker: &ChunkWorker<Repair>,
    wave: &Wave,
    screen: &mut MendScreen,
    budget: &Budget,
) -> Written {
    let found = wave.map(budget, |chunk, budget| {
        let mut repairs = Vec::new();
        chunk.for_each_puzzle(worker.operation, budget, |_, _, puzzle| {
            repairs.push(Some(puzzle.and_then(|puzzle| worker.operation.apply(puzzle, budget))));
        });
        repairs
    });
    let mut repairs = found.concat();
    // Screening is quick, and a repair that was found in time must not be lost to the deadline.
    let unhurried = &Budget::unlimited();
    worker.write_chunk(wave.all, unhurried, |puzzle| {
        let index = (puzzle.number - wave.all.first) as usize;
        let repair = repairs[index].take().expect("each case is written once")?;
        let Some((check, _)) = wave.all.examined else { return Ok(repair) };
        let case = (puzzle.number, &wave.all.cases[index]);
        match screen.find_copy(check, case, &mended_grids(puzzle.grid, &repair), unhurried)? {
            Some(copy) => Err(CaseError::new(
                ErrorCode::Repeat,
                OperationFault::CopyOnceMended { copy: copy.into() },
            )),
            None => Ok(repair),
        }
    })
}

/// The puzzle that `repair` makes of `given`, then those that its alternatives make.
fn mended_grids(given: &Grid, repair: &compose::Repair) -> Vec<Grid> {
    let all = [&repair.edits].into_iter().chain(&repair.alternatives);
    all.filter(|_| repair.status != RepairStatus::Impossible)
        .map(|edits| Edit::apply(edits, given).under_variant_of(&repair.grid))
        .collect()
}
