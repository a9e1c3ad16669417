//! What a repair yields.

use givens_core::grid::{Cell, Grid};
use givens_core::message::Message;
use serde::Serialize;

use crate::compose::messages::RepairReason;

/// What a repair could do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum RepairStatus {
    /// The puzzle passes as it is.
    Unchanged,
    /// The puzzle passes after the edits.
    Repaired,
    /// It is proved that no `max_edits` edits or fewer make the puzzle pass.
    Impossible,
}

/// One clue added, removed or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Edit {
    /// Where.
    pub cell: Cell,
    /// The digit that was there, or 0 if a clue is added.
    pub from: u8,
    /// The digit that is there now, or 0 if the clue is removed.
    pub to: u8,
}

impl Edit {
    /// The edits that turn one grid into another.
    pub(super) fn between(given: &Grid, mended: &Grid) -> Vec<Self> {
        let edit = |cell| Self { cell, from: given.get(cell), to: mended.get(cell) };
        given.differences(mended).into_iter().map(edit).collect()
    }

    /// `grid` after `edits`.
    #[doc(hidden)]
    pub fn apply(edits: &[Self], grid: &Grid) -> Grid {
        let mut edited = grid.clone();
        edits.iter().for_each(|edit| edited.set(edit.cell, edit.to));
        edited
    }
}

/// The sum of one cage, changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SumEdit {
    /// The cells of the cage.
    pub cells: Vec<Cell>,
    /// The sum that it had.
    pub from: u16,
    /// The sum that it has now.
    pub to: u16,
}

/// How to mend a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// Whether the puzzle needed edits, and whether any would do.
    pub status: RepairStatus,
    /// The mended puzzle, or else the one given.
    pub grid: Grid,
    /// The edits, in reading order.
    pub edits: Vec<Edit>,
    /// Whether `grid` passes and it is proved that no fewer edits would do.
    pub optimal: bool,
    /// A few other repairs of the same length, the better ones first.
    pub alternatives: Vec<Vec<Edit>>,
    /// Whether other repairs are as short, and nothing shows that this one is what the author meant.
    pub guess: bool,
    /// The sums that were changed, which are at most one. It counts as an edit.
    pub sums: Vec<SumEdit>,
    /// A few other sums of which any one could be changed instead.
    pub alternative_sums: Vec<SumEdit>,
    /// For an impossible repair, the proof. Otherwise a warning, if the supplied answer does not
    /// solve `grid`.
    pub reason: Option<String>,
    /// The value of which `reason` is the English.
    #[doc(hidden)]
    pub cause: Option<Message>,
    /// The solution of `grid`, if that passes and has exactly one. Where the rules ignore the
    /// digits, it is left out if it takes long to find.
    pub solution: Option<Grid>,
}

impl Repair {
    pub(super) fn without_edits(status: RepairStatus, grid: &Grid) -> Self {
        Self {
            status,
            grid: grid.clone(),
            edits: Vec::new(),
            optimal: false,
            guess: false,
            alternatives: Vec::new(),
            sums: Vec::new(),
            alternative_sums: Vec::new(),
            reason: None,
            cause: None,
            solution: None,
        }
    }

    pub(super) fn impossible(grid: &Grid, reason: RepairReason) -> Self {
        Self::without_edits(RepairStatus::Impossible, grid).because(reason.into())
    }

    pub(super) fn because(self, cause: Message) -> Self {
        Self { reason: Some(cause.to_string()), cause: Some(cause), ..self }
    }
}
