use givens_core::grid::{Cell, Shape, Symmetry};
use givens_core::solve::{solve, unique_solution};
use givens_core::testing::{SAMPLE, grid, random_clues, random_puzzle, rng, shapes};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::*;
use crate::check::{Minimal, Profile};
use crate::compose::{Order, generate};
use crate::logic::Grade;

const TWO_SOLUTIONS: &str =
    "735612..4649385127128479356251963748496827531873154269984231675512746..3367598412";

fn rules(profile: Profile, adjust: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::new(profile);
    adjust(&mut rules);
    rules
}

fn publish() -> Rules {
    Rules::new(Profile::Publish)
}

fn passes(grid: &Grid, rules: &Rules) -> bool {
    check(grid, rules, &Budget::unlimited()).unwrap().is_empty()
}

/// A repair whose edits, and each alternative, are seen to make the puzzle pass.
fn mend(puzzle: &Grid, answer: Option<&Grid>, rules: &Rules, max_edits: u16) -> Repair {
    let repair = repair(puzzle, answer, rules, max_edits, &Budget::unlimited()).unwrap();
    let apply = |edits: &[Edit]| {
        let mut mended = puzzle.clone();
        for edit in edits {
            assert!(edit.from == puzzle.get(edit.cell) && edit.from != edit.to);
            mended.set(edit.cell, edit.to);
        }
        mended
    };
    assert_eq!(apply(&repair.edits), repair.grid);
    assert_eq!(passes(&repair.grid, rules), repair.status != RepairStatus::Impossible);
    for edits in &repair.alternatives {
        assert!(edits.len() == repair.edits.len() && *edits != repair.edits);
        assert!(passes(&apply(edits), rules));
    }
    if repair.status != RepairStatus::Impossible {
        assert_eq!(repair.solution, unique_solution(&repair.grid, &Budget::unlimited()).ok());
    }
    repair
}

fn words(edits: &[Edit]) -> String {
    edits.iter().map(|edit| format!("{}={}", edit.cell, edit.to)).collect::<Vec<_>>().join(" ")
}

pub(super) fn spoil(grid: &mut Grid, rng: &mut ChaCha8Rng) {
    let shape = grid.shape();
    grid.set(shape.cell(rng.random_range(0..shape.area())), rng.random_range(0..=shape.side()));
}

#[test]
fn known_misprints_get_their_known_repairs() {
    let first = "..5..47.23..1.........8.36....75.6...9.....7...7.62....46.3.........1...9.38..5..";
    let second =
        "..3.....4..4..6.2..7.35.9.6..65.9...............1.82..2.5.43.9..4.9..8..3.....1..";
    let judge = SAMPLE.replace("...1.....5", ".........5");
    for (puzzle, edit, others) in
        [(first, "r8c9=3", 0), (second, "r5c5=7", 4), (&judge, "r7c4=1", 0)]
    {
        let repair = mend(&grid(puzzle), None, &publish(), 10);
        assert_eq!((words(&repair.edits), repair.optimal), (edit.to_owned(), true));
        assert_eq!(repair.alternatives.len(), others);
    }
    assert_eq!(words(&mend(&grid(&judge), None, &Rules::default(), 10).edits), "r7c4=1");
}

#[test]
fn one_slip_takes_at_most_one_edit() {
    let mut rng = rng(1);
    for shape in shapes() {
        let count = if shape == Shape::CLASSIC { 200 } else { 10 };
        for puzzle in generate(&Order::new(shape, 1), count, &Budget::unlimited()).unwrap().puzzles
        {
            let mut spoiled = puzzle.grid.clone();
            spoil(&mut spoiled, &mut rng);
            let repair = mend(&spoiled, Some(&puzzle.solution), &publish(), 10);
            assert!(repair.optimal && repair.edits.len() <= 1, "{spoiled}");
            assert!(repair.edits.is_empty() || repair.solution == Some(puzzle.solution));
        }
    }
}

