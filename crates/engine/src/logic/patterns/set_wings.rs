//! WXYZ-wing and VWXYZ-wing: cells of a house with one digit to spare, and a wing cell {x,z}.
//!
//! The wing sees every x in the set. If it holds x, the set has no digit to spare and must hold z.
//! So z is in the wing or in the set.

use std::cmp::Reverse;

use givens_core::grid::{House, Set, bits};

use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Best, Deduction, Reason};
use crate::logic::sets::{Mask, SubsetSearch, lowest};

/// The lowest value, the most removals, the fullest form, and then the cells in reading order.
type Key = (u32, Reverse<u32>, Reverse<[u32; 4]>, [usize; 4], usize);

/// A wing whose set has `SIZE` cells.
pub(in crate::logic) fn find<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    _: Changes<W>,
) -> Option<Deduction> {
    let geometry = board.geometry;
    let pair_cells = board.pair_cells();
    let mut best = Best::new();
    for house in geometry.houses().filter(|&house| board.blanks_in(house) > SIZE) {
        let candidates = board.candidates_by_position(house);
        let candidates = &candidates[..usize::from(geometry.side())];
        SubsetSearch::of(candidates, SIZE, SIZE + 1).find(|positions, digits| {
            let set = AlmostLockedSet {
                board,
                house,
                cells: geometry.cells_at(house, positions),
                digits,
            };
            let with_other_digits =
                bits(board.geometry.all() & !digits).map(|digit| board.places(digit));
            let wings =
                with_other_digits.fold(pair_cells - set.cells, |wings, places| wings - places);
            wings.iter().for_each(|wing| set.try_wing(wing, &mut best));
            None::<()>
        });
    }
    best.take()
}

/// Cells of one house with one more digit among them than there are cells.
struct AlmostLockedSet<'a, const W: usize> {
    board: &'a Board<'a, W>,
    house: House,
    cells: Set<W>,
    digits: Mask,
}

impl<const W: usize> AlmostLockedSet<'_, W> {
    fn try_wing(&self, wing: usize, best: &mut Best<Key>) {
        let (board, pair) = (self.board, self.board.candidates(wing));
        let unseen = self.cells - board.geometry.peers(wing);
        let [low, high] = [lowest(pair), lowest(pair & (pair - 1))]
            .map(|digit| Mask::from(!board.places(digit).meets(unseen)) << digit);
        let linked = low | high;
        if linked == 0 {
            return;
        }
        // Linked by both its digits, the wing completes the set, and every digit is locked.
        let locked = if linked == pair { self.digits } else { pair & !linked };
        let pattern = self.cells | Set::of(wing);
        let victims = |digit: u8| {
            let places = board.places(digit);
            places & board.geometry.common_peers(places & pattern)
        };
        let count: u32 = bits(locked).map(|digit| victims(digit).len()).sum();
        if count == 0 {
            return;
        }
        let sizes = self.cells.iter().map(|cell| board.candidates(cell).count_ones());
        let fullest = sizes.clone().max().unwrap_or(0);
        let (technique, extra) = value(self.cells.len(), fullest);
        let mut order = [0; 4];
        order.iter_mut().zip(self.cells.iter()).for_each(|(slot, cell)| *slot = cell);
        // Sudoku Explainer compares these numbers as strings, so "9" sorts after "10".
        let total = sizes.sum();
        let form = [linked.count_ones(), fullest, u32::from(total < 10), total];
        best.offer((extra, Reverse(count), Reverse(form), order, wing), || {
            let effect = board.removal_by_digit(locked, victims)?;
            let cells = self.cells.to_vec();
            let reason = Reason::SetWing { house: self.house, cells, wing, linked };
            Some(Deduction::new(technique, effect, reason).harder_by(extra))
        });
    }
}

/// The technique and the tenths above its lowest value, by the set's size and fullest cell.
fn value(size: u32, fullest: u32) -> (Technique, u32) {
    match (size, fullest) {
        (3, 3) => (Technique::WxyzWing, 1),
        (3, _) => (Technique::WxyzWing, 0),
        (_, 5) => (Technique::VwxyzWing, 0),
        (_, 3) => (Technique::VwxyzWing, 2),
        _ => (Technique::VwxyzWing, 1),
    }
}
