//! XY-wing and XYZ-wing: a pivot that sees the pincers {x,z} and {y,z}.

use givens_core::grid::Set;

use super::subsets::by_size;
use crate::logic::Technique::{XyWing, XyzWing};
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Reason};
use crate::logic::sets::{has_one, lowest};

/// A wing whose pivot has `SIZE` candidates: {x,y} or {x,y,z}.
pub(in crate::logic) fn find<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    _: Changes<W>,
) -> Option<Deduction> {
    let over = board.cells_with_over::<4>();
    let pivots = over[SIZE as usize - 1] - over[SIZE as usize];
    pivots.iter().find_map(|pivot| {
        let digits = board.candidates(pivot);
        let overlaps = |&cell: &usize| {
            let beyond = board.candidates(cell) & !digits;
            if SIZE == 2 { has_one(beyond) } else { beyond == 0 }
        };
        let near = (over[1] - over[2]) & board.geometry.peers(pivot);
        let mut pincers = near.iter().filter(overlaps).collect::<Set<W>>().iter();
        while let Some(first) = pincers.next() {
            let mut seconds = pincers.clone();
            if let Some(step) =
                seconds.find_map(|second| wing::<W, SIZE>(board, pivot, [first, second]))
            {
                return Some(step);
            }
        }
        None
    })
}

fn wing<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    pivot: usize,
    pincers: [usize; 2],
) -> Option<Deduction> {
    let [first, second] = pincers.map(|cell| board.candidates(cell));
    let shared = first & second;
    if !has_one(shared) || first ^ second != board.candidates(pivot) & !shared {
        return None;
    }
    let digit = lowest(shared);
    let holders = board.places(digit) & [pivot, pincers[0], pincers[1]].into_iter().collect();
    let effect = board.removal(board.geometry.common_peers(holders), shared)?;
    let reason = Reason::Wing { pivot, pincers, digit };
    Some(Deduction::new(by_size(SIZE, &[XyWing, XyzWing]), effect, reason))
}