/// Every grid that passes and is exactly `edits` edits away, in the cells from `first` on.
pub(super) fn plain_repairs(
    grid: &mut Grid,
    rules: &Rules,
    edits: usize,
    first: usize,
) -> Vec<Grid> {
    if edits == 0 {
        let is_worth_checking = rules.required_symmetry().holds(grid);
        return Vec::from_iter((is_worth_checking && passes(grid, rules)).then(|| grid.clone()));
    }
    let (shape, mut found) = (grid.shape(), Vec::new());
    for (index, cell) in shape.cells().enumerate().skip(first) {
        let given = grid.get(cell);
        for digit in (0..=shape.side()).filter(|&digit| digit != given) {
            grid.set(cell, digit);
            found.extend(plain_repairs(grid, rules, edits - 1, index + 1));
        }
        grid.set(cell, given);
    }
    found
}

#[test]
fn length_and_preference_match_trying_every_edit() {
    let (mut rng, shape, budget) = (rng(2), Shape::with_side(4).unwrap(), Budget::unlimited());
    let mut lengths = [0; 4];
    for round in 0..120 {
        let rules = rules(Profile::Publish, |rules| {
            rules.symmetry = Some(Symmetry::VARIANTS[round % 8]);
            rules.max_clues = (round % 3 == 0).then_some(8);
            rules.minimal = (round % 7 == 0).then_some(Minimal::Symmetric);
        });
        let mut puzzle = random_clues(shape, rng.random_range(3..10), &mut rng);
        let answer = solve(&puzzle, 1, &budget).unwrap().first.filter(|_| rng.random());
        (0..round % 3).for_each(|_| spoil(&mut puzzle, &mut rng));
        // A clue that the answer shows to be misprinted is set right, even where less would do.
        let answer =
            answer.filter(|answer| crate::check::misprinted_clues(&puzzle, answer).is_none());
        let own = unique_solution(&puzzle, &budget).ok();
        let rank = |mended: &Grid| {
            let solution = unique_solution(mended, &budget).ok();
            let edits =
                puzzle.differences(mended).into_iter().filter(|&cell| puzzle.get(cell) != 0);
            let removals = edits.clone().filter(|&cell| mended.get(cell) == 0).count();
            (solution != answer, solution != own, edits.count() - removals, removals)
        };
        let shortest = (0..=2).find_map(|edits| {
            let repairs = plain_repairs(&mut puzzle.clone(), &rules, edits, 0);
            Some((edits, repairs.iter().map(rank).min()?))
        });
        let repair = mend(&puzzle, answer.as_ref(), &rules, 2);
        let found = repair.optimal.then(|| (repair.edits.len(), rank(&repair.grid)));
        assert_eq!(found, shortest, "{puzzle} {rules:?}");
        lengths[shortest.map_or(3, |(edits, _)| edits)] += 1;
    }
    assert!(!lengths.contains(&0), "{lengths:?}");
}

#[test]
fn an_answer_picks_among_solutions_but_costs_no_edit() {
    let (puzzle, sound) = (grid(TWO_SOLUTIONS), Rules::new(Profile::Sound));
    let solutions = solve(&puzzle, 2, &Budget::unlimited()).unwrap();
    for answer in [&solutions.first, &solutions.second] {
        let repair = mend(&puzzle, answer.as_ref(), &sound, 10);
        assert_eq!((repair.edits.len(), &repair.solution, repair.reason), (1, answer, None));
    }
    for wrong in [solutions.first.unwrap(), puzzle, grid("1234341221434321")] {
        let repair = mend(&grid(SAMPLE), Some(&wrong), &publish(), 10);
        assert_eq!(repair.status, RepairStatus::Unchanged);
        assert!(repair.reason.unwrap().contains("answer is not the solution"));
    }
}

