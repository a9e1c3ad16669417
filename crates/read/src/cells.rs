//! Cutting a row, or a whole grid on one line, into cells.

use givens_core::grid::Grid;

use super::alphabet::{Mark, is_blank};
use super::encoding::{CharSet, plain, plain_chars};
use super::lines::Lines;

/// A line with more cells than this is not a slip in a row of the largest grid.
pub(crate) const MAX_ROW: usize = 27;

pub(crate) fn is_bar(found: char) -> bool {
    matches!(plain(found), '|' | '!')
}

/// The stretches of a row between its bars, without the margins outside a frame.
pub(crate) fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split(is_bar).filter(|part| !part.is_empty())
}

/// The grid of exactly 81 numerals and dots, or 81 digits and dashes.
#[inline]
pub(crate) fn classic(text: &str) -> Option<Grid> {
    let cells: &[u8; 81] = text.as_bytes().try_into().ok()?;
    let all = |low: u8, blank: u8| {
        cells.iter().fold(true, |all, &cell| all & ((low..=b'9').contains(&cell) | (cell == blank)))
    };
    let digits = || cells.map(|cell| cell.saturating_sub(b'0'));
    (all(b'0', b'.') || all(b'1', b'-')).then(|| Grid::classic(digits()))
}

/// Whether `found` is a cell of a 9x9 grid.
#[inline]
pub(crate) fn is_cell(found: char) -> bool {
    found.is_ascii_digit() | is_blank(found)
}

/// Whether `found` only parts cells.
#[inline]
pub(crate) fn is_decoration(found: char) -> bool {
    const { &CharSet::of(b" \t\x0c\n\r|!+=:/,;&\"'[](){}") }.has(found)
}

/// The stretches of `text` between decoration.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|found| is_decoration(plain(found))).filter(|word| !word.is_empty())
}

/// The character that parts the fields of `text`, if that may be a row of a spreadsheet.
pub(crate) fn delimiter(text: &str) -> Option<char> {
    if !text.contains(|found| const { &CharSet::of(b",;\t|") }.has(found) || found == '，') {
        return None;
    }
    let is_unframed = !text.starts_with('|') || text.starts_with("||") || !text.ends_with('|');
    let delimiter = [',', ';', '\t', '，'].into_iter().find(|&delimiter| text.contains(delimiter));
    delimiter.or_else(|| {
        (is_unframed && !text.contains(' ') && text.matches('|').count() == 8).then_some('|')
    })
}

/// The mark of a field that holds one cell, perhaps in quotes.
#[inline]
pub(crate) fn of_field(field: &str) -> Option<Mark> {
    match field.as_bytes() {
        [] => Some(Mark::EMPTY),
        &[digit @ b'0'..=b'9'] => Some(Mark::Symbol(digit.into())),
        _ => Mark::of_field(field.trim().trim_matches(['"', '\''])).filter(
            |mark| !matches!(mark, Mark::Symbol(found) if *found != ' ' && is_decoration(*found)),
        ),
    }
}

/// Whether a field that is no cell may be a slip in one, such as `#N/A`, rather than a label, a
/// bracket or several cells.
pub(crate) fn is_slip(field: &str) -> bool {
    field.len() <= 12 && !field.trim().contains([' ', '[', ']', '(', ')', '{', '}', '|', ',', ';'])
}

/// The cells of a spreadsheet row that has one in each field, but for a slip.
fn fields(text: &str) -> Option<Vec<Mark>> {
    let mark = |field| of_field(field).or_else(|| is_slip(field).then_some(Mark::Text));
    let marks: Vec<Mark> = text.split(delimiter(text)?).map(mark).collect::<Option<_>>()?;
    let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count();
    let is_row = match count(Mark::Text) {
        0 => marks.len() >= 4,
        slips => slips == 1 && marks.len() >= 6 && marks.len() - count(Mark::EMPTY) >= 3,
    };
    is_row.then_some(marks)
}

/// The cells of a row in which every blank is written out.
pub(crate) fn written(text: &str) -> Vec<Mark> {
    if text.bytes().all(|byte| is_cell(byte.into())) {
        return text.bytes().map(|byte| Mark::Symbol(byte.into())).collect();
    }
    let mut marks = Vec::with_capacity(text.len().min(81));
    if are_numbers(text) {
        marks.extend(words(text).filter_map(Mark::of_field));
    } else {
        marks.extend(plain_chars(text).filter(|&found| !is_decoration(found)).map(Mark::Symbol));
    }
    marks
}

/// Whether each word is one cell, such as `12`, although some have two characters. Pairs of cells
/// occur only in grids with at most 4 digits: in rows of less than ten words, and narrow frames.
fn are_numbers(text: &str) -> bool {
    if !text.contains(|found| is_decoration(plain(found))) {
        return false;
    }
    let (mut count, mut longer, mut padded) = (0, false, true);
    for word in words(text) {
        match Mark::of_field(word) {
            Some(Mark::Number(number)) => (longer, padded) = (true, padded && number < 10),
            Some(_) => {}
            None => return false,
        }
        count += 1;
    }
    let is_wide_frame = || text.contains(is_bar) && text.trim().chars().count() >= 30;
    longer && (count >= 9 || padded && count >= 4 || is_wide_frame())
}

/// The cells of one row.
pub(crate) fn row_marks(text: &str) -> Vec<Mark> {
    fields(text).unwrap_or_else(|| written(text))
}

/// The cells of a whole grid in one string, which may have line ends and a frame in it.
pub(crate) fn marks(text: &str) -> Vec<Mark> {
    if has_spaces_for_blanks(text) {
        return plain_chars(text).map(Mark::Symbol).collect();
    }
    let text = text.trim_matches(['\n', '\r']);
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
        let is_divider = |line: &str| {
            plain_chars(line).all(|found| found == '-' || is_decoration(found))
                && (line.contains('+') || line.matches('-').count() != 9)
                && !line.contains(',')
        };
        return Lines::new(text)
            .filter(|(line, _)| !is_divider(line))
            .flat_map(|(line, _)| row_marks(line))
            .collect();
    }
    without_padding(row_marks(text))
}

/// The cells of a whole grid that stood in one row.
pub(crate) fn without_padding(mut marks: Vec<Mark>) -> Vec<Mark> {
    // An empty last field is a blank only where other fields are empty too.
    if marks
        .iter()
        .position(|&mark| mark == Mark::EMPTY)
        .is_some_and(|at| at == marks.len() - 1 && at.isqrt().pow(2) == at)
    {
        marks.pop();
    }
    in_pairs(&marks).unwrap_or(marks)
}

/// Whether `text` is 81 digits and spaces, not all of them single spaces between digits.
pub(crate) fn has_spaces_for_blanks(text: &str) -> bool {
    let fits = text.len() == 81 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    fits && text.contains("  ") && text.split_whitespace().nth(1).is_some()
}

/// The cells of a large grid that has two characters for each.
fn in_pairs(marks: &[Mark]) -> Option<Vec<Mark>> {
    let (pairs, []) = marks.as_chunks::<2>() else { return None };
    let side = pairs.len().isqrt();
    if side < 10 || side * side != pairs.len() {
        return None;
    }
    let value = |mark| match mark {
        Mark::Symbol(found) => found.to_digit(10).or(is_blank(found).then_some(0)),
        _ => None,
    };
    pairs
        .iter()
        .map(|&[tens, units]| Some(Mark::Number(value(tens)? * 10 + value(units)?)))
        .collect()
}
