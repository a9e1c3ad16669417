//! What both searches share: the puzzle, the effort left, and the best repairs so far.

use std::cell::{self, RefCell};
use std::ops::RangeInclusive;

use givens_core::budget::{Budget, Timeout};
use givens_core::error::ErrorCode;
use givens_core::grid::{Grid, Orbit};
use givens_core::solve::{Solutions, solve};

use super::result::{Edit, Repair, RepairStatus};
use crate::check::{Rules, check};

/// The effort of each search in each round, in tests of a 9x9 grid. Counting these instead of time
/// gives the same repair on every machine.
pub(super) const EFFORT_BY_ROUND: [u64; 4] = [10_000, 100_000, 600_000, 5_000_000];

/// The solver steps to spend on a solution that the rules do not need, as under `nikoli`.
const QUICK_SOLVE_STEPS: i64 = 3_000;

/// How many repairs are kept: the best, and its alternatives.
pub(super) const SHORTLIST: usize = 5;

/// Why a search was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    /// It used up this round's effort.
    Effort,
    Timeout,
}

impl From<Timeout> for Interrupt {
    fn from(_: Timeout) -> Self {
        Self::Timeout
    }
}

/// The order of preference: lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    edits: usize,
    /// Which of the targets is kept, or one past the last.
    target: usize,
    changes: usize,
    removals: usize,
}

/// A grid that passed the checker.
struct Passing {
    rank: Rank,
    grid: Grid,
    solution: Option<Grid>,
}

pub(super) struct RepairContext<'a> {
    pub(super) grid: &'a Grid,
    pub(super) rules: &'a Rules,
    pub(super) budget: &'a Budget,
    pub(super) max_edits: usize,
    pub(super) clues: RangeInclusive<usize>,
    pub(super) orbits: Vec<Orbit>,
    /// Up to two solutions of the puzzle as given, unless they were not worth finding.
    pub(super) solutions: Option<Solutions>,
    /// The solutions worth keeping, the supplied answer first.
    pub(super) targets: Vec<Grid>,
    effort: cell::Cell<u64>,
    /// Equally short, the best first.
    shortlist: RefCell<Vec<Passing>>,
}

