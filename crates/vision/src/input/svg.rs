//! SVG. Its text is set in our own font, and nothing that it refers to is fetched.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use givens_core::printed::{Damage, tone};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use rustybuzz::ttf_parser::Face;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{
    BlendMode, Color, FillRule, Group, ImageHrefResolver, ImageKind, MaskType, Node, Opacity,
    Paint, Transform, Tree,
};

use super::{raster, svg_syntax};
use crate::mask::Mask;
use crate::outline::{FONTS, outline};
use crate::recorder::{Pen, Recorder};
use crate::scene::{Area, Glyph, Ink, Scene};

/// An SVG has no size of its own, so it is scaled to that of a page.
const PAGE_SIDE: f64 = 720.0;

pub(crate) fn scene(bytes: &[u8]) -> Result<Scene, Damage> {
    let (tree, description) = parse(bytes)?;
    let size = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
    let scale = PAGE_SIDE / size.size().max_side();
    let mut walker = Walker {
        recorder: Recorder::new(size.scale_from_origin(scale)),
        face: Face::parse(FONTS[0], 0).expect("the bundled font is sound"),
        glyphs: HashMap::new(),
    };
    walker.group(tree.root(), Affine::scale(scale))?;
    Ok(Scene { description, ..walker.recorder.finish() })
}

/// What an SVG draws, and its description. It fails where the parser would leave something out.
fn parse(bytes: &[u8]) -> Result<(Tree, String), Damage> {
    let has_link = AtomicBool::new(false);
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(FONTS[0].to_vec());
    options.font_resolver.select_font = Box::new(|_, fonts| Some(fonts.faces().next()?.id));
    options.image_href_resolver.resolve_string = Box::new(|_, _| {
        has_link.store(true, Relaxed);
        None
    });
    let resolve_data = ImageHrefResolver::default_data_resolver();
    options.image_href_resolver.resolve_data = Box::new(move |mime, data, options| {
        let kind = resolve_data(mime, data.clone(), options)?;
        (!matches!(kind, ImageKind::SVG(_)) || parse(&data).is_ok()).then_some(kind)
    });
    let broken = raster::broken("SVG");
    let text = String::from_utf8_lossy(bytes);
    let parsing = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(&text, parsing).map_err(|error| broken(error.into()))?;
    svg_syntax::check(&document, &options)?;
    let tree = Tree::from_xmltree(&document, &options).map_err(broken)?;
    if has_link.load(Relaxed) {
        return Err(Damage::LinkedPicture);
    }
    let described = document.root_element().children().find(|node| node.has_tag_name("desc"));
    Ok((tree, described.and_then(|node| node.text()).unwrap_or_default().into()))
}

struct Walker {
    recorder: Recorder,
    face: Face<'static>,
    glyphs: HashMap<String, Rc<Glyph>>,
}

