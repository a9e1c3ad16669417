//! Every constraint that `/render` prints is read back as it was sent.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::read_back::MARKED_COPY;
use super::*;

const WITHOUT_CELLS: &str = "x diagonal antidiagonal windoku disjoint anti_knight anti_king non_consecutive all_black_dots all_xv";
const WITH_CELLS: &str = "region odd even candidates cage little_killer sandwich quadruple white_dot \
    black_dot sum_x sum_v greater thermo arrow palindrome renban whisper between";

type Place = (i32, i32);

fn kinds() -> Vec<&'static str> {
    WITHOUT_CELLS.split(' ').chain(WITH_CELLS.split(' ')).collect()
}

/// Up to so many cells, of which each touches the one before: by an edge, if they go `straight`.
fn walk(length: usize, straight: bool, rng: &mut ChaCha8Rng) -> Vec<Place> {
    let mut cells = vec![(rng.random_range(0..9), rng.random_range(0..9))];
    while cells.len() < length {
        let (row, column) = cells[cells.len() - 1];
        let near = (0..9).map(|at| (row + at / 3 - 1, column + at % 3 - 1));
        let is_free = |next: &Place| {
            [next.0, next.1].iter().all(|line| (0..9).contains(line))
                && !cells.contains(next)
                && (!straight || next.0 == row || next.1 == column)
        };
        let Some(next) = near.filter(is_free).choose(rng) else { break };
        cells.push(next);
    }
    cells
}

fn constraint(kind: &str, rng: &mut ChaCha8Rng) -> Value {
    let mut constraint = json!({"type": kind});
    let (line, at, turns) =
        (rng.random_range(0..8), rng.random_range(0..8), rng.random_range(0..4));
    let turned = |cell: Place| (0..turns).fold(cell, |(row, column), _| (column, 8 - row));
    let cells = match kind {
        _ if WITHOUT_CELLS.split(' ').any(|own| own == kind) => return constraint,
        "region" | "cage" => walk(rng.random_range(2..7), true, rng),
        "odd" | "even" | "candidates" => walk(2, false, rng),
        "white_dot" | "black_dot" | "sum_x" | "sum_v" | "greater" => {
            walk(2, rng.random_bool(0.9), rng)
        }
        "quadruple" => vec![(line, at), (line, at + 1), (line + 1, at), (line + 1, at + 1)],
        "sandwich" => (0..9).map(|at| turned((line, at))).collect(),
        "little_killer" => (line..9).map(|at| turned((at - line, at))).collect(),
        _ => walk(rng.random_range(3..6), rng.random_bool(0.3), rng),
    };
    let mut digits = |most: usize| BTreeSet::from_iter((0..most).map(|_| rng.random_range(1..=9)));
    match kind {
        "candidates" => constraint["digits"] = json!(digits(at as usize + 1)),
        "quadruple" => constraint["digits"] = json!(digits(turns + 1)),
        "cage" if at == 0 => {}
        "cage" | "sandwich" | "little_killer" => constraint["sum"] = rng.random_range(3..36).into(),
        "white_dot" | "black_dot" | "whisper" if at == 0 => constraint["value"] = 3.into(),
        "arrow" if at < 2 => constraint["bulb"] = 2.into(),
        _ => {}
    }
    constraint["cells"] =
        cells.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)).collect();
    constraint
}

/// The rules of a case, in a form that is the same however they are listed.
pub(super) fn rules(case: &Value) -> BTreeSet<String> {
    let mut rules = BTreeSet::new();
    for constraint in case["constraints"].as_array().into_iter().flatten() {
        let mut cells = Vec::from_iter(
            constraint["cells"].as_array().into_iter().flatten().map(Value::to_string),
        );
        let kind = constraint["type"].as_str().unwrap();
        let numbers =
            ["sum", "digits", "value", "bulb"].map(|member| constraint[member].to_string());
        let rule = |kind: &str, cells: &[String]| format!("{kind} {} {numbers:?}", cells.concat());
        match kind {
            "x" => rules.extend(["diagonal", "antidiagonal"].map(|kind| rule(kind, &[]))),
            "odd" | "even" | "candidates" => {
                rules.extend(cells.chunks(1).map(|cell| rule(kind, cell)))
            }
            _ => {
                match kind {
                    "thermo" | "arrow" | "greater" => {}
                    "palindrome" | "whisper" | "between" if cells.first() < cells.last() => {}
                    "palindrome" | "whisper" | "between" => cells.reverse(),
                    _ => cells.sort(),
                }
                rules.insert(rule(kind, &cells));
            }
        }
    }
    rules
}

