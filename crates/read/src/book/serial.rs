//! Serials, in which each issue prints the answers of the one before.

use givens_core::aside::Aside;
use givens_core::book::{BookFault, BookRule, Standing};
use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Grid;
use givens_core::message::Place;

use super::entry::{Agrees, Entry, Fate, pair, positions};
use crate::messages::{BookSlip, Remedy};

/// By how many numbers `last week's` puzzle may lie back.
const MAX_LAG: u64 = 100;

/// An answer whose puzzle is not in the request, and may be in the catalogue.
#[derive(Clone)]
pub struct EarlierAnswer {
    pub grid: Option<Grid>,
    pub place: Place,
    /// The numbers of which its puzzle should bear one.
    pub numbers: Vec<u64>,
    /// The number of the case that it is printed with.
    pub host: u32,
}

#[derive(Default)]
pub(super) struct Serial {
    is_serial: bool,
    /// The positions of the answers that have found no puzzle.
    earlier: Vec<usize>,
    /// Those of the puzzles whose own answer is printed as an earlier one's.
    todays: Vec<usize>,
}

/// The puzzles of the issue that the grid at `at` is printed in: those of its page, or else of the
/// page of the nearest puzzle in its file.
fn issue_of(entries: &[Entry], at: usize) -> Vec<usize> {
    let is_in_file = |&other: &usize| entries[other].file == entries[at].file;
    let around = |at: usize| {
        let is_on_page = move |&other: &usize| entries[other].shares_page(&entries[at]);
        let before = (0..at).rev().take_while(is_on_page).take(MAX_LAG as usize);
        let page = before.chain((at..entries.len()).take_while(is_on_page).take(MAX_LAG as usize));
        Vec::from_iter(page.filter(|&other| entries[other].is_puzzle()))
    };
    let mut near =
        (0..at).rev().take_while(is_in_file).chain((at..entries.len()).take_while(is_in_file));
    let mut issue = around(at);
    if issue.is_empty() {
        issue = near.find(|&other| entries[other].is_puzzle()).map(around).unwrap_or_default();
    }
    issue.sort_unstable();
    issue
}

/// Whether `puzzle` came out before `issue`, by at most `lag` numbers if both have numbers.
fn precedes(entries: &[Entry], puzzle: usize, issue: &[usize], lag: u64) -> bool {
    let mut numbers = issue.iter().filter_map(|&at| entries[at].sure_number()).peekable();
    let Some(&first) = issue.first().filter(|_| !issue.contains(&puzzle)) else { return false };
    match entries[puzzle].sure_number().filter(|_| numbers.peek().is_some()) {
        Some(own) => numbers.any(|number| own < number && number - own <= lag),
        None => {
            puzzle < first
                && entries[puzzle..first]
                    .iter()
                    .filter(|entry| entry.is_puzzle())
                    .nth(lag as usize)
                    .is_none()
        }
    }
}

impl Serial {
    /// Places each answer that is headed `Yesterday's solution`.
    pub(super) fn place_titled(
        &mut self,
        entries: &mut [Entry],
        agrees: Agrees,
        budget: &Budget,
    ) -> Result<(), Timeout> {
        let titled = positions(entries, |entry| {
            entry.standing == Standing::EarlierAnswer && entry.is_spare()
        });
        self.is_serial = !titled.is_empty();
        let mut left = Vec::new();
        for &answer in &titled {
            budget.spend(1 + entries.len() as u32 / 16)?;
            let issue = issue_of(entries, answer);
            // A text of several days has no pages to part them.
            let has_company =
                |&other: &usize| other != answer && entries[other].shares_page(&entries[answer]);
            let is_run_on = entries[answer].place.page.is_none() && titled.iter().any(has_company);
            let is_its_own = |&puzzle: &usize| {
                entries[puzzle].is_open()
                    && agrees(puzzle, answer)
                    && (issue.is_empty()
                        || is_run_on && puzzle < answer
                        || precedes(entries, puzzle, &issue, MAX_LAG))
            };
            match (0..entries.len()).find(is_its_own) {
                Some(puzzle) => pair(entries, puzzle, answer),
                None => left.push((answer, issue)),
            }
        }
        for (answer, issue) in left {
            let is_due = |&puzzle: &usize| {
                entries[puzzle].is_open() && precedes(entries, puzzle, &issue, issue.len() as u64)
            };
            if let Some(&puzzle) = issue.iter().find(|&&puzzle| agrees(puzzle, answer)) {
                self.blame_today(entries, puzzle, answer);
            } else if let Some(puzzle) = (0..entries.len()).find(is_due) {
                pair(entries, puzzle, answer);
            } else {
                self.set_aside(entries, answer);
            }
        }
        Ok(())
    }

    fn blame_today(&mut self, entries: &mut [Entry], puzzle: usize, answer: usize) {
        let at = entries[answer].place.clone();
        let slip = BookSlip::TodaysAnswer { at: at.clone() };
        entries[puzzle].blame(BookFault::new(BookRule::Answer, slip, Remedy::PrintEarlier).at(at));
        (entries[answer].fate, self.is_serial) = (Fate::Named, true);
        self.todays.push(puzzle);
    }

    fn set_aside(&mut self, entries: &mut [Entry], answer: usize) {
        (entries[answer].fate, self.is_serial) = (Fate::SetAside(Aside::EarlierAnswer), true);
        self.earlier.push(answer);
    }

