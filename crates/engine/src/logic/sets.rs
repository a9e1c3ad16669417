//! The masks and tables that the techniques compute with.

use std::ops::{Index, IndexMut};

use givens_core::grid::bits;

/// A set of digits, or of positions in a house. Both count from 0 inside this module.
pub(super) type Mask = u32;

#[inline]
pub(super) const fn has_one(mask: Mask) -> bool {
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

#[inline]
pub(super) const fn has_two(mask: Mask) -> bool {
    has_one(mask & mask.wrapping_sub(1))
}

#[inline]
pub(super) const fn has_several(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

#[inline]
pub(super) const fn lowest(mask: Mask) -> u8 {
    mask.trailing_zeros() as u8
}

/// Chooses some of a list of masks so that their union is small.
pub(super) struct SubsetSearch<'a> {
    pub(super) masks: &'a [Mask],
    /// The positions in `masks` to choose from.
    pub(super) among: Mask,
    /// How many to choose.
    pub(super) size: u32,
    /// What the union holds before any is chosen.
    pub(super) seed: Mask,
    /// How many bits the union must have.
    pub(super) width: u32,
}

impl<'a> SubsetSearch<'a> {
    /// `size` masks, of several bits each, with `size` bits between them: a subset or a fish.
    pub(super) fn locked(masks: &'a [Mask], size: u32) -> Self {
        Self::of(masks, size, size)
    }

    /// `size` masks, of several bits each, with `width` bits between them.
    pub(super) fn of(masks: &'a [Mask], size: u32, width: u32) -> Self {
        let fits = |mask: Mask| has_several(mask) & (mask.count_ones() <= width);
        let among = masks.iter().rev().fold(0, |among, &mask| among << 1 | Mask::from(fits(mask)));
        Self { masks, among, size, seed: 0, width }
    }

    /// The first answer of `visit`, which is given the chosen positions and the union. Choices come
    /// in the order of their masks (12, 13, 23, 14), as the scale prescribes.
    pub(super) fn find<T>(&self, mut visit: impl FnMut(Mask, Mask) -> Option<T>) -> Option<T> {
        self.extend(self.among, self.size, 0, self.seed, &mut visit)
    }

    fn extend<T>(
        &self,
        among: Mask,
        missing: u32,
        chosen: Mask,
        union: Mask,
        visit: &mut impl FnMut(Mask, Mask) -> Option<T>,
    ) -> Option<T> {
        if missing == 0 {
            return if union.count_ones() == self.width { visit(chosen, union) } else { None };
        }
        let with_enough_below = (1..missing).fold(among, |rest, _| rest & rest.wrapping_sub(1));
        bits(with_enough_below).find_map(|top| {
            let union = union | self.masks[usize::from(top)];
            if union.count_ones() > self.width {
                return None;
            }
            self.extend(among & ((1 << top) - 1), missing - 1, chosen | 1 << top, union, visit)
        })
    }
}

/// An array with an entry for each possible member of a `Set<W>`.
#[derive(Clone, Copy)]
pub(super) struct CellTable<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> CellTable<T, W> {
    #[inline]
    pub(super) const fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

impl<T, const W: usize> Index<usize> for CellTable<T, W> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.0.as_flattened()[index]
    }
}

impl<T, const W: usize> IndexMut<usize> for CellTable<T, W> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[index]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use givens_core::testing::rng;

    #[test]
    fn small_counts_agree_with_counting() {
        for mask in 0..1 << 10 {
            let count = Mask::count_ones(mask);
            let tests = (has_one(mask), has_two(mask), has_several(mask));
            assert_eq!(tests, (count == 1, count == 2, count > 1));
        }
    }

    #[test]
    fn choices_are_those_of_a_plain_loop_in_its_order() {
        let mut rng = rng(1);
        for size in (2..=4).cycle().take(300) {
            let masks = [(); 9].map(|()| rng.random::<Mask>() & rng.random::<Mask>() & 0x3f);
            let members = |chosen| bits(chosen).map(|i| masks[usize::from(i)]);
            let plain = (0..512).filter(|&chosen: &Mask| {
                let union = members(chosen).fold(0, |union, mask| union | mask);
                (chosen.count_ones(), union.count_ones()) == (size, size)
                    && members(chosen).all(has_several)
            });
            let mut found = Vec::new();
            SubsetSearch::locked(&masks, size).find(|chosen, _| {
                found.push(chosen);
                None::<()>
            });
            assert_eq!(found, plain.collect::<Vec<_>>());
        }
    }
}
