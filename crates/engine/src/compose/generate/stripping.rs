//! The usual way to make puzzles: strip random full grids of the clues that they can spare.

use givens_core::budget::Timeout;
use givens_core::grid::{Grid, Orbit, Shape};
use givens_core::solve::random_solutions;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::order::Plan;
use super::work_unit::{Acceptance, WorkUnit};
use super::{variants, walk};
use crate::check::{clues_by_grid, fewest_and_most_clues};
use crate::compose::cells::{clear, copy, duplicate};
use crate::compose::strip::{Reduction, strip};

/// Strips random grids. If all keep too many clues, the sparsest starts a walk.
pub(super) fn strip_grids(unit: &mut WorkUnit, number: u64) -> Result<(), Timeout> {
    let (shape, clues) = (unit.plan.order.shape, &unit.plan.clues);
    // The first units are small, so that an order of one puzzle is quick. Later ones fill the SIMD
    // lanes.
    let count = if shape == Shape::CLASSIC { 8 << number.min(5) } else { 1 };
    let grids = match unit.plan.order.is_classic() {
        true => random_solutions(shape, count, &mut unit.rng, unit.tester.budget)?,
        false => Vec::from_iter(variants::full_grid(unit)?),
    };
    let mut reductions: Vec<_> =
        grids.into_iter().map(|g| unit.reduction(duplicate(&g), g)).collect();
    let enough = enough_clues(unit, number);
    strip(&mut reductions, *clues.start(), enough, unit.tester)?;
    if let Some(sparsest) = reductions.iter().min_by_key(|reduction| reduction.clues)
        && sparsest.clues > *clues.end()
        && !shape.is_overlap()
    {
        return walk::descend(unit, &sparsest.puzzle);
    }
    unit.output.puzzles.reserve(count);
    for reduction in reductions {
        unit.count_try()?;
        if clues.contains(&reduction.clues) {
            submit_or_add_clues(unit, reduction)?;
        }
    }
    Ok(())
}

/// The clue count at which stripping may stop. Shapes up to 4x4 have only a few minimal puzzles, so
/// later units leave more and more clues, to find new ones.
fn enough_clues(unit: &mut WorkUnit, number: u64) -> usize {
    let Plan { order, clues, .. } = unit.plan;
    if order.shape.side() > 4 || order.rules.minimal.is_some() {
        return 0;
    }
    let most = (order.shape.area() - 1).min(*clues.end());
    unit.rng.random_range(0..=(number / 16).min(most as u64)) as usize
}

/// Submits a puzzle. While it is too hard and `max_clues` allows, adds a random orbit and submits
/// it again.
fn submit_or_add_clues(
    unit: &mut WorkUnit,
    Reduction { mut puzzle, solution, .. }: Reduction,
) -> Result<(), Timeout> {
    if puzzle.shape().is_overlap() {
        return submit_overlap(unit, puzzle, &solution);
    }
    let mut acceptance = unit.submit(&puzzle, &solution)?;
    if acceptance != Acceptance::TooHard || unit.plan.order.rules.minimal.is_some() {
        return Ok(());
    }
    let is_blank = |orbit: &&Orbit| puzzle.get(orbit[0]) == 0;
    let mut blank: Vec<&Orbit> = unit.plan.orbits.iter().filter(is_blank).collect();
    blank.shuffle(&mut unit.rng);
    while acceptance == Acceptance::TooHard
        && let Some(orbit) = blank.pop()
        && unit.plan.clues.contains(&(puzzle.clue_count() + orbit.len()))
    {
        copy(&mut puzzle, orbit, &solution);
        acceptance = unit.submit(&puzzle, &solution)?;
    }
    Ok(())
}

/// [`submit_or_add_clues`] for an overlap, each of whose grids is held to the clue count. Clues go to
/// the grid that has the fewest.
fn submit_overlap(unit: &mut WorkUnit, mut puzzle: Grid, solution: &Grid) -> Result<(), Timeout> {
    let rules = &unit.plan.order.rules;
    let (least, most) = rules.clue_range(puzzle.shape()).into_inner();
    let mut blank =
        Vec::from_iter(unit.plan.orbits.iter().filter(|orbit| puzzle.get(orbit[0]) == 0));
    blank.shuffle(&mut unit.rng);
    while let Some((corner, fewest)) = clues_by_grid(&puzzle).min_by_key(|&(_, clues)| clues)
        && (fewest < least || unit.submit(&puzzle, solution)? == Acceptance::TooHard)
        && rules.minimal.is_none()
        && let Some(at) = blank
            .iter()
            .position(|orbit| orbit.iter().any(|cell| cell.within_grid_at(corner).is_some()))
    {
        let orbit = blank.swap_remove(at);
        copy(&mut puzzle, orbit, solution);
        if fewest_and_most_clues(&puzzle).1 > most {
            clear(&mut puzzle, orbit);
        }
    }
    Ok(())
}
