//! Reads degraded puzzles in fonts that the network has not seen, and counts how they come out.

use kurbo::{Affine, Point, Rect, Vec2};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use givens_core::printed::{Expected, PrintedCells, PrintedPage};

use super::camera::{Camera, Device};
use super::dice::Dice;
use super::fonts::Fonts;
use super::sheet::Sheet;
use crate::bitmap::Bitmap;
use crate::input::picture_page;
use crate::page;
use crate::picture::Picture;

/// How many pictures came out each way.
#[derive(Debug, Default)]
pub struct Tally {
    pub exact: usize,
    /// Those whose grid was an error, or in doubt.
    pub refused: usize,
    /// Those in which no grid was found, which is an error too where a picture is sent alone.
    pub missed: usize,
    /// The seeds of those that gave other digits without an error.
    pub wrong: Vec<u64>,
}

/// Tries one picture for each of so many seeds, from `first` on.
pub fn trial(first: u64, count: u64) -> Tally {
    let (fonts, mut tally) = (Fonts::load("held-out"), Tally::default());
    for seed in first..first + count {
        let (picture, truth) = puzzle(&fonts, &mut ChaCha8Rng::seed_from_u64(seed));

        let read = page::read(&picture_page(Picture::new(picture, None)), &Expected::default());
        match &readings(&read)[..] {
            [] => tally.missed += 1,
            [Some(text)] if *text == truth => tally.exact += 1,
            all if all.contains(&None) => tally.refused += 1,
            _ => tally.wrong.push(seed),
        }
    }
    tally
}

/// The cells of each grid, unless it is an error.
fn readings(page: &PrintedPage) -> Vec<Option<&str>> {
    let cells = page.grids().map(|grid| grid.cells.as_ref().ok().filter(|_| !grid.is_cut));
    cells
        .map(|cells| {
            cells
                .filter(|cells| cells.doubts.is_empty() && fits_its_side(cells))
                .map(|cells| &*cells.text)
        })
        .collect()
}

/// The reader refuses a grid that is not square, or has a number above its side.
fn fits_its_side(cells: &PrintedCells) -> bool {
    let mut numbers = cells.text.split(',').filter_map(|cell| cell.parse::<u8>().ok());
    cells.columns == cells.rows && numbers.all(|number| number <= cells.rows)
}

/// A picture of a grid between two lines of text, and its cells. The digits are random, so that no
/// rule of sudoku could help.
fn puzzle(fonts: &Fonts, rng: &mut ChaCha8Rng) -> (Bitmap, String) {
    let camera = Camera::new(rng);
    let mut sheet = Sheet::new(9, 1.2, &camera, fonts, rng);
    let (font, share) = (fonts.any(rng), rng.pick(&[0.3, 0.35, 0.4, 0.45, 1.0]));
    let height = rng.between(0.42, 0.7).max(camera.least_height());
    let shade = sheet.tone(if camera.device != Device::Scan && rng.chance(0.25) {
        rng.between(0.05, 0.25)
    } else {
        0.0
    });
    for corner in [(0.0, 0.0), (6.0, 0.0), (3.0, 3.0), (0.0, 6.0), (6.0, 6.0)] {
        sheet.fill(&Rect::from_origin_size(corner, (3.0, 3.0)), shade);
    }
    sheet.rule(rng);
    let mut cell = |middle: Point| {
        let digit = String::from_iter(rng.chance(share).then(|| rng.letter("123456789")));
        sheet.write(
            font,
            &digit,
            middle + Vec2::new(rng.near(0.03), rng.near(0.03)),
            height,
            sheet.ink,
        );
        digit
    };
    let cells = Vec::from_iter(
        (0..81).map(|at| cell(Point::new(f64::from(at % 9) + 0.5, f64::from(at / 9) + 0.5))),
    );
    for y in [-0.7, 9.6] {
        let words: String = (0..30).map(|_| rng.letter("aeioudhklnrstSEP")).collect();
        let line =
            Affine::translate((4.5, y)) * Affine::scale(rng.between(0.2, 0.35)) * font.set(&words);
        sheet.fill(&line, sheet.ink);
    }
    (camera.take(&sheet.canvas.bitmap, 1.25, 0.6, rng).0, cells.join(","))
}
