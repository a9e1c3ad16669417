//! The table of words, and looking one up.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::char::decompose_canonical;

use super::meaning::{Column, Meaning};

/// A word or a phrase of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub meaning: Meaning,
    /// Its place among the words of that meaning. If two columns mean the same, the lower rank wins.
    pub rank: u8,
    /// The first English word of its row.
    pub english: &'static str,
}

#[derive(Default)]
pub(super) struct Spelling {
    pub(super) word: Option<Word>,
    /// Whether a longer phrase opens with it.
    pub(super) goes_on: bool,
}

pub(super) static SPELLINGS: LazyLock<FxHashMap<Folded, Spelling>> = LazyLock::new(|| {
    let mut spellings =
        FxHashMap::<Folded, Spelling>::with_capacity_and_hasher(3000, <_>::default());
    let mut listed = Vec::<(Folded, Word)>::new();
    for row in include_str!("words.tsv").lines().skip(1) {
        let (meaning, phrases) = row.split_once('\t').expect("a row has seven fields");
        let meaning = Meaning::parse(meaning).expect("a row opens with a meaning");
        let mut phrases = phrases.split(['\t', ',']).filter(|phrase| !phrase.is_empty()).peekable();
        let english = phrases.peek().copied().unwrap_or_default();
        for phrase in phrases {
            let before = listed.last().filter(|(_, last)| last.meaning == meaning);
            let word = Word { meaning, rank: before.map_or(0, |(_, last)| last.rank + 1), english };
            for (at, _) in phrase.match_indices([' ', '-', '\'']) {
                spellings.entry(fold(&phrase[..at])).or_default().goes_on = true;
            }
            listed.push((fold(phrase), word));
        }
    }
    let mut add = |parts: [&[u8]; 2], word: Word| {
        spellings.entry(parts.concat().into()).or_default().word.get_or_insert(word);
    };
    listed.iter().for_each(|(stem, word)| add([stem, b""], *word));
    for (stem, word) in listed.iter().filter(|(stem, _)| stem.len() > 1) {
        add([stem, b"s"], *word);
        match word.meaning {
            // `boxes` is the flag of ipuz, not a shape.
            Meaning::Column(Column::Box) => continue,
            // `puzzlestring`, `puzzlesolution`
            Meaning::Column(Column::Grid) => add([stem, b"string"], *word),
            Meaning::Column(Column::Answer) => {
                add([stem, b"string"], *word);
                add([b"puzzle", stem], *word);
            }
            // `killersudoku`, as in an address.
            Meaning::Name(_) | Meaning::LooseName(_) => {
                add([stem, b"sudoku"], *word);
                add([b"sudoku", stem], *word);
            }
            _ => {}
        }
        // `nos` and `ides` are no plurals.
        if stem.len() > 3 {
            add([stem, b"es"], *word);
        }
    }
    spellings
});

/// The word that all of `name` is.
pub fn word(name: &str) -> Option<Word> {
    SPELLINGS.get(&fold(name))?.word
}

/// A name in lower-case ASCII letters and digits.
pub(super) type Folded = SmallVec<[u8; 32]>;

/// The start of `name` without case, accents, spacing or punctuation. A letter of another script is `?`.
#[inline]
pub fn fold(name: &str) -> Folded {
    let mut folded = Folded::new();
    for found in name.chars().take(128) {
        match found {
            _ if folded.len() >= 31 => break,
            '0'..='9' | 'a'..='z' | 'A'..='Z' => folded.push(found.to_ascii_lowercase() as u8),
            'ß' => folded.extend(*b"ss"),
            'º' | '°' => folded.push(b'o'),
            _ if found.is_ascii() || !found.is_alphanumeric() => {}
            _ => {
                let mut base = b'?';
                decompose_canonical(found, |part| {
                    base = u8::try_from(part).ok().filter(u8::is_ascii).unwrap_or(base);
                });
                folded.push(base.to_ascii_lowercase());
            }
        }
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::{column, level_rank};

    #[test]
    fn every_row_has_a_field_for_each_language() {
        assert!(include_str!("words.tsv").lines().all(|row| row.split('\t').count() == 7));
    }

    #[test]
    fn a_name_is_known_however_it_is_spelt() {
        for (expected, names) in [
            (
                Some(Column::Grid),
                &["Quizzes", "puzzle_string", "Cuadrícula", " GIVENS ", "Rätsel"][..],
            ),
            (Some(Column::Answer), &["SOLUCIÓN", "soluciones", "Lösungen", "Réponses", "Soluções"]),
            (
                Some(Column::Id),
                &["Nº", "N.°", "No.", "Título", "Ti\u{301}tulo", "Puzzle ID", "Nr."],
            ),
            (Some(Column::Level), &["Dificultad", "levels", "Difficoltà", "Niveau"]),
            (Some(Column::Variant), &["Tipo"]),
            (None, &["boxes", "notes", "puzzle 2", "other_solution", "数独", ""]),
        ] {
            for name in names {
                assert_eq!(column(name).map(|(column, _)| column), expected, "{name}");
            }
        }
        assert!(column("id").unwrap().1 < column("date").unwrap().1);
        let levels = ["fáciles", "Moyen", "SCHWER", "molto difficile", "Monday"];
        assert_eq!(levels.map(level_rank), [Some(0), Some(1), Some(2), Some(3), None]);
    }
}
