//! The cells of an .xls workbook of Excel 97 to 2003, whose records [MS-XLS] describes.
//!
//! A spreadsheet library would fill the rectangle between far-apart cells and copy a shared string
//! for each use before any limit could apply.

use std::collections::HashMap;

use super::pages::{PageWriter, broken, number_text};
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Breakage, Broken, FileFault};

const FORMULA: u16 = 0x06;
const EOF: u16 = 0x0a;
const FILE_PASS: u16 = 0x2f;
const CONTINUE: u16 = 0x3c;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const SST: u16 = 0xfc;
const LABEL_SST: u16 = 0xfd;
const NUMBER: u16 = 0x203;
const LABEL: u16 = 0x204;
const BOOL_ERR: u16 = 0x205;
const STRING: u16 = 0x207;
const RK: u16 = 0x27e;
const BOF: u16 = 0x809;

pub(super) fn read(stream: &[u8], writer: &mut PageWriter) -> Result<(), ReadError> {
    let (mut workbook, mut rest) = (Workbook::default(), stream);
    // The charts of a sheet lie within it, between a BOF and an EOF of their own.
    let (mut depth, mut sheet) = (0_usize, None);
    while let Some((kind, data)) = take_record(&mut rest) {
        writer.quota.budget.spend(1)?;
        match kind {
            BOF => {
                depth += 1;
                if depth == 1 {
                    sheet = workbook.sheets.remove(&(stream.len() - rest.len() - data.len() - 4));
                }
            }
            EOF => {
                depth = depth.saturating_sub(1);
                if let Some(name) = sheet.take_if(|_| depth == 0) {
                    workbook.write_cells(writer)?;
                    writer.end_sheet(&name)?;
                }
            }
            FILE_PASS => {
                let message = FileFault::Locked;
                return Err(ReadError::new(ReadErrorKind::Unusable, message));
            }
            _ if depth == 1 => {
                let before = workbook.bytes;
                let record = &mut Record { data, rest };
                let read = if sheet.is_some() {
                    workbook.cell(kind, record)
                } else {
                    workbook.global(kind, record)
                };
                read.ok_or_else(|| broken(Broken::Workbook, Breakage::CutRecord))?;
                writer.keep(workbook.bytes - before)?;
            }
            _ => {}
        }
    }
    if depth > 0 || !workbook.sheets.is_empty() {
        return Err(broken(Broken::Workbook, Breakage::CutSheet));
    }
    Ok(())
}

fn take_record<'a>(rest: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (&[a, b, c, d], after) = rest.split_first_chunk()?;
    let data;
    (data, *rest) = after.split_at_checked(u16::from_le_bytes([c, d]).into())?;
    Some((u16::from_le_bytes([a, b]), data))
}

/// The unread bytes of a record, and the stream after it, in which it may continue.
struct Record<'a> {
    data: &'a [u8],
    rest: &'a [u8],
}

impl Record<'_> {
    fn byte(&mut self) -> Option<u8> {
        while self.data.is_empty() {
            self.data = take_record(&mut self.rest).filter(|(kind, _)| *kind == CONTINUE)?.1;
        }
        self.data.split_off_first().copied()
    }

    /// A little-endian number of so many bytes.
    fn number(&mut self, bytes: u32) -> Option<u64> {
        (0..bytes).try_fold(0, |number, at| Some(number | u64::from(self.byte()?) << (8 * at)))
    }

    /// A string whose length takes so many bytes.
    fn string(&mut self, length_bytes: u32) -> Option<String> {
        let (length, mut flags) = (self.number(length_bytes)?, self.byte()?);
        let runs = if flags & 8 != 0 { self.number(2)? } else { 0 };
        let phonetics = if flags & 4 != 0 { self.number(4)? } else { 0 };
        let unit = |_| {
            // Each continuation says anew whether its characters take two bytes.
            if self.data.is_empty() {
                flags = self.byte()?;
            }
            self.number(1 + u32::from(flags & 1)).map(|unit| unit as u16)
        };
        let units: Vec<u16> = (0..length).map(unit).collect::<Option<_>>()?;
        (0..4 * runs + phonetics).try_for_each(|_| self.byte().map(drop))?;
        Some(String::from_utf16_lossy(&units))
    }
}

#[derive(Clone, Copy)]
enum Value {
    Number(f64),
    /// An index into the strings.
    Text(u32),
    Boolean(bool),
    Error(u8),
}

