//! The cases that may repeat another of their book. Only those need a canonical form.

use givens_core::budget::{Budget, Timeout};
use givens_engine::structure::invariant;
use givens_read::Manuscript;

/// By case number, whether the case may be a repeat: another has its invariant, or it has none.
pub(super) struct Lookalikes(Vec<bool>);

/// Why a book is not read to its end.
enum Stop {
    Late(Timeout),
    Futile,
}

impl Lookalikes {
    /// Gives up, with `None`, if most of the first eighth may be repeats: few canonical forms would
    /// be saved.
    pub(super) fn of(manuscript: &Manuscript, budget: &Budget) -> Result<Option<Self>, Timeout> {
        let mut keys = Vec::with_capacity(manuscript.len());
        let read = manuscript.try_for_each(|number, case| {
            let invariant = case.grid.as_ref().ok().and_then(invariant);
            keys.extend(invariant.map(|key| u64::from(key) << 32 | u64::from(number)));
            budget.spend(u32::from(number % 4 == 0)).map_err(Stop::Late)?;
            let seen = number as usize;
            let is_futile = seen == manuscript.len() / 8 && loners(&mut keys).count() < seen / 2;
            if is_futile { Err(Stop::Futile) } else { Ok(()) }
        });
        match read {
            Err(Stop::Late(timeout)) => Err(timeout),
            Err(Stop::Futile) => Ok(None),
            Ok(()) => {
                let mut may_repeat = vec![true; manuscript.len() + 1];
                loners(&mut keys).for_each(|number| may_repeat[number as usize] = false);
                Ok(Some(Self(may_repeat)))
            }
        }
    }

    pub(super) fn may_repeat(&self, number: u32) -> bool {
        self.0[number as usize]
    }
}

/// The cases whose invariant no other has. A key has the invariant in its high half, and the
/// number of its case in the low half.
fn loners(keys: &mut [u64]) -> impl Iterator<Item = u32> {
    keys.sort_unstable();
    let groups = keys.chunk_by(|a, b| a >> 32 == b >> 32);
    groups.filter(|alike| alike.len() == 1).map(|alike| alike[0] as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use givens_core::grid::{Grid, Shape};
    use givens_core::memory::Unmetered;
    use givens_core::testing::{disguise, random_clues, rng};
    use givens_read::{InputFile, Quota, ReadLimits, ReadOptions};

    /// The numbers of the grids that may be repeats, unless the search gives up.
    fn lookalikes(grids: &[Grid]) -> Option<Vec<u32>> {
        let text: String = grids.iter().map(|grid| format!("{grid}\n")).collect();
        let files = [InputFile { name: None, bytes: text.into() }];
        let quota = Quota::new(ReadLimits::default(), Budget::unlimited(), &Unmetered);
        let manuscript = Manuscript::open(&files, &ReadOptions::default(), &quota).unwrap();
        let alike = Lookalikes::of(&manuscript, &Budget::unlimited()).unwrap()?;
        Some((1..=grids.len() as u32).filter(|&number| alike.may_repeat(number)).collect())
    }

    #[test]
    fn only_repeats_are_singled_out_unless_the_book_is_full_of_them() {
        let rng = &mut rng(1);
        let mut grids = Vec::from_iter((0..40).map(|_| random_clues(Shape::CLASSIC, 28, rng)));
        grids[30] = disguise(&grids[1], rng);
        assert_eq!(lookalikes(&grids), Some(vec![2, 31]));
        let copies = Vec::from_iter((0..40).map(|_| disguise(&grids[0], rng)));
        assert_eq!(lookalikes(&copies), None);
    }
}
