//! Grey pixels. A tone is a lightness, from 0 for black to 255 for white.

use kurbo::Rect;

pub(crate) const PAPER: u8 = 255;

/// A larger picture is scaled down to this, which is an A4 page at 360 dpi.
pub(crate) const WORKING_PIXELS: usize = 13_000_000;

/// `over` on `under`, with an opacity from 0 to 255.
pub(crate) fn blend(under: u8, over: u8, opacity: u8) -> u8 {
    let (under, over, opacity) = (u32::from(under), u32::from(over), u32::from(opacity));
    ((over * opacity + under * (255 - opacity) + 127) / 255) as u8
}

/// One byte for each pixel, row by row.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u8>,
}

impl Bitmap {
    pub(crate) fn filled(width: usize, height: usize, value: u8) -> Self {
        Self { width, height, pixels: vec![value; width * height] }
    }

    /// Nothing, unless `pixels` are as many as the size says.
    pub(crate) fn new(width: usize, height: usize, pixels: Vec<u8>) -> Option<Self> {
        (!pixels.is_empty() && pixels.len() == width * height).then_some(Self {
            width,
            height,
            pixels,
        })
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The pixel at fractions of the width and the height.
    pub(crate) fn sample(&self, x: f64, y: f64) -> u8 {
        let index =
            |fraction: f64, count: usize| ((fraction * count as f64) as usize).min(count - 1);
        self.row(index(y, self.height))[index(x, self.width)]
    }

    /// The tone at a point between pixels, whose middles are at whole numbers.
    #[inline]
    pub(crate) fn between(&self, x: f32, y: f32) -> f32 {
        let split = |at: f32, count: usize| {
            let at = at.max(0.0).min((count - 1) as f32);
            (at as u32 as usize, (at as u32 as usize + 1).min(count - 1), at - at as u32 as f32)
        };
        let ((left, right, across), (top, foot, down)) =
            (split(x, self.width), split(y, self.height));
        let [upper, lower] = [top, foot].map(|y| {
            let [a, b] = [left, right].map(|x| f32::from(self.pixels[y * self.width + x]));
            a + (b - a) * across
        });
        upper + (lower - upper) * down
    }

    /// This bitmap with squares of four pixels averaged.
    pub(crate) fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mut pixels = Vec::with_capacity(width * height);
        for y in (0..self.height).step_by(2) {
            let [upper, lower] =
                [y, (y + 1).min(self.height - 1)].map(|y| self.row(y).as_chunks::<2>());
            let sum = |&[a, b]: &[u8; 2]| u16::from(a) + u16::from(b);
            pixels.extend(
                upper.0.iter().zip(lower.0).map(|(a, b)| ((sum(a) + sum(b) + 2) / 4) as u8),
            );
            pixels.extend(upper.1);
        }
        Self { width, height, pixels }
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == self.pixels[0])
    }

    /// This bitmap, halved until it has at most [`WORKING_PIXELS`].
    pub(crate) fn reduced(self) -> Self {
        if self.pixels.len() > WORKING_PIXELS { self.halved().reduced() } else { self }
    }
}
