//! Every engine against the plain one, and against grids that hang or mislead other solvers.

use fearless_simd::Level;
use rand::RngExt;

use super::engine::{LANE_MAX_GUESSES, MIN_BATCH};
use super::plain::HouseTable;
use super::vector::{SearchLimits, search_batch, search_solo};
use super::*;
use crate::budget::{Budget, Timeout};
use crate::grid::{Constraint, Grid, Shape};
use crate::testing::{disguise, grid, levels, overlaps, random_clues, random_puzzle, rng, shapes};

fn reference(grid: &Grid, limit: u64) -> Solutions {
    let table = HouseTable::new(grid.geometry());
    let Some(candidates) = table.candidates(grid) else { return Solutions::none() };
    table.search(&candidates, limit, u64::MAX, &Budget::unlimited()).unwrap().unwrap()
}

/// The count agrees with the reference, and the solutions shown are distinct, legal completions.
fn assert_right(grid: &Grid, limit: u64, found: &Solutions) {
    let expected = reference(grid, limit);
    assert_eq!((found.count, found.exhaustive), (expected.count, expected.exhaustive), "{grid:?}");
    let shown: Vec<&Grid> = found.first.iter().chain(&found.second).collect();
    assert_eq!(shown.len() as u64, found.count.min(2));
    assert!(found.count < 2 || found.first != found.second);
    for solution in shown {
        assert!(solution.is_full() && solution.clashes().next().is_none(), "{solution:?}");
        assert!(grid.clues().all(|(cell, digit)| solution.get(cell) == digit), "{grid:?}");
    }
}

/// Grids with none, one and many solutions, some with a clash.
fn assorted(shape: Shape, count: usize, seed: u64) -> Vec<Grid> {
    let mut rng = rng(seed);
    let draw = |n| {
        let clues = rng.random_range(shape.area() / 4..=shape.area() / 2);
        let mut grid = match n % 8 {
            0 | 1 => random_puzzle(shape, &mut rng),
            2 | 3 => random_clues(shape, shape.area(), &mut rng),
            _ => random_clues(shape, clues, &mut rng),
        };
        if n % 2 == 1 {
            let cell = shape.cell(rng.random_range(0..shape.area()));
            grid.set(cell, rng.random_range(0..=shape.side()));
        }
        grid
    };
    (0..count).map(draw).collect()
}

#[test]
fn batches_and_lone_grids_of_every_shape_agree_with_the_reference() {
    let mut grids = assorted(Shape::CLASSIC, 400, 1);
    for (n, other) in shapes().flat_map(|shape| assorted(shape, 16, 2)).enumerate() {
        grids.insert(n * 3, other);
    }
    for limit in [1, 2, 40] {
        for (grid, found) in grids.iter().zip(solve_all(&grids, limit, &Budget::unlimited())) {
            assert_right(grid, limit, &found.unwrap());
            assert_right(grid, limit, &solve(grid, limit, &Budget::unlimited()).unwrap());
        }
    }
}

#[test]
fn every_instruction_set_finds_the_very_same_solutions() {
    let grids = assorted(Shape::CLASSIC, 200, 3);
    let puzzles: Vec<_> = grids.iter().filter_map(Grid::as_classic).collect();
    let limits = SearchLimits { limit: 3, max_guesses: LANE_MAX_GUESSES };
    for batch in [&puzzles[..], &puzzles[4..5]] {
        let run = |level| search_batch(level, batch, limits, &Budget::unlimited());
        let portable = run(Level::baseline());
        assert!(portable.iter().all(Result::is_ok));
        levels().into_iter().for_each(|level| assert_eq!(run(level), portable, "{level:?}"));
    }
    for digits in puzzles {
        let portable = search_solo(Level::baseline(), digits, limits);
        assert!(portable.is_some());
        levels()
            .into_iter()
            .for_each(|level| assert_eq!(search_solo(level, digits, limits), portable));
    }
}

