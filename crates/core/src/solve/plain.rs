//! A backtracking solver for any shape. It propagates naked and hidden singles, then branches on
//! the cell or digit with the fewest options.
//!
//! It is short enough to trust, so it is also the reference that the other engines are tested
//! against.

use std::ops::ControlFlow;

use super::Solutions;
use crate::budget::{Budget, Timeout};
use crate::grid::{Geometry, Grid, Shape, bits};

/// For each cell, the digits that it may hold: bit 0 stands for 1.
pub(super) type Candidates = Vec<u32>;

/// The houses and peers of a shape, as cell indices.
pub(super) struct HouseTable {
    pub(super) shape: Shape,
    pub(super) houses: Vec<Vec<usize>>,
    houses_of: Vec<Vec<usize>>,
}

impl HouseTable {
    /// The houses of a geometry, which are all that a classic puzzle has.
    pub(super) fn new(geometry: &Geometry) -> Self {
        let shape = geometry.shape();
        let widen = |house: &[u16]| house.iter().map(|&cell| usize::from(cell)).collect();
        let houses: Vec<Vec<usize>> = geometry.houses().map(widen).collect();
        let mut houses_of = vec![Vec::new(); shape.area()];
        for (n, house) in houses.iter().enumerate() {
            house.iter().for_each(|&cell| houses_of[cell].push(n));
        }
        Self { shape, houses, houses_of }
    }

    pub(super) fn share_house(&self, [a, b]: [usize; 2]) -> bool {
        self.houses_of[a].iter().any(|house| self.houses_of[b].contains(house))
    }

    fn all_digits(&self) -> u32 {
        (1 << self.shape.side()) - 1
    }

    /// The candidates that are left once the clues and all singles are placed, or `None` on a
    /// contradiction.
    pub(super) fn candidates(&self, grid: &Grid) -> Option<Candidates> {
        let mut candidates = vec![self.all_digits(); self.shape.area()];
        let clues = grid.clues().map(|(cell, digit)| (self.shape.index(cell), 1 << (digit - 1)));
        self.place(&mut candidates, clues.collect())?;
        Some(candidates)
    }

    /// Makes the pending placements and every single that follows, or finds a contradiction.
    fn place(&self, candidates: &mut [u32], mut pending: Vec<(usize, u32)>) -> Option<()> {
        loop {
            while let Some((cell, digit)) = pending.pop() {
                (candidates[cell] & digit != 0).then_some(())?;
                candidates[cell] = digit;
                for &peer in self.houses_of[cell].iter().flat_map(|&house| &self.houses[house]) {
                    if peer != cell && candidates[peer] & digit != 0 {
                        candidates[peer] &= !digit;
                        match candidates[peer] {
                            0 => return None,
                            left if left.is_power_of_two() => pending.push((peer, left)),
                            _ => {}
                        }
                    }
                }
            }
            for house in &self.houses {
                let [once, twice, _] = tally(house, candidates);
                (once == self.all_digits()).then_some(())?;
                for &cell in house.iter().filter(|&&cell| !candidates[cell].is_power_of_two()) {
                    pending.extend(bits(candidates[cell] & !twice).map(|bit| (cell, 1 << bit)));
                }
            }
            if pending.is_empty() {
                return Some(());
            }
        }
    }

    /// The placements to branch on: the candidates of one cell, or the two places of a digit in a
    /// house. Empty if the grid is full.
    fn choices(&self, candidates: &[u32]) -> Vec<(usize, u32)> {
        let open = (0..candidates.len()).filter(|&cell| !candidates[cell].is_power_of_two());
        let Some(cell) = open.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return Vec::new();
        };
        if candidates[cell].count_ones() > 2 {
            for house in &self.houses {
                let [_, twice, thrice] = tally(house, candidates);
                if let Some(digit) = bits(twice & !thrice).next().map(|bit| 1 << bit) {
                    let places = house.iter().filter(|&&cell| candidates[cell] & digit != 0);
                    return places.map(|&cell| (cell, digit)).collect();
                }
            }
        }
        bits(candidates[cell]).map(|bit| (cell, 1 << bit)).collect()
    }

    /// The full grid, once every cell has one candidate.
    pub(super) fn grid(&self, candidates: &[u32]) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (cell, digit) in self.shape.cells().zip(candidates) {
            grid.set(cell, digit.trailing_zeros() as u8 + 1);
        }
        grid
    }

    /// Counts solutions up to `limit`, or gives up with `None` after `max_guesses` guesses.
    pub(super) fn search(
        &self,
        candidates: &[u32],
        limit: u64,
        max_guesses: u64,
        budget: &Budget,
    ) -> Result<Option<Solutions>, Timeout> {
        let mut search =
            Backtracker { table: self, limit, max_guesses, budget, found: Solutions::none() };
        match search.descend(candidates) {
            ControlFlow::Continue(()) | ControlFlow::Break(Stop::Limit) => Ok(Some(search.found)),
            ControlFlow::Break(Stop::OutOfGuesses) => Ok(None),
            ControlFlow::Break(Stop::Timeout) => Err(Timeout),
        }
    }
}

/// The digits that have at least one, two and three places in `house`.
fn tally(house: &[usize], candidates: &[u32]) -> [u32; 3] {
    house.iter().map(|&cell| candidates[cell]).fold([0; 3], |[once, twice, thrice], digits| {
        [once | digits, twice | once & digits, thrice | twice & digits]
    })
}

struct Backtracker<'a> {
    table: &'a HouseTable,
    limit: u64,
    max_guesses: u64,
    budget: &'a Budget,
    found: Solutions,
}

enum Stop {
    Limit,
    OutOfGuesses,
    Timeout,
}

impl Backtracker<'_> {
    fn descend(&mut self, candidates: &[u32]) -> ControlFlow<Stop> {
        let choices = self.table.choices(candidates);
        if choices.is_empty() {
            if let Some(slot) = self.found.next_slot(self.limit) {
                *slot = Some(self.table.grid(candidates));
            }
            if !self.found.exhaustive {
                return ControlFlow::Break(Stop::Limit);
            }
        }
        for choice in choices {
            if self.budget.spend(1 + candidates.len() as u32 / 32).is_err() {
                return ControlFlow::Break(Stop::Timeout);
            }
            if self.max_guesses == 0 {
                return ControlFlow::Break(Stop::OutOfGuesses);
            }
            self.max_guesses -= 1;
            let mut narrowed = candidates.to_vec();
            if self.table.place(&mut narrowed, vec![choice]).is_some() {
                self.descend(&narrowed)?;
            }
        }
        ControlFlow::Continue(())
    }
}
