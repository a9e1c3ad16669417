//! Every step is true, every proof holds, and no shortcut changes the path.

use std::ops::ControlFlow;

use givens_core::grid::{Cell, House, Shape};
use givens_core::language::Language;
use givens_core::solve::solve;
use givens_core::testing::{disguise, random_clues, random_puzzle, rng, shapes};
use strum::VariantArray;

use super::*;
use crate::logic::board::Board;
use crate::logic::deduction::{Cause, Claim, Deduction, Inference, Proof, ProofForm, Reason};
use crate::logic::geometry::{Geometry, USUAL};
use crate::logic::ladder::{Solve, Solver, SolverEnd};

/// Checks the steps against the solution, the bounds and the rating.
pub(super) fn check(puzzle: &Grid, scale: Scale) -> Explanation {
    let (shape, budget) = (puzzle.shape(), Budget::unlimited());
    let solution = solve(puzzle, 1, &budget).unwrap().first.unwrap();
    let explanation = explain(puzzle, scale, Language::Spanish, None, &budget).unwrap();
    let mut filled = puzzle.clone();
    for step in &explanation.steps {
        let is_true = |c: &Candidate| solution.get(c.cell) == c.digit;
        assert!(step.placements.iter().all(is_true), "{puzzle:?} {step:?}");
        assert!(!step.eliminations.iter().any(is_true), "{puzzle:?} {step:?}");
        assert!(step.placements.len() + step.eliminations.len() > 0 && !step.cells.is_empty());
        assert!(step.technique.is_used(scale, shape) || puzzle.is_variant(), "{puzzle:?} {step:?}");
        assert!((step.technique.lowest()..=step.technique.highest()).contains(&step.rating));
        step.placements.iter().for_each(|placed| filled.set(placed.cell, placed.digit));
    }
    let difficulty = rated(puzzle, scale);
    let hardest = explanation.steps.iter().map(|step| step.rating).max();
    assert_eq!(explanation.solved, filled == solution);
    assert_eq!(difficulty.rating, hardest.filter(|_| explanation.solved));
    assert_eq!(difficulty.at_least, explanation.at_least);
    assert!(difficulty.rating <= Some(highest_rating(shape)) || puzzle.is_variant());
    for &technique in Technique::VARIANTS {
        let steps = explanation.steps.iter().filter(|step| step.technique == technique);
        assert_eq!(difficulty.techniques.get(technique), steps.count());
    }
    explanation
}

#[test]
fn no_step_contradicts_the_solution_of_a_disguised_example() {
    let mut rng = rng(1);
    for (Example { puzzle, .. }, &scale) in examples().zip(Scale::VARIANTS.iter().cycle()) {
        assert!(check(&disguise(&puzzle, &mut rng), scale).solved);
    }
}

#[test]
fn no_step_contradicts_the_solution_of_a_random_puzzle_of_any_shape() {
    let mut rng = rng(2);
    for shape in shapes().chain([2, 3, 6, 7].into_iter().filter_map(Shape::latin)) {
        for &scale in Scale::VARIANTS.iter().cycle().take(16) {
            check(&random_puzzle(shape, &mut rng), scale);
        }
    }
}

#[test]
fn large_grids_are_explained_up_to_the_chains() {
    let mut rng = rng(3);
    for shape in [Shape::with_side(12), Shape::latin(10)].into_iter().flatten() {
        let stuck =
            (0..20).find_map(|_| check(&random_puzzle(shape, &mut rng), Scale::Sukaku).at_least);
        assert_eq!(stuck, Some(Technique::XCycle.lowest()));
    }
    let mut largest = random_clues(Shape::with_side(25).unwrap(), 625, &mut rng);
    (0..25).for_each(|i| largest.set(Cell::new(i, i), 0));
    assert!(check(&largest, Scale::Sukaku).solved);
}

/// The steps of a puzzle, with `prepare` called before each.
pub(super) fn path<const W: usize>(
    geometry: &Geometry<W>,
    puzzle: &Grid,
    prepare: impl Fn(&mut Solver<W>),
) -> Vec<Deduction> {
    let budget = Budget::unlimited();
    let mut solver = Solver::new(geometry, puzzle, Scale::Sukaku, None, &budget);
    let mut steps = Vec::new();
    loop {
        prepare(&mut solver);
        let end = solver.run(|step, _| {
            steps.push(step.clone());
            ControlFlow::Break(())
        });
        if !matches!(end, Ok(SolverEnd::Stopped)) {
            return steps;
        }
    }
}

#[test]
fn the_9x9_solver_with_its_memory_walks_as_the_general_one_does_without() {
    for Example { puzzle, .. } in examples() {
        let plain = path(Geometry::of(Shape::CLASSIC), &puzzle, |solver| solver.forget());
        assert_eq!(path(Geometry::usual(), &puzzle, |_| {}), plain, "{puzzle}");
    }
}

