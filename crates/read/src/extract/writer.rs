//! The pages of one file while they are written, and the memory that they may take.

use std::fmt::Display;

use givens_core::aside::{Aside, SetAside};
use givens_core::message::Place;

use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Breakage, Broken, Excess, FileFault};
use crate::object::Object;
use crate::page::Page;
use crate::quota::Quota;

/// The memory that the contents of a file may take, beyond the size of the file.
const ALLOWANCE: usize = 32 << 20;

/// What a workbook or a document holds.
#[derive(Default)]
pub(crate) struct Extract {
    pub pages: Vec<Page>,
    /// Whether it is made for print, so that its full grids are answers.
    pub is_for_print: bool,
    pub objects: Vec<Object>,
    /// The lines of each table of a document that is not within another.
    pub tables: Vec<std::ops::RangeInclusive<u32>>,
    /// What it holds and does not show.
    pub set_aside: Vec<SetAside>,
}

pub(super) struct PageWriter<'q> {
    pub(super) quota: &'q Quota<'q>,
    pub(super) extract: Extract,
    page: Page,
    /// Bytes of `page` that are accounted for.
    charged: usize,
    room: usize,
    /// The bytes of the table that is being read, and of the largest so far.
    table: usize,
    largest_table: usize,
}

impl<'q> PageWriter<'q> {
    pub(super) fn new(file_bytes: usize, quota: &'q Quota<'q>) -> Self {
        let (extract, page, room) = (Extract::default(), Page::default(), file_bytes + ALLOWANCE);
        Self { quota, extract, page, charged: 0, room, table: 0, largest_table: 0 }
    }

    /// Accounts for memory that an extractor holds.
    pub(super) fn keep(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.quota.budget.spend(1 + (bytes / 512) as u32)?;
        let past = || too_large(Excess::Text);
        self.room = self.room.checked_sub(bytes).ok_or_else(past)?;
        self.quota.keep(bytes)
    }

    /// [`Self::keep`] until [`Self::drop_table`]. One table is held at a time, so only the largest counts.
    pub(super) fn keep_for_table(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.table += bytes;
        let growth = self.table.saturating_sub(self.largest_table);
        self.largest_table += growth;
        self.keep(growth)
    }

    pub(super) fn drop_table(&mut self) {
        self.table = 0;
    }

    /// Adds to the present page.
    pub(super) fn write(&mut self, write: impl FnOnce(&mut Page)) -> Result<(), ReadError> {
        write(&mut self.page);
        let before = std::mem::replace(&mut self.charged, self.page.footprint());
        self.keep(self.charged - before)
    }

    /// Keeps `object`, and gives the text of the line that stands for it.
    pub(super) fn object(&mut self, object: Object) -> Result<String, ReadError> {
        self.keep(2 * size_of::<Object>())?;
        self.extract.objects.push(object);
        Ok(format!("{}{}", crate::page::OBJECT, self.extract.objects.len() - 1))
    }

    /// Names something that the file holds and does not show.
    pub(super) fn hide(&mut self, sheet: Option<&str>, line: Option<u32>) -> Result<(), ReadError> {
        self.keep(2 * size_of::<SetAside>() + 200)?;
        let sheet = sheet.map(|name| name[..name.floor_char_boundary(200)].into());
        let place = Place { sheet, line, ..Place::default() };
        self.extract.set_aside.push(SetAside { what: Aside::Hidden, place });
        Ok(())
    }

    pub(super) fn end_sheet(&mut self, name: &str) -> Result<(), ReadError> {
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

/// The refusal of a file whose `part` is broken.
pub(super) fn broken(part: Broken, breakage: Breakage) -> ReadError {
    ReadError::new(ReadErrorKind::Syntax, FileFault::Broken { part, breakage })
}

pub(super) fn damaged(part: Broken, error: impl Display) -> ReadError {
    broken(part, Breakage::Other { detail: error.to_string() })
}

pub(super) fn too_large(excess: Excess) -> ReadError {
    ReadError::new(ReadErrorKind::TooLarge, FileFault::Excess { excess })
}
