//! The words between the grids of one file: where tutorials and sections start, what is promised,
//! and which captions have no grid.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use givens_core::book::{BookFault, BookRule, InBook, Standing};
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::message::Place;
use givens_core::title::{self, Number, Promise, Title};
use givens_core::vocabulary::{Cue, fold};

use super::captions::Captions;
use super::promises::Promised;
use crate::answer::Fill;
use crate::draft::{Labelled, excerpt};
use crate::messages::{BookSlip, Note, Remedy};

/// The most headings that are remembered, and the most promises of one file.
const MAX_KEPT: usize = 2000;
/// A longer line is a paragraph.
const MAX_LINE_BYTES: usize = 400;

#[derive(Default)]
pub(crate) struct Matter {
    /// The lines of each table, in a word processor's file.
    pub(crate) tables: Option<Vec<RangeInclusive<u32>>>,
    /// What its page says of the next grid.
    pub(crate) next: InBook,
    /// The folio of the page, for the grids that are typed on it.
    pub(crate) folio: Option<Arc<str>>,
    pub(crate) is_skipping: bool,
    pub(crate) promises: Vec<Promised>,
    /// The standing of a grid without a number.
    zone: Standing,
    /// Whether this page advertises another book, whose puzzles may have numbers.
    is_advert: bool,
    is_in_answers: bool,
    has_answers: bool,
    /// Whether a heading has said that the answers to come are those of an earlier issue.
    is_earlier: bool,
    follows_gap: bool,
    section: Option<Arc<str>>,
    /// Whether a heading since the last grid has named a level, a variant or the answers.
    is_section_named: bool,
    /// The last line, if it is a heading that says nothing and has not been seen before.
    plain_heading: Option<Arc<str>>,
    seen: HashSet<Vec<u8>>,
    captions: Captions,
}

impl Matter {
    pub(crate) fn turn_page(&mut self) {
        if self.zone == Standing::UnderHeading {
            self.zone = Standing::AfterHeading;
        }
        self.is_advert = false;
        self.follows_gap |= self.is_skipping;
    }

    pub(crate) fn open_tutorial(&mut self) {
        self.zone = Standing::UnderHeading;
    }

    /// Takes a line that comes after so many `cases`. Says whether it opens a section that has no
    /// level, as `Puzzles 54 to 60` does below `Extras`.
    pub(crate) fn line(&mut self, line: &str, place: &Place, cases: usize) -> bool {
        let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        let phrases = line.split('\t').flat_map(|part| part.split("  ")).map(str::trim);
        let phrases = phrases.filter(|phrase| phrase.contains(char::is_alphabetic));
        phrases.fold(false, |opens, phrase| self.phrase(phrase, place, cases) | opens)
    }

    /// Whether what is printed here speaks of the book's own puzzles.
    fn is_open(&self) -> bool {
        !self.is_in_answers && !self.is_advert && !self.is_skipping
    }

    fn phrase(&mut self, text: &str, place: &Place, cases: usize) -> bool {
        let above = self.plain_heading.take();
        if title::heads_examples(text) && !title::is_caption(text) {
            self.zone = Standing::UnderHeading;
            self.is_advert |= title::has_cue(text, Cue::Advert);
            return false;
        }
        if title::pointer(text).is_some() && !title::is_caption(text) || title::is_pointer(text) {
            return false;
        }
        let title = Title::of(text);
        let is_open = self.is_open();
        if let Some(promise) = title::promise(text) {
            let is_plain = matches!(promise, Promise::Range(..)) && !self.is_section_named;
            let opener = above.filter(|_| is_plain && title.level.is_none());
            self.section = opener.clone().or(self.section.take());
            if is_open && self.promises.len() < MAX_KEPT {
                let (words, place) = (text.into(), self.placed(place.clone()));
                self.promises.push(Promised { promise, words, place, position: cases });
            }
            return opener.is_some();
        }
        if title::is_sentence(text) {
            return false;
        }
        if title::is_caption(text) {
            if is_open && !title.names_answers && !title::calls_it_example(text) {
                let place = self.placed(place.clone());
                self.captions.wait(lost(text, BookSlip::NoGrid, place, self.section.clone()));
            }
        } else if title.names_answers && title::has_cue(text, Cue::Earlier) {
            self.is_earlier = true;
        } else if !title::is_answer_word(text)
            && Number::of(text).is_none_or(|own| !own.is_sure || title::has_cue(text, Cue::Part))
        {
            self.heading(text, &title);
        }
        false
    }

    fn heading(&mut self, text: &str, title: &Title) {
        let name = || Arc::from(excerpt(text));
        if title.is_mute() && !title::has_cue(text, Cue::Part) {
            let is_new = self.seen.len() < MAX_KEPT && self.seen.insert(fold(text).to_vec());
            self.plain_heading = is_new.then(name);
            return;
        }
        // `Killer` may head a part of a tutorial, and `200 Fiendish Sudoku` an advertisement.
        if title::is_section(text)
            && !self.is_advert
            && (title.level.is_some() || title.names_answers)
        {
            self.zone = Standing::Own;
        }
        self.is_in_answers |= title.names_answers && self.zone != Standing::UnderHeading;
        (self.section, self.is_section_named) = (Some(name()), true);
    }

