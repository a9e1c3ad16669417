//! A broken rule, as a reply shows it.

use givens_core::book::BookFault;
use givens_core::grid::Cell;
use givens_core::message::{Voice, Words};
use givens_core::symbols::Symbols;
use serde::Serialize;

use super::findings::Findings;
use super::key::Key;
use super::puzzle::Puzzle;
use super::relations::{Part, Reference};
use super::rules::{Rule, Rules};
use super::wording::{Fault, fault};
use crate::logic::SentenceStyle;

/// A rule that a puzzle breaks, with every place where it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The cells at fault, in reading order. Empty if the fault has no place.
    pub cells: Vec<Cell>,
    /// What is wrong, for people.
    pub message: String,
    /// What `accept` takes to let this finding pass.
    #[doc(hidden)]
    pub key: Key,
    /// For `repeat` and `near_copy`, the number of the earlier case, if that is in the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub same_as: Option<u32>,
    /// The puzzle that it copies, that its answer belongs to, or that was approved in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    #[doc(hidden)]
    pub other: Option<Box<Reference>>,
    /// Whether `cells` are wrong in the answer, and not in the puzzle.
    #[serde(skip)]
    #[doc(hidden)]
    pub is_in_answer: bool,
    /// What the book as a whole has found, with what to change and where.
    #[serde(skip)]
    #[doc(hidden)]
    pub in_book: Option<Box<BookFault>>,
}

impl Violation {
    /// The violation of words that misdescribe the book, such as a wrong count on its title page.
    #[doc(hidden)]
    pub fn of_words(words: &str, fault: &BookFault, voice: Voice) -> Self {
        Self::of_fault(fault, Key::of_words(words, fault), voice)
    }

    fn of_fault(fault: &BookFault, key: Key, voice: Voice) -> Self {
        Self {
            rule: fault.rule.into(),
            cells: Vec::new(),
            message: fault.message.in_words(voice),
            key,
            same_as: None,
            other: None,
            is_in_answer: fault.at.is_some(),
            in_book: Some(Box::new(fault.clone())),
        }
    }
}

impl Findings {
    /// One violation for each broken rule.
    pub fn violations(
        &self,
        puzzle: &Puzzle,
        rules: &Rules,
        style: SentenceStyle,
    ) -> Vec<Violation> {
        self.broken().map(|rule| self.describe(rule, puzzle, rules, style)).collect()
    }

    /// The violation of a rule that `puzzle` is known to break.
    pub fn describe(
        &self,
        rule: Rule,
        puzzle: &Puzzle,
        rules: &Rules,
        style: SentenceStyle,
    ) -> Violation {
        let nth = self.shown_fault(rule);
        let key = Key::of_violation(rule, nth, puzzle, rules);
        if let Some(fault) = puzzle.book_faults_of(rule, rules).get(nth) {
            return Violation::of_fault(fault, key, style.voice());
        }
        let alphabet = puzzle.details.symbols().map_or(style.alphabet, Symbols::alphabet);
        let style = SentenceStyle { alphabet, ..style };
        let Fault { mut cells, message, other, is_in_answer } =
            fault(rule, self, puzzle, rules, style);
        if !cells.is_sorted_by(|cell, next| cell < next) {
            cells.sort_unstable();
            cells.dedup();
        }
        let is_copy = matches!(rule, Rule::Repeat | Rule::NearCopy);
        let same_as = other
            .filter(|other| is_copy && other.part == Part::Manuscript)
            .map(|other| other.number);
        Violation {
            rule,
            cells,
            message,
            key,
            same_as,
            other: other.cloned().map(Box::new),
            is_in_answer,
            in_book: None,
        }
    }
}
