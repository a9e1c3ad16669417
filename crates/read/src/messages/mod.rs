//! The errors and notes of reading and writing files.

mod book;
mod cells;
mod files;
mod keyed;
mod layout;
mod notes;
mod variants;
mod writing;

pub(crate) use book::{BookSlip, Remedy};
pub use cells::BadShape;
pub(crate) use cells::{AnswerFault, CellFault, Content, GridPart, OverlapFault, Rows};
pub use files::FileFault;
pub(crate) use files::{Breakage, Broken, DocumentFault, Excess, FileKind, PrintFault};
pub(crate) use keyed::{JsonFault, XmlFault, YamlFault};
pub(crate) use layout::{JudgeFault, LayoutFault, TableFault};
pub use notes::Note;
pub(crate) use variants::{ExtraConstraint, LinkFault, VariantFault};
pub(crate) use writing::{Shapes, Unwritable, WriteFault};
