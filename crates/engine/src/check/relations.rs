//! How a puzzle stands to the others of its book, to the catalogue and to the original.

use givens_core::book::BookFault;
use givens_core::grid::{Cell, Constraint};
use givens_core::message::{Phrase, Place, Voice, Words};
use serde::Serialize;

use crate::structure::{ClueChanges, Likeness};

/// What only the whole request can tell of a case.
#[derive(Default)]
pub struct Relations {
    pub copy_of: Option<CopyOf>,
    pub answer_of: Option<AnswerOf>,
    /// Whether any puzzle of the book has an answer, or this one has in the original.
    pub needs_answer: bool,
    pub deviation: Option<Deviation>,
    pub faults: Vec<BookFault>,
    /// Whether an original names the missing puzzles, so that gaps in the numbers need no report.
    pub knows_absent: bool,
}

/// The earlier puzzle that a puzzle repeats, or nearly does.
#[derive(Clone)]
pub struct CopyOf {
    pub earlier: Reference,
    pub likeness: Likeness,
    pub changes: ClueChanges,
}

/// The other puzzle that a puzzle's answer solves.
#[derive(Clone)]
pub struct AnswerOf {
    pub owner: Reference,
    /// Whether that puzzle has this one's answer in turn.
    pub is_swapped: bool,
}

/// How a case differs from the approved original.
#[derive(Clone, Default)]
pub struct Deviation {
    /// The puzzle of the original, or `None` if the case was added.
    pub approved: Option<Reference>,
    pub clues: Vec<Misprint>,
    pub answer: Vec<Misprint>,
    /// Whether its boxes or its constraints differ.
    pub has_other_constraints: bool,
    /// The first of its constraints that the approved puzzle lacks.
    pub stray_constraints: Vec<Constraint>,
    pub lacks_answer: bool,
    /// Its number in the original, if it is out of that order.
    pub moved_from: Option<u32>,
}

/// A cell that holds one digit in place of another. Either may be 0, a blank.
#[derive(Clone, Copy)]
pub struct Misprint {
    pub cell: Cell,
    pub found: u8,
    pub(crate) right: u8,
}

/// The other puzzle or answer that a violation points to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Reference {
    /// Its label, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub id: Option<Box<str>>,
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(inline))]
    pub place: Place,
    #[serde(skip)]
    pub part: Part,
    /// Its number within its part, from 1.
    #[serde(skip)]
    pub number: u32,
}

/// The part that a file plays in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    /// The cases that get a result.
    Manuscript,
    /// What was published before.
    Catalogue,
    /// The approved manuscript.
    Original,
}

impl Words for Part {
    fn say(&self, voice: Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let noun = match self {
            Self::Manuscript => Phrase("manuscript", "manuscrito"),
            Self::Catalogue => Phrase("catalogue", "catálogo"),
            Self::Original => Phrase("original", "original"),
        };
        noun.say(voice, f)
    }
}
