//! The lines round a cell: where each runs, and how heavy it is.
//!
//! A line counts only as far as it runs along the whole side, which no digit does. It may be dark,
//! light, dotted, or just the step between two shades.

use kurbo::{Affine, Point, Vec2};

use super::cell::{placed, sides};
use super::pyramid::{Pyramid, Sampler};

/// The samples across a line, and their distance in cells.
const ACROSS: usize = 25;
const STEP: f64 = 0.025;
const SLOPES: usize = ACROSS - 2;
/// The middles of the thirds of a side lie so far apart, and so many samples out of line at most.
const THIRD: f64 = 0.3;
const SLANT: usize = 2;
/// A line reaches so many samples from its middle.
const REACH: usize = 4;

/// The faintest line of a cell has this share of the contrast of its strongest.
const LEAST_SHARE: f32 = 0.05;
/// Before a cell, and after it.
const WAYS: [f64; 2] = [-1.0, 1.0];

type Profile = [f32; ACROSS];

/// A cell that is moved onto the lines near it.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) cell: Affine,
    /// For each axis, the contrast of the line before it and after it, if that is there.
    pub(super) lines: [[Option<f32>; 2]; 2],
}

/// What runs near one side of a cell.
#[derive(Clone, Copy, Default)]
struct Line {
    /// How far out it lies, in cells, and how much further at its end than at its start.
    shift: f64,
    slant: f64,
    contrast: f32,
    /// The share of all that is there on which its thirds agree.
    agreement: f32,
}

/// How much of a side its line must run along.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lines {
    Whole,
    /// Two of its thirds, since a mark may cover the other.
    Marked,
}

/// Looks for a line of at least `least` contrast near each side of `guess`.
pub(super) fn fit(picture: &Pyramid, guess: Affine, least: f32, lines: Lines) -> Option<Fit> {
    let (sampler, own, middle) = (picture.for_cell(guess, 36), sides(guess), guess * Point::ZERO);
    let shows = |outward: Vec2| picture.level(0).bounds().contains(middle + outward);
    own.iter().all(|&side| shows(side * 0.3) && shows(side * -0.3)).then_some(())?;
    let found = [0, 1].map(|axis| {
        WAYS.map(|way| {
            let outward = own[axis] * way;
            let mut thirds =
                profiles(&sampler, middle + outward / 2.0, outward * STEP, own[1 - axis]);
            if lines == Lines::Marked {
                let [a, b, c] = thirds;
                thirds = [std::array::from_fn(|at| median(a[at], b[at], c[at])); 3];
            }
            line(&thirds)
        })
    });
    let strongest = found.as_flattened().iter().fold(0.0, |most, line| line.contrast.max(most));
    let is_there = |line: &Line| line.contrast >= least.max(LEAST_SHARE * strongest);
    let (mut fitted, mut moved) = (own, middle);
    for axis in 0..2 {
        let mirrored = |line: Line| Line { shift: -line.shift, slant: -line.slant, ..line };
        let (before, after) = match found[axis].map(|line| Some(line).filter(is_there)) {
            [Some(before), Some(after)] => (before, after),
            [Some(before), None] => (before, mirrored(before)),
            [None, Some(after)] => (mirrored(after), after),
            [None, None] => continue,
        };
        moved += own[axis] * (after.shift - before.shift) / 2.0;
        fitted[axis] += own[axis] * (after.shift + before.shift);
        fitted[1 - axis] += own[axis] * (after.slant - before.slant) / 2.0;
    }
    let contrast = |axis: usize, end: usize| match found[axis][end] {
        line if is_there(&line) => Some(line.contrast),
        // A screenshot may be cropped just inside its frame.
        _ => (!shows(own[axis] * WAYS[end] * 0.6)).then_some(f32::INFINITY),
    };
    let lines = [0, 1].map(|axis| [0, 1].map(|end| contrast(axis, end)));
    Some(Fit { cell: placed(moved, fitted), lines })
}

fn median(a: f32, b: f32, c: f32) -> f32 {
    a.min(b).max(a.max(b).min(c))
}

/// The tones across each third of the line that runs `along` through `middle`.
fn profiles(sampler: &Sampler, middle: Point, step: Vec2, along: Vec2) -> [Profile; 3] {
    let start = middle - step * (ACROSS / 2) as f64;
    [-THIRD, 0.0, THIRD].map(|third| {
        let mut sums = [0.0; ACROSS];
        for at in [-0.08, 0.0, 0.08] {
            let row = sampler.along::<ACROSS>(start + along * (third + at), step);
            sums.iter_mut().zip(row).for_each(|(sum, tone)| *sum += tone / 3.0);
        }
        sums
    })
}

