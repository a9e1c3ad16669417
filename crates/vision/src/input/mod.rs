//! From the bytes of a file to a scene for each of its pages. Nothing here knows of sudoku.

mod device;
mod pdf;
mod raster;
mod svg;

pub(super) use pdf::{PdfPainter, open as open_pdf};
pub(super) use raster::scene as raster;
pub(super) use svg::scene as svg;
