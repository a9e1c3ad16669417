//! The search for overlapping grids: a board for each, as for a lone puzzle. Whatever one learns about
//! a shared box, it tells the others that have that box.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::board::{Board, CELLS, Cells};
use super::deductions::Vector;
use super::solo::{filled, load, place, propagate};
use super::{SearchLimits, guess};
use crate::budget::{Budget, Timeout};
use crate::grid::{Cell, Grid, Shape, bits};
use crate::solve::Solutions;

/// The cells of the first box of a word.
const BOX: u32 = 0x1ff;

/// A box of one grid.
#[derive(Clone, Copy)]
struct BoxOf {
    grid: usize,
    band: usize,
    /// Its first bit in the words of that band.
    shift: u32,
}

/// One grid's board, and its cells with two candidates when it was last narrowed.
type Part = (Board, Cells);

/// Counts the solutions of an overlap without constraints, or returns `None` after `max_guesses`.
pub(in crate::solve) fn search_overlap(
    level: Level,
    grid: &Grid,
    limits: SearchLimits,
    budget: &Budget,
) -> Result<Option<Solutions>, Timeout> {
    dispatch!(level, simd => search(simd, grid, limits, budget))
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    grid: &Grid,
    mut limits: SearchLimits,
    budget: &Budget,
) -> Result<Option<Solutions>, Timeout> {
    let shared = shared_boxes(grid.shape());
    let mut parts: Vec<Part> = Vec::with_capacity(8);
    for digits in grid.parts() {
        parts.push((load(simd, &digits), [0; 3]));
    }
    let (count, mut found) = (parts.len(), Solutions::none());
    let (mut changed, mut failures) = ((1 << count) - 1, [0_u32; 32]);
    // The branches that are left: the boards of each, and the one of those in which a guess was denied.
    let (mut pending, mut denied) = (Vec::new(), Vec::new());
    loop {
        budget.spend(1)?;
        match settle(simd, &mut parts, changed, &shared) {
            Err(failed) => failures[failed] += 1,
            Ok(()) => match next_to_guess(&parts, &failures) {
                None => record(simd, &parts, grid, &mut found, limits.limit),
                Some(_) if limits.max_guesses == 0 => return Ok(None),
                Some(n) => {
                    limits.max_guesses -= 1;
                    let (guess, start) = (guess::choose(&parts[n].0, parts[n].1), pending.len());
                    pending.extend_from_slice(&parts);
                    guess.deny(&mut pending[start + n].0, parts[n].1);
                    denied.push(n);
                    place(simd, &mut parts[n].0, guess);
                    changed = 1 << n;
                    continue;
                }
            },
        }
        let Some(n) = denied.pop().filter(|_| found.exhaustive) else { return Ok(Some(found)) };
        parts.clear();
        parts.extend(pending.drain(pending.len() - count..));
        changed = 1 << n;
    }
}

/// Each box that two grids share, once from either side.
fn shared_boxes(shape: Shape) -> Vec<[BoxOf; 2]> {
    let of = |grid, cell: Cell| BoxOf {
        grid,
        band: usize::from(cell.row / 3),
        shift: u32::from(cell.column / 3) * 10,
    };
    let (corners, mut shared) = (Vec::from_iter(shape.grids()), Vec::with_capacity(8));
    for (a, &from) in corners.iter().enumerate() {
        for (b, &to) in corners.iter().enumerate().take(a) {
            let lines = |a: u8, b: u8| (a.max(b)..a.min(b) + 9).step_by(3);
            for row in lines(from.row, to.row) {
                for column in lines(from.column, to.column) {
                    let own = of(a, Cell::new(row - from.row, column - from.column));
                    let other = of(b, Cell::new(row - to.row, column - to.column));
                    shared.extend([[own, other], [other, own]]);
                }
            }
        }
    }
    shared
}

/// Narrows the `changed` boards, and those that this changes, or gives one that has a contradiction.
#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    parts: &mut [Part],
    mut changed: u32,
    shared: &[[BoxOf; 2]],
) -> Result<(), usize> {
    while let Some(n) = bits(changed).next().map(usize::from) {
        changed &= changed - 1;
        parts[n].1 = propagate(simd, &mut parts[n].0).ok_or(n)?;
        for &[from, to] in shared {
            if from.grid != n {
                continue;
            }
            let lost = !Vector::from_slice(simd, &parts[n].0.places[from.band]) >> from.shift & BOX;
            let settled = parts[n].0.settled[from.band] >> from.shift & BOX;
            let board = &mut parts[to.grid].0;
            let before = Vector::from_slice(simd, &board.places[to.band]);
            let after = before & !(lost << to.shift);
            after.store_slice(&mut board.places[to.band]);
            board.settled[to.band] |= settled << to.shift;
            changed |= u32::from(after.simd_ne(before).to_bitmask() != 0) << to.grid;
        }
    }
    Ok(())
}

/// The grid to guess in. The grids hardly constrain each other, so a search that guessed in an easy
/// one would meet the contradictions of a hard one again under each guess. The one that has failed most
/// goes first, and then the fullest.
#[inline(always)]
fn next_to_guess(parts: &[Part], failures: &[u32]) -> Option<usize> {
    let open = parts.iter().enumerate().filter(|(_, (board, _))| board.settled != [CELLS; 3]);
    let settled = |board: &Board| board.settled.iter().map(|cells| cells.count_ones()).sum::<u32>();
    open.max_by_key(|&(n, (board, _))| (failures[n], settled(board))).map(|(n, _)| n)
}

/// Counts the full boards as a solution, if each is one.
#[inline(always)]
fn record<S: Simd>(simd: S, parts: &[Part], grid: &Grid, found: &mut Solutions, limit: u64) {
    let mut solution = grid.clone();
    for ((board, _), starts) in parts.iter().zip(grid.shape().row_starts()) {
        let mut own = Solutions::none();
        filled(simd, board).record(&mut own, 1);
        let Some(full) = &own.first else { return };
        for (row, start) in full.digits().chunks(9).zip(starts) {
            solution.digits_mut()[start..][..9].copy_from_slice(row);
        }
    }
    if let Some(slot) = found.next_slot(limit) {
        *slot = Some(solution);
    }
}
