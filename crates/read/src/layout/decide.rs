//! The one place that chooses among the readings of a block.
//!
//! A faultless reading wins. Among several, [`PREFERENCES`] choose in turn, and if more than one is
//! left the block is ambiguous. With none, the faults of the nearest are reported.

use super::account::{Leftover, leftover};
use super::frame::Frame;
use super::reading::{Block, Candidate, Digits, Reading, Way, has_repeats_in_lines};
use super::{lattice, listed, strips, written};
use crate::alphabet::Mark;
use crate::messages::LayoutFault;
use crate::text::{Scanner, Style};

/// How often a strip may be cut again.
const MAX_CUTS: usize = 6;

/// Each keeps the readings that it holds for, unless it holds for none.
const PREFERENCES: [fn(&Reading) -> bool; 5] =
    [uses_its_digits, has_no_repeats, shows_its_edges, is_one_puzzle_a_line, is_not_cut];

/// A proper puzzle lacks at most one digit. Eighteen rows like this are 9x9 grids, not one 18x18:
///
/// ```text
/// ...369..7    .98....52
/// ```
fn uses_its_digits(reading: &Reading) -> bool {
    let suits = |grid: &&Candidate| Digits::of(grid.marks.iter().copied()).suit(grid.side);
    2 * reading.grids.iter().filter(suits).count() > reading.grids.len()
}

/// Cells that are cut at the wrong places repeat a digit. Four rows like this are grids side by
/// side if, taken as one puzzle a line, they would have two 1s in a column:
///
/// ```text
/// 1..4  1.3.  .2..  ..43
/// ```
fn has_no_repeats(reading: &Reading) -> bool {
    !reading.grids.iter().any(|grid| has_repeats_in_lines(&grid.marks, grid.side))
}

/// An empty row at the edge of a grid is rare. Eight rows like this are an 8x8 grid, not a 9x9 with
/// two empty edges, unless the sheet is nine by nine:
///
/// ```text
/// ,3,,8,,,1,,5
/// ```
fn shows_its_edges(reading: &Reading) -> bool {
    reading.shows_edges
}

/// Where nothing else tells, a line that is a whole puzzle is one:
///
/// ```text
/// 1..4  34..  .14.  4..1
/// ```
fn is_one_puzzle_a_line(reading: &Reading) -> bool {
    reading.way == Way::Listed
}

/// And a gutter only parts boxes:
///
/// ```text
/// 1..4  ..2.
/// ```
fn is_not_cut(reading: &Reading) -> bool {
    reading.way != Way::Strips
}

/// The grids of `block`, or the index of its line that is a title.
pub(super) fn read(block: &Block, scanner: &Scanner) -> Result<Reading, usize> {
    read_cut(block, scanner, 0)
}

fn read_cut(block: &Block, scanner: &Scanner, cuts: usize) -> Result<Reading, usize> {
    match leftover(block, scanner.options) {
        None => Ok(choose(readings(block, scanner, cuts))),
        Some(Leftover::Decoration) => Ok(nothing()),
        Some(Leftover::Title(index)) => Err(index),
        Some(Leftover::Error(error)) => Ok(Reading::failed(block, error)),
    }
}

fn nothing() -> Reading {
    Reading::new(Way::Rows, Vec::new())
}

/// Every reading that is worth a try. Where two are as near, the earlier counts.
fn readings(block: &Block, scanner: &Scanner, cuts: usize) -> Vec<Reading> {
    let (options, rows) = (scanner.options, || block.rows().map(|(_, row)| row));
    let highest = rows().map(|row| row.highest as usize).max().unwrap_or(0);
    let listed = listed::read(block, options);
    if listed.as_ref().is_some_and(|listed| listed.way != Way::Listed) {
        return listed.into_iter().collect();
    }
    let mut readings = Vec::from_iter(listed);
    let cells = || rows().filter(|row| row.style == Style::Cells);
    // A slip may have made one row of a sheet look like text.
    let is_sheet = match rows().count() - cells().count() {
        0 => true,
        others => {
            2 * others < cells().count()
                && cells().any(|row| row.cells().any(|mark| mark == Mark::EMPTY))
        }
    };
    if is_sheet {
        let count = rows().count();
        let is_plain = rows().all(|row| row.width == count && !row.is_open)
            && (highest == count || highest == 0);
        if !is_plain {
            readings.extend(lattice::readings(block, options));
            return readings;
        }
    }
    let under_ruler = written::rows_under_ruler(block);
    let whole = match Frame::of(under_ruler.iter().map(|&(_, row)| row), options) {
        Some(frame) => frame.read(block, &under_ruler),
        None => written::read(block, &under_ruler),
    };
    let is_settled = whole.is_faultless()
        && whole.grids[0].side <= highest.max(8) + 1
        && whole.grids[0].side != 8;
    readings.push(whole);
    if !is_settled && cuts < MAX_CUTS {
        let read_block = |block: &Block, scanner: &Scanner| {
            read_cut(block, scanner, cuts + 1).unwrap_or_else(|_| nothing())
        };
        readings.extend(strips::read(block, scanner, &read_block));
    }
    readings
}

fn choose(mut readings: Vec<Reading>) -> Reading {
    // Strips through the boxes of a faulty 12x12 grid are no 4x4 grids, however neat, and a row of
    // four 9x9 grids is no 6x6 puzzle.
    let has_high_digits =
        |grid: &Candidate| Digits::of(grid.marks.iter().copied()).second > grid.side;
    let is_absurd = |reading: &Reading| {
        matches!(reading.way, Way::Strips | Way::Listed)
            && 2 * reading.grids.iter().filter(|grid| has_high_digits(grid)).count()
                > reading.grids.len()
    };
    if readings.len() > 1 && !readings.iter().all(is_absurd) {
        readings.retain(|reading| !is_absurd(reading));
    }
    if !readings.iter().any(Reading::is_faultless) {
        let share_of_faults =
            |reading: &Reading| (1000 * reading.faults()).checked_div(reading.grids.len());
        let distance = |reading: &Reading| {
            (share_of_faults(reading).unwrap_or(usize::MAX), !uses_its_digits(reading))
        };
        return readings.into_iter().min_by_key(distance).unwrap_or_else(nothing);
    }
    readings.retain(Reading::is_faultless);
    for preference in PREFERENCES {
        if readings.len() > 1 && readings.iter().any(preference) {
            readings.retain(preference);
        }
    }
    let mut first = readings.remove(0);
    let differs = |other: &&Reading| {
        !other.grids.iter().map(|grid| &grid.marks).eq(first.grids.iter().map(|grid| &grid.marks))
    };
    if let Some(rival) = readings.iter().find(differs) {
        let (own, other) = (first.grids[0].side, rival.grids[0].side);
        let fault = if own == other {
            LayoutFault::AmbiguousPosition
        } else {
            LayoutFault::MarginOrEdges { small: own.min(other), large: own.max(other) }
        };
        for (index, grid) in first.grids.iter_mut().enumerate() {
            let agrees = |other: &Reading| {
                other.grids.get(index).is_some_and(|other| other.marks == grid.marks)
            };
            if !readings.iter().all(agrees) {
                grid.spoil(grid.rows[0], fault.clone());
            }
        }
        first.precedent = None;
    }
    first
}
