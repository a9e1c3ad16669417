//! The addresses of puzz.link and pzv.jp, and the `pzprv3` files that they save.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};

use crate::ReadOptions;
use crate::alphabet::Mark;
use crate::draft::{Cells, Draft, MAX_CELLS, excerpt, extra_constraint, unreadable};
use crate::messages::{ExtraConstraint, LinkFault};

pub(crate) fn is_pzpr_file(text: &str) -> bool {
    text.starts_with("pzprv3")
}

/// The one puzzle of a saved file.
pub(crate) fn pzpr_file(text: &str, options: &ReadOptions) -> Case {
    let draft = Draft::at(4);
    let lines = text.split(['\n', '\r', '/']).map(str::trim).filter(|line| !line.is_empty());
    match file_marks(lines.skip(1)) {
        Ok(marks) => draft.finish(Cells::Marks(marks), options),
        Err(error) => draft.fail(error),
    }
}

/// `…?sudoku/4/4/g1k23k3g`, or `…?pzprv3/` and a file with slashes for its line ends.
pub(super) fn address_marks(address: &str) -> Result<Vec<Mark>, CaseError> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let mut parts = query.split('/').peekable();
    if parts.next_if(|part| is_pzpr_file(part)).is_some() {
        return file_marks(parts);
    }
    check_kind(parts.next())?;
    if parts.next_if(|part| part.starts_with("v:")).is_some() {
        return Err(extra_constraint(ExtraConstraint::MarkedLink));
    }
    let columns = side(parts.next())?;
    if side(parts.next())? != columns {
        return Err(no_size());
    }
    let (mut marks, mut chars) = (Vec::new(), parts.next().unwrap_or_default().chars());
    while let Some(found) = chars.next().filter(|_| marks.len() <= MAX_CELLS) {
        let mut hex = || chars.next()?.to_digit(16);
        match (found, found.to_digit(36)) {
            (_, Some(value @ ..16)) => marks.push(Mark::Number(value)),
            (_, Some(value)) => marks.extend((16..=value).map(|_| Mark::BLANK)),
            ('-', _) if let Some((high, low)) = hex().zip(hex()) => {
                marks.push(Mark::Number(high * 16 + low))
            }
            ('.', _) => return Err(unknown_clue()),
            _ => return Err(unreadable(LinkFault::StrayCharacter { found })),
        }
    }
    if marks.len() > columns * columns {
        return Err(unreadable(LinkFault::TooManyCells { columns }));
    }
    marks.resize(columns * columns, Mark::BLANK);
    Ok(marks)
}

/// The kind, the side, then rows such as `1 . . 4`. The player's grid follows, and is left.
fn file_marks<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<Vec<Mark>, CaseError> {
    check_kind(lines.next())?;
    let side = side(lines.next())?;
    let mut marks = Vec::new();
    for row in 1..=side {
        let cells = lines.next().unwrap_or_default().split_whitespace();
        if cells.clone().count() != side {
            let count = cells.count();
            return Err(unreadable(LinkFault::RowWidth { row, count, side }));
        }
        for cell in cells {
            if cell == "-" {
                return Err(unknown_clue());
            }
            marks.push(Mark::of_field(cell).unwrap_or(Mark::Text));
        }
    }
    Ok(marks)
}

fn check_kind(kind: Option<&str>) -> Result<(), CaseError> {
    match kind.unwrap_or_default().trim() {
        "sudoku" | "sudoku_edit" | "sudoku_play" => Ok(()),
        kind => Err(CaseError::new(
            ErrorCode::Unsupported,
            LinkFault::OtherPuzzle { kind: excerpt(kind) },
        )),
    }
}

fn side(text: Option<&str>) -> Result<usize, CaseError> {
    let side = text.and_then(|text| text.trim().parse().ok());
    side.filter(|side| (1..=25).contains(side)).ok_or_else(no_size)
}

fn no_size() -> CaseError {
    unreadable(LinkFault::NoSize)
}

fn unknown_clue() -> CaseError {
    extra_constraint(ExtraConstraint::UnknownClue)
}
