//! The paragraphs and tables of a document, whichever markup they come from.

use givens_core::title::{self, NumberedTitle};

use super::style::{Ink, has_word};
use super::table::{Table, TableCell, TableRow};
use super::writer::{PageWriter, broken};
use crate::error::ReadError;
use crate::messages::{Breakage, Broken};
use crate::object::Object;
use crate::page::{Flaw, Look, OBJECT};

const MAX_NESTING: usize = 16;

/// The grid of a figure, which waits for the caption below it.
enum Figure {
    Table(Table),
    /// The line that stands for a picture, after its number.
    Picture(u32, String),
}

/// Writes a document to a page as its markup comes in.
pub(super) struct Flow<'w, 'q> {
    pub(super) writer: &'w mut PageWriter<'q>,
    /// The line of the markup, where that is what people edit. Otherwise each paragraph and each
    /// row of a table counts as a line.
    pub(super) source_line: Option<u32>,
    /// How the text to come is set.
    pub(super) ink: Ink,
    /// The automatic number of the open paragraph.
    pub(super) label: Option<String>,
    /// Whether the text to come is marked up as the caption of a figure.
    pub(super) is_caption: bool,
    is_in_figure: bool,
    figure: Option<Figure>,
    /// The lines of the objects that float, which show below the paragraph that they are tied to.
    floating: Vec<String>,
    /// Whether hidden digits have been named since the last table or the last paragraph that shows.
    has_hidden: bool,
    count: u32,
    paragraph: String,
    paragraph_line: Option<u32>,
    /// The tables that are open, from the outermost.
    tables: Vec<Table>,
}

impl<'w, 'q> Flow<'w, 'q> {
    pub(super) fn new(writer: &'w mut PageWriter<'q>) -> Self {
        Self {
            writer,
            source_line: None,
            ink: Ink::default(),
            label: None,
            is_caption: false,
            is_in_figure: false,
            figure: None,
            floating: Vec::new(),
            has_hidden: false,
            count: 0,
            paragraph: String::new(),
            paragraph_line: None,
            tables: Vec::new(),
        }
    }

    fn next_line(&mut self) -> u32 {
        self.count = self.count.saturating_add(1);
        self.source_line.unwrap_or(self.count)
    }

    pub(super) fn is_in_table(&self) -> bool {
        !self.tables.is_empty()
    }

    /// The text of the paragraph so far.
    pub(super) fn paragraph(&self) -> &str {
        &self.paragraph
    }

    /// Gives the paragraph so far, which is then not written.
    pub(super) fn take_paragraph(&mut self) -> String {
        self.paragraph.drain(..).collect()
    }

    /// Adds `text` to the paragraph, if it shows.
    pub(super) fn text(&mut self, text: &str) -> Result<(), ReadError> {
        let cell = open_cell(&mut self.tables);
        let of_cell =
            Ink { ground: cell.as_ref().and_then(|cell| cell.look.ground), ..Ink::default() };
        let ink = self.ink.within(of_cell);
        // The `3` of a white `Puzzle 3` may be a run of its own.
        let shows = ink.shows(text)
            || self.paragraph.len() < 32 && has_word(&self.paragraph) && ink.shows(&self.paragraph);
        if shows && !cell.is_some_and(|cell| cell.is_covered) {
            return self.push(text);
        }
        if text.contains(|found: char| found.is_ascii_digit()) { self.hide() } else { Ok(()) }
    }

    fn hide(&mut self) -> Result<(), ReadError> {
        if std::mem::replace(&mut self.has_hidden, true) {
            return Ok(());
        }
        let line = self.source_line.unwrap_or(self.count + u32::from(self.tables.is_empty()));
        self.writer.hide(None, Some(line))
    }

    fn push(&mut self, text: &str) -> Result<(), ReadError> {
        self.paragraph_line = self.paragraph_line.or(self.source_line);
        let before = self.paragraph.capacity();
        self.paragraph.push_str(text);
        self.writer.keep(self.paragraph.capacity() - before)
    }

