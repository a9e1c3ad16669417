//! What the checker finds, before it is put into words.

use givens_core::grid::{Orbit, bits};
use strum::VariantArray;

use super::rules::Rule;
use crate::logic::{Difficulty, Rating};

/// The rules that a puzzle breaks, and the evidence that was costly to find.
#[derive(Default)]
pub struct Findings {
    /// A bit for each [`Rule`].
    broken: u32,
    /// The same for those whose findings were accepted.
    accepted: u32,
    /// Boxed, so that the findings of the usual case stay in registers.
    pub(super) evidence: Option<Box<Evidence>>,
}

#[derive(Default)]
pub(super) struct Evidence {
    pub(super) spare: Vec<Orbit>,
    pub(super) difficulty: Option<Difficulty>,
    /// A bit for each rule that only faults of the book break, and not the puzzle itself.
    only_by_book: u32,
    /// The rules that are still broken though their first faults were accepted, and how many those are.
    partly_accepted: Vec<(Rule, usize)>,
}

impl Findings {
    pub fn is_valid(&self) -> bool {
        self.broken == 0
    }

    pub fn broken(&self) -> impl Iterator<Item = Rule> + '_ {
        bits(self.broken).map(|rule| Rule::VARIANTS[usize::from(rule)])
    }

    pub fn accepted(&self) -> impl Iterator<Item = Rule> + '_ {
        bits(self.accepted).map(|rule| Rule::VARIANTS[usize::from(rule)])
    }

    /// Accepts the first `count` of the faults that break `rule`, of which there are `total`.
    pub(super) fn accept(&mut self, rule: Rule, count: usize, total: usize) {
        if count == total {
            self.broken &= !(1 << rule as u32);
            self.accepted |= 1 << rule as u32;
        } else if count > 0 {
            self.evidence.get_or_insert_default().partly_accepted.push((rule, count));
        }
    }

    /// Which fault of `rule` to show, from 0: the first that is not accepted, or the first if all are.
    pub(super) fn shown_fault(&self, rule: Rule) -> usize {
        let mut partly = self.evidence.iter().flat_map(|evidence| &evidence.partly_accepted);
        partly.find(|&&(own, _)| own == rule).map_or(0, |&(_, count)| count)
    }

    /// Whether the puzzle itself breaks `rule`, which is known to be broken.
    pub(super) fn is_own(&self, rule: Rule) -> bool {
        self.evidence.as_ref().is_none_or(|evidence| evidence.only_by_book >> rule as u32 & 1 == 0)
    }

    /// The difficulty, if a rule needed it.
    pub fn difficulty(&self) -> Option<&Difficulty> {
        self.evidence.as_ref()?.difficulty.as_ref()
    }

    #[inline]
    pub(super) fn note(&mut self, rule: Rule, broken: bool) {
        self.broken |= u32::from(broken) << rule as u32;
    }

    /// Notes a fault of the book. The puzzle's own faults must be noted first.
    pub(super) fn note_in_book(&mut self, rule: Rule) {
        self.evidence.get_or_insert_default().only_by_book |= 1 << rule as u32 & !self.broken;
        self.note(rule, true);
    }
}

/// The rating, or what it is known to reach.
pub(super) fn known(difficulty: &Difficulty) -> Rating {
    difficulty.rating.or(difficulty.at_least).unwrap_or(Rating::from_tenths(0))
}
