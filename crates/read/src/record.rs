//! What a row of a table and an object of JSON have in common.

use givens_core::aside::Aside;
use givens_core::grid::Grid;
use givens_core::vocabulary::{Cue, terms};

use crate::answer::{Fill, agreement};
use crate::assemble::Item;
use crate::draft::{Draft, excerpt, unreadable};
use crate::messages::{DocumentFault, TableFault};

/// What becomes of the grid `other`, which stands under `name` on `line`, beside a record's `own`. An answer, a
/// game in progress, a mask of the clues or another form of the same puzzle needs no item.
pub(crate) fn other_puzzle(
    own: Option<&Grid>,
    line: Option<u32>,
    name: &str,
    other: &Grid,
) -> Option<Item<'static>> {
    let has = |cue| terms(name).any(|term| term.is(cue));
    let is_related = |own: &Grid| {
        own.shape().is_like(other.shape())
            && (agreement(other, own) == own.clue_count().min(other.clue_count())
                || other.clues().all(|(cell, _)| own.get(cell) == 0))
    };
    let is_mask = other.digits().iter().all(|&digit| digit <= 1);
    let is_map = has(Cue::Map)
        || other.digits().windows(2).filter(|two| two[0] > 0 && two[0] == two[1]).count() > 8;
    if Fill::of(other) != Fill::Puzzle
        || is_mask
        || is_map
        || own.is_some_and(is_related)
        || has(Cue::Other)
    {
        return None;
    }
    Some(if has(Cue::Example) {
        Item::aside(Aside::Example, line)
    } else {
        let error = match name.trim() {
            "" => unreadable(TableFault::CrowdedRow),
            name => unreadable(DocumentFault::OtherField { name: excerpt(name) }),
        };
        Item::record(Draft { line, ..Draft::default() }.fail(error))
    })
}
