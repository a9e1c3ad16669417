//! One sort for the lists that are in no inner loop.

/// A stable sort by a number.
///
/// `sort_by_key` compiles a whole sort for each call, about 10 KB of code. This sorts pairs of a rank
/// and an index, so all its callers share one.
pub(crate) fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> usize) {
    items.sort_by_cached_key(rank);
}
