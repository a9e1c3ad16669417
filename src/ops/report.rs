//! `validate` with `format=html`: the faults of a book, gathered for a report.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::message::in_words;
use givens_engine::check::{Dropped, Findings, Puzzle, Rule, Rules, level_of};
use givens_engine::compose::{RepairStatus, repair};
use givens_read::FileNames;

use super::operation::{Operation, parse};
use super::validate;
use super::validate::Validate;
use crate::pipeline::{
    Batch, CaseOperation, Chunk, PreparedOperation, Rejection, ReplyHead, ReplyWriter, RunContext,
};
use crate::reply::Tally;
use crate::report;
use crate::report::{Coverage, Fault, MAX_FAULTS, Proposal, Report};
use crate::workers::Workers;

/// The operation, whose `format` has one more value than that of the others.
pub(super) const VALIDATE: Operation = Operation {
    options: || {
        let mut specs = (validate::OPERATION.options)();
        for spec in specs.iter_mut().filter(|spec| spec.name == "format") {
            spec.help = "The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. `html` is a report to print or send.";
            spec.kind.add_choice("html");
        }
        specs
    },
    prepare: |pairs, voice| {
        let Some(html) = pairs.iter().position(|(name, value)| name == "format" && value == "html")
        else {
            return (validate::OPERATION.prepare)(pairs, voice);
        };
        // Any other `format` is then one too many.
        let mut pairs = pairs.to_vec();
        pairs[html].1 = "json".into();
        // A report is read without the page, so it has no placeholders.
        let mut batch = Batch::<Validate>::new(parse(&pairs)?, voice.language.into())?;
        batch.operation = batch.operation.for_typeset_book().unwrap_or(batch.operation);
        Ok(Box::new(ValidateReport(batch)))
    },
    ..validate::OPERATION
};

/// The most edits of a proposed repair, and the work that goes into finding one: half a second.
const MAX_EDITS: u16 = 6;
const REPAIR_STEPS: i64 = 500_000;

struct ValidateReport(Batch<Validate>);

impl PreparedOperation for ValidateReport {
    fn is_slow(&self) -> bool {
        true
    }

    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        self.0.open(context, |mut batch| {
            let (operation, manuscript, schedule) =
                (batch.operation, batch.manuscript, &mut batch.schedule);
            let (files, mut all) = (manuscript.file_names(), Gathered::default());
            schedule.use_threads(context.limits.threads);
            _ = schedule.for_each_wave(&mut |wave, budget| {
                let room = MAX_FAULTS - all.faults.len();
                let gather = |chunk: Chunk, budget: &Budget| {
                    Gathered::of(chunk, operation, files, room, budget)
                };
                wave.map(budget, gather).into_iter().for_each(|chunk| all.append(chunk));
                (context.progress)(all.tally.cases as usize, manuscript.len());
                ControlFlow::Continue(())
            });
            for (approved, case) in schedule.dropped() {
                let (number, file) = (all.tally.cases + 1, approved.place.file.as_deref());
                all.add_error(Fault::new(number, case, file), Dropped::error(approved), MAX_FAULTS);
            }

            let Gathered { mut faults, by_rule, tally } = all;
            let Validate { rules, wording } = operation;
            let workers = Workers::new(context.limits.threads.min(faults.len() / 8));
            let proposals = workers.map_chunks(&faults, 1, &schedule.budget, |_, fault, budget| {
                propose(&fault[0], rules, budget)
            });
            faults
                .iter_mut()
                .zip(proposals)
                .for_each(|(fault, proposal)| fault.proposal = proposal);

            let coverage = Coverage {
                tally,
                has_catalogue: context.loaded_catalogue.is_some()
                    || !context.files.catalogue.is_empty(),
                has_original: !context.files.original.is_empty(),
            };
            let notes = in_words(
                &[batch.notes, manuscript.set_aside_notes(), manuscript.case_notes()].concat(),
                wording.voice,
            );
            let files =
                context.files.manuscript.iter().filter_map(|file| file.name.as_deref()).collect();
            let by_rule = by_rule.into_values().collect();
            let report =
                Report { files, rules, coverage, tally, by_rule, notes: &notes, faults: &faults };
            let page = report::html(&report, wording.style());
            writer.begin(ReplyHead {
                media_type: report::MEDIA_TYPE,
                notes,
                ..ReplyHead::default()
            });
            _ = writer.write(page.into_bytes());
            Ok(tally)
        })
    }
}

