//! Reads the cells of a lattice as a reader would see them.
//!
//! A cell that holds nothing but glyphs on a plain ground is read from those (`typed`). Any other
//! is painted, and read from its pixels (`inked`). No rule of sudoku is ever consulted.

mod content;
mod inked;
mod reader;
mod show_through;
mod small;
mod typed;

pub(super) use content::{Content, Doubt, Reading, count, is_symbol};
pub(super) use reader::{CellReader, is_watermark};
pub(super) use small::{SMALL, doubt_small_numbers, erase_pencil_marks};
pub(super) use typed::{DECIMAL, read_glyph, read_mark};
