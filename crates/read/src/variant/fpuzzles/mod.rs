//! The documents of f-puzzles: JSON, or that packed into a link of f-puzzles or of SudokuPad.

mod constraints;
mod document;
mod drawings;
mod link;
mod write;

pub(crate) use document::{answer_in_cage, spec_of};
pub(super) use link::{is_payload, payload_in, read_packed};
pub(crate) use write::{check, write};
