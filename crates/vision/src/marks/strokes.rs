//! Straight pieces of line: where they run, and lifting them off the digits that they cross.

use std::f64::consts::FRAC_PI_4;

use givens_core::grid::Cell;
use kurbo::{Point, Rect, Vec2};

use super::rounds::{Fill, Outline};
use super::sheet::{PIXEL, Plane, Sheet, middle, steps};
use crate::geometry::quantile;

/// A line reaches at most so many pixels to each side.
const REACH: usize = 22;
/// What a thinner line covers can be told from what lies on both sides of it.
const THIN: f64 = 0.085;

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    from: Point,
    to: Point,
    pub(super) width: f64,
    pub(super) ink: f32,
    /// Its ink on a lighter ground that it runs over.
    darkest: f32,
    pub(super) is_dotted: bool,
}

/// The strongest ink that a mark of this `ink` explains.
fn ceiling(ink: f32) -> f32 {
    1.12 * ink + 0.06
}

/// Whether a line can be measured `at` this point. A rule takes some ink with it from beside it.
fn is_clear(sheet: &Sheet, at: Point) -> bool {
    !sheet.is_hidden(at)
        && [at.x, at.y].iter().all(|at| (at - at.round()).abs() > 0.045 + sheet.blur)
}

impl Stroke {
    /// The line from `from` to `to`, as `points` on it show it.
    fn measure(
        sheet: &Sheet,
        [from, to]: [Point; 2],
        points: &[Point],
        share: f64,
    ) -> Option<Self> {
        let aside = (to - from).normalize().turn_90() * PIXEL;
        let floor = |offset: usize| {
            let beside = points.iter().map(|&at| at + aside * (offset as f64 - REACH as f64));
            quantile(
                beside.filter(|&at| is_clear(sheet, at)).map(|at| sheet.at(Plane::Ink, at).into()),
                share,
            ) as f32
        };
        let (peak, top) =
            (REACH - 2..=REACH + 2).map(|at| (at, floor(at))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (top >= sheet.faint).then_some(())?;
        let is_on = |at: &usize| floor(*at) >= 0.5 * top;
        let first = (0..peak).rev().take_while(is_on).last().unwrap_or(peak);
        let last = (peak..=2 * REACH).take_while(is_on).last()?;
        let shift = aside * ((first + last) as f64 / 2.0 - REACH as f64);
        let inks = points
            .iter()
            .map(|&at| sheet.at(Plane::Ink, at + aside * (peak as f64 - REACH as f64)).into());
        let (ink, width) = (quantile(inks, 0.5) as f32, (last - first + 1) as f64 * PIXEL);
        // The gaps between dots are far paler than the dots.
        (first > 0 && last < 2 * REACH && shift.length() < 0.05 && top >= 0.45 * ink).then_some(
            Self { from: from + shift, to: to + shift, width, ink, darkest: ink, is_dotted: false },
        )
    }

    /// The line between the middles of two cells that touch. Within `shapes` it cannot be seen.
    pub(super) fn link(sheet: &Sheet, cells: [Cell; 2], shapes: &[Outline]) -> Option<Self> {
        let ends = cells.map(middle);
        let is_seen = |at: &Point| {
            is_clear(sheet, *at)
                && shapes.iter().all(|shape| shape.distance(*at) > 0.03 + sheet.blur)
        };
        let all = steps(0.22, 0.78, PIXEL / ends[0].distance(ends[1]))
            .map(|share| ends[0].lerp(ends[1], share));
        let points = Vec::from_iter(all.filter(is_seen));
        let stroke = (points.len() >= 3).then(|| Self::measure(sheet, ends, &points, 0.15))??;
        let crossed = cells.map(|a| cells.map(|b| sheet.ground(Cell::new(a.row, b.column))));
        let grounds = crossed.as_flattened().iter().map(|&ground| f32::from(ground) / 255.0);
        let step = grounds.clone().fold(0.0, f32::max) - grounds.fold(1.0, f32::min);
        Some(Self { darkest: stroke.ink + step, ..stroke })
    }

    /// The same for a row of grey dots.
    pub(super) fn dotted_link(sheet: &Sheet, cells: [Cell; 2]) -> Option<Self> {
        let ends = cells.map(middle);
        let (way, length) = ((ends[1] - ends[0]).normalize(), ends[0].distance(ends[1]));
        let along = |from: f64, to: f64| {
            steps(from * length, to * length, PIXEL).map(move |by| ends[0] + way * by)
        };
        let mut gap = 0.0;
        for at in along(0.05, 0.95).filter(|&at| !sheet.is_hidden(at)) {
            gap = if sheet.at(Plane::Ink, at) < sheet.faint { gap + PIXEL } else { 0.0 };
            (gap < 0.14).then_some(())?;
        }
        // The edge of a digit is grey too, but not for as far.
        let is_in_dot = |&at: &Point| {
            let ink = |by: Vec2| sheet.at(Plane::Open, at + by);
            let (own, aside) = (ink(Vec2::ZERO), way.turn_90());
            (sheet.faint + 0.08..0.8).contains(&own)
                && [aside, -aside].iter().all(|&by| (ink(by * 0.025) - own).abs() < 0.25 * own)
                && [aside, -aside]
                    .iter()
                    .all(|&by| [0.1, 0.13].iter().any(|&far| ink(by * far) < 0.5 * own))
        };
        let halves =
            [along(0.14, 0.5), along(0.5, 0.86)].map(|half| Vec::from_iter(half.filter(is_in_dot)));
        let points = halves.concat();
        (points.len() >= 7).then_some(())?;
        let stroke = Self::measure(sheet, ends, &points, 0.7).filter(|own| own.width > 0.06)?;
        Some(Self { is_dotted: true, darkest: stroke.ink + 0.05, ..stroke })
    }

    /// The solid or dashed line through all `side` cells from one corner of a grid to the opposite, cell
    /// by cell. A spreadsheet draws each cell's piece by itself, and they need not line up.
    pub(super) fn diagonal(
        sheet: &Sheet,
        from: Point,
        step: Vec2,
        side: usize,
    ) -> Option<Vec<Self>> {
        let aside = step.normalize().turn_90();
        // How far beside a point the line runs.
        let offset = |at: Point| {
            let ink = |by: f64| sheet.at(Plane::Open, at + aside * by);
            let nearness = |by: &f64| ink(*by) - by.abs() as f32;
            let by = steps(-0.04, 0.04, PIXEL / 2.0)
                .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
            (ink(by) - ink(by + 0.1).max(ink(by - 0.1)) > sheet.faint.max(0.3 * ink(by)))
                .then_some(by)
        };
        // A sum may stand on the upper end of a cell's falling diagonal, and capitals on the lower of its rising one.
        let parts =
            [(0.72, side - 1), (0.13, 0)].into_iter().take(if step.x > 0.0 { 1 } else { 2 });
        parts.into_iter().find_map(|(start, outermost)| {
            let (mut points, mut offsets, mut lacking) = (Vec::new(), Vec::new(), 0);
            for cell in 0..side {
                let part = steps(start, start + 0.15, 0.01)
                    .map(|share| from + step * (cell as f64 + share));
                let seen = Vec::from_iter(part.filter(|&at| !sheet.is_hidden(at)));
                let on = Vec::from_iter(seen.iter().filter_map(|&at| Some((at, offset(at)?))));
                let is_lacking = seen.len() >= 6 && 10 * on.len() < 3 * seen.len();
                lacking += if is_lacking { 1 + usize::from(cell == outermost) } else { 0 };
                (lacking <= side / 8).then_some(())?;
                points.extend(on.iter().map(|&(at, by)| at + aside * by));
                offsets.push(quantile(on.iter().map(|own| own.1), 0.5));
            }
            (points.len() >= 3 * side).then_some(())?;
            let whole = Self::measure(sheet, [from, from + step * side as f64], &points, 0.7)?;
            // The ink of a hairline comes and goes with the pixels that it falls on.
            let peak = |&at: &Point| {
                sheet
                    .peak(Plane::Open, Rect::from_center_size(at, (3.0 * PIXEL, 3.0 * PIXEL)))
                    .into()
            };
            // Where the digits are text, a broader and harder wipe takes nothing of them.
            let (slack, share) =
                if sheet.typed.is_empty() { (0.5 * PIXEL, 1.0) } else { (4.0 * PIXEL, 1.4) };
            let darkest = share * quantile(points.iter().map(peak), 0.9) as f32;
            let width = (whole.width + slack).min(THIN - PIXEL / 4.0).max(whole.width);
            let piece = |(cell, &by): (usize, &f64)| {
                let from = whole.from + step * cell as f64 + aside * by;
                Self { from, to: from + step, width, darkest, ..whole }
            };
            Some(offsets.iter().enumerate().map(piece).collect())
        })
    }

    /// The strokes of the head of an arrow whose shaft ends with this stroke, going from `before` to `tip`.
    pub(super) fn head(&self, sheet: &Sheet, before: Cell, tip: Cell) -> Option<Vec<Self>> {
        let way = (middle(tip) - middle(before)).normalize();
        let turned = |angle: f64| Vec2::from_angle(way.angle() + angle) * -1.0;
        // How far ink runs from a point, and how much of that is the arrow's own, and no digit's.
        let barb = |from: Point, angle: f64| {
            let inks =
                steps(0.06, 0.38, 0.02).map(|by| sheet.at(Plane::Ink, from + turned(angle) * by));
            let on = inks.take_while(|&ink| ink >= 0.5 * self.ink);
            on.fold((0.04, 0.0), |(length, own), ink| {
                (length + 0.02, own + (1.0 - (ink - self.ink).abs() / self.ink).max(0.05))
            })
        };
        let points = steps(-0.12, 0.4, PIXEL).flat_map(|ahead| {
            [-PIXEL, 0.0, PIXEL].map(|aside| middle(tip) + way * ahead + way.turn_90() * aside)
        });
        let heads = points.flat_map(|point| steps(0.4, 0.9, 0.08).map(move |angle| (point, angle)));
        let scored = heads.filter_map(|(point, angle)| {
            let [(left, own), (right, other)] = [angle, -angle].map(|angle| barb(point, angle));
            let length = f64::min(left, right);
            (length * angle.sin() > 0.05 + self.width / 2.0).then_some((
                point,
                angle,
                length,
                (own * other).sqrt(),
            ))
        });
        let (point, angle, length, _) = scored.max_by(|a, b| a.3.total_cmp(&b.3))?;
        let is_solid = [0.5, -0.5].iter().all(|share| barb(point, share * angle).0 >= 0.8 * length);
        // On a grey head a digit shows whole, and nothing need be joined again.
        let width = if ceiling(self.ink) < 0.85 { THIN } else { 0.0 }.max(self.width + PIXEL);
        let stroke = |to: Point| Self { from: point, to, width, ..*self };
        let angles = steps(-angle, angle, if is_solid { 0.15 } else { 2.0 * angle });
        Some(
            angles
                .map(|angle| point + turned(angle) * length)
                .chain([middle(tip)])
                .map(stroke)
                .collect(),
        )
    }

    /// Whether the two may be pieces of one line.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.is_dotted == other.is_dotted
            && self.width.max(other.width)
                < (1.35 * self.width.min(other.width) + 1.5 * PIXEL).max(0.07)
            && (self.ink - other.ink).abs() < 0.16 + if self.width < THIN { 0.15 } else { 0.0 }
    }

