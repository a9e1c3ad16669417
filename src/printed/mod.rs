//! What is found on a typeset page or in a picture: what `proof` gives, and `format` takes.

mod messages;
mod page;

pub(crate) use messages::{CellDoubt, Damage, ExtraMarks, Failure, Outage};
pub(crate) use page::{
    DOUBTFUL, DrawnRules, Expected, Fault, Item, Medium, NoPages, PrintedCage, PrintedCells,
    PrintedGrid, ProofPage, SetAside,
};
