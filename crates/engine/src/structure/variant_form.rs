//! A variant, whatever the order of its constraints and however it is turned or relabelled.
//!
//! Each rule becomes a *key*, a hash of its kind, its number and its cells. Rules that say the same
//! have the same key: a sign `>` and a thermometer of two cells, or a cage and a `region`.

use givens_core::grid::{Cell, Constraint, ConstraintKind, Grid};

use super::disguise::relabel;

/// One way to look at a grid: turned or mirrored, and perhaps with its digits in reverse order.
#[derive(Clone, Copy)]
pub(super) struct View {
    side: u8,
    /// The rows and the columns, which only in an overlap are more than the side.
    extent: [u8; 2],
    /// Its bits mirror the rows, mirror the columns, and exchange the two.
    turn: u8,
    /// Whether 1 stands for the highest digit, and so on down.
    is_reversed: bool,
}

/// The digits that a relabelling may exchange without touching a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Freedom {
    None,
    WithinParity,
    Any,
}

/// The views under which `grid` is the same puzzle, each with `digits` as it shows them, relabelled
/// in the order of their first appearance as far as the rules allow.
pub(super) fn readings<'a>(
    grid: &Grid,
    digits: &'a [u8],
) -> impl Iterator<Item = (View, Vec<u8>)> + use<'a> {
    use ConstraintKind::*;
    let (shape, upright) = (grid.shape(), View::upright(grid));
    let kinds = grid.constraints().iter().map(|own| match own {
        Constraint::Cage { sum: None, .. } => Region,
        _ => own.kind(),
    });
    let freedom = |kind| match kind {
        X | Diagonal | Antidiagonal | Windoku | Disjoint | AntiKnight | AntiKing => Freedom::Any,
        Region | Palindrome => Freedom::Any,
        Odd | Even => Freedom::WithinParity,
        _ => Freedom::None,
    };
    let freedom = kinds.clone().map(freedom).min().unwrap_or(Freedom::Any);
    // Reversed, a cage has another sum and a thermometer runs backwards, but these have no image.
    let is_lopsided =
        |kind| matches!(kind, BlackDot | AllBlackDots | SumV | AllXv | Arrow | Sandwich);
    let may_reverse = freedom != Freedom::Any && !kinds.clone().any(is_lopsided);
    (0..8 << u8::from(may_reverse)).map(move |number| {
        let view = View { turn: number % 8, is_reversed: number >= 8, ..upright };
        let mut shown = vec![0; view.extent.into_iter().map(usize::from).product()];
        for (cell, &digit) in shape.cells().zip(digits).filter(|&(_, &digit)| digit > 0) {
            shown[view.place(cell)] = view.digit(digit);
        }
        if freedom != Freedom::None {
            relabel(&mut shown, freedom == Freedom::WithinParity);
        }
        (view, shown)
    })
}

/// Bytes that are the same for all disguises of `grid`.
pub(super) fn variant_form(grid: &Grid) -> Vec<u8> {
    let readings: Vec<_> = readings(grid, grid.digits()).collect();
    let least = readings.iter().map(|(_, digits)| digits).min().expect("there are eight views");
    let views = readings.iter().filter(|(_, digits)| digits == least);
    let keys = views.map(|(view, _)| view.all_keys(grid)).min().unwrap_or_default();
    least.iter().copied().chain(keys.into_iter().flat_map(u64::to_le_bytes)).collect()
}

/// The keys of all the rules of `grid` as it stands, in order. Its boxes are among them.
pub fn constraint_keys(grid: &Grid) -> Vec<u64> {
    View::upright(grid).all_keys(grid)
}

/// The constraints of `grid` that are not among the rules of `other`.
pub fn stray_constraints(grid: &Grid, other: &Grid) -> Vec<Constraint> {
    let (view, known) = (View::upright(grid), constraint_keys(other));
    let is_stray = |constraint: &&Constraint| {
        let mut keys = Vec::new();
        view.add_keys(constraint, &mut keys);
        keys.iter().any(|key| known.binary_search(key).is_err())
    };
    grid.constraints().iter().filter(is_stray).cloned().collect()
}

