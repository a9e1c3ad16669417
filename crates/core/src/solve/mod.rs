//! Counting solutions up to a limit, which tells none, one and many apart.
//!
//! | Engine | Takes |
//! |---|---|
//! | `vector` | 9x9 grids, alone or overlapping |
//! | `plain` | Every other shape |
//! | `sat` | Any grid without rules on values on which another engine takes too many guesses |
//! | `variant` | Grids with regions or constraints |

mod engine;
mod plain;
mod probe;
mod random;
mod sat;
mod solutions;
#[cfg(test)]
mod tests;
mod variant;
mod vector;

pub use engine::{solve, solve_all, unique_solution};
pub use probe::are_unique;
pub use random::{random_solution, random_solutions};
pub use solutions::Solutions;
pub use vector::RemovedClues;
