//! Every grid of a book in a few words, and what becomes of each.

use std::sync::Arc;

use givens_core::aside::{Aside, SetAside};
use givens_core::book::{BookFault, Misstatement, Pointer, Standing};
use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::message::Place;
use givens_core::title;
use givens_core::vocabulary::level_rank;

use super::promises::Promised;
use super::serial::EarlierAnswer;
use super::{examples, labels, pointers, promises, serial};

pub(super) struct Entry {
    pub(super) file: usize,
    pub(super) place: Place,
    pub(super) standing: Standing,
    pub(super) is_answer: bool,
    pub(super) is_readable: bool,
    pub(super) is_variant: bool,
    /// Whether it has a level or a title of its own, which is no tutorial's heading or prose.
    pub(super) is_titled: bool,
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
    faults: Vec<BookFault>,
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

/// The entries of a request, by their position among all that its files hold.
#[derive(Default)]
pub(crate) struct Outline {
    entries: Vec<Entry>,
}

/// What an [`Outline`] has settled.
#[derive(Default)]
pub(crate) struct Settled {
    /// The position of each puzzle and of its answer.
    pub(crate) pairs: Vec<(usize, usize)>,
    /// The positions that are no longer cases, beside those answers.
    pub(crate) removed: Vec<usize>,
    pub(crate) amendments: Vec<(u32, Amendment)>,
    /// Each with the index of its file.
    pub(crate) set_aside: Vec<(usize, SetAside)>,
    /// Each with its position.
    pub(crate) earlier: Vec<(usize, EarlierAnswer)>,
    pub(crate) misstatements: Vec<Misstatement>,
}

impl Outline {
    pub(crate) const BYTES_PER_CASE: usize = size_of::<Entry>() + 32;

    pub(crate) fn add(&mut self, case: &Case, file: usize, name: Option<&Arc<str>>) {
        let (details, book) = (case.details(), case.details().in_book());
        let place = case.place(name.cloned());
        let in_file = |at: &Place| Box::new(Place { file: place.file.clone(), ..at.clone() });
        let is_title = |text: &str| {
            !title::heads_examples(text) && !title::is_sentence(text) && !text.ends_with(['.', '!'])
        };
        self.entries.push(Entry {
            file,
            standing: book.standing,
            is_answer: details.is_spare_answer,
            is_readable: case.grid.is_ok(),
            is_variant: case.grid.as_ref().is_ok_and(|grid| grid.is_variant()),
            is_titled: details.level.is_some() || case.id.as_deref().is_some_and(is_title),
            number: case.number(),
            is_numbered: place.number.is_some() || details.number.is_some(),
            level: details.level.as_deref().and_then(level_rank),
            section: book.section.clone(),
            pointer: book.pointer,
            has_answer: case.answer.is_some() || details.answer_at.is_some(),
            answer_at: details.answer_at.as_deref().map(in_file),
            partner: None,
            fate: Fate::Stays,
            absent: [0; 2],
            amendment: Amendment { follows_gap: book.follows_gap, ..Amendment::default() },
            place,
        });
    }

    pub(crate) fn set_examples_aside(&mut self, promised: &[(usize, Promised)]) {
        examples::set_aside(&mut self.entries);
        examples::set_covers_aside(&mut self.entries, promised);
    }

    /// Whether the grid at `position` is to find its partner by its label.
    pub(crate) fn goes_by_label(&self, position: usize) -> bool {
        let entry = &self.entries[position];
        entry.fate == Fate::Stays && entry.standing != Standing::EarlierAnswer
    }

    /// Settles all else, given the `pairs` that the labels make.
    pub(crate) fn settle(
        mut self,
        pairs: Vec<(usize, usize)>,
        agrees: Agrees,
        promised: &[(usize, Promised)],
        budget: &Budget,
    ) -> Result<Settled, Timeout> {
        let entries = &mut self.entries[..];
        pairs.into_iter().for_each(|(puzzle, answer)| pair(entries, puzzle, answer));
        labels::follow_order(entries, agrees);
        let mut serial = serial::Serial::default();
        serial.place_titled(entries, agrees, budget)?;
        serial.find_todays(entries, agrees);
        labels::follow_digits(entries, agrees, budget)?;
        serial.place_numbered(entries);
        labels::account_for_gaps(entries);
        labels::check_order(entries, agrees);
        let earlier = serial.finish(entries, budget)?;
        pointers::check(entries);
        let misstatements = promises::check(entries, promised, budget)?;
        self.skip();
        Ok(self.into_settled(earlier, misstatements))
    }

    /// Takes out the grids of skipped pages, now that they have kept their partners from blame.
    fn skip(&mut self) {
        let mut follows_gap = false;
        for at in 0..self.entries.len() {
            let entry = &mut self.entries[at];
            if entry.standing != Standing::Skipped {
                let is_puzzle = entry.is_puzzle();
                entry.amendment.follows_gap |= is_puzzle && std::mem::take(&mut follows_gap);
                continue;
            }
            (entry.fate, follows_gap) = (Fate::Named, follows_gap || !entry.is_answer);
            if let Some(partner) = entry.partner.take() {
                let partner = &mut self.entries[partner];
                (partner.partner, partner.amendment.awaits_answer) = (None, true);
                if partner.is_answer {
                    partner.fate = Fate::SetAside(Aside::Skipped);
                }
            }
        }
    }

    fn into_settled(
        self,
        earlier: Vec<(usize, EarlierAnswer)>,
        misstatements: Vec<Misstatement>,
    ) -> Settled {
        let mut settled = Settled { earlier, misstatements, ..Settled::default() };
        for (at, entry) in self.entries.into_iter().enumerate() {
            let what = match entry.fate {
                Fate::Stays => {
                    let answer = entry.partner.filter(|_| !entry.is_answer);
                    settled.pairs.extend(answer.map(|answer| (at, answer)));
                    if entry.amendment != Amendment::default() {
                        settled.amendments.push((at as u32, entry.amendment));
                    }
                    continue;
                }
                Fate::SetAside(what) => Some(what),

                Fate::Named => None,
            };
            settled.removed.push(at);
            let places = [entry.place].into_iter().chain(entry.answer_at.map(|place| *place));
            let asides =
                places.filter_map(|place| Some((entry.file, SetAside { what: what?, place })));
            settled.set_aside.extend(asides);
        }
        settled
    }
}

pub(super) fn pair(entries: &mut [Entry], puzzle: usize, answer: usize) {
    (entries[puzzle].partner, entries[answer].partner) = (Some(answer), Some(puzzle));
}

/// The positions of the entries that `fit`.
pub(super) fn positions(entries: &[Entry], fits: impl Fn(&Entry) -> bool) -> Vec<usize> {
    (0..entries.len()).filter(|&at| fits(&entries[at])).collect()
}
