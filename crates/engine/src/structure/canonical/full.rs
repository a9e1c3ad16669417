//! The first row of the form of a full 9x9 grid.
//!
//! Any line reads `123456789` in any order, so the first row alone leaves 23,328 arrangements. But
//! the second row can always start `456` or `457`, and its first three columns then settle the
//! rest: each of its digits must stand as early as possible in the first row. So a pair of lines
//! has at most 18 orders worth trying. They are tried at once, a lane for each choice of the first
//! column.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use givens_core::grid::bits;

use super::arrangement::Arrangement;
use super::lines::{Line, Lines, TURNS, load, look_up};

/// The stack of each column.
const STACKS: Line = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3];

/// For each column, the sum of the two others of its stack.
const OTHERS: Line = [3, 2, 1, 9, 8, 7, 15, 14, 13, 18, 18, 18, 18, 18, 18, 18];

/// Fills `best` with first rows in order, each with the one line to try next, among them all that
/// lead to the form. Gives up with `false` if a box holds a digit twice.
#[inline(always)]
pub(super) fn first_rows<S: Simd>(simd: S, lines: &Lines, best: &mut Vec<Arrangement>) -> bool {
    let Some(pure) = pure_lines(lines) else { return false };
    let firsts = if pure == 0 { 0o777_777 } else { pure };
    let mut column_of = [[9; 16]; 18];
    for first in bits(firsts).map(usize::from) {
        (0..9).for_each(|i| column_of[first][usize::from(lines.digits[first][i] & 15)] = i as u8);
    }
    let mut least = u8::MAX - 1;
    for first in bits(firsts) {
        for second in [1, 2].map(|step| first - first % 3 + (first + step) % 3) {
            let digits = load(simd, lines.digits[usize::from(second)]);
            let link = look_up(column_of[usize::from(first)], digits);
            for turns in [TURNS, [TURNS[1], TURNS[0]]] {
                let (orders, ranks) = orders(link, turns, pure != 0);
                if ranks.simd_le(least).any_true() {
                    let rank = ranks.reduce_min();
                    best.truncate(if rank < least { 0 } else { best.len() });
                    least = rank;
                    for lane in bits(ranks.simd_eq(rank).to_bitmask() as u32) {
                        let columns = from_fn(|place| orders[place][usize::from(lane & 15)]);
                        best.push(arrangement(lines, first, second, columns));
                    }
                }
            }
        }
    }
    true
}

/// The lines of the bands in which the same three digits stay together from box to box. Only there
/// can a second row start `456`. `None` if a box holds a digit twice.
#[inline(always)]
fn pure_lines(lines: &Lines) -> Option<u32> {
    let third = |line: usize, n: usize| {
        lines.digits[line][3 * n..][..3].iter().fold(0u32, |digits, digit| digits | 1 << digit)
    };
    let is_whole = |b: usize| (0..3).fold(0, |all, i| all | third(b / 3 * 3 + i, b % 3)) == 0o1776;
    let is_pure = |&top: &usize| (1..3).any(|n| third(top + 1, n) == third(top, 0));
    (0..9).all(is_whole).then(|| (0..18).step_by(3).filter(is_pure).map(|top| 0o7 << top).sum())
}

/// For each first column, the order in which the second row reads smallest if `turns` give the next
/// two columns, and a rank. The best second rows have the lowest rank; `u8::MAX` rules a lane out.
///
/// `link` maps each column to the one in which the first row holds the second row's digit.
#[inline(always)]
fn orders<S: Simd>(link: u8x16<S>, turns: [Line; 2], pure: bool) -> ([u8x16<S>; 9], u8x16<S>) {
    let simd = link.simd;
    let (a, b, c) =
        (load(simd, Arrangement::START.columns), load(simd, turns[0]), load(simd, turns[1]));
    let (d, e) = (link, link.swizzle_dyn(b));
    let (under_d, under_e) = (link.swizzle_dyn(d), link.swizzle_dyn(e));
    let (g, h, open) = if pure {
        // `456789`, and then the first two of the last three places decide.
        (under_d, under_e, [link.swizzle_dyn(under_d), link.swizzle_dyn(under_e)])
    } else {
        // `457`, and if the fourth place is below 4 then `89` follows and the seventh decides.
        let g = link.swizzle_dyn(c);
        let is_back = look_up(STACKS, under_d).simd_eq(STACKS);
        (g, is_back.select(under_e, under_d), [under_d, link.swizzle_dyn(g)])
    };
    let rank = (place_among([a, b, c], open[0]) << 2) | place_among([a, b, c], open[1]);
    let fits = look_up(STACKS, d).simd_eq(look_up(STACKS, e)) & a.simd_lt(9);
    let ranks = fits.select(rank.min(3 << 2), u8x16::splat(simd, u8::MAX));
    ([a, b, c, d, e, look_up(OTHERS, d) - e, g, h, look_up(OTHERS, g) - h], ranks)
}

/// Which of three columns `column` is, or 3 for none.
#[inline(always)]
fn place_among<S: Simd>(three: [u8x16<S>; 3], column: u8x16<S>) -> u8x16<S> {
    let mut place = u8x16::splat(column.simd, 3);
    for (n, candidate) in (0..).zip(three) {
        place = column.simd_eq(candidate).select(u8x16::splat(column.simd, n), place);
    }
    place
}

#[inline(always)]
fn arrangement(lines: &Lines, first: u8, second: u8, columns: [u8; 9]) -> Arrangement {
    let mut arrangement = Arrangement::START.with(first);
    arrangement.next = 1 << second;
    arrangement.columns[..9].copy_from_slice(&columns);
    for (label, column) in (1..).zip(columns) {
        let digit = lines.digits[usize::from(first)][usize::from(column & 15)];
        arrangement.labels[usize::from(digit & 15)] = label;
    }
    arrangement
}
