//! The report on a book: one self-contained page that an editor can print, sign or send to an author,
//! or comments on the book's own PDF.

mod advice;
mod contents;
mod fault;
mod marks;
mod page;
mod record;
mod unchecked;

pub(crate) use contents::{AcceptedFinding, Report, SectionCount};
pub(crate) use fault::{Fault, MAX_FAULTS, Proposal};
pub(crate) use marks::{add_crops, comments};
pub(crate) use page::{MEDIA_TYPE, html};
pub(crate) use unchecked::Coverage;
