//! Holding a book to its approved manuscript.

use std::collections::{HashMap, HashSet, VecDeque};

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::message::Message;
use givens_engine::check::{Deviation, Part, Reference, misprints};
use givens_engine::structure::{constraint_keys, stray_constraints};
use givens_read::{InputFile, Manuscript, ReadError};

use super::messages::PartFault;
use super::parts::{PartReader, Unread, notes_on};
use super::register::reference_to;

/// The most constraints that are named as not approved.
const MAX_NAMED: usize = 6;

/// The parts into which a grid is cut to find those like it. With more, each would have too few
/// clues to tell one puzzle from another.
const SLICES: usize = 3;

/// Where a book departs from its original.
#[derive(Default)]
pub(super) struct Departures {
    /// By the number of the case.
    pub(super) deviations: HashMap<u32, Deviation>,
    /// The puzzles of the original that the book lacks.
    pub(super) dropped: Vec<(Reference, Case)>,
    /// The cases that have an answer in the original.
    pub(super) answered: HashSet<u32>,
    pub(super) notes: Vec<Message>,
}

impl Departures {
    /// Under `is_for_book`, a dropped answer is left to the rule `missing_answer`.
    pub(super) fn find(
        manuscript: &Manuscript,
        original: &[InputFile],
        is_for_book: bool,
        reader: &PartReader,
    ) -> Result<Self, ReadError> {
        let original = reader.open(Part::Original, original)?;
        let (printed, approved) = (all_cases(manuscript, reader)?, all_cases(&original, reader)?);
        let mut unread = Unread::default();
        (1..).zip(&approved).for_each(|(number, case)| unread.inspect(number, case, &original));
        unread.refuse_any(Part::Original)?;
        let reference = |index: usize| {
            let number = index as u32 + 1;
            reference_to(
                &approved[index],
                Part::Original,
                number,
                original.file_names().of_case(number),
            )
        };
        let mut pairing = Pairing::new(&printed, &approved);
        pairing.pair_equal();
        pairing.pair_similar(&reader.budget)?;
        pairing.pair_unreadable();

        let mut departures = Self { notes: notes_on(Part::Original, &original), ..Self::default() };
        let has_answers = |cases: &[Case]| cases.iter().any(|case| case.answer.is_some());
        let prints_answers = has_answers(&printed) && !is_for_book;
        if has_answers(&approved) && !prints_answers && !is_for_book {
            departures.notes.push(PartFault::NoAnswers.into());
        }
        let in_order = in_order(&pairing.partners);
        for (index, case) in printed.iter().enumerate() {
            let deviation = match pairing.partners[index] {
                None => Deviation::default(),
                Some(partner) => {
                    departures
                        .answered
                        .extend(approved[partner].answer.as_ref().map(|_| index as u32 + 1));
                    match deviation(case, &approved[partner], prints_answers, !in_order[index]) {
                        Some(deviation) => {
                            let moved_from = (!in_order[index]).then_some(partner as u32 + 1);
                            Deviation {
                                approved: Some(reference(partner)),
                                moved_from,
                                ..deviation
                            }
                        }
                        None => continue,
                    }
                }
            };
            departures.deviations.insert(index as u32 + 1, deviation);
        }
        let dropped = |index| (reference(index), approved[index].clone());
        departures.dropped = pairing.unpaired_approved().map(dropped).collect();
        Ok(departures)
    }
}

fn all_cases(manuscript: &Manuscript, reader: &PartReader) -> Result<Vec<Case>, ReadError> {
    let mut cases = Vec::new();
    manuscript.try_for_each(|_, case| {
        reader.budget.spend(1)?;
        // Twice, for what is then found out about it.
        reader.reserve(2 * case.footprint())?;
        cases.push(case);
        Ok::<_, ReadError>(())
    })?;
    Ok(cases)
}

