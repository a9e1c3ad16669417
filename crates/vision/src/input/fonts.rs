//! Whether a font of a PDF is whole. The parser puts another in the place of a broken one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    CID_TO_GID_MAP, DESCENDANT_FONTS, ENCODING, FONT_DESC, FONT_FILE, FONT_FILE2, FONT_FILE3,
    TO_UNICODE,
};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object};
use hayro_interpret::hayro_syntax::page::Resources;
use hayro_interpret::hayro_syntax::xref::XRef;
use hayro_interpret::{Context, DummyDevice, InterpreterCache, InterpreterSettings, interpret};
use kurbo::{Affine, Rect};
use rustybuzz::ttf_parser::Face;

use super::streams::{self, Unpacked};

/// Whether `font`, which has this `name` among `resources`, has all the parts that it refers to.
pub(super) fn is_whole<'a>(
    font: &Dict<'a>,
    name: &[u8],
    resources: &Resources<'a>,
    xref: &'a XRef,
) -> bool {
    let descendant = font.get::<Array>(DESCENDANT_FONTS).and_then(|all| all.iter::<Dict>().next());
    let own = descendant.as_ref().unwrap_or(font);
    let descriptor = own.get::<Dict>(FONT_DESC).unwrap_or_default();
    let has_sound = |dict: &Dict, key: &[u8]| match dict.get::<Object>(key) {
        Some(Object::Stream(stream)) => streams::is_sound(&stream),
        Some(_) => true,
        None => !dict.contains_key(key),
    };
    let has_program = |key: &[u8]| {
        let program = descriptor.get(key).and_then(|stream| Unpacked::new("").and(&stream).ok());
        program
            .is_some_and(|own| is_open_type(&own.bytes) || !needs_substitute(name, resources, xref))
    };
    let programs = [FONT_FILE, FONT_FILE2, FONT_FILE3].into_iter();
    [ENCODING, TO_UNICODE].iter().all(|key| has_sound(font, key))
        && [FONT_DESC, CID_TO_GID_MAP].iter().all(|key| has_sound(own, key))
        && programs.filter(|key| descriptor.contains_key(key)).all(has_program)
}

/// The parser also refuses such a font for a fault in a table that printing has no use for.
fn is_open_type(program: &[u8]) -> bool {
    Face::parse(program, 0)
        .is_ok_and(|face| face.tables().glyf.is_some() || face.tables().cff.is_some())
}

/// Loads a font afresh, since the parser asks for each substitute only once.
fn needs_substitute<'a>(name: &[u8], resources: &Resources<'a>, xref: &'a XRef) -> bool {
    let was_asked = Arc::new(AtomicBool::new(false));
    let asked = Arc::clone(&was_asked);
    let settings = InterpreterSettings {
        font_resolver: Arc::new(move |_| {
            asked.store(true, Relaxed);
            None
        }),
        ..InterpreterSettings::default()
    };
    let escaped: String = name.iter().map(|byte| format!("#{byte:02x}")).collect();
    let cache = InterpreterCache::new();
    let mut context = Context::new(Affine::IDENTITY, Rect::ZERO, &cache, xref, settings);
    let choice = format!("/{escaped} 1 Tf");
    interpret(TypedIter::new(choice.as_bytes()), resources, &mut context, &mut DummyDevice);
    was_asked.load(Relaxed)
}
