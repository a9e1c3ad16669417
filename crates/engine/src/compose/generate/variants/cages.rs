//! Cages laid over a full grid, and the changes that make a killer easier or harder.

use givens_core::grid::{Cell, Constraint, Grid};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};
use smallvec::{SmallVec, smallvec};

use super::neighbours::neighbours;

/// The most cells of a cage. Larger ones are rare in print.
const MAX_CELLS: usize = 6;
/// Stands for the cage of a cell that has none yet.
const UNCAGED: usize = usize::MAX;

type Cage = SmallVec<[usize; MAX_CELLS]>;

/// Connected cages without a repeated digit, which cover a full grid.
pub(super) struct Cages<'a> {
    full: &'a Grid,
    side: usize,
    /// For each cell, the cell by which its cage is known.
    owners: Vec<usize>,
    /// By the cell by which they are known. The other entries are empty.
    cages: Vec<Cage>,
}

impl<'a> Cages<'a> {
    /// Random cages, each of which tries to grow to one of `sizes`.
    pub(super) fn new(full: &'a Grid, sizes: &[usize], rng: &mut impl Rng) -> Self {
        let (side, area) = (usize::from(full.shape().side()), full.shape().area());
        let (owners, cages) = (vec![UNCAGED; area], vec![Cage::new(); area]);
        let mut cages = Self { full, side, owners, cages };
        cages.cover((0..area).collect(), sizes, rng);
        cages
    }

    /// Covers `cells`, which have no cage. Those that are left alone join a neighbour if they can.
    fn cover(&mut self, mut cells: Vec<usize>, sizes: &[usize], rng: &mut impl Rng) {
        cells.shuffle(rng);
        for &first in &cells {
            if self.owners[first] != UNCAGED {
                continue;
            }
            (self.owners[first], self.cages[first]) = (first, smallvec![first]);
            for _ in 1..sizes.choose(rng).copied().unwrap_or(1).min(self.side - 1) {
                let around = self.cages[first].iter().flat_map(|&cell| neighbours(cell, self.side));
                let used = self.digits(first);
                let is_free = |&cell: &usize| {
                    self.owners[cell] == UNCAGED && used >> self.full.digits()[cell] & 1 == 0
                };
                let free: SmallVec<[usize; 16]> = around.filter(is_free).collect();
                let Some(&cell) = free.choose(rng) else { break };
                self.owners[cell] = first;
                self.cages[first].push(cell);
            }
        }
        let largest = sizes.iter().copied().max().unwrap_or(1);
        for &cell in &cells {
            if self.cages[cell].len() == 1 {
                self.merge(cell, largest.max(3), rng);
            }
        }
    }

    /// The digits of a cage, with bit `d` for digit `d`.
    fn digits(&self, owner: usize) -> u32 {
        self.cages[owner].iter().fold(0, |digits, &cell| digits | 1 << self.full.digits()[cell])
    }

    /// Joins the cage of `cell` to a neighbour, if that makes one of at most `most` cells.
    fn merge(&mut self, cell: usize, most: usize, rng: &mut impl Rng) -> bool {
        let owner = self.owners[cell];
        let room = most.min(self.side - 1).saturating_sub(self.cages[owner].len());
        let used = self.digits(owner);
        let around = self.cages[owner].iter().flat_map(|&cell| neighbours(cell, self.side));
        let fits =
            |&other: &usize| self.cages[other].len() <= room && self.digits(other) & used == 0;
        let Some(other) = around.map(|cell| self.owners[cell]).filter(fits).choose(rng) else {
            return false;
        };
        for cell in std::mem::take(&mut self.cages[owner]) {
            self.owners[cell] = other;
            self.cages[other].push(cell);
        }
        true
    }

    /// Takes the cage of `cell` away, and gives its cells.
    fn dissolve(&mut self, cell: usize) -> Cage {
        let cage = self.cages.get_mut(self.owners[cell]).map(std::mem::take).unwrap_or_default();
        cage.iter().for_each(|&cell| self.owners[cell] = UNCAGED);
        cage
    }

    /// Lays the cage of `cell` and that of a neighbour anew.
    pub(super) fn rework(&mut self, cell: Cell, sizes: &[usize], rng: &mut impl Rng) {
        let cell = self.full.shape().index(cell);
        let foreign = |&other: &usize| self.owners[other] != self.owners[cell];
        let beside = neighbours(cell, self.side).filter(foreign).choose(rng);
        let cells = beside.into_iter().chain([cell]).flat_map(|cell| self.dissolve(cell)).collect();
        self.cover(cells, sizes, rng);
    }

    /// Breaks up a large cage among those of `cells`. One of two or three cells loses a cell to a
    /// cage of its own, if `allows_singles`, and is otherwise laid anew.
    pub(super) fn ease(&mut self, cells: &[Cell], allows_singles: bool, rng: &mut impl Rng) {
        let shape = self.full.shape();
        let size = |cell: Cell| self.cages[self.owners[shape.index(cell)]].len();
        let tried = (0..4).filter_map(|_| cells.choose(rng).copied());
        let Some(cell) = tried.max_by_key(|&cell| size(cell)) else { return };
        let (size, index) = (size(cell), shape.index(cell));
        if size <= 3 && !allows_singles {
            return self.rework(cell, &[2], rng);
        }
        let cage = self.dissolve(index);
        if size > 3 {
            return self.cover(cage.into_vec(), &[2], rng);
        }
        // An end of the cage leaves the rest connected.
        let joints = |cell| neighbours(cell, self.side).filter(|c| cage.contains(c)).count();
        let single = if joints(index) <= 1 { index } else { cage[usize::from(cage[0] == index)] };
        let rest: Cage = cage.iter().copied().filter(|&cell| cell != single).collect();
        for part in [smallvec![single], rest] {
            if let Some(&owner) = part.first() {
                part.iter().for_each(|&cell| self.owners[cell] = owner);
                self.cages[owner] = part;
            }
        }
    }

    /// Joins a few pairs of cages.
    pub(super) fn harden(&mut self, pairs: usize, rng: &mut impl Rng) {
        let cells: Vec<usize> =
            (0..4 * pairs).map(|_| rng.random_range(0..self.owners.len())).collect();
        _ = cells.into_iter().filter(|&cell| self.merge(cell, MAX_CELLS, rng)).nth(pairs - 1);
    }

    /// The number of cages of one cell.
    pub(super) fn singles(&self) -> usize {
        self.cages.iter().filter(|cage| cage.len() == 1).count()
    }

    /// The cages with their sums, in reading order.
    pub(super) fn constraints(&self) -> Vec<Constraint> {
        let shape = self.full.shape();
        let firsts = (0..self.owners.len()).filter_map(|cell| {
            let cage = &self.cages[self.owners[cell]];
            cage.iter().all(|&other| other >= cell).then_some(cage)
        });
        let with_sum = |cage: &Cage| {
            let mut cells: Vec<Cell> = cage.iter().map(|&cell| shape.cell(cell)).collect();
            cells.sort_unstable();
            let sum = cage.iter().map(|&cell| u16::from(self.full.digits()[cell])).sum();
            Constraint::Cage { cells, sum: Some(sum) }
        };
        firsts.map(with_sum).collect()
    }
}
