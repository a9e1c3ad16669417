//! `/validate` and `/solve`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_judges_sample_however_it_is_sent() {
    let server = Server::start();
    let sample = judge(&[GOOD, MISPRINT]);
    let one_line = sample.split_whitespace().collect::<Vec<_>>().join(" ");
    for body in [
        sample.replace('\n', "\r\n"),
        sample.replace("\n\n", "\n"),
        sample.replace('\n', ""),
        one_line,
        sample,
    ] {
        for content_type in [
            "application/x-www-form-urlencoded",
            "application/json",
            "multipart/form-data; boundary=x",
        ] {
            let reply = send(
                server
                    .request("POST", "/validate")
                    .header("content-type", content_type)
                    .body(body.clone()),
            );
            assert_eq!(reply.text(), "SI\nNO\n", "{body}");
        }
    }
}

#[test]
fn every_json_form_is_the_same_case() {
    let server = Server::start();
    let strings: Vec<&str> = (0..9).map(|row| &GOOD[row * 9..][..9]).collect();
    let flat: Vec<u32> = GOOD.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    let rows: Vec<&[u32]> = flat.chunks(9).collect();
    let forms = [
        json!(GOOD),
        json!(strings),
        json!(rows),
        json!(flat),
        json!([GOOD]),
        json!({"puzzle": rows}),
        json!({"grids": [{"grid": flat}]}),
    ];
    for form in forms {
        let reply = server.post("/solve", form.to_string()).json();
        assert_eq!(
            (&reply["results"][0]["solution"], &reply["summary"]["cases"]),
            (&json!(SOLUTION), &json!(1)),
            "{form}"
        );
    }
}

#[test]
fn a_no_says_why_and_names_the_cells() {
    let server = Server::start();
    let body = json!({"grids": [GOOD, {"grid": MISPRINT, "id": "Sunday"}]}).to_string();
    let reply = server.json("/validate", body.clone());
    assert_eq!(reply["results"][0]["symmetries"], json!(["rotate180"]));
    let message = "r3c6 is filled but its partner r7c4 is empty";
    for (field, value) in [
        ("case", json!(2)),
        ("id", json!("Sunday")),
        ("grid", json!(MISPRINT)),
        ("verdict", json!("NO")),
        ("valid", json!(false)),
        ("clues", json!(27)),
        (
            "violations",
            json!([{"rule": "symmetry", "cells": ["r3c6", "r7c4"], "message": message, "key": "66f7301e9e"}]),
        ),
    ] {
        assert_eq!(reply["results"][1][field], value);
    }
    assert_eq!(
        reply["summary"],
        json!({"cases": 2, "valid": 1, "invalid": 1, "errors": 0, "answers": 0, "levels": 0})
    );
    assert_eq!(
        server.text("/validate?format=text&details=true", body),
        format!("SI\nNO Sunday: {message}\n")
    );
}

/// Grids that hang or mislead other solvers: the grid, its status and its solutions up to 20,000.
const AWKWARD: [(&str, &str, u32); 12] = [
    (
        "11...............................................................................",
        "clash",
        0,
    ),
    (
        ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
        "clash",
        0,
    ),
    (
        ".876543212........3........4........5........6........7........8........9........",
        "none",
        0,
    ),
    (
        "12..........12..........12.21..........21..........21............2..1.....1..2...",
        "none",
        0,
    ),
    (
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        "none",
        0,
    ),
    (
        "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....",
        "multiple",
        20_000,
    ),
    (EMPTY, "multiple", 20_000),
    (
        "735612..4649385127128479356251963748496827531873154269984231675512746..3367598412",
        "multiple",
        2,
    ),
    (
        "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58",
        "multiple",
        26,
    ),
    (
        "..5..47.23..1.........8.36....75.6...9.....7...7.62....46.3.........1...9.38..5..",
        "multiple",
        3,
    ),
    (
        "..3.....4..4..6.2..7.35.9.6..65.9...............1.82..2.5.43.9..4.9..8..3.....1..",
        "multiple",
        7,
    ),
    (".....1..1.43.31.", "multiple", 2),
];

#[test]
fn awkward_grids_alone_and_in_a_batch() {
    let server = Server::start();
    let path = "/solve?limit=20000&case_timeout=30";
    let batch = server.json(path, json!({"grids": AWKWARD.map(|case| case.0)}).to_string());
    for (n, (grid, status, count)) in AWKWARD.into_iter().enumerate() {
        for result in [&batch["results"][n], &server.first(path, grid)] {
            let found = json!([result["status"], result["solutions"], result["exhaustive"]]);
            assert_eq!(found, json!([status, count, count < 20_000]), "{grid}");
        }
    }
    let cells = |n: usize| &batch["results"][n]["cells"];
    assert_eq!(
        (cells(0), cells(7)),
        (&json!(["r1c1", "r1c2"]), &json!(["r1c7", "r1c8", "r8c7", "r8c8"]))
    );
    assert_eq!([&batch["results"][6]["verdict"], &batch["results"][10]["verdict"]], ["SI", "SI"]);
}

