//! Choosing what to guess: a cell with few candidates that has lately been in many conflicts.

use super::marks::{Digits, Marks, is_single, lowest};
use super::network::Network;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.005;
/// All weights are scaled down when a conflict counts for this much, lest they overflow.
const RESCALE_AT: f32 = 1e12;
/// How much a digit with two places in a house is preferred to a cell with two candidates.
const TWO_PLACES: f32 = 1.5;

/// For each number of candidates, one over its square. A settled cell is never chosen.
const APPEAL: [f32; 17] = {
    let (mut appeal, mut count) = ([0.0; 17], 2);
    while count <= 16 {
        appeal[count] = 1.0 / (count * count) as f32;
        count += 1;
    }
    appeal
};

/// How often each cell has been in a conflict, with recent ones counting for more.
pub(super) struct Weights {
    of_cell: [f32; 256],
    next_conflict: f32,
}

impl Weights {
    /// Before any conflict, a cell weighs more the more rules it is in.
    pub(super) fn new(network: &Network) -> Self {
        let mut of_cell = [0.0; 256];
        for (weight, watchers) in of_cell.iter_mut().zip(&network.watchers) {
            *weight = (1 + watchers.checks.count_ones()) as f32;
        }
        Self { of_cell, next_conflict: 1.0 }
    }

    /// Blames a conflict on the cell that was guessed last, and on the cells of the rule that failed.
    pub(super) fn blame(&mut self, guessed: u8, failed: &[u8]) {
        self.of_cell[usize::from(guessed)] += self.next_conflict;
        let share = self.next_conflict / failed.len() as f32;
        failed.iter().for_each(|&cell| self.of_cell[usize::from(cell)] += share);
        self.next_conflict *= GROWTH;
        if self.next_conflict > RESCALE_AT {
            self.next_conflict /= RESCALE_AT;
            self.of_cell = self.of_cell.map(|weight| (weight / RESCALE_AT).max(1.0 / RESCALE_AT));
        }
    }

    /// A cell and one of its candidates, or `None` if the grid is full.
    #[inline(always)]
    pub(super) fn choose(&self, network: &Network, marks: &Marks) -> Option<(u8, Digits)> {
        // Positive floats are ordered as their bits are, and the low byte makes room for the cell.
        let mut best = 0;
        for cell in 0..network.watchers.len().min(256) {
            let score = self.of_cell[cell] * APPEAL[marks.0[cell].count_ones() as usize];
            best = best.max(score.to_bits() & !0xff | u32::from(!(cell as u8)));
        }
        let cell = !(best as u8);
        if is_single(marks[cell]) {
            return None;
        }
        let mut guess = (cell, lowest(marks[cell]));
        // Sums gain more from a settled cell than from a placed digit.
        if marks[cell].count_ones() > 2 && network.checks.is_empty() {
            let mut to_beat = f32::from_bits(best) / (TWO_PLACES * APPEAL[2]);
            for house in network.houses.chunks_exact(network.side) {
                let twice = digits_with_two_places(house, marks);
                for &cell in house.iter().filter(|&&cell| marks[cell] & twice != 0) {
                    if self.of_cell[usize::from(cell)] > to_beat {
                        to_beat = self.of_cell[usize::from(cell)];
                        guess = (cell, lowest(marks[cell] & twice));
                    }
                }
            }
        }
        Some(guess)
    }
}

#[inline(always)]
fn digits_with_two_places(house: &[u8], marks: &Marks) -> Digits {
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for &cell in house {
        thrice |= twice & marks[cell];
        twice |= once & marks[cell];
        once |= marks[cell];
    }
    twice & !thrice
}
