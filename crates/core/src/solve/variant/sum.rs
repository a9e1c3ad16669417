//! Sums in which digits may repeat, be subtracted, or count tenfold.

use smallvec::SmallVec;

use super::marks::{Conflict, Digits, Marks, is_single, require};
use crate::grid::{Geometry, bits};

/// The terms add up to the total.
///
/// A digit that is subtracted is read upside down: `-d` is `(side + 1 - d) - (side + 1)`. So every
/// term is a positive weight times a *rank* from 0, and the constants move into the total.
pub(super) struct Sum {
    /// In groups. The cells of a group are peers and have the same weight.
    terms: SmallVec<[Term; 12]>,
    /// What the weighted ranks add up to.
    total: i32,
    side: u8,
}

#[derive(Clone, Copy)]
struct Term {
    cell: u8,
    weight: u8,
    is_subtracted: bool,
    group: u8,
}

/// Each byte with its bits in the opposite order.
const REVERSED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

impl Sum {
    /// The sum of each cell's digit times its factor. A cell comes once.
    pub(super) fn new(factors: &[(u8, i8)], mut total: i32, geometry: &Geometry) -> Self {
        let side = geometry.shape().side();
        let mut left: SmallVec<[(u8, i8); 16]> = factors.into();
        let mut terms: SmallVec<[Term; 12]> = SmallVec::new();
        for group in 0..=u8::MAX {
            let joins =
                |a: (u8, i8), b: (u8, i8)| a.1 == b.1 && geometry.are_peers(a.0.into(), b.0.into());
            // The cell with the most peers is taken first, which makes for few and large groups.
            let mut eligible = left.clone();
            while let Some(&(cell, factor)) = eligible
                .iter()
                .max_by_key(|&&term| eligible.iter().filter(|&&other| joins(term, other)).count())
            {
                let weight = factor.unsigned_abs();
                terms.push(Term { cell, weight, is_subtracted: factor < 0, group });
                total += i32::from(weight) * if factor < 0 { i32::from(side) } else { -1 };
                left.retain(|term| term.0 != cell);
                eligible.retain(|&mut other| joins((cell, factor), other));
            }
            if left.is_empty() {
                break;
            }
        }
        Self { terms, total, side }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = u8> {
        self.terms.iter().map(|term| term.cell)
    }

    #[inline(always)]
    fn flip(&self, digits: Digits) -> Digits {
        let [low, high] = digits.to_le_bytes().map(|byte| REVERSED[usize::from(byte)]);
        Digits::from_be_bytes([low, high]) >> (16 - self.side)
    }

    /// Turns the digits of a term into its ranks, or back.
    #[inline(always)]
    fn orient(&self, term: Term, digits: Digits) -> Digits {
        let flipped = self.flip(digits);
        if term.is_subtracted { flipped } else { digits }
    }

    #[inline(always)]
    pub(super) fn narrow(&self, marks: &mut Marks, open: &mut OpenTerms) -> Result<(), Conflict> {
        let (mut count, mut rest, mut weights) = (0, self.total, 0);
        for &term in &self.terms {
            let ranks = self.orient(term, marks[term.cell]);
            let is_open = !is_single(ranks);
            open.0[count % 256] = (term, ranks);
            count += usize::from(is_open);
            weights |= if is_open { term.weight } else { 0 };
            rest -=
                if is_open { 0 } else { i32::from(term.weight) * ranks.trailing_zeros() as i32 };
        }
        let open = &mut open.0[..count];
        match open {
            [] => return require(rest == 0),
            [(_, a)] if weights == 1 => *a &= self.complements(1, rest),
            [a, b] if weights == 1 => {
                let fitting = self.complements(b.1, rest) & !twin(a.0, b.0, rest);
                a.1 &= fitting;
                b.1 &= self.complements(a.1, rest);
            }
            [a, b, c] if weights == 1 => self.narrow_three([a, b, c], rest),
            _ => self.narrow_by_bounds(open, rest)?,
        }
        let mut is_sound = true;
        for &mut (term, ranks) in open {
            marks[term.cell] = self.orient(term, ranks);
            is_sound &= ranks != 0;
        }
        require(is_sound)
    }

    /// The ranks that make `total` with one of `ranks`.
    #[inline(always)]
    fn complements(&self, ranks: Digits, total: i32) -> Digits {
        let shift = (total + 17 - i32::from(self.side)).clamp(0, 48);
        (u64::from(self.flip(ranks)) << shift >> 16) as Digits
    }

    #[inline(always)]
    fn narrow_three(&self, [a, b, c]: [&mut (Term, Digits); 3], total: i32) {
        let mut fitting = [0; 3];
        for rank in bits(u32::from(a.1)) {
            let (own, rest) = (1 << rank, total - i32::from(rank));
            let beside = |other: &(Term, Digits)| {
                other.1 & !if other.0.group == a.0.group { own } else { 0 }
            };
            let second = beside(b) & self.complements(beside(c), rest) & !twin(b.0, c.0, rest);
            fitting[0] |= if second == 0 { 0 } else { own };
            fitting[1] |= second;
            fitting[2] |= self.complements(second, rest);
        }
        [a.1, b.1, c.1] = fitting;
    }

    /// No term may exceed its least by more than the total exceeds the least of the whole sum, and
    /// likewise from above.
    #[inline(always)]
    fn narrow_by_bounds(&self, open: &mut [(Term, Digits)], total: i32) -> Result<(), Conflict> {
        let top = i32::from(self.side) - 1;
        let (mut over, mut under) = (total, -total);
        let mut extremes: SmallVec<[(Least, Least); 8]> = SmallVec::new();
        for group in open.chunk_by(|a, b| a.0.group == b.0.group) {
            let any = group.iter().fold(0, |any, term| any | term.1);
            let (mut low, mut high) = (Least::among(any), Least::among(self.flip(any)));
            for &(Term { weight, .. }, ranks) in group {
                over -= i32::from(weight) * low.take(ranks);
                under += i32::from(weight) * (top - high.take(self.flip(ranks)));
            }
            extremes.push((low, high));
        }
        require(over >= 0 && under >= 0)?;
        let groups = open.chunk_by_mut(|a, b| a.0.group == b.0.group);
        for (group, (low, high)) in groups.zip(&extremes) {
            let [over, under] = match i32::from(group[0].0.weight) {
                1 => [over, under],
                weight => [over / weight, under / weight],
            };
            for (_, ranks) in group.iter_mut().filter(|_| over.min(under) < top) {
                *ranks &= low.reach(*ranks, over) & self.flip(high.reach(self.flip(*ranks), under));
            }
        }
        Ok(())
    }
}

/// Room for the terms of a sum that are not yet settled, and their ranks.
pub(super) struct OpenTerms([(Term, Digits); 256]);

impl OpenTerms {
    pub(super) fn new() -> Self {
        Self([(Term { cell: 0, weight: 0, is_subtracted: false, group: 0 }, 0); 256])
    }
}

/// The rank that two terms would share to make `total`, if they are peers and so may not.
#[inline(always)]
fn twin(a: Term, b: Term, total: i32) -> Digits {
    let is_barred = a.group == b.group && total & !0b11110 == 0;
    Digits::from(is_barred) << (total >> 1 & 15)
}

/// The lowest different ranks that the cells of a group can take.
#[derive(Clone, Copy)]
struct Least {
    free: u32,
    taken: u32,
}

impl Least {
    #[inline(always)]
    fn among(ranks: Digits) -> Self {
        Self { free: ranks.into(), taken: 0 }
    }

    /// Gives a cell the first free rank that is not below all its `ranks`. If there is none, the
    /// rank is so high that the sum fails.
    #[inline(always)]
    fn take(&mut self, ranks: Digits) -> i32 {
        let free = self.free & from_lowest(ranks);
        let rank = free & free.wrapping_neg();
        self.free ^= rank;
        self.taken |= rank;
        if free == 0 { 1 << 15 } else { free.trailing_zeros() as i32 }
    }

    /// The ranks to which a cell can rise for `slack`. It frees the last rank of the unbroken run
    /// that its own lowest lies in.
    #[inline(always)]
    fn reach(self, ranks: Digits, slack: i32) -> Digits {
        let gaps = self.free & from_lowest(ranks);
        let run = self.taken & (gaps & gaps.wrapping_neg()).wrapping_sub(1);
        ((2u32 << ((run | 1).ilog2() as i32 + slack).min(15)) - 1) as Digits
    }
}

/// The lowest of `ranks` and all above it.
#[inline(always)]
fn from_lowest(ranks: Digits) -> u32 {
    u32::from(ranks) | u32::from(ranks).wrapping_neg()
}
