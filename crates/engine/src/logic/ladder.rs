//! The solver. The techniques form a *ladder* from easy to hard. It takes one step by the first
//! technique that has any, and starts again from the easiest.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid};
use strum::VariantArray;

use super::board::{Board, Changes};
use super::chains::{ChainBuffers, ForcingKind};
use super::deduction::{Deduction, Found};
use super::geometry::Geometry;
use super::patterns::{
    bug, exclusion, fish, intersections, set_wings, singles, strong_links, subsets, unique_loops,
    wings,
};
use super::sets::Mask;
use super::sums::Sums;
use super::{Rating, Scale, Technique, chains};

/// The lowest value of the nested chains, with which the scale goes on where this ladder ends.
pub(super) const NESTED_CHAINS: Rating = Rating::from_tenths(95);

/// One search, which finds steps of its technique and of those up to the next rung's.
struct Rung<const W: usize> {
    technique: Technique,
    finder: Finder<W>,
}

enum Finder<const W: usize> {
    /// Ends within a few milliseconds even at the largest side, so it needs no budget.
    Quick(fn(&Board<W>, Changes<W>) -> Option<Deduction>),
    UniqueLoops,
    PlainChains,
    Forcing(ForcingKind),
}

pub(super) const RUNG_COUNT: usize = 30;

impl<const W: usize> Rung<W> {
    /// The rungs above the hidden singles. The order decides, not the value: a 5.7 of three strong
    /// links is taken before a 5.5 wing.
    const LADDER: [Self; RUNG_COUNT] = {
        use Finder::*;
        use Technique::*;
        [
            Self::new(DirectPointing, Quick(intersections::find_direct)),
            Self::new(DirectHiddenPair, Quick(subsets::find_direct::<W, 2>)),
            Self::new(NakedSingle, Quick(singles::naked)),
            Self::new(DirectHiddenTriple, Quick(subsets::find_direct::<W, 3>)),
            Self::new(Pointing, Quick(intersections::find)),
            Self::new(GeneralizedIntersection, Quick(intersections::find_general)),
            Self::new(NakedPair, Quick(subsets::find_naked::<W, 2>)),
            Self::new(XWing, Quick(fish::find::<W, 2>)),
            Self::new(HiddenPair, Quick(subsets::find_hidden::<W, 2>)),
            Self::new(NakedTriple, Quick(subsets::find_naked::<W, 3>)),
            Self::new(Swordfish, Quick(fish::find::<W, 3>)),
            Self::new(HiddenTriple, Quick(subsets::find_hidden::<W, 3>)),
            Self::new(Skyscraper, Quick(strong_links::find_two)),
            Self::new(XyWing, Quick(wings::find::<W, 2>)),
            Self::new(XyzWing, Quick(wings::find::<W, 3>)),
            Self::new(UniqueRectangle, UniqueLoops),
            Self::new(NakedQuad, Quick(subsets::find_naked::<W, 4>)),
            Self::new(Jellyfish, Quick(fish::find::<W, 4>)),
            Self::new(HiddenQuad, Quick(subsets::find_hidden::<W, 4>)),
            Self::new(ThreeStrongLinks, Quick(strong_links::find_three)),
            Self::new(WxyzWing, Quick(set_wings::find::<W, 3>)),
            Self::new(Bug, Quick(|board, _| bug::find(board))),
            Self::new(VwxyzWing, Quick(set_wings::find::<W, 4>)),
            Self::new(AlignedPairExclusion, Quick(exclusion::find_pair)),
            Self::new(XCycle, PlainChains),
            Self::new(AlignedTripleExclusion, Quick(exclusion::find_triple)),
            Self::new(Nishio, Forcing(ForcingKind::Nishio)),
            Self::new(CellForcingChains, Forcing(ForcingKind::Multiple)),
            Self::new(DynamicChains, Forcing(ForcingKind::Dynamic)),
            Self::new(DynamicChainsPlus, Forcing(ForcingKind::Plus)),
        ]
    };

    const fn new(technique: Technique, finder: Finder<W>) -> Self {
        Self { technique, finder }
    }

    fn find(
        &self,
        board: &Board<W>,
        changes: Changes<W>,
        chains: &mut ChainBuffers,
        budget: &Budget,
    ) -> Found {
        budget.spend(board.geometry.cell_count().pow(2) as u32 / 4096 + 1)?;
        match self.finder {
            Finder::Quick(find) => Ok(find(board, changes)),
            Finder::UniqueLoops => unique_loops::find(board, budget),
            Finder::PlainChains => chains::find_plain(board, changes, chains, budget),
            Finder::Forcing(forcing) => {
                chains::find_forcing(forcing, board, changes, chains, budget)
            }
        }
    }
}

/// How a run of the solver ends.
pub(super) enum SolverEnd {
    Solved,
    /// The next step is out of reach, and is worth at least this.
    Beyond(Rating),
    /// The observer stopped it.
    Stopped,
}

/// What rating and explaining ask of a solver, be it of one grid or of an overlap.
pub(super) trait Solve<const W: usize> {
    /// Takes steps for as long as there are any, and `observe` wants more. It is shown each step
    /// with the board before it.
    fn run(
        &mut self,
        observe: impl FnMut(&Deduction, &Board<W>) -> ControlFlow<()>,
    ) -> Result<SolverEnd, Timeout>;

    fn is_solved(&self) -> bool;

    /// How many cells are a single of any kind.
    fn count_singles(&self) -> usize;

    /// Rules out `digit`, which counts from 0, if `cell` may still hold it.
    fn strike(&mut self, cell: Cell, digit: u8);
}

