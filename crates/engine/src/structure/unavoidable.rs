//! Every minimal unavoidable set of a full grid, up to a size.
//!
//! The search grows a second solution from one changed cell. Writing a digit in a cell evicts that
//! digit from the cell's row, column and box, and the evicted cells need new digits in turn. When
//! none is waiting, the changed cells are an unavoidable set. Every digit, row, column and box that
//! such a set touches holds at least two of its cells, which cuts most branches early.

use std::collections::HashSet;

use givens_core::budget::Budget;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, Shape, bits};

use super::cells::Cells;
use super::messages::StructureFault;
use crate::sort::sort_by_rank;

/// More sets than this are refused, which bounds memory. A 9x9 grid has a few thousand at most.
const MAX_SETS: usize = 25_000;

const SIDE: usize = Shape::MAX_SIDE as usize;

/// The minimal unavoidable sets of at most `max_size` cells: smallest first, then in reading order.
pub(super) fn unavoidable_sets(
    solution: &Grid,
    max_size: usize,
    budget: &Budget,
) -> Result<Vec<Cells>, CaseError> {
    let mut search = UnavoidableSearch::new(solution, max_size, budget);
    // By their first cell. Going backwards finds each set no later than those that include it.
    let mut minimal: Vec<Vec<Cells>> = vec![Vec::new(); solution.shape().area()];
    for first in (0..minimal.len()).rev() {
        let mut found = search.starting_at(first)?;
        found.sort_by_cached_key(|set| (set.len(), set.to_vec()));
        for set in found {
            let rivals = set.iter().map(|cell| &minimal[cell]);
            budget.spend(1 + rivals.map(Vec::len).sum::<usize>() as u32 / 256)?;
            if !set.iter().flat_map(|cell| &minimal[cell]).any(|&other| set.includes(other)) {
                minimal[first].push(set);
                search.kept += 1;
            }
        }
    }
    let mut sets = minimal.concat();
    sort_by_rank(&mut sets, |set| set.len() as usize);
    Ok(sets)
}

/// A cell of the solution. Digits count from 0 here.
#[derive(Clone, Copy)]
struct Site {
    /// Its row, column and box.
    houses: [u8; 3],
    digit: u8,
}

/// Which rows, columns, boxes and digits the changed cells touch, and which they touch twice.
#[derive(Clone, Copy, Default)]
struct Touched {
    once: [u32; 4],
    twice: [u32; 4],
}

impl Touched {
    #[inline]
    fn add(&mut self, Site { houses: [row, column, of_box], digit }: Site) {
        for (kind, n) in [row, column, of_box, digit].into_iter().enumerate() {
            self.twice[kind] |= self.once[kind] & 1 << n;
            self.once[kind] |= 1 << n;
        }
    }

    /// How many more cells must change at least.
    #[inline]
    fn shortfall(&self) -> usize {
        let lone = |kind: usize| (self.once[kind] ^ self.twice[kind]).count_ones() as usize;
        lone(0).max(lone(1)).max(lone(2)).max(lone(3))
    }
}

/// A set of digits for each row, each column and each box.
#[derive(Default)]
struct HouseDigits([[u32; 32]; 3]);

impl HouseDigits {
    #[inline]
    fn at(&self, site: Site) -> [u32; 3] {
        std::array::from_fn(|kind| self.0[kind][usize::from(site.houses[kind] & 31)])
    }

    #[inline]
    fn toggle(&mut self, site: Site, digit: u8) {
        (0..3).for_each(|kind| self.0[kind][usize::from(site.houses[kind] & 31)] ^= 1 << digit);
    }
}

struct UnavoidableSearch<'a> {
    sites: Vec<Site>,
    /// The cell that holds each digit in each row, column and box of the solution.
    holders: [[[u16; SIDE]; SIDE]; 3],
    max_size: usize,
    budget: &'a Budget,
    /// The cells that change, in the order of their eviction.
    changed: Vec<usize>,
    /// Digits whose cell changes.
    evicted: HouseDigits,
    /// Digits that may still be written in each house: those not written there yet, whose cell
    /// there does not come before the first changed cell.
    free: HouseDigits,
    found: HashSet<Cells>,
    /// How many sets the caller holds already.
    kept: usize,
}

impl<'a> UnavoidableSearch<'a> {
    fn new(solution: &Grid, max_size: usize, budget: &'a Budget) -> Self {
        let shape = solution.shape();
        let (mut sites, mut holders) = (Vec::new(), [[[0; SIDE]; SIDE]; 3]);
        for (cell, digit) in solution.clues() {
            let houses = [cell.row, cell.column, shape.box_of(cell)];
            for (holders, house) in holders.iter_mut().zip(houses) {
                holders[usize::from(house)][usize::from(digit - 1)] = shape.index(cell) as u16;
            }
            sites.push(Site { houses, digit: digit - 1 });
        }
        let (changed, evicted, free, found) = Default::default();
        Self { sites, holders, max_size, budget, changed, evicted, free, found, kept: 0 }
    }

    /// Unavoidable sets whose first cell is `first`, among them all the minimal ones. Each call
    /// frees that cell for the later calls, so they must go from the last cell to the first.
    fn starting_at(&mut self, first: usize) -> Result<Vec<Cells>, CaseError> {
        let (site, mut touched) = (self.sites[first], Touched::default());
        self.free.toggle(site, site.digit);
        self.evict(first, &mut touched);
        self.grow(1, touched)?;
        self.restore(0);
        Ok(self.found.drain().collect())
    }

