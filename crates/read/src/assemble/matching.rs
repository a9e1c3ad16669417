//! Which answer belongs to which puzzle, when they stand apart.
//!
//! The number that an answer bears counts before its digits, so that a wrong or swapped answer goes
//! to the puzzle under which a reader would look for it.

use std::collections::HashMap;

use givens_core::budget::{Budget, Timeout};

/// What is known of a puzzle or an answer, besides its digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    /// Its number, or else its name.
    pub(super) key: Option<u64>,
    pub(super) is_numbered: bool,
    /// How many times the numbers have started again before it.
    pub(super) section: u32,
}

/// Counts the sections of a run of numbers.
#[derive(Default)]
pub(super) struct Sections {
    count: u32,
    lowest: Option<u64>,
    last: u64,
}

impl Sections {
    /// The section of the next number. `1 2 3 1 2` has two, and the misprinted `1 2 2 4` has one.
    pub(super) fn of(&mut self, number: u64) -> u32 {
        let lowest = self.lowest.filter(|&lowest| {
            number > lowest.saturating_add(1) || number >= self.last && number != lowest
        });
        let starts_again = self.lowest.is_some_and(|lowest| number >= lowest) && lowest.is_none();
        self.count += u32::from(starts_again);
        self.lowest =
            Some(self.lowest.filter(|_| !starts_again).map_or(number, |lowest| lowest.min(number)));
        self.last = number;
        self.count
    }
}

pub(super) struct Matcher<'a, F> {
    pub(super) puzzles: &'a [Label],
    pub(super) answers: &'a [Label],
    /// Whether the answer with the second index has the clues of the puzzle with the first.
    pub(super) agrees: F,
    pub(super) budget: &'a Budget,
}

impl<F: Fn(usize, usize) -> bool> Matcher<'_, F> {
    /// The index of each puzzle and of its answer. Puzzles for which `is_open` fails have one already.
    pub(super) fn pairs(
        &self,
        is_open: impl Fn(usize) -> bool,
    ) -> Result<Vec<(usize, usize)>, Timeout> {
        let sections = |labels: &[Label]| labels.iter().map(|label| label.section).max();
        let by_section = sections(self.puzzles) == sections(self.answers);
        let key = |label: &Label| {
            Some((label.key?, label.is_numbered, if by_section { label.section } else { 0 }))
        };
        let mut namesakes = HashMap::<_, [Vec<usize>; 2]>::new();
        for (index, key) in
            self.answers.iter().enumerate().filter_map(|(index, label)| Some((index, key(label)?)))
        {
            namesakes.entry(key).or_default()[1].push(index);
        }
        for (index, label) in self.puzzles.iter().enumerate().filter(|&(index, _)| is_open(index)) {
            key(label)
                .and_then(|key| namesakes.get_mut(&key))
                .into_iter()
                .for_each(|[puzzles, _]| puzzles.push(index));
        }
        let mut pairs = Vec::new();
        for [puzzles, answers] in namesakes.values() {
            self.in_order(puzzles, answers, true, &mut pairs)?;
        }

        let mut is_joined = [self.puzzles, self.answers].map(|labels| vec![false; labels.len()]);
        pairs.iter().for_each(|&(puzzle, answer)| {
            (is_joined[0][puzzle], is_joined[1][answer]) = (true, true)
        });
        // An answer that bears another number than a puzzle is not its answer.
        let [has_numbered_puzzles, has_numbered_answers] =
            [self.puzzles, self.answers].map(|labels| labels.iter().any(|label| label.is_numbered));
        let is_left = |side: usize, index: usize| !is_joined[side][index];
        let puzzles: Vec<_> =
            (0..self.puzzles.len()).filter(|&index| is_left(0, index) && is_open(index)).collect();
        let may_go_by_order = |index: &usize| {
            !(has_numbered_puzzles && has_numbered_answers && self.answers[*index].is_numbered)
        };
        let answers: Vec<_> = (0..self.answers.len())
            .filter(|&index| is_left(1, index))
            .filter(may_go_by_order)
            .collect();
        self.in_order(&puzzles, &answers, false, &mut pairs)?;
        Ok(pairs)
    }

    /// Pairs two lists in their order. Where one is longer, the clues tell which of it to pass over.
    fn in_order(
        &self,
        mut puzzles: &[usize],
        mut answers: &[usize],
        are_namesakes: bool,
        pairs: &mut Vec<(usize, usize)>,
    ) -> Result<(), Timeout> {
        while let ([puzzle, ..], [answer, ..]) = (puzzles, answers) {
            let surplus = puzzles.len().abs_diff(answers.len());
            let has_more_puzzles = puzzles.len() > answers.len();
            let agrees_at = |skip: usize, ahead: usize| {
                let (puzzle, answer) =
                    if has_more_puzzles { (skip + ahead, ahead) } else { (ahead, skip + ahead) };
                puzzles
                    .get(puzzle)
                    .zip(answers.get(answer))
                    .is_some_and(|(&puzzle, &answer)| (self.agrees)(puzzle, answer))
            };
            // A wrong answer shows its place by the next one, which is right.
            let skip = [0, 1]
                .into_iter()
                .find_map(|ahead| (0..=surplus).find(|&skip| agrees_at(skip, ahead)));
            self.budget.spend(1 + skip.unwrap_or(surplus) as u32 / 32)?;
            match skip {
                Some(skip @ 1..) if has_more_puzzles => puzzles = &puzzles[skip..],
                Some(skip @ 1..) => answers = &answers[skip..],
                // Nothing shows which puzzle it is for, and a guess would blame a sound one.
                None if surplus > 0 && !are_namesakes && pairs.is_empty() && has_more_puzzles => {
                    answers = &answers[1..]
                }
                _ => {
                    pairs.push((*puzzle, *answer));
                    (puzzles, answers) = (&puzzles[1..], &answers[1..]);
                }
            }
        }
        Ok(())
    }
}
