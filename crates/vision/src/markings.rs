//! The lines of a vector grid that stand for rules: dashed cages with their sums, and diagonals.
//!
//! What is understood here is kept from the reader of the cells. Anything else stays for it to
//! find, and then the puzzle is refused as one with unknown marks.

use givens_core::printed::PrintedCage;
use kurbo::{PathEl, Point, Rect};

use super::bitmap::PAPER;
use super::cells::{Content, read_mark};
use super::geometry::{Axis, Turn, linked_sets, shrunk, sort_by};
use super::lattice::Lattice;
use super::scene::{Form, Scene};

/// A cage runs within this share of a cell from its edge.
const WIDEST_INSET: f64 = 0.3;
/// The digits of a sum take at most this share of a cell's height, and lie in as much of its top.
const SUM_HEIGHT: f64 = 0.36;

#[derive(Default)]
pub(crate) struct Markings {
    /// For each cell in the page's order, the index of its cage. Empty if there are no cages.
    cage_of: Vec<Option<usize>>,
    sums: Vec<Option<u16>>,
    /// Whether a line runs down from the top left of the page's grid, and from its top right.
    diagonals: [bool; 2],
    /// The turn of the sums.
    pub(crate) turn: Option<Turn>,
    /// The indices of the marks that all this was read from, in order.
    pub(crate) marks: Vec<usize>,
}

impl Markings {
    pub(crate) fn of(scene: &Scene, lattice: &Lattice) -> Self {
        if lattice.is_pictured() || lattice.is_cut() || lattice.columns() != lattice.rows() {
            return Self::default();
        }
        let mut markings = Self::of_cages(scene, lattice).unwrap_or_default();
        markings.find_diagonals(scene, lattice);
        sort_by(&mut markings.marks, |&index| index as f64);
        markings
    }

    pub(crate) fn diagonals(&self, turn: Turn) -> [bool; 2] {
        let [falling, rising] = self.diagonals;
        if turn.is_sideways() { [rising, falling] } else { [falling, rising] }
    }

    pub(crate) fn cages(&self, turn: Turn) -> Vec<PrintedCage> {
        let mut cages: Vec<_> =
            self.sums.iter().map(|&sum| PrintedCage { cells: Vec::new(), sum }).collect();
        for (cage, cell) in
            turn.upright(&self.cage_of, self.cage_of.len().isqrt().max(1)).into_iter().zip(0..)
        {
            cage.inspect(|&cage| cages[cage].cells.push(cell));
        }
        sort_by(&mut cages, |cage| cage.cells[0].into());
        cages
    }

    fn find_diagonals(&mut self, scene: &Scene, lattice: &Lattice) {
        let (Rect { x0, y0, x1, y1 }, reach) = (lattice.bounds(), 0.25 * lattice.pitch());
        let corners =
            [[(x0, y0), (x1, y1)], [(x1, y0), (x0, y1)]].map(|ends| ends.map(Point::from));
        for (index, mark) in scene.marks.iter().enumerate() {
            let Form::Stroke(path, _) = &mark.form else { continue };
            let &[PathEl::MoveTo(from), PathEl::LineTo(to)] = path.elements() else { continue };
            let (top, foot) = if from.y < to.y { (from, to) } else { (to, from) };
            let joins = |[a, b]: &[Point; 2]| a.distance(top).max(b.distance(foot)) < reach;
            if let Some(diagonal) =
                corners.iter().position(joins).filter(|_| is_seen(scene, index, mark.bounds))
            {
                self.diagonals[diagonal] = true;
                self.marks.push(index);
            }
        }
    }

