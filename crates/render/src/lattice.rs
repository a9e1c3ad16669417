//! Where the lines and the cells of a drawn grid lie.

use givens_core::grid::Cell;
use tiny_skia::{Point, Rect};

/// The rules that cross one axis: where each begins, and its width.
pub(crate) struct GridLines(pub(crate) Vec<(f32, f32)>);

impl GridLines {
    /// The ends of the white space after rule `index`.
    pub(crate) fn gap(&self, index: u8) -> (f32, f32) {
        let (start, width) = self.0[usize::from(index)];
        (start + width, self.0[usize::from(index) + 1].0)
    }

    pub(crate) fn middle(&self, index: u8) -> f32 {
        let (start, end) = self.gap(index);
        start.midpoint(end)
    }

    /// The centre line of rule `index`.
    fn line(&self, index: u8) -> f32 {
        let (start, width) = self.0[usize::from(index)];
        start + width / 2.0
    }

    /// The centre line, the width and the two ends of each unbroken stretch of these rules. They run
    /// through grids of this `side`, which start at `corners`: a rule of these, and one of those `crossing`.
    pub(crate) fn stretches(
        &self,
        crossing: &Self,
        corners: &[(u8, u8)],
        side: u8,
    ) -> Vec<(f32, f32, [f32; 2])> {
        let mut stretches = Vec::new();
        for (index, &(start, width)) in (0..).zip(&self.0) {
            let reached =
                corners.iter().filter(|(first, _)| (*first..=first + side).contains(&index));
            let mut firsts = Vec::from_iter(reached.map(|&(_, first)| usize::from(first)));
            firsts.sort_unstable();
            for run in firsts.chunk_by(|a, b| b - a <= side.into()) {
                let (last, last_width) = crossing.0[run[run.len() - 1] + usize::from(side)];
                stretches.push((
                    start + width / 2.0,
                    width,
                    [crossing.0[run[0]].0, last + last_width],
                ));
            }
        }
        stretches
    }
}

pub(crate) struct Lattice {
    pub(crate) across: GridLines,
    pub(crate) down: GridLines,
    /// The side of a cell.
    pub(crate) cell: f32,
    /// The widths of the rule between two cells, and of that round a box.
    pub(crate) light: f32,
    pub(crate) heavy: f32,
}

impl Lattice {
    pub(crate) fn centre(&self, cell: Cell) -> Point {
        Point::from_xy(self.across.middle(cell.column), self.down.middle(cell.row))
    }

    /// The top left corner of `cell`, which may be one beyond the last row or column.
    pub(crate) fn corner(&self, cell: Cell) -> Point {
        Point::from_xy(self.across.line(cell.column), self.down.line(cell.row))
    }

    /// The white space of `cell`.
    pub(crate) fn inside(&self, cell: Cell) -> Option<Rect> {
        let ((left, right), (top, bottom)) =
            (self.across.gap(cell.column), self.down.gap(cell.row));
        Rect::from_ltrb(left, top, right, bottom)
    }

    /// `point`, moved right and down by so many cells.
    pub(crate) fn shifted(&self, point: Point, right: f32, down: f32) -> Point {
        Point::from_xy(point.x + right * self.cell, point.y + down * self.cell)
    }
}