    /// Finds the answers that bear an earlier number and solve a puzzle of their own page.
    pub(super) fn find_todays(&mut self, entries: &mut [Entry], agrees: Agrees) {
        for answer in with_earlier_numbers(entries) {
            let is_todays = |&puzzle: &usize| {
                entries[puzzle].shares_page(&entries[answer]) && agrees(puzzle, answer)
            };
            let page = entries[answer].place.page.map(|_| issue_of(entries, answer));
            if let Some(puzzle) = page.into_iter().flatten().find(is_todays) {
                self.blame_today(entries, puzzle, answer);
            }
        }
    }

    pub(super) fn place_numbered(&mut self, entries: &mut [Entry]) {
        with_earlier_numbers(entries)
            .into_iter()
            .for_each(|answer| self.set_aside(entries, answer));
    }

    /// Excuses the puzzles whose next issue is not here, and gives the answers that found no puzzle,
    /// each with its position and that of its host.
    pub(super) fn finish(
        self,
        entries: &mut [Entry],
        budget: &Budget,
    ) -> Result<Vec<(usize, EarlierAnswer)>, Timeout> {
        if !self.is_serial && !runs_on(entries) {
            return Ok(Vec::new());
        }
        let puzzles = positions(entries, Entry::is_puzzle);
        let issues = Vec::from_iter(puzzles.chunk_by(|&a, &b| entries[a].shares_page(&entries[b])));
        let prints_answers = |issue: &[usize]| {
            let is_later = |entry: &Entry| entry.is_answer || entry.has_answer;
            entries[issue[0]..].iter().any(is_later)
                || issue[0] > 0 && entries[issue[0] - 1].is_answer
        };
        let last_answered = entries.iter().rposition(|entry| entry.is_puzzle() && !entry.is_open());
        let is_daily = entries.iter().any(|entry| entry.standing == Standing::EarlierAnswer);
        let mut excused = Vec::new();
        for puzzle in positions(entries, Entry::is_open) {
            budget.spend(1 + issues.len() as u32 / 16)?;
            let next =
                issues.iter().find(|issue| precedes(entries, puzzle, issue, issue.len() as u64));
            let is_due = next.is_some_and(|issue| {
                let is_next_day = is_daily && entries[issue[0]].file != entries[puzzle].file;
                (Some(puzzle) < last_answered && prints_answers(issue) || is_next_day)
                    && !issue.iter().any(|at| self.todays.contains(at))
            });
            excused.extend((!is_due).then_some(puzzle));
        }
        excused.into_iter().for_each(|at| entries[at].amendment.awaits_answer = true);
        let describe = |answer: usize| {
            let issue = issue_of(entries, answer);
            let back = |&at: &usize| {
                let own = entries[at].sure_number()?;
                Some(own.saturating_sub(issue.len() as u64)..own)
            };
            let numbers = match entries[answer].sure_number() {
                Some(own) => vec![own],
                None => issue.iter().filter_map(back).flatten().collect(),
            };
            let host = *issue.first().or(puzzles.first())? as u32;
            Some((
                answer,
                EarlierAnswer { grid: None, place: entries[answer].place.clone(), numbers, host },
            ))
        };
        Ok(self.earlier.into_iter().filter_map(describe).collect())
    }
}

/// The spare answers whose numbers lie before those of their issue. They stand in a run that holds no
/// answer of this book, as those of a book that has lost its first page do.
fn with_earlier_numbers(entries: &[Entry]) -> Vec<usize> {
    let grids = positions(entries, |entry| entry.fate == Fate::Stays);
    let is_run = |&a: &usize, &b: &usize| {
        entries[a].is_answer && entries[b].is_answer && entries[a].file == entries[b].file
    };
    let runs = grids.chunk_by(is_run).filter(|run| run.iter().all(|&at| entries[at].is_spare()));
    let mut lowest = vec![None::<u64>; entries.last().map_or(0, |last| last.file + 1)];
    for (file, number) in entries
        .iter()
        .filter(|entry| entry.is_puzzle())
        .filter_map(|entry| Some((entry.file, entry.sure_number()?)))
    {
        lowest[file] = Some(lowest[file].map_or(number, |lowest| lowest.min(number)));
    }
    let is_earlier = |&at: &usize| {
        // What cannot be read may be a puzzle after all.
        let Some(own) = entries[at].sure_number().filter(|_| entries[at].is_readable) else {
            return false;
        };
        let follows = |&puzzle: &usize| {
            entries[puzzle]
                .sure_number()
                .is_some_and(|number| number > own && number - own <= MAX_LAG)
        };
        // A newspaper may have several series, each with its own numbers.
        let is_on_its_page = || {
            entries[at].place.page.is_some() && {
                let issue = issue_of(entries, at);
                issue
                    .iter()
                    .any(|&puzzle| follows(&puzzle) && entries[puzzle].shares_page(&entries[at]))
            }
        };
        lowest[entries[at].file].is_some_and(|lowest| own < lowest) || is_on_its_page()
    };
    runs.flatten().copied().filter(is_earlier).collect()
}

/// Whether each answer stands with later puzzles, on a page after that of its own.
fn runs_on(entries: &[Entry]) -> bool {
    let mut pages = 0;
    for page in entries.chunk_by(Entry::shares_page) {
        let mut puzzles =
            page.iter().filter_map(|entry| entry.partner.filter(|_| entry.is_answer)).peekable();
        let Some(&first) = puzzles.peek() else { continue };
        if puzzles.any(|at| entries[at].shares_page(&page[0])) || !page.iter().any(Entry::is_puzzle)
        {
            return false;
        }
        pages += if entries[first].file == page[0].file { 1 } else { 2 };
    }
    pages > 1
}
