//! Test cases for the judge problem, chosen to catch the mistakes that contestants make.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, Shape};
use givens_core::solve::random_solution;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CENTRE: usize = 40;

/// A cell in each part of the grid that a loop over half of it may miss: a corner, the middle row,
/// the middle column and each diagonal.
const EDGE_CELLS: [usize; 5] = [0, 38, 13, 30, 16];

/// A map of the cells onto themselves, which is its own inverse.
type Flip = fn(usize) -> usize;

const HALF_TURN: Flip = |cell| 80 - cell;
const MIRRORS: [Flip; 4] = [
    |cell| (8 - cell / 9) * 9 + cell % 9,
    |cell| cell / 9 * 9 + 8 - cell % 9,
    |cell| cell % 9 * 9 + cell / 9,
    |cell| (8 - cell % 9) * 9 + 8 - cell / 9,
];

/// Which cells have a clue.
type Pattern = [bool; 81];

/// What a case is there to try.
#[derive(Clone, Copy)]
enum Trial {
    /// So many clues, symmetric under the half turn.
    Symmetric(usize),
    /// Symmetric but for this clue, which has no partner.
    Unpaired(usize),
    /// Symmetric in this mirror, and not under the half turn.
    Mirrored(Flip),
    /// Symmetric, with digits that clash.
    Clashing,
    /// So many clues, anywhere.
    Scattered(usize),
}

/// The fewest cases that hold every kind of trial.
pub const LEAST_JUDGE_CASES: usize = 24;

/// `count` cases in random order, the same for the same seed. From 200 on, each cell is the
/// unpaired one of some case.
pub fn judge_cases(count: usize, seed: u64, budget: &Budget) -> Result<Vec<Grid>, Timeout> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let edges = EDGE_CELLS.into_iter().flat_map(|cell| [cell, HALF_TURN(cell)]);
    let mut trials = Vec::from([0, 1, 2, 31, 32, 33, 34, 81].map(Trial::Symmetric));
    trials.extend(edges.clone().map(Trial::Unpaired));
    trials.extend(MIRRORS.map(Trial::Mirrored));
    trials.extend([Trial::Clashing, Trial::Scattered(40)]);
    debug_assert_eq!(trials.len(), LEAST_JUDGE_CASES);

    let mut others = (0..81).filter(|&cell| cell != CENTRE && edges.clone().all(|e| e != cell));
    while trials.len() < count {
        // Every other case passes, so that no constant answer scores well.
        trials.push(match (trials.len() % 2, rng.random_range(0..4)) {
            (0, 0) => Trial::Clashing,
            (0, _) => Trial::Symmetric(rng.random_range(17..=32)),
            _ if let Some(cell) = others.next() => Trial::Unpaired(cell),
            (_, 0) => Trial::Symmetric(rng.random_range(33..=50)),
            (_, 1) => Trial::Mirrored(MIRRORS[rng.random_range(0..4)]),
            (_, 2) => Trial::Unpaired((CENTRE + rng.random_range(1..81)) % 81),
            _ => Trial::Scattered(rng.random_range(17..=40)),
        });
    }
    trials.shuffle(rng);
    trials.into_iter().map(|trial| grid(trial, rng, budget)).collect()
}

fn grid(trial: Trial, rng: &mut ChaCha8Rng, budget: &Budget) -> Result<Grid, Timeout> {
    let pattern = match trial {
        Trial::Symmetric(clues) => pattern(clues, HALF_TURN, rng),
        Trial::Clashing => pattern(28, HALF_TURN, rng),
        Trial::Scattered(clues) => pattern(clues, |cell| cell, rng),
        Trial::Unpaired(cell) => {
            let mut pattern = pattern(rng.random_range(20..=31), HALF_TURN, rng);
            (pattern[cell], pattern[HALF_TURN(cell)]) = (true, false);
            pattern
        }
        Trial::Mirrored(mirror) => {
            let mut pattern = pattern(26, mirror, rng);
            // r1c2 is on no axis, so this breaks the half turn and keeps the mirror.
            for (cell, is_filled) in [(1, true), (HALF_TURN(1), false)] {
                (pattern[cell], pattern[mirror(cell)]) = (is_filled, is_filled);
            }
            pattern
        }
    };
    let mut grid = random_solution(Shape::CLASSIC, rng, budget)?;
    for (digit, is_filled) in grid.digits_mut().iter_mut().zip(pattern) {
        // 28 clues of three digits must clash: each digit fits only nine times.
        let clue = if matches!(trial, Trial::Clashing) { *digit % 3 + 1 } else { *digit };
        *digit = if is_filled { clue } else { 0 };
    }
    Ok(grid)
}

/// A random pattern that `flip` keeps. It has so many `clues`, or one fewer if the last do not pair up.
fn pattern(clues: usize, flip: Flip, rng: &mut ChaCha8Rng) -> Pattern {
    let mut cells: Vec<usize> = (0..81).filter(|&c| c != CENTRE && c <= flip(c)).collect();
    cells.shuffle(rng);
    let (mut pattern, mut left) = ([false; 81], clues);
    for cell in cells.into_iter().chain([CENTRE]) {
        if let Some(rest) = left.checked_sub(if flip(cell) == cell { 1 } else { 2 }) {
            (pattern[cell], pattern[flip(cell)], left) = (true, true, rest);
        }
    }
    pattern
}
