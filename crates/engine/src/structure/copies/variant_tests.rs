use givens_core::budget::Budget;
use givens_core::grid::{Cell, Constraint, Grid, Shape};
use givens_core::solve::solve;
use givens_core::testing::{SAMPLE, grid};
use serde_json::{Value, json};

use super::{Likeness, PuzzleIndex, Signature};

fn budget() -> Budget {
    Budget::unlimited()
}

fn solution() -> Grid {
    solve(&grid(SAMPLE), 2, &budget()).unwrap().first.unwrap()
}

/// The sample's solution, moved and relabelled, and the puzzle on it that has the sample's clues if
/// `has_clues`, and the `rules` with their sums filled in.
fn puzzle(
    rules: &Value,
    has_clues: bool,
    moved: fn(Cell) -> Cell,
    label: fn(u8) -> u8,
) -> (Grid, Grid) {
    let (mut clues, mut full) = (Grid::empty(Shape::CLASSIC), Grid::empty(Shape::CLASSIC));
    solution().clues().for_each(|(cell, digit)| full.set(moved(cell), label(digit)));
    grid(SAMPLE)
        .clues()
        .filter(|_| has_clues)
        .for_each(|(cell, digit)| clues.set(moved(cell), label(digit)));
    let mut rules = rules.as_array().unwrap().clone();
    for rule in rules.iter_mut().filter(|rule| rule["cells"].is_array()) {
        let cells: Vec<Cell> = serde_json::from_value(rule["cells"].clone()).unwrap();
        let cells: Vec<Cell> = cells.into_iter().map(moved).collect();
        if rule["type"] == "cage" {
            rule["sum"] = cells.iter().map(|&cell| full.get(cell)).sum::<u8>().into();
        }
        rule["cells"] = json!(cells);
    }
    let rules: Vec<Constraint> = serde_json::from_value(rules.into()).unwrap();
    (clues.with_constraints(rules).unwrap(), full)
}

fn likeness(earlier: &(Grid, Grid), later: &(Grid, Grid)) -> Option<Likeness> {
    let signature =
        |(grid, solution): &(Grid, Grid)| Signature::new(grid, Some(solution), &budget()).unwrap();
    let (mut index, later) = (PuzzleIndex::default(), signature(later));
    index.insert(&signature(earlier));
    let found =
        index.find_repeat(&later).or_else(|| index.find_near_copy(&later, &budget()).unwrap());
    found.map(|found| found.likeness)
}

/// Cages of three cells that tile the grid, across or down.
fn cages(is_across: bool) -> Vec<Value> {
    let cell =
        |at: u8| if is_across { Cell::new(at / 9, at % 9) } else { Cell::new(at % 9, at / 9) };
    (0..27)
        .map(|cage| json!({"type": "cage", "cells": ([0, 1, 2].map(|n| cell(3 * cage + n)))}))
        .collect()
}

const STILL: fn(Cell) -> Cell = |cell| cell;
const TURNED: fn(Cell) -> Cell = |cell| Cell::new(cell.column, 8 - cell.row);
const MIRRORED: fn(Cell) -> Cell = |cell| Cell::new(cell.row, 8 - cell.column);
const SAME: fn(u8) -> u8 = |digit| digit;

#[test]
fn a_copy_is_turned_mirrored_and_relabelled_as_far_as_its_rules_allow() {
    let line = |kind: &str| json!([{"type": kind, "cells": ["r1c1", "r1c2", "r2c3"]}]);
    let rotated: fn(u8) -> u8 = |digit| digit % 9 + 1;
    let odd_swap: fn(u8) -> u8 = |digit| [0, 3, 2, 1, 4, 5, 6, 7, 8, 9][usize::from(digit)];
    let reversed: fn(u8) -> u8 = |digit| 10 - digit;
    for (rules, allowed) in [
        (json!([{"type": "x"}, {"type": "anti_king"}]), [true, true, true]),
        (line("region"), [true, true, true]),
        (line("odd"), [false, true, true]),
        (json!(cages(true)), [false, false, true]),
        (line("renban"), [false, false, true]),
        (line("thermo"), [false, false, false]),
        (line("arrow"), [false, false, false]),
    ] {
        let first = puzzle(&rules, true, STILL, SAME);
        for moved in [STILL, TURNED, MIRRORED] {
            for (label, is_copy) in
                [rotated, odd_swap, reversed].into_iter().zip(allowed).chain([(SAME, true)])
            {
                let found = likeness(&first, &puzzle(&rules, true, moved, label));
                assert_eq!(found == Some(Likeness::Repeat), is_copy, "{rules}");
            }
        }
    }
    let [falling, rising] = ["diagonal", "antidiagonal"].map(|kind| json!([{"type": kind}]));
    let first = puzzle(&falling, true, STILL, SAME);
    assert_eq!(likeness(&first, &puzzle(&rising, true, MIRRORED, SAME)), Some(Likeness::Repeat));
    assert_ne!(likeness(&first, &puzzle(&falling, true, MIRRORED, SAME)), Some(Likeness::Repeat));
}

#[test]
fn killers_without_clues_are_told_apart_by_their_cages() {
    let killer = |cages: &[Value], moved| puzzle(&json!(cages), false, moved, SAME);
    let (across, down) = (cages(true), cages(false));
    let first = killer(&across, STILL);
    let reordered: Vec<_> = across.iter().rev().cloned().collect();
    assert_eq!(likeness(&first, &killer(&reordered, TURNED)), Some(Likeness::Repeat));
    assert_eq!(likeness(&first, &killer(&across[..18], TURNED)), Some(Likeness::SharedClues));
    assert_eq!(likeness(&first, &killer(&across[..17], TURNED)), None);
    assert_eq!(likeness(&first, &killer(&down, MIRRORED)), None);
    assert_eq!(likeness(&first, &killer(&down, STILL)), Some(Likeness::SameSolution));
    let classic = (grid(SAMPLE), solution());
    assert_eq!(likeness(&first, &classic), Some(Likeness::SameSolution));
    assert_eq!(likeness(&classic, &first), Some(Likeness::SameSolution));
}
