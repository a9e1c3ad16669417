//! .xlsx workbooks.
//!
//! calamine gives the values and the styles of the cells. Each part that it will read is walked
//! first, under our limits, and for what it does not tell: hidden rows and columns, formulas without
//! a value, and drawings.

use std::io::Cursor;

use calamine::{BorderStyle, DataRef, FillPattern, Reader, Xlsx};
use givens_core::printed::tone;

use super::archive::{Archive, MAX_PARTS};
use super::pictures::{Frame, Pictures};
use super::sheet::{Sheet, extend, text_of};
use super::style::Ink;
use super::writer::{PageWriter, broken, damaged, too_large};
use super::xml::{Attributes, Next, Node};
use crate::error::ReadError;
use crate::messages::{Breakage, Broken, Excess};
use crate::object::Object;
use crate::options::ReadOptions;
use crate::page::{Flaw, Look};
use crate::spreadsheet::UNCALCULATED;

/// How the names of the parts end that calamine holds whole.
const HELD_PARTS: [&str; 3] = ["sharedstrings.xml", "styles.xml", "theme1.xml"];

pub(super) fn read(
    body: &[u8],
    archive: &mut Archive,
    workbook: &str,
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    let (listed, is_stale) = visible_sheets(archive, workbook, writer)?;
    let parts = archive.relationships(workbook, writer)?;
    let is_held = |name: &&str| HELD_PARTS.iter().any(|ending| name.ends_with(ending));
    for part in Vec::from_iter(archive.names().filter(is_held).map(str::to_owned)) {
        archive.walk(&part, |node| {
            writer.keep(match node {
                Node::Open("xf" | "font" | "fill" | "border" | "numFmt", _) => {
                    size_of::<calamine::Style>()
                }
                Node::Open(..) => 12,
                Node::Text(text) => text.len(),
                Node::Close(_) => 0,
            })?;
            Ok(Next::Enter)
        })?;
    }
    let damaged = |error| damaged(Broken::Workbook, error);
    let (mut cells, mut pictures) =
        (Xlsx::new(Cursor::new(body)).map_err(damaged)?, Pictures::default());
    for (name, id) in listed {
        writer.quota.budget.spend(parts.len() as u32 / 64)?;
        let part = parts.iter().find(|part| part.id == id);
        let part = part
            .ok_or_else(|| broken(Broken::Workbook, Breakage::LostSheet { name: name.clone() }))?;
        if part.kind != "worksheet" {
            continue;
        }
        let mut sheet = Sheet::named(&name);
        let mut uncalculated =
            survey(archive, &part.part, is_stale, &mut sheet, writer)?.into_iter().peekable();
        for drawing in
            archive.relationships(&part.part, writer)?.iter().filter(|link| link.kind == "drawing")
        {
            let links = archive.relationships(&drawing.part, writer)?.into_iter();
            let images = links.filter(|link| link.kind == "image").map(|link| (link.id, link.part));
            pictures.read(images, archive, options, writer.quota)?;
            read_drawing(archive, &drawing.part, &pictures, &mut sheet, writer)?;
        }
        let mut reader = cells.worksheet_cells_reader(&name).map_err(damaged)?;
        let formats: Vec<_> = reader.styles().iter().map(CellFormat::of).collect();
        for index in 0.. {
            let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? else {
                break;
            };
            writer.quota.budget.spend(1)?;
            let (at, format) =
                (cell.get_position(), formats.get(style).copied().unwrap_or_default());
            let text = match cell.get_value() {
                _ if uncalculated.next_if_eq(&index).is_some() => UNCALCULATED.into(),
                DataRef::Float(number) if format.digits > 0 && (0.0..1e15).contains(number) => {
                    format!("{number:0width$}", width = format.digits)
                }
                value => text_of(&value.clone().into()),
            };
            let is_blanked = format.hides_numbers && matches!(cell.get_value(), DataRef::Float(_));
            let ink = Ink { is_hidden: Some(is_blanked || format.hides_all), ..format.ink };
            sheet.look(at, format.look, writer)?;
            sheet.cell(at, &text, ink, writer)?;
        }
        sheet.finish(writer)?;
    }
    Ok(())
}

