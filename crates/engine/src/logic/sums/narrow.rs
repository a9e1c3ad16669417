//! What one sum says about the candidates.

use givens_core::grid::{Equation, Geometry, Grid, Set, bits, combinations};
use smallvec::SmallVec;

use super::terms::{Cells, MAX_LOOSE_CELLS, Position, Test};
use crate::logic::deduction::{Deduction, Effect, Reason, SumGrounds, SumReason, SumSource};
use crate::logic::sets::{Mask, has_one, lowest};
use crate::logic::{Rating, Technique};

/// The candidates of the cells of a sum, in reading order.
type Masks = SmallVec<[Mask; 16]>;

/// Empty cells and their total.
pub(super) struct Sum {
    pub(super) equation: Equation<4>,
    pub(super) cells: Cells,
    pub(super) len: usize,
    /// The sets of digits that make the total, if the cells all differ and none is subtracted.
    pub(super) combinations: Option<&'static [u16]>,
}

impl Sum {
    pub(super) fn new(equation: Equation<4>, rules: &Grid) -> Self {
        let (cells, geometry) = (equation.added | equation.subtracted, rules.geometry());
        let sees_rest = |cell| (geometry.peers(cell) | Set::of(cell)).includes(cells);
        let differ = equation.subtracted.is_empty() && cells.iter().all(sees_rest);
        let (len, side) = (cells.len() as usize, rules.shape().side());
        let combinations = differ.then(|| combinations(side, len, equation.total));
        Self { equation, cells, len, combinations }
    }

    /// What a test does to the board, and why. The cells `taken` hold digits that a cage cannot use
    /// again.
    pub(super) fn test(
        &self,
        test: Test,
        taken: Cells,
        Position { marks, digits }: Position,
        geometry: &Geometry,
    ) -> Option<(Effect, SumGrounds)> {
        let masks: Masks = self.cells.iter().map(|cell| marks[cell]).collect();
        let Some(combinations) = self.combinations else {
            let narrowed = self.narrow_loose(&masks, geometry);
            return Some((self.effect(&masks, &narrowed)?, SumGrounds::Loose));
        };
        if self.len == 1 {
            let digit = u8::try_from(self.equation.total - 1).ok()?;
            let cell = self.cells.iter().next()?;
            return Some((Effect::Place { cell, digit }, SumGrounds::LastCell));
        }
        let sets = combinations.iter().map(|&set| Mask::from(set));
        if test == Test::Arithmetic {
            let used = taken.iter().fold(0, |used, cell| used | 1 << (digits[cell] - 1));
            let sets = sets.filter(|set| set & used == 0);
            let any = sets.clone().fold(0, |any, set| any | set);
            let effect = Effect::removal(self.cells.iter().map(|cell| (cell, marks[cell] & !any)))?;
            return Some((effect, SumGrounds::Arithmetic(sets.collect())));
        }
        let (narrowed, fitting) = share_all(sets, &masks);
        if test == Test::Candidates {
            let effect = self.effect(&masks, &narrowed)?;
            return Some((effect, SumGrounds::Candidates(fitting.into_vec())));
        }
        let (effect, digits) = self.pointing(&fitting, marks, geometry)?;
        Some((effect, SumGrounds::Pointing(fitting.into_vec(), digits)))
    }

    /// The combinations that the candidates allow.
    pub(super) fn fitting(&self, marks: &[Mask]) -> Vec<Mask> {
        let masks: Masks = self.cells.iter().map(|cell| marks[cell]).collect();
        let sets = self.combinations.unwrap_or_default().iter().map(|&set| set.into());
        share_all(sets, &masks).1.into_vec()
    }

    /// What follows if the cells hold one of `sets`: within them, or else outside, by the digits
    /// that are given too.
    pub(super) fn follow(
        &self,
        sets: &[Mask],
        marks: &[Mask],
        geometry: &Geometry,
    ) -> Option<(Effect, Mask)> {
        let masks: Masks = self.cells.iter().map(|cell| marks[cell]).collect();
        let (narrowed, _) = share_all(sets.iter().copied(), &masks);
        let inside = self.effect(&masks, &narrowed).map(|effect| (effect, 0));
        inside.or_else(|| self.pointing(sets, marks, geometry))
    }

    /// Writes a digit if the sum leaves a cell only that, and otherwise removes what does not fit.
    fn effect(&self, masks: &[Mask], narrowed: &[Mask]) -> Option<Effect> {
        let cells = self.cells.iter().zip(masks.iter().zip(narrowed));
        // Among more cells, one that had a single candidate already owes nothing to the sum.
        let is_settled =
            |(&was, &now): (&Mask, &Mask)| has_one(now) && (self.len == 2 || was != now);
        match cells.clone().find(|&(_, masks)| is_settled(masks)) {
            Some((cell, (_, &now))) => Some(Effect::Place { cell, digit: lowest(now) }),
            None => Effect::removal(cells.map(|(cell, (was, now))| (cell, was & !now))),
        }
    }

