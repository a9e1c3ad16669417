//! The other routes. Their modules test the methods; these test what reaches a client.

use serde_json::{Value, json};

use crate::support::*;

fn pick<const N: usize>(result: &Value, fields: [&str; N]) -> Value {
    fields.iter().map(|&field| result[field].clone()).collect()
}

#[test]
fn rate_and_explain_agree_and_need_one_solution() {
    let server = Server::start();
    let rated = server.json("/rate", format!("{GOOD}\n{EMPTY}"));
    assert_eq!(pick(&rated["results"][0], ["rating", "grade"]), json!([2.0, "medium"]));
    assert_eq!(
        (&rated["results"][1]["error"]["code"], &rated["summary"]),
        (&json!("not_unique"), &json!({"cases": 2, "errors": 1}))
    );

    let steps = server.first("/explain", GOOD)["steps"].take();
    let hardest = steps
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["rating"].as_f64().unwrap())
        .fold(0.0, f64::max);
    assert_eq!(hardest, 2.0);
    let hint = server.first("/explain?steps=1&lang=es", GOOD)["steps"].take();
    assert_eq!(
        (hint.as_array().unwrap().len(), &hint[0]["placements"]),
        (1, &steps[0]["placements"])
    );
    assert_ne!(hint[0]["text"], steps[0]["text"]);
    assert_eq!(
        server.text("/validate?grade=medium", GOOD)
            + &server.text("/validate?max_rating=1.9", GOOD),
        "SI\nNO\n"
    );
}

#[test]
fn canonicalize_gives_the_stored_form() {
    let familiar =
        "639241785284765193517983624123857946796432851458619237342178569861594372975326418";
    let form = "123456789456789123798231564234675918815943276967812435379164852582397641641528397";
    let reply =
        Server::start().json("/canonicalize", format!("{familiar}\n{form}\n{}", ".".repeat(256)));
    assert_eq!(pick(&reply["results"][0], ["canonical", "same_as"]), json!([form, null]));
    assert_eq!(pick(&reply["results"][1], ["canonical", "same_as"]), json!([form, 1]));
    assert_eq!(reply["results"][2]["error"]["code"], "unsupported");
}

#[test]
fn analyze_counts_the_unavoidable_sets() {
    let server = Server::start();
    let regular =
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let result = server.first("/analyze?case_timeout=30", regular);
    assert_eq!(result["unavoidable_sets"].as_array().unwrap().len(), 135);
    assert!(result["lower_bound"].as_u64().unwrap() >= 18);
    server.post("/analyze?max_size=15", regular).assert_problem(400, &["max_size", "14"]);
}

#[test]
fn repair_mends_misprints_but_no_repeat() {
    let server = Server::start();
    let body = [
        "..5..47.23..1.........8.36....75.6...9.....7...7.62....46.3.........1...9.38..5..",
        "..3.....4..4..6.2..7.35.9.6..65.9...............1.82..2.5.43.9..4.9..8..3.....1..",
        MISPRINT,
        MISPRINT,
    ];
    let reply = server.json("/repair?case_timeout=30", body.join("\n"));
    for (n, (cell, to)) in [("r8c9", 3), ("r5c5", 7), ("r7c4", 1)].into_iter().enumerate() {
        let expected = json!(["repaired", [{"cell": cell, "from": 0, "to": to}], true]);
        assert_eq!(pick(&reply["results"][n], ["status", "edits", "optimal"]), expected);
    }
    assert_eq!(reply["results"][3]["error"]["code"], "repeat");
    let verdicts = server.text("/validate?profile=publish&format=text", reply.to_string());
    assert_eq!(verdicts, "SI\nSI\nSI\nNO\n");
    assert_eq!(server.text("/repair", MISPRINT), format!("{GOOD} r7c4=1\n"));
    assert_eq!(
        pick(&server.first("/repair?max_edits=0", MISPRINT), ["status", "grid"]),
        json!(["impossible", MISPRINT])
    );
}

#[test]
fn generate_reports_a_seed_that_gives_the_same_puzzles_on_any_threads() {
    let (one, three) =
        (Server::with(&["--threads", "1"], &[]), Server::with(&["--threads", "3"], &[]));
    let drawn = one.post("/generate?count=20&grade=easy&format=json", "");
    let seed = drawn.header("givens-seed");
    assert_eq!(drawn.json()["seed"].to_string(), seed);
    assert_eq!(three.json(&format!("/generate?count=20&grade=easy&seed={seed}"), ""), drawn.json());
    assert_eq!(
        one.text("/validate?profile=publish&grade=easy&format=text", drawn.bytes),
        "SI\n".repeat(20)
    );
}

