//! A board whose cells are all settled: checking it, and writing it out.

use fearless_simd::{Simd, mask8x32, prelude::*, u8x16, u8x32};

use super::board::{BOXES, LEFT_COLUMNS, TOP_ROW, bit_of};
use crate::grid::Grid;
use crate::solve::Solutions;

/// The bits of a band's first sixteen cells, then of its last sixteen.
const BIT_OF: [u8; 32] = {
    let mut bits = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        bits[byte] = bit_of(if byte < 16 { byte } else { byte - 5 }) as u8;
        byte += 1;
    }
    bits
};

/// A bit for each of the digits 1 to 8, and none for the 9.
const MARKS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// The digits of each band, with a byte where a board has a bit.
pub(super) struct FilledBoard<S: Simd>([u8x32<S>; 3]);

impl<S: Simd> FilledBoard<S> {
    /// From the places of each digit in each band, which leave every cell one digit.
    #[inline(always)]
    pub(super) fn new(simd: S, bands: [[u32; 9]; 3]) -> Self {
        let mut digits = [u8x32::splat(simd, 0); 3];
        for band in 0..3 {
            let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = bands[band];
            for cells in [d8 | d9, d4 | d5 | d6 | d7, d2 | d3 | d6 | d7, d1 | d3 | d5 | d7 | d9] {
                // Shifts in the next bit of each cell's digit. A set mask is -1, so subtracting
                // adds 1.
                let is_set = mask8x32::from_bitmask(simd, cells.into()).to_vector().cast_unsigned();
                digits[band] = digits[band] + digits[band] - is_set;
            }
        }
        Self(digits)
    }

    /// Counts this among the solutions `found`, if it is one.
    #[inline(always)]
    pub(super) fn record(&self, found: &mut Solutions, limit: u64) {
        if self.is_solution()
            && let Some(slot) = found.next_slot(limit)
        {
            self.store(slot);
        }
    }

    /// Whether every row, column and box holds each digit. No board is reported as a solution
    /// without this check, whatever the deductions did.
    ///
    /// If nine cells hold each of 1 to 8 an odd number of times, they hold each once, and a 9.
    #[inline(always)]
    fn is_solution(&self) -> bool {
        let simd = self.0[0].simd;
        let marks = u8x32::block_splat(u8x16::load_array(simd, MARKS));
        let [mut rows, mut boxes] = [u8x32::splat(simd, u8::MAX); 2];
        let mut stacked = u8x32::splat(simd, 0);
        for digits in self.0 {
            let cells = marks.swizzle_dyn_within_blocks(digits);
            let thirds = parity::<S, 1, 2>(cells);
            rows &= parity::<S, 10, 20>(thirds);
            boxes &= parity::<S, 3, 6>(thirds);
            stacked ^= cells;
        }
        let columns = parity::<S, 3, 6>(stacked);
        is_odd(rows, LEFT_COLUMNS & 0x1ff) & is_odd(boxes, BOXES) & is_odd(columns, TOP_ROW)
    }

    /// Writes the digits straight into `slot`. Building a grid and then moving it would cause a
    /// store-forwarding stall.
    #[inline(always)]
    fn store(&self, slot: &mut Option<Grid>) {
        let digits = slot.insert(Grid::classic([0; 81])).digits_mut();
        for band in 0..3 {
            let (first, last) = self.0[band].swizzle_dyn(BIT_OF).split();
            first.store_slice(&mut digits[band * 27..][..16]);
            last.store_slice(&mut digits[band * 27 + 11..][..16]);
        }
    }
}

/// XORs each byte with those `ONE` and `TWO` places further on.
#[inline(always)]
fn parity<S: Simd, const ONE: usize, const TWO: usize>(marks: u8x32<S>) -> u8x32<S> {
    marks ^ marks.rotate_elements_left::<ONE>() ^ marks.rotate_elements_left::<TWO>()
}

/// Whether the bytes that stand for `houses` have every mark.
#[inline(always)]
fn is_odd<S: Simd>(parities: u8x32<S>, houses: u32) -> bool {
    parities.simd_eq(u8::MAX).to_bitmask() as u32 & houses == houses
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::RngExt;

    use super::*;
    use crate::grid::{Cell, Shape};
    use crate::testing::{random_clues, rng};

    /// Swapping two cells that share a line and a box breaks only the crossing lines. Swapping rows
    /// across bands breaks only boxes.
    #[test]
    fn records_a_full_grid_just_if_nothing_clashes() {
        let mut rng = rng(1);
        for n in 0..2_000 {
            let mut grid = random_clues(Shape::CLASSIC, 81, &mut rng);
            let [row, column, other] = [(); 3].map(|()| rng.random_range(0..9));
            let at = |row: u8, column: u8| Shape::CLASSIC.index(Cell::new(row, column));
            let digits = grid.digits_mut();
            match n % 4 {
                0 => digits[at(row, column)] = other + 1,
                1 => digits.swap(at(row, column), at(row, other)),
                2 => digits.swap(at(row, column), at(other, column)),
                _ => (0..9).for_each(|column| digits.swap(at(row, column), at(other, column))),
            }
            let mut bands = [[0; 9]; 3];
            for (cell, &digit) in grid.digits().iter().enumerate() {
                bands[cell / 27][usize::from(digit) - 1] |= 1 << bit_of(cell % 27);
            }
            for level in [Level::baseline(), Level::new()] {
                let mut found = Solutions::none();
                dispatch!(level, simd => FilledBoard::new(simd, bands).record(&mut found, 2));
                assert_eq!(found.first.as_ref(), grid.clashes().next().is_none().then_some(&grid));
            }
        }
    }
}
