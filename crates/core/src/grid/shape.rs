//! The side of a grid and the form of its boxes.

use std::fmt;

use super::cell::Cell;
use super::house::House;
use super::overlap::Overlap;

/// The side of a grid and the form of its boxes.
///
/// A box is named by its width, then its height. These are `3x2` boxes:
///
/// ```text
/// . . . | . . .
/// . . . | . . .
/// ------+------
/// ```
///
/// A shape may also be an *overlap* of 9x9 grids, such as a samurai. Its cells are named by their
/// rows and columns in the rectangle round those grids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    side: u8,
    // A Latin square is held as boxes one row high, which add no constraint to the rows'.
    box_width: u8,
    box_height: u8,
    overlap: Overlap,
}

impl Shape {
    /// The usual sudoku: 9x9 with 3x3 boxes.
    pub const CLASSIC: Self = Self { side: 9, box_width: 3, box_height: 3, overlap: Overlap::NONE };

    /// Five 9x9 grids, of which the middle one shares a corner box with each of the others.
    pub const SAMURAI: Self = Self { overlap: Overlap::SAMURAI, ..Self::CLASSIC };

    /// The longest side that a grid may have.
    pub const MAX_SIDE: u8 = 25;

    /// A sudoku with boxes `width` by `height`, or `None` if either is below 2 or the side would
    /// exceed [`Self::MAX_SIDE`].
    pub fn with_boxes(width: u8, height: u8) -> Option<Self> {
        let side = width.checked_mul(height)?;
        let shape = Self { side, box_width: width, box_height: height, ..Self::CLASSIC };
        (width > 1 && height > 1 && side <= Self::MAX_SIDE).then_some(shape)
    }

    /// A Latin square, which has no boxes, or `None` unless `side` is 1 to [`Self::MAX_SIDE`].
    pub fn latin(side: u8) -> Option<Self> {
        let shape = Self { side, box_width: side, box_height: 1, ..Self::CLASSIC };
        (1..=Self::MAX_SIDE).contains(&side).then_some(shape)
    }

