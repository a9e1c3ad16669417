//! What a user gets who sets no option: no wrong verdict, no lost data and no leak.

use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

fn inputs() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/inputs/defaults"].iter().collect()
}

/// Asserts the exit status of a command, and that its output or its errors have `words`.
#[track_caller]
fn gives(arguments: &str, input: &str, status: i32, words: &str) -> String {
    let (found, out, errors) = run(&inputs(), arguments, input);
    assert!(
        found == status && (out.contains(words) || errors.contains(words)),
        "{found}: {out}{errors}"
    );
    out
}

fn results(arguments: &str, input: &str) -> Value {
    let (_, out, errors) = run(&inputs(), &format!("{arguments} --format json"), input);
    serde_json::from_str(&out).expect(&errors)
}

#[test]
fn judge_text_with_a_wrong_count_is_refused() {
    for name in ["cut-after-digit", "count9-blank", "count3-full", "count3-blank-cut"] {
        gives(&format!("validate judge-{name}.txt"), "", 2, "line 1 announces");
    }
    gives("validate judge-letter-I.txt", "", 2, "r1c6 holds 'I'");
}

#[test]
fn a_catalogue_turns_on_repeat_under_any_profile() {
    assert_eq!(faults(&results("validate --catalogue catalogue.csv book3.csv", "")), ["repeat"; 3]);
    gives("solve --catalogue catalogue.csv book3.csv", "", 1, " NO\n");
    gives("repair --profile nikoli --catalogue catalogue.csv book3.csv", "", 2, "replace it");
    let server =
        Server::with(&["--catalogue", inputs().join("catalogue.csv").to_str().unwrap()], &[]);
    assert_eq!(server.text("/validate", input("defaults/book2.csv")), "NO\nNO\n");
    assert_eq!(server.text("/validate", GOOD), "SI\n");
}

#[test]
fn a_part_that_cannot_be_read_whole_refuses_the_request() {
    let both = "--catalogue catalogue-cut.pdf --catalogue catalogue-other.txt";
    gives(
        &format!("validate --profile book {both} catalogue-book.txt"),
        "",
        2,
        "catalogue-cut.pdf",
    );
    for command in
        ["validate book2.csv --catalogue", "validate book2.csv --original", "generate --catalogue"]
    {
        let out =
            gives(&format!("{command} catalogue-rounded.csv"), "", 2, "unreadable entries: 2");
        assert_eq!(out, "");
    }
    gives("validate book2.csv --catalogue cut-grid.pdf", "", 2, "the edge of the page cuts");
    gives(
        "serve --listen 127.0.0.1:0 --catalogue catalogue-rounded.csv",
        "",
        2,
        "cannot be read whole",
    );
}

#[test]
fn the_size_of_new_puzzles_is_not_that_of_the_catalogue() {
    let command = "generate --size 4 --seed 1 --catalogue";
    assert_ne!(gives(&format!("{command} catalogue.csv"), "", 0, ""), "");
    gives(&format!("{command} catalogue-rounded.csv"), "", 2, "unreadable entries: 2");
}

#[test]
fn the_shape_of_the_book_is_not_that_of_the_catalogue() {
    for (shape, puzzle) in [
        ("--size 4", "1..434...14.4..1"),
        ("--box 2x2", "1..434...14.4..1"),
        ("--symbols WORD", "W..DRD...WD.D..W"),
    ] {
        let command = format!("validate --profile sound {shape} --catalogue");
        gives(&format!("{command} catalogue.csv"), puzzle, 0, "SI");
        gives(&format!("{command} catalogue-rounded.csv"), puzzle, 2, "unreadable entries: 2");
    }
}

#[test]
fn a_catalogue_is_not_served_to_strangers() {
    for flags in ["--listen 0.0.0.0:0", "--listen [::]:0", "--listen 127.0.0.1:0 --cors-origins *"]
    {
        gives(&format!("serve {flags} --catalogue catalogue.csv"), "", 2, "set a token");
        // With a token it goes on to read the catalogue, which ends it before it listens.
        gives(&format!("serve {flags} --token t --catalogue absent.csv"), "", 2, "absent.csv");
    }
}

#[test]
fn an_unfilled_file_input_is_no_file() {
    let server = Server::start();
    let request = server.request("POST", "/validate?profile=book");
    let request = request.header("content-type", "multipart/form-data; boundary=x");
    assert_eq!(send(request.body(input("defaults/unfilled-file-input.multipart"))).text(), "SI\n");
}

