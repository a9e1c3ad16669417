//! The limits that both searches take.

/// When a search stops.
#[derive(Clone, Copy)]
pub(in crate::solve) struct SearchLimits {
    /// Solutions to count.
    pub(in crate::solve) limit: u64,
    /// The guesses allowed for one puzzle. Past them the search gives up, and the caller tries
    /// another engine.
    pub(in crate::solve) max_guesses: u64,
}
