//! The number of cases that opens judge text, and line ends that were lost on the way.

use crate::alphabet::is_blank;
use crate::assemble::Assembler;
use crate::cells::is_cell;
use crate::encoding::plain;
use crate::error::ReadErrorKind::Unusable;
use crate::lines::{Cut, Lines, trim};
use crate::messages::JudgeFault;
use crate::options::ReadOptions;
use crate::pass::Halt;
use crate::{Format, answer, cells};

const MAX_COUNT_DIGITS: usize = 8;

/// The number of cases that a text announces.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    cases: usize,
    line: u32,
    /// Whether its rows are the judge's, so that the number can only be a count.
    is_judge: bool,
    /// The number of cells below it, if the text holds nothing but the judge's rows.
    cells: Option<usize>,
}

impl Count {
    /// Takes the count off the start of `lines`, and restores their line ends if they have none.
    pub(crate) fn take(lines: &mut Lines, options: &ReadOptions) -> Result<Option<Self>, Halt> {
        if !matches!(options.input, None | Some(Format::Judge | Format::Grid | Format::Sdk)) {
            return Ok(None);
        }
        let is_asked = options.input == Some(Format::Judge);
        let on_own_line = take_number(lines);
        let is_uncounted = on_own_line.is_none();
        match restore_line_ends(lines, options, is_uncounted)?.or(on_own_line) {
            Some((cases, line)) => {
                let cells = judge_cells(lines.clone());
                let is_judge = is_asked || cells.is_some() || has_judge_rows(lines.clone());
                Ok(Some(Self { cases, line, is_judge, cells }))
            }
            None if is_asked => {
                let message = JudgeFault::Uncounted;
                Err(Halt::refuse(Unusable, Some(1), message))
            }
            None => Ok(None),
        }
    }

    /// Refuses a text that holds another number of cases, or cells that are in none of them.
    pub(crate) fn check(self, assembler: &Assembler) -> Result<(), Halt> {
        let Self { cases, line, is_judge, cells } = self;
        let (found, side) = (assembler.count, assembler.last_side);
        // Outside judge text, the number above a single grid may be its side or that of its boxes.
        let is_size =
            !is_judge && found == 1 && (side == cases || Some(side) == cases.checked_mul(cases));
        if cases == found || cases == found - assembler.answers.apart || is_size {
            // A cut can leave a row too short to be taken for a grid, such as `3` or `--`.
            let Some(cells) = cells.filter(|&cells| cells != 81 * found && !assembler.has_errors)
            else {
                return Ok(());
            };
            let message = JudgeFault::CellCount { line, cases, cells };
            return Err(Halt::refuse(Unusable, Some(line), message));
        }

        let message = JudgeFault::CaseCount { line, cases, found };
        Err(Halt::refuse(Unusable, Some(line), message))
    }
}

/// Counts the cells of a text that has only rows of up to nine `1`-`9` and `-`, the first of them whole.
fn judge_cells(lines: Lines) -> Option<usize> {
    let mut rows = lines.map(|(text, _)| trim(text)).filter(|row| !row.is_empty()).peekable();
    rows.peek().filter(|first| first.len() == 9)?;
    rows.map(|row| is_judge_row(row).then_some(row.len())).sum()
}

fn is_judge_row(row: &str) -> bool {
    row.len() <= 9 && row.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b'-'))
}

/// Whether the first rows have the judge's blank.
fn has_judge_rows(lines: Lines) -> bool {
    let has_blank_and_clue = |row: &str| {
        matches!(row.len(), 9 | 81)
            && row.contains('-')
            && row.contains(|found: char| found.is_ascii_digit())
    };
    lines.take(16).any(|(text, _)| has_blank_and_clue(trim(text)))
}

/// Takes the number that stands alone on the first line, unless it is a row of a small grid or
/// numbers the first of several puzzles. Gives it with its line.
fn take_number(lines: &mut Lines) -> Option<(usize, u32)> {
    let mut after = lines.clone();
    let is_filled = |(text, _): &(&str, u32)| !trim(text).is_empty();
    let (text, line) = after.by_ref().take(64).find(is_filled)?;
    // With tabs round it, it is the only clue in a row of a sheet.
    let (text, is_in_sheet) = (trim(text), text.matches('\t').count() >= 3);
    // No list is so long, but above the judge's rows `10000000000` is still meant for a count.
    let is_huge = || {
        text.len() > 9
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && judge_cells(after.clone()).is_some()
    };
    let huge = || text.parse().ok().filter(|_| text.len() != 16 && is_huge());
    let cases = count_in(text).or_else(huge).filter(|_| !is_in_sheet)?;
    let mut next = after.clone().take(64).filter(is_filled).map(|(text, _)| trim(text));
    let width = text.chars().count();
    let is_row = width > 2 && next.clone().next().is_some_and(|row| row.chars().count() == width);
    // A title has a grid below it. `2`, a grid and `3` is judge text that was cut short.
    let is_next =
        |text: &str| count_in(text).is_some_and(|number| number.checked_sub(1) == Some(cases));
    let is_numbering = next.any(is_next) && {
        let from_next =
            after.clone().filter(is_filled).skip_while(|(text, _)| !is_next(trim(text)));
        from_next.take(2).count() == 2
    };
    (!is_row && !is_numbering).then(|| {
        *lines = after;
        (cases, line)
    })
}

