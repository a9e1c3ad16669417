//! What is said of a file beside its cases.

use std::collections::BTreeMap;

use givens_core::aside::{Aside, SetAside};
use givens_core::message::Message;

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
}

impl Remarks {
    pub(crate) fn note(&mut self, note: impl Into<Message>) {
        let note = note.into();
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Counts what was set aside, by kind.
    pub(crate) fn set_aside_notes(&self) -> Vec<Message> {
        let mut kinds = BTreeMap::<Aside, Vec<Option<u32>>>::new();
        for aside in &self.set_aside {
            kinds.entry(aside.what).or_default().push(aside.place.page);
        }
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
        kinds.into_iter().map(note).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.set_aside.is_empty()
    }
}
