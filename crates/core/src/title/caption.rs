//! Taking a title apart, so that a printed caption says its number and its level only once.

use crate::vocabulary;
use crate::vocabulary::Column;

/// What sets the parts of a title apart.
const SEPARATORS: &str = "-–—·•|,;:./()[]";

/// A longer number is a database key, not a puzzle's number in a book.
const MAX_DIGITS: usize = 4;

fn is_gap(found: char) -> bool {
    found.is_whitespace() || SEPARATORS.contains(found)
}

fn column(word: &str) -> Option<Column> {
    vocabulary::column(word).map(|(column, _)| column)
}

/// A title that opens with its puzzle's number: `Sudoku 9 — Monday`, `Nº 12`, `#3`, `7. Spiral`.
#[derive(Debug, PartialEq, Eq)]
pub struct NumberedTitle<'a> {
    /// All that stands before the number.
    pub prefix: &'a str,
    pub number: usize,
    pub rest: &'a str,
}

impl<'a> NumberedTitle<'a> {
    pub fn of(title: &'a str) -> Option<Self> {
        let title = title.trim();
        let (prefix, digits) = title.split_at(title.find(|found: char| found.is_ascii_digit())?);
        let after = digits.trim_start_matches(|found: char| found.is_ascii_digit());
        let digits = &digits[..digits.len() - after.len()];
        let mut words = prefix.split(|found| is_gap(found) || found == '#');
        let names_puzzle = words.all(|word| {
            matches!(word, "" | "n" | "N" | "º" | "°" | "№")
                || matches!(column(word), Some(Column::Grid | Column::Id))
        });
        // Not `Sudoku 9x9`, `2024-01-05` or `5 May`.
        let mut next = after.chars();
        let ends_there = match (next.next(), next.next()) {
            (None, _) => true,
            (Some(' '), Some(second)) => is_gap(second) || !prefix.is_empty(),
            (Some(first), second) => is_gap(first) && !second.is_some_and(|c| c.is_ascii_digit()),
        };
        let is_number = names_puzzle && ends_there && digits.len() <= MAX_DIGITS;
        let rest = after.trim_start_matches(|found| is_gap(found) && !"([".contains(found));
        Some(Self { prefix, number: digits.parse().ok().filter(|_| is_number)?, rest })
    }
}

/// `title` without its `level`, where that is a part of its own: `Sudoku 9 (easy)`, `Easy Sudoku 9`,
/// `Monday, level 2`. In `The Hard Way` it is not.
pub fn without_level(title: &str, level: &str) -> Option<String> {
    find_level(title, level).map(|(_, rest)| rest)
}

/// What `title` has before and after its `level`. The 1 of `Puzzle 15` is not the level `1`.
pub fn round_level<'a>(title: &'a str, level: &str) -> Option<[&'a str; 2]> {
    let own = super::reading::level(title).filter(|&own| own == level);
    let start = own.map(|own| own.as_ptr().addr() - title.as_ptr().addr());
    let found = start
        .map(|start| start..start + level.len())
        .or_else(|| Some(find_level(title, level)?.0))?;
    Some([&title[..found.start], &title[found.end..]])
}

/// Where `level` stands in `title`, and the rest of that.
fn find_level(title: &str, level: &str) -> Option<(std::ops::Range<usize>, String)> {
    let level = level.to_lowercase();
    title.char_indices().find_map(|(start, _)| {
        let end = start + level.len();
        title.get(start..end).filter(|found| found.to_lowercase() == level)?;
        let (mut before, after) = (&title[..start], &title[end..]);
        let stem = before.trim_end_matches(is_gap);
        let word = stem.rsplit(is_gap).next().unwrap_or_default();
        if column(word) == Some(Column::Level) {
            before = &stem[..stem.len() - word.len()];
        } else if !level.contains(|found: char| !found.is_ascii_digit()) {
            return None;
        }
        if before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric) {
            return None;
        }
        let head = before.trim_end_matches(|found| is_gap(found) && !".)]".contains(found));
        let tail = after.trim_start_matches(|found| is_gap(found) && !"([".contains(found));
        let rest = [head, tail].join(" ").trim().to_owned();
        let is_apart = (head.is_empty() || before.trim_end().ends_with(is_gap))
            && (tail.is_empty() || after.trim_start().starts_with(is_gap));
        let is_bare_number = NumberedTitle::of(&rest).is_some_and(|title| title.rest.is_empty());
        (is_apart || is_bare_number).then_some((start..end, rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_may_open_with_its_number() {
        for (title, prefix, number, rest) in [
            ("Sudoku 9 — Monday", "Sudoku ", 9, "Monday"),
            ("Puzzle #012 (by Ana)", "Puzzle #", 12, "(by Ana)"),
            ("Sudoku n.º 4", "Sudoku n.º ", 4, ""),
            ("7. Spiral", "", 7, "Spiral"),
            ("14", "", 14, ""),
        ] {
            assert_eq!(NumberedTitle::of(title), Some(NumberedTitle { prefix, number, rest }));
        }
        for title in ["Sudoku 9x9", "2024-01-05", "5 May", "Week 3", "483920", "3.12", "4a", ""] {
            assert_eq!(NumberedTitle::of(title), None, "{title}");
        }
    }

    #[test]
    fn a_level_is_taken_out_only_where_it_stands_apart() {
        for (title, level, rest) in [
            ("Sudoku 9 — Fácil", "Fácil", Some("Sudoku 9")),
            ("Sudoku 9 (EASY)", "Easy", Some("Sudoku 9")),
            ("Sudoku fácil 9", "fácil", Some("Sudoku 9")),
            ("Very hard: Monday", "Very hard", Some("Monday")),
            ("Puzzle 2, level 2", "2", Some("Puzzle 2")),
            ("Sudoku 3 ★★☆", "★★☆", Some("Sudoku 3")),
            ("Hard", "hard", Some("")),
            ("Puzzle 2", "2", None),
            ("The Hard Way", "Hard", None),
            ("Hardy, Monday", "Hard", None),
        ] {
            assert_eq!(without_level(title, level).as_deref(), rest, "{title}");
        }
    }
}
