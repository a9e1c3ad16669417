//! The shared checker: rules in, violations out.
//!
//! Finding faults and wording them are two steps, so that a bare verdict costs no message and no
//! allocation.

mod answer;
mod counts;
mod findings;
mod key;
mod level;
mod mark;
mod messages;
mod puzzle;
mod relations;
mod rules;
#[cfg(test)]
mod tests;
mod validate;
mod violation;
mod wording;

pub use answer::{clashing_cells, misprinted_clues, misprints};
pub(crate) use counts::{clues_by_grid, fewest_and_most_clues};
pub use findings::Findings;
pub use key::{Key, Keys};
pub use level::{HouseLevels, is_same_name, usual_grade};
pub use mark::{WrongMark, wrong_mark};
pub(crate) use messages::CheckFault;
pub use puzzle::Puzzle;
pub use relations::{AnswerOf, CopyOf, Deviation, Part, Reference, Relations};
pub use rules::{Minimal, Profile, Rule, Rules};
pub use validate::{check, rough_rating, validate};
pub use violation::Violation;
pub use wording::{Dropped, level_of};
