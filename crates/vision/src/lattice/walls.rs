//! Parts a table into lattices by its heavy walls, and finds the boxes of each.

use std::ops::Range;

use givens_core::grid::Shape;
use kurbo::{Affine, Rect};

use super::layout::{Lattice, Walls};
use super::table::{Table, spans_of};
use crate::geometry::{linked_sets, quantile};

const MAX_SIDE: usize = Shape::MAX_SIDE as usize;

/// How many times as heavy as a usual line a wall may be. Rounding to pixels makes usual lines
/// differ too, so each ratio is tried in turn.
const RATIOS: [f64; 4] = [1.15, 1.4, 1.8, 2.5];

/// Some columns and rows of a table.
type Block = [Range<usize>; 2];

struct Weighed<'a> {
    table: &'a Table,
    weights: &'a [Vec<f64>; 2],
    /// What a wall outweighs.
    threshold: f64,
}

/// `weights` holds, for each axis, the ink between each cell and the one before it.
pub(super) fn lattices(table: &Table, weights: &[Vec<f64>; 2], window: Rect) -> Vec<Lattice> {
    let whole: Block = [0..table.spans[0].len(), 0..table.spans[1].len()];
    let all = Weighed { table, weights, threshold: 0.0 };
    // Even of a 4x4 grid's inner lines, most are light.
    let usual = quantile(all.edges(&whole).filter_map(|(axis, at)| all.weight(axis, at)), 0.35);
    // Rules are weighed in points, and pixels in cells.
    let least = if table.mesh.is_empty() { 0.01 } else { 0.002 };
    let by_ratio = RATIOS.map(|ratio| Weighed { threshold: ratio * usual.max(least), ..all });
    let is_square = whole[0] == whole[1];
    let only = |walls| vec![(whole.clone(), walls)];
    let found = (by_ratio.iter().find_map(|weighed| weighed.boxes(&whole)).map(only))
        .or_else(|| {
            by_ratio
                .iter()
                .filter(|_| is_square)
                .find_map(|weighed| weighed.regions(&whole))
                .map(only)
        })
        .or_else(|| all.overlap(&whole).map(only))
        .or_else(|| by_ratio.iter().find_map(|weighed| weighed.grids_within(&whole)))
        .or_else(|| all.rough_boxes(&whole))
        .or_else(|| by_ratio.iter().find_map(|weighed| weighed.part(&whole)).map(only))
        .unwrap_or_else(|| only(by_ratio[1].without_boxes(&whole)));
    let lattice = |(block, walls): (Block, Walls)| {
        let mesh =
            Vec::from_iter(cells(&block).filter_map(|at| table.mesh.get(all.index(at)).copied()));
        let spans = match mesh.is_empty() {
            true => [0, 1].map(|axis| table.spans[axis][block[axis].clone()].to_vec()),
            false => spans_of(&mesh, block[0].len()),
        };
        Lattice { spans, walls, window, mesh, is_inferred: false }
    };
    let is_kept = |(block, walls): &(Block, Walls)| {
        matches!(walls, Walls::Overlapping(_)) || all.found_share(block) >= 0.6
    };
    found.into_iter().filter(is_kept).map(lattice).map(Lattice::completed).collect()
}

/// The boxes or the regions of a whole grid of this `side`, whose `weights` are widths in cells.
pub(crate) fn of_square(side: usize, weights: &[Vec<f64>; 2]) -> Option<Walls> {
    let cell = |at: usize| Affine::translate(((at % side) as f64, (at / side) as f64));
    let table = Table::of_mesh((0..side * side).map(cell).collect(), side, vec![true; side * side]);
    let whole = lattices(&table, weights, table.bounds())
        .pop()
        .filter(|own| own.cell_count() == side * side);
    whole.map(|own| own.walls)
}

/// Every width and height of a box, for the largest grid first.
fn box_sizes() -> impl Iterator<Item = [usize; 2]> {
    (4..=MAX_SIDE).rev().flat_map(|side| {
        (2..=side / 2)
            .filter(move |width| side % width == 0)
            .map(move |width| [width, side / width])
    })
}

