//! Which lines make one block.

use super::frame::Frame;
use super::reading::{RowCount, commonest};
use crate::cells::is_bar;
use crate::text::{Kind, Line, Row, Scanner, Style};

/// The most lines of a block that are held at once.
pub(super) const WINDOW: usize = 1024;

/// The most lines that are looked at to learn whether a block goes on after a gap.
const LOOKAHEAD: usize = 64;

/// The size of a block.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) lines: usize,
    /// The width of its first row that is surely one.
    width: usize,
    pub(super) count: RowCount,
}

impl Extent {
    /// The block that starts with the next line, which is a row. Leaves up to [`WINDOW`] of its lines
    /// ahead in the scanner.
    pub(super) fn gather(scanner: &mut Scanner) -> Self {
        let mut growth = Growth::default();
        let mut lines = 0;
        while let Some(more) = growth.grow(scanner, lines) {
            lines += more;
            if lines >= WINDOW {
                let mut scout = scanner.fork(lines);
                while let Some(more) = growth.grow(&mut scout, 0) {
                    scout.advance(more);
                    lines += more;
                }
                break;
            }
        }
        Self { lines, width: growth.width, count: growth.count }
    }

    /// What is left of the block after its first `lines`.
    pub(super) fn after(mut self, lines: &[Line]) -> Self {
        self.lines -= lines.len();
        for row in lines.iter().filter_map(Line::row) {
            let own = count_of(row, self.width);
            self.count.rows = self.count.rows.saturating_sub(own.rows);
            self.count.strokes = self.count.strokes.saturating_sub(own.strokes);
        }
        if self.lines == 0 { Self { count: RowCount::default(), ..self } } else { self }
    }
}

fn count_of(row: &Row, width: usize) -> RowCount {
    let is_stroke = row.style == Style::Strokes;
    let has_width = width == 0 || row.width.abs_diff(width) <= 1;
    RowCount { rows: usize::from(!is_stroke), strokes: usize::from(is_stroke && has_width) }
}

/// What decides whether two neighbouring rows belong together.
#[derive(Clone, Copy)]
struct Outline {
    is_cells: bool,
    is_empty: bool,
    /// Whether it may be a number that titles a grid.
    is_short: bool,
    width: usize,
    /// Its width, or where spaces between bars may be cells too, its length.
    reach: usize,
}

impl Outline {
    fn of(row: &Row) -> Self {
        let is_cells = row.style == Style::Cells;
        let is_barred = row.width < 9 && !is_cells && row.text.contains(is_bar);
        Self {
            is_cells,
            is_empty: is_cells && row.marks.is_empty(),
            is_short: row.style == Style::Written && row.width < 8 && !is_barred,
            width: row.width,
            reach: if is_barred { row.text.len() } else { row.width },
        }
    }

    fn is_parted_from(self, other: Self) -> bool {
        let parts =
            |a: Self, b: Self| a.is_empty && !b.is_cells || a.is_short && a.width + 2 < b.reach;
        parts(self, other) || parts(other, self)
    }
}

#[derive(Default)]
struct Growth {
    last: Option<Outline>,
    width: usize,
    widest: usize,
    count: RowCount,
    has_dots: bool,
    has_strokes: bool,
    /// The side of the grids and the narrowest gap, once the block has gone on after one.
    banding: Option<(usize, usize)>,
}

impl Growth {
    /// How many lines from `at` on join the block, if any do.
    fn grow(&mut self, scanner: &mut Scanner, at: usize) -> Option<usize> {
        let line = scanner.peek(at)?;
        match &line.kind {
            Kind::Divider => Some(1),
            Kind::Row(row)
                if self.last.is_none_or(|last| !last.is_parted_from(Outline::of(row))) =>
            {
                self.add(row);
                Some(1)
            }
            // Most blocks are whole when their rows end.
            _ if self.banding.is_none() && self.rows(self.count) >= self.widest.max(6) => None,
            Kind::Blank => self.bridge_gap(scanner, at),
            Kind::Prose(_) | Kind::Row(_) | Kind::Comment(..)
                if self.last.is_some_and(|last| !last.is_cells) =>
            {
                self.bridge_garbled_row(scanner, at)
            }
            _ => None,
        }
    }

    fn add(&mut self, row: &Row) {
        self.last = Some(Outline::of(row));
        if row.is_sure() {
            self.width = if self.width == 0 { row.width } else { self.width };
            self.has_dots |= row.has_dots;
            self.has_strokes |= row.has_strokes;
        }
        self.widest = self.widest.max(row.width);
        let own = count_of(row, self.width);
        self.count.rows += own.rows;
        self.count.strokes += own.strokes;
    }

    /// The rows in `count`. Where the blanks are dots, `---------` is a divider and no row.
    fn rows(&self, count: RowCount) -> usize {
        count.rows + if self.has_dots && !self.has_strokes { 0 } else { count.strokes }
    }

