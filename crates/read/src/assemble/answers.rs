//! Telling the answers from the puzzles while a file is read, and joining each answer that directly
//! follows its puzzle.

use givens_core::book::Standing;
use givens_core::case::Case;
use givens_core::error::ErrorCode;
use givens_core::grid::Grid;
use givens_core::title;

use super::item::{FoundGrid, Stands};
use super::join::{join, resembles};
use crate::answer::{Fill, agreement};

/// What a grid is to the puzzle directly before it.
pub(super) enum Follower {
    Answer,
    /// Its answer, unless the next grid confirms the doubt.
    Doubtful(Doubt),
    /// A case of its own.
    Case,
}

/// Why a grid that follows a puzzle may not be its answer after all.
#[derive(Clone, Copy)]
pub(super) enum Doubt {
    /// It may be the first of the answers at the back.
    OpensAnswers,
    /// It may be the second line of a list.
    ContinuesList,
}

impl Doubt {
    /// Whether `next` shows that the `doubtful` grid is one of a list.
    pub(super) fn is_confirmed(self, doubtful: &FoundGrid, next: &FoundGrid) -> bool {
        match self {
            Self::OpensAnswers => next.is_titled_answer() || next.is_untitled_key(),
            Self::ContinuesList => next.continues_list(doubtful),
        }
    }
}

/// What the file so far has shown of its answers.
pub(crate) struct Answers {
    /// The option `pair_answers`.
    pairs: Option<bool>,
    /// Whether a heading has said that answers follow, and no puzzle has come since.
    pub(crate) is_under_heading: bool,
    is_answer_sheet: bool,
    /// The answers so far that stand apart from their puzzles.
    pub(crate) apart: usize,
    /// The puzzles so far that have no answer.
    unanswered: usize,
}

impl Answers {
    pub(super) fn new(pairs: Option<bool>) -> Self {
        Self { pairs, is_under_heading: false, is_answer_sheet: false, apart: 0, unanswered: 0 }
    }

    pub(super) fn open_sheet(&mut self, is_answer_sheet: bool) {
        (self.is_answer_sheet, self.is_under_heading) = (is_answer_sheet, false);
    }

    /// Whether a full grid counts as an answer here, even without a title.
    #[inline]
    pub(super) fn are_expected(&self) -> bool {
        self.is_under_heading || self.is_answer_sheet || self.pairs == Some(true)
    }

    /// What `next` is to `held`, which is case `number` of its file. If the file `is_counted`, as
    /// judge text is, an answer needs a title.
    #[inline]
    pub(super) fn judge(
        &self,
        next: &FoundGrid,
        held: &FoundGrid,
        number: usize,
        is_counted: bool,
    ) -> Follower {
        let title = next.case.id.as_deref();
        // `Solution`
        let is_named =
            || title.is_some_and(|title| title.len() < 16 && title::is_answer_word(title));
        if next.fill == Fill::Puzzle && !is_named()
            || self.pairs == Some(false)
            || !may_be_joined(next, held)
        {
            return Follower::Case;
        }
        let headed = match self.unanswered {
            ..=1 => Follower::Answer,
            _ => Follower::Doubtful(Doubt::OpensAnswers),
        };
        match title {
            _ if is_named() => headed,
            _ if held.fill == Fill::Full => Follower::Case,
            // `Answer 7`, below `Puzzle 7` or the seventh puzzle.
            Some(title) => {
                let is_like = grids(next, held).is_some_and(|(key, puzzle)| resembles(key, puzzle));
                let is_own = title::number(title).map_or(is_like, |own| {
                    held.case.id.as_deref().and_then(title::number) == Some(own)
                        || own == number as u64 && is_like
                });
                if is_own && next.is_titled_answer() { headed } else { Follower::Case }
            }
            None if next.is_titled || is_counted || self.is_under_heading => Follower::Case,
            None => self.judge_untitled(next, held),
        }
    }

