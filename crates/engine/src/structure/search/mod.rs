//! Every puzzle with a given number of clues for one full grid.
//!
//! This is McGuire's method: a puzzle has a clue in every unavoidable set, so only the sets of
//! cells that hit all the known ones are handed to the solver. Two things keep those few.
//!
//! - One band holds at least its share of the clues, which leaves few for the others. So `split`
//!   sets each band apart in turn, `outer` hits the sets that lie outside it with those few clues,
//!   and `inner` hits the rest within the band, where most of them have only two or three cells.
//! - Each time the solver finds a second solution, that is one more unavoidable set, which is
//!   shrunk and kept. So just the large sets that matter are ever worked out.

mod inner;
mod outer;
mod report;
mod split;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use givens_core::budget::Budget;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, Subject};
use report::Report;
use split::Split;

use super::unavoidable::unavoidable_sets;
use crate::structure::messages::StructureFault;

/// The cells outside a band must fit in 64 bits. No larger search would end anyway.
const MAX_SIDE: u8 = 9;

/// The search starts with all minimal unavoidable sets up to this size.
const SEED_SIZE: usize = 12;

/// Hands every puzzle of exactly `clues` clues for `solution` to `found`, once and in no fixed
/// order, and counts them. Puzzles that are not minimal count too.
///
/// Runs on the current rayon pool. `progress` gets a rough share of the work done, rising to 1.
pub fn search(
    solution: &Grid,
    clues: u8,
    budget: &Budget,
    progress: &(dyn Fn(f64) + Sync),
    found: &(dyn Fn(&Grid) + Sync),
) -> Result<u64, CaseError> {
    check(solution, clues)?;
    let seeds = unavoidable_sets(solution, SEED_SIZE, budget)?;
    let (count, done) = (AtomicU64::new(0), Mutex::new(0.0));
    let report = Report {
        found: &|puzzle| {
            count.fetch_add(1, Relaxed);
            found(puzzle);
        },
        finished: &|share| {
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += share;
            progress(f64::min(*done, 1.0));
        },
    };
    for (split, share) in Split::all(solution, u32::from(clues), &seeds) {
        outer::search(&split, share, &report, budget)?;
    }
    progress(1.0);
    Ok(count.into_inner())
}

fn check(solution: &Grid, clues: u8) -> Result<(), CaseError> {
    solution.refuse_variant(Subject::Search)?;
    let shape = solution.shape();
    let (side, area) = (shape.side(), shape.area());
    let (code, message) = if let Some(cell) = shape.cells().find(|&cell| solution.get(cell) == 0) {
        (ErrorCode::Unsupported, StructureFault::NotFull { cell })
    } else if let Some(clash) = solution.clashes().next() {
        (ErrorCode::Clash, StructureFault::NotSolved { clash: clash.fault() })
    } else if side > MAX_SIDE {
        (ErrorCode::Unsupported, StructureFault::TooLarge { side })
    } else if usize::from(clues) > area {
        (ErrorCode::Unsupported, StructureFault::TooManyClues { area, clues })
    } else {
        return Ok(());
    };
    Err(CaseError::new(code, message))
}
