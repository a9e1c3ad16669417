//! Finding digits for a given pattern of clues.
//!
//! This is a local search. It starts with the digits that a random full grid has in the pattern's
//! cells, which leave many solutions. Then one clue after another changes to the digit that leaves
//! the fewest, until there is one.

use givens_core::budget::Timeout;
use givens_core::grid::{Cell, Grid, Shape};
use givens_core::solve::{random_solutions, solve_all};
use rand::seq::SliceRandom;

use super::work_unit::{Acceptance, WorkUnit};
use crate::compose::cells::{copy, duplicate};

/// The limit on counting the solutions of a start. It doubles until some start has fewer.
const FIRST_LIMIT: u64 = 256;
const LAST_LIMIT: u64 = 1 << 17;
/// The passes over all clues after which the search restarts.
const MAX_ROUNDS: usize = 100;
/// The clues whose changes are tested together, to fill the SIMD lanes. The best change wins.
const CLUES_PER_BATCH: usize = 3;
/// A change may add this many solutions, which lets the search leave a local minimum.
const MAX_WORSENING: u64 = 4;
/// The search restarts after a pass without progress, unless it is below this many solutions.
const RESTART_ABOVE: u64 = 30;

/// Digits for the pattern, and how many solutions they leave.
struct Assignment {
    grid: Grid,
    count: u64,
    solution: Grid,
}

/// Changes digits until a puzzle is accepted or the search is given up.
pub(super) fn fill(unit: &mut WorkUnit, pattern: &Grid) -> Result<(), Timeout> {
    let mut cells: Vec<Cell> = pattern.clues().map(|(cell, _)| cell).collect();
    let mut current = best_start(unit, &cells)?;
    if is_accepted(unit, &current)? {
        return Ok(());
    }
    for _ in 0..MAX_ROUNDS {
        cells.shuffle(&mut unit.rng);
        let (before, mut has_moved) = (current.count, false);
        for group in cells.chunks(CLUES_PER_BATCH) {
            let trials = changes(&current.grid, group);
            if let Some(next) = fewest_solutions(unit, trials, current.count + MAX_WORSENING + 1)? {
                (current, has_moved) = (next, true);
                if is_accepted(unit, &current)? {
                    return Ok(());
                }
            }
        }
        if !has_moved || current.count >= before.max(RESTART_ABOVE) {
            break;
        }
    }
    Ok(())
}

fn is_accepted(unit: &mut WorkUnit, assignment: &Assignment) -> Result<bool, Timeout> {
    Ok(assignment.count == 1
        && unit.submit(&assignment.grid, &assignment.solution)? == Acceptance::Accepted)
}

/// Fills `cells` from each of a few random grids, and keeps the one with the fewest solutions.
fn best_start(unit: &mut WorkUnit, cells: &[Cell]) -> Result<Assignment, Timeout> {
    let shape = unit.plan.order.shape;
    let count = if shape == Shape::CLASSIC { 16 } else { 1 };
    let cut = |solution: &Grid| {
        let mut grid = Grid::empty(shape);
        copy(&mut grid, cells, solution);
        grid
    };
    let mut limit = FIRST_LIMIT;
    loop {
        let grids = random_solutions(shape, count, &mut unit.rng, unit.tester.budget)?;
        if let Some(assignment) = fewest_solutions(unit, grids.iter().map(cut).collect(), limit)? {
            return Ok(assignment);
        }
        limit = (2 * limit).min(LAST_LIMIT);
    }
}

/// `grid` with one of `cells` changed, in each way that clashes with nothing.
fn changes(grid: &Grid, cells: &[Cell]) -> Vec<Grid> {
    let mut changes = Vec::new();
    for &cell in cells {
        grid.free_digits(cell).for_each(|digit| changes.push_mut(duplicate(grid)).set(cell, digit));
    }
    changes
}

/// One of the grids with the fewest solutions, among those with some but fewer than `limit`.
fn fewest_solutions(
    unit: &mut WorkUnit,
    grids: Vec<Grid>,
    limit: u64,
) -> Result<Option<Assignment>, Timeout> {
    unit.count_try()?;
    let results = solve_all(&grids, limit, unit.tester.budget);
    let mut assignments = Vec::new();
    for (grid, result) in grids.into_iter().zip(results) {
        let solutions = result?;
        if let Some(solution) = solutions.first.filter(|_| solutions.exhaustive) {
            assignments.push(Assignment { grid, count: solutions.count, solution });
        }
    }
    assignments.shuffle(&mut unit.rng);
    Ok(assignments.into_iter().min_by_key(|assignment| assignment.count))
}
