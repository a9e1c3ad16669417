//! The unavoidable sets that are quickest to find.
//!
//! Take two rows of a band, and the columns in which they hold the same digits between them. There
//! the rows can trade digits, so every puzzle needs a clue among those cells. Likewise for two
//! columns of a stack. This explains about half of the clues that a puzzle cannot spare.

use givens_core::grid::{Cell, Grid, Shape, bits};

/// Up to 32 counters of four bits, one for each cycle. A cycle has at most six cells, so none
/// overflows.
type Counts = u128;

/// The short cycles of a 9x9 solution, and how many clues each has left. Other shapes get none.
pub(super) struct Cycles {
    /// For each cell, 1 for the cycles that hold it.
    of_cell: Vec<Counts>,
    /// 1 for each cycle.
    all: Counts,
    clues: Counts,
}

impl Cycles {
    pub(super) const NONE: Self = Self { of_cell: Vec::new(), all: 0, clues: 0 };

    /// The first 32 cycles of a full grid, which are all that most have.
    pub(super) fn of(solution: &Grid) -> Self {
        let Some(digits) = solution.as_classic() else { return Self::NONE };
        let mut cycles = Self { of_cell: vec![0; 81], ..Self::NONE };
        for first in [0, 3, 6] {
            for (a, b) in [(first, first + 1), (first + 1, first + 2), (first, first + 2)] {
                cycles.add::<1>(digits, 9 * a, 9 * b);
                cycles.add::<9>(digits, a, b);
            }
        }
        cycles.clues = cycles.of_cell.iter().sum();
        cycles
    }

    /// Adds the cycles of the lines that start at `a` and `b`, whose cells lie `STEP` apart.
    #[inline]
    fn add<const STEP: usize>(&mut self, digits: &[u8; 81], a: usize, b: usize) {
        let mut place_in_a = [0; 16];
        (0..9).for_each(|n| place_in_a[usize::from(digits[a + n * STEP]) % 16] = n);
        let next: [usize; 9] =
            std::array::from_fn(|n| place_in_a[usize::from(digits[b + n * STEP]) % 16]);
        // Each cycle is taken from its first place. Those of more than three places are left out,
        // as they seldom come down to their last clue.
        let is_first = |n: usize| {
            let (second, third) = (next[n], next[next[n]]);
            (n < second) & ((third == n) | (n < third) & (next[third] == n))
        };
        for n in bits((0..9).fold(0, |firsts, n| firsts | u32::from(is_first(n)) << n)) {
            let (n, cycle) = (usize::from(n), (self.all << 4 | 1) ^ self.all);
            self.all |= cycle;
            for place in [n, next[n], next[next[n]]] {
                self.of_cell[a + place * STEP] |= cycle;
                self.of_cell[b + place * STEP] |= cycle;
            }
        }
    }

    /// Clears `cells`, unless that would leave a cycle without a clue.
    #[inline]
    pub(super) fn try_clear(&mut self, cells: &[Cell]) -> bool {
        let left = self.clues - self.count(cells);
        let is_allowed = (left | left >> 1 | left >> 2) & self.all == self.all;
        if is_allowed {
            self.clues = left;
        }
        is_allowed
    }

    /// Fills `cells` again.
    #[inline]
    pub(super) fn restore(&mut self, cells: &[Cell]) {
        self.clues += self.count(cells);
    }

    #[inline]
    fn count(&self, cells: &[Cell]) -> Counts {
        cells.iter().filter_map(|&cell| self.of_cell.get(Shape::CLASSIC.index(cell))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compose::cells::clear;
    use givens_core::budget::Budget;
    use givens_core::solve::solve;
    use givens_core::testing::grid;

    #[test]
    fn each_cycle_can_be_filled_in_two_ways() {
        let ordinary =
            "164385927572946813398172564845291376629753481713468295451629738286537149937814652";
        let regular =
            "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
        // The first is known to have 13 unavoidable sets of four cells; the second has none, but
        // more of six cells than are kept.
        for (full, rectangles) in [(grid(ordinary), 13), (grid(regular), 0)] {
            let mut cycles = Cycles::of(&full);
            let mut sizes = Vec::new();
            for n in 0..cycles.all.count_ones() {
                let is_in_cycle = |&cell: &Cell| cycles.count(&[cell]) >> (4 * n) & 1 == 1;
                let cells: Vec<Cell> = full.shape().cells().filter(is_in_cycle).collect();
                let mut rest = full.clone();
                clear(&mut rest, &cells);
                assert_eq!(solve(&rest, 3, &Budget::unlimited()).unwrap().count, 2);
                assert!(!cycles.try_clear(&cells) && cycles.try_clear(&cells[1..]));
                cycles.restore(&cells[1..]);
                sizes.push(cells.len());
            }
            assert_eq!(sizes.iter().filter(|&&size| size == 4).count(), rectangles);
        }
    }
}
