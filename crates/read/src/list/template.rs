//! What every record of a list must look like: the same bytes, but for its cells and its labels.

use std::borrow::Cow;
use std::ops::Range;

use givens_core::grid::{Grid, Shape};

use super::label::Label;

const LANES: usize = 16;

pub(super) struct Template {
    /// A label before the cells, behind the bytes that stand before it.
    lead: Option<(Stretch, Label)>,
    with_cells: Stretch,
    /// A label after the cells, and the bytes after it.
    trail: Option<(Label, Stretch)>,
    /// That of 4x4 grids, or none for 9x9 ones.
    small: Option<Shape>,
    /// Where each cell is, in its stretch.
    cells: [u16; 81],
    /// The bytes from each cell to the next of its row, if that is the same throughout.
    step: Option<u16>,
}

/// One record, taken apart.
pub(super) struct Record<'a> {
    pub(super) cells: &'a [u8],
    pub(super) labels: [Option<&'a str>; 2],
    pub(super) rest: &'a [u8],
}

/// The parts of the first record, as places in its text.
pub(super) struct Parts {
    pub(super) lead: Option<(Range<usize>, Label)>,
    pub(super) grid: Range<usize>,
    pub(super) trail: Option<(Range<usize>, Label)>,
}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn id(&self) -> Option<Cow<'a, str>> {
        match self.labels {
            [Some(lead), Some(trail)] => Some([lead, trail].join(" ").into()),
            [lead, trail] => lead.or(trail).map(Cow::from),
        }
    }
}

impl Template {
    /// The template of `record`, which follows `between`. Its cells are the digits and blanks in its grid.
    pub(super) fn of(between: &[u8], record: &[u8], parts: Parts, blank: u8) -> Option<Self> {
        let Parts { lead, grid, trail } = parts;
        let start = lead.as_ref().map_or(0, |(label, _)| label.end);
        let end = trail.as_ref().map_or(record.len(), |(label, _)| label.start);
        let before = if lead.is_some() { &[][..] } else { between };
        let mut with_cells = Stretch::of([before, &record[start..end]]);
        let (mut cells, mut count) = ([0_u16; 81], 0);
        let small = Shape::with_side(4).filter(|shape| grid.len() == shape.area());
        let shape = small.unwrap_or(Shape::CLASSIC);
        for at in grid.filter(|&at| record[at].is_ascii_digit() || b".-".contains(&record[at])) {
            let at = before.len() + at - start;
            *cells.get_mut(count)? = at.try_into().ok()?;
            with_cells.free(at, blank, shape.side());
            count += 1;
        }
        let step = cells[1].wrapping_sub(cells[0]);
        let is_even = |row: &[u16]| row.windows(2).all(|two| two[1].wrapping_sub(two[0]) == step);
        (count == shape.area()).then(|| Self {
            small,
            lead: lead.map(|(label, kind)| (Stretch::of([between, &record[..label.start]]), kind)),
            with_cells,
            trail: trail.map(|(label, kind)| (kind, Stretch::of([&[], &record[label.end..]]))),
            cells,
            step: cells.chunks(9).all(is_even).then_some(step),
        })
    }

    pub(super) fn has_labels(&self) -> bool {
        self.lead.is_some() || self.trail.is_some()
    }

    pub(super) fn first_cell(&self) -> usize {
        self.cells[0].into()
    }

    /// The bytes from each row to the next, if the cells of a row touch.
    pub(super) fn row_stride(&self) -> Option<usize> {
        self.small.is_none().then_some(())?;
        let stride = usize::from(self.cells[9] - self.cells[0]);
        let is_in_step = |(index, &at): (usize, &u16)| {
            usize::from(at) == self.first_cell() + index / 9 * stride + index % 9
        };
        self.cells.iter().enumerate().all(is_in_step).then_some(stride)
    }