#[test]
fn a_limit_of_one_still_tells_the_status() {
    let reply = Server::start().json("/solve?limit=1", format!("{GOOD}\n{EMPTY}"));
    let found = |n: usize| {
        ["status", "solutions", "exhaustive"].map(|field| reply["results"][n][field].clone())
    };
    assert_eq!(json!([found(0), found(1)]), json!([["unique", 1, true], ["multiple", 1, false]]));
}

#[test]
fn a_bad_case_loses_no_other() {
    let server = Server::start();
    let text = server.text("/solve", format!("{GOOD}\n{}\n{MISPRINT}\n", &GOOD[1..]));
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        [lines[0], lines[2]],
        [format!("unique {SOLUTION} SI"), format!("unique {SOLUTION} NO")]
    );
    assert!(
        lines[1].starts_with("ERROR ") && lines[1].contains("line 2") && lines[1].contains("80"),
        "{text}"
    );

    let mixed = server.json("/validate", judge(&[GOOD, &GOOD.replacen('.', "0", 1)]));
    assert_eq!(mixed["results"][1]["error"]["code"], "unreadable");
    assert!(
        mixed["results"][1]["error"]["message"].as_str().unwrap().contains("ambiguous"),
        "{mixed}"
    );
}

#[test]
fn refusals_are_problem_documents_that_say_what_to_mend() {
    let server = Server::start();
    server
        .post("/validate", judge(&[GOOD, GOOD]).replacen('2', "3", 1))
        .assert_problem(422, &["3", "2"]);
    server.post("/validate", "").assert_problem(422, &["empty"]);
    server.post("/validate", "{\"grids\": [").assert_problem(400, &[]);
    server
        .post("/validate", json!({"grids": [GOOD], "profile": "sound"}).to_string())
        .assert_problem(400, &["profile"]);
    server
        .post("/validate?profile=strict", GOOD)
        .assert_problem(400, &["profile", "nikoli, sound, publish"]);
    server.post("/validate?limit=2", GOOD).assert_problem(400, &["limit", "max_clues"]);
    server.post("/solve?limit=1000000001", GOOD).assert_problem(400, &["limit", "1000000000"]);
    server.post("/solve?min_clues=9&max_clues=8", GOOD).assert_problem(400, &["min_clues"]);
    server.post("/solve?size=9&box=2x2", GOOD).assert_problem(400, &["box"]);
    server.post("/check", GOOD).assert_problem(404, &["/docs"]);
    server.post("/openapi.yaml", GOOD).assert_problem(405, &["GET"]);
    let wrong_method = server.get("/solve");
    wrong_method.assert_problem(405, &["POST"]);
    assert_eq!(wrong_method.header("allow"), "POST");
}

#[test]
fn sound_rules_find_wrong_answers_and_disguised_repeats() {
    let turned: String = GOOD
        .chars()
        .rev()
        .map(|cell| match cell {
            '1' => '2',
            '2' => '1',
            other => other,
        })
        .collect();
    let wrong = SOLUTION.replacen("481", "841", 1);
    let body = format!("{GOOD} {SOLUTION}\n{MISPRINT} {wrong}\n{turned}\n");
    let server = Server::start();
    let reply = server.json("/validate?profile=sound", body.clone());
    assert_eq!(reply["results"][0]["verdict"], "SI");
    let only = |n: usize, field| {
        json!([
            reply["results"][n]["violations"][0]["rule"],
            reply["results"][n]["violations"][0][field]
        ])
    };
    assert_eq!(
        (only(1, "cells"), only(2, "same_as")),
        (json!(["answer", ["r1c1", "r1c2"]]), json!(["repeat", 1]))
    );
    assert_eq!(server.text("/validate", body), "SI\nNO\nSI\n");
}

#[test]
fn a_large_batch_keeps_its_order_and_finds_repeats_across_waves() {
    let server = Server::with(&["--threads", "3"], &[]);
    let grids: Vec<&str> = (0..30_000).map(|n| if n % 7 == 3 { MISPRINT } else { GOOD }).collect();
    let verdicts: String =
        grids.iter().map(|&grid| if grid == GOOD { "SI\n" } else { "NO\n" }).collect();
    assert!(server.text("/validate", judge(&grids)) == verdicts);
    assert!(
        server.text("/solve", grids.join("\n")).replace(&format!("unique {SOLUTION} "), "")
            == verdicts
    );
    let sound = server.text("/validate?profile=sound&details=true", grids.join("\n"));
    for (n, line) in sound.lines().enumerate().skip(4) {
        let first = if n % 7 == 3 { 4 } else { 1 };
        assert_eq!(line, format!("NO the puzzle repeats case {first} (line {first})"));
    }
}

#[test]
fn other_shapes_and_alphabets() {
    let server = Server::start();
    let latin = server.first("/solve?box=none&symbols=abc", "ab.\n..a\n...");
    assert_eq!(
        json!([latin["status"], latin["solution"], latin["box"]]),
        json!(["unique", "abcbcacab", "none"])
    );
    let rows = server.first("/solve?grids=rows", "1..434...14.4..1");
    assert_eq!(
        json!([rows["grid"][0], rows["solution"][0], rows["box"]]),
        json!([[1, 0, 0, 4], [1, 2, 3, 4], "2x2"])
    );
    assert_eq!(server.first("/solve?case_timeout=30", ".".repeat(625))["status"], "multiple");
}
