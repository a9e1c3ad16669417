//! One case that the report shows.

use std::sync::Arc;

use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::language::Language;
use givens_core::message::Place;
use givens_core::worded;
use givens_engine::check::{Rule, Violation, wrong_mark};
use givens_engine::compose::{Edit, SumEdit};
use givens_vision::Crop;

use crate::reply::KeyedError;

/// The most cases that a report shows. Its totals count them all.
pub(crate) const MAX_FAULTS: usize = 300;

/// A case that breaks a rule, or got no verdict.
pub(crate) struct Fault {
    pub(crate) number: u32,
    pub(crate) place: Place,
    pub(crate) case: Case,
    /// Whether its file is one of the book's, as that of a dropped puzzle is not.
    pub(crate) is_of_book: bool,
    pub(crate) error: Option<KeyedError>,
    pub(crate) violations: Vec<Violation>,
    /// The only solution, if it has one.
    pub(crate) solution: Option<Grid>,
    /// The level that it should be printed with, if it was rated.
    pub(crate) level: Option<String>,
    /// Whether a repair was looked for, and the one that was found.
    pub(crate) was_searched: bool,
    pub(crate) proposal: Option<Proposal>,
    /// The parts of its own pages that must change.
    pub(super) crops: Vec<(Place, Crop)>,
}

/// Edits to the clues, and the grid that they give.
pub(crate) struct Proposal {
    pub(crate) edits: Vec<Edit>,
    pub(crate) sums: Vec<SumEdit>,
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
            is_of_book: true,
            crops: Vec::new(),
            error: None,
            violations: Vec::new(),
            solution: None,
            level: None,
            was_searched: false,
            proposal: None,
        }
    }

    /// Its title, or else its place among the cases.
    pub(crate) fn name(&self, language: Language) -> String {
        match (self.case.id.as_deref(), self.number) {
            (Some(id), _) if id.contains(char::is_alphabetic) => id.to_owned(),
            (Some(id), _) => worded!(language, "Puzzle {id}", "Sudoku {id}"),
            (None, number) => worded!(language, "Case {number}", "Caso {number}"),
        }
    }

    pub(super) fn breaks(&self, rule: Rule) -> bool {
        self.violations.iter().any(|violation| violation.rule == rule)
    }

    /// Whether its answer shows which one mark is wrong.
    pub(crate) fn names_its_mark(&self) -> bool {
        let grids = self.case.grid.as_ref().ok().zip(self.case.answer.as_deref());
        self.needs_edits() && grids.is_some_and(|(grid, answer)| wrong_mark(grid, answer).is_some())
    }

    /// Whether a repair is the remedy. A copy is replaced, an approved grid is restored, and a cut one is moved.
    pub(crate) fn needs_edits(&self) -> bool {
        let is_of_clues = |violation: &Violation| match violation.rule {
            _ if violation.in_book.is_some() => false,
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
