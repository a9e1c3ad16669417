//! Paragraphs that flow down a page and on to the next.

use super::area::TypeArea;
use super::drawing::Anchor;
use super::font::GlyphRun;
use super::paragraph::TextBox;

/// The distance between the baselines of prose, in ems.
const LINE_SPACING: f32 = 1.4;

/// A page of words. Its lengths across are from the left of the type area.
#[derive(Default)]
pub struct ProsePage {
    /// A page with a running head has a page number too.
    pub(crate) running_head: Option<&'static str>,
    pub lines: Vec<Line>,
    /// The height of a short rule in the middle of the page.
    pub(crate) ornament: Option<f32>,
}

pub struct Line {
    pub run: GlyphRun,
    pub size: f32,
    pub(crate) anchor: Anchor,
    pub(crate) baseline: f32,
}

/// Pages that are being filled.
pub(crate) struct Flow {
    area: TypeArea,
    running_head: Option<&'static str>,
    pages: Vec<ProsePage>,
    /// The last baseline.
    depth: f32,
}

impl Flow {
    pub(crate) fn new(area: TypeArea, running_head: Option<&'static str>) -> Self {
        Self { area, running_head, pages: Vec::new(), depth: area.bottom }
    }

    /// Sets a paragraph, flush left.
    pub(crate) fn paragraph(&mut self, run: &GlyphRun, size: f32) {
        self.indented(run, size, 0.0);
        self.depth += 0.6 * size;
    }

    /// Sets a line that stays on one page with the start of the next paragraph.
    pub(crate) fn subheading(&mut self, run: &GlyphRun, size: f32) {
        self.depth += 0.6 * size;
        self.make_room(3.0 * LINE_SPACING * size);
        self.indented(run, size, 0.0);
    }

    /// Sets a paragraph with a bullet in its margin.
    pub(crate) fn item(&mut self, run: &GlyphRun, size: f32) {
        self.make_room(LINE_SPACING * size);
        let baseline = self.depth + LINE_SPACING * size;
        self.put(GlyphRun::builtin('•', run.weight), size, Anchor::Left(0.0), baseline);
        self.indented(run, size, 1.2 * size);
        self.depth += 0.3 * size;
    }

    fn indented(&mut self, run: &GlyphRun, size: f32, indent: f32) {
        let width = self.area.width - indent;
        let column = TextBox { width, height: f32::INFINITY, largest: size, smallest: size };
        for line in column.fit(run).lines {
            let baseline = self.next_line(LINE_SPACING * size);
            self.put(line, size, Anchor::Left(indent), baseline);
        }
    }

    /// Moves down by `step`, on a new page if need be, and gives the baseline there.
    pub(crate) fn next_line(&mut self, step: f32) -> f32 {
        self.make_room(step);
        self.depth += step;
        self.depth
    }

    fn make_room(&mut self, height: f32) {
        if self.depth + height > self.area.bottom {
            self.pages.push(ProsePage { running_head: self.running_head, ..ProsePage::default() });
            self.depth = self.area.top + self.area.sizes.heading;
        }
    }

    /// Writes on the page that [`Self::next_line`] has reached.
    pub(crate) fn put(&mut self, run: GlyphRun, size: f32, anchor: Anchor, baseline: f32) {
        let page = self.pages.last_mut().expect("making room starts the first page");
        page.lines.push(Line { run, size, anchor, baseline });
    }

    pub(crate) fn finish(self) -> Vec<ProsePage> {
        self.pages
    }

    /// The pages, with the text of the last one moved down to its foot.
    pub(crate) fn finish_at_foot(mut self) -> Vec<ProsePage> {
        let lines = self.pages.last_mut().map_or(&mut [][..], |page| &mut page.lines);
        let drop = lines.last().map_or(0.0, |last| self.area.bottom - last.baseline);
        lines.iter_mut().for_each(|line| line.baseline += drop);
        self.pages
    }
}
