//! .xlsx workbooks.
//!
//! The cells are streamed straight from the archive. A spreadsheet library would hold styles and
//! strings of any size first, and would not say which formulas lack a value.

use super::archive::{Archive, MAX_PARTS};
use super::pages::{PageWriter, broken, number_text, too_large};
use super::xml::{Next, Node};
use crate::error::ReadError;
use crate::messages::{Breakage, Broken, Excess};
use crate::spreadsheet::UNCALCULATED;

pub(super) fn read(
    archive: &mut Archive,
    workbook: &str,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    let sheets = visible_sheets(archive, workbook, writer)?;
    let parts = archive.relationships(workbook, writer)?;
    let strings = parts.iter().find(|part| part.kind == "sharedStrings");
    let strings = match strings.map_or("xl/sharedstrings.xml", |strings| &strings.part) {
        part if archive.has(part) => SharedStrings::read(archive, part, writer)?,
        _ => SharedStrings::default(),
    };
    for (name, id) in sheets {
        writer.quota.budget.spend(parts.len() as u32 / 64)?;
        let part = parts.iter().find(|part| part.id == id);
        let part = part
            .ok_or_else(|| broken(Broken::Workbook, Breakage::LostSheet { name: name.clone() }))?;
        if part.kind == "worksheet" {
            read_sheet(archive, &part.part, &strings, writer)?;
            writer.end_sheet(&name)?;
        }
    }
    Ok(())
}

/// The name and the relationship of each sheet that is not hidden.
fn visible_sheets(
    archive: &mut Archive,
    workbook: &str,
    writer: &mut PageWriter,
) -> Result<Vec<(String, String)>, ReadError> {
    let mut sheets = Vec::new();
    archive.walk(workbook, |node| {
        if let Node::Open("sheet", attributes) = node
            && attributes.get("state").is_none_or(|state| state == "visible")
        {
            let [name, id] = ["name", "id"].map(|key| attributes.get(key).unwrap_or_default());
            writer.keep(name.len() + id.len())?;
            sheets.push((name.into(), id.into()));
        }
        match sheets.len() {
            ..=MAX_PARTS => Ok(Next::Enter),
            _ => Err(too_large(Excess::Sheets { limit: MAX_PARTS })),
        }
    })?;
    Ok(sheets)
}

#[derive(Default)]
struct SharedStrings {
    text: String,
    ends: Vec<usize>,
}

impl SharedStrings {
    fn read(archive: &mut Archive, part: &str, writer: &mut PageWriter) -> Result<Self, ReadError> {
        let (mut strings, mut is_text) = (Self::default(), false);
        archive.walk(part, |node| {
            match node {
                // The pronunciation of Japanese text.
                Node::Open("rPh", _) => return Ok(Next::Skip),
                Node::Open(name, _) => is_text = name == "t",
                Node::Text(text) if is_text => {
                    writer.keep(text.len())?;
                    strings.text.push_str(text);
                }
                Node::Close("si") => {
                    writer.keep(size_of::<usize>())?;
                    strings.ends.push(strings.text.len());
                }
                _ => is_text = false,
            }
            Ok(Next::Enter)
        })?;
        Ok(strings)
    }

    fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        Some(&self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

fn read_sheet(
    archive: &mut Archive,
    part: &str,
    strings: &SharedStrings,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    // A row or a cell that does not give its place follows the one before.
    let (mut row, mut column) = (0_u32, 0_u32);
    let (mut kind, mut value) = (String::new(), String::new());
    let (mut has_formula, mut is_value, mut longest) = (false, false, 0);
    archive.walk(part, |node| {
        match node {
            Node::Open("rPh" | "extLst", _) => return Ok(Next::Skip),
            Node::Open("row", attributes) => {
                (row, column) =
                    (attributes.number("r").map_or(row, |row| row.saturating_sub(1)), 0);
            }
            Node::Close("row") => row = row.saturating_add(1),
            Node::Open("c", attributes) => {
                (row, column) =
                    attributes.get("r").and_then(|name| place(&name)).unwrap_or((row, column));
                kind.replace_range(.., &attributes.get("t").unwrap_or_default());
                value.clear();
                has_formula = false;
            }
            Node::Open(name, _) => {
                has_formula |= name == "f";
                is_value = matches!(name, "v" | "t");
            }
            Node::Text(text) if is_value => {
                value.push_str(text);
                writer.keep(value.len().saturating_sub(longest))?;
                longest = longest.max(value.len());
            }
            Node::Close("c") => {
                match kind.as_str() {
                    "" | "n" if value.is_empty() && has_formula => {
                        writer.cell(row, column, UNCALCULATED)?
                    }
                    "" | "n"
                        if value.len() > 1
                            && let Ok(number) = value.parse() =>
                    {
                        writer.cell(row, column, &number_text(number))?;
                    }
                    "s" if !value.is_empty() => {
                        let text = value.trim().parse().ok().and_then(|index| strings.get(index));
                        let text =
                            text.ok_or_else(|| broken(Broken::Workbook, Breakage::LostString))?;
                        writer.cell(row, column, &unescaped(text))?;
                    }
                    "b" => writer.cell(row, column, if value == "0" { "false" } else { "true" })?,
                    _ => writer.cell(row, column, &unescaped(&value))?,
                }
                column = column.saturating_add(1);
            }
            _ => is_value = false,
        }
        Ok(Next::Enter)
    })
}

/// Excel writes the carriage return of a line break within a cell as `_x000D_`.
fn unescaped(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains("_x000D_") { text.replace("_x000D_", "").into() } else { text.into() }
}

/// The row and the column, from 0, of a name such as `AB12`.
fn place(name: &str) -> Option<(u32, u32)> {
    let (letters, row) = name.split_at(name.find(|found: char| found.is_ascii_digit())?);
    let column = letters.chars().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(letter.to_digit(36)? - 9)
    })?;
    row.parse::<u32>().ok()?.checked_sub(1).zip(column.checked_sub(1))
}
