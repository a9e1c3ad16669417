//! The marks on the edge between two cells: dots, X and V, and the signs for greater than.

use givens_core::grid::Cell;
use givens_core::printed::{PrintedMark, Sign};
use kurbo::{Point, Rect, Vec2};

use super::rounds::Outline;
use super::sheet::{Plane, Sheet, middle, steps};

/// The weakest ink of a sign.
const LEAST_INK: f32 = 0.38;
/// The half-widths of a figure that are tried, in half-heights.
const SPREADS: [f64; 6] = [0.55, 0.7, 0.9, 1.15, 1.5, 2.0];
/// No letter V is spread so far.
const WIDE: f64 = 1.3;
/// What is cleared behind a figure reaches at least so far.
const BACKING: f64 = 0.16;
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

/// Two strokes that cross, or that meet in a point.
#[derive(Clone, Copy)]
struct Figure {
    is_cross: bool,
    centre: Point,
    /// The way in which it points, and half its length that way.
    way: Vec2,
    depth: f64,
    spread: f64,
}

impl Figure {
    fn at(&self, aside: f64, ahead: f64) -> Point {
        self.centre + (self.way.turn_90() * aside * self.spread + self.way * ahead) * self.depth
    }

    /// How well the sheet shows its strokes, and nothing between them.
    fn score(&self, sheet: &Sheet, least: f32) -> Option<f32> {
        let end = if self.is_cross { -1.0 } else { 0.0 };
        let strokes = steps(0.04, 0.96, 0.1).flat_map(|share| {
            [1.0, -1.0].map(|hand| self.at(hand * (1.0 + share * (end - 1.0)), 2.0 * share - 1.0))
        });
        let (mut sum, mut off_rule, mut weakest) = (0.0, 0, 1.0_f32);
        for at in strokes {
            let ink = Some(sheet.at(Plane::Printed, at)).filter(|&ink| ink >= least)?;
            (sum, weakest) = (sum + ink, weakest.min(ink));
            off_rule += usize::from(sheet.at(Plane::Open, at) >= least);
        }
        // A line that crosses a heavy rule has a point, but its ends would lie on the rule.
        let has_end = |hand: f64| {
            [0.96, 0.85]
                .iter()
                .any(|by| sheet.at(Plane::Ink, self.at(hand * by, 1.0 - 2.0 * by)) >= 0.7 * least)
        };
        (self.is_cross || has_end(1.0) && has_end(-1.0)).then_some(())?;
        let gaps = match self.is_cross {
            true => [(0.0, -1.05), (0.0, 1.05), (-1.2, 0.0), (1.2, 0.0)],
            false => [(0.0, -1.0), (0.0, 1.0 + 0.07 / self.depth), (-1.2, 0.9), (1.2, 0.9)],
        };
        let between = gaps.map(|(aside, ahead)| sheet.at(Plane::Open, self.at(aside, ahead)));
        let between = between.into_iter().fold(0.0, f32::max);
        (off_rule >= 6 && between < 0.65 * weakest)
            .then(|| sum / 22.0 - 0.2 * between + 2.0 * self.depth as f32)
    }

    fn bounds(&self) -> Rect {
        Rect::from_points(self.at(-1.0, -1.0), self.at(1.0, 1.0))
    }
}

