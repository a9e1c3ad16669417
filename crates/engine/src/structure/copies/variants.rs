//! Near copies of variants. The clues of one are its digits, and each of its cages and marks.

use std::collections::HashMap;

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid};
use siphasher::sip128::SipHasher13;

use crate::structure::variant_form::{View, readings};

/// Set in the number of a cage or a mark. That of a digit is its place.
const MARK: u32 = 1 << 31;

/// A variant with one solution, up to disguise.
pub(super) struct VariantClues {
    /// A hash of the solution, turned and relabelled into its least reading.
    class: u128,
    /// The clues in order, under each view that gives that reading.
    views: Vec<(View, Vec<u32>)>,
}

impl VariantClues {
    pub(super) fn new(grid: &Grid, solution: &Grid) -> Self {
        let readings: Vec<_> = readings(grid, solution.digits()).collect();
        let least = readings.iter().map(|(_, digits)| digits).min().expect("there are eight views");
        let clues = |view: View| {
            let marks = view.mark_keys(grid).into_iter().map(|key| key as u32 | MARK);
            let mut clues: Vec<u32> =
                grid.clues().map(|(cell, _)| view.place(cell) as u32).chain(marks).collect();
            clues.sort_unstable();
            clues.dedup();
            (view, clues)
        };
        let views = readings.iter().filter(|(_, digits)| digits == least);
        Self {
            class: SipHasher13::new().hash(least).as_u128(),
            views: views.map(|&(view, _)| clues(view)).collect(),
        }
    }
}

fn shared(a: &[u32], b: &[u32]) -> usize {
    a.iter().filter(|clue| b.binary_search(clue).is_ok()).count()
}

/// The variants among the entries of an index.
#[derive(Default)]
pub(super) struct VariantIndex {
    by_solution: HashMap<u64, u32>,
    by_class: HashMap<u128, Vec<u32>>,
    clues: HashMap<u32, Box<[u32]>>,
}

impl VariantIndex {
    pub(super) fn insert(&mut self, entry: u32, solution: u64, puzzle: &VariantClues) {
        self.by_solution.entry(solution).or_insert(entry);
        self.by_class.entry(puzzle.class).or_default().push(entry);
        self.clues.insert(entry, puzzle.views[0].1[..].into());
    }

    /// The first entry whose solution has this hash.
    #[inline]
    pub(super) fn with_solution(&self, solution: u64) -> Option<u32> {
        if self.by_solution.is_empty() { None } else { self.by_solution.get(&solution).copied() }
    }

    /// The first entry with an equivalent solution, with which `puzzle` shares at least two thirds of
    /// all their clues.
    pub(super) fn find_near(
        &self,
        puzzle: &VariantClues,
        budget: &Budget,
    ) -> Result<Option<u32>, Timeout> {
        for &entry in self.by_class.get(&puzzle.class).into_iter().flatten() {
            let earlier = &self.clues[&entry];
            budget.spend(1 + earlier.len() as u32 / 64)?;
            let is_near = |(_, own): &(View, Vec<u32>)| {
                5 * shared(own, earlier) >= 2 * (own.len() + earlier.len())
            };
            if puzzle.views.iter().any(is_near) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// The digits that `grid` has and `entry` lacks, and those that it lacks, if `entry` is a variant
    /// with an equivalent solution.
    pub(super) fn changes(
        &self,
        entry: u32,
        grid: &Grid,
        solution: &Grid,
    ) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let (earlier, puzzle) = (self.clues.get(&entry)?, VariantClues::new(grid, solution));
        self.by_class.get(&puzzle.class)?.contains(&entry).then_some(())?;
        let (view, _) = puzzle.views.iter().max_by_key(|(_, own)| shared(own, earlier))?;
        let was_clue = |cell| earlier.binary_search(&(view.place(cell) as u32)).is_ok();
        let changed = grid.shape().cells().filter(|&cell| (grid.get(cell) != 0) != was_clue(cell));
        Some(changed.partition(|&cell| grid.get(cell) != 0))
    }
}
