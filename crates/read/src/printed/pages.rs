//! The pages of a PDF or a picture, and what is said of them as a whole.

use std::collections::{BTreeMap, HashSet};

use givens_core::heading;
use givens_core::message::{Message, Place};
use givens_core::printed::{
    Damage, Expected, Fault, Item, Medium, NoPages, PrintedGrid, PrintedPage, SetAside,
};

use super::cases::push;
use crate::assemble::Assembler;
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Note, PrintFault};
use crate::options::{Boxes, ReadOptions};
use crate::page::{Cursor, Page};
use crate::quota::Quota;
use crate::sink::Halt;

/// The most pages that one note lists.
const LISTED_PAGES: usize = 8;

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
        let pages = see.and_then(|see| see(bytes, medium, &expected, &quota.page_budget));
        let pages = pages.map_err(|failure| match failure {
            NoPages::Broken(fault) => ReadError::new(ReadErrorKind::Unusable, fault),
            NoPages::Unavailable(cause) => ReadError::new(ReadErrorKind::Unavailable, cause),
        })?;
        quota.keep(pages.iter().map(PrintedPage::footprint).sum())?;
        Ok(Self { pages, is_paged: medium == Medium::Pdf })
    }

    /// Stands for a picture in a document that cannot be read, and may have held a puzzle.
    pub(crate) fn unusable(reason: Damage) -> Self {
        Self { pages: vec![PrintedPage::unread(Fault::Damaged(reason))], is_paged: false }
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = &PrintedGrid> {
        self.pages.iter().flat_map(PrintedPage::grids)
    }

    /// Why a file that shows no grid is refused.
    pub(crate) fn lack(&self) -> PrintFault {
        let is_photograph = |page: &PrintedPage| page.set_aside.contains(&SetAside::Photograph);
        match self.is_paged {
            true => PrintFault::EmptyPdf,
            false if self.pages.iter().any(is_photograph) => PrintFault::OnlyPhotograph,
            false => PrintFault::EmptyPicture,
        }
    }

    /// Counts what was left out, by kind.
    pub(crate) fn notes(&self) -> Vec<Message> {
        let mut kinds = BTreeMap::<SetAside, Vec<u32>>::new();
        for (page, number) in self.pages.iter().zip(1..) {
            page.set_aside.iter().for_each(|&kind| kinds.entry(kind).or_default().push(number));
        }
        let note = |(kind, mut pages): (SetAside, Vec<u32>)| {
            let count = pages.len();
            pages.dedup();
            let mut listed: Vec<String> = pages.iter().map(u32::to_string).collect();
            if listed.len() > LISTED_PAGES {
                listed.splice(LISTED_PAGES.., ["…".into()]);
            }
            let pages = listed.join(", ");
            Message::from(if self.is_paged {
                Note::LeftOutOnPages { count, kind, pages }
            } else {
                Note::LeftOut { count, kind }
            })
        };
        kinds.into_iter().map(note).collect()
    }

    /// Reads its grids. If it has none, `read_text` gets the lines of each page.
    pub(crate) fn read(
        &self,
        assembler: &mut Assembler,
        read_text: fn(Cursor, &mut Assembler) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let numbered = || self.pages.iter().zip(1..);
        let mut drawn =
            self.pages.iter().filter(|page| !page.is_unread()).flat_map(PrintedPage::grids);
        // A PDF without a drawn grid may be a text file that was printed.
        let may_be_text = self.is_paged && drawn.all(|grid| grid.cells == Err(Fault::NoLattice));
        if may_be_text {
            for (page, number) in numbered() {
                if page.is_unread() {
                    self.read_page(page, number, assembler)?;
                } else {
                    let lines = lines_of(page, number);
                    assembler.turn_to(&lines)?;
                    read_text(lines.cursor(), assembler)?;
                }
            }
            if assembler.count > self.pages.iter().filter(|page| page.is_unread()).count() {
                return assembler.flush();
            }
        }
        for (page, number) in numbered().filter(|(page, _)| !(may_be_text && page.is_unread())) {
            self.read_page(page, number, assembler)?;
        }
        assembler.flush()
    }

    fn read_page(
        &self,
        page: &PrintedPage,
        number: u32,
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        let number = self.is_paged.then_some(number);
        assembler.turn_to(&Page::numbered(number))?;
        let (has_several, is_contents) = (page.grids().nth(1).is_some(), is_contents(page));
        let mut position = 0;
        for item in &page.items {
            match item {
                Item::Text(_) if is_contents => {}
                Item::Text(text) => assembler.heading(text),
                Item::Grid(grid) => {
                    position += 1;
                    let place = Place {
                        page: number,
                        grid: has_several.then_some(position),
                        ..Place::default()
                    };
                    push(grid, None, place, assembler)?;
                }
            }
        }
        Ok(())
    }

    /// Reads a picture that stands on `line` of a document, perhaps below a title.
    pub(crate) fn read_inline(
        &self,
        line: u32,
        mut title: Option<&str>,
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        self.grids()
            .try_for_each(|grid| push(grid, title.take(), Place::of_line(Some(line)), assembler))
    }
}

fn lines_of(printed: &PrintedPage, number: u32) -> Page {
    let mut page = Page::numbered(Some(number));
    printed.lines().zip(1..).for_each(|(text, line)| page.push_text(line, text));
    page
}

/// Whether a page names several levels and has no grid, so that none of them heads what follows.
fn is_contents(page: &PrintedPage) -> bool {
    page.grids().next().is_none()
        && page.lines().filter_map(heading::level).collect::<HashSet<_>>().len() > 1
}
