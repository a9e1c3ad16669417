//! Putting cases together from the items of a file, as they come.

use std::sync::Arc;

use givens_core::aside::{Aside, SetAside};
use givens_core::book::InBook;
use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::message::Place;
use givens_core::title;
use givens_core::title::{Stated, Title};

use super::answers::{Answers, Doubt, Follower};
use super::item::{FoundGrid, Item, Stands};
use super::remarks::Remarks;
use super::section::{Section, keep_stated};
use super::stated;
use crate::answer::Fill;
use crate::book::Matter;
use crate::draft::Labelled;
use crate::options::ReadOptions;
use crate::pass::{Halt, Pass};

pub(crate) struct Assembler<'c, 's> {
    pub(crate) pass: Pass<'s>,
    receive: &'c mut dyn FnMut(Case) -> Result<(), Halt>,
    pub(crate) remarks: Remarks,
    /// The words between the grids. They are kept only for a book.
    pub(crate) matter: Option<Box<Matter>>,
    /// Whether the text says how many cases it has, so that only a heading makes a grid an answer.
    pub(crate) is_counted: bool,
    /// The side of the last grid that was drawn.
    pub(crate) last_side: usize,
    /// The cases so far.
    pub(crate) count: usize,
    pub(crate) answers: Answers,
    /// Whether any grid so far was unreadable.
    pub(crate) has_errors: bool,
    sheet: Option<Arc<str>>,
    page: Option<u32>,
    /// Whether an error has to say which sheet it is on.
    pub(crate) names_sheets: bool,
    section: Section,
    next_level: Option<Box<str>>,
    /// The rules of sentences below the last grid, which may yet turn out to head the next.
    below: Vec<Stated>,
    /// Whether the case before the held one has the number IX or XI.
    follows_nine: bool,
    /// The last case, which what follows may still give an answer or a label.
    held: Option<FoundGrid>,
    /// The grid after `held`, until the next one shows whether it is its answer.
    doubtful: Option<(FoundGrid, Doubt)>,
}

impl<'c, 's> Assembler<'c, 's> {
    pub(crate) fn new(
        pass: Pass<'s>,
        receive: &'c mut dyn FnMut(Case) -> Result<(), Halt>,
    ) -> Self {
        Self {
            matter: pass.options.is_book.then(Box::default),
            pass,
            receive,
            remarks: Remarks::default(),
            is_counted: false,
            last_side: 0,
            count: 0,
            answers: Answers::new(pass.options.pair_answers),
            has_errors: false,
            sheet: None,
            page: None,
            names_sheets: false,
            section: Section::new(),
            below: Vec::new(),
            follows_nine: false,
            next_level: None,
            held: None,
            doubtful: None,
        }
    }

