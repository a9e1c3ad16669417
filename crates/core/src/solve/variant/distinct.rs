//! The rules on cells that all differ: houses, and cages with their combinations.

use fearless_simd::{Simd, mask16x32, prelude::*, u16x16, u16x32};

use super::combinations::Lanes;
use super::marks::{BLOCK, Conflict, Digits, Marks, is_single, require, union};
use crate::grid::{Geometry, Set};

/// For each cell, a mask over the grid: no digits at its peers, and all digits at the cells that it
/// does not see, itself among them. The grid takes `V` vectors.
pub(super) struct Unseen<S: Simd, const V: usize>(Vec<[u16x32<S>; V]>);

impl<S: Simd, const V: usize> Unseen<S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S, geometry: &Geometry) -> Self {
        let (none, all) = (u16x32::splat(simd, 0), u16x32::splat(simd, Digits::MAX));
        let mut masks = Vec::with_capacity(geometry.shape().area());
        for cell in 0..geometry.shape().area() {
            let peers: Set<4> = geometry.peers(cell);
            let mut mask = [all; V];
            for (block, mask) in mask.iter_mut().enumerate() {
                let bits = peers.words()[block / 2] >> (block % 2 * BLOCK);
                *mask = mask16x32::from_bitmask(simd, bits).select(none, all);
            }
            masks.push(mask);
        }
        Self(masks)
    }

    #[inline(always)]
    pub(super) fn by(&self, cell: u8) -> &[u16x32<S>; V] {
        &self.0[usize::from(cell)]
    }

    /// Each of the `required` digits stands in one of `cells`, so it leaves any cell that sees all
    /// its places there. This is pointing and claiming, for every digit at once and any geometry.
    #[inline(always)]
    pub(super) fn confine(&self, simd: S, cells: &[u8], required: Digits, marks: &mut Marks) {
        let mut kept = [u16x32::splat(simd, !required); V];
        for &cell in cells {
            let (unseen, digits) = (self.by(cell), u16x32::splat(simd, marks[cell]));
            for block in 0..V {
                kept[block] |= unseen[block] & digits;
            }
        }
        for (block, kept) in marks.0.chunks_exact_mut(BLOCK).zip(kept) {
            (u16x32::from_slice(simd, block) & kept).store_slice(block);
        }
    }
}

/// Places the hidden singles of a house, and gives the digits that it still lacks.
#[inline(always)]
pub(super) fn narrow_house(
    house: &[u8],
    all: Digits,
    marks: &mut Marks,
) -> Result<Digits, Conflict> {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in house {
        let digits = marks[cell];
        twice |= once & digits;
        once |= digits;
        placed |= if is_single(digits) { digits } else { 0 };
    }
    require(once == all)?;
    let hidden = once & !twice & !placed;
    if hidden != 0 {
        let mut is_sound = true;
        for &cell in house {
            let own = marks[cell] & hidden;
            is_sound &= is_single(own);
            marks[cell] = if own == 0 { marks[cell] } else { own };
        }
        require(is_sound)?;
    }
    Ok(all & !placed)
}

/// Leaves `cells` the candidates that fit some combination, and gives the digits that all the
/// fitting ones have.
///
/// Each lane takes one combination for granted and makes one round of naked and hidden singles in
/// it. With up to three open cells that is exact.
#[inline(always)]
pub(super) fn narrow_cage<S: Simd>(
    simd: S,
    cells: &[u8],
    combinations: &[Lanes],
    marks: &mut Marks,
    narrowed: &mut [u16x16<S>; 16],
) -> Result<Digits, Conflict> {
    let none = u16x16::splat(simd, 0);
    let (mut fitting, mut required) = ([0; 16], Digits::MAX);
    for lanes in combinations {
        let sets = u16x16::from_slice(simd, lanes);
        let (mut once, mut twice, mut naked, mut doubled) = (none, none, none, none);
        for &cell in cells {
            let digits = sets & marks[cell];
            let single = (digits & (digits - 1)).simd_eq(0).select(digits, none);
            doubled |= naked & single;
            naked |= single;
            twice |= once & digits;
            once |= digits;
        }
        let mut fits = once.simd_eq(sets) & doubled.simd_eq(0);
        for (&cell, narrowed) in cells.iter().zip(&mut *narrowed) {
            let digits = sets & marks[cell];
            let hidden = digits & !twice;
            let rest = (digits & (digits - 1)).simd_eq(0).select(digits, digits & !naked);
            *narrowed = hidden.simd_eq(0).select(rest, hidden);
            fits &= narrowed.simd_ne(0) & (hidden & (hidden - 1)).simd_eq(0);
        }
        required &= !union(fits.select(!sets, none));
        for (fitting, &narrowed) in fitting.iter_mut().zip(&*narrowed).take(cells.len()) {
            *fitting |= union(fits.select(narrowed, none));
        }
    }
    require(fitting[0] != 0)?;
    for (&cell, &fitting) in cells.iter().zip(&fitting) {
        marks[cell] = fitting;
    }
    Ok(required)
}
