//! The pages of one file while they are written, and the memory that they may take.

use std::fmt::Display;

use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Breakage, Broken, Excess, FileFault};
use crate::page::Page;
use crate::printed::PrintedFile;
use crate::quota::Quota;

/// The memory that the contents of a file may take, beyond the size of the file.
const ALLOWANCE: usize = 32 << 20;

/// The size of a sheet in Excel and LibreOffice.
const MAX_ROWS: u32 = 1 << 20;
pub(super) const MAX_COLUMNS: u32 = 1 << 14;

/// A longer stretch of empty rows cannot lie inside a grid, and is not kept.
const MAX_EMPTY_ROWS: u32 = 32;

/// What a workbook or a document holds.
#[derive(Default)]
pub(crate) struct Extract {
    pub pages: Vec<Page>,
    /// Whether it is made for print, so that its full grids are answers.
    pub is_for_print: bool,
    /// The pictures that show grids.
    pub(crate) printed_files: Vec<PrintedFile>,
    /// The number of other pictures.
    pub(crate) pictures: usize,
}

pub(super) struct PageWriter<'q> {
    pub(super) quota: &'q Quota<'q>,
    pub(super) extract: Extract,
    page: Page,
    /// Bytes of `page` that are accounted for.
    charged: usize,
    room: usize,
    /// The row and column of the last cell of a sheet.
    last_cell: Option<(u32, u32)>,
}

impl<'q> PageWriter<'q> {
    pub(super) fn new(file_bytes: usize, quota: &'q Quota<'q>) -> Self {
        let (extract, page, room) = (Extract::default(), Page::default(), file_bytes + ALLOWANCE);
        Self { quota, extract, page, charged: 0, room, last_cell: None }
    }

    /// Accounts for memory that an extractor holds.
    pub(super) fn keep(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.quota.budget.spend(1 + (bytes / 512) as u32)?;
        let past = || too_large(Excess::Text);
        self.room = self.room.checked_sub(bytes).ok_or_else(past)?;
        self.quota.keep(bytes)
    }

    /// Adds to the present page.
    pub(super) fn write(&mut self, write: impl FnOnce(&mut Page)) -> Result<(), ReadError> {
        write(&mut self.page);
        let before = std::mem::replace(&mut self.charged, self.page.footprint());
        self.keep(self.charged - before)
    }

    /// Adds a cell of a sheet. Rows and columns count from 0, and come in reading order.
    pub(super) fn cell(&mut self, row: u32, column: u32, text: &str) -> Result<(), ReadError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let last = self.last_cell.replace((row, column));
        if last >= self.last_cell || row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(broken(Broken::Workbook, Breakage::Disorder));
        }
        self.write(|page| {
            let first = last.map_or(0, |(row, _)| row);
            let end = row.min(first + MAX_EMPTY_ROWS);
            (first..end).for_each(|ended| page.end_row(ended + 1, None));
            if end < row {
                page.push_border(end + 1);
                (end.max(row - MAX_EMPTY_ROWS)..row)
                    .for_each(|empty| page.end_row(empty + 1, None));
            }
            page.push_cell(column, text);
        })
    }

    pub(super) fn end_sheet(&mut self, name: &str) -> Result<(), ReadError> {
        if let Some((row, _)) = self.last_cell.take() {
            self.write(|page| page.end_row(row + 1, None))?;
        }
        // Every case of the sheet repeats it. Excel allows 31 characters.
        self.page.sheet = Some(name[..name.floor_char_boundary(200)].into());
        self.end_page()
    }

    pub(super) fn end_page(&mut self) -> Result<(), ReadError> {
        self.extract.pages.push(std::mem::take(&mut self.page));
        self.charged = 0;
        self.keep(2 * size_of::<Page>() + 200)
    }
}

/// A number as the text of a cell. Past 15 digits it has been rounded, and must not pass for a grid.
pub(super) fn number_text(number: f64) -> String {
    if number.abs() >= 1e15 { format!("{number:E}") } else { number.to_string() }
}

/// The refusal of a file of this `kind`. A parser's message may quote a name of any length.
pub(super) fn broken(part: Broken, breakage: Breakage) -> ReadError {
    ReadError::new(ReadErrorKind::Syntax, FileFault::Broken { part, breakage })
}

pub(super) fn damaged(part: Broken, error: impl Display) -> ReadError {
    broken(part, Breakage::Other { detail: error.to_string() })
}

pub(super) fn too_large(excess: Excess) -> ReadError {
    ReadError::new(ReadErrorKind::TooLarge, FileFault::Excess { excess })
}
