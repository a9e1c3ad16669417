//! From cases to what is drawn of them: solved, rated and checked as far as the options ask.

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::message::Message;
use givens_core::solve::solve;
use givens_core::symbols::Symbols;
use givens_core::title::without_level;
use givens_engine::check::{Puzzle, validate};
use givens_engine::logic::{Grade, SentenceStyle, rate_unique};
use givens_render::{Figure, Legend};

use super::levels::Difficulty;
use crate::ops::messages::{CaseNumbers, PrintingFault};
use crate::ops::rules::ChosenRules;

/// What is wanted of each case.
pub(super) struct Wanted<'a> {
    pub(super) answers: bool,
    pub(super) faults: bool,
    pub(super) grades: bool,
    pub(super) sections: bool,
    pub(super) labels: bool,
    /// Whether the caption has a place for the level, apart from the label.
    pub(super) is_book: bool,
    /// Whether it goes to print, as a book or a pack does, so that each puzzle must have one solution.
    pub(super) is_for_print: bool,
    pub(super) rules: &'a ChosenRules,
    pub(super) style: SentenceStyle<'a>,
}

impl Wanted<'_> {
    /// The figure of a case, as yet without its level, and its solutions if they were counted.
    pub(super) fn prepare(
        &self,
        case: &Case,
        budget: &Budget,
    ) -> Result<(Figure, (Difficulty, Option<u64>)), CaseError> {
        let grid = case.whole_grid()?;
        case.check_unread(None, budget)?;
        let (id, answer, details) = (case.id.as_deref(), case.answer.as_deref(), case.details());
        let puzzle = Puzzle { id, details, ..Puzzle::new(grid) };
        let printed = puzzle.printed_level(self.rules).filter(|_| self.labels && self.is_book);
        let label = id.filter(|_| self.labels).map(|id| {
            printed.and_then(|level| without_level(id, level)).unwrap_or_else(|| id.to_owned())
        });
        let own = details.symbols().map(Symbols::alphabet);
        let mut figure = Figure {
            grid: grid.clone(),
            label: label.map(Into::into),
            level: None,
            solution: None,
            faults: Vec::new(),
            symbols: own.map(<[char]>::to_vec),
            legend: Legend::of(grid, self.style.language, own.unwrap_or(self.style.alphabet))?,
        };
        let mut difficulty = Difficulty { printed: printed.map(Into::into), rating: None };
        if !(self.answers || self.grades || self.faults || self.is_for_print) {
            return Ok((figure, (difficulty, None)));
        }

        let budget = budget.for_case();
        let solutions = solve(grid, 2, &budget)?;
        // A marked copy is for the author, and does without the answers that cannot be given.
        let is_marked_copy = self.faults && self.is_for_print;
        if !is_marked_copy && (self.answers || self.grades || self.is_for_print)
            || self.sections && printed.is_none()
        {
            solutions.require_unique(grid).map_err(|CaseError { code, cause, .. }| {
                let fault = match self.is_for_print && !is_marked_copy {
                    true => PrintingFault::NotUniqueInPrint { cause },
                    false => PrintingFault::NotUnique { cause },
                };
                CaseError::new(code, fault)
            })?;
        }
        figure.solution = solutions.unique().filter(|_| self.answers).cloned();
        if (self.grades || self.sections) && solutions.unique().is_some() {
            let ceiling = self.rules.levels.as_ref().map(|house| house.top());
            let rated =
                rate_unique(grid, self.rules.scale, ceiling.or(Grade::Hard.highest()), &budget)?;
            difficulty.rating = rated.rating.or(rated.at_least);
            // A puzzle beyond the solver's reach at its size has no grade to print.
            if rated.grade.is_none() && ceiling.is_none() && !self.sections {
                difficulty.rating = None;
            }
        }
        if self.faults {
            let puzzle = Puzzle { answer, solutions: Some(&solutions), ..Puzzle::new(grid) };
            let rules = self.rules.for_mending(grid);
            let findings = validate(&puzzle, &rules, &budget)?;
            let violations = findings.violations(&puzzle, &rules, SentenceStyle::default());
            figure.faults = violations.into_iter().flat_map(|violation| violation.cells).collect();
            figure.faults.sort_unstable();
            figure.faults.dedup();
        }
        Ok((figure, (difficulty, Some(solutions.count))))
    }
}

/// Notes on the cases that are printed though they are no sound puzzles, given their `counts` of
/// solutions.
pub(super) fn unsound_notes(cases: &[Case], counts: &[Option<u64>]) -> Vec<Message> {
    let with_count = |wanted| {
        let cases = (1..).zip(counts).filter(|&(_, &count)| count == Some(wanted));
        CaseNumbers::of(cases.map(|(case, _)| case).collect())
    };
    let several = with_count(2).map(|cases| PrintingFault::SeveralSolutions { cases });
    let none = with_count(0).map(|cases| PrintingFault::NoSolution { cases });
    let spare = (1..).zip(cases).filter(|(_, case)| case.details().is_spare_answer);
    let spare = CaseNumbers::of(spare.map(|(number, _)| number).collect())
        .map(|cases| PrintingFault::SpareAnswers { cases });
    several.into_iter().chain(none).chain(spare).map(Message::from).collect()
}
