//! Opens a PDF, and draws each page as it prints and as it shows on a screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use givens_core::printed::{Damage, Difference};
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    ACRO_FORM, CONTENTS, COUNT, METADATA, PAGE, PAGES, THUMB, TRIM_BOX, TYPE,
};
use hayro_interpret::hayro_syntax::object::{
    Dict, Object, ObjectIdentifier, Rect as PdfRect, Stream,
};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RectExt, TransformExt,
    interpret,
};
use kurbo::{Affine, Rect};
use memchr::memmem;

use super::annotations::{self, Annotation, Appearance};
use super::device::{Resources, SceneDevice};
use super::layers::{Layers, is_named};
use super::preflight::{Checked, Preflight};
use super::streams::{self, Unpacked};
use crate::limits::MAX_PAGES;
use crate::scene::{Dispute, Form, Scene, Views};

/// So many filled fields may be the clues of a grid that has no lines on the page itself.
const LEAST_CLUES: usize = 17;
const PAPER: usize = 0;
const SCREEN: usize = 1;

/// An open PDF, which the threads that read it share.
pub(crate) struct Document {
    pdf: Pdf,
    layers: [Layers; 2],
    redraws_fields: bool,
}

impl Document {
    pub(crate) fn open(bytes: impl Into<Arc<Vec<u8>>>) -> Result<Self, Damage> {
        let bytes = bytes.into();
        // What follows the last end mark belongs to an update that was cut off, if it holds an object.
        let rest = memmem::rfind(&bytes, b"%%EOF").map(|end| &bytes[end..]);
        if rest.is_none_or(|rest| memmem::find(rest, b" obj").is_some()) {
            return Err(Damage::CutShort);
        }
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Damage::Locked,
            LoadPdfError::Decryption(_) => Damage::Encrypted,
            LoadPdfError::Invalid => Damage::NoPages,
        })?;
        let found = pdf.pages().len();
        if found > MAX_PAGES {
            return Err(Damage::TooManyPages { found, limit: MAX_PAGES });
        }
        let catalogue = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
        let count = catalogue.get::<Dict>(PAGES).and_then(|pages| pages.get::<usize>(COUNT));
        if let Some(count) = count.filter(|&count| count > found) {
            return Err(Damage::LostPages { count, found });
        }
        if !has_sound_object_streams(&pdf) {
            return Err(Damage::Objects);
        }
        let layers = Layers::of(&catalogue).ok_or(Damage::NoPages)?;
        let fields = catalogue.get::<Dict>(ACRO_FORM).unwrap_or_default();
        let redraws_fields = fields.get("NeedAppearances").unwrap_or(false);
        Ok(Self { pdf, layers, redraws_fields })
    }

    pub(crate) fn page_count(&self) -> usize {
        self.pdf.pages().len()
    }

    /// For each page, the transform from the bounds that we give to the file's own coordinates.
    pub(crate) fn page_spaces(&self) -> Vec<Affine> {
        let space = |page: &Page| {
            let (transform, _, trim) = geometry(page);
            transform.inverse() * Affine::translate(trim.origin().to_vec2())
        };
        self.pdf.pages().iter().map(space).collect()
    }
}

/// The transform from the file's own coordinates to the sheet of `page`, that sheet, and what is left
/// of it once it is trimmed.
fn geometry(page: &Page) -> (Affine, Rect, Rect) {
    let transform = page.initial_transform(true).to_kurbo();
    let (width, height) = page.render_dimensions();
    let sheet = Rect::new(0.0, 0.0, width.into(), height.into());
    let trim = page.raw().get::<PdfRect>(TRIM_BOX);
    let trim = trim.map(|trim| transform.transform_rect_bbox(trim.to_kurbo()).intersect(sheet));
    (transform, sheet, trim.filter(|trim| trim.area() > 0.0).unwrap_or(sheet))
}

