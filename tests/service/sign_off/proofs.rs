//! Accepting findings, skipping pages, the marked PDF and the report.

use lopdf::{Document, Object};
use serde_json::{Value, json};

use super::designs::findings;
use super::typesetter::{bind, line, placed};
use crate::support::{GOOD, Server, folder, run, with_cell};
use crate::vision::pdf::{self, Pdf};

/// A cover that promises five puzzles, and four, one to a page. The second repeats the first, and the
/// third has no grid. Their answers follow, of which the last lacks a digit.
fn pages(server: &Server) -> Vec<String> {
    let mut stock = server.puzzles(4);
    stock[1] = stock[0].clone();

    let figure = |x: usize, down: usize, title: String, drawing: &str| {
        line(x, down - 6, 10, &title) + &placed(x, down, 180, drawing)
    };
    let puzzle = |at: usize| {
        let drawing = if at == 2 { String::new() } else { pdf::grid(&stock[at][0]) };
        figure(100, 100, format!("Puzzle {}", at + 1), &drawing)
    };
    let mut pages = vec![line(100, 300, 20, "5 puzzles")];
    pages.extend((0..4).map(puzzle));
    let answer = |at: usize| {
        let cells = if at == 3 {
            with_cell(&stock[3][1], wrong_cell(&stock[3][0]), ".")
        } else {
            stock[at][1].clone()
        };
        figure(
            100 + at % 2 * 220,
            150 + at / 2 * 240,
            format!("Solution {}", at + 1),
            &pdf::grid(&cells),
        )
    };
    pages.push(line(100, 80, 18, "Answers") + &String::from_iter((0..4).map(answer)));
    pages
}

fn wrong_cell(clues: &str) -> usize {
    clues.find('.').unwrap()
}

fn keys(reply: &Value) -> Vec<&str> {
    let results = reply["results"].as_array().unwrap().iter();
    let found = results
        .flat_map(|own| own["violations"].as_array().into_iter().flatten().chain([&own["error"]]));
    found.filter_map(|own| own["key"].as_str()).collect()
}

