//! A grid on its way to the book.

use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::heading;

use crate::answer::Fill;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stands {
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
}

impl FoundGrid {
    pub(crate) fn new(case: Case, fill: Fill, stands: Stands, is_titled: bool) -> Self {
        Self { case, fill, stands, is_titled }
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
        self.fill >= Fill::Most && self.case.id.as_deref().is_some_and(heading::names_answers)
    }
}
