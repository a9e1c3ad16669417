//! The catalogue and the original.

use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::support::*;

/// Uploads files as `(field, name, text)`.
fn upload(server: &Server, path: &str, files: &[(&'static str, &'static str, &str)]) -> Value {
    let add = |form: Form, &(field, name, text): &(&'static str, &'static str, &str)| {
        form.part(field, Part::text(text.to_owned()).file_name(name))
    };
    let request = server.request("POST", path).header("accept", "application/json");
    let reply = send(request.multipart(files.iter().fold(Form::new(), add)));
    assert_eq!(reply.status, 200, "{}", reply.text());
    reply.json()
}

#[test]
fn a_catalogue_is_only_looked_in() {
    let server = Server::start();
    let fresh = &server.puzzles(1)[0][0];
    let old = format!("{EMPTY} Faulty\n\n{GOOD} May 2019\n{GOOD} Again\n");
    let book = format!("{fresh}\n{}\n{}\n", disguised(GOOD), with_cell(GOOD, 0, "4"));
    let files = [("catalogue", "old.txt", old.as_str()), ("file", "book.txt", &book)];
    let reply = upload(&server, "/validate?profile=book", &files);
    assert_eq!(faults(&reply), ["", "repeat", "near_copy"]);
    let violation = &reply["results"][1]["violations"][0];
    assert_eq!(violation["other"], json!({"id": "May 2019", "file": "old.txt", "line": 3}));
    assert!(
        violation["same_as"].is_null()
            && violation["message"]
                .as_str()
                .unwrap()
                .contains("May 2019 of the catalogue (old.txt, line 3)")
    );
    for path in ["/solve?profile=sound", "/validate?symmetry=none"] {
        assert_eq!(faults(&upload(&server, path, &files)), ["", "repeat", ""]);
    }
    let reply = upload(&server, "/rate", &files);
    assert!(faults(&reply).len() == 3 && reply["notes"][0].as_str().unwrap().contains("not used"));
}

#[test]
fn a_catalogue_may_be_a_json_member_or_the_output_of_canonicalize() {
    let server = Server::start();
    let forms = ["text", "csv", "json"]
        .map(|format| Value::from(server.text(&format!("/canonicalize?format={format}"), GOOD)));
    for catalogue in forms.into_iter().chain([json!([GOOD]), json!({"grids": [{"grid": GOOD}]})]) {
        let body =
            json!({"catalogue": catalogue, "grids": [disguised(GOOD), with_cell(GOOD, 0, "4")]});
        let reply = server.json("/validate?profile=book", body.to_string());
        assert_eq!(
            (faults(&reply), reply.get("notes")),
            (vec!["repeat".into(), "near_copy".into()], None),
            "{catalogue}"
        );
    }
    let with = |catalogue: Value| {
        server.post(
            "/validate?profile=book",
            json!({"catalogue": catalogue, "grids": [GOOD]}).to_string(),
        )
    };
    assert_eq!(faults(&with(json!([])).json()), [""]);
    with("no grid".into()).assert_problem(422, &["the catalogue"]);
}

#[test]
fn generate_and_repair_return_nothing_from_a_catalogue_that_the_server_has_read() {
    let old = Server::start().text("/generate?seed=5&count=4", "") + GOOD;
    let path = folder("catalogue").join("old.txt");
    std::fs::write(&path, &old).unwrap();
    let server = Server::with(&["--catalogue", path.to_str().unwrap()], &[]);
    let made = server.text("/generate?seed=5&count=4", "");
    assert!(made.lines().count() == 4 && made.lines().all(|grid| !old.contains(grid)));
    assert_eq!(faults(&server.json("/repair", MISPRINT)), ["repeat"]);
    assert_eq!(
        server.first("/validate?profile=sound", GOOD)["violations"][0]["other"],
        json!({"file": "old.txt", "line": 5})
    );
    assert_eq!(server.text("/validate", GOOD), "NO\n");

    let sent = json!({"catalogue": made}).to_string();
    let again = server.text("/generate?seed=5&count=4&format=text", sent);
    assert!(
        again.lines().count() == 4
            && again.lines().all(|grid| !old.contains(grid) && !made.contains(grid))
    );
    assert_eq!(
        givens().args(["serve", "--catalogue", "absent.txt"]).output().unwrap().status.code(),
        Some(2)
    );
}

