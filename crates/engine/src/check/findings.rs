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

    pub(super) fn accept(&mut self, rule: Rule) {
        self.broken &= !(1 << rule as u32);
        self.accepted |= 1 << rule as u32;
    }

    /// The difficulty, if a rule needed it.
    pub fn difficulty(&self) -> Option<&Difficulty> {
        self.evidence.as_ref()?.difficulty.as_ref()
    }

    #[inline]
    pub(super) fn note(&mut self, rule: Rule, broken: bool) {
        self.broken |= u32::from(broken) << rule as u32;
    }
}

/// The rating, or what it is known to reach.
pub(super) fn known(difficulty: &Difficulty) -> Rating {
    difficulty.rating.or(difficulty.at_least).unwrap_or(Rating::from_tenths(0))
}
