//! Whether constraints make sense on a grid. One that does may still leave no solution.

use super::constraint::{Constraint, ConstraintKind};
use crate::error::{CaseError, ErrorCode};
use crate::grid::cell::Cell;
use crate::grid::messages::{ConstraintFault, GridFault, Subject};
use crate::grid::shape::Shape;

/// The longest side of a variant. Its solver holds the candidates of a cell in 16 bits.
const MAX_SIDE: u8 = 16;
/// The most constraints of one puzzle: enough for several marks on every edge of the largest grid.
const MAX_CONSTRAINTS: usize = 4096;
/// The most cells that they list between them.
const MAX_LISTED_CELLS: usize = 16_384;
/// The longest bulb. No shaft adds up to a number of four figures.
const MAX_BULB: u8 = 3;

pub(super) fn check(constraints: &[Constraint], shape: Shape) -> Result<(), CaseError> {
    let side = shape.side();
    if side > MAX_SIDE {
        let message = ConstraintFault::TooLarge { limit: MAX_SIDE, side };
        return Err(CaseError::new(ErrorCode::Unsupported, message));
    }
    let listed: usize = constraints.iter().map(|constraint| constraint.cells().len()).sum();
    if constraints.len() > MAX_CONSTRAINTS || listed > MAX_LISTED_CELLS {
        let message = ConstraintFault::TooMany {
            most: MAX_CONSTRAINTS,
            most_cells: MAX_LISTED_CELLS,
            count: constraints.len(),
            listed,
        };
        return Err(CaseError::new(ErrorCode::Unsupported, message));
    }
    for constraint in constraints {
        if shape.is_overlap() && !adds_houses(constraint.kind()) {
            let names = constraint.kind().to_string();
            let fault = GridFault::NotCovered { subject: Subject::Overlap, names };
            return Err(CaseError::new(ErrorCode::Unsupported, fault));
        }
        if let Some(fault) = misfit(constraint, shape) {
            return Err(CaseError::new(ErrorCode::Unsupported, fault));
        }
        let fault =
            fault_in_cells(constraint, shape).or_else(|| fault_in_numbers(constraint, shape));
        if let Some(fault) = fault {
            return Err(CaseError::new(ErrorCode::Unreadable, fault));
        }
    }
    Ok(())
}

fn adds_houses(kind: ConstraintKind) -> bool {
    use ConstraintKind::*;
    matches!(kind, X | Diagonal | Antidiagonal | Windoku | Disjoint)
}

/// Why the constraint has no agreed meaning on this shape.
fn misfit(constraint: &Constraint, shape: Shape) -> Option<ConstraintFault> {
    let (name, side) = (constraint.name(), shape.side());
    match *constraint {
        Constraint::Windoku if side < 4 || side.isqrt().pow(2) != side => {
            Some(ConstraintFault::WindowSide { name })
        }
        Constraint::Disjoint if shape.boxes().is_none() => Some(ConstraintFault::NoBoxes { name }),
        Constraint::Arrow { bulb: Some(2..), .. } if side > 9 => {
            Some(ConstraintFault::LongBulb { name })
        }
        _ => None,
    }
}

fn fault_in_cells(constraint: &Constraint, shape: Shape) -> Option<ConstraintFault> {
    use ConstraintKind::*;
    let name = constraint.name();
    let (cells, kind, side) = (constraint.cells(), constraint.kind(), shape.side());
    if cells.is_empty() {
        return kind.global().is_none().then_some(ConstraintFault::NoCells { name });
    }
    // A line may cross itself or close in a loop, and a list of marked cells may be careless.
    let may_revisit =
        matches!(kind, Whisper | Renban | Palindrome | Between | Odd | Even | Candidates);
    let mut seen = [0u32; Shape::MAX_SIDE as usize];
    let mut count = 0;
    for &cell in cells {
        if !shape.contains(cell) {
            return Some(ConstraintFault::CellOutside { name, cell, side });
        }
        let row = &mut seen[usize::from(cell.row)];
        let is_new = *row >> cell.column & 1 == 0;
        if !is_new && !may_revisit {
            return Some(ConstraintFault::CellTwice { name, cell });
        }
        *row |= 1 << cell.column;
        count += usize::from(is_new);
    }
    match kind {
        Region | Cage | Thermo | Renban if count > side.into() => {
            Some(ConstraintFault::TooManyCells { name, count, side })
        }
        Sandwich if !is_whole_line(cells, side) => Some(ConstraintFault::NotALine { name }),
        _ => None,
    }
}

fn is_whole_line(cells: &[Cell], side: u8) -> bool {
    let runs = |along: fn(&Cell) -> u8, across: fn(&Cell) -> u8| {
        let steps = cells.iter().map(along);
        cells.iter().all(|cell| across(cell) == across(&cells[0]))
            && (steps.clone().eq(0..side) || steps.rev().eq(0..side))
    };
    runs(|cell| cell.row, |cell| cell.column) || runs(|cell| cell.column, |cell| cell.row)
}

fn fault_in_numbers(constraint: &Constraint, shape: Shape) -> Option<ConstraintFault> {
    use Constraint::*;
    let (name, side) = (constraint.name(), shape.side());
    if let Candidates { digits, .. } | Quadruple { digits, .. } = constraint
        && let Some(digit) = digits.iter().find(|digit| !(1..=side).contains(digit))
    {
        return Some(ConstraintFault::DigitOutside { name, digit: *digit, side });
    }
    let (member, allowed) = match constraint {
        Candidates { digits, .. } | Quadruple { digits, .. } if digits.is_empty() => {
            return Some(ConstraintFault::NoDigits { name });
        }
        Quadruple { cells, digits } if digits.len() > cells.len() => {
            return Some(ConstraintFault::MoreDigitsThanCells {
                name,
                digits: digits.len(),
                cells: cells.len(),
            });
        }
        Candidates { digits, .. } | Quadruple { digits, .. } if digits.len() > side.into() => {
            return Some(ConstraintFault::TooManyDigits { name, count: digits.len(), side });
        }
        Arrow { cells, bulb } if cells.len() <= bulb.unwrap_or(1).into() => {
            return Some(ConstraintFault::OnlyBulb { name });
        }
        Arrow { .. } => ("bulb", 1..=MAX_BULB),
        WhiteDot { .. } | Whisper { .. } => ("value", 1..=side - 1),
        BlackDot { .. } => ("value", 2..=side),
        _ => return None,
    };
    let value = constraint.value(side).filter(|value| !allowed.contains(value))?;
    let (low, high) = allowed.into_inner();
    Some(ConstraintFault::ValueOutside { name, member, value, low, high })
}
