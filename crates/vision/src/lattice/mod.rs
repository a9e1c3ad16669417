//! Finds the lattices of a page, however they are drawn.
//!
//! Cells come from rules that close round them (`ruled`), from tiles, or from the mesh of a
//! picture. Like cells side by side make a `table`, and the weights of its `walls` part
//! it into lattices and give their boxes.

mod layout;
mod ruled;
mod search;
mod table;
mod walls;

pub(super) use layout::{Lattice, Walls};
pub(super) use search::{find, find_by_painting};
pub(super) use walls::of_square;
