//! Unique rectangles and loops.
//!
//! Take cells that all have the same two candidates, two to each house that they touch, and in two
//! colours so that each such house has one of each. If they held only those digits, the colours
//! could swap and the puzzle would have two solutions. So one of their *extra* candidates is true.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{House, Set, bits};

use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::deduction::{Best, Deduction, Found, GuardianKind, Guardians, Reason};
use crate::logic::sets::{Mask, SubsetSearch, has_one, has_several, lowest};

/// The lowest rating, then the lowest of the four numbered types. Sudoku Explainer sums the rating
/// in floating point, and its rounding errors break some ties.
type Key = (f64, u8);

/// The largest naked or hidden set that the extras may be part of.
const MAX_SET: u32 = 4;

pub(in crate::logic) fn find<const W: usize>(board: &Board<W>, budget: &Budget) -> Found {
    let mut search = LoopSearch { board, budget, pair: 0, best: Best::new() };
    let mut tried = Set::EMPTY;
    for start in board.pair_cells().iter() {
        search.pair = board.candidates(start);
        let holders = bits(search.pair).fold(Set::FULL, |cells, digit| cells & board.places(digit));
        let free = holders - tried;
        if free.len() >= 4 {
            let nothing = Partial { cells: Set::EMPTY, free: [free; 2], crowded: 0, extras: 0 };
            search.grow(nothing, start, 0)?;
        }
        tried.insert(start);
    }
    Ok(search.best.take())
}

struct LoopSearch<'a, const W: usize> {
    board: &'a Board<'a, W>,
    budget: &'a Budget,
    pair: Mask,
    best: Best<Key>,
}

/// Part of a loop.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    cells: Set<W>,
    /// By colour, the cells that may yet join.
    free: [Set<W>; 2],
    /// How many cells have extras, and which digits those are.
    crowded: u32,
    extras: Mask,
}

impl<const W: usize> LoopSearch<'_, W> {
    /// Adds `cell` in a colour, then tries each partner for a house that lacks one.
    fn grow(&mut self, mut part: Partial<W>, cell: usize, colour: usize) -> Result<(), Timeout> {
        let geometry = self.board.geometry;
        let extras = self.board.candidates(cell) & !self.pair;
        part.crowded += u32::from(extras != 0);
        part.extras |= extras;
        if part.crowded > 2 && has_several(part.extras) {
            return Ok(());
        }
        self.budget.spend(1)?;
        part.cells.insert(cell);
        part.free = part.free.map(|free| free - Set::of(cell));
        part.free[colour] = part.free[colour] - geometry.peers(cell);
        let mut open = None;
        for (house, _) in part.cells.iter().flat_map(|cell| geometry.houses_of(cell)) {
            let area = geometry.area(house);
            if !(area & part.cells).has_several() {
                // The house has a cell of one colour, so only the other colour is free in it.
                let partners = part.free.map(|free| free & area);
                if (partners[0] | partners[1]).is_empty() {
                    return Ok(());
                }
                open = open.or(Some(partners));
            }
        }
        let Some(partners) = open else {
            self.offer_steps(&part);
            return Ok(());
        };
        let colour = usize::from(partners[0].is_empty());
        partners[colour].iter().try_for_each(|partner| self.grow(part, partner, colour))
    }

    /// Offers each step that a whole loop makes.
    fn offer_steps(&mut self, part: &Partial<W>) {
        let (board, pair) = (self.board, self.pair);
        let has_extras = |&cell: &usize| board.candidates(cell) != pair;
        let crowded: Set<W> = part.cells.iter().filter(has_extras).collect();
        let mut found = Loop { board, pair, cells: part.cells, crowded, best: &mut self.best };
        if part.crowded == 1 {
            return found.offer(1, 0, GuardianKind::Plain, crowded, pair);
        }
        if has_one(part.extras) {
            found.offer(
                2,
                0,
                GuardianKind::Plain,
                board.geometry.common_peers(crowded),
                part.extras,
            );
        }
        for house in board.geometry.houses_around(crowded).filter(|_| part.crowded == 2) {
            for size in (2..=MAX_SET).filter(|_| has_several(part.extras)) {
                found.try_naked_sets(house, size, part.extras);
                found.try_hidden_sets(house, size, part.extras);
            }
            found.try_confined_digits(house);
        }
    }
}

