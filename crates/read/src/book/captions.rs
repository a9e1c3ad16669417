//! Captions that no grid has taken. One that fits the run of numbers stands for a lost puzzle.

use givens_core::case::Case;
use givens_core::title::Number;
use givens_core::vocabulary::fold;

/// The most captions that wait, and how far one may be from the puzzle after it.
const REACH: u64 = 24;

#[derive(Default)]
pub(super) struct Captions {
    waiting: Vec<(Label, Case)>,
    /// The label of the last puzzle.
    last: Option<Label>,
    /// The numbers that things of another kind have taken, as a crossword does in a mixed book.
    taken: Vec<u64>,
}

/// `Puzzle 7`, as its words and its number.
#[derive(Clone)]
struct Label {
    words: Vec<u8>,
    number: u64,
}

impl Label {
    fn of(title: &str) -> Option<Self> {
        Number::of(title).map(|own| Self { words: fold(own.lead).to_vec(), number: own.value })
    }
}

impl Captions {
    /// Takes the case that a caption would become.
    pub(super) fn wait(&mut self, case: Case) {
        let Some(label) = case.id.as_deref().and_then(Label::of) else { return };
        self.waiting.retain(|(own, _)| own.number != label.number);
        if self.waiting.len() as u64 == REACH {
            self.waiting.remove(0);
        }
        self.waiting.push((label, case));
    }

    pub(super) fn give_away(&mut self, title: &str) {
        self.taken.extend(Label::of(title).map(|label| label.number));
    }

    /// The lost puzzles before the one with `title`. One without a number may have been left by any
    /// of the captions.
    pub(super) fn before(&mut self, title: Option<&str>) -> Vec<Case> {
        let Some(next) = title.and_then(Label::of) else {
            self.waiting.clear();
            return Vec::new();
        };
        let last = self.last.replace(next.clone());
        // The numbers may have started again.
        let floor = last.as_ref().map(|last| last.number).filter(|&last| last < next.number);
        let is_lost = |own: &Label| {
            (own.words == next.words || last.as_ref().is_some_and(|last| own.words == last.words))
                && floor.is_none_or(|floor| floor < own.number)
                && (1..=REACH).contains(&(next.number - own.number))
                && !self.taken.contains(&own.number)
        };
        let passed = self.waiting.extract_if(.., |(own, _)| own.number <= next.number);
        let mut lost = Vec::from_iter(passed.filter(|(own, _)| is_lost(own)));
        lost.sort_by_key(|(own, _)| own.number);
        // A caption stands above the whole row of grids, so those further right come too early.
        self.waiting.retain(|(own, _)| own.number - next.number <= REACH);
        self.taken.retain(|&number| number > next.number);
        lost.into_iter().map(|(_, case)| case).collect()
    }

    /// The lost puzzles that directly follow the last one.
    pub(super) fn at_end(&mut self) -> Vec<Case> {
        let (mut waiting, mut lost) = (std::mem::take(&mut self.waiting), Vec::new());
        while let Some(last) = &mut self.last
            && let Some(at) = waiting.iter().position(|(own, _)| {
                own.words == last.words && own.number.checked_sub(last.number) == Some(1)
            })
        {
            last.number += 1;
            lost.extend(Some(waiting.remove(at).1).filter(|_| !self.taken.contains(&last.number)));
        }
        lost
    }
}
