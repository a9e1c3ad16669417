//! A 9x9 grid as vectors, one for each row and each column.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// Nine bytes in use, and seven more to fill a vector.
pub(super) type Line = [u8; 16];

/// The nine rows, then the nine columns: a transposed grid is just another choice of lines.
pub(super) struct Lines {
    /// Padded with blanks.
    pub(super) digits: [Line; 18],
    /// The lines without a clue.
    pub(super) blank: u32,
    /// The lines whose clues can be pushed furthest to the right, which alone can come first.
    pub(super) first_lines: u32,
    pub(super) is_full: bool,
}

impl Lines {
    /// `None` if a line holds a digit twice.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, grid: &[u8; 81]) -> Option<Self> {
        let mut vectors = [u8x16::splat(simd, 0); 16];
        for (vector, row) in vectors.iter_mut().zip(grid.as_chunks::<9>().0) {
            *vector = load(simd, from_fn(|i| row.get(i).copied().unwrap_or(0)));
        }
        let (rows, columns) = (vectors, transposed(vectors));
        if has_repeat(simd, &rows[..9]) | has_repeat(simd, &columns[..9]) {
            return None;
        }
        let weights = [weights(simd, &columns), weights(simd, &rows)];
        let least = weights[0].min(weights[1]).reduce_min();
        let mut digits = [[0; 16]; 18];
        for n in 0..9 {
            (digits[n], digits[9 + n]) = (rows[n].into(), columns[n].into());
        }
        let (blank, first_lines) = (lines_of_weight(weights, 0), lines_of_weight(weights, least));
        Some(Self { digits, blank, first_lines, is_full: least == 0b11_11_11 })
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, line: Line) -> u8x16<S> {
    line.simd_into(simd)
}

/// `table[index]` in each lane.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: Line, indices: u8x16<S>) -> u8x16<S> {
    load(indices.simd, table).swizzle_dyn(indices)
}

/// For each column, the next one round its stack, and the one before.
pub(super) const TURNS: [Line; 2] = [
    [1, 2, 0, 4, 5, 3, 7, 8, 6, 9, 9, 9, 9, 9, 9, 9],
    [2, 0, 1, 5, 3, 4, 8, 6, 7, 9, 9, 9, 9, 9, 9, 9],
];

/// The least, the middle and the greatest of three, in each lane.
#[inline(always)]
pub(super) fn sorted<S: Simd>([a, b, c]: [u8x16<S>; 3]) -> [u8x16<S>; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), high.min(low.max(c)), high.max(c)]
}

/// Four perfect shuffles transpose 16 vectors of 16 bytes.
#[inline(always)]
fn transposed<S: Simd>(vectors: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    shuffled(shuffled(shuffled(shuffled(vectors))))
}

#[inline(always)]
fn shuffled<S: Simd>(vectors: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut result = vectors;
    for n in 0..8 {
        (result[2 * n], result[2 * n + 1]) = vectors[n].interleave(vectors[n + 8]);
    }
    result
}

/// Whether some lane holds the same digit in two of `vectors`.
#[inline(always)]
fn has_repeat<S: Simd>(simd: S, vectors: &[u8x16<S>]) -> bool {
    // Nine digits need two bytes for a bit each.
    const BITS: [Line; 2] = [
        [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
    ];
    let mut repeated = u8x16::splat(simd, 0);
    for table in BITS {
        let mut seen = u8x16::splat(simd, 0);
        for &digits in vectors {
            let bit = look_up(table, digits);
            repeated |= seen & bit;
            seen |= bit;
        }
    }
    repeated.simd_ne(0).any_true()
}

/// The *weight* of each line that crosses `vectors`: its clue counts in the three boxes, sorted
/// with the fewest first, in two bits each. The lighter a line, the smaller it can be made to read.
#[inline(always)]
fn weights<S: Simd>(simd: S, vectors: &[u8x16<S>; 16]) -> u8x16<S> {
    let mut clues = [u8x16::splat(simd, 0); 3];
    for n in 0..9 {
        clues[n / 3] += vectors[n].min(1);
    }
    let [fewest, middle, most] = sorted(clues);
    (fewest << 4) | (middle << 2) | most | load(simd, from_fn(|i| if i < 9 { 0 } else { u8::MAX }))
}

/// The lines that have `weight`.
#[inline(always)]
fn lines_of_weight<S: Simd>([rows, columns]: [u8x16<S>; 2], weight: u8) -> u32 {
    (rows.simd_eq(weight).to_bitmask() | columns.simd_eq(weight).to_bitmask() << 9) as u32
}