#[test]
fn generate_follows_a_pattern_and_refuses_the_impossible() {
    let server = Server::start();
    let made = server.text("/generate?seed=1", GOOD);
    assert!(
        made.trim().chars().map(|cell| cell == '.').eq(GOOD.chars().map(|cell| cell == '.')),
        "{made}"
    );
    server.post("/generate?max_clues=16", "").assert_problem(400, &["17"]);
    server.post("/generate?count=10001", "").assert_problem(400, &["count", "10000"]);
    server.post("/generate", MISPRINT).assert_problem(422, &["r7c4"]);
    let late = server.json("/generate?max_clues=18&count=500&timeout=0.05", "");
    assert_eq!(
        (&late["summary"]["cases"], &late["results"][499]["error"]["code"]),
        (&json!(500), &json!("timeout"))
    );
}

#[test]
fn duidoku_plays_and_refuses_a_clash() {
    let reply =
        Server::start().json("/duidoku?case_timeout=30", "1...............\n11..............");
    assert_eq!(
        [&reply["results"][0]["outcome"], &reply["results"][1]["error"]["code"]],
        ["win", "clash"]
    );
}

#[test]
fn convert_round_trips_and_refuses_an_unreadable_case() {
    let server = Server::start();
    for format in ["judge", "line", "grid", "json", "csv", "sdk", "opensudoku", "ipuz", "latex"] {
        let file = server.text(&format!("/convert?to={format}"), GOOD);
        assert_eq!(server.first("/validate", file)["grid"], GOOD, "{format}");
    }
    let refused = server.post("/convert?to=json", format!("{GOOD}\n{}", &GOOD[1..]));
    refused.assert_problem(422, &["case 2"]);
    assert_eq!(refused.json()["line"], 2);
}

#[test]
fn render_draws_each_medium_and_names_the_case_that_it_cannot() {
    let server = Server::start();
    for (format, media_type, start) in [
        ("svg", "image/svg+xml", &b"<"[..]),
        ("png", "image/png", b"\x89PNG"),
        ("pdf", "application/pdf", b"%PDF"),
    ] {
        let draw =
            |options: &str| server.post(&format!("/render?format={format}{options}"), MISPRINT);
        let plain = draw("");
        assert!(
            plain.header("content-type") == media_type && plain.bytes.starts_with(start),
            "{format}"
        );
        assert!(
            draw("").bytes == plain.bytes
                && draw("&faults=true").bytes != plain.bytes
                && draw("&answers=true").bytes != plain.bytes
        );
    }
    let two = format!("{GOOD}\n{EMPTY} Sunday\n");
    server.post("/render?format=png", two.clone()).assert_problem(422, &["one case"]);
    server.post("/render?answers=true", two).assert_problem(422, &["case 2", "Sunday", "several"]);
    server.post("/render?format=png&pixels=4097", GOOD).assert_problem(400, &["pixels", "4096"]);
    server
        .post("/render?per_page=1", format!("{GOOD}\n").repeat(828))
        .assert_problem(422, &["828"]);
}

#[test]
fn sentences_and_edits_use_the_symbols_that_were_named() {
    let server = Server::start();
    let lettered = |grid: &str| {
        grid.bytes()
            .map(|cell| char::from(if cell == b'.' { cell } else { cell + 16 }))
            .collect::<String>()
    };
    let hint = server.text("/explain?steps=1&symbols=987654321", GOOD);
    assert_eq!(hint, "Case 1\n1. In box 1, only r2c3 can hold a 2.\n");
    assert_eq!(
        server.text("/repair?symbols=ABCDEFGHI", lettered(MISPRINT)),
        format!("{} r7c4=A\n", lettered(GOOD))
    );
}

#[test]
fn ratings_that_no_puzzle_has_are_refused_without_a_search() {
    let server = Server::start();
    let gap = "min_rating=1.3&max_rating=1.4";
    server.post(&format!("/generate?{gap}"), "").assert_problem(400, &["1.3", "1.4"]);
    assert_eq!(server.first(&format!("/repair?{gap}"), GOOD)["status"], "impossible");
    assert_eq!(server.first("/repair?grade=hard", "1..4........4..1")["status"], "impossible");
    let beyond = server.first("/generate?size=10&min_rating=6.5&symmetry=none&seed=1", "");
    assert_eq!(beyond["at_least"], 6.5);
}

#[test]
fn generated_and_repaired_text_keeps_an_unusual_box() {
    let server = Server::start();
    for shape in ["size=6&box=2x3", "size=6&box=none", "size=5&box=none", "size=8&box=2x4"] {
        let made = server.text(&format!("/generate?seed=1&{shape}"), "");
        let kept = server.text("/repair", made.clone());
        for puzzle in [made, kept] {
            let solved = server.text("/solve", puzzle);
            assert!(solved.starts_with("unique "), "{shape}: {solved}");
        }
    }
}

#[test]
fn every_operation_on_cases_words_its_errors_in_spanish() {
    let server = Server::start();
    let body = format!("{GOOD}\n{}\n", &GOOD[1..]);
    for route in ["rate", "explain", "hint", "analyze", "canonicalize", "duidoku"] {
        let reply = server.text(&format!("/{route}?lang=es&case_timeout=0.1"), body.clone());
        assert!(reply.contains("tiene 80 casillas"), "{route}: {reply}");
    }
}
