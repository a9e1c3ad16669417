//! What a title or a heading says: a number, a level, or that answers follow.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::vocabulary;
use crate::vocabulary::Column;

/// A heading with more words is a sentence.
const MAX_HEADING_WORDS: usize = 6;

/// The words of `text`, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let words = text
        .split(|found: char| !found.is_alphanumeric() && !('\u{300}'..='\u{36f}').contains(&found));
    words
        .filter(|word| !word.is_empty())
        .map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

fn column(word: &str) -> Option<Column> {
    vocabulary::column(word).map(|(column, _)| column)
}

pub fn is_short(text: &str) -> bool {
    words(text).nth(MAX_HEADING_WORDS).is_none()
}

/// Whether `text` says that answers follow: `Solution 7`, `RESPUESTAS`, `Answer key`. The sheet
/// `Puzzles with answers` holds both.
pub fn names_answers(text: &str) -> bool {
    vocabulary::is_answer_name(text)
        || words(text).count() == 1 && matches!(&vocabulary::fold(text)[..], b"claves" | b"keys")
}

/// Whether `text` is just `Solution` or the like, and so speaks of one grid.
pub fn is_answer_word(text: &str) -> bool {
    column(text) == Some(Column::Answer)
        && !vocabulary::fold(text).ends_with(b"s")
        && !text.ends_with("en")
}

/// The number that a title gives its puzzle: 7 in `Book 2, Sudoku 9x9 no. 7 (28 clues)`. The parts
/// of `2024-01-05` or `3.12` make one number.
pub fn number(title: &str) -> Option<u64> {
    let (mut first, mut before) = (None, None);
    let mut rest = title;
    while let Some(start) = rest.find(|found: char| found.is_ascii_digit()) {
        let is_part = |found: char| found.is_ascii_digit() || "-./x×".contains(found);
        let end =
            rest[start..].find(|found| !is_part(found)).map_or(rest.len(), |length| start + length);
        let (lead, digits) =
            (&rest[..start], rest[start..end].trim_end_matches(['-', '.', '/', 'x']));
        rest = &rest[end..];
        before = words(lead).last().map(|(_, word)| word).or(before);
        if digits.contains(['x', '×']) {
            continue;
        }
        let parts = digits.split(['-', '.', '/']).filter_map(|part| part.parse::<u64>().ok());
        let number = parts.reduce(|number, part| number.wrapping_mul(10_000).wrapping_add(part));
        let role = before.take().and_then(column);
        if lead.trim_end().ends_with('#')
            || matches!(role, Some(Column::Grid | Column::Answer | Column::Id))
        {
            return number;
        }
        first = first.or(number.filter(|_| role != Some(Column::Level)));
    }
    first
}

/// What the titles `Monday` and `Solution to Monday` have in common, if that is anything.
pub fn name(title: &str) -> Option<u64> {
    let is_filler = |word: &str| {
        matches!(column(word), Some(Column::Grid | Column::Answer))
            || ["to", "for", "of", "the", "key", "de", "del", "al", "la", "el"]
                .iter()
                .any(|filler| word.eq_ignore_ascii_case(filler))
    };
    let mut own = words(title)
        .map(|(_, word)| word)
        .filter(|word| !is_filler(word) && !vocabulary::is_level(word))
        .peekable();
    own.peek()?;
    let mut hasher = DefaultHasher::new();
    own.for_each(|word| word.to_lowercase().hash(&mut hasher));
    Some(hasher.finish())
}

/// The level in a title, as it is printed: `Puzzle 3 (Very hard)`, `Nivel: 2`, `Sudoku ★★★`.
pub fn level(title: &str) -> Option<&str> {
    let mut previous: Option<(usize, &str)> = None;
    let mut named = None;
    for (start, word) in words(title).take(32) {
        let end = start + word.len();
        if word.len() >= 4
            && word.starts_with(char::is_alphabetic)
            && (vocabulary::is_level(word) || is_plural_level(word))
        {
            let is_degree = |(_, word): &(usize, &str)| {
                ["very", "muy", "extra", "super"]
                    .iter()
                    .any(|degree| word.eq_ignore_ascii_case(degree))
            };
            return Some(&title[previous.filter(is_degree).map_or(start, |(start, _)| start)..end]);
        }
        if previous.is_some_and(|(_, word)| {
            word.len() >= 5
                && word.starts_with(['l', 'L', 'd', 'D', 'n', 'N'])
                && column(word) == Some(Column::Level)
        }) {
            named = Some(word).filter(|word| column(word) != Some(Column::Level));
        }
        previous = Some((start, word));
    }
    named.or_else(|| {
        let stars = &title[title.find('★')?..];
        Some(&stars[..stars.find(|found| !"★☆".contains(found)).unwrap_or(stars.len())])
    })
}

/// `Sudokus fáciles`.
fn is_plural_level(word: &str) -> bool {
    ["es", "ES", "s", "S"]
        .iter()
        .any(|ending| word.strip_suffix(ending).is_some_and(vocabulary::is_level))
}

/// The level of a line that says nothing else: `Easy`, `Difficulty: Hard`.
pub fn lone_level(text: &str) -> Option<&str> {
    let level = level(text)?;
    let is_own = |word: &str| level.contains(word) || column(word) == Some(Column::Level);
    words(text).all(|(_, word)| is_own(word)).then_some(level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_its_number_and_its_level() {
        for (title, own_number, own_level) in [
            ("Puzzle 3 (Easy)", Some(3), Some("Easy")),
            ("Book 2, Sudoku 9x9 no. 07 (28 clues)", Some(7), None),
            ("Nivel 2 — Nº 14", Some(14), Some("2")),
            ("12. Muy difícil", Some(12), Some("Muy difícil")),
            ("Solution #5", Some(5), None),
            ("2024-01-05 ★★☆", Some(2024_0001_0005), Some("★★☆")),
            ("Sudokus fáciles", None, Some("fáciles")),
            ("Hardy's puzzle", None, None),
        ] {
            assert_eq!((number(title), level(title)), (own_number, own_level), "{title}");
        }
        assert_eq!(name("Solution to Monday"), name("MONDAY (easy)"));
        assert!(name("Monday") != name("Tuesday") && name("Solución").is_none());
    }
}