/// How the cells of one style show.
#[derive(Clone, Copy, Default)]
struct CellFormat {
    look: Look,
    ink: Ink,
    /// To how many digits `000000000` pads a number.
    digits: usize,
    /// `;;` and `;;;`.
    hides_numbers: bool,
    hides_all: bool,
}

impl CellFormat {
    fn of(style: &calamine::Style) -> Self {
        let tone = |colour: &calamine::Color| tone(colour.red, colour.green, colour.blue);
        let fill = style.fill.as_ref().filter(|fill| fill.pattern == FillPattern::Solid);
        let ground = fill.and_then(|fill| fill.foreground_color.as_ref()).map(tone);
        let mut look = Look { ground, ..Look::default() };
        if let Some(borders) = &style.borders {
            look.walls =
                [&borders.top, &borders.right, &borders.bottom, &borders.left].map(|border| {
                    match border.style {
                        BorderStyle::None => 0,
                        BorderStyle::Medium | BorderStyle::Double => 14,
                        BorderStyle::Thick => 20,
                        _ => 6,
                    }
                });
            let is_crossed = [&borders.diagonal_down, &borders.diagonal_up]
                .iter()
                .any(|line| line.style != BorderStyle::None);
            look.flaw = is_crossed.then_some(Flaw::Touched);
        }
        let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
        let colour = style.font.as_ref().and_then(|font| font.color.as_ref());
        Self {
            look,
            ink: Ink { is_hidden: None, tone: colour.map(tone), ground },
            digits: if code.bytes().all(|byte| byte == b'0') { code.len().min(32) } else { 0 },
            hides_numbers: code.starts_with(';') || code.starts_with("\"\";"),
            hides_all: code == ";;;",
        }
    }
}

fn is_on(attributes: Attributes, name: &str) -> bool {
    attributes.get(name).is_some_and(|value| matches!(&*value, "1" | "true"))
}

/// The name and the relationship of each sheet that is not hidden, and whether the stored values of
/// formulas are only placeholders.
fn visible_sheets(
    archive: &mut Archive,
    workbook: &str,
    writer: &mut PageWriter,
) -> Result<(Vec<(String, String)>, bool), ReadError> {
    let (mut sheets, mut is_stale) = (Vec::new(), false);
    archive.walk(workbook, |node| {
        match node {
            Node::Open("sheet", attributes) => {
                let [name, id] = ["name", "id"].map(|key| attributes.get(key).unwrap_or_default());
                writer.keep(2 * (name.len() + id.len()))?;
                match attributes.get("state").is_none_or(|state| state == "visible") {
                    true => sheets.push((name.into(), id.into())),
                    false => writer.hide(Some(&name), None)?,
                }
            }
            Node::Open("calcPr", attributes) => is_stale = is_on(attributes, "fullCalcOnLoad"),
            Node::Text(text) => writer.keep(text.len())?,
            _ => {}
        }
        match sheets.len() {
            ..=MAX_PARTS => Ok(Next::Enter),
            _ => Err(too_large(Excess::Sheets { limit: MAX_PARTS })),
        }
    })?;
    Ok((sheets, is_stale))
}

