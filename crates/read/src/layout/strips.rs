//! The reading of text in columns: grids side by side, with a gutter between them.

use std::ops::Range;

use super::gather::Extent;
use super::reading::{Block, Candidate, Reading, Way};
use crate::page::Page;
use crate::text::{Kind, Scanner};

const TAB_STOP: usize = 8;

/// A longer line is not set in columns.
const MAX_COLUMNS: usize = 1024;

/// Each character of `text` that is not a space, with its column.
pub(super) fn glyphs(text: &str) -> impl Iterator<Item = (usize, char)> {
    let placed = text.chars().scan(0, |next, found| {
        let after = if found == '\t' { (*next / TAB_STOP + 1) * TAB_STOP } else { *next + 1 };
        Some((std::mem::replace(next, after), found))
    });
    placed.filter(|(_, found)| !found.is_whitespace())
}

/// Cuts the block at its widest gutters, and has `read_block` read the blocks of each strip.
pub(super) fn read(
    block: &Block,
    outer: &Scanner,
    read_block: &dyn Fn(&Block, &Scanner) -> Reading,
) -> Option<Reading> {
    let mut grids = Vec::new();
    for (strip, columns) in strips(block)?.into_iter().enumerate() {
        let page = cut_out(block, &columns);
        let mut scanner = Scanner::new(page.cursor(), outer.options, outer.budget);
        let mut found = Vec::new();
        while let Some(line) = scanner.peek(0) {
            let (start, is_row) = (line.number as usize, line.row().is_some());
            if matches!(line.kind, Kind::Puzzle(_) | Kind::Link(_) | Kind::Failed(_)) {
                return None;
            }
            let count = if is_row { Extent::gather(&mut scanner).lines } else { 1 };
            let count = count.min(scanner.ahead().len());
            if is_row {
                let reading = read_block(&Block::of(&scanner.ahead()[..count]), &scanner);
                found.extend(
                    reading.grids.into_iter().map(|grid| moved(grid, start, &columns, strip > 0)),
                );
            }
            scanner.advance(count);
        }
        if found.is_empty() {
            return None;
        }
        // A strip that was cut again has several grids in each of its rows.
        let mut row = 0;
        for (index, grid) in found.into_iter().enumerate() {
            row += usize::from(index > 0 && grid.columns.start == columns.start);
            grids.push((row, grid));
        }
    }
    grids.sort_by_key(|(row, grid)| (*row, grid.columns.start));
    Some(Reading::new(Way::Strips, grids.into_iter().map(|(_, grid)| grid).collect()))
}

/// The columns of each strip, if there are several.
fn strips(block: &Block) -> Option<Vec<Range<usize>>> {
    let mut is_inked = [false; MAX_COLUMNS];
    for (column, _) in block.lines.iter().flat_map(|line| glyphs(line.content.text())) {
        *is_inked.get_mut(column)? = true;
    }
    let inked: Vec<usize> = (0..MAX_COLUMNS).filter(|&column| is_inked[column]).collect();
    let widest = inked.windows(2).map(|pair| pair[1] - pair[0]).max().filter(|&step| step > 1)?;
    let strips = inked.chunk_by(|left, right| right - left < widest);
    let strips: Vec<_> = strips.map(|columns| columns[0]..columns[columns.len() - 1] + 1).collect();
    strips.iter().all(|strip| strip.len() >= 4).then_some(strips)
}

/// The text in these columns, on lines that are numbered by their index in the block.
fn cut_out(block: &Block, columns: &Range<usize>) -> Page {
    let (mut page, mut text) = (Page::default(), String::new());
    for (line, index) in block.lines.iter().zip(0..) {
        let mut next = columns.start;
        text.clear();
        for (column, found) in
            glyphs(line.content.text()).filter(|(column, _)| columns.contains(column))
        {
            text.extend(std::iter::repeat_n(' ', column - next).chain([found]));
            next = column + 1;
        }
        page.push_text(index, &text);
    }
    page
}

/// A grid of a strip, as one of the whole block.
fn moved(
    mut grid: Candidate,
    first_line: usize,
    strip: &Range<usize>,
    is_beside: bool,
) -> Candidate {
    grid.rows
        .iter_mut()
        .chain(grid.fault.as_mut().map(|(index, _)| index))
        .for_each(|index| *index += first_line);
    let own = if grid.columns.is_empty() { 0..strip.len() } else { grid.columns };
    let columns = strip.start + own.start..strip.start + own.end;
    Candidate { columns, is_beside: is_beside || grid.is_beside, ..grid }
}
