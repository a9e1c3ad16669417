//! Hands the drawing operations of a PDF page to a [`Recorder`].

use std::cell::LazyCell;
use std::rc::Rc;

use givens_core::printed::{Damage, Failure, tone};
use hayro_interpret::color::Color;
use hayro_interpret::font::{self, GlyphRun, Type3Glyph};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::pattern::{Pattern, ShadingPattern, TilingPattern};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageDrawProps,
    MaskType, Paint, SoftMask,
};
use kurbo::{Affine, BezPath, Point, Rect, Shape as _};
use rustc_hash::{FxHashMap, FxHashSet};

use super::images;
use super::layers::Layers;
use crate::bitmap::Bitmap;
use crate::geometry::shrunk;
use crate::limits::{MAX_OPERATIONS, check_pixels, give_up};
use crate::mask::Mask;
use crate::picture::Picture;
use crate::recorder::{HIDING, Pen, Recorder};
use crate::scene::{Area, Clip, Glyph, Ink, Mark, Scene};

/// The pictures that a thread keeps for later pages take up to this many bytes.
const KEPT_PICTURE_BYTES: usize = 16 << 20;
/// The pixels a side with which a gradient in a mask is drawn.
const GRADIENT_SIDE: f64 = 128.0;

/// A picture with more pixels than this, on a smaller side in points, is slow to decode and is no grid.
const LOGO_PIXELS: u64 = 250_000;
const LOGO_SIDE: f64 = 36.0;

/// What the pages of a PDF share, by the parser's keys.
#[derive(Default)]
pub(super) struct Resources {
    glyphs: FxHashMap<(u128, u32), Rc<Glyph>>,
    /// Those that were drawn more than once. Most pictures of a book are not, and are not kept.
    pictures: FxHashMap<u128, Rc<Picture>>,
    drawn_pictures: FxHashSet<u128>,
}

pub(super) struct SceneDevice<'r> {
    pub(super) recorder: Recorder,
    resources: &'r mut Resources,
    layers: &'r Layers,
    /// For each open section of marked content, whether it is hidden.
    sections: Vec<bool>,
    masks: FxHashMap<u128, Rc<Mask>>,
    /// Whether it draws a mask, whose gradients cannot be taken for a tint.
    is_mask: bool,
    /// The places of the pictures that are left out as too small for a grid, if any may be.
    pub(super) logos: Option<Vec<Rect>>,
    operations: usize,
    fault: Option<Damage>,
}

impl<'r> SceneDevice<'r> {
    pub(super) fn new(page: Rect, resources: &'r mut Resources, layers: &'r Layers) -> Self {
        let (sections, masks, is_mask, logos, operations, fault) = Default::default();
        let recorder = Recorder::new(page);
        Self { recorder, resources, layers, sections, masks, is_mask, logos, operations, fault }
    }

    pub(super) fn finish(self) -> Result<Scene, Damage> {
        self.fault.map_or_else(|| Ok(self.recorder.finish()), Err)
    }

    /// What `draw` draws, apart from the page.
    fn aside(&mut self, is_mask: bool, draw: impl FnOnce(&mut SceneDevice)) -> Scene {
        let own = SceneDevice::new(self.recorder.page(), self.resources, self.layers);
        let mut device = SceneDevice { is_mask, operations: self.operations, ..own };
        draw(&mut device);
        self.operations = device.operations;
        self.fault = self.fault.take().or(device.fault);
        device.recorder.finish()
    }

    fn is_hidden(&self) -> bool {
        self.sections.last() == Some(&true)
    }

    /// Forms that each call the next twice multiply without end.
    fn count(&mut self, operations: usize) {
        self.operations += operations;
        if self.operations > MAX_OPERATIONS {
            give_up(Failure::TooMuchDrawn { limit: MAX_OPERATIONS });
        }
    }