/// Tells `sheet` what is hidden and merged, and gives the index of each cell whose formula has no value.
fn survey(
    archive: &mut Archive,
    part: &str,
    is_stale: bool,
    sheet: &mut Sheet,
    writer: &mut PageWriter,
) -> Result<Vec<usize>, ReadError> {
    let (mut row, mut index, mut uncalculated) = (0_u32, 0, Vec::new());
    let (mut is_number, mut has_formula, mut has_value, mut is_in_value) =
        (false, false, false, false);
    let (mut bytes, mut longest) = (0, 0);
    archive.walk(part, |node| {
        match node {
            Node::Open("extLst", _) => return Ok(Next::Skip),
            Node::Open("col", attributes) if is_on(attributes, "hidden") => {
                let [first, last] = ["min", "max"].map(|name| attributes.number(name).unwrap_or(1));
                extend(&mut sheet.hidden_columns, first.saturating_sub(1)..last);
                writer.keep(1 << 12)?;
            }
            Node::Open("row", attributes) => {
                // A row that does not give its number follows the one before.
                row = attributes.number("r").unwrap_or(row.saturating_add(1));
                if is_on(attributes, "hidden") {
                    extend(&mut sheet.hidden_rows, row.saturating_sub(1)..row);
                    writer.keep(8)?;
                }
            }
            Node::Open("c", attributes) => {
                is_number = attributes.get("t").is_none_or(|kind| kind == "n");
                (has_formula, has_value, bytes) = (false, false, 0);
            }
            Node::Close("c") => {
                if is_number && has_formula && !has_value {
                    uncalculated.push(index);
                    writer.keep(16)?;
                }
                index += 1;
            }
            Node::Open("mergeCell", attributes) => {
                let range = attributes.get("ref").unwrap_or_default();
                let ends =
                    range.split_once(':').and_then(|(first, last)| place(first).zip(place(last)));
                if let Some((first, last)) = ends {
                    sheet.mark((first.0 - 1..last.0, first.1 - 1..last.1), Flaw::Merged, writer)?;
                }
            }
            Node::Open(name, _) => {
                (has_formula, is_in_value) = (has_formula || name == "f", name == "v")
            }
            Node::Text(text) => {
                has_value |= is_in_value && !(is_stale && text == "0");
                bytes += text.len();
                writer.keep(bytes.saturating_sub(longest))?;
                longest = longest.max(bytes);
            }
            Node::Close(_) => is_in_value = false,
        }
        Ok(Next::Enter)
    })?;
    Ok(uncalculated)
}

/// Places the pictures of a sheet, and marks the cells that they and its shapes lie on.
fn read_drawing(
    archive: &mut Archive,
    part: &str,
    pictures: &Pictures,
    sheet: &mut Sheet,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    // The rows and then the columns of the corners of the open anchor.
    let (mut corners, mut field) = ([Vec::<u32>::new(), Vec::new()], None);
    let (mut frame, mut image) = (Frame::default(), None);
    archive.walk(part, |node| {
        match node {
            Node::Open("Fallback", _) => return Ok(Next::Skip),
            Node::Open("blip", attributes) => {
                image = Some(attributes.get("embed").map(String::from))
            }
            Node::Open(name, attributes) => {
                super::docx::set_frame(&mut frame, name, attributes);
                field = ["row", "col"].iter().position(|own| *own == name);
            }
            Node::Text(text) => {
                if let Some((at, Ok(number))) = field.take().map(|at| (at, text.parse())) {
                    corners[at].truncate(1);
                    corners[at].push(number);
                }
            }
            Node::Close(name) if name.ends_with("Anchor") => {
                let [rows, columns] = std::mem::take(&mut corners).map(|ends| {
                    let first = ends.first().copied().unwrap_or(0);
                    first..first.saturating_add(1).max(ends.last().copied().unwrap_or(0))
                });
                let frame = std::mem::take(&mut frame);
                let object = image.take().map(|id| pictures.get(id.as_deref(), frame));
                let row = rows.start;
                if !matches!(object, Some(Object::Picture { .. })) {
                    sheet.mark((rows, columns), Flaw::Touched, writer)?;
                }
                object.map_or(Ok(()), |object| sheet.place(row, object, writer))?;
            }
            Node::Close(_) => {}
        }
        Ok(Next::Enter)
    })
}

/// The row and the column, from 1, of a name such as `AB12`.
fn place(name: &str) -> Option<(u32, u32)> {
    let (letters, row) = name.split_at(name.find(|found: char| found.is_ascii_digit())?);
    let column = letters.chars().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(letter.to_digit(36)? - 9)
    })?;
    Some((row.parse().ok()?, column)).filter(|&(row, column)| row > 0 && column > 0)
}
