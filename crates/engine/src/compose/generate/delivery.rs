//! What an order yields.

use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::Grid;

use crate::compose::messages::Unfilled;
use crate::logic::Difficulty;

/// A puzzle made to order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub grid: Grid,
    /// Its only solution.
    pub solution: Grid,
    /// Its rating, if the order asked for a difficulty or a technique.
    pub difficulty: Option<Difficulty>,
}

/// The puzzles of one order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// No two are equivalent, and none was made from another.
    pub puzzles: Vec<Generated>,
    /// Why there are fewer than were asked for, if so.
    pub shortfall: Option<Shortfall>,
}

/// Why a [`Delivery`] is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Shortfall {
    /// The budget ran out.
    #[error("{}", Unfilled::Timeout)]
    Timeout,
    /// The search ended by itself, as it does for small shapes, which have few puzzles.
    #[error("{}", Unfilled::Exhausted)]
    Exhausted,
}

impl From<Shortfall> for CaseError {
    fn from(shortfall: Shortfall) -> Self {
        match shortfall {
            Shortfall::Timeout => Self::new(ErrorCode::Timeout, Unfilled::Timeout),
            Shortfall::Exhausted => Self::new(ErrorCode::Unsupported, Unfilled::Exhausted),
        }
    }
}
