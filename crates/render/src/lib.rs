//! Grids as pictures and as books.
//!
//! `diagram` sets one grid, and `page` a page of them, into a `drawing::Drawing`: rules, tints and
//! positioned glyphs. The writers of SVG, PNG and PDF only copy that out, so the three agree.
//! `interior` puts a book's pages in order: those of `front`, then those that `plan` fills with grids.

mod area;
mod bad_value;
mod book;
mod diagram;
mod drawing;
mod entry;
mod error;
mod figure;
mod font;
mod front;
mod instructions;
mod interior;
mod isbn;
mod lattice;
mod limits;
mod page;
mod paragraph;
mod pdf;
mod picture;
mod plan;
mod prose;
mod symbols;
#[cfg(test)]
mod tests;
mod trim;
mod variant;

pub use book::{Book, PerPage, Section};
pub use error::RenderError;
pub use figure::Figure;
pub use interior::Interior;
pub use isbn::Isbn;
pub use limits::{MAX_PAGES, MAX_PIXELS, MAX_PUZZLES};
pub use pdf::{cropped_pdf, pdf};
pub use picture::{Picture, page_svg, png, svg};
pub use trim::PageSize;
pub use variant::Legend;
