//! The pages of a PDF, and the damage that its parser would pass over without a word.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::bufread::ZlibDecoder;
use givens_core::printed::Damage;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    CONTENTS, COUNT, DECODE_PARMS, FORM, PAGES, RESOURCES, SUBTYPE, TRIM_BOX, XOBJECT,
};
use hayro_interpret::hayro_syntax::object::{Dict, Name, ObjRef, Object, Rect as PdfRect, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{DecryptionError, Filter, LoadPdfError, Pdf};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RectExt, RenderContent,
    TransformExt, interpret, interpret_page,
};
use kurbo::Rect;
use rustc_hash::FxHashSet;

use super::device::{Resources, SceneDevice};
use crate::limits::{MAX_PAGE_BYTES, MAX_PAGES};
use crate::scene::Scene;

/// Draws the pages of one file, and keeps the fonts and pictures that they share.
pub(crate) struct PdfPainter<'a> {
    pdf: &'a Pdf,
    cache: InterpreterCache<'a>,
    resources: Resources,
    /// The forms that are known to unpack.
    sound_forms: FxHashSet<ObjRef>,
}

impl<'a> PdfPainter<'a> {
    pub(crate) fn new(pdf: &'a Pdf) -> Self {
        let (resources, sound_forms) = Default::default();
        Self { pdf, cache: InterpreterCache::new(), resources, sound_forms }
    }

    /// The scene of `page`, or the reason why it has none.
    pub(crate) fn scene(&mut self, page: &'a Page<'a>) -> Result<Scene, Damage> {
        let lacks_font = Arc::new(AtomicBool::new(false));
        let warned = Arc::clone(&lacks_font);
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                warned.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Relaxed);
            }),
            render_content: RenderContent::ANNOTATIONS,
            ..InterpreterSettings::default()
        };
        let contents = contents(page)?;
        let forms =
            check_forms(page.resources().x_objects.clone(), &contents, &mut self.sound_forms);
        // The next page may draw the same damaged form.
        forms.inspect_err(|_| self.sound_forms.clear())?;
        let transform = page.initial_transform(true).to_kurbo();
        let (width, height) = page.render_dimensions();
        let sheet = Rect::new(0.0, 0.0, width.into(), height.into());
        let trim = page.raw().get::<PdfRect>(TRIM_BOX);
        let trim = trim.map(|trim| transform.transform_rect_bbox(trim.to_kurbo()).intersect(sheet));
        let mut device = SceneDevice::new(
            trim.filter(|trim| trim.area() > 0.0).unwrap_or(sheet),
            &mut self.resources,
        );
        let mut context = Context::new(transform, sheet, &self.cache, self.pdf.xref(), settings);
        interpret(TypedIter::new(&contents), page.resources(), &mut context, &mut device);
        interpret_page(page, &mut context, &mut device);
        // The digits of such a font would be taken for blanks.
        if lacks_font.load(Relaxed) {
            return Err(Damage::Font);
        }
        device.finish()
    }
}

pub(crate) fn open(bytes: Vec<u8>) -> Result<Pdf, Damage> {
    // What follows the last end mark belongs to an update that was cut off, if it holds an object.
    let rest = memchr::memmem::rfind(&bytes, b"%%EOF").map(|end| &bytes[end..]);
    if rest.is_none_or(|rest| memchr::memmem::find(rest, b" obj").is_some()) {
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
    let catalogue = pdf.xref().get::<Dict>(pdf.xref().root_id());
    match catalogue.and_then(|root| root.get::<Dict>(PAGES)?.get::<usize>(COUNT)) {
        Some(count) if count > found => Err(Damage::LostPages { count, found }),
        _ => Ok(pdf),
    }
}

/// The drawing operations of a page, unless a stream is missing or does not unpack. The parser
/// would use what it can get of those, and keep every page's until the end.
fn contents(page: &Page) -> Result<Vec<u8>, Damage> {
    let streams = match page.raw().get::<Object>(CONTENTS) {
        Some(Object::Stream(stream)) => vec![Some(stream)],
        Some(Object::Array(array)) => {
            let mut found = array.iter::<Object>();
            array.raw_iter().map(|_| found.next()?.into_stream()).collect()
        }
        _ => Vec::from_iter(page.raw().get_ref(CONTENTS).map(|_| None)),
    };
    let mut contents = Vec::new();
    for stream in streams {
        unpack(&stream.ok_or(Damage::Contents)?, &mut contents)?;
        contents.push(b'\n');
    }
    Ok(contents)
}

/// Checks that the forms which `contents` draws, and those that they draw, unpack, apart from any that
/// were `seen`. Pages may share their `objects`, so a damaged one that is not drawn does no harm.
fn check_forms(objects: Dict, contents: &[u8], seen: &mut FxHashSet<ObjRef>) -> Result<(), Damage> {
    let mut pending = vec![(objects, Cow::Borrowed(contents))];
    while let Some((objects, contents)) = pending.pop() {
        for name in objects.keys() {
            let Some(id) = objects.get_ref(&name).filter(|id| !seen.contains(id)) else { continue };
            if !may_be_drawn(&name, &contents) {
                continue;
            }
            let stream = objects.get::<Stream>(&name).ok_or(Damage::Contents)?;
            seen.insert(id);
            if stream.dict().get::<Name>(SUBTYPE).is_some_and(|kind| &*kind == FORM) {
                let mut own_contents = Vec::new();
                unpack(&stream, &mut own_contents)?;
                let own =
                    stream.dict().get::<Dict>(RESOURCES).and_then(|own| own.get::<Dict>(XOBJECT));
                pending.push((own.unwrap_or_else(|| objects.clone()), own_contents.into()));
            }
        }
    }
    Ok(())
}

/// Whether `contents` has `/Fm1 Do`. A name with other characters may be spelt with escapes.
fn may_be_drawn(name: &[u8], contents: &[u8]) -> bool {
    let operand = [b"/", name].concat();
    let is_drawn_at =
        |at: usize| contents[at + operand.len()..].trim_ascii_start().starts_with(b"Do");
    !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte))
        || memchr::memmem::find_iter(contents, &operand).any(is_drawn_at)
}

/// Adds a stream to `contents`.
fn unpack(stream: &Stream, contents: &mut Vec<u8>) -> Result<(), Damage> {
    let is_sound = if stream.filters()[..] == [Filter::FlateDecode]
        && !stream.dict().contains_key(DECODE_PARMS)
    {
        let left = (MAX_PAGE_BYTES + 1).saturating_sub(contents.len());
        let unpacked =
            ZlibDecoder::new(&*stream.raw_data()).take(left as u64).read_to_end(contents);
        // Some producers leave out the checksum.
        unpacked.err().is_none_or(|error| error.kind() == ErrorKind::UnexpectedEof)
    } else {
        stream.decoded_data().map(|unpacked| contents.extend_from_slice(&unpacked)).is_ok()
    };
    if contents.len() > MAX_PAGE_BYTES {
        let limit = MAX_PAGE_BYTES >> 20;
        return Err(Damage::UnpacksTooFar { limit });
    }
    if is_sound { Ok(()) } else { Err(Damage::Contents) }
}
