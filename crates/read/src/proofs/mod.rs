//! The cases of a PDF or a picture, from the grids and the text that `proof` finds in it.

mod cases;
mod pages;
mod sniff;

pub(super) use pages::Proof;
pub use sniff::may_need_child;
pub(super) use sniff::{is_svg, medium};