/// The finaliser of SplitMix64.
fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl View {
    fn upright(grid: &Grid) -> Self {
        let shape = grid.shape();
        Self {
            side: shape.side(),
            extent: [shape.height(), shape.width()],
            turn: 0,
            is_reversed: false,
        }
    }

    /// Where `cell` is seen, in reading order.
    pub(super) fn place(self, cell: Cell) -> usize {
        let [height, width] = self.extent.map(usize::from);
        let line = |line: u8, count: usize, bit: u8| match self.turn & bit {
            0 => usize::from(line),
            _ => count - 1 - usize::from(line),
        };
        let (row, column) = (line(cell.row, height, 1), line(cell.column, width, 2));
        if self.turn & 4 == 0 { row * width + column } else { column * height + row }
    }

    fn digit(self, digit: u8) -> u8 {
        if self.is_reversed { self.side + 1 - digit } else { digit }
    }

    /// The key of a rule. The order of its first `ranked` cells matters, and that of the rest does not.
    fn key(
        self,
        kind: ConstraintKind,
        number: u64,
        cells: impl Iterator<Item = Cell>,
        ranked: usize,
    ) -> u64 {
        let of_cell = |(rank, cell): (usize, Cell)| {
            mix((rank.min(ranked) << 16 | self.place(cell)) as u64 + 1)
        };
        let start = mix(number << 8 | kind as u64).rotate_left(17);
        mix(cells.enumerate().map(of_cell).fold(start, u64::wrapping_add))
    }

    fn all_keys(self, grid: &Grid) -> Vec<u64> {
        let (shape, mut keys) = (grid.shape(), self.mark_keys(grid));
        // One grid has the same rows and columns as any other.
        let lines = if shape.is_overlap() { 0 } else { 2 * usize::from(self.side) };
        for house in grid.geometry().houses().skip(lines) {
            let cells = house.iter().map(|&index| shape.cell(index.into()));
            keys.push(self.key(ConstraintKind::Region, 0, cells, 0));
        }
        let everywhere = grid.constraints().iter().filter(|own| own.cells().is_empty());
        everywhere.for_each(|constraint| self.add_keys(constraint, &mut keys));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The keys of what is printed on single cells, edges, lines and cages.
    pub(super) fn mark_keys(self, grid: &Grid) -> Vec<u64> {
        let mut keys = Vec::with_capacity(grid.constraints().len() + 16);
        let marks = grid.constraints().iter().filter(|own| !own.cells().is_empty());
        marks.for_each(|constraint| self.add_keys(constraint, &mut keys));
        keys
    }

    /// Adds the keys of `constraint`, unless it only names houses.
    fn add_keys(self, constraint: &Constraint, keys: &mut Vec<u64>) {
        use {Constraint as C, ConstraintKind as K};
        let (cells, kind) = (constraint.cells(), constraint.kind());
        let value = constraint.value(self.side).map_or(0, u64::from);
        let of = |kind, number, cells: &[Cell], ranked| {
            self.key(kind, number, cells.iter().copied(), ranked)
        };
        let total = |sum: u16| match self.is_reversed {
            true => (cells.len() as u64 * u64::from(self.side + 1)).wrapping_sub(sum.into()),
            false => sum.into(),
        };
        let rising = |low, high| {
            of(K::Greater, 0, &if self.is_reversed { [high, low] } else { [low, high] }, 1)
        };
        let limited = |digits: u32| {
            let digits = (1..=self.side).filter(move |digit| digits >> (digit - 1) & 1 != 0);
            let mask: u64 = digits.map(|digit| 1 << self.digit(digit)).sum();
            cells.iter().map(move |&cell| of(K::Candidates, mask, &[cell], 0))
        };
        match constraint {
            C::X | C::Diagonal | C::Antidiagonal | C::Windoku | C::Disjoint => {}
            C::Region { .. } | C::Cage { sum: None, .. } => keys.push(of(K::Region, 0, cells, 0)),
            _ if let Some(digits) = constraint.allowed_digits() => keys.extend(limited(digits)),
            &C::Cage { sum: Some(sum), .. } | &C::LittleKiller { sum, .. } => {
                keys.push(of(kind, total(sum), cells, 0));
            }
            C::SumX { .. } => keys.push(of(K::LittleKiller, total(10), cells, 0)),
            &C::Sandwich { sum, .. } => keys.push(of(kind, sum.into(), cells, 0)),
            C::Quadruple { digits, .. } => {
                let digits = digits.iter().map(|&digit| mix(self.digit(digit).into()));
                keys.push(of(kind, digits.fold(0, u64::wrapping_add), cells, 0));
            }
            &C::Greater { cells: [high, low] } => keys.push(rising(low, high)),
            C::Thermo { .. } => {
                keys.extend(cells.array_windows().map(|&[low, high]| rising(low, high)))
            }
            C::Whisper { .. } => keys.extend(cells.windows(2).map(|pair| of(kind, value, pair, 0))),
            C::Palindrome { .. } => {
                let pairs = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                keys.extend(pairs.map(|(&a, &b)| of(kind, 0, &[a, b], 0)));
            }
            C::Arrow { .. } => keys.push(of(kind, value, cells, value as usize)),
            C::Between { .. } => {
                let ends = of(kind, 0, &[cells[0], cells[cells.len() - 1]], 0);
                keys.push(of(kind, ends, cells, 0));
            }
            _ => keys.push(of(kind, value, cells, 0)),
        }
    }
}
