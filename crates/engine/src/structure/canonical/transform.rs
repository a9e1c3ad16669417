//! A canonical form, and the transform that leads to it.

use givens_core::grid::{Cell, Grid};
use serde::Serialize;
use smallvec::SmallVec;

/// The longest side that has a canonical form.
pub(super) const MAX_SIDE: usize = 9;

/// The one grid that stands for all the grids equivalent to a given one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// The row-minlex form. It never changes between versions, so it can be stored.
    pub grid: Grid,
    /// How many moves of the cells, the identity included, some relabelling turns back into the
    /// same grid.
    pub automorphisms: u64,
    /// One way from the given grid to the form, always the same for the same grid.
    pub transform: Transform,
}

/// A way to turn a grid into an equivalent one. Rows, columns and digits count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Transform {
    /// Whether rows and columns change roles first.
    transpose: bool,
    /// For each row of the result, the row that it is taken from.
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    rows: Permutation,
    /// For each column of the result, the column that it is taken from.
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    columns: Permutation,
    /// What each digit becomes: the first entry is for 1.
    #[serde(serialize_with = "as_list")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    digits: Permutation,
}

/// The rows, columns or digits of a grid in some order.
pub(super) type Permutation = SmallVec<[u8; MAX_SIDE]>;

fn as_list<S: serde::Serializer>(order: &Permutation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(order)
}

impl Transform {
    /// From lines counted from 0, and each digit's label. A digit whose label is above the side
    /// does not appear in the grid, and takes the lowest label left.
    #[inline]
    pub(super) fn new(transpose: bool, rows: &[u8], columns: &[u8], labels: &[u8]) -> Self {
        let side = rows.len();
        let order = |entries: &[u8], first: u8| {
            let mut order = [0; MAX_SIDE];
            order.iter_mut().zip(entries).for_each(|(to, entry)| *to = entry + first);
            Permutation::from_buf_and_len(order, side)
        };
        let mut digits = order(labels, 0);
        let mut last = digits.iter().filter(|&&label| usize::from(label) <= side).count() as u8;
        for label in digits.iter_mut().filter(|label| usize::from(**label) > side) {
            last += 1;
            *label = last;
        }
        Self { transpose, rows: order(rows, 1), columns: order(columns, 1), digits }
    }

    /// Whether rows and columns change roles first.
    pub fn transpose(&self) -> bool {
        self.transpose
    }

    /// For each row of the result, the row that it is taken from.
    pub fn rows(&self) -> &[u8] {
        &self.rows
    }

    /// For each column of the result, the column that it is taken from.
    pub fn columns(&self) -> &[u8] {
        &self.columns
    }

    /// What each digit becomes: the first entry is for 1.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The grid that `grid` turns into. A puzzle's transform also carries its solution along.
    /// Only the digits move: the result has no regions or constraints.
    ///
    /// # Panics
    /// If `grid` has another side than the grid that this transform was made for.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let shape = grid.shape();
        assert_eq!(usize::from(shape.side()), self.rows.len(), "the grid has another side");
        let mut result = Grid::empty(shape);
        for cell in shape.cells() {
            let row = self.rows[usize::from(cell.row)] - 1;
            let column = self.columns[usize::from(cell.column)] - 1;
            let from = if self.transpose { Cell::new(column, row) } else { Cell::new(row, column) };
            if let Some(index) = grid.get(from).checked_sub(1) {
                result.set(cell, self.digits[usize::from(index)]);
            }
        }
        result
    }
}
