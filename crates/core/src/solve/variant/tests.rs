//! The engine against the reference, on random mixtures of every constraint.

use fearless_simd::Level;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::reference;
use crate::budget::{Budget, Timeout};
use crate::grid::{Cell, Constraint, ConstraintKind, Grid, House, Shape};
use crate::solve::vector::SearchLimits;
use crate::solve::{Solutions, sat};
use crate::testing::{levels, random_clues, rng};

fn solve(level: Level, grid: &Grid, limit: u64, budget: &Budget) -> Result<Solutions, Timeout> {
    super::solve(level, grid, SearchLimits { limit, max_guesses: u64::MAX }, budget)
}

fn count(grid: &Grid, limit: u64) -> Solutions {
    solve(Level::new(), grid, limit, &Budget::unlimited()).unwrap()
}

/// Different cells, which mostly lie near each other.
fn path(shape: Shape, length: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let start = shape.cell(rng.random_range(0..shape.area()));
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.sort_by_cached_key(|cell| {
        cell.row.abs_diff(start.row) + cell.column.abs_diff(start.column) + rng.random_range(0..4)
    });
    cells.truncate(length);
    cells.shuffle(rng);
    cells
}

/// A constraint of this kind, with numbers that `full` would give it.
fn constraint(kind: ConstraintKind, full: &Grid, rng: &mut ChaCha8Rng) -> Constraint {
    use {Constraint as C, ConstraintKind as K};
    let (shape, side) = (full.shape(), full.shape().side());
    let longest = if matches!(kind, K::LittleKiller | K::Arrow) { side + 2 } else { side.min(6) };
    let cells = path(shape, rng.random_range(2..=longest).into(), rng);
    let total = |cells: &[Cell]| cells.iter().map(|&cell| u16::from(full.get(cell))).sum();
    let (pair, sum) = ([cells[0], cells[1]], total(&cells));
    let mut digits: Vec<u8> = cells.iter().map(|&cell| full.get(cell)).collect();
    digits.truncate(rng.random_range(1..=4));
    let value = Some(rng.random_range(2..side)).filter(|_| rng.random());
    match kind {
        K::Region => C::Region { cells },
        K::Odd => C::Odd { cells },
        K::Even => C::Even { cells },
        K::Candidates => C::Candidates { cells, digits },
        K::Cage => C::Cage { cells, sum: Some(sum).filter(|_| rng.random_ratio(7, 8)) },
        K::LittleKiller => C::LittleKiller { cells, sum },
        K::Sandwich => {
            let line = [House::Row, House::Column].choose(rng).unwrap()(rng.random_range(0..side));
            let cells: Vec<Cell> = shape.cells_of(line).collect();
            let filling = cells.split(|&cell| [1, side].contains(&full.get(cell))).nth(1);
            C::Sandwich { sum: total(filling.unwrap()), cells }
        }
        K::Quadruple => C::Quadruple { cells, digits },
        K::WhiteDot => C::WhiteDot { cells: pair, value },
        K::BlackDot => C::BlackDot { cells: pair, value },
        K::SumX => C::SumX { cells: pair },
        K::SumV => C::SumV { cells: pair },
        K::Greater => C::Greater { cells: pair },
        K::Thermo => C::Thermo { cells },
        K::Arrow => C::Arrow { cells, bulb: value.map(|_| 2) },
        K::Palindrome => C::Palindrome { cells },
        K::Renban => C::Renban { cells },
        K::Whisper => C::Whisper { cells, value },
        K::Between => C::Between { cells },
        _ => kind.global().unwrap(),
    }
}

/// `full` with a constraint of this kind. If `is_kept`, one that it keeps, where that can be found.
fn constrain(full: Grid, kind: ConstraintKind, is_kept: bool, rng: &mut ChaCha8Rng) -> Grid {
    let tries = if kind.global().is_some() { 1 } else { 60 };
    let added = (0..tries).filter_map(|_| {
        let constraint = constraint(kind, &full, rng);
        let alone = Grid::from_digits(full.shape(), full.digits())?;
        let alone = alone.with_constraints([constraint.clone()]).ok()?;
        (!is_kept || alone.clashes().next().is_none()).then_some(constraint)
    });
    full.clone().with_constraints(added.take(1)).unwrap()
}

/// Regions that each hold every digit of `full`, and are rarely connected.
fn with_regions(full: Grid, rng: &mut ChaCha8Rng) -> Grid {
    let mut map = vec![' '; full.digits().len()];
    for digit in 1..=full.shape().side() {
        let mut places: Vec<usize> =
            (0..map.len()).filter(|&n| full.digits()[n] == digit).collect();
        places.shuffle(rng);
        places.into_iter().zip('a'..).for_each(|(place, symbol)| map[place] = symbol);
    }
    full.with_regions(&String::from_iter(map)).unwrap()
}

fn with_blanks(mut full: Grid, blanks: usize, rng: &mut ChaCha8Rng) -> Grid {
    path(full.shape(), blanks, rng).into_iter().for_each(|cell| full.set(cell, 0));
    full
}

