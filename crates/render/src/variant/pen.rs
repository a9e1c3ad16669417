//! The inks of a variant, and drawing with them in the measure of its cells.

use std::collections::BTreeMap;

use givens_core::grid::Cell;
use tiny_skia::{PathBuilder, Point, Rect};

use crate::drawing::{Anchor, Drawing, Layer, Stroke};
use crate::font::{CAP_HEIGHT, GlyphRun, Weight};
use crate::lattice::Lattice;
use crate::symbols::DigitGlyphs;

/// The size of a cage's sum for a cell of side 1, and the most that it grows to stay legible.
const SMALL_TYPE: f32 = 0.26;
pub(crate) const LARGEST_SMALL_TYPE: f32 = 0.32;

/// What is painted, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ink {
    Shade,
    Band,
    Parity,
    Tube,
    Bulb,
    Palindrome,
    Whisper,
    Shaft,
    /// The white inside the circles that a shaft runs up to.
    Hollow,
    Ring,
    /// The first that lies over the rules of the grid.
    Cage,
    /// The white behind a label.
    White,
    /// The same in a shaded cell.
    Patch,
    Outline,
    Black,
}

pub(crate) struct Pen<'a> {
    pub(super) at: &'a Lattice,
    symbols: &'a DigitGlyphs,
    /// The size of small type.
    pub(super) small: f32,
    pub(super) shaded: Vec<Cell>,
    pub(super) drawing: &'a mut Drawing,
    paths: BTreeMap<Ink, PathBuilder>,
}

impl<'a> Pen<'a> {
    /// Small type is raised towards `least_type` as far as there is room.
    pub(crate) fn new(
        at: &'a Lattice,
        symbols: &'a DigitGlyphs,
        least_type: f32,
        drawing: &'a mut Drawing,
    ) -> Self {
        let small = least_type.clamp(SMALL_TYPE * at.cell, LARGEST_SMALL_TYPE * at.cell);
        Self { at, symbols, small, shaded: Vec::new(), drawing, paths: BTreeMap::new() }
    }

    pub(super) fn path(&mut self, ink: Ink) -> &mut PathBuilder {
        self.paths.entry(ink).or_default()
    }

    pub(super) fn line(&mut self, ink: Ink, points: impl IntoIterator<Item = Point>) {
        let path = self.path(ink);
        for (index, Point { x, y }) in points.into_iter().enumerate() {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
    }

    /// The radius is in cells.
    pub(super) fn circle(&mut self, inks: &[Ink], centre: Point, radius: f32) {
        let radius = radius * self.at.cell;
        inks.iter().for_each(|&ink| self.path(ink).push_circle(centre.x, centre.y, radius));
    }

    pub(super) fn rectangle(&mut self, ink: Ink, centre: Point, width: f32, height: f32) {
        let (left, top) = (centre.x - width / 2.0, centre.y - height / 2.0);
        if let Some(rectangle) = Rect::from_xywh(left, top, width, height) {
            self.path(ink).push_rect(rectangle);
        }
    }

    /// Two strokes of `length` cells that meet in `tip`, and point away from `from`.
    pub(super) fn arrowhead(&mut self, ink: Ink, from: Point, tip: Point, length: f32) {
        let mut back = from - tip;
        back.set_length(length);
        let barb = |turn: f32| {
            self.at.shifted(tip, 0.8 * back.x - turn * back.y, 0.8 * back.y + turn * back.x)
        };
        let points = [barb(0.6), tip, barb(-0.6)];
        self.line(ink, points);
    }

    /// These digits in the symbols of the grid, `gap` ems apart.
    pub(super) fn digits(&self, digits: &[u8], gap: f32) -> GlyphRun {
        let mut run = GlyphRun::empty(Weight::Regular);
        for symbol in digits.iter().map(|&digit| self.symbols.get(digit, Weight::Regular)) {
            run.glyphs.last_mut().into_iter().for_each(|previous| previous.advance += gap);
            run.append(symbol, 0..symbol.glyphs.len());
        }
        run
    }

    pub(super) fn write_centred(&mut self, run: GlyphRun, size: f32, centre: Point) {
        self.drawing.write(run, size, Anchor::Centre(centre.x), centre.y + CAP_HEIGHT * size / 2.0);
    }

    /// Sets small type in a left corner of `cell`, -1 or 1 `down`, and clears what is behind.
    pub(super) fn label(&mut self, text: &str, cell: Cell, down: f32) {
        let run = GlyphRun::builtin(text, Weight::Regular);
        let padding = 0.06 * self.at.cell;
        let (width, height) =
            (run.width() * self.small + padding, CAP_HEIGHT * self.small + padding);
        let corner = self.at.shifted(self.at.centre(cell), -0.455, 0.455 * down);
        let centre = Point::from_xy(corner.x + width / 2.0, corner.y - down * height / 2.0);
        let ink = if self.shaded.contains(&cell) { Ink::Patch } else { Ink::White };
        self.rectangle(ink, centre, width, height);
        self.write_centred(run, self.small, centre);
    }

    /// Hands the paths to the drawing.
    pub(crate) fn finish(self) {
        for (ink, path) in self.paths {
            let Some(path) = path.finish() else { continue };
            let (grey, stroke) = paint(ink, self.at);
            let layers =
                if ink < Ink::Cage { &mut self.drawing.under } else { &mut self.drawing.over };
            layers.push(Layer { path, grey, stroke });
        }
    }
}

/// The lightness of an ink, and its stroke unless it fills.
fn paint(ink: Ink, at: &Lattice) -> (u8, Option<Stroke>) {
    let round = |cells: f32| Stroke {
        width: (cells * at.cell).max(at.light),
        is_round: true,
        dashes: None,
    };
    let dashes = |dash: f32, gap: f32| Some([dash * at.cell, gap * at.cell]);
    match ink {
        Ink::Shade | Ink::Patch => (0xe2, None),
        Ink::Band => (0xc8, Some(round(0.42))),
        Ink::Parity => (0xc4, None),
        Ink::Tube => (0xac, Some(round(0.24))),
        Ink::Bulb => (0xac, None),
        Ink::Palindrome => (0x8c, Some(round(0.11))),
        Ink::Whisper => (0x70, None),
        Ink::Shaft | Ink::Ring => (0x70, Some(round(0.04))),
        Ink::Hollow | Ink::White => (0xff, None),
        Ink::Cage => {
            (0, Some(Stroke { width: at.light, is_round: false, dashes: dashes(0.09, 0.07) }))
        }
        Ink::Outline => (0, Some(round(0.03))),
        Ink::Black => (0, None),
    }
}
