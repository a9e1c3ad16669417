//! What Givens does with a grid, beyond solving it. The stable names are those of the crate `givens`.

pub mod census;
pub mod check;
pub mod compose;
pub mod duidoku;
pub mod logic;
mod sort;
pub mod structure;
#[cfg(test)]
mod tests;
