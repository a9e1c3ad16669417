//! Where the 9x9 grids of a samurai, or of a puzzle like it, lie.

use std::fmt;

use serde::{Serialize, Serializer};

use super::bits::bits;
use super::cell::Cell;

/// The most boxes across or down.
const MAX_BOXES: usize = 15;
/// The most grids. A sumo has 13.
const MAX_GRIDS: usize = 18;
/// The bits of an [`Overlap`] that are its table.
const TABLE_BITS: u32 = 35;

/// The places of 9x9 grids that share whole boxes.
///
/// It fits five bytes, so that it makes no grid larger. The low bits are a table, row by row, with a
/// 1 where a grid has its top left corner. Above them stand the width of the table, and whether its
/// places are two boxes apart or one. This is a samurai:
///
/// ```text
/// 1 0 1
/// 0 1 0
/// 1 0 1
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Overlap([u8; 5]);

impl Overlap {
    /// No overlap: one grid.
    pub(super) const NONE: Self = Self([0; 5]);
    pub(super) const SAMURAI: Self = Self::pack(0b101_010_101, 3, 2);

    const fn pack(table: u64, width: u64, stride: u64) -> Self {
        let word = table | width << TABLE_BITS | (stride - 1) << (TABLE_BITS + 4);
        let [a, b, c, d, e, ..] = word.to_le_bytes();
        Self([a, b, c, d, e])
    }

    /// The overlap of the grids with these top left cells, if they hang together by whole boxes, reach
    /// the first row and the first column, and are within the limits.
    pub(super) fn new(corners: &[Cell]) -> Option<Self> {
        let lines = || corners.iter().flat_map(|corner| [corner.row, corner.column]);
        let is_valid = (2..=MAX_GRIDS).contains(&corners.len())
            && lines().all(|line| line % 3 == 0 && usize::from(line / 3) + 3 <= MAX_BOXES)
            && corners.iter().any(|corner| corner.row == 0)
            && corners.iter().any(|corner| corner.column == 0)
            && hang_together(corners);
        is_valid.then_some(())?;
        let stride = if lines().all(|line| line % 6 == 0) { 2 } else { 1 };
        let place = |line: u8| u32::from(line) / (3 * stride);
        let width = 1 + corners.iter().map(|corner| place(corner.column)).max()?;
        let table = corners.iter().try_fold(0_u64, |table, corner| {
            let bit = place(corner.row) * width + place(corner.column);
            (bit < TABLE_BITS && table >> bit & 1 == 0).then(|| table | 1 << bit)
        })?;
        Some(Self::pack(table, width.into(), stride.into()))
    }

    /// The top left cell of each grid, in reading order.
    pub(super) fn corners(self) -> impl Iterator<Item = Cell> + Clone {
        let [a, b, c, d, e] = self.0;
        let word = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        let width = ((word >> TABLE_BITS) as u8 & 15).max(1);
        let step = 3 * (1 + (word >> (TABLE_BITS + 4)) as u8);
        let table = (word & ((1 << TABLE_BITS) - 1)).max(1);
        bits(table).map(move |bit| Cell::new(bit / width * step, bit % width * step))
    }

    pub(super) fn bands(self) -> Bands {
        let mut bands = [0; MAX_BOXES];
        for corner in self.corners() {
            for band in &mut bands[usize::from(corner.row / 3)..][..3] {
                *band |= 0b111 << (corner.column / 3);
            }
        }
        Bands(bands)
    }
}

/// Whether each grid can be reached from the first through shared boxes.
fn hang_together(corners: &[Cell]) -> bool {
    let meet = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) < 9;
    let (mut reached, mut rest) = (corners[..1].to_vec(), corners[1..].to_vec());
    while let Some(from) = reached.pop() {
        reached.extend(rest.extract_if(.., |&mut to| meet(from, to)));
    }
    rest.is_empty()
}

/// For each band of three rows, a bit for each of its boxes that lies in some grid.
#[derive(Clone, Copy)]
pub(super) struct Bands([u16; MAX_BOXES]);

