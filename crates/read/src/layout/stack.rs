//! Cutting rows of one width into grids, one below the other.

use std::borrow::Cow;

use super::reading::{Block, Candidate, commonest, not_square};
use crate::alphabet::Mark;
use crate::messages::LayoutFault;
use crate::options::Boxes;
use crate::text::Kind;

#[derive(Clone)]
pub(super) struct StackedRow<'r> {
    /// The index of its line in the block.
    pub(super) index: usize,
    pub(super) marks: Result<&'r [Mark], LayoutFault>,
}

/// The grids of `rows`, below which so many more are still to come.
pub(super) fn stack(
    block: &Block,
    rows: &[StackedRow],
    side: usize,
    below: usize,
    boxes: Option<Boxes>,
) -> Vec<Candidate> {
    if rows.is_empty() || side == 0 {
        return Vec::new();
    }
    let rows = &with_garbled_rows(block, rows)[..];
    let (total, grid) = (rows.len() + below, |rows| grid(rows, side, boxes));
    let count = (rows.len() + side / 2) / side;
    if total <= side || count == 1 && below == 0 {
        return vec![grid(rows)];
    }
    if let Some(groups) = by_bands(block, rows, side).filter(|_| below == 0) {
        return groups.into_iter().map(grid).collect();
    }
    let mut grids: Vec<_> = rows.chunks(side).map(grid).collect();
    if !total.is_multiple_of(side) {
        // Any of them might be shifted by a row.
        let fault = match rows.last().filter(|_| below == 0) {
            Some(last) => {
                LayoutFault::UnevenRows { total, last: block.lines[last.index].number, side }
            }
            None => LayoutFault::UnevenRowsAhead { total, side },
        };
        grids.truncate(count.max(1));
        for grid in &mut grids {
            grid.fault = None;
            grid.spoil(rows[0].index, fault.clone());
        }
    }
    grids
}

/// The rows, and among them the other lines of text that the block has taken in.
fn with_garbled_rows<'s, 'r>(
    block: &Block,
    rows: &'s [StackedRow<'r>],
) -> Cow<'s, [StackedRow<'r>]> {
    let mut rows = Cow::Borrowed(rows);
    for (index, line) in block.lines.iter().enumerate() {
        if line.is_text() {
            let at = rows.partition_point(|row| row.index < index);
            let marks = Err(LayoutFault::StrayLine);
            rows.to_mut().insert(at, StackedRow { index, marks });
        }
    }
    rows
}

/// The rows of each grid, if empty lines part them into bands that are all of about one height.
fn by_bands<'s, 'r>(
    block: &Block,
    rows: &'s [StackedRow<'r>],
    side: usize,
) -> Option<Vec<&'s [StackedRow<'r>]>> {
    let touch = |above: &StackedRow, below: &StackedRow| {
        !block.lines[above.index..below.index].iter().any(|line| matches!(line.kind, Kind::Blank))
    };
    let heights: Vec<usize> = rows.chunk_by(touch).map(<[_]>::len).collect();
    let height = commonest(heights.iter().copied())
        .filter(|&height| height > 1 && side.is_multiple_of(height))?;
    let is_even = heights.iter().all(|own| own.abs_diff(height) <= 1);
    let mut rest = rows;
    let groups = heights.chunks(side / height).map(|bands| rest.split_off(..bands.iter().sum()));
    (is_even && heights.len().is_multiple_of(side / height)).then(|| groups.collect())?
}

fn grid(rows: &[StackedRow], side: usize, boxes: Option<Boxes>) -> Candidate {
    let marks = Vec::with_capacity(side * side);
    let mut grid = Candidate { side, boxes, marks, ..Candidate::default() };
    for (row, number) in rows.iter().zip(1..) {
        grid.rows.push(row.index);
        grid.marks.extend(row.marks.as_deref().unwrap_or_default());
        match row.marks.clone().map(<[_]>::len) {
            Err(fault) => grid.spoil(row.index, fault),
            Ok(width) if width != side && rows.len() <= side => {
                grid.spoil(row.index, LayoutFault::RowWidth { number, width, due: side });
            }
            Ok(_) => {}
        }
    }
    if rows.len() != side {
        grid.spoil(rows[0].index, not_square(rows.len(), side, side));
    }
    grid
}
