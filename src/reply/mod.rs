//! Results as text, JSON, NDJSON or CSV, written a piece at a time.

mod case_head;
mod csv;
mod encoder;
mod json;
mod shown;
mod tally;
mod text;
mod verdict;

pub(crate) use case_head::CaseHead;
pub(crate) use encoder::{Encoder, ReplyFormat};
pub(crate) use json::json;
pub(crate) use shown::{GridForm, GridStyle, Shown};
#[cfg(all(test, feature = "openapi"))]
pub(crate) use tally::Summary;
pub(crate) use tally::Tally;
pub(crate) use text::Text;
pub(crate) use verdict::{Accepted, BareVerdict, Failure, KeyedError, ShownViolation, Verdict};
