//! Where to branch when a sweep settles nothing.

use super::board::{Board, CELLS, Cells, LEFT_COLUMNS, TOP_ROW, bit_of};
use crate::grid::Cell;

/// A candidate to try true in one branch and false in the other.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) band: usize,
    /// The cell's bit in its band.
    pub(super) cell: u32,
    pub(super) digit: usize,
}

impl Guess {
    /// The guess that `cell` holds `digit`, which counts from 1 here.
    #[inline(always)]
    pub(super) fn of(cell: Cell, digit: u8) -> Self {
        let bit = bit_of(usize::from(cell.row % 3 * 9 + cell.column));
        Self { band: usize::from(cell.row / 3), cell: 1 << bit, digit: usize::from(digit - 1) }
    }

    /// Turns `board` into the branch in which the guess is false.
    #[inline(always)]
    pub(super) fn deny(self, board: &mut Board, pairs: Cells) {
        board.places[self.band][self.digit] &= !self.cell;
        board.settled[self.band] |= self.cell & pairs[self.band];
    }
}

/// How many cells are compared. A fixed number spares the processor a branch that it cannot predict,
/// and comparing all of them saves only one guess in thirty.
const CELLS_COMPARED: usize = 8;

/// The cells that share a house with each cell, by `32 * band + bit`.
const PEERS: [u128; 128] = {
    let mut peers = [0; 128];
    let mut cell = 0;
    while cell < 96 {
        let (band, bit) = (cell / 32, cell % 32);
        let (first, within) = (bit / 10 * 10, bit % 10);
        if first < 30 && within < 9 {
            let column = ((LEFT_COLUMNS & 0x1ff) as u128) << (first + within % 3);
            let in_band = ((0x1ff << first) | TOP_ROW << (within / 3 * 3)) as u128;
            peers[cell] = column | column << 32 | column << 64 | in_band << (32 * band);
        }
        cell += 1;
    }
    peers
};

#[inline(always)]
fn join([a, b, c]: Cells) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64
}

/// Chooses the cell with two candidates that has the most unsettled peers.
#[inline(always)]
pub(super) fn choose(board: &Board, pairs: Cells) -> Guess {
    let open = join([CELLS; 3]) & !join(board.settled);
    let pairs = join(pairs);
    let mut choices = if pairs == 0 { narrowest(board) } else { pairs };
    let mut best = 0;
    for _ in 0..CELLS_COMPARED {
        // With no cell left, this is the sentinel bit 96, which has no peers.
        let cell = (choices | 1 << 96).trailing_zeros();
        choices &= choices.wrapping_sub(1);
        best = best.max((PEERS[cell as usize % 128] & open).count_ones() << 7 | cell);
    }
    let (band, bit) = ((best as usize % 128 / 32).min(2), best % 32);
    let mut digits = 0;
    for digit in 0..9 {
        digits |= (board.places[band][digit] >> bit & 1) << digit;
    }
    Guess { band, cell: 1 << bit, digit: (digits.trailing_zeros() as usize).min(8) }
}

/// The unsettled cells with three candidates, or all unsettled cells if there are none.
#[inline(always)]
fn narrowest(board: &Board) -> u128 {
    let mut more_than = [0; 4];
    for digit in 0..9 {
        let places = join(board.places.each_ref().map(|band| band[digit]));
        for n in (1..4).rev() {
            more_than[n] |= more_than[n - 1] & places;
        }
        more_than[0] |= places;
    }
    let triples = more_than[2] & !more_than[3];
    if triples == 0 { more_than[1] } else { triples }
}
