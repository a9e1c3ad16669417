//! Whether a row of a sheet or a table is a row of a grid, or a title that has been put in cells.

use smallvec::SmallVec;

use super::row::{Row, Style};
use crate::alphabet::Mark;
use crate::cells;
use crate::draft::MAX_CELLS;
use crate::spreadsheet::UNCALCULATED;

/// The most columns from the first mark of a row to its last.
const MAX_SPAN: usize = MAX_CELLS + 2;

/// The row of a line such as `1,,,4`.
pub(super) fn of_text(text: &str) -> Option<Row<'_>> {
    let delimiter = cells::delimiter(text)?;
    let width = 1 + text.matches(delimiter).count();
    of_cells(text, text.split(delimiter).enumerate(), Some(width))
}

/// The row of these columns and texts. Without a `width` it goes on to the right.
pub(super) fn of_cells<'a>(
    text: &'a str,
    fields: impl Iterator<Item = (usize, &'a str)>,
    width: Option<usize>,
) -> Option<Row<'a>> {
    let (mut marks, mut left) = (SmallVec::<[Mark; 9]>::new(), 0);
    let (mut notes, mut slips, mut free_marks) = (0, 0, 0);
    let (mut opens_with_note, mut last_note) = (false, None);
    for (column, field) in fields {
        let mark = match cells::of_field(field) {
            Some(Mark::EMPTY) => continue,
            None if field == UNCALCULATED => Mark::Formula,
            None if is_note(field) => {
                (notes, last_note) = (notes + 1, Some(column));
                opens_with_note |= marks.is_empty();
                Mark::Text
            }
            None => {
                slips += 1;
                cells::is_slip(field).then_some(Mark::Text)?
            }
            Some(mark) => mark,
        };
        // In `Puzzle,1,,Level,3` each number belongs to the word before it.
        free_marks +=
            usize::from(mark != Mark::Text && last_note.is_none_or(|note| note + 1 < column));
        left = if marks.is_empty() { column } else { left };
        if column - left < MAX_SPAN {
            marks.resize(column - left, Mark::EMPTY);
            marks.push(mark);
        } else if mark != Mark::Text {
            return None;
        }
    }
    let has_room = width.is_none_or(|width| width >= if notes + slips > 0 { 6 } else { 3 });
    let is_title = match (notes, slips) {
        (0, 0) => false,
        (_, 0) if opens_with_note => free_marks <= notes,
        (_, 0) => false,
        _ => free_marks < slips,
    };
    let (is_open, width) = (width.is_none(), width.unwrap_or(left + marks.len()));
    (has_room && !is_title).then(|| Row {
        left,
        width,
        is_open,
        ..Row::new(text, Style::Cells, marks)
    })
}

/// Whether a field is words, which may stand beside a grid, rather than code or a whole puzzle.
fn is_note(field: &str) -> bool {
    let field = field.trim().trim_matches('"');
    field.chars().take(2).filter(|found| found.is_alphabetic()).count() == 2
        && !field.contains(['[', '{'])
        // `Grey = clue` is a legend, and `grid=5` is code.
        && (!field.contains('=') || field.contains(" = ") && !field.contains(|found: char| found.is_ascii_digit()))
        && field.split(' ').all(|word| word.len() <= 24)
}
