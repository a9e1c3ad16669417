//! What a puzzle is made of: its canonical form, the clues that it needs, and why it needs them.

mod alignment;
mod analysis;
mod bound;
mod canonical;
mod cells;
mod copies;
mod disguise;
mod fingerprint;
mod invariant;
mod messages;
mod redundancy;
mod search;
mod unavoidable;
mod variant_form;

pub use analysis::{Analysis, ClueBand, DisjointSet, analyze};
pub use canonical::{Canonical, Transform, canonicalize};
pub use copies::{ClueChanges, Likeness, Match, PuzzleIndex, Signature};
pub use fingerprint::Fingerprint;
pub(crate) use fingerprint::fingerprint;
pub use invariant::invariant;
pub use redundancy::redundant;
pub use search::search;
pub use variant_form::{constraint_keys, stray_constraints};

/// Full grids whose structure is known from other programs.
#[cfg(test)]
mod known {
    pub(super) const ORDINARY: &str =
        "164385927572946813398172564845291376629753481713468295451629738286537149937814652";
    /// The "strangely familiar" grid, which has 29 puzzles of 17 clues.
    pub(super) const FAMILIAR: &str =
        "639241785284765193517983624123857946796432851458619237342178569861594372975326418";
    /// Nine disjoint sets of nine cells need two clues each.
    pub(super) const REGULAR: &str =
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    /// Every 4x4 grid is equivalent to one of these.
    pub(super) const SHIDOKU: [&str; 2] = ["1234341221434321", "1234341223414123"];
}
