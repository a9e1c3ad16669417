//! Circles, pills and squares, whether outlined or filled.

use std::f64::consts::TAU;

use givens_core::grid::Cell;
use givens_core::printed::PrintedMark;
use kurbo::{Point, Rect, Vec2};

use super::sheet::{PIXEL, Plane, Sheet, middle, steps};
use crate::geometry::quantile;

/// The points round a circle that are looked at.
const SPOKES: u8 = 32;
/// The share of an outline that shows even where the sum of a cage is cleared over it.
const MOSTLY: f32 = 0.78;
/// Darker ink is a blot, and may hide a digit.
const DARKEST_FILL: f32 = 0.55;

/// A circle, which may be drawn out to a pill, or a square.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    from: Point,
    to: Point,
    pub(super) radius: f64,
    pub(super) is_square: bool,
}

impl Outline {
    pub(super) fn circle(centre: Point) -> Self {
        Self { from: centre, to: centre, radius: 0.0, is_square: false }
    }

    /// Points on its axis, each with the way to its edge, which lies one radius along that.
    fn spokes(self) -> Vec<(Point, Vec2)> {
        let axis = self.to - self.from;
        let round = (0..SPOKES).map(|spoke| {
            let way = Vec2::from_angle(TAU * (f64::from(spoke) + 0.5) / f64::from(SPOKES));
            let reach = if self.is_square { way.x.abs().max(way.y.abs()) } else { 1.0 };
            (if way.dot(axis) > 0.0 { self.to } else { self.from }, way / reach)
        });
        let count = (10.0 * axis.length()) as u8;
        let sides = (1..count).flat_map(|at| {
            let base = self.from.lerp(self.to, f64::from(at) / f64::from(count));
            [1.0, -1.0].map(|hand| (base, axis.normalize().turn_90() * hand))
        });
        round.chain(sides).collect()
    }

    /// How far outside it `at` lies.
    pub(super) fn distance(&self, at: Point) -> f64 {
        let way =
            at - Point::new(at.x.clamp(self.from.x, self.to.x), at.y.clamp(self.from.y, self.to.y));
        (if self.is_square { way.x.abs().max(way.y.abs()) } else { way.length() }) - self.radius
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::from_points(self.from, self.to).inset(self.radius)
    }

