//! Puzzle files: telling their format from the bytes, reading them and writing them.
//!
//! [`container`] tells what a file is. JSON, XML, YAML and [`printed_files`] have their own readers. All else
//! becomes lines of text or cells ([`page`], [`extract`]), which are judged one by one ([`text`]) and
//! then read as a [`table`] or by their [`layout`]. [`assembler`] gives the grids their titles, levels and
//! answers.
//!
//! [`Manuscript::open`] counts the cases and finds whatever refuses the whole request;
//! [`Manuscript::for_each`] then hands them over one at a time. In between they are [`kept`] if they
//! take less room than their file, which is otherwise read again. Every reader pushes its cases into
//! a [`Sink`], so both passes run the same code.
//!
//! Three templates stand in front of all this, for long lists that are written alike throughout:
//! [`fixed_width`], [`labelled_lines`] and one in [`json`].

mod alphabet;
mod answer;
mod assemble;
mod cells;
mod container;
mod document;
mod draft;
mod encoding;
mod error;
mod extract;
mod file_format;
mod fixed_width;
mod form;
mod json;
mod kept;
mod labelled_lines;
mod latex;
mod layout;
mod likeness;
mod limited_reader;
mod lines;
mod link;
mod manuscript;
mod messages;
mod opensudoku;
mod options;
mod page;
mod printed;
mod quota;
mod read;
mod sample;
mod sink;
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

pub use error::{ReadError, ReadErrorKind};
pub use file_format::Format;
pub use manuscript::{FileNames, InputFile, Manuscript};
pub use messages::{BadShape, FileFault, Note};
pub use options::{Boxes, ReadOptions};
pub use printed::may_need_child;
pub use quota::{Quota, ReadLimits};
pub use read::read_all;
use sink::{Halt, Sink};

pub use variant::one_line_variant;
pub use variant_names::VariantNames;
pub use write::{BYTE_ORDER_MARK, CsvGuard, Loss, Writer};