    /// Nothing, unless the dashed lines make cages that are closed and do not overlap.
    fn of_cages(scene: &Scene, lattice: &Lattice) -> Option<Self> {
        let mut markings = Self::default();
        let (side, lined) = (lattice.columns(), markings.lined_sides(scene, lattice)?);
        // The cell beyond each side of a cell, in the order of `lined`.
        let beyond = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let before = [column.checked_sub(1).map(|_| cell - 1), cell.checked_sub(side)];
            let after =
                [(column + 1 < side).then_some(cell + 1), (row + 1 < side).then_some(cell + side)];
            [before[0], after[0], before[1], after[1]]
        };
        let is_open =
            |cell: usize, way: usize, next: usize| !lined[cell][way] && !lined[next][way ^ 1];
        let sides = |cell: usize| {
            beyond(cell).into_iter().enumerate().map(move |(way, next)| (cell, way, next))
        };
        let links = (0..side * side).flat_map(sides).filter_map(|(cell, way, next)| {
            next.filter(|&next| is_open(cell, way, next)).map(|next| (cell, next))
        });
        markings.cage_of = vec![None; side * side];
        for set in linked_sets(side * side, links) {
            let all = || set.iter().copied().flat_map(sides);
            if all().any(|(cell, way, _)| lined[cell][way]) {
                let is_outer = |next: Option<usize>| next.is_none_or(|next| !set.contains(&next));
                all().all(|(cell, way, next)| lined[cell][way] == is_outer(next)).then_some(())?;
                set.iter().for_each(|&cell| markings.cage_of[cell] = Some(markings.sums.len()));
                markings.sums.push(None);
            }
        }
        markings.read_sums(scene, lattice)?;
        (!markings.sums.is_empty()).then_some(markings)
    }

    /// For each cell, whether a dashed line runs inside its left, right, top and bottom.
    fn lined_sides(&mut self, scene: &Scene, lattice: &Lattice) -> Option<Vec<[bool; 4]>> {
        let (bounds, mut lines) = (lattice.bounds(), vec![[None; 4]; lattice.cell_count()]);
        for ruled in scene
            .ruled_lines
            .iter()
            .filter(|ruled| ruled.is_dashed && bounds.contains_rect(ruled.bounds))
        {
            let across = ruled.axis.other();
            let (at, spans) = (across.span(ruled.bounds).middle(), &lattice.spans[across as usize]);
            let Some(line) = spans.iter().position(|span| span.start < at && at < span.end) else {
                continue;
            };
            let share = (at - spans[line].start) / spans[line].len();
            if share.min(1.0 - share) > WIDEST_INSET || !is_seen(scene, ruled.mark, ruled.bounds) {
                continue;
            }
            self.marks.push(ruled.mark);
            let along = ruled.axis.span(ruled.bounds);
            for (position, span) in lattice.spans[ruled.axis as usize].iter().enumerate() {
                // A line may start after the sum, and one at an inner corner is only a stub.
                if along.gap(span.part(0.45, 0.65)) < 0.0 {
                    let [column, row] =
                        if across == Axis::X { [line, position] } else { [position, line] };
                    let side = &mut lines[row * lattice.columns() + column]
                        [2 * across as usize + usize::from(share > 0.5)];
                    // A second line further in belongs to a cage within a cage.
                    ((*side.get_or_insert(share) - share).abs() < 0.03).then_some(())?;
                }
            }
        }
        (!self.marks.is_empty())
            .then(|| lines.iter().map(|sides| sides.map(|side| side.is_some())).collect())
    }

    /// Fails unless each is a clear number, and the only one of its cage.
    fn read_sums(&mut self, scene: &Scene, lattice: &Lattice) -> Option<()> {
        // Each with its cell and its distance from the left.
        let mut digits: Vec<(usize, f64, Content)> = Vec::new();
        let inside = scene
            .marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| lattice.bounds().contains_rect(mark.bounds));
        for (index, mark) in inside {
            let turn = match &mark.form {
                Form::Glyph(_, placed) => Turn::of_glyph(*placed)?,
                Form::Fill(_) => Turn::default(),
                _ => continue,
            };
            let Some(cell) = lattice.cell_at(mark.bounds.center()) else { continue };
            let [own, around] =
                [mark.bounds, lattice.cell(cell)].map(|rect| turn.undo().transform_rect_bbox(rect));
            if own.height().max(own.center().y - around.y0) > SUM_HEIGHT * around.height() {
                continue;
            }
            self.marks.push(index);
            if is_seen(scene, index, shrunk(mark.bounds, 0.2)) {
                digits.push((cell, own.x0, read_mark(mark)));
                self.turn = Some(turn);
            }
        }
        sort_by(&mut digits, |digit| digit.1);
        sort_by(&mut digits, |digit| digit.0 as f64);
        for number in digits.chunk_by(|a, b| a.0 == b.0) {
            let symbols = number
                .iter()
                .map(|digit| if let Content::Symbol(symbol) = digit.2 { symbol } else { '?' });
            let sum = symbols.collect::<String>().parse().ok()?;
            self.sums[self.cage_of[number[0].0]?].replace(sum).is_none().then_some(())?;
        }
        Some(())
    }
}

/// Whether `part` of the mark with this index is neither white, clipped away nor covered.
fn is_seen(scene: &Scene, index: usize, part: Rect) -> bool {
    let mark = &scene.marks[index];
    mark.ink.on(PAPER) < PAPER - 14
        && mark.clip.bounds.contains(part.center())
        && !scene.marks[index + 1..].iter().any(|later| later.covers(part) && later.ink.is_opaque())
}
