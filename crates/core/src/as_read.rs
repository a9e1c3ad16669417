//! What a file holds of a case beside its grid, kept on request for a program that edits the file.

use std::sync::Arc;

use serde::Serialize;

use super::symbols::Symbols;
use crate::grid::Grid;

/// Stands in [`AsRead::text`] for a cell whose content could not be made out.
pub const DOUBTFUL: char = '□';

/// What the file holds of a case beside its grid. A case that is sent back with it keeps its
/// symbols, its flags, and the place, notes and error that stand beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AsRead {
    /// The file's own digits in order, unless they are the usual ones. Sentences, `/convert` and
    /// `/render` use them, and the grids of a result do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, required = false))]
    pub symbols: Option<Symbols>,
    /// Whether the file writes the digits above 9 as numbers. `/convert` then does so too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub numbers: bool,
    /// What stands in place of an unreadable grid, with `□` for a doubtful cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub text: Option<String>,
    /// What stands in place of the answer, if the case is unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub answer_text: Option<String>,
    /// Its row of a table, or its other members in JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false, inline))]
    pub columns: Vec<SourceColumn>,
    /// For an unreadable case, a grid that has its boxes and its rules, where those are known.
    #[serde(skip)]
    pub blank_grid: Option<Grid>,
    /// The file that it was first read from, if it was sent back.
    #[serde(skip)]
    pub file: Option<Arc<str>>,
    /// Whether it was sent back, so that its answer has been looked for already.
    #[serde(skip)]
    pub is_sent_back: bool,
}

/// One field of a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SourceColumn {
    pub name: String,
    /// Its text, or in JSON its value.
    #[cfg_attr(feature = "openapi", schema(value_type = Value))]
    pub value: serde_json::Value,
    /// What it was read as, if anything: `grid`, `solution`, `id`, `level` or `box`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub holds: Option<&'static str>,
}

impl AsRead {
    /// Roughly the bytes of memory that this takes.
    pub fn footprint(&self) -> usize {
        let texts = self.text.iter().chain(&self.answer_text).map(String::len);
        let columns = self.columns.iter().map(|column| {
            size_of::<SourceColumn>()
                + column.name.len()
                + column.value.as_str().map_or(0, str::len)
        });
        size_of::<Self>()
            + self.blank_grid.as_ref().map_or(0, Grid::footprint)
            + texts.chain(columns).sum::<usize>()
    }
}
