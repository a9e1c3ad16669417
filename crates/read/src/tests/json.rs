//! JSON: our own forms and replies, and those of others.

use super::ReadErrorKind::{Syntax, Unusable};
use super::*;

/// The JSON forms of one grid.
fn forms(cells: &str) -> Vec<String> {
    let side = cells.len().isqrt();
    let list = |items: String| format!("[{}]", items.trim_end_matches(','));
    let nested = |row: &dyn Fn(&str) -> String| list(rows(cells, side, |_, text| row(text) + ","));
    let numbers = |row: &str, blank| list(joined(row, ",").replace('.', blank));
    let strings = |row: &str, blank| format!("[\"{}\"]", joined(row, "\",\"").replace('.', blank));
    vec![
        format!("\"{cells}\""),
        format!("\"{}\"", rows(cells, side, |_, row| format!("{row}\\n"))),
        nested(&|row| format!("\"{row}\"")),
        nested(&|row| format!("\"{}\"", joined(row, " "))),
        nested(&|row| numbers(row, "0")),
        nested(&|row| numbers(row, "null")),
        nested(&|row| numbers(row, "-1")),
        nested(&|row| strings(row, "")),
        nested(&|row| strings(row, "-")),
        numbers(cells, "0"),
        strings(cells, "."),
    ]
}

#[test]
fn every_form_of_a_grid_goes_in_every_form_of_a_body() {
    for cells in [SAMPLE, SMALL, &large(6).to_string()] {
        for form in forms(cells) {
            for one in
                ["@", "[@]", "{\"grid\": @}", "{\"board\": @, \"grid\": 1}", "{\"grids\": [@]}"]
            {
                holds(one.replace('@', &form), &[cells]);
            }
            for two in [
                "[@, @]",
                "[\n@,\n{\"puzzle\": @}\n]",
                "{\"grid\": @}\n\n{\"task\": @}\n",
                "{\"grid\": @}{\"grid\": @}",
            ] {
                holds(two.replace('@', &form), &[cells; 2]);
            }
            holds(format!("[{}]", vec![&*form; 700].join(",")), &[cells; 700]);
        }
    }
}

#[test]
fn a_list_of_sixteen_may_be_rows_or_puzzles() {
    let list = format!("[{}]", vec![format!("\"{SMALL}\""); 16].join(","));
    refused(&list, Unusable, "size=16 or size=4");
    assert_eq!(grids_with(&list, "size=4").len(), 16);
    holds(format!("{{\"grids\": {list}}}"), &[SMALL; 16]);
    let large = large(16).to_string();
    holds(
        format!("[{}]", rows(&large, 16, |_, row| format!("\"{row}\",")).trim_end_matches(',')),
        &[&large],
    );
}

