//! One book gets one verdict, whatever file it comes in, and no file loses a puzzle without a word.

#[allow(dead_code, reason = "the reader's own tests use the rest")]
#[path = "../../crates/read/src/tests/files.rs"]
mod files;

use serde_json::{Value, json};

use self::files::{Markup, archive, open_document, worksheet};
use crate::support::*;
use crate::vision::pdf::{self, Pdf};

/// It is unique only with both diagonals.
const DIAGONAL: &str =
    "1.3....8......7.2..6...2...5.92....8.1.....7.8....92.1...6...1..4.3......8....5.3";

#[derive(Clone)]
enum Part {
    Heading(&'static str),
    Grid(String, String),
}

/// The six languages have their own words for a level, a variant and an answer.
struct Words([&'static str; 6]);

const LANGUAGES: [Words; 6] = [
    Words(["Easy", "Very hard", "Puzzle", "Diagonal sudoku", "Solutions", "Solution"]),
    Words(["Fácil", "Muy difícil", "Sudoku", "Sudoku diagonal", "Soluciones", "Solución"]),
    Words(["Facile", "Diabolique", "Grille", "Sudoku diagonal", "Réponses", "Réponse"]),
    Words(["Leicht", "Sehr schwer", "Rätsel", "Diagonalsudoku", "Lösungen", "Lösung"]),
    Words(["Facile", "Molto difficile", "Schema", "Sudoku diagonale", "Soluzioni", "Soluzione"]),
    Words(["Fácil", "Muito difícil", "Desafio", "Sudoku diagonal", "Soluções", "Solução"]),
];

/// A sound puzzle, one with another's answer, a damaged one, an easy one called very hard, and a variant.
fn book(
    server: &Server,
    Words([easy, hard, puzzle, variant, answers, answer]): &Words,
) -> Vec<Part> {
    let made = server.json("/generate?count=3&seed=1&grade=easy&profile=book", "");
    let field =
        |index: usize, name: &str| made["results"][index][name].as_str().unwrap().to_owned();
    let grid =
        |word: &str, number: usize, cells: String| Part::Grid(format!("{word} {number}"), cells);
    vec![
        Part::Heading(easy),
        grid(puzzle, 1, field(0, "grid")),
        grid(puzzle, 2, field(1, "grid")),
        grid(puzzle, 3, with_cell(GOOD, 3, "K")),
        Part::Heading(hard),
        grid(puzzle, 4, field(2, "grid")),
        grid(variant, 5, DIAGONAL.into()),
        Part::Heading(answers),
        grid(answer, 1, field(0, "solution")),
        grid(answer, 2, SOLUTION.into()),
        grid(answer, 4, field(2, "solution")),
    ]
}

fn rows(cells: &str, between: &str, blank: &str) -> String {
    let row = |row: &[u8]| {
        Vec::from_iter(row.iter().map(|&cell| char::from(cell).to_string())).join(between)
    };
    cells.as_bytes().chunks(9).map(|cells| row(cells).replace('.', blank) + "\n").collect()
}

fn each(
    parts: &[Part],
    heading: impl Fn(&str) -> String,
    grid: impl Fn(&str, &str) -> String,
) -> String {
    let write = |part: &Part| match part {
        Part::Heading(text) => heading(text),
        Part::Grid(title, cells) => grid(title, cells),
    };
    parts.iter().map(write).collect()
}

fn sheet(parts: &[Part]) -> String {
    each(
        parts,
        |text| format!("{text}\n\n"),
        |title, cells| format!("{title}\n{}\n", rows(cells, ",", "")),
    )
}

fn document(markup: Markup, parts: &[Part]) -> String {
    let grid =
        |title: &str, cells: &str| markup.paragraph(title) + &markup.table(&rows(cells, ",", ""));
    each(parts, |text| markup.paragraph(text), grid)
}

/// Each grid with the level of its section, as a program would list them.
fn records(parts: &[Part]) -> Vec<Value> {
    let mut heading = "";
    let record = |part: &Part| match part {
        Part::Heading(text) => {
            heading = text;
            None
        }
        Part::Grid(title, cells) if cells.contains('.') => {
            Some(json!({"title": title, "level": heading, "puzzle": cells}))
        }
        Part::Grid(title, cells) => Some(json!({"title": title, "puzzle": cells})),
    };
    parts.iter().filter_map(record).collect()
}

/// One grid a page, below the heading of its section if it is the first.
fn pages(parts: &[Part]) -> Vec<String> {
    // The font of the page has its letters in Latin-1.
    let escaped = |text: &str| -> String {
        text.chars()
            .map(
                |found| {
                    if found.is_ascii() { found.into() } else { format!("\\{:o}", found as u32) }
                },
            )
            .collect()
    };
    let page =
        |title: &str, cells: &str| pdf::at(100, 400, &pdf::titled(&escaped(title), cells)) + "\x0c";
    let text = each(parts, |text| pdf::text(100, 760, 20, &escaped(text)), page);
    text.split_terminator('\x0c').map(String::from).collect()
}

fn printed(pages: &[String]) -> Vec<u8> {
    Pdf { pages: pages.into(), font: "/Encoding/WinAnsiEncoding", ..Pdf::default() }.bytes()
}

fn files(parts: &[Part]) -> Vec<(&'static str, Vec<u8>)> {
    let text = each(
        parts,
        |text| format!("{text}\n\n"),
        |title, cells| format!("{title}\n{}\n", rows(cells, " ", ".")),
    );
    let csv = each(parts, |text| format!("{text},\n"), |title, cells| format!("{title},{cells}\n"));
    let ods = Markup::OPEN.table(&sheet(parts));
    vec![
        ("text", text.into()),
        ("csv", format!("title,puzzle\n{csv}").into()),
        ("json", json!(records(parts)).to_string().into()),
        ("yaml", yaml_serde::to_string(&records(parts)).unwrap().into()),
        ("xlsx", archive(&worksheet(&sheet(parts)), "")),
        ("ods", open_document("spreadsheet", &ods)),
        ("html", Markup::HTML.document(&document(Markup::HTML, parts))),
        ("docx", Markup::WORD.document(&document(Markup::WORD, parts))),
        ("odt", Markup::OPEN.document(&document(Markup::OPEN, parts))),
        ("pdf", printed(&pages(parts))),
    ]
}

/// What each case is, and what is wrong with it.
fn findings(server: &Server, file: Vec<u8>) -> Vec<Value> {
    let reply = server.json("/validate?profile=book", file);
    let finding = |(result, faults): (&Value, String)| {
        json!([result["id"], result["grid"], result["level"], result["constraints"], faults])
    };
    reply["results"].as_array().unwrap().iter().zip(faults(&reply)).map(finding).collect()
}

#[test]
fn one_book_has_the_same_cases_and_findings_in_every_format_and_language() {
    let server = Server::start();
    for words in &LANGUAGES {
        let files = files(&book(&server, words));
        let expected = findings(&server, files[0].1.clone());
        let faults: Vec<_> = expected.iter().map(|case| case[4].as_str().unwrap()).collect();
        assert_eq!(
            faults,
            ["", "answer", "unreadable", "label", "label missing_answer"],
            "{expected:?}"
        );
        assert_eq!(expected[4][3], json!([{"type": "x"}]));
        for (format, file) in files {
            assert_eq!(findings(&server, file), expected, "{format}");
        }
    }
}

#[test]
fn a_book_keeps_its_findings_through_each_conversion_that_can_hold_it() {
    let server = Server::start();
    let without = |parts: &[Part], numbers: &str| -> Vec<Part> {
        let is_kept = |part: &&Part| !matches!(part, Part::Grid(title, _) if numbers.contains(&title[title.len() - 1..]));
        parts.iter().filter(is_kept).cloned().collect()
    };
    let book = book(&server, &LANGUAGES[0]);
    // No format holds a damaged grid, and few hold a variant.
    for (parts, targets) in [
        (without(&book, "3"), &["json"][..]),
        (without(&book, "35"), &["json", "csv", "line", "grid"]),
    ] {
        for (format, file) in files(&parts) {
            for target in targets {
                let converted = server.text(&format!("/convert?to={target}"), file.clone());
                assert_eq!(
                    findings(&server, converted.into()),
                    findings(&server, file.clone()),
                    "{format} to {target}"
                );
            }
        }
    }
}

#[test]
fn a_puzzle_in_a_form_that_was_never_taught_is_not_lost() {
    let server = Server::start();
    let sound = [Part::Grid("Puzzle 1".into(), GOOD.into())];
    let spaced = rows(MISPRINT, " ", ".");
    let prefixed = |prefix: &dyn Fn(usize) -> String| -> String {
        spaced
            .lines()
            .enumerate()
            .map(|(index, row)| format!("{} {row}\n", prefix(index)))
            .collect()
    };
    let forms = [
        prefixed(&|index| format!("Fila {}:", index + 1)),
        prefixed(&|_| ">".into()),
        prefixed(&|_| "riga =".into()),
        prefixed(&|index| {
            ["uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove"][index].into()
        }),
        format!("Try `{MISPRINT}` next\n"),
        spaced.lines().map(|row| format!("`{row}`\n")).collect(),
        format!("\\mygrid{{{MISPRINT}}}\n"),
    ];
    let mut bodies: Vec<Vec<u8>> = Vec::new();
    for form in &forms {
        bodies.push(format!("Puzzle 1\n{GOOD}\n\nPuzzle 2\n{form}").into());
        bodies.push(format!("title,puzzle\nPuzzle 1,{GOOD}\n{form}").into());
        bodies.push(archive(&worksheet(&(sheet(&sound) + form)), ""));
        for markup in [Markup::HTML, Markup::WORD, Markup::OPEN] {
            let lines: String = form.lines().map(|line| markup.paragraph(line)).collect();
            bodies.push(markup.document(&(document(markup, &sound) + &lines)));
        }
        let line = |(index, line): (usize, &str)| {
            pdf::text(40, 300 - 14 * index, 8, &line.replace('\\', "\\\\"))
        };
        bodies.push(printed(&[
            pages(&sound).concat() + &form.lines().enumerate().map(line).collect::<String>()
        ]));
    }
    let html = document(Markup::HTML, &sound);
    for element in [
        format!("<x-sudoku>{MISPRINT}</x-sudoku>"),
        format!("<x-sudoku givens='{MISPRINT}'></x-sudoku>"),
        "<h2>Puzzle 2</h2><img src='two.png'>".into(),
        "<h2>Puzzle 2</h2><canvas></canvas>".into(),
    ] {
        bodies.push(Markup::HTML.document(&format!("{html}{element}")));
    }
    bodies.push(json!({"puzzle": GOOD, "bonus": disguised(MISPRINT)}).to_string().into());
    bodies.push(json!({"puzzles": [GOOD], "bonus": disguised(MISPRINT)}).to_string().into());
    bodies.push(format!("puzzle,bonus\n{GOOD},{}\n", disguised(MISPRINT)).into());
    for body in bodies {
        let reply = server.json("/validate", body.clone());
        assert!(
            reply["summary"]["cases"].as_u64() > Some(1),
            "{}\n{reply}",
            String::from_utf8_lossy(&body)
        );
    }
}

#[test]
fn only_a_run_of_roman_numerals_makes_x_a_number() {
    let server = Server::start();
    let of = |titles: &[&str]| {
        let body: String = titles.iter().map(|title| format!("{title}\n{GOOD}\n\n")).collect();
        Vec::from_iter(findings(&server, body.into()).iter().map(|case| case[3].is_array()))
    };
    assert_eq!(of(&["Sudoku IX", "Sudoku X"]), [false, false]);
    assert_eq!(of(&["Sudoku X", "Sudoku XI"]), [false, false]);
    assert_eq!(of(&["Sudoku 9", "Sudoku X"]), [false, true]);
}

#[test]
fn a_cover_gives_no_level_and_a_running_foot_gives_that_of_its_own_page() {
    let server = Server::start();
    let page = |foot: &str| pdf::at(100, 400, &pdf::grid(GOOD)) + &pdf::text(100, 40, 9, foot);
    let levels = |pages: &[String]| -> Vec<Value> {
        findings(&server, printed(pages)).iter().map(|case| case[2].clone()).collect()
    };
    assert_eq!(levels(&[pdf::text(100, 600, 30, "Hard Sudokus"), page("7")]), [Value::Null]);
    assert_eq!(levels(&[page("Easy puzzles"), page("Hard puzzles")]), ["Easy", "Hard"]);
}