/// What a run of cases gives the report.
#[derive(Default)]
struct Gathered {
    /// The first of its faulty cases, in order.
    faults: Vec<Fault>,
    by_rule: BTreeMap<usize, (Rule, u32)>,

    tally: Tally,
}

impl Gathered {
    /// Checks `chunk`, and describes up to `room` of its faults.
    fn of(
        chunk: Chunk,
        operation: &Validate,
        files: &FileNames,
        room: usize,
        budget: &Budget,
    ) -> Self {
        let mut gathered = Self::default();
        chunk.for_each_puzzle(operation, budget, |number, case, puzzle| {
            let fault = || Fault::new(number, case, files.of_case(number));
            match puzzle.and_then(|puzzle| Ok((puzzle, operation.apply(puzzle, budget)?))) {
                Ok((puzzle, findings)) => {
                    gathered.count(puzzle, &findings, operation);
                    if !findings.is_valid() && gathered.faults.len() < room {
                        gathered.faults.push(described(fault(), puzzle, &findings, operation));
                    }
                }
                Err(error) => gathered.add_error(fault(), error, room),
            }
        });
        gathered
    }

    fn count(&mut self, puzzle: &Puzzle, findings: &Findings, operation: &Validate) {
        self.tally += Tally { cases: 1, ..operation.tally(findings) };
        self.tally += Tally::of_coverage(puzzle.coverage(&operation.rules));
        findings.broken().for_each(|rule| self.count_broken(rule, 1));
    }

    fn count_broken(&mut self, rule: Rule, count: u32) {
        self.by_rule.entry(rule as usize).or_insert((rule, 0)).1 += count;
    }

    fn add_error(&mut self, fault: Fault, error: CaseError, room: usize) {
        self.tally += Tally { cases: 1, errors: 1, ..Tally::default() };
        if self.faults.len() < room {
            self.faults.push(Fault { error: Some(error), ..fault });
        }
    }

    /// Adds the cases that follow.
    fn append(&mut self, Self { faults, by_rule, tally }: Self) {
        self.faults.extend(faults.into_iter().take(MAX_FAULTS - self.faults.len()));
        by_rule.into_values().for_each(|(rule, count)| self.count_broken(rule, count));

        self.tally += tally;
    }
}

fn described(
    fault: Fault,
    puzzle: &Puzzle,
    findings: &Findings,
    Validate { rules, wording }: &Validate,
) -> Fault {
    let level =
        findings.difficulty().and_then(|found| level_of(found, rules, wording.voice.language));
    Fault {
        violations: findings.violations(puzzle, rules, wording.style()),
        solution: puzzle.solutions.and_then(|solutions| solutions.unique().cloned()),
        level: level.map(str::to_owned),
        ..fault
    }
}

/// The edits that mend a fault, if edits to the clues can.
fn propose(fault: &Fault, rules: &Rules, budget: &Budget) -> Option<Proposal> {
    let grid = fault.case.grid.as_ref().ok().filter(|_| fault.needs_edits())?;
    budget.poll().ok()?;
    let answer = fault.case.answer.as_deref();
    let repair = repair(grid, answer, rules, MAX_EDITS, &Budget::of_steps(REPAIR_STEPS)).ok()?;
    (repair.status == RepairStatus::Repaired).then_some(Proposal {
        is_guess: repair.guess,
        edits: repair.edits,
        grid: repair.grid,
    })
}
