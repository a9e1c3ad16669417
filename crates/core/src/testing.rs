//! Seeded grids for the property tests of every module.

use fearless_simd::Level;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::grid::{Cell, Constraint, Grid, Shape};
use crate::solve::{random_solution, solve};

/// The first case of the judge's sample: 28 clues, symmetric, unique, rated 2.0.
pub const SAMPLE: &str =
    "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";

pub const KILLER_SOLUTION: &str =
    "935148276478265391162937845687453129214689537593712684751824963329576418846391752";

/// A killer without clues, made by Simon Tatham's Solo.
pub fn killer() -> Grid {
    let map = b"abbcddeefaggchdiifjjgkhlminoopkqlmrnstpqquurnstvwqxyyyzvvwwxAABzCCDEEEFBGGCDHHFFF";
    let solution = grid(KILLER_SOLUTION);
    let cage = |symbol| {
        let members = (0..81).filter(|&index| map[index] == symbol);
        let cells: Vec<Cell> = members.map(|index| Shape::CLASSIC.cell(index)).collect();
        let sum = cells.iter().map(|&cell| u16::from(solution.get(cell))).sum();
        (sum > 0).then_some(Constraint::Cage { cells, sum: Some(sum) })
    };
    let cages = (b'a'..=b'z').chain(b'A'..=b'Z').filter_map(cage);
    Grid::empty(Shape::CLASSIC).with_constraints(cages).unwrap()
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Small shapes of every kind: square, wide and tall boxes, and a Latin square.
pub fn shapes() -> impl Iterator<Item = Shape> {
    let boxes = [(2, 2), (3, 2), (2, 3), (4, 2), (3, 3)];
    boxes
        .into_iter()
        .filter_map(|(width, height)| Shape::with_boxes(width, height))
        .chain(Shape::latin(5))
}

/// A samurai, two grids that share a box, three in a row that share two stacks each, and a flower,
/// whose first grid is not in the first column.
pub fn overlaps() -> impl Iterator<Item = Shape> {
    let others = ["r1c1 r7c7", "r1c1 r1c4 r1c7", "r1c4 r4c1 r4c4 r4c7 r7c4"].map(|corners| {
        Shape::overlapping(&Vec::from_iter(corners.split(' ').filter_map(Cell::parse))).unwrap()
    });
    [Shape::SAMURAI].into_iter().chain(others)
}

fn shuffled<T>(items: impl Iterator<Item = T>, rng: &mut ChaCha8Rng) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.shuffle(rng);
    items
}

/// `clues` cells of a random full grid, so there is at least one solution.
pub fn random_clues(shape: Shape, clues: usize, rng: &mut ChaCha8Rng) -> Grid {
    let mut grid = random_solution(shape, rng, &Budget::unlimited()).unwrap();
    for &cell in &shuffled(shape.cells(), rng)[clues..] {
        grid.set(cell, 0);
    }
    grid
}

/// A random minimal puzzle with one solution.
pub fn random_puzzle(shape: Shape, rng: &mut ChaCha8Rng) -> Grid {
    let mut grid = random_clues(shape, shape.area(), rng);
    for cell in shuffled(shape.cells(), rng) {
        let digit = grid.get(cell);
        grid.set(cell, 0);
        if solve(&grid, 2, &Budget::unlimited()).unwrap().count > 1 {
            grid.set(cell, digit);
        }
    }
    grid
}

/// An equivalent grid: relabelled, shuffled and perhaps transposed.
pub fn disguise(grid: &Grid, rng: &mut ChaCha8Rng) -> Grid {
    let shape = grid.shape();
    let side = shape.side();
    let (width, height) = shape.boxes().unwrap_or((1, 1));
    let mut lines = |group: u8| -> Vec<u8> {
        let groups = shuffled(0..side / group, rng);
        groups.into_iter().flat_map(|g| shuffled(g * group..(g + 1) * group, rng)).collect()
    };
    let (rows, columns) = (lines(height), lines(width));
    let digits = shuffled(1..=side, rng);
    let transpose = shape.boxes().is_some() && width == height && rand::RngExt::random(rng);
    let mut out = Grid::empty(shape);
    for (cell, digit) in grid.clues() {
        let (row, column) = (rows[usize::from(cell.row)], columns[usize::from(cell.column)]);
        let to = if transpose { Cell::new(column, row) } else { Cell::new(row, column) };
        out.set(to, digits[usize::from(digit) - 1]);
    }
    out
}

/// Every instruction set that this processor has, the baseline first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    levels
}