#[test]
fn an_accepted_finding_fails_nothing_wherever_its_page_moves() {
    let server = Server::start();
    let mut pages = pages(&server);
    let before = server.json("/validate?format=json", bind(pages.clone()));
    assert_eq!(findings(&before), ["repeat", "missing", "answer", "count"]);
    let (first, count) = (&before["results"][0], &before["results"][4]);
    assert_eq!(
        (&first["number"], &first["bounds"]),
        (&json!("1"), &json!([101.0, 101.0, 279.0, 279.0]))
    );
    assert_eq!(
        (&count["verdict"], &count["page"], count.get("grid")),
        (&json!("NO"), &json!(1), None)
    );

    pages.insert(1, line(100, 300, 12, "For Ada"));
    let (file, all) = (bind(pages), keys(&before).join(","));
    let after = server.json(&format!("/validate?format=json&accept={all}"), file.clone());
    let accepted = after["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|own| own["accepted"][0]["key"].as_str());
    assert_eq!((findings(&after), Vec::from_iter(accepted)), (vec![], keys(&before)));
    assert_eq!(after["summary"]["valid"], 5);
    let solved = server.text(&format!("/solve?accept={}", keys(&before)[1]), file.clone());
    assert_eq!(
        Vec::from_iter(solved.lines().filter(|own| own.starts_with('-'))),
        ["- - SI", "- - NO"]
    );
    server.post("/validate?accept=all", file).assert_problem(400, &["accept", "keys"]);
}

#[test]
fn a_key_changes_with_its_grid() {
    let server = Server::start();
    let key = |grid: String| {
        keys(&server.json("/validate?profile=sound&format=json", grid))[0].to_owned()
    };
    assert_ne!(key(GOOD.replace(['1', '2'], ".")), key(GOOD.replace(['1', '3'], ".")));
}

#[test]
fn results_that_are_sent_back_have_the_findings_and_the_keys_of_their_file() {
    let server = Server::start();
    let read = server.json("/validate?format=json&as_read=true&lang=es", bind(pages(&server)));
    let with_answer = |own: &Value| {
        let mut case = own.clone();
        case["solution"] = own["as_read"]["answer"].clone();
        case
    };
    let cases = Value::from_iter(read["results"].as_array().unwrap().iter().map(with_answer));
    let again = server.json("/validate?profile=book&lang=es", cases.to_string());
    assert_eq!((findings(&again), keys(&again)), (findings(&read), keys(&read)));
}

#[test]
fn a_skipped_page_is_not_checked_and_leaves_no_gap() {
    let server = Server::start();
    let file = bind(pages(&server));
    let of = |pages: &str| {
        server.json(&format!("/validate?format=json&skip_pages={pages}"), file.clone())
    };
    assert_eq!(findings(&of("1,3")), ["missing", "answer"]);
    let reply = of("1,3,6");
    assert_eq!(findings(&reply), ["missing"]);
    let aside = reply["set_aside"].as_array().unwrap().iter();
    assert!(
        aside
            .map(|own| (own["what"].as_str().unwrap(), own["page"].as_u64().unwrap()))
            .eq([1, 3, 6].map(|page| ("skipped", page)))
    );
    assert_eq!(findings(&of("1,3-4,6")), [""; 0]);
    server
        .post("/validate?skip_pages=1-6", file.clone())
        .assert_problem(422, &["leaves no puzzle"]);
    server.post("/validate?skip_pages=3-2", file).assert_problem(400, &["skip_pages"]);
}

#[test]
fn the_command_takes_the_sign_off_file_beside_the_book() {
    let (server, folder) = (Server::start(), folder("sign-off"));
    let file = bind(pages(&server));
    let reply = server.json("/validate?format=json", file.clone());
    std::fs::write(folder.join("book.pdf"), file).unwrap();
    assert_eq!(run(&folder, "validate book.pdf", "").0, 2);
    let [repeat, missing, ..] = keys(&reply)[..] else { panic!("{reply}") };
    let lines = format!(
        "\u{feff}accept {repeat} # on purpose\r\n\r\naccept={missing}\r\nskip_pages 1, 6\r\n"
    );
    std::fs::write(folder.join("book.givens"), lines).unwrap();
    let (status, verdicts, notes) = run(&folder, "validate book.pdf", "");
    assert_eq!((status, &*verdicts), (0, &*"SI\n".repeat(4)));
    assert!(notes.contains("book.givens is applied"), "{notes}");
    std::fs::write(folder.join("book.givens"), "\nacept 1").unwrap();
    let (status, _, error) = run(&folder, "validate book.pdf", "");
    assert!(status == 2 && error.contains("line 2"), "{error}");
}

/// The page, the words and the rectangle of each comment.
fn comments(file: &[u8]) -> Vec<(u32, String, Vec<f64>)> {
    let document = Document::load_mem(file).unwrap();
    let of_page = |(number, page)| {
        let found = document.get_page_annotations(page).unwrap().into_iter();
        found.map(move |own| {
            let corners = own.get(b"Rect").and_then(Object::as_array).unwrap().iter();
            let words = lopdf::decode_text_string(own.get(b"Contents").unwrap()).unwrap();
            (number, words, corners.map(|at| f64::from(at.as_float().unwrap())).collect())
        })
    };
    document.get_pages().into_iter().flat_map(of_page).collect()
}

#[test]
fn the_marked_pdf_has_a_comment_at_the_cells_of_each_fault_and_is_otherwise_as_it_was() {
    let server = Server::start();
    let cell = wrong_cell(&server.puzzles(4)[3][0]);
    let middle = [330.0 + (cell % 9 * 20) as f64, 842.0 - 400.0 - (cell / 9 * 20) as f64];
    for page in [
        "",
        "/Rotate 90",
        "/Rotate 180/TrimBox[20 30 580 830]",
        "/Rotate 270/CropBox[10 20 590 800]",
    ] {
        let file = Pdf { pages: pages(&server), page, ..Pdf::default() }.bytes();
        let reply = server.post("/validate?format=pdf", file.clone());
        assert!(
            reply.header("content-type") == "application/pdf" && reply.bytes.starts_with(&file)
        );
        let found = comments(&reply.bytes);
        assert_eq!(Vec::from_iter(found.iter().map(|own| own.0)), [1, 3, 4, 6], "{page}");
        let (_, words, rect) = &found[3];
        assert!(
            words.starts_with("Puzzle 4. The supplied answer")
                && words.contains("Print the right answer."),
            "{words}"
        );
        let is_round_it = |axis: usize| {
            (rect[axis] + rect[axis + 2] - 2.0 * middle[axis]).abs() < 2.0
                && rect[axis + 2] - rect[axis] < 25.0
        };
        assert!(is_round_it(0) && is_round_it(1), "{page}: {rect:?} {middle:?}");
        let [before, after] =
            [file, reply.bytes].map(|file| server.json("/validate?format=json", file));
        assert_eq!(before, after);
    }
    server.post("/validate?format=pdf", GOOD).assert_problem(422, &["none was sent"]);
}

#[test]
fn the_report_leads_with_the_page_and_the_change_and_can_be_signed() {
    let server = Server::start();
    let file = bind(pages(&server));
    let repeat = keys(&server.json("/validate?format=json", file.clone()))[0].to_owned();
    let report = server.text(&format!("/validate?format=html&skip_pages=4&accept={repeat}"), file);
    let in_order = [
        "<p class=\"lead\">page 6</p>",
        "Print the right answer.",
        "data:image/png;base64,iVBOR",
        "<rect ",
        "<td>3</td><td>3</td><td>0</td><td>1</td>",
        &format!("repeats Puzzle 1 (page 2). <code>{repeat}</code>"),
        "page 4: 1 skipped",
        "SHA-256",
        concat!("Givens ", env!("CARGO_PKG_VERSION"), ". Rules: book, skip_pages=4"),
        "Signed off by",
    ];
    in_order.iter().fold(&*report, |rest, words| {
        &rest[rest.find(words).unwrap_or_else(|| panic!("no {words} in {rest}"))..]
    });
    let known = server.text("/validate?format=html", "0");
    assert!(known.contains("5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a27fb57e9"));
}

#[test]
fn every_book_that_is_rendered_keeps_its_promises() {
    let server = Server::start();
    let stock = super::typesetter::stock(&server, 5);
    let lines: String = stock.iter().flatten().map(|own| format!("{}\n", own[0])).collect();
    let front = "title=15+Puzzles+for+Sunday&subtitle=Easy+to+hard&author=Ada&front_matter&rules_page&contents";
    for options in [
        "",
        "answers&per_page=1&first_page=7",
        &format!("{front}&answers&sections&grades&per_page=2&page=6x9"),
        &format!("{front}&answers&sections&per_page=6&lang=es&first_page=3"),
        &format!("{front}&answers&grades&large_print"),
    ] {
        let book = server.post(&format!("/render?format=pdf&{options}"), lines.clone());
        assert_eq!(book.status, 200, "{options}: {}", book.text());
        let reply = server.json("/validate?format=json", book.bytes);
        assert_eq!(
            (findings(&reply), &reply["summary"]["cases"]),
            (vec![], &json!(15)),
            "{options}"
        );
    }
}
