//! The compiled rules that are about the values of digits, and not only about their being different.

use smallvec::SmallVec;

/// Cells by their position in reading order.
pub(crate) type Cells = SmallVec<[u16; 12]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relation {
    Pair([u16; 2], PairConstraint),
    /// The cells add up to the total. Whether they must differ, their peers say.
    Sum {
        cells: Cells,
        total: u16,
    },
    /// The first `bulb` cells, read as a decimal number, are the sum of the others.
    Arrow {
        cells: Cells,
        bulb: u8,
    },
    /// In a house, the cells between the lowest and the highest digit add up to the total.
    Sandwich {
        cells: Cells,
        total: u16,
    },
    /// The cells hold each of the digits as often as it is listed.
    Contains {
        cells: Cells,
        digits: Vec<u8>,
    },
    /// The cells, which are peers, hold consecutive digits.
    Run(Cells),
    /// The digits of the inner cells lie strictly between those of the first and the last.
    Between(Cells),
}

/// What the digits of two cells must be to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairConstraint {
    Equal,
    /// The first is less than the second.
    Less,
    Difference(u8),
    /// They differ by at least this.
    Apart(u8),
    Ratio(u8),
    NotConsecutive,
    NotDouble,
    /// They add up to neither 5 nor 10.
    NotXv,
}

impl PairConstraint {
    pub fn allows(self, first: u8, second: u8) -> bool {
        let (low, high) = (u16::from(first.min(second)), u16::from(first.max(second)));
        match self {
            Self::Equal => first == second,
            Self::Less => first < second,
            Self::Difference(value) => high - low == u16::from(value),
            Self::Apart(value) => high - low >= u16::from(value),
            Self::Ratio(value) => high == low * u16::from(value),
            Self::NotConsecutive => high != low + 1,
            Self::NotDouble => high != low * 2,
            Self::NotXv => !matches!(low + high, 5 | 10),
        }
    }
}