#[test]
fn a_typeset_file_is_checked_as_a_book() {
    let server = Server::start();
    // Symmetric, but with two fives in the first row.
    let clashing = with_cell(GOOD, 5, "5");
    let picture =
        |format| server.post(&format!("/render?format={format}&crop=true"), clashing.clone()).bytes;
    for file in [picture("pdf"), picture("png"), picture("svg")] {
        let reply = server.json("/validate", file.clone());
        assert_eq!((&reply["profile"], faults(&reply)), (&json!("book"), vec!["clash".into()]));
        assert_eq!(server.text("/validate?profile=nikoli", file), "SI\n");
    }
    for route in ["/validate", "/solve", "/repair"] {
        assert_eq!(server.json(route, input("book.docx"))["profile"], "book");
    }
    assert_eq!(server.json("/validate", input("book.xlsx"))["profile"], "nikoli");
    assert!(server.text("/validate?format=html", clashing.clone()).contains("Clashing clues"));
    let report = server.text("/validate?format=html&profile=nikoli", clashing);
    assert!(report.contains("Not checked") && report.contains("The digits: whether they clash"));
    let report = server.text("/validate?format=html", GOOD);
    assert!(report.contains("The answers of 1 of 1") && !report.contains("The digits"), "{report}");
}

#[test]
fn a_page_past_a_limit_costs_only_itself() {
    let reply = results("validate one-page-past-the-limit.pdf", "");
    assert_eq!(faults(&reply), ["", "unreadable", ""]);
    assert_eq!(reply["results"][1]["page"], 2);
}

#[test]
fn every_format_keeps_a_level_or_says_that_it_cannot() {
    for level in ["Easy", "Very hard", "2.0", "Cinturón negro", "★★☆"] {
        for id in [json!("Monday 7"), json!(null)] {
            let case = json!({"id": id, "level": level, "grid": GOOD, "solution": SOLUTION});
            for format in ["line", "grid", "json", "csv", "sdk", "opensudoku", "ipuz", "latex"] {
                let file = gives(&format!("convert --to {format}"), &case.to_string(), 0, "");
                let result = &results("validate", &file)["results"][0];
                assert_eq!((&result["level"], &result["id"]), (&json!(level), &id), "{file}");
            }
        }
    }
    for format in ["judge", "solo", "fpuzzles"] {
        gives(&format!("convert --to {format} book3.csv"), "", 0, "has no place for levels");
    }
}

#[test]
fn csv_has_no_field_that_a_spreadsheet_would_round_or_run() {
    let ids = ["007", "1/2", "=1+1", "'007", "12", "2027-01-05", "3.10", "978030640615"];
    let cases =
        json!(ids.map(|id| json!({"id": id, "level": "2.0", "grid": GOOD, "solution": SOLUTION})));
    for command in ["convert --to csv", "solve --format csv"] {
        let table = gives(command, &cases.to_string(), 0, &format!(",'{SOLUTION},"));
        for record in csv::Reader::from_reader(table.as_bytes()).records() {
            let is_at_risk = |field: &str| {
                field.starts_with('=')
                    || field.parse::<f64>().is_ok_and(|number| number.to_string() != field)
            };
            assert!(!record.unwrap().iter().any(is_at_risk), "{table}");
        }
        let back = gives("convert --to json", &table, 0, "");
        assert_eq!(serde_json::from_str::<Value>(&back).unwrap()["grids"], cases);
        gives(
            &format!("{command} --spreadsheet=false"),
            &cases.to_string(),
            0,
            &format!(",{SOLUTION},"),
        );
    }
}

#[test]
fn repair_restores_an_answer_that_a_spreadsheet_has_rounded() {
    for table in
        ["puzzle,solution\n", ""].map(|head| format!("{head}{GOOD},4.81569237672382E+080\n"))
    {
        gives("validate", &table, 2, "repair can restore it");
        let result = &results("repair", &table)["results"][0];
        assert_eq!((&result["solution"], &result["id"]), (&json!(SOLUTION), &Value::Null));
    }
}

#[test]
fn nothing_is_made_of_a_grid_that_its_page_has_cut() {
    for command in ["repair", "convert --to line", "render", "rate", "canonicalize"] {
        gives(&format!("{command} cut-grid.pdf"), "", 2, "the edge of the page cuts the grid or");
    }
    assert!(faults(&results("validate --profile sound cut-grid.pdf", ""))[0].contains("off_page"));
}

