//! The shortcut for a long list of 9x9 grids that a program has written all alike.
//!
//! The first record is the template: every other must have the same bytes, but for its cells and
//! its id. What the bytes round the cells mean is not decided here. The general reader is given the
//! first two records, and must find just what the template finds.
//!
//! ```text
//! {"grids": [{"id": "p1", "grid": [[0, 0, 3, …], …]}, {"id": "p2", "grid": [[7, 0, 0, …], …]}, …]}
//! ```

use std::ops::{ControlFlow, Range};

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use serde_json::value::RawValue;

use super::classic;
use super::raw::{Kind, Raw, Values};
use crate::sample::{LEAST_BYTES, ReadSample, begins_alike};

/// The most bytes in a record, and before the first, between two or after the last.
const MAX_RECORD_BYTES: usize = 4096;
const MAX_GAP_BYTES: usize = 64;
const MAX_ID_BYTES: usize = 200;
/// Records checked between two looks at the budget.
const BATCH: usize = 1024;

/// A body of records that all match one template.
pub(crate) struct JsonRecords<'a> {
    /// From the start of the first to the end of the last.
    records: &'a [u8],
    len: usize,
    template: Template<'a>,
    /// The line of the first grid, and the lines from each to the next.
    lines: Option<(u32, u32)>,
}

struct Template<'a> {
    /// What stands before the id, or else the whole record.
    head: Stretch,
    id: Option<Kind>,
    tail: Stretch,
    is_grid_in_tail: bool,
    /// Where each cell is, in its stretch.
    cells: [u16; 81],
    between: &'a [u8],
}

/// For each byte, the range that it lies in or the one other value that it has.
struct Stretch {
    low: Vec<u8>,
    span: Vec<u8>,
    other: Vec<u8>,
}

/// One record, taken apart.
struct Record<'a> {
    with_cells: &'a [u8],
    id: Option<&'a str>,
    rest: &'a [u8],
}

impl<'a> JsonRecords<'a> {
    /// The records of `body`, if it is nothing else.
    pub(crate) fn detect(
        body: &'a [u8],
        read: ReadSample,
        budget: &Budget,
    ) -> Result<Option<Self>, Timeout> {
        if body.len() < LEAST_BYTES || !matches!(body[0], b'[' | b'{' | b'"') {
            return Ok(None);
        }
        // The records are in a list, or else each on a line.
        let in_list = body[..MAX_GAP_BYTES].iter().position(|&byte| byte == b'[');
        let in_list = in_list.map(|at| body.len() - body[at + 1..].trim_ascii_start().len());
        for start in in_list.into_iter().chain([0]) {
            if let Some(template) = Template::of_first(&body[start..]) {
                let (opening, rest) = body.split_at(start);
                let (len, closing) = template.count(rest, budget)?;
                let records = &rest[..rest.len() - closing.len()];
                let found = Self { records, len, template, lines: None };
                return Ok(found.confirmed(opening, closing, read));
            }
        }
        Ok(None)
    }

    /// These records with their lines, if the general reader agrees on the first two.
    fn confirmed(mut self, opening: &[u8], closing: &[u8], read: ReadSample) -> Option<Self> {
        let is_end = |byte: &u8| b"]} \t\r\n".contains(byte);
        if closing.len() > MAX_GAP_BYTES || !closing.iter().all(is_end) {
            return None;
        }
        let rest = self.template.next(self.template.first(self.records)?.rest)?.rest;
        let two = &self.records[..self.records.len() - rest.len()];
        let expected = read(&[opening, two, closing].concat())?;
        let [first, second] = &expected[..] else { return None };
        self.lines = first.line.zip(second.line).map(|(first, second)| (first, second - first));
        begins_alike(&expected, |visit| self.try_for_each(visit)).then_some(self)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn try_for_each<B>(
        &self,
        mut visit: impl FnMut(Case) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (template, mut rest, mut index) = (&self.template, self.records, 0_u32);
        while let Some(record) = template.split(rest, |_, _| true) {
            // Every blank sorts at or below `'0'`.
            let digit = |at: u16| record.with_cells[usize::from(at)].saturating_sub(b'0');
            let line = self.lines.map(|(first, step)| first + index * step);
            let grid = Grid::classic(template.cells.map(digit));
            visit(Case { line, id: record.id.map(Box::from), ..Case::new(grid) })?;
            (rest, index) =
                (record.rest.get(template.between.len()..).unwrap_or_default(), index + 1);
        }
        ControlFlow::Continue(())
    }
}

impl<'a> Template<'a> {
    /// The template of the value that `text` opens with, if that is a grid, or a grid and an id.
    fn of_first(text: &'a [u8]) -> Option<Self> {
        let start = &text[..text.len().min(MAX_RECORD_BYTES)];
        let mut values = serde_json::Deserializer::from_slice(start).into_iter::<&RawValue>();
        let json = values.next()?.ok()?.get();
        let record = Values::of_checked(json).next()?;
        let is_grid = |value: &Raw| classic::digits(value.json()).is_some();
        let (grid, id) = match record.members().map(|(_, value)| value).collect::<Vec<_>>()[..] {
            [] => (record, None),
            [grid] => (grid, None),
            [grid, id] | [id, grid] if is_grid(&grid) && !id.is_container() => (grid, Some(id)),
            _ => return None,
        };
        let span = |value: Raw| {
            let start = value.json().as_ptr().addr() - text.as_ptr().addr();
            start..start + value.json().len()
        };
        let (end, grid) = (span(record).end, span(Some(grid).filter(is_grid)?));
        let hole = id.map_or(end..end, span);
        let (mut head, mut tail) =
            (Stretch::of(&text[..hole.start]), Stretch::of(&text[hole.end..end]));
        let is_grid_in_tail = grid.start >= hole.end;
        let cells = match is_grid_in_tail {
            true => tail.free_cells(grid.start - hole.end..grid.end - hole.end),
            false => head.free_cells(grid),
        }?;
        let gap =
            text[end..].iter().take(MAX_GAP_BYTES).take_while(|byte| b", \t\r\n".contains(byte));
        let between = &text[end..end + gap.count()];
        Some(Self { head, id: id.map(Raw::kind), tail, is_grid_in_tail, cells, between })
    }

