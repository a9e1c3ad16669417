//! Groups cells of one size that stand side by side.

use kurbo::{Affine, Rect};

use crate::geometry::{Axis, Span, chains, linked_sets, quantile, sort_by};

/// The side of the smallest cell, in points or pixels.
pub(super) const LEAST_CELL: f64 = 4.0;
/// The widest gap between two cells, as a share of a cell. Some designs set their boxes apart.
const WIDEST_GAP: f64 = 0.5;

/// Cells in rows and columns. It may hold several grids, and have holes.
pub(super) struct Table {
    /// The insides of the columns, and of the rows.
    pub(super) spans: [Vec<Span>; 2],
    /// Whether each cell was found.
    pub(super) has_cell: Vec<bool>,
    /// If it was found in pixels, where each cell lies.
    pub(super) mesh: Vec<Affine>,
}

impl Table {
    pub(super) fn of_mesh(mesh: Vec<Affine>, columns: usize, has_cell: Vec<bool>) -> Self {
        let spans = spans_of(&mesh, columns);
        Self { spans, has_cell, mesh }
    }

    /// The inside of each cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Rect> {
        let [columns, rows] = &self.spans;
        rows.iter()
            .flat_map(move |&row| columns.iter().map(move |&column| Axis::X.rect(column, row)))
    }

    pub(super) fn bounds(&self) -> Rect {
        let [columns, rows] =
            self.spans.each_ref().map(|spans| spans[0].union(spans[spans.len() - 1]));
        Axis::X.rect(columns, rows)
    }
}

/// How far the insides of each column and each row of a mesh reach.
pub(super) fn spans_of(mesh: &[Affine], columns: usize) -> [Vec<Span>; 2] {
    let inside = |cell: &Affine| cell.transform_rect_bbox(Rect::ZERO.inset(0.47));
    let reach = |axis: Axis, line: &mut dyn Iterator<Item = &Affine>| {
        line.map(|cell| axis.span(inside(cell))).reduce(Span::union)
    };
    [
        (0..columns)
            .filter_map(|column| reach(Axis::X, &mut mesh.iter().skip(column).step_by(columns)))
            .collect(),
        mesh.chunks(columns).filter_map(|row| reach(Axis::Y, &mut row.iter())).collect(),
    ]
}

/// Whether a rectangle could be a cell. Those of a word processor's table can be very wide.
fn is_cell(rect: Rect) -> bool {
    let size = rect.size();
    size.min_side() >= LEAST_CELL && size.max_side() <= 5.0 * size.min_side()
}

pub(super) fn tables(mut cells: Vec<Rect>, least_side: usize) -> Vec<Table> {
    cells.retain(|&cell| is_cell(cell));
    sort_by(&mut cells, |cell| cell.y0);
    let cells = &cells;
    let neighbours = cells.iter().enumerate().flat_map(|(index, &cell)| {
        let reach = cell.y1 + WIDEST_GAP * cell.height();
        (index + 1..cells.len())
            .take_while(move |&other| cells[other].y0 <= reach)
            .filter(move |&other| are_neighbours(cell, cells[other]))
            .map(move |other| (index, other))
    });
    let sets = linked_sets(cells.len(), neighbours);
    let large = sets.iter().filter(|set| set.len() >= least_side * least_side * 3 / 4);
    large.filter_map(|set| table(set.iter().map(|&index| cells[index]).collect())).collect()
}

fn are_neighbours(a: Rect, b: Rect) -> bool {
    if (a.x0 - b.x0).abs() > 2.0 * a.width() {
        return false;
    }
    Axis::BOTH.into_iter().any(|axis| {
        let (own, next) = (axis.span(a), axis.span(b));
        let (side, next_side) = (axis.other().span(a), axis.other().span(b));
        (side.start - next_side.start).abs().max((side.end - next_side.end).abs())
            <= 0.2 * side.len()
            && (-0.25..=WIDEST_GAP).contains(&(own.gap(next) / own.len()))
            && (own.len() - next.len()).abs() <= 0.27 * own.len().max(next.len())
    })
}

fn table(mut cells: Vec<Rect>) -> Option<Table> {
    let spans = Axis::BOTH.map(|axis| {
        let lines = chains(&mut cells, 0.0, |&cell| axis.span(cell).part(0.35, 0.65));
        // A border that is drawn as one rectangle on another gives two cells, so lean to the inner.
        let inside = |line: &mut [Rect]| {
            let spans = line.iter().map(|&cell| axis.span(cell));
            let start = quantile(spans.clone().map(|span| span.start), 0.6);
            Span::new(start, quantile(spans.map(|span| span.end), 0.4))
        };
        lines.into_iter().map(inside).collect::<Vec<_>>()
    });
    let slots = spans[0].len() * spans[1].len();
    if slots > 3 * cells.len() {
        return None;
    }
    let mut has_cell = vec![false; slots];
    for cell in cells {
        let [column, row] = Axis::BOTH.map(|axis| {
            let spans = &spans[axis as usize];
            spans.partition_point(|span| span.end < axis.span(cell).middle()).min(spans.len() - 1)
        });
        has_cell[row * spans[0].len() + column] = true;
    }
    Some(Table { spans, has_cell, mesh: Vec::new() })
}
