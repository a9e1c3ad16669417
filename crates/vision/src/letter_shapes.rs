//! How like each character of the standard fonts of PDF a glyph is.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use hayro_interpret::font::StandardFont;
use kurbo::{Affine, BezPath, Rect, Shape as _};
use rustybuzz::ttf_parser::cff;
use tiny_skia::{FillRule, Mask, Transform};

use super::outline::{Tracer, skia_path};

pub(crate) const CHARACTERS: &[u8; 70] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ()#.,:-/";
const FONTS: [StandardFont; 8] = [
    StandardFont::Helvetica,
    StandardFont::HelveticaBold,
    StandardFont::HelveticaOblique,
    StandardFont::TimesRoman,
    StandardFont::TimesBold,
    StandardFont::TimesItalic,
    StandardFont::TimesBoldItalic,
    StandardFont::CourierBold,
];

/// A glyph is stretched over a square of so many pixels, and its edges are summed in zones.
const SIDE: usize = 24;
const ZONES: usize = 5;
const DIRECTIONS: usize = 8;

/// How like each of [`CHARACTERS`] a glyph is, from 0 to 1.
pub(crate) type Scores = [f32; CHARACTERS.len()];

struct Shape {
    edges: [f32; ZONES * ZONES * DIRECTIONS],
    /// The logarithm of its width over its height.
    aspect: f32,
}

#[derive(Default)]
struct Character {
    shapes: Vec<Shape>,
    /// Its foot and its head above the baseline, in heights of a capital.
    reach: [f64; 2],
}

static TEMPLATES: LazyLock<Vec<Character>> = LazyLock::new(|| {
    let mut all = Vec::from_iter(CHARACTERS.iter().map(|_| Character::default()));
    for (data, _) in FONTS.map(|font| font.get_font_data()) {
        let Some(font) = cff::Table::parse((*data).as_ref()) else { continue };
        let outline = |code: u8| {
            let mut tracer = Tracer(BezPath::new());
            _ = font.glyph_index(code).map(|glyph| font.outline(glyph, &mut tracer));
            tracer.0
        };
        let capital = outline(b'H').bounding_box().y1 * FONTS.len() as f64;
        for (character, outline) in all.iter_mut().zip(CHARACTERS.map(outline)) {
            let (bounds, [foot, head]) = (outline.bounding_box(), character.reach);
            character.reach = [foot + bounds.y0 / capital, head + bounds.y1 / capital];
            character.shapes.extend(Shape::of(&outline, bounds));
        }
    }
    all
});

impl Shape {
    fn of(outline: &BezPath, bounds: Rect) -> Option<Self> {
        // A slim glyph is not stretched all the way, or its serifs would become its body.
        let aspect = bounds.width() / bounds.height();
        let room = SIDE as f64 - 4.0;
        let (width, height) = (room * aspect.min(1.0).sqrt(), room / aspect.max(1.0).sqrt());
        let fitted = Affine::translate((SIDE as f64 / 2.0, SIDE as f64 / 2.0))
            * Affine::scale_non_uniform(width / bounds.width(), height / bounds.height())
            * Affine::translate(-bounds.center().to_vec2());
        let mut mask = Mask::new(SIDE as u32, SIDE as u32)?;
        mask.fill_path(
            &skia_path(outline, fitted)?,
            FillRule::Winding,
            true,
            Transform::identity(),
        );

        let mut edges = [0.0; ZONES * ZONES * DIRECTIONS];
        let ink = |x: usize, y: usize| f32::from(mask.data()[y * SIDE + x]);
        // Each edge is shared between the two nearest zones on each axis, and two directions.
        let shares = |at: f32| [(at as usize, 1.0 - at.fract()), (at as usize + 1, at.fract())];
        let zones = |at: usize| shares((at as f32 - 0.5) * (ZONES - 1) as f32 / (SIDE - 2) as f32);
        for (x, y) in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| (x, y))) {
            let across = |y| ink(x + 1, y) - ink(x - 1, y);
            let down = |x| ink(x, y + 1) - ink(x, y - 1);
            let (dx, dy) = (
                across(y - 1) + 2.0 * across(y) + across(y + 1),
                down(x - 1) + 2.0 * down(x) + down(x + 1),
            );
            let strength = (dx * dx + dy * dy).sqrt();
            if strength == 0.0 {
                continue;
            }
            for (direction, own) in shares((dy.atan2(dx) / TAU + 1.0) * DIRECTIONS as f32) {
                for ((column, a), (row, b)) in
                    zones(x).into_iter().flat_map(|a| zones(y).map(|b| (a, b)))
                {
                    edges[(row * ZONES + column) * DIRECTIONS + direction % DIRECTIONS] +=
                        strength * own * a * b;
                }
            }
        }
        let sum: f32 = edges.iter().sum();
        (sum > 0.0).then(|| Self {
            edges: edges.map(|edge| (edge / sum).sqrt()),
            aspect: aspect.ln() as f32,
        })
    }

    fn likeness(&self, other: &Self) -> f32 {
        let cosine: f32 = self.edges.iter().zip(&other.edges).map(|(a, b)| a * b).sum();
        cosine - 0.06 * (self.aspect - other.aspect).abs()
    }
}

pub(crate) fn scores(outline: &BezPath, bounds: Rect) -> Scores {
    let shape = Shape::of(outline, bounds);
    std::array::from_fn(|index| {
        let each = shape
            .iter()
            .flat_map(|own| TEMPLATES[index].shapes.iter().map(|other| own.likeness(other)));
        each.fold(0.0, f32::max)
    })
}

/// The foot and the head of one of [`CHARACTERS`], in heights of a capital.
pub(crate) fn reach(index: usize) -> [f64; 2] {
    TEMPLATES[index].reach
}
