//! The reading of rows that are each a whole puzzle: `1..434...14.4..1`, or 81 cells of a sheet.

use smallvec::smallvec;

use super::reading::{Block, Candidate, Reading, Way, commonest};
use crate::cells::MAX_ROW;
use crate::messages::CellFault;
use crate::options::{Boxes, ReadOptions};
use crate::text::{Kind, Rows, Style, rows_or_puzzles};
use crate::{Format, cells};

pub(super) fn read(block: &Block, options: &ReadOptions) -> Option<Reading> {
    let rows = || block.rows().map(|(_, row)| row);
    let side = match commonest(rows().filter(|row| !row.marks.is_empty()).map(|row| row.width))? {
        15..=17 => 4,
        24..=26 if options.boxes == Some(Boxes::None) => 5,
        ..=MAX_ROW => return None,
        width => (width + 2).isqrt(),
    };
    let is_small = side <= 5 && rows().all(|row| row.width <= MAX_ROW);
    if is_small {
        let has_strokes = rows().any(|row| row.is_sure() && row.has_strokes);
        let is_framed = block.lines.iter().any(|line| matches!(line.kind, Kind::Divider))
            || !has_strokes && rows().any(|row| !row.is_sure());
        if is_framed || options.input == Some(Format::Grid) {
            return None;
        }
        let count = rows().filter(|row| !row.marks.is_empty()).count();
        let small =
            rows().filter(|row| !row.marks.is_empty() && row.highest as usize <= side).count();
        match Rows::of(side, count, small, options) {
            Rows::OneGrid => return None,
            Rows::Either if block.is_alone => {
                return Some(Reading::failed(block, rows_or_puzzles(count)));
            }
            _ => {}
        }
    }
    let grids = block.rows().filter(|(_, row)| !row.marks.is_empty()).map(|(index, row)| {
        let marks = match row.style {
            Style::Cells => cells::without_padding(row.cells().collect()),
            _ => cells::marks(row.text),
        };
        let count = marks.len();
        let mut grid = Candidate { side, marks, rows: smallvec![index], ..Candidate::default() };
        // By itself, `1..434...` would be a 3x3 grid. A 4x4 may stand among 5x5 ones.
        if is_small && count < side * side && count != 16 && options.side().is_none() {
            grid.spoil(index, CellFault::Count { count, side });
        }
        grid
    });
    Some(Reading::new(Way::Listed, grids.collect()))
}
