//! Choosing the engine for a grid, and moving on to the next when one takes too many guesses.

use fearless_simd::Level;

use super::plain::HouseTable;
use super::vector::{SearchLimits, search_batch, search_overlap, search_solo};
use super::{Solutions, sat, variant};
use crate::budget::{Budget, Timeout};
use crate::error::CaseError;
use crate::grid::Grid;

/// Below this many grids, solving them one by one is faster than a SIMD batch.
pub(super) const MIN_BATCH: usize = 6;
/// After this many guesses, a single puzzle is hard enough that spreading its branches over the
/// SIMD lanes pays off.
const SOLO_MAX_GUESSES: u64 = 24;
/// After this many guesses the batch search hands a grid to the SAT solver, which needs about that
/// long for any 9x9 grid.
pub(super) const LANE_MAX_GUESSES: u64 = 10_000;
/// After this many guesses the plain solver hands a grid to the SAT solver. It is enough for most
/// small grids, and cheap compared with encoding a large one as clauses.
const PLAIN_MAX_GUESSES: u64 = 300;
/// The same for a variant without sums or other rules on values.
const VARIANT_MAX_GUESSES: u64 = 20_000;
/// The same for overlapping grids, beside a few guesses for each solution that is asked for.
const OVERLAP_MAX_GUESSES: u64 = 5_000;
/// The most solutions that the SAT solver is asked to list.
const SAT_LIMIT: u64 = 16;

/// Counts the solutions of `grid` up to `limit`. A limit of 2 proves uniqueness; 0 counts as 1.
///
/// A grid whose clues clash has no solution.
pub fn solve(grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    let limit = limit.max(1);
    let Some(digits) = grid.as_classic() else { return solve_by_fallback(grid, limit, budget) };
    budget.spend(2)?;
    match search_solo(Level::new(), digits, SearchLimits { limit, max_guesses: SOLO_MAX_GUESSES }) {
        Some(solutions) => Ok(solutions),
        None => {
            search_in_lanes(digits, SearchLimits { limit, max_guesses: LANE_MAX_GUESSES }, budget)
                .or_else(|_| solve_by_fallback(grid, limit, budget))
        }
    }
}

/// [`solve`] for each grid, in order, on the calling thread. A batch of 9x9 grids is several times
/// faster than the same grids one by one.
pub fn solve_all<'a>(
    grids: impl IntoIterator<Item = &'a Grid>,
    limit: u64,
    budget: &Budget,
) -> Vec<Result<Solutions, Timeout>> {
    let limit = limit.max(1);
    let grids: Vec<&Grid> = grids.into_iter().collect();
    if grids.len() < MIN_BATCH {
        return grids.iter().map(|grid| solve(grid, limit, &budget.for_case())).collect();
    }
    let mut classic = Vec::with_capacity(grids.len());
    classic.extend(grids.iter().filter_map(|grid| grid.as_classic()));
    let limits = SearchLimits { limit, max_guesses: LANE_MAX_GUESSES };
    let mut results = search_batch(Level::new(), &classic, limits, budget);
    if classic.len() < grids.len() {
        let mut quick = results.into_iter();
        let spread = grids.iter().map(|grid| grid.as_classic().and_then(|_| quick.next()));
        results = spread.map(|result| result.unwrap_or(Err(Timeout))).collect();
    }
    for (grid, result) in grids.iter().zip(&mut results).filter(|(_, result)| result.is_err()) {
        *result = solve_by_fallback(grid, limit, &budget.for_case());
    }
    results
}

/// Searches the branches of one puzzle in parallel, one in each SIMD lane.
fn search_in_lanes(
    digits: &[u8; 81],
    limits: SearchLimits,
    budget: &Budget,
) -> Result<Solutions, Timeout> {
    search_batch(Level::new(), &[digits], limits, budget).swap_remove(0)
}

/// Solves a variant, a grid that is not 9x9, or one on which the SIMD search ran out of guesses.
fn solve_by_fallback(grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    match (grid.shape().is_overlap(), grid.is_variant()) {
        (true, _) => solve_overlap(grid, limit, budget),
        (_, true) => solve_variant(grid, limit, budget),
        _ => solve_by_houses(grid, limit, budget),
    }
}

fn solve_overlap(grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    let max_guesses = limit.saturating_mul(8).saturating_add(OVERLAP_MAX_GUESSES);
    if grid.constraints().is_empty()
        && let Some(found) =
            search_overlap(Level::new(), grid, SearchLimits { limit, max_guesses }, budget)?
    {
        return Ok(found);
    }
    Ok(solve_by_houses(grid, limit, budget)?.under_variant_of(grid))
}

/// Solves a grid whose rules are all houses.
fn solve_by_houses(grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    budget.spend(grid.digits().len() as u32 / 4)?;
    let table = HouseTable::new(grid.geometry());
    let Some(candidates) = table.candidates(grid) else { return Ok(Solutions::none()) };
    if grid.as_classic().is_none()
        && let Some(solutions) = table.search(&candidates, limit, PLAIN_MAX_GUESSES, budget)?
    {
        return Ok(solutions);
    }
    let few = sat::solve(&table, &candidates, &[], limit.min(SAT_LIMIT), budget)?;
    if few.exhaustive || limit <= SAT_LIMIT {
        return Ok(few);
    }
    // There are many solutions, and backtracking counts those far faster.
    match grid.as_classic() {
        Some(digits) => {
            search_in_lanes(digits, SearchLimits { limit, max_guesses: u64::MAX }, budget)
        }
        None => table.search(&candidates, limit, u64::MAX, budget)?.ok_or(Timeout),
    }
}

fn solve_variant(grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    // Clause learning is of no help with sums.
    let suits_sat = grid.geometry().relations().is_empty() && limit <= SAT_LIMIT;
    let max_guesses = if suits_sat { VARIANT_MAX_GUESSES } else { u64::MAX };
    match variant::solve(Level::new(), grid, SearchLimits { limit, max_guesses }, budget) {
        Err(Timeout) if suits_sat => {
            budget.poll().and_then(|()| sat::solve_variant(grid, limit, budget))
        }
        outcome => outcome,
    }
}

/// Solves `grid`, which must have exactly one solution.
pub fn unique_solution(grid: &Grid, budget: &Budget) -> Result<Grid, CaseError> {
    solve(grid, 2, budget)?.require_unique(grid).cloned()
}