/// How `printed` is not as `approved`, if it is not or if it `has_moved`.
fn deviation(
    printed: &Case,
    approved: &Case,
    prints_answers: bool,
    has_moved: bool,
) -> Option<Deviation> {
    let (grid, approved_grid) = (printed.grid.as_ref().ok()?, approved.grid.as_ref().ok()?);
    let answers = printed.answer.as_ref().zip(approved.answer.as_ref());
    let has_other_constraints =
        grid.shape() != approved_grid.shape() || rules_of(grid) != rules_of(approved_grid);
    let deviation = Deviation {
        clues: misprints(grid, approved_grid),
        answer: answers.map(|(printed, approved)| misprints(printed, approved)).unwrap_or_default(),
        has_other_constraints,
        stray_constraints: stray_constraints(grid, approved_grid)
            .into_iter()
            .take(MAX_NAMED)
            .collect(),
        lacks_answer: prints_answers && approved.answer.is_some() && printed.answer.is_none(),
        ..Deviation::default()
    };
    let is_as_approved = deviation.clues.is_empty()
        && !has_other_constraints
        && deviation.answer.is_empty()
        && !deviation.lacks_answer;
    (has_moved || !is_as_approved).then_some(deviation)
}

/// Which approved puzzle each printed one is. Titles only break ties, since a typesetter renumbers.
struct Pairing<'a> {
    printed: &'a [Case],
    approved: &'a [Case],
    /// For each printed case, the index of the approved one.
    partners: Vec<Option<usize>>,
    is_paired: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn new(printed: &'a [Case], approved: &'a [Case]) -> Self {
        Self {
            printed,
            approved,
            partners: vec![None; printed.len()],
            is_paired: vec![false; approved.len()],
        }
    }

    fn pair(&mut self, printed: usize, approved: usize) {
        if self.partners[printed].is_none() && !self.is_paired[approved] {
            (self.partners[printed], self.is_paired[approved]) = (Some(approved), true);
        }
    }

    fn unpaired_approved(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.approved.len()).filter(|&index| !self.is_paired[index])
    }

    fn pair_equal(&mut self) {
        let mut places: HashMap<&Grid, VecDeque<usize>> = HashMap::new();
        for (index, grid) in grids(self.approved) {
            places.entry(grid).or_default().push_back(index);
        }
        for (index, grid) in grids(self.printed) {
            if let Some(partner) = places.get_mut(grid).and_then(VecDeque::pop_front) {
                self.pair(index, partner);
            }
        }
    }

    /// Pairs each grid that is left with the one most like it, if half of all their clues agree.
    fn pair_similar(&mut self, budget: &Budget) -> Result<(), Timeout> {
        let left = grids(self.approved).filter(|&(index, _)| !self.is_paired[index]);
        let left: Vec<_> = left.map(|(index, grid)| (index, grid, rules_of(grid))).collect();
        let mut by_slice: HashMap<_, Vec<_>> = HashMap::new();
        for own in &left {
            slices(own.1).for_each(|slice| by_slice.entry(slice).or_default().push(own));
        }
        let mut closest = Vec::new();
        for (index, grid) in
            grids(self.printed).filter(|&(index, _)| self.partners[index].is_none())
        {
            let rules = rules_of(grid);
            let best_of = |others: &[&(usize, &Grid, Vec<u64>)]| {
                budget.spend(1 + (others.len() * (1 + rules.len() / 4) / 16) as u32)?;
                let ranks = others.iter().filter_map(|&&(partner, other, ref its_rules)| {
                    let misprints = misprint_count((grid, &rules), (other, its_rules))?;
                    let has_other_title = self.printed[index].id != self.approved[partner].id;
                    Some((misprints, has_other_title, index.abs_diff(partner), index, partner))
                });
                Ok(ranks.min())
            };
            let near = slices(grid).filter_map(|slice| by_slice.get(&slice)).flatten().copied();
            let near = Vec::from_iter(near);
            // Killers have no clues, so they all share every slice.
            let nearest = if near.len() < left.len() { best_of(&near)? } else { None };
            closest.extend(match nearest {
                Some(best @ (..SLICES, ..)) => Some(best),
                _ => best_of(&Vec::from_iter(&left))?,
            });
        }
        closest.sort_unstable();
        closest.into_iter().for_each(|(.., index, partner)| self.pair(index, partner));
        Ok(())
    }

    /// An unreadable case has its own error. It stands for the approved puzzle that is next in
    /// order, which would otherwise be reported as dropped too.
    fn pair_unreadable(&mut self) {
        let mut next = 0;
        for index in 0..self.printed.len() {
            if self.printed[index].grid.is_err() && next < self.approved.len() {
                self.pair(index, next);
            }
            next = self.partners[index].map_or(next, |partner| partner + 1);
        }
    }
}

