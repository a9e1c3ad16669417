//! Hands the drawing operations of a PDF page to a [`Recorder`].

use std::rc::Rc;

use givens_core::printed::{Damage, Failure, tone};
use hayro_interpret::font::{self, GlyphRun, Type3Glyph};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::pattern::Pattern;
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData,
    ImageDrawProps, LumaData, Paint, SoftMask,
};
use kurbo::{Affine, BezPath, Rect, Shape as _, Stroke, StrokeOpts};
use rustc_hash::FxHashMap;

use super::raster::tones;
use crate::bitmap::{Bitmap, Picture};
use crate::limits::{MAX_OPERATIONS, check_pixels, give_up};
use crate::recorder::{Pen, Recorder};
use crate::scene::{Area, Form, Glyph, Ink, Mark, Scene};

/// The pictures that are kept for later pages take up to this many bytes.
const KEPT_PICTURE_BYTES: usize = 32 << 20;

/// What the pages of a PDF share, by the parser's keys.
#[derive(Default)]
pub(super) struct Resources {
    glyphs: FxHashMap<(u128, u32), Rc<Glyph>>,
    pictures: FxHashMap<u128, Rc<Picture>>,
}

pub(super) struct SceneDevice<'r> {
    recorder: Recorder,
    resources: &'r mut Resources,
    operations: usize,
    fault: Option<Damage>,
}

impl<'r> SceneDevice<'r> {
    pub(super) fn new(page: Rect, resources: &'r mut Resources) -> Self {
        Self { recorder: Recorder::new(page), resources, operations: 0, fault: None }
    }

    pub(super) fn finish(self) -> Result<Scene, Damage> {
        self.fault.map_or(Ok(self.recorder.scene), Err)
    }

    /// Forms that each call the next twice multiply without end.
    fn count(&mut self, operations: usize) {
        self.operations += operations;
        if self.operations > MAX_OPERATIONS {
            give_up(Failure::TooMuchDrawn { limit: MAX_OPERATIONS });
        }
    }

    /// Some producers place a picture as a pattern that is large enough never to repeat.
    fn fill<'a>(&mut self, area: Area, props: &DrawProps<'a>) {
        if let Paint::Pattern(pattern) = &props.paint
            && let Pattern::Tiling(tiling) = &**pattern
            && tiling
                .matrix
                .transform_rect_bbox(tiling.bbox)
                .inset(1.0)
                .contains_rect(area.path.bounding_box())
        {
            self.recorder.push_clip(area);
            tiling.interpret(self, tiling.matrix, false);
            self.recorder.pop_clip();
        } else {
            self.recorder.fill(&area, ink(props));
        }
    }

    /// The outline of a glyph that is a little drawing of its own, as those of bitmap fonts are.
    fn trace<'a>(&mut self, glyph: &Type3Glyph<'a>, flip: Affine, paint: &Paint<'a>) -> BezPath {
        let mut device = SceneDevice::new(Rect::ZERO, self.resources);
        glyph.interpret(&mut device, flip, Affine::IDENTITY, paint);
        let (operations, marks) = (device.operations, device.recorder.scene.marks);
        self.count(operations);
        marks.iter().flat_map(outline_of).collect()
    }

    fn picture(&mut self, image: &Image) -> Result<Rc<Picture>, Damage> {
        check_pixels(image.width(), image.height())?;
        let (mut picture, key) = (None, image.cache_key());
        match image {
            // Its tone is the page's, so it is not kept.
            Image::Stencil(stencil) => {
                let keep = |mask, paint: &Paint| {
                    let tones = Bitmap::filled(1, 1, ink_of(paint).tone);
                    picture = bitmap(mask).map(|mask| Picture::new(tones, Some(mask)));
                };
                stencil.with_stencil(keep, None);
            }
            Image::Raster(_) if self.resources.pictures.contains_key(&key) => {
                return Ok(Rc::clone(&self.resources.pictures[&key]));
            }
            Image::Raster(raster) => {
                let keep = |colours, opacity: Option<LumaData>| {
                    let tones = match colours {
                        ImageData::Luma(grey) => bitmap(grey),
                        ImageData::Rgb(rgb) => {
                            Bitmap::new(rgb.width as usize, rgb.height as usize, tones(rgb.data, 3))
                        }
                    };
                    picture = tones.map(|tones| Picture::new(tones, opacity.and_then(bitmap)));
                };
                raster.with_rgba(keep, None);
            }
        }
        let picture = Rc::new(picture.ok_or(Damage::Picture)?);
        if matches!(image, Image::Raster(_)) {
            let kept = &mut self.resources.pictures;
            let bytes: usize = kept.values().map(|picture| picture.footprint()).sum();
            if bytes > KEPT_PICTURE_BYTES || kept.len() > 256 {
                kept.clear();
            }
            kept.insert(key, Rc::clone(&picture));
        }
        Ok(picture)
    }
}

