//! Where the rules of a grid cross.

use kurbo::{Affine, Point, Rect, Vec2};

use crate::geometry::{Span, Turn, quantile};
use crate::lattice::Lattice;
use crate::pixels::View;
use crate::pixels::cell::placed;

/// The samples across a rule, which span half a cell, and those on each hand that lie clear of it.
const ACROSS: usize = 32;
const CLEAR: usize = 6;
/// A rule stands out from its ground by at least so many tones.
const LEAST_CONTRAST: f64 = 4.0;

/// Most cells of a flat page lie no further than this from even rows and columns, in cells.
const FLAT: f64 = 0.025;

/// The corners of the cells on the page, row by row.
pub(super) struct Corners {
    /// How many there are in a row.
    width: usize,
    points: Vec<Point>,
}

impl Corners {
    pub(super) fn of_rules(lattice: &Lattice, view: &View, is_dark: bool) -> Self {
        let lines = |spans: &Vec<Span>| {
            let frame = spans
                .windows(2)
                .map(|pair| pair[0].gap(pair[1]))
                .fold(0.0, f64::max)
                .min(0.08 * lattice.pitch());
            let inner = spans.windows(2).map(|pair| pair[0].end.midpoint(pair[1].start));
            let (first, last) =
                (spans[0].start - frame / 2.0, spans[spans.len() - 1].end + frame / 2.0);
            Vec::from_iter([first].into_iter().chain(inner).chain([last]))
        };
        let [across, down] = lattice.spans.each_ref().map(lines);
        let points = down.iter().flat_map(|&y| across.iter().map(move |&x| Point::new(x, y)));
        let mut corners = Self { width: across.len(), points: points.collect() };
        // Dashes that lie close to a rule were taken for a part of it.
        let is_uneven = |lines: &Vec<f64>| {
            lines.windows(3).any(|by| (by[0] - 2.0 * by[1] + by[2]).abs() > 0.02 * lattice.pitch())
        };
        if is_uneven(&across) || is_uneven(&down) {
            [0, 1, 0, 1].into_iter().for_each(|axis| corners.move_onto_rules(axis, view, is_dark));
        }
        corners
    }

    /// Cages draw single cells of a mesh off their rules, so the rules are found again, starting from
    /// the smooth surface through all the cells.
    pub(super) fn of_mesh(lattice: &Lattice, view: &View, is_dark: bool) -> Self {
        let (columns, rows) = (lattice.columns(), lattice.rows());
        let middles = |row: &[Affine]| Vec::from_iter(row.iter().map(|cell| cell.translation()));
        let surface = |is_bent: bool| {
            let between = |points: Vec<Vec2>| {
                fitted(&points, is_bent, (0..=points.len()).map(|at| at as f64 - 0.5))
            };
            let by_row =
                Vec::from_iter(lattice.mesh.chunks(columns).map(|row| between(middles(row))));
            let column = |at: usize| between(by_row.iter().map(|row| row[at]).collect());
            let by_column = Vec::from_iter((0..=columns).map(column));
            let points =
                (0..=rows).flat_map(|row| by_column.iter().map(move |own| own[row].to_point()));
            Self { width: columns + 1, points: points.collect() }
        };
        let flat = surface(false);
        let misfit = |(at, cell): (usize, &Affine)| {
            let own = flat.cell([at % columns, at / columns].map(|line| line as isize));
            (own.inverse() * cell.translation().to_point()).to_vec2().length()
        };
        let is_bent = quantile(lattice.mesh.iter().enumerate().map(misfit), 0.5) > FLAT;
        let mut corners = if is_bent { surface(true) } else { flat };
        [0, 1, 0, 1].into_iter().for_each(|axis| corners.move_onto_rules(axis, view, is_dark));
        corners
    }

    pub(super) fn upright(self, turn: Turn) -> Self {
        let width = if turn.is_sideways() { self.points.len() / self.width } else { self.width };
        Self { points: turn.upright(&self.points, self.width), width }
    }

