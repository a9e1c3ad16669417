//! The layout of a book's pages.

use givens_core::worded;
use tiny_skia::Point;

use super::area::{Fit, FontSizes, MARGIN, Part, TypeArea};
use super::book::{Book, least_digit_size};
use super::diagram::{Device, Diagram};
use super::drawing::{Anchor, Drawing, RuledLine};
use super::entry::ListedPuzzle;
use super::error::{RenderError, UserText};
use super::font::{CAP_HEIGHT, GlyphRun, Weight};
use super::paragraph::{LEADING, TextBox};
use super::plan::GridPage;
use super::prose::{Line, ProsePage};
use super::symbols::DigitGlyphs;

/// Sets the pages of one book.
pub(crate) struct Typesetter<'a> {
    pub(crate) book: &'a Book,
    pub(crate) symbols: &'a DigitGlyphs,
    pub(crate) area: TypeArea,
    /// For each figure, the number of the page with its answer.
    pub(crate) answer_pages: &'a [Option<usize>],
}

/// The square that a grid fills. No word of its caption or its foot is wider.
#[derive(Clone, Copy)]
struct Square {
    corner: Point,
    extent: f32,
}

impl Typesetter<'_> {
    pub(crate) fn prose(&self, page: &ProsePage, number: usize) -> Drawing {
        let (mut drawing, left) = (Drawing::default(), self.area.left(number));
        page.running_head.inspect(|head| self.running_head(head, number, &mut drawing));
        for Line { run, size, anchor, baseline } in &page.lines {
            let anchor = match anchor {
                Anchor::Left(x) => Anchor::Left(left + x),
                Anchor::Centre(x) => Anchor::Centre(left + x),
                Anchor::Right(x) => Anchor::Right(left + x),
            };
            if !run.glyphs.is_empty() {
                drawing.write(run.clone(), *size, anchor, *baseline);
            }
        }
        if let Some(y) = page.ornament {
            let [from, to] = [-36.0, 36.0].map(|x| Point::from_xy(self.centre(number) + x, y));
            drawing.rules.push(RuledLine { from, to, width: 1.5 });
        }
        page.running_head.inspect(|_| self.page_number(number, &mut drawing));
        drawing
    }

    /// The running head, the grids with their captions, and the page number.
    pub(crate) fn grids(&self, page: &GridPage, number: usize) -> Result<Drawing, RenderError> {
        let (mut drawing, is_answer) = (Drawing::default(), page.part == Part::Answers);
        self.running_head(page.running_head, number, &mut drawing);
        let fit = |entry: &ListedPuzzle| self.area.fit(page.arrangement, entry.figure, page.part);
        let fits = Vec::from_iter(page.entries.iter().map(fit));
        for (position, entry) in page.entries.iter().enumerate() {
            let (figure, fit) = (entry.figure, fits[position]);
            let square = self.square(page, number, position, &fits);
            self.caption(entry, page.part, square, &mut drawing)?;
            let diagram = Diagram {
                clues: &figure.grid,
                solution: figure.solution.as_ref().filter(|_| is_answer),
                faults: if is_answer { &[] } else { &figure.faults },
                symbols: self.symbols.of(figure),
                device: Device::Paper { least_digit: least_digit_size(self.book.large_print) },
                corner: square.corner,
                extent: square.extent,
            };
            diagram.draw(&mut drawing);
            let under = |depth: f32| square.corner + Point::from_xy(0.0, fit.extent + depth);
            if let Some(legend) = figure.legend.as_ref().filter(|_| !is_answer) {
                let size = self.area.legend_size(page.arrangement);
                let foot = under(0.0) - Point::from_xy((fit.legend_width - fit.extent) / 2.0, 0.0);
                legend.draw(foot, fit.legend_width, size, &mut drawing);
            }
            if let Some(answer_page) = self.answer_pages[entry.case - 1].filter(|_| !is_answer) {
                let has_room = page.arrangement.foot > 0.0;
                self.foot(answer_page, has_room, under(fit.legend), fit.extent, &mut drawing);
            }
        }
        self.page_number(number, &mut drawing);
        Ok(drawing)
    }

    fn centre(&self, number: usize) -> f32 {
        self.area.left(number) + self.area.width / 2.0
    }

    fn running_head(&self, words: &str, number: usize, drawing: &mut Drawing) {
        let FontSizes { heading, small, .. } = self.area.sizes;
        let room =
            TextBox { width: self.area.width, height: 0.0, largest: heading, smallest: small };
        let head = room.fit(&GlyphRun::builtin(words, Weight::Bold));
        for line in head.lines {
            drawing.write(
                line,
                head.size,
                Anchor::Centre(self.centre(number)),
                MARGIN + 0.8 * heading,
            );
        }
    }

    fn page_number(&self, number: usize, drawing: &mut Drawing) {
        let (run, foot) =
            (GlyphRun::builtin(number, Weight::Regular), self.book.page.points().1 - MARGIN);
        drawing.write(run, self.area.sizes.caption, Anchor::Centre(self.centre(number)), foot);
    }

    /// The grid at `position` among `fits`. The tallest of a row sits in the middle of its slot, and
    /// the others line up with its top.
    fn square(&self, page: &GridPage, number: usize, position: usize, fits: &[Fit]) -> Square {
        let (arrangement, TypeArea { width, top, bottom, .. }) = (page.arrangement, self.area);
        let (columns, rows) = (arrangement.columns, arrangement.rows);
        let extent = fits[position].extent;
        let row = fits[position - position % columns..].iter().take(columns);
        let tallest = row.map(|fit| fit.extent + fit.legend).fold(0.0, f32::max);
        let (slot_width, slot_height) = self.area.slot(arrangement);
        let stride = (width - slot_width) / (columns - 1).max(1) as f32;
        let left = self.area.left(number) + (position % columns) as f32 * stride;
        let end = top + (position / columns + 1) as f32 * (bottom - top) / rows as f32;
        let top = end - arrangement.foot - slot_height.midpoint(tallest);
        Square { corner: Point::from_xy(left + (slot_width - extent) / 2.0, top), extent }
    }

    /// The number on the left, the level on the right, and the label in what is left between them.
    fn caption(
        &self,
        &ListedPuzzle { case, figure, prefix, number, label }: &ListedPuzzle,
        part: Part,
        Square { corner, extent }: Square,
        drawing: &mut Drawing,
    ) -> Result<(), RenderError> {
        let sizes = self.area.sizes.above(extent);
        let level = figure.level.as_deref().filter(|_| part == Part::Puzzles).unwrap_or_default();
        let level = UserText::Level { case }.shape(level, Weight::Regular)?;
        let label = UserText::Label { case }.shape(label, Weight::Regular)?;
        let mut heading =
            UserText::Label { case }.shape(&format!("{prefix}{number}"), Weight::Bold)?;
        // Above a narrow grid, `Sudoku 9` becomes `9` before anything else is cut.
        let least_label = label.width().min(4.0);
        if (heading.width() + 0.6) * sizes.caption + (level.width() + least_label) * sizes.small
            > extent
        {
            heading = GlyphRun::builtin(number, Weight::Bold);
        }

        let left = corner.x + (heading.width() + 0.6) * sizes.caption;
        let (right, smallest) = (corner.x + extent, sizes.small);
        let width = right - left - least_label * smallest;
        let level = TextBox { width, height: 0.0, largest: sizes.level, smallest }.fit(&level);
        let taken = level.lines.first().map_or(0.0, |line| (line.width() + 0.8) * level.size);
        let (width, height) = (right - left - taken, sizes.caption_height());
        let label = TextBox { width, height, largest: sizes.caption, smallest }.fit(&label);

        let leading = LEADING * label.size;
        let baseline =
            corner.y - sizes.caption_drop() - label.lines.len().saturating_sub(1) as f32 * leading;
        drawing.write(heading, sizes.caption, Anchor::Left(corner.x), baseline);
        for (row, line) in label.lines.into_iter().enumerate() {
            drawing.write(line, label.size, Anchor::Left(left), baseline + row as f32 * leading);
        }
        for line in level.lines {
            drawing.write(line, level.size, Anchor::Right(right), baseline);
        }
        Ok(())
    }

    /// Says under a puzzle where its answer is. Without room of its own, the line is set small.
    fn foot(&self, page: usize, has_room: bool, start: Point, width: f32, drawing: &mut Drawing) {
        let (language, sizes) = (self.book.language, self.area.sizes);
        let size = if has_room { sizes.foot } else { sizes.small };
        let wordings = [
            worded!(language, "Answer on page {page}", "Solución en la página {page}"),
            worded!(language, "Answer: p. {page}", "Solución: p. {page}"),
            format!("p. {page}"),
        ];
        let mut runs = wordings.iter().map(|words| GlyphRun::builtin(words, Weight::Regular));
        if let Some(run) = runs.find(|run| run.width() * size <= width) {
            let baseline = start.y + 1.5 + (0.3 + CAP_HEIGHT) * size;
            drawing.write(run, size, Anchor::Right(start.x + width), baseline);
        }
    }
}
