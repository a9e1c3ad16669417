//! The shortcut for judge text and 81-character lines in which every case is laid out alike.
//!
//! Such a body is an array of records. The first pass compares each with a template and the second
//! subtracts `'0'` from its cells; both are loops of fixed length that compile to vector code.
//! One byte out of place sends the whole body to the general reader.

use std::ops::ControlFlow;

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;

use super::{Format, ReadOptions};

/// The longest record, a judge case with CRLF, rounded up to whole vectors.
const WINDOW: usize = 112;

/// Records checked between two looks at the budget.
const BATCH: usize = 1024;

/// A body of records that all match one template. The last lacks its line ends.
pub(crate) struct FixedWidthRecords<'a> {
    records: &'a [u8],
    layout: RecordLayout,
}

#[derive(Clone, Copy)]
struct RecordLayout {
    line_end: &'static [u8],
    /// Lines with cells in a record: 1 or 9.
    rows: usize,
    /// Empty lines after them.
    gap: usize,
    first_line: usize,
}

impl RecordLayout {
    fn row_stride(self) -> usize {
        81 / self.rows + self.line_end.len()
    }

    fn stride(self) -> usize {
        self.rows * self.row_stride() + self.gap * self.line_end.len()
    }

    /// The length of a record without its last line ends.
    fn cells_end(self) -> usize {
        self.rows * self.row_stride() - self.line_end.len()
    }
}

/// For each byte of a record, the range that it lies in or the one other value that it has.
struct Template {
    low: [u8; WINDOW],
    span: [u8; WINDOW],
    other: [u8; WINDOW],
}

impl Template {
    /// A grid that mixes `-` and `0` is an error, so a template admits one or the other.
    fn new(layout: RecordLayout, dashes: bool) -> Self {
        let (low, blank) = if dashes { (b'1', b'-') } else { (b'0', b'.') };
        let mut template =
            Self { low: [low; WINDOW], span: [b'9' - low; WINDOW], other: [blank; WINDOW] };
        let width = layout.line_end.len();
        let after_rows = (1..=layout.rows).map(|row| row * layout.row_stride());
        for end in after_rows.chain([layout.stride()]) {
            template.low[end - width..end].copy_from_slice(layout.line_end);
            template.other[end - width..end].copy_from_slice(layout.line_end);
            template.span[end - width..end].fill(0);
        }
        template.span[layout.stride()..].fill(u8::MAX);
        template
    }

    #[inline]
    fn matches(&self, window: &[u8; WINDOW]) -> bool {
        let mut lanes = [0; 16];
        for start in (0..WINDOW).step_by(16) {
            for (lane, at) in lanes.iter_mut().zip(start..) {
                let excess = window[at].wrapping_sub(self.low[at]).saturating_sub(self.span[at]);
                *lane |= excess.min(window[at] ^ self.other[at]);
            }
        }
        lanes == [0; 16]
    }
}

impl<'a> FixedWidthRecords<'a> {
    pub(crate) fn detect(
        body: &'a [u8],
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Option<Self>, Timeout> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii_end();
        let allows =
            |format| options.allow_classic() && options.input.is_none_or(|input| input == format);
        let judge = Self::judge(body).filter(|_| allows(Format::Judge));
        match judge.or_else(|| Self::lines(body).filter(|_| allows(Format::Line))) {
            Some(records) if records.matches_template(budget)? => Ok(Some(records)),
            _ => Ok(None),
        }
    }

    fn judge(body: &'a [u8]) -> Option<Self> {
        let digits = body.iter().take(8).position(|byte| !byte.is_ascii_digit())?;
        let count: usize = str::from_utf8(&body[..digits]).ok()?.parse().ok()?;
        let line_end = line_end_at(body, digits);
        let rest = body[digits..].strip_prefix(line_end)?;
        let after_gap = rest.strip_prefix(line_end);
        let gap = usize::from(after_gap.is_some());
        let layout = RecordLayout { line_end, rows: 9, gap, first_line: 2 + gap };
        Self::whole(after_gap.unwrap_or(rest), layout).filter(|judge| judge.len() == count)
    }

    fn lines(body: &'a [u8]) -> Option<Self> {
        Self::whole(
            body,
            RecordLayout { line_end: line_end_at(body, 81), rows: 1, gap: 0, first_line: 1 },
        )
    }

    fn whole(records: &'a [u8], layout: RecordLayout) -> Option<Self> {
        (records.len() % layout.stride() == layout.cells_end()).then_some(Self { records, layout })
    }

    pub(crate) fn len(&self) -> usize {
        self.records.len().div_ceil(self.layout.stride())
    }

    fn matches_template(&self, budget: &Budget) -> Result<bool, Timeout> {
        let dashes = memchr::memchr(b'-', &self.records[..self.records.len().min(1024)]).is_some();
        let template = Template::new(self.layout, dashes);
        let stride = self.layout.stride();
        for (index, start) in (0..self.records.len()).step_by(stride).enumerate() {
            if index % BATCH == BATCH - 1 {
                budget.spend(8)?;
            }
            let rest = &self.records[start..];
            let matches = match rest.first_chunk() {
                Some(window) => template.matches(window),
                None => {
                    let mut window = template.low;
                    window[..rest.len()].copy_from_slice(rest);
                    template.matches(&window)
                }
            };
            if !matches {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub(crate) fn try_for_each(
        &self,
        visit: impl FnMut(Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.layout.row_stride() {
            10 => self.visit_records::<10>(visit),
            11 => self.visit_records::<11>(visit),
            _ => self.visit_records::<9>(visit),
        }
    }

    #[inline]
    fn visit_records<const ROW: usize>(
        &self,
        mut visit: impl FnMut(Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let RecordLayout { rows, gap, first_line, .. } = self.layout;
        for (index, record) in self.records.chunks(self.layout.stride()).enumerate() {
            let line = u32::try_from(first_line + index * (rows + gap)).ok();
            visit(Case { line, ..Case::new(Grid::classic(digits::<ROW>(record))) })?;
        }
        ControlFlow::Continue(())
    }
}

fn line_end_at(body: &[u8], at: usize) -> &'static [u8] {
    if body.get(at) == Some(&b'\r') { b"\r\n" } else { b"\n" }
}

/// The digits of nine rows that start `ROW` bytes apart. Every blank sorts at or below `'0'`.
///
/// Blending whole vectors from the rows, and gathering several records ahead, were no faster.
#[inline(always)]
fn digits<const ROW: usize>(record: &[u8]) -> [u8; 81] {
    let record = &record[..8 * ROW + 9];
    let (mut gathered, mut digits) = ([0; 81], [0; 81]);
    for (row, cells) in gathered.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        cells.copy_from_slice(&record[row * ROW..][..9]);
    }
    let cells = if ROW == 9 { record } else { &gathered };
    for (digit, cell) in digits.iter_mut().zip(cells) {
        *digit = cell.saturating_sub(b'0');
    }
    digits
}

/// The grid of exactly 81 numerals and dots, or 81 digits and dashes.
#[inline]
pub(crate) fn classic(text: &str) -> Option<Grid> {
    let cells: &[u8; 81] = text.as_bytes().try_into().ok()?;
    let all = |low: u8, blank: u8| {
        cells.iter().fold(true, |all, &cell| all & ((low..=b'9').contains(&cell) | (cell == blank)))
    };
    (all(b'0', b'.') || all(b'1', b'-')).then(|| Grid::classic(digits::<9>(cells)))
}
