//! Explaining a puzzle step by step.

use std::ops::ControlFlow;

use givens_core::budget::{Budget, Timeout};
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Grid, Set, Subject, bits};
use givens_core::language::Language;
use givens_core::solve::unique_solution;
use serde::Serialize;

use super::board::Board;
use super::deduction::{Deduction, Effect, GuardianKind, Reason};
use super::geometry::require_ratable;
use super::ladder::{Solve, SolverEnd};
use super::markup::{Link, StepHouse, houses, links};
use super::overlap::with_solver;
use super::wording::{Narrator, SentenceStyle};
use super::{Rating, Scale, Technique};

/// The way through a puzzle, as a person would find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Whether the steps fill the grid.
    pub solved: bool,
    /// Where the next step needs more than the solver knows, a value that it reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub at_least: Option<Rating>,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The technique that makes it.
    pub technique: Technique,
    /// Its value on the scale.
    pub rating: Rating,
    /// The digits that it writes. Each also leaves the other cells of its row, column and box, and
    /// in a variant any other cell that must differ.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes.
    pub eliminations: Vec<Candidate>,
    /// The cells of its pattern, in reading order.
    pub cells: Vec<Cell>,
    /// The houses that it reasons about, in the order in which it names them.
    pub(crate) houses: Vec<StepHouse>,
    /// The links of its chains, premises first. Other patterns have none.
    pub(crate) links: Vec<Link>,
    /// The reasoning, in words that can be checked against the grid.
    pub text: String,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit, from 1.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 25))]
    pub digit: u8,
}

/// The steps by which [`rate`](super::rate) solves a puzzle, or the first `max_steps` of them.
///
/// A grid without exactly one solution is refused as `not_unique`.
pub fn explain(
    grid: &Grid,
    scale: Scale,
    language: Language,
    max_steps: Option<usize>,
    budget: &Budget,
) -> Result<Explanation, CaseError> {
    explain_in(grid, scale, SentenceStyle::new(language.into(), &[]), max_steps, budget)
}

/// [`explain`], for a reader who may know the digits by other symbols.
pub fn explain_in(
    grid: &Grid,
    scale: Scale,
    style: SentenceStyle,
    max_steps: Option<usize>,
    budget: &Budget,
) -> Result<Explanation, CaseError> {
    require_ratable(grid, Subject::Explaining)?;
    unique_solution(grid, budget)?;
    let max_steps = max_steps.unwrap_or(usize::MAX);
    Ok(trace(grid, &[], scale, style, &|steps| steps.len() >= max_steps, budget)?)
}

/// The steps from a position with one solution, in which the candidates `struck` are ruled out
/// already, until they are enough.
pub(super) fn trace(
    grid: &Grid,
    struck: &[Candidate],
    scale: Scale,
    style: SentenceStyle,
    are_enough: &dyn Fn(&[Step]) -> bool,
    budget: &Budget,
) -> Result<Explanation, Timeout> {
    with_solver!(grid, scale, None, budget, |solver| narrate(solver, struck, style, are_enough))
}

fn narrate<const W: usize>(
    solver: &mut impl Solve<W>,
    struck: &[Candidate],
    style: SentenceStyle,
    are_enough: &dyn Fn(&[Step]) -> bool,
) -> Result<Explanation, Timeout> {
    struck.iter().for_each(|candidate| solver.strike(candidate.cell, candidate.digit - 1));
    let mut steps = Vec::new();
    let observe = |deduction: &Deduction, board: &Board<W>| {
        steps.push(Step::new(deduction, board, style));
        if are_enough(&steps) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let end = if are_enough(&[]) { SolverEnd::Stopped } else { solver.run(observe)? };
    let at_least = if let SolverEnd::Beyond(rating) = end { Some(rating) } else { None };
    Ok(Explanation { steps, solved: solver.is_solved(), at_least })
}

impl Step {
    /// Describes a deduction that is yet to be applied to `board`.
    fn new<const W: usize>(deduction: &Deduction, board: &Board<W>, style: SentenceStyle) -> Self {
        let candidate = |cell, digit| Candidate { cell: board.cell(cell), digit: digit + 1 };
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        match &deduction.effect {
            &Effect::Place { cell, digit } => placements.push(candidate(cell, digit)),
            Effect::Remove(removals) => {
                for &(cell, digits) in removals {
                    eliminations.extend(bits(digits).map(|digit| candidate(cell, digit)));
                }
            }
        }
        Self {
            technique: deduction.technique,
            rating: deduction.rating,
            placements,
            eliminations,
            cells: pattern(deduction, board).iter().map(|cell| board.cell(cell)).collect(),
            houses: houses(deduction, board),
            links: links(deduction, &|cell| board.cell(cell)),
            text: Narrator::new(style, &board.geometry.rules, board.corner, board.marks())
                .tell(deduction),
        }
    }
}

/// The cells that a deduction reasons about.
fn pattern<const W: usize>(deduction: &Deduction, board: &Board<W>) -> Set<W> {
    let set = |cells: &[usize]| cells.iter().copied().collect::<Set<W>>();
    let helpers = |rule| match rule {
        GuardianKind::Naked { house, positions, .. }
        | GuardianKind::Hidden { house, positions, .. } => {
            board.geometry.cells_at(house, positions)
        }
        GuardianKind::Plain | GuardianKind::Confined { .. } => Set::EMPTY,
    };
    let placed = match deduction.effect {
        Effect::Place { cell, .. } => Set::of(cell),
        Effect::Remove(_) => Set::EMPTY,
    };
    let others = match &deduction.reason {
        Reason::FullHouse(_) | Reason::HiddenSingle(_) | Reason::NakedSingle => Set::EMPTY,
        Reason::Lock(lock) | Reason::Direct(lock, _) => lock.cells(board),
        Reason::StrongLinks { links, .. } => {
            links.iter().flat_map(|link| link.ends.concat()).collect()
        }
        Reason::Wing { pivot, pincers, .. } => set(pincers) | Set::of(*pivot),
        Reason::SetWing { cells, wing, .. } => set(cells) | Set::of(*wing),
        Reason::UniqueLoop { cells, guardians, .. } => set(cells) | helpers(guardians.rule),
        Reason::Bug(guardians) => {
            helpers(guardians.rule) | guardians.extras.iter().map(|&(cell, _)| cell).collect()
        }
        Reason::Exclusion { cells, peers } => set(cells) | set(peers),
        &Reason::Confined { house, digit } => board.places(digit) & board.geometry.area(house),
        Reason::Sum(sum) => (sum.equation.added | sum.equation.subtracted).iter().collect(),
        Reason::Chain(proof) => proof.chains.iter().flatten().map(|link| link.claim.cell).collect(),
    };
    placed | others
}
