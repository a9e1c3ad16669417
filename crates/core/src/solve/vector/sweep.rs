//! Sixteen puzzles side by side, and one round of deductions on all of them.

use fearless_simd::{Simd, prelude::*};

use super::board::{Board, CELLS, Cells, GUARDS, load_band};
use super::deductions::{Vector, alone_in_box, empty_boxes, narrow};
use super::guess::Guess;

/// The same on every processor, so that all search alike and find the same solutions first.
pub(super) const LANES: usize = 16;

/// One word of a [`Board`], for each lane.
type Words = [u32; LANES];

/// A [`Board`] in each lane.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Boards {
    places: [[Words; 3]; 9],
    settled: [Words; 3],
    /// The cells that the last sweep left with two candidates.
    pairs: [Words; 3],
    /// The places that the last sweep found alone in their box.
    alone: [[Words; 3]; 9],
}

/// The lanes that need attention after a sweep, a bit for each.
pub(super) struct SweepOutcome {
    /// The branch is at its end: it is full, or has a contradiction.
    pub(super) ended: u32,
    /// No cell was settled.
    pub(super) stuck: u32,
    /// Every cell is settled.
    pub(super) full: u32,
}

impl Boards {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, lane: usize, digits: &[u8; 81]) {
        for band in 0..3 {
            let (places, settled) = load_band(simd, digits, band);
            for digit in 0..9 {
                self.places[digit][band][lane] = places[digit];
            }
            self.settled[band][lane] = settled;
        }
    }

    /// Not inlined into the SIMD code, where the compiler would use gather instructions, which are
    /// slower than scalar loads.
    #[inline(never)]
    pub(super) fn read(&self, lane: usize, board: &mut Board) {
        let lane = lane % LANES;
        for band in 0..3 {
            for digit in 0..9 {
                board.places[band][digit] = self.places[digit][band][lane];
            }
            board.settled[band] = self.settled[band][lane];
        }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, board: &Board) {
        for band in 0..3 {
            for digit in 0..9 {
                self.places[digit][band][lane] = board.places[band][digit];
            }
            self.settled[band][lane] = board.settled[band];
        }
    }

    #[inline(always)]
    pub(super) fn pairs(&self, lane: usize) -> Cells {
        [self.pairs[0][lane], self.pairs[1][lane], self.pairs[2][lane]]
    }

    #[inline(always)]
    pub(super) fn places(&self, lane: usize) -> [[u32; 9]; 3] {
        let mut places = [[0; 9]; 3];
        for band in 0..3 {
            for digit in 0..9 {
                places[band][digit] = self.places[digit][band][lane];
            }
        }
        places
    }

    /// Takes the branch in which the guess is true.
    #[inline(always)]
    pub(super) fn place(&mut self, lane: usize, Guess { band, cell, digit }: Guess) {
        for places in &mut self.places {
            places[band][lane] &= !cell;
        }
        self.places[digit][band][lane] |= cell;
        self.settled[band][lane] |= cell;
    }

    /// Narrows every lane.
    ///
    /// Digits go in turn, so that a cell which one digit takes is already lost to the later ones.
    /// The earlier ones lose it on the way back, which also counts each cell's candidates.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S) -> SweepOutcome {
        let zero = Vector::splat(simd, 0);
        let mut settled = [zero; 3];
        for band in 0..3 {
            settled[band] = Vector::load_array(simd, self.settled[band]);
        }

        let (mut taken, mut empty) = ([zero; 3], zero);
        for digit in 0..9 {
            let mut places = [zero; 3];
            for band in 0..3 {
                places[band] = Vector::load_array(simd, self.places[digit][band]) & !taken[band];
            }
            places = narrow(places, settled);
            for band in 0..3 {
                let alone = alone_in_box(places[band]);
                empty |= empty_boxes(places[band]);
                taken[band] |= alone;
                alone.store_array(&mut self.alone[digit][band]);
                places[band].store_array(&mut self.places[digit][band]);
            }
        }

        let (mut covered, mut newly_settled, mut full) = (!zero, zero, !zero);
        for band in 0..3 {
            let [mut taken, mut once, mut twice, mut thrice] = [zero; 4];
            for digit in (0..9).rev() {
                let places = Vector::load_array(simd, self.places[digit][band]) & !taken;
                places.store_array(&mut self.places[digit][band]);
                taken |= Vector::load_array(simd, self.alone[digit][band]);
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            let single = once & !twice;
            covered &= once;
            newly_settled |= single ^ settled[band];
            full &= single;
            single.store_array(&mut self.settled[band]);
            (twice & !thrice).store_array(&mut self.pairs[band]);
        }

        let faults = (empty & GUARDS) | (covered ^ CELLS);
        let dead = faults.simd_ne(zero).to_bitmask() as u32;
        let full = full.simd_eq(CELLS).to_bitmask() as u32 & !dead;
        SweepOutcome {
            ended: dead | full,
            stuck: newly_settled.simd_eq(zero).to_bitmask() as u32,
            full,
        }
    }
}
