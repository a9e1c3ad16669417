//! The sets of different digits that make a sum or a run, listed once for each side.

use std::ops::Range;
use std::sync::OnceLock;

use super::marks::{Digits, up_to};
use crate::grid::bits;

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
        let sum_of =
            |set: Digits| bits(u32::from(set)).map(|bit| usize::from(bit) + 1).sum::<usize>();
        let by_sum = vec![Vec::new(); sum_of(up_to(side)) + 1];
        let mut sets: Vec<Vec<Vec<Digits>>> = vec![by_sum; usize::from(side) + 1];
        for set in 1..=up_to(side) {
            let of_size = &mut sets[set.count_ones() as usize];
            of_size[sum_of(set)].push(set);
            if set >> set.trailing_zeros() == up_to(set.count_ones() as u8) {
                of_size[0].push(set);
            }
        }
        let mut lanes = Vec::new();
        let mut append = |sets: &Vec<Digits>| {
            let start = lanes.len();
            let padded = |sets: &[Digits]| std::array::from_fn(|n| *sets.get(n).unwrap_or(&0));
            lanes.extend(sets.chunks(16).map(padded));
            start..lanes.len()
        };
        let ranges = sets.iter().map(|sets| sets.iter().map(&mut append).collect()).collect();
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
