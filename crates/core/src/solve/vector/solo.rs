//! The search for a lone puzzle: each SIMD lane works on one of its digits.
//!
//! One round of deductions takes a fraction of the time of a batch's, so an easy puzzle is answered
//! sooner.

use fearless_simd::{Level, Simd, dispatch, mask32x16, prelude::*};

use super::board::{Board, CELLS, Cells, GUARDS, load_band};
use super::deductions::{Vector, alone_in_box, empty_boxes, narrow};
use super::filled::FilledBoard;
use super::guess::Guess;
use super::{SearchLimits, guess};
use crate::solve::Solutions;

/// The lanes that hold a digit.
const DIGITS: u64 = 0x1ff;

/// Counts the solutions of one puzzle, or returns `None` after `max_guesses`.
pub(in crate::solve) fn search_solo(
    level: Level,
    digits: &[u8; 81],
    limits: SearchLimits,
) -> Option<Solutions> {
    dispatch!(level, simd => search(simd, digits, limits))
}

#[inline(always)]
fn search<S: Simd>(simd: S, digits: &[u8; 81], mut limits: SearchLimits) -> Option<Solutions> {
    let mut found = Solutions::none();
    let mut board = load(simd, digits);
    let mut pending = Vec::new();
    loop {
        match propagate(simd, &mut board) {
            Some(pairs) if board.settled != [CELLS; 3] => {
                limits.max_guesses = limits.max_guesses.checked_sub(1)?;
                let guess = guess::choose(&board, pairs);
                guess.deny(pending.push_mut(board), pairs);
                place(simd, &mut board, guess);
                continue;
            }
            Some(_) => filled(simd, &board).record(&mut found, limits.limit),
            None => {}
        }
        match pending.pop() {
            Some(other) if found.exhaustive => board = other,
            _ => return Some(found),
        }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, digits: &[u8; 81]) -> Board {
    let mut board = Board::default();
    for band in 0..3 {
        let (places, settled) = load_band(simd, digits, band);
        board.places[band][..9].copy_from_slice(&places);
        board.settled[band] = settled;
    }
    board
}

#[inline(always)]
pub(super) fn filled<S: Simd>(simd: S, board: &Board) -> FilledBoard<S> {
    FilledBoard::new(simd, board.places.map(|places| std::array::from_fn(|digit| places[digit])))
}

/// The places in each band, a digit to a lane.
#[inline(always)]
fn vectors<S: Simd>(simd: S, Board { places: [a, b, c], .. }: &Board) -> [Vector<S>; 3] {
    [Vector::from_slice(simd, a), Vector::from_slice(simd, b), Vector::from_slice(simd, c)]
}

/// Takes the branch in which the guess is true.
#[inline(always)]
pub(super) fn place<S: Simd>(simd: S, board: &mut Board, Guess { band, cell, digit }: Guess) {
    let places = Vector::from_slice(simd, &board.places[band]);
    let chosen = mask32x16::from_bitmask(simd, 1 << digit);
    chosen.select(places, places & !cell).store_slice(&mut board.places[band]);
    board.settled[band] |= cell;
}

/// Narrows `board` until it is full or stuck, and gives its cells with two candidates; or finds a
/// contradiction.
#[inline(always)]
pub(super) fn propagate<S: Simd>(simd: S, board: &mut Board) -> Option<Cells> {
    let zero = Vector::splat(simd, 0);
    let mut places = vectors(simd, board);
    let mut settled = [zero + board.settled[0], zero + board.settled[1], zero + board.settled[2]];
    let mut pairs = [zero; 3];
    loop {
        places = narrow(places, settled);
        let (mut faults, mut newly_settled, mut open) = (zero, zero, zero);
        for band in 0..3 {
            faults |= empty_boxes(places[band]) & GUARDS;
            let own = alone_in_box(places[band]);
            let [taken, contested, _] = tally(own);
            let [once, twice, thrice] = tally(places[band]);
            places[band] &= own | !taken;
            let single = taken | (once & !twice);
            faults |= contested | (once ^ CELLS);
            newly_settled |= single ^ settled[band];
            open |= single ^ CELLS;
            settled[band] = single;
            pairs[band] = twice & !thrice & !taken;
        }
        if faults.simd_ne(zero).to_bitmask() & DIGITS != 0 {
            return None;
        }
        if newly_settled[0] == 0 || open[0] == 0 {
            break;
        }
    }
    for band in 0..3 {
        places[band].store_slice(&mut board.places[band]);
        board.settled[band] = settled[band][0];
    }
    Some([pairs[0][0], pairs[1][0], pairs[2][0]])
}

/// In every lane, the cells that at least one, two and three lanes of `cells` hold.
#[inline(always)]
fn tally<S: Simd>(cells: Vector<S>) -> [Vector<S>; 3] {
    let none = Vector::splat(cells.simd, 0);
    fold::<S, 1>(fold::<S, 2>(fold::<S, 4>(fold::<S, 8>([cells, none, none]))))
}

#[inline(always)]
fn fold<S: Simd, const BY: usize>([once, twice, thrice]: [Vector<S>; 3]) -> [Vector<S>; 3] {
    let more_once = once.rotate_elements_left::<BY>();
    let more_twice = twice.rotate_elements_left::<BY>();
    let more_thrice = thrice.rotate_elements_left::<BY>();
    [
        once | more_once,
        twice | more_twice | (once & more_once),
        thrice | more_thrice | (twice & more_once) | (once & more_twice),
    ]
}