#[test]
fn asymmetric_puzzles_keep_their_solutions() {
    let mut rng = rng(3);
    for profile in [Profile::Publish, Profile::Nikoli].repeat(3) {
        let puzzle = random_puzzle(Shape::CLASSIC, &mut rng);
        let unpaired = puzzle
            .clues()
            .filter(|(cell, _)| puzzle.get(Cell::new(8 - cell.row, 8 - cell.column)) == 0);
        let repair = mend(&puzzle, None, &Rules::new(profile), 40);
        assert_eq!((repair.edits.len(), repair.optimal), (unpaired.count(), true));
        assert_eq!(repair.solution, unique_solution(&puzzle, &Budget::unlimited()).ok());
    }
}

#[test]
fn many_slips_in_a_large_grid_are_mended() {
    let (mut rng, order) = (rng(4), Order::new(Shape::with_side(12).unwrap(), 1));
    let mut puzzle = generate(&order, 1, &Budget::unlimited()).unwrap().puzzles.remove(0).grid;
    (0..6).for_each(|_| spoil(&mut puzzle, &mut rng));
    let repair = mend(&puzzle, None, &publish(), 10);
    assert!(repair.status == RepairStatus::Repaired && repair.edits.len() <= 6, "{repair:?}");
}

#[test]
fn rules_on_difficulty_and_minimality_are_met() {
    for rules in [
        rules(Profile::Publish, |rules| rules.grade = Some(Grade::Easy)),
        rules(Profile::Publish, |rules| rules.grade = Some(Grade::Hard)),
        rules(Profile::Sound, |rules| rules.minimal = Some(Minimal::Clues)),
    ] {
        assert_eq!(mend(&grid(SAMPLE), None, &rules, 10).status, RepairStatus::Repaired);
    }
}

#[test]
fn rules_that_ignore_digits_need_only_a_pattern() {
    let repair = mend(&grid(&"1".repeat(81)), None, &Rules::default(), 81);
    assert_eq!((repair.edits.len(), repair.optimal), (49, true));
    let repair = mend(&grid(&format!("{:.<81}", "11")), None, &Rules::default(), 81);
    assert_eq!(words(&repair.edits), "r9c8=2 r9c9=1");
}

#[test]
fn impossible_comes_with_its_proof() {
    let sound = Rules::new(Profile::Sound);
    let few = rules(Profile::Publish, |rules| rules.max_clues = Some(16));
    let lone_clash = format!("{:.<81}", "1111222233334444555");
    let clashing = SAMPLE.replace('2', "5");
    for (puzzle, rules, max_edits, proof) in [
        (SAMPLE, &few, 81, "fewer than 17 clues has exactly one solution, so no edits will do"),
        (
            &".".repeat(81),
            &publish(),
            10,
            "alone take 17 edits; a max_edits of 17 or more might do",
        ),
        (&lone_clash, &sound, 3, "to allow any solution"),
        (&clashing, &sound, 0, "to allow any solution"),
        (TWO_SOLUTIONS, &sound, 0, "within 0 edits of this one breaks the rules; a max_edits of 1"),
    ] {
        let repair = mend(&grid(puzzle), None, rules, max_edits);
        assert_eq!((repair.status, repair.optimal), (RepairStatus::Impossible, false));
        let reason = repair.reason.unwrap();
        assert!(reason.contains(proof), "{reason}");
    }
}

#[test]
fn a_spent_budget_leaves_the_best_so_far_or_a_timeout() {
    let empty = Grid::empty(Shape::CLASSIC);
    let cut_short = repair(&empty, None, &publish(), 40, &Budget::of_steps(150_000)).unwrap();
    assert_eq!((cut_short.status, cut_short.optimal), (RepairStatus::Repaired, false));
    assert!(passes(&cut_short.grid, &publish()));
    for (grid, max_edits) in [(empty, 17), (Grid::empty(Shape::with_side(25).unwrap()), 99)] {
        let error = repair(&grid, None, &publish(), max_edits, &Budget::of_steps(30_000));
        assert_eq!(error.unwrap_err().code, ErrorCode::Timeout);
    }
}
