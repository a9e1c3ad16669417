//! Variants: proving uniqueness beside Interactive Sudoku Solver (ISS), and rating and generating
//! beside Solo.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use givens::{Budget, Grade, Grid, Order, Rating, Scale, Shape, VariantKind};
use givens::{generate, rate, read, solve};
use serde_json::json;

use crate::harness::{Scratch, Setup, child_cpu, cpu, quantile, table};

/// The CPU seconds within which a puzzle counts as finished.
const LIMIT: f64 = 5.0;

/// Solo's levels, by the letter that its parameters give them.
const LEVELS: [(char, &str); 6] = [
    ('t', "Trivial"),
    ('b', "Basic"),
    ('i', "Intermediate"),
    ('a', "Advanced"),
    ('e', "Extreme"),
    ('u', "Unreasonable"),
];

/// A row of a table in `variants/` whose rules Givens covers.
struct Row {
    source: String,
    text: String,
    status: String,
    grid: Grid,
}

/// The CPU seconds of each puzzle, or `None` for one that was not finished.
type Times = Vec<Option<f64>>;

pub fn run(setup: &Setup) {
    samurais();
    proving(setup);
    ratings(setup);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    pool.install(|| generating(setup));
}

/// Newspapers print samurais of every grade, with as many clues in each grid as a classic has.
fn samurais() {
    const COUNT: usize = 100;
    table("Proving a samurai unique", &["Grade", "Samurai, µs", "Five classics, µs", "Ratio"]);
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Diabolical] {
        let [samurai, classics] =
            [(Shape::SAMURAI, COUNT), (Shape::CLASSIC, 5 * COUNT)].map(|(shape, count)| {
                let (mut order, budget) = (Order::new(shape, 1), Budget::unlimited());
                order.rules.grade = Some(grade);
                let made = generate(&order, count, &budget).expect("the order can be met").puzzles;
                let prove = || {
                    made.iter().all(|made| {
                        solve(&made.grid, 2, &budget)
                            .is_ok_and(|found| found.unique() == Some(&made.solution))
                    })
                };
                let seconds = (0..20).map(|_| cpu(|| assert!(prove())).1).fold(f64::MAX, f64::min);
                seconds * 1e6 / COUNT as f64
            });
        println!("| {grade} | {samurai:.1} | {classics:.1} | {:.1} |", samurai / classics);
    }
}

fn parse(text: &str) -> Option<Grid> {
    read(text.as_bytes()).ok()?.swap_remove(0).grid.ok()
}

/// The rows of a file whose source starts with one of `sources`.
fn rows(setup: &Setup, file: &str, sources: &[&str]) -> Vec<Row> {
    let row = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let link = if fields[7] == "fpuzzles" { "https://f-puzzles.com/?load=" } else { "" };
        let (source, text) = (fields[0].to_owned(), format!("{link}{}\n", fields[3]));
        sources.iter().find(|start| source.starts_with(**start))?;
        Some(Row { source, status: fields[4].to_owned(), grid: parse(&text)?, text })
    };
    setup.text(&format!("variants/{file}.tsv")).lines().skip(1).filter_map(row).collect()
}

fn assert_status(row: &Row, count: usize) {
    let status = ["none", "unique", "multiple"][count];
    assert!(row.status == status || row.status == "unknown", "{}: {status}", row.source);
}

/// From the text to the verdict: the least of so many runs.
fn our_times(rows: &[Row], rounds: usize) -> Times {
    let prove = |row: &Row| {
        // The budget is wall time, which a busy machine stretches.
        let budget = Budget::with_timeout(Duration::from_secs_f64(4.0 * LIMIT));
        let (found, seconds) = cpu(|| solve(&parse(&row.text)?, 2, &budget).ok());
        assert_status(row, found?.count as usize);
        (seconds <= LIMIT).then_some(seconds)
    };
    let runs: Vec<Times> = (0..rounds).map(|_| rows.iter().map(prove).collect()).collect();
    (0..rows.len()).map(|n| runs.iter().filter_map(|run| run[n]).reduce(f64::min)).collect()
}

fn iss_times(checkout: &Path, rows: &[Row], rounds: usize) -> Times {
    let line = |Row { grid, .. }: &Row| {
        let (regions, constraints) = (grid.regions(), grid.constraints());
        json!({"grid": grid.to_string(), "regions": regions, "constraints": constraints})
            .to_string()
    };
    let scratch = Scratch::new("iss");
    let puzzles = scratch.write("puzzles", Vec::from_iter(rows.iter().map(line)).join("\n"));
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/iss.mjs")).args([checkout, &puzzles]);
    let (output, _) = child_cpu(node.args([rounds.to_string(), LIMIT.to_string()]));
    assert_eq!(output.lines().count(), rows.len(), "ISS answers every puzzle");
    let time = |(line, row): (&str, &Row)| {
        let (count, seconds) = line.split_once(' ')?;
        assert_status(row, count.parse().ok()?);
        seconds.parse().ok().filter(|&seconds| seconds <= LIMIT)
    };
    output.lines().zip(rows).map(time).collect()
}

