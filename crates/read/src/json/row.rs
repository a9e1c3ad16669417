//! The parts of a record that may be the first of a long list.

use std::ops::Range;

use serde_json::value::RawValue;

use super::classic;
use super::raw::{Raw, Values};

/// A 9x9 grid, alone or in an object that has at most an id beside it. All are places in its text.
pub(crate) struct Row {
    pub len: usize,
    pub grid: Range<usize>,
    pub id: Option<Range<usize>>,
}

impl Row {
    /// The row that `text` opens with.
    pub(crate) fn of(text: &[u8]) -> Option<Self> {
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>();
        let record = Values::of_checked(values.next()?.ok()?.get()).next()?;
        let is_grid = |value: &Raw| classic::digits(value.json()).is_some();
        let (grid, id) = match record.members().map(|(_, value)| value).collect::<Vec<_>>()[..] {
            [] => (record, None),
            [grid] => (grid, None),
            [grid, id] | [id, grid] if is_grid(&grid) && !id.is_container() => (grid, Some(id)),
            _ => return None,
        };
        let span = |value: Raw| {
            let start = value.json().as_ptr().addr() - text.as_ptr().addr();
            start..start + value.json().len()
        };
        is_grid(&grid).then(|| Self { len: span(record).end, grid: span(grid), id: id.map(span) })
    }
}