#[derive(Default)]
struct Workbook {
    /// The names of the visible worksheets that are still to come, by their place in the stream.
    sheets: HashMap<usize, String>,
    strings: Vec<Box<str>>,
    /// The cells of the open sheet, which may come in any order.
    cells: Vec<((u16, u16), Value)>,
    /// The place of the last formula, whose text follows in a record of its own.
    formula: (u16, u16),
    /// The memory taken so far.
    bytes: usize,
}

impl Workbook {
    fn global(&mut self, kind: u16, record: &mut Record) -> Option<()> {
        if kind == BOUND_SHEET {
            let (start, state, form) = (record.number(4)?, record.byte()?, record.byte()?);
            if state & 3 == 0 && form == 0 {
                self.bytes += 1024;
                self.sheets.insert(start as usize, record.string(1)?);
            }
        } else if kind == SST {
            for _ in 0..record.number(8)? >> 32 {
                // Some writers count more strings than they store.
                let Some(text) = record.string(2).filter(|_| self.bytes < 1 << 28) else { break };
                self.text(text);
            }
        }
        Some(())
    }

    fn text(&mut self, text: String) -> Value {
        self.bytes += 32 + text.len();
        self.strings.push(text.into());
        Value::Text(self.strings.len() as u32 - 1)
    }

    fn push(&mut self, place: (u16, u16), value: Value) {
        self.bytes += size_of_val(&(place, value));
        self.cells.push((place, value));
    }

    fn cell(&mut self, kind: u16, record: &mut Record) -> Option<()> {
        if kind == STRING {
            let text = self.text(record.string(2)?);
            self.push(self.formula, text);
        }
        if ![NUMBER, RK, MUL_RK, LABEL, LABEL_SST, BOOL_ERR, FORMULA].contains(&kind) {
            return Some(());
        }
        let (row, mut column) = (record.number(2)? as u16, record.number(2)? as u16);
        let _format = record.number(2)?;
        let value = match kind {
            NUMBER => Value::Number(f64::from_bits(record.number(8)?)),
            LABEL => self.text(record.string(2)?),
            LABEL_SST => Value::Text(record.number(4)? as u32),
            BOOL_ERR => match (record.byte()?, record.byte()?) {
                (value, 0) => Value::Boolean(value != 0),
                (code, _) => Value::Error(code),
            },
            FORMULA => match record.number(8)?.to_le_bytes() {
                [1, _, value, .., 0xff, 0xff] => Value::Boolean(value != 0),
                [2, _, code, .., 0xff, 0xff] => Value::Error(code),
                [.., 0xff, 0xff] => {
                    self.formula = (row, column);
                    return Some(());
                }
                bytes => Value::Number(f64::from_le_bytes(bytes)),
            },
            _ => {
                while record.data.len() >= 4 + 6 {
                    self.push((row, column), packed_number(record.number(6)? as u32));
                    column = column.checked_add(1)?;
                }
                packed_number(record.number(4)? as u32)
            }
        };
        self.push((row, column), value);
        Some(())
    }

    fn write_cells(&mut self, writer: &mut PageWriter) -> Result<(), ReadError> {
        self.cells.sort_by_key(|&(place, _)| place);
        self.cells.dedup_by_key(|&mut (place, _)| place);
        for ((row, column), value) in self.cells.drain(..) {
            let missing = || broken(Broken::Workbook, Breakage::LostString);
            let text: &str = match value {
                Value::Number(number) => &number_text(number),
                Value::Text(index) => self.strings.get(index as usize).ok_or_else(missing)?,
                Value::Boolean(value) => &value.to_string(),
                Value::Error(0x07) => "#DIV/0!",
                Value::Error(0x17) => "#REF!",
                Value::Error(0x1d) => "#NAME?",
                Value::Error(0x2a) => "#N/A",
                Value::Error(_) => "#VALUE!",
            };
            writer.cell(row.into(), column.into(), text)?;
        }
        Ok(())
    }
}

/// An RK number: 30 bits of an integer or of a float, which may have been multiplied by 100.
fn packed_number(bits: u32) -> Value {
    let number = match bits & 2 {
        0 => f64::from_bits(u64::from(bits & !3) << 32),
        _ => f64::from(bits.cast_signed() >> 2),
    };
    Value::Number(if bits & 1 == 0 { number } else { number / 100.0 })
}
