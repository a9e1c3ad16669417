//! The symbols on a sheet, whether they are text or ink.

use kurbo::{Point, Rect};

use super::sheet::{PIXEL, Plane, Sheet, point, steps};
use crate::cells::{Content, read_glyph};
use crate::geometry::{Axis, chains, quantile, sort_by};
use crate::pixels::{Likeness, Patch, Sight};
use crate::scene::Glyph;

/// The shares of a patch's height at which the network looks at a symbol.
const HEIGHTS: [f64; 3] = [0.42, 0.5, 0.58];
/// A reading that is less likely is in doubt. The network holds a 0 to be unusual, as it is in a cell.
const SURE: f32 = 0.97;
const SURE_ZERO: f32 = 0.9;
/// No one symbol is wider for its height, nor are any two digits.
const WIDEST: f64 = 1.3;
const WIDEST_PAIR: f64 = 1.8;

/// A glyph, or ink that hangs together.
#[derive(Clone, Copy)]
pub(super) struct Letter<'a> {
    pub(super) bounds: Rect,
    /// The sum of its ink, in pixels.
    pub(super) mass: f32,
    pub(super) glyph: Option<&'a Glyph>,
    pub(super) plane: Plane,
}

pub(super) fn bounds_of(letters: &[Letter]) -> Option<Rect> {
    letters.iter().map(|letter| letter.bounds).reduce(|a, b| a.union(b))
}

