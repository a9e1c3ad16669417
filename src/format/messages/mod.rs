//! The errors and notes of reading and writing files.

mod cells;
mod files;
mod keyed;
mod layout;
mod notes;
mod variants;
mod writing;

pub(crate) use cells::{AnswerFault, BadShape, CellFault, Content, GridPart, Rows};
pub(crate) use files::{Breakage, Broken, Excess, FileFault, FileKind, PrintFault};
pub(crate) use keyed::{JsonFault, XmlFault, YamlFault};
pub(crate) use layout::{JudgeFault, LayoutFault, TableFault};
pub(crate) use notes::Note;
pub(crate) use variants::{ExtraRule, LinkFault, VariantFault};
pub(crate) use writing::{Shapes, Unwritable, WriteFault};
