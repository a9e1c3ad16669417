//! The rules of one puzzle, and which of them watch each cell.

use smallvec::SmallVec;

use super::combinations::{Combinations, Lanes};
use super::marks::{CellList, Digits, cell_list};
use super::pairs::Pairs;
use super::sum::Sum;
use crate::grid::{Geometry, Relation};

/// What a rule holds its cells to.
pub(super) enum Test {
    /// They differ, and are one of these sets.
    Cage(&'static [Lanes]),
    Sum(Sum),
    Sandwich(i32),
    /// The inner cells hold at least so many different digits.
    Between(u32),
    /// The digits in order, each as a set of one.
    Quadruple(SmallVec<[Digits; 8]>),
}

pub(super) struct Check {
    pub(super) cells: CellList,
    pub(super) test: Test,
}

/// A set of houses and rules. Where there are more than bits, a bit stands for all those whose
/// numbers have the same remainder.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda {
    pub(super) houses: u64,
    pub(super) checks: u128,
}

pub(super) struct Network<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) side: usize,
    pub(super) combinations: &'static Combinations,
    /// The cells of each house in turn.
    pub(super) houses: Vec<u8>,
    pub(super) pairs: Pairs,
    pub(super) checks: Vec<Check>,
    /// For each cell, what must run again when it changes.
    pub(super) watchers: Vec<Agenda>,
}

impl<'a> Network<'a> {
    pub(super) fn new(geometry: &'a Geometry) -> Self {
        let shape = geometry.shape();
        let mut network = Self {
            geometry,
            side: shape.side().into(),
            combinations: Combinations::of_side(shape.side()),
            houses: Vec::with_capacity(geometry.houses().len() * usize::from(shape.side())),
            pairs: Pairs::new(geometry),
            checks: Vec::with_capacity(geometry.relations().len().min(128)),
            watchers: vec![Agenda::default(); shape.area()],
        };
        geometry.houses().for_each(|house| network.add_house(house));
        geometry.implied_houses().for_each(|house| network.add_house(house));
        geometry.relations().iter().for_each(|relation| network.add_relation(relation));
        network
    }

    #[inline(always)]
    pub(super) fn house(&self, number: usize) -> Option<&[u8]> {
        self.houses.get(number * self.side..(number + 1) * self.side)
    }

    fn add_house(&mut self, house: &[u16]) {
        let bit = 1 << (self.houses.len() / house.len() % 64);
        house.iter().for_each(|&cell| self.watchers[usize::from(cell)].houses |= bit);
        self.houses.extend(house.iter().map(|&cell| cell as u8));
    }

    fn add_relation(&mut self, relation: &Relation) {
        match relation {
            Relation::Pair(..) => {}
            Relation::Sum { cells, total } => self.add_total(cell_list(cells), (*total).into()),
            Relation::Arrow { cells, bulb } => {
                let factor = |n: u8| bulb.checked_sub(n + 1).map_or(1, |up| -10i8.pow(up.into()));
                let factors = cells.iter().enumerate();
                let factors = factors.map(|(n, &cell)| (cell as u8, factor(n.min(3) as u8)));
                self.add_sum(&Vec::from_iter(factors), 0);
            }
            Relation::Sandwich { cells, total } => {
                self.add(cell_list(cells), Test::Sandwich((*total).into()));
            }
            Relation::Contains { cells, digits } => {
                let mut digits: SmallVec<_> = digits.iter().map(|digit| 1 << (digit - 1)).collect();
                digits.sort_unstable();
                self.add(cell_list(cells), Test::Quadruple(digits));
            }
            Relation::Run(cells) => {
                self.add(cell_list(cells), Test::Cage(self.combinations.runs(cells.len())));
            }
            Relation::Between(cells) => {
                let (cells, mut peers) = (cell_list(cells), CellList::new());
                for &cell in &cells[1..cells.len() - 1] {
                    if self.sees_all(cell, &peers) {
                        peers.push(cell);
                    }
                }
                self.add(cells, Test::Between(peers.len() as u32));
            }
        }
    }

    fn sees_all(&self, cell: u8, others: &[u8]) -> bool {
        others.iter().all(|&other| self.geometry.are_peers(cell.into(), other.into()))
    }

    pub(super) fn all_differ(&self, cells: &[u8]) -> bool {
        cells.iter().enumerate().all(|(n, &cell)| self.sees_all(cell, &cells[..n]))
    }

    /// The cells, of which there are some, add up to `total`.
    pub(super) fn add_total(&mut self, cells: CellList, total: i32) {
        if self.all_differ(&cells) {
            let combinations = self.combinations.with_sum(cells.len(), total);
            self.add(cells, Test::Cage(combinations));
        } else {
            self.add_sum(&Vec::from_iter(cells.iter().map(|&cell| (cell, 1))), total);
        }
    }

    /// The digits of the cells, times their factors, add up to `total`.
    pub(super) fn add_sum(&mut self, factors: &[(u8, i8)], total: i32) {
        let sum = Sum::new(factors, total, self.geometry);
        self.add(sum.cells().collect(), Test::Sum(sum));
    }

    fn add(&mut self, cells: CellList, test: Test) {
        let bit = 1 << (self.checks.len() % 128);
        cells.iter().for_each(|&cell| self.watchers[usize::from(cell)].checks |= bit);
        self.checks.push(Check { cells, test });
    }
}
