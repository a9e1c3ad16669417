//! Reads the marks of a variant: cages, lines, dots and the like, and the digits among them.
//!
//! Vectors and pixels take the same road. The grid is straightened between its `corners` into a
//! `sheet`, which keeps text as text. Each kind of mark is then looked for where it would stand, and
//! the ink that it explains is put aside. What is left in the end must be digits (`contents`), or
//! the grid is not read. No rule of sudoku is ever consulted.

mod cages;
mod contents;
mod corners;
mod edges;
mod labels;
mod lines;
mod outside;
mod reader;
mod rounds;
mod rules;
mod sheet;
mod straighten;
mod strokes;
mod writing;

pub(crate) use outside::may_hold_caption;
pub(crate) use reader::{MarkReader, Marked, Outcome};
