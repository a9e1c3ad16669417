//! The two notations in which forums pass killers round: that of SumoCue and JSudoku, and the line
//! of 81 characters.

use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Shape};

use super::groups::{by_label, labelled, moved};
use super::spec::{Decoded, VariantSpec};
use crate::draft::{excerpt, extra_constraint, unknown_constraint, unreadable};
use crate::messages::{CellFault, ExtraConstraint, LinkFault, VariantFault};

const SHAPE: Shape = Shape::CLASSIC;

pub(super) const SUMOCUE: &str = "SumoCueV1";

fn check_count(count: usize) -> Result<(), CaseError> {
    let misfit = || unreadable(CellFault::Count { count, side: 9 });
    (count == SHAPE.area()).then_some(()).ok_or_else(misfit)
}

/// `3x3::k:6150:6150:6401:…`, or `3x3:d:k:` with the diagonals. Each number is 256 times a sum, plus
/// the number of a cage.
pub(super) fn read_numbers(text: &str) -> Result<Decoded, CaseError> {
    let (header, fields) = text.split_once(":k:").unwrap_or((text, ""));
    let mut constraints = match header {
        "3x3:" => Vec::new(),
        "3x3:d" => vec![Constraint::X],
        _ => return Err(unknown_constraint(header)),
    };
    let number = |field: &str| {
        let fault = || unreadable(LinkFault::NoSumAndCage { field: excerpt(field) });
        field.parse::<u16>().map_err(|_| fault())
    };
    let numbers: Vec<u16> = fields.split_terminator(':').map(number).collect::<Result<_, _>>()?;
    check_count(numbers.len())?;
    let cages =
        by_label(numbers.iter().map(|&number| (number > 255).then_some(number % 256)), SHAPE);
    for (_, cells) in cages.into_iter().filter(|(number, _)| number.is_some()) {
        let sum = |cell: Cell| numbers[SHAPE.index(cell)] / 256;
        if cells.iter().any(|&cell| sum(cell) != sum(cells[0])) {
            return Err(unreadable(VariantFault::SeveralSums { cell: cells[0] }));
        }
        constraints.push(Constraint::Cage { sum: Some(sum(cells[0])), cells });
    }
    Ok(Decoded::without_clues(SHAPE, VariantSpec::of(constraints)))
}

/// A jigsaw, with a clue or 0 and a region for each cell: `SumoCueV1=0J0=8J0=0J1…`.
pub(super) fn read_jigsaw(text: &str) -> Result<Decoded, CaseError> {
    let cell = |field: &str| match field.as_bytes() {
        &[clue @ b'0'..=b'9', b'J', region @ b'0'..=b'8'] => Ok((u32::from(clue - b'0'), region)),
        _ if field.contains('+') => Err(extra_constraint(ExtraConstraint::SumoCueCages)),
        _ => Err(unreadable(LinkFault::NoClueAndRegion { field: excerpt(field) })),
    };
    let cells: Result<Vec<_>, _> = text.split('=').skip(1).map(cell).collect();
    let (digits, labels): (Vec<u32>, Vec<u8>) = cells?.into_iter().unzip();
    check_count(digits.len())?;
    let spec = VariantSpec { regions: labelled(labels), ..VariantSpec::default() };
    Ok(Decoded { digits, ..Decoded::without_clues(SHAPE, spec) })
}

/// The way to the cell that a character points to.
fn pointer(symbol: u8) -> Option<(i8, i8)> {
    Some(match symbol {
        b'<' => (0, -1),
        b'>' => (0, 1),
        b'^' => (-1, 0),
        b'v' => (1, 0),
        b'`' => (-1, -1),
        b'\'' => (-1, 1),
        b',' => (1, -1),
        b'.' => (1, 1),
        _ => return None,
    })
}

/// Whether `word` is a killer line, or what a slip has left of one.
pub(super) fn is_pointers(word: &str) -> bool {
    let count = |fits: fn(u8) -> bool| word.bytes().filter(|&byte| fits(byte)).count();
    (60..=100).contains(&word.len())
        && count(|byte| pointer(byte).is_some() && !b".,".contains(&byte)) >= 20
        && count(|byte| byte.is_ascii_alphanumeric() && byte != b'v') >= 9
        && count(|byte| !byte.is_ascii_alphanumeric() && pointer(byte).is_none()) <= 3
}

/// `G<<L<K<L<^G>^…`: one cell of a cage holds its sum, and each other points to a cell of the cage.
pub(super) fn read_pointers(text: &str) -> Result<Decoded, CaseError> {
    check_count(text.chars().count())?;
    let symbols = text.as_bytes();
    let symbol = |cell: Cell| symbols[SHAPE.index(cell)];
    let head = |start: Cell| {
        let mut cell = start;
        for _ in 0..SHAPE.area() {
            let Some(step) = pointer(symbol(cell)) else { return Ok(cell) };
            let outside = || unreadable(LinkFault::PointerOutside { cell });
            cell = moved(cell, step, SHAPE).ok_or_else(outside)?;
        }
        Err(unreadable(LinkFault::PointerLoop { start }))
    };
    let heads: Vec<Cell> = SHAPE.cells().map(head).collect::<Result<_, _>>()?;
    let cage = |(head, cells): (Cell, Vec<Cell>)| {
        let sum = match symbol(head) {
            digit @ b'0'..=b'9' => digit - b'0',
            capital @ b'A'..=b'Z' => capital - b'A' + 10,
            letter @ b'a'..=b'j' => letter - b'a' + 36,
            _ => return Err(unreadable(LinkFault::NoSumOrPointer { head })),
        };
        Ok(Constraint::Cage { cells, sum: (sum > 0).then_some(sum.into()) })
    };
    let cages = by_label(heads, SHAPE).into_iter().map(cage).collect::<Result<_, _>>()?;
    Ok(Decoded::without_clues(SHAPE, VariantSpec::of(cages)))
}