impl<'a> RepairContext<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        answer: Option<&Grid>,
        rules: &'a Rules,
        clues: RangeInclusive<usize>,
        max_edits: usize,
        budget: &'a Budget,
    ) -> Result<Self, Timeout> {
        let shape = grid.shape();
        let solutions = solve_if_easy(grid, rules, budget)?;
        let answer = answer.filter(|answer| grid.allows_answer(answer));
        let answer = answer.map(|answer| answer.clone().under_variant_of(grid));
        let own = solutions.as_ref().and_then(Solutions::unique);
        let mut targets: Vec<Grid> = answer.into_iter().chain(own.cloned()).collect();
        targets.dedup();
        Ok(Self {
            grid,
            rules,
            budget,
            max_edits: max_edits.min(shape.area()),
            clues,
            orbits: rules.required_symmetry().orbits(shape).collect(),
            solutions,
            targets,
            effort: cell::Cell::new(0),
            shortlist: RefCell::default(),
        })
    }

    /// How many grids to test at once. Only classic 9x9 grids gain by it.
    pub(super) fn batch(&self) -> usize {
        if self.grid.as_classic().is_some() { 64 } else { 1 }
    }

    /// Sets the effort that the next search may use.
    pub(super) fn set_effort(&self, effort: u64) {
        self.effort.set(effort);
    }

    /// Spends the effort of so many uniqueness tests on grids of this shape.
    pub(super) fn charge(&self, tests: usize) -> Result<(), Interrupt> {
        let area = self.grid.shape().area();
        let weight = match self.grid.shape().grids().count() {
            _ if self.grid.as_classic().is_some() => 1,
            grids @ 2.. if self.grid.constraints().is_empty() => 8 * grids,
            _ => 8 + area.pow(2) / 512,
        };
        self.spend((tests * weight) as u64)
    }

    /// Spends `effort`, whose unit is one uniqueness test of a 9x9 grid.
    pub(super) fn spend(&self, effort: u64) -> Result<(), Interrupt> {
        self.budget.spend(1)?;
        let left = self.effort.get().checked_sub(effort);
        self.effort.set(left.unwrap_or(0));
        left.map(drop).ok_or(Interrupt::Effort)
    }

    /// The length of the best repair so far.
    pub(super) fn shortest(&self) -> Option<usize> {
        self.shortlist.borrow().first().map(|best| best.rank.edits)
    }

    /// The edits that turn the puzzle into `mended`.
    pub(super) fn edits(&self, mended: &Grid) -> Vec<Edit> {
        Edit::between(self.grid, mended)
    }

    /// Checks `grid`, and shortlists it if it passes and is among the best. Gives whether it passes,
    /// or `None` if the checker cannot tell.
    pub(super) fn offer(
        &self,
        grid: &Grid,
        solution: Option<&Grid>,
    ) -> Result<Option<bool>, Interrupt> {
        let passes = match check(grid, self.rules, self.budget) {
            Ok(violations) => Some(violations.is_empty()),
            Err(error) if error.code == ErrorCode::Timeout => return Err(Interrupt::Timeout),
            Err(_) => None,
        };
        if passes == Some(true) {
            self.shortlist(grid, solution);
        }
        // If the effort runs out here, the next charge reports it, so that the caller still learns
        // that this grid passed.
        let rating = if self.rules.needs_rating() { 100 } else { 0 };
        _ = self.charge(4 + rating + self.rules.minimal.map_or(0, |_| grid.clue_count()));
        Ok(passes)
    }

    fn shortlist(&self, grid: &Grid, solution: Option<&Grid>) {
        let edits = self.edits(grid);
        let rank = Rank {
            edits: edits.len(),
            target: self.targets.iter().take_while(|&target| Some(target) != solution).count(),
            changes: edits.iter().filter(|edit| edit.from != 0 && edit.to != 0).count(),
            removals: edits.iter().filter(|edit| edit.to == 0).count(),
        };
        let mut list = self.shortlist.borrow_mut();
        if rank.edits <= self.max_edits && list.iter().all(|listed| listed.grid != *grid) {
            let place = list.partition_point(|listed| listed.rank <= rank);
            list.insert(place, Passing { rank, grid: grid.clone(), solution: solution.cloned() });
            let shortest = list[0].rank.edits;
            list.retain(|listed| listed.rank.edits == shortest);
            list.truncate(SHORTLIST);
        }
    }

    /// The best repair so far, given that none has fewer than `lower_bound` edits.
    pub(super) fn best_repair(&self, lower_bound: usize) -> Option<Repair> {
        let list = self.shortlist.borrow();
        let (best, others) = list.split_first()?;
        Some(Repair {
            edits: self.edits(&best.grid),
            optimal: best.rank.edits == lower_bound,
            alternatives: others.iter().map(|other| self.edits(&other.grid)).collect(),
            solution: best.solution.clone(),
            ..Repair::without_edits(RepairStatus::Repaired, &best.grid)
        })
    }
}

/// The edits that it takes to leave `orbit` of `grid` blank, and to fill it. It is filled from
/// `target`, or else with any digits, so that its clues can stay.
pub(super) fn costs(grid: &Grid, orbit: &Orbit, target: Option<&Grid>) -> [usize; 2] {
    let clues = orbit.iter().filter(|&&cell| grid.get(cell) != 0);
    let kept = clues.clone().filter(|&&cell| target.is_none_or(|t| t.get(cell) == grid.get(cell)));
    [clues.count(), orbit.len() - kept.count()]
}

/// Up to two solutions. Where the rules ignore the digits, these are not worth a long search.
pub(super) fn solve_if_easy(
    grid: &Grid,
    rules: &Rules,
    budget: &Budget,
) -> Result<Option<Solutions>, Timeout> {
    if rules.needs_solution() {
        return solve(grid, 2, budget).map(Some);
    }
    budget.poll()?;
    Ok(solve(grid, 2, &Budget::of_steps(QUICK_SOLVE_STEPS)).ok())
}
