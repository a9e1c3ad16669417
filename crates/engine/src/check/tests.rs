use givens_core::book::{BookFault, BookRule};
use givens_core::budget::Budget;
use givens_core::error::ErrorCode;
use givens_core::grid::{Cell, Grid, Orbit, Shape, Symmetry};
use givens_core::message::Verbatim;
use givens_core::solve::solve;
use givens_core::testing::{SAMPLE, grid, overlaps, random_clues, random_puzzle, rng, shapes};
use strum::VariantArray;

use super::*;
use crate::logic::{Grade, Rating, SentenceStyle, rate_unique};

fn faults(grid: &Grid, rules: &Rules) -> Vec<String> {
    let violations = check(grid, rules, &Budget::unlimited()).unwrap();
    violations.iter().map(|v| format!("{} {:?}: {}", v.rule, v.cells, v.message)).collect()
}

fn with(cell: Cell, digit: u8) -> Grid {
    let mut grid = grid(SAMPLE);
    grid.set(cell, digit);
    grid
}

#[test]
fn a_missing_partner_is_named() {
    assert!(faults(&grid(SAMPLE), &Rules::new(Profile::Publish)).is_empty());
    let broken = with(Cell::new(6, 3), 0);
    let message = "symmetry [r3c6, r7c4]: r3c6 is filled but its partner r7c4 is empty";
    assert_eq!(faults(&broken, &Rules::default()), [message]);
    assert!(faults(&broken, &Rules::new(Profile::Sound)).is_empty());
}

#[test]
fn asymmetry_names_each_orbit_that_is_partly_filled() {
    let mut rng = rng(1);
    for (shape, clues) in shapes().chain(overlaps()).flat_map(|shape| [(shape, 2), (shape, 9)]) {
        let grid = random_clues(shape, clues.min(shape.area()), &mut rng);
        for &symmetry in Symmetry::VARIANTS {
            let is_filled = |cell: &&Cell| grid.get(**cell) != 0;
            let parts =
                |orbit: Orbit| -> (Vec<Cell>, Vec<Cell>) { orbit.iter().partition(is_filled) };
            let mut broken = Vec::from_iter(symmetry.orbits(shape).map(parts));
            broken.retain(|(full, empty)| !full.is_empty() && !empty.is_empty());
            let rules = Rules { symmetry: Some(symmetry), ..Rules::default() };
            let found = check(&grid, &rules, &Budget::unlimited()).unwrap();
            let message =
                found.iter().find(|own| own.rule == Rule::Symmetry).map(|own| &own.message);
            if !symmetry.suits(shape) {
                assert!(message.is_some_and(|text| text.contains("not square")), "{message:?}");
                continue;
            }
            let words = message.iter().flat_map(|text| text.split([' ', ',', ';']));
            let named = broken.iter().take(6).flat_map(|(full, empty)| [full, empty]);
            let named = named.flat_map(|cells| cells.iter().take(6).copied());
            assert!(words.filter_map(Cell::parse).eq(named), "{symmetry} {grid}: {message:?}");
            let more = format!("empty (and {} more)", broken.len().saturating_sub(6));
            assert_eq!(message.is_some_and(|text| text.ends_with(&more)), broken.len() > 6);
        }
    }
}

#[test]
fn digits_matter_only_to_the_sound_rules() {
    let clash = with(Cell::new(0, 3), 9);
    assert!(faults(&clash, &Rules::default()).is_empty());
    assert_eq!(
        faults(&clash, &Rules::new(Profile::Publish)),
        [
            "clash [r1c4, r1c6, r9c4]: r1c4 and r1c6 hold the same digit in row 1; r1c4 and r9c4 hold \
          the same digit in column 4; r1c4 and r1c6 hold the same digit in box 2"
        ]
    );
}

