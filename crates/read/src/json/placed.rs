//! A grid as a list of cells that give their own places: `[{"row": 0, "col": 3, "value": 5}, …]`.

use givens_core::error::CaseError;

use super::raw::Raw;
use crate::alphabet::Mark;
use crate::draft::unreadable;
use crate::messages::JsonFault;

const ROW: [&str; 4] = ["row", "y", "r", "fila"];
const COLUMN: [&str; 5] = ["col", "column", "x", "c", "columna"];

/// The row and the column that a cell gives.
pub(super) fn place(cell: Raw) -> Option<[usize; 2]> {
    let number = |names: &[&str]| {
        let (_, value) =
            cell.members().take(16).find(|(key, _)| names.iter().any(|name| key.is(name)))?;
        value.label()?.parse().ok().filter(|&number| number <= 25)
    };
    Some([number(&ROW)?, number(&COLUMN)?])
}

/// The cells in reading order. Those that are not listed are blank.
pub(super) fn marks(
    cells: &[([usize; 2], Mark)],
    side: Option<usize>,
) -> Result<Vec<Mark>, CaseError> {
    let numbers = || cells.iter().flat_map(|(place, _)| *place);
    let (first, last) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let start = first.min(1);
    let digit = cells.iter().map(|(_, mark)| mark.value() as usize).filter(|&d| d <= 25).max();
    let least = (last + 1 - start).max(digit.unwrap_or(0));
    // A few clues of a 9x9 grid may all fit a smaller one, so only a full list can be smaller.
    let full = Some(least).filter(|side| side * side == cells.len());
    let side = side.or(full).or([9, 16, 25].into_iter().find(|&side| side >= least)).unwrap_or(25);
    if first > 0 && last < side {
        return Err(unreadable(JsonFault::AmbiguousOrigin));
    }
    let mut marks = vec![None; side * side];
    for &([row, column], mark) in cells {
        let slot =
            marks.get_mut((row - start) * side + column - start).filter(|_| column - start < side);
        if slot.is_none_or(|slot| slot.replace(mark).is_some()) {
            return Err(unreadable(JsonFault::MisplacedCell { row, column, side }));
        }
    }
    Ok(marks.into_iter().map(|mark| mark.unwrap_or(Mark::BLANK)).collect())
}
