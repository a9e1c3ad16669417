use givens_core::budget::Budget;
use givens_core::grid::{Cell, Grid, Shape};
use givens_core::testing::{disguise, grid, random_clues, rng};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::signature::{are_near, clue_changes};
use super::*;
use crate::structure::{canonicalize, fingerprint};

/// The solution with the most symmetries, which some generators disguise for every puzzle.
const MOST_CANONICAL: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

/// So many clues of `solution`. The index takes it on trust that they have no other solution.
fn clues_of(solution: &Grid, count: usize, rng: &mut ChaCha8Rng) -> Grid {
    let (mut puzzle, mut cells) = (solution.clone(), solution.shape().cells().collect::<Vec<_>>());
    cells.shuffle(rng);
    cells[count..].iter().for_each(|&cell| puzzle.set(cell, 0));
    puzzle
}

/// `puzzle` with clues added or removed in so many random cells.
fn edited(puzzle: &Grid, solution: &Grid, edits: usize, rng: &mut ChaCha8Rng) -> Grid {
    let mut copy = puzzle.clone();
    for (cell, _) in clues_of(solution, edits, rng).clues() {
        copy.set(cell, if puzzle.get(cell) == 0 { solution.get(cell) } else { 0 });
    }
    copy
}

fn in_disguise(puzzle: &Grid, solution: &Grid, seed: u64) -> Signature {
    let [puzzle, solution] = [puzzle, solution].map(|grid| disguise(grid, &mut rng(seed)));
    Signature::new(&puzzle, Some(&solution), &Budget::unlimited()).unwrap()
}

fn likeness(index: &PuzzleIndex, signature: &Signature) -> Option<Likeness> {
    let near = || index.find_near_copy(signature, &Budget::unlimited()).unwrap();
    index.find_repeat(signature).or_else(near).map(|found| found.likeness)
}

#[test]
fn two_thirds_of_all_the_clues_make_a_near_copy_under_any_alignment() {
    let mut rng = rng(1);
    for solution in [random_clues(Shape::CLASSIC, 81, &mut rng), grid(MOST_CANONICAL)] {
        let puzzle = clues_of(&solution, 30, &mut rng);
        let mut index = PuzzleIndex::default();
        index.insert(&in_disguise(&puzzle, &solution, 0));
        let without = |count| {
            let mut copy = puzzle.clone();
            puzzle.clues().take(count).for_each(|(cell, _)| copy.set(cell, 0));
            copy
        };
        for seed in 1..10 {
            let found = [0, 10, 11]
                .map(|count| likeness(&index, &in_disguise(&without(count), &solution, seed)));
            assert_eq!(found, [Some(Likeness::Repeat), Some(Likeness::SharedClues), None]);
        }
        let unrelated = in_disguise(&without(20), &solution, 0);
        assert_eq!(likeness(&index, &unrelated), Some(Likeness::SameSolution));
    }
}

#[test]
fn a_repeat_is_what_the_canonical_form_of_the_puzzle_calls_one() {
    let (solution, budget, mut rng) = (grid(MOST_CANONICAL), Budget::unlimited(), rng(2));
    let (mut index, mut forms, mut repeats) = (PuzzleIndex::default(), Vec::new(), 0);
    for seed in 0..60 {
        // With two blanks the solution is unique, and its symmetries make many puzzles the same.
        let puzzle = clues_of(&solution, 79, &mut rng);
        let (signature, form) =
            (in_disguise(&puzzle, &solution, seed), canonicalize(&puzzle, &budget).unwrap().grid);
        assert_eq!(index.find_repeat(&signature).is_some(), forms.contains(&form));
        repeats += usize::from(forms.contains(&form));
        index.insert(&signature);
        forms.push(form);
    }
    assert!((10..59).contains(&repeats), "{repeats}");
}

#[test]
fn the_bit_sliced_search_agrees_with_comparing_every_pair() {
    let mut rng = rng(3);
    let large = Shape::with_side(16).unwrap();
    let shifted =
        large.cells().map(|Cell { row, column }| (row % 4 * 4 + row / 4 + column) % 16 + 1);
    let large = Grid::from_digits(large, &shifted.collect::<Vec<_>>()).unwrap();
    for (solution, count) in [(random_clues(Shape::CLASSIC, 81, &mut rng), 700), (large, 150)] {
        let area = solution.digits().len();
        let (mut index, mut earlier, mut near) =
            (PuzzleIndex::default(), Vec::<(Grid, Signature)>::new(), 0);
        for n in 0..count {
            let puzzle = if n % 3 == 2 {
                let edits = rng.random_range(area / 10..area / 5);
                edited(&earlier[rng.random_range(0..n)].0, &solution, edits, &mut rng)
            } else {
                clues_of(&solution, rng.random_range(area / 4..area / 2), &mut rng)
            };
            let mut signature =
                Signature::new(&puzzle, Some(&solution), &Budget::unlimited()).unwrap();
            signature.solution = n as u64;
            let is_near = |other: &Signature| {
                signature.patterns().any(|own| are_near(own, other.least_pattern()))
            };
            let expected = earlier.iter().any(|(_, other)| is_near(other));
            assert_eq!(likeness(&index, &signature).is_some(), expected, "puzzle {n}");
            near += usize::from(expected);
            index.insert(&signature);
            earlier.push((puzzle, signature));
        }
        assert!((count / 10..count / 3).contains(&near), "{near}");
    }
}

#[test]
fn the_changes_are_named_in_the_cells_of_the_copy() {
    let (solution, budget, mut rng) = (grid(MOST_CANONICAL), Budget::unlimited(), rng(4));
    let puzzle = clues_of(&solution, 30, &mut rng);
    let copy = edited(&puzzle, &solution, 5, &mut rng);
    let earlier = in_disguise(&puzzle, &solution, 1);
    let changes = clue_changes(&copy, &solution, earlier.least_pattern(), &budget).unwrap();
    let (added, removed) =
        puzzle.differences(&copy).into_iter().partition(|&cell| copy.get(cell) != 0);
    assert_eq!((changes.added, changes.removed), (added, removed));
}

#[test]
fn a_full_grid_is_not_taken_for_the_puzzles_that_it_solves() {
    let (solution, budget) = (grid(MOST_CANONICAL), Budget::unlimited());
    let mut index = PuzzleIndex::default();
    index.insert(&Signature::of_fingerprint(&fingerprint(&solution, &budget).unwrap()));
    assert_eq!(
        likeness(&index, &in_disguise(&clues_of(&solution, 30, &mut rng(5)), &solution, 1)),
        None
    );
}
