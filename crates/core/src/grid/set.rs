//! A set of cells, or of other small numbers, in a few words.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of up to `64 * W` small numbers: mostly cells, by their position in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([u64::MAX; W]);

    /// The set whose first words these are.
    #[inline]
    pub(crate) fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
    }

    #[inline]
    pub fn words(self) -> [u64; W] {
        self.0
    }

    #[inline]
    pub fn of(member: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn insert_if(&mut self, member: usize, condition: bool) {
        self.0[member / 64] |= u64::from(condition) << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    #[inline]
    pub fn has_several(self) -> bool {
        let in_one_word = self.0.iter().fold(0, |any, word| any | word & word.wrapping_sub(1));
        (in_one_word != 0) | (self.0.iter().filter(|&&word| word != 0).count() > 1)
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            // Treating two words as one `u128` avoids a branch that is hard to predict.
            if let [low, high] = &mut self.0[..] {
                let both = u128::from(*high) << 64 | u128::from(*low);
                let rest = both & both.wrapping_sub(1);
                (*low, *high) = (rest as u64, (rest >> 64) as u64);
                return (both != 0).then(|| both.trailing_zeros() as usize);
            }
            while rest == 0 {
                word += 1;
                rest = std::mem::take(self.0.get_mut(word)?);
            }
            let member = word * 64 + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(member)
        })
    }

    pub fn to_vec(self) -> Vec<usize> {
        self.iter().collect()
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::bits;

    fn check<const W: usize>(members: Vec<usize>) {
        let set: Set<W> = members.iter().copied().collect();
        assert_eq!((set.has_several(), set.len()), (members.len() > 1, members.len() as u32));
        assert_eq!((Set::FULL.includes(set), Set::EMPTY.includes(set)), (true, members.is_empty()));
        assert_eq!(set.to_vec(), members);
    }

    #[test]
    fn holds_what_a_list_holds() {
        for mask in 0..1u32 << 10 {
            check::<2>(bits(mask).map(|bit| usize::from(bit) * 14).collect());
            check::<3>(bits(mask).map(|bit| usize::from(bit) * 21).collect());
        }
    }
}
