//! The "plus" of `dynamic_chains_plus`: where no link is left, an intersection, a pair or an X-wing
//! may extend the chain.

use givens_core::grid::{Set, bits};

use super::branch::Branch;
use super::graph::{Graph, Id};
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::Lock;
use crate::logic::patterns::lock::Region;
use crate::logic::patterns::{fish, intersections, subsets};

/// The board as one branch sees it.
pub(super) struct Hypothesis<'a, const W: usize> {
    original: &'a Board<'a, W>,
    graph: &'a Graph,
    board: Board<'a, W>,
    /// How many of the branch's false candidates have left `board`.
    struck: usize,
    /// What has changed for each kind of pattern. The original board has none of them.
    changes: [Changes<W>; 4],
}

impl<'a, const W: usize> Hypothesis<'a, W> {
    pub(super) fn new(original: &'a Board<'a, W>, graph: &'a Graph) -> Self {
        Self { original, graph, board: original.clone(), struck: 0, changes: [Changes::NONE; 4] }
    }

    /// Adds to `branch` all that the first kind of pattern with any result removes. Says whether
    /// there was one.
    pub(super) fn extend(&mut self, branch: &mut Branch) -> bool {
        self.catch_up(branch);
        (0..self.changes.len()).any(|kind| {
            let changes = std::mem::replace(&mut self.changes[kind], Changes::NONE);
            let mut found = false;
            let mut add = |lock: Lock| {
                let (absent, removed) = lock.regions(&self.board);
                let premises = self.ids(self.original, absent);
                found |= branch.add_lock(lock, premises, self.ids(&self.board, removed));
                None::<()>
            };
            match kind {
                0 => intersections::each(&self.board, changes.digits, |digit, base, cover| {
                    add(Lock::Intersection { digit, base, cover })
                }),
                1 => subsets::each_hidden(&self.board, changes, 2, add),
                2 => subsets::each_naked(&self.board, changes, 2, add),
                _ => fish::all(&self.board, changes.digits, 2).find_map(add),
            };
            found
        })
    }

    fn catch_up(&mut self, branch: &Branch) {
        let mut latest = Changes::NONE;
        for &id in &branch.found(false)[self.struck..] {
            let (cell, digit) =
                (usize::from(self.graph.vertex(id).cell), self.graph.vertex(id).digit);
            self.board.remove(cell, digit);
            latest.add(Changes { digits: 1 << digit, cells: Set::of(cell) });
        }
        self.struck = branch.found(false).len();
        self.changes.iter_mut().for_each(|changes| changes.add(latest));
    }

    /// The candidates that `board` has in a region.
    fn ids(&self, board: &Board<W>, (cells, digits): Region<W>) -> impl Iterator<Item = Id> {
        let places = bits(digits).fold(Set::EMPTY, |places, digit| places | board.places(digit));
        (cells & places).iter().flat_map(move |cell| {
            bits(board.candidates(cell) & digits).map(move |digit| self.graph.id(cell, digit))
        })
    }
}
