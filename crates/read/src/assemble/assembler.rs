//! Putting cases together from the grids, titles and headings of a file, as they come.

use std::sync::Arc;

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::heading;
use givens_core::message::Place;

use super::entry::{FoundGrid, Stands};
use super::join::{join, resembles};
use crate::answer::{Fill, agreement};
use crate::draft::Labelled;
use crate::options::ReadOptions;
use crate::page::Page;
use crate::sink::{Halt, Sink};
use crate::variant::title::names_variant;

/// Why a grid that follows a puzzle may not be its answer after all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Doubt {
    None,
    /// It may be the first of the answers at the back.
    OpensAnswers,
    /// It may be the second line of a list.
    ContinuesList,
}

pub(crate) struct Assembler<'c, 's> {
    sink: &'c mut Sink<'s>,
    /// Whether the text says how many cases it has, so that only a heading makes a grid an answer.
    pub(crate) is_counted: bool,
    /// The side of the last grid that was drawn.
    pub(crate) last_side: usize,
    /// The cases so far, and how many of them are answers that stand apart.
    pub count: usize,
    pub answers: usize,
    /// Whether any grid so far was unreadable.
    pub(crate) has_errors: bool,
    /// The puzzles so far that have no answer.
    unanswered: usize,
    sheet: Option<Arc<str>>,
    page: Option<u32>,
    /// Whether an error has to say which sheet it is on.
    names_sheets: bool,
    /// Whether a heading has said that answers follow, and no puzzle has come since.
    is_in_answers: bool,
    is_answer_sheet: bool,
    section_level: Option<Box<str>>,
    /// The last heading, if it names a variant.
    section_kind: Option<Box<str>>,
    /// The level of the last title, if that was no more than a level. It holds until the next title.
    running_level: Option<Box<str>>,
    next_level: Option<Box<str>>,
    /// The last case, which what follows may still give an answer or a label.
    held: Option<FoundGrid>,
    doubtful: Option<(FoundGrid, Doubt)>,
}

impl<'c, 's> Assembler<'c, 's> {
    pub(crate) fn new(sink: &'c mut Sink<'s>, names_sheets: bool) -> Self {
        Self {
            sink,
            is_counted: false,
            last_side: 0,
            count: 0,
            answers: 0,
            has_errors: false,
            unanswered: 0,
            sheet: None,
            page: None,
            names_sheets,
            is_in_answers: false,
            is_answer_sheet: false,
            section_level: None,
            section_kind: None,
            running_level: None,
            next_level: None,
            held: None,
            doubtful: None,
        }
    }

