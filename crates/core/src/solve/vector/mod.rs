//! The 9x9 engine, compiled for each instruction set and chosen at run time.
//!
//! A [`board`] holds each digit's places as three words, on which the [`deductions`] work a vector at a
//! time. Two searches share them: [`lanes`] for a batch and [`solo`] for a lone puzzle. Each hands a
//! [`filled`] board to a check of its own before that counts as a solution.

// Bands and digits index several arrays at once, and closures would not be inlined for certain.
#![expect(clippy::needless_range_loop)]

mod board;
mod deductions;
mod filled;
mod guess;
mod lanes;
mod limits;
mod solo;
mod sweep;

pub use lanes::RemovedClues;
pub(super) use lanes::{search_batch, search_other_solutions};
pub(super) use limits::SearchLimits;
pub(super) use solo::search_solo;