/// The line that `profiles` cross. On a bent page it may slant away from the last one.
fn line(profiles: &[Profile; 3]) -> Line {
    let mut slopes = [[0.0; SLOPES + 2 * SLANT]; 3];
    for (slopes, tones) in slopes.iter_mut().zip(profiles) {
        slopes[SLANT..]
            .iter_mut()
            .zip(tones.windows(3))
            .for_each(|(slope, by)| *slope = by[2] - by[0]);
    }
    let mut best = line_at(&slopes, 0);
    if best.agreement < 0.75 {
        for slanted in [-1, 1, -2, 2].map(|slant| line_at(&slopes, slant)) {
            if slanted.agreement > 0.55 && slanted.contrast > 1.2 * best.contrast {
                best = slanted;
            }
        }
    }
    // In grain or in text the thirds agree only by chance, and on little of what they show.
    if best.agreement > 0.3 { best } else { Line::default() }
}

/// The line whose last third lies `slant` samples further out than its middle one.
fn line_at(slopes: &[[f32; SLOPES + 2 * SLANT]; 3], slant: isize) -> Line {
    let third = |at: usize, by: isize| &slopes[at][SLANT.saturating_add_signed(by)..][..SLOPES];
    let thirds = [third(0, -slant), third(1, 0), third(2, slant)];
    let mut agreed = [0.0; SLOPES];
    for (at, slope) in agreed.iter_mut().enumerate() {
        let (a, b, c) = (thirds[0][at], thirds[1][at], thirds[2][at]);
        *slope = a.min(b).min(c).max(0.0) - a.max(b).max(c).min(0.0);
    }
    let round = |at: usize| at - REACH..at + REACH + 1;
    let total = |at: usize| agreed[round(at)].iter().sum::<f32>();
    let (middle, mut best, mut best_score) = (SLOPES / 2, SLOPES / 2, 0.0);
    for at in REACH..SLOPES - REACH {
        // Of two lines the nearer is meant, unless it is far weaker.
        let score = total(at) / (1.0 + (at.abs_diff(middle) as f32 / 4.0).powi(2));
        if score > best_score {
            (best, best_score) = (at, score);
        }
    }
    if best_score == 0.0 {
        return Line::default();
    }
    let centre = |at: usize| round(at).map(|at| at as f32 * agreed[at]).sum::<f32>() / total(at);
    for _ in 0..2 {
        best = ((centre(best) + 0.5) as usize).clamp(REACH, SLOPES - REACH - 1);
    }
    let [a, b, c] =
        thirds.map(|slopes| slopes[round(best)].iter().map(|slope| slope.abs()).sum::<f32>());
    Line {
        shift: (f64::from(centre(best)) - middle as f64) * STEP,
        slant: slant as f64 * STEP / THIRD,
        contrast: total(best) / 4.0,
        agreement: total(best) / median(a, b, c),
    }
}

/// For each axis, the ink between each of `cells` and the one before it, as a width in cells.
pub(crate) fn weights(picture: &Pyramid, cells: &[Affine], columns: usize) -> [Vec<f64>; 2] {
    [(0, 1), (1, columns)].map(|(axis, stride)| {
        let weight = |(index, &cell): (usize, &Affine)| {
            if [index % columns, index / columns][axis] == 0 {
                return 0.0;
            }
            let (before, own) = (cells[index - stride], sides(cell));
            let [from, to] = [
                before * Point::ZERO + sides(before)[axis] * 0.28,
                cell * Point::ZERO - own[axis] * 0.28,
            ];
            let step = (to - from) / (ACROSS - 1) as f64;
            let thirds =
                profiles(&picture.for_cell(cell, 48), from.midpoint(to), step, own[1 - axis]);
            // A large digit may touch a line, but hardly all along it.
            let [a, b, c] = thirds.map(|tones| ink(&tones));
            f64::from(a.min(b).min(c).midpoint(median(a, b, c))) * step.length()
                / own[axis].length()
        };
        cells.iter().enumerate().map(weight).collect()
    })
}

/// How far the tones across a line lie outside those of its two sides, against the light there.
fn ink(tones: &Profile) -> f32 {
    let [before, after] =
        [&tones[..3], &tones[ACROSS - 3..]].map(|side| side.iter().sum::<f32>() / 3.0);
    let (dark, light) = (before.min(after), before.max(after));
    let beyond =
        |by: &dyn Fn(f32) -> f32| tones.iter().map(|&tone| (by(tone) - 1.0).max(0.0)).sum::<f32>();
    (beyond(&|tone| dark - tone) / dark.max(64.0))
        .max(beyond(&|tone| tone - light) / (255.0 - light).max(128.0))
}
