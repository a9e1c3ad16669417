//! A picture at its own size and at each half of that, so that it can be sampled at any scale.

use std::cell::OnceCell;

use kurbo::{Affine, Point, Vec2};

use super::cell::sides;
use crate::bitmap::Bitmap;

/// No picture that we decode is longer than two to this power.
const LEVELS: usize = 16;

#[derive(Clone)]
pub(crate) struct Pyramid {
    base: Bitmap,
    /// Each is made when it is first needed.
    halves: [OnceCell<Bitmap>; LEVELS],
}

impl Pyramid {
    pub(crate) fn new(base: Bitmap) -> Self {
        Self { base, halves: Default::default() }
    }

    /// The picture, halved so many times.
    pub(crate) fn level(&self, level: usize) -> &Bitmap {
        match level.checked_sub(1) {
            None => &self.base,
            Some(finer) => self.halves[finer].get_or_init(|| self.level(finer).halved()),
        }
    }

    /// The level on which `count` samples along a side of `cell` miss nothing between them.
    pub(super) fn for_cell(&self, cell: Affine, count: usize) -> Sampler<'_> {
        let step = cell.determinant().abs().sqrt() / count as f64;
        let level = ((step / 0.8).log2() as usize).min(LEVELS);
        Sampler { bitmap: self.level(level), scale: 0.5_f64.powi(level as i32) }
    }

    /// The tones of the square round the origin that `cell` places, `N` by `N` and row by row.
    pub(crate) fn straighten<const N: usize>(&self, cell: Affine) -> [[f32; N]; N] {
        let [across, down] = sides(cell).map(|side| side / N as f64);
        let sampler = self.for_cell(cell, N);
        let first = cell * Point::new(-0.5, -0.5) + (across + down) / 2.0;
        std::array::from_fn(|row| sampler.along(first + down * row as f64, across))
    }
}

/// One level of a pyramid, which takes points in the pixels of the whole picture.
pub(super) struct Sampler<'a> {
    bitmap: &'a Bitmap,
    scale: f64,
}

impl Sampler<'_> {
    /// The tones at `N` points from `start` on. Beyond the picture its edge goes on.
    pub(super) fn along<const N: usize>(&self, start: Point, step: Vec2) -> [f32; N] {
        let [x, y] = [start.x, start.y].map(|at| (at * self.scale - 0.5) as f32);
        let [step_x, step_y] = [step.x, step.y].map(|by| (by * self.scale) as f32);
        let Bitmap { width, height, ref pixels } = *self.bitmap;
        let is_inside = |from: f32, by: f32, count: usize| {
            [from, from + by * N as f32].iter().all(|at| (0.01..count as f32 - 1.01).contains(at))
        };
        let mut tones = [0.0; N];
        if !is_inside(x, step_x, width) || !is_inside(y, step_y, height) {
            for (at, tone) in tones.iter_mut().enumerate() {
                *tone = self.bitmap.between(x + step_x * at as f32, y + step_y * at as f32);
            }
            return tones;
        }
        // In fixed point and without clamping, which is three times as fast.
        let [mut x, mut y, step_x, step_y] =
            [x, y, step_x, step_y].map(|value| (value * 65536.0) as i64);
        for tone in &mut tones {
            let square = &pixels[(y >> 16) as usize * width + (x >> 16) as usize..][..width + 2];
            let mix = |a: i64, b: i64, at: i64| 256 * a + (b - a) * (at >> 8 & 255);
            let [upper, lower] =
                [0, width].map(|row| mix(square[row].into(), square[row + 1].into(), x));
            *tone = mix(upper, lower, y) as f32 / 65536.0;
            (x, y) = (x + step_x, y + step_y);
        }
        tones
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn samples_in_fixed_point_are_the_plain_ones() {
        let mut rng = givens_core::testing::rng(1);
        let bitmap = Bitmap::new(40, 30, (0..1200).map(|_| rng.random()).collect()).unwrap();
        for _ in 0..2000 {
            let start = Point::new(rng.random_range(-2.0..42.0), rng.random_range(-2.0..32.0));
            let step = Vec2::new(rng.random_range(-1.5..1.5), rng.random_range(-1.5..1.5));
            let tones = Sampler { bitmap: &bitmap, scale: 1.0 }.along::<8>(start, step);
            for (at, tone) in tones.into_iter().enumerate() {
                let Point { x, y } = start + step * at as f64;
                assert!((tone - bitmap.between(x as f32 - 0.5, y as f32 - 0.5)).abs() < 2.2);
            }
        }
    }
}
