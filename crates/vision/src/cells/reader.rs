//! Sorts the marks of a lattice into its cells, and reads each cell in the cheapest way.

use std::cell::OnceCell;

use kurbo::Rect;

use super::content::{Content, Doubt, Reading};
use super::inked::InkReader;
use super::patch::Patch;
use super::typed::Typed;
use crate::bitmap::PAPER;
use crate::canvas::{Canvas, density};
use crate::geometry::{Axis, Turn, quantile, share_in, shrunk};
use crate::lattice::Lattice;
use crate::scene::{Form, Mark, Scene};

/// A cell is painted with at least this many pixels a side, unless a picture has fewer.
const CELL_PIXELS: f64 = 64.0;

pub(crate) struct CellReader<'a> {
    lattice: &'a Lattice,
    page: Rect,
    /// The marks that reach into any cell, in order.
    marks: Vec<&'a Mark>,
    by_cell: Vec<Vec<&'a Mark>>,
    canvas: OnceCell<Canvas>,
}

impl<'a> CellReader<'a> {
    /// `taken` are the indices of marks that are known to be no part of any cell, in order.
    pub(crate) fn new(scene: &'a Scene, lattice: &'a Lattice, taken: &[usize]) -> Self {
        let (bounds, pitch) = (lattice.visible(), lattice.pitch());
        let (mut marks, mut by_cell) = (Vec::new(), vec![Vec::new(); lattice.cell_count()]);
        let mut has_digit = false;
        let is_own = |(index, mark): &(usize, &Mark)| {
            mark.bounds.overlaps(bounds) && taken.binary_search(index).is_err()
        };
        for (_, mark) in scene.marks.iter().enumerate().filter(is_own) {
            let mut reach = mark.bounds.intersect(mark.clip.bounds);
            if matches!(mark.form, Form::Glyph(..)) {
                let size = mark.bounds.size().max_side();
                // PROOF across the page hides nothing if it is translucent, or lies beneath the rest.
                let is_watermark = size > 1.5 * pitch
                    && mark.ink.on(PAPER) > 150
                    && !(mark.ink.is_opaque() && has_digit);
                has_digit |= size <= 1.5 * pitch;
                let is_caption = size < 2.0 * pitch && share_in(mark.bounds, bounds) < 0.25;
                if is_watermark || is_caption {
                    continue;
                }
                // A digit so large that it touches the rules still belongs to one cell.
                reach = shrunk(reach, 0.15);
            }
            let [columns, rows] = Axis::BOTH.map(|axis| {
                let (spans, own) = (&lattice.spans[axis as usize], axis.span(reach));
                spans.partition_point(|span| span.part(0.04, 0.96).end < own.start)
                    ..spans.partition_point(|span| span.part(0.04, 0.96).start < own.end)
            });
            if reach.area() > 0.0 && !columns.is_empty() && !rows.is_empty() {
                marks.push(mark);
                for row in rows {
                    by_cell[row * lattice.columns()..][columns.clone()]
                        .iter_mut()
                        .for_each(|cell| cell.push(mark));
                }
            }
        }
        Self { lattice, page: scene.page, marks, by_cell, canvas: OnceCell::new() }
    }

    fn glyph_turns(&self) -> impl Iterator<Item = Turn> {
        self.marks.iter().filter_map(|mark| match &mark.form {
            Form::Glyph(_, placed) => Turn::of_glyph(*placed),
            _ => None,
        })
    }

    /// The turn of its digits, if they are text.
    pub(crate) fn turn(&self) -> Option<Turn> {
        Turn::commonest(self.glyph_turns())
    }

