//! Stripping: removing clues from puzzles for as long as their solutions stay unique. An *orbit* is
//! a cell and its partners under the symmetry, which are removed together.
//!
//! Each removal depends on the result of the one before. So a SIMD batch is filled by stripping
//! many puzzles in lockstep.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, Orbit, Shape};
use givens_core::solve::{RemovedClues, Solutions, are_unique, solve, solve_all};

use super::cells::{clear, copy};
use super::cycles::Cycles;
use crate::check::Rules;

/// The solver steps after which a test is skipped, under `skips_hard_tests`.
const MAX_TEST_STEPS: i64 = 1_000;

/// Tests grids for uniqueness.
#[derive(Clone, Copy)]
pub(super) struct UniquenessTester<'a> {
    pub(super) budget: &'a Budget,
    /// Whether to give up on a hard test. Near its fewest clues a 25x25 grid takes minutes to
    /// test, and it is as good a puzzle with a few more.
    skips_hard_tests: bool,
    /// Set by another thread when the work is no longer wanted.
    pub(super) cancelled: Option<&'a AtomicBool>,
}

impl<'a> UniquenessTester<'a> {
    pub(super) fn new(shape: Shape, rules: &Rules, budget: &'a Budget) -> Self {
        Self {
            budget,
            skips_hard_tests: shape.side() > 9 && rules.minimal.is_none(),
            cancelled: None,
        }
    }

    /// Fails once the work is cancelled or the budget is spent.
    pub(super) fn poll(self) -> Result<(), Timeout> {
        let is_cancelled = self.cancelled.is_some_and(|cancelled| cancelled.load(Relaxed));
        if is_cancelled { Err(Timeout) } else { self.budget.spend(1) }
    }

    /// Up to two solutions of each grid, or an error for one that was given up.
    pub(super) fn test<'g>(
        self,
        grids: impl IntoIterator<Item = &'g Grid>,
    ) -> Result<Vec<Result<Solutions, Timeout>>, Timeout> {
        self.poll()?;
        if self.skips_hard_tests {
            let test = |grid| {
                self.budget.spend(MAX_TEST_STEPS as u32)?;
                Ok(solve(grid, 2, &Budget::of_steps(MAX_TEST_STEPS)))
            };
            return grids.into_iter().map(test).collect();
        }
        let results = solve_all(grids, 2, self.budget);
        if results.iter().any(Result::is_err) { Err(Timeout) } else { Ok(results) }
    }

    /// Whether each grid is shown to have one solution.
    fn are_unique(self, grids: &[&Grid], removed: &[RemovedClues]) -> Result<Vec<bool>, Timeout> {
        if !self.skips_hard_tests {
            self.poll()?;
            return are_unique(grids, removed, self.budget);
        }
        let results = self.test(grids.iter().copied())?.into_iter();
        Ok(results.map(|result| result.is_ok_and(|solutions| solutions.count == 1)).collect())
    }
}

/// A puzzle with one solution that is being stripped.
pub(super) struct Reduction<'a> {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    pub(super) clues: usize,
    /// Filled orbits that are yet to be tried, the last one first.
    pub(super) untried: Vec<&'a Orbit>,
    cycles: Cycles,
    /// How many of the untried orbits are cleared for the current test.
    on_trial: usize,
    /// The tests of several orbits that have failed in a row. Each halves the number of cells that
    /// the next one clears.
    failures: u32,
}

impl<'a> Reduction<'a> {
    pub(super) fn new(puzzle: Grid, solution: Grid, untried: Vec<&'a Orbit>) -> Self {
        let cycles = if puzzle.is_full() { Cycles::of(&solution) } else { Cycles::NONE };
        Self {
            clues: puzzle.clue_count(),
            puzzle,
            solution,
            untried,
            cycles,
            on_trial: 0,
            failures: 0,
        }
    }

