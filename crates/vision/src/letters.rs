//! Spells a word whose glyphs do not say what they stand for, such as a title in outlines.
//!
//! Letters are told by their likeness to those of the standard fonts of PDF. A digit must also be
//! read as a cell's would be, since a wrong number is a false alarm and a wrong letter is not.

use super::cells::{Content, DECIMAL, read_glyph};
use super::letter_shapes::{CHARACTERS, reach};
use super::scene::Glyph;

pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// A glyph that is less like every character is unknown.
const LEAST_SCORE: f32 = 0.72;
/// Between a digit and a letter that are closer than this, such as 0 and O, the word decides.
const TOSS_UP: f32 = 0.05;
/// The height of a small letter, in that of a capital.
const SMALL: f64 = 0.71;

/// The likeliest digit, and the likeliest other character, each with its score.
type Guess = [(char, f32); 2];

fn guess(glyph: &Glyph, capital: f64) -> Guess {
    let score = |index: usize| {
        let [foot, head] = reach(index);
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
