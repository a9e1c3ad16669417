//! Tests of the solver as a whole.

mod hints;
mod ratings;
mod soundness;
mod variants;
mod words;

use givens_core::budget::Budget;
use givens_core::grid::Grid;
use givens_core::language::Language;
use givens_core::testing::grid;

use super::*;

/// Arto Inkala's puzzle of 2012, which needs nested chains before any digit can be placed.
const NESTED: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// A row of `puzzles.tsv`.
struct Example {
    puzzle: Grid,
    technique: &'static str,
    sukaku: &'static str,
    classic: &'static str,
}

fn examples() -> impl Iterator<Item = Example> {
    include_str!("puzzles.tsv").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [puzzle, technique, sukaku, classic] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line} has not four fields");
        };
        Example { puzzle: grid(puzzle), technique, sukaku, classic }
    })
}

fn example(technique: Technique) -> Grid {
    examples().find(|example| example.technique == technique.to_string()).unwrap().puzzle
}

fn rated(puzzle: &Grid, scale: Scale) -> Difficulty {
    rate(puzzle, scale, &Budget::unlimited()).unwrap()
}

fn explained(puzzle: &Grid, language: Language) -> Explanation {
    explain(puzzle, Scale::Sukaku, language, None, &Budget::unlimited()).unwrap()
}