impl<'a> Sheet<'a> {
    /// The glyphs whose middles lie in `zone`, from the left.
    pub(super) fn glyphs(&self, zone: Rect) -> Vec<Letter<'a>> {
        let own = self.typed.iter().filter(|(bounds, _)| zone.contains(bounds.center()));
        let letter = |&(bounds, glyph)| Letter {
            bounds,
            mass: f32::MAX,
            glyph: Some(glyph),
            plane: Plane::Open,
        };
        let mut letters = Vec::from_iter(own.map(letter));
        sort_by(&mut letters, |letter| letter.bounds.x0);
        letters
    }

    /// The patches of ink of at least this strength in `zone`, from the left.
    pub(super) fn blots(&self, plane: Plane, zone: Rect, least: f32) -> Vec<Letter<'a>> {
        let [columns, rows] = self.pixels(zone);
        let (width, height) = (columns.len(), rows.len());
        let ink = |at: usize| {
            self.pixel(
                plane,
                (rows.start + at / width) * self.ink.width + columns.start + at % width,
            )
        };
        let mut is_left =
            Vec::from_iter(self.each(zone).map(|(index, _)| self.pixel(plane, index) >= least));
        let (mut letters, mut pending) = (Vec::new(), Vec::new());
        for first in 0..is_left.len() {
            if !std::mem::take(&mut is_left[first]) {
                continue;
            }
            let pixel = |at: usize| {
                Rect::from_center_size(
                    point(columns.start + at % width, rows.start + at / width),
                    (PIXEL, PIXEL),
                )
            };
            let mut letter = Letter { bounds: pixel(first), mass: 0.0, glyph: None, plane };
            pending.push(first);
            while let Some(at) = pending.pop() {
                (letter.bounds, letter.mass) =
                    (letter.bounds.union(pixel(at)), letter.mass + ink(at));
                let near = |line: usize, count: usize| line.saturating_sub(1)..count.min(line + 2);
                for y in near(at / width, height) {
                    let row = near(at % width, width).map(|x| y * width + x);
                    pending.extend(row.filter(|&next| std::mem::take(&mut is_left[next])));
                }
            }
            letters.push(letter);
        }
        sort_by(&mut letters, |letter| letter.bounds.x0);
        letters
    }

    /// Whether `blot` is too slight to be anything but grain, or what a mark has left of its edge.
    pub(super) fn is_speck(&self, blot: &Letter) -> bool {
        f64::from(blot.mass) < 4.0 + 1.2 * (self.blur / PIXEL).powi(2)
    }

    /// Puts `letters` aside as explained, with the blank that may be cleared round them.
    pub(super) fn take(&mut self, letters: &[Letter]) {
        self.typed.retain(|(bounds, _)| letters.iter().all(|letter| letter.bounds != *bounds));
        bounds_of(letters).inspect(|bounds| self.hide(bounds.inflate(0.08, 0.055)));
    }

    /// The symbols of `letters` in their order, unless one is in doubt or not in `alphabet`.
    pub(super) fn read(&self, letters: &[Letter], alphabet: &str) -> Option<String> {
        letters.iter().map(|letter| self.spell(letter, alphabet)).collect()
    }

    /// The same for letters that stand in rows.
    pub(super) fn read_rows(&self, letters: &mut [Letter], alphabet: &str) -> Option<String> {
        let row = |row: &mut [Letter]| {
            sort_by(row, |letter| letter.bounds.x0);
            self.read(row, alphabet)
        };
        chains(letters, 0.0, |letter| Axis::Y.span(letter.bounds).part(0.3, 0.7))
            .into_iter()
            .map(row)
            .collect()
    }

    fn spell(&self, letter: &Letter, alphabet: &str) -> Option<String> {
        let (bounds, aspect) = (letter.bounds, letter.bounds.width() / letter.bounds.height());
        let sight = match letter.glyph.map(|glyph| read_glyph(glyph, alphabet)) {
            Some(Content::Symbol(symbol)) => {
                return alphabet.contains(symbol).then(|| symbol.into());
            }
            Some(Content::Number(number)) => return Some(format!("{number:02}")),
            Some(_) => return None,
            None if aspect > 5.0 => return None,
            None => (aspect < WIDEST_PAIR).then(|| self.look(letter).likeliest(alphabet)),
        };
        match sight.filter(|&(sight, chance)| {
            chance >= if sight == Sight::Symbol('0') { SURE_ZERO } else { SURE }
        }) {
            Some((Sight::Symbol(symbol), _))
                if aspect < if symbol.is_numeric() { 1.0 } else { WIDEST } =>
            {
                Some(symbol.into())
            }
            Some((Sight::Number(number), _)) if aspect > 0.6 && alphabet.contains('1') => {
                Some(format!("{number:02}"))
            }
            _ if aspect < 0.95 => None,
            // Small symbols run together, and are parted where there is least ink.
            _ => {
                let column = |x: f64| {
                    steps(bounds.y0, bounds.y1, PIXEL)
                        .map(|y| self.at(letter.plane, Point::new(x, y)))
                        .sum::<f32>()
                };
                let least = 0.36 * bounds.height();
                let cut = steps(bounds.x0 + least, bounds.x1 - least, PIXEL / 2.0)
                    .min_by(|&a, &b| column(a).total_cmp(&column(b)))?;
                let halves = [
                    Rect { x1: cut - PIXEL / 2.0, ..bounds },
                    Rect { x0: cut + PIXEL / 2.0, ..bounds },
                ];
                self.read(&halves.map(|bounds| Letter { bounds, ..*letter }), alphabet)
            }
        }
    }

    /// The symbol that `letter` is, if it is likely both with a line through it and with that lifted.
    pub(super) fn read_crossed(&self, letter: Letter, alphabet: &str) -> Option<String> {
        let [lifted, crossed] = [letter.plane, Plane::Ruleless]
            .map(|plane| self.look(&Letter { plane, ..letter }).likeliest(alphabet));
        let (Sight::Symbol(symbol), true) = (lifted.0, lifted.0 == crossed.0) else { return None };
        (lifted.1.max(crossed.1) >= SURE && lifted.1.min(crossed.1) >= 0.5).then(|| symbol.into())
    }

    /// What the network makes of `letter` when it stands alone in a cell.
    fn look(&self, letter: &Letter) -> Likeness {
        let (bounds, plane) = (letter.bounds, letter.plane);
        let shown = bounds.inflate(0.6 * self.blur, self.blur);
        let ground =
            quantile(self.each(shown).map(|(index, _)| self.pixel(plane, index).into()), 0.1)
                as f32;
        let gain = 255.0 / (self.peak(plane, bounds) - ground).max(0.1);
        let looks = HEIGHTS.map(|share| {
            let step = (bounds.height() / share).max(bounds.width() / 0.8) / 32.0;
            let tone = |x: usize, y: usize| {
                let at = bounds.center() + (step * (x as f64 - 15.5), step * (y as f64 - 15.5));
                if shown.contains(at) {
                    ((self.at(plane, at) - ground) * gain).clamp(0.0, 255.0)
                } else {
                    0.0
                }
            };
            Patch::of_tones(&std::array::from_fn(|y| std::array::from_fn(|x| 255.0 - tone(x, y))))
        });
        Likeness::of(&looks, 255.0)
    }
}
