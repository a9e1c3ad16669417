//! The number or the name by which a puzzle and its answer find each other.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::vocabulary::{Column, Cue, Meaning, Term, terms};

/// The base in which the parts of `3.12` or `2024-01-05` make one value: `3.12` is 30,012.
const PART: u64 = 10_000;

/// The number that a title gives its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<'a> {
    pub value: u64,
    /// As it is printed.
    pub text: &'a str,
    /// All that stands before it.
    pub lead: &'a str,
    /// How many parts it has: one in `4,521`, two in `3.12`, three in a date.
    pub parts: u8,
    /// Whether it is clearly the puzzle's number: true for `Sudoku 20`, false for `20 points`.
    pub is_sure: bool,
}

impl<'a> Number<'a> {
    /// 7 in `Book 2, Sudoku 9x9 no. 7 (28 clues)`.
    pub fn of(title: &'a str) -> Option<Self> {
        let (mut first, mut before, mut end) = (None, None, 0);
        for number in numerals(title) {
            let lead = &title[std::mem::replace(&mut end, number.end())..number.lead.len()];
            before = terms(lead).last().or(before);
            if number.is_size() {
                continue;
            }
            let (before, rest) = (before.take(), &title[end..]);
            let role = before.and_then(|term| term.column());
            let is_word = !rest.starts_with(char::is_alphanumeric);
            if lead.trim_end().ends_with(['#', '№'])
                || before.is_some_and(|term| is_sign(&term))
                || matches!(role, Some(Column::Grid | Column::Answer | Column::Id))
            {
                return Some(Self { is_sure: is_word, ..number });
            }
            if first.is_none() && role != Some(Column::Level) {
                // `Easy 7`, `Killer 7`, `7`, `7. Spiral`, `7 Easy`.
                let is_named = |term: Term| {
                    term.may_head()
                        && !term.is(Cue::Page)
                        && !term.is(Cue::Unit)
                        && !term.is(Cue::Filler)
                };
                // Not `20 Points`, `5. Mai 2027` or `5 de mayo`.
                let is_unit =
                    |term: Term| term.is(Cue::Unit) || term.text.eq_ignore_ascii_case("mai");
                let is_counting = rest.trim_start().starts_with(char::is_lowercase)
                    || terms(rest).next().is_some_and(is_unit);
                let is_sure = is_word && number.parts < 3 && before.map_or(!is_counting, is_named);
                first = Some(Self { is_sure, ..number });
            }
        }
        first
    }

    pub(super) fn end(&self) -> usize {
        self.lead.len() + self.text.len()
    }

    pub(super) fn is_size(&self) -> bool {
        self.text.contains(['x', '×'])
    }

    pub(super) fn is_year(&self) -> bool {
        self.text.len() == 4 && (1990..2100).contains(&self.value)
    }

    /// Its chapter and its place there: 3 and 12 in `3.12`.
    pub fn split(&self) -> (u64, u64) {
        if self.parts > 1 { (self.value / PART, self.value % PART) } else { (0, self.value) }
    }
}

/// Whether `term` is what is left of `n.`, `n°` or `n.º`.
fn is_sign(term: &Term) -> bool {
    matches!(term.text, "n" | "N" | "º")
}

/// The numbers of `text`. The parts of `4,521`, `3.12`, `2024-01-05` or `9x9` make one.
pub(super) fn numerals(text: &str) -> impl Iterator<Item = Number<'_>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(|found: char| found.is_ascii_digit())?;
        let (lead, rest) = text.split_at(start);
        let number = |text, value, parts| Number { value, text, lead, parts, is_sure: false };
        let found = match thousands(lead, rest) {
            Some((length, value)) => number(&rest[..length], value, 1),
            None => {
                let is_part = |found: char| found.is_ascii_digit() || "-./x×".contains(found);
                let digits = &rest[..rest.find(|found| !is_part(found)).unwrap_or(rest.len())];
                let digits = digits.trim_end_matches(['-', '.', '/', 'x']);
                let parts = digits.split(['-', '.', '/']).filter_map(|part| part.parse().ok());
                let (value, count) = parts.fold((0_u64, 0_u8), |(value, count), part: u64| {
                    (value.wrapping_mul(PART).wrapping_add(part), count.saturating_add(1))
                });
                number(digits, value, count)
            }
        };
        from = found.end();
        Some(found)
    })
}

