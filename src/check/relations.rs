//! How a puzzle stands to the others of its book, to the catalogue and to the original.

use serde::Serialize;
use utoipa::ToSchema;

use crate::grid::{Cell, Constraint};
use crate::message::{Phrase, Place, Voice, Words};
use crate::structure::{ClueChanges, Likeness};

/// What only the whole request can tell of a case.
#[derive(Default)]
pub(crate) struct Relations {
    pub(crate) copy_of: Option<CopyOf>,
    pub(crate) answer_of: Option<AnswerOf>,
    /// Whether most puzzles of the book have an answer.
    pub(crate) needs_answer: bool,
    pub(crate) deviation: Option<Deviation>,
}

/// The earlier puzzle that a puzzle repeats, or nearly does.
#[derive(Clone)]
pub(crate) struct CopyOf {
    pub(crate) earlier: Reference,
    pub(crate) likeness: Likeness,
    pub(crate) changes: ClueChanges,
}

/// The other puzzle that a puzzle's answer solves.
#[derive(Clone)]
pub(crate) struct AnswerOf {
    pub(crate) owner: Reference,
    /// Whether that puzzle has this one's answer in turn.
    pub(crate) is_swapped: bool,
}

/// How a case is not as approved.
#[derive(Clone, Default)]
pub(crate) struct Deviation {
    /// The puzzle of the original, or `None` if the case was added.
    pub(crate) approved: Option<Reference>,
    pub(crate) clues: Vec<Misprint>,
    pub(crate) answer: Vec<Misprint>,
    /// Whether its boxes or its constraints are others.
    pub(crate) has_other_rules: bool,
    /// The first of its constraints that the approved puzzle lacks.
    pub(crate) stray_constraints: Vec<Constraint>,
    pub(crate) lacks_answer: bool,
    /// Its number in the original, if it is out of that order.
    pub(crate) moved_from: Option<u32>,
}

/// A cell that holds one digit in place of another. Either may be 0, a blank.
#[derive(Clone, Copy)]
pub(crate) struct Misprint {
    pub(crate) cell: Cell,
    pub(crate) found: u8,
    pub(crate) right: u8,
}

/// The other puzzle or answer that a violation points to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct Reference {
    /// Its label, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) id: Option<Box<str>>,
    #[serde(flatten)]
    #[schema(inline)]
    pub(crate) place: Place,
    #[serde(skip)]
    pub(crate) part: Part,
    /// Its number within its part, from 1.
    #[serde(skip)]
    pub(crate) number: u32,
}

/// The part that a file plays in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Part {
    /// The cases that get a result.
    Book,
    /// What was published before.
    Catalogue,
    /// The approved manuscript.
    Original,
}

impl Words for Part {
    fn say(&self, voice: Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let noun = match self {
            Self::Book => Phrase("manuscript", "manuscrito"),
            Self::Catalogue => Phrase("catalogue", "catálogo"),
            Self::Original => Phrase("original", "original"),
        };
        noun.say(voice, f)
    }
}
