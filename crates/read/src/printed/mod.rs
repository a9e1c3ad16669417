//! The cases of a PDF or a picture, from the grids and the text that vision finds in it.

mod cases;
mod contents;
mod folios;
mod glossary;
mod imprint;
mod meaning;
mod order;
mod pages;
mod sniff;

pub(super) use cases::spec_of;
pub(super) use pages::PrintedFile;
pub(super) use sniff::is_svg;
pub use sniff::{may_need_child, medium};
