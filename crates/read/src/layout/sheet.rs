//! A block of cells as a lattice sees it, and the place of one grid among its empty cells.

use std::ops::Range;

use givens_core::grid::bits;

use super::axis::{Axis, Slot};
use super::reading::{
    Block, Candidate, Digits, commonest, has_repeats, has_repeats_in_lines, is_ruler, not_square,
    usual_box,
};
use crate::alphabet::Mark;
use crate::messages::{LayoutFault, Note};
use crate::text::Row;

/// Stands for the end of a workbook's sheet, which has none.
const FAR: usize = usize::MAX / 2;

#[derive(Clone)]
pub(super) struct Sheet<'b> {
    pub(super) block: Block<'b>,
    /// Each with the index of its line.
    pub(super) rows: Vec<(usize, &'b Row<'b>)>,
    /// The first row and column that hold no headings.
    pub(super) origin: (usize, usize),
    /// Rows that hold only the numbers of the grids below them, in order.
    pub(super) title_rows: Vec<usize>,
    /// The number of cells in a row, unless they go on to the right.
    pub(super) width: Option<usize>,
}

impl<'b> Sheet<'b> {
    pub(super) fn of(block: Block<'b>, rows: Vec<(usize, &'b Row<'b>)>) -> Self {
        let filled = || rows.iter().map(|&(_, row)| row).filter(|row| !row.marks.is_empty());
        let width = commonest(filled().map(|row| row.width));
        // Some programs leave out the empty cells at the end of each row.
        let is_trimmed = filled()
            .all(|row| row.left + row.marks.len() == row.width && !row.has_dots)
            && filled().filter(|row| Some(row.width) != width).count() > 1;
        let width = width.filter(|_| !is_trimmed && !filled().any(|row| row.is_open));
        let mut sheet = Self { block, rows, origin: (0, 0), title_rows: Vec::new(), width };
        sheet.pass_rulers();
        sheet
    }

    /// Moves the origin past the headings of a single grid's columns and rows.
    fn pass_rulers(&mut self) {
        let span = self.row_axis().span();
        let Some(&(_, first)) = self.rows.get(span.start) else { return };
        let headings = first.filled().map(|(_, mark)| mark);
        let count = headings.clone().count();
        // A row or a column of digits from 1 may be part of a full grid.
        let is_no_digit = |mark: Mark| mark.value() != 1;
        let is_too_long = span.len() == count + 1 && count != 8;
        if is_ruler(headings.clone())
            && (is_too_long
                || span.len() > 1 && count < 10 && headings.take(1).all(|mark| mark.value() == 10))
        {
            self.origin.0 = span.start + 1;
        }
        let (span, columns) = (self.row_axis().span(), self.column_axis().span());
        let labels = self.rows[span.clone()].iter().map(|(_, row)| row.at(columns.start));
        let is_too_wide = columns.len() == span.len() + 1 && span.len() != 8;
        if is_ruler(labels.clone())
            && (is_too_wide
                || span.len() < 10 && self.origin.0 > 0 && labels.take(1).all(is_no_digit))
        {
            self.origin.1 = columns.start + 1;
        }
    }

