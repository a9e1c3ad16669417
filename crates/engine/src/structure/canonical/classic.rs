//! The form of a 9x9 grid, one row at a time, keeping every arrangement that is still the best.
//!
//! Columns that have been blank so far are tied: any order of them reads the same. So no order is
//! tried for them until a row tells them apart, and then it is found by sorting. Only digits read
//! for the first time can tie in such a sort, and there the arrangements multiply.
//!
//! All arrangements read alike so far, so they share which places are blank and which labels are
//! used.

use std::array::from_fn;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, bits};

use super::arrangement::{Arrangement, UNSEEN};
use super::full;
use super::lines::{Line, Lines, TURNS, load, look_up, sorted};
use super::transform::{Canonical, Transform};

/// `None` if a line holds a digit twice, which [`UNSEEN`] cannot express.
pub(super) fn canonicalize(
    level: Level,
    grid: &[u8; 81],
    budget: &Budget,
) -> Result<Option<Canonical>, Timeout> {
    let (mut best, mut blank) = (Vec::with_capacity(16), 0);
    let Some(form) = search_on(level, grid, budget, &mut best, &mut blank)? else {
        return Ok(None);
    };
    let (transpose, rows) = rows_of(&best[0]);
    Ok(Some(Canonical {
        grid: Grid::classic(form.digits),
        automorphisms: best.len() as u64 * blank_orders(blank, form.filled),
        transform: Transform::new(transpose, &rows, &best[0].columns[..9], &best[0].labels[1..10]),
    }))
}

/// The form of a full grid. `visit` gets each order of the cells that reads as it, once relabelled.
pub(in crate::structure) fn each_transform(
    level: Level,
    grid: &[u8; 81],
    budget: &Budget,
    visit: &mut impl FnMut(&[u16; 81]),
) -> Result<Option<Grid>, Timeout> {
    let mut best = Vec::with_capacity(16);
    let Some(form) = search_on(level, grid, budget, &mut best, &mut 0)? else { return Ok(None) };
    for arrangement in &best {
        let (transpose, rows) = rows_of(arrangement);
        let (down, across) = if transpose { (1, 9) } else { (9, 1) };
        let columns: [u16; 9] = from_fn(|n| u16::from(arrangement.columns[n]) * across);
        let mut cells = [0; 81];
        for (cells, row) in cells.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
            *cells = columns.map(|column| u16::from(row) * down + column);
        }
        visit(&cells);
    }
    Ok(Some(Grid::classic(form.digits)))
}

/// Whether a whole arrangement transposes, and the row that it takes for each place.
fn rows_of(arrangement: &Arrangement) -> (bool, [u8; 9]) {
    let taken = arrangement.lines;
    let transpose = taken & 31 >= 9;
    (transpose, from_fn(|n| (taken >> (40 - 5 * n) & 31) as u8 - 9 * u8::from(transpose)))
}

/// The form. Fills `best` with every arrangement that gives it, and `blank` with the blank lines.
fn search_on(
    level: Level,
    grid: &[u8; 81],
    budget: &Budget,
    best: &mut Vec<Arrangement>,
    blank: &mut u32,
) -> Result<Option<Prefix>, Timeout> {
    dispatch!(level, simd => match Lines::new(simd, grid) {
        Some(lines) => {
            *blank = lines.blank;
            search(simd, &lines, budget, best).map(Some)
        }
        None => Ok(None),
    })
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    lines: &Lines,
    budget: &Budget,
    best: &mut Vec<Arrangement>,
) -> Result<Prefix, Timeout> {
    let mut prefix = Prefix { digits: [0; 81], rows: 0, filled: 0, last_label: 0 };
    let mut spare = Vec::with_capacity(16);
    if lines.is_full && full::first_rows(simd, lines, best) {
        prefix.digits[..9].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
        (prefix.rows, prefix.filled, prefix.last_label) = (1, 0o777, 9);
    } else {
        best.push(Arrangement { next: lines.first_lines, ..Arrangement::START });
    }
    budget.spend(1)?;
    while prefix.rows < 9 {
        budget.spend(best.len() as u32 / 16)?;
        let row = prefix.least_row(simd, lines, best, &mut spare);
        prefix.accept(load(simd, row), lines, &mut spare);
        std::mem::swap(best, &mut spare);
    }
    Ok(prefix)
}

/// What the rows so far have settled.
struct Prefix {
    digits: [u8; 81],
    rows: usize,
    /// The places that have held a clue. Blank ones lead their stack, and blank stacks the row.
    filled: u32,
    last_label: u8,
}

impl Prefix {
    /// The smallest next row. Fills `after` with each line and arrangement of `before` that give
    /// it.
    #[inline(always)]
    fn least_row<S: Simd>(
        &self,
        simd: S,
        lines: &Lines,
        before: &[Arrangement],
        after: &mut Vec<Arrangement>,
    ) -> Line {
        let mut least = u128::MAX;
        for arrangement in before {
            let columns = load(simd, arrangement.columns);
            for line in bits(arrangement.next_lines(lines)) {
                let digits = look_up(lines.digits[usize::from(line)], columns);
                // A byte holds a label above its column, so that sorting moves both.
                let entries = self.sort((look_up(arrangement.labels, digits) << 4) | columns);
                let key = u128::from_be_bytes((entries >> 4).into());
                // The comparison is unpredictable, so this is branchless: every row is pushed, and
                // then truncated away if it lost.
                let kept = select_unpredictable(key < least, 0, after.len());
                after.truncate(kept);
                after
                    .push(Arrangement { columns: (entries & 15).into(), ..arrangement.with(line) });
                after.truncate(kept + usize::from(key <= least));
                least = least.min(key);
            }
        }
        least.to_be_bytes()
    }

