//! Pruning for the hitting-set search. One pass over the unhit sets gives a lower bound on the
//! clues still needed, and the cells to branch on.

/// Sets are added with their open cells only, small ones first.
pub(super) struct Survey {
    /// The set with the fewest cells, which gives the fewest branches.
    pub(super) smallest: u64,
    /// The cells that hit every set, which is what a last clue must do.
    pub(super) shared: u64,
    /// How many disjoint sets were met, each of which needs a clue of its own.
    pub(super) needed: u32,
    /// The cells of those disjoint sets.
    pub(super) taken: u64,
}

impl Survey {
    /// A survey of no sets: any of the `open` cells may take the next clue.
    #[inline(always)]
    pub(super) fn new(open: u64) -> Self {
        Self { smallest: open, shared: open, needed: 0, taken: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, set: u64) {
        self.smallest = std::cmp::min_by_key(self.smallest, set, |set| set.count_ones());
        self.shared &= set;
        let is_apart = set & self.taken == 0;
        self.needed += u32::from(is_apart);
        self.taken |= if is_apart { set } else { 0 };
    }

    /// Cells of which one must take the next clue, if at most `more` are to come.
    #[inline(always)]
    pub(super) fn branches(&self, more: u32) -> u64 {
        match more {
            _ if self.needed > more => 0,
            0 => 0,
            1 => self.shared,
            _ => self.smallest,
        }
    }
}
