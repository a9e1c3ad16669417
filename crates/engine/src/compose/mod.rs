//! Repairing puzzles that break the rules, and generating new ones.
//!
//! Both are searches made of uniqueness tests, arranged so that the solver gets them in batches.
//! Every puzzle that they return has passed [`check`](crate::check::check). Apart from them,
//! `judge` makes test cases for the judge problem.

mod cells;
mod cycles;
mod generate;
mod judge;
mod limits;
mod messages;
mod repair;
mod strip;
mod used_digits;

pub use generate::{Delivery, Generated, Order, Shortfall, generate, generate_with_progress};
pub use judge::{LEAST_JUDGE_CASES, judge_cases};
pub use limits::Refusal;
pub use repair::{Edit, Repair, RepairStatus, SumEdit, repair};