    /// Puts tied places and tied stacks in order.
    #[inline(always)]
    fn sort<S: Simd>(&self, entries: u8x16<S>) -> u8x16<S> {
        let simd = entries.simd;
        let places = |mask: u32| fearless_simd::mask8x16::from_bitmask(simd, u64::from(mask));
        // Filled places end their stack, so as the greatest they stay where they are.
        let fixed = places(self.filled | !0o777);
        let tied = fixed.select(u8x16::splat(simd, u8::MAX), entries);
        let [low, middle, high] =
            sorted([tied, tied.swizzle_dyn(TURNS[0]), tied.swizzle_dyn(TURNS[1])]);
        let entries =
            fixed.select(entries, places(0o111).select(low, places(0o222).select(middle, high)));
        if self.filled & 0o77 != 0 {
            return entries;
        }
        let row = u128::from_be_bytes(entries.into());
        let mut stacks: [u64; 3] = from_fn(|n| {
            let stack = (row >> (104 - 24 * n)) as u64 & 0xff_ff_ff;
            u64::from(n == 2 && self.filled != 0) << 48 | (stack & 0xf0_f0_f0) << 24 | stack
        });
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            (stacks[a], stacks[b]) = (stacks[a].min(stacks[b]), stacks[a].max(stacks[b]));
        }
        let front =
            stacks.iter().fold(0, |front, &stack| front << 24 | u128::from(stack & 0xff_ff_ff));
        load(simd, (front << 56 | row & u128::MAX >> 72).to_be_bytes())
    }

    /// Appends `row`, and labels its unseen digits in each arrangement that gives it.
    #[inline(always)]
    fn accept<S: Simd>(&mut self, row: u8x16<S>, lines: &Lines, best: &mut Vec<Arrangement>) {
        let (unseen, clues) = (row.simd_eq(UNSEEN).to_bitmask(), row.simd_ne(0).to_bitmask());
        let (simd, mut row) = (row.simd, Line::from(row));
        if unseen != 0 {
            branch(&row, unseen as u32 & !self.filled, self.filled, best);
            for label in &mut row[..9] {
                self.last_label += u8::from(*label == UNSEEN);
                *label = select_unpredictable(*label == UNSEEN, self.last_label, *label);
            }
            for arrangement in best {
                let line = lines.digits[arrangement.lines as usize & 31];
                let digits = Line::from(look_up(line, load(simd, arrangement.columns)));
                (0..9).for_each(|place| {
                    arrangement.labels[usize::from(digits[place] & 15)] = row[place]
                });
            }
        }
        self.digits[9 * self.rows..][..9].copy_from_slice(&row[..9]);
        self.rows += 1;
        self.filled |= clues as u32;
    }
}

/// Adds the other orders of the places and stacks that `row` fills but does not tell apart.
///
/// `tied` are the places whose first clue is an unseen digit. Swapping each of a run with every
/// earlier one in turn gives all the orders of the run.
#[inline(always)]
fn branch(row: &Line, tied: u32, filled: u32, arrangements: &mut Vec<Arrangement>) {
    for place in bits(tied & tied << 1 & 0o666).map(usize::from) {
        let run = if place % 3 == 2 && tied >> (place - 2) & 1 != 0 { 2 } else { 1 };
        swap_with_earlier::<1>(place, run, arrangements);
    }
    if filled & 0o77 == 0 {
        let stacks = row.as_chunks::<3>().0;
        for n in (1..3).filter(|&n| filled >> (3 * n) & 7 == 0 && stacks[n] != [0; 3]) {
            let run = stacks[..n].iter().filter(|&stack| *stack == stacks[n]).count();
            swap_with_earlier::<3>(n, run, arrangements);
        }
    }
}

/// Adds copies in which group `n` of `WIDTH` places has swapped with each of the `run` before it.
fn swap_with_earlier<const WIDTH: usize>(n: usize, run: usize, all: &mut Vec<Arrangement>) {
    let count = all.len();
    for earlier in n - run..n {
        for i in 0..count {
            let mut copy = all[i];
            copy.columns.as_chunks_mut::<WIDTH>().0.swap(earlier, n);
            all.push(copy);
        }
    }
}

/// The orders that were never tried because they read alike: those of the blank lines in each band
/// and stack, and of the blank stacks.
fn blank_orders(blank_lines: u32, filled: u32) -> u64 {
    const ORDERS: [u64; 8] = [1, 1, 1, 2, 1, 2, 2, 6];
    let blank_stacks: usize = (0..3).map(|n| usize::from(filled >> (3 * n) & 7 == 0) << n).sum();
    let within = (0..6).map(|n| ORDERS[blank_lines as usize >> (3 * n) & 7]);
    within.product::<u64>() * ORDERS[blank_stacks]
}
