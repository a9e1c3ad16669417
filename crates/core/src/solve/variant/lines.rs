//! Sandwiches, between lines and quadruples.

use fearless_simd::{Simd, mask16x16, prelude::*, u16x16};

use super::combinations::Combinations;
use super::marks::{Conflict, Digits, Marks, is_single, lowest, require, union, up_to};
use crate::grid::bits;

/// Tries every pair of places for the two crusts with every combination for the filling. A lane is
/// a place in the line.
#[inline(always)]
pub(super) fn narrow_sandwich<S: Simd>(
    simd: S,
    cells: &[u8],
    total: i32,
    combinations: &Combinations,
    marks: &mut Marks,
) -> Result<(), Conflict> {
    let side = cells.len() as u8;
    let (bottom, top): (Digits, Digits) = (1, 1 << (side - 1));
    let others = up_to(side) & !(bottom | top);
    let mut line = [0; 16];
    line.iter_mut().zip(cells).for_each(|(digits, &cell)| *digits = marks[cell]);
    let line = u16x16::from_slice(simd, &line);
    let none = u16x16::splat(simd, 0);
    let mut fitting = none;
    for a in bits((line & bottom).simd_ne(0).to_bitmask()) {
        for b in bits((line & top).simd_ne(0).to_bitmask() & !(u64::from(side > 1) << a)) {
            let inner = up_to(a.max(b)) & !up_to(a.min(b) + 1);
            let outer = up_to(side) & !(inner | 1 << a | 1 << b);
            let fillings = match (inner.count_ones(), total) {
                (0, 0) => &[0][..],
                (count, _) => combinations.with_sum(count as usize, total).as_flattened(),
            };
            let is_inner = mask16x16::from_bitmask(simd, inner.into());
            let is_outer = mask16x16::from_bitmask(simd, outer.into());
            let may_fill = others & union(is_inner.select(line, none));
            let must_fill = others & !union(is_outer.select(line, none));
            let (mut allowed, mut is_possible) = (none, false);
            for &filling in fillings.iter().take_while(|&&set| set != 0 || inner == 0) {
                if filling & !may_fill == 0 && must_fill & !filling == 0 {
                    let own = line & is_inner.select(none | filling, none | others & !filling);
                    let fits = !(own.simd_eq(0) & (is_inner | is_outer)).any_true();
                    allowed |= own & if fits { Digits::MAX } else { 0 };
                    is_possible |= fits;
                }
            }
            if is_possible {
                fitting |= (is_inner | is_outer).select(allowed, none)
                    | mask16x16::from_bitmask(simd, 1 << a).select(none | bottom, none)
                    | mask16x16::from_bitmask(simd, 1 << b).select(none | top, none);
            }
        }
    }
    cells.iter().zip(fitting.to_array()).try_for_each(|(&cell, fitting)| marks.keep(cell, fitting))
}

/// Takes each end in turn to be the lower one. The inner cells need at least `room` digits.
pub(super) fn narrow_between(cells: &[u8], room: u32, marks: &mut Marks) -> Result<(), Conflict> {
    let [first, inner @ .., last] = cells else { return Ok(()) };
    let above = |digits: Digits| !(digits ^ digits.wrapping_sub(1));
    let below = |digits: Digits| digits.checked_ilog2().map_or(0, |top| up_to(top as u8));
    let (mut ends, mut middle) = ([0; 2], 0);
    for (lower, [low, high]) in [[*first, *last], [*last, *first]].into_iter().enumerate() {
        let between = above(marks[low]) & below(marks[high]);
        let (mut lows, mut highs, mut used) = (marks[low], marks[high], 0);
        for &cell in inner {
            let digits = marks[cell] & between;
            (lows, highs, used) = (lows & below(digits), highs & above(digits), used | digits);
        }
        // The digits that are left once the `room - 1` lowest, or highest, are set aside.
        let (mut upper, mut under) = (used, used);
        for _ in 1..room {
            upper ^= lowest(upper);
            under &= below(under);
        }
        (lows, highs) = (lows & below(under), highs & above(upper));
        if lows != 0 && highs != 0 {
            ends[lower] |= lows;
            ends[1 - lower] |= highs;
            middle |= between;
        }
    }
    marks.keep(*first, ends[0])?;
    marks.keep(*last, ends[1])?;
    inner.iter().try_for_each(|&cell| marks.keep(cell, middle))
}

/// The cells hold each of `digits`, which are sets of one, as often as it is listed.
#[inline(always)]
pub(super) fn narrow_quadruple(
    cells: &[u8],
    digits: &[Digits],
    marks: &mut Marks,
) -> Result<(), Conflict> {
    let (mut lacking, mut wanted) = (0, 0);
    for equal in digits.chunk_by(|a, b| a == b) {
        let (digit, times) = (equal[0], equal.len());
        let places = cells.iter().filter(|&&cell| marks[cell] & digit != 0).count();
        require(places >= times)?;
        if places == times {
            for &cell in cells {
                marks[cell] = if marks[cell] & digit == 0 { marks[cell] } else { digit };
            }
        }
        let placed = cells.iter().filter(|&&cell| marks[cell] == digit).count();
        if placed < times {
            (lacking, wanted) = (lacking + times - placed, wanted | digit);
        }
    }
    let is_open = |digits: Digits| !is_single(digits) && digits & wanted != 0;
    let open = cells.iter().filter(|&&cell| is_open(marks[cell])).count();
    require(open >= lacking)?;
    if open == lacking {
        for &cell in cells {
            marks[cell] &= if is_open(marks[cell]) { wanted } else { Digits::MAX };
        }
    }
    Ok(())
}