    /// `place` with its heading and its table, in a word processor's file.
    pub(crate) fn placed(&self, place: Place) -> Place {
        let Some((tables, line)) = self.tables.as_ref().zip(place.line) else { return place };
        let at = tables.partition_point(|lines| *lines.end() < line);
        let table = tables.get(at).filter(|lines| lines.contains(&line)).map(|_| at as u32 + 1);
        Place { heading: self.section.clone(), table, ..place }
    }

    /// Takes something that is set aside, with its caption.
    pub(crate) fn other_thing(&mut self, caption: &str) {
        self.is_earlier &= !title::has_cue(caption, Cue::Earlier);
        if title::is_caption(caption) {
            self.captions.give_away(caption);
            self.follows_gap = true;
        }
    }

    /// Takes an empty grid under a title such as `6` or `Hard 6`. That may be a folio over a spare grid,
    /// so it is a lost puzzle only if it fits the run of numbers.
    pub(crate) fn empty_frame(&mut self, title: &str, place: Place) {
        if self.is_open() && Number::of(title).is_some_and(|own| own.is_sure) {
            let place = self.placed(place);
            self.captions.wait(lost(title, BookSlip::EmptyFrame, place, self.section.clone()));
        }
    }

    /// The puzzles that are lost before `case`, or at the end if there is none.
    pub(crate) fn lost_before(&mut self, next: Option<(&Case, Fill)>) -> Vec<Case> {
        match next {
            Some((case, Fill::Puzzle)) => {
                // What cannot be read may have taken one of its rows for a title.
                let is_title = |own: &&str| case.grid.is_ok() || title::is_caption(own);
                self.captions.before(case.id.as_deref().filter(is_title))
            }
            // A killer that was not read has ink in every cell.
            Some((case, _)) if !self.is_in_answers => match case.id.as_deref() {
                Some(own) if title::is_caption(own) && !title::names_answers(own) => {
                    self.captions.before(Some(own))
                }
                _ => Vec::new(),
            },
            _ => self.captions.at_end(),
        }
    }

    /// Gives a grid what the book says of it. Only one that `is_drawn` may be an example.
    pub(crate) fn describe(&mut self, case: &mut Case, fill: Fill, is_drawn: bool) {
        let mut book = std::mem::take(&mut self.next);
        if case.line.is_some() {
            book.place.folio.clone_from(&self.folio);
        }
        book.standing = self.standing(case, fill, is_drawn);
        book.place = Place { line: None, ..self.placed(Place { line: case.line, ..book.place }) };
        book.section = self.section.clone();
        (self.is_section_named, self.plain_heading) = (false, None);
        self.has_answers |= self.is_in_answers && fill == Fill::Full;
        if fill == Fill::Puzzle {
            self.is_earlier = false;
            self.is_in_answers &= book.standing != Standing::Own || case.grid.is_err();
            book.follows_gap = std::mem::take(&mut self.follows_gap);
            let is_boxless =
                |note: &_| givens_core::message::Message::get(note) == Some(&Note::NoBoxes);
            if case.details().page.is_some() && case.details().notes.iter().any(is_boxless) {
                book.faults.push(BookFault::new(
                    BookRule::Boxes,
                    BookSlip::NoBoxes,
                    Remedy::DrawBoxes,
                ));
            }
        }
        let is_captioned = case.id.as_deref().is_some_and(title::is_caption);
        let is_empty =
            case.grid.as_ref().is_ok_and(|grid| grid.clue_count() == 0 && !grid.is_variant());
        if is_empty && is_captioned && self.tables.is_some() && case.details().unread.is_none() {
            let error = CaseError::new(ErrorCode::Missing, BookSlip::EmptyFrame);
            case.grid = Err(error.at(Place::of_line(case.line)));
        }
        if let Err(error) = &mut case.grid {
            *error = error.clone().at(book.place.clone());
        }
        if book != *InBook::NONE {
            *case.in_book_mut() = book;
        }
    }

    fn standing(&mut self, case: &Case, fill: Fill, is_drawn: bool) -> Standing {
        let text = case.id.as_deref().unwrap_or_default();
        let (title, is_numbered) = (Title::of(text), case.printed_number().is_some());
        let is_earlier =
            self.is_earlier || title::has_cue(text, Cue::Earlier) && title.names_answers;
        match () {
            _ if self.is_skipping => return Standing::Skipped,
            _ if is_earlier && fill >= Fill::Most && !is_numbered => {
                return Standing::EarlierAnswer;
            }
            _ if !is_drawn => return Standing::Own,
            _ if title::calls_it_example(text) => return Standing::Example,
            _ if self.is_advert && self.has_answers && fill == Fill::Puzzle => {}
            _ if is_numbered
                || title.level.is_some() && title::is_section(text) && !self.is_advert =>
            {
                self.zone = Standing::Own;
            }
            _ if title::heads_examples(text) => self.zone = Standing::UnderHeading,
            _ => {}
        }
        self.zone
    }
}

/// The case of a `caption` that has no puzzle.
fn lost(caption: &str, slip: BookSlip, place: Place, section: Option<Arc<str>>) -> Case {
    let error = CaseError::new(ErrorCode::Missing, slip).at(place.clone());
    let mut case = Case::failed(error, place.line).labelled(Some(caption));
    let details = case.details_mut();
    (details.sheet, details.page) = (place.sheet.clone(), place.page);
    *case.in_book_mut() = InBook { place, section, ..InBook::default() };
    case
}