/// A whole loop.
struct Loop<'a, const W: usize> {
    board: &'a Board<'a, W>,
    pair: Mask,
    cells: Set<W>,
    /// The cells with extras.
    crowded: Set<W>,
    best: &'a mut Best<Key>,
}

impl<const W: usize> Loop<'_, W> {
    /// Type 3: the two crowded cells act as one, which holds only the extras.
    fn try_naked_sets(&mut self, house: House, size: u32, extras: Mask) {
        let (board, geometry) = (self.board, self.board.geometry);
        if board.blanks_in(house) < 2 * size {
            return;
        }
        let shared = self.crowded.iter().fold(extras, |all, cell| all & board.candidates(cell));
        let candidates = board.candidates_by_position(house);
        let mut subsets =
            SubsetSearch { seed: extras, ..SubsetSearch::of(&candidates, size - 1, size) };
        subsets.among &= !geometry.positions(house, self.crowded);
        subsets.find(|positions, digits| {
            let others = geometry.cells_at(house, positions);
            if board.candidates_in(others) | shared == digits {
                let rest = geometry.area(house) - others - self.crowded;
                self.offer(
                    3,
                    size - 1,
                    GuardianKind::Naked { house, positions, digits },
                    rest,
                    digits,
                );
            }
            None::<()>
        });
    }

    /// Type 3: the two crowded cells act as one place for the pair.
    fn try_hidden_sets(&mut self, house: House, size: u32, extras: Mask) {
        let (board, geometry) = (self.board, self.board.geometry);
        if board.blanks_in(house) <= 2 * size {
            return;
        }
        let crowded = geometry.positions(house, self.crowded);
        let seed = bits(self.pair).fold(0, |seed, digit| seed | board.spots(house, digit));
        let mut subsets = SubsetSearch {
            seed,
            ..SubsetSearch::of(board.spots_by_digit(house), size - 2, size + 1)
        };
        subsets.among &= !(self.pair | extras);
        subsets.find(|others, positions| {
            let (digits, positions) = (others | self.pair, positions & !crowded);
            let rule = GuardianKind::Hidden { house, positions, digits };
            self.offer(
                3,
                size - 2,
                rule,
                geometry.cells_at(house, positions),
                geometry.all() & !digits,
            );
            None::<()>
        });
    }

    /// Type 4: one digit of the pair must be in a crowded cell, so the other cannot be.
    fn try_confined_digits(&mut self, house: House) {
        let rest = self.board.geometry.area(house) - self.crowded;
        for digit in [lowest(self.pair), lowest(self.pair & (self.pair - 1))] {
            if !self.board.places(digit).meets(rest) {
                let other = self.pair & !(1 << digit);
                self.offer(4, 0, GuardianKind::Confined { house, digit }, self.crowded, other);
            }
        }
    }

    /// Offers the removal of `digits` from `victims`, by a numbered type that adds `extra` tenths.
    fn offer(&mut self, number: u8, extra: u32, rule: GuardianKind, victims: Set<W>, digits: Mask) {
        let (technique, for_length) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let value = technique.lowest().plus(for_length).as_f64() + f64::from(extra) * 0.1;
        self.best.offer((value, number), || {
            let effect = self.board.removal(victims, digits)?;
            let extras = |cell| (cell, self.board.candidates(cell) & !self.pair);
            let guardians = Guardians { extras: self.crowded.iter().map(extras).collect(), rule };
            let reason =
                Reason::UniqueLoop { cells: self.cells.to_vec(), pair: self.pair, guardians };
            Some(Deduction::new(technique, effect, reason).harder_by(for_length + extra))
        });
    }
}
