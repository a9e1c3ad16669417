//! A table in text: CSV, TSV or Markdown.

use csv::{ReaderBuilder, StringRecord};

use super::columns::{Columns, LOOKAHEAD, may_head_grids};
use crate::assemble::Assembler;
use crate::error::ReadErrorKind::TooLarge;
use crate::limited_reader::{ItemLimit, MAX_ITEM_BYTES};
use crate::lines::{LineCounter, Lines};
use crate::messages::TableFault;
use crate::pass::Halt;

const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];

/// How much text is tried as a header and the rows below it.
const SAMPLE_BYTES: usize = 1 << 16;

pub(crate) struct Table<'a> {
    /// The lines above the header.
    pub(crate) above: Lines<'a>,
    /// The text from the header on, and the number of its first line.
    text: &'a str,
    first_line: u32,
    delimiter: u8,
    columns: Columns,
}

impl<'a> Table<'a> {
    /// The table whose header is among the first lines of `text`.
    pub(crate) fn find(text: &'a str) -> Option<Self> {
        let mut lines = Lines::new(text);
        for _ in 0..LOOKAHEAD {
            let (above, text) = (Lines::new(text).until(&lines), lines.rest());
            let (header, first_line) =
                lines.next().filter(|(header, _)| header.len() < SAMPLE_BYTES)?;
            let is_cut_in_quotes = header.matches('"').count() % 2 == 1;
            if header.contains(DELIMITERS)
                && (is_cut_in_quotes
                    || header.contains(char::is_alphabetic)
                        && header.split(DELIMITERS).any(may_head_grids))
                && let Some((delimiter, columns)) =
                    columns(&text[..text.floor_char_boundary(SAMPLE_BYTES)])
            {
                return Some(Self { above, text, first_line, delimiter, columns });
            }
        }
        None
    }

    pub(crate) fn read(mut self, assembler: &mut Assembler) -> Result<(), Halt> {
        let limit = ItemLimit::default();
        let mut reader = reader(limit.around(self.text.as_bytes()), self.delimiter);
        let (mut row, mut lines) =
            (StringRecord::new(), LineCounter::new(self.text, self.first_line));
        for index in 0.. {
            let start = reader.position().byte() as usize;
            let outcome = reader.read_record(&mut row);
            let line = lines.line_of_first_text(start);
            // The text is UTF-8 and rows may differ in length, so only the limit can fail.
            let too_long = |_| {
                let fault = TableFault::LongRow { limit: MAX_ITEM_BYTES };
                Halt::refuse_at(TooLarge, line, fault)
            };
            if !outcome.map_err(too_long)? {
                break;
            }
            limit.next_item();
            assembler.spend(row.as_slice().len() + 8 * row.len())?;
            if index > 1_usize || index == 1 && !is_markdown_divider(&row) {
                self.columns.read(&row, (line, true), assembler)?;
            }
        }
        Ok(())
    }
}

/// The delimiter and the columns of the table that `sample` opens with.
fn columns(sample: &str) -> Option<(u8, Columns)> {
    // A name may hold other delimiters in its quotes: `"Level (easy|medium|hard)"`.
    let mut is_quoted = false;
    let header = sample.chars().filter(|&found| {
        is_quoted ^= found == '"';
        !is_quoted
    });
    let header: String = header.take_while(|found| !matches!(found, '\n' | '\r')).collect();
    let count = |delimiter: &char| header.matches(*delimiter).count();
    let delimiter =
        DELIMITERS.into_iter().max_by_key(count).filter(|found| count(found) > 0)? as u8;
    let rows: Vec<_> =
        reader(sample.as_bytes(), delimiter).into_records().take(1 + LOOKAHEAD).flatten().collect();
    let (header, rows) = rows.split_first()?;
    let rows = &rows[usize::from(rows.first().is_some_and(is_markdown_divider))..];
    Some((delimiter, Columns::under(header, rows)?))
}

/// Whether `row` is the `|---|:--|` that Markdown puts under a header.
fn is_markdown_divider(row: &StringRecord) -> bool {
    let is_stroke =
        |field: &str| field.len() != 81 && field.bytes().all(|byte| b"-:+ ".contains(&byte));
    row.len() > 1 && row.iter().all(is_stroke)
}

fn reader<R: std::io::Read>(bytes: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes)
}
