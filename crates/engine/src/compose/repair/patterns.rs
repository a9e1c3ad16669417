//! The symmetric patterns that lie a given number of edits from a puzzle.

use givens_core::grid::{Grid, Orbit};

use super::context::{Interrupt, RepairContext, costs};
use crate::sort::sort_by_rank;

/// The fewest and the most edits in which something can be done.
#[derive(Clone, Copy)]
struct EditRange {
    fewest: u16,
    most: u16,
}

impl EditRange {
    const NEVER: Self = Self { fewest: u16::MAX, most: 0 };
}

/// An orbit, and the edits that it takes to leave it blank and to fill it.
struct OrbitCosts<'a> {
    orbit: &'a Orbit,
    costs: [usize; 2],
    /// How many of the edits that fill it change an existing clue.
    changes: usize,
}

/// The totals that a pattern must have.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) clues: usize,
    pub(super) edits: usize,
    /// Those of the edits that change a clue to the target's digit.
    pub(super) changes: usize,
}

/// The symmetric patterns of clues: each orbit is either filled or blank.
pub(super) struct CluePatterns<'a> {
    context: &'a RepairContext<'a>,
    choices: Vec<OrbitCosts<'a>>,
    /// A table for pruning, made by dynamic programming. `ranges[i][n]` is the range of edits with
    /// which the orbits from `i` on can hold `n` clues.
    ranges: Vec<Vec<EditRange>>,
}

impl<'a> CluePatterns<'a> {
    /// The patterns whose clues take their digits from `target`, or without one may have any
    /// digits.
    pub(super) fn new(context: &'a RepairContext, target: Option<&Grid>) -> Self {
        let choice = |orbit| {
            let costs = costs(context.grid, orbit, target);
            OrbitCosts { orbit, costs, changes: costs[0] + costs[1] - orbit.len() }
        };
        let mut choices: Vec<OrbitCosts> = context.orbits.iter().map(choice).collect();
        // Orbits whose two costs differ most come first. The ranges of the rest are then narrow,
        // and prune well.
        sort_by_rank(&mut choices, |choice| usize::MAX - choice.costs[0].abs_diff(choice.costs[1]));
        let mut ranges = vec![vec![EditRange { fewest: 0, most: 0 }]];
        for OrbitCosts { orbit, costs, .. } in choices.iter().rev() {
            let after = &ranges[ranges.len() - 1];
            let mut row = vec![EditRange::NEVER; after.len() + orbit.len()];
            for (n, range) in
                after.iter().enumerate().filter(|(_, range)| range.fewest <= range.most)
            {
                for (clues, cost) in [(n, costs[0] as u16), (n + orbit.len(), costs[1] as u16)] {
                    row[clues].fewest = row[clues].fewest.min(range.fewest + cost);
                    row[clues].most = row[clues].most.max(range.most + cost);
                }
            }
            ranges.push(row);
        }
        ranges.reverse();
        Self { context, choices, ranges }
    }

    /// The edits of the nearest pattern whose clue count is allowed.
    pub(super) fn fewest_edits(&self) -> usize {
        let ranges = &self.ranges[0][self.context.clues.clone()];
        ranges.iter().map(|range| usize::from(range.fewest)).fold(usize::MAX, usize::min)
    }

    /// Gives `visit` the filled orbits of each pattern that meets `quota`.
    pub(super) fn each<E: From<Interrupt>>(
        &self,
        quota: Quota,
        mut visit: impl FnMut(&[&Orbit]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.descend(0, quota, &mut Vec::new(), &mut visit)
    }

    fn descend<E: From<Interrupt>>(
        &self,
        depth: usize,
        left: Quota,
        filled: &mut Vec<&'a Orbit>,
        visit: &mut impl FnMut(&[&Orbit]) -> Result<(), E>,
    ) -> Result<(), E> {
        let range = self.ranges[depth].get(left.clues).unwrap_or(&EditRange::NEVER);
        if !(range.fewest.into()..=range.most.into()).contains(&left.edits) {
            return Ok(());
        }
        // A level of this recursion costs far less than a unit of effort, so only every sixteenth
        // is charged.
        if depth % 16 == 15 {
            self.context.spend(1)?;
        }
        let Some(choice) = self.choices.get(depth) else {
            self.context.spend(1)?;
            return if left.changes == 0 { visit(filled) } else { Ok(()) };
        };
        if let Some(left) = left.less(choice.orbit.len(), choice.costs[1], choice.changes) {
            filled.push(choice.orbit);
            self.descend(depth + 1, left, filled, visit)?;
            filled.pop();
        }
        match left.less(0, choice.costs[0], 0) {
            Some(left) => self.descend(depth + 1, left, filled, visit),
            None => Ok(()),
        }
    }
}

impl Quota {
    fn less(self, clues: usize, edits: usize, changes: usize) -> Option<Self> {
        Some(Self {
            clues: self.clues.checked_sub(clues)?,
            edits: self.edits.checked_sub(edits)?,
            changes: self.changes.checked_sub(changes)?,
        })
    }
}
