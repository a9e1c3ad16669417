//! Cases that are rows of a table, as arrays: `[7, "…", "…"]`.

use givens_core::vocabulary::Column;

use super::grid::Notation;
use super::member::{Member, Role, get};
use super::probe;
use super::raw::{Kind, Raw};
use crate::Pass;
use crate::draft::MAX_CELLS;
use crate::messages::GridPart;

/// The most fields in a row that has no header.
const MAX_FIELDS: usize = 16;

/// The names of the columns, from pandas' `{"columns": ["id", "puzzle"], "data": [[…], …]}`.
pub(super) fn header_among<'a>(members: &[Member<'a>]) -> Option<Vec<Member<'a>>> {
    header(get(members, "columns").or_else(|| get(members, "headers"))?)
}

/// The columns that `row` names, if one of them is for grids.
pub(super) fn header(row: Raw) -> Option<Vec<Member>> {
    let is_name = |field: Raw| field.kind() == Kind::Text && !probe::is_grid(field);
    let names = || row.elements().take(MAX_CELLS);
    let columns = || names().map(|name| Member::new((name, name)));
    (names().all(is_name) && columns().any(|column| column.is(Column::Grid)))
        .then(|| columns().collect())
}

/// The fields of `row` as members.
pub(super) fn named<'a>(row: Raw<'a>, header: &[Member<'a>]) -> Vec<Member<'a>> {
    header.iter().zip(row.elements()).map(|(column, value)| Member { value, ..*column }).collect()
}

/// The fields of a row without a header, if it is one puzzle with its id, its answer or both.
pub(super) fn unnamed<'a>(row: Raw<'a>, pass: &Pass) -> Option<Vec<Member<'a>>> {
    let fields: Vec<_> = row.elements().take(MAX_FIELDS + 1).collect();
    let (grids, others): (Vec<_>, Vec<_>) =
        fields.iter().partition(|&&field| probe::is_grid(field));
    let is_full = |grid| {
        let marks = Notation::default()
            .cells(grid, pass.options)
            .and_then(|c| c.into_marks(GridPart::Puzzle));
        marks.is_ok_and(|marks| marks.iter().all(|mark| mark.value() != 0))
    };
    let is_one_puzzle = match grids[..] {
        [_] => true,
        [puzzle, answer] => is_full(answer) && !is_full(puzzle),
        _ => false,
    };
    let member = |(value, column)| Member { key: row, value, role: Role::Column(column), rank: 0 };
    let grids = grids.into_iter().zip([Column::Grid, Column::Answer]);
    let are_labels =
        fields.len() <= MAX_FIELDS && !others.iter().any(|field: &Raw| field.is_container());
    (is_one_puzzle && are_labels)
        .then(|| grids.chain(others.into_iter().zip([Column::Id])).map(member).collect())
}
