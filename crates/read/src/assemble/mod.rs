//! From the items of a file to its cases: titles, levels and rules, and answers joined to puzzles.
//!
//! Every source gives the [`Assembler`] a stream of [`Item`]s. [`answers`] joins an answer that
//! directly follows its puzzle, and marks those that stand apart. [`Pairing`] joins these once every
//! file of the request has been seen.

mod answers;
mod assembler;
mod item;
mod join;
mod matching;
mod pairing;
mod remarks;
mod section;
mod stated;

pub(super) use assembler::Assembler;
pub(super) use item::{FoundGrid, Item, Stands};
pub(super) use pairing::{Pairing, PairingIndex};
pub use remarks::set_aside_notes;
pub(super) use remarks::{MAX_NOTES, Remarks};
