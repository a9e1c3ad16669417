//! Symbols of a few pixels in our own font, as `/render` draws them in its smallest pictures.
//!
//! Edges say too little at that size. But the font is known, so each symbol can be drawn with as
//! much ink as was found and round the same centre, and compared pixel by pixel.

use std::sync::LazyLock;

use kurbo::Affine;
use rustybuzz::ttf_parser::Face;
use tiny_skia::{FillRule, Mask, Path, Transform};

use super::features::{rasterised, skia_path, to_raster};
use super::likeness::SYMBOLS;
use super::outline::outline;
use crate::geometry::sort_by;

/// Regular and bold.
pub(crate) static FONTS: [&[u8]; 2] = [givens_core::fonts::REGULAR, givens_core::fonts::BOLD];

/// Taller ink is told by its edges.
const MAX_ROWS: usize = 11;
/// The squared difference from the right symbol, as a share of the squared ink, is under this.
const MAX_ERROR: f32 = 0.02;
/// That from any other is so many times as large.
const LEAD: f32 = 2.0;

/// The rasteriser takes four samples to a pixel, which shifts the amount and the centre of so little
/// ink. So the size is varied by up to this share, and the place by so many pixels across and down.
const RANGES: [f32; 3] = [0.12, 0.3, 0.2];
/// The rounds of that search: the share of the ranges, and the error under which it is worth making.
const ROUNDS: [(f32, f32); 3] = [(1.0, 0.3), (0.4, 0.12), (0.2, 0.06)];

/// Each symbol round its centre of gravity, at the size at which its ink covers an area of 1.
static STAMPS: LazyLock<Vec<(char, Path)>> = LazyLock::new(|| {
    const SIZE: f64 = 96.0;
    let faces = FONTS.map(|file| Face::parse(file, 0).expect("the bundled font is sound"));
    let stamp = |face: &Face, symbol: char| {
        let outline = outline(face, face.glyph_index(symbol)?);
        let (ink, width) = rasterised(&outline, SIZE, 0.0);
        let [x, y, area] = centre(&ink, width, 255.0).map(f64::from);
        let centred = Affine::scale(area.sqrt().recip()) * Affine::translate((-x, -y));
        Some((symbol, skia_path(&outline, centred * to_raster(&outline, SIZE, 0.0))?))
    };
    faces
        .iter()
        .flat_map(|face| SYMBOLS.chars().filter_map(move |symbol| stamp(face, symbol)))
        .collect()
});

/// The symbol of `alphabet` that black `ink` on this `ground` is an all but exact picture of.
pub(crate) fn symbol(ink: &[u8], width: usize, ground: u8, alphabet: &str) -> Option<char> {
    let height = Some(ink.len() / width).filter(|&rows| rows <= MAX_ROWS && ground > 127)?;
    let [x, y, area] = centre(ink, width, ground.into());
    // With a margin of a pixel, in which a symbol that is too large shows.
    let mut mask = Mask::new(width as u32 + 2, height as u32 + 2)?;
    let mut found = vec![0.0; mask.data().len()];
    for (at, &amount) in ink.iter().enumerate() {
        found[(at / width + 1) * (width + 2) + at % width + 1] =
            f32::from(amount) * 255.0 / f32::from(ground);
    }
    let energy: f32 = found.iter().map(|amount| amount * amount).sum();
    let mut error = |path: &Path, [size, right, down]: [f32; 3]| {
        let scale = size * area.sqrt();
        let placed = Transform::from_row(scale, 0.0, 0.0, scale, x + 1.0 + right, y + 1.0 + down);
        mask.clear();
        mask.fill_path(path, FillRule::Winding, true, placed);
        let differences =
            mask.data().iter().zip(&found).map(|(&drawn, found)| f32::from(drawn) - found);
        differences.map(|difference| difference * difference).sum::<f32>() / energy
    };
    let stamps = STAMPS.iter().filter(|(symbol, _)| alphabet.contains(*symbol));
    let plain = [1.0, 0.0, 0.0];
    let mut fits: Vec<_> = stamps
        .map(|(symbol, path)| Fit { symbol: *symbol, path, way: plain, error: error(path, plain) })
        .collect();
    let mut rounds = ROUNDS.into_iter();
    loop {
        sort_by(&mut fits, |fit| fit.error.into());
        let &Fit { symbol, error: least, .. } = fits.first()?;
        if least < MAX_ERROR
            && fits.iter().all(|fit| fit.symbol == symbol || fit.error > LEAD * least)
        {
            return Some(symbol);
        }
        let (share, _) = rounds.next().filter(|&(_, worst)| least < worst)?;
        for fit in fits.iter_mut().take(5) {
            let start = fit.way;
            for index in 0..125_u8 {
                let steps =
                    [index / 25, index / 5 % 5, index % 5].map(|step| f32::from(step) / 2.0 - 1.0);
                let way = [0, 1, 2].map(|at| start[at] + share * steps[at] * RANGES[at]);
                let error = error(fit.path, way);
                if error < fit.error {
                    (fit.way, fit.error) = (way, error);
                }
            }
        }
    }
}

/// The best way so far to draw a symbol: its size, and its shift across and down.
struct Fit<'a> {
    symbol: char,
    path: &'a Path,
    way: [f32; 3],
    error: f32,
}

/// The centre of gravity of some ink, and the area that it would cover at `full` strength.
fn centre(ink: &[u8], width: usize, full: f32) -> [f32; 3] {
    let add = |[x, y, area]: [f32; 3], (at, &amount): (usize, &u8)| {
        let (amount, column, row) =
            (f32::from(amount) / full, (at % width) as f32, (at / width) as f32);
        [x + (column + 0.5) * amount, y + (row + 0.5) * amount, area + amount]
    };
    let [x, y, area] = ink.iter().enumerate().fold([0.0; 3], add);
    [x / area, y / area, area]
}
