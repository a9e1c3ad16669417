//! The styles of a document, as far as they change what it shows.

use std::collections::HashMap;

use givens_core::printed::tone;

use crate::page::Look;

/// Tones that differ by less cannot be told apart in print.
const LEAST_CONTRAST: u8 = 12;

/// The most styles that one may be based on.
const MAX_PARENTS: usize = 16;

/// How text is set. What is left open is inherited.
#[derive(Clone, Copy, Default)]
pub(super) struct Ink {
    pub(super) is_hidden: Option<bool>,
    pub(super) tone: Option<u8>,
    pub(super) ground: Option<u8>,
}

impl Ink {
    pub(super) fn within(self, outer: Self) -> Self {
        Self {
            is_hidden: self.is_hidden.or(outer.is_hidden),
            tone: self.tone.or(outer.tone),
            ground: self.ground.or(outer.ground),
        }
    }

    /// Whether `text` can be seen. White words may stand on a shape or a band that we know nothing
    /// of, so only cells and whole grids are hidden by their colour.
    pub(super) fn shows(self, text: &str) -> bool {
        let is_faint = |tone: u8| tone.abs_diff(self.ground.unwrap_or(u8::MAX)) < LEAST_CONTRAST;
        self.is_hidden != Some(true) && (!self.tone.is_some_and(is_faint) || has_word(text))
    }
}

pub(super) fn has_word(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
}

#[derive(Clone, Default)]
pub(super) struct Style {
    pub(super) parent: Option<String>,
    pub(super) ink: Ink,
    pub(super) look: Look,
    /// The list and the level by which its paragraphs are numbered.
    pub(super) list: Option<(String, u8)>,
    pub(super) breaks_page: bool,
    /// Whether it crops a picture.
    pub(super) is_clipped: bool,
}

impl Style {
    /// Roughly the bytes that it takes in [`Styles`].
    pub(super) fn footprint(&self) -> usize {
        let names = self.parent.iter().chain(self.list.iter().map(|(name, _)| name));
        2 * size_of::<Self>() + names.map(String::len).sum::<usize>()
    }
}

#[derive(Default)]
pub(super) struct Styles(pub(super) HashMap<String, Style>);

impl Styles {
    /// The style `name`, with what it inherits.
    pub(super) fn get(&self, name: Option<&str>) -> Style {
        let first = name.and_then(|name| self.0.get(name));
        let mut chain = std::iter::successors(first, |style| self.0.get(style.parent.as_ref()?));
        let own = chain.next().cloned().unwrap_or_default();
        chain.take(MAX_PARENTS).fold(own, |own, parent| Style {
            ink: own.ink.within(parent.ink),
            look: if own.look == Look::default() { parent.look } else { own.look },
            list: own.list.or_else(|| parent.list.clone()),
            breaks_page: own.breaks_page || parent.breaks_page,
            ..own
        })
    }
}

/// The tone of a colour of CSS, or of six hexadecimal digits as Word has them.
pub(super) fn tone_of(colour: &str) -> Option<u8> {
    let colour = colour.parse().or_else(|_| format!("#{colour}").parse());
    let svgtypes::Color { red, green, blue, alpha } = colour.ok()?;
    (alpha > 0).then(|| tone(red, green, blue))
}

/// A length of CSS or OpenDocument in points.
pub(super) fn points(length: &str) -> Option<f64> {
    use svgtypes::LengthUnit::*;
    let svgtypes::Length { number, unit } = length.parse().ok()?;
    let unit = match unit {
        None | Px => 0.75,
        Pt => 1.0,
        In => 72.0,
        Cm => 72.0 / 2.54,
        Mm => 7.2 / 2.54,
        Em | Pc => 12.0,
        Ex | Percent => return Option::None,
    };
    Some(number * unit)
}

/// Gives `look` what a property of CSS or OpenDocument says: `border-right: 2px solid black`.
pub(super) fn set_property(look: &mut Look, name: &str, value: &str) {
    let weight = |word: &str| match word {
        "none" | "hidden" => Some(0),
        "thin" => Some(6),
        "medium" => Some(18),
        "thick" => Some(30),
        length => points(length).map(|points| (points * 8.0).ceil() as u8),
    };
    let mut weights = value.split_whitespace().filter_map(weight);
    match name.strip_suffix("-width").unwrap_or(name) {
        "background" | "background-color" => {
            look.ground = tone_of(value).or_else(|| value.split_whitespace().find_map(tone_of))
        }
        "border" => {
            if let Some(top) = weights.next() {
                let right = weights.next().unwrap_or(top);
                look.walls =
                    [top, right, weights.next().unwrap_or(top), weights.next().unwrap_or(right)];
            }
        }
        side => {
            let sides = ["border-top", "border-right", "border-bottom", "border-left"];
            if let Some((at, weight)) =
                sides.iter().position(|own| *own == side).zip(weights.next())
            {
                look.walls[at] = weight;
            }
        }
    }
}
