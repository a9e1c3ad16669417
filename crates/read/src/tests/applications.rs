//! JSON as applications and data frames hold it.

use givens_core::budget::Budget;
use givens_core::memory::Unmetered;

use super::ReadErrorKind::{Syntax, Unusable};
use super::keyed::{ANSWER, PUZZLE, filled, input, summary};
use super::*;
use crate::{Quota, ReadLimits};

const SECOND: &str =
    ".3..728..78..1...4..1..5..2.9......32...8...74......9.3..7..2..5...4..16..435..8.";

#[test]
fn the_files_of_applications_are_read() {
    holds(input!("pandas-columns.json"), &[PUZZLE, SECOND]);
    holds(input!("json-input-key.json"), &[PUZZLE, SECOND]);
    holds(input!("json-nested-fields.json"), &[PUZZLE]);
    assert_eq!(answer(input!("json-nested-fields.json")).as_deref(), Some(ANSWER));
}

#[test]
fn ids_levels_and_answers_stay_with_their_puzzles() {
    for (pattern, expected) in [
        (r#"{"Nº": 7, "Tablero": "@", "Solución": "$", "Dificultad": "Fácil"}"#, "7/Fácil+"),
        (r#"{"question": "Can you solve this one?", "clues": 28, "board": "@"}"#, "?"),
        (r#"{"givens": [[true, false]], "values": "@"}"#, "?"),
        (r#"{"No": "@", "No 2": "@"}"#, "No No 2"),
        (r#"{"id": 7, "sudoku": {"puzzle": "@", "solution": "$"}}"#, "7+"),
        (r#"{"ok": true, "result": {"start": "@", "meta": {"title": "A", "level": 3}}}"#, "A/3"),
        (r#"{"easy": ["@", "@"], "version": 2, "very hard": ["@"]}"#, "?/easy ?/easy ?/very hard"),
        (r#"{"levels": [{"level": "A", "puzzles": ["@"]}, {"puzzles": ["@"]}]}"#, "?/A ?"),
        (r#"{"title": "Week 1", "Monday": "@", "Tuesday": {"grid": "@"}}"#, "Monday Tuesday"),
        (r#"{"puzzles": {"a": "@", "b": "@"}, "solutions": {"b": "$"}}"#, "a b+"),
        (r#"{"puzzles": {"easy": ["@"]}, "solutions": {"easy": ["$"]}}"#, "?/easy+"),
        (r#"{"quiz": {"0": "@", "1": "@"}, "id": {"0": 5, "1": 6}, "level": {"0": "x"}}"#, "5/x 6"),
        (r#"{"schema": {"fields": []}, "data": [{"index": 0, "quizzes": "@"}]}"#, "0"),
        (r#"[[1, "@", "$"], ["@", "$"], ["@", "@"]]"#, "1+ ?+ ? ?"),
        (r#"[{"id": 1, "puzzle": "https://example.com/?s=@"}]"#, "1"),
    ] {
        assert_eq!(summary(&filled(pattern)), expected, "{pattern}");
    }
}

#[test]
fn a_grid_that_does_not_look_like_one_is_found_by_its_name() {
    for body in [r#"{"data": ["@", "@"]}"#, r#"[{"data": {"grid": "@"}}, {"sudoku": "@"}]"#] {
        let body = body.replace('@', "w..drd...wd.d..w");
        assert_eq!(grids_with(&body, "symbols=word"), [grid(SMALL), grid(SMALL)]);
    }
}

#[test]
fn a_cell_may_be_flagged_as_a_clue_by_other_names() {
    let cell = |(clue, digit)| format!(r#"{{"value": {digit}, "isFixed": {}}}"#, clue != '.');
    let cells: Vec<_> = SAMPLE.chars().zip(SOLUTION.chars()).map(cell).collect();
    let body = format!(r#"{{"cells": [{}]}}"#, cells.join(","));
    holds(&body, &[SAMPLE]);
    refused(body.replace("isFixed", "isOdd"), Unusable, "none of them is marked");
}

#[test]
fn cells_may_give_their_own_places() {
    let cells = |form: &str, start: u8| {
        let cell = |(cell, digit): (givens_core::grid::Cell, u8)| {
            let place = form.replace('R', &(cell.row + start).to_string());
            place.replace('C', &(cell.column + start).to_string()).replace('V', &digit.to_string())
        };
        grid(SAMPLE).clues().map(cell).collect::<Vec<_>>().join(",")
    };
    let from_zero = cells(r#"{"x": C, "y": R, "value": V}"#, 0);
    holds(format!("[{from_zero}]"), &[SAMPLE]);
    holds(format!("[[{from_zero}], [{from_zero}]]"), &[SAMPLE; 2]);
    holds(format!(r#"{{"data": [{{"size": "9", "squares": [{from_zero}]}}]}}"#), &[SAMPLE]);
    let xml = cells("<cell row='R' col='C'>V</cell>", 1).replace(',', "");
    holds(format!("<sudoku>{xml}</sudoku>"), &[SAMPLE]);
    refused(format!("[{from_zero}, {from_zero}]"), Unusable, "row 0 and column 3 is given twice");
    refused(r#"[{"row": 1, "col": 2, "value": 5}]"#, Unusable, "from 0 or from 1");
}

#[test]
fn what_python_prints_is_named_as_the_cause() {
    refused("[[1, NaN]]", Syntax, "no NaN");
    refused("{\n'grid': 1}", Syntax, "double quotes");
}

#[test]
fn a_grid_that_is_set_aside_gets_a_note() {
    let notes = |pattern| cases(filled(pattern))[0].details().notes.clone();
    assert_eq!(
        english(&notes(r#"{"board": "@", "saved": "$"}"#)),
        [r#""saved" holds a grid too, and was set aside"#]
    );
    assert!(notes(r#"{"board": "@", "solution": "$", "at": "2021-01-01 00:00"}"#).is_empty());

    let body = filled(r#"{"grids": ["@"], "bonus": {"grid": "@"}}"#);
    let quota = Quota::new(ReadLimits::default(), Budget::unlimited(), &Unmetered);
    let document = Document::open(body.as_bytes(), &options(""), &quota).unwrap();
    assert_eq!(
        english(&document.remarks.notes),
        [r#""bonus" holds a grid too, and was set aside"#]
    );
}

#[test]
fn what_cannot_be_placed_is_an_error() {
    for (pattern, expected) in [
        (r#"{"puzzles": ["@", "@"], "solutions": ["$"]}"#, "cannot be paired"),
        (r#"{"quiz": {"a": "@", "b": "@"}, "answer": {"b": "$", "a": "$"}}"#, "cannot be paired"),
        (r#"{"quizzes": {"0": "@", "1": null}}"#, "a grid is a string"),
        (r#"{"quizzes": {"0": "@", "1": 4.3e+78}}"#, "a number is no grid"),
        (r#"{"a": "@", "b": "@1"}"#, "82 cells"),
        (r#"["@", {"grid": "@", "grid": "$"}]"#, "given twice"),
        (r#"["@", {"puzzle": "", "full": "$"}]"#, "0 cells"),
        (r#"["@", {"solution": "$"}]"#, "no other member holds one"),
        (r#"["@", {"id": "$", "error": {"message": "short"}}]"#, "only an error: short"),
        (r#"{"a": {"puzzle": "@"}, "b": {"title": "B", "puzzle": ""}}"#, "0 cells"),
        (r#"{"classic": ["@"], "killer": ["@"]}"#, "variant (killer)"),
        (r#"["@", {"puzzles": ["@"], "thermo": true}]"#, "extra rule (thermo)"),
        (r#"{"quiz": {"0": "@", "1": "@"}, "Variante": {"0": "", "1": "killer"}}"#, "(killer)"),
    ] {
        let found = outcomes(filled(pattern));
        assert!(
            found[0] == "ok" && found.last().unwrap().contains(expected),
            "{pattern}: {found:?}"
        );
    }
    refused(filled(r#"{"games": ["@"], "killer": true}"#), Unusable, "extra rule");
}

#[test]
fn a_case_has_its_line_if_the_text_has_lines() {
    let lines = |pattern| cases(filled(pattern)).iter().map(|case| case.line).collect::<Vec<_>>();
    assert_eq!(lines("[\"@\", {\"grid\": \"@\"}]\n"), [None, None]);
    assert_eq!(lines("// A\n[\n\"@\",\n{\"id\": 1,\n\"grid\": \"@\"}]"), [Some(3), Some(5)]);
    assert_eq!(lines("{\n\"grid\": \"@\",\n\"puzzles\": [\"@\"]}"), [Some(3), Some(2)]);
}
