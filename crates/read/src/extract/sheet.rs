//! One sheet of a workbook, whichever format it comes from, written as it shows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::style::Ink;
use super::writer::{PageWriter, broken};
use crate::error::ReadError;
use crate::messages::{Breakage, Broken};
use crate::object::Object;
use crate::page::{Flaw, Look, Page};

/// The size of a sheet in Excel and LibreOffice.
const MAX_ROWS: u32 = 1 << 20;
pub(super) const MAX_COLUMNS: u32 = 1 << 14;

/// A longer stretch of empty rows cannot lie inside a grid, and is not kept.
const MAX_EMPTY_ROWS: u32 = 32;

/// The most rows and columns of one merged cell or one shape that are marked.
const MAX_MARKED: usize = 32;

/// Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Sheet {
    pub(super) name: String,
    /// In ascending order.
    pub(super) hidden_rows: Vec<Range<u32>>,
    pub(super) hidden_columns: Vec<Range<u32>>,
    /// The looks and the objects of the rows that are not yet written.
    looks: BTreeMap<(u32, u32), Look>,
    objects: BTreeMap<u32, Vec<String>>,
    last_cell: Option<(u32, u32)>,
    /// The last row in which something was not shown.
    last_hidden: Option<u32>,
}

impl Sheet {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(super) fn look(
        &mut self,
        at: (u32, u32),
        look: Look,
        writer: &mut PageWriter,
    ) -> Result<(), ReadError> {
        if look == Look::default() || at.1 >= 128 {
            return Ok(());
        }
        let own = self.looks.entry(at).or_default();
        *own = Look { flaw: own.flaw.or(look.flaw), ..look };
        writer.keep(if self.looks.len() > 1024 { 32 } else { 0 })
    }

    pub(super) fn mark(
        &mut self,
        (rows, columns): (Range<u32>, Range<u32>),
        flaw: Flaw,
        writer: &mut PageWriter,
    ) -> Result<(), ReadError> {
        for row in rows.take(MAX_MARKED) {
            for column in columns.clone().take(MAX_MARKED) {
                self.looks.entry((row, column)).or_default().flaw = Some(flaw);
                writer.keep(32)?;
            }
        }
        Ok(())
    }

    /// Puts `object` into the first gap from `row` on, so that it cuts no grid beside it in two.
    pub(super) fn place(
        &mut self,
        row: u32,
        object: Object,
        writer: &mut PageWriter,
    ) -> Result<(), ReadError> {
        self.objects.entry(row).or_default().push(writer.object(object)?);
        writer.keep(128)
    }

    /// Adds a cell. Cells come in reading order, each after its look.
    pub(super) fn cell(
        &mut self,
        (row, column): (u32, u32),
        text: &str,
        ink: Ink,
        writer: &mut PageWriter,
    ) -> Result<(), ReadError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(broken(Broken::Workbook, Breakage::Disorder));
        }
        let shown = self.shown_column(column).filter(|_| !self.is_hidden(row) && ink.shows(text));
        let Some(shown) = shown else {
            let is_new = self.last_hidden.replace(row).is_none_or(|last| last + 2 < row);
            return if is_new { writer.hide(Some(&self.name), Some(row + 1)) } else { Ok(()) };
        };
        let last = self.last_cell.replace((row, column));
        if last >= self.last_cell {
            return Err(broken(Broken::Workbook, Breakage::Disorder));
        }
        writer.write(|page| {
            let first = last.map_or(0, |(row, _)| row);
            let end = row.min(first + MAX_EMPTY_ROWS);
            for ended in first..end {
                self.end_row(ended, page);
                if ended == first + 2 || last.is_none() && ended + 1 == end {
                    self.write_objects(row, page);
                }
            }
            if end < row {
                page.push_border(end + 1);
                (end.max(row - MAX_EMPTY_ROWS)..row).for_each(|empty| self.end_row(empty, page));
            }
            page.push_cell(shown, text);
        })
    }

    pub(super) fn finish(mut self, writer: &mut PageWriter) -> Result<(), ReadError> {
        writer.write(|page| {
            self.last_cell.into_iter().for_each(|(row, _)| self.end_row(row, page));
            self.write_objects(u32::MAX, page);
        })?;
        writer.end_sheet(&self.name)
    }

    fn end_row(&mut self, row: u32, page: &mut Page) {
        let is_hidden = self.is_hidden(row);
        while let Some(entry) = self.looks.first_entry().filter(|entry| entry.key().0 <= row) {
            let ((own, column), look) = entry.remove_entry();
            if let Some(shown) = self.shown_column(column).filter(|_| own == row && !is_hidden) {
                page.set_look(shown as usize, look);
            }
        }
        if !is_hidden {
            page.end_row(row + 1, None);
        }
    }

    fn write_objects(&mut self, above: u32, page: &mut Page) {
        while let Some(entry) = self.objects.first_entry().filter(|entry| *entry.key() < above) {
            let (row, lines) = entry.remove_entry();
            lines.iter().for_each(|line| page.push_text(row.saturating_add(1), line));
        }
    }

    fn is_hidden(&self, row: u32) -> bool {
        let at = self.hidden_rows.partition_point(|rows| rows.end <= row);
        self.hidden_rows.get(at).is_some_and(|rows| rows.contains(&row))
    }

    /// Where a column stands once the hidden ones are gone, unless it is one of them.
    fn shown_column(&self, column: u32) -> Option<u32> {
        let mut before = self.hidden_columns.iter().take_while(|columns| columns.start <= column);
        before.try_fold(column, |shown, columns| {
            shown.checked_sub(columns.len() as u32).filter(|_| columns.end <= column)
        })
    }
}

/// Adds `more` to ranges that are in ascending order.
pub(super) fn extend(ranges: &mut Vec<Range<u32>>, more: Range<u32>) {
    match ranges.last_mut() {
        Some(last) if more.start <= last.end => last.end = last.end.max(more.end),
        _ => ranges.push(more),
    }
}

/// A number as the text of a cell. Past 15 digits it has been rounded, and must not pass for a grid.
pub(super) fn number_text(number: f64) -> String {
    if number.abs() >= 1e15 { format!("{number:E}") } else { number.to_string() }
}

/// The text of a value that calamine has read.
pub(super) fn text_of(value: &calamine::Data) -> String {
    use calamine::Data;
    match value {
        Data::Float(number) => number_text(*number),
        Data::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            let time = if (hour, minute) == (0, 0) {
                String::new()
            } else {
                format!(" {hour:02}:{minute:02}")
            };
            format!("{year}-{month:02}-{day:02}{time}")
        }
        Data::DateTime(date) => number_text(date.as_f64()),
        other => other.to_string(),
    }
}
