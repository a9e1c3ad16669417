//! What is said of a file beside its cases.

use std::collections::BTreeMap;

use givens_core::aside::{Aside, SetAside};
use givens_core::book::Misstatement;
use givens_core::message::{Message, Place};

use crate::book::Promised;
use crate::messages::Note;

/// The most pages that one note lists.
const LISTED_PAGES: usize = 8;

/// The most notes on one file.
pub(crate) const MAX_NOTES: usize = 20;

#[derive(Default)]
pub(crate) struct Remarks {
    /// What was assumed of the file as a whole.
    pub notes: Vec<Message>,
    pub set_aside: Vec<SetAside>,
    pub(crate) promises: Vec<Promised>,
    pub(crate) misstatements: Vec<Misstatement>,
}

impl Remarks {
    pub(crate) fn note(&mut self, note: impl Into<Message>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.set_aside.is_empty() && self.promises.is_empty()
    }
}

/// Counts what was set aside, by file and by kind, for a reply that has no place for the list.
pub fn set_aside_notes(set_aside: &[SetAside], names_files: bool) -> Vec<Message> {
    let note = |(kind, mut pages): (Aside, Vec<Option<u32>>)| {
        let count = pages.len();
        pages.dedup();
        let mut listed: Vec<String> = pages.iter().flatten().map(u32::to_string).collect();
        if listed.len() > LISTED_PAGES {
            listed.splice(LISTED_PAGES.., ["…".into()]);
        }
        Message::from(match listed.join(", ") {
            pages if pages.is_empty() => Note::LeftOut { count, kind },
            pages => Note::LeftOutOnPages { count, kind, pages },
        })
    };
    let of_file = |own: &[SetAside]| {
        let mut kinds = BTreeMap::<Aside, Vec<Option<u32>>>::new();
        own.iter().for_each(|aside| kinds.entry(aside.what).or_default().push(aside.place.page));
        let file = Place { file: own[0].place.file.clone().filter(|_| names_files), ..Place::NONE };
        kinds.into_iter().map(note).map(move |note| note.at(file.clone()))
    };
    set_aside.chunk_by(|a, b| a.place.file == b.place.file).flat_map(of_file).collect()
}
