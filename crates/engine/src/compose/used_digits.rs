//! Which digits a cell of a classic grid can take without a clash, kept up to date clue by clue for
//! a search that cannot afford [`Grid::free_digits`].

use givens_core::grid::{Cell, Grid, Shape, bits};

/// The digits that stand in each row, column and box, with bit `d` for digit `d`.
pub(super) struct UsedDigits {
    shape: Shape,
    houses: [[u32; Shape::MAX_SIDE as usize]; 3],
}

impl UsedDigits {
    pub(super) fn of(grid: &Grid) -> Self {
        let mut used = Self { shape: grid.shape(), houses: Default::default() };
        grid.clues().for_each(|(cell, digit)| used.insert(cell, digit));
        used
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Cell, digit: u8) {
        self.houses_of(cell).into_iter().for_each(|(kind, n)| self.houses[kind][n] |= 1 << digit);
    }

    /// Takes back a digit that clashed with nothing.
    #[inline]
    pub(super) fn remove(&mut self, cell: Cell, digit: u8) {
        self.houses_of(cell)
            .into_iter()
            .for_each(|(kind, n)| self.houses[kind][n] &= !(1 << digit));
    }

    /// The digits that would clash with nothing in `cell`.
    #[inline]
    pub(super) fn free(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let [row, column, in_box] = self.houses_of(cell).map(|(kind, n)| self.houses[kind][n]);
        bits(!(row | column | in_box) & ((2 << self.shape.side()) - 2))
    }

    #[inline]
    fn houses_of(&self, cell: Cell) -> [(usize, usize); 3] {
        [(0, cell.row.into()), (1, cell.column.into()), (2, self.shape.box_of(cell).into())]
    }
}
