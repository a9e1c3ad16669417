//! Telling the grids of a tutorial, an advertisement or a cover from the book's own, by their words
//! and their places. Their digits play no part.

use givens_core::aside::Aside;
use givens_core::book::Standing;
use givens_core::title::Promise;

use super::entry::{Entry, Fate, positions};
use super::promises::Promised;

pub(super) fn set_aside(entries: &mut [Entry]) {
    let count = |fits: &dyn Fn(&Entry) -> bool| entries.iter().filter(|entry| fits(entry)).count();
    let is_own = |entry: &Entry| {
        !entry.is_answer && matches!(entry.standing, Standing::Own | Standing::Skipped)
    };
    let own = count(&is_own);
    let later = count(&|entry| !entry.is_answer && entry.standing == Standing::AfterHeading);
    // A file that has nothing but examples was sent to have those checked.
    let is_real = |entry: &Entry| {
        (is_own(entry) || !entry.is_answer && entry.standing == Standing::AfterHeading)
            && !entry.is_in_prose
    };
    if count(&is_real) == 0 {
        return;
    }
    let numbered = count(&|entry| is_own(entry) && entry.is_numbered);
    // Where the puzzles have no numbers, nothing shows on which page a tutorial ends.
    let has_numbers = 2 * numbered >= own.max(1) && later <= 4 + 2 * numbered;
    let has_titles = 2 * count(&|entry| is_own(entry) && entry.is_titled) > own + later;
    let first = entries.iter().position(is_own).unwrap_or(0);
    let mut start = 0;
    for page in entries.chunk_by_mut(Entry::shares_page) {
        // A worked example ends in its solution.
        let is_worked = page.iter().any(|entry| {
            entry.standing == Standing::UnderHeading && (entry.is_answer || entry.has_answer)
        });
        let is_apart = page.iter().all(|entry| entry.standing != Standing::Own)
            && page[0].place.page.is_some();
        for (at, entry) in (start..).zip(page.iter_mut()) {
            let is_example = match entry.standing {
                Standing::Example => true,
                Standing::UnderHeading if has_numbers => true,
                Standing::UnderHeading => {
                    has_titles && !entry.is_titled || is_worked && is_apart && own > 0
                }
                Standing::AfterHeading => has_numbers && (!entry.is_answer || at < first),
                _ => false,
            };
            if is_example {
                entry.fate = Fate::SetAside(Aside::Example);
            }
        }
        start += page.len();
    }
}

/// Sets aside the grids without a number that adorn the first page, or the last one behind the
/// answers, where the book is whole without them.
pub(super) fn set_covers_aside(entries: &mut [Entry], promised: &[(usize, Promised)]) {
    let own = positions(entries, |entry| entry.fate == Fate::Stays);
    let pages = Vec::from_iter(own.chunk_by(|&a, &b| entries[a].shares_page(&entries[b])));
    let [front, second, .., back] = pages[..] else { return };
    let is_ornament = |page: &[usize]| {
        page.iter().map(|&at| &entries[at]).all(|entry| {
            let is_plain = entry.standing == Standing::Own && !entry.is_numbered;
            is_plain && entry.place.bounds.is_some() && !entry.is_answer && !entry.has_answer
        })
    };
    let count =
        |is_answer: bool| own.iter().filter(|&&at| entries[at].is_answer == is_answer).count();
    let before_back = &entries[pages[pages.len() - 2][0]];
    let has_back = back.len() == 1
        && is_ornament(back)
        && before_back.is_answer
        && before_back.file == entries[back[0]].file;
    let inner = count(false).saturating_sub(front.len() + usize::from(has_back));
    let is_answered = inner == count(true);
    let is_promised = promised.iter().any(|(_, own)| own.promise == Promise::Count(inner as u64));
    let (first, next) = (&entries[front[0]], &entries[second[0]]);
    let is_whole =
        next.sure_number() == Some(1) || is_promised || is_answered && second.len() > front.len();
    let has_front =
        first.place.page == Some(1) && first.file == next.file && is_ornament(front) && is_whole;
    let has_back = has_back && count(true) == inner + if has_front { 0 } else { front.len() };
    let covers = [has_front.then_some(front), has_back.then_some(back)];
    covers
        .into_iter()
        .flatten()
        .flatten()
        .for_each(|&at| entries[at].fate = Fate::SetAside(Aside::Example));
}
