//! Reading one file into a list.

use std::ops::ControlFlow;

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::memory::Unmetered;

use super::error::ReadError;
use super::manuscript::Manuscript;
use super::options::ReadOptions;
use super::quota::{Quota, ReadLimits};

/// The work that learning whether one puzzle is unique may take.
const SOLVING_STEPS: i64 = 2_000_000;

/// Every case of a file, under the default limits.
pub fn read_all(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Case>, ReadError> {
    let quota = Quota::new(ReadLimits::default(), Budget::unlimited(), &Unmetered);
    let manuscript = Manuscript::of([(None, bytes)].into_iter(), options, &quota)?;
    let mut cases = Vec::with_capacity(manuscript.len());
    _ = manuscript.for_each(&mut |_, mut case| {
        if let Err(error) = case.check_unread(None, &Budget::of_steps(SOLVING_STEPS)) {
            (case.grid, case.answer) = (Err(error), None);
        }
        cases.push(case);
        ControlFlow::Continue(())
    });
    Ok(cases)
}
