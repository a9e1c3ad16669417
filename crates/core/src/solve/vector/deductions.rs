//! The deductions about one digit, on vectors of words and without a branch.
//!
//! What a lane holds is up to the caller: the same digit of many puzzles, or each digit of one.

use fearless_simd::{Simd, u32x16};

use super::board::{BOXES, CELLS, GUARDS, LEFT_COLUMNS, TOP_ROW};

/// Sixteen words. On narrower registers this is several independent vectors, whose instructions
/// overlap and hide the latency of the long dependency chain in [`narrow`].
pub(super) type Vector<S> = u32x16<S>;

/// Narrows the places of a digit by naked and hidden singles, pointing and claiming.
#[inline(always)]
pub(super) fn narrow<S: Simd>(places: [Vector<S>; 3], settled: [Vector<S>; 3]) -> [Vector<S>; 3] {
    let kept = [
        keep_settled(places[0], settled[0]),
        keep_settled(places[1], settled[1]),
        keep_settled(places[2], settled[2]),
    ];
    match_columns(match_rows(kept))
}

/// The places that are the only one in their box. Whatever [`narrow`] leaves alone in a row or a
/// column, it also leaves alone in its box.
#[inline(always)]
pub(super) fn alone_in_box<S: Simd>(places: Vector<S>) -> Vector<S> {
    places & guarded_boxes(GUARDS - (places & (places - BOXES)))
}

/// A word with one of [`GUARDS`] set just if some box has no place.
#[inline(always)]
pub(super) fn empty_boxes<S: Simd>(places: Vector<S>) -> Vector<S> {
    places - BOXES
}

/// All nine cells of each box whose guard bit is set.
#[inline(always)]
fn guarded_boxes<S: Simd>(word: Vector<S>) -> Vector<S> {
    let guards = word & GUARDS;
    guards - (guards >> 9)
}

/// Where a digit has a settled cell in a box, it loses the others. Of two settled cells it keeps
/// the first, which empties the second.
#[inline(always)]
fn keep_settled<S: Simd>(places: Vector<S>, settled: Vector<S>) -> Vector<S> {
    let own = places & settled;
    // One less in each box, and a carry into the guard of each box that is not empty.
    let lowered = own + CELLS;
    places & !guarded_boxes(lowered) | own & !lowered
}

/// Each cell takes the value of the next box, and the last that of the first. Bits spill past the
/// last box, so the result must be masked before it is turned again.
#[inline(always)]
fn next_box<S: Simd>(word: Vector<S>) -> Vector<S> {
    word >> 10 | word << 20
}

/// Each cell takes the value of the next row, and the last that of the first.
#[inline(always)]
fn next_row<S: Simd>(word: Vector<S>) -> Vector<S> {
    word >> 3 & (TOP_ROW | TOP_ROW << 3) | word << 6 & TOP_ROW << 6
}

/// A digit's three places in a band pair its rows with its boxes one to one. So it may stay where
/// a row meets a box only if the other two rows can be paired with the other two boxes.
///
/// The three bands are judged in one word, each in its own column of the boxes.
#[inline(always)]
fn match_rows<S: Simd>([a, b, c]: [Vector<S>; 3]) -> [Vector<S>; 3] {
    let [left, centre, right] = [LEFT_COLUMNS, LEFT_COLUMNS << 1, LEFT_COLUMNS << 2];
    let here = (a | a >> 1 | a >> 2) & left
        | (b << 1 | b | b >> 1) & centre
        | (c << 2 | c << 1 | c) & right;
    let below = next_row(here);
    let allowed = next_box(next_row(here & next_box(below) | below & next_box(here)));
    let (for_a, for_b, for_c) = (allowed & left, allowed & centre, allowed & right);
    [
        a & ((for_a << 3) - for_a),
        b & ((for_b << 2) - (for_b >> 1)),
        c & ((for_c << 1) - (for_c >> 2)),
    ]
}

/// The same for the columns and boxes of the three stacks.
#[inline(always)]
fn match_columns<S: Simd>([a, b, c]: [Vector<S>; 3]) -> [Vector<S>; 3] {
    let (in_a, in_b, in_c) = (columns(a), columns(b), columns(c));
    [a & left_over(in_b, in_c), b & left_over(in_c, in_a), c & left_over(in_a, in_b)]
}

/// The columns of each box that have a place, written twice over so that a shift turns them.
#[inline(always)]
fn columns<S: Simd>(places: Vector<S>) -> Vector<S> {
    let once = (places | places >> 3 | places >> 6) & TOP_ROW;
    once | once << 3
}

/// The cells of each column that two other bands, with these [`columns`], can leave to the third.
#[inline(always)]
fn left_over<S: Simd>(one: Vector<S>, other: Vector<S>) -> Vector<S> {
    let paired = one & other >> 1 | other & one >> 1;
    (paired >> 1 & TOP_ROW) * 0b001_001_001
}
