//! The number of inequivalent grids. By Burnside's lemma it is the mean, over all moves of cells, of
//! the number of grids that the move fixes, when grids that differ only by relabelling count as one.
//!
//! Without its labels, a grid is a partition of the cells into *templates*, each the places of one
//! digit. A move fixes it if it permutes those templates, that is, if the grid is made of *pieces*:
//! whole cycles of templates under the move. Counting fixed grids is then counting exact covers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{House, Shape};
use rayon::prelude::*;

use super::bands;
use super::columns::ColumnContents;
use super::group::{Cells, Class, Move, conjugacy_classes};
use super::permutation::{classes, factorial, orbit};

/// Called with the share of the work that is done, from 0 to 1.
pub(super) type ProgressFn<'a> = &'a (dyn Fn(f64) + Sync);

/// The cells that a piece covers, and how many pieces cover just those.
type Piece = (Cells, u64);

pub(super) fn count_inequivalent(
    shape: Shape,
    budget: &Budget,
    progress: ProgressFn,
) -> Result<u128, Timeout> {
    let (classes, templates) = (conjugacy_classes(shape), templates(shape));
    let order: usize = classes.iter().map(|class| class.size).sum();
    // A mutex, not an atomic, so that `progress` is called with rising values.
    let done = Mutex::new(0.0);
    let fixed = classes.par_iter().map_with(budget.clone(), |budget, class| {
        let fixed = if shape == Shape::CLASSIC && class.example.is_identity() {
            // The identity fixes every grid, and those are far too many to enumerate.
            ColumnContents::new(&bands::sorted(budget)?, budget)?.grids(budget)? / factorial(9)
        } else {
            count_fixed(shape, class, &templates, budget)?.into()
        };
        if let Ok(mut done) = done.lock() {
            *done += 1.0;
            progress(*done / classes.len() as f64);
        }
        Ok(fixed * class.size as u128)
    });
    let sum = fixed.sum::<Result<u128, Timeout>>()?;
    assert!(sum.is_multiple_of(order as u128), "a count of orbits is a whole number");
    Ok(sum / order as u128)
}

/// Every way to place one digit once in each house.
fn templates(shape: Shape) -> Vec<Cells> {
    let mut templates: Vec<Cells> = vec![0];
    for row in 0..shape.side() {
        let mut longer = Vec::new();
        for cell in shape.cells_of(House::Row(row)) {
            let peers = shape.cells().filter(|&other| shape.are_peers(cell, other));
            let peers: Cells = peers.map(|peer| 1 << shape.index(peer)).sum();
            let clear = templates.iter().filter(|&template| template & peers == 0);
            longer.extend(clear.map(|template| template | 1 << shape.index(cell)));
        }
        templates = longer;
    }
    templates
}

/// The grids without labels that a move of `class` fixes.
///
/// Pieces that a commuting move exchanges lie in equally many covers, so only one of each orbit is
/// tried. That counts a cover once for each of its pieces. Weighting a piece by its cells makes it
/// once for each cell of the grid, which is divided out at the end.
fn count_fixed(
    shape: Shape,
    class: &Class,
    templates: &[Cells],
    budget: &Budget,
) -> Result<u64, Timeout> {
    let mut pieces = BTreeMap::new();
    for some in templates.chunks(1024) {
        budget.spend(32)?;
        some.iter()
            .filter_map(|&template| cycle(template, &class.example))
            .for_each(|cells| *pieces.entry(cells).or_insert(0) += 1);
    }
    let pieces: Vec<Piece> = pieces.into_iter().collect();
    let grid = Cells::MAX >> (Cells::BITS as usize - shape.area());
    if !can_cover(grid, &pieces) {
        return Ok(0);
    }
    let kinds = classes(&pieces, |&(cells, copies)| {
        let kind = orbit(cells, &class.commuting, |&cells, other| other.apply(cells));
        budget.spend(kind.len() as u32)?;
        Ok(kind.into_iter().map(move |cells| (cells, copies)))
    })?;
    let mut meetings = 0;
    for (piece @ (cells, _), alike) in kinds {
        meetings += alike as u64
            * u64::from(cells.count_ones())
            * covers_with(piece, grid, &pieces, budget)?;
    }
    Ok(meetings / shape.area() as u64)
}

/// The cells of the templates that `step` leads through from `first` and back, if none overlap. So
/// that a cycle counts once, `first` must also be its least template.
fn cycle(first: Cells, step: &Move) -> Option<Cells> {
    let (mut cells, mut next) = (first, step.apply(first));
    while next != first {
        if next < first || next & cells != 0 {
            return None;
        }
        cells |= next;
        next = step.apply(next);
    }
    Some(cells)
}

fn can_cover(cells: Cells, pieces: &[Piece]) -> bool {
    pieces.iter().fold(0, |union, (piece, _)| union | piece) == cells
}

/// The exact covers of `cells` by `pieces` that use a given one.
fn covers_with(
    (used, copies): Piece,
    cells: Cells,
    pieces: &[Piece],
    budget: &Budget,
) -> Result<u64, Timeout> {
    let rest = cells & !used;
    if rest == 0 {
        return Ok(copies);
    }
    budget.spend(1 + pieces.len() as u32 / 1024)?;
    let fitting: Vec<Piece> =
        pieces.iter().copied().filter(|(piece, _)| piece & used == 0).collect();
    if !can_cover(rest, &fitting) {
        return Ok(0);
    }
    // Pieces are in numerical order, so those that hold the last open cell come last.
    let (others, last) =
        fitting.split_at(fitting.partition_point(|(piece, _)| piece.ilog2() < rest.ilog2()));
    let covers = last.iter().map(|&piece| covers_with(piece, rest, others, budget));
    Ok(copies * covers.sum::<Result<u64, Timeout>>()?)
}
