//! Cutting a text into words, numbers and known phrases.

use super::meaning::{Column, Cue, Meaning};
use super::words::{SPELLINGS, Word, fold, word};

/// A word, a run of digits, or a known phrase of several words.
#[derive(Clone, Copy, Debug)]
pub struct Term<'a> {
    pub text: &'a str,
    /// Where it starts in the whole text.
    pub start: usize,
    pub word: Option<Word>,
}

impl Term<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn meaning(&self) -> Option<Meaning> {
        self.word.map(|word| word.meaning)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is(&self, cue: Cue) -> bool {
        self.meaning() == Some(Meaning::Cue(cue))
    }

    /// Whether it is a word that headings are made of, as `Monday` and `cell` are not.
    pub(crate) fn may_head(&self) -> bool {
        self.word.is_some() && !self.is(Cue::Day) && !self.is(Cue::Content)
    }

    pub fn column(&self) -> Option<Column> {
        if let Meaning::Column(column) = self.meaning()? { Some(column) } else { None }
    }
}

/// The terms of `text`. The longest known phrase counts, so `very hard` is one term.
pub fn terms(text: &str) -> impl Iterator<Item = Term<'_>> + Clone {
    let mut from = 0;
    std::iter::from_fn(move || {
        let (start, mut end) = next_word(text, from)?;
        let mut term = Term { text: &text[start..end], start, word: None };
        while !term.is_number()
            && let Some(spelling) = SPELLINGS.get(&fold(&text[start..end]))
        {
            if spelling.word.is_some() {
                term = Term { text: &text[start..end], start, word: spelling.word };
            }
            // The words of a phrase have at most a space, a hyphen or an apostrophe between them.
            let next = spelling.goes_on.then(|| next_word(text, end)).flatten();
            let Some(next) = next.filter(|next| text[end..next.0].chars().count() <= 1) else {
                break;
            };
            end = next.1;
        }
        from = term.end();
        Some(term)
    })
}

/// The start and the end of the next run of letters or of digits. `solutionGrid7` has three.
#[inline]
fn next_word(text: &str, from: usize) -> Option<(usize, usize)> {
    let is_letter = |found: char| found.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&found);
    let mut chars = text[from..].char_indices().map(|(at, found)| (from + at, found));
    let (start, first) = chars.find(|&(_, found)| is_letter(found) || found.is_ascii_digit())?;
    let mut last = first;
    let ends = |&(_, found): &(usize, char)| match std::mem::replace(&mut last, found) {
        '0'..='9' => !found.is_ascii_digit(),
        before => !is_letter(found) || before.is_ascii_lowercase() && found.is_ascii_uppercase(),
    };
    Some((start, chars.find(ends).map_or(text.len(), |(at, _)| at)))
}

/// The column that `name` stands for, and the rank of that name, from 0.
pub fn column(name: &str) -> Option<(Column, u8)> {
    let word = word(name)?;
    if let Meaning::Column(column) = word.meaning { Some((column, word.rank)) } else { None }
}

/// The grade that the level `name` usually stands for, from 0 for easy.
pub fn level_rank(name: &str) -> Option<usize> {
    if let Meaning::Level(rank) = word(name)?.meaning { Some(rank.into()) } else { None }
}

/// Whether a name such as `Answer Key` may stand for the answer, as `other_solution` does not. What it
/// holds has to fit too, since `solutions` may be a count and `solved` a flag.
pub fn is_answer_name(name: &str) -> bool {
    ["key", "sol", "result"].iter().any(|word| name.eq_ignore_ascii_case(word))
        || terms(name).any(|term| term.column() == Some(Column::Answer))
            && !terms(name).any(|term| term.is(Cue::Other))
}
