//! Groups of cells: the walls of a jigsaw, shaded houses and dashed cages.

use std::collections::{BTreeMap, BTreeSet};

use givens_core::grid::{Cell, ConstraintKind, global_houses};
use tiny_skia::Point;

use super::notation::Notation;
use super::pen::{Ink, Pen};
use super::room::Step;
use crate::drawing::RuledLine;

/// How far a cage lies inside its cells.
const CAGE_INSET: f32 = 0.1;

/// A heavy rule wherever two regions of a jigsaw meet.
pub(super) fn walls(notation: &Notation, pen: &mut Pen) {
    let Some(regions) = notation.grid.jigsaw() else { return };
    let (shape, width) = (notation.grid.shape(), pen.at.heavy);
    let region = |cell| regions.numbers()[shape.index(cell)];
    for cell @ Cell { row, column } in shape.cells() {
        let (beside, below) = (Cell::new(row, column + 1), Cell::new(row + 1, column));
        let end = pen.at.corner(Cell::new(row + 1, column + 1));
        // Each end overshoots, to fill the corner where two walls meet.
        for (next, overshoot) in [(beside, (0.0, width / 2.0)), (below, (width / 2.0, 0.0))] {
            if shape.contains(next) && region(next) != region(cell) {
                let overshoot = Point::from(overshoot);
                let (from, to) = (pen.at.corner(next) - overshoot, end + overshoot);
                pen.drawing.rules.push(RuledLine { from, to, width });
            }
        }
    }
}

/// Diagonals, windows and extra regions.
pub(super) fn houses(notation: &Notation, pen: &mut Pen) {
    use ConstraintKind::*;
    let (mut shaded, shades_diagonals) = (BTreeSet::new(), notation.shades_diagonals());
    for constraint in &notation.drawn {
        let houses = || global_houses(constraint, notation.grid.shape());
        match constraint.kind() {
            X | Diagonal | Antidiagonal if !shades_diagonals => {
                for house in houses() {
                    let right =
                        if house[0].column <= house[house.len() - 1].column { 0.5 } else { -0.5 };
                    let [first, last] = [0, house.len() - 1].map(|end| pen.at.centre(house[end]));
                    let ends =
                        [pen.at.shifted(first, -right, -0.5), pen.at.shifted(last, right, 0.5)];
                    pen.line(Ink::Shaft, ends);
                }
            }
            X | Diagonal | Antidiagonal | Windoku => shaded.extend(houses().concat()),
            Region => shaded.extend(constraint.cells()),
            _ => {}
        }
    }
    for inside in shaded.iter().filter_map(|&cell| pen.at.inside(cell)) {
        pen.path(Ink::Shade).push_rect(inside);
    }
    pen.shaded.extend(shaded);
}

/// Each cage as a dashed line with its sum, and the capitals of regions.
pub(super) fn cages(notation: &Notation, pen: &mut Pen) {
    for cage in notation.all(ConstraintKind::Cage) {
        outline(cage.cells(), CAGE_INSET, pen);
        if let Some((sum, &first)) = cage.sum().zip(cage.cells().iter().min()) {
            pen.label(&sum.to_string(), first, -1.0);
        }
    }
    if notation.letters_regions() {
        let mut names = BTreeMap::<Cell, String>::new();
        for (capital, region) in ('A'..='Z').zip(notation.all(ConstraintKind::Region)) {
            region.cells().iter().for_each(|&cell| names.entry(cell).or_default().push(capital));
        }
        names.into_iter().for_each(|(cell, names)| pen.label(&names, cell, 1.0));
    }
}

/// Draws the loops that bound `cells`, `inset` cells inside them.
fn outline(cells: &[Cell], inset: f32, pen: &mut Pen) {
    let right_of = |(down, right): Step| (right, -down);
    let moved = |cell: Cell, (down, right): Step| {
        Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
    };
    // The edges run clockwise, each from a corner of its cell, so the inside is on their right.
    let sides = [((0, 0), (0, 1)), ((0, 1), (1, 0)), ((1, 1), (0, -1)), ((1, 0), (-1, 0))];
    let mut edges = BTreeSet::new();
    for &cell in cells {
        for (corner, way) in sides {
            if !cells.contains(&moved(cell, right_of((-way.0, -way.1)))) {
                edges.insert((moved(cell, corner), way));
            }
        }
    }
    while let Some(&(mut corner, mut way)) = edges.first() {
        let (start, mut points) = ((corner, way), Vec::new());
        loop {
            corner = moved(corner, way);
            let ways = [right_of(way), way, right_of((-way.0, -way.1))];
            let Some(next) = ways.into_iter().find(|&next| edges.remove(&(corner, next))) else {
                break;
            };
            if next != way {
                let (down, right) = right_of((way.0 + next.0, way.1 + next.1));
                let (down, right) = (f32::from(down) * inset, f32::from(right) * inset);
                points.push(pen.at.shifted(pen.at.corner(corner), right, down));
            }
            way = next;
            if (corner, way) == start {
                break;
            }
        }
        pen.line(Ink::Cage, points);
        pen.path(Ink::Cage).close();
    }
}
