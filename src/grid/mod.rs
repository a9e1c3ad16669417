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
mod progress;
mod set;
mod shape;
mod symmetry;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use bits::bits;
pub use cell::Cell;
pub(crate) use clash::Clash;
pub use clues::Grid;
pub(crate) use clues::{not_covered, spell, symbol};
pub(crate) use house::House;
pub(crate) use messages::{ClashFault, GridFault, Subject};
pub(crate) use progress::Progress;
pub(crate) use set::Set;
pub use shape::Shape;
pub(crate) use symmetry::Orbit;
pub use symmetry::Symmetry;
pub use variant::{Constraint, VariantKind};
pub(crate) use variant::{
    ConstraintJson, ConstraintKind, Equation, Geometry, PairRule, Relation, SumFault, combinations,
    global_houses,
};
