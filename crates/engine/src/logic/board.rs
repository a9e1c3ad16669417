//! The pencil marks of a puzzle that is being solved.

use givens_core::grid::{Cell, Grid, House, Set, bits};

use super::deduction::Effect;
use super::geometry::{Geometry, MAX_SIDE};
use super::houses::{HouseKind, SLOTS, slot, split};
use super::sets::{CellTable, Mask, has_one, has_several};
use super::sums::Position;

/// The candidates of a puzzle, held three ways so that each technique reads the one that suits it.
#[derive(Clone)]
pub(super) struct Board<'g, const W: usize> {
    pub(super) geometry: &'g Geometry<W>,
    /// Where its grid starts, in an overlap.
    pub(super) corner: Option<Cell>,
    /// The digit in each cell, from 1, or 0.
    digits: CellTable<u8, W>,
    /// The digits that each cell may hold. A filled cell has none.
    candidates: CellTable<Mask, W>,
    /// The cells that may hold each digit.
    places: [Set<W>; MAX_SIDE],
    /// By kind, house and digit: the positions in the house that may hold the digit.
    spots: [CellTable<Mask, W>; 4],
    /// The digits that each house lacks.
    missing: [Mask; SLOTS],
    /// The digits with at most one spot in each house.
    at_most_one_spot: [Mask; SLOTS],
    /// By kind, the houses that may have a hidden single, and those that have one empty cell.
    with_hidden_single: [Mask; 4],
    nearly_full: [Mask; 4],
    blanks: usize,
}

impl<'g, const W: usize> Board<'g, W> {
    /// Every candidate that the clues allow. They must not clash.
    pub(super) fn new(geometry: &'g Geometry<W>, grid: &Grid) -> Self {
        let mut board = Self {
            geometry,
            corner: None,
            digits: CellTable::filled(0),
            candidates: CellTable::filled(0),
            places: [Set::EMPTY; MAX_SIDE],
            spots: [CellTable::filled(0); 4],
            missing: [geometry.all(); SLOTS],
            at_most_one_spot: [0; SLOTS],
            with_hidden_single: [0; 4],
            nearly_full: [0; 4],
            blanks: 0,
        };
        // Blanks write to entry 0, which is never read. That keeps the loop branchless.
        let (mut blanks, mut barred) = (Set::<W>::EMPTY, [Set::EMPTY; MAX_SIDE + 1]);
        for (cell, &clue) in grid.digits().iter().enumerate() {
            blanks.insert_if(cell, clue == 0);
            barred[usize::from(clue)] |= geometry.peers(cell);
            for (house, _) in geometry.houses_of(cell) {
                board.missing[slot(house)] &= !(1 << clue >> 1);
            }
        }
        for digit in 0..usize::from(geometry.side()) {
            board.places[digit] = blanks - barred[digit + 1];
        }
        board.digits.as_mut_slice()[..geometry.cell_count()].copy_from_slice(grid.digits());
        if grid.is_variant() {
            blanks.iter().for_each(|cell| board.pencil_in_variant(cell, grid));
        } else {
            blanks.iter().for_each(|cell| board.pencil_in(cell, !0));
        }
        geometry.houses().for_each(|house| board.find_singles(house));
        board
    }

    /// In a variant, a cell's domain and its peers outside its houses bar digits too.
    fn pencil_in_variant(&mut self, cell: usize, grid: &Grid) {
        let mut allowed = grid.geometry().domains()[cell];
        for digit in 0..usize::from(self.geometry.side()) {
            if allowed >> digit & 1 == 0 || !self.places[digit].contains(cell) {
                allowed &= !(1 << digit);
                self.places[digit].remove(cell);
            }
        }
        self.pencil_in(cell, allowed);
    }

    #[inline(always)]
    fn pencil_in(&mut self, cell: usize, allowed: Mask) {
        let geometry = self.geometry;
        let digits =
            geometry.houses_of(cell).fold(allowed, |all, (house, _)| all & self.missing(house));
        self.candidates[cell] = digits;
        self.blanks += 1;
        // Every digit is visited, so that the loop has a fixed length and runs in vectors.
        for (house, position) in geometry.houses_of(cell) {
            let (kind, start) = self.spots_start(house);
            let spots =
                &mut self.spots[kind].as_mut_slice()[start..][..usize::from(geometry.side())];
            for (digit, spots) in spots.iter_mut().enumerate() {
                *spots |= if digits & 1 << digit == 0 { 0 } else { 1 << position };
            }
        }
    }