    pub(crate) fn options(&self) -> &'s ReadOptions {
        self.pass.options
    }

    pub(crate) fn budget(&self) -> Option<&'s Budget> {
        self.pass.quota.map(|quota| &quota.budget)
    }

    pub(crate) fn spend(&self, bytes: usize) -> Result<(), Timeout> {
        self.pass.spend(bytes)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(crate) fn take(&mut self, item: Item) -> Result<(), Halt> {
        match item {
            Item::Sheet(name) => self.open_sheet(name)?,
            Item::Page { number } => self.turn_page(number),
            Item::Line { text, place } => self.line(text, place),
            Item::Heading(text) => self.heading(text),
            Item::Prose(text) => self.prose(text),
            Item::Grid(grid) => self.grid(grid)?,
            Item::Record { case, is_answer } => self.record(case, is_answer)?,
            Item::Aside(aside) => self.set_aside(aside)?,
        }
        Ok(())
    }

    fn open_sheet(&mut self, name: &Arc<str>) -> Result<(), Halt> {
        self.flush()?;
        let title = Title::of(name);
        (self.sheet, self.section) = (Some(name.clone()), Section::new());
        self.section.head(name, &title, false);
        self.answers.open_sheet(title.names_answers);
        Ok(())
    }

    fn turn_page(&mut self, number: Option<u32>) {
        self.give_legend();
        self.page = number;
        self.matter.iter_mut().for_each(|matter| matter.turn_page());
        if number != Some(1) && self.section.turn_page() {
            self.answers.is_under_heading = false;
        }
    }

    /// Says whether the page that has just begun is one of `skip_pages`.
    pub(crate) fn skip_page(&mut self, is_skipped: bool, place: &Place) -> Result<(), Halt> {
        let skip = |assembler: &mut Self, is_skipped| {
            assembler.matter.iter_mut().for_each(|matter| matter.is_skipping = is_skipped);
        };
        skip(self, false);
        if is_skipped {
            self.set_aside(SetAside { what: Aside::Skipped, place: place.clone() })?;
        }
        skip(self, is_skipped);
        Ok(())
    }

    /// Says what its page shows of the next grid.
    pub(crate) fn imprint_next(&mut self, book: InBook) {
        if let Some(matter) = &mut self.matter {
            matter.next = book;
        }
    }

    /// Says which folio the grids bear that are typed on this page.
    pub(crate) fn imprint_typed(&mut self, folio: Option<Arc<str>>) {
        if let Some(matter) = &mut self.matter {
            matter.folio = folio;
        }
    }

    /// Takes the caption of something that is set aside.
    pub(crate) fn other_thing(&mut self, caption: &str) {
        self.matter.iter_mut().for_each(|matter| matter.other_thing(caption));
    }

    fn line(&mut self, text: &str, place: &Place) {
        let place = Place { sheet: self.sheet.clone(), ..place.clone() };
        if self.matter.as_mut().is_some_and(|matter| matter.line(text, &place, self.count)) {
            self.section.end_level();
        }
    }

    /// Makes cases of the captions that have turned out to have no grid, before `next` or at the end.
    fn add_lost(&mut self, next: Option<&FoundGrid>) -> Result<(), Halt> {
        let Some(matter) = &mut self.matter else { return Ok(()) };
        for mut case in matter.lost_before(next.map(|next| (&next.case, next.fill))) {
            self.settle_doubt(None)?;
            self.add(&mut case, false);
            self.replace_held(Some(FoundGrid::new(case, Fill::Puzzle, Stands::InRecord, true)))?;
        }
        Ok(())
    }

    fn heading(&mut self, text: &str) {
        if title::is_sentence(text) {
            return self.prose(text);
        }
        if !title::is_pointer(text) {
            self.give_legend();
            let title = Title::of(text);
            self.answers.is_under_heading |= title.names_answers;
            self.section.head(text, &title, self.page.is_some());
        }
    }

    fn prose(&mut self, text: &str) {
        match stated::in_prose(text) {
            stated if stated.is_empty() => {}
            stated
                if self.section.has_grids && self.held.is_some() && !self.section.is_new_page() =>
            {
                keep_stated(&mut self.below, stated);
            }
            stated => self.section.word(stated),
        }
    }

    /// Gives the last grid the sentences below it.
    #[inline]
    fn give_legend(&mut self) {
        if let Some(held) = self.held.as_mut().filter(|_| !self.below.is_empty()) {
            held.stated.append(&mut self.below);
        }
    }

    fn set_aside(&mut self, mut aside: SetAside) -> Result<(), Halt> {
        if self.pass.is_first_pass() && self.matter.as_ref().is_none_or(|own| !own.is_skipping) {
            self.pass.keep(2 * size_of::<SetAside>())?;
            aside.place.sheet = aside.place.sheet.or_else(|| self.sheet.clone());
            aside.place.page = self.page;
            self.remarks.set_aside.push(aside);
        }
        Ok(())
    }

    /// The headings and the sentences that speak of the rules of the grids to come.
    pub(crate) fn section_sources(&self) -> impl Iterator<Item = &str> {
        self.section.sources()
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
        !title::names_answers(label) && self.label_held(label, |held| held.stands == Stands::Drawn)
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
        let case = held.case.labelled(Some(label)).at_level(title::level(label));
        self.held = Some(FoundGrid { case, ..held });
        true
    }

    fn grid(&mut self, mut next: FoundGrid) -> Result<(), Halt> {
        self.has_errors |= next.case.grid.is_err();
        self.add_lost(Some(&next))?;
        self.describe(&mut next);
        self.settle_doubt(Some(&next))?;
        let follower = self.held.as_ref().map_or(Follower::Case, |held| {
            self.answers.judge(&next, held, self.count, self.is_counted)
        });
        match follower {
            Follower::Answer => self.join(next),
            Follower::Doubtful(doubt) => self.doubtful = Some((next, doubt)),
            Follower::Case => self.hold(next)?,
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, case: Case, is_answer: bool) -> Result<(), Halt> {
        self.settle_doubt(None)?;
        let grid = case.grid.as_ref().ok().filter(|_| case.answer.is_none());
        let may_answer = self.answers.are_expected() || case.id.is_some();
        let fill = grid.filter(|_| may_answer).map_or(Fill::Puzzle, Fill::of);
        let mut next = FoundGrid::new(case, fill, Stands::InRecord, false);
        let mut is_answer = is_answer || self.answers.are_expected() && fill == Fill::Full;
        // A result of ours that is sent back has its place, level and rules already.
        if !next.case.details().is_sent_back() {
            self.describe(&mut next);
            is_answer |= next.is_titled_answer();
        }
        self.add(&mut next.case, is_answer);
        self.replace_held(Some(next))
    }

    /// Hands on what is held back.
    pub(crate) fn flush(&mut self) -> Result<(), Halt> {
        self.give_legend();
        self.add_lost(None)?;
        self.settle_doubt(None)?;
        self.replace_held(None)
    }

    /// Gives the held case its rules, hands it on, and holds `next`. The title of `next` shows
    /// whether the X in `Sudoku X` is a variant or the number before `Sudoku XI`.
    #[inline]
    fn replace_held(&mut self, next: Option<FoundGrid>) -> Result<(), Halt> {
        let Some(FoundGrid { mut case, stated, .. }) = std::mem::replace(&mut self.held, next)
        else {
            return Ok(());
        };
        let is_nine = stated::is_beside_ten(case.id.as_deref());
        let is_in_run =
            std::mem::replace(&mut self.follows_nine, is_nine) || case.details().is_sent_back();
        let next_id = self.held.as_ref().and_then(|next| next.case.id.as_deref());
        match (&self.options().variant, &mut case.details) {
            (None, _) => {
                case = stated::apply(case, stated, || is_in_run || stated::is_beside_ten(next_id));
            }
            // The request has said which rules there are.
            (Some(_), Some(details)) => details.unread = None,
            (Some(_), None) => {}
        }
        if self.options().as_read {
            case.as_read_mut();
        }
        self.pass.spend(0)?;
        (self.receive)(case)
    }

    /// Gives `next` its place, its level and the rules of its section.
    #[inline]
    fn describe(&mut self, next: &mut FoundGrid) {
        if !self.below.is_empty() && !next.is_titled && self.section.is_worded() {
            self.section.word(std::mem::take(&mut self.below));
        }
        self.give_legend();
        let (case, of_section) = (&mut next.case, self.section.take_grid());
        if self.sheet.is_some() || self.page.is_some() {
            let details = case.details_mut();
            (details.sheet, details.page) = (self.sheet.clone(), self.page);
        }
        if let (Err(error), Some(sheet), true) = (&mut case.grid, &self.sheet, self.names_sheets) {
            *error = error.clone().at(Place { sheet: Some(sheet.clone()), ..Place::default() });
        }
        // The error of a grid that is typed on a page has named only its line.
        if let (Err(error), Some(_), Some(_)) = (&mut case.grid, self.page, case.line) {
            *error = error.clone().at(Place { page: self.page, ..Place::default() });
        }
        let title = case.id.as_deref().map(Title::of).unwrap_or_default();
        if !title.is_classic {
            next.stated.extend(of_section);
        }
        let own = title.level.map(Box::<str>::from);
        drop(title);
        if next.is_titled {
            self.section.running_level =
                own.clone().filter(|_| case.id.as_deref().and_then(title::number).is_none());
        }
        let inherited = || self.section.level().map(Box::from);
        if let Some(level) = self.next_level.take().or(own).or_else(inherited) {
            case.details_mut().level.get_or_insert(level);
        }
        if let Some(matter) = &mut self.matter {
            let is_drawn = matches!(next.stands, Stands::Drawn | Stands::Beside);
            matter.describe(case, next.fill, is_drawn);
            // The grid on a cover may have taken the book's subtitle for its own.
            let is_promise = |own: &&str| self.page == Some(1) && title::promise(own).is_some();
            if let Some(words) = case.id.as_deref().filter(is_promise) {
                matter.line(words, &case.place(None), self.count);
            }
        }
    }

    /// Joins or holds the doubtful grid, now that the `next` is known.
    fn settle_doubt(&mut self, next: Option<&FoundGrid>) -> Result<(), Halt> {
        let Some((doubtful, doubt)) = self.doubtful.take() else { return Ok(()) };
        if next.is_some_and(|next| doubt.is_confirmed(&doubtful, next)) {
            return self.hold(doubtful);
        }
        self.join(doubtful);
        Ok(())
    }

    fn join(&mut self, answer: FoundGrid) {
        if let Some(held) = &mut self.held {
            self.answers.join(&mut held.case, &answer.case);
        }
    }

    /// Makes `next` a case of its own, and hands on the one before.
    fn hold(&mut self, mut next: FoundGrid) -> Result<(), Halt> {
        if let Some(held) =
            self.held.as_mut().filter(|held| held.is_titled && next.continues_list(held))
        {
            // The title heads the whole list.
            let heading = held.case.id.take().unwrap_or_default();
            let title = Title::of(&heading);
            self.section.name_list(&title, std::mem::take(&mut held.stated));
            (held.stated, next.stated) = (self.section.take_grid(), self.section.take_grid());
        }
        let is_answer = self.answers.take_grid(&next);
        self.add(&mut next.case, is_answer);
        self.replace_held(Some(next))
    }

    fn add(&mut self, case: &mut Case, is_answer: bool) {
        self.count += 1;
        self.answers.add(case, is_answer);
    }
}
