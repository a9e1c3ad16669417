//! What stands in a document or a workbook beside its text and its cells.

use std::sync::Arc;

use givens_core::aside::Aside;
use givens_core::printed::Bounds;

use crate::answer::Fill;
use crate::assemble::{Assembler, FoundGrid, Item, Stands};
use crate::draft::{Draft, unreadable};
use crate::messages::DocumentFault;
use crate::pass::Halt;
use crate::printed::PrintedFile;

#[derive(Clone)]
pub(crate) enum Object {
    /// A picture that shows grids, and the shares that are cropped off its four sides.
    Picture {
        file: Arc<PrintedFile>,
        crop: Bounds,
    },
    /// A picture or a drawing that may be a puzzle, and cannot be looked at.
    Unread,
    /// One that shows no grid. Only a puzzle's caption makes it a case.
    Ornament,
    PageBreak,
}

impl Object {
    /// Reads this object, which stands on `line` and perhaps below a title.
    pub(crate) fn read(
        &self,
        line: u32,
        title: Option<&str>,
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        match self {
            Self::Picture { file, crop } => file.read_inline(line, title, *crop, assembler),
            Self::Unread => {
                let draft = Draft { id: title, ..Draft::at(line) };
                let case = draft.fail(unreadable(DocumentFault::Picture));
                assembler.take(Item::Grid(FoundGrid::new(
                    case,
                    Fill::Puzzle,
                    Stands::Drawn,
                    title.is_some(),
                )))
            }
            Self::Ornament => assembler.take(Item::aside(Aside::Picture, Some(line))),
            Self::PageBreak => assembler.take(Item::Page { number: None }),
        }
    }
}
