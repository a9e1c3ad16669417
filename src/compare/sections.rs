//! Sections whose puzzles are easier than those of a section with an easier name.

use std::ops::RangeInclusive;

use givens_core::book::{BookFault, BookRule};
use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::grid::Shape;
use givens_engine::check::{Rules, rough_rating, usual_grade};
use givens_engine::logic::Rating;
use givens_read::Manuscript;

use super::messages::SectionSlip;

/// The fewest puzzles of one level in a row that make a section.
const LEAST_PUZZLES: u32 = 3;
/// A book with more sections was never sorted by level, so their order is not checked.
const MAX_SECTIONS: usize = 64;
/// The puzzles of each section that are rated first. The rest are rated only if these show a fault.
const SAMPLE: u32 = 15;

struct Section {
    level: Box<str>,
    /// The lowest rating that its name stands for.
    rank: Rating,
    shape: Shape,
    cases: RangeInclusive<u32>,
}

#[derive(Default)]
pub(super) struct Sections(Vec<Section>);

impl Section {
    fn len(&self) -> u32 {
        self.cases.end() - self.cases.start() + 1
    }
}

impl Sections {
    pub(super) fn add(&mut self, number: u32, case: &Case, rules: &Rules) {
        let (Some(level), Ok(grid)) = (&case.details().level, &case.grid) else { return };
        if grid.is_variant() || case.details().is_spare_answer || self.0.len() > MAX_SECTIONS {
            return;
        }
        if let Some(last) =
            self.0.last_mut().filter(|last| last.level == *level && last.shape == grid.shape())
        {
            last.cases = *last.cases.start()..=number;
            return;
        }
        self.0.pop_if(|last| last.len() < LEAST_PUZZLES);
        let rank = match &rules.levels {
            Some(levels) => {
                Some(levels.ratings(level)).filter(|own| !own.is_empty()).map(|own| own.start)
            }
            None => usual_grade(level).map(|grade| grade.lowest()),
        };
        let section = |rank| Section {
            level: level.clone(),
            rank,
            shape: grid.shape(),
            cases: number..=number,
        };
        self.0.extend(rank.map(section));
    }

    /// Each fault with the number of its case.
    pub(super) fn faults(
        mut self,
        manuscript: &Manuscript,
        rules: &Rules,
        budget: &Budget,
    ) -> Vec<(u32, BookFault)> {
        self.0.pop_if(|last| last.len() < LEAST_PUZZLES);
        if self.0.len() > MAX_SECTIONS || self.0.windows(2).all(|pair| pair[0].rank == pair[1].rank)
        {
            return Vec::new();
        }
        let found = self.inverted(&self.medians(SAMPLE, manuscript, rules, budget));
        if found.is_empty() || self.0.iter().all(|section| section.len() <= SAMPLE) {
            return found;
        }
        self.inverted(&self.medians(u32::MAX, manuscript, rules, budget))
    }

    /// The lower and the upper median of each section, by about so many of its puzzles.
    fn medians(
        &self,
        sample: u32,
        manuscript: &Manuscript,
        rules: &Rules,
        budget: &Budget,
    ) -> Vec<Option<[Rating; 2]>> {
        let mut ratings = vec![Vec::new(); self.0.len()];
        let rated = manuscript.try_for_each(|number, case| {
            let at = self.0.partition_point(|section| *section.cases.end() < number);
            if let Some((section, grid)) = self.0.get(at).zip(case.grid.as_ref().ok())
                && section.cases.contains(&number)
                && (number - section.cases.start()).is_multiple_of(section.len().div_ceil(sample))
                && case.details().level.as_ref() == Some(&section.level)
                && !grid.is_variant()
            {
                ratings[at].extend(rough_rating(grid, rules, &budget.for_case()));
            }
            budget.spend(1)
        });
        let medians = |mut own: Vec<Rating>| {
            own.sort_unstable();
            let is_known = rated.is_ok() && own.len() >= LEAST_PUZZLES as usize;
            is_known.then(|| [own[(own.len() - 1) / 2], own[own.len() / 2]])
        };
        ratings.into_iter().map(medians).collect()
    }

    fn inverted(&self, medians: &[Option<[Rating; 2]>]) -> Vec<(u32, BookFault)> {
        // In tenths and doubled, so that the mean of two is whole.
        let rated = || {
            self.0.iter().zip(medians).filter_map(|(section, median)| {
                let [lower, upper] = (*median)?;
                Some((section, lower.tenths() + upper.tenths()))
            })
        };
        let fault = |(section, own): (&Section, u16)| {
            let is_easier = |(other, _): &(&Section, u16)| {
                other.rank < section.rank && other.shape == section.shape
            };
            let (easier, other) =
                rated().filter(is_easier).max_by_key(|own| own.1).filter(|other| other.1 > own)?;
            let (level, easier) = (section.level.to_string(), easier.level.to_string());
            let [own, other] = [own / 2, other.div_ceil(2)].map(Rating::from_tenths);
            let remedy = SectionSlip::Swap { level: level.clone(), easier: easier.clone() };
            let slip = SectionSlip::Inverted { level, easier, own, other };
            Some((*section.cases.start(), BookFault::new(BookRule::Label, slip, remedy)))
        };
        rated().filter_map(fault).collect()
    }
}
