//! The binary against public corpora and sample files, which are not ours to ship.
//!
//! `GIVENS_DATA=DIR cargo test --release --test corpora` runs these. `DIR` holds `corpora/`,
//! `inputs/`, `pictures/`, `proofs/`, `samples/` and `variants/`, as `docs/performance.md` lists them.

mod inputs;
mod pictures;
mod proofs;
#[expect(dead_code)]
#[path = "../service/support.rs"]
mod support;
mod variants;

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};
use support::Server;

/// The sample files, and the puzzles with a published rating.
const SAMPLES: usize = 13;
const RATED: usize = 5_008;

fn file(path: &str) -> Vec<u8> {
    let path =
        std::path::Path::new(&std::env::var("GIVENS_DATA").expect("GIVENS_DATA names the data"))
            .join(path);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The rows of a table, without its header if it has one. A loop over too few would prove nothing.
fn rows(path: &str, header: usize, at_least: usize) -> Vec<Vec<String>> {
    let text = String::from_utf8(file(path)).unwrap();
    let lines = text.lines().skip(header);
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(rows.len() >= at_least, "{path} has {} rows, not {at_least}", rows.len());
    rows
}

/// The lines of a reply, each beside the line of the input that it answers.
fn paired<'a>(input: &'a str, reply: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    assert_eq!(reply.lines().count(), input.lines().count(), "results and cases");
    input.lines().zip(reply.lines())
}

fn column(rows: &[Vec<String>], n: usize) -> String {
    rows.iter().map(|row| format!("{}\n", row[n])).collect()
}

fn patient_server() -> Server {
    Server::with(&["--timeout", "600", "--case-timeout", "60"], &[])
}

/// A check that shares no code with the solver.
fn assert_solves(puzzle: &str, solution: &str) {
    assert!(puzzle.chars().zip(solution.chars()).all(|(clue, digit)| clue == '.' || clue == digit));
    let mut seen = HashSet::new();
    for (i, digit) in solution.chars().enumerate().filter(|(_, digit)| ('1'..='9').contains(digit))
    {
        seen.extend([(i / 9, digit), (9 + i % 9, digit), (18 + i / 27 * 3 + i % 9 / 3, digit)]);
    }
    assert_eq!(seen.len(), 243, "{puzzle}");
}

#[test]
fn statuses_and_verdicts() {
    let server = patient_server();
    for (name, statuses, si) in [
        ("symmetric", json!({"unique": 50_000}), 49_962),
        ("17-clue", json!({"unique": 49_158}), 0),
        ("diabolical", json!({"unique": 39_719}), 25_279),
        ("multi-solution", json!({"multiple": 10_000}), 0),
        ("top1465", json!({"unique": 1_465}), 16),
        ("hardest-11", json!({"unique": 4_064}), 3),
        ("hardest-1106", json!({"unique": 375}), 2),
        ("sparse", json!({"multiple": 17_127, "none": 2_873}), 0),
    ] {
        let puzzles = String::from_utf8(file(&format!("corpora/{name}.txt"))).unwrap();
        let reply = server.text("/solve", puzzles.clone());
        let mut found = BTreeMap::new();
        for (puzzle, line) in paired(&puzzles, &reply) {
            let words: Vec<&str> = line.split(' ').collect();
            *found.entry(words[0]).or_insert(0) += 1;
            match words[0] {
                "none" => assert_eq!(words[1], "-"),
                _ => assert_solves(puzzle, words[1]),
            }
        }
        assert_eq!((json!(found), reply.matches(" SI\n").count()), (statuses, si), "{name}");
        assert_eq!(server.text("/validate", puzzles).matches("SI").count(), si, "{name}");
    }
}

#[test]
fn sample_files() {
    let server = patient_server();
    for row in rows("samples/index.tsv", 1, SAMPLES) {
        let reply = server.json("/solve", file(&format!("samples/{}", row[0])));
        let results = reply["results"].as_array().unwrap();
        let count = |status: &str| {
            results.iter().filter(|result| result["status"] == status).count().to_string()
        };
        let found = [
            results.len().to_string(),
            count("unique"),
            count("multiple"),
            count("none"),
            count("clash"),
        ];
        assert_eq!(
            (&found[..], results[0]["grid"].as_str().unwrap()),
            (&row[4..9], &*row[10]),
            "{}",
            row[0]
        );
        assert!(
            row[9] == "n/a" || reply["summary"]["valid"] == row[9].parse::<u64>().unwrap(),
            "{}",
            row[0]
        );
    }
}

#[test]
fn canonical_forms() {
    let server = patient_server();
    let known = rows("corpora/minlex.tsv", 0, 2_500);
    assert!(server.text("/canonicalize", column(&known, 0)) == column(&known, 1));

    let distinct =
        |grids: Vec<u8>| server.text("/canonicalize", grids).lines().collect::<HashSet<_>>().len();
    let solved = server.text("/solve", file("corpora/17-clue.txt"));
    let solutions: String = solved.lines().map(|line| format!("{}\n", &line[7..88])).collect();
    assert_eq!(
        (distinct(file("corpora/17-clue.txt")), distinct(solutions.into())),
        (49_158, 46_301)
    );
}

