//! What a run of cases gives a report.

use std::collections::BTreeMap;

use givens_core::book::Standing;
use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::message::Words;
use givens_engine::check::{Findings, Key, Puzzle, Rule, level_of};
use givens_read::FileNames;

use super::validate::Validate;
use crate::pipeline::{CaseOperation, Chunk};
use crate::reply::{Accepted, BareVerdict, KeyedError, Tally};
use crate::report::{AcceptedFinding, Fault, SectionCount};

/// The faults and the counts of some cases.
#[derive(Default)]
pub(super) struct Gathered {
    /// The first of its faulty cases, in order.
    pub(super) faults: Vec<Fault>,
    pub(super) by_rule: BTreeMap<usize, (Rule, u32)>,
    pub(super) sections: Vec<SectionCount>,
    pub(super) accepted: Vec<AcceptedFinding>,
    pub(super) tally: Tally,
}

impl Gathered {
    /// Checks `chunk`, and describes up to `room` of its faults.
    pub(super) fn of(
        chunk: Chunk,
        operation: &Validate,
        files: &FileNames,
        room: usize,
        budget: &Budget,
    ) -> Self {
        let mut gathered = Self::default();
        chunk.for_each_puzzle(operation, budget, |number, case, puzzle| {
            let fault = || Fault::new(number, case, files.of_case(number));
            let failed = gathered.tally.cases - gathered.tally.valid;
            let checked = puzzle.and_then(|puzzle| Ok((puzzle, operation.apply(puzzle, budget)?)));
            let coverage = checked.as_ref().map(|(puzzle, _)| puzzle.coverage(&operation.rules));
            let coverage = Tally::of_coverage(coverage.unwrap_or_default());
            match checked {
                Ok((puzzle, findings)) => gathered.add(fault, puzzle, &findings, operation, room),
                Err(error) => gathered.add_error(fault(), &error, operation, room),
            }
            gathered.tally += coverage;
            let faulty = gathered.tally.cases - gathered.tally.valid - failed;
            gathered.count_in_section(case, coverage, faulty);
        });
        gathered
    }

    fn count_in_section(&mut self, case: &Case, Tally { answers, levels, .. }: Tally, faulty: u32) {
        let (details, book) = (case.details(), case.details().in_book());
        if !details.is_spare_answer && book.standing != Standing::Words {
            let name =
                book.section.as_deref().or(details.level.as_deref()).or(details.sheet.as_deref());
            SectionCount { name: name.map(Box::from), puzzles: 1, answers, levels, faulty }
                .add_to(&mut self.sections);
        }
    }

    fn add(
        &mut self,
        fault: impl Fn() -> Fault,
        puzzle: &Puzzle,
        findings: &Findings,
        operation: &Validate,
        room: usize,
    ) {
        let Validate { rules, wording, .. } = operation;
        self.tally += Tally { cases: 1, ..operation.tally(findings) };
        findings.broken().for_each(|rule| self.count_broken(rule, 1));
        for own in
            findings.accepted().map(|rule| findings.describe(rule, puzzle, rules, wording.style()))
        {
            self.accept(&fault(), own.message, Some(own.key), operation);
        }
        if !findings.is_valid() && self.faults.len() < room {
            let level =
                findings.difficulty().and_then(|own| level_of(own, rules, wording.voice.language));
            let mut fault = fault();
            fault.violations = findings.violations(puzzle, rules, wording.style());
            fault.solution = puzzle.solutions.and_then(|solutions| solutions.unique().cloned());
            fault.level = level.map(str::to_owned);
            self.faults.push(fault);
        }
    }

    fn count_broken(&mut self, rule: Rule, count: u32) {
        self.by_rule.entry(rule as usize).or_insert((rule, 0)).1 += count;
    }

    fn accept(&mut self, fault: &Fault, message: String, key: Option<Key>, operation: &Validate) {
        let (name, key) = (
            fault.name(operation.wording.voice.language),
            key.iter().map(Key::to_string).collect(),
        );
        self.accepted.push(AcceptedFinding { name, place: fault.place.clone(), message, key });
    }

    pub(super) fn add_error(
        &mut self,
        mut fault: Fault,
        error: &CaseError,
        operation: &Validate,
        room: usize,
    ) {
        let voice = operation.wording.voice;
        self.tally.cases += 1;
        match BareVerdict::of(&fault.case, error, &operation.accepted, voice) {
            Some(BareVerdict { valid, violations, accepted, .. }) => {
                self.tally += Tally::of_result(valid, !valid);
                let violations = Vec::from_iter(violations.into_iter().map(|own| own.violation));
                violations.iter().for_each(|own| self.count_broken(own.rule, 1));
                for finding in accepted {
                    let (message, key) = match finding {
                        Accepted::Violation(own) => {
                            (own.violation.message, Some(own.violation.key))
                        }
                        Accepted::Error(own) => {
                            (own.error.cause.after(&fault.place).in_words(voice), own.key)
                        }
                    };
                    self.accept(&fault, message, key, operation);
                }
                if valid {
                    return;
                }
                fault.violations = violations;
            }
            None => {
                self.tally.errors += 1;
                fault.error = Some(KeyedError::new(&fault.case, error, voice));
            }
        }
        self.faults.extend(Some(fault).filter(|_| self.faults.len() < room));
    }

    /// Adds the cases that follow.
    pub(super) fn append(
        &mut self,
        Self { faults, by_rule, sections, mut accepted, tally }: Self,
        room: usize,
    ) {
        self.faults.extend(faults.into_iter().take(room - self.faults.len()));
        by_rule.into_values().for_each(|(rule, count)| self.count_broken(rule, count));
        sections.into_iter().for_each(|section| section.add_to(&mut self.sections));
        self.accepted.append(&mut accepted);
        self.tally += tally;
    }
}