    /// `waiting` has a bit for each entry of `changed` that has no new digit yet.
    fn grow(&mut self, waiting: u32, touched: Touched) -> Result<(), CaseError> {
        let choices = bits(waiting).map(|n| (n, self.options(self.changed[usize::from(n)])));
        let Some((n, digits)) = choices.min_by_key(|(_, digits)| digits.count_ones()) else {
            return self.record();
        };
        self.budget.spend(u32::from(digits.count_ones() > 2))?;
        let (site, size) = (self.sites[self.changed[usize::from(n)]], self.changed.len());
        for digit in bits(digits) {
            let mut touched = touched;
            for kind in 0..3 {
                if self.evicted.at(site)[kind] >> digit & 1 == 0 {
                    let holders = &self.holders[kind][usize::from(site.houses[kind])];
                    self.evict(usize::from(holders[usize::from(digit)]), &mut touched);
                }
            }
            if self.changed.len() + touched.shortfall() <= self.max_size {
                let newly_evicted = (1 << self.changed.len()) - (1 << size);
                self.free.toggle(site, digit);
                self.grow(waiting & !(1 << n) | newly_evicted, touched)?;
                self.free.toggle(site, digit);
            }
            self.restore(size);
        }
        Ok(())
    }

    /// The digits that `cell` may take, less most of those that would evict too many cells.
    #[inline]
    fn options(&self, cell: usize) -> u32 {
        let site = self.sites[cell];
        let [row, column, of_box] = self.evicted.at(site);
        let affordable = match self.max_size.saturating_sub(self.changed.len()) {
            0 => row & column & of_box,
            1 => row | column,
            _ => u32::MAX,
        };
        self.free.at(site).into_iter().fold(affordable & !(1 << site.digit), |a, b| a & b)
    }

    #[inline]
    fn evict(&mut self, cell: usize, touched: &mut Touched) {
        let site = self.sites[cell];
        self.changed.push(cell);
        self.evicted.toggle(site, site.digit);
        touched.add(site);
    }

    /// Undoes all evictions but the first `size`.
    #[inline]
    fn restore(&mut self, size: usize) {
        for &cell in &self.changed[size..] {
            self.evicted.toggle(self.sites[cell], self.sites[cell].digit);
        }
        self.changed.truncate(size);
    }

    #[cold]
    fn record(&mut self) -> Result<(), CaseError> {
        self.found.insert(self.changed.iter().copied().collect());
        if self.kept + self.found.len() > MAX_SETS {
            let message = StructureFault::TooManySets { limit: MAX_SETS, size: self.max_size };
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }
        Ok(self.budget.spend(1)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structure::known::{FAMILIAR, ORDINARY, REGULAR};
    use givens_core::solve::solve;
    use givens_core::testing::{grid, random_clues, rng, shapes};

    fn sets(solution: &Grid, max_size: usize) -> Vec<Cells> {
        unavoidable_sets(solution, max_size, &Budget::unlimited()).unwrap()
    }

    fn is_unavoidable(solution: &Grid, cells: impl Iterator<Item = usize>) -> bool {
        let mut rest = solution.clone();
        cells.for_each(|cell| rest.set(solution.shape().cell(cell), 0));
        solve(&rest, 2, &Budget::unlimited()).unwrap().count > 1
    }

    #[test]
    fn the_known_grids_have_their_published_counts() {
        let known = [
            (ORDINARY, [13, 0, 13, 0, 16, 3, 58, 22, 136]),
            (FAMILIAR, [2, 0, 14, 0, 18, 10, 69, 57, 201]),
            (REGULAR, [0, 0, 81, 0, 0, 0, 0, 0, 54]),
        ];
        for (text, by_size) in known {
            let mut counts = [0; 9];
            sets(&grid(text), 12).iter().for_each(|set| counts[set.len() as usize - 4] += 1);
            assert_eq!(counts, by_size);
        }
    }

    #[test]
    fn every_set_is_unavoidable_and_minimal() {
        for shape in shapes().chain(Shape::with_side(12)) {
            let solution = random_clues(shape, shape.area(), &mut rng(1));
            let sets = sets(&solution, 9);
            assert!(!sets.is_empty(), "{solution}");
            for set in sets {
                assert!(is_unavoidable(&solution, set.iter()));
                let without = |cell| set.iter().filter(move |&other| other != cell);
                assert!(!set.iter().any(|cell| is_unavoidable(&solution, without(cell))));
            }
        }
    }

    /// Any cells that leave several solutions include a minimal set, which must be listed.
    #[test]
    fn no_set_is_missed() {
        let mut rng = rng(2);
        let small = [Shape::with_side(4), Shape::with_side(6), Shape::latin(4), Shape::latin(5)];
        for shape in small.into_iter().flatten() {
            let solution = random_clues(shape, shape.area(), &mut rng);
            let sets = sets(&solution, 14);
            for size in (4..=14).cycle().take(1000) {
                let cells: Cells =
                    rand::seq::index::sample(&mut rng, shape.area(), size).into_iter().collect();
                let listed = sets.iter().any(|&set| cells.includes(set));
                assert_eq!(listed, is_unavoidable(&solution, cells.iter()), "{solution}");
            }
        }
    }
}
