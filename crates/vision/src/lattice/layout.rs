//! A lattice: where its cells are, and what its heavy lines enclose.

use std::ops::Range;

use givens_core::grid::Cell;
use kurbo::{Affine, Point, Rect};

use crate::geometry::{Axis, Span, Turn};
use crate::pixels::filling;

/// How far a cell may lie from where three neighbours put it, and from each neighbour, in cells.
const MAX_SKEW: f64 = 0.22;
const STEPS: Range<f64> = 0.75..1.55;

#[derive(Clone)]
pub(crate) struct Lattice {
    /// The insides of the columns, and of the rows.
    pub(crate) spans: [Vec<Span>; 2],
    pub(crate) walls: Walls,
    /// The page or the crop through which it is seen.
    pub(crate) window: Rect,
    /// If it was found in pixels, where each cell lies. Those of a tilted lattice overlap in `spans`.
    pub(crate) mesh: Vec<Affine>,
    /// Whether only its boxes were seen, which may be any table of three by three.
    pub(crate) is_inferred: bool,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Walls {
    /// Boxes of this width and height.
    Boxes(u8, u8),
    /// All lines are alike.
    None,
    /// The region of each cell, from 0, as in a jigsaw.
    Regions(Vec<u8>),
    Irregular,
    /// Grids that share boxes, as those of a samurai do. It says of each cell whether it is in any.
    Overlapping(Vec<bool>),
    /// Boxes of this width and height, in too few rows or columns. On each axis, whether they show
    /// that it is the first ones that are missing.
    Part(u8, u8, [bool; 2]),
}

impl Walls {
    /// Whether the place with this index is a cell, and no gap between overlapping grids.
    pub(crate) fn has_cell(&self, index: usize) -> bool {
        if let Self::Overlapping(has_cell) = self { has_cell[index] } else { true }
    }
}

impl Lattice {
    pub(crate) fn columns(&self) -> usize {
        self.spans[0].len()
    }

    pub(crate) fn rows(&self) -> usize {
        self.spans[1].len()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.columns() * self.rows()
    }

    /// The inside of a cell, by its index in reading order.
    pub(crate) fn cell(&self, index: usize) -> Rect {
        Axis::X.rect(self.spans[0][index % self.columns()], self.spans[1][index / self.columns()])
    }

    /// The top left cell of each of its grids, once it is set upright by `turn`.
    pub(crate) fn grids(&self, turn: Turn) -> Vec<Cell> {
        let Walls::Overlapping(has_cell) = &self.walls else { return vec![Cell::new(0, 0)] };
        let has_cell = turn.upright(has_cell, self.columns());
        let columns = if turn.is_sideways() { self.rows() } else { self.columns() };
        let starts = |count: usize| (0..count.saturating_sub(8)).step_by(3);
        let corners = starts(has_cell.len() / columns)
            .flat_map(|row| starts(columns).map(move |column| (row, column)));
        let is_grid = |&(row, column): &(usize, usize)| {
            (0..81).all(|at| has_cell[(row + at / 9) * columns + column + at % 9])
        };
        corners.filter(is_grid).map(|(row, column)| Cell::new(row as u8, column as u8)).collect()
    }

    pub(crate) fn is_pictured(&self) -> bool {
        !self.mesh.is_empty()
    }

    /// The transform that places a cell on the page.
    pub(crate) fn placed(&self, index: usize) -> Affine {
        self.mesh.get(index).copied().unwrap_or_else(|| filling(self.cell(index)))
    }

