//! What an extractor gives: pages of numbered lines, each either text or cells in columns.
//!
//! A sheet, a table and the glyphs of a printed page all come down to cells in columns. Plain text
//! is not copied into a page, but read through the same [`Cursor`].

use std::ops::Range;
use std::sync::Arc;

use super::lines::Lines;

/// A line of this and an index stands for an object. It has a character that XML cannot hold.
pub(crate) const OBJECT: &str = "\u{ffff}object ";

/// The look of cells further right is not kept.
const MAX_LOOKS: usize = 128;

/// What a cell shows beside its text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Look {
    /// The widths of its top, right, bottom and left borders, in eighths of a point.
    pub walls: [u8; 4],
    /// The tone of its ground, unless that is the paper.
    pub ground: Option<u8>,
    pub flaw: Option<Flaw>,
}

/// Why a cell may show something else than its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    Merged,
    /// A picture, a shape, a symbol or a slanting line is on it.
    Touched,
}

/// A sheet of a workbook, the body of a document, or a printed page.
#[derive(Default)]
pub(crate) struct Page {
    pub sheet: Option<Arc<str>>,
    text: String,
    looks: Vec<Look>,
    spans: Vec<Span>,
    lines: Vec<StoredLine>,
}

/// The column of a cell, and where its text ends, counted from the start of its row.
#[derive(Clone, Copy)]
struct Span {
    column: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct StoredLine {
    number: u32,
    text_end: u32,
    spans_end: u32,
    looks_end: u32,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Text,
    Cells(Option<u16>),
    Border,
}

/// What stands on one line.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Text(&'a str),
    Cells(CellRow<'a>),
    /// The top or the bottom of a table, which no grid reaches across.
    Border,
}

/// The cells of a row that hold something.
#[derive(Clone, Copy)]
pub(crate) struct CellRow<'a> {
    /// Their texts, with a comma between each two.
    pub text: &'a str,
    /// The number of columns. A sheet has none: it goes on to the right and downwards.
    pub(crate) width: Option<usize>,
    spans: &'a [Span],
    /// Of its first columns. The others are plain.
    pub(crate) looks: &'a [Look],
}

impl<'a> CellRow<'a> {
    /// Each column, from 0, with its text.
    pub(crate) fn cells(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.spans.iter().scan(0, move |start, span| {
            let text =
                &self.text[std::mem::replace(start, span.end as usize + 1)..span.end as usize];
            Some((span.column as usize, text))
        })
    }
}

impl<'a> Content<'a> {
    pub(crate) fn text(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Cells(CellRow { text, .. }) => text,
            Self::Border => "",
        }
    }

    /// What an editor would type for this line. Of a row of cells only `columns` count, if there are any.
    pub(crate) fn text_within(self, columns: &Range<usize>) -> String {
        let (Self::Cells(row), false) = (self, columns.is_empty()) else {
            return self.text().into();
        };
        let cell =
            |wanted| row.cells().find(|&(column, _)| column == wanted).map_or(".", |cell| cell.1);
        Vec::from_iter(columns.clone().map(cell)).join(" ")
    }

    /// The one of `objects` that this line stands for.
    #[inline]
    pub(crate) fn object<T>(self, objects: &[T]) -> Option<&T> {
        objects.get(self.text().strip_prefix(OBJECT)?.parse::<usize>().ok()?)
    }
}

impl Page {
    /// The bytes that it holds.
    pub(crate) fn footprint(&self) -> usize {
        self.text.len()
            + size_of_val(&self.spans[..])
            + size_of_val(&self.looks[..])
            + size_of_val(&self.lines[..])
    }

    pub(crate) fn push_text(&mut self, number: u32, text: &str) {
        self.text.push_str(text);
        self.end_line(number, Form::Text);
    }

    pub(crate) fn push_border(&mut self, number: u32) {
        self.end_line(number, Form::Border);
    }

    /// Adds a cell to the row that [`Self::end_row`] will end. Columns come in ascending order.
    pub(crate) fn push_cell(&mut self, column: u32, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let (start, first_span) = self.start_of(self.lines.len());
        if self.spans.len() > first_span {
            self.text.push(',');
        }
        self.text.extend(text.chars().map(|found| if found.is_control() { ' ' } else { found }));
        self.spans.push(Span { column, end: (self.text.len() - start) as u32 });
    }

    /// Gives a look to a cell of that row.
    pub(crate) fn set_look(&mut self, column: usize, look: Look) {
        if look != Look::default() && column < MAX_LOOKS {
            let at = self.lines.last().map_or(0, |above| above.looks_end as usize) + column;
            self.looks.resize(self.looks.len().max(at + 1), Look::default());
            self.looks[at] = look;
        }
    }

    pub(crate) fn end_row(&mut self, number: u32, width: Option<u16>) {
        self.end_line(number, Form::Cells(width));
    }

    fn end_line(&mut self, number: u32, form: Form) {
        let (text_end, spans_end) = (self.text.len() as u32, self.spans.len() as u32);
        let looks_end = self.looks.len() as u32;
        self.lines.push(StoredLine { number, text_end, spans_end, looks_end, form });
    }

    /// Where the text and the spans of line `index` start.
    fn start_of(&self, index: usize) -> (usize, usize) {
        let above = index.checked_sub(1).map(|above| self.lines[above]);
        above.map_or((0, 0), |above| (above.text_end as usize, above.spans_end as usize))
    }

    fn line(&self, index: usize) -> Option<(Content<'_>, u32)> {
        let line = self.lines.get(index)?;
        let (text_start, spans_start) = self.start_of(index);
        let text = &self.text[text_start..line.text_end as usize];
        let spans = &self.spans[spans_start..line.spans_end as usize];
        let content = match line.form {
            Form::Text => Content::Text(text),
            Form::Cells(width) => {
                let start = index.checked_sub(1).map_or(0, |above| self.lines[above].looks_end);
                let looks = &self.looks[start as usize..line.looks_end as usize];
                Content::Cells(CellRow { text, width: width.map(usize::from), spans, looks })
            }
            Form::Border => Content::Border,
        };
        Some((content, line.number))
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        Cursor::Page(self, 0..self.lines.len())
    }
}

/// The lines of a text or a page from some point on, each with its number.
#[derive(Clone)]
pub(crate) enum Cursor<'a> {
    Text(Lines<'a>),
    Page(&'a Page, Range<usize>),
}

impl Cursor<'_> {
    /// These lines, up to where `later` stands.
    pub(crate) fn until(&self, later: &Self) -> Self {
        match (self, later) {
            (Self::Page(page, own), Self::Page(_, later)) => {
                Self::Page(page, own.start..later.start)
            }
            (Self::Text(own), Self::Text(later)) => Self::Text(own.until(later)),
            _ => self.clone(),
        }
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = (Content<'a>, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Text(lines) => lines.next().map(|(text, number)| (Content::Text(text), number)),
            Self::Page(page, indices) => page.line(indices.next()?),
        }
    }
}
