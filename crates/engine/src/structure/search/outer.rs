//! Placing the clues outside the band.
//!
//! Each step takes a set without a clue and tries its cells in turn. A cell that has been tried is
//! closed to the later turns, so no set of clues comes twice.

use fearless_simd::{Level, Simd, dispatch};
use givens_core::budget::{Budget, Timeout};
use rayon::prelude::*;

use super::inner::Inner;
use super::report::Report;
use super::split::{Split, SplitSet};
use super::survey::Survey;
use crate::sort::sort_by_rank;
use crate::structure::cells::ones;

/// A subtree with at most this many clues left runs on one thread. Smaller tasks would not repay
/// the cost of sorting their sets.
const TASK_CLUES: u32 = 7;

/// How many unhit sets a step looks at to choose its branches. Later ones are large, and seldom
/// change the choice.
const SURVEYED: usize = 16;

/// A bit for each set that a task branches on.
type Unhit = u128;

pub(super) fn search(
    split: &Split,
    share: f64,
    report: &Report,
    budget: &Budget,
) -> Result<(), Timeout> {
    descend(split, Node { chosen: 0, open: split.everything().outer }, share, report, budget)
}

#[derive(Clone, Copy)]
struct Node {
    /// The cells that hold a clue.
    chosen: u64,
    /// The cells that may yet take one.
    open: u64,
}

impl Node {
    #[inline(always)]
    fn place(&mut self, cell: usize) -> Self {
        self.open &= !(1 << cell);
        Self { chosen: self.chosen | 1 << cell, open: self.open }
    }
}

/// The top of the tree, whose branches go to other threads.
fn descend(
    split: &Split,
    node: Node,
    share: f64,
    report: &Report,
    budget: &Budget,
) -> Result<(), Timeout> {
    let mut children = Vec::new();
    if let Some((more, open)) = split.room(node.chosen, node.open) {
        let mut node = Node { open, ..node };
        let mut task = Task::new(split, node, report, budget)?;
        let unhit = task.all;
        if more <= TASK_CLUES {
            dispatch!(Level::new(), simd => task.visit(simd, node, unhit))?;
        } else {
            let mut cells: Vec<usize> = ones(task.step(node, more, unhit)?).collect();
            // Try first the cell that hits the most sets. Its subtree is the smallest, and closing
            // it shrinks the most sets for the later branches.
            sort_by_rank(&mut cells, |&cell| task.hits[cell].count_zeros() as usize);
            children.extend(cells.into_iter().map(|cell| node.place(cell)));
        }
    }
    if children.is_empty() {
        (report.finished)(share);
    }
    let share = share / children.len() as f64;
    children.into_par_iter().try_for_each_with(budget.clone(), |budget, child| {
        descend(split, child, share, report, budget)
    })
}

/// A subtree, with the sets that its root leaves unhit cut down to the open cells and indexed.
struct Task<'a> {
    split: &'a Split<'a>,
    /// The smallest sets that lie outside the band.
    sets: [u64; Unhit::BITS as usize],
    all: Unhit,
    /// For each cell, the sets that hold it.
    hits: [Unhit; 64],
    inner: Inner<'a>,
    budget: &'a Budget,
}

impl<'a> Task<'a> {
    fn new(
        split: &'a Split,
        root: Node,
        report: &'a Report,
        budget: &'a Budget,
    ) -> Result<Self, Timeout> {
        let known = split.sets();
        budget.spend(4 + known.len() as u32 / 64)?;
        let unhit = known.iter().filter(|set| set.outer & root.chosen == 0);
        let mut sets: Vec<SplitSet> =
            unhit.map(|set| SplitSet { outer: set.outer & root.open, ..*set }).collect();
        drop(known);
        sets.sort_by_cached_key(|set| (set.inner.count_ones(), set.outer.count_ones()));
        let outside = sets.partition_point(|set| set.inner == 0).min(Unhit::BITS as usize);
        let mut task = Self {
            split,
            sets: [0; _],
            all: 0,
            hits: [0; _],
            inner: Inner::new(split, root.chosen, &sets[outside..], report, budget),
            budget,
        };
        for (n, set) in sets[..outside].iter().enumerate() {
            task.sets[n] = set.outer;
            task.all |= 1 << n;
            ones(set.outer).for_each(|cell| task.hits[cell] |= 1 << n);
        }
        Ok(task)
    }

    /// Recursion cannot be inlined, so each call enables the target features again. They are wanted
    /// for the instructions that count and find bits (POPCNT, TZCNT).
    fn visit<S: Simd>(&mut self, simd: S, node: Node, unhit: Unhit) -> Result<(), Timeout> {
        simd.vectorize(
            #[inline(always)]
            || {
                let Some((more, open)) = self.split.room(node.chosen, node.open) else {
                    return Ok(());
                };
                self.budget.spend(u32::from(more > 1))?;
                let mut node = Node { open, ..node };
                for cell in ones(self.step(node, more, unhit)?) {
                    self.visit(simd, node.place(cell), unhit & !self.hits[cell])?;
                }
                Ok(())
            },
        )
    }

    /// Fills the band if `node` needs no more clues outside it. Then gives the cells of which one
    /// must take the next of at most `more` clues.
    #[inline(always)]
    fn step(&mut self, node: Node, more: u32, unhit: Unhit) -> Result<u64, Timeout> {
        if unhit == 0 {
            self.inner.complete(node.chosen)?;
        }
        let (mut survey, mut rest) = (Survey::new(node.open), unhit);
        for _ in 0..SURVEYED {
            let Some(set) = self.sets.get(rest.trailing_zeros() as usize) else { break };
            survey.add(set & node.open);
            if survey.branches(more) == 0 {
                break;
            }
            rest &= rest - 1;
        }
        Ok(survey.branches(more))
    }
}
