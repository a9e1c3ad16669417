//! The paragraphs and tables of a document, whichever markup they come from.

use super::pages::{PageWriter, broken};
use crate::error::ReadError;
use crate::messages::{Breakage, Broken};
use crate::page::PICTURE;

const MAX_NESTING: usize = 16;

/// Writes a document to a page as its markup comes in.
pub(super) struct Flow<'w, 'q> {
    pub(super) writer: &'w mut PageWriter<'q>,
    /// The line of the markup, where that is what people edit. Otherwise each paragraph and each
    /// row of a table counts as a line.
    pub(super) source_line: Option<u32>,
    count: u32,
    paragraph: String,
    paragraph_line: Option<u32>,
    /// The tables that are open, from the outermost.
    tables: Vec<Table>,
}

#[derive(Default)]
struct Table {
    rows: Vec<TableRow>,
}

struct TableRow {
    line: u32,
    cells: Vec<TableCell>,
}

struct TableCell {
    /// How many columns it spans.
    columns: u16,
    /// Its paragraphs, each with a line end.
    text: String,
    /// Each with the length of the text above it.
    tables: Vec<(usize, Table)>,
}

impl<'w, 'q> Flow<'w, 'q> {
    pub(super) fn new(writer: &'w mut PageWriter<'q>) -> Self {
        let (paragraph, tables) = (String::new(), Vec::new());
        Self { writer, source_line: None, count: 0, paragraph, paragraph_line: None, tables }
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

    pub(super) fn text(&mut self, text: &str) -> Result<(), ReadError> {
        self.paragraph_line = self.paragraph_line.or(self.source_line);
        let before = self.paragraph.capacity();
        self.paragraph.push_str(text);
        self.writer.keep(self.paragraph.capacity() - before)
    }

    /// Ends a paragraph, or a line within one. It may be empty.
    pub(super) fn end_line(&mut self) -> Result<(), ReadError> {
        let first_line = self.paragraph_line.take();
        match open_cell(&mut self.tables) {
            Some(cell) => {
                cell.text.extend([&self.paragraph, "\n"]);
                self.writer.keep(self.paragraph.len() + 1)?;
            }
            None => {
                let line = first_line.unwrap_or(self.next_line());
                self.writer.write(|page| page.push_text(line, &self.paragraph))?;
            }
        }
        self.paragraph.clear();
        Ok(())
    }

    /// Ends the paragraph, if one has begun.
    pub(super) fn end_text(&mut self) -> Result<(), ReadError> {
        if self.paragraph.is_empty() { Ok(()) } else { self.end_line() }
    }

    /// Gives a line of its own to the picture with this index.
    pub(super) fn picture(&mut self, index: usize) -> Result<(), ReadError> {
        self.end_text()?;
        self.text(&format!("{PICTURE}{index}"))?;
        self.end_line()
    }

    pub(super) fn open_table(&mut self) -> Result<(), ReadError> {
        if self.tables.len() == MAX_NESTING {
            let fault = Breakage::DeepTables { limit: MAX_NESTING };
            return Err(broken(Broken::Document, fault));
        }
        self.end_text()?;
        self.tables.push(Table::default());
        self.writer.keep(4 * size_of::<(usize, Table)>())
    }

    pub(super) fn open_row(&mut self) -> Result<(), ReadError> {
        self.end_text()?;
        let line = self.next_line();
        if let Some(table) = self.tables.last_mut() {
            table.rows.push(TableRow { line, cells: Vec::new() });
        }
        self.writer.keep(2 * size_of::<TableRow>())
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
        if let Some(row) = self.tables.last_mut().and_then(|table| table.rows.last_mut()) {
            row.cells.push(TableCell { columns: 1, text: String::new(), tables: Vec::new() });
        }
        self.writer.keep(size_of::<TableCell>())
    }

    /// Makes the open cell cover so many columns.
    pub(super) fn span(&mut self, columns: Option<u32>) {
        if let Some((cell, columns)) = open_cell(&mut self.tables).zip(columns) {
            cell.columns = columns.clamp(1, 1000) as u16;
        }
    }

    /// Makes the text of the open cell stand so many times in all.
    pub(super) fn repeat_cell(&mut self, times: u32) -> Result<(), ReadError> {
        let text = open_cell(&mut self.tables).filter(|_| times > 1).map(|cell| cell.text.clone());
        text.map_or(Ok(()), |text| {
            (1..times).try_for_each(|_| self.open_cell().and_then(|()| self.text(&text)))
        })
    }

    pub(super) fn close_table(&mut self) -> Result<(), ReadError> {
        self.end_text()?;
        let Some(table) = self.tables.pop() else { return Ok(()) };
        match open_cell(&mut self.tables) {
            Some(cell) => cell.tables.push((cell.text.len(), table)),
            None => table.write(self.writer)?,
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<(), ReadError> {
        while self.is_in_table() {
            self.close_table()?;
        }
        self.end_text()?;
        self.writer.end_page()
    }
}

fn open_cell(tables: &mut [Table]) -> Option<&mut TableCell> {
    tables.last_mut()?.rows.last_mut()?.cells.last_mut()
}

impl TableCell {
    /// Whether it holds a part of the document rather than a value.
    fn is_layout(&self) -> bool {
        !self.tables.is_empty()
            || self.text.contains(PICTURE)
            || self.text.trim().lines().nth(3).is_some()
    }

    fn write(&self, line: u32, writer: &mut PageWriter) -> Result<(), ReadError> {
        let mut start = 0;
        let tables = self.tables.iter().map(|(end, table)| (*end, Some(table)));
        for (end, table) in tables.chain([(self.text.len(), None)]) {
            for text in self.text[std::mem::replace(&mut start, end)..end].lines() {
                writer.write(|page| page.push_text(line, text))?;
            }
            table.map_or(Ok(()), |table| table.write(writer))?;
        }
        Ok(())
    }
}

impl Table {
    fn cells(&self) -> impl Iterator<Item = &TableCell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    fn write(&self, writer: &mut PageWriter) -> Result<(), ReadError> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        writer.write(|page| page.push_border(first.line))?;
        if let Some(height) = self.tile_height() {
            for (row, index) in
                self.rows.iter().flat_map(|row| (0..height).map(move |at| (row, at)))
            {
                let tiles = || row.cells.iter().map(|cell| &cell.tables[0].1.rows[index]);
                let line = tiles().next().map_or(row.line, |tile| tile.line);
                write_row(line, tiles().flat_map(|tile| &tile.cells), writer)?;
            }
        } else if self.cells().any(TableCell::is_layout) {
            self.write_layout(writer)?;
        } else {
            self.rows.iter().try_for_each(|row| write_row(row.line, &row.cells, writer))?;
        }
        writer.write(|page| page.push_border(first.line))
    }

    /// The height of the inner tables, if they are the tiles of one square, each with as many
    /// cells as that has rows. Web pages get their thick lines this way.
    fn tile_height(&self) -> Option<usize> {
        let (height, width) = (self.rows[0].cells.len(), self.rows.len());
        let is_tile = |cell: &TableCell| match &cell.tables[..] {
            [(_, tile)] => {
                cell.text.trim().is_empty()
                    && tile.rows.len() == height
                    && tile.rows.iter().all(|row| row.cells.len() == width)
            }
            _ => false,
        };
        let is_even = self.rows.iter().all(|row| row.cells.len() == height);
        (height > 1 && is_even && self.cells().all(is_tile)).then_some(height)
    }

    /// Writes a table that only arranges things, cell after cell. A row of plain text above or
    /// below the others gives each of them its own title.
    fn write_layout(&self, writer: &mut PageWriter) -> Result<(), ReadError> {
        let has_layout = |row: &TableRow| row.cells.iter().any(TableCell::is_layout);
        let mut rest = &self.rows[..];
        while !rest.is_empty() {
            let together = match rest {
                [a, b, ..] if has_layout(a) != has_layout(b) && a.cells.len() == b.cells.len() => 2,
                _ => 1,
            };
            let rows;
            (rows, rest) = rest.split_at(together);
            for index in 0..rows[0].cells.len() {
                for wanted in [false, true] {
                    let mut rows = rows.iter().filter(|row| has_layout(row) == wanted);
                    rows.try_for_each(|row| row.cells[index].write(row.line, writer))?;
                }
                writer.write(|page| page.push_text(rows[0].line, ""))?;
            }
        }
        Ok(())
    }
}

fn write_row<'t>(
    line: u32,
    cells: impl IntoIterator<Item = &'t TableCell>,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    writer.write(|page| {
        let mut width = 0_u16;
        for cell in cells {
            page.push_cell(width.into(), cell.text.trim());
            width = width.saturating_add(cell.columns);
        }
        page.end_row(line, Some(width));
    })
}
