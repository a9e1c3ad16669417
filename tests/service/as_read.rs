//! `as_read=true`: what a file holds beside its grids, and sending that back.

use serde_json::{Value, json};

use crate::support::*;

const READ: &str = "/validate?as_read=true&format=json";

/// The results of a first reading, as the body of another request.
fn sent_back(server: &Server, text: String) -> Value {
    let mut grids = server.json(READ, text)["results"].take();
    for case in grids.as_array_mut().unwrap() {
        case["solution"] = case["as_read"]["answer"].clone();
    }
    json!({"grids": grids})
}

#[test]
fn a_table_keeps_its_answers_its_columns_and_the_text_of_a_short_row() {
    let short = &GOOD[1..];
    let table = format!(
        "title,author,puzzle,solution\nA,Eva,{GOOD},{SOLUTION}\nB,Ana,{short},{SOLUTION}\n"
    );
    let results = Server::start().json(READ, table)["results"].take();
    assert_eq!(results[0]["as_read"]["answer"], SOLUTION);
    let columns = &results[1]["as_read"]["columns"];
    assert_eq!(columns[0], json!({"name": "title", "value": "B", "holds": "id"}));
    assert_eq!(columns[1], json!({"name": "author", "value": "Ana"}));
    assert_eq!(results[1]["as_read"]["text"], short);
    assert_eq!(results[1]["as_read"]["answer_text"], SOLUTION);
}

#[test]
fn an_unreadable_case_keeps_its_text_in_every_layout() {
    let server = Server::start();
    for (input, text, answer) in [
        ("Monday\n1..4\n34..\n.14\n4..1\n", "1..4\n34..\n.14\n4..1", None),
        (
            r#"{"grid": [[1,0,0,4],[3,4,0,0],[0,1,4],[4,0,0,1]]}"#,
            "1 0 0 4\n3 4 0 0\n0 1 4\n4 0 0 1",
            None,
        ),
        (
            "Monday\n1..4\n34..\n.14.\n4..1\n\nSolution\n1234\n3412\n214\n4321\n",
            "1 . . 4\n3 4 . .\n. 1 4 .\n4 . . 1",
            Some("1234\n3412\n214\n4321"),
        ),
    ] {
        let kept = server.first(READ, input)["as_read"].take();
        assert_eq!((kept["text"].as_str(), kept["answer_text"].as_str()), (Some(text), answer));
    }
}

#[test]
fn a_case_that_is_sent_back_keeps_its_symbols() {
    let server = Server::start();
    let letters = |grid: &str| -> String {
        grid.bytes().map(|cell| if cell == b'.' { '.' } else { char::from(cell + 16) }).collect()
    };
    let wrong = letters(&with_cell(SOLUTION, 0, "9"));
    let text = format!("{} {wrong}\n1..434...14.4..1\n", letters(GOOD));
    let body = sent_back(&server, text.clone()).to_string();
    let first = server.first("/validate?profile=sound", body.clone());
    assert_eq!(first["grid"], GOOD);
    assert!(
        first["violations"][0]["message"].as_str().unwrap().ends_with("r1c1 is I and should be D")
    );
    assert_eq!(server.text("/convert?to=line", body), text);
}

#[test]
fn a_case_that_is_sent_back_keeps_its_place_its_flags_and_its_error() {
    let body = json!({"grids": [
        {"grid": GOOD, "file": "a.pdf", "page": 3, "as_read": {"off_page": true, "notes": ["a note"]}},
        {"grid": GOOD, "file": "b.txt", "line": 7, "as_read": {}},
        {"grid": SOLUTION, "as_read": {"spare_answer": true}},
        {"error": {"message": "line 3: the grid has 80 cells, but a 9x9 grid has 81"}, "as_read": {}},
    ]});
    let reply = Server::start().json("/validate?profile=book&lang=es", body.to_string());
    let results = &reply["results"];
    assert_eq!(results[0]["violations"][0]["rule"], "off_page");
    assert_eq!(results[1]["violations"][0]["other"], json!({"file": "a.pdf", "page": 3}));
    assert_eq!((&results[1]["file"], &results[1]["line"]), (&json!("b.txt"), &json!(7)));
    assert_eq!(results[2]["violations"][0]["rule"], "spare_answer");
    assert!(results[3]["error"]["message"].as_str().unwrap().starts_with("line 3: the grid has"));
    assert_eq!(reply["notes"], json!(["a note"]));
}

#[test]
fn a_refusal_is_in_the_language_asked_for() {
    let reply = Server::start().post("/convert?lang=es", format!("{GOOD}\n{}\n", &GOOD[1..]));
    reply.assert_problem(422, &["la cuadrícula tiene 80 casillas"]);
}

#[test]
fn a_book_is_printed_and_previewed_in_each_puzzles_own_symbols() {
    let server = Server::start();
    let page = |symbols: Value, query: &str| {
        let body =
            json!({"grids": [{"grid": "1..434...14.4..1", "as_read": {"symbols": symbols}}]});
        server.text(&format!("/render?front_matter=false&{query}"), body.to_string())
    };
    let own = page(json!("WORD"), "preview=1");
    assert!(own.contains("data-pages=\"2\""));
    assert_eq!(
        own,
        server.text("/render?front_matter=false&preview=1&symbols=WORD", "W..DRD...WD.D..W")
    );
    assert_ne!(own, page(Value::Null, "preview=1"));
    assert_eq!(page(Value::Null, "preview=9"), page(Value::Null, "preview=2"));
}
