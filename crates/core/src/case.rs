//! One puzzle of a file, and where it stands.

use std::sync::Arc;

use super::as_read::AsRead;
use super::symbols::Symbols;
use crate::book::{InBook, Standing};
use crate::budget::Budget;
use crate::error::{CaseError, ErrorCode};
use crate::grid::{Grid, Progress};
use crate::message::{CaseNumber, Message, Place};
use crate::messages;
use crate::solve::{Solutions, solve};
use crate::title::Number;

/// One puzzle of a file, or the reason why the place that should hold one does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The line on which the grid starts, from 1, if the format has lines.
    pub line: Option<u32>,
    /// The label or title that the file gives the puzzle.
    pub id: Option<Box<str>>,
    /// The clues.
    pub grid: Result<Grid, CaseError>,
    /// The solution that the file supplies, in the shape of the grid. It may be wrong.
    pub answer: Option<Box<Grid>>,
    /// Boxed, so that the cases of a plain list stay small.
    #[doc(hidden)]
    pub details: Option<Box<Details>>,
}

/// What only some files say about a case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The name of its sheet, in a workbook.
    pub sheet: Option<Arc<str>>,
    /// Its page, from 1, in a PDF.
    pub page: Option<u32>,
    /// The level that is printed with it, such as `Easy`.
    pub level: Option<Box<str>>,
    /// The number that it bears, where its id does not give that.
    pub number: Option<u64>,
    /// Where its answer stands, if that is apart from it.
    pub answer_at: Option<Box<Place>>,
    /// Whether it is an answer that belongs to no puzzle.
    pub is_spare_answer: bool,
    /// Whether the edge of its page, or a crop, cuts it or its answer.
    pub is_off_page: bool,
    /// What a player has written in it, for an operation that reads that.
    pub progress: Option<Box<Progress>>,
    /// Its rules as their author words them.
    pub prose: Option<Box<str>>,
    /// Text or marks beside it that were not understood, and may be a rule.
    pub unread: Option<Message>,
    /// What was set aside or assumed.
    pub notes: Vec<Message>,
    /// Kept only if the request asks for it, or the case was sent back.
    pub as_read: Option<Box<AsRead>>,
    pub in_book: Option<Box<InBook>>,
}

impl Details {
    pub const NONE: &Self = &Self {
        sheet: None,
        page: None,
        level: None,
        number: None,
        answer_at: None,
        is_spare_answer: false,
        is_off_page: false,
        progress: None,
        prose: None,
        unread: None,
        notes: Vec::new(),
        as_read: None,
        in_book: None,
    };

    pub fn in_book(&self) -> &InBook {
        self.in_book.as_deref().unwrap_or(InBook::NONE)
    }

    /// The digits of the case's own file, where they were kept.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.as_read.as_ref()?.symbols.as_ref()
    }

    pub fn is_sent_back(&self) -> bool {
        self.sent_back().is_some()
    }

    /// What its first file held, if a client has sent the case back.
    fn sent_back(&self) -> Option<&AsRead> {
        self.as_read.as_deref().filter(|as_read| as_read.is_sent_back)
    }
}

impl Case {
    #[inline]
    #[doc(hidden)]
    pub fn new(grid: Grid) -> Self {
        Self { line: None, id: None, grid: Ok(grid), answer: None, details: None }
    }

    /// A case that has `error` in place of a grid.
    #[doc(hidden)]
    pub fn failed(error: CaseError, line: Option<u32>) -> Self {
        Self { line, id: None, grid: Err(error), answer: None, details: None }
    }

    /// Its grid, unless it has none or its page has cut it.
    #[doc(hidden)]
    pub fn whole_grid(&self) -> Result<&Grid, CaseError> {
        let grid = self.grid.as_ref().map_err(Clone::clone)?;
        if !self.details().is_off_page {
            return Ok(grid);
        }
        Err(CaseError::new(ErrorCode::Unreadable, CaseFault::OffPage).at(self.place(None)))
    }

