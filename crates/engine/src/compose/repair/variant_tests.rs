//! Repairs under constraints.

use givens_core::grid::{Cell, Constraint, Shape, VariantKind};
use givens_core::testing::{KILLER_SOLUTION, grid, killer, rng};
use strum::VariantArray;

use super::tests::{plain_repairs, spoil};
use super::*;
use crate::check::Profile;
use crate::compose::{Order, generate};

fn mend(puzzle: &Grid, answer: Option<&Grid>) -> Repair {
    let (rules, budget) = (Rules::new(Profile::Sound), Budget::unlimited());
    let repair = repair(puzzle, answer, &rules, 4, &budget).unwrap();
    if repair.status != RepairStatus::Impossible {
        assert_eq!(check(&repair.grid, &rules, &budget), Ok(vec![]));
    }
    repair
}

fn with_sum(killer: &Grid, cage: usize, change: u16) -> Grid {
    let mut cages = killer.constraints().to_vec();
    let Constraint::Cage { sum: Some(sum), .. } = &mut cages[cage] else { panic!("no cage") };
    *sum += change;
    killer.clone().with_variant(None, cages).unwrap()
}

#[test]
fn a_variant_gets_the_fewest_clues_that_its_own_rules_need() {
    let x = |clues: &str| grid(clues).with_constraints([Constraint::X]).unwrap();
    let sparse = mend(&x("12.............."), None);
    assert_eq!((sparse.edits.len(), sparse.optimal), (1, true));
    assert_eq!(sparse.grid.constraints(), [Constraint::X]);
    assert_eq!(mend(&sparse.grid, None).status, RepairStatus::Unchanged);
    let clashing = mend(&x("123..3....1....."), None);
    assert_eq!((clashing.edits.len(), clashing.optimal), (1, true));
}

#[test]
fn no_plain_search_finds_a_shorter_repair_of_a_variant() {
    let (mut rng, rules) = (rng(1), Rules::new(Profile::Sound));
    for &kind in VariantKind::VARIANTS.iter().filter(|&&kind| kind != VariantKind::Samurai) {
        let order = Order { variants: vec![kind], ..Order::new(Shape::with_side(4).unwrap(), 1) };
        for mut made in generate(&order, 2, &Budget::unlimited()).unwrap().puzzles {
            (0..2).for_each(|_| spoil(&mut made.grid, &mut rng));
            let mended = mend(&made.grid, None);
            let has_repair =
                |&edits: &usize| !plain_repairs(&mut made.grid, &rules, edits, 0).is_empty();
            let found = (Some(mended.edits.len() + mended.sums.len()), mended.optimal);
            assert_eq!(found, ((0..=2).find(has_repair), true), "{kind}");
        }
    }
}

#[test]
fn one_clue_may_break_a_constraint_by_itself() {
    let odd = Constraint::Odd { cells: vec![Cell::new(0, 1)] };
    let mended = mend(&grid("1234341221434321").with_constraints([odd]).unwrap(), None);
    assert_ne!(mended.grid.get(Cell::new(0, 1)), 2);
}

#[test]
fn a_wrong_sum_is_found_in_any_cage() {
    let (killer, answer) = (killer(), grid(KILLER_SOLUTION));
    for (cage, right) in killer.constraints().iter().enumerate().step_by(5) {
        let wrong = with_sum(&killer, cage, 1);
        let (from, to) = (right.sum().unwrap() + 1, right.sum().unwrap());
        let edit = SumEdit { cells: right.cells().to_vec(), from, to };
        let blind = mend(&wrong, None);
        assert!(blind.sums.iter().chain(&blind.alternative_sums).any(|found| *found == edit));
        let guided = mend(&wrong, Some(&answer));
        assert_eq!((guided.sums, guided.grid, guided.optimal), (vec![edit], killer.clone(), true));
    }
}

#[test]
fn a_wrong_sum_is_found_where_the_cages_leave_cells_out() {
    let killer = killer();
    let gapped = killer.clone().with_variant(None, killer.constraints()[1..].to_vec()).unwrap();
    let mended = mend(&with_sum(&gapped, 0, 30), None);
    assert_eq!((mended.grid, mended.edits), (gapped, vec![]));
}

#[test]
fn two_sums_out_of_reach_are_beyond_repair() {
    let wrong = with_sum(&with_sum(&killer(), 0, 30), 1, 30);
    assert_eq!(mend(&wrong, None).status, RepairStatus::Impossible);
}