    /// The strongest ink at `at` that it explains. A bend may be mitred, and an end square.
    fn explains(&self, at: Point, blur: f64) -> f32 {
        let axis = self.to - self.from;
        let share = (at - self.from).dot(axis) / axis.length_squared().max(PIXEL * PIXEL);
        let distance = at.distance(self.from + axis * share.clamp(0.0, 1.0));
        let distance = if (0.0..=1.0).contains(&share) { distance } else { distance / 1.45 };
        ceiling(self.darkest) * fade(distance - self.width / 2.0, blur)
    }

    /// The pixels that it may cover.
    fn pixels(&self, sheet: &Sheet) -> Vec<(usize, Point)> {
        let margin = 1.45 * (self.width / 2.0 + PIXEL + 2.0 * sheet.blur);
        sheet.each(Rect::from_points(self.from, self.to).inset(margin)).collect()
    }

    /// Whether darker ink shows on it, so that it hides nothing of a digit.
    fn lies_beneath(&self, sheet: &Sheet) -> bool {
        let length = self.from.distance(self.to).max(PIXEL);
        let points = steps(0.0, 1.0, PIXEL / length).map(|share| self.from.lerp(self.to, share));
        points.filter(|&at| sheet.at(Plane::Open, at) > ceiling(self.darkest) + 0.08).count() >= 2
    }

