//! The paths beside those that `service` times, each against a plain one. Server CPU time on one core.

use givens::{Budget, Grid, solve_all};

use crate::harness::{Setup, cpu, lines, quantile, table};
use crate::server::{Server, post};
use crate::solver::Sample;

/// The engine takes about 0.4 s for so many passes over the puzzles.
const PASSES: usize = 30;
const SMALL: [&str; 3] = ["1..434...14.4..1", ".2..3..1..4.4...", "..3.3..22..3.3.."];

pub fn run(setup: &Setup) {
    let server = Server::start(setup, "0");
    // The kernel counts in hundredths of a second, so a round must be long.
    let round = |path: &str, body: &str| {
        let (start, mut requests) = (server.cpu(), 0);
        while server.cpu() - start < 0.4 {
            server.reply_length(path, body.as_bytes());
            requests += 1;
        }
        (server.cpu() - start) / f64::from(requests)
    };
    let seconds = |path: &str, body: &str| {
        assert!(!post(&server.address, path, body.as_bytes()).contains("\"error\""));
        round(path, body).min(round(path, body)).min(round(path, body))
    };
    table("Ratios of CPU time", &["Request", "Against", "Ratio"]);
    let row = |own: &str, other: &str, ratio: f64| println!("| {own} | {other} | {ratio:.2}× |");

    let sample = Sample::new(setup, "symmetric", 50_000);
    let text = lines(&sample.grids);
    let plain = seconds("/validate?format=text", &text);
    let objects = listed(&sample.grids, |grid| {
        let cell = |&digit: &u8| if digit == 0 { "null".into() } else { digit.to_string() };
        let row = |row: &[u8]| format!("[{}]", Vec::from_iter(row.iter().map(cell)).join(","));
        let rows = Vec::from_iter(grid.digits().chunks(9).map(row)).join(",");
        format!(r#"{{"level":"Easy","grid":[{rows}]}}"#)
    });
    let of_objects = seconds("/validate?format=text", &objects) / plain;
    row("`/validate`, JSON objects with a level and `null` blanks", "Plain lines", of_objects);
    let small: String = SMALL.iter().cycle().take(50_000).flat_map(|line| [line, "\n"]).collect();
    row("`/validate`, 4x4 lines", "9x9 lines", seconds("/validate", &small) / plain);

    let peer = 50_000.0 / sample.crate_rate().max(sample.crate_rate());
    let strings = listed(&sample.grids, |grid| format!("\"{grid}\""));
    row("`/solve`, JSON in and out", "The `sudoku` crate", seconds("/solve", &strings) / peer);
    // Rounds as long as the server's, taken in turn with them, since a short one may fall in a lucky moment.
    let engine = || {
        let solve = |batch: &[Grid]| solve_all(batch, 2, &Budget::unlimited()).len();
        let passes = std::iter::repeat_n(&sample.grids, PASSES).flat_map(|grids| grids.chunks(512));
        cpu(|| passes.map(solve).sum::<usize>()).1 / PASSES as f64
    };
    let ratios = [(); 7].map(|()| round("/solve", &text) / engine());
    row("`/solve`, text", "The bare engine", quantile(&ratios, 0.5));

    let [few, many] = [2_000, 20_000].map(|count| {
        let approved = listed(&sample.grids[..count], |grid| format!("\"{grid}\""));
        let printed = listed(&sample.grids[..count], |grid| {
            format!("\"{}\"", grid.to_string().replacen(|cell: char| cell != '.', ".", 1))
        });
        seconds("/validate", &format!(r#"{{"grids":{printed},"original":{approved}}}"#))
    });
    row("`original`, 20,000 puzzles that each lack a clue", "2,000 of them", many / few);
}

fn listed(grids: &[Grid], element: impl Fn(&Grid) -> String) -> String {
    format!("[{}]", Vec::from_iter(grids.iter().map(element)).join(","))
}
