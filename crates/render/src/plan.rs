//! Which grids go on which page of a book, and how large they are there.

use super::area::{Arrangement, Part, TypeArea};
use super::book::{Book, LEAST_TEXT_SIZE, PerPage, least_digit_size};
use super::entry::ListedPuzzle;
use super::error::RenderError;
use super::symbols::DigitGlyphs;
use super::variant::LARGEST_SMALL_TYPE;

/// Every arrangement, densest first. Those above six grids are for answers.
const ARRANGEMENTS: [Arrangement; 6] = [
    Arrangement::of(3, 4),
    Arrangement::of(3, 3),
    Arrangement::of(2, 3),
    Arrangement::of(2, 2),
    Arrangement::of(1, 2),
    Arrangement::of(1, 1),
];

/// One page of grids.
pub struct GridPage<'a> {
    pub part: Part,
    pub(crate) running_head: &'a str,
    pub(crate) arrangement: Arrangement,
    pub(crate) entries: Vec<ListedPuzzle<'a>>,
}

pub(crate) struct Planner<'a> {
    pub(crate) book: &'a Book,
    pub(crate) symbols: &'a DigitGlyphs,
    pub(crate) area: TypeArea,
    /// Whether to put fewer grids on a page than the rules of print allow, for comfort.
    pub(crate) roomy: bool,
    /// The number of puzzles in the book. A few get a page to suit them, but a short section of a
    /// long book looks like the others.
    pub(crate) puzzles: usize,
}

impl Planner<'_> {
    /// Gives each page in turn the densest arrangement that suits the grids next in line, so one
    /// large grid does not thin out the whole book.
    pub(crate) fn paginate<'a>(
        &self,
        part: Part,
        running_head: &'a str,
        entries: &[ListedPuzzle<'a>],
    ) -> Result<Vec<GridPage<'a>>, RenderError> {
        let (denser, sparsest) = self.arrangements(part);
        let (mut pages, mut rest) = (Vec::new(), entries);
        while !rest.is_empty() {
            let next = |arrangement: Arrangement| &rest[..arrangement.count().min(rest.len())];
            let suit = |entries: &[ListedPuzzle], arrangement| {
                entries.iter().all(|entry| self.suits(entry, part, arrangement))
            };
            let full = denser.iter().copied().find(|&own| suit(next(own), own)).unwrap_or(sparsest);
            let taken = next(full);
            // The last classic before a samurai keeps the size of the others.
            let mut arrangement =
                denser.iter().copied().find(|&own| suit(taken, own)).unwrap_or(full);
            taken.iter().try_for_each(|entry| self.check_digits(entry, part, arrangement))?;
            let with_foot = Arrangement { foot: self.area.sizes.foot, ..arrangement };
            if part == Part::Puzzles
                && taken.iter().any(|entry| entry.figure.solution.is_some())
                && taken.iter().all(|entry| self.check_digits(entry, part, with_foot).is_ok())
            {
                arrangement = with_foot;
            }
            pages.push(GridPage { part, running_head, arrangement, entries: taken.to_vec() });
            rest = &rest[taken.len()..];
        }
        Ok(pages)
    }

    /// The arrangements to try, densest first, and the one to fall back on.
    fn arrangements(&self, part: Part) -> (&'static [Arrangement], Arrangement) {
        let holding =
            |count: usize| ARRANGEMENTS.iter().rposition(|a| a.count() >= count).unwrap_or(0);
        let sparsest = ARRANGEMENTS[holding(1)];
        match (part, self.book.per_page) {
            (Part::Puzzles, Some(per_page)) => (&[], ARRANGEMENTS[holding(per_page as usize)]),
            (Part::Puzzles, None) => {
                (&ARRANGEMENTS[holding(self.puzzles.min(PerPage::Six as usize))..], sparsest)
            }
            (Part::Answers, _) => (&ARRANGEMENTS[holding(self.puzzles)..], sparsest),
        }
    }

    fn suits(&self, entry: &ListedPuzzle, part: Part, arrangement: Arrangement) -> bool {
        // A puzzle needs cells large enough to write in (9 mm, or 11 in large print). An answer
        // only needs to be legible.
        let roomy_cell = match (part, self.book.large_print) {
            (Part::Puzzles, false) => 25.5,
            (Part::Puzzles, true) => 31.0,
            (Part::Answers, false) => 14.0,
            (Part::Answers, true) => 25.5,
        };
        let cell = self.area.fit(arrangement, entry.figure, part).cell;
        (!self.roomy || cell >= roomy_cell) && self.check_digits(entry, part, arrangement).is_ok()
    }

    fn check_digits(
        &self,
        entry: &ListedPuzzle,
        part: Part,
        arrangement: Arrangement,
    ) -> Result<(), RenderError> {
        let Book { page, per_page, mut large_print, .. } = *self.book;
        let figure = entry.figure;
        let (side, cell) =
            (figure.grid.shape().side(), self.area.fit(arrangement, figure, part).cell);
        let mut size = self.symbols.of(figure).largest_size(side, cell);
        let has_small_type = part == Part::Puzzles
            && figure.legend.as_ref().is_some_and(|legend| legend.has_small_type);
        if size >= least_digit_size(large_print) {
            // The sums of cages need only be legible, even in large print.
            (size, large_print) = (LARGEST_SMALL_TYPE * cell, false);
            if !has_small_type || size >= LEAST_TEXT_SIZE {
                return Ok(());
            }
        }
        // Rounded down, or 6.96 pt would be refused as "7.0 pt".
        let (size, per_page) = ((size * 10.0).floor() / 10.0, per_page.unwrap_or(PerPage::One));
        Err(RenderError::SmallDigits { case: entry.case, side, size, page, per_page, large_print })
    }
}
