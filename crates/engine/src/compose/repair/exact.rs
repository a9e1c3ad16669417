//! Exhaustive search by iterative deepening: every repair of one length, in the order of
//! preference, and then of the next length.

use std::collections::HashSet;

use givens_core::budget::Timeout;
use givens_core::grid::{Cell, Clash, Grid, Orbit};
use givens_core::solve::solve_all;
use smallvec::SmallVec;

use super::context::{EFFORT_BY_ROUND, Interrupt, RepairContext, SHORTLIST, solve_if_easy};
use super::patterns::{CluePatterns, Quota};
use crate::compose::cells::{clear, copy};
use crate::compose::messages::{Edits, RepairReason};

/// Why the search of one length ended early.
enum EarlyExit {
    /// The shortlist is full, and whatever comes later is no better.
    Enough,
    Interrupt(Interrupt),
}

impl<T: Into<Interrupt>> From<T> for EarlyExit {
    fn from(stop: T) -> Self {
        Self::Interrupt(stop.into())
    }
}

/// How many edits of each kind a repair makes.
#[derive(Clone, Copy)]
struct EditCounts {
    additions: usize,
    removals: usize,
    changes: usize,
}

pub(super) struct ExactSearch<'a> {
    context: &'a RepairContext<'a>,
    /// For each target solution, the patterns with their clues taken from it.
    kept: Vec<CluePatterns<'a>>,
    free: CluePatterns<'a>,
    /// No repair removes or changes fewer clues.
    least_drops: usize,
    /// The length to search next.
    length: usize,
    /// The first length at which the checker could not judge some grid.
    undecided_at: Option<usize>,
}

impl<'a> ExactSearch<'a> {
    pub(super) fn new(context: &'a RepairContext) -> Self {
        let kept =
            context.targets.iter().map(|target| CluePatterns::new(context, Some(target))).collect();
        let free = CluePatterns::new(context, None);
        let is_unsolvable = context.rules.needs_solution()
            && context.solutions.as_ref().is_some_and(|s| s.count == 0);
        let least_drops = if is_unsolvable { drops_for_clashes(context.grid).max(1) } else { 0 };
        let length = free.fewest_edits().max(least_drops).max(1);
        Self { context, kept, free, least_drops, length, undecided_at: None }
    }

    /// No repair has fewer edits.
    pub(super) fn lower_bound(&self) -> usize {
        self.undecided_at.unwrap_or(self.length)
    }

    /// Whether the search is over, but met a grid that the checker could not judge.
    pub(super) fn is_undecided(&self) -> bool {
        self.undecided_at.is_some() && self.length > self.context.max_edits
    }

    /// Why there is no repair, once the lower bound is above `max_edits`.
    pub(super) fn reason(&self) -> RepairReason {
        let (allowed, by_pattern) = (self.context.max_edits, self.free.fewest_edits());
        if allowed == self.context.grid.shape().area() {
            return RepairReason::NoGridPasses;
        }
        let cause = if by_pattern > allowed && by_pattern >= self.least_drops {
            RepairReason::ByPattern { edits: Edits(by_pattern) }
        } else if self.least_drops > allowed {
            RepairReason::BySolutions { edits: Edits(self.least_drops) }
        } else {
            RepairReason::BySearch { edits: Edits(allowed) }
        };
        RepairReason::MoreEdits { cause: cause.into(), length: self.length }
    }

    /// Searches until a length has repairs, or none is left. After an error it can be run again,
    /// and starts over with the length that it was in.
    pub(super) fn run(&mut self) -> Result<(), Interrupt> {
        while self.length <= self.context.max_edits {
            let mut trials = DigitSearch::new(self.context);
            let outcome =
                self.keep_targets(&mut trials).and_then(|()| self.try_any_digits(&mut trials));
            if trials.is_undecided {
                self.undecided_at.get_or_insert(self.length);
            }
            match outcome {
                _ if !trials.passed.is_empty() => break,
                Err(EarlyExit::Interrupt(stop)) => return Err(stop),
                _ => self.length += 1,
            }
        }
        Ok(())
    }

