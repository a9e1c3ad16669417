//! The rules of variants, as files give them.
//!
//! Each notation has a reader that gives a [`spec::Decoded`] puzzle, and [`encoded`] finds one on a line.
//! [`map`] reads what stands below a drawn grid, and [`named`] what a name implies. No reader drops
//! a rule: one that it does not know is `unsupported`, by its name.

pub(super) mod encoded;
pub(super) mod fpuzzles;
mod groups;
pub(super) mod ipuz;
pub(super) mod iss;
mod killer_line;
mod lz_string;
pub(super) mod map;
mod named;
pub(super) mod own;
pub(super) mod parity;
pub(super) mod solo;
mod spec;
mod sudokuwiki;

pub use encoded::one_line_variant;
pub(super) use groups::{ray, regions_within};
pub(super) use named::{Field, declared, lack_of, names_cages, names_variant, rule_named};
pub(super) use spec::VariantSpec;
pub(crate) use spec::WithVariant;