    /// The record that `text` opens with. The second pass need not check it again.
    #[inline(always)]
    pub(super) fn split<'t>(&self, mut text: &'t [u8], is_checked: bool) -> Option<Record<'t>> {
        let mut labels = [None; 2];
        if let Some((before, label)) = &self.lead {
            let (label, rest) = label.split(before.split(text, is_checked)?.1, is_checked)?;
            (labels[0], text) = (Some(label), rest);
        }
        let (cells, mut rest) = self.with_cells.split(text, is_checked)?;
        if let Some((label, after)) = &self.trail {
            let (label, text) = label.split(rest, is_checked)?;
            (labels[1], rest) = (Some(label), after.split(text, is_checked)?.1);
        }
        Some(Record { cells, labels, rest })
    }

    #[inline]
    pub(super) fn grid(&self, with_cells: &[u8]) -> Grid {
        let Some(shape) = self.small else { return Grid::classic(self.digits(with_cells)) };
        let cells = &with_cells[self.first_cell()..][..16];
        let digits: [u8; 16] = std::array::from_fn(|at| cells[at].saturating_sub(b'0'));
        Grid::from_digits(shape, &digits).expect("the template takes no higher digit")
    }

    #[inline]
    fn digits(&self, with_cells: &[u8]) -> [u8; 81] {
        let gathered = match self.step {
            _ if self.cells[80] - self.cells[0] == 80 => {
                return digits::<9>(&with_cells[self.first_cell()..]);
            }
            Some(1) => self.gather::<1>(with_cells),
            Some(2) => self.gather::<2>(with_cells),
            Some(3) => self.gather::<3>(with_cells),
            _ => self.cells.map(|at| with_cells[usize::from(at)]),
        };
        digits::<9>(&gathered)
    }

    /// With a known step, the bounds are checked once for a row and not for each cell.
    #[inline(always)]
    fn gather<const STEP: usize>(&self, with_cells: &[u8]) -> [u8; 81] {
        let mut gathered = [0; 81];
        for (row, cells) in gathered.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let text = &with_cells[self.cells[9 * row].into()..][..8 * STEP + 1];
            *cells = std::array::from_fn(|column| text[STEP * column]);
        }
        gathered
    }
}

/// The digits of nine rows that start `ROW` bytes apart. Every blank sorts at or below `'0'`.
#[inline(always)]
pub(super) fn digits<const ROW: usize>(record: &[u8]) -> [u8; 81] {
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

/// Bytes of a fixed length, in whole vectors.
struct Stretch {
    len: usize,
    vectors: Vec<Vector>,
}

/// For each byte, the range that it lies in or the one other value that it has.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Vector {
    low: [u8; LANES],
    span: [u8; LANES],
    other: [u8; LANES],
}

impl Stretch {
    /// The stretch that only these bytes match.
    fn of(parts: [&[u8]; 2]) -> Self {
        let len = parts[0].len() + parts[1].len();
        let any = Vector { low: [0; LANES], span: [u8::MAX; LANES], other: [0; LANES] };
        let mut stretch = Self { len, vectors: vec![any; len.div_ceil(LANES)] };
        for (at, &byte) in parts.into_iter().flatten().enumerate() {
            stretch.set(at, [byte, 0, byte]);
        }
        stretch
    }

    /// Lets a byte be any digit up to `side`, or `blank`. A grid that mixes `-` and `0` is an error.
    fn free(&mut self, at: usize, blank: u8, side: u8) {
        let low = if blank == b'-' { b'1' } else { b'0' };
        self.set(at, [low, b'0' + side - low, blank]);
    }

    fn set(&mut self, at: usize, [low, span, other]: [u8; 3]) {
        let (vector, lane) = (&mut self.vectors[at / LANES], at % LANES);
        (vector.low[lane], vector.span[lane], vector.other[lane]) = (low, span, other);
    }

    #[inline(always)]
    fn split<'t>(&self, text: &'t [u8], is_checked: bool) -> Option<(&'t [u8], &'t [u8])> {
        let parts = text.split_at_checked(self.len)?;
        let matches = || match text.len() >= LANES * self.vectors.len() {
            true => self.matches(text),
            false => self.matches_at_end(text),
        };
        (!is_checked || matches()).then_some(parts)
    }

    #[cold]
    fn matches_at_end(&self, text: &[u8]) -> bool {
        self.matches(&[text, &[0; LANES]].concat())
    }

    /// Without a branch, so that it compiles to vector code.
    #[inline(always)]
    fn matches(&self, text: &[u8]) -> bool {
        let mut misfits = [0; LANES];
        for (Vector { low, span, other }, bytes) in
            self.vectors.iter().zip(text.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                let excess = bytes[lane].wrapping_sub(low[lane]).saturating_sub(span[lane]);
                misfits[lane] |= excess.min(bytes[lane] ^ other[lane]);
            }
        }
        misfits == [0; LANES]
    }
}
