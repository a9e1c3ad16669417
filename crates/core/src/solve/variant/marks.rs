//! The candidates of every cell, as the variant engine holds them.

use std::ops::{Index, IndexMut};

use fearless_simd::{Simd, prelude::*, u16x16, u16x32};
use smallvec::SmallVec;

use crate::grid::Grid;

/// A set of digits. Bit 0 stands for 1.
pub(super) type Digits = u16;

/// Cells by their position in reading order.
pub(super) type CellList = SmallVec<[u8; 16]>;

/// The cells that fill one vector.
pub(super) const BLOCK: usize = 32;

/// The marks of a grid that takes `V` vectors, as they were at some time.
pub(super) type Snapshot<S, const V: usize> = [u16x32<S>; V];

/// A rule cannot be met.
pub(super) struct Conflict;

/// The digits that each cell may hold. There is an entry for every `u8`, so that indexing needs no
/// check. Those past the grid hold the digit 1, and no rule looks at them.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Marks(pub(super) [Digits; 256]);

impl Marks {
    /// What the clues and the domains allow, and a snapshot from which every cell differs.
    #[inline(always)]
    pub(super) fn of_clues<S: Simd, const V: usize>(
        simd: S,
        grid: &Grid,
    ) -> (Self, Snapshot<S, V>) {
        let (mut marks, mut opposite) = (Self([1; 256]), Self([1; 256]));
        let cells = grid.digits().iter().zip(grid.geometry().domains());
        for ((marks, opposite), (&clue, &domain)) in
            marks.0.iter_mut().zip(&mut opposite.0).zip(cells)
        {
            *marks = (domain & if clue == 0 { u32::MAX } else { 1 << (clue - 1) }) as Digits;
            *opposite = !*marks;
        }
        (marks, opposite.snapshot(simd))
    }

    #[inline(always)]
    pub(super) fn snapshot<S: Simd, const V: usize>(&self, simd: S) -> Snapshot<S, V> {
        let mut vectors = [u16x32::splat(simd, 0); V];
        for (vector, block) in vectors.iter_mut().zip(self.0.chunks_exact(BLOCK)) {
            *vector = u16x32::from_slice(simd, block);
        }
        vectors
    }

    #[inline(always)]
    pub(super) fn restore<S: Simd, const V: usize>(&mut self, snapshot: &Snapshot<S, V>) {
        for (vector, block) in snapshot.iter().zip(self.0.chunks_exact_mut(BLOCK)) {
            vector.store_slice(block);
        }
    }

    /// Fills `grid` from marks that are all single.
    pub(super) fn write(&self, grid: &mut Grid) {
        for (digit, marks) in grid.digits_mut().iter_mut().zip(&self.0) {
            *digit = marks.trailing_zeros() as u8 + 1;
        }
    }

    /// Leaves `cell` only those of its candidates that are among `digits`.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: u8, digits: Digits) -> Result<(), Conflict> {
        self[cell] &= digits;
        require(self[cell] != 0)
    }
}

impl Index<u8> for Marks {
    type Output = Digits;

    #[inline(always)]
    fn index(&self, cell: u8) -> &Digits {
        &self.0[usize::from(cell)]
    }
}

impl IndexMut<u8> for Marks {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut Digits {
        &mut self.0[usize::from(cell)]
    }
}

#[inline(always)]
pub(super) fn require(holds: bool) -> Result<(), Conflict> {
    if holds { Ok(()) } else { Err(Conflict) }
}

/// The digits from 1 to `highest`, which is at most 16.
#[inline(always)]
pub(super) const fn up_to(highest: u8) -> Digits {
    ((1u32 << highest) - 1) as Digits
}

/// The lowest of `digits`, as a set.
#[inline(always)]
pub(super) const fn lowest(digits: Digits) -> Digits {
    digits & digits.wrapping_neg()
}

/// Whether there is at most one digit.
#[inline(always)]
pub(super) const fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

pub(super) fn cell_list(cells: &[u16]) -> CellList {
    cells.iter().map(|&cell| cell as u8).collect()
}

/// The digits of any lane.
#[inline(always)]
pub(super) fn union<S: Simd>(lanes: u16x16<S>) -> Digits {
    let (low, high) = lanes.split();
    let half = low | high;
    let half = half | half.rotate_elements_left::<4>();
    let half = half | half.rotate_elements_left::<2>();
    (half | half.rotate_elements_left::<1>())[0]
}
