//! A best-first search for puzzles with few clues, called the *walk*.
//!
//! Stripping full grids almost never gets a symmetric 9x9 puzzle below 22 clues. But sparse puzzles
//! lie close together: swap one orbit for another, with any digits, and now and then the result is
//! unique and can spare a further orbit. The walk always expands the puzzle with the fewest clues,
//! and among those the one that comes nearest to sparing an orbit.

use std::collections::{BTreeMap, HashSet};

use givens_core::budget::Timeout;
use givens_core::grid::{Grid, Orbit, Shape};
use givens_core::solve::solve_all;
use rand::seq::SliceRandom;

use super::swaps::Swaps;
use super::work_unit::{Acceptance, WorkUnit};
use crate::compose::cells::{clear, duplicate};
use crate::compose::strip::{Reduction, strip};
use crate::sort::sort_by_rank;
use crate::structure::{Fingerprint, fingerprint};

/// The walk restarts when the grids that it has seen total this many cells, which bounds memory.
const MAX_CELLS_SEEN: usize = 2_000_000;
/// The most puzzles that wait to be expanded. The least promising are dropped.
const MAX_FRONTIER: usize = 500;
/// An expansion stops after this many neighbours. Only dense puzzles have so many.
const ENOUGH_FINDS: usize = 16;
/// The tests that each base adds to a batch of 9x9 grids. Failed tests rule out others only between
/// batches, so more would waste work.
const TESTS_PER_BASE: usize = 24;
/// The most bases in one step, which bounds its memory on large grids.
const MAX_BASES: usize = 24;
/// The limit on counting solutions in [`Walk::distance`]. A higher one costs as much time as its
/// better guidance saves.
const COUNT_LIMIT: u64 = 64;

struct Walk<'a, 'b> {
    unit: &'b mut WorkUnit<'a>,
    /// Puzzles and bases alike.
    seen: HashSet<Fingerprint>,
    /// By clues, then by distance, then by age.
    frontier: BTreeMap<(usize, u32, usize), Grid>,
}

/// Walks from `start` until a puzzle is accepted or the walk is given up.
pub(super) fn descend(unit: &mut WorkUnit, start: &Grid) -> Result<(), Timeout> {
    let clues = &unit.plan.clues;
    let mut walk = Walk { unit, seen: HashSet::new(), frontier: BTreeMap::new() };
    walk.enqueue(start.clone())?;
    while walk.seen.len() * start.digits().len() < MAX_CELLS_SEEN
        && let Some((_, puzzle)) = walk.frontier.pop_first()
    {
        walk.unit.count_try()?;
        let mut finds = walk.neighbours(&puzzle)?;
        strip(&mut finds, *clues.start(), 0, walk.unit.tester)?;
        sort_by_rank(&mut finds, |find| find.clues);
        for Reduction { puzzle: find, solution, clues: count, .. } in finds {
            if !walk.is_new(&find)? {
                continue;
            }
            if clues.contains(&count) && walk.unit.submit(&find, &solution)? == Acceptance::Accepted
            {
                return Ok(());
            }
            walk.enqueue(find)?;
        }
    }
    Ok(())
}

impl<'a> Walk<'a, '_> {
    fn is_new(&mut self, grid: &Grid) -> Result<bool, Timeout> {
        Ok(self.seen.insert(fingerprint(grid, self.unit.tester.budget)?))
    }

    /// The bases of `puzzle`: a copy without each of its orbits.
    fn bases(&self, puzzle: &Grid) -> Vec<Grid> {
        let filled = self.unit.plan.orbits.iter().filter(|orbit| puzzle.get(orbit[0]) != 0);
        let without = |orbit: &Orbit| {
            let mut base = duplicate(puzzle);
            clear(&mut base, orbit);
            base
        };
        filled.map(without).collect()
    }

    fn enqueue(&mut self, puzzle: Grid) -> Result<(), Timeout> {
        let clues = puzzle.clue_count();
        // A puzzle queued behind sparser ones may never be expanded, so its distance is not worth
        // computing.
        let is_behind = self.frontier.keys().nth(3).is_some_and(|&(ahead, ..)| ahead < clues);
        let is_measured = !is_behind && puzzle.shape() == Shape::CLASSIC;
        let distance = if is_measured { self.distance(&puzzle)? } else { u32::MAX };
        self.frontier.insert((clues, distance, self.seen.len()), puzzle);
        if self.frontier.len() > MAX_FRONTIER {
            self.frontier.pop_last();
        }
        Ok(())
    }

    /// How far `puzzle` is from sparing an orbit: the least plus the mean logarithm of the number
    /// of solutions without one. Whole numbers keep it the same on every machine.
    fn distance(&self, puzzle: &Grid) -> Result<u32, Timeout> {
        let results = solve_all(&self.bases(puzzle), COUNT_LIMIT, self.unit.tester.budget);
        let logs = results.into_iter().map(|result| Ok(16 * result?.count.pow(8).ilog2()));
        let logs = logs.collect::<Result<Vec<u32>, Timeout>>()?;
        let mean = logs.iter().sum::<u32>() / logs.len() as u32;
        Ok(logs.into_iter().fold(mean, u32::min) + mean)
    }

    /// Puzzles with one solution that are one swap from `puzzle`.
    fn neighbours(&mut self, puzzle: &Grid) -> Result<Vec<Reduction<'a>>, Timeout> {
        let mut bases = self.bases(puzzle);
        bases.shuffle(&mut self.unit.rng);
        let mut lists = Vec::new();
        for base in bases.into_iter().take(MAX_BASES) {
            if self.is_new(&base)? {
                self.unit.tester.budget.spend(base.digits().len() as u32 / 4)?;
                lists.push(Swaps::new(base, &self.unit.plan.orbits, &mut self.unit.rng));
            }
        }
        let tests_per_base = if puzzle.shape() == Shape::CLASSIC { TESTS_PER_BASE } else { 1 };
        let (mut finds, mut trials, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        while finds.len() < ENOUGH_FINDS {
            trials.clear();
            owners.clear();
            for (owner, swaps) in lists.iter_mut().enumerate() {
                swaps.next_trials(tests_per_base, &mut trials);
                owners.resize(trials.len(), owner);
            }
            if trials.is_empty() {
                break;
            }
            let results = self.unit.tester.test(&trials)?;
            for ((result, trial), &owner) in results.iter().zip(&trials).zip(&owners) {
                let Ok(solutions) = result else { continue };
                match (&solutions.first, &solutions.second) {
                    (Some(first), Some(second)) => lists[owner].rule_out(first, second),
                    (Some(solution), None) if trial != puzzle => {
                        finds.push(self.unit.reduction(trial.clone(), solution.clone()));
                    }
                    _ => {}
                }
            }
        }
        Ok(finds)
    }
}
