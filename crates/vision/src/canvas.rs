//! Paints marks into pixels, which shows what a reader would see where marks overlap or are clipped.

use std::ops::Range;

use kurbo::{Affine, Point, Rect};
use tiny_skia::{FillRule, LineJoin, Mask, Stroke, Transform};

use super::bitmap::{Bitmap, PAPER, WORKING_PIXELS, blend};
use super::geometry::Axis;
use super::outline::skia_path;
use super::picture::Picture;
use super::scene::{Area, Form, Ink, Mark};

/// A painted part of a page.
pub(crate) struct Canvas {
    pub(crate) bitmap: Bitmap,
    /// From the page to pixels.
    pub(crate) transform: Affine,
}

/// The columns and the rows of some pixels.
type Pixels = [Range<usize>; 2];

impl Canvas {
    /// White paper for `area`, with about so many pixels to a unit of length on each axis.
    pub(crate) fn new(area: Rect, density: [f64; 2]) -> Self {
        let wanted = (area.width() * density[0] + 1.0) * (area.height() * density[1] + 1.0);
        let reduction = (wanted / (1.1 * WORKING_PIXELS as f64)).sqrt().max(1.0);
        let [x, y] = density.map(|density| density / reduction);
        let count = |length: f64| (length.round() as usize).clamp(1, 1 << 15);
        Self {
            bitmap: Bitmap::filled(count(area.width() * x), count(area.height() * y), PAPER),
            transform: Affine::scale_non_uniform(x, y)
                * Affine::translate(-area.origin().to_vec2()),
        }
    }

    /// The pixels whose centres lie in `rect`, once it has grown by `margin` pixels.
    fn pixels(&self, rect: Rect, margin: f64) -> Pixels {
        let rect = self.transform.transform_rect_bbox(rect).inflate(margin, margin);
        [(Axis::X, self.bitmap.width), (Axis::Y, self.bitmap.height)].map(|(axis, count)| {
            let span = axis.span(rect);
            let [start, end] = [span.start, span.end].map(|at| (at.round() as usize).min(count));
            start..end.max(start)
        })
    }

    /// Paints a mark as a reader sees it on `page`.
    pub(crate) fn paint(&mut self, mark: &Mark, page: Rect) {
        let window = self.pixels(mark.clip.bounds.intersect(page), 0.0);
        self.paint_within(mark, window, &mark.clip.areas);
    }

    pub(crate) fn paint_unclipped(&mut self, mark: &Mark) {
        self.paint_within(mark, [0..self.bitmap.width, 0..self.bitmap.height], &[]);
    }

    fn paint_within(&mut self, mark: &Mark, window: Pixels, clips: &[std::rc::Rc<Area>]) {
        let own = self.pixels(mark.bounds, 1.0);
        let [columns, rows] =
            [0, 1].map(|at| own[at].start.max(window[at].start)..own[at].end.min(window[at].end));
        let Some(mut mask) = Mask::new(columns.len() as u32, rows.len() as u32) else { return };
        let to_mask =
            Affine::translate((-(columns.start as f64), -(rows.start as f64))) * self.transform;
        let tones = cover(&mut mask, mark, to_mask);
        for area in clips {
            if let Some(path) = skia_path(&area.path, to_mask) {
                mask.intersect_path(&path, fill_rule(area), true, Transform::identity());
            }
        }
        for (y, coverage) in mask.data().chunks(columns.len()).enumerate() {
            let row = &mut self.bitmap.pixels[(rows.start + y) * self.bitmap.width..];
            for (x, (pixel, &coverage)) in row[columns.clone()].iter_mut().zip(coverage).enumerate()
            {
                let tone =
                    tones.as_ref().map_or(mark.ink.tone, |tones| tones[y * columns.len() + x]);
                *pixel = match coverage {
                    0 => continue,
                    255 if mark.ink.is_opaque() => tone,
                    _ => blend(*pixel, Ink { tone, ..mark.ink }.on(*pixel), coverage),
                };
            }
        }
    }
}

