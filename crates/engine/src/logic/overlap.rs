//! Overlapping grids, solved as a person does: one grid at a time, carrying over what is learnt
//! about a shared box.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid, Shape, bits};

use super::board::Board;
use super::deduction::{Deduction, Effect};
use super::geometry::Geometry;
use super::ladder::{NESTED_CHAINS, RUNG_COUNT, Solve, Solver, SolverEnd};
use super::patterns::singles;
use super::{Rating, Scale};

/// Evaluates `$body` with the solver that suits `$grid`.
macro_rules! with_solver {
    ($grid:expr, $scale:expr, $ceiling:expr, $budget:expr, |$solver:ident| $body:expr) => {{
        use $crate::logic::geometry::with_geometry;
        use $crate::logic::ladder::Solver;
        use $crate::logic::overlap::{OverlapSolver, rules_of_each};
        if $grid.shape().is_overlap() {
            let rules = rules_of_each($grid);
            with_geometry!(&rules, |geometry| {
                let geometry = geometry.without_swaps();
                let $solver = &mut OverlapSolver::new(&geometry, $grid, $scale, $ceiling, $budget);
                $body
            })
        } else {
            with_geometry!($grid, |geometry| {
                let $solver = &mut Solver::new(geometry, $grid, $scale, $ceiling, $budget);
                $body
            })
        }
    }};
}
pub(super) use with_solver;

/// An empty 9x9 grid with the constraints that each grid of `overlap` has.
pub(super) fn rules_of_each(overlap: &Grid) -> Grid {
    let rules = Grid::empty(Shape::CLASSIC).with_constraints(overlap.constraints().to_vec());
    rules.expect("the constraints of an overlap are those of a 9x9 grid")
}

/// A cell of one grid: the number of that, and its position in it.
type CellOf = (usize, usize);

pub(super) struct OverlapSolver<'a, const W: usize> {
    solvers: Vec<Solver<'a, W>>,
    /// Each cell that two grids share, once from either side.
    twins: Vec<[CellOf; 2]>,
}

impl<'a, const W: usize> OverlapSolver<'a, W> {
    pub(super) fn new(
        geometry: &'a Geometry<W>,
        grid: &Grid,
        scale: Scale,
        ceiling: Option<Rating>,
        budget: &'a Budget,
    ) -> Self {
        let corners = Vec::from_iter(grid.shape().grids());
        let solver = |(digits, &corner)| {
            let part = Grid::classic(digits).under_variant_of(&geometry.rules);
            let mut solver = Solver::new(geometry, &part, scale, ceiling, budget);
            solver.board.corner = Some(corner);
            solver
        };
        let mut twins = Vec::new();
        for (a, &from) in corners.iter().enumerate() {
            for (b, &to) in corners.iter().enumerate().filter(|&(b, _)| b != a) {
                for (own, cell) in Shape::CLASSIC.cells().enumerate() {
                    let other = cell.in_grid_at(from).within_grid_at(to);
                    twins.extend(other.map(|other| [(a, own), (b, Shape::CLASSIC.index(other))]));
                }
            }
        }
        let mut overlap = Self { solvers: grid.parts().zip(&corners).map(solver).collect(), twins };
        overlap.share();
        overlap
    }

    /// Gives each shared cell the digit that it has in any grid, or else the candidates that it has in all.
    fn share(&mut self) {
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for &[(a, from), (b, cell)] in &self.twins {
                let source = &self.solvers[a].board;
                let (digit, kept) = (source.position().digits[from], source.candidates(from));
                let board = &mut self.solvers[b].board;
                let lost = board.candidates(cell) & !kept;
                is_changed |= lost != 0;
                match digit.checked_sub(1) {
                    Some(digit) if lost != 0 => board.apply(&Effect::Place { cell, digit }),
                    _ => bits(lost).for_each(|digit| board.remove(cell, digit)),
                }
            }
        }
    }

    /// The easiest step in any grid, and the number of that grid. If it is out of reach, a lower bound
    /// on its rating.
    fn next_step(&mut self) -> Result<ControlFlow<Rating, (usize, Deduction)>, Timeout> {
        let easiest =
            |steps: Vec<(usize, Deduction)>| steps.into_iter().min_by_key(|(_, step)| step.rating);
        let singles = self.solvers.iter().map(|solver| singles::hidden(&solver.board));
        let singles = singles.enumerate().filter_map(|(n, step)| Some((n, step?)));
        if let Some(single) = easiest(singles.collect()) {
            return Ok(Continue(single));
        }
        for rung in 0..RUNG_COUNT {
            let mut steps = Vec::new();
            for (n, solver) in
                self.solvers.iter_mut().enumerate().filter(|(_, solver)| !solver.is_solved())
            {
                match solver.climb(rung..rung + 1)? {
                    Some(Continue(step)) => steps.push((n, step)),
                    Some(Break(at_least)) => return Ok(Break(at_least)),
                    None => {}
                }
            }
            if let Some(step) = easiest(steps) {
                return Ok(Continue(step));
            }
        }
        Ok(Break(NESTED_CHAINS))
    }
}

impl<const W: usize> Solve<W> for OverlapSolver<'_, W> {
    fn run(
        &mut self,
        mut observe: impl FnMut(&Deduction, &Board<W>) -> ControlFlow<()>,
    ) -> Result<SolverEnd, Timeout> {
        while !self.is_solved() {
            let (n, step) = match self.next_step()? {
                Continue(found) => found,
                Break(at_least) => return Ok(SolverEnd::Beyond(at_least)),
            };
            let flow = observe(&step, &self.solvers[n].board);
            self.solvers[n].board.apply(&step.effect);
            self.share();
            if flow.is_break() {
                return Ok(SolverEnd::Stopped);
            }
        }
        Ok(SolverEnd::Solved)
    }

    fn is_solved(&self) -> bool {
        self.solvers.iter().all(Solver::is_solved)
    }

    fn count_singles(&self) -> usize {
        let boards = self.solvers.iter().map(|solver| &solver.board);
        let cells =
            boards.flat_map(|board| singles::cells(board).iter().map(|cell| board.cell(cell)));
        cells.collect::<HashSet<Cell>>().len()
    }

    fn strike(&mut self, cell: Cell, digit: u8) {
        for solver in &mut self.solvers {
            if let Some(own) = solver.board.corner.and_then(|corner| cell.within_grid_at(corner)) {
                solver.strike(own, digit);
            }
        }
    }
}
