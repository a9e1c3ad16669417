//! The candidates of one 9x9 puzzle, as the vector engine holds them.

use fearless_simd::{Simd, mask8x32, prelude::*, u8x32};

/// The lowest bit of each box of a word.
pub(super) const BOXES: u32 = 1 | 1 << 10 | 1 << 20;
/// Every cell of a word.
pub(super) const CELLS: u32 = 0x1ff * BOXES;
/// The spare bit above each box, which catches a carry or a borrow.
pub(super) const GUARDS: u32 = BOXES << 9;
/// The top row of a band.
pub(super) const TOP_ROW: u32 = 0b111 * BOXES;
/// The left column of each box.
pub(super) const LEFT_COLUMNS: u32 = 0b001_001_001 * BOXES;

/// A set of cells: one word for each band, ten bits for each box.
///
/// ```text
///  0  1  2 | 10 11 12 | 20 21 22
///  3  4  5 | 13 14 15 | 23 24 25
///  6  7  8 | 16 17 18 | 26 27 28
/// ```
pub(super) type Cells = [u32; 3];

/// The candidates of one 9x9 puzzle.
#[derive(Clone, Copy, Default)]
pub(super) struct Board {
    /// For each band and digit, the cells that may hold it. Zeros pad the digits to a vector.
    pub(super) places: [[u32; 16]; 3],
    /// Cells known to have at most one candidate.
    pub(super) settled: Cells,
}

/// The bit of a band's cell, given its place in reading order.
pub(super) const fn bit_of(cell: usize) -> usize {
    cell % 9 / 3 * 10 + cell / 9 * 3 + cell % 3
}

/// Where the 32 bytes that are read for each band start, so that none lies past the grid.
const WINDOWS: [usize; 3] = [0, 27, 49];

/// For each band, the byte of its window that each bit stands for.
const BYTE_OF: [[u8; 32]; 3] = {
    let mut bytes = [[0; 32]; 3];
    let mut cell = 0;
    while cell < 81 {
        bytes[cell / 27][bit_of(cell % 27)] = (cell - WINDOWS[cell / 27]) as u8;
        cell += 1;
    }
    bytes
};

/// One band of a puzzle: the places of each digit, and the settled cells.
///
/// A clue is a cell with one candidate. The first sweep takes its digit from its peers.
#[inline(always)]
pub(super) fn load_band<S: Simd>(simd: S, digits: &[u8; 81], band: usize) -> ([u32; 9], u32) {
    let window = u8x32::from_slice(simd, &digits[WINDOWS[band]..][..32]);
    let is_cell = mask8x32::from_bitmask(simd, CELLS.into());
    let cells = is_cell.select(window.swizzle_dyn(BYTE_OF[band]), u8x32::splat(simd, u8::MAX));
    let blank = cells.simd_eq(0).to_bitmask() as u32;
    let mut places = [0; 9];
    for digit in 0..9 {
        places[digit] = cells.simd_eq(digit as u8 + 1).to_bitmask() as u32 | blank;
    }
    (places, CELLS ^ blank)
}