fn fill_rule(area: &Area) -> FillRule {
    if area.is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

/// Sets how much of each pixel a mark covers. For a picture it also gives their tones.
fn cover(mask: &mut Mask, mark: &Mark, to_mask: Affine) -> Option<Vec<u8>> {
    let (path, ruled) = match &mark.form {
        Form::Block => {
            cover_block(mask, to_mask.transform_rect_bbox(mark.bounds));
            return None;
        }
        Form::Picture(picture, placed) => return Some(resample(mask, picture, to_mask * *placed)),
        Form::Fill(area) => (skia_path(&area.path, to_mask)?, fill_rule(area)),
        Form::Glyph(glyph, placed) => {
            (skia_path(&glyph.outline, to_mask * *placed)?, FillRule::Winding)
        }
        Form::Stroke(path, width) => {
            let width = (width * to_mask.determinant().sqrt()).max(0.5) as f32;
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            (skia_path(path, to_mask)?.stroke(&stroke, 1.0)?, FillRule::Winding)
        }
    };
    mask.fill_path(&path, ruled, true, Transform::identity());
    None
}

/// Exact, where a path is sampled four times in a pixel and a hairline could slip through.
fn cover_block(mask: &mut Mask, block: Rect) {
    let share = |pixel: usize, start: f64, end: f64| {
        (end.min(pixel as f64 + 1.0) - start.max(pixel as f64)).max(0.0)
    };
    let across: Vec<f64> =
        (0..mask.width() as usize).map(|x| share(x, block.x0, block.x1)).collect();
    for (y, row) in mask.data_mut().chunks_mut(across.len()).enumerate() {
        let down = 255.0 * share(y, block.y0, block.y1);
        row.iter_mut()
            .zip(&across)
            .for_each(|(pixel, across)| *pixel = (across * down + 0.5) as u8);
    }
}

/// The tones of a picture under the pixels of `mask`, which is given its opacity.
fn resample(mask: &mut Mask, picture: &Picture, placed: Affine) -> Vec<u8> {
    let size = (mask.width() as usize, mask.height() as usize);
    let to_unit = placed.inverse();
    let solid = Bitmap::filled(1, 1, 255);
    let opacity = averaged(picture.opacity.as_ref().unwrap_or(&solid), to_unit, size, Some(0));
    mask.data_mut().copy_from_slice(&opacity);
    averaged(picture.tones.level(0), to_unit, size, None)
}

/// The mean of `source` under each pixel. Beyond its edge lies `outside`, or else the edge goes on.
fn averaged(
    source: &Bitmap,
    to_unit: Affine,
    (width, height): (usize, usize),
    outside: Option<u8>,
) -> Vec<u8> {
    let to_source = Affine::scale_non_uniform(source.width as f64, source.height as f64) * to_unit;
    let [a, b, c, d, ..] = to_source.as_coeffs();
    let samples = ((a.hypot(b).max(c.hypot(d)) - 0.05).ceil() as usize).clamp(1, 8);
    // In fixed point, with 32 bits after the point.
    let fixed = |value: f64| (value.clamp(-1e4, 1e5) * 4_294_967_296.0) as i64;
    let (last_x, last_y) = (source.width as i64 - 1, source.height as i64 - 1);
    let (step_x, step_y) = (fixed(a), fixed(b));
    let mut pixels = Vec::with_capacity(width * height);
    let mut sums = vec![0_u16; width];
    for row in 0..height {
        sums.fill(0);
        for sample in 0..samples * samples {
            let offset = |index: usize| (index as f64 + 0.5) / samples as f64;
            let start = to_source
                * Point::new(offset(sample % samples), row as f64 + offset(sample / samples));
            let (mut at_x, mut at_y) = (fixed(start.x), fixed(start.y));
            for sum in &mut sums {
                let (x, y) = (at_x >> 32, at_y >> 32);
                let (near_x, near_y) = (x.clamp(0, last_x), y.clamp(0, last_y));
                let nearest = source.pixels[near_y as usize * source.width + near_x as usize];
                *sum +=
                    u16::from(outside.filter(|_| (x, y) != (near_x, near_y)).unwrap_or(nearest));
                (at_x, at_y) = (at_x + step_x, at_y + step_y);
            }
        }
        let share = (1_u32 << 16).div_ceil((samples * samples) as u32);
        pixels.extend(sums.iter().map(|&sum| ((u32::from(sum) * share) >> 16) as u8));
    }
    pixels
}

/// The pixels that a picture has to a unit of length, on each axis of the page.
pub(crate) fn density(mark: &Mark) -> Option<[f64; 2]> {
    let Form::Picture(picture, placed) = &mark.form else { return None };
    let ((width, height), [a, b, ..]) = (picture.size(), placed.as_coeffs());
    let (across, down) = if a.abs() >= b.abs() { (width, height) } else { (height, width) };
    Some([across as f64 / mark.bounds.width(), down as f64 / mark.bounds.height()])
}
