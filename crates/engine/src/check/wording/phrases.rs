//! The parts from which the sentences are built.

use std::fmt::{Display, Write};

use givens_core::grid::{Cell, spell};
use givens_core::language::Language;
use givens_core::message::{CaseNumber, Voice, Words};
use givens_core::worded;

use crate::check::relations::{Misprint, Part, Reference};
use crate::logic::SentenceStyle;

/// A message names this many items of a list. `cells` always has them all.
pub(super) const NAMED: usize = 6;

/// A broken rule, in words and cells.
#[derive(Default)]
pub(in crate::check) struct Fault<'a> {
    pub(in crate::check) cells: Vec<Cell>,
    pub(in crate::check) message: String,
    pub(in crate::check) other: Option<&'a Reference>,
    pub(in crate::check) is_in_answer: bool,
}

impl Fault<'_> {
    pub(super) fn at(cells: Vec<Cell>, message: String) -> Self {
        Self { cells, message, ..Self::default() }
    }

    /// A fault that has no place in the grid.
    pub(super) fn whole(message: String) -> Self {
        Self::at(Vec::new(), message)
    }
}

/// `a, b and c`.
pub(super) fn list(items: &[impl Display], language: Language) -> String {
    let separators = [", ", language.pick(" and ", " y ")];
    join(items, separators, language, |item, text| _ = write!(text, "{item}"))
}

/// `a; b; c`, with a `sentence` on each item.
pub(super) fn clauses<T>(
    items: &[T],
    language: Language,
    sentence: impl Fn(&T) -> String,
) -> String {
    clauses_by(items, language, |item, text| text.push_str(&sentence(item)))
}

/// [`clauses`] that `write` appends.
#[inline]
pub(super) fn clauses_by<T>(
    items: &[T],
    language: Language,
    write: impl Fn(&T, &mut String),
) -> String {
    join(items, ["; "; 2], language, write)
}

/// The items, with the second separator before the last. It is cut short after [`NAMED`] of them.
#[inline]
pub(super) fn join<T>(
    items: &[T],
    separators: [&str; 2],
    language: Language,
    write: impl Fn(&T, &mut String),
) -> String {
    // Room for the usual clauses, so that the text is not moved as it grows.
    let mut text = String::with_capacity(56 * items.len().min(NAMED));
    for (index, item) in items.iter().enumerate().take(NAMED) {
        if index > 0 {
            text.push_str(separators[usize::from(index + 1 == items.len())]);
        }
        write(item, &mut text);
    }
    if let more @ 1.. = items.len().saturating_sub(NAMED) {
        _ = write!(
            text,
            "{}{more}{}",
            language.pick(" (and ", " (y "),
            language.pick(" more)", " más)")
        );
    }
    text
}

/// `r4c4 is 7 and should be 2; …`.
pub(super) fn corrections(
    misprints: &[Misprint],
    SentenceStyle { language, alphabet, .. }: SentenceStyle,
) -> String {
    let correction = |&Misprint { cell, found, right }: &Misprint| match (
        found,
        right,
        spell(found, alphabet),
        spell(right, alphabet),
    ) {
        (0, _, _, right) => worded!(
            language,
            "{cell} is blank and should be {right}",
            "{cell} está vacía y debería ser {right}"
        ),
        (_, 0, found, _) => worded!(
            language,
            "{cell} is {found} and should be blank",
            "{cell} es {found} y debería estar vacía"
        ),
        (_, _, found, right) => worded!(
            language,
            "{cell} is {found} and should be {right}",
            "{cell} es {found} y debería ser {right}"
        ),
    };
    clauses(misprints, language, correction)
}

pub(super) fn cells_of(misprints: &[Misprint]) -> Vec<Cell> {
    misprints.iter().map(|misprint| misprint.cell).collect()
}

/// `Sunday (book.txt, line 12)` or `puzzle 3 of the catalogue (…)`. Only one without a title is
/// named by its place among the cases.
pub(super) fn reference(Reference { id, place, part, number }: &Reference, voice: Voice) -> String {
    let language = voice.language;
    let name = match id.as_deref() {
        Some(id) if id.contains(char::is_alphabetic) => id.to_owned(),
        Some(id) => worded!(language, "puzzle {id}", "sudoku {id}"),
        None if *part == Part::Manuscript => CaseNumber(*number as usize).in_words(voice),
        None => worded!(language, "puzzle {number}", "sudoku {number}"),
    };
    let name = match part {
        Part::Manuscript => name,
        Part::Catalogue => worded!(language, "{name} of the catalogue", "{name} del catálogo"),
        Part::Original => worded!(language, "{name} of the original", "{name} del original"),
    };
    match place.in_words(voice) {
        place if place.is_empty() => name,
        place => format!("{name} ({place})"),
    }
}
