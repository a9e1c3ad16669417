//! OpenDocument spreadsheets and texts: .ods and .odt, and their flat forms .fods and .fodt.

use std::collections::HashSet;

use super::archive::Archive;
use super::flow::Flow;
use super::pages::{Extract, MAX_COLUMNS, PageWriter, number_text};
use super::pictures::Pictures;
use super::xml;
use super::xml::{Attributes, Next, Node};
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::FileFault;
use crate::options::ReadOptions;
use crate::quota::Quota;
use crate::spreadsheet::UNCALCULATED;

/// Elements whose text is not part of the page.
const ASIDES: [&str; 7] =
    ["annotation", "tracked-changes", "note", "master-styles", "desc", "title", "shapes"];

pub(crate) fn is_flat(text: &str) -> bool {
    text.starts_with('<') && text[..text.floor_char_boundary(512)].contains("<office:document ")
}

pub(crate) fn read_flat(text: &str, quota: &Quota) -> Result<Extract, ReadError> {
    let mut writer = PageWriter::new(text.len(), quota);
    let mut content = Content::new(&mut writer);
    xml::walk(text.as_bytes(), quota, |node| content.visit(node))?;
    Ok(writer.extract)
}

pub(super) fn read(
    archive: &mut Archive,
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    let mut is_encrypted = false;
    if archive.has("meta-inf/manifest.xml") {
        archive.walk("meta-inf/manifest.xml", |node| {
            is_encrypted |= matches!(node, Node::Open("encryption-data", _));
            Ok(Next::Enter)
        })?;
    }
    if is_encrypted {
        let message = FileFault::Locked;
        return Err(ReadError::new(ReadErrorKind::Unusable, message));
    }
    let names = archive.names().filter(|name| name.starts_with("pictures/"));
    let parts = names.map(|name| (name.to_owned(), name.to_owned())).collect();
    let pictures = Pictures::read(parts, archive, options, writer)?;
    let mut content = Content { pictures, ..Content::new(writer) };
    archive.walk("content.xml", |node| content.visit(node))
}

struct Content<'w, 'q> {
    flow: Flow<'w, 'q>,
    pictures: Pictures,
    /// Whether the open frame has had one.
    has_picture: bool,
    is_spreadsheet: bool,
    /// How many paragraphs are open. Text outside them only lays out the XML.
    paragraphs: usize,
    style: String,
    hidden_styles: HashSet<String>,
    sheet: Sheet,
    /// The most bytes that the cells of one row have taken.
    longest_row: usize,
}

#[derive(Default)]
struct Sheet {
    name: String,
    row: u32,
    column: u32,
    /// How many times the open row and the open cell stand.
    repeats: (u32, u32),
    /// What the open cell holds, if its attributes say so.
    value: Option<String>,
    /// The cells of the open row that hold something, each with its first column and its end.
    cells: Vec<(u32, u32, String)>,
    row_bytes: usize,
}

impl<'w, 'q> Content<'w, 'q> {
    fn new(writer: &'w mut PageWriter<'q>) -> Self {
        Self {
            flow: Flow::new(writer),
            pictures: Pictures::default(),
            has_picture: false,
            is_spreadsheet: false,
            paragraphs: 0,
            style: String::new(),
            hidden_styles: HashSet::new(),
            sheet: Sheet::default(),
            longest_row: 0,
        }
    }

