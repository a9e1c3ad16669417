//! Rating and explaining under the rules of a variant.

use std::collections::HashSet;

use givens_core::error::ErrorCode;
use givens_core::grid::{Cell, Constraint, Shape};
use givens_core::language::Language;
use givens_core::solve::solve;
use givens_core::testing::{KILLER_SOLUTION, killer, random_clues, rng};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::soundness::{check, path};
use super::*;
use crate::logic::geometry::Geometry;

const JIGSAW: &str =
    "AAABBBBCC AAAABBBCC DAABBECCC DDDEEECCF DDDEEEFFF DGGEEFFFF DGGGHHHIF GGGHHHIII GHHHIIIII";

fn empty(side: u8, constraints: &[Constraint]) -> Grid {
    Grid::empty(Shape::with_side(side).unwrap()).with_constraints(constraints.to_vec()).unwrap()
}

fn solutions(grid: &Grid) -> givens_core::solve::Solutions {
    solve(grid, 2, &Budget::unlimited()).unwrap()
}

/// A random minimal puzzle with the rules of `empty`.
fn random_variant(empty: &Grid, rng: &mut ChaCha8Rng) -> Grid {
    let mut cells: Vec<Cell> = empty.shape().cells().collect();
    cells.shuffle(rng);
    let mut puzzle = loop {
        let mut start = empty.clone();
        cells[..3].iter().for_each(|&c| start.set(c, rng.random_range(1..=empty.shape().side())));
        if let Some(full) = solutions(&start).first {
            break full;
        }
    };
    for cell in cells {
        let digit = puzzle.get(cell);
        puzzle.set(cell, 0);
        if solutions(&puzzle).count > 1 {
            puzzle.set(cell, digit);
        }
    }
    puzzle
}

/// The sample killer without every `step`th cage, and with the clues that make up for them.
fn thinned_killer(step: usize) -> Grid {
    let cages = killer().constraints().to_vec().into_iter().enumerate();
    empty(9, &Vec::from_iter(cages.filter(|(n, _)| n % step != 0).map(|(_, cage)| cage)))
}

/// Rules with cages of two to five cells, cut from a path that winds down the rows of a full grid.
fn with_strips(side: u8, rng: &mut ChaCha8Rng) -> Grid {
    let shape = Shape::with_side(side).unwrap();
    let full = random_clues(shape, shape.area(), rng);
    let mut cages: Vec<Vec<Cell>> = vec![Vec::new()];
    for Cell { row, column } in shape.cells() {
        // Two rows at a time, so that cages cross the edges of lines as well as of boxes.
        let n = row % 2 * side + column;
        let cell = if row + 1 == side && side % 2 == 1 {
            Cell::new(row, column)
        } else {
            Cell::new(row / 2 * 2 + n % 2, n / 2)
        };
        let cage = &cages[cages.len() - 1];
        if cage.len() >= rng.random_range(3..=5)
            || cage.iter().any(|&c| full.get(c) == full.get(cell))
        {
            cages.push(Vec::new());
        }
        cages.last_mut().unwrap().push(cell);
    }
    let with_sum = |cells: Vec<Cell>| {
        let sum = Some(cells.iter().map(|&cell| u16::from(full.get(cell))).sum());
        Constraint::Cage { cells, sum }
    };
    empty(side, &Vec::from_iter(cages.into_iter().map(with_sum)))
}

fn techniques(rules: &Grid, count: usize) -> HashSet<Technique> {
    let mut rng = rng(1);
    let explanations = (0..count).map(|_| check(&random_variant(rules, &mut rng), Scale::Sukaku));
    explanations.flat_map(|found| found.steps).map(|step| step.technique).collect()
}

#[test]
fn no_step_contradicts_the_solution_where_rules_add_houses_or_limit_digits() {
    let odd = Constraint::Odd { cells: (0..9).map(|n| Cell::new(n, n)).collect() };
    let kinds = [Constraint::X, Constraint::Windoku, Constraint::Disjoint, odd];
    let jigsaw = empty(9, &[]).with_regions(JIGSAW).unwrap();
    let mut used = HashSet::new();
    for rules in kinds.map(|kind| empty(9, &[kind])).iter().chain([&jigsaw]) {
        used.extend(techniques(rules, 2));
    }
    used.extend(techniques(&empty(6, &[Constraint::X]), 10));
    used.extend(techniques(&empty(4, &[Constraint::X]), 10));
    assert!(used.contains(&Technique::GeneralizedIntersection));
    assert!(used.contains(&Technique::ForcingChain));
}

