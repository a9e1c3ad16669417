use std::collections::HashSet;

use givens_core::grid::Cell;
use givens_core::testing::{SAMPLE, disguise, grid, random_clues, rng};
use rand::RngExt;

use super::*;
use crate::structure::disguise::relabel;
use crate::structure::known::{FAMILIAR, REGULAR};

fn canonical(grid: &Grid) -> Canonical {
    let canonical = canonicalize(grid, &Budget::unlimited()).unwrap();
    assert_eq!(canonical.transform.apply(grid), canonical.grid);
    canonical
}

fn small_shapes() -> impl Iterator<Item = Shape> {
    let boxes = [(2, 2), (3, 2), (2, 3)].map(|(width, height)| Shape::with_boxes(width, height));
    boxes.into_iter().chain((1..=7).map(Shape::latin)).flatten()
}

/// Digits strewn without regard for the rules.
fn noise(shape: Shape, clues: usize, digits: u8, rng: &mut impl rand::Rng) -> Grid {
    let mut grid = Grid::empty(shape);
    for _ in 0..clues {
        grid.set(shape.cell(rng.random_range(0..shape.area())), rng.random_range(1..=digits));
    }
    grid
}

/// Users store these strings, so a change here breaks their catalogues.
#[test]
fn the_form_never_changes() {
    let known = [
        (
            SAMPLE,
            "...........1.23.45.2.16.7.8..689..2..1........34...19...7.......5.4...73.935.2...",
        ),
        (
            FAMILIAR,
            "123456789456789123798231564234675918815943276967812435379164852582397641641528397",
        ),
        (
            "...785....293.1.78...............817.572.8.69...........5469....4....253.........",
            "...............123.12.45.67..............3895463.9..............58.32.41127......",
        ),
        ("4..2........1.3.", ".....1.2.....34."),
    ];
    for (given, form) in known {
        let plain = plain::canonicalize(&grid(given), &Budget::unlimited()).unwrap();
        assert_eq!([canonical(&grid(given)).grid, plain.grid], [grid(form), grid(form)]);
    }
}

#[test]
fn the_fast_search_agrees_with_the_plain_one() {
    let mut rng = rng(1);
    let regular = grid(REGULAR);
    let mut grids = vec![regular.clone()];
    for clues in (0..=81).chain(0..12).chain([81; 60]) {
        grids.push(random_clues(Shape::CLASSIC, clues, &mut rng));
    }
    for round in 0..60 {
        // Whole lines and digits go, so that much of the regularity stays.
        let [rows, columns, digits] = [(); 3].map(|()| rng.random::<u16>() | rng.random::<u16>());
        let mut part = Grid::empty(Shape::CLASSIC);
        for (cell, digit) in regular.clues() {
            part.set(
                cell,
                digit * (rows >> cell.row & columns >> cell.column & digits >> digit & 1) as u8,
            );
        }
        grids.extend([part, noise(Shape::CLASSIC, round / 4, 9, &mut rng)]);
    }
    let cyclic: [u8; 81] = std::array::from_fn(|i| ((i / 9 + i) % 9 + 1) as u8);
    for grid in grids.iter().chain([&Grid::classic(cyclic)]) {
        let disguised = disguise(grid, &mut rng);
        let fast = canonical(&disguised);
        let digits = disguised.as_classic().unwrap();
        let portable = classic::canonicalize(Level::baseline(), digits, &Budget::unlimited());
        assert!(portable.unwrap().is_none_or(|portable| portable == fast), "{grid}");
        let plain = plain::canonicalize(grid, &Budget::unlimited()).unwrap();
        assert_eq!((fast.grid, fast.automorphisms), (plain.grid, plain.automorphisms), "{grid}");
    }
}

#[test]
fn the_plain_search_agrees_with_trying_every_move() {
    let mut rng = rng(2);
    let shape = Shape::with_side(4).unwrap();
    let orders: Vec<[u8; 4]> = (0..8)
        .map(|flips| {
            [0, 1, 2, 3].map(|line: u8| line ^ (flips & 2) ^ (flips >> (line / 2 * 2) & 1))
        })
        .collect();
    for round in 0..300 {
        let grid = noise(shape, round % 20, 1 + round as u8 % 4, &mut rng);
        let mut readings = Vec::new();
        for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
            for transpose in [false, true] {
                let moved = Transform::new(transpose, rows, columns, &[1, 2, 3, 4]).apply(&grid);
                relabel(readings.push_mut(moved.digits().to_vec()).as_mut_slice(), false);
            }
        }
        let least = readings.iter().min().unwrap();
        let ways = readings.iter().filter(|&reading| reading == least).count();
        let found = canonical(&grid);
        assert_eq!((found.grid.digits(), found.automorphisms), (&least[..], ways as u64), "{grid}");
    }
}