    fn visit(&mut self, node: Node) -> Result<Next, ReadError> {
        match node {
            Node::Open(name, _) if ASIDES.contains(&name) => return Ok(Next::Skip),
            Node::Open("style", attributes) => {
                self.style = attributes.get("name").unwrap_or_default().into()
            }
            Node::Open("table-properties", attributes)
                if attributes.get("display").is_some_and(|display| display == "false") =>
            {
                self.flow.writer.keep(64 + self.style.len())?;
                self.hidden_styles.insert(std::mem::take(&mut self.style));
            }
            Node::Open("spreadsheet", _) => self.is_spreadsheet = true,
            // A frame repeats its picture in other formats, of which the first is the best.
            Node::Open("image", attributes) if !self.has_picture => {
                self.has_picture = true;
                let name = attributes.get("href").filter(|_| !self.is_spreadsheet);
                let name = name.map(|name| name.to_lowercase());
                self.pictures.place(name.as_deref(), &mut self.flow)?;
            }
            Node::Open("frame", _) => self.has_picture = false,
            Node::Open("binary-data", _) => return Ok(Next::Skip),
            Node::Open("p" | "h", _) => self.paragraphs += 1,
            Node::Close("p" | "h") => {
                self.paragraphs -= 1;
                self.end_line()?;
            }
            Node::Open("line-break", _) => self.end_line()?,
            Node::Open("tab", _) => self.flow.text("\t")?,
            Node::Open("s", attributes) => {
                self.flow
                    .text(&" ".repeat(attributes.number("c").unwrap_or(1).min(1000) as usize))?;
            }
            // Line ends in the XML are no part of the text.
            Node::Text(text)
                if self.paragraphs > 0 && !(text.contains('\n') && text.trim().is_empty()) =>
            {
                self.flow.text(&text.replace('\n', " "))?;
            }
            _ if self.is_spreadsheet => return self.visit_sheet(node),
            Node::Open("table", _) => self.flow.open_table()?,
            Node::Close("table") => self.flow.close_table()?,
            Node::Open("table-row", _) => self.flow.open_row()?,
            Node::Open("table-cell" | "covered-table-cell", attributes) => {
                self.flow.open_cell()?;
                self.sheet.repeats.1 = attributes.number("number-columns-repeated").unwrap_or(1);
            }
            Node::Close("table-cell" | "covered-table-cell") => {
                self.flow
                    .repeat_cell(std::mem::take(&mut self.sheet.repeats.1).min(MAX_COLUMNS))?;
            }
            Node::Close("body") => {
                self.flow.writer.extract.is_for_print = true;
                self.flow.finish()?;
            }
            _ => {}
        }
        Ok(Next::Enter)
    }

    fn end_line(&mut self) -> Result<(), ReadError> {
        if self.is_spreadsheet { self.flow.text(" ") } else { self.flow.end_line() }
    }

    fn visit_sheet(&mut self, node: Node) -> Result<Next, ReadError> {
        let sheet = &mut self.sheet;
        match node {
            Node::Open("table", attributes) => {
                if attributes
                    .get("style-name")
                    .is_some_and(|style| self.hidden_styles.contains(&*style))
                {
                    return Ok(Next::Skip);
                }
                *sheet = Sheet {
                    name: attributes.get("name").unwrap_or_default().into(),
                    ..Sheet::default()
                };
            }
            Node::Close("table") => self.flow.writer.end_sheet(&sheet.name)?,
            Node::Open("table-row", attributes) => {
                (sheet.column, sheet.repeats.0) =
                    (0, attributes.number("number-rows-repeated").unwrap_or(1));
            }
            Node::Open("table-cell" | "covered-table-cell", attributes) => {
                sheet.repeats.1 = attributes.number("number-columns-repeated").unwrap_or(1);
                sheet.value = value(attributes);
                self.flow.take_paragraph();
            }
            Node::Close("table-cell" | "covered-table-cell") => {
                let shown = self.flow.take_paragraph();
                let value =
                    sheet.value.take().filter(|value| value != UNCALCULATED || shown.is_empty());
                let (text, start) = (value.unwrap_or_else(|| shown.trim().into()), sheet.column);
                sheet.column = start.saturating_add(sheet.repeats.1);
                if !text.is_empty() && start < sheet.column {
                    sheet.row_bytes += 64 + text.len();
                    self.flow.writer.keep(sheet.row_bytes.saturating_sub(self.longest_row))?;
                    self.longest_row = self.longest_row.max(sheet.row_bytes);
                    sheet.cells.push((start, sheet.column, text));
                }
            }
            Node::Close("table-row") => {
                let start = sheet.row;
                sheet.row = start.saturating_add(sheet.repeats.0);
                for row in (start..sheet.row).take_while(|_| !sheet.cells.is_empty()) {
                    for (start, end, text) in &sheet.cells {
                        (*start..*end)
                            .try_for_each(|column| self.flow.writer.cell(row, column, text))?;
                    }
                }
                sheet.cells.clear();
                sheet.row_bytes = 0;
            }
            _ => {}
        }
        Ok(Next::Enter)
    }
}

/// The number in a cell, which its format may show rounded, or the sign of a formula without one.
fn value(cell: Attributes) -> Option<String> {
    match cell.get("value-type").as_deref() {
        Some("float") => cell.get("value")?.parse().ok().map(number_text),
        Some(_) => None,
        None => cell.get("formula").map(|_| UNCALCULATED.into()),
    }
}