fn assert_agrees(grid: &Grid) -> usize {
    let expected = reference::solutions(grid);
    let found = count(grid, u64::MAX);
    assert_eq!(found.count, expected.len() as u64, "{grid:?}");
    assert!(found.first.iter().chain(&found.second).all(|shown| expected.contains(shown)));
    assert!(found.count < 2 || found.first != found.second);
    for level in levels() {
        assert_eq!(solve(level, grid, u64::MAX, &Budget::unlimited()).as_ref(), Ok(&found));
    }
    if grid.geometry().relations().is_empty() {
        let learned = sat::solve_variant(grid, 8, &Budget::unlimited()).unwrap();
        assert_eq!(learned.count, found.count.min(8), "{grid:?}");
        assert!(learned.first.iter().all(|shown| expected.contains(shown)));
    }
    expected.len()
}

#[test]
fn any_mixture_of_constraints_has_the_solutions_of_the_reference() {
    let (mut rng, mut counts) = (rng(1), [0; 3]);
    let shapes = [(Shape::with_side(4), 13), (Shape::latin(5), 14), (Shape::with_side(6), 18)];
    for (shape, blanks) in shapes.map(|(shape, blanks)| (shape.unwrap(), blanks)) {
        for &first in
            ConstraintKind::VARIANTS.iter().cycle().take(2 * ConstraintKind::VARIANTS.len())
        {
            let mut full = random_clues(shape, shape.area(), &mut rng);
            if rng.random_ratio(1, 6) {
                full = with_regions(full, &mut rng);
            }
            full = constrain(full, first, rng.random_ratio(2, 3), &mut rng);
            for _ in 0..rng.random_range(0..4) {
                full = constrain(
                    full,
                    *ConstraintKind::VARIANTS.choose(&mut rng).unwrap(),
                    true,
                    &mut rng,
                );
            }
            counts[assert_agrees(&with_blanks(full, blanks, &mut rng)).min(2)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn the_rules_that_hold_everywhere_count_every_4x4_grid() {
    for constraint in ConstraintKind::VARIANTS.iter().filter_map(|kind| kind.global()) {
        let empty = Grid::empty(Shape::with_side(4).unwrap());
        assert_agrees(&empty.with_constraints([constraint]).unwrap());
    }
}

/// With so many solutions the search adds the implied sums, and turns to old branches.
#[test]
fn implied_sums_lose_no_solution() {
    let (mut rng, shape) = (rng(2), Shape::with_side(6).unwrap());
    for _ in 0..6 {
        let mut full = random_clues(shape, shape.area(), &mut rng);
        for kind in [ConstraintKind::Cage, ConstraintKind::LittleKiller].repeat(3) {
            full = constrain(full, kind, true, &mut rng);
        }
        let puzzle = with_blanks(full, 31, &mut rng);
        // Each solution is counted again in a search too short to reach the implied sums.
        fn by_cases(grid: &Grid) -> u64 {
            let found = count(grid, 4);
            let Some(&open) = found.differences().first().filter(|_| !found.exhaustive) else {
                return found.count;
            };
            let mut fuller = grid.clone();
            let with_digit = |digit| {
                fuller.set(open, digit);
                by_cases(&fuller)
            };
            (1..=6).map(with_digit).sum()
        }
        assert_eq!(count(&puzzle, u64::MAX).count, by_cases(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn large_grids_keep_the_solution_that_their_constraints_were_taken_from() {
    let mut rng = rng(3);
    for side in [9, 12, 16] {
        let shape = Shape::with_side(side).unwrap();
        let mut full = random_clues(shape, shape.area(), &mut rng);
        for kind in ConstraintKind::VARIANTS.repeat(2).into_iter().filter(|k| k.global().is_none())
        {
            full = constrain(full, kind, true, &mut rng);
        }
        assert_eq!(assert_agrees(&with_blanks(full.clone(), 12, &mut rng)).min(1), 1);
        let sparse = with_blanks(full, shape.area() * 2 / 3, &mut rng);
        let solution = count(&sparse, 1).first.unwrap();
        assert!(solution.is_full() && solution.clashes().next().is_none(), "{solution:?}");
    }
}

#[test]
fn a_windoku_of_any_side_has_its_hidden_windows() {
    for side in [4, 9, 16] {
        let empty = Grid::empty(Shape::with_side(side).unwrap());
        let windoku = empty.clone().with_constraints([Constraint::Windoku]).unwrap();
        let windows = windoku.geometry().houses().skip(3 * usize::from(side));
        let stated = windows.map(|window| Constraint::Region {
            cells: window.iter().map(|&cell| empty.shape().cell(cell.into())).collect(),
        });
        let solution = count(&empty.clone().with_constraints(stated).unwrap(), 1).first.unwrap();
        assert_eq!(count(&solution.under_variant_of(&windoku), 2).count, 1);
    }
}

#[test]
fn a_spent_budget_is_no_verdict() {
    let x = Grid::empty(Shape::CLASSIC).with_constraints([Constraint::X]).unwrap();
    assert_eq!(solve(Level::new(), &x, u64::MAX, &Budget::of_steps(2_000)), Err(Timeout));
}