    fn judge_untitled(&self, next: &FoundGrid, held: &FoundGrid) -> Follower {
        // QQWing draws the answer below its puzzle. It counts only if it has every clue.
        let is_flawless = |(key, puzzle): (&Grid, &Grid)| {
            // Any full grid fits a killer without clues, even the first of the answers at the back.
            (puzzle.clue_count() > 0 || self.unanswered <= 1)
                && key.is_full()
                && key.shape() == puzzle.shape()
                && agreement(key, puzzle) == puzzle.clue_count()
        };
        let is_alike =
            |(key, puzzle)| held.is_titled && next.is_untitled_key() && resembles(key, puzzle);
        let lines = [next, held].iter().filter(|grid| grid.stands == Stands::OnOneLine).count();
        match grids(next, held) {
            _ if next.fill < Fill::Full => Follower::Case,
            _ if next.stands == Stands::Beside => Follower::Answer,
            _ if held.is_titled && next.continues_list(held) => {
                Follower::Doubtful(Doubt::ContinuesList)
            }
            Some(grids) if lines == 0 && is_flawless(grids) || lines < 2 && is_alike(grids) => {
                Follower::Answer
            }
            _ => Follower::Case,
        }
    }

    /// Gives `puzzle` the `answer` that directly follows it.
    pub(super) fn join(&mut self, puzzle: &mut Case, answer: &Case) {
        let text = answer.details().as_read.as_ref().and_then(|kept| kept.text.as_deref());
        join(puzzle, answer.grid.as_ref().map(Grid::digits), text, answer.place(None));
        puzzle.details_mut().is_off_page |= answer.details().is_off_page;
        self.unanswered = self.unanswered.saturating_sub(1);
    }

    /// Takes a grid that is not joined to the one before, and says whether it is an answer.
    #[inline]
    pub(super) fn take_grid(&mut self, grid: &FoundGrid) -> bool {
        let is_titled_answer = grid.is_titled_answer();
        // A puzzle whose cages or marks were not read has ink in every cell, and so looks full.
        let has_marks =
            grid.case.grid.as_ref().is_err_and(|own| own.code == ErrorCode::Unsupported);
        let is_answer = is_titled_answer
            || grid.case.details().in_book().standing == Standing::EarlierAnswer
            || grid.fill == Fill::Full
                && self.are_expected()
                && (self.is_under_heading || !has_marks)
            || grid.fill == Fill::Most && self.is_under_heading;
        self.is_under_heading = is_answer
            && (self.is_under_heading
                || is_titled_answer && grid.is_titled
                || self.is_answer_sheet);
        is_answer
    }

    /// Counts `case`. If it `is_answer`, marks it to be paired once all files are read.
    #[inline]
    pub(super) fn add(&mut self, case: &mut Case, is_answer: bool) {
        if case.answer.is_some() {
            return;
        }
        if is_answer && self.pairs != Some(false) {
            case.details_mut().is_spare_answer = true;
            self.apart += 1;
        } else {
            self.unanswered += 1;
        }
    }
}

/// Whether `held` still lacks an answer, and stands in the same part of the book as `next`.
fn may_be_joined(next: &FoundGrid, held: &FoundGrid) -> bool {
    let details = held.case.details();
    let is_taken = held.stands == Stands::InRecord
        || held.case.answer.is_some()
        || details.answer_at.is_some()
        || details.is_spare_answer;
    let is_apart = match (details.in_book().standing, next.case.details().in_book().standing) {
        (_, Standing::EarlierAnswer) | (Standing::Own, Standing::Example) => true,
        (own, other) => (own == Standing::Skipped) != (other == Standing::Skipped),
    };
    !is_taken && !is_apart && next.case.answer.is_none()
}

/// The grids of both, if both are readable.
fn grids<'g>(next: &'g FoundGrid, held: &'g FoundGrid) -> Option<(&'g Grid, &'g Grid)> {
    next.case.grid.as_ref().ok().zip(held.case.grid.as_ref().ok())
}
