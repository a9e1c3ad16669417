//! Pairs, triples and quads: n cells of a house that hold only n digits (naked), or n digits that
//! fit only n cells (hidden).

use givens_core::grid::{House, bits};

use super::singles::place;
use crate::logic::Technique;
use crate::logic::Technique::*;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Lock, Reason};
use crate::logic::sets::{Mask, SubsetSearch, has_one, has_several, lowest};

pub(in crate::logic) fn find_naked<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let technique = by_size(SIZE, &[NakedPair, NakedTriple, NakedQuad]);
    each_naked(board, changes, SIZE, |lock| lock.step(technique, board))
}

pub(in crate::logic) fn find_hidden<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let technique = by_size(SIZE, &[HiddenPair, HiddenTriple, HiddenQuad]);
    each_hidden(board, changes, SIZE, |lock| lock.step(technique, board))
}

/// A hidden set that would leave another digit one place in its house. The step places that single
/// and removes nothing else.
pub(in crate::logic) fn find_direct<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let technique = by_size(SIZE, &[DirectHiddenPair, DirectHiddenTriple]);
    houses(board, changes, SIZE + 1).find_map(|house| {
        SubsetSearch::locked(board.spots_by_digit(house), SIZE).find(|digits, positions| {
            bits(board.missing(house) & !digits).find_map(|digit| {
                let spots = board.spots(house, digit);
                (has_several(spots) && has_one(spots & !positions)).then(|| {
                    let cell = board.geometry.cell_at(house, lowest(spots & !positions));
                    let reason = Reason::Direct(Lock::Hidden { house, positions, digits }, house);
                    Deduction::new(technique, place(cell, digit), reason)
                })
            })
        })
    })
}

/// The first answer of `visit`, which is given each naked set that removes something.
pub(in crate::logic) fn each_naked<const W: usize, T>(
    board: &Board<W>,
    changes: Changes<W>,
    size: u32,
    mut visit: impl FnMut(Lock) -> Option<T>,
) -> Option<T> {
    // With fewer empty cells, the others form a smaller hidden set that removes the same.
    houses(board, changes, 2 * size).find_map(|house| {
        let candidates = board.candidates_by_position(house);
        let candidates = &candidates[..usize::from(board.geometry.side())];
        SubsetSearch::locked(candidates, size).find(|positions, digits| {
            let removes = has_bits_outside(board.spots_by_digit(house), digits, positions);
            removes.then(|| visit(Lock::Naked { house, positions, digits }))?
        })
    })
}

/// The first answer of `visit`, which is given each hidden set that removes something.
pub(in crate::logic) fn each_hidden<const W: usize, T>(
    board: &Board<W>,
    changes: Changes<W>,
    size: u32,
    mut visit: impl FnMut(Lock) -> Option<T>,
) -> Option<T> {
    houses(board, changes, 2 * size + 1).find_map(|house| {
        SubsetSearch::locked(board.spots_by_digit(house), size).find(|digits, positions| {
            let removes = has_bits_outside(&board.candidates_by_position(house), positions, digits);
            removes.then(|| visit(Lock::Hidden { house, positions, digits }))?
        })
    })
}

/// Whether any of the `chosen` masks has a bit outside `bounds`.
fn has_bits_outside(masks: &[Mask], chosen: Mask, bounds: Mask) -> bool {
    bits(chosen).any(|index| masks[usize::from(index)] & !bounds != 0)
}

/// The changed houses that have at least so many empty cells.
fn houses<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
    blanks: u32,
) -> impl Iterator<Item = House> {
    changes.houses(board.geometry).filter(move |&house| board.blanks_in(house) >= blanks)
}

/// The technique for sets of `size`, from a list that starts at pairs.
pub(super) const fn by_size(size: u32, techniques: &[Technique]) -> Technique {
    techniques[size as usize - 2]
}
