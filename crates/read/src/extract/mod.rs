//! From workbooks and documents to pages, as they show. No extractor knows anything of sudoku.

mod archive;
mod compound;
mod css;
mod docx;
mod flow;
pub(super) mod html;
mod numbering;
pub(super) mod odf;
mod package;
mod pictures;
mod sheet;
mod style;
mod table;
mod writer;
mod xls;
mod xlsx;
mod xml;

pub(super) use compound::read as compound_file;
pub(super) use package::read as zip;
pub(super) use writer::Extract;
pub use xls::parse_xls;
