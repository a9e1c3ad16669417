//! Latin squares: building one, reducing one, and counting them.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid, Shape};
use givens_core::solve::solve;

use super::permutation::{Permutation, classes, conjugate, permutations};

/// The Latin square whose rows each shift the one above a place to the left, or `None` unless
/// `order` is 1 to [`Shape::MAX_SIDE`]. It is in reduced form.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::census::*; }
/// assert_eq!(givens::latin_square(3).unwrap().to_string(), "123231312");
/// ```
pub fn latin_square(order: u8) -> Option<Grid> {
    Some(filled(Shape::latin(order)?, |Cell { row, column }| (row + column) % order + 1))
}

/// A Latin square with its columns, then its rows, reordered so that the first row and the first
/// column count upwards; or `None` if `square` has a blank or repeats a digit in a row or column.
///
/// Boxes play no part, and the result has none.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::census::*; }
/// let sudoku = "2143341213244231".parse()?;
/// assert_eq!(givens::reduce_latin_square(&sudoku).unwrap().to_string(), "1234241331424321");
/// # Ok::<(), givens::CaseError>(())
/// ```
pub fn reduce_latin_square(square: &Grid) -> Option<Grid> {
    let square = Grid::from_digits(Shape::latin(square.shape().side())?, square.digits())?;
    (square.is_full() && square.clashes().next().is_none()).then(|| reduce(&square, 0))
}

fn filled(shape: Shape, digit: impl Fn(Cell) -> u8) -> Grid {
    let mut grid = Grid::empty(shape);
    shape.cells().for_each(|cell| grid.set(cell, digit(cell)));
    grid
}

/// The reduced form in which row `top` comes first.
fn reduce(square: &Grid, top: u8) -> Grid {
    let shape = square.shape();
    let at = |row, column| square.get(Cell::new(row, column)) - 1;
    let left =
        (0..shape.side()).find(|&column| at(top, column) == 0).expect("a row holds each digit");
    let mut reduced = Grid::empty(shape);
    for (Cell { row, column }, digit) in square.clues() {
        reduced.set(Cell::new(at(row, left), at(top, column)), digit);
    }
    reduced
}

fn shape(order: u8) -> Shape {
    Shape::latin(order).expect("the census counts only small orders")
}

/// The first row and the first column in order, and blanks elsewhere.
fn border(order: u8) -> Grid {
    filled(
        shape(order),
        |Cell { row, column }| if row.min(column) == 0 { row + column + 1 } else { 0 },
    )
}

/// The number of reduced squares. Second rows that are conjugate, as permutations of the first, can
/// be completed in equally many ways, so the solver counts for one of each cycle type.
pub(super) fn count_reduced(order: u8, budget: &Budget) -> Result<u128, Timeout> {
    let all = permutations(order);
    let can_follow = |row: &Permutation| {
        order == 1 || (row[0] == 1 && (0..order).all(|i| row[usize::from(i)] != i))
    };
    let second_rows: Vec<Permutation> = all.iter().copied().filter(can_follow).collect();
    let cycle_types = classes(&second_rows, |&row| {
        budget.spend(all.len() as u32 / 16)?;
        Ok(all.iter().map(move |names| conjugate(&row, names)))
    })?;
    let mut count = 0;
    for (row, alike) in cycle_types {
        let mut grid = border(order);
        (1..order).for_each(|column| grid.set(Cell::new(1, column), row[usize::from(column)] + 1));
        count += alike as u128 * u128::from(solve(&grid, u64::MAX, budget)?.count);
    }
    Ok(count)
}

/// The number of squares that no reordering of rows, columns and digits makes the same. A square's
/// reduced isotopes differ only in how the digits are named and in which row is on top.
pub(super) fn count_isotopy_classes(order: u8, budget: &Budget) -> Result<usize, Timeout> {
    let mut squares = Vec::new();
    complete(&mut border(order), &mut squares, budget)?;
    let namings = permutations(order);
    let isotopes = |square: &Grid| {
        let mut isotopes = Vec::new();
        for names in &namings {
            budget.spend(u32::from(order))?;
            let renamed =
                filled(square.shape(), |cell| names[usize::from(square.get(cell)) - 1] + 1);
            isotopes.extend((0..order).map(|top| reduce(&renamed, top)));
        }
        Ok(isotopes)
    };
    Ok(classes(&squares, isotopes)?.len())
}

/// Lists every way to fill the blanks of a Latin square.
fn complete(grid: &mut Grid, squares: &mut Vec<Grid>, budget: &Budget) -> Result<(), Timeout> {
    budget.spend(1)?;
    let shape = grid.shape();
    let Some(cell) = grid.digits().iter().position(|&digit| digit == 0).map(|i| shape.cell(i))
    else {
        squares.push(grid.clone());
        return Ok(());
    };
    let seen = (0..shape.side()).flat_map(|i| [Cell::new(cell.row, i), Cell::new(i, cell.column)]);
    let used = seen.fold(0u32, |used, other| used | 1 << grid.get(other));
    for digit in (1..=shape.side()).filter(|digit| used >> digit & 1 == 0) {
        grid.set(cell, digit);
        complete(grid, squares, budget)?;
    }
    grid.set(cell, 0);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use givens_core::testing::{disguise, grid, rng};

    #[test]
    fn squares_of_every_order_are_built_and_reduced() {
        let mut rng = rng(1);
        for order in 1..=Shape::MAX_SIDE {
            let square = latin_square(order).unwrap();
            assert_eq!(reduce_latin_square(&square).as_ref(), Some(&square));
            let shuffled = disguise(&square, &mut rng);
            let reduced = reduce_latin_square(&shuffled).unwrap();
            assert!(reduced.is_full() && reduced.clashes().next().is_none());
            assert!(border(order).clues().all(|(cell, digit)| reduced.get(cell) == digit));
        }
        assert_eq!([0, 26].map(latin_square), [None, None]);
    }

    #[test]
    fn only_rows_and_columns_decide_what_is_latin() {
        assert_eq!(reduce_latin_square(&grid("1234234134124123")), latin_square(4));
        for not_latin in ["123423413412412.", "1234123434124123", "1134234134124223"] {
            assert_eq!(reduce_latin_square(&grid(not_latin)), None, "{not_latin}");
        }
    }
}
