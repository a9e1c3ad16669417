//! A display list for a page or a picture, independent of the file format. `y` grows downwards.

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Point, Rect, StrokeDash, Transform};

use super::font::GlyphRun;

/// The lightness of a tint, from 0 for black to 255 for white.
pub(crate) const TINT: u8 = 0xd4;

/// The marks on white paper, from the bottom up. Triangles, rules and texts are solid black.
#[derive(Default)]
pub struct Drawing {
    pub(crate) under: Vec<Layer>,
    pub(crate) tints: Vec<Rect>,
    pub(crate) triangles: Vec<[Point; 3]>,
    pub rules: Vec<RuledLine>,
    pub(crate) over: Vec<Layer>,
    pub(crate) texts: Vec<PlacedText>,
}

/// Shapes of one lightness, which hide what lies beneath them.
pub(crate) struct Layer {
    pub(crate) path: Path,
    pub(crate) grey: u8,
    /// Without it the path is filled.
    pub(crate) stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub(crate) width: f32,
    /// Whether its ends and its bends are rounded.
    pub(crate) is_round: bool,
    /// The lengths of a dash and of the gap after it.
    pub(crate) dashes: Option<[f32; 2]>,
}

/// A straight line with square-cut ends.
pub struct RuledLine {
    pub from: Point,
    pub to: Point,
    pub(crate) width: f32,
}

pub(crate) struct PlacedText {
    /// The left end of the baseline.
    pub(crate) start: Point,
    pub(crate) size: f32,
    pub(crate) run: GlyphRun,
}

/// How a text is aligned, and to which `x`.
#[derive(Clone, Copy)]
pub enum Anchor {
    Left(f32),
    Centre(f32),
    Right(f32),
}

impl Drawing {
    /// Sets a line of text, and gives its width.
    pub fn write(&mut self, run: GlyphRun, size: f32, anchor: Anchor, baseline: f32) -> f32 {
        let width = run.width() * size;
        let x = match anchor {
            Anchor::Left(x) => x,
            Anchor::Centre(x) => x - width / 2.0,
            Anchor::Right(x) => x - width,
        };
        self.texts.push(PlacedText { start: Point::from_xy(x, baseline), size, run });
        width
    }

    /// Every mark as an area to fill, with its lightness, for the formats that embed no font. Rules,
    /// triangles and glyphs are separate paths: in one path, overlapping contours of opposite
    /// winding would cancel.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = (Path, u8)> {
        let [mut tints, mut rules, mut triangles, mut glyphs] =
            [(); 4].map(|()| PathBuilder::new());
        self.tints.iter().for_each(|&tint| tints.push_rect(tint));
        self.rules.iter().filter_map(RuledLine::bounds).for_each(|rule| rules.push_rect(rule));
        for [a, b, c] in &self.triangles {
            triangles.move_to(a.x, a.y);
            triangles.line_to(b.x, b.y);
            triangles.line_to(c.x, c.y);
            triangles.close();
        }
        self.texts.iter().flat_map(PlacedText::outlines).for_each(|glyph| glyphs.push_path(&glyph));
        let filled = |(path, grey): (PathBuilder, u8)| Some((path.finish()?, grey));
        let (under, over) = (self.under.iter(), self.over.iter());
        under
            .filter_map(Layer::outline)
            .chain([(tints, TINT), (rules, 0), (triangles, 0)].into_iter().filter_map(filled))
            .chain(over.filter_map(Layer::outline))
            .chain(filled((glyphs, 0)))
    }
}

impl Layer {
    fn outline(&self) -> Option<(Path, u8)> {
        let Some(Stroke { width, is_round, dashes }) = self.stroke else {
            return Some((self.path.clone(), self.grey));
        };
        let mut stroke = tiny_skia::Stroke { width, ..Default::default() };
        if is_round {
            (stroke.line_cap, stroke.line_join) = (LineCap::Round, LineJoin::Round);
        }
        let path = match dashes {
            Some(dashes) => &self.path.dash(&StrokeDash::new(dashes.into(), 0.0)?, 1.0)?,
            None => &self.path,
        };
        Some((path.stroke(&stroke, 1.0)?, self.grey))
    }
}

impl RuledLine {
    /// The area that a level or upright rule covers.
    fn bounds(&self) -> Option<Rect> {
        let Self { from, to, width } = *self;
        let (x, y) = if from.x == to.x { (width / 2.0, 0.0) } else { (0.0, width / 2.0) };
        Rect::from_ltrb(from.x - x, from.y - y, to.x + x, to.y + y)
    }
}

impl PlacedText {
    fn outlines(&self) -> impl Iterator<Item = Path> {
        let face = self.run.weight.face();
        let scale = self.size / face.units_per_em() as f32;
        let mut pen = self.start.x;
        self.run.glyphs.iter().filter_map(move |glyph| {
            let (x, y) =
                (pen + glyph.offset.0 * self.size, self.start.y - glyph.offset.1 * self.size);
            pen += glyph.advance * self.size;
            let mut outline = OutlinePen(PathBuilder::new());
            face.outline_glyph(GlyphId(glyph.id), &mut outline)?;
            outline.0.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
        })
    }
}

/// Copies a glyph's contours into a path.
struct OutlinePen(PathBuilder);

impl OutlineBuilder for OutlinePen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
