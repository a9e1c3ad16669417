//! One chunk of cases on one thread: solved together, then seen as puzzles one by one.

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::solve::solve_all;
use givens_engine::check::Puzzle;

use super::case_operation::CaseOperation;
use crate::compare::{CrossCheck, Examined};

/// A run of cases, and what is known of them.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'c> {
    /// The number of the first.
    pub(crate) first: u32,
    pub(crate) cases: &'c [Case],
    /// The request's cross-check, if it has one, and what that found out about each case.
    pub(crate) examined: Option<(&'c CrossCheck<'c>, &'c [Result<Examined, CaseError>])>,
}

impl Chunk<'_> {
    /// The `len` cases from the one at `index`.
    pub(super) fn slice(self, index: usize, len: usize) -> Self {
        Self {
            first: self.first + index as u32,
            cases: &self.cases[index..][..len],
            examined: self.examined.map(|(check, examined)| (check, &examined[index..])),
        }
    }

    /// Gives `visit` each case with its number, and the puzzle that it holds or why it holds none.
    #[inline(always)]
    pub(crate) fn for_each_puzzle<O: CaseOperation>(
        self,
        operation: &O,
        budget: &Budget,
        mut visit: impl FnMut(u32, &Case, Result<&Puzzle, CaseError>),
    ) {
        let in_time = budget.spend(self.cases.len() as u32);
        let grids = self.cases.iter().filter_map(|case| case.grid.as_ref().ok());
        let limit = operation.solution_limit().filter(|_| self.examined.is_none());
        let solved = limit.map(|limit| solve_all(grids, limit, budget));
        let mut solved = solved.iter().flatten();
        // Outside the loop, so that a case without relations has none to drop.
        let mut relations = None;
        for (index, case) in self.cases.iter().enumerate() {
            let number = self.first + index as u32;
            let puzzle = case.grid.as_ref().map_err(Clone::clone).and_then(|grid| {
                let solutions = solved.next();
                // A verdict says that a grid is cut. Any other result would be that of another puzzle.
                if !O::HAS_VERDICTS {
                    case.whole_grid()?;
                }
                let (id, answer, details) =
                    (case.id.as_deref(), case.answer.as_deref(), case.details());
                let mut puzzle = Puzzle { number, id, answer, details, ..Puzzle::new(grid) };
                puzzle.solutions =
                    solutions.map(Result::as_ref).transpose().map_err(|&timeout| timeout)?;
                in_time?;
                if let Some((check, examined)) = self.examined {
                    let examined = examined[index].as_ref().map_err(Clone::clone)?;
                    puzzle.solutions = examined.solutions.as_ref();
                    puzzle.canonical = examined.canonical.as_deref();
                    puzzle.relations =
                        Some(relations.insert(check.relations(number, grid, examined, budget)?));
                }
                case.check_unread(puzzle.solutions, budget)?;
                Ok(puzzle)
            });
            visit(number, case, puzzle.as_ref().map_err(Clone::clone));
        }
    }
}
