use std::collections::HashSet;

use givens_core::grid::{Cell, Shape};
use givens_core::solve::solve;
use givens_core::testing::{SAMPLE, disguise, grid, random_clues, random_puzzle, rng};

use super::*;
use crate::structure::known::{ORDINARY, REGULAR, SHIDOKU};

/// The puzzles found, with the checks that hold for any search.
fn puzzles(solution: &Grid, clues: usize) -> HashSet<Grid> {
    let (found, shares) = (Mutex::new(HashSet::new()), Mutex::new(Vec::new()));
    let count = search(
        solution,
        clues as u8,
        &Budget::unlimited(),
        &|share| shares.lock().unwrap().push(share),
        &|puzzle| assert!(found.lock().unwrap().insert(puzzle.clone()), "{puzzle} came twice"),
    );
    let (found, shares) = (found.into_inner().unwrap(), shares.into_inner().unwrap());
    assert_eq!(count, Ok(found.len() as u64));
    assert!(shares.is_sorted() && shares[shares.len() - 2] > 0.999, "{shares:?}");
    found
}

fn is_unique(puzzle: &Grid) -> bool {
    solve(puzzle, 2, &Budget::unlimited()).unwrap().count == 1
}

#[test]
fn agrees_with_brute_force_for_every_number_of_clues() {
    let latin = (1..=3).map(|side| {
        random_clues(Shape::latin(side).unwrap(), usize::from(side * side), &mut rng(1))
    });
    for solution in SHIDOKU.map(grid).into_iter().chain(latin) {
        let shape = solution.shape();
        let mut by_clues = vec![HashSet::new(); shape.area() + 1];
        for pattern in 0..1u32 << shape.area() {
            let mut puzzle = solution.clone();
            givens_core::grid::bits(pattern)
                .for_each(|bit| puzzle.set(shape.cell(usize::from(bit)), 0));
            if is_unique(&puzzle) {
                by_clues[puzzle.clue_count()].insert(puzzle);
            }
        }
        for (clues, expected) in by_clues.iter().enumerate() {
            assert!(puzzles(&solution, clues) == *expected, "{solution:?} with {clues} clues");
        }
    }
}

#[test]
fn every_4x4_grid_needs_just_4_clues() {
    let mut rng = rng(2);
    let mut grids = HashSet::new();
    while grids.len() < 288 {
        grids.extend(SHIDOKU.map(|text| disguise(&grid(text), &mut rng)));
    }
    for solution in grids {
        assert!(
            puzzles(&solution, 3).is_empty() && !puzzles(&solution, 4).is_empty(),
            "{solution}"
        );
    }
}

/// A disguise changes the bands, the order of the cells and the sets that are learnt.
#[test]
fn a_disguise_changes_no_count_and_no_known_puzzle_is_missed() {
    let mut rng = rng(3);
    for shape in [Shape::with_boxes(3, 2), Shape::with_boxes(2, 3), Shape::latin(5)] {
        let tries = (0..100).map(|_| random_puzzle(shape.unwrap(), &mut rng));
        let known = tries.min_by_key(Grid::clue_count).unwrap();
        let solution = solve(&known, 1, &Budget::unlimited()).unwrap().first.unwrap();
        let found = puzzles(&solution, known.clue_count());
        assert!(found.contains(&known) && found.iter().take(1000).all(is_unique));
        assert_eq!(puzzles(&disguise(&solution, &mut rng), known.clue_count()).len(), found.len());
    }
}

#[test]
fn the_extremes_of_a_9x9_grid() {
    assert!(puzzles(&grid(REGULAR), 17).is_empty());
    assert!(puzzles(&grid(ORDINARY), 0).is_empty());
    let counts = [81, 80, 79].map(|clues| puzzles(&grid(ORDINARY), clues).len());
    assert_eq!(counts, [1, 81, 81 * 80 / 2]);
}

#[test]
fn errors_name_the_cause() {
    let error = |solution: &Grid, clues, steps| {
        search(solution, clues, &Budget::of_steps(steps), &|_| {}, &|_| {}).unwrap_err().message
    };
    let mut clashing = grid(ORDINARY);
    clashing.set(Cell::new(0, 0), 6);
    let large = random_clues(Shape::with_side(12).unwrap(), 144, &mut rng(4));
    assert!(error(&grid(SAMPLE), 17, 0).ends_with("r1c1 is blank"));
    assert!(error(&clashing, 17, 0).ends_with("hold the same digit in row 1"));
    assert!(error(&large, 17, 0).ends_with("this one is 12x12"));
    assert!(error(&grid(ORDINARY), 82, 0).ends_with("cannot hold 82 clues"));
    for clues in [19, 30, 60] {
        assert!(error(&grid(ORDINARY), clues, 100_000).starts_with("the time limit"));
    }
}
