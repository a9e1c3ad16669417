//! A digit with one place in a house, or a cell with one candidate.

use givens_core::grid::{House, Set, bits};

use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Effect, Reason};
use crate::logic::geometry::USUAL;
use crate::logic::houses::{HouseKind, SEARCH_ORDER};
use crate::logic::sets::{Mask, lowest};

/// A hidden single on a line, or in an extra house, is harder to see than one in a box, by so many tenths.
const ON_A_LINE: u32 = 3;

/// The last cell of a house, or else a hidden single.
#[inline(always)]
pub(in crate::logic) fn hidden<const W: usize>(board: &Board<W>) -> Option<Deduction> {
    let full = first_house::<W>(|kind| board.nearly_full(kind));
    let house = full.or(first_house::<W>(|kind| board.with_hidden_single(kind)))?;
    let digit = lowest(board.hidden_singles(house));
    let effect = place(board.geometry.cell_at(house, lowest(board.spots(house, digit))), digit);
    Some(match full {
        Some(_) => Deduction::new(Technique::FullHouse, effect, Reason::FullHouse(house)),
        None => Deduction::new(Technique::HiddenSingle, effect, Reason::HiddenSingle(house))
            .harder_by(if HouseKind::of(house) == HouseKind::Box { 0 } else { ON_A_LINE }),
    })
}

/// The first house in the scale's order, given the numbers of those of each kind.
#[inline]
fn first_house<const W: usize>(numbers: impl Fn(HouseKind) -> Mask) -> Option<House> {
    let kinds = &SEARCH_ORDER[..if W == USUAL { 3 } else { 4 }];
    let all = (0..)
        .step_by(32)
        .zip(kinds)
        .fold(0, |all: u128, (shift, &kind)| all | u128::from(numbers(kind)) << shift);
    let first = all.trailing_zeros() as u8;
    kinds.get(usize::from(first / 32)).map(|kind| kind.house(first % 32))
}

pub(in crate::logic) fn naked<const W: usize>(
    board: &Board<W>,
    _: Changes<W>,
) -> Option<Deduction> {
    let [blank, over_one] = board.cells_with_over();
    let cell = (blank - over_one).iter().next()?;
    let effect = place(cell, lowest(board.candidates(cell)));
    Some(Deduction::new(Technique::NakedSingle, effect, Reason::NakedSingle))
}

/// The cells that are a single of any kind.
pub(in crate::logic) fn cells<const W: usize>(board: &Board<W>) -> Set<W> {
    let [blank, over_one] = board.cells_with_over();
    let mut cells = blank - over_one;
    for &kind in board.geometry.kinds() {
        for house in bits(board.with_hidden_single(kind)).map(|number| kind.house(number)) {
            for digit in bits(board.hidden_singles(house)) {
                cells |= board.places(digit) & board.geometry.area(house);
            }
        }
    }
    cells
}

pub(super) const fn place(cell: usize, digit: u8) -> Effect {
    Effect::Place { cell, digit }
}
