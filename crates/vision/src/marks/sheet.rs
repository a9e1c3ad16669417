//! A grid and its margin, straightened, with a record of the ink that is explained.
//!
//! Lengths are in cells, from the top left corner of the grid. Ink runs from 0 for the ground of its
//! cell to 1 for the darkest print.

use std::ops::Range;

use givens_core::grid::Cell;
use kurbo::{Point, Rect};

use crate::bitmap::Bitmap;
use crate::scene::Glyph;

/// The pixels of a cell's side. The margin is one cell wide.
pub(super) const PIXELS: usize = 64;
pub(super) const PIXEL: f64 = 1.0 / PIXELS as f64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plane {
    /// All that is printed.
    Printed,
    Ruleless,
    /// Without the lines that were lifted, too.
    Ink,
    /// Without what is hidden, too.
    Open,
}

pub(super) struct Sheet<'a> {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// Row by row, the tone of each cell's ground. A gap between overlapping grids has none.
    pub(super) grounds: Vec<Option<u8>>,
    /// The cells whose middles show something lighter than their ground.
    pub(super) pale: Vec<Cell>,
    /// The side of one pixel of the source.
    pub(super) blur: f64,
    /// Weaker ink is the grain of the paper.
    pub(super) faint: f32,
    /// The glyphs that were not painted, and that no mark has taken yet.
    pub(super) typed: Vec<(Rect, &'a Glyph)>,
    pub(super) printed: Bitmap,
    pub(super) ruleless: Bitmap,
    pub(super) ink: Bitmap,
    /// The pixels that a rule or a mark covers, so that they tell nothing of any other.
    pub(super) hidden: Vec<bool>,
}

pub(super) fn middle(cell: Cell) -> Point {
    Point::new(f64::from(cell.column) + 0.5, f64::from(cell.row) + 0.5)
}

/// A part of `cell`, given from its top left corner.
pub(super) fn within(cell: Cell, part: Rect) -> Rect {
    part + (middle(cell) - Point::new(0.5, 0.5))
}

/// The middle of a pixel.
pub(super) fn point(x: usize, y: usize) -> Point {
    Point::new((x as f64 + 0.5) * PIXEL - 1.0, (y as f64 + 0.5) * PIXEL - 1.0)
}

/// The values from `from` to `to`, at most `step` apart.
pub(super) fn steps(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> + Clone {
    let count = ((to - from) / step - 1e-6).ceil().max(1.0);
    (0..=count as usize).map(move |at| from + (to - from) * at as f64 / count)
}

impl Sheet<'_> {
    /// The cells of the grid, in reading order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let cell = |at: usize| Cell::new((at / self.columns) as u8, (at % self.columns) as u8);
        (0..self.grounds.len()).filter(|&at| self.grounds[at].is_some()).map(cell).collect()
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.columns + usize::from(cell.column)
    }

    pub(super) fn ground(&self, cell: Cell) -> u8 {
        self.grounds[self.index(cell)].unwrap_or_default()
    }

    /// The cell so many rows down and columns to the right, if there is one.
    pub(super) fn beside(&self, cell: Cell, [down, right]: [i8; 2]) -> Option<Cell> {
        let next =
            Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
        let is_inside =
            usize::from(next.row) < self.rows && usize::from(next.column) < self.columns;
        (is_inside && self.grounds[self.index(next)].is_some()).then_some(next)
    }

    /// The columns and the rows of the pixels whose middles lie in `rect`.
    pub(super) fn pixels(&self, rect: Rect) -> [Range<usize>; 2] {
        let line = |at: f64, count: usize| (((at + 1.0) / PIXEL).round() as usize).min(count);
        let range = |from, to, count| line(from, count)..line(to, count).max(line(from, count));
        [range(rect.x0, rect.x1, self.ink.width), range(rect.y0, rect.y1, self.ink.height)]
    }

    /// The index and the middle of each pixel in `rect`.
    pub(super) fn each(&self, rect: Rect) -> impl Iterator<Item = (usize, Point)> + use<> {
        let ([columns, rows], width) = (self.pixels(rect), self.ink.width);
        rows.flat_map(move |y| columns.clone().map(move |x| (y * width + x, point(x, y))))
    }

    #[inline]
    pub(super) fn pixel(&self, plane: Plane, index: usize) -> f32 {
        match plane {
            Plane::Printed => f32::from(self.printed.pixels[index]) / 255.0,
            Plane::Ruleless => f32::from(self.ruleless.pixels[index]) / 255.0,
            Plane::Open if self.hidden[index] => 0.0,
            _ => f32::from(self.ink.pixels[index]) / 255.0,
        }
    }

    #[inline]
    pub(super) fn at(&self, plane: Plane, at: Point) -> f32 {
        let [x, y] = [at.x, at.y].map(|at| ((at + 1.0) / PIXEL - 0.5) as f32);
        match plane {
            Plane::Printed => self.printed.between(x, y) / 255.0,
            Plane::Ruleless => self.ruleless.between(x, y) / 255.0,
            Plane::Open if self.is_hidden(at) => 0.0,
            _ => self.ink.between(x, y) / 255.0,
        }
    }

    #[inline]
    pub(super) fn is_hidden(&self, at: Point) -> bool {
        let line = |at: f64, count: usize| (((at + 1.0) / PIXEL) as usize).min(count - 1);
        self.hidden[line(at.y, self.ink.height) * self.ink.width + line(at.x, self.ink.width)]
    }

    pub(super) fn hide(&mut self, rect: Rect) {
        self.hide_where(rect, |_| true);
    }

    pub(super) fn hide_where(&mut self, rect: Rect, is_covered: impl Fn(Point) -> bool) {
        for (index, at) in self.each(rect) {
            self.hidden[index] |= is_covered(at);
        }
    }

    /// The strongest ink in `rect`.
    pub(super) fn peak(&self, plane: Plane, rect: Rect) -> f32 {
        self.each(rect).map(|(index, _)| self.pixel(plane, index)).fold(0.0, f32::max)
    }
}