    /// The bands of a grid may have empty lines between them. So may each of its rows.
    fn bridge_gap(&mut self, scanner: &mut Scanner, at: usize) -> Option<usize> {
        let are_strokes_dividers = self.has_dots && !self.has_strokes;
        let is_gap = |line: &Line| match &line.kind {
            Kind::Row(row) => row.style == Style::Strokes && are_strokes_dividers,
            kind => matches!(kind, Kind::Blank | Kind::Divider),
        };
        let start = (at..at + LOOKAHEAD).find(|&index| !scanner.peek(index).is_some_and(is_gap))?;
        let is_blank = |line: &&Line| matches!(line.kind, Kind::Blank);
        let gap = scanner.ahead().get(at..start)?.iter().filter(is_blank).count();
        let (side, narrowest) = match self.banding {
            Some(banding) => banding,
            None => (self.first_side(scanner, at)?, gap),
        };
        let have = self.rows(self.count);
        let (end, height) = self.paragraph(scanner, start, side)?;
        let is_band = |rows: usize| rows <= side / 2 + 1;
        let goes_on = match self.banding {
            _ if have + height == side => true,
            // The lower band of a 4x4 grid may touch the upper band of the next.
            _ if (side, have % side, height) == (4, 2, 4) => true,
            None => have < side && is_band(have) && is_band(height),
            // Bands that follow each other evenly are counted together, since a lost row would
            // shift all the grids after it.
            Some(_) => {
                (is_band(height) || have % side + height > side && height < side)
                    && (gap <= narrowest || have + 1 < side)
            }
        };
        goes_on.then(|| {
            self.banding = Some((side, gap.min(narrowest)));
            self.take(&scanner.ahead()[at..end])
        })
    }

    /// A line that is no row stands for one, if the rows round it are just one short of a grid.
    fn bridge_garbled_row(&mut self, scanner: &mut Scanner, at: usize) -> Option<usize> {
        let side = self.banding.map(|(side, _)| side).or_else(|| self.first_side(scanner, at))?;
        let (end, height) = self.paragraph(scanner, at + 1, side)?;
        let above = self.rows(self.count) % side;
        let is_row = above > 0 && above + 1 + height == side;
        is_row.then(|| {
            self.count.rows += 1;
            self.take(&scanner.ahead()[at + 1..end]) + 1
        })
    }

    fn take(&mut self, lines: &[Line]) -> usize {
        lines.iter().filter_map(Line::row).for_each(|row| self.add(row));
        lines.len()
    }

    /// The side of the grid that the first `end` lines begin, if they may be less than all of it.
    fn first_side(&self, scanner: &Scanner, end: usize) -> Option<usize> {
        let lines = scanner.ahead().get(..end).filter(|_| (1..LOOKAHEAD).contains(&end))?;
        let side = side_of(lines, scanner)?;
        let rows = || lines.iter().filter_map(Line::row);
        // Not a list of 4x4 puzzles, nor a 4x4 grid in a wider sheet.
        let is_small = rows().all(|row| row.highest <= 4)
            && (side > 14 && rows().count() == 1 && scanner.options.side() != Some(side)
                || rows().count() >= 4 && rows().all(|row| row.style == Style::Cells));
        let is_sheet =
            rows().any(|row| row.is_open || row.style == Style::Cells && self.count.rows > 5);
        (side > 0 && !is_small && !is_sheet).then_some(side)
    }

    /// The end of the rows that start at `start`, and their number, if they suit a grid of `side`.
    fn paragraph(
        &self,
        scanner: &mut Scanner,
        start: usize,
        side: usize,
    ) -> Option<(usize, usize)> {
        let mut last = None;
        let mut goes_on = |line: &Line| match line.row().map(Outline::of) {
            Some(row) => last.replace(row).is_none_or(|last: Outline| !last.is_parted_from(row)),
            None => matches!(line.kind, Kind::Divider),
        };
        let end = (start..start + LOOKAHEAD)
            .find(|&index| !scanner.peek(index).is_some_and(&mut goes_on))?;
        let lines = scanner.ahead().get(start..end)?;
        let counts = lines.iter().filter_map(Line::row).map(|row| count_of(row, side));
        let height = counts.map(|count| self.rows(count)).sum();
        let slack = usize::from(height <= 2 || self.count.rows <= 2);
        // A line under a title is no row of the grid that follows with another blank.
        let were_dividers =
            self.count.rows == 0 && lines.iter().filter_map(Line::row).any(|row| row.has_dots);
        // Of grids that stand side by side, the last row may have fewer.
        let width = side_of(lines, scanner)?;
        let is_as_last =
            self.banding.is_some() && self.last.is_some_and(|last| last.width == width);
        let fits = (width.abs_diff(side) <= slack || is_as_last) && height > 0 && !were_dividers;
        fits.then_some((end, height))
    }
}

fn side_of(lines: &[Line], scanner: &Scanner) -> Option<usize> {
    let rows = lines.iter().filter_map(Line::row);
    let width = |sure: bool| {
        commonest(rows.clone().filter(move |row| row.is_sure() == sure).map(|row| row.width))
    };
    Frame::of(rows.clone(), scanner.options)
        .map(|frame| frame.side)
        .or_else(|| width(true))
        .or_else(|| width(false))
}
