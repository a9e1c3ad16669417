//! The vocabulary: shape, cell, house, symmetry, constraint and the grid itself.
//!
//! A digit is a `u8` from 1 to the side, and 0 is a blank.

mod bits;
mod cell;
mod clash;
mod clues;
mod digits;
mod house;
mod houses;
mod messages;
mod overlap;
mod pieces;
mod progress;
mod set;
mod shape;
mod symmetry;
#[cfg(test)]
mod tests;
mod variant;

pub use bits::bits;
pub use cell::Cell;
pub use clash::Clash;
pub use clues::{Grid, OUTSIDE, not_covered, spell, symbol};
pub use house::House;
pub(crate) use messages::GridFault;
pub use messages::{ClashFault, OfGrid, Subject};
pub use overlap::Overlap;
pub use pieces::pieces;
pub use progress::Progress;
pub use set::Set;
pub use shape::Shape;
pub use symmetry::{Orbit, Symmetry};
pub use variant::{
    Constraint, ConstraintJson, ConstraintKind, Equation, Geometry, SumFault, VariantKind,
    combinations, global_houses,
};
pub(crate) use variant::{PairConstraint, Relation};