    /// Wipes a thin line, and mends what it crosses: a tint, and a digit that it lies over.
    fn wipe(&self, sheet: &mut Sheet) {
        let mended = if self.lies_beneath(sheet) { 0.45 } else { 1.0 };
        let (normal, blur) = ((self.to - self.from).turn_90().angle(), sheet.blur);
        let ways =
            [0.0, FRAC_PI_4, -FRAC_PI_4].map(|turn| Vec2::from_angle(normal + turn) / turn.cos());
        let reach = self.width / 2.0 + PIXEL + 1.2 * blur;
        let mut wiped = self.pixels(sheet);
        wiped.retain(|&(index, at)| {
            (0.004..self.explains(at, blur)).contains(&sheet.pixel(Plane::Ink, index))
        });
        let beneath = |&(index, at): &(usize, Point)| {
            let offset = (at - self.from).dot(ways[0]);
            let other = |at: Point| {
                Some(sheet.at(Plane::Ink, at))
                    .filter(|&ink| ink > self.explains(at, blur))
                    .unwrap_or(0.0)
            };
            let across = ways.map(|way| {
                other(at + way * (reach - offset)).min(other(at - way * (reach + offset)))
            });
            (index, across.into_iter().filter(|&ink| ink <= mended).fold(0.0, f32::max))
        };
        for (index, ink) in Vec::from_iter(wiped.iter().map(beneath)) {
            sheet.ink.pixels[index] = (255.0 * ink) as u8;
        }
    }
}

