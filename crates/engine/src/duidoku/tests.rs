use std::collections::HashMap;

use givens_core::grid::{Cell, Shape};
use givens_core::testing::{grid, random_clues, rng, shapes};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;

fn advice(grid: &Grid) -> Advice {
    best_move(grid, &Budget::unlimited()).unwrap()
}

fn conflict(shape: Shape, a: Candidate, b: Candidate) -> bool {
    a.cell == b.cell || (a.digit == b.digit && shape.are_peers(a.cell, b.cell))
}

/// The legal moves, straight from the rules.
fn legal_moves(grid: &Grid) -> Vec<Candidate> {
    let shape = grid.shape();
    let clues: Vec<_> = grid.clues().map(|(cell, digit)| Candidate { cell, digit }).collect();
    let all = shape
        .cells()
        .flat_map(|cell| (1..=shape.side()).map(move |digit| Candidate { cell, digit }));
    all.filter(|&m| !clues.iter().any(|&clue| conflict(shape, m, clue))).collect()
}

/// Plain minimax over at most 64 moves, with no regions and no pairing.
fn mover_wins(grid: &Grid) -> bool {
    fn wins(set: u64, conflicts: &[u64], known: &mut HashMap<u64, bool>) -> bool {
        known.get(&set).copied().unwrap_or_else(|| {
            let mut moves = (0..conflicts.len()).filter(|index| set >> index & 1 == 1);
            let result = moves.any(|index| !wins(set & !conflicts[index], conflicts, known));
            known.insert(set, result);
            result
        })
    }
    let moves = legal_moves(grid);
    let set_of = |keep: &dyn Fn(Candidate) -> bool| {
        (0..).zip(&moves).fold(0, |set, (index, &m)| set | u64::from(keep(m)) << index)
    };
    let conflicts: Vec<_> =
        moves.iter().map(|&a| set_of(&|b| conflict(grid.shape(), a, b))).collect();
    wins(set_of(&|_| true), &conflicts, &mut HashMap::new())
}

fn play(grid: &mut Grid, played: Candidate) {
    assert_eq!(grid.get(played.cell), 0, "{grid:?}");
    grid.set(played.cell, played.digit);
    assert_eq!(grid.clashes().next(), None, "{grid:?}");
}

/// Plays random moves until at most `moves` are legal.
fn random_position(shape: Shape, moves: usize, rng: &mut ChaCha8Rng) -> Grid {
    let mut position = Position::new(&Grid::empty(shape));
    loop {
        let legal: Vec<_> = position.moves().collect();
        match legal.choose(rng) {
            Some(&played) if legal.len() > moves => position = position.after(played),
            _ => return position.grid,
        }
    }
}

