//! Placing the remaining clues in the band, once those outside it are fixed.

use givens_core::budget::{Budget, Timeout};

use super::report::Report;
use super::split::{MAX_KEPT, Split, SplitSet};
use super::survey::Survey;
use crate::structure::cells::ones;

/// The cells of the largest band: four rows of an 8x8 grid.
const MAX_BAND: usize = 32;

/// Up to 64 sets, indexed so that a few words tell which of them the outer clues miss.
struct Block {
    /// For each outer cell, the sets that hold it.
    hits: [u64; 64],
    /// Each set's cells in the band.
    sets: [u64; 64],
    present: u64,
}

pub(super) struct Inner<'a> {
    split: &'a Split<'a>,
    /// Outer clues that hit none of the sets in `blocks`.
    given: u64,
    blocks: Vec<Block>,
    /// For each number of clues still to place, the sets without a clue at that point.
    unhit: [Vec<u64>; MAX_BAND + 1],
    report: &'a Report<'a>,
    budget: &'a Budget,
}

impl<'a> Inner<'a> {
    /// `sets` are those that `given` misses, with the fewest cells in the band first.
    pub(super) fn new(
        split: &'a Split,
        given: u64,
        sets: &[SplitSet],
        report: &'a Report,
        budget: &'a Budget,
    ) -> Self {
        let blocks = Vec::with_capacity(sets.len() / 64 + 1);
        let mut inner =
            Self { split, given, blocks, unhit: [const { Vec::new() }; _], report, budget };
        sets.iter().for_each(|&set| inner.index(set));
        inner
    }

    fn index(&mut self, set: SplitSet) {
        if self.blocks.last().is_none_or(|block| block.present == u64::MAX) {
            self.blocks.push(Block { hits: [0; _], sets: [0; _], present: 0 });
        }
        let block = self.blocks.last_mut().expect("there is a block with room");
        let n = block.present.trailing_ones();
        block.present |= 1 << n;
        block.sets[n as usize] = set.inner;
        ones(set.outer).for_each(|cell| block.hits[cell] |= 1 << n);
    }

    /// Reports every puzzle whose clues outside the band are `outer`.
    #[inline(always)]
    pub(super) fn complete(&mut self, outer: u64) -> Result<(), Timeout> {
        let (more, band) = (self.split.clues - outer.count_ones(), self.split.everything().inner);
        if more > band.count_ones() {
            return Ok(());
        }
        let unhit = &mut self.unhit[more as usize];
        unhit.clear();
        let mut survey = Survey::new(band);
        self.budget.spend(self.blocks.len() as u32 / 32)?;
        for block in &self.blocks {
            let missed = ones(outer & !self.given)
                .fold(block.present, |missed, cell| missed & !block.hits[cell]);
            for set in ones(missed).map(|n| block.sets[n]) {
                survey.add(set);
                unhit.push(set);
            }
            // Nearly all outer clues end here, within the first few blocks.
            if survey.needed > more {
                return Ok(());
            }
        }
        self.visit(SplitSet { outer, inner: 0 }, band, more as usize)
    }

    /// Places exactly `more` clues in the `open` cells of the band.
    fn visit(&mut self, clues: SplitSet, mut open: u64, more: usize) -> Result<(), Timeout> {
        self.budget.spend(1 + self.unhit[more].len() as u32 / 1024)?;
        if more == 0 {
            return if self.unhit[0].is_empty() { self.test(clues) } else { Ok(()) };
        }
        if (open.count_ones() as usize) < more {
            return Ok(());
        }
        let mut survey = Survey::new(open);
        self.unhit[more].iter().for_each(|set| survey.add(set & open));
        if survey.needed as usize == more {
            open &= survey.taken;
        }
        for cell in ones(survey.branches(more as u32) & open).map(|bit| 1 << bit) {
            open &= !cell;
            let [after, before] =
                self.unhit.get_disjoint_mut([more - 1, more]).expect("two levels");
            after.clear();
            after.extend(before.iter().filter(|&set| set & cell == 0));
            self.visit(SplitSet { inner: clues.inner | cell, ..clues }, open, more - 1)?;
        }
        Ok(())
    }

    /// Asks the solver about clues that hit every known set.
    fn test(&mut self, clues: SplitSet) -> Result<(), Timeout> {
        let all = self.split.everything();
        let blanks = SplitSet { outer: all.outer & !clues.outer, inner: all.inner & !clues.inner };
        match self.split.learn(blanks, self.budget)? {
            None => (self.report.found)(&self.split.puzzle(blanks)),
            Some(set) if self.blocks.len() < MAX_KEPT / 64 => {
                self.index(set);
                let levels = &mut self.unhit[..=clues.inner.count_ones() as usize];
                levels.iter_mut().for_each(|unhit| unhit.push(set.inner));
            }
            Some(_) => {}
        }
        Ok(())
    }
}
