//! The open fonts of `training/fonts.tsv`.

use kurbo::{Affine, BezPath, Shape as _};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::Face;

use super::dice::Dice;
use crate::outline::{FONTS, outline};

/// The outlines of ASCII, with `y` downwards and the digit 8 one unit high.
pub(super) struct Font(FxHashMap<char, BezPath>);

impl Font {
    fn parse(file: &[u8]) -> Self {
        let face = Face::parse(file, 0).expect("a listed font is sound");
        let of = |symbol: char| Some(outline(&face, face.glyph_index(symbol)?));
        let unit = of('8').expect("a listed font has digits").bounding_box().height().recip();
        let scaled = |symbol| Some((symbol, Affine::scale_non_uniform(unit, -unit) * of(symbol)?));
        Self(('!'..='~').filter_map(scaled).collect())
    }

    /// `text` with its middle at the origin.
    pub(super) fn set(&self, text: &str) -> BezPath {
        let (mut line, mut end) = (BezPath::new(), 0.0);
        for glyph in text.chars().filter_map(|symbol| self.0.get(&symbol)) {
            let bounds = glyph.bounding_box();
            line.extend(Affine::translate((end - bounds.x0, 0.0)) * glyph);
            end += bounds.width() + 0.12;
        }
        Affine::translate(-line.bounding_box().center().to_vec2()) * line
    }
}

/// The fonts of one use, each as often as its weight says.
pub(super) struct Fonts {
    fonts: Vec<Font>,
    weighted: Vec<usize>,
}

impl Fonts {
    pub(super) fn load(wanted: &str) -> Self {
        let rows = include_str!("../../training/fonts.tsv").lines();
        let (mut fonts, mut weighted) = (Vec::new(), Vec::new());
        for row in rows.map(|row| Vec::from_iter(row.split('\t'))).filter(|row| row[0] == wanted) {
            let &[_, package, file, weight] = &row[..] else { panic!("{row:?} is no font") };
            let file = std::fs::read(file).unwrap_or_else(|_| panic!("install {package}"));
            weighted.extend(vec![fonts.len(); weight.parse().expect("a weight is a number")]);
            fonts.push(Font::parse(&file));
        }
        Self { fonts, weighted }
    }

    pub(super) fn any(&self, rng: &mut ChaCha8Rng) -> &Font {
        &self.fonts[rng.pick(&self.weighted)]
    }
}

/// The fonts of `/render`, whose smallest pictures must read back.
pub(super) fn own() -> [Font; 2] {
    FONTS.map(Font::parse)
}
