//! Grey pixels. A tone is a lightness, from 0 for black to 255 for white.

use std::cell::Cell;

use super::geometry::sort_by;

pub(crate) const PAPER: u8 = 255;

/// A larger picture is scaled down to this, which is an A4 page at 360 dpi.
pub(crate) const WORKING_PIXELS: usize = 13_000_000;

/// One pixel in so many is enough to tell a photograph.
const SAMPLING: usize = 13;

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
    pub pixels: Vec<u8>,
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

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The pixel at fractions of the width and the height.
    pub(crate) fn sample(&self, x: f64, y: f64) -> u8 {
        let index =
            |fraction: f64, count: usize| ((fraction * count as f64) as usize).min(count - 1);
        self.row(index(y, self.height))[index(x, self.width)]
    }

    fn is_uniform(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == self.pixels[0])
    }

    /// This bitmap with squares of pixels averaged, so that it has at most [`WORKING_PIXELS`].
    fn reduced(self) -> Self {
        let factor = (self.pixels.len() as f64 / WORKING_PIXELS as f64).sqrt().ceil() as usize;
        if factor <= 1 {
            return self;
        }
        let (width, height) = (self.width.div_ceil(factor), self.height.div_ceil(factor));
        let mut pixels = Vec::with_capacity(width * height);
        for band in self.pixels.chunks(factor * self.width) {
            pixels.extend((0..self.width).step_by(factor).map(|left| {
                let columns = left..(left + factor).min(self.width);
                let square = band.chunks(self.width).flat_map(|row| &row[columns.clone()]);
                let count = columns.len() * band.len() / self.width;
                (square.map(|&pixel| usize::from(pixel)).sum::<usize>() / count) as u8
            }));
        }
        Self { width, height, pixels }
    }
}

/// A decoded picture.
pub(crate) struct Picture {
    pub(crate) tones: Bitmap,
    /// Its size may differ from that of the tones.
    pub(crate) opacity: Option<Bitmap>,
    /// Set once it was searched in vain, as an ornament on every page of a book is.
    pub(crate) lacks_lattice: Cell<bool>,
}

impl Picture {
    pub(crate) fn new(tones: Bitmap, opacity: Option<Bitmap>) -> Self {
        let opacity = opacity.filter(|opacity| opacity.pixels.iter().any(|&value| value < 255));
        Self {
            tones: tones.reduced(),
            opacity: opacity.map(Bitmap::reduced),
            lacks_lattice: Cell::new(false),
        }
    }

    /// Its width and height in pixels.
    pub(crate) fn size(&self) -> (usize, usize) {
        let opacity = self.opacity.as_ref().unwrap_or(&self.tones);
        (self.tones.width.max(opacity.width), self.tones.height.max(opacity.height))
    }

    pub(crate) fn footprint(&self) -> usize {
        self.tones.pixels.len() + self.opacity.as_ref().map_or(0, |opacity| opacity.pixels.len())
    }

    /// Its one tone, if it is a solid block. dvips draws each rule as such a picture.
    pub(crate) fn solid_tone(&self) -> Option<u8> {
        (self.opacity.is_none() && self.tones.is_uniform()).then(|| self.tones.pixels[0])
    }

    /// Whether it lacks the large areas of one tone that a drawing has.
    pub(crate) fn is_photograph(&self) -> bool {
        let mut counts = [0; 256];
        self.tones.pixels.iter().step_by(SAMPLING).for_each(|&tone| counts[usize::from(tone)] += 1);
        sort_by(&mut counts, |&count| count as f64);
        counts.iter().rev().take(4).sum::<usize>() < self.tones.pixels.len() / SAMPLING * 2 / 5
    }

    /// Whether most pixels differ from the next.
    pub(crate) fn is_grainy(&self) -> bool {
        let pairs = self.tones.pixels.windows(2).step_by(SAMPLING);
        2 * pairs.clone().filter(|pair| pair[0] != pair[1]).count() > pairs.len()
    }
}
