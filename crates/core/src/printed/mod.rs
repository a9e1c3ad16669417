//! What is found on a typeset page or in a picture: what `proof` gives, and `format` takes.

mod messages;
mod page;

pub use messages::{CellDoubt, Damage, ExtraMarks, Failure, Outage};
pub use page::{
    DOUBTFUL, DrawnConstraints, Expected, Fault, Item, Medium, NoPages, PrintedCage, PrintedCells,
    PrintedGrid, PrintedPage, See, SetAside,
};
