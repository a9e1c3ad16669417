//! `validate` with `format=html`: the faults of a book, gathered for a report.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::operation::{Operation, parse};
use super::validate::{self, Validate};
use crate::budget::Budget;
use crate::check::{Findings, Puzzle, Rule, level_of};
use crate::compose::{RepairStatus, repair};
use crate::error::CaseError;
use crate::format::Case;
use crate::pipeline::{
    Batch, BufferedReply, CaseOperation, PreparedOperation, Rejection, ReplyHead, ReplyWriter,
    RunContext,
};
use crate::reply::Tally;
use crate::report::{self, Coverage, Fault, MAX_FAULTS, Proposal, Report};
use crate::workers::Workers;

/// The most edits of a proposed repair, and the work that goes into finding one: half a second.
const MAX_EDITS: u16 = 6;
const REPAIR_STEPS: i64 = 500_000;

pub(super) struct ValidateReport(pub(super) Batch<Validate>);

/// The faults so far. Threads find them in any order.
#[derive(Default)]
struct Gathered {
    /// The first [`MAX_FAULTS`], by the number of the case.
    first: BTreeMap<u32, Fault>,
    by_rule: BTreeMap<usize, (Rule, u32)>,
    coverage: Coverage,
}

impl ValidateReport {
    fn gather(
        &self,
        gathered: &mut Gathered,
        (number, case, file): (u32, &Case, Option<&str>),
        result: Result<(&Puzzle, &Findings), &CaseError>,
    ) {
        let Validate { rules, wording } = &self.0.operation;
        if let Ok((puzzle, findings)) = result {
            gathered.coverage.puzzles += 1;
            gathered.coverage.answers += u32::from(puzzle.answer.is_some());
            gathered.coverage.levels += u32::from(puzzle.promised_ratings(rules).is_some());
            if findings.is_valid() {
                return;
            }
        }
        for rule in result.iter().flat_map(|(_, findings)| findings.broken()) {
            gathered.by_rule.entry(rule as usize).or_insert((rule, 0)).1 += 1;
        }
        let is_too_late =
            gathered.first.len() == MAX_FAULTS && gathered.first.keys().next_back() < Some(&number);
        if is_too_late {
            return;
        }
        let mut fault = Fault::new(number, case, file);
        match result {
            Err(error) => fault.error = Some(error.clone()),
            Ok((puzzle, findings)) => {
                fault.violations = findings.violations(puzzle, rules, wording.style());
                fault.solution = puzzle.solutions.and_then(|solutions| solutions.unique().cloned());
                let level = findings
                    .difficulty()
                    .and_then(|found| level_of(found, rules, wording.language));
                fault.level = level.map(str::to_owned);
            }
        }
        gathered.first.insert(number, fault);
        if gathered.first.len() > MAX_FAULTS {
            gathered.first.pop_last();
        }
    }

    /// The edits that mend a fault, if edits to the clues can.
    fn propose(&self, fault: &Fault, budget: &Budget) -> Option<Proposal> {
        let grid = fault.case.grid.as_ref().ok().filter(|_| fault.needs_edits())?;
        budget.poll().ok()?;
        let (answer, rules) = (fault.case.answer.as_deref(), &self.0.operation.rules);
        let repair =
            repair(grid, answer, rules, MAX_EDITS, &Budget::of_steps(REPAIR_STEPS)).ok()?;
        (repair.status == RepairStatus::Repaired).then_some(Proposal {
            is_guess: repair.guess,
            edits: repair.edits,
            grid: repair.grid,
        })
    }
}

impl PreparedOperation for ValidateReport {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.0.time.0, &self.0.time.1);
        // Repairs and pictures are too much for a handler, which this tells at once.
        budget.spend(1_000)?;
        let (gathered, mut unwritten) = (Mutex::new(Gathered::default()), BufferedReply::default());
        let observer = |number: u32,
                        case: &Case,
                        file: Option<&str>,
                        result: Result<(&Puzzle, &Findings), &CaseError>| {
            let mut gathered = gathered.lock().unwrap_or_else(PoisonError::into_inner);
            self.gather(&mut gathered, (number, case, file), result);
        };
        let tally = self.0.run_with(context, Some(&observer), &mut unwritten)?;

        let Gathered { first, by_rule, mut coverage } =
            gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut faults: Vec<Fault> = first.into_values().collect();
        let workers = Workers::new(context.limits.threads.min(faults.len() / 8));
        let proposals = workers
            .map_chunks(&faults, 1, &budget, |_, fault, budget| self.propose(&fault[0], budget));
        faults.iter_mut().zip(proposals).for_each(|(fault, proposal)| fault.proposal = proposal);

        let (Validate { rules, wording }, notes) = (&self.0.operation, unwritten.head.notes);
        let files = context.files.book.iter().filter_map(|file| file.name.as_deref()).collect();
        coverage.has_catalogue =
            context.loaded_catalogue.is_some() || !context.files.catalogue.is_empty();
        coverage.has_original = !context.files.original.is_empty();
        let by_rule = by_rule.into_values().collect();
        let report =
            Report { files, rules, coverage, tally, by_rule, notes: &notes, faults: &faults };
        let page = report::html(&report, wording.style());
        writer.begin(ReplyHead { media_type: report::MEDIA_TYPE, notes, ..ReplyHead::default() });
        _ = writer.write(page.into_bytes());
        Ok(tally)
    }
}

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
    prepare: |pairs| {
        let Some(html) = pairs.iter().position(|(name, value)| name == "format" && value == "html")
        else {
            return (validate::OPERATION.prepare)(pairs);
        };
        let mut pairs = pairs.to_vec();
        pairs[html].1 = "text".into();
        let mut batch = Batch::<Validate>::new(parse(&pairs)?)?;
        batch.operation = batch.operation.for_typeset_book().unwrap_or(batch.operation);
        Ok(Box::new(ValidateReport(batch)))
    },
    ..validate::OPERATION
};
