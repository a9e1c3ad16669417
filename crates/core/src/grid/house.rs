//! A row, column or box, or another house of a variant.

/// A set of cells that must hold each digit once. Counted from 0, written from 1: `box 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum House {
    Row(u8),
    Column(u8),
    /// In a jigsaw, a region.
    Box(u8),
    /// A diagonal, a window or any other house that a constraint adds.
    Extra(u8),
}
