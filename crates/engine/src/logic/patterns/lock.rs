//! What a locked set covers and removes. Intersections, subsets and fish are all locks.

use givens_core::grid::Set;

use crate::logic::Technique;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Lock, Reason};
use crate::logic::houses::HouseKind;
use crate::logic::sets::Mask;

/// Some digits in some cells.
pub(in crate::logic) type Region<const W: usize> = (Set<W>, Mask);

impl Lock {
    /// The candidates whose absence makes the lock, and those that it removes.
    pub(in crate::logic) fn regions<const W: usize>(
        self,
        board: &Board<W>,
    ) -> (Region<W>, Region<W>) {
        let geometry = board.geometry;
        let between = |base: Set<W>, cover: Set<W>, digit: u8| {
            ((base - cover, 1 << digit), (cover - base, 1 << digit))
        };
        match self {
            Self::Intersection { digit, base, cover } => {
                between(geometry.area(base), geometry.area(cover), digit)
            }
            Self::Fish { digit, in_rows, bases, covers } => {
                let (base, cover) = fish_kinds(in_rows);
                between(
                    geometry.area_of_all(base, bases),
                    geometry.area_of_all(cover, covers),
                    digit,
                )
            }
            Self::Naked { house, positions, digits }
            | Self::Hidden { house, positions, digits } => {
                let cells = geometry.cells_at(house, positions);
                let inside = (cells, geometry.all() & !digits);
                let outside = (geometry.area(house) - cells, digits);
                if matches!(self, Self::Naked { .. }) {
                    (inside, outside)
                } else {
                    (outside, inside)
                }
            }
        }
    }

    /// The cells that hold the locked digits.
    pub(in crate::logic) fn cells<const W: usize>(self, board: &Board<W>) -> Set<W> {
        let geometry = board.geometry;
        match self {
            Self::Intersection { digit, base, .. } => board.places(digit) & geometry.area(base),
            Self::Fish { digit, in_rows, bases, .. } => {
                board.places(digit) & geometry.area_of_all(fish_kinds(in_rows).0, bases)
            }
            Self::Naked { house, positions, .. } | Self::Hidden { house, positions, .. } => {
                geometry.cells_at(house, positions)
            }
        }
    }

    /// The step that this lock makes, if it removes anything.
    pub(super) fn step<const W: usize>(
        self,
        technique: Technique,
        board: &Board<W>,
    ) -> Option<Deduction> {
        let (_, (cells, digits)) = self.regions(board);
        Some(Deduction::new(technique, board.removal(cells, digits)?, Reason::Lock(self)))
    }
}

/// The kinds of a fish's bases and covers.
pub(in crate::logic) const fn fish_kinds(in_rows: bool) -> (HouseKind, HouseKind) {
    if in_rows { (HouseKind::Row, HouseKind::Column) } else { (HouseKind::Column, HouseKind::Row) }
}
