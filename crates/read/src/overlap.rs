//! The cells of a samurai, or of other 9x9 grids that share boxes, however a file gives them.

use givens_core::grid::{Cell, OUTSIDE, Shape};

use crate::alphabet::Mark;
use crate::messages::OverlapFault;

/// The most rows or columns of an overlap.
pub(crate) const MAX_EXTENT: usize = 45;

pub(crate) const GAP: Mark = Mark::Symbol(OUTSIDE);

/// The rows and the columns of a samurai.
const SAMURAI_EXTENT: usize = 21;

/// The value of `overlap`, as a member or a column holds it: `"samurai"`, `["r1c1", "r7c7"]`, `r1c1 r7c7`.
pub(crate) fn named(text: &str) -> Result<Shape, OverlapFault> {
    let words = text.split(|found: char| !found.is_alphanumeric()).filter(|word| !word.is_empty());
    let shape = match &Vec::from_iter(words.take(64))[..] {
        [name] if name.eq_ignore_ascii_case("samurai") => Some(Shape::SAMURAI),
        words => {
            let corners: Option<Vec<_>> = words.iter().map(|word| Cell::parse(word)).collect();
            corners.and_then(|corners| Shape::overlapping(&corners))
        }
    };
    shape.ok_or_else(|| OverlapFault::Unknown { found: text.chars().take(60).collect() })
}

/// The overlap that `marks` are, if they are any, where the file names none.
pub(crate) fn shape_of(marks: &[Mark]) -> Result<Option<Shape>, OverlapFault> {
    if marks.len() == Shape::SAMURAI.area() {
        return Ok(Some(Shape::SAMURAI));
    }
    if marks.iter().filter(|&&mark| mark == GAP).count() < 9 {
        // Half the clues of a 21x21 sudoku are above 9. A few such marks are slips in a samurai.
        let above = |least| marks.iter().filter(|mark| mark.value() > least).count();
        let is_samurai =
            marks.len() == SAMURAI_EXTENT.pow(2) && above(0) > 50 && 10 * above(9) < above(0);
        return Ok(is_samurai.then_some(Shape::SAMURAI));
    }
    let of_width = |width: usize| {
        let (height, rest) = (marks.len() / width, marks.len() % width);
        let has_cell =
            |cell: Cell| marks[usize::from(cell.row) * width + usize::from(cell.column)] != GAP;
        let shape = (rest == 0).then(|| covering(height, width, has_cell)).flatten()?;
        shape.cells().all(has_cell).then_some(shape)
    };
    match Vec::from_iter((9..=MAX_EXTENT).step_by(3).filter_map(of_width))[..] {
        [shape] => Ok(Some(shape)),
        // Then the cell that is out of place can be named.
        [] if marks.len() == SAMURAI_EXTENT.pow(2) => Ok(Some(Shape::SAMURAI)),
        _ if marks.len() < 144 => Ok(None),
        _ => Err(OverlapFault::NoGrids { count: marks.len() }),
    }
}

/// The overlap that takes up just those boxes of a rectangle in which some place `has_cell`. Every nine
/// such boxes that make a square are a grid.
pub(crate) fn covering(
    height: usize,
    width: usize,
    has_cell: impl Fn(Cell) -> bool,
) -> Option<Shape> {
    let fits = |extent: usize| extent.is_multiple_of(3) && (9..=MAX_EXTENT).contains(&extent);
    (fits(height) && fits(width)).then_some(())?;
    let three = |corner: Cell, step: u8| {
        (0..9).map(move |n| Cell::new(n / 3 * step, n % 3 * step).in_grid_at(corner))
    };
    let starts = |height: usize, width: usize| {
        let in_row =
            move |row| (0..width as u8).step_by(3).map(move |column| Cell::new(row, column));
        (0..height as u8).step_by(3).flat_map(in_row)
    };
    let boxes =
        Vec::from_iter(starts(height, width).filter(|&start| three(start, 1).any(&has_cell)));
    let is_grid =
        |&corner: &Cell| three(corner, 3).all(|start| boxes.binary_search(&start).is_ok());
    let shape = Shape::overlapping(&Vec::from_iter(starts(height - 6, width - 6).filter(is_grid)))?;
    let has_gaps = shape.area() < height * width;
    let is_as_large = (usize::from(shape.height()), usize::from(shape.width())) == (height, width);
    (has_gaps && is_as_large && shape.area() == 9 * boxes.len()).then_some(shape)
}

/// A grid of `shape` that its outline does not show, because the others cover it.
pub(crate) fn hidden_grid(shape: Shape) -> Option<Cell> {
    shape.grids().find(|&own| {
        let is_covered = |cell: Cell| {
            shape
                .grids()
                .any(|other| other != own && cell.in_grid_at(own).within_grid_at(other).is_some())
        };
        Shape::CLASSIC.cells().all(is_covered)
    })
}

/// The marks in the grids of `shape`, given those or the whole rectangle round them.
pub(crate) fn cells(marks: Vec<Mark>, shape: Shape) -> Result<Vec<Mark>, OverlapFault> {
    let (count, area, height, width) = (marks.len(), shape.area(), shape.height(), shape.width());
    if count == area {
        return Ok(marks);
    }
    if count != usize::from(height) * usize::from(width) {
        return Err(OverlapFault::Count { count, area, height, width });
    }
    let places = (0..height).flat_map(|row| (0..width).map(move |column| Cell::new(row, column)));
    let kept = places.zip(marks).filter_map(|(cell, mark)| match shape.contains(cell) {
        true => Some(Ok(mark)),
        false if mark == GAP || mark.value() == 0 => None,
        false => Some(Err(OverlapFault::Outside { cell })),
    });
    kept.collect()
}

/// The cells of a samurai whose `rows` leave out its gaps, so that they have 18, 21 or 9 cells. Any row
/// may write its gaps all the same.
pub(crate) fn of_samurai_rows(rows: &[Vec<Mark>]) -> Option<Vec<Mark>> {
    (rows.len() == SAMURAI_EXTENT).then_some(())?;
    let mut cells = Vec::new();
    for (number, row) in (0..).zip(rows) {
        let is_inside = |column: usize| Shape::SAMURAI.contains(Cell::new(number, column as u8));
        let is_gap =
            |(column, &mark): (usize, &Mark)| is_inside(column) || mark == GAP || mark.value() == 0;
        if row.len() == SAMURAI_EXTENT && row.iter().enumerate().all(is_gap) {
            cells.extend(
                row.iter()
                    .enumerate()
                    .filter(|&(column, _)| is_inside(column))
                    .map(|(_, &mark)| mark),
            );
        } else if row.len() == (0..SAMURAI_EXTENT).filter(|&column| is_inside(column)).count() {
            cells.extend(row);
        } else {
            return None;
        }
    }
    Some(cells)
}
