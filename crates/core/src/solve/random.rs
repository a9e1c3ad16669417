//! Random full grids, the same for a seed on every machine.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::{solve, solve_all};
use crate::budget::{Budget, Timeout};
use crate::grid::{Grid, House, Shape};

/// A random full grid: boxes that share no line are filled freely, and the solver does the rest.
///
/// Grids are not equally likely.
pub fn random_solution(shape: Shape, rng: &mut impl Rng, budget: &Budget) -> Result<Grid, Timeout> {
    loop {
        budget.spend(1)?;
        if let Some(solution) = solve(&free_boxes(shape, rng), 1, budget)?.first {
            return Ok(solution);
        }
    }
}

/// `count` random full grids, made as one batch and more varied than those of [`random_solution`].
pub fn random_solutions(
    shape: Shape,
    count: usize,
    rng: &mut impl Rng,
    budget: &Budget,
) -> Result<Vec<Grid>, Timeout> {
    let mut grids = Vec::with_capacity(count);
    while grids.len() < count {
        budget.spend(1)?;
        let starts: Vec<Grid> = (grids.len()..count).map(|_| start(shape, rng)).collect();
        for result in solve_all(&starts, 1, budget) {
            grids.extend(result?.first);
        }
    }
    // The solver tries low digits first. Relabelling at random removes that bias.
    let mut labels: Vec<u8> = (0..=shape.side()).collect();
    let mut digits = Vec::new();
    let relabel = |grid: &Grid| {
        labels[1..].shuffle(rng);
        digits.clear();
        digits.extend(grid.digits().iter().map(|&digit| labels[usize::from(digit)]));
        Grid::from_digits(shape, &digits)
    };
    Ok(grids.iter().filter_map(relabel).collect())
}

/// Random digits in boxes that share no line, or in the first row of a Latin square.
fn free_boxes(shape: Shape, rng: &mut impl Rng) -> Grid {
    let (width, height) = shape.boxes().unwrap_or((shape.side(), 1));
    let mut digits: [u8; Shape::MAX_SIDE as usize] = std::array::from_fn(|n| n as u8 + 1);
    let digits = &mut digits[..usize::from(shape.side())];
    let mut grid = Grid::empty(shape);
    let corner = shape.cell(0);
    for n in 0..width.min(height) {
        digits.shuffle(rng);
        let cells = shape.cells_of(House::Box(n * height + n));
        cells.zip(&*digits).for_each(|(cell, &digit)| grid.set(cell.in_grid_at(corner), digit));
    }
    grid
}

/// Random clues that usually have a solution. Shapes with fewer than three independent boxes get
/// extra clues in random cells, or their grids would vary too little.
fn start(shape: Shape, rng: &mut impl Rng) -> Grid {
    let mut grid = free_boxes(shape, rng);
    if shape.boxes().is_none_or(|(width, height)| width.min(height) < 3) {
        for _ in 0..shape.side() {
            let cell = shape.cell(rng.random_range(0..shape.area()));
            let digit = rng.random_range(1..=shape.side());
            if !grid
                .clues()
                .any(|clue| clue.0 == cell || clue.1 == digit && shape.are_peers(clue.0, cell))
            {
                grid.set(cell, digit);
            }
        }
    }
    grid
}