/// The parser does not say which streams hold other objects, so they are looked for by their type.
fn has_sound_object_streams(pdf: &Pdf) -> bool {
    /// Between the number of such a stream and its type stand only a few short entries.
    const REACH: usize = 400;
    let bytes = pdf.data().as_ref();
    let stream_at = |at: usize| {
        let head = &bytes[at.saturating_sub(REACH)..at];
        let head = head[..memmem::rfind(head, b"obj")?].trim_ascii_end().strip_suffix(b"0")?;
        let number = head.trim_ascii_end().rsplit(|byte| !byte.is_ascii_digit()).next()?;
        let number = str::from_utf8(number).ok()?.parse().ok()?;
        pdf.xref().get::<Stream>(ObjectIdentifier::new(number, 0))
    };
    let mut found = memmem::find_iter(bytes, b"/ObjStm").filter_map(stream_at);
    found.all(|stream| streams::is_sound(&stream))
}

/// Draws pages of one file, and keeps the fonts and pictures that they share.
pub(crate) struct PdfPainter<'a> {
    document: &'a Document,
    cache: InterpreterCache<'a>,
    resources: Resources,
    checked: Checked,
}

/// All that one page draws.
struct Drawing<'a> {
    sheet: Rect,
    trim: Rect,
    own: Appearance<'a>,
    annotations: Vec<Annotation<'a>>,
}

impl<'a> PdfPainter<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        let (cache, resources, checked) = Default::default();
        Self { document, cache, resources, checked }
    }

    /// What a page shows, or the reason why that cannot be told.
    pub(crate) fn views(&mut self, index: usize) -> Result<Views, Damage> {
        let mut drawing = self.drawing(&self.document.pdf.pages()[index])?;
        let layers = &self.document.layers;
        let mut preflight = Preflight::new(layers, &mut self.checked);
        let annotated = drawing.annotations.iter_mut().flat_map(|found| &mut found.appearance);
        for part in [&mut drawing.own].into_iter().chain(annotated) {
            preflight.contents(&mut part.contents, &part.resources, part.transform)?;
        }
        let Preflight { layer_uses, overprinted, .. } = preflight;
        let (mut paper, has_overprinted) = self.scene(&drawing, PAPER, &overprinted)?;
        paper.disputes.extend(undrawn(&drawing.annotations));

        let differs = |found: &&Annotation| found.shows != [true; 2] && found.appearance.is_some();
        let annotated = drawing.annotations.iter().filter(differs);
        let mut suspects: Vec<_> = annotated.map(|found| (found.bounds, found.kind)).collect();
        if has_overprinted {
            suspects.extend(overprinted.iter().map(|&area| (area, Difference::Overprint)));
        }
        if layer_uses > 0 && !layers[PAPER].is_like(&layers[SCREEN]) {
            suspects.push((drawing.sheet, Difference::Layer));
        }
        let screen = match suspects.is_empty() {
            true => None,
            false => Some(self.scene(&drawing, SCREEN, &[])?.0),
        };
        Ok(Views { paper, sheet: drawing.sheet, screen, suspects })
    }

    fn drawing(&self, page: &Page<'a>) -> Result<Drawing<'a>, Damage> {
        let (transform, sheet, trim) = geometry(page);
        let Document { layers, redraws_fields, .. } = self.document;
        Ok(Drawing {
            sheet,
            trim,
            own: Appearance {
                contents: contents(page)?,
                resources: page.resources().clone(),
                transform,
            },
            annotations: annotations::of(page, transform, layers, *redraws_fields)?,
        })
    }

    /// The scene on one medium, and whether overprint has changed any of its marks.
    fn scene(
        &mut self,
        drawing: &Drawing<'a>,
        medium: usize,
        overprinted: &[Rect],
    ) -> Result<(Scene, bool), Damage> {
        let mut logos = Some(Vec::new());
        let (scene, has_overprinted) = self.draw(drawing, medium, overprinted, &mut logos)?;
        // A small picture next to rules, shapes or other small pictures may be a digit or a cell.
        let logos = logos.unwrap_or_default();
        let is_near = |logo: &Rect| {
            let is_beside = |bounds: Rect| bounds.overlaps(logo.inset(logo.size().max_side()));
            scene.ruled_lines.iter().filter(|line| is_beside(line.bounds)).count() > 1
                || logos.iter().filter(|other| is_beside(**other)).count() > 1
                || scene.marks.iter().any(|mark| {
                    !matches!(mark.form, Form::Glyph(..)) && mark.bounds.overlaps(*logo)
                })
        };
        match logos.iter().any(is_near) {
            true => self.draw(drawing, medium, overprinted, &mut None),
            false => Ok((scene, has_overprinted)),
        }
    }

    fn draw(
        &mut self,
        drawing: &Drawing<'a>,
        medium: usize,
        overprinted: &[Rect],
        logos: &mut Option<Vec<Rect>>,
    ) -> Result<(Scene, bool), Damage> {
        let lacks_font = Arc::new(AtomicBool::new(false));
        let warned = Arc::clone(&lacks_font);
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                warned.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Relaxed);
            }),
            ..InterpreterSettings::default()
        };
        let layers = &self.document.layers[medium];
        let mut device = SceneDevice::new(drawing.sheet, &mut self.resources, layers);
        device.recorder.overprint_within(overprinted);
        device.logos = logos.take();
        let shown = drawing.annotations.iter().filter(|found| found.shows[medium]);
        for part in [&drawing.own].into_iter().chain(shown.flat_map(|found| &found.appearance)) {
            let (xref, settings) = (layers.switches(), settings.clone());
            let mut context =
                Context::new(part.transform, drawing.sheet, &self.cache, xref, settings);
            interpret(
                TypedIter::new(&part.contents.bytes),
                &part.resources,
                &mut context,
                &mut device,
            );
        }
        // The digits of such a font would be taken for blanks.
        if lacks_font.load(Relaxed) {
            return Err(Damage::Font);
        }
        *logos = device.logos.take();
        let has_overprinted = device.recorder.has_overprinted();
        Ok((Scene { page: drawing.trim, ..device.finish()? }, has_overprinted))
    }
}

