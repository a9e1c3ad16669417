//! The constraints that run through the centres of their cells. Without colour, each kind differs
//! from the others in its width or its ends.

use givens_core::grid::{Cell, Constraint, ConstraintKind};
use tiny_skia::Point;

use super::notation::{Notation, touches};
use super::pen::{Ink, Pen};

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
        ConstraintKind::Whisper => {
            pen.line(Ink::Whisper, centres);
            if notation.shared_value(ConstraintKind::Whisper).is_none() {
                pen.label(&format!("≥{}", notation.value(constraint)), cells[0], (1.0, 1.0));
            }
        }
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

fn arrow(bulb: &[Cell], shaft: &[Cell], pen: &mut Pen) {
    let at = pen.at;
    let distance = |cell: &&Cell| at.centre(**cell).distance(at.centre(shaft[0])) as u32;
    let root = bulb.iter().filter(|&&cell| touches(cell, shaft[0])).min_by_key(distance);
    let mut points: Vec<Point> = root.into_iter().chain(shaft).map(|&c| at.centre(c)).collect();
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
