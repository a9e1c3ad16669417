//! Symmetries of the pattern of clues. The digits play no part.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Cell, Grid, Shape};
use crate::same_in_every_language;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Top and bottom swap.
    MirrorHorizontal,
    /// Left and right swap.
    MirrorVertical,
    /// A mirror along the diagonal from the top left.
    Diagonal,
    /// A mirror along the diagonal from the top right.
    Antidiagonal,
    /// All eight symmetries of the square.
    Dihedral,
}

same_in_every_language!(Symmetry);

/// A cell and its partners, in reading order.
pub type Orbit = SmallVec<[Cell; 8]>;

/// A symmetry of the square: rows and columns may change places, and then each may be reversed.
#[derive(Clone, Copy)]
struct Move {
    transposes: bool,
    swaps_rows: bool,
    swaps_columns: bool,
}

const SWAP_ROWS: Move = Move { transposes: false, swaps_rows: true, swaps_columns: false };
const SWAP_COLUMNS: Move = Move { transposes: false, swaps_rows: false, swaps_columns: true };
const HALF_TURN: Move = Move { swaps_columns: true, ..SWAP_ROWS };
const TRANSPOSE: Move = Move { transposes: true, swaps_rows: false, swaps_columns: false };
const TURN_LEFT: Move = Move { transposes: true, ..SWAP_ROWS };
const TURN_RIGHT: Move = Move { transposes: true, ..SWAP_COLUMNS };
const ANTITRANSPOSE: Move = Move { transposes: true, ..HALF_TURN };

impl Move {
    #[inline]
    fn image(self, Cell { row, column }: Cell, side: u8) -> Cell {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let line = |line, is_swapped| if is_swapped { side - 1 - line } else { line };
        Cell::new(line(row, self.swaps_rows), line(column, self.swaps_columns))
    }

    /// Where `cell` goes in the rectangle round an overlap, if that is in one of its grids.
    fn image_in_overlap(self, Cell { row, column }: Cell, shape: Shape) -> Option<Cell> {
        let (height, width) = (shape.height(), shape.width());
        (!self.transposes || height == width).then_some(())?;
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let row = if self.swaps_rows { height - 1 - row } else { row };
        let column = if self.swaps_columns { width - 1 - column } else { column };
        Some(Cell::new(row, column)).filter(|&image| shape.contains(image))
    }

    /// Whether only one of `cell` and its image is filled.
    #[inline(always)]
    fn breaks_at(self, cell: Cell, digits: &[u8], side: u8) -> bool {
        let is_empty = |Cell { row, column }| {
            digits[usize::from(row) * usize::from(side) + usize::from(column)] == 0
        };
        is_empty(cell) != is_empty(self.image(cell, side))
    }
}

/// The cells at which any of `moves` breaks the pattern of a square grid.
#[inline(always)]
fn broken_by(moves: &[Move], digits: &[u8], side: u8) -> Vec<Cell> {
    let (mut cells, mut count) = (vec![Cell::new(0, 0); digits.len()], 0);
    for row in 0..side {
        for column in 0..side {
            // A sound cell is written and then overwritten: no processor can predict where the clues are.
            let cell = Cell::new(row, column);
            cells[count] = cell;
            count += usize::from(moves.iter().any(|to| to.breaks_at(cell, digits, side)));
        }
    }
    cells.truncate(count);
    cells
}

impl Symmetry {
    /// Whether every clue of `grid` has all its partners.
    #[inline]
    pub fn holds(self, grid: &Grid) -> bool {
        match (self, grid.as_classic()) {
            (Self::Rotate180, Some(digits)) => reads_the_same_backwards(digits),
            (_, None) if grid.shape().is_overlap() => {
                self.suits(grid.shape()) && self.broken_in_overlap(grid).next().is_none()
            }
            _ => self.keeps_pattern(grid),
        }
    }

    /// Whether a layout can have it at all. One that turns rows into columns needs a square.
    #[doc(hidden)]
    pub fn suits(self, shape: Shape) -> bool {
        shape.height() == shape.width() || !self.moves().iter().any(|to| to.transposes)
    }

    /// Every JSON result asks this of each symmetry, and the first row nearly always says no. The
    /// half turn, which nearly always holds, is tried last.
    fn keeps_pattern(self, grid: &Grid) -> bool {
        let (digits, side) = (grid.digits(), grid.shape().side());
        let keeps_row = |to: &Move, row| {
            (0..side).all(|column| !to.breaks_at(Cell::new(row, column), digits, side))
        };
        self.moves().iter().rev().all(|to| (0..side).all(|row| keeps_row(to, row)))
    }

    fn broken_in_overlap(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let is_empty = |cell| grid.get(cell) == 0;
        grid.shape().cells().filter(move |&cell| {
            self.images(grid.shape(), cell).any(|image| is_empty(image) != is_empty(cell))
        })
    }

