//! The shared checker: rules in, violations out.
//!
//! Finding faults and wording them are two steps, so that a bare verdict costs no message and no
//! allocation.

mod answer;
mod findings;
mod level;
mod messages;
mod puzzle;
mod relations;
mod rules;
#[cfg(test)]
mod tests;
mod validate;
mod violation;
mod wording;

pub(crate) use answer::{clashing_cells, misprinted_clues, misprints};
pub(crate) use findings::Findings;
pub(crate) use level::{HouseLevels, is_same_name, usual_grade};
pub(crate) use puzzle::Puzzle;
pub(crate) use relations::{AnswerOf, CopyOf, Deviation, Part, Reference, Relations};
pub use rules::{Minimal, Profile, Rule, Rules};
pub use validate::check;
pub(crate) use validate::validate;
pub use violation::Violation;
pub(crate) use wording::{Dropped, level_of};
