//! The pages of a PDF or a picture, and what is said of them as a whole.

use givens_core::aside::{Aside, SetAside};
use givens_core::book::InBook;
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::message::Place;
use givens_core::printed::{
    Bounds, Damage, Expected, Fault, Medium, NoGrid, NoPages, PrintedGrid, PrintedPage,
};
use givens_core::{printed, title};

use super::cases::push;
use super::{contents, folios, imprint, order};
use crate::answer::Fill;
use crate::assemble::{Assembler, FoundGrid, Item, Stands};
use crate::draft::{Labelled, unreadable};
use crate::error::ReadError;
use crate::messages::{BookSlip, PrintFault};
use crate::options::{Boxes, ReadOptions};
use crate::page::{Cursor, Page};
use crate::pass::Halt;
use crate::quota::Quota;

/// Reads the text of a page, beside drawn grids or not, and counts the grids that are typed in it.
type ReadText = fn(Cursor, bool, &mut Assembler) -> Result<usize, Halt>;

/// What a PDF or a picture shows.
pub(crate) struct PrintedFile {
    pages: Vec<PrintedPage>,
    /// Only a PDF has pages.
    pub(crate) is_paged: bool,
}

impl PrintedFile {
    pub(crate) fn open(
        bytes: &[u8],
        medium: Medium,
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        let expected = Expected {
            side: options.side().map(|side| side as u8),
            is_latin: options.boxes == Some(Boxes::None),
            symbols: options.symbols.as_ref().map(|symbols| symbols.alphabet().iter().collect()),
        };
        let see = options.see.ok_or(NoPages::Broken(Damage::NoVision));
        let pages = see.and_then(|see| see(bytes, medium, &expected, &quota.page_effort()));
        let mut pages = pages?;
        join_halves(&mut pages);
        order::follow_numbers(&mut pages);
        quota.keep(pages.iter().map(PrintedPage::footprint).sum())?;
        Ok(Self { is_paged: medium == Medium::Pdf || pages.len() > 1, pages })
    }

    /// Stands for a picture in a document that cannot be read, and may have held a puzzle.
    pub(crate) fn unusable(reason: Damage) -> Self {
        Self { pages: vec![PrintedPage::unread(Fault::Damaged(reason))], is_paged: false }
    }

    /// Whether it shows a grid, or digits that may be one.
    pub(crate) fn may_hold_puzzle(&self) -> bool {
        self.items().any(|item| matches!(item, printed::Item::Grid(_)) || is_loose(item))
    }

    fn items(&self) -> impl Iterator<Item = &printed::Item> {
        self.pages.iter().flat_map(|page| &page.items)
    }

    /// Why a file that shows no grid is refused.
    pub(crate) fn lack(&self) -> PrintFault {
        let is_photograph =
            |item| matches!(item, &printed::Item::NoGrid { what: NoGrid::Photograph, .. });
        match self.is_paged {
            true => PrintFault::EmptyPdf,
            false if self.items().any(is_photograph) => PrintFault::OnlyPhotograph,
            false => PrintFault::EmptyPicture,
        }
    }

