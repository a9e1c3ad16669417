//! Guessing, where the rules alone do not solve the puzzle.

use fearless_simd::{Level, Simd, dispatch};

use super::guess::Weights;
use super::implied;
use super::marks::{BLOCK, Digits, Marks, Snapshot};
use super::network::Network;
use super::propagate::Propagator;
use crate::budget::{Budget, Timeout};
use crate::grid::Grid;
use crate::solve::solutions::Solutions;
use crate::solve::vector::SearchLimits;

/// After this many guesses the search starts again with the implied sums. Most published puzzles
/// are solved in less time than it takes to derive those.
const GUESSES_BEFORE_IMPLIED_SUMS: u64 = 30;
/// After this many guesses, and then at growing intervals, the search turns to its oldest branch.
/// An early mistake would otherwise keep it for hours from a puzzle's many solutions.
const GUESSES_BEFORE_TURNING: u64 = 256;
/// It stops turning once so many branches wait. That bounds its memory at about 2 MB.
const MAX_WAITING: usize = 2048;

/// Counts the solutions of a grid of at most 16x16, up to `limit`. It also gives up, as if
/// the budget were spent, after `max_guesses`.
pub(in crate::solve) fn solve(
    level: Level,
    grid: &Grid,
    limits: SearchLimits,
    budget: &Budget,
) -> Result<Solutions, Timeout> {
    if grid.shape().area() <= 3 * BLOCK {
        dispatch!(level, simd => search::<_, 3>(simd, grid, limits, budget))
    } else {
        dispatch!(level, simd => search::<_, 8>(simd, grid, limits, budget))
    }
}

/// The part of the search in which a guess was wrong.
struct Branch<S: Simd, const V: usize> {
    /// The marks before the guess.
    before: Snapshot<S, V>,
    cell: u8,
    /// The candidates that the cell has left.
    digits: Digits,
    /// The number of guesses on the way to it.
    depth: u32,
}

#[inline(always)]
fn search<S: Simd, const V: usize>(
    simd: S,
    grid: &Grid,
    SearchLimits { limit, max_guesses }: SearchLimits,
    budget: &Budget,
) -> Result<Solutions, Timeout> {
    let mut propagator = Propagator::<S, V>::new(simd, Network::new(grid.geometry()));
    let mut weights = Weights::new(&propagator.network);
    let (mut marks, mut before) = Marks::of_clues(simd, grid);
    let mut found = Solutions::none();
    let mut waiting: Vec<Branch<S, V>> = Vec::new();
    let (mut guesses, mut next_turn) = (0, GUESSES_BEFORE_TURNING);
    let (mut guessed, mut depth) = (0, 0);
    loop {
        let outcome = propagator.run(&mut marks, before);
        budget.spend(propagator.take_steps())?;
        match outcome.map(|()| weights.choose(&propagator.network, &marks)) {
            Ok(Some((cell, digit))) => {
                guesses += 1;
                if guesses > max_guesses {
                    return Err(Timeout);
                }
                if guesses == GUESSES_BEFORE_IMPLIED_SUMS && implied::add(&mut propagator.network) {
                    weights = Weights::new(&propagator.network);
                    (marks, before) = Marks::of_clues(simd, grid);
                    (found, depth) = (Solutions::none(), 0);
                    waiting.clear();
                    continue;
                }
                (before, guessed, depth) = (marks.snapshot(simd), cell, depth + 1);
                waiting.push(Branch { before, cell, digits: marks[cell] & !digit, depth });
                marks[cell] = digit;
                continue;
            }
            Ok(None) => {
                if let Some(slot) = found.next_slot(limit) {
                    marks.write(slot.insert(grid.clone()));
                }
            }
            Err(culprit) => weights.blame(guessed, culprit.cells(&propagator.network)),
        }
        if guesses >= next_turn && waiting.len() < MAX_WAITING {
            next_turn = guesses + GUESSES_BEFORE_TURNING + guesses / 8;
            if let Some(oldest) = (0..waiting.len()).min_by_key(|&index| waiting[index].depth) {
                waiting[oldest..].rotate_left(1);
            }
        }
        let Some(branch) = waiting.pop().filter(|_| found.exhaustive) else { return Ok(found) };
        (before, guessed, depth) = (branch.before, branch.cell, branch.depth);
        marks.restore(&before);
        marks[guessed] = branch.digits;
    }
}
