//! The pixels of one cell, as ink on a ground.

use std::ops::Range;

use crate::bitmap::Bitmap;
use crate::canvas::Pixels;
use crate::geometry::Turn;

pub(super) struct Patch {
    /// How far the tone of each pixel lies from the ground, either way.
    pub(super) ink: Bitmap,
    /// The same after a blur, in which the ripples of JPEG cancel.
    pub(super) blurred: Bitmap,
    pub(super) ground: u8,
}

impl Patch {
    /// The cell at `pixels`, set upright and without what is left of its rules.
    pub(super) fn new(canvas: &Bitmap, pixels: Pixels, turn: Turn) -> Option<Self> {
        let tones = cropped(canvas, &pixels)?;
        let width = if turn.is_sideways() { tones.height } else { tones.width };
        let tones = Bitmap::new(
            width,
            tones.pixels.len() / width,
            turn.upright(&tones.pixels, tones.width),
        )?;
        let ground = median(ring(&tones, 0.1));
        let tones = cropped(&tones, &inside_lines(&tones, ground))?;
        let offsets = offsets(&tones, ground);
        let bitmap = |values: &[i16], divisor: u16| {
            let pixels = values.iter().map(|value| (value.unsigned_abs() / divisor).min(255) as u8);
            Bitmap::new(tones.width, tones.height, pixels.collect())
        };
        let blurred =
            bitmap(&summed(&summed(&offsets, 1, tones.width), tones.width, offsets.len()), 9)?;
        Some(Self { ink: bitmap(&offsets, 1)?, blurred, ground })
    }

    /// The strongest ink close to its edge, which in most cells is noise.
    pub(super) fn noise(&self) -> u8 {
        ring(&self.blurred, 0.0).chain(ring(&self.blurred, 0.06)).max().unwrap_or(0)
    }
}

pub(super) fn cropped(bitmap: &Bitmap, [columns, rows]: &Pixels) -> Option<Bitmap> {
    let rows: Vec<&[u8]> = rows.clone().map(|y| &bitmap.row(y)[columns.clone()]).collect();
    Bitmap::new(columns.len(), rows.len(), rows.concat())
}

/// The pixels on a rectangle that lies this share of the size inside the edge.
fn ring(bitmap: &Bitmap, inset: f64) -> impl Iterator<Item = u8> {
    let [(left, right), (top, bottom)] = [bitmap.width, bitmap.height].map(|count| {
        let margin = (count as f64 * inset) as usize;
        (margin, count - 1 - margin)
    });
    let level = [top, bottom].into_iter().flat_map(move |y| &bitmap.row(y)[left..=right]).copied();
    level.chain((top..=bottom).flat_map(move |y| [bitmap.row(y)[left], bitmap.row(y)[right]]))
}

fn median(tones: impl Iterator<Item = u8>) -> u8 {
    let mut tones: Vec<u8> = tones.collect();
    let middle = tones.len() / 2;
    *tones.select_nth_unstable(middle).1
}

/// Leaves out the lines of pixels at the edge that are darker or lighter nearly all along.
fn inside_lines(tones: &Bitmap, ground: u8) -> Pixels {
    let inside = |count: usize, length: usize, tone: &dyn Fn(usize, usize) -> u8| -> Range<usize> {
        let is_rule = |&line: &usize| {
            4 * (0..length).filter(|&at| tone(line, at).abs_diff(ground) > 3).count() >= 3 * length
        };
        let most = count / 8;
        (0..count).take(most).take_while(is_rule).count()
            ..count - (0..count).rev().take(most).take_while(is_rule).count()
    };
    [
        inside(tones.width, tones.height, &|x, y| tones.row(y)[x]),
        inside(tones.height, tones.width, &|y, x| tones.row(y)[x]),
    ]
}

/// Each tone less the ground, which may be a gradient.
fn offsets(tones: &Bitmap, ground: u8) -> Vec<i16> {
    let flat = tones.pixels.iter().map(|&tone| i16::from(tone) - i16::from(ground));
    if 3 * tones.pixels.iter().filter(|&&tone| tone == ground).count() > tones.pixels.len() {
        return flat.collect();
    }
    // The ground is interpolated between the four corners, where a digit seldom reaches.
    let [columns, rows] = [tones.width, tones.height]
        .map(|count| [0..count.div_ceil(5), count - count.div_ceil(5)..count]);
    let corners = rows.map(|rows| {
        columns.clone().map(|columns| {
            let corner = median(rows.clone().flat_map(|y| &tones.row(y)[columns.clone()]).copied());
            if corner.abs_diff(ground) > 24 { 0.0 } else { f32::from(corner) - f32::from(ground) }
        })
    });
    let between = |[a, b]: [f32; 2], at: usize, count: usize| {
        a + (b - a) * ((at as f32 + 0.5) / count as f32 - 0.1) / 0.8
    };
    let slope = (0..tones.height).flat_map(|y| {
        let ends =
            [0, 1].map(|side| between([corners[0][side], corners[1][side]], y, tones.height));
        (0..tones.width).map(move |x| between(ends, x, tones.width) as i16)
    });
    flat.zip(slope).map(|(offset, slope)| offset - slope).collect()
}

/// Adds to each value those `step` before and after it, within runs of `run` values.
fn summed(values: &[i16], step: usize, run: usize) -> Vec<i16> {
    let mut sums = values.to_vec();
    for (sums, values) in sums.chunks_mut(run).zip(values.chunks(run)) {
        sums.iter_mut()
            .zip(values.get(step..).unwrap_or_default())
            .for_each(|(sum, value)| *sum += value);
        sums[step.min(run)..].iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }
    sums
}
