//! The bivalue universal grave.
//!
//! A grid with two candidates in every empty cell, and two places for every missing digit in every
//! house, has no solution or several. If some *extra* candidates are all that sets the board apart
//! from such a grid, one of them is true.

use givens_core::grid::{Set, bits};

use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, GuardianKind, Guardians, Reason};
use crate::logic::sets::{CellTable, Mask, SubsetSearch, has_one, has_several, has_two, lowest};

/// The largest naked set that the extras may be part of.
const MAX_SET: u32 = 6;

pub(in crate::logic) fn find<const W: usize>(board: &Board<W>) -> Option<Deduction> {
    let bug = BugPattern::of(board)?;
    if !bug.crowded.has_several() {
        return bug.step(
            board.removal(bug.crowded, board.geometry.all() & !bug.digits)?,
            GuardianKind::Plain,
            0,
        );
    }
    bug.one_digit().or_else(|| bug.confined_digit()).or_else(|| bug.naked_set())
}

struct BugPattern<'a, const W: usize> {
    board: &'a Board<'a, W>,
    /// The *crowded* cells are those with extras. Then the extras of each cell, and their union.
    crowded: Set<W>,
    extras: CellTable<Mask, W>,
    digits: Mask,
}

impl<'a, const W: usize> BugPattern<'a, W> {
    /// Takes a candidate to be extra if it is the only one that can explain why its digit has more
    /// than two places in a house, or if no other digit ever has.
    fn of(board: &'a Board<'a, W>) -> Option<Self> {
        let geometry = board.geometry;
        let [_, _, crowded] = board.cells_with_over();
        let (mut extras, mut digits, mut surplus) = (CellTable::<Mask, W>::filled(0), 0, 0);
        for house in geometry.houses() {
            for digit in bits(board.missing(house)).filter(|&d| !has_two(board.spots(house, d))) {
                let suspects = crowded & board.places(digit) & geometry.area(house);
                let first = suspects.iter().next()?;
                extras[first] |= Mask::from(!suspects.has_several()) << digit;
                surplus |= 1 << digit;
            }
        }
        for cell in crowded.iter() {
            if has_one(surplus) {
                extras[cell] = surplus & board.candidates(cell);
            }
            digits |= extras[cell];
        }
        let bug = Self { board, crowded, extras, digits };
        (digits != 0 && bug.is_deadly()).then_some(bug)
    }

    /// The candidates of a cell but for its extras.
    fn rest(&self, cell: usize) -> Mask {
        self.board.candidates(cell) & !self.extras[cell]
    }

    fn is_deadly(&self) -> bool {
        let geometry = self.board.geometry;
        self.crowded.iter().all(|cell| has_two(self.rest(cell)))
            && geometry.houses().all(|house| {
                (0..geometry.side()).all(|digit| {
                    let places = geometry.area(house) & self.board.places(digit);
                    let left = places.iter().filter(|&cell| self.rest(cell) >> digit & 1 != 0);
                    matches!(left.count(), 0 | 2)
                })
            })
    }

    /// Type 2: all extras are one digit, which leaves their common peers.
    fn one_digit(&self) -> Option<Deduction> {
        let digit = Some(self.digits).filter(|&digits| has_one(digits))?;
        let effect = self.board.removal(self.board.geometry.common_peers(self.crowded), digit)?;
        self.step(effect, GuardianKind::Plain, 1)
    }

    /// Type 4: one of two crowded cells holds an extra and the other the digit that they share.
    fn confined_digit(&self) -> Option<Deduction> {
        let house = self.board.geometry.houses_around(self.crowded).next()?;
        let shared = self.crowded.iter().fold(!self.digits, |all, cell| all & self.rest(cell));
        if self.crowded.len() != 2 || !has_one(shared) {
            return None;
        }
        let removals = self.crowded.iter().map(|cell| (cell, self.rest(cell) & !shared));
        self.step(
            Effect::removal(removals)?,
            GuardianKind::Confined { house, digit: lowest(shared) },
            1,
        )
    }

    /// Type 3: the crowded cells act as one, which holds only the extras.
    fn naked_set(&self) -> Option<Deduction> {
        let (board, geometry) = (self.board, self.board.geometry);
        let sizes = (2..=MAX_SET).filter(|_| has_several(self.digits));
        let houses = |size| geometry.houses_around(self.crowded).map(move |house| (size, house));
        sizes.flat_map(houses).find_map(|(size, house)| {
            let candidates = board.candidates_by_position(house);
            let mut subsets = SubsetSearch::of(&candidates, size - 1, size);
            subsets.among &= !geometry.positions(house, self.crowded);
            subsets.find(|positions, digits| {
                let rest =
                    geometry.area(house) - geometry.cells_at(house, positions) - self.crowded;
                let effect =
                    (self.digits & !digits == 0).then(|| board.removal(rest, digits))??;
                self.step(effect, GuardianKind::Naked { house, positions, digits }, size)
            })
        })
    }

    fn step(&self, effect: Effect, rule: GuardianKind, extra: u32) -> Option<Deduction> {
        let extras = self.crowded.iter().map(|cell| (cell, self.extras[cell])).collect();
        let reason = Reason::Bug(Guardians { extras, rule });
        Some(Deduction::new(Technique::Bug, effect, reason).harder_by(extra))
    }
}
