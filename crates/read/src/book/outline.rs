//! All grids of a book, and the order in which their fates are settled.

use std::sync::Arc;

use givens_core::aside::{Aside, SetAside};
use givens_core::book::{Misstatement, Standing};
use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::message::Place;
use givens_core::title;
use givens_core::vocabulary::level_rank;

use super::entry::{Agrees, Amendment, Entry, Fate, pair};
use super::promises::Promised;
use super::serial::EarlierAnswer;
use super::{examples, labels, pointers, promises, serial};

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
            is_in_prose: case.id.as_deref().is_some_and(title::is_sentence)
                && place.number.is_none(),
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
