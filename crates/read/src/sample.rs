//! Holding a template to the general reader, on the first cases of a file.

use std::ops::ControlFlow;

use givens_core::case::Case;

/// A shorter body is read before a template has paid for its sample.
pub(crate) const LEAST_BYTES: usize = 8192;

/// The general reader, for a short text. It gives nothing if it refuses that, or has a note on it.
pub(crate) type ReadSample<'a> = &'a dyn Fn(&[u8]) -> Option<Vec<Case>>;

/// Whether the cases that `for_each` gives begin with those `expected`.
pub(crate) fn begins_alike(
    expected: &[Case],
    for_each: impl FnOnce(&mut dyn FnMut(Case) -> ControlFlow<()>) -> ControlFlow<()>,
) -> bool {
    let mut rest = expected;
    _ = for_each(&mut |case| match rest {
        [first, later @ ..] if *first == case => {
            rest = later;
            ControlFlow::Continue(())
        }
        _ => ControlFlow::Break(()),
    });
    rest.is_empty()
}
