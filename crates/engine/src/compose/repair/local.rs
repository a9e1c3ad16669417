//! A local search for repairs too long to enumerate.
//!
//! Each try takes a full grid that agrees with much of the puzzle and strips it, starting with the
//! orbits that would cost edits to keep. The best try so far is the *incumbent*. Most later tries
//! keep its solution, and differ from it in a few orbits.

use givens_core::budget::Timeout;
use givens_core::grid::{Cell, Grid, Orbit};
use givens_core::solve::{random_solution, solve};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::context::{Interrupt, RepairContext, costs};
use crate::compose::cells::clear;
use crate::compose::strip::{Reduction, UniquenessTester, strip};
use crate::sort::sort_by_rank;

/// How far a try is from the goal: lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    excess_clues: usize,
    fails: bool,
    edits: usize,
}

/// The best try so far. It is symmetric and has one solution, but may break other rules.
struct Incumbent {
    score: Score,
    puzzle: Grid,
    solution: Grid,
}

pub(super) struct LocalSearch<'a> {
    context: &'a RepairContext<'a>,
    tester: UniquenessTester<'a>,
    rng: ChaCha8Rng,
    incumbent: Option<Incumbent>,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(context: &'a RepairContext) -> Self {
        let tester = UniquenessTester::new(context.grid.shape(), context.rules, context.budget);
        Self { context, tester, rng: ChaCha8Rng::seed_from_u64(0), incumbent: None }
    }

    /// Searches until a repair has `lower_bound` edits. After an error it can be run again, and goes on.
    pub(super) fn run(&mut self, lower_bound: usize) -> Result<(), Interrupt> {
        let context = self.context;
        while context.shortest() != Some(lower_bound) {
            context.spend(1)?;
            let (mut reductions, mut wanted) = (Vec::new(), Vec::new());
            for _ in 0..context.batch().div_ceil(2) {
                let solution = self.next_solution()?;
                let (reduction, extra) = self.reduction(solution);
                reductions.push(reduction);
                wanted.push(extra);
            }
            let (fewest, most) = context.clues.clone().into_inner();
            let mut tests = strip(&mut reductions, fewest, most, self.tester)?;
            for (reduction, wanted) in reductions.iter_mut().zip(wanted) {
                reduction.untried.retain(|orbit| !wanted.contains(orbit));
            }
            tests += strip(&mut reductions, fewest, 0, self.tester)?;
            reductions.into_iter().try_for_each(|reduction| self.consider(reduction))?;
            // Ranking the orbits and finding a full grid each cost about as much as the tests.
            context.charge(3 * tests)?;
        }
        Ok(())
    }

    /// Prepares to strip the full grid, and lists the orbits to keep if the clue count allows.
    fn reduction(&mut self, solution: Grid) -> (Reduction<'a>, Vec<&'a Orbit>) {
        let (context, rng) = (self.context, &mut self.rng);
        let incumbent = self.incumbent.as_ref().map_or(context.grid, |incumbent| &incumbent.puzzle);
        let extra_count = rng.random_range(1..=6);
        let extra: Vec<&Orbit> = context.orbits.sample(rng, extra_count).collect();
        let keeps_cheap_orbits: bool = rng.random();
        // An easier rating may take clues that uniqueness does not.
        let keeps_spare_orbits = context.rules.needs_rating() && rng.random();
        let mut wanted = Vec::new();
        let mut ranked: Vec<_> = context
            .orbits
            .iter()
            .map(|orbit| {
                let [blank, filled] = costs(context.grid, orbit, Some(&solution));
                let gain = blank as isize - filled as isize;
                let is_in_incumbent = orbit.iter().any(|&cell| incumbent.get(cell) != 0);
                let keep_priority =
                    if extra.contains(&orbit) { 2 } else { u8::from(is_in_incumbent) };
                if context.rules.minimal.is_none()
                    && (gain >= 0 || keeps_spare_orbits && keep_priority > 0)
                {
                    wanted.push(orbit);
                }
                ((keeps_cheap_orbits && gain >= 0, keep_priority, gain, rng.random::<u16>()), orbit)
            })
            .collect();
        ranked.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));
        let untried = ranked.into_iter().map(|(_, orbit)| orbit).collect();
        (Reduction::new(solution.clone(), solution, untried), wanted)
    }

    /// The full grid for the next try: a target, the incumbent's solution, or one near that.
    fn next_solution(&mut self) -> Result<Grid, Timeout> {
        let (context, rng) = (self.context, &mut self.rng);
        if let Some(target) = context.targets.choose(rng)
            && (self.incumbent.is_none() || rng.random_ratio(1, 4))
        {
            return Ok(target.clone());
        }
        let mut clues: Vec<(Cell, u8)> = context.grid.clues().collect();
        clues.shuffle(rng);
        let Some(incumbent) = &self.incumbent else {
            let start = self.solve_trusted_clues()?;
            sort_by_rank(&mut clues, |&(cell, digit)| usize::from(start.get(cell) != digit));
            return self.agreeing_with(clues, start);
        };
        if rng.random() {
            return Ok(incumbent.solution.clone());
        }
        // Perturb the order of the clues: put one that the incumbent dropped first, or insert one
        // random digit.
        sort_by_rank(&mut clues, |&(cell, digit)| usize::from(incumbent.puzzle.get(cell) != digit));
        let kept = clues.partition_point(|&(cell, digit)| incumbent.puzzle.get(cell) == digit);
        let shape = context.grid.shape();
        if kept < clues.len() && rng.random() {
            clues[..=kept].rotate_right(1);
        } else {
            let cell = shape.cell(rng.random_range(0..shape.area()));
            let place = if rng.random_ratio(1, 4) { 0 } else { kept };
            clues.insert(place, (cell, rng.random_range(1..=shape.side())));
        }
        let mut added: Vec<_> = incumbent.puzzle.clues().collect();
        added.shuffle(rng);
        clues.extend(added);
        self.agreeing_with(clues, incumbent.solution.clone())
    }

    /// A solution of the puzzle, or else of as many of its clues as seem to be right.
    fn solve_trusted_clues(&mut self) -> Result<Grid, Timeout> {
        let context = self.context;
        if let Some(solution) = context.solutions.as_ref().and_then(|found| found.first.clone()) {
            return Ok(solution);
        }
        // A misprint usually shows as a clash, or as a clue with more blank partners than filled
        // ones.
        let mut trusted = context.grid.clone();
        for orbit in &context.orbits {
            let [blank, filled] = costs(context.grid, orbit, None);
            if blank <= filled {
                clear(&mut trusted, orbit);
            }
        }
        let clashing: Vec<Cell> = trusted.clashes().flat_map(|clash| clash.cells).collect();
        clear(&mut trusted, &clashing);
        let mut cells: Vec<Cell> = trusted.clues().map(|(cell, _)| cell).collect();
        cells.shuffle(&mut self.rng);
        // Leave out no clue, then each one, then each two in a row, each four…
        let lengths = (0..=cells.len().max(1).ilog2()).map(|power| 1 << power);
        for dropped in [&[][..]].into_iter().chain(lengths.flat_map(|n| cells.chunks(n))) {
            let mut rest = trusted.clone();
            clear(&mut rest, dropped);
            if let Some(solution) = self.any_solution(&rest)? {
                return Ok(solution);
            }
        }
        if context.grid.is_variant() {
            return solve(&context.grid.without_clues(), 1, context.budget)?.first.ok_or(Timeout);
        }
        random_solution(context.grid.shape(), &mut self.rng, context.budget)
    }

    fn any_solution(&self, grid: &Grid) -> Result<Option<Grid>, Timeout> {
        // A lone sparse grid costs far more than one in a batch. The try is finished first, however
        // little effort is left.
        _ = self.context.charge(self.context.batch().div_ceil(2));
        Ok(self.tester.test([grid])?.swap_remove(0).ok().and_then(|found| found.first))
    }

    /// A full grid that keeps `clues` greedily: each one that leaves a solution together with those
    /// kept before it.
    fn agreeing_with(&self, clues: Vec<(Cell, u8)>, mut solution: Grid) -> Result<Grid, Timeout> {
        let mut grid = solution.without_clues();
        for (cell, digit) in clues {
            if grid.get(cell) != 0 || grid.free_digits(cell).all(|free| free != digit) {
                continue;
            }
            grid.set(cell, digit);
            if solution.get(cell) != digit {
                let Some(other) = self.any_solution(&grid)? else {
                    grid.set(cell, 0);
                    continue;
                };
                solution = other;
            }
        }
        Ok(solution)
    }

    /// Offers a try as a repair, and makes it the incumbent unless that is better.
    fn consider(
        &mut self,
        Reduction { puzzle, solution, clues, .. }: Reduction,
    ) -> Result<(), Interrupt> {
        let excess_clues = clues.saturating_sub(*self.context.clues.end());
        let edits = self.context.grid.differences(&puzzle).len();
        let mut score = Score { excess_clues, fails: false, edits };
        let is_beaten =
            |score, incumbent: &Incumbent| incumbent.score < score || incumbent.puzzle == puzzle;
        if self.incumbent.as_ref().is_some_and(|incumbent| is_beaten(score, incumbent)) {
            return Ok(());
        }
        if excess_clues > 0 || self.context.offer(&puzzle, Some(&solution))? != Some(true) {
            // Failing tries within `max_edits` all score the same, so the search can move freely
            // among them until one passes.
            score = Score { excess_clues, fails: true, edits: edits.max(self.context.max_edits) };
        }
        if !self.incumbent.as_ref().is_some_and(|incumbent| is_beaten(score, incumbent)) {
            self.incumbent = Some(Incumbent { score, puzzle, solution });
        }
        Ok(())
    }
}
