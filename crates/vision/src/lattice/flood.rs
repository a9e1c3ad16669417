//! The cells of a picture, as areas of one tone, and the weight of the wall between two cells.
//!
//! This needs to know neither the size of a cell nor whether its lines are dark or light.

use kurbo::Rect;

use super::table::{Table, is_cell};
use crate::bitmap::Bitmap;
use crate::canvas::Canvas;
use crate::geometry::{Axis, Span, quantile};

/// The bounds of each roughly rectangular area whose tones lie within `tolerance` of one another.
pub(super) fn cells(bitmap: &Bitmap, tolerance: u8) -> Vec<Rect> {
    let Bitmap { width, height, ref pixels } = *bitmap;
    let mut flood =
        Flood { bitmap, tolerance, is_taken: vec![false; pixels.len()], seeds: Vec::new() };
    let mut cells = Vec::new();
    // The smallest cell is hit by every second pixel of every second row.
    for y in (1..height.saturating_sub(1)).step_by(2) {
        for index in (y * width + 1..(y + 1) * width - 1).step_by(2) {
            // On the blur of an edge the tone would admit both a cell and its line.
            let is_like = |other: usize| pixels[other].abs_diff(pixels[index]) <= tolerance / 4;
            if !flood.is_taken[index]
                && [index - 1, index + 1, index - width, index + width].into_iter().all(is_like)
            {
                let (bounds, count) = flood.spread(index % width, y);
                if is_cell(bounds) && count as f64 >= 0.3 * bounds.area() {
                    cells.push(bounds);
                }
            }
        }
    }
    cells
}

struct Flood<'a> {
    bitmap: &'a Bitmap,
    tolerance: u8,
    is_taken: Vec<bool>,
    seeds: Vec<(usize, usize)>,
}

impl Flood<'_> {
    /// Takes the area round a pixel a row at a time, and gives its bounds and its size.
    fn spread(&mut self, x: usize, y: usize) -> (Rect, usize) {
        let (&Bitmap { width, height, .. }, tone) = (self.bitmap, self.bitmap.row(y)[x]);
        let is_free =
            |(&pixel, &is_taken): (&u8, &bool)| !is_taken && pixel.abs_diff(tone) <= self.tolerance;
        let (mut bounds, mut count) = (Rect::new(x as f64, y as f64, x as f64, y as f64), 0);
        self.seeds.push((x, y));
        while let Some((x, y)) = self.seeds.pop() {
            let (row, taken) = (self.bitmap.row(y), &mut self.is_taken[y * width..][..width]);
            if taken[x] {
                continue;
            }
            let left =
                x - row[..x].iter().zip(&taken[..x]).rev().take_while(|&at| is_free(at)).count();
            let right = x + row[x..].iter().zip(&taken[x..]).take_while(|&at| is_free(at)).count();
            taken[left..right].fill(true);
            bounds = bounds.union(Rect::new(left as f64, y as f64, right as f64, y as f64 + 1.0));
            count += right - left;
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
                let taken = &self.is_taken[y * width..][left..right];
                if !taken.contains(&false) {
                    continue;
                }
                let mut was_free = false;
                for (x, at) in (left..).zip(self.bitmap.row(y)[left..right].iter().zip(taken)) {
                    if is_free(at) && !was_free {
                        self.seeds.push((x, y));
                    }
                    was_free = is_free(at);
                }
            }
        }
        (bounds, count)
    }
}

/// The bitmap with all that is dark grown by `radius`, which closes the gaps of dotted lines.
pub(super) fn thickened(bitmap: &Bitmap, radius: usize) -> Bitmap {
    let mut thick = bitmap.clone();
    for shift in [1, bitmap.width] {
        for _ in 0..radius {
            let before = thick.pixels.clone();
            let later = before.get(shift..).unwrap_or_default();
            thick
                .pixels
                .iter_mut()
                .zip(later)
                .for_each(|(pixel, &other)| *pixel = other.min(*pixel));
            thick
                .pixels
                .iter_mut()
                .skip(shift)
                .zip(before)
                .for_each(|(pixel, other)| *pixel = other.min(*pixel));
        }
    }
    thick
}

/// For each axis, the ink between each cell and the one before it. If a `ground` is given, the
/// weight is NaN unless both cells have that tone.
pub(super) fn weights(table: &Table, canvas: &Canvas, ground: Option<f64>) -> [Vec<f64>; 2] {
    let columns = table.spans[0].len();
    Axis::BOTH.map(|axis| {
        let (own, other) = (&table.spans[axis as usize], &table.spans[axis.other() as usize]);
        let weight = |index: usize| {
            let at = [index % columns, index / columns];
            let (after, along) = (at[axis as usize], other[at[axis.other() as usize]]);
            let Some(before) = after.checked_sub(1) else { return 0.0 };
            let across =
                Span::new(own[before].part(0.0, 0.87).end, own[after].part(0.13, 1.0).start);
            // A large digit may touch a wall, but hardly all along it.
            let strips = [(0.08, 0.3), (0.4, 0.6), (0.7, 0.92)].map(|(from, to)| {
                ink_across(canvas, axis, axis.rect(across, along.part(from, to)), ground)
            });
            strips.into_iter().fold(f64::NAN, f64::min)
        };
        (0..table.has_cell.len()).map(weight).collect()
    })
}

/// The median tone of the table's part of the canvas.
pub(super) fn ground(table: &Table, canvas: &Canvas) -> f64 {
    let [columns, rows] = canvas.pixels(table.bounds(), 0.0);
    let tones =
        rows.step_by(3).flat_map(|y| canvas.bitmap.row(y)[columns.clone()].iter().step_by(3));
    quantile(tones.map(|&tone| tone.into()), 0.5)
}

/// Sums how far the tones across a strip lie outside those of its two ends.
fn ink_across(canvas: &Canvas, axis: Axis, strip: Rect, ground: Option<f64>) -> f64 {
    let pixels = canvas.pixels(strip, 0.5);
    let (across, along) = (pixels[axis as usize].clone(), &pixels[axis.other() as usize]);
    let mean = |at: usize| {
        let tone = |other| match axis {
            Axis::X => canvas.bitmap.row(other)[at],
            Axis::Y => canvas.bitmap.row(at)[other],
        };
        along.clone().map(|other| f64::from(tone(other))).sum::<f64>() / along.len().max(1) as f64
    };
    let profile: Vec<f64> = across.map(mean).collect();
    let end = profile.len().min((profile.len() / 5).max(1));
    let [a, b] = [&profile[..end], &profile[profile.len() - end..]]
        .map(|end| quantile(end.iter().copied(), 0.5));
    if ground.is_some_and(|ground| (a - ground).abs().max((b - ground).abs()) > 12.0) {
        return f64::NAN;
    }
    // Less a little, for the ripples that JPEG leaves beside a line.
    profile.iter().map(|&tone| ((a.min(b) - tone).max(tone - a.max(b)) - 4.0).max(0.0)).sum::<f64>()
        / 255.0
}
