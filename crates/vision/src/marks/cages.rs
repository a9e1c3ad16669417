//! Cages: thin lines just inside the sides of cells, whether they are dashed, dotted or solid.

use givens_core::grid::Cell;
use kurbo::{Point, Rect, Vec2};

use super::sheet::{PIXEL, Plane, Sheet, middle, steps, within};
use crate::geometry::{linked_sets, quantile};

/// The rows down and the columns to the right that lead out of a cell by each side.
const SIDES: [[i8; 2]; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];
pub(super) const LEFT: usize = 0;
pub(super) const TOP: usize = 2;

/// How far inside its cell a cage may run.
const INSETS: [f64; 2] = [2.5 * PIXEL, 11.5 * PIXEL];
/// The parts of a side that are looked at. Each is longer than the gap between two dashes.
const PARTS: [[f64; 2]; 4] = [[0.2, 0.34], [0.35, 0.49], [0.51, 0.65], [0.66, 0.8]];

pub(super) struct Cages {
    /// The cells of each, in reading order.
    pub(super) all: Vec<Vec<Cell>>,
    /// For each cell of the sheet, how far inside each of its sides a line runs.
    pub(super) insets: Vec<[Option<f64>; 4]>,
}

/// The point so far inside a side of `cell`, and so far along it from the top or the left.
fn on_side(cell: Cell, side: usize, inset: f64, along: f64) -> Point {
    let [down, right] = SIDES[side].map(f64::from);
    middle(cell)
        + Vec2::new(right, down) * (0.5 - inset)
        + Vec2::new(down.abs(), right.abs()) * (along - 0.5)
}

/// Finds the cages and hides their lines. In a grid with cages, it fails with a cell whose lines do not
/// close, as happens where cages overlap.
pub(super) fn find(sheet: &mut Sheet) -> Result<Cages, Cell> {
    let (cells, mut insets) = (sheet.cells(), vec![[None; 4]; sheet.grounds.len()]);
    let lines =
        Vec::from_iter(cells.iter().map(|&cell| [0, 1, 2, 3].map(|side| line(sheet, cell, side))));
    // All cages are drawn in one ink, and the corner of a grey line is paler.
    let least = 0.3 * quantile(lines.as_flattened().iter().flatten().map(|line| line.1), 0.5);
    for (&cell, lines) in cells.iter().zip(lines) {
        insets[sheet.index(cell)] =
            lines.map(|line| line.filter(|line| line.1 >= least).map(|line| line.0));
    }
    let is_lined = |cell: Cell, side: usize| insets[sheet.index(cell)][side].is_some();
    let open = |(at, &cell): (usize, &Cell)| {
        [1, 3].map(|side| {
            let next = sheet.beside(cell, SIDES[side])?;
            (!is_lined(cell, side) && !is_lined(next, side ^ 1))
                .then_some((at, cells.binary_search(&next).ok()?))
        })
    };
    let (mut all, mut broken) = (Vec::new(), None);
    for set in linked_sets(cells.len(), cells.iter().enumerate().flat_map(open).flatten()) {
        let set = Vec::from_iter(set.into_iter().map(|at| cells[at]));
        let mut sides = set.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side)));
        let is_outer = |cell, side: usize| {
            sheet.beside(cell, SIDES[side]).is_none_or(|next| !set.contains(&next))
        };
        let Some((first, _)) = sides.clone().find(|&(cell, side)| is_lined(cell, side)) else {
            continue;
        };
        match sides.all(|(cell, side)| is_lined(cell, side) == is_outer(cell, side)) {
            true => all.push(set.clone()),
            false => broken = broken.or(Some(first)),
        }
    }
    // A few stray lines are left as ink, which something else may explain.
    let lined = insets.as_flattened().iter().flatten().count();
    if let Some(cell) = broken.filter(|_| !all.is_empty() || lined > cells.len()) {
        return Err(cell);
    }
    all.iter().flatten().for_each(|&cell| hide(sheet, cell, insets[sheet.index(cell)]));
    Ok(Cages { all, insets })
}

/// How far inside a side of `cell` a line runs, if any does, and its strongest ink.
fn line(sheet: &Sheet, cell: Cell, side: usize) -> Option<(f64, f64)> {
    let [near, far] = [(INSETS[0], PARTS[0][0]), (INSETS[1], PARTS[3][1])]
        .map(|(inset, along)| on_side(cell, side, inset, along));
    let least = sheet.faint + 0.03;
    (sheet.peak(Plane::Open, Rect::from_points(near, far)) >= least).then_some(())?;
    let clear = 2.0 * PIXEL + sheet.blur;
    let score = |inset: f64| {
        // For each part that can be seen, the mean of the line's ink.
        let parts = PARTS.map(|[from, to]| {
            let (mut seen, mut dashes, mut sum) = (0.0, 0.0, 0.0);
            for along in steps(from, to, PIXEL)
                .filter(|&along| !sheet.is_hidden(on_side(cell, side, inset, along)))
            {
                let ink = |by: f64| sheet.at(Plane::Open, on_side(cell, side, inset + by, along));
                let own = ink(0.0);
                let ridge = if own < least { 0.0 } else { own - ink(clear).max(ink(-clear)) };
                let is_dash = ridge >= least.max(0.4 * own);
                (seen, dashes, sum) = (
                    seen + 1.0,
                    dashes + f32::from(is_dash),
                    sum + if is_dash { ridge } else { 0.0 },
                );
            }
            (seen >= 6.0 || dashes >= 2.0).then(|| if dashes >= 2.0 { sum / seen } else { 0.0 })
        });
        let (seen, dashed) = (
            parts.iter().flatten().count(),
            parts.iter().flatten().filter(|&&ink| ink > 0.0).count(),
        );
        // The top of a large digit lies in the middle alone, and a sum may stand on the first half.
        let has_end = [parts[0], parts[3]] != [Some(0.0); 2];
        let weighed =
            parts.iter().zip([0.2, 0.2, 1.0, 1.0]).map(|(ink, weight)| weight * ink.unwrap_or(0.0));
        (has_end && 2 * dashed >= seen.max(1)).then(|| weighed.sum::<f32>())
    };
    let scored =
        steps(INSETS[0], INSETS[1], PIXEL / 2.0).filter_map(|inset| Some((inset, score(inset)?)));
    let (inset, _) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let inks = steps(PARTS[0][0], PARTS[3][1], PIXEL)
        .map(|along| sheet.at(Plane::Open, on_side(cell, side, inset, along)));
    Some((inset, inks.fold(0.0, f32::max).into()))
}

/// Hides the lines in a cell of a cage, and its corners, where they turn.
fn hide(sheet: &mut Sheet, cell: Cell, insets: [Option<f64>; 4]) {
    let half = 0.018 + sheet.blur;
    for (side, inset) in insets.into_iter().enumerate() {
        if let Some(inset) = inset {
            sheet.hide(Rect::from_points(
                on_side(cell, side, inset - half, 0.0),
                on_side(cell, side, inset + half, 1.0),
            ));
        }
    }
    let reach = INSETS[1];
    for (x, y) in [(0.0, 0.0), (0.0, 1.0 - reach), (1.0 - reach, 0.0), (1.0 - reach, 1.0 - reach)] {
        sheet.hide(within(cell, Rect::from_origin_size((x, y), (reach, reach))));
    }
}
