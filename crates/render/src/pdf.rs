//! A book or one grid as PDF: grey and black only, with the fonts embedded, and no date or random id.

use givens_core::budget::Budget;
use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::{Metadata, PageLayout};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};
use tiny_skia::PathSegment;

use super::book::LEAST_TEXT_SIZE;
use super::diagram::Device;
use super::drawing::{Drawing, Layer, PlacedText, RuledLine, TINT};
use super::error::RenderError;
use super::figure::Figure;
use super::font::{Glyph, Weight};
use super::interior::Interior;
use super::picture::{self, Picture};
use super::trim::MILLIMETRE;

/// The side of a cell of a cropped grid in millimetres: by default, and at the least.
const CELL: f32 = 9.0;
const LEAST_CELL: f32 = 3.2;

pub fn pdf(interior: &Interior, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let book = interior.book;
    // A viewer then shows the pages that face each other side by side.
    let is_first_on_right = book.pages_before.is_multiple_of(2);
    let layout = if is_first_on_right { PageLayout::TwoPageRight } else { PageLayout::TwoPageLeft };
    let metadata = Metadata::new()
        .title(book.title().split_whitespace().collect::<Vec<_>>().join(" "))
        .authors(book.author.iter().cloned().collect())
        .language(book.language.to_string())
        .page_layout(layout);
    let mut writer = PdfWriter::new(book.page.points(), metadata);
    for index in 0..interior.page_count() {
        budget.poll()?;
        writer.add_page(&interior.draw(index)?);
    }
    writer.finish()
}

/// One figure on a page that ends at its frame, to be placed in a layout program.
pub fn cropped_pdf(figure: &Figure, picture: &Picture) -> Result<Vec<u8>, RenderError> {
    let (width, least) =
        (picture.millimetres.unwrap_or(CELL * figure.span()), LEAST_CELL * figure.span());
    if width < least {
        return Err(RenderError::CropSize { least: least.ceil() as u32 });
    }
    let (device, width) = (Device::Paper { least_digit: LEAST_TEXT_SIZE }, width * MILLIMETRE);
    let (drawing, height) = picture::set(figure, picture, device, width)?;
    let title = figure.label.as_deref().unwrap_or("Sudoku");
    let mut writer = PdfWriter::new((width, height), Metadata::new().title(title.to_owned()));
    writer.add_page(&drawing);
    writer.finish()
}

struct PdfWriter {
    document: Document,
    page: PageSettings,
    fonts: [Font; 2],
}

impl PdfWriter {
    fn new((width, height): (f32, f32), metadata: Metadata) -> Self {
        let settings = SerializeSettings {
            enable_tagging: false,
            xmp_metadata: false,
            ..SerializeSettings::default()
        };
        let mut document = Document::new_with(settings);
        document.set_metadata(metadata.creator("Givens".into()));
        let page = PageSettings::from_wh(width, height).expect("a page has an area");
        let font =
            |weight: Weight| Font::new(weight.file().into(), 0).expect("the bundled font is sound");
        Self {
            document,
            page: page.with_trim_box(Rect::from_xywh(0.0, 0.0, width, height)),
            fonts: Weight::ALL.map(font),
        }
    }

    fn finish(self) -> Result<Vec<u8>, RenderError> {
        self.document.finish().map_err(|error| RenderError::Encoding { detail: error.to_string() })
    }

    fn add_page(&mut self, drawing: &Drawing) {
        let mut page = self.document.start_page_with(self.page.clone());
        let mut surface = page.surface();
        let corners = |tint: &tiny_skia::Rect| {
            let (left, top, right, bottom) = (tint.left(), tint.top(), tint.right(), tint.bottom());
            [(left, top), (right, top), (right, bottom), (left, bottom)].map(Into::into)
        };
        drawing.under.iter().for_each(|layer| paint(&mut surface, layer));
        fill(&mut surface, drawing.tints.iter().map(corners), TINT);
        fill(&mut surface, drawing.triangles.iter().copied(), 0);
        stroke(&mut surface, &drawing.rules);
        surface.set_stroke(None);
        drawing.over.iter().for_each(|layer| paint(&mut surface, layer));
        surface.set_fill(Some(Fill::default()));
        for PlacedText { start, size, run } in &drawing.texts {
            let glyphs: Vec<_> = run.glyphs.iter().map(krilla_glyph).collect();
            let (start, font) =
                (Point::from_xy(start.x, start.y), &self.fonts[run.weight as usize]);
            surface.draw_glyphs(start, &glyphs, font.clone(), &run.text, *size, false);
        }
    }
}

fn krilla_glyph(Glyph { id, advance, offset: (x, y), source }: &Glyph) -> KrillaGlyph {
    KrillaGlyph::new(GlyphId::new(u32::from(*id)), *advance, *x, *y, 0.0, source.clone(), None)
}

fn fill<const N: usize>(
    surface: &mut Surface,
    polygons: impl Iterator<Item = [tiny_skia::Point; N]>,
    grey: u8,
) {
    let mut path = PathBuilder::new();
    for corners in polygons {
        path.move_to(corners[0].x, corners[0].y);
        corners[1..].iter().for_each(|corner| path.line_to(corner.x, corner.y));
        path.close();
    }
    if let Some(path) = path.finish() {
        surface.set_fill(Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() }));
        surface.draw_path(&path);
    }
}

fn paint(surface: &mut Surface, layer: &Layer) {
    let mut path = PathBuilder::new();
    for segment in layer.path.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    let paint = || luma::Color::new(layer.grey).into();
    surface.set_fill(layer.stroke.is_none().then(|| Fill { paint: paint(), ..Fill::default() }));
    surface.set_stroke(layer.stroke.map(|stroke| Stroke {
        paint: paint(),
        width: stroke.width,
        line_cap: if stroke.is_round { LineCap::Round } else { LineCap::Butt },
        line_join: if stroke.is_round { LineJoin::Round } else { LineJoin::Miter },
        dash: stroke.dashes.map(|dashes| StrokeDash { array: dashes.into(), offset: 0.0 }),
        ..Stroke::default()
    }));
    path.finish().inspect(|path| surface.draw_path(path));
    surface.set_stroke(None);
}

/// Draws one path for each width of rule.
fn stroke(surface: &mut Surface, rules: &[RuledLine]) {
    let mut rules: Vec<&RuledLine> = rules.iter().collect();
    rules.sort_by(|a, b| a.width.total_cmp(&b.width));
    surface.set_fill(None);
    for alike in rules.chunk_by(|a, b| a.width == b.width) {
        let mut path = PathBuilder::new();
        for RuledLine { from, to, .. } in alike {
            path.move_to(from.x, from.y);
            path.line_to(to.x, to.y);
        }
        surface.set_stroke(Some(Stroke { width: alike[0].width, ..Stroke::default() }));
        path.finish().inspect(|path| surface.draw_path(path));
    }
}
