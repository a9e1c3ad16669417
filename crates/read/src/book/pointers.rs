//! Holding `Answer on page 25` to the page that the answer is on.

use std::collections::{BTreeSet, HashSet};

use givens_core::book::{BookFault, BookRule, Pointer};
use givens_core::message::Place;

use super::entry::Entry;
use crate::messages::{BookSlip, Remedy};

pub(super) fn check(entries: &mut [Entry]) {
    let has_folios = entries.iter().any(|entry| entry.place.folio.is_some());
    // Without folios, a reader can only count the pages.
    let folio = |place: &Place, is_same_file: bool| match &place.folio {
        Some(folio) => folio.parse::<u32>().ok(),
        None => place.page.filter(|_| !has_folios && is_same_file),
    };
    let found = |entry: &Entry| match entry.partner {
        Some(answer) => folio(&entries[answer].place, entries[answer].file == entry.file),
        None => folio(entry.answer_at.as_ref()?, true),
    };
    let puzzles = || entries.iter().enumerate().filter(|(_, entry)| entry.is_puzzle());
    let pointed = puzzles().filter_map(|(at, entry)| Some((at, entry.pointer?, found(entry)?)));
    let pointed = Vec::from_iter(pointed);
    // The pages may be counted from behind a cover, if every pointer says so.
    let offsets =
        BTreeSet::from_iter(pointed.iter().map(|&(_, said, found)| found.wrapping_sub(said.folio)));
    let targets = BTreeSet::from_iter(pointed.iter().map(|&(.., found)| found));
    if !has_folios && offsets.len() == 1 && targets.len() > 1 {
        return;
    }
    let of_answers = HashSet::<u32>::from_iter(puzzles().filter_map(|(_, entry)| found(entry)));
    let mut named = HashSet::new();
    for (at, Pointer { folio: said, is_loose }, found) in pointed {
        // The answers may open with a page that has only their heading.
        let has_answers = (said..=said.saturating_add(2)).any(|folio| of_answers.contains(&folio));
        let holds = said == found || is_loose && said < found && has_answers;
        if !holds && (!is_loose || named.insert((entries[at].file, entries[at].place.page))) {
            let (slip, remedy) = (BookSlip::Pointer { said, found }, Remedy::Page { said, found });
            entries[at].blame(BookFault::new(BookRule::Pointer, slip, remedy));
        }
    }
}
