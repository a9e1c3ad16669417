//! Files that are read as they show, with no rule dropped and no puzzle lost.

use serde_json::{Value, json};

use crate::support::*;

fn reply(server: &Server, operation: &str, name: &str) -> Value {
    server.json(&format!("/{operation}?profile=book"), input(&format!("reader/{name}")))
}

/// Each case as its rules and its faults: `x: clash answer`, or nothing for a sound classic.
fn findings(reply: &Value) -> Vec<String> {
    let finding = |(result, faults): (&Value, String)| {
        let first = result["constraints"][0]["type"].as_str();
        match first.or(result["regions"].as_str().map(|_| "jigsaw")) {
            Some(rule) => format!("{rule}: {faults}").trim().to_owned(),
            None => faults,
        }
    };
    reply["results"].as_array().unwrap().iter().zip(faults(reply)).map(finding).collect()
}

#[test]
fn each_file_has_the_cases_and_the_faults_that_it_shows() {
    let server = Server::start();
    let table: [(&[&str], &str); 18] = [
        (
            &[""],
            "legend-beside.xlsx frame-with-headings.txt bold-table.md row-xml.xml \
                 decimal-level.pdf docx-vanish-off.docx odt-tracked-deleted-row.odt \
                 odt-tracked-deleted-table.odt html-rowspan-label.html html-del-ins.html \
                 xlsx-rows-with-leading-zeros.xlsx html-hidden-attribute-solution.html",
        ),
        (
            &["", ""],
            "typed-grid-beside-drawn.pdf dates.xlsx hidden-sheet.xlsx docx-hidden-by-style.docx \
                     docx-white-solution-digits.docx docx-floating-picture-anchored-in-title.docx \
                     odt-floating-picture-anchored-in-title.odt xlsx-hidden-draft-rows.xlsx \
                     xlsx-picture-puzzle.xlsx html-img-puzzle.html html-inline-svg-puzzle.html",
        ),
        (&["", "not_unique"], "drawn-and-typed.pdf drawn-and-typed.docx"),
        (
            &["not_unique"],
            "docx-white-clue.docx docx-white-key-hides-open-puzzle.docx odt-hidden-clue.odt \
                           xlsx-format-hides-clue.xlsx",
        ),
        (&["", "unreadable"], "rows-labelled.txt html-div-grid-puzzle.html"),
        (&["", "unreadable", "unreadable"], "fenced-blocks-lost.md"),
        (&["", "", "unreadable"], "yaml-empty-value.yaml"),
        (&["jigsaw:"], "word-jigsaw-de.docx map-above-grid.txt ipuz-barred-jigsaw.ipuz"),
        (&["jigsaw:", "unsupported"], "word-borders.docx"),
        (&["cage:"], "cages-member.json"),
        (&["anti_knight:", "anti_knight:"], "variant-heading-far.pdf"),
        (&["anti_king:"], "rules-above-grid.pdf"),
        (&["x: clash answer"], "x-title-classic.pdf"),
        (&["anti_knight: clash answer"], "fp-prose-antiknight.txt"),
        (&["clash"], "html-select-cells.html"),
        (&["answer"], "fpuzzles-link-wrong-solution-as-string.txt fpuzzles-solution-in-cage.json"),
        (&["missing_answer", "answer", "spare_answer"], "docx-auto-numbered-from-101.docx"),
        (
            &["unsupported"],
            "rules-as-objects.json rules-column.csv sudokumaker-link.txt sudokustudio-link.txt \
                            sudokupad-classic.json fpuzzles-negative-ratio-of-3.json fpuzzles-rules-in-cage.json \
                            fpuzzles-sum-drawn-on-typed-cage.json fpuzzles-whisper-drawn-on-thermo.json \
                            ipuz-circles-dropped.ipuz",
        ),
    ];
    for (expected, names) in table {
        for name in names.split(' ') {
            assert_eq!(findings(&reply(&server, "validate", name)), expected, "{name}");
        }
    }
    assert_eq!(
        faults(&reply(&server, "validate", "ipuz-diagonal-kind-with-a-zone.ipuz")),
        ["clash"]
    );
    for name in ["rules-as-objects.json", "rules-column.csv"] {
        for operation in ["solve", "repair"] {
            assert_eq!(faults(&reply(&server, operation, name)), ["unsupported"], "{name}");
        }
    }
}

#[test]
fn ids_levels_and_counts_are_those_that_show() {
    let server = Server::start();
    let column = |name: &str, field: &str| -> Value {
        let reply = reply(&server, "validate", name);
        reply["results"].as_array().unwrap().iter().map(|result| result[field].clone()).collect()
    };
    assert_eq!(server.first("/solve", input("reader/flow.yaml"))["status"], "unique");
    assert_eq!(column("dates.xlsx", "id"), json!(["2027-01-04", "2027-01-05"]));
    assert_eq!(column("decimal-level.pdf", "level"), json!(["0.58"]));
    assert_eq!(reply(&server, "validate", "decimal-level.pdf")["summary"]["levels"], 0);
    assert_eq!(column("word-section-level.docx", "level").as_array().unwrap()[5..], ["Hard"; 3]);
    assert_eq!(column("word-section-level.docx", "verdict"), json!(vec!["SI"; 8]));
    assert_eq!(column("gamedata.js", "level"), json!(["Easy", "Hard", "Medium"]));
    assert_eq!(column("html-hidden-attribute-solution.html", "clues"), json!([32]));
    assert_eq!(column("yaml-anchor.yaml", "case"), json!([1, 2, 3]));
    assert_eq!(column("heading-rows.csv", "verdict"), json!(vec!["SI"; 12]));
    let errors = column("row-lacks-a-field.csv", "error");
    assert_eq!(errors.as_array().unwrap().iter().filter(|error| error.is_null()).count(), 11);
    assert!(
        errors[8]["message"].as_str().unwrap().contains("5 fields and the header 6"),
        "{errors}"
    );
    assert_eq!(reply(&server, "validate", "hidden-sheet.xlsx")["set_aside"][0]["what"], "hidden");
    let hint = server.first("/hint", input("reader/hodoku-struck.txt"));
    assert_eq!(hint["mistakes"], json!([{"cell": "r1c1", "digit": 8, "kind": "candidate"}]));
}

#[test]
fn a_refusal_names_the_true_cause() {
    let server = Server::start();
    for (name, cause) in [
        ("no-sudoku-issue-number.pdf", "the PDF shows no sudoku"),
        ("slides.pptx", "export it as a PDF"),
        ("table.parquet", "Parquet"),
        ("lfs.csv", "Git LFS"),
        ("hidden-sheets-only.xlsx", "unhide"),
        ("lpsudoku.tex", "a layout that is not read"),
        ("docx-vmerge-hides-clue.docx", "merged cells"),
        ("docx-symbol-digit.docx", "a symbol lies on the grid"),
        ("xlsx-formula-placeholder-one-clue.xlsx", "a formula has no stored value"),
        ("sudokumaker-link.txt", "Sudoku Maker"),
        ("sudokustudio-link.txt", "Sudoku Studio"),
        ("sudokupad-classic.json", "SudokuPad"),
    ] {
        let reply = server.post("/validate?format=json", input(&format!("reader/{name}")));
        assert!(reply.text().contains(cause), "{name}: {}", reply.text());
    }
}
