//! The ways to give a grid one more orbit, and which of them are not worth a test.

use givens_core::grid::{Cell, Grid, Orbit, Shape};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::compose::cells::duplicate;
use crate::compose::used_digits::UsedDigits;

/// Fillings tried for one orbit. Eight cells would have a million.
const MAX_FILLINGS: usize = 1024;
/// Enough slots to tell apart all fillings of two cells, at the largest side.
const SLOTS: usize = 1024;

/// The digits of an orbit's cells, a byte each from the lowest.
type Filling = u64;

/// The ways to fill one more orbit of a *base*: a puzzle that has lost an orbit, and so has several
/// solutions.
///
/// A test that fails gives two solutions of the base. Wherever they agree on an orbit, those digits
/// cannot make it unique either. They agree on most orbits, so half of the fillings need no test.
pub(super) struct Swaps<'a> {
    base: Grid,
    used: UsedDigits,
    /// The blank orbits that have fillings left to try. The last is being tried now.
    blank: Vec<Blank<'a>>,
    /// What is left of its fillings, once they are listed.
    fillings: Option<Vec<Filling>>,
}

struct Blank<'a> {
    cells: &'a [Cell],
    /// The fillings known to leave several solutions, a bit for each [`slot`]. In a large orbit
    /// slots collide, which at worst skips a good filling.
    hopeless: [u64; SLOTS / 64],
}

/// Hashes a filling to ten bits. Fillings of up to two cells never collide.
#[inline]
fn slot(filling: Filling) -> usize {
    let folded = filling ^ (filling >> 16).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
    (folded & 31 | folded >> 3 & 31 << 5) as usize
}

impl<'a> Swaps<'a> {
    pub(super) fn new(base: Grid, orbits: &'a [Orbit], rng: &mut impl Rng) -> Self {
        let mut blank: Vec<&Orbit> = orbits.iter().filter(|o| base.get(o[0]) == 0).collect();
        blank.shuffle(rng);
        let blank = blank.into_iter().map(|cells| Blank { cells, hopeless: [0; _] }).collect();
        Self { used: UsedDigits::of(&base), base, blank, fillings: None }
    }

    /// Adds to `trials` the base with each of its next `count` fillings, or as many as are left.
    pub(super) fn next_trials(&mut self, count: usize, trials: &mut Vec<Grid>) {
        let end = trials.len() + count;
        while trials.len() < end
            && let Some(&Blank { cells, ref hopeless }) = self.blank.last()
        {
            let fillings = self.fillings.get_or_insert_with(|| {
                let mut fillings = Vec::with_capacity(64);
                list_fillings(cells, 0, &mut self.used, &mut fillings);
                fillings
            });
            let Some(filling) = fillings.pop() else {
                self.fillings = None;
                self.blank.pop();
                continue;
            };
            let slot = slot(filling);
            if hopeless[slot / 64] >> (slot % 64) & 1 == 0 {
                let trial = trials.push_mut(duplicate(&self.base));
                cells.iter().zip(filling.to_le_bytes()).for_each(|(&cell, d)| trial.set(cell, d));
            }
        }
    }

    /// Learns from two different solutions of the base.
    pub(super) fn rule_out(&mut self, first: &Grid, second: &Grid) {
        let (shape, first, second) = (self.base.shape(), first.digits(), second.digits());
        for Blank { cells, hopeless } in &mut self.blank {
            let (filling, other) = (read(first, shape, cells), read(second, shape, cells));
            let slot = slot(filling);
            hopeless[slot / 64] |= u64::from(filling == other) << (slot % 64);
        }
    }
}

#[inline]
fn read(digits: &[u8], shape: Shape, cells: &[Cell]) -> Filling {
    cells.iter().rfold(0, |filling, &cell| filling << 8 | u64::from(digits[shape.index(cell)]))
}

/// Lists the fillings of `cells` that clash with nothing, each followed by the digits of `later`.
fn list_fillings(
    cells: &[Cell],
    later: Filling,
    used: &mut UsedDigits,
    fillings: &mut Vec<Filling>,
) {
    let Some((&cell, earlier)) = cells.split_last() else { return };
    for digit in used.free(cell) {
        let filling = later << 8 | u64::from(digit);
        if earlier.is_empty() {
            fillings.push(filling);
        } else if fillings.len() < MAX_FILLINGS {
            used.insert(cell, digit);
            list_fillings(earlier, filling, used, fillings);
            used.remove(cell, digit);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::compose::cells::clear;
    use givens_core::budget::Budget;
    use givens_core::grid::Symmetry;
    use givens_core::solve::solve;
    use givens_core::testing::{SAMPLE, grid, rng};

    #[test]
    fn ruling_out_saves_tests_and_loses_no_puzzle() {
        let orbits: Vec<Orbit> = Symmetry::Rotate180.orbits(Shape::CLASSIC).collect();
        let mut base = grid(SAMPLE);
        // The sample is left with several solutions, and one orbit from having one.
        for orbit in &orbits {
            if solve(&base, 2, &Budget::unlimited()).unwrap().count == 1 {
                clear(&mut base, orbit);
            }
        }
        let search = |learns: bool| {
            let mut swaps = Swaps::new(base.clone(), &orbits, &mut rng(1));
            let (mut trials, mut unique, mut tests) = (Vec::new(), HashSet::new(), 0);
            loop {
                swaps.next_trials(1, &mut trials);
                let Some(trial) = trials.pop() else { return (unique, tests) };
                tests += 1;
                let found = solve(&trial, 2, &Budget::unlimited()).unwrap();
                match (found.first, found.second) {
                    (Some(first), Some(second)) if learns => swaps.rule_out(&first, &second),
                    (Some(_), None) => _ = unique.insert(trial),
                    _ => {}
                }
            }
        };
        let ((quick, few), (plain, all)) = (search(true), search(false));
        assert!(few < all && !plain.is_empty(), "{few} of {all} tests, {} found", plain.len());
        assert_eq!(quick, plain);
    }
}
