//! Puzzle files: telling their format from the bytes, reading them and writing them.
//!
//! `sniff` tells what a file is, and its source gives the `assemble` module a stream of items. JSON,
//! XML and YAML give records. Workbooks and documents are `extract`ed to pages of text and cells,
//! whose lines are judged one by one (`text`) and then read as a `table` or by their `layout`. The
//! grids of a PDF or a picture come from `printed`. Whatever a source cannot interpret is an item too.
//!
//! [`Manuscript::open`] counts the cases and finds whatever refuses the whole request;
//! [`Manuscript::for_each`] then hands them over one at a time. In between they are `kept` if they
//! take less room than their file, which is otherwise read again by the same code.
//!
//! In a `book` the words between the grids count too, and its grids are then seen as a whole.
//!
//! One template stands in front of all this, for a long `list` that is written alike throughout.

mod alphabet;
mod answer;
mod assemble;
mod book;
mod cells;
mod document;
mod draft;
mod encoding;
mod error;
mod extract;
mod file_format;
mod form;
mod json;
mod kept;
mod latex;
mod layout;
mod likeness;
mod limited_reader;
mod lines;
mod link;
mod list;
mod manuscript;
mod messages;
mod object;
mod opensudoku;
mod options;
mod overlap;
mod page;
mod pass;
mod printed;
mod quota;
mod read;
mod record;
mod sniff;
mod spreadsheet;
mod strict;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod variant;
mod variant_names;
mod write;
mod xml;
mod yaml;

pub use assemble::set_aside_notes;
pub use book::{EarlierAnswer, SkippedPages};
pub use error::{ReadError, ReadErrorKind};
pub use extract::parse_xls;
pub use file_format::Format;
pub use manuscript::{FileNames, InputFile, Manuscript};
pub use messages::{BadShape, FileFault, Note};
pub use options::{Boxes, ReadOptions};
use pass::{Halt, Pass};
pub use printed::{may_need_child, medium};
pub use quota::{Quota, ReadLimits};
pub use read::read_all;
pub use variant::one_line_variant;
pub use variant_names::VariantNames;
pub use write::{BYTE_ORDER_MARK, CsvGuard, Loss, Writer};