impl<'a> Device<'a> for SceneDevice<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(1 + path.elements().len() / 8);
        if let DrawMode::Fill(ruled) | DrawMode::FillAndStroke(ruled, _) = mode {
            let path = props.transform * path;
            self.fill(Area { path, is_even_odd: *ruled == FillRule::EvenOdd }, &props);
        }
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            let width = f64::from(stroke.line_width) * props.transform.determinant().abs().sqrt();
            let pen = Pen { width, is_dashed: !stroke.dash_array.is_empty() };
            self.recorder.stroke(&(props.transform * path), pen, ink(&props));
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(run.glyphs().len());
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        let ink = ink(&props);
        for placed in run.glyphs() {
            let transform = props.transform * placed.transform();
            let (key, flip) = match &**placed {
                font::Glyph::Outline(glyph) => (glyph.identifier().cache_key(), Affine::IDENTITY),
                // Ghostscript stores these upside down, and flips the text to make up for it.
                font::Glyph::Type3(glyph) if transform.determinant() > 0.0 => {
                    (!glyph.cache_key(), Affine::FLIP_Y)
                }
                font::Glyph::Type3(glyph) => (glyph.cache_key(), Affine::IDENTITY),
            };
            let key = (key, placed.char_code());
            if !self.resources.glyphs.contains_key(&key) {
                let (outline, advance) = match &**placed {
                    font::Glyph::Outline(glyph) => (glyph.outline(), glyph.advance_width()),
                    font::Glyph::Type3(glyph) => {
                        (self.trace(glyph, flip, &props.paint), glyph.advance_width())
                    }
                };
                let text = placed.as_unicode().map_or_else(String::new, |text| match text {
                    BfString::Char(character) => character.into(),
                    BfString::String(text) => text,
                });
                let advance = advance.map_or_else(|| outline.bounding_box().x1, f64::from);
                self.resources.glyphs.insert(key, Rc::new(Glyph::new(text, outline, advance)));
            }
            self.recorder.glyph(&self.resources.glyphs[&key], transform * flip, ink);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.count(8);
        let placed =
            props.transform.pre_scale_non_uniform(image.width().into(), image.height().into());
        match self.picture(&image) {
            Ok(picture) => {
                let ink = blending(1.0, props.soft_mask.as_ref(), props.blend_mode);
                self.recorder.picture(picture, placed, ink);
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.count(1);
        let is_even_odd = clip.fill == FillRule::EvenOdd;
        self.recorder.push_clip(Area { path: clip.path.clone(), is_even_odd });
    }

    fn pop_clip(&mut self) {
        self.recorder.pop_clip();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        mode: BlendMode,
    ) {
        self.recorder.push_group(blending(opacity, mask.as_ref(), mode));
    }

    fn pop_transparency_group(&mut self) {
        self.recorder.pop_group();
    }
}

fn blending(opacity: f32, mask: Option<&SoftMask>, mode: BlendMode) -> Ink {
    Ink {
        tone: 0,
        opacity: (opacity * 255.0).round() as u8,
        overprints: mode != BlendMode::Normal,
        is_masked: mask.is_some(),
    }
}

fn ink(props: &DrawProps) -> Ink {
    let (ink, blending) =
        (ink_of(&props.paint), blending(1.0, props.soft_mask.as_ref(), props.blend_mode));
    Ink { overprints: ink.overprints || blending.overprints, is_masked: blending.is_masked, ..ink }
}

fn ink_of(paint: &Paint) -> Ink {
    let Paint::Color(colour) = paint else { return Ink::TINT };
    let [red, green, blue, opacity] = colour.to_rgba().to_rgba8();
    Ink { tone: tone(red, green, blue), opacity, ..Ink::BLACK }
}

fn bitmap(grey: LumaData) -> Option<Bitmap> {
    Bitmap::new(grey.width as usize, grey.height as usize, grey.data)
}

fn outline_of(mark: &Mark) -> BezPath {
    match &mark.form {
        Form::Block => mark.bounds.to_path(0.0),
        Form::Fill(area) => area.path.clone(),
        Form::Stroke(path, width) => {
            kurbo::stroke(path, &Stroke::new(*width), &StrokeOpts::default(), width / 10.0)
        }
        Form::Glyph(glyph, placed) => *placed * &glyph.outline,
        Form::Picture(picture, placed) => {
            let mask = picture.opacity.as_ref().unwrap_or(&picture.tones);
            let mut path = BezPath::new();
            for y in 0..mask.height {
                let mut x = 0.0;
                for run in mask.row(y).chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                    let block = Rect::new(x, y as f64, x + run.len() as f64, y as f64 + 1.0);
                    path.extend(block.path_elements(0.0).filter(|_| run[0] > 127));
                    x = block.x1;
                }
            }
            placed.pre_scale_non_uniform(1.0 / mask.width as f64, 1.0 / mask.height as f64) * path
        }
    }
}
