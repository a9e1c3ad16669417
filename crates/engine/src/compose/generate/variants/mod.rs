//! Making variants: first a full grid with its regions and marks, then cages or few clues.

mod cages;
pub(super) mod finish;
mod full_grid;
mod killer;
mod neighbours;
mod regions;
#[cfg(test)]
mod tests;

pub(super) use self::full_grid::full_grid;
pub(super) use self::killer::make_killer;
