//! From grids to a book: titles, numbers and levels, and answers joined to their puzzles.
//!
//! The [`Assembler`] joins an answer that directly follows its puzzle, as the file is read. It marks
//! those that stand apart, and [`Pairing`] joins them once every file of the request has been seen.

mod assembler;
mod entry;
mod join;
mod matching;
mod pairing;

pub(super) use assembler::Assembler;
pub(super) use entry::{FoundGrid, Stands};
pub(super) use pairing::{Pairing, PairingIndex};