/// Fails with a cell beside a mark that may be a V or a sign.
pub(super) fn find(sheet: &mut Sheet, marks: &mut Vec<PrintedMark>) -> Result<(), Cell> {
    let mut figures = Vec::new();
    for cell in sheet.cells() {
        for next in [[0, 1], [1, 0]].map(|step| sheet.beside(cell, step)).into_iter().flatten() {
            let (cells, across) = ([cell, next], middle(next) - middle(cell));
            let centre = middle(cell) + across / 2.0;
            let is_inked = |hand: f64| {
                let [near, far] = [(0.0, -0.2), (0.2, 0.2)]
                    .map(|(out, along)| centre + across * out * hand + across.turn_90() * along);
                sheet.peak(Plane::Open, Rect::from_points(near, far)) > 0.25
            };
            if !is_inked(1.0) || !is_inked(-1.0) {
                continue;
            }
            if let Some((outline, sign)) = dot(sheet, centre) {
                let margin = 0.025 + sheet.blur;
                sheet
                    .hide_where(outline.bounds().inset(margin), |at| outline.distance(at) < margin);
                marks.push(PrintedMark::Edge { cells, sign });
            } else if let Some(figure) = figure(sheet, centre, across) {
                let backing = Rect::from_center_size(centre, (2.0 * BACKING, 2.0 * BACKING));
                sheet.hide(figure.bounds().inset(0.035 + sheet.blur).union(backing));
                figures.push((cells, figure));
            }
        }
    }
    // Between two rows a narrow sign looks like a V, so the rest of the grid must show which it is.
    let is_level = |cells: &[Cell; 2]| cells[0].row == cells[1].row;
    let has_letters =
        figures.iter().any(|(cells, own)| own.is_cross || own.way == DOWN && is_level(cells));
    let has_narrow_signs = figures.iter().any(|(_, own)| own.way != DOWN && own.spread < WIDE);
    for (mut cells, figure) in figures {
        let may_be_letter = figure.way == DOWN && (is_level(&cells) || figure.spread < WIDE);
        let sign = match (figure.is_cross, may_be_letter) {
            (true, _) => Sign::X,
            (_, true) if is_level(&cells) || !has_narrow_signs => Sign::V,
            _ => Sign::Greater,
        };
        if figure.way.x + figure.way.y < 0.0 {
            cells.reverse();
        }
        marks.push(PrintedMark::Edge { cells, sign });
        if sign == Sign::Greater && may_be_letter && has_letters {
            return Err(cells[0]);
        }
    }
    Ok(())
}

fn dot(sheet: &Sheet, centre: Point) -> Option<(Outline, Sign)> {
    let circle = Outline::circle(centre);
    match sheet.at(Plane::Printed, centre) {
        ..0.25 => Some((circle.drawn(sheet, Plane::Printed, [0.06, 0.19], 0.95)?, Sign::WhiteDot)),
        0.7.. => {
            Some((circle.filled(sheet, Plane::Printed, 0.7, [0.08, 0.2], 0.92)?.0, Sign::BlackDot))
        }
        _ => None,
    }
}

/// The figure that fits best round the `centre` of an edge.
fn figure(sheet: &Sheet, centre: Point, across: Vec2) -> Option<Figure> {
    let along = across.turn_90();
    let is_backed =
        steps(-0.17, 0.17, 0.02).any(|at| sheet.at(Plane::Printed, centre + along * at) < 0.15);
    // The dashes of two cages can pass for the ends of a sign whose middle is the rule.
    let beside = steps(0.24, 0.4, 0.02).flat_map(|at| [at, -at]);
    let is_dashed = |out: f64| {
        beside
            .clone()
            .filter(|&at| sheet.at(Plane::Open, centre + along * at + across * out) > LEAST_INK)
            .count()
            > 4
    };
    if !is_backed && steps(-0.12, 0.12, 0.02).any(is_dashed) {
        return None;
    }
    // A figure is darker than any line that runs on beneath it.
    let onward = |hand: f64| {
        steps(0.21, 0.26, 0.01)
            .map(|out| sheet.at(Plane::Open, centre + across * out * hand))
            .fold(0.0, f32::max)
    };
    let least = (onward(1.0).min(onward(-1.0)) + 0.12).clamp(LEAST_INK, 0.72);
    let kinds = [(true, DOWN), (false, DOWN), (false, -across), (false, across)];
    let mut best: Option<(Figure, f32)> = None;
    for (is_cross, way) in kinds.into_iter().take(if across == DOWN { 3 } else { 4 }) {
        let sizes = steps(0.06, 0.2, 0.02).flat_map(|depth| SPREADS.map(|spread| (depth, spread)));
        for (depth, spread) in
            sizes.filter(|(depth, spread)| (0.055..0.23).contains(&(depth * spread)))
        {
            for shift in
                (0..9).map(|at| Vec2::new(f64::from(at % 3 - 1), f64::from(at / 3 - 1)) * 0.018)
            {
                let figure = Figure { is_cross, centre: centre + shift, way, depth, spread };
                let score = figure
                    .score(sheet, least)
                    .filter(|&score| best.is_none_or(|best| score > best.1));
                best = score.map(|score| (figure, score)).or(best);
            }
        }
    }
    best.map(|(figure, _)| figure)
}
