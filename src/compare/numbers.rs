//! The run of the puzzles' printed numbers.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use givens_core::book::{BookFault, BookRule};
use givens_core::case::Case;

use givens_core::title::{self, Break, Number};
use givens_core::vocabulary::fold;

use super::messages::{NumberRemedy, NumberSlip};

pub(super) const BYTES_PER_NUMBER: usize = size_of::<Numbered>() + 32;
/// A section may open a new hundred: 101 after 20.
const BLOCK: u64 = 100;

struct Numbered {
    case: u32,
    /// Its place in its chapter, if its number has two parts.
    number: u64,
    /// A hash of its level and of the words before its number, such as `Killer`.
    series: u64,
    /// A hash of its series, its section and its sheet.
    section: u64,
    /// Whether any number may stand here, as at the start of a file or after an unreadable case.
    is_free: bool,
    /// The first of the puzzles without a number that stand directly before it, and how many they are.
    unnumbered: Option<(u32, u64)>,
}

#[derive(Default)]
pub(super) struct Numbers {
    all: Vec<Numbered>,
    unnumbered: Option<(u32, u64)>,
    is_free: bool,
    /// Hashes of the file and of the chapter of the last puzzle.
    part: u64,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Numbers {
    /// Takes a case, and says whether it keeps anything of it.
    pub(super) fn add(&mut self, number: u32, case: &Case, file: Option<&str>) -> bool {
        let (details, book) = (case.details(), case.details().in_book());
        if details.is_spare_answer {
            return false;
        }
        // A number that may not be the puzzle's, as in `Week 3`, counts only if it is the next one.
        let is_due = |own: &Number| {
            self.all.last().is_some_and(|last| own.value.checked_sub(last.number) == Some(1))
        };
        let printed = case
            .id
            .as_deref()
            .and_then(Number::of)
            .filter(|own| own.parts < 3 && (own.is_sure || is_due(own)));
        self.is_free |= book.follows_gap;
        let Some((chapter, own)) =
            details.number.map(|own| (0, own)).or(printed.map(|own| own.split()))
        else {
            // What could not be read may have had any numbers.
            self.is_free |= case.grid.is_err();
            self.unnumbered.get_or_insert((number, 0)).1 += 1;
            return false;
        };
        let part = hash((case.file(file), chapter));
        let is_new_part = std::mem::replace(&mut self.part, part) != part;
        let series = hash((printed.map(|own| fold(own.lead)), &details.level));
        self.all.push(Numbered {
            case: number,
            number: own,
            series,
            section: hash((series, &book.section, &details.sheet)),
            is_free: std::mem::take(&mut self.is_free) || is_new_part,
            unnumbered: self.unnumbered.take(),
        });
        true
    }

    /// Each fault with the number of its case.
    pub(super) fn faults(self) -> Vec<(u32, BookFault)> {
        let whole = Vec::from_iter(&self.all);
        let mut series = HashMap::<u64, Vec<&Numbered>>::new();
        whole.iter().for_each(|&own| series.entry(own.series).or_default().push(own));
        // A newspaper's `Easy 7`, `Hard 7`, `Easy 8` are two runs.
        let changes = whole.windows(2).filter(|pair| pair[0].series != pair[1].series).count();
        let apart = (changes >= series.len()).then(|| {
            let runs = series.values().filter(|run| run.len() > 1).map(|run| faults(run));
            runs.collect::<Option<Vec<_>>>().map(|faults| faults.concat())
        });
        let readings = [faults(&whole), apart.flatten()];
        readings.into_iter().flatten().min_by_key(Vec::len).unwrap_or_default()
    }
}

/// The faults of `run`, unless its numbers are not meant to count up.
fn faults(run: &[&Numbered]) -> Option<Vec<(u32, BookFault)>> {
    let numbers = Vec::from_iter(run.iter().map(|own| own.number));
    let starts_again = |at: usize| {
        let (last, own) = (numbers[at - 1], numbers[at]);
        let goes_on = numbers.get(at + 1).is_none_or(|&next| Some(next) != last.checked_add(2));
        let is_start = own <= numbers[0].max(1) + 1 && (own < last || own == 1);
        match run[at].section == run[at - 1].section {
            true => own == numbers[0] && own < last && numbers.get(at + 1) == Some(&(own + 1)),
            false => goes_on && (is_start || own % BLOCK <= 1 && own.abs_diff(last) > 2),
        }
    };
    // A new file, chapter or section counts as a step of one, whatever its first number.
    let is_free = |at: usize| run[at].is_free || starts_again(at);
    let mut steps = vec![0];
    for at in 1..numbers.len() {
        let step = if is_free(at) { 1 } else { numbers[at].wrapping_sub(numbers[at - 1]) };
        steps.push(step.wrapping_add(steps[at - 1]));
    }
    steps.iter_mut().for_each(|own| *own = own.wrapping_add(u64::MAX / 2));
    if !title::is_run(&steps) {
        return None;
    }
    let fault = |(at, kind): (usize, Break)| {
        let (number, mut case) = (numbers[at], run[at].case);
        let (slip, remedy) = match kind {
            Break::Misprinted { due } => {
                (NumberSlip::Misprinted { number, due }, NumberRemedy::Change { number, due })
            }
            Break::Repeated => (NumberSlip::Repeated { number }, NumberRemedy::Renumber),
            Break::OutOfOrder { due } => {
                (NumberSlip::OutOfOrder { number, due }, NumberRemedy::Order)
            }
            Break::Skipped { due } => {
                match run[at].unnumbered.filter(|&(_, count)| count == number - due) {
                    Some((first, _)) => {
                        case = first;
                        (NumberSlip::Lacking { due }, NumberRemedy::Print { due })
                    }
                    None => (NumberSlip::Skipped { number, last: due - 1 }, NumberRemedy::PutBack),
                }
            }
        };
        let is_absence = matches!(slip, NumberSlip::Skipped { .. });
        (case, BookFault { is_absence, ..BookFault::new(BookRule::Number, slip, remedy) })
    };
    Some(title::breaks(&numbers, is_free).into_iter().map(fault).collect())
}
