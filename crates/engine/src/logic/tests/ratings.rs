//! Known ratings, ceilings, bounds and refusals.

use givens_core::budget::Timeout;
use givens_core::error::ErrorCode;
use givens_core::grid::{Cell, Shape};
use givens_core::language::Language;
use givens_core::solve::solve;
use givens_core::testing::SAMPLE;
use serde_json::json;
use strum::VariantArray;

use super::*;
use crate::logic::board::{Board, Changes};
use crate::logic::chains::length_bonus;
use crate::logic::deduction::Effect;
use crate::logic::geometry::Geometry;
use crate::logic::patterns::strong_links;

#[test]
fn examples_get_their_ratings_on_both_scales() {
    for Example { puzzle, technique, sukaku, classic } in examples() {
        let difficulty = rated(&puzzle, Scale::Sukaku);
        assert_eq!(difficulty.rating.unwrap().to_string(), sukaku, "{puzzle}");
        assert!(difficulty.techniques.iter().any(|(used, _)| used.to_string() == technique));
        let Difficulty { rating, pearl, diamond, .. } = rated(&puzzle, Scale::Classic);
        let values = [rating, pearl, diamond].map(|value| value.unwrap().to_string());
        assert_eq!(values.join("/"), classic, "{puzzle}");
    }
}

#[test]
fn every_technique_in_use_has_an_example_and_one_name() {
    let used = Technique::VARIANTS.iter().filter(|t| t.is_used(Scale::Sukaku, Shape::CLASSIC));
    assert!(used.clone().map(Technique::to_string).eq(examples().map(|e| e.technique)));
    used.for_each(|technique| assert_eq!(json!(technique), technique.to_string()));
}

#[test]
fn a_difficulty_is_written_as_the_contract_says() {
    let expected = json!({
        "rating": 2.0, "pearl": 1.2, "diamond": 1.2, "grade": "medium",
        "hardest": "direct_hidden_pair", "opening_moves": 6,
        "techniques": {"full_house": 20, "hidden_single": 32, "direct_hidden_pair": 1},
    });
    assert_eq!(json!(rated(&grid(SAMPLE), Scale::Sukaku)), expected);
}

#[test]
fn nested_chains_give_only_a_lower_bound() {
    let expected = json!({
        "rating": null, "at_least": 9.5, "pearl": null, "diamond": 9.7, "grade": "diabolical",
        "hardest": null, "opening_moves": 0,
        "techniques": {"claiming": 1, "dynamic_chains_plus": 12},
    });
    assert_eq!(json!(rated(&grid(NESTED), Scale::Sukaku)), expected);
    let Explanation { steps, solved, at_least } = explained(&grid(NESTED), Language::English);
    assert_eq!((steps.len(), solved, at_least), (13, false, Some(Rating::from_tenths(95))));
}

#[test]
fn a_full_grid_rates_zero() {
    let full = solve(&grid(SAMPLE), 1, &Budget::unlimited()).unwrap().first.unwrap();
    let expected = json!({
        "rating": 0.0, "pearl": 0.0, "diamond": 0.0, "grade": "easy",
        "hardest": null, "techniques": {}, "opening_moves": 0,
    });
    assert_eq!(json!(rated(&full, Scale::Sukaku)), expected);
    assert_eq!(json!(explained(&full, Language::English)), json!({"steps": [], "solved": true}));
}

#[test]
fn a_grid_without_one_solution_is_refused() {
    let budget = Budget::unlimited();
    for puzzle in ["................", "11..............", "123....4........"].map(grid) {
        let rated = rate(&puzzle, Scale::Sukaku, &budget).unwrap_err();
        let explained = explain(&puzzle, Scale::Sukaku, Language::English, None, &budget);
        assert_eq!((rated.code, explained), (ErrorCode::NotUnique, Err(rated)));
    }
}

#[test]
fn a_search_stops_with_its_budget() {
    let rated = rate_unique(&grid(NESTED), Scale::Sukaku, None, &Budget::of_steps(1_000));
    assert_eq!(rated, Err(Timeout));
}

#[test]
fn a_ceiling_changes_nothing_below_it_and_gives_a_true_bound_above() {
    for Example { puzzle, .. } in examples() {
        let whole = rated(&puzzle, Scale::Sukaku);
        let rating = whole.rating.unwrap();
        for ceiling in [0, 14, 24, 42, 55, 62, rating.tenths() - 1, rating.tenths()] {
            let ceiling = Rating::from_tenths(ceiling);
            let cut = rate_unique(&puzzle, Scale::Sukaku, Some(ceiling), &Budget::unlimited());
            let cut = cut.unwrap();
            if rating <= ceiling {
                assert_eq!(cut, whole);
            } else {
                assert!(cut.rating.is_none() && cut.grade.is_none_or(|g| Some(g) == whole.grade));
                assert!(cut.at_least.is_some_and(|bound| ceiling < bound && bound <= rating));
            }
        }
    }
}

#[test]
fn the_highest_chain_values_allow_for_every_node() {
    use Technique::*;
    let (of_a_digit, of_all) = (81, 729);
    let largest = [
        (&[XCycle, XChain, Nishio][..], 2 * of_a_digit),
        (&[YCycle], 4 * 81),
        (&[MixedCycle, ForcingChain], 2 * of_all),
        (&[CellForcingChains, HouseForcingChains, DynamicChains, DynamicChainsPlus], 9 * of_all),
    ];
    for (techniques, nodes) in largest {
        techniques
            .iter()
            .for_each(|t| assert_eq!(t.highest(), t.lowest().plus(length_bonus(nodes))));
    }
}

/// Every puzzle of side 4 is equivalent to a part of one of these grids. One that is minimal has at
/// most seven clues, and a further clue takes no hidden single away.
#[test]
fn hidden_singles_solve_every_puzzle_of_side_four() {
    let sudokus = [Shape::with_side(4), Shape::with_side(4), Shape::latin(4), Shape::latin(4)];
    let grids = ["1234341221434321", "1234341223414123", "1234341221434321", "1234234134124123"];
    for (shape, full) in sudokus.into_iter().flatten().zip(grids.map(grid)) {
        let ratings = (0..1u32 << 16).filter(|kept| kept.count_ones() <= 7).filter_map(|kept| {
            let digits = (0..).zip(full.digits()).map(|(i, &digit)| digit * (kept >> i & 1) as u8);
            let puzzle = Grid::from_digits(shape, &Vec::from_iter(digits)).unwrap();
            rate(&puzzle, Scale::Sukaku, &Budget::unlimited()).ok().map(|d| d.rating.unwrap())
        });
        assert_eq!(ratings.max(), Some(highest_rating(shape)));
    }
}

/// The places in box 9 form an L. Its corner counts for the end in column 9, which leaves r8c8
/// alone as the free end, seen by r2c8.
#[test]
fn the_corner_of_a_grouped_link_may_count_for_either_end() {
    let places = [".....111.", "1..1...1.", "1...1.1..", "..1......", "...1..11."]
        .into_iter()
        .chain([".....1..1", "....1...1", ".1.....11", ".1.11...."]);
    let mut board = Board::new(Geometry::usual(), &Grid::empty(Shape::CLASSIC));
    for (cell, mark) in places.flat_map(str::chars).enumerate() {
        if mark == '.' {
            board.remove(cell, 0);
        }
    }
    let step = strong_links::find_three(&board, Changes::everything(board.geometry)).unwrap();
    let victim = Shape::CLASSIC.index(Cell::new(1, 7));
    assert_eq!((step.rating.tenths(), step.effect), (57, Effect::Remove(vec![(victim, 1)])));
}
