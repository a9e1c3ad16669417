//! The rules of variants, as files give them.
//!
//! Each notation has a reader that gives a [`spec::Decoded`] puzzle, and [`encoded`] finds one on a line.
//! [`map`] reads what stands below a drawn grid, and [`title`] what a title implies. No reader drops
//! a rule: one that it does not know is `unsupported`, by its name.

pub(super) mod encoded;
pub(super) mod fpuzzles;
mod groups;
pub(super) mod ipuz;
pub(super) mod iss;
mod killer_line;
mod lz_string;
pub(super) mod map;
pub(super) mod own;
pub(super) mod parity;
pub(super) mod solo;
mod spec;
mod sudokuwiki;
pub(super) mod title;
mod words;

pub use encoded::one_line_variant;
pub(crate) use spec::WithVariant;
pub(super) use spec::{VariantSpec, is_unique};
pub(crate) use title::NamedVariant;
pub(super) use words::{is_drawing, is_named, is_rule, mentions_rule};