    /// Gives `assembler` the drawn grids of each page, and `read_text` the lines between them.
    pub(crate) fn read(&self, assembler: &mut Assembler, read_text: ReadText) -> Result<(), Halt> {
        let has_drawn_grids =
            self.pages.iter().any(|page| page.grids().next().is_some() && !page.is_unread());
        let folios = if self.is_paged { folios::of(&self.pages) } else { vec![None] };
        let skipped = &assembler.options().skip_pages;
        if assembler.pass.is_first_pass() {
            let wrong = contents::check(&self.pages, &folios).into_iter();
            let is_checked = |page: u32| !skipped.include(page);
            assembler
                .remarks
                .misstatements
                .extend(wrong.filter(|own| own.place.page.is_some_and(is_checked)));
        }
        for (index, page) in self.pages.iter().enumerate() {
            let number = self.is_paged.then_some(index as u32 + 1);
            let folio = folios.get(index).copied().flatten().map(|folio| folio.to_string().into());
            let on_page = Place { page: number, folio, ..Place::default() };
            assembler.take(Item::Page { number })?;
            assembler.skip_page(number.is_some_and(|page| skipped.include(page)), &on_page)?;
            if let Some(matter) = assembler.matter.as_mut().filter(|_| imprint::is_tutorial(page)) {
                matter.open_tutorial();
            }
            let foot = self.running_foot(index);
            foot.map_or(Ok(()), |text| assembler.take(Item::Heading(text)))?;
            let has_several = page.grids().nth(1).is_some();
            let (mut position, mut line, mut typed) = (0, 0, 0);
            let is_text =
                |item: &printed::Item| matches!(item, printed::Item::Text { .. }) || is_loose(item);
            for run in page.items.chunk_by(|a, b| is_text(a) && is_text(b)) {
                if let [printed::Item::Grid(grid)] = run {
                    position += 1;
                    let place = Place { grid: has_several.then_some(position), ..on_page.clone() };
                    if imprint::is_other_puzzle(grid) {
                        let place = Place { bounds: Some(grid.bounds), ..on_page.clone() };
                        assembler.other_thing(&grid.caption.join(" "));
                        assembler
                            .take(Item::Aside(SetAside { what: Aside::OtherPuzzle, place }))?;
                    } else {
                        assembler.imprint_next(imprint::of(grid, page, on_page.clone()));
                        push(grid, None, place, assembler)?;
                    }
                    continue;
                }
                if let [item] = run
                    && !is_text(item)
                {
                    no_grid(item, &on_page, assembler)?;
                    continue;
                }
                let mut lines = Page::default();
                for item in run {
                    if let printed::Item::Text { line: text, bounds } = item {
                        let place = Place { bounds: Some(*bounds), ..on_page.clone() };
                        assembler.take(Item::Line { text, place: &place })?;
                        if !title::is_pointer(text) {
                            line += 1;
                            lines.push_text(line, text);
                        }
                    }
                }
                assembler.imprint_typed(on_page.folio.clone());
                typed += read_text(lines.cursor(), has_drawn_grids, assembler)?;
            }
            // Digits without lines were typed, unless the text has given no grid.
            let mut loose = page.items.iter().filter(|item| typed == 0 && is_loose(item));
            loose.try_for_each(|item| no_grid(item, &on_page, assembler))?;
        }
        Ok(())
    }

    /// The line with a level below the last grid of a page, if a page next to it has one there too.
    fn running_foot(&self, index: usize) -> Option<&str> {
        let foot = |index: usize| {
            let page = self.pages.get(index).filter(|page| page.grids().next().is_some())?;
            let below =
                page.items.iter().rev().take_while(|item| !matches!(item, printed::Item::Grid(_)));
            let mut texts = below.filter_map(|item| {
                if let printed::Item::Text { line, .. } = item { Some(&**line) } else { None }
            });
            texts.find(|text| title::level(text).is_some() && !title::is_sentence(text))
        };
        foot(index).filter(|_| foot(index + 1).or_else(|| foot(index.checked_sub(1)?)).is_some())
    }

    /// Reads a picture that stands on `line` of a document, perhaps below a title and cropped.
    pub(crate) fn read_inline(
        &self,
        line: u32,
        mut title: Option<&str>,
        crop: Bounds,
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        let place = Place::of_line(Some(line));
        for page in &self.pages {
            let [width, height] = page.size;
            let shown = [
                crop[0] * width,
                crop[1] * height,
                (1.0 - crop[2]) * width,
                (1.0 - crop[3]) * height,
            ];
            for grid in page.grids() {
                let [left, top, right, bottom] = grid.bounds;
                // A crop may take the outer line of the frame.
                let slack = (right - left) / 60.0;
                let is_cropped = crop != [0.0; 4] && right > left;
                if is_cropped
                    && (right <= shown[0]
                        || bottom <= shown[1]
                        || left >= shown[2]
                        || top >= shown[3])
                {
                    assembler.take(Item::aside(Aside::Hidden, Some(line)))?;
                    continue;
                }
                let is_cut = is_cropped
                    && [shown[0] - left, shown[1] - top, right - shown[2], bottom - shown[3]]
                        .iter()
                        .any(|&lost| lost > slack);
                let grid = PrintedGrid { is_cut: grid.is_cut || is_cut, ..grid.clone() };
                push(&grid, title.take(), place.clone(), assembler)?;
            }
            page.items.iter().try_for_each(|item| no_grid(item, &place, assembler))?;
        }
        Ok(())
    }
}