    pub(crate) fn options(&self) -> &'s ReadOptions {
        self.sink.options
    }

    pub(crate) fn budget(&self) -> Option<&'s Budget> {
        self.sink.quota.map(|quota| &quota.budget)
    }

    pub(crate) fn spend(&self, bytes: usize) -> Result<(), Timeout> {
        self.sink.spend(bytes)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Starts a sheet, whose name is a heading for all of it, or a page.
    pub(crate) fn turn_to(&mut self, page: &Page) -> Result<(), Halt> {
        if let Some(name) = &page.sheet {
            self.flush()?;
            (self.section_level, self.running_level) = (heading::level(name).map(Box::from), None);
            self.section_kind = names_variant(name).then(|| (**name).into());
            (self.is_answer_sheet, self.is_in_answers) = (heading::names_answers(name), false);
        }
        (self.sheet, self.page) = (page.sheet.clone(), page.number);
        Ok(())
    }

    /// Takes a line of text that is the title of no grid.
    pub(crate) fn heading(&mut self, text: &str) {
        if heading::is_short(text) {
            if heading::lone_level(text).is_none() {
                self.section_kind = names_variant(text).then(|| text.into());
            }
            self.is_in_answers |= heading::names_answers(text);
            if let Some(level) = heading::level(text) {
                (self.section_level, self.running_level) = (Some(level.into()), None);
            }
        }
    }

    pub(crate) fn level_of_next(&mut self, level: &str) {
        self.next_level = Some(level.into());
    }

    /// Gives `level` to the last case, as QQWing prints it, unless that has one.
    pub(crate) fn level_of_last(&mut self, level: &str) {
        match self.held.as_mut().filter(|held| held.case.details().level.is_none()) {
            Some(held) => held.case.details_mut().level = Some(level.into()),
            None => self.level_of_next(level),
        }
    }

    /// Gives `label` to the one-line case directly above `line`, if there is one that has none.
    pub(crate) fn label_line_above(&mut self, line: u32, label: &str) -> bool {
        self.label_held(label, |held| {
            held.stands == Stands::OnOneLine && held.case.line == line.checked_sub(1)
        })
    }

    /// Gives `label` to the grid that was just drawn, if that has none and this heads no answer.
    pub(crate) fn caption(&mut self, label: &str) -> bool {
        !heading::names_answers(label)
            && self.label_held(label, |held| held.stands == Stands::Drawn)
    }

    /// Changes the last case by what stands below it, if that `fits` it, and says whether it does.
    pub(crate) fn amend(
        &mut self,
        fits: impl FnOnce(&Case) -> bool,
        change: impl FnOnce(Case) -> Case,
    ) -> bool {
        let Some(held) = self.held.take_if(|held| fits(&held.case)) else { return false };
        self.held = Some(FoundGrid { case: change(held.case), ..held });
        true
    }

    fn label_held(&mut self, label: &str, fits: impl FnOnce(&FoundGrid) -> bool) -> bool {
        let Some(held) = self.held.take_if(|held| held.case.id.is_none() && fits(held)) else {
            return false;
        };
        let case = held.case.labelled(Some(label)).at_level(heading::level(label));
        self.held = Some(FoundGrid { case, ..held });
        true
    }

    pub(crate) fn push(&mut self, mut next: FoundGrid) -> Result<(), Halt> {
        self.has_errors |= next.case.grid.is_err();
        self.describe(&mut next.case, next.is_titled);
        self.settle_doubt(Some(&next))?;
        match self.held.as_ref().and_then(|held| self.may_answer(&next, held)) {
            Some(Doubt::None) => self.join(next),
            Some(doubt) => self.doubtful = Some((next, doubt)),
            None => self.hold(next)?,
        }
        Ok(())
    }

    /// Takes a row of a table, whose columns have said what it is.
    pub(crate) fn push_record(&mut self, mut case: Case, is_answer: bool) -> Result<(), Halt> {
        self.flush()?;
        self.describe(&mut case, false);
        let is_full = || {
            case.answer.is_none()
                && case.grid.as_ref().is_ok_and(|grid| Fill::of(grid) == Fill::Full)
        };
        let is_answer = is_answer || self.expects_answers() && is_full();
        self.add(&mut case, is_answer);
        self.sink.push(case)
    }

    /// Hands on what is held back.
    pub(crate) fn flush(&mut self) -> Result<(), Halt> {
        self.settle_doubt(None)?;
        self.held.take().map_or(Ok(()), |held| self.sink.push(held.case))
    }

    /// Gives `case` its place and its level.
    fn describe(&mut self, case: &mut Case, is_titled: bool) {
        if self.sheet.is_some() || self.page.is_some() {
            let details = case.details_mut();
            (details.sheet, details.page) = (self.sheet.clone(), self.page);
        }
        if let (Err(error), Some(sheet), true) = (&mut case.grid, &self.sheet, self.names_sheets) {
            *error = error.clone().at(Place { sheet: Some(sheet.clone()), ..Place::default() });
        }
        if let Some(kind) = &self.section_kind {
            case.details_mut().kind.get_or_insert_with(|| kind.clone());
        }
        let own = case.id.as_deref().and_then(heading::level).map(Box::<str>::from);
        if is_titled {
            self.running_level =
                own.clone().filter(|_| case.id.as_deref().and_then(heading::number).is_none());
        }
        let inherited = || self.running_level.clone().or_else(|| self.section_level.clone());
        if let Some(level) = self.next_level.take().or(own).or_else(inherited) {
            case.details_mut().level.get_or_insert(level);
        }
    }

    fn expects_answers(&self) -> bool {
        self.is_in_answers || self.is_answer_sheet || self.options().pair_answers == Some(true)
    }

    /// Whether `next` may be the answer to the puzzle directly before it.
    fn may_answer(&self, next: &FoundGrid, held: &FoundGrid) -> Option<Doubt> {
        let title = next.case.id.as_deref();
        let is_named =
            || title.is_some_and(|title| title.len() < 16 && heading::is_answer_word(title));
        if next.fill == Fill::Puzzle && !is_named() {
            return None;
        }
        let details = held.case.details();
        let is_taken =
            held.case.answer.is_some() || details.answer_at.is_some() || details.is_spare_answer;
        if is_taken || next.case.answer.is_some() || self.options().pair_answers == Some(false) {
            return None;
        }
        let grids = next.case.grid.as_ref().ok().zip(held.case.grid.as_ref().ok());
        let is_like = grids.is_some_and(|(key, puzzle)| resembles(key, puzzle));
        let headed = Some(if self.unanswered > 1 { Doubt::OpensAnswers } else { Doubt::None });
        match title {
            _ if is_named() => headed,
            _ if held.fill == Fill::Full => None,
            Some(title) => {
                let number = held.case.id.as_deref().and_then(heading::number);
                let is_own = heading::number(title).map_or(is_like, |own| {
                    number == Some(own) || own == self.count as u64 && is_like
                });
                headed.filter(|_| is_own && next.is_titled_answer())
            }
            None if next.is_titled
                || self.is_counted
                || self.is_in_answers
                || next.fill < Fill::Full =>
            {
                None
            }
            None if next.stands == Stands::Beside => Some(Doubt::None),
            None if held.is_titled && next.continues_list(held) => Some(Doubt::ContinuesList),
            None if next.stands == Stands::OnOneLine && held.stands == Stands::OnOneLine => None,
            // Without a title only a flawless answer shows for one, as QQWing prints it.
            None => {
                let is_flawless = grids.is_some_and(|(key, puzzle)| {
                    // Any full grid fits a killer without clues, the first of the answers too.
                    (puzzle.clue_count() > 0 || self.unanswered <= 1)
                        && key.is_full()
                        && key.shape() == puzzle.shape()
                        && agreement(key, puzzle) == puzzle.clue_count()
                });
                let are_drawn =
                    next.stands != Stands::OnOneLine && held.stands != Stands::OnOneLine;
                (is_flawless && are_drawn || is_like && held.is_titled && next.is_untitled_key())
                    .then_some(Doubt::None)
            }
        }
    }

    /// Decides what the doubtful grid is, now that the `next` is known.
    fn settle_doubt(&mut self, next: Option<&FoundGrid>) -> Result<(), Halt> {
        let Some((doubtful, doubt)) = self.doubtful.take() else { return Ok(()) };
        let is_in_list = next.is_some_and(|next| match doubt {
            Doubt::ContinuesList => next.continues_list(&doubtful),
            _ => next.is_titled_answer() || next.is_untitled_key(),
        });
        if is_in_list {
            return self.hold(doubtful);
        }
        self.join(doubtful);
        Ok(())
    }

    fn join(&mut self, answer: FoundGrid) {
        if let Some(held) = &mut self.held {
            let key = answer.case.grid.as_ref().map(|key| key.digits());
            let text = answer.case.details().as_read.as_ref().and_then(|kept| kept.text.as_deref());
            join(&mut held.case, key, text, answer.case.place(None));
            held.case.details_mut().is_off_page |= answer.case.details().is_off_page;
            self.unanswered = self.unanswered.saturating_sub(1);
        }
    }

    fn hold(&mut self, mut next: FoundGrid) -> Result<(), Halt> {
        if let Some(held) =
            self.held.as_mut().filter(|held| held.is_titled && next.continues_list(held))
        {
            // The title heads the whole list.
            self.section_kind = held.case.id.take().filter(|title| names_variant(title));
            for case in
                [&mut held.case, &mut next.case].into_iter().filter(|_| self.section_kind.is_some())
            {
                case.details_mut().kind.clone_from(&self.section_kind);
            }
        }
        let is_titled_answer = next.is_titled_answer();
        let is_answer = is_titled_answer
            || next.fill == Fill::Full && self.expects_answers()
            || next.fill == Fill::Most && self.is_in_answers;
        self.is_in_answers = is_answer
            && (self.is_in_answers || is_titled_answer && next.is_titled || self.is_answer_sheet);
        self.add(&mut next.case, is_answer);
        self.held.replace(next).map_or(Ok(()), |held| self.sink.push(held.case))
    }

    fn add(&mut self, case: &mut Case, is_answer: bool) {
        self.count += 1;
        if case.answer.is_some() {
            return;
        }
        if is_answer && self.options().pair_answers != Some(false) {
            case.details_mut().is_spare_answer = true;
            self.answers += 1;
        } else {
            self.unanswered += 1;
        }
    }
}