#[test]
fn no_disguise_changes_the_form() {
    let mut rng = rng(3);
    for shape in small_shapes().chain([Shape::CLASSIC]) {
        for share in 0..=8 {
            let clues = shape.area() * share / 8;
            for grid in
                [random_clues(shape, clues, &mut rng), noise(shape, clues, shape.side(), &mut rng)]
            {
                let (a, b) = (canonical(&grid), canonical(&disguise(&grid, &mut rng)));
                assert_eq!((a.grid, a.automorphisms), (b.grid, b.automorphisms), "{grid:?}");
            }
        }
    }
}

/// The grids of a class number the moves times the relabellings, over the automorphisms.
#[test]
fn the_classes_add_up_to_the_published_counts() {
    let mut rng = rng(4);
    let known = [
        (Shape::with_side(4), 128 * 24, 2, 288),
        (Shape::latin(4), 24 * 24 * 24, 2, 576),
        (Shape::latin(5), 120 * 120 * 120, 2, 161_280),
    ];
    for (shape, transforms, classes, grids) in known {
        let shape = shape.unwrap();
        let mut found = HashSet::new();
        while found.len() < classes {
            let mut start = Grid::empty(shape);
            for _ in 0..4 {
                start.set(shape.cell(rng.random_range(0..shape.area())), rng.random_range(1..=4));
            }
            let solution =
                givens_core::solve::solve(&start, 1, &Budget::unlimited()).unwrap().first;
            found.extend(solution.map(|grid| canonical(&grid)).map(|c| (c.grid, c.automorphisms)));
        }
        assert_eq!(found.iter().map(|(_, ways)| transforms / ways).sum::<u64>(), grids);
    }
}

#[test]
fn regular_grids_take_few_steps() {
    let latin = Shape::latin(7).unwrap();
    let filled = |shape: Shape, digit: fn(Cell) -> u8| {
        Grid::from_digits(shape, &shape.cells().map(digit).collect::<Vec<_>>()).unwrap()
    };
    let known = [
        (Grid::empty(Shape::CLASSIC), 2 * 1296 * 1296),
        (filled(Shape::CLASSIC, |_| 7), 2 * 1296 * 1296),
        (filled(Shape::CLASSIC, |cell| cell.column + 1), 1296 * 1296),
        (Grid::empty(latin), 5040 * 5040),
        (filled(latin, |cell| if cell.column == 0 { cell.row + 1 } else { 0 }), 5040 * 720),
        (filled(latin, |cell| (cell.row + cell.column) % 7 + 1), 294),
    ];
    for (grid, automorphisms) in known {
        let found = canonicalize(&grid, &Budget::of_steps(200_000)).unwrap();
        assert_eq!(found.automorphisms, automorphisms, "{grid}");
    }
}

#[test]
fn larger_shapes_and_spent_budgets_are_errors() {
    let code = |grid: &Grid, budget| canonicalize(grid, &budget).unwrap_err().code;
    for shape in [Shape::latin(8), Shape::latin(9), Shape::with_side(8), Shape::with_side(16)] {
        assert_eq!(code(&Grid::empty(shape.unwrap()), Budget::unlimited()), ErrorCode::Unsupported);
    }
    for text in [SAMPLE, "4..2........1.3."] {
        assert_eq!(code(&grid(text), Budget::of_steps(0)), ErrorCode::Timeout);
    }
}

#[test]
fn a_transform_is_written_from_one() {
    let transform = Transform::new(true, &[1, 0, 2, 3], &[2, 3, 0, 1], &[15, 1, 15, 2]);
    assert_eq!(
        serde_json::to_string(&transform).unwrap(),
        r#"{"transpose":true,"rows":[2,1,3,4],"columns":[3,4,1,2],"digits":[3,1,4,2]}"#
    );
    assert_eq!(transform.apply(&grid("..1.............")), grid("..........3....."));
}
