//! The files, read back as their users' programs would read them.

mod books;
mod interiors;
mod pictures;
mod reader;
mod variants;

use givens_core::grid::{Cell, Grid, Shape};

use super::Figure;

/// A figure with a third of its cells as clues. Drawing does not need a unique solution.
fn figure(side: u8) -> Figure {
    let shape = Shape::with_side(side).or(Shape::latin(side)).unwrap();
    let (mut grid, mut solution) = (Grid::empty(shape), Grid::empty(shape));
    for cell @ Cell { row, column } in shape.cells() {
        solution.set(cell, (row + column) % side + 1);
        if (row + 2 * column) % 3 == 0 {
            grid.set(cell, solution.get(cell));
        }
    }
    Figure {
        grid,
        label: None,
        level: None,
        solution: Some(solution),
        faults: Vec::new(),
        symbols: None,
        legend: None,
    }
}

fn unanswered(side: u8) -> Figure {
    Figure { solution: None, ..figure(side) }
}

fn labelled(label: &str) -> Figure {
    Figure { label: Some(label.into()), ..figure(9) }
}
