//! Outlines: those of the glyphs of an OpenType font, and those that the rasteriser takes.

use kurbo::{Affine, BezPath, PathEl};
use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder};
use tiny_skia::PathBuilder;

/// Regular and bold.
pub(crate) static FONTS: [&[u8]; 2] = [givens_core::fonts::REGULAR, givens_core::fonts::BOLD];

pub(crate) fn outline(face: &Face, glyph: GlyphId) -> BezPath {
    let mut tracer = Tracer(BezPath::new());
    face.outline_glyph(glyph, &mut tracer);
    tracer.0
}

pub(crate) struct Tracer(pub(crate) BezPath);

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

/// `path` as the rasteriser takes it.
pub(crate) fn skia_path(path: &BezPath, transform: Affine) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match transform * element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(|at| at as f32);
                builder.cubic_to(ax, ay, bx, by, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
