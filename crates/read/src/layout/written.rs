//! The reading of rows in which every cell is written out, where a line of dashes may be a row or a
//! divider.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::reading::{Block, Reading, Way, boxes_drawn, commonest, is_ruler};
use super::stack::{StackedRow, stack};
use crate::alphabet::Mark;
use crate::messages::LayoutFault;
use crate::text::{Row, Style};

/// The rows of a block, without the headings of the columns above a single grid.
pub(super) fn rows_under_ruler<'b>(block: &Block<'b>) -> SmallVec<[(usize, &'b Row<'b>); 16]> {
    let mut rows: SmallVec<[_; 16]> = block.rows().collect();
    let side = rows.iter().filter(|(_, row)| row.is_sure()).count().saturating_sub(1);
    // Not 8, since a row of a 9x9 grid may hold 1 to 8 in order.
    if [4, 6, 9, 12, 16, 25].contains(&side) {
        let headings = rows[0].1.filled().map(|(_, mark)| mark);
        if headings.clone().count() == side && is_ruler(headings) {
            rows.remove(0);
        }
    }
    rows
}

pub(super) fn read(block: &Block, rows: &[(usize, &Row)]) -> Reading {
    let all = || rows.iter().map(|&(_, row)| row);
    let sure = || all().filter(|row| row.is_sure());
    let width = commonest(sure().map(|row| row.width));
    let width = width.or_else(|| commonest(all().map(|row| row.width))).unwrap_or(0);
    // Each row of a single grid may start with its number or letter. But a 9x9 grid that has lost
    // its last row may have 1 to 8 down its first column.
    let height = sure().count();
    let labels =
        usize::from(height != 8 && height + 1 == width && is_ruler(sure().map(|row| row.at(0))));
    let side = width - labels;

    let strokes = Strokes::of(block, rows, side);
    let taken = rows.iter().enumerate().filter(|&(at, (_, row))| strokes.takes(at, row, side));
    let cells: SmallVec<[_; 9]> = taken
        .map(|(_, &(index, row))| match row.style {
            Style::Cells => (index, row, Cow::Owned(row.cells().collect())),
            _ => (index, row, Cow::Borrowed(&row.marks[..])),
        })
        .collect();
    let has_other_blank = sure().any(|row| row.has_dots) && !sure().any(|row| row.has_strokes);
    let stacked: SmallVec<[_; 9]> = cells
        .iter()
        .map(|(index, row, marks): &(_, _, Cow<[Mark]>)| StackedRow {
            index: *index,
            marks: match row.style {
                Style::Strokes if has_other_blank => Err(LayoutFault::DividerOrRow),
                _ => Ok(marks.get(labels..).unwrap_or_default()),
            },
        })
        .collect();

    let mut parts =
        all().filter(|row| row.style == Style::Written).map(|row| row.parts.saturating_sub(labels));
    let parts = parts.next().filter(|&first| parts.all(|parts| parts == first));
    let below =
        block.below.rows + if strokes == Strokes::Dividers { 0 } else { block.below.strokes };
    let boxes = parts.and_then(|parts| boxes_drawn(side, parts));
    Reading::new(Way::Rows, stack(block, &stacked, side, below, boxes))
}

/// The meaning of lines such as `---------`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strokes {
    Dividers,
    /// Rows of blanks, where their width is within this many cells of the grid's.
    Rows {
        slack: usize,
    },
    /// Dividers at this index and after each band, and otherwise rows.
    Both {
        first_divider: usize,
    },
}

impl Strokes {
    /// The meaning under which the rows add up to whole grids.
    fn of(block: &Block, rows: &[(usize, &Row)], side: usize) -> Self {
        let all = || rows.iter().map(|&(_, row)| row);
        let strokes = all().filter(|row| row.style == Style::Strokes && row.width == side).count();
        let sure = all().filter(|row| row.is_sure());
        let sure_count = sure.clone().count() + block.below.rows;
        let count = sure_count + strokes + block.below.strokes;
        let is_whole = count.is_multiple_of(side);
        if side == 0 {
            return Self::Dividers;
        }
        if !sure.clone().any(|row| row.has_strokes) {
            let has_dots = sure.clone().any(|row| row.has_dots);
            let are_dividers = has_dots && count != side || sure_count >= side && !is_whole;
            return if are_dividers { Self::Dividers } else { Self::Rows { slack: 0 } };
        }
        if is_whole {
            return Self::Rows { slack: 0 };
        }
        let leaves_one_grid = |both: &Self| {
            let spec = all().enumerate().filter(|&(at, _)| !both.is_row_at(at, side));
            rows.len() == side + spec.clone().count()
                && spec.into_iter().all(|(_, row)| row.style == Style::Strokes)
        };
        let both = [side.isqrt(), 0].map(|first_divider| Self::Both { first_divider });
        both.into_iter().find(leaves_one_grid).unwrap_or(Self::Rows { slack: 1 })
    }

    fn is_row_at(self, at: usize, side: usize) -> bool {
        self != Self::Both { first_divider: at % (side.isqrt() + 1) }
    }

    /// Whether `row`, the block's row number `at`, is a row of a grid.
    fn takes(self, at: usize, row: &Row, side: usize) -> bool {
        match (row.style, self) {
            (Style::Bars, _) | (Style::Strokes, Self::Dividers) => false,
            (Style::Strokes, Self::Rows { slack }) => row.width.abs_diff(side) <= slack,
            _ => self.is_row_at(at, side),
        }
    }
}
