use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;

use givens_core::grid::{Grid, Shape, Symmetry};
use givens_core::solve::unique_solution;
use givens_core::testing::{SAMPLE, grid, shapes};
use strum::VariantArray;

use super::*;
use crate::check::{Minimal, Profile, Rules, check};
use crate::logic::{Grade, Rating, Scale, Technique, rate};
use crate::structure::fingerprint;

fn order(adjust: impl FnOnce(&mut Order)) -> Order {
    let mut order = Order::new(Shape::CLASSIC, 1);
    adjust(&mut order);
    order
}

/// The puzzles of an order, each held to the rules, and no two equivalent.
fn checked(order: &Order, count: usize) -> Delivery {
    let budget = Budget::unlimited();
    let batch = generate(order, count, &budget).unwrap();
    let mut seen = HashSet::new();
    for Generated { grid, solution, difficulty } in &batch.puzzles {
        assert_eq!(check(grid, &order.rules, &budget), Ok(vec![]), "{grid}");
        assert_eq!(unique_solution(grid, &budget).as_ref(), Ok(solution));
        assert_eq!(difficulty.is_some(), order.needs_rating());
        assert!(seen.insert(fingerprint(grid, &budget).unwrap()), "{grid} is a repeat");
    }
    batch
}

fn made(order: &Order, count: usize) -> Vec<Generated> {
    let batch = checked(order, count);
    assert_eq!((batch.puzzles.len(), batch.shortfall), (count, None), "{order:?}");
    batch.puzzles
}

#[test]
fn every_shape_gets_every_symmetry() {
    for shape in shapes() {
        for &symmetry in Symmetry::VARIANTS {
            made(&order(|o| (o.shape, o.rules.symmetry) = (shape, Some(symmetry))), 2);
        }
    }
    made(&Order::new(Shape::with_side(12).unwrap(), 1), 1);
}

#[test]
fn puzzles_are_unique_even_where_the_rules_ignore_digits() {
    made(&order(|o| o.rules = Rules::new(Profile::Nikoli)), 20);
}

#[test]
fn clue_ranges_and_minimality_are_met() {
    for clues in [22, 23, 31, 60] {
        made(&order(|o| (o.rules.min_clues, o.rules.max_clues) = (Some(clues), Some(clues))), 1);
    }
    for &minimal in Minimal::VARIANTS {
        made(&order(|o| o.rules.minimal = Some(minimal)), 2);
    }
    let six = Shape::with_side(6).unwrap();
    made(&order(|o| (o.shape, o.rules.max_clues) = (six, Some(8))), 1);
}

#[test]
fn grades_ratings_and_techniques_are_met() {
    for &grade in Grade::VARIANTS {
        for puzzle in made(&order(|o| o.rules.grade = Some(grade)), 2) {
            let difficulty = rate(&puzzle.grid, Scale::Sukaku, &Budget::unlimited()).unwrap();
            assert_eq!(puzzle.difficulty, Some(difficulty));
        }
    }
    let lowest = Some(Rating::from_tenths(10));
    made(&order(|o| (o.rules.max_rating, o.rules.max_clues) = (lowest, Some(80))), 1);
    for puzzle in made(&order(|o| o.technique = Some(Technique::XyWing)), 2) {
        let difficulty = rate(&puzzle.grid, Scale::Sukaku, &Budget::unlimited()).unwrap();
        assert!(difficulty.techniques.get(Technique::XyWing) > 0);
        assert_eq!(difficulty.rating, Some(Rating::from_tenths(42)));
    }
}

#[test]
fn clues_stand_exactly_on_the_pattern() {
    let heart = "1...1...1.11...11.1..1.1..11...1...11.......1.1.....1...1...1.....1.1...1.1.1.1.1";
    let mirror = Some(Symmetry::MirrorVertical);
    for (pattern, symmetry) in [(SAMPLE, None), ("1..1.1....1.1..1", None), (heart, mirror)] {
        let pattern = grid(pattern);
        let order = order(|o| {
            (o.shape, o.rules.symmetry) = (pattern.shape(), symmetry);
            o.pattern = Some(pattern.clone());
        });
        let places = |grid: &Grid| grid.clues().map(|(cell, _)| cell).collect::<Vec<_>>();
        assert!(made(&order, 2).iter().all(|puzzle| places(&puzzle.grid) == places(&pattern)));
    }
}

#[test]
fn neither_threads_nor_count_change_the_puzzles() {
    let four = Shape::with_side(4).unwrap();
    for (order, count) in [
        (order(|_| {}), 100),
        (order(|o| o.rules.max_clues = Some(23)), 4),
        (order(|o| o.pattern = Some(grid(SAMPLE))), 4),
        (order(|o| o.shape = four), 12),
    ] {
        let on_threads = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| made(&order, count))
        };
        let puzzles = on_threads(1);
        assert_eq!(on_threads(3), puzzles);
        assert_eq!(made(&order, 1), puzzles[..1]);
        assert_eq!(made(&order, count / 2), puzzles[..count / 2]);
        assert_ne!(made(&Order { seed: 2, ..order }, count), puzzles);
    }
}

