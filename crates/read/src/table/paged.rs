//! A table in a sheet or a document.

use csv::StringRecord;
use givens_core::budget::{Budget, Timeout};

use super::columns::{Columns, LOOKAHEAD, may_head_grids};
use crate::assemble::Assembler;
use crate::object::Object;
use crate::page::{CellRow, Content, Cursor};
use crate::pass::Halt;

/// Columns further right are not looked at.
const MAX_COLUMNS: usize = 1024;

pub(crate) struct Table<'a> {
    /// The lines above the header.
    pub(crate) above: Cursor<'a>,
    rows: Cursor<'a>,
    /// Whether it ends at a border, as in a document, and not with its sheet.
    is_bounded: bool,
    columns: Columns,
}

impl<'a> Table<'a> {
    /// The first table with a header among `lines`.
    pub(crate) fn find(
        lines: &Cursor<'a>,
        budget: Option<&Budget>,
    ) -> Result<Option<Self>, Timeout> {
        let (mut rows, mut depth) = (lines.clone(), 0);
        loop {
            let above = lines.until(&rows);
            let header = match rows.next() {
                None => return Ok(None),
                Some((Content::Cells(row), _)) => row,
                Some(_) => {
                    depth = 0;
                    continue;
                }
            };
            depth += 1;
            if depth <= LOOKAHEAD && header.cells().any(|(_, name)| may_head_grids(name)) {
                let cells = |(content, _)| {
                    if let Content::Cells(row) = content { Some(record(row)) } else { None }
                };
                let sample: Vec<_> = rows.clone().take(LOOKAHEAD).map_while(cells).collect();
                let bytes: usize = sample.iter().map(|row| row.as_slice().len() + row.len()).sum();
                budget.map_or(Ok(()), |budget| budget.spend(1 + (bytes / 32) as u32))?;
                if let Some(columns) = Columns::under(&record(header), &sample) {
                    return Ok(Some(Self {
                        above,
                        rows,
                        is_bounded: header.width.is_some(),
                        columns,
                    }));
                }
            }
        }
    }

    /// Reads the rows, and gives the lines below them.
    pub(crate) fn read(
        mut self,
        objects: &[Object],
        assembler: &mut Assembler,
    ) -> Result<Cursor<'a>, Halt> {
        for (content, line) in self.rows.by_ref() {
            match content {
                _ if let Some(object) = content.object(objects) => {
                    object.read(line, None, assembler)?
                }
                Content::Cells(row) => {
                    let row = record(row);
                    assembler.spend(row.as_slice().len() + 8 * row.len())?;
                    self.columns.read(&row, (line, false), assembler)?;
                }
                _ if self.is_bounded => break,
                _ => {}
            }
        }
        Ok(self.rows)
    }
}

fn record(row: CellRow) -> StringRecord {
    let mut record = StringRecord::new();
    for (column, text) in row.cells().take_while(|&(column, _)| column < MAX_COLUMNS) {
        (record.len()..column).for_each(|_| record.push_field(""));
        record.push_field(text);
    }
    record
}