    /// The cells of every orbit that is only partly filled, in reading order.
    #[doc(hidden)]
    pub fn broken_cells(self, grid: &Grid) -> Vec<Cell> {
        match (self, grid.as_classic()) {
            // With constant arguments, the default rule is compiled for itself.
            (Self::Rotate180, Some(digits)) => broken_by(&[HALF_TURN], digits, 9),
            _ if grid.shape().is_overlap() => self.broken_in_overlap(grid).collect(),
            _ => broken_by(self.moves(), grid.digits(), grid.shape().side()),
        }
    }

    /// Its moves, the identity aside.
    #[inline]
    fn moves(self) -> &'static [Move] {
        match self {
            Self::None => &[],
            Self::Rotate180 => &[HALF_TURN],
            Self::Rotate90 => &[HALF_TURN, TURN_RIGHT, TURN_LEFT],
            Self::MirrorHorizontal => &[SWAP_ROWS],
            Self::MirrorVertical => &[SWAP_COLUMNS],
            Self::Diagonal => &[TRANSPOSE],
            Self::Antidiagonal => &[ANTITRANSPOSE],
            Self::Dihedral => &[
                HALF_TURN,
                TURN_RIGHT,
                TURN_LEFT,
                SWAP_ROWS,
                SWAP_COLUMNS,
                TRANSPOSE,
                ANTITRANSPOSE,
            ],
        }
    }

    /// Where each move of this symmetry sends `cell`.
    #[inline]
    #[doc(hidden)]
    pub fn images(self, shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
        self.moves().iter().filter_map(move |to| match shape.is_overlap() {
            true => to.image_in_overlap(cell, shape),
            false => Some(to.image(cell, shape.side())),
        })
    }

    /// The one cell that must be filled with `cell`, unless this symmetry gives it more or none.
    #[inline]
    #[doc(hidden)]
    pub fn partner(self, shape: Shape, cell: Cell) -> Option<Cell> {
        self.images(shape, cell).next().filter(|&image| self.moves().len() == 1 && image != cell)
    }

    /// `cell` and the cells that must be filled with it.
    #[doc(hidden)]
    pub fn orbit(self, shape: Shape, cell: Cell) -> Orbit {
        let mut orbit: Orbit = self.images(shape, cell).chain([cell]).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// The orbits that make up the grid, in the order of their first cells.
    #[doc(hidden)]
    pub fn orbits(self, shape: Shape) -> impl Iterator<Item = Orbit> {
        shape.cells().filter_map(move |cell| Some(self.orbit(shape, cell)).filter(|o| o[0] == cell))
    }
}

/// A half turn reverses the order of the cells. So the default rule, which every `/validate`
/// request checks, compares eight cells at a time from both ends.
#[inline]
fn reads_the_same_backwards(digits: &[u8; 81]) -> bool {
    let (front, back) = (digits[..40].as_chunks().0, digits[41..].as_chunks().0);
    let differing = front.iter().zip(back.iter().rev()).fold(0, |differing, (&a, &b)| {
        differing | filled_bytes(u64::from_le_bytes(a)) ^ filled_bytes(u64::from_be_bytes(b))
    });
    differing == 0
}

/// Sets the top bit of each byte that holds a digit. Digits are below 128, so nothing carries.
#[inline]
fn filled_bytes(word: u64) -> u64 {
    (word + u64::from_le_bytes([0x7f; 8])) & u64::from_le_bytes([0x80; 8])
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use strum::VariantArray;

    use super::*;
    use crate::testing::{rng, shapes};

    #[test]
    fn whole_orbits_are_symmetric_and_broken_ones_are_not() {
        let mut rng = rng(1);
        for shape in shapes().chain(Shape::with_side(25)) {
            for &symmetry in Symmetry::VARIANTS {
                let mut grid = Grid::empty(shape);
                for orbit in symmetry.orbits(shape).filter(|_| rng.random()) {
                    orbit.iter().for_each(|&cell| grid.set(cell, 1 + cell.row));
                }
                assert!(symmetry.holds(&grid), "{symmetry} {grid}");
                for cell in shape.cells() {
                    let mut broken = grid.clone();
                    broken.set(cell, u8::from(grid.get(cell) == 0));
                    let mut orbit = symmetry.orbit(shape, cell).to_vec();
                    assert_eq!(symmetry.holds(&broken), orbit.len() == 1);
                    orbit.retain(|_| !symmetry.holds(&broken));
                    assert_eq!(symmetry.broken_cells(&broken), orbit);
                }
            }
        }
    }

    #[test]
    fn each_name_moves_a_cell_as_documented() {
        let partners = Symmetry::VARIANTS.iter().map(|symmetry| {
            format!("{symmetry} {:?}", symmetry.orbit(Shape::CLASSIC, Cell::new(0, 1)))
        });
        assert_eq!(
            partners.collect::<Vec<_>>(),
            [
                "none [r1c2]",
                "rotate180 [r1c2, r9c8]",
                "rotate90 [r1c2, r2c9, r8c1, r9c8]",
                "mirror_horizontal [r1c2, r9c2]",
                "mirror_vertical [r1c2, r1c8]",
                "diagonal [r1c2, r2c1]",
                "antidiagonal [r1c2, r8c9]",
                "dihedral [r1c2, r1c8, r2c1, r2c9, r8c1, r8c9, r9c2, r9c8]",
            ]
        );
    }
}
