//! The marks in a cell, on an edge, on a corner and outside the grid.

use givens_core::grid::{Cell, Constraint, ConstraintKind};
use tiny_skia::Point;

use super::notation::{Notation, OutsideClue};
use super::pen::{Ink, Pen};
use crate::font::{GlyphRun, Weight};

pub(super) fn draw(notation: &Notation, pen: &mut Pen) {
    let at = pen.at;

    for &constraint in &notation.drawn {
        let centres = constraint.cells().iter().map(|&cell| at.centre(cell));
        match constraint {
            Constraint::Odd { .. } => {
                centres.for_each(|centre| pen.circle(&[Ink::Parity], centre, 0.38));
            }
            Constraint::Even { .. } => {
                let side = 0.72 * at.cell;
                centres.for_each(|centre| pen.rectangle(Ink::Parity, centre, side, side));
            }
            Constraint::Candidates { digits, .. } => {
                let most = if digits.len() > 6 { 4 } else { 3 };
                centres.for_each(|centre| rows_of_digits(digits, most, centre, pen));
            }
            Constraint::Quadruple { cells, digits } => {
                let corner = at.corner(cells.iter().copied().fold(cells[0], Cell::max));
                pen.circle(&[Ink::White, Ink::Outline], corner, 1.25 * pen.small / at.cell);
                rows_of_digits(digits, 2, corner, pen);
            }
            Constraint::WhiteDot { cells, .. }
            | Constraint::BlackDot { cells, .. }
            | Constraint::SumX { cells }
            | Constraint::SumV { cells }
            | Constraint::Greater { cells } => on_edge(constraint.kind(), *cells, pen),
            _ => {}
        }
    }

    notation.outside.iter().for_each(|clue| outside(clue, pen));
}

/// Small digits round `centre`, in even rows of at most `most`.
fn rows_of_digits(digits: &[u8], most: usize, centre: Point, pen: &mut Pen) {
    let rows = digits.len().div_ceil(most).max(1);
    for (row, digits) in digits.chunks(digits.len().div_ceil(rows).max(1)).enumerate() {
        let down = (row as f32 - (rows - 1) as f32 / 2.0) * 0.92 * pen.small;
        let run = pen.digits(digits, if most == 2 { 0.12 } else { 0.04 });
        pen.write_centred(run, pen.small, Point::from_xy(centre.x, centre.y + down));
    }
}

fn on_edge(kind: ConstraintKind, cells: [Cell; 2], pen: &mut Pen) {
    let at = pen.at;
    let [first, second] = cells.map(|cell| at.centre(cell));
    let corner = at.corner(cells[0].max(cells[1]));
    let middle = match cells[0].row == cells[1].row {
        true => Point::from_xy(corner.x, first.y),
        false => Point::from_xy(first.x, corner.y),
    };
    let mut on_white = |text: &str, weight, size: f32| {
        let run = GlyphRun::builtin(text, weight);
        pen.rectangle(Ink::White, middle, (run.width() + 0.15) * size, size);
        pen.write_centred(run, size, middle);
    };
    let size = 0.32 * at.cell;
    match kind {
        ConstraintKind::SumX => on_white("X", Weight::Bold, size),
        ConstraintKind::SumV => on_white("V", Weight::Bold, size),
        ConstraintKind::Greater => {
            let mut half = second - first;
            half.set_length(0.08 * at.cell);
            pen.circle(&[Ink::White], middle, 0.15);
            pen.arrowhead(Ink::Outline, first, middle + half, 0.2);
        }
        _ => {
            let fill = if kind == ConstraintKind::WhiteDot { Ink::White } else { Ink::Black };
            pen.circle(&[fill, Ink::Outline], middle, 0.11);
        }
    }
}

/// A sum in line with its cells. That of a diagonal has an arrow.
fn outside(clue: &OutsideClue, pen: &mut Pen) {
    let (at, (down, right)) = (pen.at, (f32::from(clue.step.0), f32::from(clue.step.1)));
    let back = |cells: f32| at.shifted(at.centre(clue.first), -cells * right, -cells * down);
    let run = GlyphRun::builtin(clue.sum, Weight::Regular);
    if down * right == 0.0 {
        return pen.write_centred(run, 0.48 * at.cell, back(0.98));
    }
    pen.write_centred(run, 0.38 * at.cell, back(1.07));
    pen.line(Ink::Outline, [back(0.82), back(0.6)]);
    pen.arrowhead(Ink::Outline, back(0.82), back(0.6), 0.13);
}