/// The length and the value of the `4,521`, `4.521` or `4’521` that `text` opens with. A plain space
/// parts thousands only after a sign for a number, as in `n° 4 521`.
fn thousands(lead: &str, text: &str) -> Option<(usize, u64)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (head, rest) = text.split_at(Some(digits(text)).filter(|&count| count <= 3)?);
    let mark = rest.chars().next()?;
    let tail = &rest[mark.len_utf8()..];
    let is_marked = || lead.trim_end_matches([' ', '.']).ends_with(['°', 'º', '№']);
    let is_mark = ",.'’\u{a0}\u{202f}\u{2009}".contains(mark) || mark == ' ' && is_marked();
    if !is_mark || digits(tail) != 3 || head.starts_with('0') {
        return None;
    }
    let value = 1000 * head.parse::<u64>().ok()? + tail[..3].parse::<u64>().ok()?;
    Some((text.len() - tail.len() + 3, value))
}

pub fn number(title: &str) -> Option<u64> {
    Number::of(title).map(|number| number.value)
}

/// A hash of the words that name the puzzle, the same for `Monday` and `Solution to Monday`. `None` if
/// the title has only general words.
pub fn name(title: &str) -> Option<u64> {
    let is_own = |term: &Term| {
        use Meaning::{Column as Of, Cue as Is, Level};
        !matches!(
            term.meaning(),
            Some(Of(Column::Grid | Column::Answer) | Level(_) | Is(Cue::Filler | Cue::Key))
        )
    };
    let mut own = terms(title).filter(is_own).peekable();
    own.peek()?;
    let mut hasher = DefaultHasher::new();
    own.for_each(|term| term.text.to_lowercase().hash(&mut hasher));
    Some(hasher.finish())
}

/// Whether `text` promises one grid: `Puzzle 7`, `Lösung 3`. `Puzzles 1 to 4` and `Sudoku 2027` do not.
pub fn is_caption(text: &str) -> bool {
    let terms: Vec<_> = terms(text).take(12).collect();
    let names_grid = |term: &Term| {
        matches!(term.column(), Some(Column::Grid | Column::Answer | Column::Id))
            || term.meaning().and_then(Meaning::named_variant).is_some()
            || is_sign(term)
    };
    let mut numbers = numerals(text);
    terms.len() < 12
        && terms.windows(2).any(|pair| names_grid(&pair[0]) && pair[1].is_number())
        && matches!((numbers.next(), numbers.next()), (Some(only), None)
            if only.parts == 1 && !only.is_year())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_its_number() {
        for (title, own) in [
            ("Book 2, Sudoku 9x9 no. 07 (28 clues)", Some(7)),
            ("Nivel 2 — Nº 14", Some(14)),
            ("Heft 3, Lösung 12", Some(12)),
            ("Solution #5", Some(5)),
            ("2024-01-05 ★★☆", Some(2024_0001_0005)),
            ("Sudoku No. 4,521", Some(4521)),
            ("Rätsel Nr. 4.521 (leicht)", Some(4521)),
            ("Grille n° 4 521", Some(4521)),
            ("Puzzle 4 521 solvers", Some(4)),
            ("Sudokus fáciles", None),
        ] {
            assert_eq!(number(title), own, "{title}");
        }
        assert_eq!(name("Solution to Monday"), name("MONDAY (easy)"));
        assert!(name("Monday") != name("Tuesday") && name("Solución").is_none());
    }

    #[test]
    fn captions_are_told_from_headings() {
        let texts = ["Puzzle 7 (Easy)", "No. 4,521", "Puzzles 1 to 4", "Sudoku 2027", "p9"];
        assert_eq!(texts.map(is_caption), [true, true, false, false, false]);
    }

    #[test]
    fn only_a_number_that_names_its_puzzle_is_sure() {
        let is_sure = |title| Number::of(title).unwrap().is_sure;
        assert!(
            ["n.º 7", "7 Spiral", "Easy 7", "7 Easy", "Killer #7", "3.1: Classic"].map(is_sure)
                == [true; 6]
        );
        assert!(["20 Points", "Week 3", "2024-01-05", "3fa9", "p17"].map(is_sure) == [false; 5]);
    }
}
