//! Answers whose labels lead nowhere or astray. Each slip is one fault, and shifts no other pair.

use givens_core::aside::Aside;
use givens_core::book::{BookFault, BookRule, Standing};
use givens_core::budget::{Budget, Timeout};
use givens_core::title::{self, Break};

use super::entry::{Agrees, Entry, Fate, pair, positions};
use crate::messages::{BookSlip, Remedy};

/// So many more right pairs show that the labels have slipped. Two may be a swap.
const LEAST_GAIN: usize = 3;
/// How many open puzzles are tried for one spare answer.
const MAX_TRIED: usize = 2000;

/// Pairs by order, where that is right far more often than the labels are, as it is when these are
/// stranded on the page before their grids.
pub(super) fn follow_order(entries: &mut [Entry], agrees: Agrees) {
    let puzzles = positions(entries, |entry| entry.is_puzzle() && !entry.has_answer);
    let answers = positions(entries, |entry| {
        entry.is_answer && entry.fate == Fate::Stays && entry.standing != Standing::EarlierAnswer
    });
    let pairs = || puzzles.iter().copied().zip(answers.iter().copied());
    let is_right =
        |&&puzzle: &&usize| entries[puzzle].partner.is_some_and(|own| agrees(puzzle, own));
    let by_label = puzzles.iter().filter(is_right).count();
    if puzzles.len() != answers.len()
        || puzzles.iter().any(|&puzzle| entries[puzzle].number.is_none())
        || pairs().filter(|&(puzzle, answer)| agrees(puzzle, answer)).count()
            < by_label + LEAST_GAIN
    {
        return;
    }
    pairs().for_each(|(puzzle, answer)| pair(entries, puzzle, answer));
    if let Some((puzzle, answer)) =
        pairs().find(|&(puzzle, answer)| differ(entries, puzzle, answer))
    {
        let at = entries[answer].place.clone();
        let slip = BookSlip::LabelsAstray { at: at.clone() };
        entries[puzzle].blame(BookFault::new(BookRule::Number, slip, Remedy::KeepLabels).at(at));
    }
}

/// Whether an answer's label gives another number than its puzzle's. `20 points` gives none.
fn differ(entries: &[Entry], puzzle: usize, answer: usize) -> bool {
    let (puzzle, answer) = (&entries[puzzle], &entries[answer]);
    answer.number.is_some_and(|own| Some(own) != puzzle.number)
        && (answer.is_numbered || !puzzle.is_numbered)
}

/// Gives each spare answer to the open puzzle that it solves.
pub(super) fn follow_digits(
    entries: &mut [Entry],
    agrees: Agrees,
    budget: &Budget,
) -> Result<(), Timeout> {
    let (open, mut start) = (positions(entries, Entry::is_open), 0);
    for answer in positions(entries, |entry| entry.is_spare() && entry.number.is_some()) {
        let tried = (start..open.len()).chain(0..start).take(MAX_TRIED);
        let found = tried
            .enumerate()
            .find(|&(_, at)| entries[open[at]].is_open() && agrees(open[at], answer));
        budget
            .spend(1 + found.map_or(open.len().min(MAX_TRIED), |(tries, _)| tries) as u32 / 32)?;
        if let Some((_, at)) = found {
            misnumbered(entries, open[at], answer);
            start = at;
        }
    }
    Ok(())
}

fn misnumbered(entries: &mut [Entry], puzzle: usize, answer: usize) {
    pair(entries, puzzle, answer);
    if let (Some(due), Some(number)) = (entries[puzzle].number, entries[answer].number)
        && differ(entries, puzzle, answer)
    {
        let at = entries[answer].place.clone();
        let slip = BookSlip::AnswerMisnumbered { at: at.clone(), number };
        let fault = BookFault::new(BookRule::Number, slip, Remedy::NumberAnswer { number: due });
        entries[puzzle].blame(fault.at(at));
    }
}