    /// Whether a cell of a mesh is out of step with its neighbours, as one is that took a crease or
    /// a digit for its line. It may then show its neighbour's digit, or none.
    pub(crate) fn is_astray(&self, index: usize) -> bool {
        let (column, row) = (index % self.columns(), index / self.columns());
        let at = |across: isize, down: isize| {
            let column = column.checked_add_signed(across).filter(|&at| at < self.columns())?;
            let index = row.checked_add_signed(down)? * self.columns() + column;
            self.mesh.get(index).copied().filter(|_| self.walls.has_cell(index))
        };
        let Some(own) = at(0, 0) else { return false };
        let in_cells = |cell: Affine| (own.inverse() * cell).translation();
        // However a page bends, four cells that meet make nearly a parallelogram.
        let is_askew = |[across, down]: [isize; 2]| {
            let [beside, above, between] =
                [at(across, 0)?, at(0, down)?, at(across, down)?].map(in_cells);
            Some((beside + above - between).length() > MAX_SKEW)
        };
        let is_apart = |[across, down]: [isize; 2]| {
            Some(!STEPS.contains(&in_cells(at(across, down)?).length()))
        };
        [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter_map(is_askew).any(|is| is)
            || [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().filter_map(is_apart).any(|is| is)
    }

    /// The row or column of cells that would lie just before it on `axis`, or just after it.
    pub(crate) fn margin(&self, axis: Axis, is_before: bool) -> Self {
        let (edge, pitch) = (axis.span(self.bounds()), self.pitch());
        let mut margin = Self { walls: Walls::None, ..self.clone() };
        let (band, line, way) = match is_before {
            true => (Span::new(edge.start - 1.1 * pitch, edge.start - 0.1 * pitch), 0, -1.1),
            false => (
                Span::new(edge.end + 0.1 * pitch, edge.end + 1.1 * pitch),
                self.spans[axis as usize].len() - 1,
                1.1,
            ),
        };
        margin.spans[axis as usize] = vec![band];
        let outward = Affine::translate(if axis == Axis::X { (way, 0.0) } else { (0.0, way) });
        let is_outer =
            |index: usize| [index % self.columns(), index / self.columns()][axis as usize] == line;
        margin.mesh = (0..self.mesh.len())
            .filter(|&index| is_outer(index))
            .map(|index| self.mesh[index] * outward)
            .collect();
        margin
    }

    /// The index of the cell that has `point` inside it.
    pub(crate) fn cell_at(&self, point: Point) -> Option<usize> {
        let line = |spans: &[Span], at: f64| {
            spans.iter().position(|span| span.start <= at && at <= span.end)
        };
        Some(line(&self.spans[1], point.y)? * self.columns() + line(&self.spans[0], point.x)?)
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.cell(0).union(self.cell(self.cell_count() - 1))
    }

    /// The shorter side of a cell, with its share of the lines.
    pub(crate) fn pitch(&self) -> f64 {
        let bounds = self.bounds();
        (bounds.width() / self.columns() as f64).min(bounds.height() / self.rows() as f64)
    }

    pub(crate) fn visible(&self) -> Rect {
        self.bounds().intersect(self.window)
    }

    /// Adds the rows and columns that a part lacks, if they would lie beyond its window. Some
    /// programs leave out what falls off the page.
    pub(super) fn completed(self) -> Self {
        let Walls::Part(width, height, lacks_first) = self.walls else { return self };
        let mut whole = Self { walls: Walls::Boxes(width, height), ..self.clone() };
        for (axis, period) in [(Axis::X, width), (Axis::Y, height)] {
            let (spans, window) = (&mut whole.spans[axis as usize], axis.span(self.window));
            let (own, count) = (axis.span(self.bounds()), spans.len());
            let pitch = own.len() / count as f64;
            let reaches = [own.start - pitch < window.start, own.end + pitch > window.end];
            let is_first =
                lacks_first[axis as usize] || count % usize::from(period) == 0 && !reaches[1];
            while spans.len() < usize::from(width * height) {
                if !reaches[usize::from(!is_first)] {
                    return self;
                }
                let (at, next_to, step) = if is_first {
                    (0, spans[0], -pitch)
                } else {
                    (spans.len(), spans[spans.len() - 1], pitch)
                };
                spans.insert(at, Span::new(next_to.start + step, next_to.end + step));
            }
        }
        if self.is_pictured() {
            whole.mesh = (0..whole.cell_count()).map(|index| filling(whole.cell(index))).collect();
        }
        // What shows of the first missing cell has lost its rule, and is not read.
        Self { window: self.window.intersect(self.bounds().inset(0.02 * self.pitch())), ..whole }
    }

    /// Whether its window hides more than its frame.
    pub(crate) fn is_cut(&self) -> bool {
        let is_beyond = |index: usize, reach: f64| {
            !self
                .window
                .contains_rect(self.placed(index).transform_rect_bbox(Rect::ZERO.inset(reach)))
        };
        let (columns, count) = (self.columns(), self.cell_count());
        // A mark may draw a few cells of a mesh over the edge of their picture, but a cut takes a corner.
        let is_mesh_cut = || {
            [0, columns - 1, count - columns, count - 1].into_iter().any(|at| is_beyond(at, 0.3))
                || 2 * (0..count).filter(|&at| is_beyond(at, 0.43)).count()
                    > columns.min(self.rows())
        };
        !self.window.contains_rect(self.bounds().inset(-0.05 * self.pitch()))
            && (!self.is_pictured() || is_mesh_cut())
    }
}
