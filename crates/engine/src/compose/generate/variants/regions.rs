//! Random jigsaw regions, made by trading cells between neighbouring boxes.

use givens_core::grid::{Grid, Set};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::neighbours::neighbours;

/// The trades that are tried, for each cell of the grid.
const TRIES_PER_CELL: usize = 12;
/// From this side, a region keeps a square of four cells, lest it become a thin tangle.
const LEAST_COMPACT_SIDE: usize = 7;

/// `grid` with connected regions in place of its boxes, unless no trade succeeded. Only cells with
/// the same digit are traded, so a full grid stays a solution, and an empty one is free.
pub(super) fn with_random_regions(grid: &Grid, rng: &mut impl Rng) -> Option<Grid> {
    let (shape, digits) = (grid.shape(), grid.digits());
    let side = usize::from(shape.side());
    let boxes: Vec<u8> = shape.cells().map(|cell| shape.box_of(cell)).collect();
    let (mut map, mut members) = (boxes.clone(), vec![Set::<4>::EMPTY; side]);
    (0..).zip(&map).for_each(|(cell, &region)| members[usize::from(region)].insert(cell));
    let enough_joints = side - 1 + usize::from(side >= LEAST_COMPACT_SIDE);
    for _ in 0..TRIES_PER_CELL * map.len() {
        let given = rng.random_range(0..map.len());
        let foreign = neighbours(given, side).filter(|&cell| map[cell] != map[given]);
        let Some(beside) = foreign.choose(rng) else { continue };
        let regions = [given, beside].map(|cell| usize::from(map[cell]));
        let may_return = |&cell: &usize| {
            digits[cell] == digits[given]
                && neighbours(cell, side).any(|other| other != given && map[other] == map[given])
        };
        let Some(taken) = members[regions[1]].iter().filter(may_return).choose(rng) else {
            continue;
        };
        let traded = [(given, taken), (taken, given)];
        let after: [Set<4>; 2] = std::array::from_fn(|n| {
            (members[regions[n]] - Set::of(traded[n].0)) | Set::of(traded[n].1)
        });
        let is_sound = |n: usize| {
            joints(after[n], side) >= enough_joints.min(joints(members[regions[n]], side))
                && is_connected(after[n], side)
        };
        if is_sound(0) && is_sound(1) {
            map.swap(given, taken);
            [members[regions[0]], members[regions[1]]] = after;
        }
    }
    let symbols: String = map.iter().map(|&region| char::from(b'A' + region)).collect();
    let jigsaw = grid.clone().with_regions(&symbols).ok()?;
    (map != boxes && jigsaw.regions().is_some()).then_some(jigsaw)
}

/// The number of edges between two of `cells`.
fn joints(cells: Set<4>, side: usize) -> usize {
    let within = |cell| neighbours(cell, side).filter(|&other| cells.contains(other)).count();
    cells.iter().map(within).sum::<usize>() / 2
}

pub(super) fn is_connected(mut cells: Set<4>, side: usize) -> bool {
    let mut frontier: Set<4> = cells.iter().take(1).collect();
    while !frontier.is_empty() {
        cells = cells - frontier;
        frontier = cells & frontier.iter().flat_map(|cell| neighbours(cell, side)).collect();
    }
    cells.is_empty()
}
