//! Joining the answers that stand apart, in any file of a request, to their puzzles.
//!
//! An extra pass over the files keeps a few clues of each puzzle and the digits of each such answer.

use std::ops::Range;
use std::sync::Arc;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Grid, Shape};
use givens_core::message::Place;
use givens_core::title;

use super::join::join;
use super::matching::{Label, Matcher, Sections};
use crate::book::{Amendment, Outline, Promised, Settled};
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
    /// Only a book has one.
    outline: Option<Outline>,
}

impl PairingIndex {
    pub(crate) fn new(is_book: bool) -> Self {
        Self { outline: is_book.then(Outline::default), ..Self::default() }
    }

    /// Takes a case, with the index and the name of its file.
    pub(crate) fn add(
        &mut self,
        position: u32,
        case: Case,
        (index, file): (usize, Option<&Arc<str>>),
        quota: &Quota,
    ) -> Result<(), ReadError> {
        if let Some(outline) = &mut self.outline {
            quota.keep(Outline::BYTES_PER_CASE)?;
            outline.add(&case, index, file);
        }
        let (side, number) = (usize::from(case.details().is_spare_answer), case.number());
        self.labels[side].push(Label {
            key: number.or_else(|| case.id.as_deref().and_then(title::name)),
            is_numbered: number.is_some(),
            section: 0,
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

    /// Whether the answer with the second index has the clues of the puzzle with the first.
    fn agrees(&self, puzzle: usize, answer: usize) -> bool {
        let Puzzle { area, clues, .. } = &self.puzzles[puzzle];
        let digits = self.answers[answer].digits(&self.digits);
        let clues = clues.iter().filter(|&&clue| clue != 0);
        let is_kept =
            |clue: &&u16| digits.get(usize::from(**clue >> 5)) == Some(&(**clue as u8 & 31));
        let (kept, count) = (clues.clone().filter(is_kept).count(), clues.count());
        digits.len() == usize::from(*area) && count > 0 && 5 * kept >= 4 * count
    }

    fn answer_at(&self, position: usize) -> Option<usize> {
        self.answers.binary_search_by_key(&(position as u32), |own| own.position).ok()
    }

    /// The position of each puzzle and of the answer that its label, or else the order, gives it.
    fn by_labels(&self, quota: &Quota) -> Result<Vec<(usize, usize)>, ReadError> {
        let position = |side: usize, index: usize| match side {
            0 => self.puzzles[index].position as usize,
            _ => self.answers[index].position as usize,
        };
        let indices = [0, 1].map(|side| {
            let takes_part = |&index: &usize| {
                self.outline.as_ref().is_none_or(|own| own.goes_by_label(position(side, index)))
            };
            Vec::from_iter((0..self.labels[side].len()).filter(takes_part))
        });
        let [mut puzzles, answers] = [0, 1].map(|side| {
            let mut sections = Sections::default();
            Vec::from_iter(indices[side].iter().map(|&index| {
                let label = self.labels[side][index];
                let number = label.key.filter(|_| label.is_numbered);
                Label { section: number.map_or(0, |number| sections.of(number)), ..label }
            }))
        });
        number_by_position(&mut puzzles, &answers);
        let agrees =
            |puzzle: usize, answer: usize| self.agrees(indices[0][puzzle], indices[1][answer]);
        let matcher =
            Matcher { puzzles: &puzzles, answers: &answers, agrees, budget: &quota.budget };
        let pairs = matcher.pairs(|puzzle| self.puzzles[indices[0][puzzle]].is_open)?;
        let of = |side: usize, index: usize| position(side, indices[side][index]);
        Ok(pairs.into_iter().map(|(puzzle, answer)| (of(0, puzzle), of(1, answer))).collect())
    }

    /// Pairs them all, and in a book settles what was `promised`, each in the file with some index.
    pub(crate) fn pair(
        mut self,
        promised: &[(usize, Promised)],
        quota: &Quota,
    ) -> Result<(Pairing, Settled), ReadError> {
        self.outline.iter_mut().for_each(|outline| outline.set_examples_aside(promised));
        let (pairs, outline) = (self.by_labels(quota)?, self.outline.take());
        let agrees = |puzzle: usize, answer: usize| {
            let puzzle = self.puzzles.binary_search_by_key(&(puzzle as u32), |own| own.position);
            puzzle
                .ok()
                .zip(self.answer_at(answer))
                .is_some_and(|(own, other)| self.agrees(own, other))
        };
        let mut settled = match outline {
            Some(outline) => outline.settle(pairs, &agrees, promised, &quota.budget)?,
            None => Settled { pairs, ..Settled::default() },
        };
        let joined = settled.pairs.iter().flat_map(|&(puzzle, answer)| {
            [
                (puzzle as u32, self.answer_at(answer).map(|index| index as u32)),
                (answer as u32, None),
            ]
        });
        let mut steps =
            Vec::from_iter(joined.chain(settled.removed.iter().map(|&at| (at as u32, None))));
        steps.sort_unstable();
        for (position, earlier) in &mut settled.earlier {
            let digits = self
                .answer_at(*position)
                .map_or(&[][..], |at| self.answers[at].digits(&self.digits));
            let shape = Shape::with_side(digits.len().isqrt() as u8);
            earlier.grid = shape.and_then(|shape| Grid::from_digits(shape, digits));
        }
        let amendments = std::mem::take(&mut settled.amendments);
        Ok((Pairing { steps, amendments, answers: self.answers, digits: self.digits }, settled))
    }
}

impl Answer {
    /// Its digits among `all`, or none if it cannot be read.
    fn digits<'d>(&self, all: &'d [u8]) -> &'d [u8] {
        self.digits.as_ref().map_or(&[], |range| slice(all, range))
    }
}

/// Where only the answers have numbers, and those fit, `Solution 3` is for the third puzzle.
fn number_by_position(puzzles: &mut [Label], answers: &[Label]) {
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
    /// In order of position: each puzzle with the index of its answer, and each grid that is no
    /// longer a case.
    steps: Vec<(u32, Option<u32>)>,
    amendments: Vec<(u32, Amendment)>,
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

    /// The case at `position` with its answer, or nothing if it is no longer a case.
    pub(crate) fn apply(&self, position: u32, mut case: Case) -> Option<Case> {
        if let Ok(index) = self.amendments.binary_search_by_key(&position, |(at, _)| *at) {
            self.amendments[index].1.apply(&mut case);
        }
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
