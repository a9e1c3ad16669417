//! A book as a whole.
//!
//! While a file is read, [`Matter`] takes the words between its grids. Once all files are read, an
//! [`Outline`] of their grids settles which are examples, which answers belong to an earlier issue
//! or bear a wrong number, and whether the pointers and the promises hold.

mod captions;
mod entry;
mod examples;
mod labels;
mod matter;
mod outline;
mod pointers;
mod promises;
mod serial;
mod skip;

pub(crate) use entry::Amendment;
pub(crate) use matter::Matter;
pub(crate) use outline::{Outline, Settled};
pub(crate) use promises::Promised;
pub use serial::EarlierAnswer;
pub use skip::SkippedPages;