impl Walker {
    fn group(&mut self, group: &Group, outer: Affine) -> Result<(), Damage> {
        let transform = outer * affine(group.transform());
        let mask = group.mask().map(|mask| self.mask(mask, transform)).transpose()?;
        let overprints = group.blend_mode() != BlendMode::Normal;
        self.recorder
            .push_group(Ink { opacity: group.opacity().to_u8(), overprints, ..Ink::BLACK }, mask);
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path());
        for clip in clips.clone() {
            let path = outlines(clip.root(), transform * affine(clip.transform()));
            self.recorder.push_clip(Area { path, is_even_odd: false });
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, transform)?,
                Node::Path(path) if path.is_visible() => self.path(path, transform)?,
                Node::Image(image) if image.is_visible() => self.image(image, transform)?,
                Node::Text(text) => self.text(text, transform),
                _ => {}
            }
        }
        clips.for_each(|_| self.recorder.pop_clip());
        self.recorder.pop_group();
        Ok(())
    }

    fn mask(&mut self, mask: &usvg::Mask, transform: Affine) -> Result<Rc<Mask>, Damage> {
        let own = Recorder::new(self.recorder.page());
        let page = std::mem::replace(&mut self.recorder, own);
        let frame = mask.rect();
        let [x0, y0, x1, y1] =
            [frame.left(), frame.top(), frame.right(), frame.bottom()].map(f64::from);
        let path = transform * Rect::new(x0, y0, x1, y1).to_path(0.0);
        self.recorder.push_clip(Area { path, is_even_odd: false });
        let drawn = self.group(mask.root(), transform);
        let scene = std::mem::replace(&mut self.recorder, page).finish();
        let backdrop = (mask.kind() == MaskType::Luminance).then_some(0);
        drawn.map(|()| Rc::new(Mask::new(scene, backdrop, std::array::from_fn(|tone| tone as u8))))
    }

    fn path(&mut self, node: &usvg::Path, transform: Affine) -> Result<(), Damage> {
        let path = transform * bezier(node.data());
        if let Some(fill) = node.fill() {
            let area = Area { path: path.clone(), is_even_odd: fill.rule() == FillRule::EvenOdd };
            match fill.paint() {
                Paint::Pattern(pattern) => self.pattern(pattern, area, transform)?,
                colour @ Paint::Color(_) => self.recorder.fill(&area, ink(colour, fill.opacity())),
                gradient => {
                    let tint = ink(gradient, fill.opacity());
                    let cover = Ink { overprints: false, ..tint };
                    self.recorder.veil(path.bounding_box(), cover, &|point| area.contains(point));
                    self.recorder.fill(&area, tint);
                }
            }
        }
        if let Some(stroke) = node.stroke() {
            let width = f64::from(stroke.width().get()) * transform.determinant().abs().sqrt();
            let pen = Pen { width, is_dashed: stroke.dasharray().is_some() };
            self.recorder.stroke(&path, pen, ink(stroke.paint(), stroke.opacity()));
        }
        Ok(())
    }

    /// Repeats a pattern, since one cell that is repeated makes a lattice. A finer one is a tint.
    fn pattern(
        &mut self,
        pattern: &usvg::Pattern,
        area: Area,
        outer: Affine,
    ) -> Result<(), Damage> {
        let (tile, transform) = (pattern.rect(), outer * affine(pattern.transform()));
        let [x, y, width, height] =
            [tile.x(), tile.y(), tile.width(), tile.height()].map(f64::from);
        let to_page = transform * Affine::translate((x, y));
        let tiles = (Affine::scale_non_uniform(1.0 / width, 1.0 / height) * to_page.inverse())
            .transform_rect_bbox(area.path.bounding_box())
            .inset(-0.001)
            .expand();
        if !(0.0..=1000.0).contains(&tiles.area()) {
            self.recorder.fill(&area, Ink::TINT);
            return Ok(());
        }
        self.recorder.push_clip(area);
        for row in tiles.y0 as i32..tiles.y1 as i32 {
            for column in tiles.x0 as i32..tiles.x1 as i32 {
                let step = Affine::translate((f64::from(column) * width, f64::from(row) * height));
                self.group(pattern.root(), to_page * step)?;
            }
        }
        self.recorder.pop_clip();
        Ok(())
    }

    fn image(&mut self, image: &usvg::Image, transform: Affine) -> Result<(), Damage> {
        match image.kind() {
            ImageKind::SVG(tree) => self.group(tree.root(), transform),
            ImageKind::PNG(bytes)
            | ImageKind::JPEG(bytes)
            | ImageKind::GIF(bytes)
            | ImageKind::WEBP(bytes) => {
                let size = image.size();
                let placed =
                    transform.pre_scale_non_uniform(size.width().into(), size.height().into());
                self.recorder.picture(Rc::new(raster::decode(bytes)?), placed, Ink::BLACK);
                Ok(())
            }
        }
    }

    fn text(&mut self, text: &usvg::Text, transform: Affine) {
        for span in text.layouted().iter().filter(|span| span.visible) {
            let fill = span.fill.as_ref().map(|fill| ink(fill.paint(), fill.opacity()));
            let stroke = span.stroke.as_ref().map(|stroke| ink(stroke.paint(), stroke.opacity()));
            for placed in &span.positioned_glyphs {
                let glyph = self.glyphs.entry(placed.text.clone()).or_insert_with(|| {
                    let advance = self.face.glyph_hor_advance(placed.id).unwrap_or(0).into();
                    Rc::new(Glyph::new(
                        placed.text.clone(),
                        outline(&self.face, placed.id),
                        advance,
                    ))
                });
                for ink in fill.into_iter().chain(stroke) {
                    self.recorder.glyph(glyph, transform * affine(placed.outline_transform()), ink);
                }
            }
        }
    }
}

fn ink(paint: &Paint, opacity: Opacity) -> Ink {
    let tone = |colour: Color| tone(colour.red, colour.green, colour.blue);
    let stops = match paint {
        Paint::Color(colour) => {
            return Ink { tone: tone(*colour), opacity: opacity.to_u8(), ..Ink::BLACK };
        }
        Paint::Pattern(_) => return Ink::TINT,
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
    };
    // A gradient has no one tone, so it is a tint, or its darkest colour if that is paler.
    let darkest = stops.iter().map(|stop| tone(stop.color())).min().unwrap_or(0);
    let densest = stops.iter().map(|stop| (stop.opacity() * opacity).to_u8()).max().unwrap_or(0);
    Ink { tone: darkest.max(Ink::TINT.tone), opacity: densest, ..Ink::TINT }
}

/// All the paths of a group as one.
fn outlines(group: &Group, outer: Affine) -> BezPath {
    let transform = outer * affine(group.transform());
    let path = |node: &Node| match node {
        Node::Group(group) => outlines(group, transform),
        Node::Text(text) => outlines(text.flattened(), transform),
        Node::Path(path) => transform * bezier(path.data()),
        Node::Image(_) => BezPath::new(),
    };
    group.children().iter().flat_map(path).collect()
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn bezier(path: &tiny_skia_path::Path) -> BezPath {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.segments().map(element).collect()
}
