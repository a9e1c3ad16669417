//! Where the constraints that list no cells apply.

use std::collections::HashSet;

use super::constraint::Constraint;
use crate::grid::cell::Cell;
use crate::grid::house::House;
use crate::grid::shape::Shape;

/// The houses that `constraint` adds without listing them: diagonals, windows or disjoint groups.
/// Each grid of an overlap has its own.
pub fn global_houses(constraint: &Constraint, shape: Shape) -> Vec<Vec<Cell>> {
    let houses = houses_of_one_grid(constraint, shape);
    if !shape.is_overlap() {
        return houses;
    }
    let moved =
        |house: &Vec<Cell>, corner| house.iter().map(|cell| cell.in_grid_at(corner)).collect();
    shape.grids().flat_map(|corner| houses.iter().map(move |house| moved(house, corner))).collect()
}

fn houses_of_one_grid(constraint: &Constraint, shape: Shape) -> Vec<Vec<Cell>> {
    let side = shape.side();
    let falling = || (0..side).map(|n| Cell::new(n, n)).collect();
    let rising = || (0..side).map(|n| Cell::new(n, side - 1 - n)).collect();
    match constraint {
        Constraint::X => vec![falling(), rising()],
        Constraint::Diagonal => vec![falling()],
        Constraint::Antidiagonal => vec![rising()],
        Constraint::Windoku => {
            let width = side.isqrt();
            let starts = (0..width - 1).map(|n| 1 + n * (width + 1));
            let window = |top, left| {
                (0..side).map(|n| Cell::new(top + n / width, left + n % width)).collect()
            };
            let band = |top| starts.clone().map(move |left| window(top, left));
            starts.clone().flat_map(band).collect()
        }
        Constraint::Disjoint => {
            let mut groups = vec![Vec::new(); usize::from(side)];
            for cells in (0..side).map(|n| shape.cells_of(House::Box(n))) {
                groups.iter_mut().zip(cells).for_each(|(group, cell)| group.push(cell));
            }
            groups
        }
        _ => Vec::new(),
    }
}

/// The pairs of cells that `constraint` speaks of without listing them, each in reading order.
/// Among `all` the constraints of the puzzle may be marks that exempt a pair.
pub(crate) fn global_pairs(
    constraint: &Constraint,
    all: &[Constraint],
    shape: Shape,
) -> Vec<[Cell; 2]> {
    use Constraint::*;
    /// Steps down and to the right.
    type Moves = &'static [(u8, i8)];
    const NEIGHBOURS: Moves = &[(0, 1), (1, 0)];
    let (moves, exempts): (Moves, fn(&Constraint) -> bool) = match constraint {
        AntiKnight => (&[(1, -2), (1, 2), (2, -1), (2, 1)], |_| false),
        // A king's other moves stay in a row or a column.
        AntiKing => (&[(1, -1), (1, 1)], |_| false),
        NonConsecutive | AllBlackDots => {
            (NEIGHBOURS, |mark| matches!(mark, WhiteDot { .. } | BlackDot { .. }))
        }
        AllXv => (NEIGHBOURS, |mark| matches!(mark, SumX { .. } | SumV { .. })),
        _ => return Vec::new(),
    };
    let marks = all.iter().filter(|mark| exempts(mark)).map(Constraint::cells);
    let exempt: HashSet<[Cell; 2]> =
        marks.map(|cells| [cells[0].min(cells[1]), cells[0].max(cells[1])]).collect();
    let mut pairs = Vec::with_capacity(shape.area() * moves.len());
    for from in shape.cells() {
        for &(down, right) in moves {
            let to = Cell::new(from.row + down, from.column.wrapping_add_signed(right));
            if shape.contains(to) && !exempt.contains(&[from, to]) {
                pairs.push([from, to]);
            }
        }
    }
    pairs
}

/// The cells of the houses that a windoku implies, one house after another. On a 9x9 grid, rows 2 to 4
/// hold each digit three times and their two windows hold it twice, so their other nine cells are a
/// house. The same goes for columns, and for the cells that are then left.
pub(super) fn hidden_windows(shape: Shape) -> Vec<Cell> {
    let period = shape.side().isqrt() + 1;
    let band = |line: u8| if line.is_multiple_of(period) { 0 } else { 1 + line / period };
    let window = |cell: &Cell| [band(cell.row), band(cell.column)];
    let mut cells: Vec<Cell> = shape.cells().filter(|cell| window(cell).contains(&0)).collect();
    cells.sort_by_key(window);
    cells
}
