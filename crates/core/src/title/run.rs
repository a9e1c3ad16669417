//! Where a run of printed numbers goes wrong. One slip is one break, whatever follows from it.

use std::collections::HashSet;

/// The longest step that counts as a misprint. Numbers that mostly jump further are not a run.
const MAX_SLIP: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    /// The numbers go on as if this one were `due`.
    Misprinted {
        due: u64,
    },
    /// The numbers from `due` up to this one are nowhere.
    Skipped {
        due: u64,
    },
    Repeated,
    /// It stands where `due` should.
    OutOfOrder {
        due: u64,
    },
}

/// Whether `numbers` are meant to count up by one. Database keys are not.
pub fn is_run(numbers: &[u64]) -> bool {
    let steps = || numbers.windows(2).map(|pair| (pair[0], pair[1]));
    let ones = steps().filter(|&(from, to)| to.checked_sub(from) == Some(1)).count();
    let short = steps().filter(|&(from, to)| to.abs_diff(from) <= MAX_SLIP).count();
    let count = numbers.len().saturating_sub(1);
    ones > 0 && (2 * ones >= count || 4 * ones >= count && 3 * short >= 2 * count)
}

/// The breaks of `numbers`, each with its index. The run may start anew at an index that `is_free`.
pub fn breaks(numbers: &[u64], is_free: impl Fn(usize) -> bool) -> Vec<(usize, Break)> {
    let mut found = Vec::new();
    let mut start = 0;
    for end in 1..=numbers.len() {
        if end == numbers.len() || is_free(end) {
            let own = breaks_of_run(&numbers[start..end]).into_iter();
            found.extend(own.map(|(at, kind)| (start + at, kind)));
            start = end;
        }
    }
    found
}

fn breaks_of_run(numbers: &[u64]) -> Vec<(usize, Break)> {
    let follows = |at: usize, number: u64| numbers.get(at) == Some(&number.saturating_add(1));
    let (mut found, mut last) = (Vec::new(), numbers[0]);
    // `7 2 3 4`
    if let [first, second, ..] = *numbers
        && (2..=first).contains(&second)
        && follows(2, second)
    {
        last = second - 1;
        found.push((0, Break::Misprinted { due: last }));
    }
    let all = HashSet::<u64>::from_iter(numbers.iter().copied());
    // Numbers that an earlier break left out. When one turns up later, that is not a second break.
    let mut owed = Vec::from_iter(found.first().map(|_| last..numbers[1]));
    let mut highest = last;
    for (at, &number) in numbers.iter().enumerate().skip(1) {
        let due = last.saturating_add(1);
        let is_owed = || owed.iter().rev().take(64).any(|range| range.contains(&number));
        let is_misprinted = number != due && follows(at + 1, due);
        let goes_on = number == due || Some(number) == highest.checked_add(1) && !is_misprinted;
        if !goes_on && !is_owed() {
            let kind = match number.cmp(&last) {
                _ if is_misprinted => Break::Misprinted { due },
                std::cmp::Ordering::Equal => Break::Repeated,
                std::cmp::Ordering::Greater if !all.contains(&due) => Break::Skipped { due },
                _ => Break::OutOfOrder { due },
            };
            owed.push(due..if is_misprinted { due.saturating_add(1) } else { number });
            found.push((at, kind));
        }
        last = if is_misprinted { due } else { number };
        highest = highest.max(last);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::Break::*;
    use super::*;

    #[test]
    fn one_slip_is_one_break() {
        for (numbers, expected) in [
            (&[7, 8, 9][..], None),
            (&[13, 14, 14, 16], Some((2, Misprinted { due: 15 }))),
            (&[1, 2, 4, 4, 5], Some((2, Misprinted { due: 3 }))),
            (&[7, 2, 3, 4], Some((0, Misprinted { due: 1 }))),
            (&[1, 2, 2, 3], Some((2, Repeated))),
            (&[1, 2, 5, 6], Some((2, Skipped { due: 3 }))),
            (&[1, 2, 4, 3, 5], Some((2, OutOfOrder { due: 3 }))),
            (&[1, 2, 5, 6, 3, 4, 7], Some((2, OutOfOrder { due: 3 }))),
            (&[1, 2, 6, 4, 5, 3, 7], Some((2, Misprinted { due: 3 }))),
        ] {
            assert_eq!(breaks(numbers, |_| false), Vec::from_iter(expected), "{numbers:?}");
        }
        assert!(is_run(&[1, 2, 2, 5]) && !is_run(&[17, 93, 94, 12, 50]) && !is_run(&[3]));
    }
}