    /// Fails if the puzzle may have a rule that was not understood, and is not unique without it.
    /// It is solved here unless `solutions` settle that.
    #[inline(always)]
    #[doc(hidden)]
    pub fn check_unread(
        &self,
        solutions: Option<&Solutions>,
        budget: &Budget,
    ) -> Result<(), CaseError> {
        let (Some(unread), Ok(grid)) = (&self.details().unread, &self.grid) else { return Ok(()) };
        self.check_unique_without(unread, grid, solutions, budget)
    }

    #[cold]
    fn check_unique_without(
        &self,
        unread: &Message,
        grid: &Grid,
        solutions: Option<&Solutions>,
        budget: &Budget,
    ) -> Result<(), CaseError> {
        let is_unique = match solutions.filter(|known| known.exhaustive || known.count > 1) {
            Some(known) => known.unique().is_some(),
            None => solve(grid, 2, &budget.for_case())?.unique().is_some(),
        };
        let place = if self.details().is_sent_back() { Place::default() } else { self.place(None) };
        let error = || CaseError::new(ErrorCode::Unsupported, unread.clone()).at(place);
        is_unique.then_some(()).ok_or_else(error)
    }

    /// Roughly the bytes of memory that this case takes.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        let grid = self.grid.as_ref().map_or_else(CaseError::footprint, Grid::footprint);
        let answer =
            self.answer.as_ref().map_or(0, |answer| size_of::<Grid>() + answer.digits().len());
        let details = self.details.as_ref().map_or(0, |details| {
            2 * size_of::<Details>()
                + details.answer_at.as_ref().map_or(0, |_| size_of::<Place>())
                + details.in_book.as_ref().map_or(0, |_| size_of::<InBook>())
                + details.prose.as_deref().map_or(0, str::len)
                + details.progress.as_deref().map_or(0, Progress::footprint)
                + details.as_read.as_deref().map_or(0, AsRead::footprint)
        });
        size_of::<Self>() + grid + answer + details + self.id.as_ref().map_or(0, |id| id.len())
    }

    #[doc(hidden)]
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(Details::NONE)
    }

    /// Where this case stands, if it is in `file`.
    #[doc(hidden)]
    pub fn place(&self, file: Option<Arc<str>>) -> Place {
        Place {
            file: self.details().sent_back().map_or(file, |as_read| as_read.file.clone()),
            sheet: self.details().sheet.clone(),
            page: self.details().page,
            line: self.line,
            number: self.printed_number().map(Arc::from),
            ..self.details().in_book().place.clone()
        }
    }

    /// Its number as its title has it: `4,521`.
    #[doc(hidden)]
    pub fn printed_number(&self) -> Option<&str> {
        let title =
            self.id.as_deref().filter(|_| self.details().in_book().standing != Standing::Words);
        Number::of(title?).filter(|number| number.is_sure).map(|number| number.text)
    }

    /// The number by which it and its answer find each other.
    #[doc(hidden)]
    pub fn number(&self) -> Option<u64> {
        self.details().number.or_else(|| Some(Number::of(self.id.as_deref()?)?.value))
    }

    #[doc(hidden)]
    pub fn in_book_mut(&mut self) -> &mut InBook {
        self.details_mut().in_book.get_or_insert_default()
    }

    /// The name of its file: `file`, unless it was first read from another and is now sent back.
    #[doc(hidden)]
    pub fn file<'a>(&'a self, file: Option<&'a str>) -> Option<&'a str> {
        self.details().sent_back().map_or(file, |as_read| as_read.file.as_deref())
    }

    #[doc(hidden)]
    pub fn as_read_mut(&mut self) -> &mut AsRead {
        self.details_mut().as_read.get_or_insert_default()
    }

    #[doc(hidden)]
    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

messages! {
    /// What is wrong with a case, whatever file it came from.
    pub enum CaseFault {
        OffPage =>
            "the edge of the page cuts the grid or its answer, so some cells are not known; move \
             it inside the page",
            "el borde de la página corta la cuadrícula o su solución, así que hay casillas \
             desconocidas; colóquela dentro de la página";
        Numbered { number: usize, cause: Message } with (number = CaseNumber(*number)) =>
            "{number}: {cause}",
            "{number}: {cause}";
        Titled { number: usize, id: String, cause: Message } with (number = CaseNumber(*number)) =>
            "{number} ({id}): {cause}",
            "{number} ({id}): {cause}";
    }
}
