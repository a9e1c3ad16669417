//! .xls workbooks of Excel 97 to 2003.
//!
//! calamine fills the rectangle between far-apart cells before any limit of ours can apply, so it
//! runs in a child process wherever the program has one.

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xls, XlsError};
use serde::{Deserialize, Serialize};

use super::sheet::{Sheet, text_of};
use super::style::Ink;
use super::writer::{PageWriter, damaged};
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Broken, FileFault};
use crate::options::ReadOptions;
use crate::page::Flaw;

#[derive(Serialize, Deserialize)]
struct ParsedSheet {
    name: String,
    is_hidden: bool,
    cells: Vec<((u32, u32), String)>,
    /// The first and the last cell of each merged range.
    merged: Vec<[(u32, u32); 2]>,
}

#[derive(Serialize, Deserialize)]
enum Failure {
    Locked,
    Damaged(String),
}

/// The sheets of an .xls workbook, in a form that the reader takes back from a child process.
#[doc(hidden)]
pub fn parse_xls(bytes: &[u8]) -> String {
    let sheets = sheets(bytes).map_err(|error| match error {
        XlsError::Password => Failure::Locked,
        other => Failure::Damaged(other.to_string()),
    });
    serde_json::to_string(&sheets).unwrap_or_default()
}

fn sheets(bytes: &[u8]) -> Result<Vec<ParsedSheet>, XlsError> {
    let mut workbook = Xls::new(Cursor::new(bytes))?;
    let listed = workbook.sheets_metadata().to_vec();
    let parse = |calamine::Sheet { name, visible, .. }| {
        let range = workbook.worksheet_range(&name)?;
        let (top, left) = range.start().unwrap_or_default();
        let cell =
            |(row, column, value)| ((top + row as u32, left + column as u32), text_of(value));
        let merged = workbook.merge_cells_by_sheet_name(&name)?;
        Ok(ParsedSheet {
            is_hidden: visible != SheetVisible::Visible,
            cells: range.used_cells().map(cell).collect(),
            merged: merged.iter().map(|range| [range.start, range.end]).collect(),
            name,
        })
    };
    listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(parse).collect()
}

pub(super) fn read(
    body: &[u8],
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    let parsed = match options.isolate {
        Some(isolate) => isolate(body, &writer.quota.budget)?,
        None => parse_xls(body),
    };
    writer.quota.keep(4 * parsed.len())?;
    let sheets: Result<Vec<ParsedSheet>, Failure> =
        serde_json::from_str(&parsed).map_err(|error| damaged(Broken::Workbook, error))?;
    let sheets = sheets.map_err(|failure| match failure {
        Failure::Locked => ReadError::new(ReadErrorKind::Unusable, FileFault::Locked),
        Failure::Damaged(detail) => damaged(Broken::Workbook, detail),
    })?;
    for ParsedSheet { name, is_hidden, cells, merged } in sheets {
        if is_hidden {
            writer.hide(Some(&name), None)?;
            continue;
        }
        let mut sheet = Sheet::named(&name);
        for [first, last] in merged {
            sheet.mark((first.0..last.0 + 1, first.1..last.1 + 1), Flaw::Merged, writer)?;
        }
        cells.iter().try_for_each(|(at, text)| sheet.cell(*at, text, Ink::default(), writer))?;
        sheet.finish(writer)?;
    }
    Ok(())
}
