//! The level, the variants and the answers that a title names.

use smallvec::SmallVec;

use super::sentence::{Force, Stated};
use crate::vocabulary::{Column, Cue, Meaning, Term, Variant, Word, column, fold, terms, word};

/// The most terms of a title that are looked at.
const MAX_TERMS: usize = 40;

/// What a title or a heading says beside its number.
#[derive(Default)]
pub struct Title<'a> {
    text: &'a str,
    /// As it is printed: `Puzzle 3 (Very hard)`, `Nivel: 2`, `Sudoku ★★★`.
    pub level: Option<&'a str>,
    /// Whether it names two grades, as `Easy to Hard` does.
    pub has_several_levels: bool,
    /// `Solution 7`, `RESPUESTAS`, `Answer key`.
    pub names_answers: bool,
    /// `Classic Sudoku`.
    pub is_classic: bool,
    pub variants: SmallVec<[Word; 1]>,
}

impl<'a> Title<'a> {
    #[inline]
    pub fn of(text: &'a str) -> Self {
        let mut title = Self { text, ..Self::default() };
        let (mut before, mut named, mut grade, mut is_other) = (None::<Term>, None, None, false);
        for term in terms(text).take(MAX_TERMS) {
            let last = before.replace(term);
            match term.meaning() {
                Some(Meaning::Level(rank)) => {
                    let start = last.filter(|last| last.is(Cue::Degree)).unwrap_or(term).start;
                    title.level.get_or_insert(&text[start..term.end()]);
                    title.has_several_levels |= *grade.get_or_insert(rank) != rank;
                }
                Some(Meaning::Name(_) | Meaning::LooseName(_)) => title.variants.extend(term.word),
                Some(Meaning::Column(Column::Answer)) => title.names_answers = true,
                Some(Meaning::Cue(Cue::Key)) => title.names_answers |= term.text == text.trim(),
                Some(Meaning::Cue(Cue::Other)) => is_other = true,
                Some(Meaning::Cue(Cue::Classic)) => title.is_classic = true,
                Some(Meaning::Column(Column::Level)) => {}
                _ if last.is_some_and(|last| last.column() == Some(Column::Level)) => {
                    named = Some(whole_word(&text[term.start..]));
                }
                // `Killer X`, or the whole of a `type`.
                _ if term.text.eq_ignore_ascii_case("x")
                    && (term.text == text.trim()
                        || last.and_then(|last| last.meaning()?.named_variant()).is_some()) =>
                {
                    title.variants.extend(word("Sudoku X"));
                }
                _ => {}
            }
        }
        title.names_answers &= !is_other;
        title.level = title.level.or(named).or_else(|| stars(text));
        title
    }

    /// Whether it names no level, no variant and no answer.
    pub fn is_mute(&self) -> bool {
        self.level.is_none() && self.variants.is_empty() && !self.names_answers
    }

    /// The rules that it names.
    pub fn stated(&self) -> impl Iterator<Item = Stated> {
        self.variants.iter().filter_map(|word| {
            let variant = word.meaning.named_variant()?;
            let is_global = matches!(variant, Variant::Global(_));
            let force = if is_global { Force::Applies } else { Force::Named(word.english) };
            Some(Stated { variant, force, source: self.text.into() })
        })
    }
}

/// The word that `text` opens with, and its decimals: `0.58` of `0.58)`.
fn whole_word(text: &str) -> &str {
    let end = text.find(|found: char| !found.is_alphanumeric() && found != '.');
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

fn stars(text: &str) -> Option<&str> {
    let stars = &text[(!text.is_ascii()).then(|| text.find('★'))??..];
    Some(&stars[..stars.find(|found| !"★☆".contains(found)).unwrap_or(stars.len())])
}

pub fn level(title: &str) -> Option<&str> {
    Title::of(title).level
}

pub fn names_answers(text: &str) -> bool {
    Title::of(text).names_answers
}

/// Whether `text` is just `Solution` or the like, and so speaks of one grid.
pub fn is_answer_word(text: &str) -> bool {
    const PLURALS: [&[u8]; 4] = [b"s", b"en", b"ni", b"ste"];
    matches!(column(text), Some((Column::Answer, _)))
        && !PLURALS.iter().any(|ending| fold(text).ends_with(ending))
}

/// The level of a line that says nothing else: `Easy`, `Difficulty: Hard`.
pub fn lone_level(text: &str) -> Option<&str> {
    let level = level(text)?;
    let is_own = |term: Term| level.contains(term.text) || term.column() == Some(Column::Level);
    terms(text).all(is_own).then_some(level)
}

/// Whether every word of `text` is one that opens a section, as in `Part 2: Hard Puzzles`.
pub fn is_section(text: &str) -> bool {
    terms(text).all(|term| term.may_head() || term.is_number() || term.text.len() <= 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_its_level() {
        for (title, own) in [
            ("Puzzle 3 (Easy)", Some("Easy")),
            ("Nivel 2 — Nº 14", Some("2")),
            ("12. Muy difícil", Some("Muy difícil")),
            ("2024-01-05 ★★☆", Some("★★☆")),
            ("Sudokus fáciles", Some("fáciles")),
            ("Grille 4 – très difficile", Some("très difficile")),
            ("Problema 1 (Dificultad 0.58)", Some("0.58")),
            ("Hardy's puzzle", None),
        ] {
            assert_eq!(level(title), own, "{title}");
        }
    }

    #[test]
    fn a_title_names_its_variants() {
        for (title, names) in [
            ("Killer X 7", &["killer", "Sudoku X"][..]),
            ("SudokuX.aspx", &["Sudoku X"]),
            ("Rätsel 1 – Chaos-Sudoku", &["jigsaw"]),
            ("Sudoku anticavalier", &["anti-knight"]),
            ("Diagonal symmetry", &[]),
            ("Sudoku 9 x 9", &[]),
        ] {
            let found = Vec::from_iter(Title::of(title).variants.iter().map(|word| word.english));
            assert_eq!(found, names, "{title}");
        }
    }
}
