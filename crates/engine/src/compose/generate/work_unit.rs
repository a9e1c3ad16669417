//! What every way of generating needs: a stream of random numbers, a uniqueness tester, and a check
//! of each candidate puzzle against the order.

use std::sync::atomic::AtomicBool;

use givens_core::budget::{Budget, Timeout};
use givens_core::error::ErrorCode;
use givens_core::grid::{Grid, VariantKind};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::delivery::Generated;
use super::order::Plan;
use super::variants::finish::{is_classic_in_disguise, without_covered_marks};
use crate::check::check;
use crate::compose::cells::duplicate;
use crate::compose::strip::{Reduction, UniquenessTester};
use crate::logic::{Difficulty, rate_unique};
use crate::structure::{Fingerprint, fingerprint};

/// What a unit made. If it was cut short, this is what was ready by then.
#[derive(Default)]
pub(super) struct UnitOutput {
    pub(super) puzzles: Vec<(Fingerprint, Generated)>,
    /// Grids stripped and steps walked.
    pub(super) tries: usize,
}

/// What became of a puzzle that was submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Acceptance {
    Accepted,
    TooHard,
    Rejected,
}

/// One numbered share of the work: a batch of stripped grids, one walk, or one pattern search.
pub(super) struct WorkUnit<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) rng: ChaCha8Rng,
    pub(super) tester: UniquenessTester<'a>,
    pub(super) output: UnitOutput,
}

impl<'a> WorkUnit<'a> {
    /// The unit of this number, which stops early once `finished` is set.
    pub(super) fn new(
        plan: &'a Plan,
        number: u64,
        budget: &'a Budget,
        finished: &'a AtomicBool,
    ) -> Self {
        let order = plan.order;
        let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
        rng.set_stream(number);
        let mut tester = UniquenessTester::new(order.shape, &order.rules, budget);
        tester.cancelled = Some(finished);
        Self { plan, rng, tester, output: UnitOutput::default() }
    }

    /// Counts one try, and fails once no more puzzles are wanted.
    pub(super) fn count_try(&mut self) -> Result<(), Timeout> {
        self.output.tries += 1;
        self.tester.poll()
    }

    /// Prepares to strip `puzzle`, with its orbits in a random order.
    pub(super) fn reduction(&mut self, puzzle: Grid, solution: Grid) -> Reduction<'a> {
        let mut filled = Vec::with_capacity(self.plan.orbits.len());
        filled.extend(self.plan.orbits.iter().filter(|orbit| puzzle.get(orbit[0]) != 0));
        filled.shuffle(&mut self.rng);
        Reduction::new(puzzle, solution, filled)
    }

    /// Adds a puzzle with one solution to the output, if it meets the order.
    pub(super) fn submit(&mut self, grid: &Grid, solution: &Grid) -> Result<Acceptance, Timeout> {
        let (order, budget) = (self.plan.order, self.tester.budget);
        let rate = || rate_unique(grid, order.rules.scale, self.plan.ceiling, budget);
        let difficulty = order.needs_rating().then(rate).transpose()?;
        self.submit_rated(grid, solution, difficulty)
    }

    /// [`Self::submit`], given the puzzle's difficulty if the order needs that.
    pub(super) fn submit_rated(
        &mut self,
        grid: &Grid,
        solution: &Grid,
        difficulty: Option<Difficulty>,
    ) -> Result<Acceptance, Timeout> {
        let (order, budget) = (self.plan.order, self.tester.budget);
        if let Some(acceptance) = difficulty.as_ref().and_then(|found| self.reason_to_reject(found))
        {
            return Ok(acceptance);
        }
        let printed = order.has(VariantKind::OddEven).then(|| without_covered_marks(grid));
        let grid = printed.as_ref().unwrap_or(grid);
        // A high `min_clues` may force so many clues that the variant's rule is not needed.
        let needs_its_rules = !order.variants.is_empty() && order.rules.min_clues.is_none();
        if needs_its_rules && is_classic_in_disguise(grid, budget)? {
            return Ok(Acceptance::Rejected);
        }
        match check(grid, &self.plan.unrated_rules, budget) {
            Ok(violations) if violations.is_empty() => {}
            Err(error) if error.code == ErrorCode::Timeout => return Err(Timeout),
            _ => return Ok(Acceptance::Rejected),
        }
        let solution = duplicate(solution).under_variant_of(grid);
        let puzzle = Generated { grid: duplicate(grid), solution, difficulty };
        self.output.puzzles.push((fingerprint(grid, budget)?, puzzle));
        Ok(Acceptance::Accepted)
    }

    fn reason_to_reject(&self, difficulty: &Difficulty) -> Option<Acceptance> {
        if difficulty.rating.is_none() && self.plan.ceiling.is_some() {
            return Some(Acceptance::TooHard);
        }
        let is_unused = |technique| difficulty.techniques.get(technique) == 0;
        let is_too_easy = difficulty.rating.or(difficulty.at_least) < Some(self.plan.floor);
        (is_too_easy || self.plan.order.technique.is_some_and(is_unused))
            .then_some(Acceptance::Rejected)
    }
}