/// A puzzle with one solution, partly solved.
pub(super) struct Solver<'a, const W: usize> {
    pub(super) board: Board<'a, W>,
    scale: Scale,
    /// The search for a step ends where every technique that is left is worth more than this.
    ceiling: Option<Rating>,
    budget: &'a Budget,
    /// Built when the hidden singles first run out, which in easy puzzles they never do.
    cache: Option<Box<SearchCache<W>>>,
    /// Only in a killer.
    sums: Option<Box<Sums<'a>>>,
}

/// For each rung, what has changed since it last found nothing, so that it need not search the rest
/// again.
struct SearchCache<const W: usize> {
    marks: Vec<Mask>,
    changes: [Changes<W>; RUNG_COUNT],
    chains: ChainBuffers,
}

impl<const W: usize> Solve<W> for Solver<'_, W> {
    #[inline]
    fn run(
        &mut self,
        mut observe: impl FnMut(&Deduction, &Board<W>) -> ControlFlow<()>,
    ) -> Result<SolverEnd, Timeout> {
        let mut take = |step: Deduction, board: &mut Board<W>| {
            let flow = observe(&step, board);
            board.apply(&step.effect);
            flow.is_continue()
        };
        while !self.board.is_solved() {
            // Nearly all steps are hidden singles. With a call of `take` to themselves, inlining
            // optimises their `Deduction` away.
            let single = if self.sums.is_none() { singles::hidden(&self.board) } else { None };
            let goes_on = match single {
                Some(step) => take(step, &mut self.board),
                None => match self.climb(0..RUNG_COUNT)?.unwrap_or(Break(NESTED_CHAINS)) {
                    Continue(step) => take(step, &mut self.board),
                    Break(at_least) => return Ok(SolverEnd::Beyond(at_least)),
                },
            };
            if !goes_on {
                return Ok(SolverEnd::Stopped);
            }
        }
        Ok(SolverEnd::Solved)
    }

    fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    fn count_singles(&self) -> usize {
        singles::cells(&self.board).len() as usize
    }

    fn strike(&mut self, cell: Cell, digit: u8) {
        let cell = self.board.geometry.shape.index(cell);
        if self.board.candidates(cell) >> digit & 1 != 0 {
            self.board.remove(cell, digit);
        }
    }
}

impl<'a, const W: usize> Solver<'a, W> {
    pub(super) fn new(
        geometry: &'a Geometry<W>,
        grid: &Grid,
        scale: Scale,
        ceiling: Option<Rating>,
        budget: &'a Budget,
    ) -> Self {
        let sums = if grid.is_variant() { Sums::new(&geometry.rules) } else { None };
        Self { board: Board::new(geometry, grid), scale, ceiling, budget, cache: None, sums }
    }

    /// In a killer, a hidden single, or a step on a sum that is easier.
    fn single_or_sum(&mut self) -> Option<Deduction> {
        let sums = self.sums.as_mut()?;
        let single = singles::hidden(&self.board)?;
        sums.find_below(single.rating, self.board.position()).or(Some(single))
    }

    /// The first step on these `rungs`, or any step of a killer. If that is out of reach, a lower bound
    /// on its rating.
    pub(super) fn climb(
        &mut self,
        rungs: Range<usize>,
    ) -> Result<Option<ControlFlow<Rating, Deduction>>, Timeout> {
        if let Some(step) = self.single_or_sum() {
            return Ok(Some(Continue(step)));
        }
        let (scale, geometry) = (self.scale, self.board.geometry);
        if let Some(cache) = &mut self.cache {
            cache.catch_up(&self.board);
        }
        for (index, rung) in rungs.clone().zip(&Rung::LADDER[rungs]) {
            if !rung.technique.is_on(scale) || !geometry.fits(rung.technique) {
                continue;
            }
            if let Some(sums) = &mut self.sums
                && let Some(step) = sums.find_below(rung.technique.lowest(), self.board.position())
            {
                self.budget.spend(1)?;
                return Ok(Some(Continue(step)));
            }
            if self.is_out_of_reach(rung.technique) {
                return Ok(Some(Break(self.lowest_from(rung.technique))));
            }
            let cache = self.cache.get_or_insert_with(|| SearchCache::new(&self.board));
            match rung.find(&self.board, cache.changes[index], &mut cache.chains, self.budget)? {
                Some(step) => return Ok(Some(Continue(step))),
                None => cache.changes[index] = Changes::NONE,
            }
        }
        Ok(None)
    }

    fn is_out_of_reach(&self, technique: Technique) -> bool {
        let is_too_hard = |value| self.ceiling.is_some_and(|ceiling| value > ceiling);
        !technique.is_searched(self.board.geometry.shape)
            || is_too_hard(technique.lowest()) && is_too_hard(self.lowest_from(technique))
    }

    /// Makes the next search look everywhere.
    #[cfg(test)]
    pub(super) fn forget(&mut self) {
        self.cache = None;
        self.sums = Sums::new(&self.board.geometry.rules);
    }

    /// The lowest value of a step by `first` or any later technique.
    fn lowest_from(&self, first: Technique) -> Rating {
        let later = Technique::VARIANTS.iter().filter(|later| later.rank() >= first.rank());
        let possible = later.filter(|&&t| t.is_on(self.scale) && self.board.geometry.fits(t));
        possible.map(|technique| technique.lowest()).fold(NESTED_CHAINS, Rating::min)
    }
}

impl<const W: usize> SearchCache<W> {
    fn new(board: &Board<W>) -> Box<Self> {
        let changes = [Changes::everything(board.geometry); RUNG_COUNT];
        Box::new(Self { marks: board.marks().to_vec(), changes, chains: ChainBuffers::default() })
    }

    fn catch_up(&mut self, board: &Board<W>) {
        let latest = Changes::between(&self.marks, board.marks());
        self.changes.iter_mut().for_each(|changes| changes.add(latest));
        self.marks.copy_from_slice(board.marks());
    }
}
