//! The reading of a frame whose blanks are spaces, where only its place tells the column of a digit.

use givens_core::grid::Shape;

use super::reading::{Block, Reading, Way, boxes_drawn, is_ruler};
use super::stack::{StackedRow, stack};
use crate::alphabet::Mark;
use crate::cells::{is_bar, parts, words};
use crate::encoding::plain;
use crate::messages::LayoutFault;
use crate::options::ReadOptions;
use crate::text::{Row, Style};

pub(super) struct Frame {
    pub(super) side: usize,
    rows: usize,
    parts: usize,
    /// Whether there are bars at the edges too.
    is_closed: bool,
    /// Whether each row has its number or letter before the frame: `3|    3|    4|  2  |`.
    is_labelled: bool,
}

fn unlabelled(text: &str, is_labelled: bool) -> &str {
    if is_labelled { &text[text.find(is_bar).unwrap_or(0)..] } else { text }
}

impl Frame {
    /// The frame of `rows`, if they all have bars, write no blank and are not a full grid.
    pub(super) fn of<'r>(
        rows: impl Iterator<Item = &'r Row<'r>> + Clone,
        options: &ReadOptions,
    ) -> Option<Self> {
        let drawn = rows.filter(|row| row.style != Style::Strokes);
        let is_barred = |row: &Row| {
            !row.has_dots
                && !row.has_strokes
                && row.style != Style::Cells
                && row.text.contains(is_bar)
        };
        if !drawn.clone().all(is_barred) {
            return None;
        }
        let has_label = |row: &Row| {
            let label = row.text.split(is_bar).next().unwrap_or_default();
            label.trim().len() == 1 && row.text.trim_end().ends_with(is_bar)
        };
        let is_labelled =
            drawn.clone().all(has_label) && is_ruler(drawn.clone().map(|row| row.at(0)));
        let is_closed =
            is_labelled || drawn.clone().all(|row| row.text.trim_start().starts_with(is_bar));
        let first = drawn.clone().next()?;
        let (rows, parts) = (
            drawn.clone().count(),
            stretches(unlabelled(first.text, is_labelled), is_closed).len().max(1),
        );
        let is_full = drawn.clone().all(|row| row.width == first.width)
            && first.width >= rows.min(9)
            && (is_labelled || first.width.is_multiple_of(parts));
        let is_stray_line = rows == 1 && (!first.is_sure() || parts <= 2);
        let side = options.side().unwrap_or_else(|| side_of(rows, parts));
        let fits = !is_full && !is_stray_line && side <= usize::from(Shape::MAX_SIDE);
        fits.then_some(Self { side, rows, parts, is_closed, is_labelled })
    }

    /// The grids in `rows`, which are those that the frame was taken from.
    pub(super) fn read(&self, block: &Block, rows: &[(usize, &Row)]) -> Reading {
        let Self { side, parts, is_closed, is_labelled, .. } = *self;
        // A Markdown table has to have a header, be it empty.
        let header = usize::from(self.rows == side + 1 && rows[0].1.style == Style::Bars);
        let drawn = rows[header..].iter().filter(|(_, row)| row.style != Style::Strokes);
        let rows: Vec<_> = drawn
            .map(|&(index, row)| (index, marks(unlabelled(row.text, is_labelled), side, is_closed)))
            .collect();
        let rows: Vec<_> = rows
            .iter()
            .map(|(index, marks)| StackedRow {
                index: *index,
                marks: marks.as_deref().ok_or(LayoutFault::OutOfFrame),
            })
            .collect();
        Reading::new(
            Way::Rows,
            stack(block, &rows, side, block.below.rows, boxes_drawn(side, parts)),
        )
    }
}

/// The side of the grids in a block: its height if that can be one grid, else what the bars suggest.
fn side_of(rows: usize, parts: usize) -> usize {
    let is_two_classic = (rows, parts) == (18, 3);
    match rows {
        4..=25 if rows.is_multiple_of(parts) && rows / parts <= 6 && !is_two_classic => rows,
        _ if parts > 5 || rows == parts + 1 => parts,
        _ => parts * parts,
    }
}

/// The stretches of a row, with the two outer ones even when they are empty if the frame is open.
fn stretches(text: &str, is_closed: bool) -> Vec<&str> {
    // LaTeX needs no space in an empty cell: `||||5||9|2||7|`.
    let cells = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
    if let Some(cells) =
        cells.filter(|cells| text.contains("||") && cells.matches('|').count() == 8)
    {
        cells.split('|').collect()
    } else if let Some(cells) = cells.filter(|cells| cells.contains(" :")) {
        // A colon is the light line between two cells: `| 7 :   : 5 |   :   :   |`.
        cells.split(['|', ':']).collect()
    } else if is_closed {
        parts(text).collect()
    } else {
        text.split(is_bar).collect()
    }
}

/// The `side` cells of a row, each stretch holding an equal share of them at an even pitch.
fn marks(text: &str, side: usize, is_closed: bool) -> Option<Vec<Mark>> {
    let boxes = stretches(text, is_closed);
    let mut marks = vec![Mark::EMPTY; side];
    if words(text).next().is_none() {
        return Some(marks);
    }
    let share = side.checked_div(boxes.len()).filter(|share| share * boxes.len() == side)?;
    let inner = boxes.get(usize::from(boxes.len() > 2))?.chars().count();
    for (index, (part, cells)) in boxes.iter().zip(marks.chunks_mut(share)).enumerate() {
        let chars: Vec<char> = part.chars().map(plain).collect();
        let is_outer = !is_closed && (index == 0 || index + 1 == boxes.len());
        if share == 1 {
            cells[0] = Mark::of_field(part)?;
        } else if is_outer || chars.len() == inner {
            // The first stretch of an open frame is aligned on the bar that ends it.
            let shift = if index == 0 { inner as isize - chars.len() as isize } else { 0 };
            place(&chars, shift, inner, side > 9, cells)?;
        } else {
            return None;
        }
    }
    Some(marks)
}

/// Puts each symbol of a stretch `width` characters wide into the cell that it stands over.
fn place(
    chars: &[char],
    shift: isize,
    width: usize,
    has_numbers: bool,
    cells: &mut [Mark],
) -> Option<()> {
    let has_numbers = has_numbers && width >= 2 * cells.len();
    let digit = |at: Option<usize>| chars.get(at?)?.to_digit(10).filter(|_| has_numbers);
    for (at, &found) in chars.iter().enumerate().filter(|&(_, &found)| found != ' ') {
        let mark = match (digit(at.checked_sub(1)), digit(Some(at)), digit(Some(at + 1))) {
            (None, Some(_), Some(_)) => continue,
            (Some(tens), Some(units), None) => Mark::Number(tens * 10 + units),
            (Some(_), Some(_), Some(_)) => return None,
            _ => Mark::Symbol(found),
        };
        let column = (at.checked_add_signed(shift)? * cells.len()).checked_div(width)?;
        *cells.get_mut(column).filter(|cell| **cell == Mark::EMPTY)? = mark;
    }
    Some(())
}