#[test]
fn small_shapes_run_out_with_a_reason() {
    let four = Shape::with_side(4).unwrap();
    // The 4x4 puzzles of four clues are known to fall into 13 classes.
    let sparsest = order(|o| {
        (o.shape, o.rules) = (four, Rules::new(Profile::Sound));
        o.rules.max_clues = Some(4);
    });
    let batch = checked(&sparsest, 1_000);
    assert_eq!((batch.puzzles.len(), batch.shortfall), (13, Some(Shortfall::Exhausted)));
    made(&order(|o| o.shape = four), 50);
    let mut dense = Order::new(four, 1);
    (dense.rules.minimal, dense.rules.min_clues) = (Some(Minimal::Clues), Some(12));
    let batch = checked(&dense, 1);
    assert_eq!(batch, Delivery { puzzles: vec![], shortfall: Some(Shortfall::Exhausted) });
}

#[test]
fn a_spent_budget_leaves_what_was_made() {
    let reported = AtomicUsize::new(0);
    let progress = |ready| assert!(reported.swap(ready, Relaxed) < ready);
    let budget = Budget::of_steps(20_000);
    let batch =
        generate_with_progress(&order(|_| {}), 10_000, &budget, &|_, _| false, &progress).unwrap();
    assert_eq!(batch.shortfall, Some(Shortfall::Timeout));
    assert!(!batch.puzzles.is_empty());
    assert_eq!(reported.into_inner(), batch.puzzles.len());

    let large = order(|o| (o.shape, o.rules.max_clues) = (Shape::with_side(25).unwrap(), Some(99)));
    for order in [large, order(|o| o.rules.max_clues = Some(17))] {
        let batch = generate(&order, 1, &Budget::of_steps(20_000));
        assert_eq!(batch, Ok(Delivery { puzzles: vec![], shortfall: Some(Shortfall::Timeout) }));
    }
}

#[test]
fn the_impossible_is_refused_with_its_reason() {
    fn tenths(tenths: u16) -> Option<Rating> {
        Some(Rating::from_tenths(tenths))
    }
    fn pattern(order: &mut Order, text: &str) {
        order.pattern = Some(grid(&format!("{text:.<81}")));
        order.rules = Rules::new(Profile::Sound);
    }
    type Adjust = fn(&mut Order);
    let cases: [(Adjust, &str); _] = [
        (|o| o.rules.max_clues = Some(16), "fewer than 17 clues"),
        (|o| o.rules.min_clues = Some(33), "min_clues is 33, above the 32"),
        (|o| o.rules.min_clues = Some(82), "has 81 cells"),
        (
            |o| {
                o.rules.symmetry = Some(Symmetry::Rotate90);
                (o.rules.min_clues, o.rules.max_clues) = (Some(22), Some(23));
            },
            "no pattern with rotate90 symmetry has 22 to 23 clues",
        ),
        (|o| (o.rules.grade, o.rules.min_rating) = (Some(Grade::Easy), tenths(20)), "at most 1.4"),
        (|o| o.rules.min_rating = tenths(200), "none gets 20.0"),
        (|o| o.rules.max_rating = tenths(5), "full_house is worth 1.0"),
        (
            |o| (o.rules.grade, o.technique) = (Some(Grade::Medium), Some(Technique::XWing)),
            "x_wing is worth 3.2",
        ),
        (
            |o| (o.rules.scale, o.technique) = (Scale::Classic, Some(Technique::Skyscraper)),
            "not used on the classic scale",
        ),
        (|o| o.pattern = Some(grid("1..............1")), "the pattern is 4x4"),
        (|o| o.pattern = Some(grid(&"1".repeat(81))), "81 clues, but max_clues is 32"),
        (|o| o.pattern = Some(grid(&SAMPLE.replacen('5', ".", 1))), "its partner r1c4 is empty"),
        (|o| pattern(o, "1111"), "the pattern has 4 clues"),
        (|o| pattern(o, &"1".repeat(63)), "leaves row 8 and row 9 empty"),
        (
            |o| {
                pattern(o, &"1".repeat(72));
                o.rules.minimal = Some(Minimal::Clues);
            },
            "the pattern fills row 1",
        ),
    ];
    for (adjust, reason) in cases {
        let order = order(adjust);
        let refusal = order.plan().map(drop).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
        assert_eq!(generate(&order, 1, &Budget::unlimited()), Err(refusal));
    }
}
