//! The 9x9 engine, compiled for each instruction set and chosen at run time.
//!
//! A [`board`] holds each digit's places as three words, on which the [`deductions`] work a vector at a
//! time. The searches share them: [`lanes`] for a batch, [`solo`] for a lone puzzle, and [`overlap`]
//! for one of several boards. Each hands a [`filled`] board to a check of its own before that counts
//! as a solution.

// Bands and digits index several arrays at once, and closures would not be inlined for certain.
#![expect(clippy::needless_range_loop)]

mod board;
mod deductions;
mod filled;
mod guess;
mod lanes;
mod limits;
mod overlap;
mod solo;
mod sweep;

pub use lanes::RemovedClues;
pub(super) use lanes::{search_batch, search_other_solutions};
pub(super) use limits::SearchLimits;
pub(super) use overlap::search_overlap;
pub(super) use solo::search_solo;
