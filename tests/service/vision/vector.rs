//! How rules are drawn, what a reader sees, and what is no sudoku.

use serde_json::json;

use super::pdf::*;
use super::*;

fn page(drawing: &str) -> Vec<u8> {
    Pdf::of(&[&at(100, 400, drawing)]).bytes()
}

fn each_cell(draw: impl Fn(usize, usize) -> String) -> String {
    (0..81).map(corner).map(|(x, y)| draw(x, y)).collect()
}

#[test]
fn the_book_of_the_inputs_has_the_faults_of_its_text() {
    let server = Server::start();
    let [printed, typed] =
        ["book.pdf", "book.txt"].map(|name| server.json("/validate?profile=book", input(name)));
    assert_eq!(faults(&printed), faults(&typed));
    assert_eq!(column(&printed, "page"), json!([1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]));
    let bounds = [54.8, 405.8, 206.3, 557.3];
    let place = json!({"page": 8, "number": "12", "folio": "8", "bounds": bounds});
    assert_eq!(printed["results"][11]["answer_at"], place);
    let text = server.text("/validate?profile=book&details=true", input("book.pdf"));
    let first = text.lines().next().unwrap();
    assert!(first.contains("page 1") && first.contains("page 7"), "{first}");
}

#[test]
fn rules_are_found_however_they_are_drawn() {
    let server = Server::start();
    let boxes = (0..9).map(|at| format!("2 w {} {} 60 60 re S\n", at % 3 * 60, at / 3 * 60));
    let boxes: String = boxes.collect();
    for lattice in [
        rules(stroked),
        rules(|[x, y, w, h]| format!("{x} {y} {w} {h} re f\n")),
        rules(|[x, y, w, h]| format!("{x} {y} m {0} {y} l {0} {1} l {x} {1} l f\n", x + w, y + h)),
        rules(|[x, y, w, h]| {
            format!("q {w} 0 0 {h} {x} {y} cm BI /IM true /W 1 /H 1 ID \0 EI Q\n")
        }),
        each_cell(|x, y| format!("0.5 w {x} {y} 20 20 re S\n")) + &boxes,
        each_cell(|x, y| format!("[1 1] 0 d 0.5 w {x} {y} 20 20 re S [] 0 d\n")) + &boxes,
        each_cell(|x, y| format!("{x} {y} 20 20 re f 1 g {x}.3 {y}.3 19.4 19.4 re f 0 g\n"))
            + &boxes,
        format!("0.1 g -5 -5 190 190 re f 1 g 1 G {}", rules(stroked)),
    ] {
        let file = page(&(lattice.clone() + &digits(GOOD)));
        assert_eq!(readings(&server, "", file), [GOOD], "{}", &lattice[..60]);
    }
}

#[test]
fn a_grid_is_read_through_forms_turns_and_stretching() {
    let server = Server::start();
    for (matrix, page) in [
        ("1.4 0 0 0.8 0 0", ""),
        ("0 1 -1 0 0 0", "/Rotate 90"),
        ("-1 0 0 -1 0 0", ""),
        ("1 0 0 1 0 0", "/Rotate 270"),
    ] {
        let drawing = at(250, 400, &format!("{matrix} cm /X Do"));
        let objects = vec![form("/X Do", 5), form(&grid(GOOD), 4)];
        let file = Pdf { objects, page, ..Pdf::of(&[&drawing]) };
        assert_eq!(readings(&server, "", file.bytes()), [GOOD], "{matrix} {page}");
    }
}

#[test]
fn only_what_a_reader_sees_is_read() {
    let server = Server::start();
    let (five, cover) = (digit(0, "5"), "1 g 2 162 16 16 re f 0 g\n");
    for unseen in [
        format!("1 g {five}"),
        format!("3 Tr {five}"),
        format!("q 300 0 9 9 re W n {five} Q"),
        format!("{five}{cover}"),
    ] {
        assert_eq!(readings(&server, "", page(&(grid(GOOD) + &unseen))), [GOOD], "{unseen}");
    }
    let corrected = grid(GOOD) + &five + cover + &digit(0, "4");
    assert_eq!(readings(&server, "", page(&corrected)), [with_cell(GOOD, 0, "4")]);
    let replaced = grid(SOLUTION) + "1 g -5 -5 190 190 re f 0 g " + &grid(GOOD);
    assert_eq!(readings(&server, "", page(&replaced)), [GOOD]);
}

#[test]
fn a_misprint_is_read_as_it_stands() {
    let clash = with_cell(GOOD, 0, "5");
    let reply = Server::start().json("/solve", page(&grid(&clash)));
    assert_eq!(
        (column(&reply, "grid"), column(&reply, "status")),
        (json!([clash]), json!(["clash"]))
    );
}

