//! Running the rules until none can narrow the marks any further.

use fearless_simd::{Simd, prelude::*, u16x16, u16x32};

use super::distinct::{Unseen, narrow_cage, narrow_house};
use super::lines::{narrow_between, narrow_quadruple, narrow_sandwich};
use super::marks::{BLOCK, Conflict, Marks, Snapshot, up_to};
use super::network::{Agenda, Check, Network, Test};
use super::sum::OpenTerms;
use crate::grid::bits;

/// About so many cells are narrowed in a step of the budget.
const CELLS_PER_STEP: usize = 256;

/// Where propagation failed.
#[derive(Clone, Copy)]
pub(super) enum Culprit {
    Cell(u8),
    House(usize),
    Check(usize),
}

impl Culprit {
    pub(super) fn cells<'a>(&'a self, network: &'a Network) -> &'a [u8] {
        match self {
            Self::Cell(cell) => std::slice::from_ref(cell),
            &Self::House(number) => network.house(number).unwrap_or_default(),
            &Self::Check(number) => &network.checks[number].cells,
        }
    }
}

/// A set of cells, in two halves.
type CellSet = [u128; 2];

/// Propagation over a grid of `V` vectors.
pub(super) struct Propagator<'a, S: Simd, const V: usize> {
    simd: S,
    pub(super) network: Network<'a>,
    unseen: Unseen<S, V>,
    /// Working space of the sums and of the cages, kept here so that it is cleared only once.
    open_terms: OpenTerms,
    cage_lanes: [u16x16<S>; 16],
    /// The cells narrowed since the budget was last charged.
    work: usize,
}

impl<'a, S: Simd, const V: usize> Propagator<'a, S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S, network: Network<'a>) -> Self {
        let unseen = Unseen::new(simd, network.geometry);
        let (open_terms, cage_lanes) = (OpenTerms::new(), [u16x16::splat(simd, 0); 16]);
        Self { simd, network, unseen, open_terms, cage_lanes, work: 4 * V * CELLS_PER_STEP }
    }

    /// The steps of the budget that were taken since the last call.
    #[inline(always)]
    pub(super) fn take_steps(&mut self) -> u32 {
        1 + (std::mem::take(&mut self.work) / CELLS_PER_STEP) as u32
    }

    /// Follows up every way in which `marks` differ from `before`, which no rule could narrow.
    /// Singles go first, then pairs, then the other rules, and houses last.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        marks: &mut Marks,
        mut before: Snapshot<S, V>,
    ) -> Result<(), Culprit> {
        let mut agenda = Agenda::default();
        loop {
            let changed = self.place_singles(marks, &mut before)?;
            let narrows_pairs = !self.network.pairs.is_empty() && changed != [0; 2];
            for (half, cells) in changed.into_iter().enumerate().take(V.div_ceil(4)) {
                for cell in bits(cells).map(|bit| half as u8 * 128 + bit) {
                    let watchers = self.network.watchers[usize::from(cell)];
                    agenda.houses |= watchers.houses;
                    agenda.checks |= watchers.checks;
                    if narrows_pairs {
                        self.network.pairs.narrow_beside(cell, marks);
                    }
                }
            }
            if narrows_pairs {
                self.work += V * BLOCK;
            } else if agenda.checks != 0 {
                self.narrow_rules(std::mem::take(&mut agenda.checks), marks)?;
            } else if agenda.houses != 0 {
                self.narrow_houses(std::mem::take(&mut agenda.houses), marks)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes each new single from its peers until there is none. Gives the cells that differ from
    /// `before`, and brings that up to date.
    #[inline(always)]
    fn place_singles(
        &self,
        marks: &mut Marks,
        before: &mut Snapshot<S, V>,
    ) -> Result<CellSet, Culprit> {
        let mut now = marks.snapshot(self.simd);
        let mut changed = [0; 2];
        loop {
            let mut singles: CellSet = [0; 2];
            for block in 0..V {
                let differs = now[block].simd_ne(before[block]);
                let is_single = differs & (now[block] & (now[block] - 1)).simd_eq(0);
                changed[block / 4] |= u128::from(differs.to_bitmask()) << (block % 4 * BLOCK);
                singles[block / 4] |= u128::from(is_single.to_bitmask()) << (block % 4 * BLOCK);
            }
            *before = now;
            if singles == [0; 2] {
                return Ok(changed);
            }
            for (half, cells) in singles.into_iter().enumerate().take(V.div_ceil(4)) {
                for cell in bits(cells).map(|bit| half as u8 * 128 + bit) {
                    if marks[cell] == 0 {
                        return Err(Culprit::Cell(cell));
                    }
                    let others = u16x32::splat(self.simd, !marks[cell]);
                    for (now, &unseen) in now.iter_mut().zip(self.unseen.by(cell)) {
                        *now &= unseen | others;
                    }
                }
            }
            marks.restore(&now);
        }
    }

    #[inline(always)]
    fn narrow_houses(&mut self, houses: u64, marks: &mut Marks) -> Result<(), Culprit> {
        let all = up_to(self.network.side as u8);
        for mut number in bits(houses).map(usize::from) {
            while let Some(house) = self.network.house(number) {
                self.work += house.len();
                let lacking = narrow_house(house, all, marks).or(Err(Culprit::House(number)))?;
                self.unseen.confine(self.simd, house, lacking, marks);
                number += u64::BITS as usize;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow_rules(&mut self, checks: u128, marks: &mut Marks) -> Result<(), Culprit> {
        for mut number in bits(checks).map(usize::from) {
            while number < self.network.checks.len() {
                self.narrow_rule(number, marks).or(Err(Culprit::Check(number)))?;
                number += u128::BITS as usize;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow_rule(&mut self, number: usize, marks: &mut Marks) -> Result<(), Conflict> {
        let Check { cells, test } = &self.network.checks[number];
        let cells = &cells[..];
        self.work += 2 * cells.len();
        let required = match test {
            Test::Cage(combinations) => {
                self.work += combinations.len() * cells.len();
                narrow_cage(self.simd, cells, combinations, marks, &mut self.cage_lanes)?
            }
            Test::Quadruple(digits) => {
                narrow_quadruple(cells, digits, marks)?;
                digits.iter().fold(0, |all, digit| all | digit)
            }
            Test::Sum(sum) => return sum.narrow(marks, &mut self.open_terms),
            &Test::Sandwich(total) => {
                self.work += cells.len().pow(2);
                return narrow_sandwich(self.simd, cells, total, self.network.combinations, marks);
            }
            &Test::Between(room) => return narrow_between(cells, room, marks),
        };
        self.unseen.confine(self.simd, cells, required, marks);
        Ok(())
    }
}
