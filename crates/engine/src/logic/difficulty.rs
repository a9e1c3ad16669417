//! Rating a puzzle by the hardest step on its way.

use std::ops::ControlFlow;

use givens_core::budget::{Budget, Timeout};
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Grid, Subject};
use givens_core::solve::unique_solution;
use serde::{Serialize, Serializer};
use strum::VariantArray;

#[cfg(feature = "openapi")]
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::deduction::{Deduction, Effect};
use super::geometry::{require_ratable, with_geometry};
use super::ladder::{Solve, Solver, SolverEnd};
use super::overlap::with_solver;
use super::{Grade, Rating, Scale, Technique};

/// How hard a puzzle is for a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Difficulty {
    /// The value of the hardest step, or null if the puzzle needs more than the solver knows.
    /// A full grid takes no step and rates 0.0.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub rating: Option<Rating>,
    /// Where `rating` is null, a value that the true rating reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub at_least: Option<Rating>,
    /// The value of the hardest step up to the first digit placed, or null if the solver did not
    /// get that far.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub pearl: Option<Rating>,
    /// The value of the first step, or null if the solver found none.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub diamond: Option<Rating>,
    /// The grade, or null if `at_least` does not settle it.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub grade: Option<Grade>,
    /// The technique of the first step that reaches `rating`, or null if there is no such step.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub hardest: Option<Technique>,
    /// How many steps each technique made.
    pub techniques: TechniqueCounts,
    /// How many cells singles can fill at the first look.
    pub opening_moves: usize,
}

/// How many steps each technique made. It is written as an object without the unused ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TechniqueCounts([u16; Technique::VARIANTS.len()]);

impl TechniqueCounts {
    /// The number of steps that `technique` made.
    pub fn get(&self, technique: Technique) -> usize {
        usize::from(self.0[technique as usize])
    }

    /// The techniques that were used, in the order of [`Technique`], each with its number of steps.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, usize)> + '_ {
        Technique::VARIANTS.iter().map(|&t| (t, self.get(t))).filter(|&(_, count)| count > 0)
    }
}

impl Serialize for TechniqueCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for TechniqueCounts {}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for TechniqueCounts {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .description(Some("The number of steps by technique, without the unused ones."))
            .additional_properties(Some(<usize as utoipa::PartialSchema>::schema()))
            .examples([serde_json::json!({"hidden_single": 31, "x_wing": 1})])
            .into()
    }
}

/// Rates a puzzle by solving it as a person does.
///
/// The grid is rated as it stands: an equivalent one may take another path and, rarely, get another
/// rating. A grid without exactly one solution is refused as `not_unique`, and a variant with lines,
/// dots or other rules that no technique knows as `unsupported`.
pub fn rate(grid: &Grid, scale: Scale, budget: &Budget) -> Result<Difficulty, CaseError> {
    require_ratable(grid, Subject::Rating)?;
    unique_solution(grid, budget)?;
    Ok(rate_unique(grid, scale, None, budget)?)
}

/// [`rate`] for a puzzle that is known to have one solution. Once the rating is sure to exceed
/// `ceiling` it stops, with an `at_least` above that.
pub fn rate_unique(
    grid: &Grid,
    scale: Scale,
    ceiling: Option<Rating>,
    budget: &Budget,
) -> Result<Difficulty, Timeout> {
    // Hidden singles are too quick to charge to the budget one by one, so this pays for them all in
    // advance.
    budget.spend(grid.shape().area() as u32 / 16)?;
    with_solver!(grid, scale, ceiling, budget, |solver| measure(solver, ceiling))
}

/// [`rate_unique`], and the cells that were still empty when it stopped. A killer need only have
/// some solution: if no cell is left, that is the only one.
pub(crate) fn rate_with_blanks(
    grid: &Grid,
    scale: Scale,
    ceiling: Option<Rating>,
    budget: &Budget,
) -> Result<(Difficulty, Vec<Cell>), Timeout> {
    with_geometry!(grid, |geometry| {
        let mut solver = Solver::new(geometry, grid, scale, ceiling, budget);
        let difficulty = measure(&mut solver, ceiling)?;
        let [blanks] = solver.board.cells_with_over();
        Ok((difficulty, blanks.iter().map(|cell| grid.shape().cell(cell)).collect()))
    })
}

fn measure<const W: usize>(
    solver: &mut impl Solve<W>,
    ceiling: Option<Rating>,
) -> Result<Difficulty, Timeout> {
    let mut difficulty = Difficulty::unstarted(solver.count_singles());
    let end = solver.run(|step, _| {
        difficulty.record(step);
        let is_too_hard = ceiling.is_some_and(|ceiling| step.rating > ceiling);
        if is_too_hard { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(match end {
        SolverEnd::Solved => difficulty.finished(),
        SolverEnd::Beyond(at_least) => difficulty.cut_short(Some(at_least)),
        SolverEnd::Stopped => {
            let reached = difficulty.rating;
            difficulty.cut_short(reached)
        }
    })
}

impl Difficulty {
    fn unstarted(opening_moves: usize) -> Self {
        Self {
            rating: None,
            at_least: None,
            pearl: None,
            diamond: None,
            grade: None,
            hardest: None,
            techniques: TechniqueCounts([0; Technique::VARIANTS.len()]),
            opening_moves,
        }
    }

    #[inline]
    fn record(&mut self, step: &Deduction) {
        self.techniques.0[step.technique as usize] += 1;
        if Some(step.rating) > self.rating {
            (self.rating, self.hardest) = (Some(step.rating), Some(step.technique));
            self.diamond = self.diamond.or(self.rating);
        }
        if self.pearl.is_none() && matches!(step.effect, Effect::Place { .. }) {
            self.pearl = self.rating;
        }
    }

    fn finished(self) -> Self {
        let [rating, pearl, diamond] = [self.rating, self.pearl, self.diamond]
            .map(|value| value.or(Some(Rating::from_tenths(0))));
        Self { rating, pearl, diamond, grade: rating.map(Rating::grade), ..self }
    }

    fn cut_short(self, at_least: Option<Rating>) -> Self {
        let grade = at_least.map(Rating::grade).filter(|grade| grade.highest().is_none());
        Self { rating: None, at_least, grade, hardest: None, ..self }
    }
}
