//! The glyphs that stand for the digits.

use std::collections::HashMap;

use givens_core::grid::symbol;
use rustybuzz::ttf_parser::GlyphId;

use super::Figure;
use super::error::{RenderError, UserText};
use super::font::{GlyphRun, Weight};

/// The size of a digit for a cell of side 1, where there is room to choose.
const USUAL_SIZE: f32 = 0.62;
/// The most that the size of a digit, and its width, may take of a cell.
const LARGEST_SIZE: f32 = 0.78;
const LARGEST_WIDTH: f32 = 0.82;

/// One glyph for each digit, in both weights.
pub(crate) struct DigitGlyphs {
    runs: Vec<[GlyphRun; 2]>,
    /// Those of the figures that have symbols of their own.
    own: HashMap<Vec<char>, Self>,
}

impl DigitGlyphs {
    /// The symbols that `figures` need: those `named`, or the usual ones.
    pub(crate) fn new(named: Option<&[char]>, figures: &[Figure]) -> Result<Self, RenderError> {
        let sides = figures.iter().map(|figure| figure.grid.shape().side());
        let count = sides.clone().max().unwrap_or(0);
        let usual: Vec<char> = (1..=count).map(|digit| char::from(symbol(digit))).collect();
        let characters = named.unwrap_or(&usual);
        let named = characters.len();
        if let Some((case, side)) = (1..).zip(sides).find(|&(_, side)| usize::from(side) > named) {
            return Err(RenderError::TooFewSymbols { case, side, named });
        }
        let mut glyphs = Self::shaped(&characters[..usize::from(count)])?;
        for own in figures.iter().filter_map(|figure| figure.symbols.as_ref()) {
            if !glyphs.own.contains_key(own) {
                glyphs.own.insert(own.clone(), Self::shaped(own)?);
            }
        }
        Ok(glyphs)
    }

    fn shaped(characters: &[char]) -> Result<Self, RenderError> {
        let both = |&c: &char| Ok([visible(c, Weight::Regular)?, visible(c, Weight::Bold)?]);
        let runs: Result<_, RenderError> = characters.iter().map(both).collect();
        Ok(Self { runs: runs?, own: HashMap::new() })
    }

    /// The glyphs in which `figure` is drawn.
    pub(crate) fn of(&self, figure: &Figure) -> &Self {
        figure.symbols.as_ref().and_then(|own| self.own.get(own)).unwrap_or(self)
    }

    pub(crate) fn get(&self, digit: u8, weight: Weight) -> &GlyphRun {
        &self.runs[usize::from(digit) - 1][weight as usize]
    }

    /// The largest size at which the first `side` symbols stay clear of the rules of a `cell`.
    pub(crate) fn largest_size(&self, side: u8, cell: f32) -> f32 {
        let widths = self.runs[..usize::from(side)].iter().flatten().map(GlyphRun::width);
        cell * LARGEST_SIZE.min(LARGEST_WIDTH / widths.fold(0.0, f32::max))
    }

    /// The size that suits a `share` of a `cell`, raised towards `least` as far as there is room.
    pub(crate) fn size(&self, side: u8, cell: f32, share: f32, least: f32) -> f32 {
        (cell * share * USUAL_SIZE).max(least).min(self.largest_size(side, cell))
    }
}

/// Refuses a symbol without ink, such as a space, since its cell would look blank.
fn visible(character: char, weight: Weight) -> Result<GlyphRun, RenderError> {
    let has_ink = |id| weight.face().glyph_bounding_box(GlyphId(id)).is_some();
    let run = GlyphRun::new(&character.to_string(), weight).ok();
    run.filter(|run| run.width() > 0.0 && has_ink(run.glyphs[0].id))
        .ok_or(UserText::Symbols.lacks(character))
}
