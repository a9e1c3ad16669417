//! What the reader finds, as it shows in replies: places, answers apart, notes and bad files.

use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::support::{GOOD, SOLUTION, Server, input, send};

fn upload(server: &Server, path: &str, files: &[(&'static str, &[u8])]) -> Value {
    let part = |name, bytes: &[u8]| Part::bytes(bytes.to_vec()).file_name(name);
    let form =
        files.iter().fold(Form::new(), |form, &(name, bytes)| form.part("file", part(name, bytes)));
    send(server.request("POST", path).multipart(form)).json()["results"].take()
}

#[test]
fn a_result_says_where_its_puzzle_and_its_answer_stand() {
    let server = Server::start();
    let first = server.first("/validate?profile=sound&format=json", input("two-tables.xlsx"));
    assert_eq!(
        json!([first["id"], first["sheet"], first["line"], first["answer_at"]]),
        json!(["1", "Puzzles", 2, {"sheet": "Answers", "line": 2, "number": "1"}])
    );
    assert_eq!(server.text("/validate", input("sheet-10-grids.csv")), "SI\n".repeat(10));
    assert_eq!(server.text("/validate", input("judge-zero-cases.txt")), "");
}

#[test]
fn answers_may_be_in_another_file_and_a_bad_file_loses_no_other() {
    let server = Server::start();
    let wrong = format!("84{}", &SOLUTION[2..]);
    let files = |name| {
        [
            ("a.txt", GOOD.as_bytes()),
            ("b.zip", b"PK\x03\x04"),
            ("c.json", b"{"),
            (name, wrong.as_bytes()),
        ]
    };
    for (name, query, cases) in [
        ("answers.txt", "", 3),
        ("d.txt", "", 4),
        ("d.txt", "&pair_answers=true", 3),
        ("answers.txt", "&pair_answers=false", 4),
    ] {
        let results =
            upload(&server, &format!("/validate?profile=sound&format=json{query}"), &files(name));
        assert_eq!(results.as_array().unwrap().len(), cases, "{name} {query}");
        let place = if cases == 3 { json!({"file": name, "line": 1}) } else { Value::Null };
        assert_eq!((&results[0]["answer_at"], results[0]["verdict"] == "NO"), (&place, cases == 3));
        for (result, cause) in [(&results[1], "zip archive"), (&results[2], "JSON is broken")] {
            assert!(result["error"]["message"].as_str().unwrap().contains(cause), "{result}");
        }
    }
}