    /// The columns and marks of row `at` that are no headings, empty ones too.
    fn marks(&self, at: usize) -> impl Iterator<Item = (usize, Mark)> + Clone + use<'b> {
        let is_heading = at < self.origin.0 || self.title_rows.binary_search(&at).is_ok();
        let row = self.rows.get(at).filter(|_| !is_heading);
        let (left, marks) = row.map_or((0, &[][..]), |&(_, row)| (row.left, &row.marks[..]));
        let headings = self.origin.1.saturating_sub(left).min(marks.len());
        (left + headings..).zip(marks[headings..].iter().copied())
    }

    /// The columns and marks of row `at` that may belong to a grid.
    pub(super) fn filled(
        &self,
        at: usize,
    ) -> impl Iterator<Item = (usize, Mark)> + Clone + use<'b> {
        self.marks(at).filter(|(_, mark)| mark.shows_grid())
    }

    pub(super) fn digits(&self) -> Digits {
        Digits::of((0..self.rows.len()).flat_map(|at| self.marks(at)).map(|(_, mark)| mark))
    }

    pub(super) fn row_axis(&self) -> Axis {
        let goes_down = self.block.is_last && self.rows.iter().any(|(_, row)| row.is_open);
        let filled = (0..self.rows.len()).filter(|&at| self.filled(at).next().is_some());
        let mut axis =
            Axis::new(filled, self.origin.0..if goes_down { FAR } else { self.rows.len() });
        axis.below = self.block.below.rows;
        axis
    }

    pub(super) fn column_axis(&self) -> Axis {
        // A row that has lost or gained a comma shows nothing.
        let rows = (0..self.rows.len())
            .filter(|&at| self.width.is_none_or(|width| self.rows[at].1.width == width));
        // Nearly every column is among the first 64, and those need no sorting.
        let (mut near, mut far) = (0_u64, Vec::new());
        rows.flat_map(|at| self.marks(at)).for_each(|(column, mark)| match column {
            ..64 => near |= u64::from(mark.shows_grid()) << column,
            _ => far.extend(mark.shows_grid().then_some(column)),
        });
        far.sort_unstable();
        let columns = bits(near).map(usize::from).chain(far);
        Axis::new(columns, self.origin.1..self.width.unwrap_or(FAR))
    }

    /// The marks that are written in these rows and columns.
    pub(super) fn within(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> impl Iterator<Item = Mark> + Clone {
        self.rows[rows].iter().flat_map(move |(_, row)| {
            let columns = columns.start.max(row.left)..columns.end.min(row.left + row.marks.len());
            columns.map(|column| row.at(column)).filter(|&mark| mark != Mark::EMPTY)
        })
    }

    /// The grid in these slots. `hint` is where the sheet's last block had it.
    pub(super) fn grid(
        &self,
        side: usize,
        rows: &Slot,
        columns: &Slot,
        hint: [Option<usize>; 2],
    ) -> Candidate {
        let (height, width) = (rows.filled.len(), columns.filled.len());
        let written = self.within(rows.filled.clone(), columns.filled.clone());
        // Where no cell is empty, no edge is either.
        let is_short = height.min(width) < side && written.clone().count() == height * width;
        let fault = if is_short || rows.is_faulty() || columns.is_faulty() {
            let fits = |length: usize| (side - side / 3..=side).contains(&length);
            let is_cramped = !is_short && fits(height) && fits(width);
            let width = if columns.is_faulty() || is_short { width } else { side };
            if is_cramped {
                LayoutFault::AmbiguousPosition
            } else {
                not_square(height, width, side)
            }
        } else {
            match self.place(side, rows, columns, hint) {
                Some((corner, note)) => {
                    return Candidate { note, ..self.cut_out(side, rows, columns, corner) };
                }
                None => LayoutFault::AmbiguousPosition,
            }
        };
        let mut grid = Candidate {
            side,
            marks: written.collect(),
            columns: columns.filled.clone(),
            ..Candidate::default()
        };
        grid.marks.resize(grid.marks.len().max((height * width).min(4 * side * side)), Mark::EMPTY);
        grid.rows.extend(self.rows[rows.filled.clone()].iter().map(|&(index, _)| index));
        grid.spoil(grid.rows[0], fault);
        grid
    }

    /// The top left corner of a grid, and a note if that had to be assumed.
    fn place(
        &self,
        side: usize,
        rows: &Slot,
        columns: &Slot,
        hint: [Option<usize>; 2],
    ) -> Option<((usize, usize), Option<Note>)> {
        let corners = |tops: Range<usize>, lefts: Range<usize>| {
            tops.flat_map(move |top| lefts.clone().map(move |left| (top, left)))
        };
        let all = corners(rows.starts.clone(), columns.starts.clone());
        if rows.starts.len() == 1 && columns.starts.len() == 1 {
            return Some(((rows.starts.start, columns.starts.start), None));
        }
        // A grid that is shifted by a row mostly has a digit twice in some box.
        let is_clean = |&corner: &(usize, usize)| {
            let marks = self.cut_out(side, rows, columns, corner).marks;
            let (width, height) = usual_box(side).unwrap_or((side, 1));
            !has_repeats(&marks, side, |row, column| row / height * height + column / width)
                && !has_repeats_in_lines(&marks, side)
        };
        let unless_belied = |corner| {
            (is_clean(&corner) || !all.clone().any(|other| is_clean(&other))).then_some(corner)
        };

        // The other grids of the sheet show its layout.
        let expected = |slot: &Slot, hint: Option<usize>| {
            let start = slot.in_step.or(hint).filter(|start| slot.starts.contains(start));
            start.map_or(slot.starts.clone(), |start| start..start + 1)
        };
        let (tops, lefts) = (expected(rows, hint[0]), expected(columns, hint[1]));
        if tops.len() == 1 && lefts.len() == 1 {
            return Some((unless_belied((tops.start, lefts.start))?, None));
        }
        if self.block.is_first && (tops.start, lefts.start) == (0, 0) {
            let note = Note::TakenFromCorner;
            return Some((unless_belied((0, 0))?, Some(note)));
        }
        let mut clean = corners(tops.clone(), lefts.clone()).filter(is_clean);
        let (top, left) = clean.next().filter(|_| clean.next().is_none())?;
        let is_flush = (tops.len() == 1 || top == self.origin.0 || top + side >= self.rows.len())
            && (lefts.len() == 1 || left == self.origin.1 || Some(left + side) == self.width);
        let note = Note::TakenByBoxes;
        is_flush.then_some(((top, left), Some(note)))
    }

    fn cut_out(
        &self,
        side: usize,
        rows: &Slot,
        columns: &Slot,
        (top, left): (usize, usize),
    ) -> Candidate {
        let columns = columns.rows(left, side);
        let right = columns.clone().last().map_or(left, |last| last + 1);
        let marks = vec![Mark::EMPTY; side * side];
        let mut grid = Candidate { side, marks, columns: left..right, ..Candidate::default() };
        for (at, cells) in rows.rows(top, side).zip(grid.marks.chunks_mut(side)) {
            // A workbook stores no rows below its last filled one.
            let Some(&(index, row)) = self.rows.get(at) else { break };
            grid.rows.push(index);
            if self.title_rows.binary_search(&at).is_err() {
                cells.iter_mut().zip(columns.clone()).for_each(|(cell, at)| *cell = row.at(at));
            }
        }
        grid
    }
}
