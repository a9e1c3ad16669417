//! Checks sudoku puzzles before they are published: the library under the `givens` command and
//! service.
//!
//! ```
//! use givens::{Budget, Grid, Profile, Rules};
//!
//! let puzzle: Grid =
//!     "...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7..."
//!         .parse()?;
//! let budget = Budget::with_timeout(std::time::Duration::from_secs(60));
//!
//! // It has one solution,
//! let solutions = givens::solve(&puzzle, 2, &budget)?;
//! assert!(solutions.unique().is_some());
//!
//! // but it is not fit to publish,
//! let rules = Rules::new(Profile::Publish);
//! let violations = givens::check(&puzzle, &rules, &budget)?;
//! assert_eq!(violations[0].message, "r3c6 is filled but its partner r7c4 is empty");
//!
//! // until one clue is added.
//! let repair = givens::repair(&puzzle, None, &rules, 10, &budget)?;
//! assert_eq!((repair.edits[0].cell.to_string(), repair.edits[0].to), ("r7c4".into(), 1));
//! # Ok::<(), givens::CaseError>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Read a file of puzzles | [`read`] |
//! | Make a killer, a jigsaw or another variant | [`Grid::with_constraints`], [`Grid::with_regions`] |
//! | Hold a puzzle to rules | [`check`] |
//! | Count solutions | [`solve`], or [`solve_all`] for a batch |
//! | Rate and explain | [`rate`], [`explain`] |
//! | Find repeats and study clues | [`canonicalize`], [`analyze`] |
//! | Mend and make puzzles | [`repair`], [`generate`] |
//! | Play Duidoku | [`best_move`] |
//! | Build Latin squares | [`latin_square`], [`reduce_latin_square`] |
//!
//! Every search takes a [`Budget`], and running out of it is an error, never a verdict.
//!
//! Enums may gain variants and structs fields, so match with a wildcard and `..`.
//!
//! The default feature `command` adds the server, the client and printing, which only
//! `run_command` needs, and the reading of PDFs and pictures. Turn it off to build far fewer crates.

#![warn(missing_docs)]

#[cfg(feature = "command")]
mod cli;
#[cfg(feature = "command")]
mod compare;
#[cfg(feature = "command")]
mod http;
#[cfg(feature = "command")]
mod ops;
#[cfg(feature = "command")]
mod options;
#[cfg(feature = "command")]
mod pipeline;
mod read;
#[cfg(feature = "command")]
mod reply;
#[cfg(feature = "command")]
mod report;
#[cfg(feature = "command")]
mod workers;

#[cfg(feature = "command")]
pub use cli::run as run_command;
pub use givens_core::budget::{Budget, Timeout};
pub use givens_core::case::Case;
pub use givens_core::error::{CaseError, ErrorCode};
pub use givens_core::grid::{Cell, Constraint, Grid, Shape, Symmetry, VariantKind};
pub use givens_core::language::Language;
pub use givens_core::solve::{Solutions, solve, solve_all};
pub use givens_engine::census::{latin_square, reduce_latin_square};
pub use givens_engine::check::{Minimal, Profile, Rule, Rules, Violation, check};
pub use givens_engine::compose::{
    Delivery, Edit, Generated, Order, Refusal, Repair, RepairStatus, Shortfall, SumEdit, generate,
    repair,
};
pub use givens_engine::duidoku::{Advice, Outcome, best_move};
pub use givens_engine::logic::{
    Candidate, Difficulty, Explanation, Grade, Rating, Scale, Step, Technique, TechniqueCounts,
    explain, rate,
};
pub use givens_engine::structure::{
    Analysis, Canonical, ClueBand, DisjointSet, Transform, analyze, canonicalize,
};
pub use givens_read::{ReadError, ReadErrorKind};
pub use read::read;
