//! Sorts the marks of a lattice into its cells, and reads each cell in the cheapest way.

use std::cell::OnceCell;

use kurbo::{Affine, Line, Rect, Shape as _};

use super::content::{Content, Doubt, Reading, is_symbol};
use super::inked;
use super::typed::Typed;
use crate::bitmap::PAPER;
use crate::canvas::{Canvas, density};
use crate::geometry::{Axis, Turn, share_in, shrunk};
use crate::lattice::Lattice;
use crate::pixels::View;
use crate::scene::{Form, Mark, Scene, may_cross};

/// A cell is painted with so many pixels a side.
const CELL_PIXELS: f64 = 40.0;

pub(crate) struct CellReader<'a> {
    lattice: &'a Lattice,
    page: Rect,
    /// The marks that reach into any cell, in order.
    marks: Vec<&'a Mark>,
    by_cell: Vec<Vec<&'a Mark>>,
    view: OnceCell<View<'a>>,
}

impl<'a> CellReader<'a> {
    pub(crate) fn new(scene: &'a Scene, lattice: &'a Lattice) -> Self {
        let (bounds, pitch) = (lattice.visible(), lattice.pitch());
        let (mut marks, mut by_cell) = (Vec::new(), vec![Vec::new(); lattice.cell_count()]);
        let mut has_digit = false;
        for mark in scene.marks.iter().filter(|mark| mark.bounds.overlaps(bounds)) {
            let mut reach = mark.bounds.intersect(mark.clip.bounds);
            if matches!(mark.form, Form::Glyph(..)) {
                let size = mark.bounds.size().max_side();
                let is_watermark = is_watermark(mark, pitch, has_digit);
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
        Self { lattice, page: scene.page, marks, by_cell, view: OnceCell::new() }
    }

    /// Whether lines run through several of its cells, as those of cages or diagonals do.
    pub(crate) fn shows_lines(&self) -> bool {
        let has_line = |(index, marks): &(usize, &Vec<&Mark>)| {
            let is_drawn = |mark: &&&Mark| !matches!(mark.form, Form::Glyph(..));
            marks
                .iter()
                .filter(is_drawn)
                .any(|mark| is_line_in(mark, shrunk(self.lattice.cell(*index), 0.04)))
        };
        !self.lattice.is_pictured()
            && self.by_cell.iter().enumerate().filter(has_line).nth(1).is_some()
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
        let is_behind = !self.lattice.is_pictured()
            && 5 * glyphs.count() >= self.lattice.cell_count()
            && self.marks[last].bounds.contains_rect(self.lattice.bounds());
        is_behind.then_some(self.marks[last])
    }

    fn view(&self) -> &View<'a> {
        self.view.get_or_init(|| {
            let (area, pitch) = (self.lattice.bounds(), self.lattice.pitch());
            let canvas = || Canvas::new(area.inset(0.1 * pitch), [CELL_PIXELS / pitch; 2]);
            View::of_marks(&self.marks, area.inset(-0.3 * pitch), self.page, canvas)
        })
    }

    /// Every cell, in the page's order, for digits of this turn and alphabet.
    pub(crate) fn read(&self, turn: Turn, alphabet: &str) -> Vec<Reading> {
        let readings = self.read_once(turn, alphabet);
        let inked = readings.iter().filter(|reading| reading.content != Content::Blank);
        let is_contradicted =
            |reading: &&Reading| matches!(reading.content, Content::Doubtful(Doubt::Claim(..)));
        if 2 * inked.clone().filter(is_contradicted).count() <= inked.count() {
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
        let mut readings = vec![Reading::BLANK; lattice.cell_count()];
        let mut painted = Vec::new();
        for (index, marks) in self.by_cell.iter().enumerate() {
            let cell = lattice.cell(index);
            if !lattice.window.contains(cell.center()) {
                continue;
            }
            match (!lattice.is_pictured()).then(|| Typed::of(cell, marks, backdrop, turn)) {
                Some(Some(typed)) => {
                    readings[index] = typed.read(cell, turn, alphabet);
                    readings[index].ground.take_if(|_| backdrop.is_some());
                }
                _ => painted.push(index),
            }
        }
        if painted.is_empty() {
            return readings;
        }

        let (view, upright) = (self.view(), turn.undo().inverse());
        let in_view =
            |&index: &usize| -> Affine { view.from_page * lattice.placed(index) * upright };
        let are_exact =
            !lattice.is_pictured() && self.marks.iter().all(|mark| density(mark).is_none());
        let cells = Vec::from_iter(painted.iter().map(in_view));
        for (index, mut reading) in
            painted.into_iter().zip(inked::read(&view.picture, &cells, alphabet, are_exact))
        {
            if are_exact {
                note_lines(&mut reading, &self.by_cell[index], shrunk(lattice.cell(index), 0.08));
            } else if lattice.walls.has_cell(index) && lattice.is_astray(index) {
                reading.content = Content::Doubtful(Doubt::Astray);
            }
            // What the edge leaves of a digit is not held against a grid that is known to be cut.
            let is_clear = is_symbol(reading.content);
            if is_clear || !lattice.is_cut() || lattice.window.contains_rect(lattice.cell(index)) {
                readings[index] = reading;
            }
        }
        readings
    }
}

/// PROOF across the page hides nothing if it is translucent, or lies beneath the digits.
pub(crate) fn is_watermark(glyph: &Mark, pitch: f64, is_over_digits: bool) -> bool {
    glyph.bounds.size().max_side() > 1.5 * pitch
        && glyph.ink.on(PAPER) > 150
        && !(glyph.ink.is_opaque() && is_over_digits)
}

/// The network may not know a drawing, but among vectors there is no doubt that a line is one.
fn note_lines(reading: &mut Reading, marks: &[&Mark], cell: Rect) {
    let shown =
        || marks.iter().rev().take_while(|mark| !(mark.covers(cell) && mark.ink.is_opaque()));
    let has_glyph = shown().any(|mark| matches!(mark.form, Form::Glyph(..)));
    // A digit that is no glyph may itself be made of lines.
    if is_symbol(reading.content) && !has_glyph {
        return;
    }
    for mark in shown().filter(|mark| is_line_in(mark, cell)) {
        let is_short = |line: Line| line.p0.distance(line.p1) < 0.1 * cell.width();
        let is_ring = matches!(&mark.form, Form::Stroke(path, _)
            if path.segments().all(|part| part.as_line().is_none_or(is_short)));
        match reading.content {
            Content::Blank | Content::Symbol(_) | Content::Number(_) if is_ring => {
                reading.has_ornament = true
            }
            _ => reading.content = Content::Drawing,
        }
    }
}

/// Whether `mark` is a line that runs through `cell`.
fn is_line_in(mark: &Mark, cell: Rect) -> bool {
    let size = mark.bounds.size();
    mark.ink.on(PAPER) < PAPER
        && match &mark.form {
            Form::Stroke(path, _) => may_cross(path, cell),
            Form::Block => {
                mark.bounds.overlaps(cell)
                    && size.min_side() < 0.4 * cell.height()
                    && size.max_side() > 2.0 * size.min_side()
            }
            _ => false,
        }
}
