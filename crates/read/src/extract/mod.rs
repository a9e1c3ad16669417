//! From workbooks and documents to pages. No extractor knows anything of sudoku.

mod archive;
mod compound;
mod docx;
mod flow;
pub(super) mod html;
pub(super) mod odf;
mod package;
mod pages;
mod pictures;
mod xls;
mod xlsx;
mod xml;

pub(super) use compound::read as compound_file;
pub(super) use package::read as zip;
pub(super) use pages::Extract;