    /// The sudoku of this side with the squarest boxes, wide rather than tall, or `None` if no box
    /// divides the side.
    pub fn with_side(side: u8) -> Option<Self> {
        let height = (2..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height))?;
        Self::with_boxes(side / height, height)
    }

    /// Whether a grid of this side has this shape when nothing states its boxes.
    #[doc(hidden)]
    pub fn is_default(self) -> bool {
        Self::with_side(self.side) == Some(self)
    }

    /// The 9x9 grids with these top left cells, or `None` unless they share whole boxes and the first
    /// row and column are theirs. There may be up to 18, within 45 rows and columns. Where some lie an
    /// odd number of boxes apart, the limit is lower, and at least 21 by 27.
    pub fn overlapping(corners: &[Cell]) -> Option<Self> {
        Some(Self { overlap: Overlap::new(corners)?, ..Self::CLASSIC })
    }

    /// The number of digits, and of the rows and the columns of one grid.
    pub const fn side(self) -> u8 {
        self.side
    }

    /// The top left cell of each of its grids, in reading order. Only an overlap has several.
    pub fn grids(self) -> impl Iterator<Item = Cell> + Clone {
        self.overlap.corners()
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.side + self.grids().map(|corner| corner.row).max().unwrap_or(0)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.side + self.grids().map(|corner| corner.column).max().unwrap_or(0)
    }

    #[inline]
    #[doc(hidden)]
    pub fn overlap(self) -> Option<Overlap> {
        self.is_overlap().then_some(self.overlap)
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_overlap(self) -> bool {
        self.overlap != Overlap::NONE
    }

    /// Whether `other` has the same cells, whatever its boxes.
    #[inline]
    #[doc(hidden)]
    pub fn is_like(self, other: Self) -> bool {
        self.side == other.side && self.overlap == other.overlap
    }

    /// The width and height of a box, or `None` for a Latin square.
    pub fn boxes(self) -> Option<(u8, u8)> {
        (self.box_height > 1).then_some((self.box_width, self.box_height))
    }

    /// The Latin square of this side.
    #[doc(hidden)]
    pub const fn without_boxes(self) -> Self {
        Self { box_width: self.side, box_height: 1, ..self }
    }

    /// Whether `cell` lies on the grid.
    #[inline]
    #[doc(hidden)]
    pub fn contains(self, cell: Cell) -> bool {
        match self.overlap() {
            Some(overlap) => overlap.bands().contains(cell),
            None => cell.row < self.side && cell.column < self.side,
        }
    }

    /// The number of cells.
    #[inline]
    #[doc(hidden)]
    pub fn area(self) -> usize {
        self.overlap().map_or(usize::from(self.side).pow(2), |overlap| overlap.bands().area())
    }

    /// The position of `cell` in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn index(self, cell: Cell) -> usize {
        match self.overlap() {
            Some(overlap) => overlap.bands().index(cell),
            None => usize::from(cell.row) * usize::from(self.side) + usize::from(cell.column),
        }
    }

    /// The cell at `index` in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn cell(self, index: usize) -> Cell {
        let side = usize::from(self.side);
        match self.overlap() {
            Some(overlap) => overlap.bands().cell(index),
            None => Cell::new((index / side) as u8, (index % side) as u8),
        }
    }

    /// Every cell, in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rectangle().flatten()
    }

    /// Each place of its rows and columns in reading order, with `None` outside every grid.
    #[inline]
    #[doc(hidden)]
    pub fn rectangle(self) -> impl Iterator<Item = Option<Cell>> + Clone {
        let bands = self.overlap().map(Overlap::bands);
        let (height, width) =
            if bands.is_some() { (self.height(), self.width()) } else { (self.side, self.side) };
        let places =
            (0..height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)));
        places.map(move |cell| {
            bands.as_ref().is_none_or(|bands| bands.contains(cell)).then_some(cell)
        })
    }

    /// For each grid of an overlap, the position in reading order at which each of its rows starts.
    pub(crate) fn row_starts(self) -> impl Iterator<Item = [usize; 9]> {
        let bands = self.overlap.bands();
        let start =
            move |row: usize, corner| bands.index(Cell::new(row as u8, 0).in_grid_at(corner));
        self.grids().map(move |corner| std::array::from_fn(|row| start(row, corner)))
    }

    /// The box that holds `cell`, counted in reading order. In a Latin square, its row.
    #[doc(hidden)]
    pub const fn box_of(self, cell: Cell) -> u8 {
        cell.row / self.box_height * self.box_height + cell.column / self.box_width
    }

    /// Every row, then every column, then every box, of one grid.
    #[doc(hidden)]
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let boxes = if self.boxes().is_some() { self.side } else { 0 };
        let lines = (0..self.side).map(House::Row).chain((0..self.side).map(House::Column));
        lines.chain((0..boxes).map(House::Box))
    }

    /// The cells of `house`, in reading order.
    #[doc(hidden)]
    pub fn cells_of(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let (width, height) = (self.box_width, self.box_height);
        (0..self.side).map(move |i| match house {
            House::Row(row) => Cell::new(row, i),
            House::Column(column) => Cell::new(i, column),
            House::Box(n) => {
                Cell::new(n / height * height + i / width, n % height * width + i % width)
            }
            House::Extra(_) => unreachable!("only a grid knows its extra houses"),
        })
    }

    /// Whether two different cells share a house.
    #[doc(hidden)]
    pub fn are_peers(self, a: Cell, b: Cell) -> bool {
        a != b && (a.row == b.row || a.column == b.column || self.box_of(a) == self.box_of(b))
    }
}

// This text is hashed into the seed of an order, so changing it changes every seeded puzzle.
impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { side, box_width, box_height, .. } = self;
        write!(f, "Shape {{ side: {side}, box_width: {box_width}, box_height: {box_height}")?;
        self.overlap().iter().try_for_each(|overlap| write!(f, ", overlap: {overlap}"))?;
        f.write_str(" }")
    }
}

/// Writes the box, as the `box` option names it: `3x2`, or `none`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.boxes() {
            Some((width, height)) => write!(f, "{width}x{height}"),
            None => f.write_str("none"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_box_is_the_squarest_and_wide() {
        let boxes =
            [4, 6, 8, 9, 12, 16, 25].map(|side| Shape::with_side(side).unwrap().to_string());
        assert_eq!(boxes, ["2x2", "3x2", "4x2", "3x3", "4x3", "4x4", "5x5"]);
        assert_eq!([0, 1, 7, 26].map(Shape::with_side), [None; 4]);
    }

    #[test]
    fn a_box_holds_the_cells_that_name_it() {
        for (width, height) in [(3, 2), (2, 3), (4, 3), (2, 12)] {
            let shape = Shape::with_boxes(width, height).unwrap();
            for n in 0..shape.side() {
                let named = shape.cells().filter(|&cell| shape.box_of(cell) == n);
                assert!(named.eq(shape.cells_of(House::Box(n))));
            }
        }
    }
}
