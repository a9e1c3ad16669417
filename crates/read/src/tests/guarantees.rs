//! What the reader promises of every layout, tried on seeded lists of puzzles.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::layouts::{Layout, puzzles, title};
use super::*;

/// `GIVENS_ROUNDS=100000` searches longer.
fn rounds() -> u64 {
    std::env::var("GIVENS_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap())
}

/// What a seed has shown.
#[derive(PartialEq)]
enum Trial {
    Held,
    /// It made no input that the property speaks of.
    Skipped,
}

fn held_if(holds: bool, complaint: impl FnOnce() -> String) -> Result<Trial, String> {
    if holds { Ok(Trial::Held) } else { Err(complaint()) }
}

/// Runs `check` on each seed, and fails with the shortest few of its complaints, or if it skips more
/// than one seed in ten.
fn for_each_seed(check: impl Fn(u64) -> Result<Trial, String>) {
    let trials: Vec<_> = (0..rounds())
        .map(|seed| check(seed).map_err(|text| format!("seed {seed}: {text}")))
        .collect();
    let skipped = trials.iter().filter(|trial| **trial == Ok(Trial::Skipped)).count();
    assert!(10 * skipped <= trials.len(), "{skipped} of {} seeds were skipped", trials.len());
    let mut complaints: Vec<_> = trials.into_iter().filter_map(Result::err).collect();
    complaints.sort_by_key(String::len);
    let some = complaints.iter().step_by((complaints.len() / 12).max(1)).take(6).cloned();
    assert!(
        complaints.is_empty(),
        "{} in all\n{}",
        complaints.len(),
        some.collect::<Vec<_>>().join("\n\n")
    );
}

fn described(layout: &Layout, lines: &[String], found: &Result<Vec<Case>, ReadError>) -> String {
    let outcome = |case: &Case| {
        format!(
            "{:?} {:?}",
            case.id,
            case.grid.as_ref().map(Grid::to_string).map_err(|error| &error.message)
        )
    };
    let found = found.as_ref().map_or_else(ReadError::to_string, |cases| {
        cases.iter().map(outcome).collect::<Vec<_>>().join("\n")
    });
    format!("{layout:?}\n{found}\n{}", lines.join("\n"))
}

fn is_ambiguous(message: &str) -> bool {
    message.contains("ambiguous") || message.contains("is either")
}

/// Whether `case` is `puzzle`, or is refused as ambiguous.
fn is_exact_or_reported(case: &Case, puzzle: &Grid) -> bool {
    match &case.grid {
        Ok(grid) => grid == puzzle,
        Err(error) => is_ambiguous(&error.message),
    }
}

#[test]
fn any_list_in_any_layout_reads_back_or_is_reported_as_ambiguous() {
    let exact = std::cell::Cell::new(0);
    for_each_seed(|seed| {
        let rng = &mut rng(seed);
        let (puzzles, layout) = (puzzles(rng), Layout::random(rng));
        let lines = layout.lines(&puzzles);
        let found = read(&layout.file(&lines));
        let holds = match &found {
            Ok(cases)
                if cases
                    .iter()
                    .map(|case| case.grid.as_ref().ok())
                    .eq(puzzles.iter().map(Some)) =>
            {
                exact.update(|exact| exact + 1);
                cases.iter().enumerate().all(|(index, case)| {
                    case.id.as_deref() == layout.has_titles.then(|| title(index)).as_deref()
                })
            }
            Ok(cases) if cases.len() == puzzles.len() => {
                cases.iter().zip(&puzzles).all(|(case, puzzle)| is_exact_or_reported(case, puzzle))
            }
            Ok(cases) => {
                cases.iter().any(|case| case.grid.is_err())
                    && cases
                        .iter()
                        .all(|case| puzzles.iter().any(|puzzle| is_exact_or_reported(case, puzzle)))
            }
            Err(error) => is_ambiguous(&error.message),
        };
        held_if(holds, || described(&layout, &lines, &found))
    });
    assert!(exact.get() * 100 >= rounds() * 90, "only {} of {} are exact", exact.get(), rounds());
}

#[test]
fn one_slip_changes_or_loses_no_other_puzzle_without_an_error() {
    for_each_seed(|seed| {
        let rng = &mut rng(seed);
        let (puzzles, layout) = (puzzles(rng), Layout::random(rng));
        let mut lines = layout.lines(&puzzles);
        let is_exact = |cases: Vec<Case>| {
            cases.into_iter().map(|case| case.grid.ok()).eq(puzzles.iter().cloned().map(Some))
        };
        if !read(&layout.file(&lines)).is_ok_and(is_exact) {
            return Ok(Trial::Skipped);
        }
        let (before, slip) = (lines.len(), layout.slip(&mut lines, rng));
        let found = read(&layout.file(&lines));
        // A refusal passes nothing.
        let Ok(cases) = &found else { return Ok(Trial::Held) };
        let grids = || cases.iter().filter_map(|case| case.grid.as_ref().ok());
        // A line runs through all the grids that stand side by side.
        let touched = if lines.len() == before { 1 } else { layout.across };
        let holds = grids().filter(|grid| !puzzles.contains(grid)).count() <= touched
            && grids().all(|grid| grid.shape() == puzzles[0].shape())
            && (cases.len() >= puzzles.len() || cases.iter().any(|case| case.grid.is_err()));
        held_if(holds, || format!("{slip}\n{}", described(&layout, &lines, &found)))
    });
}

#[test]
fn the_remains_of_a_grid_are_a_case_and_never_a_title() {
    for_each_seed(|seed| {
        let rng = &mut rng(seed);
        let cells = SAMPLE.replace('.', [".", "0", "-"].choose(rng).unwrap());
        let (length, first_row, height) =
            (rng.random_range(30..81), rng.random_range(0..3), rng.random_range(2..7));
        let some_rows = |cells: &str, between| {
            rows(&cells[9 * first_row..][..9 * height], 9, |_, row| joined(row, between) + "\n")
        };
        let remains = [
            cells[..length].to_owned(),
            format!("{} Sunday", &cells[81 - length..]),
            format!("{cells}{}", &cells[..1 + length % 15]),
            format!("{}?{}", &cells[..length], &cells[length..]),
            format!("#{}", &cells[1..]),
            some_rows(&cells, ""),
            some_rows(&cells, " "),
            some_rows(SAMPLE, ",").replace('.', ""),
            cells[9..18].to_owned(),
            format!("{}.09208E+{length}", 1 + length % 9),
            "#REF!".to_owned(),
            format!("https://example.com/play/{}", &cells.replace('-', "0")[1..]),
        ];
        let whole = [format!("{cells}\n"), rows(&cells, 9, |_, row| joined(row, " ") + "\n")];
        let (remains, whole) =
            (remains.choose(rng).unwrap().trim_end(), whole.choose(rng).unwrap());
        let title = ["", "Monday\n"].choose(rng).unwrap();
        let body = format!("{whole}\n{title}{remains}\n\n{whole}");
        let cases = cases(&body);
        let outcomes: Vec<_> =
            cases.iter().map(|case| (case.grid.is_ok(), case.id.is_some())).collect();
        let holds = matches!(outcomes[..], [(true, false), (false, _), (true, false)]);
        held_if(holds, || format!("{body}{cases:?}"))
    });
}

#[test]
fn a_block_too_long_to_hold_is_read_like_a_short_one() {
    let other: String = SAMPLE.chars().rev().collect();
    let sheet = |cells: &str| rows(cells, 9, |_, row| joined(row, ",").replace('.', "") + "\n");
    let drawn = |cells: &str| rows(cells, 9, |_, row| row.replace('.', "-") + "\n");
    let banded =
        |cells: &str| rows(cells, 27, |_, band| rows(band, 9, |_, row| format!("{row}\n")) + "\n");
    let layouts = [
        (&sheet as &dyn Fn(&str) -> String, ",,,,,,,,\n"),
        (&sheet, ""),
        (&drawn, ""),
        (&banded, ""),
    ];
    for (draw, gap) in layouts {
        let body = (draw(SAMPLE) + gap + &draw(&other) + gap).repeat(150);
        let found = read(body.as_bytes())
            .unwrap()
            .into_iter()
            .map(|case| case.grid.map(|grid| grid.to_string()));
        let expected = [SAMPLE, &other].repeat(150);
        assert_eq!(found.clone().count(), 300, "{gap:?}");
        found
            .zip(expected)
            .for_each(|(found, expected)| assert_eq!(found.as_deref(), Ok(expected)));
        for lost in [2, 1500, 2600] {
            let mut lines: Vec<_> = body.lines().collect();
            lines.remove(lost);
            let cases = read(lines.join("\n").as_bytes()).unwrap_or_default();
            let grids: Vec<_> = cases
                .iter()
                .filter_map(|case| case.grid.as_ref().ok())
                .map(Grid::to_string)
                .collect();
            assert!(grids.iter().all(|grid| [SAMPLE, &other].contains(&&**grid)), "{gap:?} {lost}");
            assert!(gap.is_empty() || grids.len() >= 299, "{}", grids.len());
        }
    }
}
