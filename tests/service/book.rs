//! `profile=book`: answers, near copies, levels, and the report.

use serde_json::{Value, json};

use crate::support::*;

const BOOK: &str = "/validate?profile=book";

fn message(result: &Value) -> &str {
    result["violations"][0]["message"].as_str().unwrap()
}

#[test]
fn a_wrong_answer_is_diagnosed() {
    let server = Server::start();
    let made = server.puzzles(7);
    let blank = made[5][0].find('.').unwrap();
    let right = &made[5][1][blank..=blank];
    let wrong = if right == "1" { "2" } else { "1" };
    let answers = [
        &made[1][1],
        &made[0][1],
        &made[3][1],
        &made[3][1],
        SOLUTION,
        &with_cell(&made[5][1], blank, wrong),
        "",
    ];
    let case = |(n, answer): (usize, &&str)| match *answer {
        "" => json!({"id": format!("Puzzle {}", n + 1), "grid": made[n][0]}),
        _ => json!({"id": format!("Puzzle {}", n + 1), "grid": made[n][0], "solution": answer}),
    };
    let book =
        json!({"grids": answers.iter().enumerate().map(case).collect::<Value>()}).to_string();
    let reply = server.json(BOOK, book.clone());
    assert_eq!(
        faults(&reply),
        ["answer", "answer", "answer", "", "answer", "answer", "missing_answer"]
    );
    let results = &reply["results"];
    assert!(message(&results[0]).ends_with("is the answer to Puzzle 2, and the two are swapped"));
    assert_eq!(results[1]["violations"][0]["other"]["id"], "Puzzle 1");
    assert!(message(&results[2]).ends_with("is the answer to Puzzle 4"));
    assert!(message(&results[4]).contains("is not this puzzle's"));
    assert!(
        message(&results[5])
            .ends_with(&format!("r1c{} is {wrong} and should be {right}", blank + 1))
    );
    assert_eq!(faults(&server.json("/solve?profile=book", book.clone())), faults(&reply));
    assert!(
        server
            .text("/validate?profile=book&lang=es", book)
            .contains("las dos están intercambiadas")
    );
}

#[test]
fn the_planted_faults_of_a_book_are_found_in_every_container() {
    let server = Server::start();
    let mut planted = [""; 12];
    planted[..3].fill("answer");
    (planted[5], planted[7], planted[9]) = ("not_unique", "missing_answer", "near_copy");
    for name in ["book.txt", "book-two-up.txt", "book.xlsx", "book.docx", "book.html"] {
        assert_eq!(faults(&server.json(BOOK, input(name))), planted, "{name}");
    }
    assert_eq!(faults(&server.json(BOOK, input("label-wrong.csv"))), ["label"]);
    let swapped = server.json(BOOK, input("swapped-answers.txt"));
    assert_eq!(faults(&swapped), ["answer", "answer"]);
    assert!(message(&swapped["results"][1]).ends_with("and the two are swapped"));
}

#[test]
fn an_answer_without_a_puzzle_or_without_its_end_is_reported() {
    let server = Server::start();
    let [first, second] = &server.puzzles(2)[..] else { panic!("two puzzles") };
    let book = |answers: String| format!("Puzzle 1\n{}\n\nAnswers\n\n{answers}", first[0]);
    let spare = book(format!("Answer 1\n{}\n\nAnswer 2\n{}\n", first[1], second[1]));
    assert_eq!(faults(&server.json(BOOK, spare)), ["", "spare_answer"]);
    let cut = format!("{GOOD}\n\n") + &book(format!("Answer 1\n{}\n", &first[1][..72]));
    let reply = server.json(BOOK, cut);
    let error = reply["results"][1]["error"]["message"].as_str().unwrap();
    assert!(error.contains("its answer cannot be read") && error.contains("72 cells"), "{reply}");
}

