//! Joining the answers that stand apart, in any file of a request, to their puzzles.
//!
//! An extra pass over the files keeps a few clues of each puzzle and the digits of each such answer.

use std::ops::Range;
use std::sync::Arc;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::message::Place;
use givens_core::title;

use super::join::join;
use super::matching::{Label, Matcher, Sections};
use crate::error::ReadError;
use crate::quota::Quota;

/// Enough clues that no other grid has most of them by chance.
const SAMPLED_CLUES: usize = 10;

/// What matching takes for each puzzle or answer, while it lasts.
const MATCHING_BYTES: usize = 64;

struct Puzzle {
    /// Its place among all that the files hold, from 0.
    position: u32,
    is_open: bool,
    area: u16,
    /// Each with its cell in the upper bits, and its digit in the lowest five.
    clues: [u16; SAMPLED_CLUES],
}

struct Answer {
    position: u32,
    /// Or else why it cannot be read, and its text if that was kept.
    digits: Result<Range<u32>, Box<(CaseError, Option<String>)>>,
    place: Place,
    is_off_page: bool,
}

/// The puzzles and the answers of a request, as they come.
#[derive(Default)]
pub(crate) struct PairingIndex {
    puzzles: Vec<Puzzle>,
    answers: Vec<Answer>,
    digits: Vec<u8>,
    /// Of the puzzles, and of the answers.
    labels: [Vec<Label>; 2],
    sections: [Sections; 2],
}

impl PairingIndex {
    pub(crate) fn add(
        &mut self,
        position: u32,
        case: Case,
        file: Option<&Arc<str>>,
        quota: &Quota,
    ) -> Result<(), ReadError> {
        let (side, title) = (usize::from(case.details().is_spare_answer), case.id.as_deref());
        let number = case.details().number.or_else(|| title.and_then(title::number));
        self.labels[side].push(Label {
            key: number.or_else(|| title.and_then(title::name)),
            is_numbered: number.is_some(),
            section: number.map_or(0, |number| self.sections[side].of(number)),
        });
        let bytes = if case.details().is_spare_answer {
            let (place, start) = (case.place(file.cloned()), self.digits.len());
            let is_off_page = case.details().is_off_page;
            let bytes =
                case.grid.as_ref().map_or_else(CaseError::footprint, |grid| grid.digits().len());
            self.digits.extend(case.grid.as_ref().map_or(&[][..], Grid::digits));
            let text = case.details().as_read.as_ref().and_then(|kept| kept.text.clone());
            let bytes = bytes + text.as_ref().map_or(0, String::len);
            let digits = case.grid.map(|_| start as u32..self.digits.len() as u32);
            let digits = digits.map_err(|error| Box::new((error, text)));
            self.answers.push(Answer { position, digits, place, is_off_page });
            size_of::<Answer>() + bytes
        } else {
            let is_open = case.answer.is_none() && case.details().answer_at.is_none();
            let digits = case.grid.as_ref().map_or(&[][..], Grid::digits);
            self.puzzles.push(Puzzle {
                position,
                is_open,
                area: digits.len() as u16,
                clues: sample(digits),
            });
            size_of::<Puzzle>()
        };
        quota.budget.spend(2)?;
        quota.keep(bytes + size_of::<Label>() + MATCHING_BYTES)
    }

    pub(crate) fn pair(mut self, quota: &Quota) -> Result<Pairing, ReadError> {
        self.number_by_position();
        let agrees = |puzzle: usize, answer: usize| {
            let Puzzle { area, clues, .. } = &self.puzzles[puzzle];
            let digits = self.answers[answer]
                .digits
                .as_ref()
                .map_or(&[][..], |range| slice(&self.digits, range));
            let clues = clues.iter().filter(|&&clue| clue != 0);
            let is_kept =
                |clue: &&u16| digits.get(usize::from(**clue >> 5)) == Some(&(**clue as u8 & 31));
            let (kept, count) = (clues.clone().filter(is_kept).count(), clues.count());
            digits.len() == usize::from(*area) && count > 0 && 5 * kept >= 4 * count
        };
        let [puzzles, answers] = &self.labels;
        let matcher = Matcher { puzzles, answers, agrees, budget: &quota.budget };
        let pairs = matcher.pairs(|puzzle| self.puzzles[puzzle].is_open)?;
        let steps = pairs.into_iter().flat_map(|(puzzle, answer)| {
            [
                (self.puzzles[puzzle].position, Some(answer as u32)),
                (self.answers[answer].position, None),
            ]
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_unstable();
        Ok(Pairing { steps, answers: self.answers, digits: self.digits })
    }

    /// Where only the answers have numbers, and those fit, `Solution 3` is for the third puzzle.
    fn number_by_position(&mut self) {
        let [puzzles, answers] = &mut self.labels;
        let fits = |label: &Label| {
            label.is_numbered
                && label.section == 0
                && label.key.is_some_and(|key| (1..=puzzles.len() as u64).contains(&key))
        };
        if answers.iter().all(fits) && !puzzles.iter().any(|label| label.is_numbered) {
            for (label, number) in puzzles.iter_mut().zip(1..) {
                *label = Label { key: Some(number), is_numbered: true, section: 0 };
            }
        }
    }
}

/// Clues from all over a grid.
fn sample(digits: &[u8]) -> [u16; SAMPLED_CLUES] {
    let clues = (0..)
        .zip(digits)
        .filter(|&(_, &digit)| digit > 0)
        .map(|(cell, &digit): (u16, _)| cell << 5 | u16::from(digit));
    let mut spread = clues.clone().step_by((clues.count() / SAMPLED_CLUES).max(1));
    std::array::from_fn(|_| spread.next().unwrap_or(0))
}

fn slice<'d>(digits: &'d [u8], range: &Range<u32>) -> &'d [u8] {
    &digits[range.start as usize..range.end as usize]
}

/// The answers that have found their puzzles.
#[derive(Default)]
pub(crate) struct Pairing {
    /// In order of position: each puzzle with the index of its answer, and each of those answers.
    steps: Vec<(u32, Option<u32>)>,
    answers: Vec<Answer>,
    digits: Vec<u8>,
}

impl Pairing {
    /// How many of the grids at these positions are no longer cases.
    pub(crate) fn joined_within(&self, positions: Range<u32>) -> usize {
        let [start, end] = [positions.start, positions.end]
            .map(|end| self.steps.partition_point(|&(at, _)| at < end));
        self.steps[start..end].iter().filter(|(_, answer)| answer.is_none()).count()
    }

    /// The case at `position` with its answer, or nothing if it is itself the answer to another.
    pub(crate) fn apply(&self, position: u32, mut case: Case) -> Option<Case> {
        if let Ok(step) = self.steps.binary_search_by_key(&position, |&(at, _)| at) {
            let answer = &self.answers[self.steps[step].1? as usize];
            let digits = answer.digits.as_ref().map(|range| slice(&self.digits, range));
            let text = answer.digits.as_ref().err().and_then(|fault| fault.1.as_deref());
            join(&mut case, digits.map_err(|fault| &fault.0), text, answer.place.clone());
            case.details_mut().is_off_page |= answer.is_off_page;
        }
        Some(case)
    }
}