/// Prints a case for each seed, with marks of the next kind and of `more` others, and reads it. None
/// may be read wrongly. Gives those that are refused.
fn read_back(seeds: std::ops::Range<usize>, more: usize, formats: &[&str]) -> Vec<String> {
    let (server, kinds, mut refused) = (Server::start(), kinds(), Vec::new());
    for seed in seeds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
        let own =
            [kinds[seed % kinds.len()]].into_iter().chain(kinds.sample(&mut rng, more).copied());
        let own = Vec::from_iter(own.flat_map(|kind| [kind; 3]));
        let constraints = Vec::from_iter(own.iter().map(|kind| constraint(kind, &mut rng)));
        let grid: String =
            SOLUTION.chars().map(|digit| if rng.random_bool(0.3) { digit } else { '.' }).collect();
        let (case, lang) =
            (json!({"grid": grid, "constraints": constraints}), ["en", "es"][seed % 2]);
        for &format in formats {
            let picture = format!("format={format}&pixels={}", rng.random_range(540..900));
            let options = if format == "pdf" { MARKED_COPY } else { &picture };
            let file = server.post(&format!("/render?{options}&lang={lang}"), case.to_string());
            assert_eq!(file.status, 200, "{}", file.text());
            let reply = server.post("/validate?format=json&profile=nikoli", file.bytes).json();
            let read = &reply["results"][0];
            let account = format!("seed {seed}, {options}: {case} gives {reply}");
            if read.is_null() || read["error"].is_object() {
                refused.push(account);
                continue;
            }
            assert!(read["grid"] == case["grid"] && rules(read) == rules(&case), "{account}");
        }
    }
    refused
}

#[test]
fn every_constraint_by_itself() {
    assert_eq!(kinds().len(), 29);
    assert_eq!(read_back(0..29, 0, &["pdf", "png"]), [""; 0]);
}

#[test]
fn every_constraint_among_others() {
    assert_eq!(read_back(29..58, 3, &["pdf", "png"]), [""; 0]);
}

#[test]
#[ignore = "slow"]
fn few_of_many_more_mixtures_are_refused() {
    let refused = read_back(58..348, 2, &["pdf", "png", "svg"]);
    println!("{} of 870 refused", refused.len());
    assert!(refused.len() <= 870 / 40, "{refused:#?}");
}

#[test]
fn overlapping_grids_with_their_houses() {
    let server = Server::start();
    let twins =
        json!({"overlap": ["r1c1", "r7c4"], "grid": format!("{GOOD}{}", &GOOD[..63])}).to_string();
    let grid = server.first("/generate?variant=samurai&seed=1", "")["grid"].take();
    let samurai = |kinds: &[&str]| {
        let constraints = Vec::from_iter(kinds.iter().map(|kind| json!({"type": kind})));
        json!({"overlap": "samurai", "grid": grid, "constraints": constraints}).to_string()
    };
    for case in [samurai(&[]), samurai(&["x"]), samurai(&["x", "windoku"]), twins] {
        let sent = server.first("/validate?profile=nikoli", case.clone());
        for options in [MARKED_COPY, "format=png&pixels=1000"] {
            let read = server.first(
                "/validate?profile=nikoli",
                server.post(&format!("/render?{options}"), case.clone()).bytes,
            );
            assert!(sent["grid"].is_string() && read["error"].is_null(), "{options}: {read}");
            assert_eq!(
                [&read["grid"], &read["overlap"]],
                [&sent["grid"], &sent["overlap"]],
                "{options}"
            );
            assert_eq!(rules(&read), rules(&sent), "{options}");
        }
    }
}