impl Bands {
    pub(super) fn contains(&self, cell: Cell) -> bool {
        let band = self.0.get(usize::from(cell.row / 3)).copied().unwrap_or(0);
        band.checked_shr((cell.column / 3).into()).is_some_and(|boxes| boxes & 1 != 0)
    }

    pub(super) fn area(&self) -> usize {
        cells_in(&self.0)
    }

    /// How many cells of the grids come before `cell`.
    pub(super) fn index(&self, Cell { row, column }: Cell) -> usize {
        let (above, own) = (&self.0[..usize::from(row / 3)], self.0[usize::from(row / 3)]);
        let before = own & ((1 << (column / 3)) - 1);
        let boxes = u32::from(row % 3) * own.count_ones() + before.count_ones();
        cells_in(above) + 3 * boxes as usize + usize::from(column % 3)
    }

    pub(super) fn cell(&self, mut index: usize) -> Cell {
        for (band, &boxes) in self.0.iter().enumerate() {
            let width = 3 * boxes.count_ones() as usize;
            if index < 3 * width {
                let (row, place) = (3 * band + index / width, index % width);
                let rest = (0..place / 3).fold(boxes, |boxes, _| boxes & (boxes - 1));
                return Cell::new(
                    row as u8,
                    (3 * rest.trailing_zeros() as usize + place % 3) as u8,
                );
            }
            index -= 3 * width;
        }
        panic!("the index lies past the last cell")
    }
}

fn cells_in(bands: &[u16]) -> usize {
    9 * bands.iter().map(|boxes| boxes.count_ones() as usize).sum::<usize>()
}

/// `samurai`, or `r1c1 r7c7`.
impl fmt::Display for Overlap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::SAMURAI {
            return f.write_str("samurai");
        }
        f.write_str(&Vec::from_iter(self.corners().map(|corner| corner.to_string())).join(" "))
    }
}

/// `"samurai"`, or `["r1c1", "r7c7"]`.
impl Serialize for Overlap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::SAMURAI => serializer.collect_str(self),
            _ => serializer.collect_seq(self.corners()),
        }
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Overlap {}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Overlap {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
        OneOfBuilder::new()
            .item(ObjectBuilder::new().schema_type(Type::String).enum_values(Some(["samurai"])))
            .item(ArrayBuilder::new().items(<Cell as utoipa::PartialSchema>::schema()))
            .description(Some(
                "9x9 grids that share boxes: `samurai`, or the top left cell of each. The `grid` is \
                 then the rectangle round them, with `#` outside every grid.",
            ))
            .into()
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::{Cell, Shape};
    use crate::testing::overlaps;

    #[test]
    fn the_cells_are_those_of_the_grids_in_reading_order() {
        for shape in overlaps() {
            let of_grid = |corner| Shape::CLASSIC.cells().map(move |cell| cell.in_grid_at(corner));
            let mut cells: Vec<Cell> = shape.grids().flat_map(of_grid).collect();
            cells.sort_unstable();
            cells.dedup();
            assert_eq!(
                (shape.cells().collect::<Vec<_>>(), shape.area()),
                (cells.clone(), cells.len())
            );
            for (index, &cell) in cells.iter().enumerate() {
                assert_eq!((shape.index(cell), shape.cell(index)), (index, cell));
            }
            assert_eq!(Shape::overlapping(&Vec::from_iter(shape.grids())), Some(shape));
        }
        assert_eq!((Shape::SAMURAI.area(), size_of::<Shape>()), (369, 8));
    }

    #[test]
    fn grids_that_share_no_whole_boxes_are_refused() {
        for corners in ["r1c1", "r1c1 r1c1", "r1c1 r10c10", "r1c1 r6c6", "r4c4 r7c7", "r1c1 r250c7"]
        {
            let cells = Vec::from_iter(corners.split(' ').filter_map(Cell::parse));
            assert_eq!(Shape::overlapping(&cells), None, "{corners}");
        }
    }
}
