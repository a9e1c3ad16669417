//! Gathering the cases of a manuscript into runs of a bounded size.

use std::iter;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use givens_core::case::Case;
use givens_read::Manuscript;

/// The most cells and characters of labels under way at once, which bounds the size of their results.
const MAX_WEIGHT: usize = 1 << 20;

/// Gives `take` the cases in runs of at most `capacity`, of which `at_once` may be under way. It
/// need not leave them in place, and breaks if the client has left.
pub(super) fn gather(
    manuscript: &Manuscript,
    capacity: usize,
    at_once: usize,
    take: &mut dyn FnMut(&mut Vec<Case>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (mut run, mut weight) = (Vec::with_capacity(capacity.min(manuscript.len())), 0);
    let max_weight = MAX_WEIGHT / at_once;
    manuscript.for_each_inlined(
        #[inline(always)]
        |_, case| {
            weight += case.grid.as_ref().map_or(81, |grid| grid.shape().area());
            weight += case.id.as_ref().map_or(0, |id| id.len());
            // `push` would first copy the case to the stack, to drop it if there were no room.
            let case = ManuallyDrop::new(case);
            run.extend(iter::once_with(|| ManuallyDrop::into_inner(case)));
            if run.len() >= capacity || weight >= max_weight {
                take(&mut run)?;
                run.clear();
                weight = 0;
            }
            ControlFlow::Continue(())
        },
    )?;
    if run.is_empty() { ControlFlow::Continue(()) } else { take(&mut run) }
}
