//! Holding `60 puzzles` and `Puzzles 21 to 40` to what there is. Words may speak of the book, a
//! level, a section or a page, and they hold if they are true of any.

use std::collections::{BTreeSet, HashSet};

use givens_core::book::{BookFault, BookRule, Misstatement};
use givens_core::budget::{Budget, Timeout};
use givens_core::message::Place;
use givens_core::title::{Promise, Title};
use givens_core::vocabulary::level_rank;

use super::entry::Entry;
use crate::messages::{BookSlip, Remedy};

#[derive(Clone)]
pub(crate) struct Promised {
    pub(crate) promise: Promise,
    pub(crate) words: Box<str>,
    pub(crate) place: Place,
    /// How many grids stand before it.
    pub(crate) position: usize,
}

/// A puzzle, with the count of absent ones directly before and after it.
struct Puzzle<'a> {
    position: usize,
    entry: &'a Entry,
    absent: [u64; 2],
}

/// Checks each promise, which comes with the index of its file.
pub(super) fn check(
    entries: &[Entry],
    promised: &[(usize, Promised)],
    budget: &Budget,
) -> Result<Vec<Misstatement>, Timeout> {
    if promised.is_empty() || entries.iter().any(Entry::is_unread_page) {
        return Ok(Vec::new());
    }
    let puzzles = puzzles(entries);
    let (mut broken, mut seen) = (Vec::new(), HashSet::new());
    for (file, own) in promised {
        budget.spend(1 + puzzles.len() as u32 / 8)?;
        let start = puzzles.partition_point(|puzzle| puzzle.position < own.position);
        // A running head says the same on each page, and what follows the last puzzle sells other books.
        let Some(first) = puzzles.get(start).filter(|_| seen.insert((*file, &own.words))) else {
            continue;
        };
        let next = promised.iter().map(|(_, other)| other.position).find(|&at| at > first.position);
        let title = Title::of(&own.words);
        let level = title.level.filter(|_| !title.has_several_levels).and_then(level_rank);
        let all =
            |fits: &dyn Fn(&Puzzle) -> bool| Vec::from_iter(puzzles.iter().filter(|own| fits(own)));
        let onward = |fits: &dyn Fn(&Puzzle) -> bool| {
            Vec::from_iter(puzzles[start..].iter().take_while(|own| fits(own)))
        };
        let to_next = onward(&|puzzle| next.is_none_or(|next| puzzle.position < next));
        let whole = all(&|_| true);
        let of_level = all(&|puzzle| level.is_some() && puzzle.entry.level == level);
        let section = onward(&|puzzle| puzzle.entry.section == first.entry.section);
        // The first is what the words most likely mean.
        let likeliest = match own.promise {
            _ if !of_level.is_empty() => &of_level,
            Promise::Count(_) if start == 0 && !is_opener(own, first.entry, promised) => &whole,
            _ if next.is_some() => &to_next,
            _ => &section,
        };
        let others = [
            all(&|puzzle| puzzle.entry.file == *file),
            all(&|puzzle| puzzle.entry.file == *file && puzzle.entry.place.page == own.place.page),
            onward(&|puzzle| puzzle.entry.level == first.entry.level),
            all(&|puzzle| puzzle.entry.is_variant != title.variants.is_empty()),
        ];
        let is_listed = promised.iter().any(|(_, other)| {
            other.position == own.position
                && other.words != own.words
                && other.place.page == own.place.page
        });
        let mut scopes = [&to_next, &whole, &of_level, &section].into_iter().chain(&others);
        let mut sections =
            puzzles.chunk_by(|a, b| a.entry.section == b.entry.section).map(Vec::from_iter);
        if scopes.any(|scope| holds(own.promise, scope))
            || is_listed && sections.any(|scope| holds(own.promise, &scope))
        {
            continue;
        }
        broken.extend(fault(own.promise, likeliest).map(|fault| Misstatement {
            words: own.words.clone(),
            place: own.place.clone(),
            fault,
        }));
    }
    Ok(broken)
}