    /// How many records `text` opens with, and what follows them.
    fn count<'t>(&self, text: &'t [u8], budget: &Budget) -> Result<(usize, &'t [u8]), Timeout> {
        let (mut count, mut rest, mut next) = (0, text, self.first(text));
        while let Some(record) = next {
            (count, rest, next) = (count + 1, record.rest, self.next(record.rest));
            if count % BATCH == 0 {
                budget.spend(32)?;
            }
        }
        Ok((count, rest))
    }

    #[inline]
    fn first<'t>(&self, text: &'t [u8]) -> Option<Record<'t>> {
        self.split(text, Stretch::matches)
    }

    #[inline]
    fn next<'t>(&self, text: &'t [u8]) -> Option<Record<'t>> {
        self.first(text.strip_prefix(self.between)?)
    }

    #[inline(always)]
    fn split<'t>(
        &self,
        text: &'t [u8],
        fits: impl Fn(&Stretch, &[u8]) -> bool,
    ) -> Option<Record<'t>> {
        let take = |stretch: &Stretch, text: &'t [u8]| {
            text.split_at_checked(stretch.low.len()).filter(|(taken, _)| fits(stretch, taken))
        };
        let (head, rest) = take(&self.head, text)?;
        let Some(kind) = self.id else { return Some(Record { with_cells: head, id: None, rest }) };
        let (id, rest) = split_id(kind, rest)?;
        let (tail, rest) = take(&self.tail, rest)?;
        Some(Record {
            with_cells: if self.is_grid_in_tail { tail } else { head },
            id: Some(id),
            rest,
        })
    }
}

/// The id that `text` opens with, and the rest. One with an escape, a sign or a fraction is left
/// to the general reader.
#[inline]
fn split_id(kind: Kind, text: &[u8]) -> Option<(&str, &[u8])> {
    let split = |text, is_part: fn(&u8) -> bool| -> Option<(&[u8], &[u8])> {
        let end = <[u8]>::iter(text).take(MAX_ID_BYTES).position(|byte| !is_part(byte))?;
        (end > 0).then(|| text.split_at(end))
    };
    let (id, rest) = if kind == Kind::Text {
        let is_plain = |&byte: &u8| byte >= b' ' && byte != b'"' && byte != b'\\';
        let (id, rest) = split(text.strip_prefix(b"\"")?, is_plain)?;
        (id, rest.strip_prefix(b"\"")?)
    } else {
        split(text, u8::is_ascii_digit).filter(|(id, _)| id.len() == 1 || id[0] != b'0')?
    };
    Some((str::from_utf8(id).ok()?, rest))
}

impl Stretch {
    /// The stretch that only `bytes` match.
    fn of(bytes: &[u8]) -> Self {
        Self { low: bytes.to_vec(), span: vec![0; bytes.len()], other: bytes.to_vec() }
    }

    /// Lets the cells of the grid in `range` be any digit, or in a string a dot. Gives their places,
    /// if each of the 81 is one byte.
    fn free_cells(&mut self, range: Range<usize>) -> Option<[u16; 81]> {
        let (mut cells, mut is_in_string) = (Vec::new(), false);
        for at in range {
            match self.low[at] {
                b'"' => is_in_string ^= true,
                b'-' => return None,
                b'0'..=b'9' | b'.' => {
                    (self.low[at], self.span[at]) = (b'0', 9);
                    self.other[at] = if is_in_string { b'.' } else { b'0' };
                    cells.push(at as u16);
                }
                _ => {}
            }
        }
        cells.try_into().ok()
    }

    /// Without a branch, so that it compiles to vector code.
    #[inline]
    fn matches(&self, bytes: &[u8]) -> bool {
        let limits = self.low.iter().zip(&self.span).zip(&self.other);
        let misfit = |(&byte, ((&low, &span), &other)): (&u8, ((&u8, &u8), &u8))| {
            byte.wrapping_sub(low).saturating_sub(span).min(byte ^ other)
        };
        bytes.iter().zip(limits).map(misfit).fold(0, |all, misfit| all | misfit) == 0
    }
}
