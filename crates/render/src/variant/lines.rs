//! The constraints that run through the centres of their cells. Without colour, each kind differs
//! from the others in its width or its ends.

use givens_core::grid::{Cell, Constraint, ConstraintKind};
use tiny_skia::Point;

use super::notation::Notation;
use super::pen::{Ink, Pen};
use super::room::root;

/// The radius of a bulb or a circle, in cells.
const RADIUS: f32 = 0.39;

pub(super) fn draw(constraint: &Constraint, notation: &Notation, pen: &mut Pen) {
    let (cells, at) = (constraint.cells(), pen.at);
    let centres = cells.iter().map(|&cell| at.centre(cell));
    match constraint.kind() {
        ConstraintKind::Thermo => {
            pen.line(Ink::Tube, centres);
            pen.circle(&[Ink::Bulb], at.centre(cells[0]), RADIUS);
        }
        ConstraintKind::Palindrome => pen.line(Ink::Palindrome, centres),
        ConstraintKind::Renban => pen.line(Ink::Band, centres),
        ConstraintKind::Whisper => cells.windows(2).for_each(|pair| dots(pair[0], pair[1], pen)),
        ConstraintKind::Between => {
            pen.line(Ink::Shaft, centres);
            for end in [cells[0], cells[cells.len() - 1]] {
                pen.circle(&[Ink::Hollow, Ink::Ring], at.centre(end), RADIUS);
            }
        }
        ConstraintKind::Arrow => {
            let (bulb, shaft) = cells.split_at(notation.value(constraint).into());
            arrow(bulb, shaft, pen);
        }
        _ => {}
    }
}

/// Dots from the middle of one cell to that of the next. None falls on the rule between them.
fn dots(from: Cell, to: Cell, pen: &mut Pen) {
    let count: u8 = if from.row == to.row || from.column == to.column { 5 } else { 7 };
    let [from, to] = [from, to].map(|cell| pen.at.centre(cell));
    for share in (0..=count).map(|dot| f32::from(dot) / f32::from(count)) {
        let centre =
            Point::from_xy(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
        pen.circle(&[Ink::Whisper], centre, 0.065);
    }
}

fn arrow(bulb: &[Cell], shaft: &[Cell], pen: &mut Pen) {
    let at = pen.at;
    let mut points = Vec::from_iter([root(bulb, shaft)].iter().chain(shaft).map(|&c| at.centre(c)));
    if let [.., before, tip] = &mut points[..] {
        let mut beyond = *tip - *before;
        beyond.set_length(0.15 * at.cell);
        *tip += beyond;
        pen.arrowhead(Ink::Shaft, *before, *tip, 0.26);
    }
    pen.line(Ink::Shaft, points);
    let [first, last] = [bulb[0], bulb[bulb.len() - 1]].map(|cell| at.centre(cell));
    for ink in [Ink::Hollow, Ink::Ring] {
        pill(ink, first, last, pen);
    }
}

/// A circle round `first`, drawn out to the right or downwards as far as `last`.
fn pill(ink: Ink, first: Point, last: Point, pen: &mut Pen) {
    /// How far along its tangents the control points of a quarter circle lie.
    const KAPPA: f32 = 0.5523;
    let (radius, path) = (RADIUS * pen.at.cell, pen.path(ink));
    let quarters = [
        (first.x, first.y, -radius, 0.0),
        (last.x, first.y, 0.0, -radius),
        (last.x, last.y, radius, 0.0),
        (first.x, last.y, 0.0, radius),
    ];
    path.move_to(first.x - radius, first.y);
    for (x, y, right, down) in quarters {
        let (start, end) = ((x + right, y + down), (x - down, y + right));
        path.line_to(start.0, start.1);
        let leaving = (start.0 - KAPPA * down, start.1 + KAPPA * right);
        let arriving = (end.0 + KAPPA * right, end.1 + KAPPA * down);
        path.cubic_to(leaving.0, leaving.1, arriving.0, arriving.1, end.0, end.1);
    }
    path.close();
}
