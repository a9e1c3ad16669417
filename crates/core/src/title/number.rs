//! The number or the name by which a puzzle and its answer find each other.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::vocabulary::{Column, Cue, Meaning, Term, terms};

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
        before = terms(lead).last().or(before);
        if digits.contains(['x', '×']) {
            continue;
        }
        let parts = digits.split(['-', '.', '/']).filter_map(|part| part.parse::<u64>().ok());
        let number = parts.reduce(|number, part| number.wrapping_mul(10_000).wrapping_add(part));
        let role = before.take().and_then(|term| term.column());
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
    };
    let mut numbers = terms.iter().filter(|term| term.is_number());
    terms.len() < 12
        && terms.windows(2).any(|pair| names_grid(&pair[0]) && pair[1].is_number())
        && matches!((numbers.next(), numbers.next()), (Some(only), None)
            if !only.text.parse().is_ok_and(|year: u32| (1990..2100).contains(&year)))
}

/// Whether `text` only points to a page: `Answer on page 25`, `Solución: p. 25`.
pub fn is_pointer(text: &str) -> bool {
    let mut terms = terms(text).take(12).peekable();
    let last_word = std::iter::from_fn(|| terms.next_if(|term| !term.is_number())).last();
    // `p25` is an id.
    last_word.is_some_and(|word| word.is(Cue::Page) && text[word.end()..].starts_with([' ', '.']))
        && terms.count() == 1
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
            ("Sudokus fáciles", None),
        ] {
            assert_eq!(number(title), own, "{title}");
        }
        assert_eq!(name("Solution to Monday"), name("MONDAY (easy)"));
        assert!(name("Monday") != name("Tuesday") && name("Solución").is_none());
    }

    #[test]
    fn captions_and_pointers_are_told_from_headings() {
        let texts =
            ["Puzzle 7 (Easy)", "Puzzles 1 to 4", "Sudoku 2027", "Lösung auf Seite 9", "p9"];
        assert_eq!(texts.map(is_caption), [true, false, false, false, false]);
        assert_eq!(texts.map(is_pointer), [false, false, false, true, false]);
    }
}