/// If all that is left is one line of several 9x9 grids, cuts that up from now on. Gives the
/// number of cases that it opens with, and its line.
fn restore_line_ends(
    lines: &mut Lines,
    options: &ReadOptions,
    is_uncounted: bool,
) -> Result<Option<(usize, u32)>, Halt> {
    let (rest, text) = (lines.rest(), trim(lines.rest()));
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some()
        || options.side().is_some_and(|side| side != 9)
    {
        return Ok(None);
    }
    let found = spaced(text).or_else(|| stripped(text));
    // A count and 242 cells are as long as three grids, each of which would be shifted by a cell.
    // A count and 99 cells are as long as one 10x10 grid.
    let has_no_count = match found {
        Some((cut, count_bytes)) => matches!(cut, Cut::AfterEachGrid) && count_bytes == 0,
        None => text.len() > 81 && text.len().isqrt().pow(2) == text.len(),
    };
    if has_no_count && is_uncounted && may_be_cut(text) {
        let message = JudgeFault::MayBeCut;
        return Err(Halt::refuse(Unusable, Some(1), message));
    }
    let Some((cut, count_bytes)) = found else { return Ok(None) };
    let skipped = &rest[..rest.len() - rest.trim_start().len()];
    let number = lines.next_number() + skipped.matches('\n').count() as u32;
    *lines = Lines::cut(&text[count_bytes..], number, cut);
    Ok(count_in(&text[..count_bytes]).map(|cases| (cases, number)))
}

/// Whether joined grids open with what may be their count, and have no other blank than the judge's.
fn may_be_cut(text: &str) -> bool {
    !text.starts_with('-') && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b'-'))
}

fn count_in(text: &str) -> Option<usize> {
    let digit = |found| plain(found).to_digit(10).map(|digit| digit as usize);
    let fits = !text.is_empty() && text.chars().nth(MAX_COUNT_DIGITS).is_none();
    fits.then(|| text.chars().try_fold(0, |count, found| Some(count * 10 + digit(found)?)))?
}

/// Recognises rows or whole grids parted by spaces. Gives the length of the count before them.
fn spaced(text: &str) -> Option<(Cut, usize)> {
    let start = &text[..text.floor_char_boundary(1024)];
    let mut words = start.split_whitespace().peekable();
    let count_bytes = words
        .next_if(|word| word.chars().count() < 8 && count_in(word).is_some())
        .map_or(0, str::len);
    let count = |width: usize, most: usize| {
        let fits = |word: &&str| {
            word.chars().filter(|&found| is_cell(plain(found))).count().abs_diff(width) <= 1
        };
        words.clone().take(most).filter(fits).count()
    };
    // Nine rows alone are one puzzle on a line, and so is a grid with its answer.
    let are_rows = if count_bytes > 0 { count(9, 9) >= 7 } else { count(9, 18) >= 12 };
    let is_puzzle = |word: &str| {
        let blanks = word.matches(|found| is_blank(plain(found))).count();
        // It may have run together with the label of the line before.
        let is_joined =
            word.starts_with('#') || cells::words(word).any(|part| part.chars().count() > 82);
        blanks > answer::MAX_BLANKS && !is_joined
    };
    let are_grids = count(81, 2) == 2 && words.clone().take(2).all(is_puzzle);
    (are_rows || are_grids).then_some((Cut::AtSpaces, count_bytes))
}

/// Recognises grids with nothing between them. The cells left over are the count before them.
fn stripped(text: &str) -> Option<(Cut, usize)> {
    let (length, start) = (text.chars().count(), text.chars().take(1024).map(plain));
    let has_dashes = start.clone().any(|found| found == '-');
    let mut typos = start.filter(|&found| !is_cell(found));
    if !typos.by_ref().take(usize::from(has_dashes)).all(char::is_alphabetic)
        || typos.next().is_some()
    {
        return None;
    }
    let count_bytes = text.char_indices().nth(length % 81).map_or(0, |(at, _)| at);
    let count = count_in(&text[..count_bytes]);

    let is_larger_grid = length <= 625 && length.isqrt().pow(2) == length && length != 4 * 81;
    let fits = match length / 81 {
        0 => false,
        // Otherwise it is a line that is a cell too long.
        1 => count == Some(1) && has_dashes,
        _ => (count.is_some() || length % 81 == 0) && !is_larger_grid,
    };
    fits.then_some((Cut::AfterEachGrid, count_bytes))
}
