//! Putting the puzzles of work units in order, and dropping repeats.

use std::collections::{BTreeMap, HashSet};

use givens_core::grid::Shape;

use super::delivery::{Delivery, Generated, Shortfall};
use super::work_unit::UnitOutput;
use crate::structure::Fingerprint;

/// Repeats in a row after which an order is taken to have no more puzzles.
const MAX_REPEATS: usize = 5_000;

/// Hands out the numbers of work units, and collects their puzzles in that order.
pub(super) struct Collector {
    count: usize,
    pub(super) puzzles: Vec<Generated>,
    seen: HashSet<Fingerprint>,
    started: u64,
    collected: u64,
    /// The output of units that finished before an earlier one.
    out_of_order: BTreeMap<u64, UnitOutput>,
    /// The puzzles in `out_of_order`.
    waiting: usize,
    /// The repeats since the last new puzzle.
    repeats: usize,
    /// The tries since the last new puzzle.
    tries: usize,
    max_tries: usize,
    pub(super) is_closed: bool,
}

impl Collector {
    pub(super) fn new(shape: Shape, count: usize) -> Self {
        // A large shape may hide a rare puzzle for long, so only the budget ends that search.
        let max_tries = match shape.side() {
            ..=4 => 5_000,
            5..=6 => 50_000,
            _ => usize::MAX,
        };
        Self {
            count,
            puzzles: Vec::new(),
            seen: HashSet::new(),
            started: 0,
            collected: 0,
            out_of_order: BTreeMap::new(),
            waiting: 0,
            repeats: 0,
            tries: 0,
            max_tries,
            is_closed: false,
        }
    }

    fn is_exhausted(&self) -> bool {
        self.repeats >= MAX_REPEATS || self.tries >= self.max_tries
    }

    pub(super) fn is_finished(&self) -> bool {
        self.puzzles.len() == self.count || self.is_exhausted()
    }

    /// The next unit to run, or `None` if enough puzzles are only waiting for an earlier unit. If
    /// some of those turn out to be repeats, the thread that runs the earlier unit carries on.
    pub(super) fn next_unit(&mut self) -> Option<u64> {
        let is_needed = !self.is_closed && self.puzzles.len() + self.waiting < self.count;
        is_needed.then(|| {
            self.started += 1;
            self.started - 1
        })
    }

    pub(super) fn receive(&mut self, number: u64, output: UnitOutput) {
        self.waiting += output.puzzles.len();
        self.out_of_order.insert(number, output);
        while let Some(output) = self.out_of_order.remove(&self.collected) {
            self.collected += 1;
            self.collect(output);
        }
    }

    fn collect(&mut self, output: UnitOutput) {
        self.waiting -= output.puzzles.len();
        if self.is_finished() {
            return;
        }
        let mut tries = self.tries + output.tries;
        for (fingerprint, puzzle) in output.puzzles {
            if self.puzzles.len() < self.count && self.seen.insert(fingerprint) {
                self.puzzles.push(puzzle);
                (self.repeats, tries) = (0, 0);
            } else {
                self.repeats += 1;
            }
        }
        self.tries = tries;
    }

    /// Every unit that was started has been received by now, if only in part.
    pub(super) fn into_delivery(self) -> Delivery {
        let cause = if self.is_exhausted() { Shortfall::Exhausted } else { Shortfall::Timeout };
        let shortfall = (self.puzzles.len() < self.count).then_some(cause);
        Delivery { puzzles: self.puzzles, shortfall }
    }
}