#[test]
fn the_clue_limit_is_32_on_9x9_alone_and_options_replace_it() {
    let first = |shape: Shape, n| {
        let digits: Vec<u8> = (0..shape.area()).map(|i| u8::from(i < n)).collect();
        Grid::from_digits(shape, &digits).unwrap()
    };
    let mut rules = Rules { symmetry: Some(Symmetry::None), ..Rules::default() };
    assert!(faults(&first(Shape::CLASSIC, 32), &rules).is_empty());
    assert!(faults(&first(Shape::with_side(16).unwrap(), 200), &rules).is_empty());
    let over = first(Shape::CLASSIC, 33);
    assert_eq!(
        faults(&over, &rules),
        ["max_clues []: the clue count is 33, above the limit of 32"]
    );
    (rules.min_clues, rules.max_clues) = (Some(34), Some(40));
    assert_eq!(
        faults(&over, &rules),
        ["min_clues []: the clue count is 33, below the limit of 34"]
    );
}

#[test]
fn every_broken_rule_is_reported() {
    let blocked =
        grid(".876543212........3........4........5........6........7........8........9........");
    let found = faults(&blocked, &Rules::new(Profile::Publish));
    assert!(
        found[0].starts_with("symmetry [r1c2, ") && found[0].ends_with("(and 8 more)"),
        "{found:?}"
    );
    assert_eq!(found[1..], ["no_solution [r1c1]: there is no solution: no digit fits in r1c1"]);
}

#[test]
fn an_answer_is_wrong_only_if_it_is_no_solution() {
    let puzzle =
        grid("735612..4649385127128479356251963748496827531873154269984231675512746..3367598412");
    let solutions = solve(&puzzle, 2, &Budget::unlimited()).unwrap();
    let broken = |answer: &Grid| -> Vec<Rule> {
        let puzzle =
            Puzzle { answer: Some(answer), solutions: Some(&solutions), ..Puzzle::new(&puzzle) };
        validate(&puzzle, &Rules::new(Profile::Sound), &Budget::unlimited())
            .unwrap()
            .broken()
            .collect()
    };
    assert_eq!(broken(solutions.second.as_ref().unwrap()), [Rule::NotUnique]);
    assert_eq!(broken(&puzzle), [Rule::NotUnique, Rule::Answer]);
}

#[test]
fn minimal_brings_in_uniqueness() {
    let rules =
        Rules { minimal: Some(Minimal::Clues), symmetry: Some(Symmetry::None), ..Rules::default() };
    assert!(faults(&random_puzzle(Shape::CLASSIC, &mut rng(1)), &rules).is_empty());
    assert!(faults(&grid(SAMPLE), &rules)[0].starts_with("minimal ["));
    assert!(faults(&Grid::empty(Shape::CLASSIC), &rules)[0].starts_with("not_unique ["));
}

#[test]
fn difficulty_is_held_to_inclusive_limits() {
    let rating = |tenths| Some(Rating::from_tenths(tenths));
    let exact = Rules {
        grade: Some(Grade::Medium),
        min_rating: rating(20),
        max_rating: rating(20),
        ..Rules::default()
    };
    assert!(faults(&grid(SAMPLE), &exact).is_empty());
    let other = Rules {
        grade: Some(Grade::Hard),
        min_rating: rating(21),
        max_rating: rating(19),
        ..Rules::default()
    };
    assert_eq!(
        faults(&grid(SAMPLE), &other),
        [
            "grade []: the rating is 2.0, which is medium, not hard",
            "min_rating []: the rating is 2.0, below the limit of 2.1",
            "max_rating []: the rating is 2.0, above the limit of 1.9",
        ]
    );
}