    #[inline]
    fn find_singles(&mut self, house: House) {
        let (kind, number) = split(house);
        let spots = self.spots_by_digit(house).iter().rev();
        let at_most_one_spot =
            spots.fold(0, |digits, &spots| digits << 1 | Mask::from(has_one(spots)));
        self.at_most_one_spot[slot(house)] = at_most_one_spot;
        self.with_hidden_single[kind as usize] |= Mask::from(at_most_one_spot != 0) << number;
        self.nearly_full[kind as usize] |= Mask::from(has_one(self.missing(house))) << number;
    }

    /// The name of a cell in the whole puzzle.
    pub(super) fn cell(&self, cell: usize) -> Cell {
        self.geometry.shape.cell(cell).in_grid_at(self.corner.unwrap_or(Cell::new(0, 0)))
    }

    pub(super) fn is_solved(&self) -> bool {
        self.blanks == 0
    }

    #[inline]
    pub(super) fn candidates(&self, cell: usize) -> Mask {
        self.candidates[cell]
    }

    /// The candidates of every cell, in reading order.
    #[inline]
    pub(super) fn marks(&self) -> &[Mask] {
        &self.candidates.as_slice()[..self.geometry.cell_count()]
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position { marks: self.marks(), digits: self.digits.as_slice() }
    }

    /// The digits that any of `cells` may hold.
    pub(super) fn candidates_in(&self, cells: Set<W>) -> Mask {
        cells.iter().fold(0, |digits, cell| digits | self.candidates(cell))
    }

    /// The candidates of each cell of `house`, by position. Entries past the side are empty.
    #[inline]
    pub(super) fn candidates_by_position(&self, house: House) -> [Mask; MAX_SIDE] {
        let mut masks = [0; MAX_SIDE];
        for position in 0..self.geometry.side() {
            masks[usize::from(position)] = self.candidates(self.geometry.cell_at(house, position));
        }
        masks
    }

    #[inline]
    pub(super) fn places(&self, digit: u8) -> Set<W> {
        self.places[usize::from(digit)]
    }

    #[inline]
    pub(super) fn spots(&self, house: House, digit: u8) -> Mask {
        let (kind, start) = self.spots_start(house);
        self.spots[kind][start + usize::from(digit)]
    }

    #[inline]
    pub(super) fn spots_by_digit(&self, house: House) -> &[Mask] {
        let (kind, start) = self.spots_start(house);
        &self.spots[kind].as_slice()[start..start + usize::from(self.geometry.side())]
    }

    #[inline]
    fn spots_mut(&mut self, house: House, digit: u8) -> &mut Mask {
        let (kind, start) = self.spots_start(house);
        &mut self.spots[kind][start + usize::from(digit)]
    }

    #[inline]
    fn spots_start(&self, house: House) -> (usize, usize) {
        let (kind, number) = split(house);
        (kind as usize, usize::from(number) * usize::from(self.geometry.side()))
    }

    #[inline]
    pub(super) fn missing(&self, house: House) -> Mask {
        self.missing[slot(house)]
    }

    #[inline]
    pub(super) fn blanks_in(&self, house: House) -> u32 {
        self.missing(house).count_ones()
    }

    /// The digits that have one spot left in `house`.
    #[inline]
    pub(super) fn hidden_singles(&self, house: House) -> Mask {
        self.at_most_one_spot[slot(house)] & self.missing(house)
    }

    /// The numbers of the houses of a kind that have a hidden single.
    #[inline]
    pub(super) fn with_hidden_single(&self, kind: HouseKind) -> Mask {
        self.with_hidden_single[kind as usize]
    }

    /// The numbers of the houses of a kind that have one empty cell.
    #[inline]
    pub(super) fn nearly_full(&self, kind: HouseKind) -> Mask {
        self.nearly_full[kind as usize]
    }

    /// Entry `n` holds the cells with more than `n` candidates.
    pub(super) fn cells_with_over<const N: usize>(&self) -> [Set<W>; N] {
        let mut over = [Set::EMPTY; N];
        for digit in 0..self.geometry.side() {
            for n in (1..N).rev() {
                let gaining = over[n - 1] & self.places(digit);
                over[n] |= gaining;
            }
            over[0] |= self.places(digit);
        }
        over
    }

