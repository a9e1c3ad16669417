//! What is known of a case from the book around it: its section, its pointer and its faults.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::message::{Message, Place, Verbatim, Voice};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InBook {
    /// The parts of its place that only a typeset book has.
    pub place: Place,
    /// The heading of its section.
    pub section: Option<Arc<str>>,
    pub standing: Standing,
    pub pointer: Option<Pointer>,
    pub faults: Vec<BookFault>,
    /// Whether its answer is due in the next issue, or stands on a page that is not checked.
    pub awaits_answer: bool,
    /// Whether numbers may be missing before it for a good reason, such as a skipped page.
    pub follows_gap: bool,
    /// A hash of what its cells show, which tells one unreadable grid from another.
    pub imprint: Option<u32>,
    /// The bounds of the cells that could not be made out.
    pub doubts: Vec<[f32; 4]>,
}

/// Bounds are always numbers.
impl Eq for InBook {}

impl InBook {
    pub const NONE: &Self = &Self {
        place: Place::NONE,
        section: None,
        standing: Standing::Own,
        pointer: None,
        faults: Vec::new(),
        awaits_answer: false,
        follows_gap: false,
        imprint: None,
        doubts: Vec::new(),
    };
}

/// What a grid is, by the words around it. The survey of the whole book may overrule this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// A puzzle or an answer of the book.
    #[default]
    Own,
    /// Its title calls it an example.
    Example,
    /// It has no number, and its page has the heading of a tutorial or an advertisement.
    UnderHeading,
    /// The same, on a later page.
    AfterHeading,
    /// `Yesterday's solution`.
    EarlierAnswer,
    Skipped,
    /// No grid at all, but a [`Misstatement`].
    Words,
}

/// `Answer on page 25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub folio: u32,
    /// Whether it says only where answers start: `Solutions from page 25`.
    pub is_loose: bool,
}

/// The rules that a puzzle can break by where and how it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BookRule {
    Number,
    Pointer,
    Count,
    Boxes,
    Answer,
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookFault<M = Message> {
    pub rule: BookRule,
    pub message: M,
    /// What to change.
    pub remedy: M,
    /// Where the fault is, if not at the puzzle.
    pub at: Option<Place>,
    /// Whether it only says that puzzles are missing. It is dropped if an original names them.
    pub is_absence: bool,
}

impl<M> BookFault<M> {
    fn map<N>(&self, change: impl Fn(&M) -> N) -> BookFault<N> {
        let Self { rule, message, remedy, at, is_absence } = self;
        let (message, remedy) = (change(message), change(remedy));
        BookFault { rule: *rule, message, remedy, at: at.clone(), is_absence: *is_absence }
    }
}

impl BookFault {
    pub fn new(rule: BookRule, message: impl Into<Message>, remedy: impl Into<Message>) -> Self {
        Self { rule, message: message.into(), remedy: remedy.into(), at: None, is_absence: false }
    }

    pub fn at(self, place: Place) -> Self {
        Self { at: Some(place), ..self }
    }
}

/// Words that misdescribe the book, such as a wrong count or a wrong line of the contents.
#[derive(Clone, Debug)]
pub struct Misstatement {
    pub words: Box<str>,
    pub place: Place,
    pub fault: BookFault,
}

/// The part of [`InBook`] that goes into a result's `as_read`, so that a case keeps it when a client
/// sends it back.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SentInBook {
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<BookFault<Verbatim>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    awaits_answer: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    follows_gap: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    words: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    imprint: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<[f32; 4]>,
}

impl SentInBook {
    pub fn of(book: &InBook, voice: Voice) -> Self {
        let fault = |fault: &BookFault| fault.map(|message| Verbatim::of(message, voice));
        Self {
            section: book.section.clone(),
            faults: book.faults.iter().map(fault).collect(),
            awaits_answer: book.awaits_answer,
            follows_gap: book.follows_gap,
            words: book.standing == Standing::Words,
            imprint: book.imprint,
            doubts: book.doubts.clone(),
        }
    }

    pub fn at(self, place: Place) -> InBook {
        let Self { section, faults, awaits_answer, follows_gap, words, imprint, doubts } = self;
        let faults = faults.iter().map(|fault| fault.map(|own| own.clone().into())).collect();
        let standing = if words { Standing::Words } else { Standing::Own };
        InBook {
            place,
            section,
            standing,
            pointer: None,
            faults,
            awaits_answer,
            follows_gap,
            imprint,
            doubts,
        }
    }
}