#[test]
fn a_lower_bound_that_settles_nothing_is_no_verdict() {
    // Grids past 9x9 are rated without chains, which many minimal ones need.
    let mut rng = rng(2);
    let budget = Budget::unlimited();
    let rules = Rules::new(Profile::Sound);
    let stuck =
        |grid: &Grid| rate_unique(grid, rules.scale, None, &budget).unwrap().rating.is_none();
    let hard = (0..50)
        .map(|_| random_puzzle(Shape::with_side(10).unwrap(), &mut rng))
        .find(stuck)
        .unwrap();
    let outcome = |rules: Rules| {
        check(&hard, &rules, &budget).map(|found| found.len()).map_err(|error| error.code)
    };
    let rating = |tenths| Some(Rating::from_tenths(tenths));
    assert_eq!(outcome(Rules { min_rating: rating(20), ..rules.clone() }), Ok(0));
    assert_eq!(outcome(Rules { max_rating: rating(20), ..rules.clone() }), Ok(1));
    assert_eq!(
        outcome(Rules { min_rating: rating(90), ..rules.clone() }),
        Err(ErrorCode::Unsupported)
    );
    assert_eq!(outcome(Rules { max_rating: rating(90), ..rules }), Err(ErrorCode::Unsupported));
}

#[test]
fn faults_of_a_killer_name_its_cages() {
    use givens_core::grid::{Cell, Constraint};
    let killer = givens_core::testing::killer();
    let fault = |first: &[(u8, u8)], sum, clue| {
        let cells = first.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        let mut cages = killer.constraints().to_vec();
        cages[0] = Constraint::Cage { cells, sum: Some(sum) };
        let mut puzzle = killer.clone().with_variant(None, cages).unwrap();
        first
            .iter()
            .zip(clue)
            .for_each(|(&(row, column), &clue)| puzzle.set(Cell::new(row, column), clue));
        let violations = check(&puzzle, &Rules::new(Profile::Sound), &Budget::unlimited()).unwrap();
        Vec::from_iter(violations.iter().map(|found| format!("{}: {}", found.rule, found.message)))
    };
    let (own, none): (_, &[u8]) = ([(0, 0), (1, 0)], &[]);
    assert_eq!(fault(&own, 13, none), [""; 0]);
    assert_eq!(fault(&own, 13, &[9, 5]), ["clash: r1c1 and r2c1 break the cage of 13 at r1c1"]);
    assert_eq!(
        fault(&own, 18, none),
        ["no_solution: there is no solution; the cage of 18 at r1c1 cannot reach its sum, which \
          must be from 3 to 17; the cages add up to 410, but the grid's total is 405"]
    );
    assert_eq!(
        fault(&[(0, 0), (1, 0), (0, 1)], 24, none),
        ["no_solution: there is no solution; the cage of 24 at r1c1 and the cage of 8 at r1c2 \
          overlap in r1c2"]
    );
}

#[test]
fn a_key_accepts_only_the_fault_that_was_shown_with_it() {
    let (grid, rules, budget) = (grid(SAMPLE), Rules::new(Profile::Book), Budget::unlimited());
    let solutions = solve(&grid, 2, &budget).unwrap();
    let right = solutions.unique().unwrap();
    let mut wrong = right.clone();
    wrong.set(Cell::new(0, 0), 0);
    let fault = |words: &str| {
        BookFault::new(BookRule::Answer, Verbatim::new(words.into()), Verbatim::default())
    };
    let faults = ["first", "second", "first"].map(fault).into();
    let relations = Relations { faults, ..Relations::default() };
    // Accepts whatever is shown, until the puzzle passes.
    let shown_in_turn = |answer| {
        let (answer, solutions, relations) = (Some(answer), Some(&solutions), Some(&relations));
        let puzzle = Puzzle { answer, solutions, relations, ..Puzzle::new(&grid) };
        let mut keys = String::new();
        let next = std::iter::from_fn(|| {
            let mut findings = validate(&puzzle, &rules, &budget).unwrap();
            keys.parse::<Keys>().unwrap().accept(&mut findings, &puzzle, &rules);
            let violation = findings.violations(&puzzle, &rules, SentenceStyle::default()).pop()?;
            keys += &format!("{},", violation.key);
            Some(violation.message)
        });
        Vec::from_iter(next.take(5))
    };
    assert_eq!(shown_in_turn(right), ["first", "second"]);
    let own = "the supplied answer is wrong: r1c1 is blank and should be ".to_owned()
        + &right.digits()[0].to_string();
    assert_eq!(shown_in_turn(&wrong), ["first", "second", &own]);
}
