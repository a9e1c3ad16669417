//! A position on the grid.

use std::cmp::Ordering;
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// `r1c1r1c2…r9c9`
const CLASSIC_NAMES: &str = {
    const BYTES: [[u8; 4]; 81] = {
        let (mut names, mut at) = ([[0; 4]; 81], 0);
        while at < 81 {
            names[at as usize] = [b'r', b'1' + at / 9, b'c', b'1' + at % 9];
            at += 1;
        }
        names
    };
    let Ok(names) = str::from_utf8(BYTES.as_flattened()) else { unreachable!() };
    names
};

/// A position on the grid, written `r3c6` with rows and columns counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: u8,
    /// The column, from 0 at the left.
    pub column: u8,
}

impl Cell {
    /// The cell in `row` and `column`, both counted from 0.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// This cell of a 9x9 grid, in an overlap in which that grid starts at `corner`.
    #[doc(hidden)]
    pub const fn in_grid_at(self, corner: Self) -> Self {
        Self::new(corner.row + self.row, corner.column + self.column)
    }

    /// What `self` is in the 9x9 grid that starts at `corner`, if it lies in that.
    #[doc(hidden)]
    pub fn within_grid_at(self, corner: Self) -> Option<Self> {
        let (row, column) =
            (self.row.checked_sub(corner.row)?, self.column.checked_sub(corner.column)?);
        (row.max(column) < 9).then_some(Self::new(row, column))
    }

    /// Gives `write` its name. A reply may name forty cells of each puzzle, so the usual ones are
    /// spelt without formatting.
    #[inline(always)]
    #[doc(hidden)]
    pub fn with_name<T>(self, write: impl FnOnce(&str) -> T) -> T {
        match self.row.max(self.column) {
            ..9 => write(&CLASSIC_NAMES[4 * usize::from(9 * self.row + self.column)..][..4]),
            _ => write(&self.long_name()),
        }
    }

    #[cold]
    fn long_name(self) -> String {
        format!("r{}c{}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }

    /// Reads `r3c6`, in either case.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let from_zero = |number: &str| number.parse::<u8>().ok()?.checked_sub(1);
        Some(Self::new(from_zero(row)?, from_zero(column)?))
    }
}

/// Reading order. It compares one number, where a derived order would branch on the row.
impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |cell: &Self| u16::from_be_bytes([cell.row, cell.column]);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_name(|name| f.write_str(name))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_name(|name| serializer.serialize_str(name))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(CellVisitor)
    }
}

struct CellVisitor;

impl Visitor<'_> for CellVisitor {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell such as \"r3c6\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Cell, E> {
        let start = &text[..text.floor_char_boundary(40)];
        Cell::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(start), &self))
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Cell {}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Cell {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::String)
            .description(Some("A cell by row and column, both counted from 1."))
            .pattern(Some("^r[0-9]{1,2}c[0-9]{1,2}$"))
            .examples(["r3c6"])
            .into()
    }
}