/// Makes one finding of each run of spare answers whose puzzles are absent, and none where a page that
/// was not read explains it.
pub(super) fn account_for_gaps(entries: &mut [Entry]) {
    let answers = positions(entries, |entry| entry.is_answer && entry.fate == Fate::Stays);
    let is_stray =
        |at: usize| entries[at].is_spare() && entries[at].is_numbered && entries[at].is_readable;
    let goes_on = |&a: &usize, &b: &usize| {
        is_stray(a)
            && is_stray(b)
            && entries[a].number.and_then(|own| own.checked_add(1)) == entries[b].number
    };
    let runs = Vec::from_iter(answers.chunk_by(goes_on).map(|run| (run, is_stray(run[0]))));
    for (index, &(run, _)) in runs.iter().enumerate().filter(|(_, (_, is_stray))| *is_stray) {
        let puzzle_of = |index: usize| entries[*runs.get(index)?.0.first()?].partner;
        let (before, after) = (index.checked_sub(1).and_then(puzzle_of), puzzle_of(index + 1));
        let [first, last] = [run[0], run[run.len() - 1]].map(|at| entries[at].number.unwrap_or(0));
        let is_in_gap = before.is_none_or(|at| entries[at].number < Some(first))
            && after.is_none_or(|at| entries[at].number > Some(last));
        before.into_iter().for_each(|at| entries[at].absent[1] = run.len() as u64);
        after.into_iter().for_each(|at| entries[at].absent[0] = run.len() as u64);
        if !is_in_gap || before.or(after).is_none() || after.is_some_and(|at| Some(at) < before) {
            continue;
        }
        let between = before.map_or(0, |at| at + 1)..after.unwrap_or(entries.len());
        let is_explained =
            entries[between.start..entries.len().min(between.end + 1)].iter().any(|entry| {
                entry.is_open() && entry.is_unread_page()
                    || before.and(after).is_some() && entry.amendment.follows_gap
            });
        let open = Vec::from_iter(between.filter(|&at| entries[at].is_open()).take(MAX_TRIED));
        let mut orphans = run;
        if is_explained {
            // The puzzles may be on a page that was skipped or not read, which is reported already.
        } else if open.len() == run.len() {
            open.iter()
                .zip(run)
                .for_each(|(&puzzle, &answer)| misnumbered(entries, puzzle, answer));
            continue;
        } else if let Some((_, after)) = before.zip(after) {
            let slip = match run.len() {
                1 => BookSlip::OneAbsent { number: first },
                _ => BookSlip::Absent { first, last },
            };
            let fault = BookFault::new(BookRule::Number, slip, Remedy::PutBack);
            entries[after].blame(BookFault { is_absence: true, ..fault });
        } else {
            // No puzzle stands on both sides, so the first answer stays as a spare one.
            orphans = &run[1..];
        }
        orphans.iter().for_each(|&at| entries[at].fate = Fate::SetAside(Aside::EarlierAnswer));
    }
    // An unread page behind the puzzles may have held any of their answers.
    let behind = entries.iter().rev().take_while(|entry| !entry.is_puzzle() || !entry.is_readable);
    if behind.into_iter().any(Entry::is_unread_page) {
        entries
            .iter_mut()
            .filter(|entry| entry.is_open())
            .for_each(|entry| entry.amendment.awaits_answer = true);
    }
}

/// Finds right answers that stand out of order, in a book whose puzzles stand in order.
pub(super) fn check_order(entries: &mut [Entry], agrees: Agrees) {
    let in_order = |is_answer: bool| {
        let own = positions(entries, |entry| {
            entry.is_answer == is_answer
                && entry.partner.is_some_and(|at| entries[at].number == entry.number)
                && entry.is_numbered
        });
        Vec::from_iter(own.into_iter().map(|at| (at, entries[at].number.unwrap_or(0))))
    };
    let (puzzles, answers) = (in_order(false), in_order(true));
    if !puzzles.is_sorted_by(|a, b| a.1 < b.1) {
        return;
    }
    // By rank, so that an absent answer leaves no gap.
    let rank =
        |&(_, number): &(usize, u64)| puzzles.partition_point(|own| own.1 < number) as u64 + 1;
    let ranks = Vec::from_iter(answers.iter().map(rank));
    let is_free = |at: usize| entries[answers[at].0].file != entries[answers[at - 1].0].file;
    let breaks = if title::is_run(&ranks) { title::breaks(&ranks, is_free) } else { Vec::new() };
    let misplaced = breaks.into_iter().find_map(|(at, kind)| match kind {
        Break::Misprinted { due } | Break::OutOfOrder { due } => {
            let (answer, due) = (answers[at].0, puzzles.get(due as usize - 1)?.1);
            Some((entries[answer].partner.filter(|&puzzle| agrees(puzzle, answer))?, answer, due))
        }
        _ => None,
    });
    if let Some((puzzle, answer, due)) = misplaced {
        let at = entries[answer].place.clone();
        let slip = BookSlip::AnswerOutOfOrder { at: at.clone(), due };
        entries[puzzle].blame(BookFault::new(BookRule::Number, slip, Remedy::OrderAnswers).at(at));
    }
}
