//! Duidoku: two players take turns to write a digit that clashes with nothing, and whoever cannot
//! move loses.
//!
//! There are two kinds of proof, a pairing of the moves (`pairing`) and a search to the end of the
//! game (`endgame`). Without either, the outcome is unknown.

mod endgame;
mod pairing;
mod position;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use endgame::Finding;
use givens_core::budget::{Budget, Timeout};
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{ClashFault, Grid, Subject};
use givens_core::messages;
use position::Position;
use serde::Serialize;

use crate::logic::Candidate;

/// In an unproved position, how many moves are checked for letting the opponent win by pairing.
const MOVES_CHECKED: usize = 16;

/// How the game ends for the side to move, if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The move given is proved to win.
    Win,
    /// Every move is proved to lose, or there is none.
    Loss,
    /// Neither is proved.
    Unknown,
}

/// What to play in a position of Duidoku, and what will come of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Advice {
    /// The best move found, or null if no move is legal.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub r#move: Option<Candidate>,
    /// The outcome for the side to move.
    pub outcome: Outcome,
}

/// The best move in a position of Duidoku, where two players take turns to write a digit that
/// clashes with nothing, and whoever cannot move loses.
///
/// The search does a fixed amount of work at most, so a position always gets the same advice.
/// Grids up to 4x4 are played perfectly.
///
/// # Errors
/// [`ErrorCode::Clash`] if digits already clash, [`ErrorCode::Unsupported`] for a variant, and
/// [`ErrorCode::Timeout`] if `budget` runs out.
///
/// # Examples
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::duidoku::*; }
/// use givens::{Budget, Cell, Grid, Outcome, Shape, best_move};
///
/// let advice = best_move(&Grid::empty(Shape::CLASSIC), &Budget::unlimited())?;
/// assert_eq!(advice.outcome, Outcome::Win);
/// assert_eq!(advice.r#move.map(|first| (first.cell, first.digit)), Some((Cell::new(4, 4), 5)));
/// # Ok::<(), givens::CaseError>(())
/// ```
pub fn best_move(grid: &Grid, budget: &Budget) -> Result<Advice, CaseError> {
    grid.refuse_variant(Subject::Duidoku)?;
    if let Some(clash) = grid.clashes().next() {
        let message = IllegalPosition::Clash { clash: clash.fault() };
        return Err(CaseError::new(ErrorCode::Clash, message));
    }
    budget.poll()?;
    let position = Position::new(grid);
    let finding = if pairing::is_paired(&position) {
        Finding::Loss
    } else if let Some(reply) = pairing::reply(&position, budget)? {
        Finding::Win(reply)
    } else {
        endgame::search(&position, budget)?
    };
    let (r#move, outcome) = match finding {
        Finding::Win(winner) => (Some(winner), Outcome::Win),
        // The longer a lost game lasts, the more chances the opponent has to go wrong.
        Finding::Loss => {
            (position.moves().min_by_key(|&m| position.moves_removed(m)), Outcome::Loss)
        }
        Finding::Open { losers } => (heuristic_move(&position, &losers, budget)?, Outcome::Unknown),
    };
    Ok(Advice { r#move, outcome })
}

/// A move that is not known to lose and hastens the endgame, where the search takes over.
fn heuristic_move(
    position: &Position,
    losers: &[Candidate],
    budget: &Budget,
) -> Result<Option<Candidate>, Timeout> {
    let mut moves: Vec<Candidate> = position.moves().collect();
    moves.sort_by_cached_key(|&m| (losers.contains(&m), Reverse(position.moves_removed(m))));
    for &candidate in moves.iter().take(MOVES_CHECKED).filter(|m| !losers.contains(m)) {
        if pairing::reply(&position.after(candidate), budget)?.is_none() {
            return Ok(Some(candidate));
        }
    }
    Ok(moves.first().copied())
}

messages! {
    /// Why a grid is no position of the game.
    pub(crate) enum IllegalPosition {
        Clash { clash: ClashFault } =>
            "no game reaches this position: {clash}",
            "ninguna partida llega a esta posición: {clash}";
    }
}
