//! The keys by which findings are accepted. A key stays the same while its finding, its grid and its
//! title do, and no place goes into it.
//!
//! A rule may be broken in several ways at once: by faults of the book, and then by the puzzle itself.
//! A violation shows one of them, so each has its own key, and accepting one brings up the next.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;
use std::sync::Arc;

use givens_core::book::BookFault;
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::Grid;
use givens_core::message::Message;
use givens_core::messages;
use serde::{Serialize, Serializer};
use siphasher::sip::SipHasher13;

use super::findings::Findings;
use super::puzzle::Puzzle;
use super::rules::{Rule, Rules};
use crate::structure::constraint_keys;

const DIGITS: usize = 10;

/// A short token that names one finding, wherever its page moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = String, example = "3fa95c01d7"))]
pub struct Key(u64);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:0DIGITS$x}", self.0)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Default)]
struct Digest(SipHasher13);

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.write(&(bytes.len() as u32).to_le_bytes());
        self.0.write(bytes);
        self
    }

    fn text(&mut self, text: Option<&str>) -> &mut Self {
        self.bytes(text.unwrap_or_default().as_bytes())
    }

    fn grid(&mut self, grid: Option<&Grid>) -> &mut Self {
        for key in grid.filter(|grid| grid.is_variant()).map(constraint_keys).unwrap_or_default() {
            self.bytes(&key.to_le_bytes());
        }
        self.bytes(grid.map_or(&[], Grid::digits))
    }

    fn words(&mut self, message: &Message) -> &mut Self {
        self.text(Some(&message.gist()))
    }

    fn key(&self) -> Key {
        Key(self.0.finish() >> (64 - 4 * DIGITS))
    }
}

impl Key {
    /// The key of the `nth` fault, from 0, by which `puzzle` breaks `rule`.
    pub(super) fn of_violation(rule: Rule, nth: usize, puzzle: &Puzzle, rules: &Rules) -> Self {
        let mut digest = Digest::default();
        digest.text(Some(rule.into())).text(puzzle.id).grid(Some(puzzle.grid));
        let other = puzzle.copy_of().and_then(|copy| copy.earlier.id.as_deref());
        match rule {
            Rule::Answer | Rule::Differs => digest.grid(puzzle.answer),
            Rule::Label => digest.text(puzzle.printed_level(rules)),
            Rule::Repeat | Rule::NearCopy => digest.text(other),
            _ => &mut digest,
        };
        for fault in puzzle.book_faults(rules).filter(|fault| Rule::from(fault.rule) == rule) {
            digest.words(&fault.message);
        }
        if nth > 0 {
            digest.bytes(&(nth as u32).to_le_bytes());
        }
        digest.key()
    }

    /// The key of a fault in `words` that belong to no grid.
    pub(super) fn of_words(words: &str, fault: &BookFault) -> Self {
        Digest::default().text(Some(words)).words(&fault.message).key()
    }

    /// The key of the `error` of `case`. A timeout has none.
    pub fn of_error(case: &Case, error: &CaseError) -> Option<Self> {
        let (details, mut digest) = (case.details(), Digest::default());
        digest.text(case.id.as_deref()).grid(case.grid.as_ref().ok()).words(&error.cause);
        let imprint = details.in_book().imprint;
        digest.bytes(&imprint.unwrap_or_default().to_le_bytes());
        // Nothing else tells one damaged page from the next.
        if case.id.is_none() && case.grid.is_err() && imprint.is_none() {
            digest.text(details.sheet.as_deref());
            [details.page, case.line]
                .iter()
                .for_each(|at| _ = digest.bytes(&at.unwrap_or(0).to_le_bytes()));
        }
        (error.code != ErrorCode::Timeout).then(|| digest.key())
    }
}

/// The value of `accept=`.
#[derive(Clone, Debug, Default)]
pub struct Keys(Option<Arc<HashSet<Key>>>);

impl Keys {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn include(&self, key: Key) -> bool {
        self.0.as_ref().is_some_and(|keys| keys.contains(&key))
    }

    /// Lets the findings with these keys fail nothing.
    #[inline(always)]
    pub fn accept(&self, findings: &mut Findings, puzzle: &Puzzle, rules: &Rules) {
        if !self.is_empty() {
            self.accept_each(findings, puzzle, rules);
        }
    }

    fn accept_each(&self, findings: &mut Findings, puzzle: &Puzzle, rules: &Rules) {
        for rule in Vec::from_iter(findings.broken()) {
            let total =
                puzzle.book_faults_of(rule, rules).len() + usize::from(findings.is_own(rule));
            let is_accepted =
                |&nth: &usize| self.include(Key::of_violation(rule, nth, puzzle, rules));
            findings.accept(rule, (0..total).take_while(is_accepted).count(), total);
        }
    }
}

messages! {
    pub enum KeysFault {
        BadKeys =>
            "give the keys of findings with commas between them, such as 3fa95c01d7",
            "indique las claves de los hallazgos separadas por comas, como 3fa95c01d7";
    }
}

impl FromStr for Keys {
    type Err = KeysFault;

    fn from_str(text: &str) -> Result<Self, KeysFault> {
        let key = |text: &str| {
            u64::from_str_radix(text, 16).ok().filter(|_| text.len() == DIGITS).map(Key)
        };
        let keys = text.split(',').map(str::trim).filter(|text| !text.is_empty()).map(key);
        let keys = keys.collect::<Option<HashSet<Key>>>().ok_or(KeysFault::BadKeys)?;
        Ok(Self((!keys.is_empty()).then(|| keys.into())))
    }
}
