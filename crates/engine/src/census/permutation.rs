//! Permutations of up to nine things.

use std::collections::HashSet;
use std::hash::Hash;

/// Where each of the numbers 0 to 8 goes. A permutation of fewer leaves the rest in place.
pub(super) type Permutation = [u8; 9];

pub(super) const IDENTITY: Permutation = [0, 1, 2, 3, 4, 5, 6, 7, 8];

pub(super) fn factorial(n: u8) -> u128 {
    (1..=u128::from(n)).product()
}

/// Every permutation of `n` things, the identity first.
pub(super) fn permutations(n: u8) -> Vec<Permutation> {
    keeping_blocks(n, 1)
}

/// The permutations of `n` things that keep each run of `block` together, the identity first. These
/// are the moves of rows that keep bands whole, or of columns that keep stacks whole.
pub(super) fn keeping_blocks(n: u8, block: u8) -> Vec<Permutation> {
    let mut all = vec![IDENTITY];
    for place in 0..usize::from(n) {
        let begins_block = place.is_multiple_of(usize::from(block));
        let extend = |start: Permutation| {
            let fits = move |&from: &usize| {
                begins_block || start[from] / block == start[place - 1] / block
            };
            (place..usize::from(n)).filter(fits).map(move |from| {
                let mut longer = start;
                longer.swap(place, from);
                longer
            })
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    all
}

/// `first`, then `second`.
pub(super) fn compose(first: &Permutation, second: &Permutation) -> Permutation {
    first.map(|to| second[usize::from(to)])
}

/// `permutation` as it looks once the things are renamed by `names`.
pub(super) fn conjugate(permutation: &Permutation, names: &Permutation) -> Permutation {
    let mut renamed = IDENTITY;
    for (&from, &to) in names.iter().zip(permutation) {
        renamed[usize::from(from)] = names[usize::from(to)];
    }
    renamed
}

/// Splits `items` into classes, given the whole class of any one, and gives the first of each with
/// the number of `items` in it.
pub(super) fn classes<T: Clone + Eq + Hash, C: IntoIterator<Item = T>, E>(
    items: &[T],
    mut class_of: impl FnMut(&T) -> Result<C, E>,
) -> Result<Vec<(T, usize)>, E> {
    let mut unseen: HashSet<&T> = items.iter().collect();
    let mut classes = Vec::new();
    for item in items {
        if unseen.contains(item) {
            let size = class_of(item)?.into_iter().filter(|other| unseen.remove(other)).count();
            classes.push((item.clone(), size));
        }
    }
    Ok(classes)
}

/// Everything that some run of `moves` makes of `start`, itself too.
pub(super) fn orbit<T: Copy + Eq + Hash, M>(
    start: T,
    moves: &[M],
    apply: impl Fn(&T, &M) -> T,
) -> HashSet<T> {
    let (mut orbit, mut fresh) = (HashSet::from([start]), vec![start]);
    while let Some(item) = fresh.pop() {
        fresh.extend(
            moves.iter().map(|step| apply(&item, step)).filter(|&image| orbit.insert(image)),
        );
    }
    orbit
}
