//! A line of a HoDoKu library: `:0100:3:+4..5.92.7…:811 324::`.

use givens_core::case::Case;
use givens_core::grid::{Grid, Progress};

use crate::alphabet::Mark;

/// Each cell, and whether a `+` says that the solver placed it.
fn cells(grid: &str) -> impl Iterator<Item = (char, bool)> {
    let pairs = std::iter::once(' ').chain(grid.chars()).zip(grid.chars());
    pairs.filter(|&(_, found)| found != '+').map(|(before, found)| (found, before == '+'))
}

pub(super) fn clues(grid: &str) -> Vec<Mark> {
    cells(grid)
        .map(|(found, is_placed)| if is_placed { Mark::BLANK } else { Mark::Symbol(found) })
        .collect()
}

/// `case` with the digits that were placed, and without the candidates that are `struck`: `811` is
/// the 8 in r1c1.
pub(super) fn with_progress(mut case: Case, grid: &str, struck: &str) -> Case {
    let digits: Vec<_> =
        cells(grid).map(|(found, _)| found.to_digit(10).unwrap_or(0) as u8).collect();
    let Some(entries) =
        case.grid.as_ref().ok().and_then(|own| Grid::from_digits(own.shape(), &digits))
    else {
        return case;
    };
    let shape = entries.shape();
    let marks = shape.cells().filter(|&cell| entries.get(cell) == 0).filter_map(|cell| {
        let is_struck =
            |digit: u8| struck.contains(&format!("{digit}{}{}", cell.row + 1, cell.column + 1));
        let is_seen = |digit: u8| {
            entries.clues().any(|(other, own)| {
                own == digit
                    && (other.row == cell.row
                        || other.column == cell.column
                        || shape.box_of(other) == shape.box_of(cell))
            })
        };
        let left = (1..=shape.side()).filter(|&digit| !is_struck(digit) && !is_seen(digit));
        (1..=shape.side())
            .any(is_struck)
            .then(|| (cell, left.map(|digit| 1_u32 << (digit - 1)).sum()))
    });
    let marks = marks.collect();
    case.details_mut().progress = Some(Box::new(Progress { entries: Some(entries), marks }));
    case
}
