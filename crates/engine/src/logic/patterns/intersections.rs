//! Pointing and claiming: a digit's places in one house all lie in another.

use givens_core::grid::{House, bits};

use super::singles::place;
use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Lock, Reason};
use crate::logic::houses::HouseKind;
use crate::logic::sets::{Mask, has_several, lowest};

const CROSSINGS: [(HouseKind, HouseKind); 4] = [
    (HouseKind::Box, HouseKind::Column),
    (HouseKind::Box, HouseKind::Row),
    (HouseKind::Column, HouseKind::Box),
    (HouseKind::Row, HouseKind::Box),
];

pub(in crate::logic) fn find<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    each(board, changes.digits, |digit, base, cover| {
        let technique = if is_box(base) { Technique::Pointing } else { Technique::Claiming };
        Lock::Intersection { digit, base, cover }.step(technique, board)
    })
}

/// In a variant, a digit leaves any cell that sees all its places in a house, by whatever rules.
pub(in crate::logic) fn find_general<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let geometry = board.geometry;
    changes.houses(geometry).find_map(|house| {
        bits(board.missing(house) & changes.digits).find_map(|digit| {
            let (places, area) = (board.places(digit), geometry.area(house));
            let victims = places & geometry.common_peers(places & area);
            let effect = (!victims.is_empty()).then(|| board.removal(victims, 1 << digit))??;
            let reason = Reason::Confined { house, digit };
            Some(Deduction::new(Technique::GeneralizedIntersection, effect, reason))
        })
    })
}

/// An intersection that would leave one place for the digit in a house of the same kind as its
/// base. The step places that single and removes nothing else.
pub(in crate::logic) fn find_direct<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let geometry = board.geometry;
    each(board, changes.digits, |digit, base, cover| {
        let removed = board.places(digit) & (geometry.area(cover) - geometry.area(base));
        removed.iter().find_map(|cell| {
            let house = geometry.house_of(cell, HouseKind::of(base));
            let left = board.places(digit) & (geometry.area(house) - removed);
            let single = left.iter().next().filter(|_| !left.has_several())?;
            let technique =
                if is_box(base) { Technique::DirectPointing } else { Technique::DirectClaiming };
            let reason = Reason::Direct(Lock::Intersection { digit, base, cover }, house);
            Some(Deduction::new(technique, place(single, digit), reason))
        })
    })
}

/// The first answer of `visit`, which is given the digit, base and cover of each intersection that
/// removes something.
pub(in crate::logic) fn each<const W: usize, T>(
    board: &Board<W>,
    digits: Mask,
    mut visit: impl FnMut(u8, House, House) -> Option<T>,
) -> Option<T> {
    let geometry = board.geometry;
    let crossings = if geometry.has_boxes() { &CROSSINGS[..] } else { &[] };
    for &(kind, other) in crossings {
        for digit in bits(digits) {
            // Branchless, since few houses qualify and which ones is unpredictable.
            let locked = (0..geometry.side()).fold(0, |locked, number| {
                let base = kind.house(number);
                let spots = board.spots(base, digit);
                let cell = geometry.cell_at(base, lowest(spots | 1 << (geometry.side() - 1)));
                let is_inside = spots & !geometry.overlap(cell, kind, other) == 0;
                let beyond = board.spots(geometry.house_of(cell, other), digit)
                    & !geometry.overlap(cell, other, kind);
                locked | Mask::from(has_several(spots) & is_inside & (beyond != 0)) << number
            });
            for base in bits(locked).map(|number| kind.house(number)) {
                let cell = geometry.cell_at(base, lowest(board.spots(base, digit)));
                if let Some(answer) = visit(digit, base, geometry.house_of(cell, other)) {
                    return Some(answer);
                }
            }
        }
    }
    None
}

fn is_box(house: House) -> bool {
    HouseKind::of(house) == HouseKind::Box
}
