//! The full grid that a variant starts from, with its regions and marks.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Constraint, Grid, VariantKind};
use givens_core::solve::solve;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::regions;
use crate::compose::generate::work_unit::WorkUnit;

/// Up to this side, random regions can usually be filled, and quickly.
const MAX_FREE_JIGSAW_SIDE: u8 = 9;

/// A random full grid with every rule of the order but its cages, unless this try finds none.
pub(in crate::compose::generate) fn full_grid(
    unit: &mut WorkUnit,
) -> Result<Option<Grid>, Timeout> {
    unit.count_try()?;
    let (order, rules) = (unit.plan.order, &unit.plan.empty);
    let is_jigsaw = order.has(VariantKind::Jigsaw);
    let is_hard_to_fill = rules.is_variant() || order.shape.side() > MAX_FREE_JIGSAW_SIDE;
    let full = if is_jigsaw && !(is_hard_to_fill && rules.has_boxes()) {
        let Some(jigsaw) = regions::with_random_regions(rules, &mut unit.rng) else {
            return Ok(None);
        };
        fill(&jigsaw, unit)?
    } else if is_jigsaw {
        fill(rules, unit)?.and_then(|full| regions::with_random_regions(&full, &mut unit.rng))
    } else {
        fill(rules, unit)?
    };
    let is_marked = order.has(VariantKind::OddEven);
    Ok(full.map(|full| if is_marked { with_random_marks(full, unit) } else { full }))
}

/// Solves an empty grid from a few random clues, if that takes no long search.
fn fill(empty: &Grid, unit: &mut WorkUnit) -> Result<Option<Grid>, Timeout> {
    let (shape, mut start) = (empty.shape(), empty.clone());
    for _ in 0..usize::from(shape.side()) * shape.grids().count() {
        let cell = shape.cell(unit.rng.random_range(0..shape.area()));
        let digit = start.free_digits(cell).choose(&mut unit.rng);
        start.set(cell, digit.unwrap_or(0));
    }
    let steps = shape.area().pow(2) / 8 + 256;
    unit.tester.budget.spend(steps as u32)?;
    let found = solve(&start, 1, &Budget::of_steps(steps as i64));
    let Some(mut full) = found.ok().and_then(|solutions| solutions.first) else { return Ok(None) };
    // The solver tries low digits first. Relabelling at random removes that bias.
    let mut labels: Vec<u8> = (1..=shape.side()).collect();
    labels.shuffle(&mut unit.rng);
    full.digits_mut().iter_mut().for_each(|digit| *digit = labels[usize::from(*digit) - 1]);
    Ok(Some(full))
}

/// Marks a third of the cells as odd or even, in a pattern with the symmetry of the clues.
fn with_random_marks(full: Grid, unit: &mut WorkUnit) -> Grid {
    let orbits = &unit.plan.orbits;
    let marked = orbits.iter().sample(&mut unit.rng, orbits.len().div_ceil(3));
    let mut cells: Vec<Cell> = marked.into_iter().flat_map(|orbit| orbit.to_vec()).collect();
    cells.sort_unstable();
    let (odd, even) = cells.into_iter().partition(|&cell| full.get(cell) % 2 == 1);
    let marks = [Constraint::Odd { cells: odd }, Constraint::Even { cells: even }];
    let marks = marks.into_iter().filter(|mark| !mark.cells().is_empty());
    full.with_constraints(marks).expect("the marks lie on the grid")
}
