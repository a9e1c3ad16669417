//! Making a killer: cages are laid at random, and then changed where the puzzle is at fault.
//!
//! Where two solutions differ, they are laid anew. Where the techniques that the order allows come
//! to a halt, a cage is broken up. If the puzzle is too easy, some are joined.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Grid;
use givens_core::solve::solve;
use rand::seq::{IndexedRandom, SliceRandom};

use super::cages::Cages;
use super::full_grid::full_grid;
use crate::compose::cells::copy;
use crate::compose::generate::work_unit::{Acceptance, WorkUnit};
use crate::logic::{Grade, Rating, rate_with_blanks};

/// The changes after which a full grid is given up, for each row that it has.
const CHANGES_PER_ROW: usize = 12;
/// The solver steps after which a killer is taken to be too hard for a person, for each cell. A
/// long search is slower than the rating, which would only say the same.
const STEPS_PER_CELL: i64 = 8;
/// An order without a highest rating gets one that lies this many tenths above its lowest, or above
/// that of `diabolical`. That stops short of the chains, which are slow and make no better killer.
const USUAL_RANGE: u16 = 14;

/// A puzzle that is too easy has one more pair of cages joined for every so many tenths.
const TENTHS_PER_JOIN: u16 = 24;

/// The sizes that cages try to grow to, by the grade of the lowest rating that is asked for.
fn cage_sizes(grade: Option<Grade>) -> &'static [usize] {
    match grade {
        Some(Grade::Easy) => &[2],
        Some(Grade::Medium) | None => &[2, 2, 2, 3, 3],
        Some(Grade::Hard) => &[2, 2, 3, 3, 4],
        Some(Grade::Diabolical) => &[2, 3, 3, 4, 4],
    }
}

/// Changes the cages of one full grid until the puzzle is accepted or given up.
pub(in crate::compose::generate) fn make_killer(unit: &mut WorkUnit) -> Result<(), Timeout> {
    let Some(full) = full_grid(unit)? else { return Ok(()) };
    let (plan, budget, shape) = (unit.plan, unit.tester.budget, full.shape());
    let ceiling = plan.ceiling.unwrap_or_else(|| {
        let floor = plan.floor.max(Grade::Diabolical.lowest());
        Rating::from_tenths(floor.tenths() + USUAL_RANGE)
    });
    let grade = plan.order.needs_rating().then(|| plan.floor.grade());
    let allows_singles = ceiling.grade() == Grade::Easy || shape.side() < 6;
    let sizes = cage_sizes(grade.filter(|&grade| grade > Grade::Easy || allows_singles));
    let (clues, mut cages) = (fewest_clues(&full, unit), Cages::new(&full, sizes, &mut unit.rng));
    let steps = STEPS_PER_CELL * shape.area().max(81) as i64;
    for _ in 0..CHANGES_PER_ROW * usize::from(shape.side()) {
        unit.count_try()?;
        if cages.singles() > usize::from(shape.side()) {
            break;
        }
        let puzzle = clues.clone().with_constraints(cages.constraints());
        let puzzle = puzzle.expect("the cages lie on the grid");
        budget.poll()?;
        let Ok(solutions) = solve(&puzzle, 2, &Budget::of_steps(steps)) else {
            cages.ease(&Vec::from_iter(shape.cells()), false, &mut unit.rng);
            continue;
        };
        if let Some(&cell) = solutions.differences().choose(&mut unit.rng) {
            cages.rework(cell, sizes, &mut unit.rng);
            continue;
        }
        let rate = || rate_with_blanks(&puzzle, plan.order.rules.scale, Some(ceiling), budget);
        let (difficulty, blanks) = grade.map(|_| rate()).transpose()?.unzip();
        if let Some(blanks) = blanks.filter(|blanks| !blanks.is_empty()) {
            cages.ease(&blanks, allows_singles, &mut unit.rng);
            continue;
        }
        let rating = difficulty.as_ref().and_then(|difficulty| difficulty.rating);
        let solution = full.clone().under_variant_of(&puzzle);
        if unit.submit_rated(&puzzle, &solution, difficulty)? == Acceptance::Accepted {
            break;
        }
        let lacking = plan.floor.tenths().saturating_sub(rating.map_or(0, Rating::tenths));
        cages.harden(1 + usize::from(lacking / TENTHS_PER_JOIN), &mut unit.rng);
    }
    Ok(())
}

/// As few of the digits of `full` as the rules allow, which is usually none.
fn fewest_clues(full: &Grid, unit: &mut WorkUnit) -> Grid {
    let (mut clues, wanted) = (full.without_clues(), &unit.plan.clues);
    let mut orbits = Vec::from_iter(unit.plan.orbits.iter().filter(|_| *wanted.start() > 0));
    orbits.shuffle(&mut unit.rng);
    for orbit in orbits {
        let count = clues.clue_count();
        if count < *wanted.start() && count + orbit.len() <= *wanted.end() {
            copy(&mut clues, orbit, full);
        }
    }
    clues
}