fn cells(block: &Block) -> impl Iterator<Item = [usize; 2]> + use<> {
    let [columns, rows] = block.clone();
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

impl Weighed<'_> {
    fn index(&self, [column, row]: [usize; 2]) -> usize {
        row * self.table.spans[0].len() + column
    }

    fn has_cell(&self, at: [usize; 2]) -> bool {
        (0..2).all(|axis| at[axis] < self.table.spans[axis].len())
            && self.table.has_cell[self.index(at)]
    }

    fn found_share(&self, block: &Block) -> f64 {
        cells(block).filter(|&at| self.has_cell(at)).count() as f64
            / (block[0].len() * block[1].len()) as f64
    }

    /// The inner edges of a block, each as its axis and the cell after it.
    fn edges(&self, block: &Block) -> impl Iterator<Item = (usize, [usize; 2])> + use<> {
        let starts = [block[0].start, block[1].start];
        cells(block).flat_map(move |at| {
            (0..2).filter(move |&axis| at[axis] > starts[axis]).map(move |axis| (axis, at))
        })
    }

    /// The weight of the edge before a cell, if there is a cell on both sides.
    fn weight(&self, axis: usize, at: [usize; 2]) -> Option<f64> {
        let mut before = at;
        before[axis] = at[axis].checked_sub(1)?;
        (self.has_cell(at) && self.has_cell(before)).then(|| self.weights[axis][self.index(at)])
    }

    fn is_wall(&self, axis: usize, at: [usize; 2]) -> Option<bool> {
        self.weight(axis, at).map(|weight| weight > self.threshold)
    }

    /// Whether the walls of a block repeat with this period from `origin`, but for a stray piece.
    fn has_period(&self, block: &Block, period: [usize; 2], origin: [usize; 2]) -> bool {
        let is_stray = |&(axis, at): &(usize, [usize; 2])| {
            self.is_wall(axis, at) == Some(at[axis].abs_diff(origin[axis]) % period[axis] != 0)
        };
        let allowed = (block[0].len().min(block[1].len()) - 1) / 4;
        self.edges(block).filter(is_stray).nth(allowed).is_none()
    }

    fn boxes(&self, block: &Block) -> Option<Walls> {
        let fits = |&[width, height]: &[usize; 2]| {
            block.iter().all(|range| range.len() == width * height)
                && self.has_period(block, [width, height], [block[0].start, block[1].start])
        };
        box_sizes().find(fits).map(|[width, height]| Walls::Boxes(width as u8, height as u8))
    }

    /// The grid in a picture whose box lines are the heavier on the whole. Light, blur, highlights
    /// and large digits all change the weight of single edges.
    fn rough_boxes(&self, whole: &Block) -> Option<Vec<(Block, Walls)>> {
        let longer = whole[0].end.max(whole[1].end);
        let sizes = box_sizes().filter(|[width, height]| {
            !self.table.mesh.is_empty()
                && width * height + 4 >= longer
                && (width * height >= 9 || whole[0] == whole[1] && width * height == longer)
        });
        let blocks = sizes.flat_map(|period| {
            let side = period[0] * period[1];
            let corners = whole.clone().map(|range| 0..(range.end + 1).saturating_sub(side));
            cells(&corners).map(move |corner| (corner.map(|start| start..start + side), period))
        });
        let scored = blocks.map(|(block, period)| (self.lead(&block, period), block, period));
        let (_, block, [width, height]) =
            scored.filter(|(lead, ..)| *lead >= 0.85).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(vec![(block, Walls::Boxes(width as u8, height as u8))])
    }

    /// How often an edge of a box outweighs the plain edge beside it.
    fn lead(&self, block: &Block, period: [usize; 2]) -> f64 {
        let (mut leads, mut pairs) = (0, 0);
        for (axis, at) in self
            .edges(block)
            .filter(|&(axis, at)| (at[axis] - block[axis].start).is_multiple_of(period[axis]))
        {
            for line in [at[axis] - 1, at[axis] + 1] {
                let beside = if axis == 0 { [line, at[1]] } else { [at[0], line] };
                let [own, other] = [at, beside].map(|at| self.weights[axis][self.index(at)]);
                (leads, pairs) = (leads + u32::from(own > 1.1 * other + 0.001), pairs + 1);
            }
        }
        f64::from(leads) / f64::from(pairs)
    }

    /// The regions of a jigsaw, if each has as many cells as a row.
    fn regions(&self, whole: &Block) -> Option<Walls> {
        let side = whole[0].len();
        let open = self
            .edges(whole)
            .filter(|&(axis, at)| self.weights[axis][self.index(at)] <= self.threshold);
        let sets = linked_sets(
            side * side,
            open.map(|(axis, at)| (self.index(at), self.index(at) - [1, side][axis])),
        );
        let mut regions = vec![0; side * side];
        for (set, region) in sets.iter().zip(0..=Shape::MAX_SIDE) {
            set.iter().for_each(|&cell| regions[cell] = region);
        }
        ((4..=MAX_SIDE).contains(&side) && sets.iter().all(|set| set.len() == side))
            .then_some(())?;
        // A few heavy edges inside the boxes do not make a jigsaw of them.
        let are_boxes = |&[width, height]: &[usize; 2]| {
            width * height == side
                && cells(whole).all(|[column, row]| {
                    usize::from(regions[row * side + column])
                        == row / height * height + column / width
                })
        };
        let boxes = box_sizes().find(are_boxes);
        Some(boxes.map_or(Walls::Regions(regions), |[width, height]| {
            Walls::Boxes(width as u8, height as u8)
        }))
    }

    /// The 9x9 grids that share boxes, if the outline of the table shows them. Marks and shading change
    /// the weight of too many single edges for each grid to be found by its walls.
    fn overlap(&self, whole: &Block) -> Option<Walls> {
        whole.iter().all(|range| range.len() > 9 && range.len().is_multiple_of(3)).then_some(())?;
        let square = |corner: [usize; 2], side: usize| corner.map(|start| start..start + side);
        let has_box =
            |at: [usize; 2]| self.found_share(&square(at.map(|line| line / 3 * 3), 3)) > 0.6;
        let has_cell = Vec::from_iter(cells(whole).map(has_box));
        let corners = cells(&whole.clone().map(|range| 0..range.end - 8));
        let grids = corners
            .filter(|at| at.iter().all(|line| line.is_multiple_of(3)))
            .map(|at| square(at, 9));
        // The cells of all the grids, and of those that can be laid side by side.
        let (mut covered, mut tiled) = (vec![false; has_cell.len()], vec![false; has_cell.len()]);
        for grid in grids.filter(|grid| cells(grid).all(|at| has_cell[self.index(at)])) {
            let is_apart = cells(&grid).all(|at| !tiled[self.index(at)]);
            for index in cells(&grid).map(|at| self.index(at)) {
                (covered[index], tiled[index]) = (true, tiled[index] || is_apart);
            }
        }
        let share = has_cell.iter().filter(|&&has| has).count() as f64 / has_cell.len() as f64;
        (share < 1.0
            && covered == has_cell
            && tiled != has_cell
            && self.lead(whole, [3, 3]) > 0.7 * share)
            .then_some(Walls::Overlapping(has_cell))
    }

    /// The grids of a table that holds several, or more than a grid, as a printed spreadsheet does.
    fn grids_within(&self, whole: &Block) -> Option<Vec<(Block, Walls)>> {
        let overlap = |a: &Block, b: &Block| {
            (0..2).all(|axis| a[axis].start < b[axis].end && b[axis].start < a[axis].end)
        };
        let (mut grids, mut shifted): (Vec<(Block, Walls)>, Vec<Block>) = Default::default();
        let sizes = box_sizes().map(|[width, height]| {
            ([width, height], width * height, Walls::Boxes(width as u8, height as u8))
        });
        for (period, side, walls) in sizes.chain([([9, 9], 9, Walls::None)]) {
            let corners = whole.clone().map(|range| 0..(range.end + 1).saturating_sub(side));
            for corner in cells(&corners) {
                let block = corner.map(|start| start..start + side);
                if block == *whole
                    || !self.is_framed(&block)
                    || !self.has_period(&block, period, corner)
                    || self.found_share(&block) < 0.9
                {
                    continue;
                }
                match grids.iter().any(|(grid, _)| overlap(grid, &block)) {
                    true => shifted.push(block),
                    false => grids.push((block, walls.clone())),
                }
            }
        }
        // Where grids merely touch, any square of their boxes looks like one more, but adds no cell.
        let is_taken =
            |at: [usize; 2]| grids.iter().any(|(grid, _)| overlap(grid, &at.map(|at| at..at + 1)));
        if shifted.iter().flat_map(cells).any(|at| self.has_cell(at) && !is_taken(at)) {
            // Any four boxes of a 9x9 grid with heavy walls look like a smaller grid.
            let blocks = grids.iter().map(|(grid, _)| grid).chain(&shifted);
            let blocks = Vec::from_iter(blocks.filter(|block| block[0].len() >= 9));
            let blocks = if blocks.is_empty() { vec![whole] } else { blocks };
            let reach = |axis: usize| {
                let ranges = blocks.iter().map(|block| &block[axis]);
                ranges.clone().map(|own| own.start).min().unwrap_or(0)
                    ..ranges.map(|own| own.end).max().unwrap_or(0)
            };
            let round = [reach(0), reach(1)];
            let has_cell = cells(&round)
                .map(|at| blocks.iter().any(|block| overlap(block, &at.map(|at| at..at + 1))));
            return Some(vec![(round.clone(), Walls::Overlapping(has_cell.collect()))]);
        }
        // The cages of a killer can make a corner of it look like a smaller grid.
        let taken: usize = grids.iter().map(|(grid, _)| grid[0].len() * grid[1].len()).sum();
        (taken > if *whole == [0..9, 0..9] { 48 } else { 0 }).then_some(grids)
    }

    fn is_framed(&self, [columns, rows]: &Block) -> bool {
        let upright =
            rows.clone().flat_map(|row| [(0, [columns.start, row]), (0, [columns.end, row])]);
        let level =
            columns.clone().flat_map(|column| [(1, [column, rows.start]), (1, [column, rows.end])]);
        upright.chain(level).all(|(axis, at)| self.is_wall(axis, at) != Some(false))
    }

    /// The boxes of a grid that lacks its first or last rows or columns.
    fn part(&self, whole: &Block) -> Option<Walls> {
        let longer = whole[0].end.max(whole[1].end);
        let sizes =
            box_sizes().filter(|[width, height]| width * height == longer && whole[0] != whole[1]);
        sizes.chain((longer < 9).then_some([3, 3])).filter(|_| longer > 4).find_map(|period| {
            let origin = |ends: [usize; 2]| [0, 1].map(|axis| ends[axis] * whole[axis].end);
            let ends =
                cells(&[0..2, 0..2]).find(|&ends| self.has_period(whole, period, origin(ends)))?;
            Some(Walls::Part(period[0] as u8, period[1] as u8, ends.map(|end| end == 1)))
        })
    }

    fn without_boxes(&self, whole: &Block) -> Walls {
        let is_pictured = !self.table.mesh.is_empty();
        // In a picture that was scaled, whole lines come out one pixel thicker than others.
        let first_of_line = |axis: usize, at: [usize; 2]| {
            let line = whole[1 - axis]
                .clone()
                .map(|other| if axis == 0 { [at[0], other] } else { [other, at[1]] });
            line.filter_map(|at| self.is_wall(axis, at))
                .next()
                .filter(|_| is_pictured)
                .unwrap_or(false)
        };
        let odd = self
            .edges(whole)
            .filter(|&(axis, at)| self.is_wall(axis, at) == Some(!first_of_line(axis, at)));
        if odd.count() > whole[0].len() / 4 { Walls::Irregular } else { Walls::None }
    }
}