    /// The search for rules that ignore the digits, under which any of the nearest patterns passes.
    /// Repairs that keep a solution are still preferred.
    pub(super) fn ignore_digits(&self) -> Result<(), Timeout> {
        if self.length > self.context.max_edits {
            return Ok(());
        }
        let mut trials = DigitSearch::new(self.context);
        self.context.set_effort(u64::MAX);
        let plain =
            self.edit_counts().filter(|counts| counts.changes == 0).try_for_each(|counts| {
                self.free.each(self.quota(counts), |orbits| {
                    let grid = with_plausible_digits(self.context, self.trial_for(orbits))?;
                    let solutions = solve_if_easy(&grid, self.context.rules, self.context.budget)?;
                    trials.offer(&grid, solutions.as_ref().and_then(|found| found.unique()))
                })
            });
        self.context.set_effort(EFFORT_BY_ROUND[0]);
        match [plain, self.keep_targets(&mut DigitSearch::new(self.context))] {
            [Err(EarlyExit::Interrupt(Interrupt::Timeout)), _] => Err(Timeout),
            _ => Ok(()),
        }
    }

    /// The ways to divide the length that leave an allowed number of clues, the preferred first.
    fn edit_counts(&self) -> impl Iterator<Item = EditCounts> {
        let (length, clues) = (self.length, self.context.grid.clue_count());
        let with_changes = move |changes| {
            let counts = move |removals| EditCounts {
                additions: length - changes - removals,
                removals,
                changes,
            };
            (0..=(length - changes).min(clues - changes)).map(counts)
        };
        (0..=length.min(clues)).flat_map(with_changes).filter(move |counts| {
            counts.removals + counts.changes >= self.least_drops
                && self.context.clues.contains(&(clues + counts.additions - counts.removals))
        })
    }

    fn quota(&self, counts: EditCounts) -> Quota {
        let clues = self.context.grid.clue_count() + counts.additions - counts.removals;
        Quota {
            clues,
            edits: counts.additions + counts.removals + counts.changes,
            changes: counts.changes,
        }
    }

    fn keep_targets(&self, trials: &mut DigitSearch) -> Result<(), EarlyExit> {
        for (patterns, target) in self.kept.iter().zip(&self.context.targets) {
            for counts in self.edit_counts() {
                patterns.each(self.quota(counts), |orbits| {
                    let mut grid = target.without_clues();
                    orbits.iter().for_each(|orbit| copy(&mut grid, orbit, target));
                    trials.push(Trial { grid, open: SmallVec::new() })
                })?;
                trials.finish()?;
            }
        }
        Ok(())
    }

    fn try_any_digits(&self, trials: &mut DigitSearch) -> Result<(), EarlyExit> {
        let is_ambiguous = self.context.solutions.as_ref().is_some_and(|found| found.count > 1);
        for counts in
            self.edit_counts().filter(|counts| !is_ambiguous || counts.removals < self.length)
        {
            self.free.each(self.quota(EditCounts { changes: 0, ..counts }), |orbits| {
                trials.push_with_changes(&mut self.trial_for(orbits), counts.changes, 0)
            })?;
            trials.finish()?;
        }
        Ok(())
    }

    /// The puzzle's clues within `orbits`, with the other cells of those left open.
    fn trial_for(&self, orbits: &[&Orbit]) -> Trial {
        let given = self.context.grid;
        let mut trial = Trial { grid: given.without_clues(), open: SmallVec::new() };
        for &cell in orbits.iter().copied().flatten() {
            match given.get(cell) {
                0 => trial.open.push(cell),
                digit => trial.grid.set(cell, digit),
            }
        }
        trial
    }
}

/// Each clash must lose some of its clues, so disjoint clashes add up.
fn drops_for_clashes(grid: &Grid) -> usize {
    let (mut rest, mut drops) = (grid.clone(), 0);
    for mut clash in grid.clashes() {
        let most_kept = clash.most_kept();
        clash.cells.retain(|&cell| rest.get(cell) != 0);
        if clash.cells.len() > most_kept {
            drops += clash.cells.len() - most_kept;
            clear(&mut rest, &clash.cells);
        }
    }
    drops
}

