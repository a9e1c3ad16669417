//! What a source finds in a file, in the order in which a person would read it.

use std::sync::Arc;

use givens_core::aside::{Aside, SetAside};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::message::Place;
use givens_core::title;
use givens_core::title::Stated;

use crate::answer::Fill;
use crate::draft::Labelled;

pub(crate) enum Item<'a> {
    /// The start of a sheet, whose name is a heading for all of it.
    Sheet(&'a Arc<str>),
    /// The start of a page. A document's page has no number.
    Page { number: Option<u32> },
    /// Any line of words, before it turns out to be a title, a heading or prose.
    Line { text: &'a str, place: &'a Place },
    /// A line that is the title of no grid.
    Heading(&'a str),
    /// Sentences that stand with no title.
    Prose(&'a str),
    /// A grid, or what may be one and was not read.
    Grid(FoundGrid),
    /// A row or an object, whose names say what its values are.
    Record { case: Case, is_answer: bool },
    /// What is known to be no puzzle of the book.
    Aside(SetAside),
}

impl Item<'_> {
    pub(crate) fn record(case: Case) -> Self {
        Self::Record { case, is_answer: false }
    }

    pub(crate) fn aside(what: Aside, line: Option<u32>) -> Self {
        Self::Aside(SetAside { what, place: Place::of_line(line) })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stands {
    InRecord,
    Drawn,
    /// Drawn to the right of the grid before.
    Beside,
    OnOneLine,
}

/// A grid as it stands in the file, which may yet turn out to be an answer.
pub(crate) struct FoundGrid {
    pub(super) case: Case,
    pub(super) fill: Fill,
    pub(super) stands: Stands,
    /// Whether a title stands above it. Above one line, that may yet turn out to head a list.
    pub(super) is_titled: bool,
    /// The rules that its legend and its section state.
    pub(super) stated: Vec<Stated>,
}

impl FoundGrid {
    pub(crate) fn new(case: Case, fill: Fill, stands: Stands, is_titled: bool) -> Self {
        Self { case, fill, stands, is_titled, stated: Vec::new() }
    }

    /// This grid with the sentences that are printed with it.
    pub(crate) fn with_legend(mut self, legend: &str) -> Self {
        let stated = super::stated::in_prose(legend);
        // An editor who corrects the grid sends the legend back with it.
        if !stated.is_empty() && self.case.grid.is_err() {
            self.case.keep_prose(legend);
        }
        Self { stated, ..self }
    }

    /// Whether it is the next line of a list that `above` is in.
    pub(super) fn continues_list(&self, above: &Self) -> bool {
        (above.stands, self.stands) == (Stands::OnOneLine, Stands::OnOneLine)
            && self.case.id.is_none()
            && above.case.line.map(|line| line + 1) == self.case.line
    }

    /// Whether it has no title and not one blank.
    pub(super) fn is_untitled_key(&self) -> bool {
        self.fill == Fill::Full
            && !self.is_titled
            && self.case.id.is_none()
            && self.case.grid.as_ref().ok().is_none_or(Grid::is_full)
    }

    /// Whether its own title calls it an answer, and it looks like one.
    pub(super) fn is_titled_answer(&self) -> bool {
        self.fill >= Fill::Most && self.case.id.as_deref().is_some_and(title::names_answers)
    }
}
