//! Finding the earlier puzzle that a puzzle repeats, or nearly does.
//!
//! A puzzle with one solution is that solution and a pattern of clues on it. Once the solution is
//! in canonical form, equivalent puzzles have the same pattern and near copies a similar one. So
//! the one canonical form finds both.

mod family;
mod index;
mod signature;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;
mod variants;

pub use index::{Likeness, Match, PuzzleIndex};
pub use signature::{ClueChanges, Signature};
