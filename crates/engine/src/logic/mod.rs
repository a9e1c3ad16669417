//! Solving as a person does, to rate a puzzle and to explain it.
//!
//! One solver (`ladder`) serves both, so a grade and its explanation cannot disagree. It follows
//! Sudoku Explainer, the program that defines the rating *scale*, down to the order in which it
//! looks at houses, because the step that is taken decides which steps come later. A cleverer
//! search would give other ratings.

mod board;
mod chains;
mod deduction;
mod difficulty;
mod explanation;
mod geometry;
mod hint;
mod houses;
mod ladder;
mod markup;
mod overlap;
mod patterns;
mod scale;
mod sets;
mod sums;
mod technique;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use difficulty::rate_with_blanks;
pub use difficulty::{Difficulty, TechniqueCounts, rate, rate_unique};
pub use explanation::{Candidate, Explanation, Step, explain, explain_in};
pub use geometry::require_ratable;
pub use hint::{Hint, MistakeKind, hint};
pub use scale::{Grade, Rating, Scale};
pub use technique::Technique;
pub(crate) use technique::{highest_rating, is_reached};
pub use wording::SentenceStyle;
