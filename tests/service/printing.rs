//! `/render` for a publisher: a book to upload, and files for a layout program.

use std::fs;
use std::io::{Cursor, Read};

use serde_json::json;

use crate::support::*;

/// The text of each page, with one space between its words.
fn pages(pdf: &[u8]) -> Vec<String> {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let text = |page| document.extract_text(&[page]).unwrap();
    let pages = document.get_pages().into_keys().map(text);
    pages.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn notes(reply: &Reply) -> Vec<String> {
    let decoded = |note: &[u8]| percent_encoding::percent_decode(note).decode_utf8_lossy().into();
    reply.headers.get_all("givens-note").iter().map(|note| decoded(note.as_bytes())).collect()
}

#[test]
fn sections_go_by_the_printed_level_or_else_by_the_grade() {
    let server = Server::start();
    // These two rate as hard and as medium.
    let bare = format!("{MISPRINT} Tuesday\n{GOOD} Monday\n");
    let book = pages(&server.post("/render?sections=true&first_page=7", bare).bytes);
    assert_eq!(book.len(), 4);
    assert!(book[0].starts_with("Medium 1 Monday") && book[0].ends_with(" 7"), "{book:?}");
    assert!(book[2].starts_with("Hard 2 Tuesday"), "{book:?}");

    let titled = format!("{GOOD} # Sudoku 8 — Difícil\n{MISPRINT} # Sudoku 9 — Fácil\n");
    let reply = server.post("/render?sections=true&front_matter=true&lang=es", titled.clone());
    let book = pages(&reply.bytes);
    assert!(book[2].starts_with("Índice") && book[4].starts_with("Fácil Sudoku 1 "), "{book:?}");
    assert!(notes(&reply)[1].ends_with("\"Sudoku 9\" es ahora el número 1"));

    let page = |options: &str| server.post(&format!("/render?lang=es&{options}"), titled.clone());
    assert!(pages(&page("").bytes)[2].starts_with("Sudokus Sudoku 8 Difícil "));
    let graded = page("grades=true");
    assert!(pages(&graded.bytes)[2].starts_with("Sudokus Sudoku 8 Medio "));
    assert!(notes(&graded)[0].ends_with("casos 1, 2"), "{:?}", notes(&graded));
    assert!(!pages(&page("labels=false").bytes)[2].contains(['F', 'D']));
}

#[test]
fn what_would_spoil_a_book_is_noted_or_refused() {
    let server = Server::start();
    let reply = server
        .post("/render?faults=true", format!("{GOOD}\n{EMPTY}\n{}\n", with_cell(GOOD, 0, "5")));
    let expected =
        ["more than one solution: case 2", "no solution: case 3", "the book has 4 pages"];
    assert!(notes(&reply).iter().zip(expected).filter(|(n, e)| n.starts_with(e)).count() == 3);
    server.post("/render?isbn=9780306406158", GOOD).assert_problem(400, &["check digit", "7"]);
    server.post("/render?page=170x240", GOOD).assert_problem(400, &["170x240mm"]);
    server.post("/render?sections=true", EMPTY).assert_problem(422, &["case 1", "faults=true"]);
    // A file may say who wrote it, which is no option in the wrong place.
    let described = json!({"author": "The Editors", "grids": [GOOD]}).to_string();
    assert_eq!(server.post("/render", described).status, 200);
}

#[test]
fn a_judge_file_without_cases_has_nothing_to_draw() {
    let server = Server::start();
    for options in ["format=svg", "format=png", "crop=true", "format=pdf", "pack=zip"] {
        server.post(&format!("/render?{options}"), judge(&[])).assert_problem(422, &["no puzzle"]);
    }
}

#[test]
fn a_spare_answer_and_the_notes_on_a_case_are_told_in_print() {
    let server = Server::start();
    let other = &server.puzzles(1)[0][0];
    let book = format!("Puzzle 1\n{other}\n\nSolutions\n\nSolution 2\n{SOLUTION}\n");
    assert!(notes(&server.post("/render", book))[0].ends_with("printed as a puzzle: case 2"));

    let noted = json!({"grids": [{"grid": GOOD, "notes": ["a guess"], "as_read": {}}]});
    assert!(notes(&server.post("/render", noted.to_string()))[0].ends_with("a guess"));
}

#[test]
fn notes_that_do_not_fit_are_counted_in_the_language_of_the_request() {
    let server = Server::start();
    let case = json!({"grid": GOOD, "notes": ["word ".repeat(150)], "as_read": {}});
    let body = json!({"grids": [case, case, case]}).to_string();
    // The first is answered in the handler, and the second in a job.
    for route in ["convert", "render"] {
        let notes = notes(&server.post(&format!("/{route}?lang=es"), body.clone()));
        assert!(notes.last().unwrap().starts_with("notas que no caben aquí: 1"), "{notes:?}");
    }
}

#[test]
fn a_picture_has_its_size_in_print() {
    let server = Server::start();
    assert!(
        server.text("/render?millimetres=82.5", GOOD).contains(r#"width="82.5mm" height="82.5mm""#)
    );
    for (options, pixels, per_metre) in [
        ("", 720, 11_811),
        ("&millimetres=50.8", 600, 11_811),
        ("&millimetres=25.4&dpi=600", 600, 23_622),
        ("&millimetres=100&pixels=500", 500, 5_000),
    ] {
        let png = server.post(&format!("/render?format=png{options}"), GOOD).bytes;
        let reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let info = reader.info();
        assert_eq!((info.width, info.pixel_dims.unwrap().xppu), (pixels, per_metre), "{options}");
    }
    server.post("/render?millimetres=50&pixels=500&dpi=72", GOOD).assert_problem(400, &["two of"]);

    for (options, points) in [("crop=true", 229.6), ("format=pdf&millimetres=127", 360.0)] {
        let pdf = server.post(&format!("/render?{options}"), GOOD).bytes;
        let document = lopdf::Document::load_mem(&pdf).unwrap();
        let [page] = document.page_iter().collect::<Vec<_>>()[..] else { panic!("one page") };
        let size = document.get_dictionary(page).unwrap().get(b"MediaBox").unwrap();
        let sides = size.as_array().unwrap()[2..].iter().map(|side| side.as_float().unwrap());
        assert!(sides.map(|side| (side - points).abs()).all(|error| error < 0.1), "{size:?}");
    }
    server.post("/render?crop=true&millimetres=20", GOOD).assert_problem(422, &["29 millimetres"]);
}

#[test]
fn a_pack_has_a_file_for_each_grid_and_each_answer() {
    let (server, two) = (Server::start(), format!("{GOOD}\n{MISPRINT}\n"));
    let names = ["puzzle-001", "answer-001", "puzzle-002", "answer-002"];
    for (format, crop) in [("svg", ""), ("png", ""), ("pdf", "&crop=true")] {
        let options = format!("/render?format={format}&pixels=90");
        let reply = server.post(&format!("{options}&pack=zip&answers=true"), two.clone());
        assert_eq!(reply.header("content-type"), "application/zip");
        let mut archive = zip::ZipArchive::new(Cursor::new(reply.bytes)).unwrap();
        assert_eq!(archive.len(), 4);
        for (name, (grid, answers)) in
            names.iter().zip([(GOOD, false), (GOOD, true), (MISPRINT, false), (MISPRINT, true)])
        {
            let mut bytes = Vec::new();
            archive.by_name(&format!("{name}.{format}")).unwrap().read_to_end(&mut bytes).unwrap();
            assert!(
                bytes == server.post(&format!("{options}{crop}&answers={answers}"), grid).bytes
            );
        }
    }

    let folder = folder("pack");
    fs::write(folder.join("book.txt"), two).unwrap();
    for (name, flags) in [("here", vec![]), ("there/deep", vec!["--server".into(), server.url()])] {
        let mut command = givens();
        command.current_dir(&folder).args(["render", "--answers", "book.txt", "--out-dir", name]);
        let output = command.args::<_, String>(flags).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty());
        let file = |stem| fs::read(folder.join(name).join(format!("{stem}.svg"))).unwrap();
        assert!(names.map(file).iter().all(|svg| svg.starts_with(b"<svg")));
    }
}

/// The grids and answers must be those of the manuscript, and pair up by what the book prints.
#[test]
fn every_book_that_we_print_passes_when_read_back() {
    let server = Server::with(&["--timeout", "600"], &[]);
    let made = |order: &str| server.text(&format!("/generate?seed=1&profile=sound&{order}"), "");
    let grids = [made("count=2"), made("count=2&size=6"), made("size=4")].concat();
    let titles = ["Sudoku 7 — Medium", "Answer key", "2027-01-03", "Week 1, Monday", "Solution 2"];
    let lines = grids.lines().zip(titles).map(|(grid, title)| format!("{grid} # {title}\n"));
    let manuscript: String = lines.collect();
    for options in [
        "answers=true&front_matter=true&sections=true&page=a5&author=Us&isbn=9780306406157",
        "answers=true&grades=true&lang=es&large_print=true&per_page=6&page=8.5x14in",
        "answers=true&labels=false&first_page=6&page=4x6&contents=true",
        "grades=true&levels=Tin:1.0,Gold:2.0&per_page=4",
    ] {
        let book = server.post(&format!("/render?{options}"), manuscript.clone());
        assert_eq!(book.status, 200, "{options}");
        let reply = server.json("/solve?profile=book", book.bytes);
        assert_eq!(faults(&reply), [""; 5], "{options}");
        let results = reply["results"].as_array().unwrap();
        for grid in grids.lines() {
            let result = results.iter().find(|result| result["grid"] == grid).unwrap();
            assert_eq!(result["answer_at"].is_object(), options.contains("answers"), "{options}");
        }
    }
    let cropped = server.post("/render?crop=true", GOOD).bytes;
    assert_eq!(server.first("/validate?profile=book", cropped)["valid"], true);
}
