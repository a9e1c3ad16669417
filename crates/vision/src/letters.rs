//! Spells a word whose glyphs do not say what they stand for, such as a title in outlines.
//!
//! Letters are told by their likeness to those of the standard fonts of PDF. A digit must also be
//! read as a cell's would be, since a wrong number is a false alarm and a wrong letter is not.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use hayro_interpret::font::StandardFont;
use kurbo::{Affine, BezPath, Rect, Shape as _};
use rustybuzz::ttf_parser::cff;
use tiny_skia::{FillRule, Mask, Transform};

use super::cells::{Content, DECIMAL, read_glyph};
use super::outline::{Tracer, skia_path};
use super::scene::Glyph;

pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

const CHARACTERS: &[u8; 70] =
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
/// A glyph that is less like every character is unknown.
const LEAST_SCORE: f32 = 0.72;
/// Between a digit and a letter that are closer than this, such as 0 and O, the word decides.
const TOSS_UP: f32 = 0.05;
/// The height of a small letter, in that of a capital.
const SMALL: f64 = 0.71;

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

pub(crate) fn scores(glyph: &Glyph) -> Scores {
    let shape = Shape::of(&glyph.outline, glyph.bounds);
    std::array::from_fn(|index| {
        let each = shape
            .iter()
            .flat_map(|own| TEMPLATES[index].shapes.iter().map(|other| own.likeness(other)));
        each.fold(0.0, f32::max)
    })
}

/// The likeliest digit, and the likeliest other character, each with its score.
type Guess = [(char, f32); 2];

fn guess(glyph: &Glyph, capital: f64) -> Guess {
    let score = |index: usize| {
        let [foot, head] = TEMPLATES[index].reach;
        let misfit =
            (glyph.bounds.y0 / capital - foot).abs() + (glyph.bounds.y1 / capital - head).abs();
        // Some fonts have digits that hang below the line or stay as low as small letters.
        let weight = if index < DECIMAL.len() { 0.1 } else { 0.3 };
        (
            char::from(CHARACTERS[index]),
            glyph.letters()[index] - weight * (misfit as f32 - 0.08).max(0.0),
        )
    };
    [0..DECIMAL.len(), DECIMAL.len()..CHARACTERS.len()]
        .map(|range| range.map(score).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default())
}

/// The text of a word, whose glyphs have their baseline at 0 and are of one size.
pub(crate) fn spell(word: &[&Glyph]) -> String {
    let tallest = word.iter().map(|glyph| glyph.bounds.y1).fold(f64::MIN_POSITIVE, f64::max);
    let [tall, small] = [tallest, tallest / SMALL]
        .map(|capital| Vec::from_iter(word.iter().map(|glyph| guess(glyph, capital))));
    let total = |all: &[Guess]| all.iter().map(|[digit, other]| digit.1.max(other.1)).sum::<f32>();
    let guesses = if total(&small) > total(&tall) + 0.01 { small } else { tall };

    let is_letter = |[digit, other]: &Guess| {
        other.0.is_alphabetic() && other.1 >= LEAST_SCORE && other.1 > digit.1 + TOSS_UP
    };
    let is_digit = |[digit, other]: &Guess| digit.1 > other.1 + TOSS_UP;
    let character = |(index, (glyph, [digit, other])): (usize, (&&Glyph, &Guess))| {
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| guesses.get(at));
        let is_among_letters = !beside.clone().any(is_digit)
            && guesses.iter().any(is_letter)
            && beside.any(|[_, other]| other.0.is_alphabetic());
        let lead = if is_among_letters { TOSS_UP } else { -TOSS_UP };
        if other.1 >= LEAST_SCORE && digit.1 <= other.1 + lead {
            return other.0;
        }
        match read_glyph(glyph, DECIMAL) {
            Content::Symbol(read) if read == digit.0 || digit.1 < LEAST_SCORE + TOSS_UP => read,
            _ if other.1 >= LEAST_SCORE.max(digit.1) => other.0,
            _ => UNKNOWN,
        }
    };
    let mut text: Vec<char> = word.iter().zip(&guesses).enumerate().map(character).collect();
    settle_bars(&mut text);
    doubt_mixtures(&mut text);
    // What is left of a number would be another number.
    for run in
        text.chunk_by_mut(|a, b| [a, b].iter().all(|own| **own == UNKNOWN || own.is_ascii_digit()))
    {
        if run.contains(&UNKNOWN) {
            run.fill(UNKNOWN);
        }
    }
    text.into_iter().collect()
}

/// A digit within a word is a misread letter, and a letter in a number may be a misread digit.
fn doubt_mixtures(text: &mut [char]) {
    let is_like_digit = |found: &char| "IlOoZzS".contains(*found);
    let last_letter = text.iter().rposition(char::is_ascii_alphabetic).unwrap_or(0);
    let first_letter = text.iter().position(char::is_ascii_alphabetic).unwrap_or(0);
    let is_number = text.iter().any(char::is_ascii_digit)
        && text.iter().filter(|found| found.is_ascii_alphabetic()).all(is_like_digit);
    for (index, found) in text.iter_mut().enumerate() {
        if found.is_ascii_digit() && (first_letter..last_letter).contains(&index)
            || is_number && is_like_digit(found)
        {
            *found = UNKNOWN;
        }
    }
}

/// An `I` and an `l` may be the same bar. It is small within a word of small letters.
fn settle_bars(text: &mut [char]) {
    let has_small = text.iter().any(|&found| found.is_lowercase() && found != 'l');
    for index in 0..text.len() {
        if matches!(text[index], 'I' | 'l') {
            let is_first = index == 0 || !text[index - 1].is_alphabetic();
            text[index] = if has_small && !is_first { 'l' } else { 'I' };
        }
    }
}