/// Makes one case of the halves of a grid that a page break has split. The first stands for both.
fn join_halves(pages: &mut [PrintedPage]) {
    let is_grid = |item: &printed::Item| matches!(item, printed::Item::Grid(_));
    let cell_count = |grid: &PrintedGrid| {
        let is_part = grid
            .cells
            .as_ref()
            .map_or_else(|fault| *fault == Fault::Part, |cells| cells.rows != cells.columns);
        is_part.then_some(usize::from(grid.fill.1))
    };
    for index in 1..pages.len() {
        let Ok([page, next]) = pages.get_disjoint_mut([index - 1, index]) else { continue };
        let first = page.items.iter_mut().rfind(|item| is_grid(item));
        let (Some(printed::Item::Grid(first)), Some(at)) =
            (first, next.items.iter().position(is_grid))
        else {
            continue;
        };
        let printed::Item::Grid(second) = &next.items[at] else { continue };
        let Some(count) = cell_count(first).zip(cell_count(second)).map(|(a, b)| a + b) else {
            continue;
        };
        if count.isqrt().pow(2) == count {
            (first.cells, first.fill) =
                (Err(Fault::Part), (first.fill.0 + second.fill.0, count as u16));
            if first.caption.is_empty() {
                first.caption.clone_from(&second.caption);
            }
            next.items.remove(at);
        }
    }
}

fn is_loose(item: &printed::Item) -> bool {
    matches!(item, printed::Item::NoGrid { what: NoGrid::LooseDigits, .. })
}

/// Accounts for `item` if it only might be taken for a grid. Under a puzzle's caption it is a case.
fn no_grid(item: &printed::Item, place: &Place, assembler: &mut Assembler) -> Result<(), Halt> {
    let printed::Item::NoGrid { what, bounds, caption } = item else { return Ok(()) };
    let is_promised = title::is_caption(caption);
    // In a mixed book, `Puzzle 7` may be a crossword.
    let is_sudoku = is_promised && caption.to_lowercase().contains("sudoku");
    let fault = match *what {
        NoGrid::LooseDigits => Ok(unreadable(PrintFault::NoLattice)),
        NoGrid::Photograph if is_promised => Ok(unreadable(PrintFault::Photograph)),
        NoGrid::Photograph => Err(Aside::Picture),
        // The lack of an answer is a fault of its puzzle.
        NoGrid::Aside(Aside::BlankGrid) if is_promised && !assembler.answers.is_under_heading => {
            Ok(CaseError::new(ErrorCode::Missing, BookSlip::EmptyFrame))
        }
        NoGrid::Aside(found @ Aside::Picture) if is_promised => {
            Ok(unreadable(PrintFault::NoPuzzle { found }))
        }
        NoGrid::Aside(found @ Aside::OtherPuzzle) if is_sudoku => {
            Ok(unreadable(PrintFault::NoPuzzle { found }))
        }
        NoGrid::Aside(what) => Err(what),
    };
    // In a document these are the bounds within a picture.
    let place = Place { bounds: place.line.is_none().then_some(*bounds), ..place.clone() };
    match fault {
        Ok(error) => {
            let case = Case::failed(error.at(place.clone()), place.line);
            let case = case.labelled(is_promised.then_some(caption));
            assembler.imprint_next(InBook { place, ..InBook::default() });
            assembler.take(Item::Grid(FoundGrid::new(
                case,
                Fill::Puzzle,
                Stands::Drawn,
                is_promised,
            )))
        }
        Err(what) => {
            if let Some(matter) = assembler.matter.as_mut().filter(|_| what == Aside::BlankGrid) {
                matter.empty_frame(caption, place.clone());
            }
            assembler.other_thing(caption);
            assembler.take(Item::Aside(SetAside { what, place }))
        }
    }
}
