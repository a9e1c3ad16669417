//! A decoded picture.

use std::cell::Cell;

use super::bitmap::Bitmap;
use super::geometry::sort_by;
use super::pixels::Pyramid;

/// One pixel in so many is enough to tell a photograph.
const SAMPLING: usize = 13;

pub(crate) struct Picture {
    pub(crate) tones: Pyramid,
    /// Its size may differ from that of the tones.
    pub(crate) opacity: Option<Bitmap>,
    /// True once it is known to hold no grid. Books repeat one ornament on every page.
    pub(crate) lacks_lattice: Cell<bool>,
}

impl Picture {
    pub(crate) fn new(tones: Bitmap, opacity: Option<Bitmap>) -> Self {
        let opacity = opacity.filter(|opacity| opacity.pixels.iter().any(|&value| value < 255));
        Self {
            tones: Pyramid::new(tones.reduced()),
            opacity: opacity.map(Bitmap::reduced),
            lacks_lattice: Cell::new(false),
        }
    }

    /// Its width and height in pixels.
    pub(crate) fn size(&self) -> (usize, usize) {
        let opacity = self.opacity.as_ref().unwrap_or(self.tones.level(0));
        (
            self.tones.level(0).width.max(opacity.width),
            self.tones.level(0).height.max(opacity.height),
        )
    }

    pub(crate) fn footprint(&self) -> usize {
        self.tones.level(0).pixels.len()
            + self.opacity.as_ref().map_or(0, |opacity| opacity.pixels.len())
    }

    /// Its one tone, if it is a solid block. dvips draws each rule as such a picture.
    pub(crate) fn solid_tone(&self) -> Option<u8> {
        (self.opacity.is_none() && self.tones.level(0).is_uniform())
            .then(|| self.tones.level(0).pixels[0])
    }

    /// Whether it lacks the large areas of one tone that a drawing has.
    pub(crate) fn is_photograph(&self) -> bool {
        let mut counts = [0; 256];
        self.tones
            .level(0)
            .pixels
            .iter()
            .step_by(SAMPLING)
            .for_each(|&tone| counts[usize::from(tone)] += 1);
        sort_by(&mut counts, |&count| count as f64);
        counts.iter().rev().take(4).sum::<usize>()
            < self.tones.level(0).pixels.len() / SAMPLING * 2 / 5
    }
}