/// The share of a mark's ink that may lie so far outside it.
fn fade(outside: f64, blur: f64) -> f32 {
    (1.0 - (outside - 0.8 * PIXEL) / (1.5 * blur)).clamp(0.0, 1.0) as f32
}

/// Takes `strokes` and `fills` out of the ink, and leaves whatever is darker.
pub(super) fn lift(sheet: &mut Sheet, strokes: &[Stroke], fills: &[Fill]) {
    let (thin, broad): (Vec<&Stroke>, Vec<_>) =
        strokes.iter().partition(|stroke| stroke.width < THIN);
    thin.iter().for_each(|stroke| stroke.wipe(sheet));
    let mut explained = Vec::new();
    for stroke in broad {
        explained.extend(
            stroke
                .pixels(sheet)
                .into_iter()
                .map(|(index, at)| (index, stroke.explains(at, sheet.blur))),
        );
    }
    for Fill { outline, ink, .. } in fills {
        let near = sheet.each(outline.bounds().inset(0.06 + sheet.blur));
        explained.extend(near.map(|(index, at)| {
            (index, ceiling(*ink) * fade(outline.distance(at) - 0.03, sheet.blur))
        }));
    }
    for (index, ink) in explained {
        if sheet.pixel(Plane::Ink, index) <= ink {
            sheet.ink.pixels[index] = 0;
        }
    }
}
