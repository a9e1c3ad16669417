//! The cells of an OpenDocument sheet, whose rows and cells may each stand for many.

use std::ops::Range;

use crate::error::ReadError;
use crate::extract::flow::Flow;
use crate::extract::sheet::{Sheet, extend, number_text};
use crate::extract::style::{Ink, Style, Styles};
use crate::extract::writer::PageWriter;
use crate::extract::xml::{Attributes, Next, Node};
use crate::object::Object;
use crate::page::{Flaw, Look};
use crate::spreadsheet::UNCALCULATED;

/// The most repeated rows and columns that are given a look. More are the empty rest of the sheet.
const MAX_STYLED: u32 = 64;

#[derive(Default)]
pub(super) struct SheetCells {
    sheet: Sheet,
    /// The rows and the columns of the open cell.
    rows: Range<u32>,
    columns: Range<u32>,
    /// The end of each run of columns, and the style of its cells that name none.
    column_styles: Vec<(u32, Option<String>)>,
    /// What the open cell holds, if its attributes say so.
    value: Option<String>,
    style: Style,
    /// The cells of the open row that hold or show something.
    cells: Vec<(Range<u32>, String, Ink, Look)>,
    row_bytes: usize,
    /// The most bytes that the cells of one row have taken.
    longest_row: usize,
}

/// The range that starts at the end of `last`, and is as long as `attributes` repeat it.
fn next(last: u32, attributes: Attributes, repeated: &str) -> Range<u32> {
    last..last.saturating_add(attributes.number(repeated).unwrap_or(1))
}

fn is_hidden(attributes: Attributes) -> bool {
    attributes.get("visibility").is_some_and(|shown| shown != "visible")
}

impl SheetCells {
    pub(super) fn touch(&mut self, writer: &mut PageWriter) -> Result<(), ReadError> {
        self.sheet.mark((self.rows.clone(), self.columns.clone()), Flaw::Touched, writer)
    }

    pub(super) fn place(
        &mut self,
        object: Object,
        writer: &mut PageWriter,
    ) -> Result<(), ReadError> {
        if !matches!(object, Object::Picture { .. }) {
            self.touch(writer)?;
        }
        self.sheet.place(self.rows.start, object, writer)
    }

    pub(super) fn visit(
        &mut self,
        node: Node,
        styles: &Styles,
        flow: &mut Flow,
    ) -> Result<Next, ReadError> {
        match node {
            Node::Open("table", attributes) => {
                let name = attributes.get("name").unwrap_or_default();
                if styles.get(attributes.get("style-name").as_deref()).ink.is_hidden == Some(true) {
                    return flow.writer.hide(Some(&name), None).map(|()| Next::Skip);
                }
                *self = Self {
                    sheet: Sheet::named(&name),
                    longest_row: self.longest_row,
                    ..Self::default()
                };
            }
            Node::Close("table") => std::mem::take(&mut self.sheet).finish(flow.writer)?,
            Node::Open("table-column", attributes) => {
                let columns = next(
                    self.column_styles.last().map_or(0, |last| last.0),
                    attributes,
                    "number-columns-repeated",
                );
                let style = attributes.get("default-cell-style-name").map(String::from);
                flow.writer.keep(
                    if is_hidden(attributes) { 1 << 12 } else { 64 }
                        + style.as_ref().map_or(0, String::len),
                )?;
                self.column_styles.push((columns.end, style));
                if is_hidden(attributes) {
                    extend(&mut self.sheet.hidden_columns, columns);
                }
            }
            Node::Open("table-row", attributes) => {
                (self.rows, self.columns) =
                    (next(self.rows.end, attributes, "number-rows-repeated"), 0..0);
                if is_hidden(attributes) {
                    extend(&mut self.sheet.hidden_rows, self.rows.clone());
                    flow.writer.keep(8)?;
                }
            }
            Node::Open(name @ ("table-cell" | "covered-table-cell"), attributes) => {
                self.columns = next(self.columns.end, attributes, "number-columns-repeated");
                let run = self.column_styles.partition_point(|&(end, _)| end <= self.columns.start);
                let of_column = self.column_styles.get(run).and_then(|(_, style)| style.as_deref());
                self.style = styles.get(attributes.get("style-name").as_deref().or(of_column));
                if name != "table-cell" {
                    (self.style.look.flaw, self.style.ink.is_hidden) =
                        (Some(Flaw::Merged), Some(true));
                }
                self.value = value(attributes);
                flow.take_paragraph();
            }
            Node::Close("table-cell" | "covered-table-cell") => self.end_cell(flow)?,
            Node::Close("table-row") => self.end_row(flow.writer)?,
            _ => {}
        }
        Ok(Next::Enter)
    }

    fn end_cell(&mut self, flow: &mut Flow) -> Result<(), ReadError> {
        let (shown, Style { look, mut ink, .. }) =
            (flow.take_paragraph(), std::mem::take(&mut self.style));
        let text = match self.value.take() {
            Some(value) if value == UNCALCULATED && !shown.is_empty() => shown.trim().into(),
            // A format may pad a row with zeros, or leave the cell empty.
            Some(value) if shown.trim().trim_start_matches('0') == value => shown.trim().into(),
            Some(value) => {
                ink.is_hidden = ink.is_hidden.or((shown == " ").then_some(true));
                value
            }
            None => shown.trim().into(),
        };
        ink.ground = look.ground;
        if !text.is_empty() || look != Look::default() {
            self.row_bytes += 64 + text.len();
            flow.writer.keep(self.row_bytes.saturating_sub(self.longest_row))?;
            self.longest_row = self.longest_row.max(self.row_bytes);
            self.cells.push((self.columns.clone(), text, ink, look));
        }
        Ok(())
    }

    fn end_row(&mut self, writer: &mut PageWriter) -> Result<(), ReadError> {
        let has_text =
            self.cells.iter().any(|(columns, text, ..)| !text.is_empty() && !columns.is_empty());
        let is_rest = |range: &Range<u32>| range.end - range.start > MAX_STYLED;
        for row in self.rows.clone().take_while(|_| has_text || !is_rest(&self.rows)) {
            for (columns, text, ink, look) in
                self.cells.iter().filter(|cell| !cell.1.is_empty() || !is_rest(&cell.0))
            {
                for column in columns.clone() {
                    writer.quota.budget.spend(1)?;
                    self.sheet.look((row, column), *look, writer)?;
                    self.sheet.cell((row, column), text, *ink, writer)?;
                }
            }
        }
        self.cells.clear();
        self.row_bytes = 0;
        Ok(())
    }
}

/// The number or the date in a cell, which its format may show otherwise, or the sign of a formula
/// without one.
fn value(cell: Attributes) -> Option<String> {
    match cell.get("value-type").as_deref() {
        Some("float") => cell.get("value")?.parse().ok().map(number_text),
        Some("date") => Some(cell.get("date-value")?.trim_end_matches("T00:00:00").into()),
        Some(_) => None,
        None => cell.get("formula").map(|_| UNCALCULATED.into()),
    }
}
