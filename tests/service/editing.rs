//! What a client needs to show a file and to give it back.

use std::io::Cursor;

use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use crate::support::*;

#[test]
fn a_page_is_shown_in_the_units_of_its_bounds() {
    let server = Server::start();
    let options = "format=pdf&page=6x9&front_matter=false&answers=true";
    let book = server.post(&format!("/render?{options}"), GOOD).bytes;
    let sheet = server.text("/show?page=2", book.clone());
    assert!(sheet.contains(r#"viewBox="0 0 432 648" data-pages="4""#), "{}", &sheet[..200]);
    assert_eq!(server.post("/show?page=5", book).status, 422);
    assert_eq!(server.post("/show", GOOD).status, 422);
}

#[test]
fn an_svg_is_shown_if_the_reader_takes_it_for_one() {
    let server = Server::start();
    let prefixed = server
        .text("/render", GOOD)
        .replace("<svg ", r#"<s:svg xmlns:s="http://www.w3.org/2000/svg" "#)
        .replace("</svg>", "</s:svg>");
    assert_eq!(server.first("/validate", prefixed.clone())["grid"], GOOD);
    assert!(server.text("/show", prefixed).contains(r#"data-pages="1""#));
    server.post("/show", "<html><svg/></html>").assert_problem(422, &["one PDF or picture"]);
}

#[test]
fn the_files_of_a_pack_are_named_by_their_labels_and_stay_in_their_folder() {
    let grids = ["Sunday", "Sunday", "../up"].map(|id| json!({"id": id, "grid": GOOD}));
    let path = "/render?format=svg&pack=zip&by_label=true&profile=nikoli";
    let pack = Server::start().post(path, json!(grids).to_string()).bytes;
    let mut pack = zip::ZipArchive::new(Cursor::new(pack)).unwrap();
    let mut names = Vec::from_iter(
        (0..pack.len()).map(|at| pack.by_index(at).unwrap().name().unwrap().to_string()),
    );
    assert_eq!(names[0], "Sunday.svg");
    names.dedup();
    assert!(names.len() == 3 && !names[2].contains('/'), "{names:?}");
}

#[test]
fn a_puzzle_is_made_for_a_level_of_the_house() {
    let server = Server::start();
    let made = server.first("/generate?seed=1&levels=A:1.0,B:2.6,C:4.0&level=B&format=json", "");
    assert!((2.6..4.0).contains(&made["rating"].as_f64().unwrap()), "{made}");
    server.post("/generate?level=Purple", "").assert_problem(400, &["Purple"]);
}

#[test]
fn a_report_lists_the_changes_of_a_client_as_text() {
    let file = Part::text(GOOD).file_name("june.txt");
    let form = Form::new().part("file", file).text("changes", "Puzzle 1: <b>mended</b>");
    let report = send(Server::start().request("POST", "/validate?format=html").multipart(form));
    assert!(report.text().contains("Puzzle 1: &lt;b&gt;mended"));
}

#[test]
fn the_command_shows_what_comes_on_standard_input() {
    let drawing = Server::start().text("/render?format=svg", GOOD);
    let (status, sheet, _) = run(&folder("show"), "show", &drawing);
    assert!(status == 0 && sheet.contains(r#"data-pages="1""#), "{sheet:.200}");
}

#[test]
fn a_pack_is_the_same_on_any_number_of_threads() {
    let manuscript = Server::start().text("/generate?count=30&seed=1", "");
    let [alone, together] = ["1", "3"].map(|threads| {
        let server = Server::with(&["--threads", threads], &[]);
        server.post("/render?pack=zip&answers=true", manuscript.clone()).bytes
    });
    assert!(alone == together);
    let mut pack = zip::ZipArchive::new(Cursor::new(together)).unwrap();
    assert_eq!(pack.by_index(59).unwrap().name().unwrap(), "answer-030.svg");
}
