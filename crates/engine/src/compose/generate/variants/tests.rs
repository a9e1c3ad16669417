//! Variants made to order.

use givens_core::budget::Budget;
use givens_core::grid::VariantKind::*;
use givens_core::grid::{Cell, Constraint, ConstraintKind, Grid, House, Shape, VariantKind};
use givens_core::solve::solve;
use strum::VariantArray;

use super::regions::is_connected;
use crate::check::check;
use crate::compose::{Generated, Order, generate};
use crate::logic::{Grade, Scale, Technique, rate};

fn order(side: u8, variants: &[VariantKind]) -> Order {
    let shape = Shape::with_side(side).or(Shape::latin(side)).unwrap();
    Order { variants: variants.to_vec(), ..Order::new(shape, 1) }
}

/// Makes one puzzle, and checks that it passes, and has each kind of rule that was ordered.
fn make(order: &Order) -> Grid {
    let budget = Budget::unlimited();
    let Generated { grid, solution, .. } = generate(order, 1, &budget).unwrap().puzzles.remove(0);
    assert_eq!(check(&grid, &order.rules, &budget), Ok(vec![]), "{grid:?}");
    assert_eq!(solve(&grid, 2, &budget).unwrap().unique(), Some(&solution));
    let has = |kind| grid.constraints().iter().any(|constraint| constraint.kind() == kind);
    for &kind in VariantKind::VARIANTS {
        let is_there = match kind {
            X => has(ConstraintKind::X),
            Windoku => has(ConstraintKind::Windoku),
            Jigsaw => grid.regions().is_some(),
            Killer => has(ConstraintKind::Cage),
            OddEven => has(ConstraintKind::Odd) || has(ConstraintKind::Even),
            _ => grid.shape() == Shape::SAMURAI,
        };
        assert_eq!(is_there, order.has(kind), "{kind} in {grid:?}");
    }
    grid
}

fn are_connected(cells: &[Cell], shape: Shape) -> bool {
    is_connected(cells.iter().map(|&cell| shape.index(cell)).collect(), shape.side().into())
}

#[test]
fn each_variant_is_made_to_each_grade() {
    for &kind in VariantKind::VARIANTS {
        for &grade in Grade::VARIANTS {
            let mut order = order(9, &[kind]);
            order.rules.grade = Some(grade);
            let rated = rate(&make(&order), Scale::Sukaku, &Budget::unlimited()).unwrap();
            assert_eq!(rated.grade, Some(grade), "{kind}");
        }
    }
}

#[test]
fn variants_combine_and_come_in_other_sizes() {
    make(&order(9, &[Killer, X]));
    make(&order(9, &[Jigsaw, X, OddEven]));
    make(&order(6, &[Killer, Jigsaw]));
    make(&order(4, &[Killer]));
    make(&order(4, &[Windoku]));
    make(&order(12, &[Killer]));
}

#[test]
fn regions_and_cages_are_connected_and_cages_fill_the_grid() {
    for side in [5, 6, 7, 9] {
        let grid = make(&order(side, &[Jigsaw, Killer]));
        let (shape, cages) = (grid.shape(), grid.constraints().iter().map(Constraint::cells));
        assert!((0..side).all(|n| are_connected(&grid.cells_of(House::Box(n)), shape)));
        assert!(cages.clone().all(|cage| are_connected(cage, shape)), "{grid:?}");
        assert_eq!(cages.map(<[Cell]>::len).sum::<usize>(), shape.area());
        assert_eq!((grid.sum_faults(), grid.clue_count()), (vec![], 0));
    }
}

#[test]
fn the_clues_need_the_rule_and_cover_no_mark() {
    for kind in [X, Windoku, OddEven] {
        let grid = make(&order(9, &[kind]));
        let classic = Grid::from_digits(grid.shape(), grid.digits()).unwrap();
        assert_eq!(solve(&classic, 2, &Budget::unlimited()).unwrap().count, 2);
        let mut marked = grid.constraints().iter().flat_map(Constraint::cells);
        assert!(marked.all(|&cell| grid.get(cell) == 0));
    }
}

#[test]
fn a_killer_gets_the_clues_and_the_technique_that_are_asked_for() {
    let mut order = order(9, &[Killer]);
    (order.rules.min_clues, order.technique) = (Some(4), Some(Technique::InniesAndOuties));
    let grid = make(&order);
    let rated = rate(&grid, Scale::Sukaku, &Budget::unlimited()).unwrap();
    assert!(grid.clue_count() >= 4 && rated.techniques.get(Technique::InniesAndOuties) > 0);
}

#[test]
fn an_order_that_cannot_be_met_is_refused_with_its_cause() {
    let refusal = |order: Order| generate(&order, 1, &Budget::unlimited()).unwrap_err().to_string();
    let needing = |technique, order| Order { technique: Some(technique), ..order };
    assert!(refusal(order(6, &[Windoku])).contains("needs a side of 4, 9 or 16"));
    assert!(refusal(order(25, &[Killer])).contains("up to 16x16"));
    assert!(refusal(needing(Technique::Bug, order(9, &[Killer]))).contains("bug is not used"));
    assert!(refusal(needing(Technique::CagePointing, order(9, &[X]))).contains("is not used"));
    assert!(refusal(needing(Technique::CagePointing, order(9, &[]))).contains("is not used"));
    let pattern = Some(make(&order(9, &[])));
    assert!(refusal(Order { pattern, ..order(9, &[X]) }).contains("a pattern"));
}