#[test]
fn the_original_shows_what_was_changed_dropped_added_and_moved() {
    let server = Server::start();
    let made = server.puzzles(9);
    let line = |[grid, answer]: &[String; 2]| format!("{grid} {answer}\n");
    let original: String = made[..8].iter().map(line).collect();
    let clue = made[1][0].find(|symbol| symbol != '.').unwrap();
    let book = [
        line(&made[0]),
        line(&[with_cell(&made[1][0], clue, "."), made[1][1].clone()]),
        line(&made[7]),
        line(&made[3]),
        line(&made[8]),
        line(&[made[4][0].clone(), made[0][1].clone()]),
        format!("{}\n", made[5][0]),
        format!("{}\n", &made[6][0][1..]),
    ]
    .concat();
    let path = "/validate?max_clues=81&symmetry=none";
    let reply = upload(
        &server,
        path,
        &[("file", "book.txt", &book), ("original", "approved.txt", &original)],
    );
    assert_eq!(
        faults(&reply),
        ["", "differs", "differs", "", "differs", "differs", "differs", "unreadable", "missing"]
    );
    let said = |n: usize| reply["results"][n]["violations"][0]["message"].as_str().unwrap();
    for (n, words) in [
        (1, "is blank and should be"),
        (2, "moved from place 8 to place 3"),
        (4, "was added"),
        (5, "in the answer"),
        (6, "answer was dropped"),
    ] {
        assert!(said(n).contains(words), "{}", said(n));
    }
    assert_eq!(reply["results"][1]["violations"][0]["cells"], json!([format!("r1c{}", clue + 1)]));
    let dropped = &reply["results"][8];
    assert_eq!(
        [&dropped["file"], &dropped["line"], &dropped["grid"]],
        [&json!("approved.txt"), &json!(3), &json!(made[2][0])]
    );
    assert_eq!(
        reply["summary"],
        json!({"cases": 9, "valid": 2, "invalid": 5, "errors": 2, "answers": 0, "levels": 0})
    );
    assert_eq!(
        faults(&upload(&server, path, &[("file", "a", &original), ("original", "b", &original)])),
        [""; 8]
    );
}

#[test]
fn the_command_takes_both_parts_here_and_on_a_server() {
    let (server, folder) = (Server::start(), folder("parts"));
    let fresh = &server.puzzles(1)[0][0];
    for (name, text) in [
        ("book.txt", format!("{fresh}\n{GOOD}\n")),
        ("old.txt", format!("{GOOD} May\n")),
        ("approved.txt", format!("{fresh}\n{GOOD}\n{EMPTY}\n")),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let flags = "validate --profile book --faults-only --catalogue old.txt --original approved.txt book.txt";
    let run = |more: &[&str]| {
        givens().current_dir(&folder).args(flags.split(' ')).args(more).output().unwrap()
    };
    let local = run(&[]);
    let lines: Vec<_> = str::from_utf8(&local.stdout).unwrap().lines().collect();
    assert_eq!(lines[0], "book.txt:2: the puzzle repeats May of the catalogue (old.txt, line 1)");
    assert!(
        lines.len() == 2 && lines[1].starts_with("approved.txt:3: ERROR puzzle 3 of the original")
    );
    assert_eq!(str::from_utf8(&local.stderr), Ok("givens: 1 of 3 cases got no answer\n"));
    assert_eq!(run(&["--server", &server.url()]), local);
}

#[test]
fn a_puzzle_finds_its_original_however_many_clues_it_has_lost_and_wherever() {
    let server = Server::start();
    let approved = Vec::from_iter(server.puzzles(60).into_iter().map(|[puzzle, _]| puzzle));
    let printed = approved.iter().enumerate().map(|(index, grid)| {
        let clues = Vec::from_iter(grid.match_indices(|cell| cell != '.').map(|(at, _)| at));
        let lost = (0..1 + index % 6).map(|step| clues[(index + 7 * step) % clues.len()]);
        lost.fold(grid.clone(), |grid, at| with_cell(&grid, at, "."))
    });
    let body = json!({"grids": Vec::from_iter(printed), "original": approved});
    let reply = server.json("/validate", body.to_string());
    let results = reply["results"].as_array().unwrap();
    assert_eq!(results.len(), 60, "none is missing");
    for (result, number) in results.iter().zip(1..) {
        let mut violations = result["violations"].as_array().unwrap().iter();
        let differs = violations.find(|own| own["rule"] == "differs").unwrap();
        let approved = format!("differs from puzzle {number} of the original");
        assert!(differs["message"].as_str().unwrap().contains(&approved), "{differs}");
    }
}

#[test]
fn what_a_part_sets_aside_is_noted() {
    let server = Server::start();
    let fresh = &server.puzzles(1)[0][0];
    let with_comment = format!("{fresh}\n# {GOOD}\n");
    for (part, book) in [("catalogue", GOOD), ("original", fresh)] {
        let files = [("file", "book.txt", book), (part, "other.txt", &with_comment)];
        let notes = &upload(&server, "/validate", &files)["notes"];
        assert_eq!(notes, &json!([format!("the {part}: left out: 1 hidden part(s)")]));
    }
}

#[test]
fn an_original_is_not_checked_in_place_of_a_book_that_was_not_chosen() {
    let server = Server::start();
    let form = Form::new()
        .part("file", Part::text("").file_name(""))
        .part("original", Part::text(GOOD).file_name("approved.txt"));
    let reply = send(server.request("POST", "/validate").multipart(form));
    reply.assert_problem(422, &["no file to work on"]);

    let made = upload(&server, "/generate", &[("original", "approved.txt", GOOD)]);
    assert_eq!(made["notes"], json!(["the original was not used: this operation takes none"]));
}
