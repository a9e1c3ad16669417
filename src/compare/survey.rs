//! A look through the whole book before its first result, for the rules of `profile=book` that
//! depend on later cases.

use std::collections::{BTreeSet, HashMap};

use givens_core::book::BookFault;
use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::message::Message;
use givens_core::solve::solve;
use givens_engine::check::{AnswerOf, Part, Rules, misprinted_clues, usual_grade};
use givens_read::{Manuscript, ReadError};

use super::messages::PartFault;
use super::numbers::{BYTES_PER_NUMBER, Numbers};
use super::parts::PartReader;
use super::register::reference_to;
use super::sections::Sections;

/// The most unknown levels that a note names.
const MAX_NAMED_LEVELS: usize = 8;
/// Roughly what is kept for an answer that has strayed, beside its cells.
const BYTES_PER_STRAY: usize = 400;

#[derive(Default)]
pub(super) struct Survey {
    /// Whether any puzzle has an answer.
    pub(super) has_answers: bool,
    /// By case, the faults of its printed number and of its section.
    pub(super) faults: HashMap<u32, Vec<BookFault>>,
    /// By case, the other puzzle that its answer solves.
    pub(super) answer_of: HashMap<u32, AnswerOf>,
    pub(super) note: Option<Message>,
}

impl Survey {
    pub(super) fn of(
        manuscript: &Manuscript,
        rules: &Rules,
        reader: &PartReader,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let (mut has_answers, mut numbers, mut sections) =
            (false, Numbers::default(), Sections::default());
        let mut strays: HashMap<Vec<u8>, Vec<u32>> = HashMap::new();
        let mut unknown_levels = BTreeSet::new();
        manuscript.try_for_each(|number, case| {
            reader.budget.spend(1)?;
            has_answers |= case.answer.is_some();
            sections.add(number, &case, rules);
            if numbers.add(number, &case, manuscript.file_names().of_case(number)) {
                reader.reserve(BYTES_PER_NUMBER)?;
            }
            if let Some(answer) = stray_answer(&case) {
                reader.reserve(BYTES_PER_STRAY + answer.digits().len())?;
                strays.entry(answer.digits().into()).or_default().push(number);
            }
            let level =
                case.details().level.as_ref().filter(|_| unknown_levels.len() < MAX_NAMED_LEVELS);
            unknown_levels.extend(
                level
                    .filter(|level| rules.levels.is_none() && usual_grade(level).is_none())
                    .cloned(),
            );
            Ok::<_, ReadError>(())
        })?;
        let unknown: Vec<_> = unknown_levels.into_iter().collect();
        let note = (!unknown.is_empty())
            .then(|| PartFault::UnknownLevels { names: unknown.join(", ") }.into());
        let answer_of = owners(manuscript, strays, budget);
        let mut survey = Self { has_answers, answer_of, note, ..Self::default() };
        survey.blame(numbers.faults());
        survey.blame(sections.faults(manuscript, rules, budget));
        Ok(survey)
    }

    /// Adds faults, each to the case with some number.
    fn blame(&mut self, faults: Vec<(u32, BookFault)>) {
        faults
            .into_iter()
            .for_each(|(case, fault)| self.faults.entry(case).or_default().push(fault));
    }
}

/// The answer of `case`, if it is a full grid that may be another puzzle's.
fn stray_answer(case: &Case) -> Option<&Grid> {
    let (grid, answer) = (case.grid.as_ref().ok()?, case.answer.as_deref()?);
    let disagrees =
        grid.digits().iter().zip(answer.digits()).any(|(&clue, &digit)| clue != 0 && clue != digit);
    (disagrees && answer.is_full() && misprinted_clues(grid, answer).is_none()).then_some(answer)
}

/// Finds the puzzle that each stray answer solves. If time runs out, some are left unexplained.
fn owners(
    manuscript: &Manuscript,
    mut strays: HashMap<Vec<u8>, Vec<u32>>,
    budget: &Budget,
) -> HashMap<u32, AnswerOf> {
    let mut answer_of = HashMap::new();
    _ = manuscript.try_for_each(|number, case| {
        if strays.is_empty() || budget.spend(1).is_err() {
            return Err(());
        }
        let puzzle = case.grid.as_ref().ok().filter(|_| !case.details().is_spare_answer);
        let solutions = puzzle.and_then(|grid| solve(grid, 2, &budget.for_case()).ok());
        let holders = solutions.and_then(|solutions| strays.remove(solutions.unique()?.digits()));
        for holder in holders.unwrap_or_default() {
            let owner = reference_to(
                &case,
                Part::Manuscript,
                number,
                manuscript.file_names().of_case(number),
            );
            answer_of.insert(holder, AnswerOf { owner, is_swapped: false });
        }
        Ok(())
    });
    let owner_of: HashMap<u32, u32> =
        answer_of.iter().map(|(&holder, stray)| (holder, stray.owner.number)).collect();
    for (holder, stray) in &mut answer_of {
        stray.is_swapped = owner_of.get(&stray.owner.number) == Some(holder);
    }
    answer_of
}
