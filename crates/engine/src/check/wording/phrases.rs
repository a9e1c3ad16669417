//! The parts from which the sentences are built.

use std::fmt::{self, Display};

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
    listed(items, language).to_string()
}

/// [`list`], to be written into a longer sentence.
pub(super) fn listed(items: &[impl Display], language: Language) -> impl Display {
    join(items, ", ", language.pick(" and ", " y "), language)
}

/// `a; b; c`.
pub(super) fn clauses(items: &[impl Display], language: Language) -> String {
    join(items, "; ", "; ", language).to_string()
}

/// The items between their separators, cut short after [`NAMED`] of them.
pub(super) fn join(
    items: &[impl Display],
    separator: &str,
    last: &str,
    language: Language,
) -> impl Display {
    fmt::from_fn(move |f| {
        for (index, item) in items.iter().enumerate().take(NAMED) {
            if index > 0 {
                f.write_str(if index + 1 == items.len() { last } else { separator })?;
            }
            item.fmt(f)?;
        }
        match items.len().saturating_sub(NAMED) {
            0 => Ok(()),
            more => f.write_str(&worded!(language, " (and {more} more)", " (y {more} más)")),
        }
    })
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
    clauses(&misprints.iter().map(correction).collect::<Vec<_>>(), language)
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
