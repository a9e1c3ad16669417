//! Tells a digit or a capital by its shape.
//!
//! Ink is described by the directions of its edges, and compared with templates from open fonts.

mod features;
mod likeness;
mod outline;
pub(super) mod own_font;
#[cfg(test)]
mod templates;

pub(super) use features::{Features, skia_path};
pub(super) use likeness::Likeness;
pub(super) use outline::outline;
