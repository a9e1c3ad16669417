//! A player's entries and pencil marks, beside the grid of a case.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Grid, Progress, Shape};
use givens_core::message::Message;

use super::grid::Notation;
use super::member::{Member, get};
use super::raw::{Kind, Raw};
use crate::alphabet::Alphabet;
use crate::draft::{excerpt, located, unreadable};
use crate::messages::{CellFault, GridPart, JsonFault};
use crate::{ReadOptions, overlap};

pub(super) fn is_part(member: &Member) -> bool {
    member.key.is("entries") || member.key.is("candidates")
}

/// Gives `case` the progress among its `members`, or the reason why that is unreadable.
pub(super) fn add(case: &mut Case, puzzle: Raw, members: &[Member], options: &ReadOptions) {
    let Ok(grid) = &case.grid else { return };
    let within = |name, cause: CaseError| {
        located(unreadable(JsonFault::InMember { name, cause: Message::from(cause) }), case.line)
    };
    let read = || {
        let entries = get(members, "entries").filter(|entries| entries.is_set());
        let entries = entries.map(|value| self::entries(value, puzzle, grid, options)).transpose();
        let marks = get(members, "candidates").map(|value| marks(value, grid.shape())).transpose();
        Ok(Progress {
            entries: entries.map_err(|cause| within("entries", cause))?,
            marks: marks.map_err(|cause| within("candidates", cause))?.unwrap_or_default(),
        })
    };
    match read() {
        Ok(progress) => case.details_mut().progress = Some(Box::new(progress)),
        Err(error) => case.grid = Err(error),
    }
}

/// The digits in `value`, which are in the alphabet of the `puzzle` that was read as `grid`.
fn entries(value: Raw, puzzle: Raw, grid: &Grid, options: &ReadOptions) -> Result<Grid, CaseError> {
    let (shape, is_overlap) = (grid.shape(), grid.shape().is_overlap());
    let every_value = Notation { takes_every_value: true, is_overlap, ..Notation::default() };
    let mut marks = every_value.cells(value, options)?.into_marks(GridPart::Puzzle)?;
    if is_overlap {
        marks = overlap::cells(marks, shape).map_err(unreadable)?;
    }
    if marks.len() != shape.area() {
        let (count, side) = (marks.len(), shape.side());
        return Err(unreadable(CellFault::Count { count, side: side.into() }));
    }
    // A puzzle that came as a link has no marks, and the usual alphabet.
    let clues =
        Notation::default().cells(puzzle, options).and_then(|c| c.into_marks(GridPart::Puzzle));
    let clues = clues.ok().filter(|clues| clues.len() == shape.area()).unwrap_or_default();
    let alphabet = Alphabet::infer(&clues, &[], shape.side(), options.symbols.as_ref());
    alphabet.map_err(unreadable)?.grid(&marks, shape).map_err(|(_, fault)| unreadable(fault))
}

/// `{"r2c3": [1, 5]}`
fn marks(value: Raw, shape: Shape) -> Result<Vec<(Cell, u32)>, CaseError> {
    // PHP and Lua write an empty object as `[]`.
    if value.kind() != Kind::Object && value.is_set() {
        return Err(unreadable(JsonFault::NoCandidates));
    }
    let (side, mut marks) = (shape.side(), vec![None; shape.area()]);
    for (key, digits) in value.members().filter(|(_, digits)| digits.kind() != Kind::Null) {
        let name = key.label().unwrap_or_default();
        let cell = Cell::parse(name.trim()).filter(|&cell| shape.contains(cell));
        let cell =
            cell.ok_or_else(|| unreadable(JsonFault::NoSuchCell { name: excerpt(&name), side }))?;
        let bit = |digit: Raw| {
            let digit = digit.whole().or_else(|| digit.text()?.parse().ok())?;
            (1..=side.into()).contains(&digit).then(|| 1_u32 << (digit - 1))
        };
        let mask = digits.elements().try_fold(0, |mask, digit| Some(mask | bit(digit)?));
        let mask = mask
            .filter(|_| digits.kind() == Kind::List)
            .ok_or_else(|| unreadable(JsonFault::NoDigitList { cell, side }))?;
        if marks[shape.index(cell)].replace(mask).is_some() {
            return Err(unreadable(JsonFault::CellTwice { cell }));
        }
    }
    Ok(shape.cells().zip(marks).filter_map(|(cell, mask)| Some((cell, mask?))).collect())
}