    /// Ends a paragraph, or a line within one. It may be empty.
    pub(super) fn end_line(&mut self) -> Result<(), ReadError> {
        // The rows of a grid that were typed as a list do not take their numbers.
        let is_row = |text: &str| (4..40).contains(&text.len()) && !has_word(text);
        if let Some(label) = self.label.take().filter(|_| !is_row(&self.paragraph)) {
            self.paragraph = format!("{label} {}", self.paragraph).trim_end().into();
        }
        self.write_line()?;
        for line in std::mem::take(&mut self.floating) {
            self.push(&line)?;
            self.write_line()?;
        }
        Ok(())
    }

    fn write_line(&mut self) -> Result<(), ReadError> {
        let first_line = self.paragraph_line.take();
        match open_cell(&mut self.tables) {
            Some(cell) => {
                cell.text.extend([&self.paragraph, "\n"]);
                self.writer.keep_for_table(self.paragraph.len() + 1)?;
            }
            None => {
                let line = first_line.unwrap_or(self.next_line());
                self.has_hidden &= self.paragraph.trim().is_empty();
                // Titles are read above their grids, so `Puzzle 7` below one goes first.
                let is_title =
                    |text: &str| title::is_caption(text) || NumberedTitle::of(text).is_some();
                if !(self.is_caption && is_title(&self.paragraph)) {
                    self.write_figure()?;
                }
                if self.is_in_figure && self.paragraph.starts_with(OBJECT) {
                    self.write_figure()?;
                    self.figure = Some(Figure::Picture(line, self.take_paragraph()));
                    return Ok(());
                }
                self.writer.write(|page| page.push_text(line, &self.paragraph))?;
                self.write_figure()?;
            }
        }
        self.paragraph.clear();
        Ok(())
    }

    /// Starts or ends a figure.
    pub(super) fn set_figure(&mut self, is_open: bool) -> Result<(), ReadError> {
        (self.is_in_figure, self.is_caption) = (is_open, false);
        self.write_figure()
    }

    fn write_figure(&mut self) -> Result<(), ReadError> {
        match self.figure.take() {
            Some(Figure::Table(table)) => {
                table.write(self.writer)?;
                self.writer.drop_table();
                Ok(())
            }
            Some(Figure::Picture(line, text)) => {
                self.writer.write(|page| page.push_text(line, &text))
            }
            None => Ok(()),
        }
    }

    /// Ends the paragraph, if one has begun.
    pub(super) fn end_text(&mut self) -> Result<(), ReadError> {
        if self.paragraph.is_empty() && self.floating.is_empty() { Ok(()) } else { self.end_line() }
    }

    /// Gives `object` a line of its own.
    pub(super) fn object(&mut self, object: Object, is_floating: bool) -> Result<(), ReadError> {
        match object {
            Object::PageBreak if self.is_in_table() => return Ok(()),
            Object::PageBreak => {
                self.end_text()?;
                let (number, line) = (self.count, self.writer.object(object)?);
                return self.writer.write(|page| page.push_text(number, &line));
            }
            _ if self.ink.is_hidden == Some(true) => return self.hide(),
            _ => {}
        }
        self.floating.push(self.writer.object(object)?);
        self.writer.keep(64)?;
        match is_floating {
            true => Ok(()),
            false if self.paragraph.is_empty() && self.label.is_none() => {
                self.paragraph = self.floating.pop().unwrap_or_default();
                self.write_line()
            }
            false => self.end_line(),
        }
    }

    /// Changes the look of the open cell.
    pub(super) fn look(&mut self, change: impl FnOnce(&mut Look)) {
        if let Some(cell) = open_cell(&mut self.tables) {
            change(&mut cell.look);
        }
    }

    /// Says that a shape or a symbol that shows lies on the open cell.
    pub(super) fn touch(&mut self) {
        if self.ink.is_hidden != Some(true) {
            self.look(|look| look.flaw = Some(Flaw::Touched));
        }
    }

    /// Says that a merged cell lies over the open one.
    pub(super) fn cover(&mut self) {
        if let Some(cell) = open_cell(&mut self.tables) {
            (cell.is_covered, cell.look.flaw) = (true, Some(Flaw::Merged));
        }
    }