    /// Clears the orbits for the next test. None is cleared once the puzzle is finished.
    ///
    /// A dense grid can usually spare many orbits, so they are tested all at once. That saves
    /// tests, and gives the same puzzle as testing them one by one.
    fn clear_next_orbits(&mut self, fewest: usize, enough: usize) {
        let surplus = self.clues.saturating_sub(self.puzzle.shape().area() * 2 / 5);
        let length = (surplus * 3 / 4) >> self.failures;
        let target_clues = (self.clues - length).max(fewest).max(enough);
        while self.clues > enough
            && let Some(&orbit) = self.untried.iter().nth_back(self.on_trial)
        {
            let least = if self.on_trial == 0 { fewest } else { target_clues };
            if self.clues >= least + orbit.len() && self.cycles.try_clear(orbit) {
                clear(&mut self.puzzle, orbit);
                self.clues -= orbit.len();
                self.on_trial += 1;
            } else if self.on_trial == 0 {
                self.untried.pop();
            } else {
                break;
            }
        }
    }

    /// The clues that are cleared for the current test, if they are one orbit. More would not speed
    /// the solver up.
    fn removed(&self) -> RemovedClues {
        let mut removed = RemovedClues::new();
        if let (1, Some(orbit)) = (self.on_trial, self.untried.last()) {
            orbit.iter().for_each(|&cell| removed.push((cell, self.solution.get(cell))));
        }
        removed
    }

    /// Keeps the cleared orbits blank if the puzzle is still `unique`, and else fills them again.
    fn commit_or_undo(&mut self, unique: bool) {
        let (on_trial, rest) = (self.on_trial, self.untried.len() - self.on_trial);
        for orbit in self.untried[rest..].iter().filter(|_| !unique) {
            copy(&mut self.puzzle, orbit, &self.solution);
            self.cycles.restore(orbit);
            self.clues += orbit.len();
        }
        if unique || on_trial == 1 {
            self.untried.truncate(rest);
            self.failures = 0;
        } else {
            self.failures += 1;
        }
        self.on_trial = 0;
    }
}

/// Removes each untried orbit that a puzzle can spare, never going below `fewest` clues, and stops
/// early once it has at most `enough`. Returns the number of tests.
pub(super) fn strip(
    reductions: &mut [Reduction],
    fewest: usize,
    enough: usize,
    tester: UniquenessTester,
) -> Result<usize, Timeout> {
    let mut active: Vec<&mut Reduction> = reductions.iter_mut().collect();
    let mut tests = 0;
    loop {
        active.retain_mut(|reduction| {
            reduction.clear_next_orbits(fewest, enough);
            reduction.on_trial > 0
        });
        if active.is_empty() {
            return Ok(tests);
        }
        tests += active.len();
        let grids: Vec<&Grid> = active.iter().map(|reduction| &reduction.puzzle).collect();
        let removed: Vec<RemovedClues> =
            active.iter().map(|reduction| reduction.removed()).collect();
        let verdicts = tester.are_unique(&grids, &removed)?;
        active
            .iter_mut()
            .zip(verdicts)
            .for_each(|(reduction, unique)| reduction.commit_or_undo(unique));
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use givens_core::grid::Symmetry;
    use givens_core::testing::{random_clues, rng, shapes};

    #[test]
    fn clearing_many_orbits_at_once_gives_the_same_puzzle() {
        let (mut rng, budget) = (rng(1), Budget::unlimited());
        for (shape, symmetry) in
            shapes().flat_map(|s| [(s, Symmetry::None), (s, Symmetry::Rotate90)])
        {
            let mut orbits: Vec<Orbit> = symmetry.orbits(shape).collect();
            for (fewest, enough) in [(0, 0), (shape.area() / 2, 0), (0, shape.area() / 2)] {
                orbits.shuffle(&mut rng);
                let full = random_clues(shape, shape.area(), &mut rng);
                let mut plain = full.clone();
                for orbit in orbits.iter().rev() {
                    let mut trial = plain.clone();
                    clear(&mut trial, orbit);
                    let allowed = plain.clue_count() > enough && trial.clue_count() >= fewest;
                    if allowed && solve(&trial, 2, &budget).unwrap().count == 1 {
                        plain = trial;
                    }
                }
                let mut reductions = [Reduction::new(full.clone(), full, orbits.iter().collect())];
                let tester = UniquenessTester::new(shape, &Rules::default(), &budget);
                strip(&mut reductions, fewest, enough, tester).unwrap();
                assert_eq!(
                    (&reductions[0].puzzle, reductions[0].clues),
                    (&plain, plain.clue_count())
                );
            }
        }
    }
}