#[test]
fn no_step_swaps_digits_where_cells_are_bound_outside_their_houses() {
    let moves = [Constraint::AntiKnight, Constraint::AntiKing].map(|kind| empty(9, &[kind]));
    let mut used = HashSet::new();
    for rules in moves.iter().chain(&[thinned_killer(2), thinned_killer(3)]) {
        used.extend(techniques(rules, 2));
    }
    assert!(!used.iter().any(|technique| technique.needs_swaps()));
    assert!(used.contains(&Technique::CagePointing));
}

#[test]
fn no_step_on_a_sum_contradicts_the_solution() {
    let (mut rng, mut used, mut hardest) = (rng(4), HashSet::new(), Rating::from_tenths(0));
    for side in [6, 9, 9, 9, 9, 9] {
        let mut puzzle = with_strips(side, &mut rng);
        while let found = solutions(&puzzle)
            && let Some(&cell) = found.differences().first()
        {
            puzzle.set(cell, found.first.unwrap().get(cell));
        }
        let steps = check(&puzzle, Scale::Sukaku).steps;
        for step in steps.into_iter().filter(|step| step.technique.needs_cages()) {
            hardest = hardest.max(step.rating);
            used.insert(step.technique);
        }
    }
    // From 4.4, a step is a difference of innies and outies, or as hard.
    assert!(used.len() == 5 && hardest.tenths() >= 44, "{used:?} {hardest}");
}

#[test]
fn the_9x9_solver_with_its_memory_walks_a_variant_as_the_general_one_does_without() {
    let mut rng = rng(2);
    let jigsaw = empty(9, &[]).with_regions(JIGSAW).unwrap();
    for rules in [killer(), thinned_killer(4), empty(9, &[Constraint::AntiKing]), jigsaw] {
        let puzzle = random_variant(&rules, &mut rng);
        let general = Geometry::of(puzzle.shape()).for_variant(&puzzle).unwrap();
        let usual = Geometry::usual().for_variant(&puzzle).unwrap();
        let plain = path(&general, &puzzle, |solver| solver.forget());
        assert_eq!(path(&usual, &puzzle, |_| {}), plain, "{puzzle:?}");
    }
}

#[test]
fn a_killer_is_explained_by_its_sums_in_both_languages() {
    let first = |technique, language| {
        let steps = explained(&killer(), language).steps;
        steps.into_iter().find(|step| step.technique == technique).unwrap().text
    };
    assert_eq!(
        first(Technique::CageCombination, Language::English),
        "In the cage of 13 at r1c1, r1c1 + r2c1 = 13. With no digit twice in the cage, that is \
         4+9, 5+8 or 6+7. So r1c1 and r2c1 cannot be 1, 2 or 3."
    );
    assert_eq!(
        first(Technique::InniesAndOuties, Language::Spanish),
        "Los números de la caja 4 suman 45. Al restar las jaulas y los números ya conocidos queda \
         r6c3 = 3. Por tanto, r6c3 es 3."
    );
    assert!(check(&killer(), Scale::Classic).solved);
}

#[test]
fn houses_without_a_number_are_named_by_their_cells() {
    let names = |rules: Grid| {
        let steps = explained(&random_variant(&rules, &mut rng(3)), Language::English).steps;
        String::from_iter(steps.into_iter().map(|step| step.text))
    };
    assert!(names(empty(9, &[Constraint::X])).contains("the diagonal r1c9-r9c1"));
    assert!(names(empty(9, &[Constraint::Windoku])).contains("the window at r2c6"));
    assert!(names(empty(9, &[Constraint::Disjoint])).contains("the group r1c1-r7c7"));
    let jigsaw = names(empty(9, &[]).with_regions(JIGSAW).unwrap());
    assert!(jigsaw.contains("the region at r1c4") && !jigsaw.contains("box"));
}

#[test]
fn a_rule_that_no_technique_knows_is_refused_by_name() {
    let thermo = Constraint::Thermo { cells: vec![Cell::new(0, 1), Cell::new(0, 0)] };
    let puzzle = grid(KILLER_SOLUTION).with_constraints([thermo]).unwrap();
    let error = rate(&puzzle, Scale::Sukaku, &Budget::unlimited()).unwrap_err();
    assert_eq!(error.code, ErrorCode::Unsupported);
    assert_eq!(error.message, "rating does not cover this variant (thermo)");
}
