//! Keeping a repair from turning a misprinted copy into a true one.

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::solve::solve;
use givens_engine::check::{CopyOf, Part};
use givens_engine::structure::Signature;
use givens_read::{FileNames, Manuscript, ReadError};

use super::cross_check::CrossCheck;
use super::parts::PartReader;
use super::register::{BYTES_PER_PUZZLE, Register, find_copy};

/// The puzzles that a mended one must not be.
pub(crate) struct MendScreen<'a> {
    files: &'a FileNames<'a>,
    /// Every case as it came, later ones too. They are not solved yet, so they go by their clues.
    given: Register,
    /// The results so far.
    mended: Register,
}

impl<'a> MendScreen<'a> {
    pub(crate) fn new(manuscript: &'a Manuscript, reader: &PartReader) -> Result<Self, ReadError> {
        reader.reserve(2 * manuscript.len() * BYTES_PER_PUZZLE)?;
        let (files, mut given) = (manuscript.file_names(), Register::new(Part::Manuscript, 0));
        manuscript.try_for_each(|number, case| {
            if let Ok(grid) = &case.grid {
                given.insert(
                    &Signature::new(grid, None, &reader.budget)?,
                    number,
                    &case,
                    files.of_case(number),
                );
            }
            Ok::<_, Timeout>(())
        })?;
        Ok(Self { files, given, mended: Register::new(Part::Manuscript, 0) })
    }

    /// The puzzle that any of `mends` copies. They are the result for case `number`, then its
    /// alternatives. If none is a copy, the result is registered for those that follow.
    pub(crate) fn find_copy(
        &mut self,
        check: &CrossCheck,
        (number, case): (u32, &Case),
        mends: &[Grid],
        budget: &Budget,
    ) -> Result<Option<CopyOf>, Timeout> {
        let mut result = None;
        for grid in mends {
            if case.grid.as_ref() != Ok(grid) {
                let by_clues = Signature::new(grid, None, budget)?;
                if let Some((_, found)) =
                    find_copy([&self.given].into_iter(), &by_clues, false, budget)?
                {
                    return self.given.describe(found, grid, None, budget).map(Some);
                }
            }
            let solutions = solve(grid, 2, budget)?;
            let signature = Signature::new(grid, solutions.unique(), budget)?;
            let mut registers = check.catalogues.registers().chain([&self.mended]);
            if let Some((register, found)) =
                find_copy(registers.clone(), &signature, check.finds_near_copies(), budget)?
            {
                let describe = |register: &Register| {
                    register.describe(found, grid, solutions.unique(), budget)
                };
                return registers.nth(register).map(describe).transpose();
            }
            result.get_or_insert(signature);
        }
        result.iter().for_each(|signature| {
            self.mended.insert(signature, number, case, self.files.of_case(number))
        });
        Ok(None)
    }
}
