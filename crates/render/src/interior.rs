//! A book's pages in their order: front matter, puzzles and answers, each opening on the right.

use givens_core::message::Message;

use super::area::{Part, TypeArea};
use super::book::Book;
use super::drawing::Drawing;
use super::entry::{ListedPuzzle, entries};
use super::error::{BookNote, RenderError, UserText};
use super::figure::Figure;
use super::font::Weight;
use super::front::{ContentsRow, FrontMatter};
use super::limits::MAX_PAGES;
use super::page::Typesetter;
use super::plan::{GridPage, Planner};
use super::prose::ProsePage;
use super::symbols::DigitGlyphs;

/// What the binding hides of a page, in inches, for books of up to so many pages.
const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (MAX_PAGES, 0.875)];

pub enum Page<'a> {
    Blank,
    Prose(ProsePage),
    Grids(GridPage<'a>),
}

/// A book that is laid out, and whose pages are drawn on demand.
pub struct Interior<'a> {
    pub book: &'a Book,
    symbols: DigitGlyphs,
    pub area: TypeArea,
    pub pages: Vec<Page<'a>>,
    /// For each figure, the number of the page with its answer.
    answer_pages: Vec<Option<usize>>,
    renumbering: Option<BookNote>,
}

impl<'a> Interior<'a> {
    /// Lays out the book with roomy cells, or with the smallest legal ones if it is otherwise too thick.
    pub fn new(figures: &'a [Figure], book: &'a Book) -> Result<Self, RenderError> {
        let symbols = DigitGlyphs::new(book.symbols.as_deref(), figures)?;
        for section in &book.sections {
            UserText::Level { case: section.figures[0] + 1 }.shape(&section.name, Weight::Bold)?;
        }
        let ((entries, renumbering), mut last_page) = (entries(figures, book), 0);
        for roomy in [true, false] {
            // A wider gutter can push grids onto more pages, so each one is tried in full.
            for (most_pages, gutter) in GUTTERS {
                let area = TypeArea::new(book, gutter);
                let planner =
                    Planner { book, symbols: &symbols, area, roomy, puzzles: figures.len() };
                let pages = bind(&entries, book, &planner)?;
                last_page = book.pages_before + pages.len();
                if last_page <= most_pages {
                    let answer_pages = answer_pages(&pages, book, figures.len());
                    return Ok(Self { book, symbols, area, pages, answer_pages, renumbering });
                }
            }
        }
        Err(RenderError::TooManyPages { pages: last_page })
    }

    pub(crate) fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The page at `index` in the file.
    pub fn draw(&self, index: usize) -> Result<Drawing, RenderError> {
        let Self { book, symbols, area, answer_pages, .. } = self;
        let typesetter = Typesetter { book, symbols, area: *area, answer_pages };
        let number = book.pages_before + index + 1;
        match &self.pages[index] {
            Page::Blank => Ok(Drawing::default()),
            Page::Prose(page) => Ok(typesetter.prose(page, number)),
            Page::Grids(page) => typesetter.grids(page, number),
        }
    }

    /// What the publisher should know before uploading the book.
    pub fn notes(&self) -> Vec<Message> {
        let (page, pages) = (self.book.page, self.book.pages_before + self.pages.len());
        let (least, most) = page.kdp_pages().into_inner();
        let count = if pages < least {
            Some(BookNote::Thin { pages, least })
        } else {
            (pages > most).then_some(BookNote::Thick { pages, most, page })
        };
        count.into_iter().chain(self.renumbering.clone()).map(Message::from).collect()
    }
}

/// Every page, in order.
fn bind<'a>(
    entries: &[ListedPuzzle<'a>],
    book: &'a Book,
    planner: &Planner,
) -> Result<Vec<Page<'a>>, RenderError> {
    let turn_to_right = |pages: &mut Vec<Page>, pages_before: usize| {
        if (pages_before + pages.len()) % 2 == 1 {
            pages.push(Page::Blank);
        }
    };
    // The body starts on the right, so its blank pages do not depend on the front matter.
    let (mut body, mut rows) = (Vec::new(), Vec::new());
    for (part, name, entries) in chapters(entries, book) {
        let [first, last] = [0, entries.len() - 1].map(|index| entries[index].number);
        let puzzles = (part == Part::Puzzles).then_some(first..=last);
        rows.push(ContentsRow { name, puzzles, offset: body.len() });
        body.extend(planner.paginate(part, name, &entries)?.into_iter().map(Page::Grids));
        turn_to_right(&mut body, 0);
    }

    let front = FrontMatter { book, area: planner.area, entries };
    let mut pages = Vec::new();
    if !book.omits_title {
        turn_to_right(&mut pages, book.pages_before);
        pages.push(Page::Prose(front.title_page()?));
        pages.extend(front.copyright_pages()?.into_iter().map(Page::Prose));
    }
    let rules = if book.has_rules { front.rules_pages()? } else { Vec::new() };
    if book.has_contents {
        turn_to_right(&mut pages, book.pages_before);
        // The contents are as long whatever page numbers they give.
        let length = front.contents_pages(Some(1).filter(|_| book.has_rules), &rows, 1).len();
        let last = book.pages_before + pages.len() + length;
        let body_start = (last + rules.len()).next_multiple_of(2) + 1;
        let contents = front.contents_pages(book.has_rules.then_some(last + 1), &rows, body_start);
        pages.extend(contents.into_iter().map(Page::Prose));
    } else if book.has_rules && !book.omits_title {
        turn_to_right(&mut pages, book.pages_before);
    }
    pages.extend(rules.into_iter().map(Page::Prose));
    turn_to_right(&mut pages, book.pages_before);
    pages.extend(body);
    Ok(pages)
}

/// What opens on a right-hand page under its own running head: each section, then the answers.
fn chapters<'a>(
    entries: &[ListedPuzzle<'a>],
    book: &'a Book,
) -> Vec<(Part, &'a str, Vec<ListedPuzzle<'a>>)> {
    let (mut chapters, mut rest) = (Vec::new(), entries);
    for section in &book.sections {
        let own = rest.split_off(..section.figures.len()).unwrap_or_default();
        chapters.push((Part::Puzzles, section.name.as_str(), own.to_vec()));
    }
    chapters.push((Part::Puzzles, book.language.pick("Puzzles", "Sudokus"), rest.to_vec()));
    let answered = entries.iter().filter(|entry| entry.figure.solution.is_some()).copied();
    chapters.push((Part::Answers, book.language.pick("Answers", "Soluciones"), answered.collect()));
    chapters.retain(|(_, _, entries)| !entries.is_empty());
    chapters
}

fn answer_pages(pages: &[Page], book: &Book, figures: usize) -> Vec<Option<usize>> {
    let mut numbers = vec![None; figures];
    for (number, page) in (book.pages_before + 1..).zip(pages) {
        if let Page::Grids(GridPage { part: Part::Answers, entries, .. }) = page {
            entries.iter().for_each(|entry| numbers[entry.case - 1] = Some(number));
        }
    }
    numbers
}
