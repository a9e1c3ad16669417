//! The row-minlex form: of all equivalent grids, the one that reads smallest row by row.
//!
//! `classic` serves 9x9 grids, held as `lines`, with a head start from `full` where there is no
//! blank. `plain` serves every other grid and is the reference for both.

mod arrangement;
mod classic;
mod full;
mod lines;
mod plain;
#[cfg(test)]
mod tests;
mod transform;

pub(super) use classic::each_transform;
use fearless_simd::Level;
use givens_core::grid::Subject;
use givens_core::message::Phrase;

use crate::structure::messages::StructureFault;

pub use transform::{Canonical, Transform};

use givens_core::budget::{Budget, Timeout};
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, Shape};

/// The row-minlex form of any grid, even one whose clues clash.
///
/// Two grids have the same form just if one becomes the other by relabelling digits, by permuting
/// bands, stacks, rows within a band and columns within a stack, and by transposing where boxes are
/// square. In a Latin square any rows and any columns may be permuted.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::structure::*; }
/// use givens::{Budget, canonicalize};
///
/// let puzzle = "4..2........1.3.".parse()?;
/// let canonical = canonicalize(&puzzle, &Budget::unlimited())?;
/// assert_eq!(canonical.grid.to_string(), ".....1.2.....34.");
/// assert_eq!(canonical.transform.apply(&puzzle), canonical.grid);
/// # Ok::<(), givens::CaseError>(())
/// ```
///
/// # Errors
/// `unsupported` for a variant, and any shape but 4x4, 6x6, 9x9 and Latin squares up to order 7.
pub fn canonicalize(grid: &Grid, budget: &Budget) -> Result<Canonical, CaseError> {
    grid.refuse_variant(Subject::CanonicalForm)?;
    form(grid, budget)?.ok_or_else(|| {
        let side = grid.shape().side();
        let kind = if grid.shape().boxes().is_some() {
            Phrase("sudokus", "sudokus")
        } else {
            Phrase("Latin squares", "cuadrados latinos")
        };
        let message = StructureFault::NoForm { side, kind };
        CaseError::new(ErrorCode::Unsupported, message)
    })
}

/// [`canonicalize`], with `None` for a shape that has no form.
#[inline]
pub(super) fn form(grid: &Grid, budget: &Budget) -> Result<Option<Canonical>, Timeout> {
    if let Some(digits) = grid.as_classic()
        && let Some(canonical) = classic::canonicalize(Level::new(), digits, budget)?
    {
        Ok(Some(canonical))
    } else if grid.shape().side() <= 7 || grid.shape() == Shape::CLASSIC {
        plain::canonicalize(grid, budget).map(Some)
    } else {
        Ok(None)
    }
}
