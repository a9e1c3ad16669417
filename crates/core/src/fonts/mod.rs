//! The font in which grids are printed, and in which the text of an SVG is read.

pub static REGULAR: &[u8] = include_bytes!("Inter-Regular.otf");
pub static BOLD: &[u8] = include_bytes!("Inter-Bold.otf");
