//! X-wing, swordfish and jellyfish: a digit's places on some lines lie on as many crossing lines.

use givens_core::grid::bits;
use smallvec::SmallVec;

use super::lock::fish_kinds;
use super::subsets::by_size;
use crate::logic::Technique::{Jellyfish, Swordfish, XWing};
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Lock};
use crate::logic::geometry::MAX_SIDE;
use crate::logic::sets::{Mask, SubsetSearch};

pub(in crate::logic) fn find<const W: usize, const SIZE: u32>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let technique = by_size(SIZE, &[XWing, Swordfish, Jellyfish]);
    all(board, changes.digits, SIZE).next()?.step(technique, board)
}

/// Every fish that removes something: those in columns first, then by their lines, then by digit.
pub(in crate::logic) fn all<const W: usize>(
    board: &Board<W>,
    digits: Mask,
    size: u32,
) -> impl Iterator<Item = Lock> {
    let mut found = SmallVec::<[_; 4]>::new();
    for (in_rows, digit) in bits(digits).flat_map(|digit| [(false, digit), (true, digit)]) {
        let (base, cover) = fish_kinds(in_rows);
        let mut spots = [0; MAX_SIDE];
        let spots = &mut spots[..usize::from(board.geometry.side())];
        (0..).zip(&mut *spots).for_each(|(n, spots)| *spots = board.spots(base.house(n), digit));
        // With fewer open lines, the others form a smaller fish that removes the same.
        if spots.iter().filter(|&&spots| spots != 0).count() < 2 * size as usize {
            continue;
        }
        SubsetSearch::locked(spots, size).find(|bases, covers| {
            if bits(covers).any(|n| board.spots(cover.house(n), digit) & !bases != 0) {
                found.push((in_rows, bases, digit, covers));
            }
            None::<()>
        });
    }
    found.sort_unstable();
    let fish = |(in_rows, bases, digit, covers)| Lock::Fish { digit, in_rows, bases, covers };
    found.into_iter().map(fish)
}