#[test]
fn opening_moves_are_the_cells_that_a_plain_look_can_fill() {
    let mut rng = rng(4);
    for shape in shapes().flat_map(|shape| [shape; 4]) {
        let puzzle = random_puzzle(shape, &mut rng);
        let fits = |cell, digit| {
            let is_barred = puzzle.clues().any(|(c, d)| d == digit && shape.are_peers(c, cell));
            puzzle.get(cell) == 0 && !is_barred
        };
        let is_single = |&cell: &Cell| {
            let digits = Vec::from_iter((1..=shape.side()).filter(|&digit| fits(cell, digit)));
            let is_hidden =
                |house, digit| shape.cells_of(house).filter(|&c| fits(c, digit)).eq([cell]);
            digits.len() == 1 || shape.houses().any(|h| digits.iter().any(|&d| is_hidden(h, d)))
        };
        let singles = shape.cells().filter(is_single).count();
        assert_eq!(rated(&puzzle, Scale::Sukaku).opening_moves, singles, "{puzzle:?}");
    }
}

#[test]
fn every_link_of_every_chain_follows_from_its_premises() {
    let (budget, mut forms) = (Budget::unlimited(), Vec::new());
    for Example { puzzle, .. } in examples() {
        let mut solver = Solver::new(Geometry::usual(), &puzzle, Scale::Classic, None, &budget);
        let end = solver.run(|step, board| {
            if let Reason::Chain(proof) = &step.reason {
                check_proof(proof, board);
                forms.push(std::mem::discriminant(&proof.form));
            }
            ControlFlow::Continue(())
        });
        assert!(matches!(end, Ok(SolverEnd::Solved)));
    }
    let house = ProofForm::House(House::Row(0));
    for form in
        [ProofForm::Cycle, ProofForm::Contradiction, ProofForm::EitherWay, ProofForm::Cell, house]
    {
        assert!(forms.contains(&std::mem::discriminant(&form)), "no example has {form:?}");
    }
}

fn check_proof(proof: &Proof, board: &Board<USUAL>) {
    for chain in &proof.chains {
        assert_eq!(chain[0].cause, Cause::Assumed);
        for (index, link) in chain.iter().enumerate().skip(1) {
            let premises = Vec::from_iter(link.premises.iter().map(|&p| chain[..index][p].claim));
            assert!(follows(link, &premises, board), "{link:?} from {premises:?}");
        }
    }
    let ends = Vec::from_iter(proof.chains.iter().map(|chain| chain[chain.len() - 1].claim));
    let starts = Vec::from_iter(proof.chains.iter().map(|chain| chain[0].claim));
    let holds = match proof.form {
        ProofForm::Cycle => starts == ends,
        ProofForm::Contradiction => {
            proof.chains[0].iter().any(|link| link.claim == opposite(ends[0]))
        }
        ProofForm::EitherWay => starts == [starts[0], opposite(starts[0])],
        ProofForm::Cell => starts == group(starts[0], Cause::Cell, board),
        ProofForm::House(house) => starts == group(starts[0], Cause::House(house), board),
    };
    assert!(holds && ends.iter().all(|&end| end == ends[0]), "{proof:?}");
}

fn follows(
    &Inference { claim, cause, .. }: &Inference,
    premises: &[Claim],
    board: &Board<USUAL>,
) -> bool {
    let within = |(cells, digits): (givens_core::grid::Set<USUAL>, u32)| {
        candidates(board).filter(move |c| cells.contains(c.cell) && digits >> c.digit & 1 != 0)
    };
    if let Cause::Lock(lock) = cause {
        let (absent, removed) = lock.regions(board);
        return within(absent).map(opposite).eq(premises.iter().copied())
            && within(removed).any(|victim| opposite(victim) == claim);
    }
    let mut rivals = group(claim, cause, board);
    let size = rivals.len();
    rivals.retain(|rival| (rival.cell, rival.digit) != (claim.cell, claim.digit));
    rivals.len() < size
        && match claim.holds {
            true => rivals.into_iter().map(opposite).eq(premises.iter().copied()),
            false => rivals.contains(&premises[0]),
        }
}

/// The candidates in the cell of a claim, or those of its digit in a house.
fn group(claim: Claim, cause: Cause, board: &Board<USUAL>) -> Vec<Claim> {
    let belongs = |other: &Claim| match cause {
        Cause::House(house) => {
            other.digit == claim.digit && board.geometry.area(house).contains(other.cell)
        }
        _ => other.cell == claim.cell,
    };
    candidates(board).filter(belongs).collect()
}

fn candidates(board: &Board<USUAL>) -> impl Iterator<Item = Claim> {
    let marks = board.marks().iter().enumerate();
    marks.flat_map(|(cell, &mask)| {
        givens_core::grid::bits(mask).map(move |digit| Claim { cell, digit, holds: true })
    })
}

fn opposite(claim: Claim) -> Claim {
    Claim { holds: !claim.holds, ..claim }
}
