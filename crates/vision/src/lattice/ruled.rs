//! The cells that level and upright rules enclose, and the weight of the wall between two cells.

use kurbo::Rect;

use super::table::{LEAST_CELL, Table};
use crate::geometry::{Axis, Span, chains, sort_by};
use crate::scene::RuledLine;

/// Pieces of one line may be this far apart, as the dots of a dotted line are.
const JOINT: f64 = 3.0;
/// A line may stop this short of one that it meets.
const SHORTFALL: f64 = 1.5;
/// Of the lines along one axis, only so many of the longest are looked at.
const MAX_LINES: usize = 2000;

#[derive(Clone, Copy)]
struct Line {
    along: Span,
    across: Span,
}

/// The ways to read the cells of some rules, each as the insides of its cells.
pub(super) fn cells(ruled_lines: &[RuledLine]) -> Vec<Vec<Rect>> {
    // Dashed lines may be the rules between the cells, or the cages inside them.
    let solid: Vec<RuledLine> =
        ruled_lines.iter().copied().filter(|ruled| !ruled.is_dashed).collect();
    let mut readings =
        if solid.len() < ruled_lines.len() { cells_of_all(&solid) } else { Vec::new() };
    readings.extend(cells_of_all(ruled_lines));
    readings
}

fn cells_of_all(ruled_lines: &[RuledLine]) -> Vec<Vec<Rect>> {
    let all =
        Axis::BOTH.map(|axis| lines(ruled_lines.iter().filter(|ruled| ruled.axis == axis), axis));
    // The cages of a killer cross the rules and would cut cells short, but no cage is as long.
    let long = [without_short(&all[0], &all[1]), without_short(&all[1], &all[0])];
    let mut readings = vec![enclosed(&long)];
    if long[0].len() + long[1].len() < all[0].len() + all[1].len() {
        readings.push(enclosed(&all));
    }
    let frames = [missing_frame(&long[1], &long[0]), missing_frame(&long[0], &long[1])];
    if frames.iter().any(|frame| !frame.is_empty()) {
        readings.push(enclosed(&[0, 1].map(|at| sorted([&long[at][..], &frames[at]].concat()))));
    }
    readings
}

fn lines<'a>(ruled_lines: impl Iterator<Item = &'a RuledLine>, axis: Axis) -> Vec<Line> {
    let line = |ruled: &RuledLine| Line {
        along: axis.span(ruled.bounds),
        across: axis.other().span(ruled.bounds),
    };
    let mut lines = Vec::new();
    join(&mut ruled_lines.map(line).collect::<Vec<_>>(), &mut lines);
    lines.retain(|line| line.along.len() >= LEAST_CELL);
    if lines.len() > MAX_LINES {
        sort_by(&mut lines, |line| -line.along.len());
        lines.truncate(MAX_LINES);
    }
    sorted(lines)
}

fn sorted(mut lines: Vec<Line>) -> Vec<Line> {
    sort_by(&mut lines, |line| line.across.middle());
    lines
}

/// Makes one line of the pieces that touch.
fn join(pieces: &mut [Line], lines: &mut Vec<Line>) {
    let count = pieces.len();
    for band in chains(pieces, 0.3, |piece| piece.across) {
        for run in chains(band, JOINT, |piece| piece.along) {
            if run.len() < count {
                // A thick line elsewhere may have been all that linked two parallel pieces.
                join(run, lines);
            } else {
                lines.extend(run.iter().copied().reduce(|a, b| Line {
                    along: a.along.union(b.along),
                    across: a.across.union(b.across),
                }));
            }
        }
    }
}

fn meets(a: Line, b: Line) -> bool {
    a.along.gap(b.across) <= SHORTFALL && b.along.gap(a.across) <= SHORTFALL
}

/// Those of `others` that a line meets, in order.
fn crossings(line: Line, others: &[Line]) -> impl Iterator<Item = (usize, Line)> {
    // No rule is thicker than twice this.
    let margin = 20.0;
    let first = others.partition_point(|other| other.across.middle() < line.along.start - margin);
    (first..others.len())
        .map(|index| (index, others[index]))
        .take_while(move |(_, other)| other.across.middle() <= line.along.end + margin)
        .filter(move |&(_, other)| meets(line, other))
}

fn without_short(lines: &[Line], others: &[Line]) -> Vec<Line> {
    let is_long = |line: &&Line| {
        let longer = |(_, other): (usize, Line)| {
            if 0.4 * other.along.len() > line.along.len() { 1 } else { -1 }
        };
        crossings(**line, others).map(longer).sum::<i32>() < 0
    };
    lines.iter().filter(is_long).copied().collect()
}