#[test]
fn the_replies_of_public_services_are_read() {
    for pattern in [
        r#"{"newboard": {"grids": [{"value": P, "solution": S, "difficulty": "Easy"}], "results": 1}}"#,
        r#"{"puzzle": P, "solution": S, "width": 3, "height": 3}"#,
        r#"{"grid": S, "task": P}"#,
        r#"{"status": "ok", "data": {"puzzle": {"grid": P, "html": "<p>"}, "solution": {"grid": S}}}"#,
        r#"ipuz({"kind": ["http://ipuz.org/sudoku#1"], "puzzle": P, "solution": S, "cages": []})"#,
    ] {
        let body = pattern.replace('P', &forms(SAMPLE)[4]).replace('S', &forms(SOLUTION)[4]);
        holds(&body, &[SAMPLE]);
        assert_eq!(answer(&body).as_deref(), Some(SOLUTION));
    }
    let cell = |found| {
        if found == '.' {
            r#"{"value": 2}"#.into()
        } else {
            format!(r#"{{"value": {found}, "given": true}}"#)
        }
    };
    let objects = rows(SMALL, 4, |_, row| {
        format!("[{}],", row.chars().map(cell).collect::<Vec<_>>().join(","))
    });
    holds(format!(r#"{{"size": 4, "grid": [{}]}}"#, objects.trim_end_matches(',')), &[SMALL]);
    holds(format!("board={}", forms(SAMPLE)[4]), &[SAMPLE]);
}

#[test]
fn extra_rules_are_never_judged_as_classic() {
    for rule in [
        r#""cages": [{}]"#,
        r#""diagonal+": true"#,
        r#""zones": [[1]]"#,
        r#""variant": "Killer""#,
        r#""kind": ["http://ipuz.org/sudoku/calcudoku#1"]"#,
    ] {
        unsupported(&format!(r#"{{"puzzle": "{SAMPLE}", {rule}}}"#));
    }
    unsupported(r#"{"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1]]}"#);
}

#[test]
fn our_own_replies_read_back() {
    let results = [
        format!(
            r#"{{"case": 1, "id": 7, "grid": "{SAMPLE}", "status": "unique", "solution": "{SOLUTION}", "minimal": true}}"#
        ),
        format!(
            r#"{{"case": 2, "grid": "{SAMPLE}", "status": "multiple", "solution": "{SOLUTION}"}}"#
        ),
        format!(r#"{{"case": 3, "grid": "{SMALL}", "box": "none", "solution": null}}"#),
        r#"{"case": 4, "error": {"code": "unreadable", "message": "too short"}}"#.into(),
    ];
    let json =
        format!(r#"{{"seed": 1, "results": [{}], "summary": {{"cases": 4}}}}"#, results.join(","));
    for body in [json, results.join("\n") + "\n{\"summary\": {}}"] {
        let cases = cases(body);
        assert_eq!(
            cases.iter().map(|case| case.answer.is_some()).collect::<Vec<_>>(),
            [true, false, false, false]
        );
        assert_eq!(
            (cases[0].id.as_deref(), cases[2].grid.as_ref().unwrap().shape().boxes()),
            (Some("7"), None)
        );
        assert!(cases[3].grid.as_ref().is_err_and(|error| error.message.contains("too short")));
    }
}

#[test]
fn a_bad_case_is_an_error_of_its_own() {
    for bad in [
        "null",
        "17",
        "\"\"",
        "\"abc\"",
        "[]",
        "{}",
        "[[1,2],[3]]",
        "{\"grid\": true}",
        &format!("[{}0]", "0,".repeat(5000)),
    ] {
        let found = outcomes(format!("[{bad}, \"{SAMPLE}\", {bad}]"));
        assert!(found.len() == 3 && found[0] != "ok" && found[1] == "ok", "{found:?}");
    }
    let good = format!("{{\"grid\": \"{SAMPLE}\"}}\n");
    assert!(
        outcomes(format!("{good}{{\"grid\n{good}"))[1].starts_with("line 2: the JSON is broken")
    );
    assert_eq!(outcomes(format!("{{\"grid\n{good}{good}")).len(), 3);
    refused(forms(SAMPLE)[4].replacen("0,", "", 1), Unusable, "row 1 has 8 cells");
    refused(r#"[[{"digit": 1}, {}], [{}, {}]]"#, Unusable, "none of them is marked");
    refused(forms(SAMPLE)[4].replacen('0', "10", 1), Unusable, "r1c1 holds 10");
    refused(format!("[{}0]", "0,".repeat(5000)), Unusable, "5001 values");
}

#[test]
fn broken_json_and_misplaced_options_refuse_the_body() {
    assert_eq!(refused(format!("[\n\"{SAMPLE}\",\n\"1"), Syntax, "JSON is broken").line, Some(3));
    refused(format!("[\"{SAMPLE}\"] and more"), Syntax, "JSON is broken");
    assert_eq!(refused("// list\n[\n1 2]", Syntax, "line 3: the JSON is broken").line, Some(3));
    holds(format!("```json\n[\"{SAMPLE}\", \"{SMALL}\"]\n```\n"), &[SAMPLE, SMALL]);
    refused("[".repeat(100_000), Syntax, "JSON is broken");
    let deep = |levels| format!(r#"{}"{SAMPLE}"{}"#, r#"["]","#.repeat(levels), "]".repeat(levels));
    refused(deep(100_000), Syntax, "nested more than 127");
    refused(format!(r#"{{"grid": "{SAMPLE}", "log": {}}}"#, deep(128)), Syntax, "nested more than");
    let lines = outcomes(format!("\"{SAMPLE}\"\n\"{SAMPLE}\"\n{}\n\"{SAMPLE}\"", deep(128)));
    assert!(lines.len() == 4 && lines[2].contains("nested more than 127"), "{lines:?}");
    holds(format!(r#"{{"id": "Sunday \ud83d", "grid": "{SAMPLE}"}}"#), &[SAMPLE]);
    refused(format!(r#"{{"grids": ["{SAMPLE}"], "limit": 3}}"#), Syntax, "\"limit\" is an option");
    refused(
        format!(r#"[{{"grid": "{SAMPLE}", "max_clues": 3}}]"#),
        Syntax,
        "\"max_clues\" is an option",
    );
    refused(format!(r#"{{"grids": "{SAMPLE}"}}"#), Syntax, "must be an array");
    refused("[]", Unusable, "holds no grid");
}
