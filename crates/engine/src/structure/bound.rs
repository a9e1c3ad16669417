//! A lower bound on the clues of any puzzle for a full grid. Each unavoidable set needs a clue, so
//! the bound comes from packing as many disjoint ones as possible.

use std::collections::HashSet;

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Set;

use super::cells::Cells;
use crate::sort::sort_by_rank;

/// How many of the smallest unavoidable sets are combined into sets of order 2.
const COMBINED: usize = 256;

/// Larger sets of order 2 cost too many cells to help.
const MAX_ORDER_2_SIZE: u32 = 16;

/// How many sets the packing chooses from.
const CHOICES: usize = 512;

/// The packing ends after this many tries. Unlike a time limit, this gives the same answer on every
/// machine.
const TRIES: u32 = 400_000;

/// Cells among which every puzzle has at least `clues` clues.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) cells: Cells,
    pub(super) clues: u32,
}

/// Disjoint sets that demand as many clues as a bounded search can find. `sets` are unavoidable,
/// smallest first.
pub(super) fn disjoint_demands(sets: &[Cells], budget: &Budget) -> Result<Vec<Demand>, Timeout> {
    let once = sets.iter().map(|&cells| Demand { cells, clues: 1 });
    let twice = order_2(&sets[..sets.len().min(COMBINED)], budget)?;
    let mut demands: Vec<Demand> =
        once.chain(twice.into_iter().map(|cells| Demand { cells, clues: 2 })).collect();
    sort_by_rank(&mut demands, |demand| (2 * demand.cells.len() / demand.clues) as usize);

    let first = Packing::best(&demands[..demands.len().min(CHOICES)], budget)?;
    // A large grid has more sets than the packing chose from, and some of those may still fit.
    let mut chosen: Vec<Demand> = first.into_iter().map(|n| demands[n]).collect();
    let mut taken = chosen.iter().fold(Cells::EMPTY, |taken, demand| taken | demand.cells);
    for demand in demands {
        if !demand.cells.meets(taken) {
            taken |= demand.cells;
            chosen.push(demand);
        }
    }
    sort_by_rank(&mut chosen, |demand| demand.cells.iter().next().unwrap_or_default());
    Ok(chosen)
}

/// Unions of three sets that overlap in pairs but share no cell, so that no one clue hits them all.
fn order_2(sets: &[Cells], budget: &Budget) -> Result<Vec<Cells>, Timeout> {
    let (mut unions, mut seen) = (Vec::new(), HashSet::new());
    for (n, &a) in sets.iter().enumerate() {
        let is_near = |&b: &Cells| a.meets(b) && (a | b).len() <= MAX_ORDER_2_SIZE;
        let near: Vec<Cells> = sets[..n].iter().copied().filter(is_near).collect();
        for (m, &b) in near.iter().enumerate() {
            budget.spend(1 + m as u32 / 64)?;
            let shared = a & b;
            for &c in near[..m].iter().filter(|c| !c.meets(shared) && c.meets(b)) {
                let union = a | b | c;
                if union.len() <= MAX_ORDER_2_SIZE && seen.insert(union) {
                    unions.push(union);
                }
            }
        }
        if unions.len() > 16 * CHOICES {
            break;
        }
    }
    Ok(unions)
}

/// A set of demands, by index.
type Choices = Set<{ CHOICES / 64 }>;

/// Branch and bound over demands that are sorted by their cells per clue.
struct Packing<'a> {
    /// The cells and the clues of each demand.
    costs: Vec<(u32, u32)>,
    /// For each demand, the later ones that are disjoint from it.
    compatible: Vec<Choices>,
    chosen: Vec<usize>,
    best: Vec<usize>,
    best_clues: u32,
    tries: u32,
    budget: &'a Budget,
}

impl<'a> Packing<'a> {
    fn best(demands: &[Demand], budget: &'a Budget) -> Result<Vec<usize>, Timeout> {
        let disjoint_from = |cells: Cells, start: usize| {
            (start..demands.len()).filter(|&n| !demands[n].cells.meets(cells)).collect::<Choices>()
        };
        budget.spend(demands.len() as u32)?;
        let mut packing = Self {
            costs: demands.iter().map(|demand| (demand.cells.len(), demand.clues)).collect(),
            compatible: demands
                .iter()
                .zip(1..)
                .map(|(d, next)| disjoint_from(d.cells, next))
                .collect(),
            chosen: Vec::new(),
            best: Vec::new(),
            best_clues: 0,
            tries: 0,
            budget,
        };
        let room = demands.iter().fold(Cells::EMPTY, |all, demand| all | demand.cells).len();
        packing.extend(disjoint_from(Cells::EMPTY, 0), 0, room)?;
        Ok(packing.best)
    }

    /// `room` is the number of cells that the chosen demands leave.
    fn extend(&mut self, open: Choices, clues: u32, room: u32) -> Result<(), Timeout> {
        if clues > self.best_clues {
            self.best.clone_from(&self.chosen);
            self.best_clues = clues;
        }
        for n in open.iter() {
            let (cells, gain) = self.costs[n];
            // No later demand gives more clues for a cell than this one.
            if room * gain < (self.best_clues + 1 - clues) * cells || self.tries >= TRIES {
                break;
            }
            self.tries += 1;
            self.budget.spend(u32::from(self.tries.is_multiple_of(32)))?;
            self.chosen.push(n);
            self.extend(open & self.compatible[n], clues + gain, room - cells)?;
            self.chosen.pop();
        }
        Ok(())
    }
}
