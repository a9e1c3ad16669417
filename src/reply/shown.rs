//! A grid as a reply shows it.

use givens_core::grid::{Grid, OUTSIDE, Shape, symbol};
use givens_core::symbols::Symbols;
use serde::{Serialize, Serializer};
use serde_json::json;

#[cfg(feature = "openapi")]
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, RefOr, Schema, Type};

/// The value of `grids=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum GridForm {
    #[default]
    String,
    Rows,
}

/// How a request wants its grids written.
#[derive(Default)]
pub(crate) struct GridStyle {
    pub(crate) form: GridForm,
    pub(crate) symbols: Option<Symbols>,
}

impl GridStyle {
    /// The symbols of the digits, or none for the usual ones.
    pub(crate) fn alphabet(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::alphabet)
    }

    pub(crate) fn show<'a>(&'a self, grid: &'a Grid) -> Shown<'a> {
        Shown { grid, style: self }
    }

    /// Appends `grid` as one string.
    #[inline(always)]
    pub(super) fn write(&self, grid: &Grid, out: &mut Vec<u8>) {
        match grid.as_classic().filter(|_| self.symbols.is_none()) {
            Some(digits) => out.extend_from_slice(&classic_symbols(digits)),
            None => self.write_unusual(grid, out),
        }
    }

    fn write_unusual(&self, grid: &Grid, out: &mut Vec<u8>) {
        if self.symbols.is_none() && !grid.shape().is_overlap() {
            out.extend(grid.digits().iter().copied().map(symbol));
        } else {
            out.extend(String::from_iter(grid.spelled(self.alphabet())).bytes());
        }
    }
}

/// A fixed length, and no digit above 9, let the compiler do this in a few vector operations.
#[inline(always)]
fn classic_symbols(digits: &[u8; 81]) -> [u8; 81] {
    digits.map(|digit| symbol(digit.min(9)))
}

/// A grid in the style of its reply.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    grid: &'a Grid,
    style: &'a GridStyle,
}

impl<'a> Shown<'a> {
    pub(super) fn grid(self) -> &'a Grid {
        self.grid
    }

    /// Another grid in the same style.
    pub(super) fn beside(self, grid: &'a Grid) -> Self {
        Self { grid, ..self }
    }

    pub(super) fn shape(self) -> Shape {
        self.grid.shape()
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.style.form == GridForm::Rows && self.shape().is_overlap() {
            let cell = |digit: Option<u8>| digit.map_or(json!(OUTSIDE), |digit| json!(digit));
            let cells = Vec::from_iter(self.grid.rectangle().map(cell));
            return serializer.collect_seq(cells.chunks(self.shape().width().into()));
        }
        if self.style.form == GridForm::Rows {
            return serializer.collect_seq(self.grid.digits().chunks(self.shape().side().into()));
        }
        let (classic, mut other);
        let text = match self.grid.as_classic().filter(|_| self.style.symbols.is_none()) {
            Some(digits) => {
                classic = classic_symbols(digits);
                &classic[..]
            }
            None => {
                other = Vec::new();
                self.style.write_unusual(self.grid, &mut other);
                &other
            }
        };
        serializer.serialize_str(str::from_utf8(text).map_err(serde::ser::Error::custom)?)
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Shown<'_> {
    fn name() -> std::borrow::Cow<'static, str> {
        "Grid".into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Shown<'_> {
    fn schema() -> RefOr<Schema> {
        let gap = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(["#"]));
        let cell =
            OneOfBuilder::new().item(ObjectBuilder::new().schema_type(Type::Integer)).item(gap);
        let row = ArrayBuilder::new().items(cell);
        OneOfBuilder::new()
            .item(ObjectBuilder::new().schema_type(Type::String))
            .item(ArrayBuilder::new().items(row))
            .description(Some(
                "One string in reading order, with `.` for a blank and `1`-`9`, then `A`-`P`, for digits; \
                 or, with `grids=rows`, rows of numbers with 0 for a blank. Either has `#` outside the grids \
                 of an `overlap`.",
            ))
            .into()
    }
}