    /// A picture that lies behind the whole of a grid which has rules and digits of its own.
    fn backdrop(&self) -> Option<&'a Mark> {
        let last = self.marks.iter().rposition(|mark| matches!(mark.form, Form::Picture(..)))?;
        let glyphs = self.marks[last..].iter().filter(|mark| matches!(mark.form, Form::Glyph(..)));
        let is_behind = !self.lattice.is_pictured
            && 5 * glyphs.count() >= self.lattice.cell_count()
            && self.marks[last].bounds.contains_rect(self.lattice.bounds());
        is_behind.then_some(self.marks[last])
    }

    fn canvas(&self) -> &Canvas {
        self.canvas.get_or_init(|| {
            let wanted = CELL_PIXELS / self.lattice.pitch();
            let is_picture_alone = self
                .marks
                .iter()
                .all(|mark| density(mark).is_some() || mark.covers(self.lattice.bounds()));
            // Scaling by a whole number keeps the pixels of a picture sharp.
            let scaled = |own: f64| match own >= wanted || is_picture_alone {
                true => own / (own / wanted).floor().max(1.0),
                false => own * (wanted / own).ceil(),
            };
            let own = self.marks.iter().rev().find_map(|mark| density(mark));
            let mut canvas =
                Canvas::new(self.lattice.bounds(), own.map_or([wanted; 2], |own| own.map(scaled)));
            self.marks.iter().for_each(|mark| canvas.paint(mark, self.page));
            canvas
        })
    }

    /// Every cell, in the page's order, for digits of this turn and alphabet.
    pub(crate) fn read(&self, turn: Turn, alphabet: &str) -> Vec<Reading> {
        let readings = self.read_once(turn, alphabet);
        let inked = readings.iter().filter(|reading| reading.content != Content::Blank);
        let is_belied =
            |reading: &&Reading| matches!(reading.content, Content::Doubtful(Doubt::Claim(..)));
        if 2 * inked.clone().filter(is_belied).count() <= inked.count() {
            return readings;
        }
        // A font that draws 1, 2 and 3 for the codes of A, B and C can only be read by its shapes.
        for mark in &self.marks {
            if let Form::Glyph(glyph, _) = &mark.form {
                glyph.has_arbitrary_code.set(true);
            }
        }
        self.read_once(turn, alphabet)
    }

    fn read_once(&self, turn: Turn, alphabet: &str) -> Vec<Reading> {
        let (lattice, backdrop) = (self.lattice, self.backdrop());
        let unseen = Reading { content: Content::Blank, height: 0.0, ground: None };
        let mut readings = vec![unseen; lattice.cell_count()];
        let mut patches = Vec::new();
        for (index, marks) in self.by_cell.iter().enumerate() {
            let cell = lattice.cell(index);
            if !lattice.window.contains(cell.center()) {
                continue;
            }
            // One glyph of a font that is made for puzzles may draw both digits of a number.
            let is_arbitrary = |mark: &&Mark| matches!(&mark.form, Form::Glyph(glyph, _) if glyph.has_arbitrary_code.get());
            let may_be_number = |reading: &Reading| {
                reading.content == Content::Doubtful(Doubt::Shape) && marks.iter().any(is_arbitrary)
            };
            let typed = Typed::of(cell, marks, backdrop, turn)
                .map(|typed| typed.read(cell, turn, alphabet));
            if let Some(typed) = typed.filter(|typed| !may_be_number(typed)) {
                readings[index] = typed;
                readings[index].ground.take_if(|_| backdrop.is_some());
            } else {
                let (canvas, margin) =
                    (self.canvas(), if lattice.is_pictured { 0.0 } else { 0.04 });
                readings[index].content = Content::Doubtful(Doubt::Tiny);
                let pixels = canvas.pixels(shrunk(cell, margin).intersect(lattice.window), 0.0);
                patches
                    .extend(Patch::new(&canvas.bitmap, pixels, turn).map(|patch| (index, patch)));
            }
        }

        let has_picture = self.marks.iter().any(|mark| density(mark).is_some());
        let noise = quantile(
            patches.iter().filter(|_| has_picture).map(|(_, patch)| patch.noise().into()),
            0.3,
        );
        let mut reader = InkReader {
            alphabet,
            floor: (3.0 + 2.5 * noise).min(26.0) as u8,
            known: Vec::new(),
            may_be_own_font: true,
        };
        let (columns, count) = (lattice.columns(), lattice.cell_count());
        for (index, patch) in patches {
            let glyphs = self.by_cell[index].iter().filter_map(|mark| match &mark.form {
                Form::Glyph(glyph, _) => Some(&**glyph),
                _ => None,
            });
            let is_frame_corner = [0, columns - 1, count - columns, count - 1].contains(&index);
            readings[index] = reader.read(patch, is_frame_corner, &glyphs.collect::<Vec<_>>());
            // What the edge leaves of a digit is not held against a grid that is known to be cut.
            let is_clear =
                matches!(readings[index].content, Content::Symbol(_) | Content::Number(_));
            if !is_clear && lattice.is_cut() && !lattice.window.contains_rect(lattice.cell(index)) {
                readings[index] = unseen;
            }
        }
        readings
    }
}