fn proving(setup: &Setup) {
    let iss = setup.peer("iss");
    let columns = ["Set", "Puzzles", "Finished", "ISS", "Median, ms", "ISS", "Ratio"];
    table("Proving uniqueness", &[&columns[..], &["Total, ms", "ISS", "Ratio"]].concat());
    for (name, file, sources, rounds) in [
        ("Solo's killers", "solo-killer", &[""][..], 8),
        ("Solo's jigsaws", "solo-jigsaw", &[""], 8),
        ("Solo's Xs", "solo-x", &[""], 8),
        ("Hand-set f-puzzles", "fpuzzles", &[""], 4),
        ("tarek's and Wecoc's killers", "iss-collection", &["TAREK", "Wecoc"], 3),
        ("Mathemagic's killers", "hard-unconfirmed", &["MATHEMAGIC"], 1),
    ] {
        let rows = rows(setup, file, sources);
        let ours = summary(&our_times(&rows, rounds));
        let theirs = iss.map(|iss| summary(&iss_times(iss, &rows, rounds)));
        let compared = |n: usize| match theirs {
            Some(theirs) => {
                format!("{:.3} | {:.2} | {:.1}", ours[n], theirs[n], theirs[n] / ours[n])
            }
            None => format!("{:.3} | |", ours[n]),
        };
        let (count, median, total) = (rows.len(), compared(1), compared(2));
        let finished = theirs.map(|theirs| theirs[0].to_string()).unwrap_or_default();
        println!("| {name} | {count} | {} | {finished} | {median} | {total} |", ours[0]);
    }
}

/// How many were finished, and the median and total milliseconds. The others count as the limit.
fn summary(times: &Times) -> [f64; 3] {
    let millis: Vec<f64> = times.iter().map(|time| time.unwrap_or(LIMIT) * 1e3).collect();
    [times.iter().flatten().count() as f64, quantile(&millis, 0.5), millis.iter().sum()]
}

fn ratings(setup: &Setup) {
    let columns: Vec<&str> = ["Set"].into_iter().chain(LEVELS.map(|level| level.1)).collect();
    table("Median rating, and quartiles, by Solo's level", &columns);
    for (name, file) in [("Killer", "solo-killer"), ("Jigsaw", "solo-jigsaw"), ("X", "solo-x")] {
        let rows = rows(setup, file, &[""]);
        let rating = |row: &Row| {
            let found = rate(&row.grid, Scale::Sukaku, &Budget::unlimited()).expect("it is unique");
            f64::from(found.rating.or(found.at_least).map_or(0, Rating::tenths)) / 10.0
        };
        let of_level = |(letter, _)| {
            let level = rows.iter().filter(|row| row.source.contains(&format!("d{letter},")));
            let ratings: Vec<f64> = level.map(rating).collect();
            if ratings.is_empty() {
                return String::new();
            }
            let [low, median, high] = [0.25, 0.5, 0.75].map(|share| quantile(&ratings, share));
            format!("{median:.1} ({low:.1}-{high:.1})")
        };
        println!("| {name} | {} |", LEVELS.map(of_level).join(" | "));
    }
}

fn generating(setup: &Setup) {
    const COUNT: usize = 60;
    let solo = setup.peer("solo");
    table("Generating a killer", &["Grade", "Mean, ms", "Solo's level", "Mean, ms", "Ratio"]);
    let pairs = [(Grade::Easy, 0), (Grade::Medium, 1), (Grade::Hard, 3), (Grade::Diabolical, 5)];
    for (grade, (letter, level)) in pairs.map(|(grade, level)| (grade, LEVELS[level])) {
        let mut order = Order::new(Shape::CLASSIC, 1);
        (order.variants, order.rules.grade) = (vec![VariantKind::Killer], Some(grade));
        let (made, ours) = cpu(|| generate(&order, COUNT, &Budget::unlimited()));
        let made = made.expect("the order can be met").puzzles;
        let graded = |grid| rate(grid, Scale::Sukaku, &Budget::unlimited()).ok()?.grade;
        assert_eq!(made.iter().filter(|made| graded(&made.grid) == Some(grade)).count(), COUNT);
        let theirs = solo.map(|solo| {
            let arguments = ["--generate", &COUNT.to_string(), &format!("3x3kd{letter}#1")];
            let (ids, seconds) = child_cpu(Command::new(solo).args(arguments));
            assert_eq!(ids.lines().count(), COUNT);
            seconds
        });
        let millis = |seconds: f64| seconds * 1e3 / COUNT as f64;
        let compared = |theirs: f64| format!("{:.1} | {:.1}", millis(theirs), theirs / ours);
        let compared = theirs.map_or("|".into(), compared);
        println!("| {grade} | {:.2} | {level} | {compared} |", millis(ours));
    }
}
