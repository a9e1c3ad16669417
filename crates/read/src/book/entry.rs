//! One grid of a book in a few words, and what becomes of it.

use std::sync::Arc;

use givens_core::aside::Aside;
use givens_core::book::{BookFault, Pointer, Standing};
use givens_core::case::Case;
use givens_core::message::Place;

pub(super) struct Entry {
    pub(super) file: usize,
    pub(super) place: Place,
    pub(super) standing: Standing,
    pub(super) is_answer: bool,
    pub(super) is_readable: bool,
    pub(super) is_variant: bool,
    /// Whether it has a level or a title of its own, which is no tutorial's heading or prose.
    pub(super) is_titled: bool,
    /// Whether running text stands where its title would.
    pub(super) is_in_prose: bool,
    pub(super) number: Option<u64>,
    /// Whether its title calls that its number.
    pub(super) is_numbered: bool,
    pub(super) level: Option<usize>,
    pub(super) section: Option<Arc<str>>,
    pub(super) pointer: Option<Pointer>,
    /// Whether its answer has come with it, and where that stands.
    pub(super) has_answer: bool,
    pub(super) answer_at: Option<Box<Place>>,
    /// Its answer, or its puzzle.
    pub(super) partner: Option<usize>,
    /// How many puzzles are absent directly before and after it, as their answers show.
    pub(super) absent: [u64; 2],
    pub(super) fate: Fate,
    pub(super) amendment: Amendment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Stays,
    SetAside(Aside),

    /// A fault of another case names it.
    Named,
}

/// What the book as a whole adds to a case.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Amendment {
    pub(super) faults: Vec<BookFault>,
    pub(super) awaits_answer: bool,
    pub(super) follows_gap: bool,
}

impl Amendment {
    pub(crate) fn apply(&self, case: &mut Case) {
        let book = case.in_book_mut();
        book.faults.extend(self.faults.iter().cloned());
        book.awaits_answer |= self.awaits_answer;
        book.follows_gap |= self.follows_gap;
    }
}

impl Entry {
    pub(super) fn is_puzzle(&self) -> bool {
        !self.is_answer && self.fate == Fate::Stays
    }

    /// Whether it is a puzzle that has no answer yet.
    pub(super) fn is_open(&self) -> bool {
        self.is_puzzle() && !self.has_answer && self.partner.is_none()
    }

    /// Whether it is an answer that has no puzzle yet.
    pub(super) fn is_spare(&self) -> bool {
        self.is_answer && self.fate == Fate::Stays && self.partner.is_none()
    }

    /// Whether it stands for a page that was not read, which may have held any number of grids.
    pub(super) fn is_unread_page(&self) -> bool {
        !self.is_readable
            && self.place.page.is_some()
            && self.place.bounds.is_none()
            && self.place.line.is_none()
    }

    pub(super) fn sure_number(&self) -> Option<u64> {
        self.number.filter(|_| self.is_numbered)
    }

    pub(super) fn shares_page(&self, other: &Self) -> bool {
        (self.file, &self.place.sheet, self.place.page)
            == (other.file, &other.place.sheet, other.place.page)
    }

    pub(super) fn blame(&mut self, fault: BookFault) {
        self.amendment.faults.push(fault);
    }
}

/// Whether the answer at the second position has the clues of the puzzle at the first.
pub(super) type Agrees<'a> = &'a dyn Fn(usize, usize) -> bool;

pub(super) fn pair(entries: &mut [Entry], puzzle: usize, answer: usize) {
    (entries[puzzle].partner, entries[answer].partner) = (Some(answer), Some(puzzle));
}

/// The positions of the entries that `fit`.
pub(super) fn positions(entries: &[Entry], fits: impl Fn(&Entry) -> bool) -> Vec<usize> {
    (0..entries.len()).filter(|&at| fits(&entries[at])).collect()
}