/// Whether a promise above the first puzzle counts its section and not the book. It does if an
/// earlier page has made a promise already.
fn is_opener(own: &Promised, first: &Entry, promised: &[(usize, Promised)]) -> bool {
    first.section.is_some() && promised[0].1.place.page < own.place.page
}

/// The puzzles, with those that are absent: their answers are printed or, in a book without any, their
/// numbers are skipped. Another finding has named these.
fn puzzles(entries: &[Entry]) -> Vec<Puzzle<'_>> {
    let found = entries.iter().enumerate().filter(|(_, entry)| entry.is_puzzle());
    let mut puzzles = Vec::from_iter(found.map(|(position, entry)| Puzzle {
        position,
        entry,
        absent: entry.absent,
    }));
    if entries.iter().any(|entry| entry.partner.is_some()) {
        return puzzles;
    }
    let numbers_of =
        |own: &[Puzzle]| BTreeSet::from_iter(own.iter().filter_map(|own| own.entry.sure_number()));
    let is_one_run = 4 * numbers_of(&puzzles).len() > 3 * puzzles.len();
    for run in puzzles.chunk_by_mut(|a, b| is_one_run || a.entry.section == b.entry.section) {
        let numbers = numbers_of(run);
        for puzzle in run {
            let Some(own) = puzzle.entry.sure_number() else { continue };
            let (before, after) = (numbers.range(..own).next_back(), numbers.range(own..).nth(1));
            puzzle.absent =
                [before, after].map(|other| other.map_or(0, |other| other.abs_diff(own) - 1));
        }
    }
    puzzles
}

/// The puzzles of a scope without and with those that are absent.
fn count(scope: &[&Puzzle]) -> (u64, u64) {
    let last = scope.last().map_or(0, |last| last.absent[1]);
    let absent = scope.iter().map(|puzzle| puzzle.absent[0]).fold(last, u64::saturating_add);
    (scope.len() as u64, absent.saturating_add(scope.len() as u64))
}

fn holds(promise: Promise, scope: &[&Puzzle]) -> bool {
    let (fewest, most) = count(scope);
    match promise {
        Promise::Count(promised) => (fewest..=most).contains(&promised),
        Promise::Range(first, last) => {
            let Some((lowest, highest)) = ends(scope) else { return !scope.is_empty() };
            let is_near = |own: &Puzzle, number: u64, side: usize| {
                own.entry
                    .number
                    .is_some_and(|own_number| own_number.abs_diff(number) <= own.absent[side])
            };
            let starts = lowest == first || first < lowest && is_near(scope[0], first, 0);
            let stops =
                highest == last || last > highest && is_near(scope[scope.len() - 1], last, 1);
            // A misprinted number has its own finding.
            let is_first = scope[0].entry.number == Some(first);
            let is_last = scope[scope.len() - 1].entry.number == Some(last);
            starts && stops
                || is_first && is_last
                || (is_first || is_last) && (fewest..=most).contains(&(last - first + 1))
        }
    }
}

fn ends(scope: &[&Puzzle]) -> Option<(u64, u64)> {
    let numbers = || scope.iter().filter_map(|puzzle| puzzle.entry.sure_number());
    numbers().min().zip(numbers().max())
}

fn fault(promise: Promise, scope: &[&Puzzle]) -> Option<BookFault> {
    let (slip, remedy) = match promise {
        Promise::Count(promised) => {
            let found = count(scope).1 as usize;
            (BookSlip::Count { promised, found }, Remedy::Count { promised, found })
        }
        Promise::Range(first, last) => {
            let (lowest, highest) = ends(scope)?;
            (BookSlip::Range { first, last, lowest, highest }, Remedy::Range { lowest, highest })
        }
    };
    Some(BookFault::new(BookRule::Count, slip, remedy))
}
