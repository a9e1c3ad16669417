//! How like each symbol a shape is, and whether that leaves no doubt.

use super::features::{Features, LENGTH};

/// The symbols that have templates.
pub(super) const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// For each template, the index of its symbol and then its features. `templates.rs` writes the file.
pub(super) static TEMPLATES: &[u8] = include_bytes!("templates.bin");

/// A shape that is less like every template is no symbol.
const LEAST_SCORE: f32 = 0.90;
/// The distance from a symbol, `1 - score`, must be under this share of that from any other.
const DISTANCE_RATIO: f32 = 0.62;
/// A glyph that says what it is need only be this like it, since display fonts stray far.
const LEAST_CLAIMED_SCORE: f32 = 0.74;

/// The score of the nearest template of each symbol.
#[derive(Clone)]
pub(crate) struct Likeness([f32; SYMBOLS.len()]);

impl Likeness {
    pub(crate) fn of(features: &Features) -> Self {
        let mut scores = [0.0_f32; SYMBOLS.len()];
        for [symbol, template @ ..] in TEMPLATES.as_chunks::<{ LENGTH + 1 }>().0 {
            let score = &mut scores[usize::from(*symbol)];
            *score = score.max(features.similarity_to(template));
        }
        Self(scores)
    }

    fn score(&self, symbol: char) -> Option<f32> {
        symbol.to_digit(36).filter(|_| !symbol.is_lowercase()).map(|index| self.0[index as usize])
    }

    /// The nearest of `symbols`, with its score.
    fn nearest(&self, symbols: impl Iterator<Item = char>) -> Option<(char, f32)> {
        let scored = symbols.filter_map(|symbol| Some((symbol, self.score(symbol)?)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The symbol of `alphabet` that the shape is, if that is beyond doubt.
    pub(crate) fn symbol(&self, alphabet: &str) -> Option<char> {
        let (symbol, score) = self.nearest(alphabet.chars())?;
        let rival = self.nearest(alphabet.chars().filter(|&other| other != symbol));
        let leads = rival.is_none_or(|(_, rival)| 1.0 - score < DISTANCE_RATIO * (1.0 - rival));
        // A B among digits must not pass for an 8. A 1 and an I can be the same stroke, though.
        let (_, best) = self.nearest(SYMBOLS.chars())?;
        let is_outdone = 1.0 - best + 0.015 < DISTANCE_RATIO * (1.0 - score);
        (score >= LEAST_SCORE && leads && !is_outdone).then_some(symbol)
    }

    /// Whether it is so like one of `alphabet` that it is no letter that merely resembles one.
    pub(crate) fn is_plainly_one_of(&self, alphabet: &str) -> bool {
        self.nearest(alphabet.chars()).is_some_and(|(_, score)| score >= 0.975)
    }

    /// Whether the shape may be that of `claim`. Nothing, for a symbol without templates.
    pub(crate) fn allows(&self, claim: char, alphabet: &str) -> Option<bool> {
        let own = self.score(claim)?;
        let best = self.nearest(alphabet.chars()).map_or(own, |(_, best)| best);
        let is_outdone = 1.0 - best + 0.005 < DISTANCE_RATIO * (1.0 - own);
        Some(own >= LEAST_CLAIMED_SCORE && !is_outdone)
    }
}
