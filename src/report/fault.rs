//! One case that the report shows.

use std::sync::Arc;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::message::Place;
use givens_engine::check::{Rule, Violation};
use givens_engine::compose::Edit;

/// The most cases that a report shows. Its totals count them all.
pub(crate) const MAX_FAULTS: usize = 300;

/// A case that breaks a rule, or got no verdict.
pub(crate) struct Fault {
    pub(crate) number: u32,
    pub(crate) place: Place,
    pub(crate) case: Case,
    pub(crate) error: Option<CaseError>,
    pub(crate) violations: Vec<Violation>,
    /// The only solution, if it has one.
    pub(crate) solution: Option<Grid>,
    /// The level that it should be printed with, if it was rated.
    pub(crate) level: Option<String>,
    pub(crate) proposal: Option<Proposal>,
}

/// Edits to the clues, and the grid that they give.
pub(crate) struct Proposal {
    pub(crate) edits: Vec<Edit>,
    /// Whether other edits would do as well.
    pub(crate) is_guess: bool,
    pub(crate) grid: Grid,
}

impl Fault {
    pub(crate) fn new(number: u32, case: &Case, file: Option<&str>) -> Self {
        let place = case.place(file.map(Arc::from));
        Self {
            number,
            place,
            case: case.clone(),
            error: None,
            violations: Vec::new(),
            solution: None,
            level: None,
            proposal: None,
        }
    }

    pub(super) fn breaks(&self, rule: Rule) -> bool {
        self.violations.iter().any(|violation| violation.rule == rule)
    }

    /// Whether a repair is the remedy. A copy is replaced, an approved grid is restored, and a cut one is moved.
    pub(crate) fn needs_edits(&self) -> bool {
        let is_of_clues = |violation: &Violation| match violation.rule {
            Rule::Answer => !violation.is_in_answer,
            rule => {
                !matches!(rule, Rule::Label | Rule::MissingAnswer | Rule::OffPage | Rule::Differs)
            }
        };
        let is_restored = |violation: &Violation| {
            violation.rule == Rule::Differs
                && !violation.is_in_answer
                && !violation.cells.is_empty()
        };
        self.violations.iter().any(is_of_clues)
            && !self.violations.iter().any(is_restored)
            && ![Rule::Repeat, Rule::NearCopy, Rule::SpareAnswer, Rule::OffPage]
                .into_iter()
                .any(|rule| self.breaks(rule))
    }
}