    /// Each digit that all `sets` have leaves the cells that see all its places in the sum. Gives those that
    /// leave any.
    fn pointing(
        &self,
        sets: &[Mask],
        marks: &[Mask],
        geometry: &Geometry,
    ) -> Option<(Effect, Mask)> {
        let (mut removals, mut digits) = (Vec::<(usize, Mask)>::new(), 0);
        let required = sets.iter().copied().reduce(|all, set| all & set)?;
        for digit in bits(required).map(|digit| 1 << digit) {
            let has_digit = |&cell: &usize| marks[cell] & digit != 0;
            let peers = self.cells.iter().filter(has_digit).map(|cell| geometry.peers(cell));
            for victim in peers.reduce(|a: Cells, b| a & b)?.iter().filter(has_digit) {
                digits |= digit;
                match removals.iter_mut().find(|removal| removal.0 == victim) {
                    Some(removal) => removal.1 |= digit,
                    None => removals.push((victim, digit)),
                }
            }
        }
        Some((Effect::removal(removals)?, digits))
    }

    /// The candidates that are part of some way to make the total.
    fn narrow_loose(&self, masks: &[Mask], geometry: &Geometry) -> Masks {
        let cells: SmallVec<[usize; MAX_LOOSE_CELLS]> = self.cells.iter().collect();
        let mut fillings =
            Fillings { masks, signs: [1; _], peers: [0; _], values: [0; _], possible: [0; _] };
        for (index, &cell) in cells.iter().enumerate() {
            if self.equation.subtracted.contains(cell) {
                fillings.signs[index] = -1;
            }
            let earlier = (0..index).filter(|&other| geometry.are_peers(cell, cells[other]));
            fillings.peers[index] = earlier.fold(0, |peers, other| peers | 1 << other);
        }
        fillings.fill(0, self.equation.total);
        Masks::from_slice(&fillings.possible[..self.len])
    }

    pub(super) fn step(
        &self,
        source: SumSource,
        (effect, grounds): (Effect, SumGrounds),
        rating: Rating,
    ) -> Deduction {
        let technique = match (&source, &grounds) {
            (SumSource::Houses(_), _) => Technique::InniesAndOuties,
            (_, SumGrounds::LastCell) => Technique::CageRemainder,
            (_, SumGrounds::Pointing(..)) => Technique::CagePointing,
            (_, SumGrounds::Overlap { .. }) => Technique::CageOverlap,
            _ => Technique::CageCombination,
        };
        let reason = Reason::Sum(Box::new(SumReason { source, equation: self.equation, grounds }));
        Deduction { technique, rating, effect, reason }
    }
}

/// The candidates that fit any of `sets`, and those sets that fit the candidates.
fn share_all(sets: impl Iterator<Item = Mask>, masks: &[Mask]) -> (Masks, Masks) {
    let (mut narrowed, mut fitting) = (Masks::from_elem(0, masks.len()), Masks::new());
    let any = masks.iter().fold(0, |any, mask| any | mask);
    for set in sets.filter(|set| set & !any == 0) {
        if let Some(own) = share_out(set, masks) {
            narrowed.iter_mut().zip(own).for_each(|(narrowed, own)| *narrowed |= own);
            fitting.push(set);
        }
    }
    (narrowed, fitting)
}

/// The candidates that the cells keep if they hold the digits of `set`, one each, as far as naked
/// and hidden singles tell. `None` if they cannot.
fn share_out(set: Mask, masks: &[Mask]) -> Option<Masks> {
    let mut own: Masks = masks.iter().map(|mask| mask & set).collect();
    loop {
        let (mut once, mut twice, mut naked) = (0, 0, 0);
        for &digits in &own {
            if digits == 0 || has_one(digits) && naked & digits != 0 {
                return None;
            }
            (once, twice) = (once | digits, twice | once & digits);
            naked |= if has_one(digits) { digits } else { 0 };
        }
        if once != set {
            return None;
        }
        let mut has_changed = false;
        for digits in own.iter_mut().filter(|digits| !has_one(**digits)) {
            let left = match *digits & !twice {
                0 => *digits & !naked,
                hidden if has_one(hidden) => hidden,
                _ => return None,
            };
            has_changed |= std::mem::replace(digits, left) != left;
        }
        if !has_changed {
            return Some(own);
        }
    }
}

/// Goes through the ways to fill the cells of a sum whose digits may repeat.
struct Fillings<'a> {
    masks: &'a [Mask],
    signs: [i32; MAX_LOOSE_CELLS],
    /// For each cell, the earlier ones that it sees.
    peers: [u32; MAX_LOOSE_CELLS],
    /// The value of each cell so far, and those that it has had in a whole filling.
    values: [Mask; MAX_LOOSE_CELLS],
    possible: [Mask; MAX_LOOSE_CELLS],
}

impl Fillings<'_> {
    /// Whether the cells from `index` on can make `total`.
    fn fill(&mut self, index: usize, total: i32) -> bool {
        let seen = bits(self.peers[index]).fold(0, |seen, n| seen | self.values[usize::from(n)]);
        let (free, sign) = (self.masks[index] & !seen, self.signs[index]);
        let digits = if index + 1 == self.masks.len() {
            free & Mask::checked_shl(1, (sign * total - 1) as u32).unwrap_or(0)
        } else {
            bits(free).fold(0, |digits, digit| {
                // Once every later candidate is known to be possible, one filling is enough.
                let is_known = |n: usize| self.possible[n] == self.masks[n];
                if digits != 0 && (index..self.masks.len()).all(is_known) {
                    return digits;
                }
                self.values[index] = 1 << digit;
                let fits = self.fill(index + 1, total - sign * (i32::from(digit) + 1));
                digits | Mask::from(fits) << digit
            })
        };
        self.possible[index] |= digits;
        digits != 0
    }
}
