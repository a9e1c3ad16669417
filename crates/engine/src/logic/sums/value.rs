//! What a step on a sum is worth. Sudoku Explainer has no values for these, so they are our own.

use super::area::TIERS;
use super::narrow::Sum;
use super::terms::{MAX_LOOSE_CELLS, Test};
use crate::logic::Rating;

/// Stands for a sum that has no step until one of its cells changes.
const EXHAUSTED: Rating = Rating::from_tenths(u16::MAX);

/// In tenths, by the number of empty cells: a cage, and the innies or outies of one house.
const OF_CAGE: [u16; 5] = [11, 14, 17, 19, 21];
const OF_HOUSE: [u16; 5] = [14, 17, 20, 22, 24];
/// The same for innies or outies in which digits may repeat. One cell has no repeats.
const OF_LOOSE: [u16; MAX_LOOSE_CELLS] = [14, 32, 36, 39, 42];
/// A cage's sum alone, if it has two cells or one combination, and otherwise.
const BY_ARITHMETIC: [u16; 2] = [13, 16];
/// What an area adds, by its tier.
const FOR_AREA: [u16; TIERS] = [0, 7, 10];
/// What it adds that some cells are subtracted.
const FOR_DIFFERENCE: u16 = 12;
/// What it adds to follow the digits that all combinations have to the cells outside.
const FOR_POINTING: u16 = 9;
/// What it adds to hold each combination against the houses and cages around.
const FOR_OVERLAP: u16 = 15;

impl Test {
    pub(super) fn value(self, sum: &Sum, tier: Option<usize>) -> Rating {
        let is_loose = sum.combinations.is_none();
        if sum.len == 0 || is_loose && (sum.len > MAX_LOOSE_CELLS || self >= Self::Pointing) {
            return EXHAUSTED;
        }
        let size = sum.len.min(OF_CAGE.len()) - 1;
        let tenths = match tier {
            None => OF_CAGE[size],
            Some(tier) if !is_loose => OF_HOUSE[size] + FOR_AREA[tier],
            Some(tier) if sum.equation.subtracted.is_empty() => OF_LOOSE[size] + FOR_AREA[tier],
            Some(tier) => OF_LOOSE[size] + FOR_AREA[tier] + FOR_DIFFERENCE,
        };
        Rating::from_tenths(match self {
            Self::Arithmetic if sum.len > 1 => {
                let has_choice = sum.combinations.is_some_and(|all| all.len() > 1);
                BY_ARITHMETIC[usize::from(sum.len > 2 && has_choice)]
            }
            Self::Pointing => tenths + FOR_POINTING,
            Self::Overlap if tier <= Some(0) => tenths + FOR_OVERLAP,
            Self::Overlap | Self::Done => return EXHAUSTED,
            _ => tenths,
        })
    }
}

/// The lowest value of a step on a cage, or on an area of some tier.
pub(super) fn least(tier: Option<usize>) -> Rating {
    Rating::from_tenths(tier.map_or(OF_CAGE[0], |tier| OF_HOUSE[0] + FOR_AREA[tier]))
}
