//! Clues that a puzzle can do without.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, Orbit, Symmetry};
use givens_core::solve::solve_all;

/// The sets of partner clues of which any one can go while the solution stays unique, in reading
/// order. `puzzle` must have exactly one solution. Blank partners are left out of a set.
pub fn redundant(
    puzzle: &Grid,
    symmetry: Symmetry,
    budget: &Budget,
) -> Result<Vec<Orbit>, Timeout> {
    let mut orbits: Vec<Orbit> = symmetry.orbits(puzzle.shape()).collect();
    orbits.retain_mut(|orbit| {
        orbit.retain(|cell| puzzle.get(*cell) != 0);
        !orbit.is_empty()
    });
    orbits.sort_unstable();
    let without = |orbit: &Orbit| {
        let mut rest = puzzle.clone();
        orbit.iter().for_each(|&cell| rest.set(cell, 0));
        rest
    };
    let trials: Vec<Grid> = orbits.iter().map(without).collect();
    let mut spare = Vec::new();
    for (orbit, solutions) in orbits.into_iter().zip(solve_all(&trials, 2, budget)) {
        if solutions?.count == 1 {
            spare.push(orbit);
        }
    }
    Ok(spare)
}

#[cfg(test)]
mod tests {
    use super::*;
    use givens_core::solve::unique_solution;
    use givens_core::testing::{random_clues, random_puzzle, rng, shapes};

    #[test]
    fn a_minimal_puzzle_has_none_until_a_clue_is_added() {
        let (mut rng, budget) = (rng(1), Budget::unlimited());
        for shape in shapes() {
            let mut puzzle = random_puzzle(shape, &mut rng);
            for symmetry in [Symmetry::None, Symmetry::Rotate180] {
                assert_eq!(redundant(&puzzle, symmetry, &budget), Ok(vec![]));
            }
            let blank = shape.cells().find(|&cell| puzzle.get(cell) == 0).unwrap();
            puzzle.set(blank, unique_solution(&puzzle, &budget).unwrap().get(blank));
            let spare = redundant(&puzzle, Symmetry::None, &budget).unwrap();
            assert!(spare.iter().any(|orbit| orbit[..] == [blank]), "{puzzle}");
        }
    }

    #[test]
    fn every_pair_of_a_full_grid_can_go() {
        for shape in shapes() {
            let full = random_clues(shape, shape.area(), &mut rng(2));
            let pairs = redundant(&full, Symmetry::Rotate180, &Budget::unlimited());
            assert_eq!(pairs, Ok(Symmetry::Rotate180.orbits(shape).collect()));
        }
    }
}