#[test]
fn giving_up_on_one_puzzle_spoils_no_other() {
    let grids = assorted(Shape::CLASSIC, 120, 4);
    for (max_guesses, size) in [(0, 120), (3, 120), (3, 5), (7, 2), (20, 1)] {
        let mut given_up = 0;
        for grids in grids.chunks(size) {
            let puzzles: Vec<_> = grids.iter().filter_map(Grid::as_classic).collect();
            let limits = SearchLimits { limit: 30, max_guesses };
            let results = search_batch(Level::new(), &puzzles, limits, &Budget::unlimited());
            for (grid, found) in grids.iter().zip(results) {
                found.map_or_else(|_| given_up += 1, |found| assert_right(grid, 30, &found));
            }
        }
        assert!((1..120).contains(&given_up), "{given_up}");
    }
}

#[test]
fn the_sat_solver_agrees_with_the_reference() {
    for grid in shapes().flat_map(|shape| assorted(shape, 24, 5)) {
        let table = HouseTable::new(grid.geometry());
        if let Some(candidates) = table.candidates(&grid) {
            let found = sat::solve(&table, &candidates, &[], 5, &Budget::unlimited()).unwrap();
            assert_right(&grid, 5, &found);
        }
    }
}

#[test]
fn impossible_sparse_grids_take_little_work_in_any_disguise() {
    let mut rng = rng(6);
    for text in [
        "12..........12..........12.21..........21..........21............2..1.....1..2...",
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ] {
        for limit in [2, 1_000_000].repeat(10) {
            let found = solve(&disguise(&grid(text), &mut rng), limit, &Budget::of_steps(50_000));
            assert_eq!(found, Ok(Solutions::none()));
        }
    }
}

#[test]
fn counts_every_4x4_grid_and_latin_square() {
    for (shape, count) in [(Shape::with_side(4), 288), (Shape::latin(4), 576), (Shape::latin(1), 1)]
    {
        let found = solve(&Grid::empty(shape.unwrap()), 1_000, &Budget::unlimited()).unwrap();
        assert_eq!((found.count, found.exhaustive), (count, true));
    }
}

#[test]
fn fills_the_largest_empty_grids() {
    for shape in [Shape::with_side(25), Shape::with_boxes(2, 12), Shape::latin(23)] {
        let found = solve(&Grid::empty(shape.unwrap()), 2, &Budget::unlimited()).unwrap();
        let solution = found.second.unwrap();
        assert!(solution.is_full() && solution.clashes().next().is_none());
    }
}

#[test]
fn a_spent_budget_keeps_finished_grids_and_is_no_verdict() {
    let mut grids = vec![grid(crate::testing::SAMPLE); MIN_BATCH];
    grids[1] = Grid::empty(Shape::CLASSIC);
    let found = solve_all(&grids, u64::MAX, &Budget::of_steps(1_000));
    assert_eq!(found[0].as_ref().map(|found| found.count), Ok(1));
    assert_eq!(found[1], Err(Timeout));
}

#[test]
fn overlapping_grids_agree_with_the_reference() {
    let (mut rng, budget, mut counts) = (rng(5), Budget::unlimited(), [0; 4]);
    for shape in overlaps() {
        for n in 0..40 {
            let mut grid =
                random_clues(shape, shape.area() * rng.random_range(40..60) / 100, &mut rng);
            if n % 3 == 0 {
                grid.set(shape.cell(rng.random_range(0..shape.area())), rng.random_range(1..=9));
            }
            let found = solve(&grid, 3, &budget).unwrap();
            assert_right(&grid, 3, &found);
            counts[found.count as usize] += 1;
            for level in levels() {
                let limits = SearchLimits { limit: 3, max_guesses: u64::MAX };
                let own = super::vector::search_overlap(level, &grid, limits, &budget);
                assert_eq!(own, Ok(Some(found.clone())));
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

#[test]
fn each_grid_of_an_overlap_has_its_own_diagonals() {
    let empty = Grid::empty(Shape::SAMURAI).with_constraints([Constraint::X]).unwrap();
    let full = solve(&empty, 1, &Budget::unlimited()).unwrap().first.unwrap();
    assert_eq!(full.constraints(), [Constraint::X]);
    for digits in full.parts() {
        let alone = Grid::classic(digits).with_constraints([Constraint::X]).unwrap();
        assert!(alone.is_full() && alone.clashes().next().is_none());
    }
    assert!(empty.with_constraints([Constraint::AntiKnight]).is_err());
}
