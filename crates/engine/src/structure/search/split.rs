//! The part of a search in which one band has the most clues, and the sets that it has learnt.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid};
use givens_core::solve::solve;

use crate::structure::cells::{Cells, ones};

/// Sets beyond this many are not kept. They only save time, so no answer depends on it.
pub(super) const MAX_KEPT: usize = 100_000;

/// Cells outside the band and inside it, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct SplitSet {
    pub(super) outer: u64,
    pub(super) inner: u64,
}

/// One of the other bands.
struct OtherBand {
    cells: u64,
    /// How many clues fewer it must have. A tie goes to the earlier band, so no puzzle comes twice.
    gap: u32,
}

pub(super) struct Split<'a> {
    solution: &'a Grid,
    pub(super) clues: u32,
    /// The cell that each bit stands for.
    outer: Vec<Cell>,
    inner: Vec<Cell>,
    other_bands: Vec<OtherBand>,
    /// The most clues that can lie outside the band.
    most_outside: u32,
    sets: RwLock<Vec<SplitSet>>,
}

impl<'a> Split<'a> {
    /// A split for each band, with a guess at its share of the work. A Latin square is cut into
    /// bands of three rows.
    pub(super) fn all(solution: &'a Grid, clues: u32, seeds: &[Cells]) -> Vec<(Self, f64)> {
        let shape = solution.shape();
        let height = shape.boxes().map_or(3, |(_, height)| height);
        let band = |n| shape.cells().filter(|cell| cell.row / height == n).collect();
        let bands: Vec<Vec<Cell>> = (0..shape.side().div_ceil(height)).map(band).collect();
        let splits: Vec<Self> =
            (0..bands.len()).map(|n| Self::new(solution, clues, &bands, n, seeds)).collect();
        // One more clue outside the band is about five times the work.
        let work = |split: &Self| 5f64.powi(split.most_outside as i32);
        let total: f64 = splits.iter().map(work).sum();
        let shares: Vec<f64> = splits.iter().map(|split| work(split) / total).collect();
        splits.into_iter().zip(shares).collect()
    }

    fn new(
        solution: &'a Grid,
        clues: u32,
        bands: &[Vec<Cell>],
        band: usize,
        seeds: &[Cells],
    ) -> Self {
        let (mut outer, mut other_bands, inner) = (Vec::new(), Vec::new(), bands[band].clone());
        for (n, cells) in bands.iter().enumerate().filter(|&(n, _)| n != band) {
            other_bands.push(OtherBand {
                cells: ((1 << cells.len()) - 1) << outer.len(),
                gap: u32::from(n < band),
            });
            outer.extend(cells);
        }
        let fits = |outside: &u32| {
            let room = |other: &OtherBand| {
                other.cells.count_ones().min((clues - outside).saturating_sub(other.gap))
            };
            *outside <= other_bands.iter().map(room).sum()
        };
        let most_outside = (0..=clues).rev().find(fits).unwrap_or(0);
        let mut split = Self {
            solution,
            clues,
            outer,
            inner,
            other_bands,
            most_outside,
            sets: RwLock::default(),
        };
        let shape = solution.shape();
        let sets = seeds.iter().map(|seed| split.select(|cell| seed.contains(shape.index(cell))));
        split.sets = RwLock::new(sets.collect());
        split
    }

    fn select(&self, is_member: impl Fn(Cell) -> bool) -> SplitSet {
        let mask = |cells: &[Cell]| {
            cells.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(is_member(cell)))
        };
        SplitSet { outer: mask(&self.outer), inner: mask(&self.inner) }
    }

    /// Every cell of the grid.
    pub(super) fn everything(&self) -> SplitSet {
        SplitSet { outer: (1 << self.outer.len()) - 1, inner: (1 << self.inner.len()) - 1 }
    }

    /// How many more clues may join `chosen` outside the band, and which of the `open` cells may
    /// take them. `None` if no puzzle of this split has these clues.
    #[inline(always)]
    pub(super) fn room(&self, chosen: u64, mut open: u64) -> Option<(u32, u64)> {
        let outside = chosen.count_ones();
        let mut more = self.most_outside - outside;
        for other in &self.other_bands {
            let needed_inside = (chosen & other.cells).count_ones() + other.gap;
            let slack = self.clues.checked_sub(outside + needed_inside)?;
            more = more.min(slack);
            // A clue in that band uses up two of the slack: the chosen band has one clue fewer, and
            // one more to match.
            open &= if slack < 2 { !other.cells } else { u64::MAX };
        }
        let reachable = outside + more.min(open.count_ones()) + self.inner.len() as u32;
        (reachable >= self.clues).then_some((more, open))
    }

    /// The unavoidable sets known so far.
    pub(super) fn sets(&self) -> RwLockReadGuard<'_, Vec<SplitSet>> {
        self.sets.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The solution with `blanks` cleared.
    pub(super) fn puzzle(&self, blanks: SplitSet) -> Grid {
        let mut puzzle = self.solution.clone();
        ones(blanks.outer).for_each(|bit| puzzle.set(self.outer[bit], 0));
        ones(blanks.inner).for_each(|bit| puzzle.set(self.inner[bit], 0));
        puzzle
    }

    /// The cells in which some other solution differs once `blanks` are cleared.
    fn difference(&self, blanks: SplitSet, budget: &Budget) -> Result<Option<SplitSet>, Timeout> {
        let solutions = solve(&self.puzzle(blanks), 2, budget)?;
        let other = [solutions.first, solutions.second]
            .into_iter()
            .flatten()
            .find(|grid| grid != self.solution);
        Ok(other.map(|other| self.select(|cell| other.get(cell) != self.solution.get(cell))))
    }

    /// Finds and keeps a minimal unavoidable set among `blanks`, or `None` if they leave a unique
    /// puzzle. Cells in the band are removed from it first, since a set with few of those prunes
    /// best.
    pub(super) fn learn(
        &self,
        blanks: SplitSet,
        budget: &Budget,
    ) -> Result<Option<SplitSet>, Timeout> {
        let Some(mut set) = self.difference(blanks, budget)? else { return Ok(None) };
        for cell in ones(set.inner).map(|bit| 1 << bit) {
            if set.inner & cell != 0 {
                let fewer = SplitSet { outer: blanks.outer, inner: set.inner & !cell };
                set = self.difference(fewer, budget)?.unwrap_or(set);
            }
        }
        for cell in ones(set.outer).map(|bit| 1 << bit) {
            if set.outer & cell != 0 {
                let fewer = SplitSet { outer: set.outer & !cell, ..set };
                set = self.difference(fewer, budget)?.unwrap_or(set);
            }
        }
        let mut sets = self.sets.write().unwrap_or_else(PoisonError::into_inner);
        if sets.len() < MAX_KEPT {
            sets.push(set);
        }
        Ok(Some(set))
    }
}
