//! Reads the cells of a lattice as a reader would see them.
//!
//! A cell that holds nothing but glyphs on a plain ground is read from those (`typed`). Any other
//! is painted, and read from its pixels (`inked`). No rule of sudoku is ever consulted.

mod content;
mod inked;

mod reader;
mod show_through;
mod typed;

pub(super) use content::{Content, Doubt, Reading};
pub(super) use reader::CellReader;
pub(super) use typed::{DECIMAL, read_glyph, read_mark};
