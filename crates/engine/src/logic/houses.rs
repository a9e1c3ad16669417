//! The kinds of house, and the index of a house in a table.

use givens_core::grid::House;

/// The length of a table by [`slot`].
pub(super) const SLOTS: usize = 128;

/// A kind of house. A cell lies in one house of each kind, but in any number of extra ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HouseKind {
    Row,
    Column,
    Box,
    Extra,
}

/// The order in which the scale searches the whole grid.
pub(super) const SEARCH_ORDER: [HouseKind; 4] =
    [HouseKind::Box, HouseKind::Column, HouseKind::Row, HouseKind::Extra];

impl HouseKind {
    #[inline]
    pub(super) const fn house(self, number: u8) -> House {
        match self {
            Self::Row => House::Row(number),
            Self::Column => House::Column(number),
            Self::Box => House::Box(number),
            Self::Extra => House::Extra(number),
        }
    }

    #[inline]
    pub(super) const fn of(house: House) -> Self {
        split(house).0
    }
}

/// The kind and the number of a house.
#[inline]
pub(super) const fn split(house: House) -> (HouseKind, u8) {
    match house {
        House::Row(number) => (HouseKind::Row, number),
        House::Column(number) => (HouseKind::Column, number),
        House::Box(number) => (HouseKind::Box, number),
        House::Extra(number) => (HouseKind::Extra, number),
    }
}

/// The index of a house in a table that has 32 for each kind.
#[inline]
pub(super) const fn slot(house: House) -> usize {
    let (kind, number) = split(house);
    kind as usize * 32 + number as usize % 32
}
