//! `/hint`, as a puzzle site calls it.

use serde_json::{Value, json};

use crate::support::*;

fn hint(server: &Server, entries: impl Into<Value>, candidates: Value) -> Value {
    let case = json!({"grid": GOOD, "entries": entries.into(), "candidates": candidates});
    server.first("/hint", case.to_string())
}

#[test]
fn a_hint_goes_on_to_the_next_digit() {
    let hint = Server::start().first("/hint", input("stuck-board.txt"));
    let steps = hint["steps"].as_array().unwrap();
    let (last, earlier) = steps.split_last().unwrap();
    assert!(!earlier.is_empty() && earlier.iter().all(|step| step["placements"] == json!([])));
    assert_eq!((&last["placements"], &hint["mistakes"]), (&json!([hint["next"]]), &json!([])));
}

#[test]
fn mistakes_come_first() {
    let server = Server::start();
    // r1c1 is 4, r1c2 is 8, and r1c4 is the clue 5.
    let entries = with_cell(&with_cell(EMPTY, 1, "1"), 3, "6");
    let wrong = hint(&server, entries, json!({"r1c2": [3], "R1C1": [1, "3"], "r1c6": []}));
    let mistakes = json!([
        {"cell": "r1c1", "digit": 4, "kind": "candidate"},
        {"cell": "r1c2", "digit": 1, "kind": "entry"},
        {"cell": "r1c4", "digit": 6, "kind": "entry"},
    ]);
    assert_eq!((&wrong["mistakes"], &wrong["steps"]), (&mistakes, &json!([])));
    assert!(wrong["next"].is_null() && wrong["notes"].is_null());
    let case = json!({"grid": GOOD, "entries": with_cell(GOOD, 0, "3")}).to_string();
    assert_eq!(server.text("/hint?format=text&lang=es", case), "Caso 1\n1. r1c1 no es 3.\n");
}

#[test]
fn a_hint_starts_from_the_players_position() {
    let server = Server::start();
    let nearly = with_cell(SOLUTION, 0, "0");
    let rows: Vec<Vec<u8>> =
        nearly.as_bytes().chunks(9).map(|row| row.iter().map(|b| b - b'0').collect()).collect();
    let last = hint(&server, rows, Value::Null);
    assert_eq!(
        (&last["next"], &last["solved"]),
        (&json!({"cell": "r1c1", "digit": 4}), &json!(true))
    );
    assert_eq!(last["steps"][0]["houses"][0]["cells"][0], "r1c1");
    let done = hint(&server, SOLUTION, json!([]));
    assert_eq!((&done["steps"], &done["solved"]), (&json!([]), &json!(true)));
}

#[test]
fn entries_are_in_the_alphabet_of_the_puzzle() {
    let case = json!({"grid": "a..dcd...ad.d..a", "entries": ".c.............."}).to_string();
    let mistakes = &Server::start().first("/hint?symbols=abcd", case)["mistakes"];
    assert_eq!(mistakes, &json!([{"cell": "r1c2", "digit": 3, "kind": "entry"}]));
}

#[test]
fn unreadable_progress_is_named_and_loses_no_other_case() {
    let server = Server::start();
    for (member, cause) in [
        (json!({"entries": "123"}), "in \"entries\", the grid has 3 cells, but a 9x9 grid has 81"),
        (json!({"entries": with_cell(GOOD, 1, "Z")}), "r1c2"),
        (json!({"candidates": {"r10c1": [1]}}), "\"r10c1\" is not a cell from r1c1 to r9c9"),
        (json!({"candidates": {"r1c1": [0]}}), "r1c1 needs a list of numbers from 1 to 9"),
        (json!({"candidates": {"r1c1": 4}}), "r1c1 needs a list"),
        (json!({"candidates": {"r1c1": [4], "R1C1": [1]}}), "r1c1 is given twice"),
        (json!({"candidates": [[1, 2]]}), "give the digits of each cell"),
    ] {
        let mut case = member;
        case["grid"] = GOOD.into();
        let body = json!([case, GOOD]).to_string();
        let reply = server.json("/hint", body.clone());
        let message = reply["results"][0]["error"]["message"].as_str().unwrap();
        assert!(message.contains(cause), "{message}");
        assert!(reply["results"][1]["next"].is_object());
        assert_eq!(server.text("/validate?format=text", body), "SI\nSI\n");
    }
}

#[test]
fn progress_is_never_passed_over() {
    let server = Server::start();
    let table = format!("puzzle,entries\n{GOOD},{SOLUTION}\n");
    server.post("/hint", table).assert_problem(422, &["from JSON"]);
    // A list this long and this regular is otherwise read against a template.
    let games = vec![json!({"grid": GOOD, "entries": with_cell(EMPTY, 0, "3")}); 400];
    assert_eq!(
        server.text("/hint?format=text", json!(games).to_string()).matches("not 3").count(),
        400
    );
}

#[test]
fn a_case_that_is_sent_back_gets_its_hint_in_its_own_symbols() {
    let case = json!({"grid": GOOD, "as_read": {"symbols": "ABCDEFGHI"}});
    let hint = Server::start().text("/hint?format=text", case.to_string());
    assert_eq!(hint, "Case 1\n1. In box 1, only r2c3 can hold a B.\n");
}