#[test]
fn every_message_on_the_test_files_is_in_spanish_when_asked() {
    let server = Server::start();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs")).unwrap();
    let mut english = Vec::new();
    for bytes in folder.filter_map(|entry| std::fs::read(entry.unwrap().path()).ok()) {
        // Cut short, each file gives other errors.
        for body in [&bytes[..], &bytes[..bytes.len() * 2 / 3]] {
            let reply = server.post("/validate?profile=book&lang=es&format=json", body.to_vec());
            let reply = reply.json();
            let mut pending = vec![("", &reply)];
            while let Some((name, value)) = pending.pop() {
                match value {
                    Value::Object(members) => {
                        pending.extend(members.iter().map(|(k, v)| (&**k, v)))
                    }
                    Value::Array(items) => pending.extend(items.iter().map(|item| (name, item))),
                    Value::String(text) if ["message", "notes", "detail"].contains(&name) => {
                        let is_english = |word| ["the", "is", "and", "holds"].contains(&word);
                        // A decoder's own words follow `está dañado`.
                        let own = text.split("está dañado").next().unwrap();
                        english.extend(own.split(' ').any(is_english).then(|| text.clone()));
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(english.is_empty(), "{english:#?}");
}

#[test]
fn a_clue_that_disagrees_with_a_valid_answer_is_the_misprint_and_is_mended() {
    let server = Server::start();
    let result = server.first(BOOK, input("typo-with-answer.txt"));
    assert!(result["violations"].to_string().contains("the clue r9c7 disagrees with the answer"));
    for path in ["/repair", "/repair?profile=book"] {
        let result = server.first(path, input("typo-with-answer.txt"));
        assert_eq!(result["edits"], json!([{"cell": "r9c7", "from": 6, "to": 7}]));
    }
    // Every slip of one clue is set right, also where the misprinted puzzle has one solution.
    let clues = GOOD.char_indices().filter(|&(_, clue)| clue != '.');
    let slips = clues.flat_map(|(index, clue)| {
        ('1'..='9').filter(move |&digit| digit != clue).map(move |digit| (index, digit))
    });
    let book: String = slips
        .step_by(3)
        .map(|(index, digit)| {
            format!("{} {SOLUTION}\n", with_cell(GOOD, index, &digit.to_string()))
        })
        .collect();
    for slip in book.lines() {
        assert!(server.text("/repair", slip.to_owned()).starts_with(GOOD), "{slip}");
    }
}

#[test]
fn a_near_copy_is_named_with_its_changes_and_an_exact_one_only_repeats() {
    let server = Server::start();
    for name in ["near-copy.txt", "same-seed.txt"] {
        assert_eq!(faults(&server.json(BOOK, input(name))), ["", "near_copy"], "{name}");
        assert_eq!(faults(&server.json("/validate?profile=sound", input(name))), ["", ""]);
    }
    let fuller = with_cell(GOOD, 0, "4");
    let reply =
        server.json(BOOK, format!("{GOOD} Sunday\n{}\n{}\n", disguised(&fuller), disguised(GOOD)));
    assert_eq!(faults(&reply), ["", "near_copy", "repeat"]);
    let violation = &reply["results"][1]["violations"][0];
    assert_eq!(
        violation["message"],
        "the puzzle is Sunday (line 1) in disguise, with clues added at r9c9"
    );
    assert_eq!(
        (&violation["other"], &violation["same_as"]),
        (&json!({"id": "Sunday", "line": 1}), &json!(1))
    );
    assert_eq!(faults(&server.json(BOOK, "1..434...14.4..1\n12.434...14.4..1\n")), ["", ""]);
}

#[test]
fn repair_never_gives_back_a_copy() {
    let server = Server::start();
    let book = String::from_utf8(input("misprinted-copy.txt")).unwrap();
    assert_eq!(faults(&server.json("/repair", book.clone())), ["", "repeat"]);
    let reversed: Vec<_> = book.lines().rev().collect();
    assert_eq!(faults(&server.json("/repair", reversed.join("\n"))), ["repeat", ""]);
    let twice = format!("{MISPRINT}\n{}\n", with_cell(GOOD, 3, "."));
    assert_eq!(faults(&server.json("/repair", twice)), ["", "repeat"]);
    assert_eq!(
        faults(&server.json("/repair?profile=book", input("near-copy.txt"))),
        ["", "repeat"]
    );
}

#[test]
fn a_printed_level_is_held_to_the_grade_or_to_the_houses_own_levels() {
    let server = Server::start();
    let easy = server.text("/generate?grade=easy&seed=1", "").trim().to_owned();
    let labelled = |level: &str| json!({"grid": easy, "level": level}).to_string();
    let house = "&levels=Fácil:1.0,Medio:1.6,Difícil:2.6";
    for (level, levels, broken) in [
        ("Medium", "", ""),
        ("HARD", "", "label"),
        ("Muy difícil", "", "label"),
        ("facil", house, ""),
        ("Medio", house, "label"),
        ("Suave", house, "label"),
    ] {
        assert_eq!(
            faults(&server.json(&format!("{BOOK}{levels}"), labelled(level))),
            [broken],
            "{level}"
        );
    }
    let titled = server
        .json(&format!("{BOOK}&levels=Suave:1.0,Picante:2.6"), format!("{easy} Nº 3, picante"));
    assert!(message(&titled["results"][0]).ends_with("which is Suave"));
    let unknown = server.json(BOOK, labelled("Spicy"));
    assert!(faults(&unknown) == [""] && unknown["notes"][0].as_str().unwrap().contains("Spicy"));
    assert!(
        server
            .text("/rate?details=true&format=text", labelled("Hard"))
            .ends_with("(printed as Hard)\n")
    );
    assert!(
        server.first("/repair?profile=book", labelled("Hard"))["reason"]
            .as_str()
            .unwrap()
            .contains("printed level")
    );
    for levels in ["Easy", "Easy:1.0,easy:2.0", "A:1.0,B:1.0", "A:1.25"] {
        server.post(&format!("{BOOK}&levels={levels}"), GOOD).assert_problem(400, &["levels"]);
    }
}

#[test]
fn the_report_has_totals_faults_and_repairs_and_labels_stay_text() {
    let server = Server::start();
    let label = "<script>alert(1)</script>";
    let book = json!({"grids": [{"id": "Fine", "grid": server.puzzles(1)[0][0]}, {"id": label, "grid": MISPRINT}, {"id": "Short", "grid": &GOOD[1..]}]});
    let reply = server.post("/validate?profile=publish&format=html", book.to_string());
    assert_eq!(reply.header("content-type"), "text/html; charset=utf-8");
    let page = reply.text();
    for words in [
        "2 of 3",
        "&lt;script&gt;",
        "r3c6 is filled",
        "Add the clue 1 in r7c4.",
        "<svg",
        "has 80 cells",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!["<script", "Fine", "src=", "href="].iter().any(|words| page.contains(words)));
    let spanish = server.text("/validate?profile=publish&format=html&lang=es", book.to_string());
    for words in ["lang=\"es\"", "Añada la pista 1 en r7c4.", "tiene 80 casillas"] {
        assert!(spanish.contains(words), "{words}");
    }
    let long = server.text("/validate?format=html", "..1.............\n".repeat(305));
    assert!(long.matches("<section>").count() == 300 && long.contains("not shown: 5"));
}

#[test]
fn faults_only_leaves_out_what_passes_in_every_format() {
    let server = Server::start();
    let book = format!("{GOOD}\n{MISPRINT}\n{GOOD}\n{MISPRINT}\n");
    let line = |case| format!("NO r3c6 is filled but its partner r7c4 is empty (case {case})\n");
    assert_eq!(server.text("/validate?faults_only=true", book.clone()), line(2) + &line(4));
    let reply = server.json("/validate?faults_only=true", book);
    assert_eq!(
        (faults(&reply).len(), &reply["results"][0]["case"], &reply["summary"]["cases"]),
        (2, &json!(2), &json!(4))
    );
    assert_eq!(server.json("/validate?faults_only=true", GOOD)["results"], json!([]));
    let one_line = json!([GOOD, &GOOD[1..], GOOD]).to_string();
    let reply = server.text("/validate?faults_only=true&format=text", one_line);
    assert!(reply.starts_with("ERROR ") && reply.ends_with(" (case 2)\n"), "{reply}");
}

#[test]
fn one_seed_gives_unrelated_puzzles_for_different_options() {
    let server = Server::start();
    let orders = ["grade=easy", "grade=medium", "symmetry=none", "min_clues=30"];
    let book: String = orders
        .iter()
        .map(|order| server.text(&format!("/generate?seed=3&count=6&{order}"), ""))
        .collect();
    assert_eq!(faults(&server.json(BOOK, book)), [""; 24]);
}

#[test]
fn a_picture_marks_a_wrong_answer() {
    let server = Server::start();
    let picture = |answer: &str| server.text("/render?faults=true", format!("{GOOD} {answer}"));
    assert_eq!(picture(SOLUTION), server.text("/render", GOOD));
    assert_ne!(picture(&with_cell(SOLUTION, 0, "1")), picture(SOLUTION));
}
