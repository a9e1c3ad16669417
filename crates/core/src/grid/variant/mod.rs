//! Rules beyond rows, columns and boxes.
//!
//! A [`Variant`] holds them as their author wrote them, which is what replies and drawings need.
//! Its [`Geometry`] is the same rules compiled for the solvers.

mod combinations;
mod constraint;
mod geometry;
mod innies;
mod json;
mod kind;
mod name;
mod places;
mod regions;
mod relation;
mod rule_set;
mod sums;
mod validity;

pub use combinations::combinations;
pub use constraint::{Constraint, ConstraintKind};
pub use geometry::Geometry;
pub use innies::Equation;
pub use json::ConstraintJson;
pub use kind::VariantKind;
pub(crate) use name::ConstraintName;
pub use places::global_houses;
pub(crate) use places::global_pairs;
pub(crate) use regions::Regions;
pub(crate) use relation::{PairConstraint, Relation};
pub(crate) use rule_set::Variant;
pub use sums::SumFault;
