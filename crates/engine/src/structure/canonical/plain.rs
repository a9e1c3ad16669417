//! The form of any small grid: for each order of the columns, the best orders of the rows.
//!
//! Two lines of a band or stack that hold the same digits are twins. Swapping them changes nothing,
//! so they are kept in order and counted at the end, which makes regular grids cheap.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid, bits};

use super::transform::{Canonical, MAX_SIDE, Permutation, Transform};

/// The label of a digit that has not been read yet.
const UNSEEN: u8 = u8::MAX;

pub(super) fn canonicalize(grid: &Grid, budget: &Budget) -> Result<Canonical, Timeout> {
    let shape = grid.shape();
    let (width, height) = shape.boxes().unwrap_or((shape.side(), shape.side()));
    let rows = Axis::new(shape.side(), height, |row, i| grid.get(Cell::new(row, i)));
    let columns = Axis::new(shape.side(), width, |column, i| grid.get(Cell::new(i, column)));
    let mut best = Best { keys: [u64::MAX; MAX_SIDE], ways: 0, transform: None };
    let views = [(false, &rows, &columns), (true, &columns, &rows)];
    let square_boxes = shape.boxes().is_some() && width == height;
    for (transpose, down, across) in views.into_iter().take(1 + usize::from(square_boxes)) {
        across.each_order(&mut Permutation::new(), 0, &mut |columns| {
            let mut search = RowOrderSearch { transpose, down, columns, best: &mut best, budget };
            search.descend(&mut Permutation::new(), 0, Labels::NONE)
        })?;
    }
    let transform = best.transform.expect("some order is the best");
    let automorphisms = best.ways * rows.twin_orders() * columns.twin_orders();
    Ok(Canonical { grid: transform.apply(grid), automorphisms, transform })
}

/// The rows of a grid, or its columns.
struct Axis {
    side: u8,
    /// How many lines make a band or stack.
    group: u8,
    lines: [[u8; MAX_SIDE]; MAX_SIDE],
    /// For each line, its twins that come before it.
    earlier_twins: [u32; MAX_SIDE],
}

impl Axis {
    fn new(side: u8, group: u8, digit: impl Fn(u8, u8) -> u8) -> Self {
        let mut lines = [[0; MAX_SIDE]; MAX_SIDE];
        let mut earlier_twins = [0; MAX_SIDE];
        for line in 0..side {
            let at = usize::from(line);
            (0..side).for_each(|i| lines[at][usize::from(i)] = digit(line, i));
            let earlier = usize::from(line - line % group)..at;
            earlier_twins[at] = earlier.filter(|&i| lines[i] == lines[at]).map(|i| 1 << i).sum();
        }
        Self { side, group, lines, earlier_twins }
    }

    /// The lines that may follow `order`, whose lines are the bits of `taken`.
    fn next(&self, order: &[u8], taken: u32) -> impl Iterator<Item = u8> + use<'_> {
        let group = |line: u8| ((1 << self.group) - 1) << (line - line % self.group);
        let begun = order.last().map_or(0, |&last| group(last) & !taken);
        let open = if begun == 0 { ((1 << self.side) - 1) & !taken } else { begun };
        bits(open).filter(move |&line| self.earlier_twins[usize::from(line)] & !taken == 0)
    }

    fn each_order(
        &self,
        order: &mut Permutation,
        taken: u32,
        visit: &mut impl FnMut(&[u8]) -> Result<(), Timeout>,
    ) -> Result<(), Timeout> {
        if order.len() == usize::from(self.side) {
            return visit(order);
        }
        for line in self.next(order, taken) {
            order.push(line);
            self.each_order(order, taken | 1 << line, visit)?;
            order.pop();
        }
        Ok(())
    }

    /// In how many ways twins can change places.
    fn twin_orders(&self) -> u64 {
        self.earlier_twins.iter().map(|twins| u64::from(twins.count_ones()) + 1).product()
    }
}

/// Digits renamed in the order in which they are read.
#[derive(Clone, Copy)]
struct Labels {
    of: [u8; MAX_SIDE + 1],
    last: u8,
}

impl Labels {
    const NONE: Self = {
        let mut of = [UNSEEN; MAX_SIDE + 1];
        of[0] = 0;
        Self { of, last: 0 }
    };

    fn read(&mut self, digit: u8) -> u8 {
        let label = &mut self.of[usize::from(digit)];
        if *label == UNSEEN {
            self.last += 1;
            *label = self.last;
        }
        *label
    }
}

/// The smallest reading so far.
struct Best {
    /// Each row's labels as a number, one hexadecimal digit to a cell.
    keys: [u64; MAX_SIDE],
    /// How many orders give it.
    ways: u64,
    transform: Option<Transform>,
}

/// A search for the rows, once the columns are in order.
struct RowOrderSearch<'a> {
    transpose: bool,
    down: &'a Axis,
    columns: &'a [u8],
    best: &'a mut Best,
    budget: &'a Budget,
}

impl RowOrderSearch<'_> {
    fn descend(
        &mut self,
        rows: &mut Permutation,
        taken: u32,
        labels: Labels,
    ) -> Result<(), Timeout> {
        let depth = rows.len();
        if depth == self.columns.len() {
            self.best.ways += 1;
            let transform = || Transform::new(self.transpose, rows, self.columns, &labels.of[1..]);
            self.best.transform.get_or_insert_with(transform);
            return Ok(());
        }
        self.budget.spend(u32::from(depth.is_multiple_of(4)))?;
        for row in self.down.next(rows, taken) {
            let (line, mut labels) = (&self.down.lines[usize::from(row)], labels);
            let cells = self.columns.iter().map(|&column| labels.read(line[usize::from(column)]));
            let key = cells.fold(0, |key, label| key << 4 | u64::from(label));
            if key < self.best.keys[depth] {
                self.best.keys[depth] = key;
                self.best.keys[depth + 1..].fill(u64::MAX);
                (self.best.ways, self.best.transform) = (0, None);
            }
            if key == self.best.keys[depth] {
                rows.push(row);
                self.descend(rows, taken | 1 << row, labels)?;
                rows.pop();
            }
        }
        Ok(())
    }
}