    /// The number of columns and of rows of cells.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.width - 1, self.points.len() / self.width - 1]
    }

    /// The corner in this column and row, which may lie beyond the grid.
    pub(super) fn at(&self, place: [isize; 2]) -> Point {
        for (axis, last) in self.size().into_iter().enumerate() {
            let edge = place[axis].clamp(0, last as isize);
            if edge != place[axis] {
                let on =
                    |line| self.at(if axis == 0 { [line, place[1]] } else { [place[0], line] });
                return on(edge) + (on(edge) - on(2 * edge - place[axis]));
            }
        }
        self.points[place[1] as usize * self.width + place[0] as usize]
    }

    /// The transform that places the cell in this column and row.
    pub(super) fn cell(&self, [column, row]: [isize; 2]) -> Affine {
        let [a, b, c, d] =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| self.at([column + x, row + y]));
        placed(
            a.midpoint(d).midpoint(b.midpoint(c)),
            [(b - a + (d - c)) / 2.0, (c - a + (d - b)) / 2.0],
        )
    }

    /// Moves each corner along `axis` onto the rule that the edges near it show.
    fn move_onto_rules(&mut self, axis: usize, view: &View, is_dark: bool) {
        let (lines, edges, width) = (self.size()[axis], self.size()[1 - axis], self.width);
        let index =
            |line: usize, at: usize| if axis == 0 { at * width + line } else { line * width + at };
        let before = self.points.clone();

        for line in 0..=lines {
            let step =
                |at: usize| before[index(line.max(1), at)] - before[index(line.max(1) - 1, at)];
            let ridge = |at: usize| {
                let [from, to] = [at, at + 1].map(|at| before[index(line, at)]);
                let strip = placed(from.midpoint(to), [step(at) / 2.0, to - from]);
                ridge(&tones(view, view.from_page * strip, view.picture.level(0).bounds(), is_dark))
            };
            let ridges = Vec::from_iter((0..edges).map(ridge));
            let shifts = Vec::from_iter(
                (0..=edges).map(|at| shift(&ridges[at.saturating_sub(2)..edges.min(at + 2)])),
            );
            let usual = quantile(shifts.iter().flatten().copied(), 0.5);
            let moved = |(at, shift): (usize, &Option<f64>)| {
                // Fine dots blur into a line, which may be darker than the rule beside it.
                let shift = shift.filter(|own| (own - usual).abs() < 0.05).unwrap_or(usual);
                before[index(line, at)].to_vec2() + step(at) * shift
            };
            let found = Vec::from_iter(shifts.iter().enumerate().map(moved));
            // A rule that is nearly straight is straight.
            let straight = fitted(&found, false, (0..=edges).map(|at| at as f64));
            let misfits = found
                .iter()
                .zip(&straight)
                .map(|(own, other)| (*own - *other).dot(step(0)).abs() / step(0).length_squared());
            let best = if quantile(misfits, 0.7) < FLAT / 3.0 { straight } else { found };
            best.into_iter()
                .enumerate()
                .for_each(|(at, point)| self.points[index(line, at)] = point.to_point());
        }
    }
}

/// The tones of the square that `cell` places in `view`, with dark print on light paper. What lies
/// outside the part that is `shown` is paper.
pub(super) fn tones<const N: usize>(
    view: &View,
    cell: Affine,
    shown: Rect,
    is_dark: bool,
) -> [[f32; N]; N] {
    let mut tones = view.picture.straighten(cell);
    let all = tones.as_flattened_mut();
    if is_dark {
        all.iter_mut().for_each(|tone| *tone = 255.0 - *tone);
    }
    if !shown.contains_rect(cell.transform_rect_bbox(Rect::ZERO.inset(0.5))) {
        let lightest = all.iter().copied().fold(0.0, f32::max);
        for (at, tone) in all.iter_mut().enumerate() {
            let [x, y] = [at % N, at / N].map(|line| (line as f64 + 0.5) / N as f64 - 0.5);
            if !shown.contains(cell * Point::new(x, y)) {
                *tone = lightest;
            }
        }
    }
    tones
}

/// The line that fits evenly spaced `points` best, or the parabola if it `is_bent`, at other `places`.
fn fitted(points: &[Vec2], is_bent: bool, places: impl Iterator<Item = f64>) -> Vec<Vec2> {
    let count = points.len() as f64;
    let terms = |at: f64| {
        let x = at - (count - 1.0) / 2.0;
        [1.0, x, x * x - (count * count - 1.0) / 12.0]
    };
    // These terms are orthogonal, so each is fitted by itself.
    let factors = [0, 1, 2].map(|term| {
        let values = || (0..points.len()).map(|at| terms(at as f64)[term]);
        let sum: Vec2 = values().zip(points).map(|(value, &point)| point * value).sum();
        sum / values().map(|value| value * value).sum::<f64>()
    });
    let point = |at: f64| {
        terms(at).into_iter().zip(factors).take(2 + usize::from(is_bent)).map(|(a, b)| b * a).sum()
    };
    places.map(point).collect()
}

/// How far each place across an edge stands out all along it. Dashes have gaps, and so do not.
fn ridge(tones: &[[f32; ACROSS]; ACROSS]) -> [f64; ACROSS] {
    // A dot or a sign may stand in its middle.
    let rows = || tones[2..11].iter().chain(&tones[21..30]);
    let lightness = |at: usize| rows().map(move |row| f64::from(row[at]));
    let light: [f64; ACROSS] = std::array::from_fn(|at| quantile(lightness(at), 0.8));
    std::array::from_fn(|at| match (at.checked_sub(CLEAR), light.get(at + CLEAR)) {
        (Some(before), Some(after)) => (light[before].min(*after) - light[at]).max(0.0),
        _ => 0.0,
    })
}

/// Where the rule lies that `ridges` share, in cells from their middle.
fn shift(ridges: &[[f64; ACROSS]]) -> Option<f64> {
    let mean: [f64; ACROSS] = std::array::from_fn(|at| {
        ridges.iter().map(|own| own[at]).sum::<f64>() / ridges.len() as f64
    });
    let offset = |at: usize| (at as f64 + 0.5) / ACROSS as f64 / 2.0 - 0.25;
    let score = |at: usize| mean[at] / (1.0 + (offset(at) / 0.06).powi(2));
    let peak = (0..ACROSS).max_by(|&a, &b| score(a).total_cmp(&score(b)))?;
    let is_on = |at: &usize| mean[*at] > 0.4 * mean[peak];
    let run = || (0..peak).rev().take_while(is_on).chain((peak..ACROSS).take_while(is_on));
    (mean[peak] >= LEAST_CONTRAST).then(|| {
        run().map(|at| offset(at) * mean[at]).sum::<f64>() / run().map(|at| mean[at]).sum::<f64>()
    })
}
