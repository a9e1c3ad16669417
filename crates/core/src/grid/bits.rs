//! The members of a set that is held in the bits of a word.

/// A word whose bits can be listed.
pub trait Word: Copy {
    /// Clears the lowest set bit, and gives its position.
    fn take_lowest(&mut self) -> Option<u8>;
}

macro_rules! words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            #[inline]
            fn take_lowest(&mut self) -> Option<u8> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() as u8);
                *self &= self.wrapping_sub(1);
                lowest
            }
        }
    )+};
}

words!(u32, u64, u128);

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub fn bits(mut word: impl Word) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || word.take_lowest())
}
