//! The number of 9x9 grids, from what the columns of their bands contain.
//!
//! Bands constrain each other only through the set of digits in each column, the *column contents*.
//! So the grids under a top band number the sum, over every way to share out the digits that each
//! column still lacks, of the middle bands with their share times the bottom bands with the rest.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::bits;

use super::bands::{Band, PER_SORTED};
use super::permutation::{IDENTITY, Permutation, compose, keeping_blocks};

const ALL_DIGITS: u32 = 0x1ff;

/// The digits in each column of one box.
type Split = [u32; 3];

/// The split of the first box, once its digits are named in order.
const STANDARD: Split = [0o007, 0o070, 0o700];

/// The ways to split nine digits in three, with the columns in any one order: 9! / (3!^3 × 3!).
const SPLITS: usize = 280;

/// Column contents that are the same but for the names of digits and the order of columns and boxes.
struct Class {
    contents: [Split; 3],
    /// How many entries of the table, and how many sorted bands, belong to it.
    entries: u128,
    sorted_bands: u128,
}

/// Every column contents whose first box is [`STANDARD`], as a table over the other two splits.
pub(super) struct ColumnContents {
    /// The number of a split, by its two lowest masks.
    numbers: Vec<u16>,
    table: Vec<[Option<u8>; SPLITS]>,
    classes: Vec<Class>,
}

impl ColumnContents {
    pub(super) fn new(sorted_bands: &[Band], budget: &Budget) -> Result<Self, Timeout> {
        let splits: Vec<Split> = ordered_splits().filter(|split| split.is_sorted()).collect();
        let mut numbers = vec![0; 1 << 18];
        splits.iter().zip(0..).for_each(|(&split, number)| numbers[key(split)] = number);
        let mut columns =
            Self { numbers, table: vec![[None; SPLITS]; SPLITS], classes: Vec::new() };

        let keeping_standard = keeping_blocks(9, 3);
        for (second, third) in (0..SPLITS).flat_map(|a| (0..SPLITS).map(move |b| (a, b))) {
            if columns.table[second][third].is_none() {
                budget.spend(500)?;
                columns.add_class([STANDARD, splits[second], splits[third]], &keeping_standard);
            }
        }
        for band in sorted_bands {
            let contents =
                band.map(|stack| stack.map(|column| column.iter().map(|digit| 1 << digit).sum()));
            let [_, second, third] = contents.map(|split| columns.number(split));
            let class = columns.table[second][third].expect("every entry has a class");
            columns.classes[usize::from(class)].sorted_bands += 1;
        }
        Ok(columns)
    }

    /// Marks the entries that `contents` becomes when any of its boxes is renamed to be the first.
    fn add_class(&mut self, contents: [Split; 3], keeping_standard: &[Permutation]) {
        let (class, mut entries) = (self.classes.len() as u8, 0);
        for first in 0..3 {
            let to_standard = naming(contents[first]);
            for names in keeping_standard.iter().map(|then| compose(&to_standard, then)) {
                let [a, b] =
                    [1, 2].map(|step| self.number(rename(contents[(first + step) % 3], &names)));
                for (second, third) in [(a, b), (b, a)] {
                    entries += u128::from(self.table[second][third].replace(class).is_none());
                }
            }
        }
        self.classes.push(Class { contents, entries, sorted_bands: 0 });
    }

    fn number(&self, split: Split) -> usize {
        usize::from(self.numbers[key(split)])
    }

    pub(super) fn class_count(&self) -> usize {
        self.classes.len()
    }

    /// The number of 9x9 grids: the bands of each class, times the ways to complete one of them.
    pub(super) fn grids(&self, budget: &Budget) -> Result<u128, Timeout> {
        // A class's bands are spread evenly over its contents. An entry stands for any first split,
        // and for 3! orders of the columns in each box.
        let per_entry = SPLITS as u128 * 6 * 6 * 6;
        let bands_each =
            |class: &Class| (class.sorted_bands * PER_SORTED / (class.entries * per_entry)) as u32;
        let by_class: Vec<u32> = self.classes.iter().map(bands_each).collect();
        let bands_with = |entry: Option<u8>| entry.map_or(0, |class| by_class[usize::from(class)]);
        let bands: Vec<_> = self.table.iter().map(|row| row.map(bands_with)).collect();
        let grids = self.classes.iter().map(|class| {
            let completions = self.completions(class.contents, &bands, budget)?;
            Ok(class.sorted_bands * PER_SORTED * u128::from(completions))
        });
        grids.sum()
    }

    /// The ways to put two bands under one with `contents`, given the `bands` of each entry.
    fn completions(
        &self,
        contents: [Split; 3],
        bands: &[[u32; SPLITS]],
        budget: &Budget,
    ) -> Result<u64, Timeout> {
        let [first, second, third] = contents.map(shares);
        let mut count = 0;
        for share in first {
            budget.spend(10)?;
            // Relabel each lower band so that its first box is the standard one, as the table
            // needs.
            let names = share.map(naming);
            let numbered = |share: &[Split; 2]| {
                [0, 1].map(|band| self.number(rename(share[band], &names[band])))
            };
            let third: Vec<[usize; 2]> = third.iter().map(numbered).collect();
            for [middle, bottom] in second.iter().map(numbered) {
                let (middle, bottom) = (&bands[middle], &bands[bottom]);
                count += third.iter().map(|&[m, b]| u64::from(middle[m] * bottom[b])).sum::<u64>();
            }
        }
        Ok(count)
    }
}

/// Every split, in every order of its columns.
fn ordered_splits() -> impl Iterator<Item = Split> {
    let triples = || (0..=ALL_DIGITS).filter(|set| set.count_ones() == 3);
    triples().flat_map(move |a| {
        triples().filter(move |b| a & b == 0).map(move |b| [a, b, ALL_DIGITS ^ a ^ b])
    })
}

/// The splits of the middle and the bottom box that can stand under a `top` one.
fn shares(top: Split) -> Vec<[Split; 2]> {
    let fitting =
        ordered_splits().filter(|middle| (0..3).all(|column| top[column] & middle[column] == 0));
    fitting
        .map(|middle| [middle, [0, 1, 2].map(|column| ALL_DIGITS ^ top[column] ^ middle[column])])
        .collect()
}

/// A key that is the same for every order of a split's columns.
fn key(mut split: Split) -> usize {
    split.sort_unstable();
    (split[0] << 9 | split[1]) as usize
}

/// The relabelling that turns `split` into the standard one.
fn naming(split: Split) -> Permutation {
    let mut names = IDENTITY;
    split
        .into_iter()
        .flat_map(bits)
        .zip(0..)
        .for_each(|(digit, name)| names[usize::from(digit)] = name);
    names
}

fn rename(split: Split, names: &Permutation) -> Split {
    split.map(|column| bits(column).map(|digit| 1 << names[usize::from(digit)]).sum())
}
