//! The report on a book: one self-contained page that an editor can print or send to an author.

mod advice;
mod fault;
mod page;
mod unchecked;

pub(crate) use fault::{Fault, MAX_FAULTS, Proposal};
pub(crate) use page::{MEDIA_TYPE, Report, html};
pub(crate) use unchecked::Coverage;
