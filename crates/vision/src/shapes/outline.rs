//! The outline of a glyph of an OpenType font.

use kurbo::BezPath;
use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder};

pub(crate) fn outline(face: &Face, glyph: GlyphId) -> BezPath {
    let mut tracer = Tracer(BezPath::new());
    face.outline_glyph(glyph, &mut tracer);
    tracer.0
}

struct Tracer(BezPath);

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
