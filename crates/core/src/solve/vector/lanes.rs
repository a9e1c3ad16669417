//! The search for a batch: each SIMD lane works on a puzzle of its own.
//!
//! One [sweep](Boards::sweep) narrows all lanes. Then each lane that is stuck guesses, and each that
//! is dead or solved backtracks or takes the next puzzle. When the puzzles run out, idle lanes take
//! the other branch of a guess, so the last hard puzzle fills the vector too.

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::board::Board;
use super::filled::FilledBoard;
use super::sweep::{Boards, LANES, SweepOutcome};
use super::{SearchLimits, guess};
use crate::budget::{Budget, Timeout};
use crate::grid::{Cell, bits};
use crate::solve::Solutions;

/// Clues just taken from a puzzle that had exactly one solution with them. If the list is empty,
/// nothing is known about the puzzle.
pub type RemovedClues = SmallVec<[(Cell, u8); 8]>;

/// Counts the solutions of each puzzle. One that runs out of guesses or of budget gets an error.
pub(in crate::solve) fn search_batch(
    level: Level,
    puzzles: &[&[u8; 81]],
    limits: SearchLimits,
    budget: &Budget,
) -> Vec<Result<Solutions, Timeout>> {
    search_other_solutions(level, puzzles, &[], limits, budget)
}

/// [`search_batch`] for puzzles that have lost the clues in `removed`. The solution that has all
/// those clues is counted without being searched for.
pub(in crate::solve) fn search_other_solutions(
    level: Level,
    puzzles: &[&[u8; 81]],
    removed: &[RemovedClues],
    limits: SearchLimits,
    budget: &Budget,
) -> Vec<Result<Solutions, Timeout>> {
    let mut search = LaneSearch {
        puzzles,
        removed,
        limits,
        results: puzzles.iter().map(|_| Ok(Solutions::none())).collect(),
        taken: 0,
        boards: Boards::default(),
        lanes: Default::default(),
        busy: 0,
        guesses: [0; LANES],
    };
    dispatch!(level, simd => search.run(simd, budget));
    let mut results = search.results;
    for lane in each(search.busy) {
        results[search.lanes[lane].puzzle] = Err(Timeout);
    }
    results[search.taken..].fill(Err(Timeout));
    results
}

#[inline(always)]
fn each(lanes: u32) -> impl Iterator<Item = usize> {
    bits(lanes).map(|lane| usize::from(lane) % LANES)
}

#[derive(Default)]
struct Lane {
    puzzle: usize,
    /// The lane that first loaded the puzzle. Lanes that share a puzzle count their guesses under
    /// it.
    home: usize,
    /// A stack of the branches not yet tried, `depth` high. Boards are written in place: copying
    /// one that was just written word by word causes a store-forwarding stall.
    pending: Vec<Board>,
    depth: usize,
}

impl Lane {
    /// The free board above the pending ones.
    #[inline(always)]
    fn spare(&mut self) -> &mut Board {
        if self.depth == self.pending.len() {
            self.pending.resize(self.depth + 4, Board::default());
        }
        &mut self.pending[self.depth]
    }
}

struct LaneSearch<'a> {
    puzzles: &'a [&'a [u8; 81]],
    removed: &'a [RemovedClues],
    limits: SearchLimits,
    results: Vec<Result<Solutions, Timeout>>,
    /// How many puzzles have been loaded into a lane.
    taken: usize,
    boards: Boards,
    lanes: [Lane; LANES],
    /// A bit for each lane at work.
    busy: u32,
    guesses: [u64; LANES],
}

// Everything is inlined into `dispatch!`, which is what compiles it for each instruction set.
impl LaneSearch<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, budget: &Budget) {
        while budget.spend(1).is_ok() {
            self.fill_idle_lanes(simd);
            if self.busy == 0 {
                return;
            }
            let SweepOutcome { ended, stuck, full } = self.boards.sweep(simd);
            let stuck = stuck & !ended & self.busy;
            for lane in each(full & self.busy) {
                self.record(simd, lane);
            }
            for lane in each(ended & self.busy) {
                self.backtrack(lane);
            }
            for lane in each(stuck & self.busy) {
                self.guess(lane);
            }
        }
    }

    #[inline(always)]
    fn idle(&self) -> u32 {
        !self.busy & ((1 << LANES) - 1)
    }

    /// Whether no puzzle is left to load, so that idle lanes may help busy ones.
    #[inline(always)]
    fn is_draining(&self) -> bool {
        self.taken == self.puzzles.len()
    }

    #[inline(always)]
    fn fill_idle_lanes<S: Simd>(&mut self, simd: S) {
        for lane in each(self.idle()) {
            let puzzle = self.taken;
            let Some(digits) = self.puzzles.get(puzzle) else { return };
            self.taken += 1;
            self.boards.load(simd, lane, digits);
            self.guesses[lane] = 0;
            self.start(lane, puzzle, lane);
            if let Some(removed) = self.removed.get(puzzle).filter(|removed| !removed.is_empty()) {
                self.results[puzzle] = Ok(Solutions { count: 1, ..Solutions::none() });
                self.skip_known(lane, removed);
            }
        }
    }

    /// Guesses each removed clue, and drops the branch in which all are true.
    #[inline(always)]
    fn skip_known(&mut self, lane: usize, removed: &RemovedClues) {
        let state = &mut self.lanes[lane];
        for &(cell, digit) in removed {
            let (guess, other) = (guess::Guess::of(cell, digit), state.spare());
            self.boards.read(lane, other);
            guess.deny(other, [0; 3]);
            self.boards.place(lane, guess);
            state.depth += 1;
        }
        // The first branch has the fewest clues, so it is the likeliest to hold another solution.
        state.pending.swap(0, state.depth - 1);
        self.backtrack(lane);
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, puzzle: usize, home: usize) {
        let state = &mut self.lanes[lane];
        (state.puzzle, state.home, state.depth) = (puzzle, home, 0);
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, lane: usize) {
        // Another lane may have reached the limit in this same sweep.
        let Ok(found @ Solutions { exhaustive: true, .. }) =
            &mut self.results[self.lanes[lane].puzzle]
        else {
            return;
        };
        FilledBoard::new(simd, self.boards.places(lane)).record(found, self.limits.limit);
        if !found.exhaustive {
            self.abandon(lane);
        }
    }

    /// Frees `lane` and every other lane that works on its puzzle.
    #[inline(always)]
    fn abandon(&mut self, lane: usize) {
        for other in each(if self.is_draining() { self.busy } else { 1 << lane }) {
            if self.lanes[other].puzzle == self.lanes[lane].puzzle {
                self.busy &= !(1 << other);
            }
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let state = &mut self.lanes[lane];
        if state.depth == 0 {
            self.busy &= !(1 << lane);
        } else {
            state.depth -= 1;
            self.boards.write(lane, &state.pending[state.depth]);
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let Lane { puzzle, home, .. } = self.lanes[lane];
        self.guesses[home % LANES] += 1;
        if self.guesses[home % LANES] > self.limits.max_guesses {
            self.results[puzzle] = Err(Timeout);
            return self.abandon(lane);
        }
        let helper = each(self.idle()).next().filter(|_| self.is_draining());
        let pairs = self.boards.pairs(lane);
        let other = self.lanes[lane].spare();
        self.boards.read(lane, other);
        let guess = guess::choose(other, pairs);
        guess.deny(other, pairs);
        self.boards.place(lane, guess);
        match helper {
            Some(helper) => {
                self.boards.write(helper, other);
                self.start(helper, puzzle, home);
            }
            None => self.lanes[lane].depth += 1,
        }
    }
}
