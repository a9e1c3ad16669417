//! The sets of different digits that make a sum or a run, packed into vectors once for each side.

use std::ops::Range;
use std::sync::OnceLock;

use super::marks::{Digits, up_to};
use crate::grid::combinations;

/// Sixteen sets of digits, one to a lane. Empty sets fill the lanes that are left over.
///
/// No sum on a 9x9 grid has more than twelve combinations, so there one vector holds them all.
pub(super) type Lanes = [Digits; 16];

pub(super) struct Combinations {
    lanes: Vec<Lanes>,
    /// By the number of digits and their sum. The sum 0 stands for the runs of that length.
    ranges: Vec<Vec<Range<usize>>>,
}

impl Combinations {
    pub(super) fn of_side(side: u8) -> &'static Self {
        static TABLES: [OnceLock<Combinations>; 17] = [const { OnceLock::new() }; 17];
        TABLES[usize::from(side)].get_or_init(|| Self::new(side))
    }

    fn new(side: u8) -> Self {
        let mut lanes = Vec::new();
        let mut append = |sets: &[Digits]| {
            let start = lanes.len();
            let padded = |sets: &[Digits]| std::array::from_fn(|n| *sets.get(n).unwrap_or(&0));
            lanes.extend(sets.chunks(16).map(padded));
            start..lanes.len()
        };
        let highest_sum = (1..=i32::from(side)).sum();
        let mut ranges = Vec::new();
        for count in 0..=side {
            let runs =
                Vec::from_iter((0..=side - count).map(|low| up_to(low + count) & !up_to(low)));
            let sums = (1..=highest_sum).map(|total| combinations(side, count.into(), total));
            ranges.push([&runs[..]].into_iter().chain(sums).map(&mut append).collect());
        }
        Self { lanes, ranges }
    }

    /// The sets of `count` digits that add up to `total`.
    #[inline]
    pub(super) fn with_sum(&self, count: usize, total: i32) -> &[Lanes] {
        let total = usize::try_from(total).ok().filter(|&total| total > 0);
        let range = total.and_then(|total| self.ranges.get(count)?.get(total));
        range.map_or(&[], |range| &self.lanes[range.clone()])
    }

    /// The sets of `count` consecutive digits.
    pub(super) fn runs(&self, count: usize) -> &[Lanes] {
        &self.lanes[self.ranges[count][0].clone()]
    }
}
