//! Sets of cells of a grid of any shape.

use givens_core::grid::{Set, Shape, bits};

/// Cells by their positions in reading order.
pub(super) type Cells = Set<{ (Shape::MAX_SIDE as usize).pow(2).div_ceil(64) }>;

/// The set bits of `word`, as indices.
#[inline]
pub(super) fn ones(word: u64) -> impl Iterator<Item = usize> + Clone {
    bits(word).map(usize::from)
}