    pub(super) fn open_table(&mut self) -> Result<(), ReadError> {
        if self.tables.len() == MAX_NESTING {
            let fault = Breakage::DeepTables { limit: MAX_NESTING };
            return Err(broken(Broken::Document, fault));
        }
        self.end_text()?;
        self.write_figure()?;
        self.tables.push(Table::default());
        self.writer.keep_for_table(4 * size_of::<(usize, Table)>())
    }

    pub(super) fn open_row(&mut self) -> Result<(), ReadError> {
        self.end_text()?;
        let line = self.next_line();
        if let Some(table) = self.tables.last_mut() {
            table.rows.push(TableRow { line, cells: Vec::new() });
        }
        self.writer.keep_for_table(2 * size_of::<TableRow>())
    }

    /// Takes back the row that has just ended.
    pub(super) fn drop_row(&mut self) {
        self.tables.last_mut().and_then(|table| table.rows.pop());
    }

    pub(super) fn open_cell(&mut self) -> Result<(), ReadError> {
        self.end_text()?;
        if self.tables.last().is_some_and(|table| table.rows.is_empty()) {
            self.open_row()?;
        }
        let Some(Table { rows, spans }) = self.tables.last_mut() else { return Ok(()) };
        let index = rows.len() - 1;
        let cells = &mut rows[index].cells;
        spans.retain(|&(_, last)| last >= index);
        let mut count = 1;
        while let Some((columns, _)) =
            spans.iter().find(|(columns, _)| columns.start == width(cells))
        {
            let look = Look { flaw: Some(Flaw::Merged), ..Look::default() };
            cells.push(TableCell { columns: columns.len() as u16, look, ..TableCell::default() });
            count += 1;
        }
        cells.push(TableCell { columns: 1, ..TableCell::default() });
        self.writer.quota.budget.spend((spans.len() * cells.len() / 256) as u32)?;
        self.writer.keep_for_table(count * size_of::<TableCell>())
    }

    /// Makes the open cell cover so many columns, and so many rows in which it has no cell of its own.
    pub(super) fn span(&mut self, columns: Option<u32>, rows: Option<u32>) {
        let [columns, down] = [columns, rows].map(|count| count.unwrap_or(1).clamp(1, 1000));
        let Some(Table { rows, spans }) = self.tables.last_mut().filter(|_| columns * down > 1)
        else {
            return;
        };
        let last = (rows.len() + down as usize).saturating_sub(2);
        let Some((cell, before)) = rows.last_mut().and_then(|row| row.cells.split_last_mut())
        else {
            return;
        };
        (cell.columns, cell.look.flaw) = (columns as u16, Some(Flaw::Merged));
        if down > 1 && spans.len() < 64 {
            spans.push((width(before)..width(before) + columns, last));
        }
    }

    /// Makes the text of the open cell stand so many times in all.
    pub(super) fn repeat_cell(&mut self, times: u32) -> Result<(), ReadError> {
        let cell = open_cell(&mut self.tables).filter(|_| times > 1);
        let Some((text, own)) = cell.map(|cell| (cell.text.clone(), cell.look)) else {
            return Ok(());
        };
        (1..times).try_for_each(|_| {
            self.open_cell()?;
            self.look(|look| *look = own);
            self.push(&text)
        })
    }

    pub(super) fn close_table(&mut self) -> Result<(), ReadError> {
        self.end_text()?;
        let Some(table) = self.tables.pop() else { return Ok(()) };
        match open_cell(&mut self.tables) {
            Some(cell) => cell.tables.push((cell.text.len(), table)),
            None => {
                self.has_hidden = false;
                let first = table.rows.first().map(|row| row.line);
                self.writer.extract.tables.extend(first.map(|first| first..=self.count));
                self.figure = Some(Figure::Table(table));
                if !self.is_in_figure {
                    self.write_figure()?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<(), ReadError> {
        while self.is_in_table() {
            self.close_table()?;
        }
        self.end_text()?;
        self.write_figure()?;
        self.writer.end_page()
    }
}

fn width(cells: &[TableCell]) -> u32 {
    cells.iter().map(|cell| u32::from(cell.columns)).sum()
}

fn open_cell(tables: &mut [Table]) -> Option<&mut TableCell> {
    tables.last_mut()?.rows.last_mut()?.cells.last_mut()
}