#[test]
fn ratings_agree_with_the_labels() {
    let server = patient_server();
    let labelled = rows("corpora/rated.tsv", 1, RATED);
    for (scale, n) in [("sukaku", 1), ("classic", 2)] {
        let reply = server.text(&format!("/rate?scale={scale}"), column(&labelled, 0));
        let labels = column(&labelled, n);
        // A rating such as `9.5+` is only a lower bound. It does not parse, and so agrees with none.
        let agrees = |label: &str, line: &str| {
            line.split(' ').next().unwrap().parse() == Ok(label.parse::<f64>().unwrap())
        };
        let wrong: Vec<_> = (paired(&labels, &reply).zip(&labelled))
            .filter(|((label, line), _)| !agrees(label, line))
            .map(|((label, line), row)| format!("{} is labelled {label}, but got {line}", row[0]))
            .collect();
        assert!(wrong.is_empty(), "{scale}: {} ratings differ:\n{}", wrong.len(), wrong.join("\n"));
    }
}

#[test]
fn no_step_contradicts_the_solution() {
    let server = patient_server();
    let puzzles = column(&rows("corpora/rated.tsv", 1, RATED), 0);
    let puzzle_count = puzzles.lines().count();
    let (solved, explained) =
        (server.text("/solve", puzzles.clone()), server.text("/explain?format=ndjson", puzzles));
    assert_eq!(solved.lines().count(), puzzle_count);
    for (solved, explained) in paired(&solved, &explained) {
        let is_right = |candidate: &Value| {
            let &[_, row, _, column] = candidate["cell"].as_str().unwrap().as_bytes() else {
                panic!("{candidate}")
            };
            candidate["digit"]
                == solved.as_bytes()[7 + usize::from((row - b'1') * 9 + column - b'1')] - b'0'
        };
        let result: Value = serde_json::from_str(explained).unwrap();
        assert_eq!(result["solved"], true, "{}", result["grid"]);
        let mut placements = 0;
        for step in result["steps"].as_array().unwrap() {
            let (placed, removed) =
                (step["placements"].as_array().unwrap(), step["eliminations"].as_array().unwrap());
            assert!(
                placed.iter().all(is_right) && !removed.iter().any(is_right),
                "{}: {step}",
                result["grid"]
            );
            placements += placed.len();
        }
        assert_eq!(placements, result["grid"].as_str().unwrap().matches('.').count());
    }
}

/// One player only writes digits. The other also strikes the candidates that the steps remove.
#[test]
fn following_hints_alone_finishes_every_puzzle() {
    let server = patient_server();
    for (keeps_marks, stride) in [(false, 1), (true, 10)] {
        let start =
            |row: &Vec<String>| json!({"grid": row[0], "entries": row[0], "candidates": {}});
        let mut games: Vec<Value> =
            rows("corpora/rated.tsv", 1, RATED).iter().step_by(stride).map(start).collect();
        while !games.is_empty() {
            let body = json!({"grids": games}).to_string();
            let hints = server.text("/hint?format=ndjson", body);
            assert_eq!(hints.lines().count(), games.len());
            for (game, hint) in games.iter_mut().zip(hints.lines()) {
                let hint: Value = serde_json::from_str(hint).unwrap();
                assert!(hint["mistakes"] == json!([]) && hint["at_least"].is_null(), "{game}");
                follow(&hint, game, keeps_marks);
            }
            games.retain(|game| {
                let [grid, entries] = ["grid", "entries"].map(|name| game[name].as_str().unwrap());
                let is_over = !entries.contains('0');
                if is_over {
                    assert_solves(&grid.replace('0', "."), entries);
                }
                !is_over
            });
        }
    }
}

fn follow(hint: &Value, game: &mut Value, keeps_marks: bool) {
    let steps = hint["steps"].as_array().unwrap();
    let removed = steps.iter().flat_map(|step| step["eliminations"].as_array().unwrap());
    for candidate in removed.filter(|_| keeps_marks) {
        let marks = &mut game["candidates"][candidate["cell"].as_str().unwrap()];
        if marks.is_null() {
            *marks = (1..=9).collect();
        }
        marks.as_array_mut().unwrap().retain(|digit| *digit != candidate["digit"]);
    }
    let placed = &steps.last().unwrap()["placements"][0];
    let cell = placed["cell"].as_str().unwrap().as_bytes();
    let index = usize::from((cell[1] - b'1') * 9 + cell[3] - b'1');
    let entries = game["entries"].as_str().unwrap();
    assert_eq!(&entries[index..=index], "0", "{hint}");
    game["entries"] = support::with_cell(entries, index, &placed["digit"].to_string()).into();
}

#[test]
fn the_search_finds_the_twenty_17_clue_puzzles() {
    let grid = "123456789456789123789132564264918357875324691931675248392861475547293816618547932";
    let found = support::givens().args(["search", "--clues", "17", grid]).output().unwrap().stdout;
    let solved = patient_server().text("/solve?profile=sound&min_clues=17&max_clues=17", found);
    assert_eq!(solved, format!("unique {grid} SI\n").repeat(20));
}
