//! A table of a document, which holds cells or only arranges other things.

use super::writer::PageWriter;
use crate::error::ReadError;
use crate::object::Object;
use crate::page::{Content, Flaw, Look, OBJECT};

#[derive(Default)]
pub(super) struct Table {
    pub(super) rows: Vec<TableRow>,
    /// The columns of each cell that reaches into the rows below, and the index of its last row.
    pub(super) spans: Vec<(std::ops::Range<u32>, usize)>,
}

pub(super) struct TableRow {
    pub(super) line: u32,
    pub(super) cells: Vec<TableCell>,
}

#[derive(Default)]
pub(super) struct TableCell {
    pub(super) look: Look,
    /// Whether a merged cell lies over it, so that its text does not show.
    pub(super) is_covered: bool,
    /// How many columns it spans.
    pub(super) columns: u16,
    /// Its paragraphs, each with a line end.
    pub(super) text: String,
    /// Each with the length of the text above it.
    pub(super) tables: Vec<(usize, Table)>,
}

impl TableCell {
    /// Whether it holds a part of the document rather than a value.
    fn is_layout(&self) -> bool {
        !self.tables.is_empty()
            || self.text.contains(OBJECT)
            || self.text.trim().lines().nth(3).is_some()
    }

    fn plain_lines(&self) -> impl Iterator<Item = &str> {
        self.text.trim().lines().filter(|line| !line.starts_with(OBJECT))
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

    /// Whether it has as many cells as a grid, and no other grid or table in any of them.
    fn may_be_grid(&self, objects: &[Object]) -> bool {
        let is_picture =
            |line| matches!(Content::Text(line).object(objects), Some(Object::Picture { .. }));
        self.rows.iter().filter(|row| row.cells.len() >= 4).count() >= 4
            && self.cells().all(|cell| cell.tables.is_empty() && !cell.text.lines().any(is_picture))
            && self.cells().all(|cell| cell.plain_lines().nth(3).is_none())
    }

    pub(super) fn write(&self, writer: &mut PageWriter) -> Result<(), ReadError> {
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
        } else if self.cells().any(TableCell::is_layout)
            && !self.may_be_grid(&writer.extract.objects)
        {
            self.write_layout(writer)?;
        } else {
            self.rows.iter().try_for_each(|row| write_row(row.line, &row.cells, writer))?;
            for row in &self.rows {
                let lines = row.cells.iter().flat_map(|cell| cell.text.lines());
                for line in lines.filter(|line| line.starts_with(OBJECT)) {
                    writer.write(|page| page.push_text(row.line, line))?;
                }
            }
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
            let mut look = cell.look;
            if cell.text.contains(OBJECT) {
                page.push_cell(width.into(), &Vec::from_iter(cell.plain_lines()).join(" "));
                look.flaw = Some(Flaw::Touched);
            } else {
                page.push_cell(width.into(), cell.text.trim());
            }
            let end = width.saturating_add(cell.columns);
            (width..end).for_each(|column| page.set_look(column.into(), look));
            width = end;
        }
        page.end_row(line, Some(width));
    })
}
