//! What a block is when it is no grid. Only decoration and titles are left without a case.

use givens_core::error::CaseError;

use super::reading::{Block, is_ruler};
use crate::alphabet::Mark;
use crate::draft::unreadable;
use crate::messages::{LayoutFault, OverlapFault};
use crate::options::ReadOptions;
use crate::text::{Row, Style};

pub(super) enum Leftover {
    /// Dividers, empty cells or the headings of columns.
    Decoration,
    /// The line with this index, which is likelier a title than a lone row: `1001`.
    Title(usize),
    /// Something like a grid that cannot be read as one.
    Error(CaseError),
}

/// What the block is, unless it is to be read as grids.
pub(super) fn leftover(block: &Block, options: &ReadOptions) -> Option<Leftover> {
    let rows = || block.rows().map(|(_, row)| row);
    if rows().any(|row| row.style == Style::Candidates) {
        let fault = LayoutFault::Candidates;
        return Some(Leftover::Error(unreadable(fault)));
    }
    if options.side().is_none() && options.boxes.is_none() && is_samurai(block) {
        return Some(Leftover::Error(unreadable(OverlapFault::Misaligned)));
    }
    let mut filled = block.rows().filter(|(_, row)| row.is_sure() && !row.marks.is_empty());
    let (first, second, count) = (filled.next(), filled.next(), rows().count());
    if second.is_some() || block.goes_on() {
        return None;
    }
    // A grid may have no clue at all, or all in one row, if its rows show it: 9 of `---------`.
    let width = rows().map(|row| row.width).max()?;
    let is_square = match rows().next()?.style {
        Style::Cells => count == width && count > 3 && !rows().any(|row| row.is_open),
        Style::Bars => count > 3,
        _ => count >= width || first.is_some() && count > 2,
    };
    match first {
        _ if is_square => None,
        None if rows().all(|row| row.width == 16) && !rows().any(Row::is_sure) && count > 3 => None,
        None => Some(Leftover::Decoration),
        Some((_, row)) if is_ruler(row.filled().map(|(_, mark)| mark)) && row.width >= 9 => {
            Some(Leftover::Decoration)
        }
        Some((index, row)) => is_title(row).then_some(Leftover::Title(index)),
    }
}

fn is_title(row: &Row) -> bool {
    match row.style {
        Style::Cells => {
            row.width < 9
                || row.filled().count() <= 2
                || row.marks.contains(&Mark::Text) && row.filled().count() < 9
        }
        _ => row.width < 9,
    }
}

/// Five overlapping 9x9 grids fill a square of side 21, whose middle rows are those of one alone.
fn is_samurai(block: &Block) -> bool {
    if block.lines.len() < 21 {
        return false;
    }
    let rows: Vec<&Row> =
        block.rows().map(|(_, row)| row).filter(|row| !row.marks.is_empty()).collect();
    let clues = |row: &Row| {
        row.filled()
            .filter(|(_, mark)| mark.value() > 0)
            .map(|(column, _)| column)
            .collect::<Vec<_>>()
    };
    let is_middle =
        |row: &&Row| row.width == 9 || clues(row).iter().all(|column| (6..15).contains(column));
    rows.len() == 21
        && rows.iter().all(|row| row.highest <= 9 && row.width <= 21)
        && rows[6..9].iter().any(|row| row.width == 21)
        && rows[9..12].iter().all(is_middle)
}
