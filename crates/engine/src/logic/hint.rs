//! A hint for a player: what is wrong so far, or else the way to the next digit.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Grid, Progress, Subject};
use givens_core::solve::unique_solution;
use serde::Serialize;

use super::explanation::{Candidate, Explanation, Step, trace};
use super::geometry::require_ratable;
use super::scale::{Rating, Scale};
use super::wording::SentenceStyle;
use crate::sort::sort_by_rank;

/// What a player should do next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Hint {
    /// What contradicts the solution, in reading order. If there is any, there are no steps.
    pub mistakes: Vec<Mistake>,
    /// The steps from the player's position. The last one writes `next`, unless there is `at_least`.
    pub steps: Vec<Step>,
    /// The digit to write. Left out where there are mistakes, or the grid is full.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub next: Option<Candidate>,
    /// Whether the grid is full and right once the steps are taken.
    pub solved: bool,
    /// Where no known technique reaches a digit, a value that the missing step reaches. `next` is
    /// then taken from the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub at_least: Option<Rating>,
}

/// A digit that was wrongly written or wrongly struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Mistake {
    /// Where it is.
    pub cell: Cell,
    /// The wrong digit of an `entry`, or the true digit that a `candidate` mistake has struck.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 25))]
    pub digit: u8,
    /// What the player did.
    pub kind: MistakeKind,
}

/// `entry` is a wrong digit in a cell, and `candidate` pencil marks that lack the true digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    Entry,
    Candidate,
}

/// The hint for a player who has made `progress` with a puzzle, which must have one solution.
pub fn hint(
    puzzle: &Grid,
    progress: &Progress,
    scale: Scale,
    style: SentenceStyle,
    budget: &Budget,
) -> Result<Hint, CaseError> {
    require_ratable(puzzle, Subject::Hinting)?;
    let solution = unique_solution(puzzle, budget)?;
    let mut position = puzzle.clone();
    for (cell, digit) in progress.entries.iter().flat_map(Grid::clues) {
        position.set(cell, digit);
    }
    // Marks that are left under a digit no longer say anything.
    let marks = progress.marks.iter().filter(|&&(cell, _)| position.get(cell) == 0);
    let struck: Vec<Candidate> = marks
        .flat_map(|&(cell, marks)| {
            let digits = 1..=puzzle.shape().side();
            let absent = digits.filter(move |digit| marks >> (digit - 1) & 1 == 0);
            absent.map(move |digit| Candidate { cell, digit })
        })
        .collect();

    let mistakes = mistakes(&position, &struck, &solution);
    if !mistakes.is_empty() {
        return Ok(Hint { mistakes, ..Hint::default() });
    }
    let placement = |steps: &[Step]| steps.last()?.placements.first().copied();
    let Explanation { steps, solved, at_least } =
        trace(&position, &struck, scale, style, &|steps| placement(steps).is_some(), budget)?;
    let next = placement(&steps).or_else(|| {
        let cell = narrowest_cell(&position, &struck, &steps)?;
        Some(Candidate { cell, digit: solution.get(cell) })
    });
    Ok(Hint { mistakes, steps, next, solved, at_least })
}

fn mistakes(position: &Grid, struck: &[Candidate], solution: &Grid) -> Vec<Mistake> {
    let written = position.clues().filter(|&(cell, digit)| digit != solution.get(cell));
    let written = written.map(|(cell, digit)| Mistake { cell, digit, kind: MistakeKind::Entry });
    let lost = struck.iter().filter(|candidate| candidate.digit == solution.get(candidate.cell));
    let lost = lost.map(|&Candidate { cell, digit }| Mistake {
        cell,
        digit,
        kind: MistakeKind::Candidate,
    });
    let mut mistakes: Vec<Mistake> = written.chain(lost).collect();
    sort_by_rank(&mut mistakes, |mistake| position.shape().index(mistake.cell));
    mistakes
}

/// The empty cell with the fewest candidates after `steps`, whose digit gives the least away.
fn narrowest_cell(position: &Grid, struck: &[Candidate], steps: &[Step]) -> Option<Cell> {
    let shape = position.shape();
    let mut removed = vec![0_u32; shape.area()];
    for candidate in struck.iter().chain(steps.iter().flat_map(|step| &step.eliminations)) {
        removed[shape.index(candidate.cell)] |= 1 << candidate.digit;
    }
    shape.cells().filter(|&cell| position.get(cell) == 0).min_by_key(|&cell| {
        let removed = removed[shape.index(cell)];
        position.free_digits(cell).filter(|digit| removed >> digit & 1 == 0).count()
    })
}