/// Fills the open cells from a solution if there is one, and else avoids clashes where it can.
fn with_plausible_digits(
    context: &RepairContext,
    Trial { mut grid, open }: Trial,
) -> Result<Grid, Timeout> {
    let fits = |target: &&Grid| grid.clues().all(|(cell, digit)| target.get(cell) == digit);
    let solution = match context.targets.iter().find(fits) {
        Some(target) => Some(target.clone()),
        None => solve_if_easy(&grid, context.rules, context.budget)?.and_then(|found| found.first),
    };
    for cell in open {
        let unclashing = || grid.free_digits(cell).next().unwrap_or(1);
        grid.set(cell, solution.as_ref().map_or_else(unclashing, |solution| solution.get(cell)));
    }
    Ok(grid)
}

/// A grid, and its blank cells that are yet to get a clue.
#[derive(Clone)]
struct Trial {
    grid: Grid,
    open: SmallVec<[Cell; 8]>,
}

/// A depth-first search for the digits of open cells, a batch at a time.
struct DigitSearch<'a> {
    context: &'a RepairContext<'a>,
    clashes: Vec<Clash<'a>>,
    stack: Vec<Trial>,
    passed: HashSet<Grid>,
    is_undecided: bool,
}

impl<'a> DigitSearch<'a> {
    fn new(context: &'a RepairContext) -> Self {
        let clashes = context.grid.clashes().collect();
        Self { context, clashes, stack: Vec::new(), passed: HashSet::new(), is_undecided: false }
    }

    fn push(&mut self, trial: Trial) -> Result<(), EarlyExit> {
        let is_kept = |&&cell: &&Cell| trial.grid.get(cell) == self.context.grid.get(cell);
        if self
            .clashes
            .iter()
            .any(|clash| clash.cells.iter().filter(is_kept).count() > clash.most_kept())
        {
            return Ok(self.context.spend(trial.grid.digits().len() as u64 / 81)?);
        }
        self.stack.push(trial);
        while self.stack.len() >= self.context.batch() {
            self.test_batch()?;
        }
        Ok(())
    }

    /// Pushes `trial` with each choice of `changes` clues, from the cell at `first` on, left open.
    fn push_with_changes(
        &mut self,
        trial: &mut Trial,
        changes: usize,
        first: usize,
    ) -> Result<(), EarlyExit> {
        if changes == 0 {
            return self.push(trial.clone());
        }
        self.context.spend(1)?;
        let shape = trial.grid.shape();
        for index in first..shape.area() {
            let digit = trial.grid.digits()[index];
            if digit != 0 {
                let cell = shape.cell(index);
                trial.grid.set(cell, 0);
                trial.open.push(cell);
                self.push_with_changes(trial, changes - 1, index + 1)?;
                trial.open.pop();
                trial.grid.set(cell, digit);
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), EarlyExit> {
        while !self.stack.is_empty() {
            self.test_batch()?;
        }
        Ok(())
    }

    /// A grid with no solution or with one settles all its open cells at once.
    fn test_batch(&mut self) -> Result<(), EarlyExit> {
        let batch = self.stack.split_off(self.stack.len().saturating_sub(self.context.batch()));
        self.context.charge(batch.len())?;
        let results = solve_all(batch.iter().map(|trial| &trial.grid), 2, self.context.budget);
        // Finding two solutions takes guesses, and so about three times as long.
        let ambiguous = results.iter().flatten().filter(|solutions| solutions.count > 1).count();
        _ = self.context.charge(2 * ambiguous);
        for (mut trial, result) in batch.into_iter().zip(results) {
            let solutions = result?;
            if let Some(solution) = solutions.unique() {
                copy(&mut trial.grid, &trial.open, solution);
                self.offer(&trial.grid, Some(solution))?;
            } else if solutions.count > 1
                && let Some(cell) = trial.open.pop()
            {
                for digit in trial.grid.free_digits(cell) {
                    if digit != self.context.grid.get(cell) {
                        trial.grid.set(cell, digit);
                        self.stack.push(trial.clone());
                    }
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, grid: &Grid, solution: Option<&Grid>) -> Result<(), EarlyExit> {
        match self.context.offer(grid, solution)? {
            Some(true) => _ = self.passed.insert(grid.clone()),
            Some(false) => {}
            None => self.is_undecided = true,
        }
        if self.passed.len() < SHORTLIST { Ok(()) } else { Err(EarlyExit::Enough) }
    }
}
