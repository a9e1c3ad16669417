//! From the bytes of a file to a scene for each of its pages. Nothing here knows of sudoku.

mod annotations;
mod device;
mod fonts;
mod images;
mod jpeg;
mod layers;
mod operators;
mod overprint;
mod pdf;
mod preflight;
mod raster;
mod samples;
mod scans;
mod streams;
mod svg;
mod svg_syntax;
mod tiff;

pub(super) use pdf::{Document, PdfPainter};
pub(super) use raster::{page_of as picture_page, scene as raster};
pub(super) use svg::scene as svg;
pub(super) use tiff::Tiff;
