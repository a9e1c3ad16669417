//! How the threads of a search report to its caller.

use givens_core::grid::Grid;

/// The callbacks for results and for progress.
pub(super) struct Report<'a> {
    pub(super) found: &'a (dyn Fn(&Grid) + Sync),
    /// Takes the share of the whole search that has just been finished.
    pub(super) finished: &'a (dyn Fn(f64) + Sync),
}