    /// This outline at the one of `radii` that scores best, with that score.
    fn best(
        self,
        radii: [f64; 2],
        score: impl Fn(&[(Point, Vec2)], f64) -> Option<f32>,
    ) -> Option<(Self, f32)> {
        let spokes = self.spokes();
        let best_of = |shift: Vec2, [least, most]: [f64; 2]| {
            let spokes = Vec::from_iter(spokes.iter().map(|&(base, way)| (base + shift, way)));
            let moved =
                |radius| Self { from: self.from + shift, to: self.to + shift, radius, ..self };
            let scored = steps(least, most, PIXEL)
                .filter_map(|radius| Some((moved(radius), score(&spokes, radius)?)));
            scored.max_by(|a, b| a.1.total_cmp(&b.1))
        };
        // A heavy rule on one side moves the middle of a cell.
        let radius = best_of(Vec2::ZERO, radii)?.0.radius;
        let shifts =
            (0..25).map(|at| Vec2::new(f64::from(at % 5 - 2), f64::from(at / 5 - 2)) * 0.8 * PIXEL);
        let moved = shifts.filter_map(|shift| best_of(shift, [radius - PIXEL, radius + PIXEL]));
        moved.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// This outline, if a line runs round a `share` of it at one of `radii`.
    pub(super) fn drawn(
        self,
        sheet: &Sheet,
        plane: Plane,
        radii: [f64; 2],
        share: f32,
    ) -> Option<Self> {
        let clear = 0.04 + sheet.blur / 2.0;
        let score = |spokes: &[(Point, Vec2)], radius: f64| {
            let (count, mut gaps, mut rises, mut falls, mut sum) =
                (spokes.len() as f32, 0.0, 0.0, 0.0, 0.0);
            for &(base, way) in spokes {
                let ink = |by: f64| sheet.at(plane, base + way * (radius + by));
                let peak = ink(0.0).max(ink(-PIXEL)).max(ink(PIXEL));
                if peak < sheet.faint + 0.1 {
                    gaps += 1.0;
                    (gaps <= (1.0 - share) * count).then_some(())?;
                    continue;
                }
                rises += f32::from(ink(-clear) < 0.6 * peak);
                falls += f32::from(ink(clear) < 0.6 * peak);
                sum += ink(0.0);
            }
            (rises >= 0.62 * count && falls >= 0.45 * count).then_some(sum)
        };
        self.best(radii, score).map(|(outline, _)| outline)
    }

    /// This outline and how sharp its edge is, if ink of at least this strength fills a `share` of it
    /// up to one of `radii`.
    pub(super) fn filled(
        self,
        sheet: &Sheet,
        plane: Plane,
        least: f32,
        radii: [f64; 2],
        share: f32,
    ) -> Option<(Self, f32)> {
        let clear = 0.012 + sheet.blur / 2.0;
        let score = |spokes: &[(Point, Vec2)], radius: f64| {
            let (mut seen, mut gaps, mut falls, mut sum) = (0.0, 0.0, 0.0, 0.0);
            for &(base, way) in spokes {
                let [deep, inner, outer] =
                    [-clear - 0.03, -clear, clear + PIXEL].map(|by| base + way * (radius + by));
                if sheet.is_hidden(inner) {
                    continue;
                }
                let ink = |at| sheet.at(plane, at);
                let inside =
                    if sheet.is_hidden(deep) { ink(inner) } else { ink(inner).min(ink(deep)) };
                (seen, gaps) = (seen + 1.0, gaps + f32::from(inside < least));
                (gaps <= (1.0 - share) * spokes.len() as f32).then_some(())?;
                falls += f32::from(inside >= least && ink(outer) < 0.6 * inside);
                let edge = base + way * radius;
                sum +=
                    (ink(edge - way * PIXEL / 2.0).min(inside) - ink(edge + way * PIXEL)).max(0.0);
            }
            (seen >= 12.0 && gaps <= (1.0 - share) * seen && falls >= 0.45 * seen).then_some(sum)
        };
        self.best(radii, score)
    }
}

/// An outlined circle in a cell, or a pill over several.
pub(super) struct Ring {
    pub(super) cells: Vec<Cell>,
    pub(super) outline: Outline,
}

/// A grey circle or square in a cell.
pub(super) struct Fill {
    pub(super) cell: Cell,
    pub(super) outline: Outline,
    pub(super) ink: f32,
}

/// Finds the circles on corners, with their symbols. Fails with a cell beside one that is not read.
pub(super) fn quadruples(
    sheet: &mut Sheet,
    alphabet: &str,
    marks: &mut Vec<PrintedMark>,
) -> Result<(), Cell> {
    for cell in sheet.cells().into_iter().filter(|cell| cell.row > 0 && cell.column > 0) {
        let corner = Outline::circle(middle(cell) - (0.5, 0.5));
        let Some(outline) = corner.drawn(sheet, Plane::Printed, [0.2, 0.45], 0.95) else {
            continue;
        };
        let mut letters = sheet.glyphs(outline.bounds());
        letters.retain(|letter| outline.distance(letter.bounds.center()) < 0.0);
        // The ring is wiped, since the symbols may touch it.
        for (index, at) in sheet.each(outline.bounds()) {
            if outline.distance(at) > -0.018 - sheet.blur / 2.0 {
                sheet.printed.pixels[index] = 0;
            }
        }
        let blots = sheet.blots(Plane::Printed, outline.bounds(), 0.4);
        letters.extend(blots.into_iter().filter(|blot| !sheet.is_speck(blot)));
        let text = sheet
            .read_rows(&mut letters, alphabet)
            .filter(|text| (1..=4).contains(&text.chars().count()));
        marks.push(PrintedMark::Quadruple { cell, text: text.clone().unwrap_or_default() });
        text.ok_or(cell)?;
        sheet.typed.retain(|(bounds, _)| outline.distance(bounds.center()) >= 0.0);
        let margin = 0.025 + sheet.blur;
        sheet.hide_where(outline.bounds().inset(margin), |at| outline.distance(at) < margin);
    }
    Ok(())
}

pub(super) fn rings(sheet: &mut Sheet) -> Vec<Ring> {
    let mut rings: Vec<Ring> = Vec::new();
    for cell in sheet.cells() {
        let ring = |last: Option<Cell>| {
            let outline = Outline { to: middle(last?), ..Outline::circle(middle(cell)) };
            let outline = outline.drawn(sheet, Plane::Ink, [0.29, 0.47], MOSTLY)?;
            Some(Ring {
                cells: sheet
                    .cells()
                    .into_iter()
                    .filter(|&own| outline.distance(middle(own)) < 0.0)
                    .collect(),
                outline,
            })
        };
        // Most of a long pill is also a shorter one.
        let ends = [[0, 2], [2, 0], [0, 1], [1, 0], [0, 0]].map(|step| sheet.beside(cell, step));
        let has_round_ends = |ring: &Ring| {
            let Outline { from, to, radius, .. } = ring.outline;
            let is_on = |at: Point| {
                sheet.peak(Plane::Ink, Rect::from_center_size(at, (0.06, 0.06))) > sheet.faint + 0.1
            };
            // A solid cage runs where most of a pill would, but not round its corners.
            let bends =
                (0..4).map(|at| Vec2::from_angle(TAU * (f64::from(at) + 0.5) / 4.0) * radius);
            let bends =
                bends.filter(|&way| is_on(if way.dot(to - from) > 0.0 { to } else { from } + way));
            // Two circles side by side leave a gap where a pill has its sides.
            let sides =
                (0..from.distance(to).round() as u8).map(|cell| f64::from(cell) + 0.3).map(|by| {
                    let way = (to - from).normalize();
                    [1.0, -1.0]
                        .iter()
                        .all(|hand| is_on(from + way * by + way.turn_90() * radius * *hand))
                });
            bends.count() >= 3 && sides.into_iter().all(|is| is)
        };
        if rings.iter().all(|ring| !ring.cells.contains(&cell)) {
            rings.extend(ends.into_iter().filter_map(ring).find(has_round_ends));
        }
    }
    let margin = 0.03 + sheet.blur;
    for Ring { outline, .. } in &rings {
        sheet.hide_where(outline.bounds().inset(margin), |at| outline.distance(at).abs() < margin);
    }
    rings
}

/// Fails with a cell whose fill is black, or has something pale on it.
pub(super) fn fills(sheet: &Sheet) -> Result<Vec<Fill>, Cell> {
    let mut fills = Vec::new();
    for cell in sheet.cells() {
        let circle = Outline::circle(middle(cell));
        let shapes =
            [(circle, [0.31, 0.46]), (Outline { is_square: true, ..circle }, [0.29, 0.45])];
        let found = shapes
            .into_iter()
            .filter_map(|(own, radii)| own.filled(sheet, Plane::Open, sheet.faint, radii, MOSTLY));
        let Some((outline, _)) = found.max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
        let inside = sheet
            .each(outline.bounds())
            .filter(|&(index, at)| outline.distance(at) < -0.05 && !sheet.hidden[index]);
        let inks = Vec::from_iter(inside.map(|(index, at)| (at, sheet.pixel(Plane::Ink, index))));
        let ink = quantile(inks.iter().map(|own| own.1.into()), 0.4) as f32;
        let holes =
            inks.iter().filter(|(at, own)| at.distance(middle(cell)) < 0.22 && *own < 0.3 * ink);
        (ink < DARKEST_FILL && holes.count() < 30).then_some(()).ok_or(cell)?;
        fills.push(Fill { cell, outline, ink });
    }
    Ok(fills)
}