/// Lines across the open ends of `lines`, for a grid that is drawn without a frame.
fn missing_frame(lines: &[Line], others: &[Line]) -> Vec<Line> {
    let mut frame = Vec::new();
    for end in [|line: Line| line.along.start, |line: Line| line.along.end] {
        let point = |line: &Line| Span::new(end(*line), end(*line));
        let is_open = |line: &Line| {
            crossings(*line, others).all(|(_, other)| other.across.gap(point(line)) > LEAST_CELL)
        };
        let mut open: Vec<Line> = lines.iter().copied().filter(is_open).collect();
        for level in
            chains(&mut open, SHORTFALL, point).into_iter().filter(|level| level.len() >= 3)
        {
            // Grids side by side each get their own, as long as the lines that these meet.
            let met = level.iter().filter_map(|&line| crossings(line, others).next());
            frame.extend(
                met.map(|(_, other)| Line { along: other.along, across: point(&level[0]) }),
            );
        }
    }
    let mut joined = Vec::new();
    join(&mut frame, &mut joined);
    joined
}

/// The smallest closed rectangle to the right of and below each crossing.
fn enclosed([level, upright]: &[Vec<Line>; 2]) -> Vec<Rect> {
    let met: Vec<Vec<usize>> = upright
        .iter()
        .map(|&line| crossings(line, level).map(|(index, _)| index).collect())
        .collect();
    let mut cells = Vec::new();
    for (index, &top) in level.iter().enumerate() {
        let descends = |(_, line): &(usize, Line)| line.along.end >= top.across.end + LEAST_CELL;
        let sides: Vec<_> = crossings(top, upright).filter(descends).collect();
        for pair in sides.windows(2) {
            let [(left_index, left), (_, right)] = [pair[0], pair[1]];
            let below =
                &met[left_index][met[left_index].partition_point(|&other| other <= index)..];
            if let Some(bottom) = below.iter().map(|&at| level[at]).find(|&line| meets(line, right))
            {
                cells.push(Rect::new(
                    left.across.end,
                    top.across.end,
                    right.across.start,
                    bottom.across.start,
                ));
            }
        }
    }
    cells
}

/// For each axis, the ink between each cell and the one before it: its width times its `contrast`.
pub(super) fn weights(
    table: &Table,
    ruled_lines: &[RuledLine],
    contrast: impl Fn(&RuledLine) -> f64,
) -> [Vec<f64>; 2] {
    /// All the rules between two cells, which may be the borders of both, or have a gap between.
    #[derive(Clone, Copy)]
    struct Wall {
        across: Span,
        faintest: f64,
        heaviest: f64,
    }
    Axis::BOTH.map(|axis| {
        let (own, other) = (&table.spans[axis as usize], &table.spans[axis.other() as usize]);
        let mut walls: Vec<Option<Wall>> = vec![None; table.has_cell.len()];
        for ruled in ruled_lines.iter().filter(|ruled| ruled.axis != axis) {
            let (across, along) = (axis.span(ruled.bounds), axis.other().span(ruled.bounds));
            let after = own.partition_point(|span| span.middle() < across.middle());
            let first = other.partition_point(|span| span.part(0.3, 0.7).end < along.start);
            let last = other.partition_point(|span| span.part(0.3, 0.7).start <= along.end);
            if !(1..own.len()).contains(&after) || first >= last {
                continue;
            }
            let gutter = Span::new(own[after - 1].end, own[after].start);
            let contrast = contrast(ruled) * if ruled.is_dashed { 0.5 } else { 1.0 };
            if gutter.gap(across) > 0.01 || contrast < 0.02 {
                continue;
            }
            for position in first..last {
                let [column, row] =
                    if axis == Axis::X { [after, position] } else { [position, after] };
                let wall = walls[row * table.spans[0].len() + column].get_or_insert(Wall {
                    across,
                    faintest: contrast,
                    heaviest: 0.0,
                });
                wall.across = wall.across.union(across);
                wall.faintest = wall.faintest.min(contrast);
                wall.heaviest = wall.heaviest.max(across.len() * contrast);
            }
        }
        let weight = |wall: Wall| wall.heaviest.max(wall.across.len() * wall.faintest);
        walls.into_iter().map(|wall| wall.map_or(0.0, weight)).collect()
    })
}