fn grids(cases: &[Case]) -> impl Iterator<Item = (usize, &Grid)> {
    cases.iter().enumerate().filter_map(|(index, case)| Some((index, case.grid.as_ref().ok()?)))
}

/// The digits of `grid` in numbered slices. Grids that differ in fewer cells than there are slices
/// have one in common.
fn slices(grid: &Grid) -> impl Iterator<Item = (usize, &[u8])> {
    let digits = grid.digits();
    let end = |index| index * digits.len() / SLICES;
    (0..SLICES).map(move |index| (index, &digits[end(index)..end(index + 1)]))
}

/// The rules of a variant, in a form that does not depend on how a file lists them.
fn rules_of(grid: &Grid) -> Vec<u64> {
    if grid.is_variant() { constraint_keys(grid) } else { Vec::new() }
}

/// The cells and rules in which two grids differ, unless that is more than half of all their clues.
/// Rules count where both have them: a print may have lost every one.
fn misprint_count((a, a_rules): (&Grid, &[u64]), (b, b_rules): (&Grid, &[u64])) -> Option<usize> {
    let pairs = a.digits().iter().zip(b.digits());
    let (differing, filled) = pairs.fold((0, 0), |(differing, filled), (a, b)| {
        (differing + u16::from(a != b), filled + u16::from(a | b != 0))
    });
    let rules =
        if a_rules.is_empty() || b_rules.is_empty() { 0 } else { a_rules.len().max(b_rules.len()) };
    let shared = a_rules.iter().filter(|key| b_rules.binary_search(key).is_ok()).count();
    let (differing, filled) =
        (usize::from(differing) + rules - shared, usize::from(filled) + rules);
    (a.digits().len() == b.digits().len() && 2 * differing <= filled).then_some(differing)
}

/// For each case, whether it is in every longest run that keeps the approved order. So a puzzle
/// that was moved is singled out from those that it passed, and of two that were swapped, both are.
pub(super) fn in_order(partners: &[Option<usize>]) -> Vec<bool> {
    let ending_at = run_lengths(partners.iter().copied());
    let mut starting_at =
        run_lengths(partners.iter().rev().map(|partner| partner.map(|index| usize::MAX - index)));
    starting_at.reverse();
    let longest = ending_at.iter().copied().max().unwrap_or(0);
    let is_in_some = |index: usize| ending_at[index] + starting_at[index] == longest + 1;
    let mut rivals = vec![0; longest + 1];
    (0..partners.len())
        .filter(|&index| is_in_some(index))
        .for_each(|index| rivals[ending_at[index]] += 1);
    (0..partners.len()).map(|index| is_in_some(index) && rivals[ending_at[index]] == 1).collect()
}

/// The length of the longest increasing subsequence that ends at each value, by patience sorting.
fn run_lengths(values: impl Iterator<Item = Option<usize>>) -> Vec<usize> {
    let mut least_ends = Vec::new();
    let length = |value: Option<usize>| {
        let Some(value) = value else { return 0 };
        let before = least_ends.partition_point(|&end| end < value);
        match least_ends.get_mut(before) {
            Some(end) => *end = value,
            None => least_ends.push(value),
        }
        before + 1
    };
    values.map(length).collect()
}
