//! The layout of one grid: its lines (*rules*, as printers call them), its digits and the marks on
//! its faults.

use givens_core::grid::{Cell, Grid};
use tiny_skia::{Point, Rect};

use super::book::LEAST_TEXT_SIZE;
use super::drawing::{Anchor, Drawing, RuledLine};
use super::font::{CAP_HEIGHT, GlyphRun, Weight};
use super::lattice::{GridLines, Lattice};
use super::symbols::DigitGlyphs;
use super::variant::{Notation, Pen};

/// The thinnest line that a printer accepts, in points.
const HAIRLINE: f32 = 0.75;
/// The share of its cell that a digit is sized for, where cages take the rest.
const CAGED_DIGITS: f32 = 0.85;

/// What a diagram is drawn on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    /// Lengths are in points, and digits are at least this size where the cells allow it.
    Paper { least_digit: f32 },
    /// Lengths are in pixels, and rules cover whole pixels, so that they come out sharp.
    Screen,
}

/// One grid in its square.
pub(crate) struct Diagram<'a> {
    pub(crate) clues: &'a Grid,
    /// Fills the blanks, and turns the clues bold.
    pub(crate) solution: Option<&'a Grid>,
    pub(crate) faults: &'a [Cell],
    pub(crate) symbols: &'a DigitGlyphs,
    pub(crate) device: Device,
    pub(crate) corner: Point,
    /// The side of the square, with the whole of its frame and any clues outside that.
    pub(crate) extent: f32,
}

impl Diagram<'_> {
    pub(crate) fn draw(&self, drawing: &mut Drawing) {
        let side = self.clues.shape().side();
        let (least_digit, least_type) = match self.device {
            Device::Paper { least_digit } => (least_digit, LEAST_TEXT_SIZE),
            Device::Screen => (0.0, 0.0),
        };
        let notation = self.clues.is_variant().then(|| Notation::of(self.clues));
        // An answer in a book is too small for cages and marks, and papers print it without them.
        let is_book_answer = self.device != Device::Screen && self.solution.is_some();
        let marked = notation.as_ref().filter(|_| !is_book_answer);
        let lattice = self.draw_rules(marked.map_or(0.0, Notation::margin), drawing);
        if let Some(notation) = &notation {
            let mut pen = Pen::new(&lattice, self.symbols, least_type, drawing);
            notation.draw_houses(&mut pen);
            marked.inspect(|notation| notation.draw_clues(&mut pen));
            pen.finish();
        }
        let has_cages = marked.is_some_and(Notation::has_cages);
        for cell in self.clues.shape().cells().filter(|cell| self.faults.contains(cell)) {
            lattice.inside(cell).inspect(|&inside| mark_fault(inside, has_cages, drawing));
        }
        let share = if has_cages { CAGED_DIGITS } else { 1.0 };
        let size = self.symbols.size(side, lattice.cell, share, least_digit);
        for row in 0..self.clues.shape().height() {
            let baseline = lattice.down.middle(row) + CAP_HEIGHT * size / 2.0;
            for weight in Weight::ALL {
                if let Some((left, run)) = self.digits(row, weight, &lattice.across, size) {
                    drawing.write(run, size, Anchor::Left(left), baseline);
                }
            }
        }
    }

    /// Spaces the rules evenly, `margin` cells inside the square, with heavy ones round the boxes.
    fn draw_rules(&self, margin: f32, drawing: &mut Drawing) -> Lattice {
        let shape = self.clues.shape();
        let side = shape.height().max(shape.width());
        let (box_width, box_height) = shape.boxes().unwrap_or((side, side));
        let snap = |x: f32| if self.device == Device::Screen { x.round() } else { x };
        let inset = snap(margin * self.extent / (f32::from(side) + 2.0 * margin));
        let extent = self.extent - 2.0 * inset;
        let (left, top) = (self.corner.x + inset, self.corner.y + inset);
        let cell = extent / f32::from(side);
        let thinnest = if self.device == Device::Screen { 1.0 } else { HAIRLINE };
        let light = snap((cell / 56.0).max(thinnest));
        let heavy = snap((cell / 14.0).max(2.2 * light));
        let pitch = (extent - heavy) / f32::from(side);
        let axis = |origin: f32, count: u8, group: u8| {
            // The shorter side of an overlap stands in the middle of the square.
            let origin = origin + f32::from(side - count) * pitch / 2.0;
            let rule = |index: u8| {
                let width = if index.is_multiple_of(group) { heavy } else { light };
                (snap(origin + f32::from(index) * pitch + (heavy - width) / 2.0), width)
            };
            GridLines((0..=count).map(rule).collect())
        };
        let (across, down) =
            (axis(left, shape.width(), box_width), axis(top, shape.height(), box_height));
        let (at, corners) = (Point::from_xy, Vec::from_iter(shape.grids()));
        let places = |place: fn(&Cell) -> (u8, u8)| Vec::from_iter(corners.iter().map(place));
        let upright =
            across.stretches(&down, &places(|cell| (cell.column, cell.row)), shape.side());
        let level = down.stretches(&across, &places(|cell| (cell.row, cell.column)), shape.side());
        let upright = upright.into_iter().map(|(x, width, [from, to])| RuledLine {
            from: at(x, from),
            to: at(x, to),
            width,
        });
        let level = level.into_iter().map(|(y, width, [from, to])| RuledLine {
            from: at(from, y),
            to: at(to, y),
            width,
        });
        drawing.rules.extend(upright.chain(level));
        Lattice { across, down, cell, light, heavy }
    }

    /// The digits of one weight in a row, and where they start. They form one glyph run, spaced to
    /// the cells, which takes far fewer bytes of PDF than a text object for each.
    fn digits(
        &self,
        row: u8,
        weight: Weight,
        across: &GridLines,
        size: f32,
    ) -> Option<(f32, GlyphRun)> {
        let mut run = GlyphRun::empty(weight);
        let (mut start, mut pen) = (None, 0.0);
        let shape = self.clues.shape();
        for column in (0..shape.width()).filter(|&column| shape.contains(Cell::new(row, column))) {
            let digit = self.digit(Cell::new(row, column), weight);
            if digit == 0 {
                continue;
            }
            let symbol = self.symbols.get(digit, weight);
            let left = across.middle(column) - symbol.width() * size / 2.0;
            if let Some(previous) = run.glyphs.last_mut() {
                previous.advance += (left - pen) / size;
            }
            run.append(symbol, 0..symbol.glyphs.len());
            start.get_or_insert(left);
            pen = left + symbol.width() * size;
        }
        Some((start?, run))
    }

    /// What `cell` shows in `weight`, or 0.
    fn digit(&self, cell: Cell, weight: Weight) -> u8 {
        match (weight, self.solution, self.clues.get(cell)) {
            (Weight::Regular, None, clue) | (Weight::Bold, Some(_), clue) => clue,
            (Weight::Regular, Some(solution), 0) => solution.get(cell),
            _ => 0,
        }
    }
}

/// Tints a cell and blackens a corner, which is still seen where a copier drops the tint. The top
/// left one may hold the sum of a cage.
fn mark_fault(cell: Rect, has_cages: bool, drawing: &mut Drawing) {
    let (x, y, leg) = match has_cages {
        true => (cell.right(), cell.bottom(), -0.3 * cell.width()),
        false => (cell.left(), cell.top(), 0.3 * cell.width()),
    };
    drawing.tints.push(cell);
    drawing.triangles.push([(x, y), (x + leg, y), (x, y + leg)].map(Point::from));
}
