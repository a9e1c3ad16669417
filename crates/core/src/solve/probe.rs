//! The uniqueness test for a puzzle that has just lost a few clues.
//!
//! Its old solution is known, and any other must differ from that in a cleared cell. So the search
//! skips the known one, and can stop at the first solution that it finds instead of the second.

use fearless_simd::Level;

use super::engine::{LANE_MAX_GUESSES, MIN_BATCH, solve, solve_all};
use super::vector::{RemovedClues, SearchLimits, search_other_solutions};
use crate::budget::{Budget, Timeout};
use crate::grid::Grid;

/// Whether each grid has exactly one solution, given what was `removed` from each.
pub fn are_unique(
    grids: &[&Grid],
    removed: &[RemovedClues],
    budget: &Budget,
) -> Result<Vec<bool>, Timeout> {
    let classic: Vec<&[u8; 81]> = grids.iter().filter_map(|grid| grid.as_classic()).collect();
    let results = if classic.len() == grids.len() && grids.len() >= MIN_BATCH {
        let limits = SearchLimits { limit: 2, max_guesses: LANE_MAX_GUESSES };
        search_other_solutions(Level::new(), &classic, removed, limits, budget)
    } else {
        solve_all(grids.iter().copied(), 2, budget)
    };
    let is_unique = |(result, grid): (&Result<super::Solutions, _>, _)| match result {
        Ok(solutions) => Ok(solutions.count == 1),
        Err(Timeout) => Ok(solve(grid, 2, budget)?.count == 1),
    };
    results.iter().zip(grids.iter().copied()).map(is_unique).collect()
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::grid::Shape;
    use crate::testing::{random_clues, rng};

    #[test]
    fn agrees_with_counting() {
        let (mut rng, budget) = (rng(1), Budget::unlimited());
        let is_unique = |grid: &Grid| solve(grid, 2, &budget).unwrap().count == 1;
        let (mut grids, mut lists) = (Vec::new(), Vec::new());
        while grids.len() < 300 {
            let mut grid = random_clues(Shape::CLASSIC, 38, &mut rng);
            if is_unique(&grid) {
                let removed = grid.clues().sample(&mut rng, grids.len() % 9);
                removed.iter().for_each(|&(cell, _)| grid.set(cell, 0));
                grids.push(grid);
                lists.push(RemovedClues::from_vec(removed));
            }
        }
        let expected: Vec<bool> = grids.iter().map(is_unique).collect();
        assert!(expected.contains(&true) && expected.contains(&false));
        assert_eq!(are_unique(&Vec::from_iter(&grids), &lists, &budget), Ok(expected));
    }
}