fn assert_perfect(grid: &Grid) {
    let Advice { r#move, outcome } = advice(grid);
    assert_eq!(outcome, if mover_wins(grid) { Outcome::Win } else { Outcome::Loss }, "{grid:?}");
    assert_eq!(r#move.is_none(), legal_moves(grid).is_empty(), "{grid:?}");
    if let Some(played) = r#move {
        let mut next = grid.clone();
        play(&mut next, played);
        assert_eq!(mover_wins(&next), outcome == Outcome::Loss, "{grid:?}");
    }
}

#[test]
fn moves_and_their_reach_follow_the_rules() {
    let mut rng = rng(1);
    for shape in shapes() {
        let grid = random_position(shape, shape.area(), &mut rng);
        let (position, legal) = (Position::new(&grid), legal_moves(&grid));
        assert_eq!(position.moves().collect::<Vec<_>>(), legal);
        for &played in &legal {
            let taken = legal.iter().filter(|&&other| conflict(shape, played, other));
            assert_eq!(position.moves_removed(played), taken.count());
        }
    }
}

#[test]
fn endgames_of_every_shape_agree_with_minimax() {
    let mut rng = rng(2);
    for shape in shapes().chain((1..=4).filter_map(Shape::latin)) {
        for _ in 0..60 {
            assert_perfect(&random_position(shape, rng.random_range(0..=24), &mut rng));
        }
    }
}

#[test]
fn four_by_four_is_perfect_from_the_opening() {
    let (mut rng, shape) = (rng(3), Shape::with_side(4).unwrap());
    for moves in [32, 32, 32, 36, 36, 40, 40, 47] {
        assert_perfect(&random_position(shape, moves, &mut rng));
    }
    // The search alone confirms what the pairing says of the empty grid.
    let finding = endgame::search(&Position::new(&Grid::empty(shape)), &Budget::unlimited());
    assert!(matches!(finding, Ok(Finding::Loss)));
}

#[test]
fn a_pairing_is_claimed_only_where_minimax_agrees() {
    let (mut rng, mut paired, mut unpaired) = (rng(4), 0, 0);
    for shape in shapes().chain((2..=4).filter_map(Shape::latin)).filter(|shape| shape.side() <= 6)
    {
        for round in 0..90 {
            // Copies each move through a symmetry where that is legal, whether or not it pairs.
            let symmetry = pairing::SYMMETRIES[round % 3];
            let (mut grid, swap) = (Grid::empty(shape), rng.random());
            while let Some(&played) = Some(legal_moves(&grid))
                .filter(|l| l.len() > 22)
                .unwrap_or_default()
                .choose(&mut rng)
            {
                play(&mut grid, played);
                let digit = if swap { shape.side() + 1 - played.digit } else { played.digit };
                let copy =
                    Candidate { cell: symmetry.images(shape, played.cell).next().unwrap(), digit };
                if legal_moves(&grid).contains(&copy) {
                    play(&mut grid, copy);
                }
            }
            let is_paired = pairing::is_paired(&Position::new(&grid));
            assert!(!(is_paired && mover_wins(&grid)), "{grid:?}");
            *if is_paired { &mut paired } else { &mut unpaired } += 1;
        }
    }
    assert!(paired > 100 && unpaired > 100, "{paired} {unpaired}");
}

/// Plays a game out from the side that should win it, and checks that it says so at every move.
fn assert_wins_against(shape: Shape, mut opponent: impl FnMut(&Grid) -> Option<Candidate>) {
    let mut grid = Grid::empty(shape);
    if shape.side() % 2 == 1 {
        let first = advice(&grid).r#move.unwrap();
        play(&mut grid, first);
    }
    while let Some(theirs) = opponent(&grid) {
        assert_eq!(advice(&grid).outcome, Outcome::Loss, "{grid:?}");
        play(&mut grid, theirs);
        let ours = advice(&grid);
        assert_eq!(ours.outcome, Outcome::Win, "{grid:?}");
        play(&mut grid, ours.r#move.unwrap());
    }
    assert_eq!(legal_moves(&grid), []);
}

#[test]
fn the_pairing_never_loses_to_random_or_searching_opponents() {
    let mut rng = rng(5);
    let mut random =
        |grid: &Grid| Position::new(grid).moves().collect::<Vec<_>>().choose(&mut rng).copied();
    for shape in shapes().chain([15, 16].into_iter().filter_map(Shape::with_side)) {
        for _ in 0..if shape.side() > 9 { 1 } else { 20 } {
            assert_wins_against(shape, &mut random);
        }
    }
    for shape in [6, 9].repeat(10).into_iter().filter_map(Shape::with_side) {
        assert_wins_against(shape, |grid| {
            let position = Position::new(grid);
            let within_reach = position.moves().count() <= 36;
            match within_reach.then(|| endgame::search(&position, &Budget::unlimited()).unwrap()) {
                Some(Finding::Win(winner)) => Some(winner),
                Some(_) => advice(grid).r#move,
                None => random(grid),
            }
        });
    }
}

#[test]
fn replies_are_the_textbook_ones() {
    let reply = |side, moves: &[(u8, u8, u8)]| {
        let mut grid = Grid::empty(Shape::with_side(side).unwrap());
        moves
            .iter()
            .for_each(|&(row, column, digit)| grid.set(Cell::new(row - 1, column - 1), digit));
        serde_json::to_string(&advice(&grid)).unwrap()
    };
    let win =
        |cell, digit| format!(r#"{{"move":{{"cell":"{cell}","digit":{digit}}},"outcome":"win"}}"#);
    assert_eq!(reply(9, &[]), win("r5c5", 5));
    assert_eq!(reply(25, &[]), win("r13c13", 13));
    assert_eq!(reply(9, &[(5, 5, 5), (1, 2, 3)]), win("r9c8", 7));
    assert_eq!(reply(6, &[(1, 2, 3)]), win("r6c5", 3));
    // The digits can be paired in other ways, and the grid mirrored instead of turned.
    assert_eq!(reply(9, &[(5, 5, 1), (1, 2, 3), (9, 8, 4), (5, 1, 4)]), win("r5c9", 3));
    assert_eq!(reply(6, &[(1, 1, 1), (1, 6, 2), (2, 3, 2)]), win("r2c4", 1));
}

#[test]
fn many_small_regions_are_solved_on_any_grid() {
    let shape = Shape::with_side(25).unwrap();
    let mut grid = Grid::empty(shape);
    for cell @ Cell { row, column } in shape.cells().filter(|cell| cell.row != cell.column) {
        grid.set(cell, (row % 5 * 5 + row / 5 + column) % 25 + 1);
    }
    // Each row lacks one digit and has one cell for it.
    assert_eq!((legal_moves(&grid).len(), advice(&grid).outcome), (25, Outcome::Win));
}

#[test]
fn a_middle_game_gets_a_legal_move_and_no_claim() {
    let mut rng = rng(6);
    for mut grid in [
        random_position(Shape::CLASSIC, 300, &mut rng),
        random_position(Shape::with_side(25).unwrap(), 14_000, &mut rng),
    ] {
        let first = advice(&grid);
        assert_eq!((first.outcome, &first), (Outcome::Unknown, &advice(&grid)));
        play(&mut grid, first.r#move.unwrap());
    }
}

#[test]
fn a_full_grid_is_lost_and_a_clash_or_a_spent_budget_is_an_error() {
    let full = random_clues(Shape::CLASSIC, 81, &mut rng(7));
    assert_eq!(advice(&full), Advice { r#move: None, outcome: Outcome::Loss });
    let error = best_move(&grid("3....3.........."), &Budget::unlimited()).unwrap_err();
    assert_eq!(error.code, ErrorCode::Clash);
    assert!(error.message.ends_with("r1c1 and r2c2 hold the same digit in box 1"), "{error}");
    let hard = random_position(Shape::CLASSIC, 120, &mut rng(8));
    assert_eq!(best_move(&hard, &Budget::of_steps(5_000)).unwrap_err().code, ErrorCode::Timeout);
}
