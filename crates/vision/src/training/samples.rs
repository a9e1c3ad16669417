//! Cuts the cells out of pictures of lessons, as the reader would, and writes them for `train.py`.

use std::io::{self, Write};

use kurbo::{Affine, Point, Vec2};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::camera::{Camera, Device};
use super::dice::Dice;
use super::fonts::{self, Fonts};
use super::lesson::{Label, Lesson, SIDE};
use super::sheet::Sheet;
use crate::pixels::cell::placed;
use crate::pixels::{Patch, Pyramid};

/// Writes the cells of so many sheets. Each is its patch, its two strengths, and a byte for each of
/// its content, tens, trim and height in hundredths.
pub fn write_samples(seed: u64, sheets: usize, out: &mut dyn Write) -> io::Result<()> {
    let (rng, fonts, own) =
        (&mut ChaCha8Rng::seed_from_u64(seed), Fonts::load("training"), fonts::own());
    for _ in 0..sheets {
        let camera = Camera::new(rng);
        let sheet = Sheet::new(SIDE, 0.8, &camera, &fonts, rng);
        let own = (camera.pitch < 16.0 && rng.chance(0.5)).then_some(&own);
        let mut lesson = Lesson { sheet, camera: &camera, fonts: &fonts, own, rng };
        let labels = lesson.draw();
        let sheet = lesson.sheet;
        let (picture, view) = camera.take(&sheet.canvas.bitmap, 1.05, 0.12, rng);
        let picture = Pyramid::new(picture);
        let cut = |(middle, mut label): (Point, Label)| {
            let at = |x, y| view.shows(sheet.canvas.transform * (middle + Vec2::new(x, y)));
            let (across, down, middle) =
                (at(0.5, 0.0) - at(-0.5, 0.0), at(0.0, 0.5) - at(0.0, -0.5), at(0.0, 0.0));
            // The lattice is found a little off, and a small digit gets a closer look.
            let slip = if camera.device == Device::Screen { 0.05 } else { 0.09 };
            let is_closer = (0.01..0.4).contains(&label.height) && rng.chance(0.4);
            let zoom = if is_closer { rng.between(0.6, 0.8) } else { 1.0 };
            label.height /= zoom;
            let error = Affine::translate((rng.near(slip), rng.near(slip)))
                * Affine::rotate(rng.near(slip))
                * Affine::scale_non_uniform(zoom + rng.near(slip), zoom + rng.near(slip));
            let cell = placed(middle, [across, down]);
            (Patch::of(&picture, cell * error), label)
        };
        let cells: Vec<_> = sheet.middles().zip(labels).map(cut).collect();
        let contrast = Patch::contrast(cells.iter().map(|(patch, _)| patch));
        for (patch, label) in cells.iter().filter(|(patch, _)| !patch.is_bare(0.0)) {
            let strength = patch.strength(contrast * rng.scale(0.8, 1.15) as f32);
            let inputs = patch.ink.as_flattened().iter().chain(&strength).map(|&value| value as u8);
            let truth = [label.content, label.tens, label.trim as u8, (100.0 * label.height) as u8];
            out.write_all(&Vec::from_iter(inputs.chain(truth)))?;
        }
    }
    Ok(())
}
