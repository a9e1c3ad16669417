//! The report on a book: one self-contained page that an editor can print, sign or send to an author,
//! or comments on the book's own PDF.

mod advice;
mod fault;
mod marks;
mod page;
mod record;
mod unchecked;

pub(crate) use fault::{Fault, MAX_FAULTS, Proposal};
pub(crate) use marks::{add_crops, comments};
pub(crate) use page::{MEDIA_TYPE, Report, html};
pub(crate) use record::{AcceptedFinding, SectionCount};
pub(crate) use unchecked::Coverage;