#[test]
fn a_doubtful_cell_is_named_and_costs_no_other_grid() {
    let server = Server::start();
    for (ink, doubt) in [
        (digit(0, "3") + &digit(0, "8"), "r1c1 holds ink that is not clearly one digit"),
        (format!("0.97 g {}", digit(1, "8")), "r1c2 holds a digit that may be too faint to see"),
        ("6 166 7 8 re f".into(), "r1c1 holds ink that is not clearly one digit"),
        (digit(2, "0"), "r1c3 holds 0, which is no digit"),
        (digit(0, "8") + "1 g 2 162 16 8 re f", "r1c1 holds"),
    ] {
        let file = page(&(at(0, 0, &(grid(GOOD) + &ink)) + &at(200, 0, &grid(MISPRINT))));
        let read = readings(&server, "", file);
        assert!(read[0].starts_with(&format!("page 1, grid 1: {doubt}")), "{read:?}");
        assert_eq!(read[1..], [MISPRINT]);
    }
}

#[test]
fn a_glyph_must_show_the_digit_that_it_claims() {
    let map =
        "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <35> <0036> endbfchar";
    let objects = vec![stream("", format!("begincmap {map} endcmap").as_bytes())];
    let file = Pdf { objects, font: "/ToUnicode 4 0 R", ..Pdf::of(&[&at(99, 99, &grid(GOOD))]) };
    let doubt = "r1c4 is typed as '6', but its font draws '5'";
    Server::start().post("/validate", file.bytes()).assert_problem(422, &[doubt]);
}

#[test]
fn a_font_whose_codes_are_arbitrary_is_read_by_its_shapes() {
    let map = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <31> <38> <0032> endbfrange";
    let objects = vec![stream("", format!("begincmap {map} endcmap").as_bytes())];
    let file = Pdf { objects, font: "/ToUnicode 4 0 R", ..Pdf::of(&[&at(99, 99, &grid(GOOD))]) };
    assert_eq!(readings(&Server::start(), "", file.bytes()), [GOOD]);
}

#[test]
fn titles_and_levels_are_read_and_answers_are_joined_by_number() {
    let server = Server::start();
    let [[one, first], [two, second]] = &server.puzzles(2)[..] else { unreachable!() };
    let pair = |left: String, right: String| at(60, 500, &left) + &at(300, 500, &right);
    let level = text(150, 190, 11, "Easy");
    let file = Pdf::of(&[
        &(text(99, 700, 12, "Easy 2") + &text(99, 680, 12, "Hard 9")),
        &pair(titled("Puzzle 1", one) + &level, titled("Puzzle 2", two)),
        &pair(titled("Solution 2", second), titled("Solution 1", &with_cell(first, 80, "."))),
    ]);
    let reply = server.json("/validate?profile=book&levels=Easy:1.0,Hard:9.9", file.bytes());
    assert_eq!(faults(&reply), ["answer", ""]);
    assert_eq!(column(&reply, "id"), json!(["Puzzle 1", "Puzzle 2"]));
    assert_eq!(column(&reply, "level"), json!(["Easy", null]));
    let place = |number: &str, left: f64| json!({"page": 3, "number": number, "bounds": [left, 163.0, left + 178.0, 341.0]});
    assert_eq!(column(&reply, "answer_at"), json!([place("1", 301.0), place("2", 61.0)]));
}

#[test]
fn what_is_no_sudoku_is_left_out_and_counted() {
    let hints: String =
        (0..81).map(|index| digit(index, &(10 + index * 7 % 81).to_string())).collect();
    let letters: String = (0..81).map(|index| char::from(b'A' + (index * 7 % 26) as u8)).collect();
    let plain = each_cell(|x, y| format!("{x} {y} 20 20 re S\n"));
    let others = [rules(stroked), rules(stroked) + &hints, plain + &digits(&letters)];
    let [empty, hints, words] = others.map(|drawing| at(100, 400, &drawing));
    let file = Pdf::of(&[&empty, &at(100, 400, &grid(GOOD)), &empty, &hints, &words]);
    let server = Server::start();
    let reply = server.json("/validate", file.bytes());
    assert_eq!((column(&reply, "grid"), column(&reply, "page")), (json!([GOOD]), json!([2])));
    let listed = reply["set_aside"].as_array().unwrap();
    let kinds = Vec::from_iter(listed.iter().map(|aside| json!([aside["what"], aside["page"]])));
    assert_eq!(
        json!(kinds),
        json!([["blank_grid", 1], ["blank_grid", 3], ["hints", 4], ["other_puzzle", 5]])
    );
    let bounds = listed[0]["bounds"].as_array().unwrap().iter().zip([100.0, 262.0, 280.0, 442.0]);
    assert!(
        bounds.into_iter().all(|(found, due)| (found.as_f64().unwrap() - due).abs() < 2.0),
        "{reply}"
    );
    let notes = [
        "left out: 2 empty grid(s), on page(s) 1, 3",
        "left out: 1 grid(s) of hints or candidates, on page(s) 4",
        "left out: 1 grid(s) of another kind of puzzle, on page(s) 5",
    ];
    let as_text = server.post("/validate", file.bytes());
    let given = Vec::from_iter(
        as_text.headers.get_all("givens-note").iter().map(|note| note.to_str().unwrap()),
    );
    assert!(notes.iter().all(|note| given.contains(&&*note.replace(',', "%2C"))), "{given:?}");
}

