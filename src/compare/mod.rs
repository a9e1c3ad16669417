//! What only a whole request can tell of its cases: copies, answers that have strayed, slips in
//! the run of numbers, sections out of order, and departures from the approved manuscript.

mod catalogue;
mod cross_check;
mod earlier;
mod lookalikes;
mod mends;
mod messages;
mod numbers;
mod original;
mod parts;
mod register;
mod sections;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use catalogue::{Catalogue, Catalogues};
pub(crate) use cross_check::{CrossCheck, Examined};
pub(crate) use mends::MendScreen;
pub(crate) use parts::{PartReader, RequestFiles};
