//! Adding comments to a PDF. They go into an update behind the file, whose own bytes stay as they are.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use givens_core::printed::{Bounds, Damage};
use kurbo::{Affine, Point, Rect};
use lopdf::{
    Dictionary, Document, IncrementalDocument, Object, ObjectId, Stream, dictionary, text_string,
};
use serde::{Deserialize, Serialize};

use crate::geometry::from_bounds;
use crate::input;

/// The red of the frames, and the width of their line in points.
const RED: [f64; 3] = [0.86, 0.1, 0.1];
const LINE: f64 = 1.5;
/// The side of the sign of a comment that is on no part of its page.
const SIGN: f64 = 18.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comment {
    /// From 1.
    pub page: u32,
    /// What it frames. If that is nothing, it stands at the head of the page.
    pub frames: Vec<Bounds>,
    pub subject: String,
    pub text: String,
}

/// The marked file: so many bytes of the old one, and then others, in Base64.
#[derive(Serialize, Deserialize)]
pub(crate) struct Update {
    kept: usize,
    added: String,
}

impl Update {
    pub(crate) fn applied_to(&self, file: &[u8]) -> Option<Vec<u8>> {
        Some([file.get(..self.kept)?, &STANDARD.decode(&self.added).ok()?].concat())
    }
}

/// Drops the first bytes that are written to it.
struct Tail {
    skipped: usize,
    bytes: Vec<u8>,
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let skipped = self.skipped.min(bytes.len());
        self.skipped -= skipped;
        self.bytes.extend_from_slice(&bytes[skipped..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn add(bytes: Vec<u8>, comments: &[Comment]) -> Result<Update, Damage> {
    let bytes = Arc::new(bytes);
    let spaces = input::Document::open(bytes.clone())?.page_spaces();
    let old = Document::load_mem(&bytes).map_err(|_| Damage::Objects)?;
    // A file whose table of objects had to be found again has none for an update to point to.
    let (is_whole, kept) = (old.xref_start != 0, bytes.len());
    let pages = old.get_pages();
    if pages.len() != spaces.len() {
        return Err(Damage::Objects);
    }
    let mut file = IncrementalDocument::create_from(Arc::unwrap_or_clone(bytes), old);
    let mut signs = vec![0_u8; spaces.len()];
    for comment in comments {
        let Some(&page) = pages.get(&comment.page) else { continue };
        let index = comment.page as usize - 1;
        let annotation =
            annotation(comment, spaces[index], &mut signs[index], &mut file.new_document);
        attach(annotation, page, &mut file).map_err(|_| Damage::Objects)?;
    }
    let kept = if is_whole { kept } else { 0 };
    let mut tail = Tail { skipped: kept, bytes: Vec::new() };
    let saved = if is_whole {
        file.save_to(&mut tail)
    } else {
        let mut whole = file.get_prev_documents().clone();
        whole.max_id = file.new_document.max_id;
        whole.objects.append(&mut file.new_document.objects);
        whole.save_to(&mut tail)
    };
    saved.map_err(|_| Damage::Encrypted)?;
    Ok(Update { kept, added: STANDARD.encode(tail.bytes) })
}

/// `comment` on a page whose points `to_pdf` turns into the file's own, and which has so many `signs`.
fn annotation(
    comment: &Comment,
    to_pdf: Affine,
    signs: &mut u8,
    file: &mut Document,
) -> Dictionary {
    let corners = |rect: Rect| Vec::from([rect.x0, rect.y0, rect.x1, rect.y1].map(Object::Real));
    // Without flags it shows on a screen and does not print.
    let mut annotation = dictionary! {
        "Type" => "Annot",
        "T" => text_string("Givens"),
        "Subj" => text_string(&comment.subject),
        "Contents" => text_string(&comment.text),
        "C" => Vec::from(RED.map(Object::Real)),
    };
    let frames = comment.frames.iter().map(|&frame| to_pdf.transform_rect_bbox(from_bounds(frame)));
    let Some(all) = frames.clone().reduce(|a, b| a.union(b)).map(|all| all.inset(LINE)) else {
        let corner = Point::new(
            4.0 + f64::from(*signs % 16) * (SIGN + 4.0),
            4.0 + f64::from(*signs / 16) * (SIGN + 4.0),
        );
        *signs = signs.wrapping_add(1);
        annotation.set("Subtype", "Text");
        annotation.set(
            "Rect",
            corners(to_pdf.transform_rect_bbox(Rect::from_origin_size(corner, (SIGN, SIGN)))),
        );
        return annotation;
    };
    let [red, green, blue] = RED;
    let mut drawing = format!("{red} {green} {blue} RG {LINE} w\n");
    for frame in frames {
        _ = writeln!(
            drawing,
            "{:.2} {:.2} {:.2} {:.2} re S",
            frame.x0,
            frame.y0,
            frame.width(),
            frame.height()
        );
    }
    let form = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => corners(all),
        "Resources" => dictionary! {},
    };
    let appearance = file.add_object(Stream::new(form, drawing.into_bytes()));
    annotation.set("Subtype", "Square");
    annotation.set("Rect", corners(all));
    annotation.set("BS", dictionary! { "W" => LINE });
    annotation.set("AP", dictionary! { "N" => appearance });
    annotation
}

/// Adds `annotation` to those that `page` has.
fn attach(
    mut annotation: Dictionary,
    page: ObjectId,
    file: &mut IncrementalDocument,
) -> lopdf::Result<()> {
    annotation.set("P", page);
    let annotation = file.new_document.add_object(annotation);
    file.opt_clone_object_to_new_document(page)?;
    let listed = file.new_document.get_dictionary(page)?.get(b"Annots").ok();
    // Several pages may share one list.
    let listed = listed.and_then(|own| file.get_prev_documents().dereference(own).ok());
    let mut all = listed.and_then(|(_, own)| own.as_array().ok()).cloned().unwrap_or_default();
    all.push(annotation.into());
    file.new_document.get_dictionary_mut(page)?.set("Annots", all);
    Ok(())
}