#[test]
fn a_variant_is_mended_to_a_pattern_only_on_request() {
    let mut killer = results("generate --variant killer --seed 1", "")["results"][0].take();
    killer["grid"] = json!(with_cell(EMPTY, 0, &killer["solution"].as_str().unwrap()[..1]));
    let status = |arguments| results(arguments, &killer.to_string())["results"][0]["status"].take();
    assert_eq!(status("repair"), "unchanged");
    assert_eq!(
        [status("repair --profile publish"), status("repair --symmetry rotate180")],
        ["repaired"; 2]
    );
    let line = gives("repair --format text", &killer.to_string(), 0, "");
    gives("solve", &line, 0, "unique");
}

#[test]
fn a_guess_is_called_one() {
    let line = gives(
        "repair --profile book no-answer-dropped-clue.txt",
        "",
        0,
        "other repairs are as short",
    );
    assert!(results("validate", &line)["results"][0]["id"].is_null());
    gives("validate --format html no-answer-dropped-clue.txt", "", 1, "This is a guess");
    // The answer shows which clue is misprinted.
    let misprint = format!("{} {SOLUTION}", with_cell(GOOD, 3, "4"));
    assert_eq!(results("repair", &misprint)["results"][0]["guess"], false);
}

#[test]
fn a_book_is_printed_with_a_faulty_puzzle_only_as_a_marked_copy() {
    for product in ["--format pdf --page 6x9", "--format pdf --answers", "--pack zip"] {
        let command = format!("render {product} no-answer-dropped-clue.txt");
        assert_eq!(gives(&command, "", 2, "faults=true"), "");
        gives(&format!("{command} --faults"), "", 0, "more than one solution: case 1");
    }
    gives("render --page 15x21", GOOD, 2, "15x21cm");
    gives("render --page 15x21cm", GOOD, 0, "%PDF");
}

#[test]
fn a_folder_of_earlier_pictures_is_refused_unless_forced() {
    let folder = folder("out-dir");
    let render =
        |flags, input: &str| run(&folder, &format!("render --out-dir art {flags}"), input).0;
    let names = || {
        let files = std::fs::read_dir(folder.join("art")).unwrap();
        let mut names = Vec::from_iter(files.map(|file| file.unwrap().file_name()));
        names.sort();
        names
    };
    assert_eq!(render("--answers", GOOD), 0);
    std::fs::write(folder.join("art/cover.png"), "").unwrap();
    assert_eq!(render("--format png", GOOD), 2);
    assert_eq!(render("--force", "no grid"), 2);
    assert_eq!(names(), ["answer-001.svg", "cover.png", "puzzle-001.svg"]);
    assert_eq!(render("--format png --force", GOOD), 0);
    assert_eq!(names(), ["cover.png", "puzzle-001.png"]);

    let labelled = format!("{GOOD} # Monday\n{GOOD} # Tuesday\n");
    assert_eq!(render("--by-label --force", &format!("{GOOD} # Tuesday\n")), 0);
    assert_eq!(render("--by-label", &labelled), 2);
    assert_eq!(names(), ["Tuesday.svg", "cover.png"]);
    assert_eq!(render("--by-label --force", &labelled), 0);
    assert_eq!(names(), ["Monday.svg", "Tuesday.svg", "cover.png"]);
}

#[test]
fn a_closed_pipe_hides_no_fault() {
    let (folder, server) = (folder("closed-pipe"), Server::start());
    let sound = format!("{GOOD}\n").repeat(20_000);
    std::fs::write(folder.join("early.txt"), format!("{MISPRINT}\n{sound}")).unwrap();
    std::fs::write(folder.join("late.txt"), format!("{sound}{MISPRINT}\n")).unwrap();
    let status = |arguments: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = givens();
        command
            .current_dir(&folder)
            .args(arguments.split(' '))
            .stdout(writer)
            .stderr(Stdio::null());
        command.status().unwrap().code().unwrap()
    };
    assert_eq!(status("validate --faults-only early.txt"), 1);
    assert_eq!(status("validate --faults-only late.txt"), 1);
    assert_eq!(status("validate --details late.txt"), 2);
    assert_eq!(status(&format!("validate --server {} late.txt", server.url())), 2);
    assert_eq!(status("convert late.txt"), 0);
}