#[test]
fn a_grid_with_unknown_marks_is_not_judged() {
    let server = Server::start();
    for marks in [
        "q 0.7 G 6 w 10 170 m 50 170 l 50 150 l S Q".to_owned(),
        "q 2 w 20 120 m 20 180 l 100 0 m 100 40 l S Q".into(),
        text(2, 174, 5, "12") + &text(22, 174, 5, "7"),
        (0..9).map(|at| text(7 + at * CELL, 186, 11, ["7", "15", "0"][at % 3])).collect(),
    ] {
        let reply = server.json("/validate", page(&(marks.clone() + " " + &grid(GOOD))));
        assert_eq!(faults(&reply), ["unsupported"], "{marks}");
    }
}

#[test]
fn shaded_cells_are_decoration_only_where_the_puzzle_is_unique_without_them() {
    let server = Server::start();
    let shaded = |cells: &str| {
        page(&format!("q 0.8 g 0 160 20 20 re 20 100 20 20 re 140 20 20 20 re f Q {}", grid(cells)))
    };
    assert_eq!(faults(&server.json("/validate", shaded(GOOD))), [""]);
    let open = format!("{}{}", &GOOD[..40], &EMPTY[40..]);
    assert_eq!(faults(&server.json("/validate", shaded(&open))), ["unsupported"]);
}

#[test]
fn a_puzzle_or_an_answer_that_the_page_cuts_is_off_the_page() {
    let server = Server::start();
    let whole = at(100, 400, &grid(GOOD));
    let cropped = format!("q 0 0 275 842 re W n {whole} Q");
    for file in [
        Pdf::of(&[&at(100, -25, &grid(GOOD))]),
        Pdf::of(&[&cropped]),
        Pdf { page: "/TrimBox[0 0 275 842]", ..Pdf::of(&[&whole]) },
        Pdf::of(&[&whole, &at(420, 400, &grid(SOLUTION))]),
    ] {
        let faults = faults(&server.json("/validate?profile=book", file.bytes()));
        assert!(faults.len() == 1 && faults[0].contains("off_page"), "{faults:?}");
    }
}

#[test]
fn a_text_file_that_was_printed_is_read_as_text() {
    let server = Server::start();
    let rows = (0..9).map(|row| {
        let cells = GOOD[9 * row..][..9].chars().enumerate();
        cells
            .map(|(at, cell)| text(at * 14, 200 - 14 * row, 11, &cell.to_string()))
            .collect::<String>()
    });
    assert_eq!(readings(&server, "", page(&rows.collect::<String>())), [GOOD]);
    assert_eq!(readings(&server, "", page(&text(0, 0, 8, GOOD))), [GOOD]);
    let unruled = at(0, 200, &grid(GOOD)) + &digits(SOLUTION);
    assert_eq!(readings(&server, "pair_answers=false", page(&unruled)), [GOOD, SOLUTION]);
    let unruled = at(0, 200, &grid(GOOD)) + &digits(MISPRINT);
    assert_eq!(
        faults(&server.json("/validate?pair_answers=false", page(&unruled))),
        ["", "unreadable"]
    );
    server
        .post("/validate", page(&text(0, 0, 8, "Dear reader")))
        .assert_problem(422, &["no sudoku"]);
}

#[test]
fn cages_are_read_only_if_they_are_closed_and_apart() {
    let server = Server::start();
    let killer = |cages: &str| {
        let drawing = format!("{} [2 1] 0 d 0.4 w {cages} S {}", grid(GOOD), text(3, 173, 5, "12"));
        server.first("/validate", page(&drawing))
    };
    let cage = json!([{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 12}]);
    assert_eq!(killer("2 162 36 16 re")["constraints"], cage);
    for cages in ["2 162 36 16 re 23 143 14 34 re", "38 162 m 2 162 l 2 178 l 38 178 l"] {
        assert_eq!(killer(cages)["error"]["code"], "unsupported", "{cages}");
    }
}

#[test]
fn the_untitled_answers_of_killers_go_by_their_order() {
    let killer = rules(stroked) + "[2 1] 0 d 0.4 w 2 162 36 16 re S";
    let [killer, answer] = [killer, grid(SOLUTION)].map(|drawing| at(100, 400, &drawing));
    let file = Pdf::of(&[&killer, &killer, &answer, &answer]);
    let reply = Server::start().json("/validate", file.bytes());
    assert_eq!(
        column(&reply, "answer_at"),
        json!([3, 4].map(|page| json!({"page": page, "bounds": [101.0, 263.0, 279.0, 441.0]})))
    );
}
