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

pub(crate) use combinations::combinations;
pub use constraint::Constraint;
pub(crate) use constraint::ConstraintKind;
pub(crate) use geometry::Geometry;
pub(crate) use innies::Equation;
pub(crate) use json::ConstraintJson;
pub use kind::VariantKind;
pub(crate) use name::ConstraintName;
pub(crate) use places::{global_houses, global_pairs};
pub(crate) use regions::Regions;
pub(crate) use relation::{PairRule, Relation};
pub(crate) use rule_set::Variant;
pub(crate) use sums::SumFault;
