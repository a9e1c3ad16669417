//! What is found on a typeset page or in a picture: what vision gives, and the reader takes.

mod marks;
mod messages;
mod page;
mod shading;

pub use marks::{LineStyle, PrintedMark, Sign};
pub use messages::{CellDoubt, Damage, Difference, ExtraMarks, Failure, MarkFault, Outage};
pub use page::{
    Bounds, DOUBTFUL, DrawnConstraints, Effort, Expected, Fault, Isolate, Item, Medium, NoGrid,
    NoPages, PrintedCells, PrintedGrid, PrintedPage, See,
};
pub use shading::{Shading, tone};
