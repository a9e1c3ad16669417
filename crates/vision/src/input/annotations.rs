//! The comments and form fields of a page, and where each of them shows.

use givens_core::printed::{Damage, Difference};
use hayro_interpret::RectExt;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    ANNOTS, AP, AS, BBOX, F, MATRIX, N, PARENT, RECT, RESOURCES, SUBTYPE, V,
};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Rect as PdfRect, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use kurbo::{Affine, Rect};

use super::layers::Layers;
use super::streams::Unpacked;
use crate::geometry::from_unit;

const HIDDEN: u32 = 1 << 1;
const PRINT: u32 = 1 << 2;
const NO_VIEW: u32 = 1 << 5;
/// A field takes its value from its parents, which may form a circle.
const MAX_PARENTS: usize = 16;

pub(super) struct Annotation<'a> {
    pub(super) kind: Difference,
    pub(super) bounds: Rect,
    /// Whether it is sure to print, and whether anyone may see it otherwise.
    pub(super) shows: [bool; 2],
    /// Without one, each program draws it in its own way or not at all.
    pub(super) appearance: Option<Appearance<'a>>,
}

pub(super) struct Appearance<'a> {
    pub(super) contents: Unpacked,
    pub(super) resources: Resources<'a>,
    pub(super) transform: Affine,
}

/// The annotations that show anywhere. `redraws_fields` tells a viewer to ignore the fields' appearances.
pub(super) fn of<'a>(
    page: &Page<'a>,
    to_page: Affine,
    [paper, screen]: &[Layers; 2],
    redraws_fields: bool,
) -> Result<Vec<Annotation<'a>>, Damage> {
    let (all, mut found) = (page.raw().get::<Array>(ANNOTS).unwrap_or_default(), Vec::new());
    let mut items = all.flex_iter();
    for dict in all.raw_iter().filter_map(|_| items.next::<Object>()?.into_dict()) {
        let (flags, subtype) = (dict.get::<u32>(F).unwrap_or(0), dict.get::<Name>(SUBTYPE));
        let is_printed = flags & (HIDDEN | PRINT) == PRINT && paper.shows(&dict);
        let is_viewed = flags & (HIDDEN | NO_VIEW) == 0 && screen.shows(&dict);
        let (kind, shows) = match subtype.as_deref().unwrap_or_default() {
            b"Link" | b"Popup" => continue,
            b"Widget" => (Difference::Field, [is_printed, is_viewed]),
            b"Watermark" | b"PrinterMark" | b"TrapNet" => {
                (Difference::Comment, [is_printed, is_viewed])
            }
            // A desk printer obeys the flag, but a printing house drops all comments.
            _ => (Difference::Comment, [false, is_printed || is_viewed]),
        };
        let place = dict.get::<PdfRect>(RECT).map(|place| place.to_kurbo());
        let Some(place) = place.filter(|_| shows != [false; 2]) else { continue };
        let mut appearance = appearance(&dict, place, to_page, page.resources())?;
        if kind == Difference::Field {
            match value(&dict) {
                None if appearance.is_none() => continue,
                None => {}
                Some(value) => {
                    let literal = [b"(", &*value, b")"].concat();
                    let has_value = |own: &Appearance| {
                        memchr::memmem::find(&own.contents.bytes, &literal).is_some()
                    };
                    appearance = appearance.filter(|own| !redraws_fields || has_value(own));
                }
            }
        }
        found.push(Annotation {
            kind,
            bounds: to_page.transform_rect_bbox(place),
            shows,
            appearance,
        });
    }
    Ok(found)
}

/// The text that a field is filled with.
fn value(widget: &Dict) -> Option<Vec<u8>> {
    let fields = std::iter::successors(Some(widget.clone()), |field| field.get(PARENT));
    let text = fields.take(MAX_PARENTS).find_map(|field| field.get::<Object>(V))?.into_string()?;
    // In UTF-16, these are what is left of ASCII.
    let shown: Vec<u8> =
        text.iter().copied().filter(|byte| !b"\0\xfe\xff".contains(byte)).collect();
    (!shown.trim_ascii().is_empty()).then_some(shown)
}

fn appearance<'a>(
    annotation: &Dict<'a>,
    place: Rect,
    to_page: Affine,
    outer: &Resources<'a>,
) -> Result<Option<Appearance<'a>>, Damage> {
    let form = match annotation.get::<Dict>(AP).and_then(|all| all.get::<Object>(N)) {
        Some(Object::Dict(states)) => {
            annotation.get::<Name>(AS).and_then(|state| states.get::<Stream>(state))
        }
        other => other.and_then(Object::into_stream),
    };
    let Some(form) = form else { return Ok(None) };
    let Some(frame) = form.dict().get::<PdfRect>(BBOX) else { return Ok(None) };
    let clip = format!("{} {} {} {} re W n\n", frame.x0, frame.y0, frame.width(), frame.height());
    let contents = Unpacked::new(&clip).and(&form)?;
    // The form is stretched until its frame fills the annotation's place.
    let matrix = form.dict().get(MATRIX).map(Affine::new).unwrap_or_default();
    let fitted =
        from_unit(place) * from_unit(matrix.transform_rect_bbox(frame.to_kurbo())).inverse();
    let resources = form.dict().get(RESOURCES).map_or_else(|| outer.clone(), Resources::new);
    let transform = to_page * fitted * matrix;
    Ok(transform.is_finite().then_some(Appearance { contents, resources, transform }))
}