/// The places of the annotations that have no appearance.
fn undrawn(annotations: &[Annotation]) -> Vec<Dispute> {
    let undrawn = annotations.iter().filter(|found| found.appearance.is_none());
    let fields = undrawn.clone().filter(|found| found.kind == Difference::Field);
    let is_cell = |bounds: &Rect| bounds.size().max_side() < 2.0 * bounds.size().min_side();
    let cells: Vec<Rect> = fields.map(|field| field.bounds).filter(is_cell).collect();
    let grid =
        cells.iter().copied().reduce(|a, b| a.union(b)).filter(|_| cells.len() >= LEAST_CLUES);
    let grid =
        grid.map(|bounds| Dispute { may_be_grid: true, ..Dispute::new(bounds, Difference::Field) });
    undrawn.map(|found| Dispute::new(found.bounds, found.kind)).chain(grid).collect()
}

/// The drawing operations of a page, unless a stream is missing or does not unpack. The parser
/// would use what it can get of those, and keep every page's until the end.
fn contents(page: &Page) -> Result<Unpacked, Damage> {
    let dict = page.raw();
    let streams = match dict.get::<Object>(CONTENTS) {
        Some(Object::Stream(stream)) => vec![Some(stream)],
        Some(Object::Array(array)) => {
            let mut found = array.iter::<Object>();
            array.raw_iter().map(|_| found.next()?.into_stream()).collect()
        }
        Some(Object::Null(_)) | None if is_blank(dict) => Vec::new(),
        _ => vec![None],
    };
    let add = |all: Unpacked, stream: Option<Stream>| all.and(&stream.ok_or(Damage::Contents)?);
    streams.into_iter().try_fold(Unpacked::new(""), add)
}

/// Whether a page was meant to have no contents. The parser takes any dictionary for a page.
fn is_blank(page: &Dict) -> bool {
    let is_misspelt =
        |key: &[u8]| ![THUMB, METADATA].contains(&key) && page.get::<Stream>(key).is_some();
    is_named(page, TYPE, PAGE)
        && page.get_ref(CONTENTS).is_none()
        && !page.keys().any(|key| is_misspelt(&key))
}