    /// The cells with two candidates.
    pub(super) fn pair_cells(&self) -> Set<W> {
        let [_, over_one, over_two] = self.cells_with_over();
        over_one - over_two
    }

    /// The removal of `digits` from `cells`, if any of them has any.
    pub(super) fn removal(&self, cells: Set<W>, digits: Mask) -> Option<Effect> {
        let places = bits(digits).fold(Set::EMPTY, |places, digit| places | self.places(digit));
        Effect::removal((cells & places).iter().map(|cell| (cell, self.candidates(cell) & digits)))
    }

    /// The removal of each of `digits` from its `victims`, if there are any.
    pub(super) fn removal_by_digit(
        &self,
        digits: Mask,
        victims: impl Fn(u8) -> Set<W>,
    ) -> Option<Effect> {
        let cells = bits(digits).fold(Set::EMPTY, |cells, digit| cells | victims(digit));
        let lost = |cell| {
            bits(digits)
                .filter(|&digit| victims(digit).contains(cell))
                .fold(0, |lost, digit| lost | 1 << digit)
        };
        Effect::removal(cells.iter().map(|cell| (cell, lost(cell))))
    }

    #[inline]
    pub(super) fn apply(&mut self, effect: &Effect) {
        match effect {
            &Effect::Place { cell, digit } => self.place(cell, digit),
            Effect::Remove(removals) => {
                for &(cell, digits) in removals {
                    bits(digits).for_each(|digit| self.remove(cell, digit));
                }
            }
        }
    }

    fn place(&mut self, cell: usize, digit: u8) {
        let geometry = self.geometry;
        bits(self.candidates(cell) & !(1 << digit)).for_each(|digit| self.remove(cell, digit));
        self.remove(cell, digit);
        (self.places(digit) & geometry.peers(cell))
            .iter()
            .for_each(|peer| self.remove(peer, digit));
        for (house, _) in geometry.houses_of(cell) {
            let (kind, number) = split(house);
            self.missing[slot(house)] &= !(1 << digit);
            let set = |houses: &mut Mask, member: bool| {
                *houses = *houses & !(1 << number) | Mask::from(member) << number;
            };
            let (nearly_full, singles) = (has_one(self.missing(house)), self.hidden_singles(house));
            set(&mut self.nearly_full[kind as usize], nearly_full);
            set(&mut self.with_hidden_single[kind as usize], singles != 0);
        }
        self.digits[cell] = digit + 1;
        self.blanks -= 1;
    }

    /// Removes a candidate that `cell` has.
    #[inline(always)]
    pub(super) fn remove(&mut self, cell: usize, digit: u8) {
        self.candidates[cell] &= !(1 << digit);
        self.places[usize::from(digit)].remove(cell);
        for (house, position) in self.geometry.houses_of(cell) {
            let (kind, number) = split(house);
            let spots = self.spots_mut(house, digit);
            *spots &= !(1 << position);
            let at_most_one_spot = Mask::from(!has_several(*spots));
            self.at_most_one_spot[slot(house)] |= at_most_one_spot << digit;
            self.with_hidden_single[kind as usize] |= at_most_one_spot << number;
        }
    }
}

/// What has changed since a technique last found nothing. It need not look anywhere else.
#[derive(Clone, Copy)]
pub(super) struct Changes<const W: usize> {
    pub(super) digits: Mask,
    pub(super) cells: Set<W>,
}

impl<const W: usize> Changes<W> {
    pub(super) const NONE: Self = Self { digits: 0, cells: Set::EMPTY };

    pub(super) fn everything(geometry: &Geometry<W>) -> Self {
        Self { digits: geometry.all(), cells: Set::FULL }
    }

    pub(super) fn between(before: &[Mask], after: &[Mask]) -> Self {
        let mut changes = Self::NONE;
        for (cell, (before, after)) in before.iter().zip(after).enumerate() {
            changes.digits |= before ^ after;
            changes.cells.insert_if(cell, before != after);
        }
        changes
    }

    pub(super) fn add(&mut self, other: Self) {
        self.digits |= other.digits;
        self.cells |= other.cells;
    }

    /// The houses in which a cell has changed, in the scale's order.
    pub(super) fn houses(self, geometry: &Geometry<W>) -> impl Iterator<Item = House> {
        geometry.houses().filter(move |&house| geometry.area(house).meets(self.cells))
    }
}