    fn fill<'a>(&mut self, area: Area, props: &DrawProps<'a>) {
        let Paint::Pattern(pattern) = &props.paint else {
            return self.recorder.fill(&area, ink(props));
        };
        let bounds = area.path.bounding_box();
        match &**pattern {
            // Some producers place a picture as a pattern that is large enough never to repeat.
            Pattern::Tiling(tiling)
                if tiling
                    .matrix
                    .transform_rect_bbox(tiling.bbox)
                    .inset(1.0)
                    .contains_rect(bounds) =>
            {
                self.recorder.push_clip(area);
                tiling.interpret(self, tiling.matrix, false);
                return self.recorder.pop_clip();
            }
            Pattern::Tiling(tiling) if self.is_solid(tiling) => {
                let ink = blending(tiling.opacity, props.blend_mode);
                self.recorder.veil(bounds, ink, &|point| area.contains(point));
            }
            Pattern::Tiling(_) => {}
            Pattern::Shading(gradient) if self.is_mask => return self.gradient(gradient, area),
            Pattern::Shading(gradient) => {
                let colours = LazyCell::new(|| gradient.encode());
                let opacity = |point: Point| colours.sample(colours.base_transform * point)[3];
                let is_painted =
                    |point| area.contains(point) && 255.0 * opacity(point) >= HIDING.into();
                self.recorder.veil(bounds, blending(1.0, props.blend_mode), &is_painted);
            }
        }
        self.recorder.fill(&area, ink(props));
    }

    /// Whether a pattern leaves no gaps, as one does that repeats a picture.
    fn is_solid<'a>(&mut self, tiling: &TilingPattern<'a>) -> bool {
        let tile = tiling.matrix.transform_rect_bbox(tiling.bbox);
        let drawn = self.aside(false, |device| {
            device.recorder = Recorder::new(tile);
            tiling.interpret(device, tiling.matrix, false);
        });
        f64::from(tiling.x_step * tiling.y_step).abs() < 1.2 * tiling.bbox.area()
            && drawn.marks.iter().any(|mark| mark.ink.is_opaque() && mark.covers(shrunk(tile, 0.1)))
    }

    fn gradient(&mut self, gradient: &ShadingPattern, area: Area) {
        let bounds = self.recorder.visible(area.path.bounding_box());
        let scale = GRADIENT_SIDE / bounds.size().max_side().max(1.0);
        let (mut tones, mut opacity) = (Vec::new(), Vec::new());
        let (width, height, placed) =
            gradient.encode().sample_texture(bounds, scale as f32, |colour| {
                let [red, green, blue, own] = colour.map(|part| (255.0 * part).round() as u8);
                tones.push(tone(red, green, blue));
                opacity.push(own);
            });
        let bitmap = |pixels| Bitmap::new(width as usize, height as usize, pixels);
        let Some(tones) = bitmap(tones) else { return };
        let placed = placed.pre_scale_non_uniform(width.into(), height.into());
        self.recorder.push_clip(area);
        self.recorder.picture(Rc::new(Picture::new(tones, bitmap(opacity))), placed, Ink::BLACK);
        self.recorder.pop_clip();
    }

    fn mask<'a>(&mut self, mask: Option<&SoftMask<'a>>) -> Option<Rc<Mask>> {
        let (mask, key) = (mask?, mask?.cache_key());
        if !self.masks.contains_key(&key) {
            let scene = self.aside(true, |device| mask.interpret(device));
            let is_by_lightness = mask.mask_type() == MaskType::Luminosity;
            let backdrop = is_by_lightness.then(|| ink_of_colour(&mask.background_color()).tone);
            let mut opacities = std::array::from_fn(|tone| tone as u8);
            mask.transfer_function().inspect(|function| function.apply_to(&mut opacities));
            let drawn = Mask::new(scene, backdrop, opacities);
            self.count(drawn.pixel_count() / 1000);
            self.masks.insert(key, Rc::new(drawn));
        }
        self.masks.get(&key).cloned()
    }

    /// Draws through the mask of `props`, unless the layer is hidden.
    fn masked<'a>(&mut self, props: &DrawProps<'a>, draw: impl FnOnce(&mut Self)) {
        match &props.soft_mask {
            _ if self.is_hidden() => {}
            None => draw(self),
            mask => {
                let mask = self.mask(mask.as_ref());
                self.recorder.push_group(Ink::BLACK, mask);
                draw(self);
                self.recorder.pop_group();
            }
        }
    }

    fn path<'a>(&mut self, path: &BezPath, props: &DrawProps<'a>, mode: &DrawMode) {
        if let DrawMode::Fill(ruled) | DrawMode::FillAndStroke(ruled, _) = mode {
            let path = props.transform * path;
            self.fill(Area { path, is_even_odd: *ruled == FillRule::EvenOdd }, props);
        }
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            let width = f64::from(stroke.line_width) * props.transform.determinant().abs().sqrt();
            let pen = Pen { width, is_dashed: !stroke.dash_array.is_empty() };
            self.recorder.stroke(&(props.transform * path), pen, ink(props));
        }
    }

    fn glyphs<'a>(&mut self, run: &GlyphRun<'_, 'a>, props: &DrawProps<'a>) {
        let ink = ink(props);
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
            let glyph = self.resources.glyphs.get(&key).cloned().unwrap_or_else(|| {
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
                let glyph = Rc::new(Glyph::new(text, outline, advance));
                self.resources.glyphs.insert(key, Rc::clone(&glyph));
                glyph
            });
            self.recorder.glyph(&glyph, transform * flip, ink);
        }
    }

    /// The outline of a glyph that is a little drawing of its own, as those of bitmap fonts are.
    fn trace<'a>(&mut self, glyph: &Type3Glyph<'a>, flip: Affine, paint: &Paint<'a>) -> BezPath {
        let drawn = self.aside(false, |device| {
            device.recorder = Recorder::new(Clip::NONE.bounds);
            glyph.interpret(device, flip, Affine::IDENTITY, paint);
        });
        drawn.marks.iter().flat_map(Mark::outline).collect()
    }

    fn picture(&mut self, image: &Image) -> Result<Rc<Picture>, Damage> {
        check_pixels(image.width(), image.height())?;
        let (raster, key) = match image {
            // Its tone is the page's, so it is not kept.
            Image::Stencil(stencil) => {
                return images::stencil(stencil, |paint| ink_of(paint).tone).map(Rc::new);
            }
            Image::Raster(raster) => (raster, raster.cache_key()),
        };
        let Resources { pictures: kept, drawn_pictures, .. } = self.resources;
        if let Some(picture) = kept.get(&key) {
            return Ok(Rc::clone(picture));
        }
        let picture = Rc::new(images::raster(raster)?);
        if !drawn_pictures.insert(key) {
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
        self.masked(&props, |device| device.path(path, &props, mode));
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(run.glyphs().len());
        if !matches!(mode, DrawMode::Invisible) {
            self.masked(&props, |device| device.glyphs(run, &props));
        }
    }

    /// The parser has put its opacity, its mask and its blending into a group around it.
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.count(8);
        let placed =
            props.transform.pre_scale_non_uniform(image.width().into(), image.height().into());
        let bounds = placed.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        let pixels = u64::from(image.width()) * u64::from(image.height());
        let is_logo = pixels > LOGO_PIXELS && bounds.size().max_side() < LOGO_SIDE;
        if self.is_hidden() || self.recorder.visible(bounds.inset(1.0)).area() <= 0.0 {
            return;
        } else if let Some(logos) = self.logos.as_mut().filter(|_| is_logo) {
            return logos.push(bounds);
        }
        match self.picture(&image) {
            Ok(picture) => self.recorder.picture(picture, placed, Ink::BLACK),
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        let is_shown =
            properties.filter(|_| tag == b"OC").and_then(|set| self.layers.by_expression(set));
        self.sections.push(self.is_hidden() || is_shown == Some(false));
    }

    fn end_marked_content(&mut self) {
        self.sections.pop();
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
        let mask = self.mask(mask.as_ref());
        self.recorder.push_group(blending(opacity, mode), mask);
    }

    fn pop_transparency_group(&mut self) {
        self.recorder.pop_group();
    }
}

fn blending(opacity: f32, mode: BlendMode) -> Ink {
    let opacity = (opacity * 255.0).round() as u8;
    Ink { opacity, overprints: mode != BlendMode::Normal, ..Ink::BLACK }
}

fn ink(props: &DrawProps) -> Ink {
    let ink = ink_of(&props.paint);
    Ink { overprints: ink.overprints || props.blend_mode != BlendMode::Normal, ..ink }
}

fn ink_of(paint: &Paint) -> Ink {
    if let Paint::Color(colour) = paint { ink_of_colour(colour) } else { Ink::TINT }
}

fn ink_of_colour(colour: &Color) -> Ink {
    let [red, green, blue, opacity] = colour.to_rgba().to_rgba8();
    Ink { tone: tone(red, green, blue), opacity, ..Ink::BLACK }
}
