//! Slips after which a puzzle or an answer could vanish without a word.

use givens_core::testing::SAMPLE;

use super::{SMALL, SOLUTION, bare, cases, joined, outcomes, rows};

const OTHER: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Asserts that `body` has a case for each of `expected`, whose outcome contains it.
#[track_caller]
fn gives(body: impl AsRef<str>, expected: &[&str]) {
    let (body, found) = (body.as_ref(), outcomes(body.as_ref()));
    let fits = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, part)| found.contains(part));
    assert!(fits, "{found:?} in\n{body}");
}

#[test]
fn a_second_puzzle_in_any_field_of_a_row_is_named() {
    gives(format!("id,puzzle,level\n1,{SAMPLE},easy2,{OTHER},hard\n"), &["ok", "two puzzles"]);
    gives(format!("puzzle,id\n{SAMPLE},1{OTHER},2\n"), &["ok", "\"id\" holds another puzzle"]);
    gives(format!("id,puzzle\n1,{SAMPLE},{SAMPLE}\n"), &["ok"]);
    let rows = format!("1,{SAMPLE},\n").repeat(30);
    let found = outcomes(format!("id,puzzle,notes\n{rows}2,{SAMPLE},{OTHER}\n"));
    assert!(found[31].contains("\"notes\" holds another puzzle"), "{found:?}");
}

#[test]
fn a_row_with_a_number_sign_in_its_id_is_no_comment() {
    let body = format!("id,puzzle\n#1,{SAMPLE}\n#2,\n# checked,\n#3,{OTHER}\n");
    gives(body, &["ok", "line 3: the row has nothing in its puzzle column", "ok"]);
}

#[test]
fn a_later_header_may_add_a_column_of_answers() {
    let body = format!("id,puzzle\n1,{OTHER}\n\nid,puzzle,solution\n2,{SAMPLE},{SOLUTION}\n");
    assert_eq!(Vec::from_iter(cases(body).iter().map(|case| case.answer.is_some())), [false, true]);
}

#[test]
fn a_cut_answer_in_a_table_is_no_remark() {
    let body = format!("puzzle,solution\n{SAMPLE},{}\n{SAMPLE},to do\n", &SOLUTION[..36]);
    gives(body, &["the solution has 36 cells", "ok"]);
}

#[test]
fn a_line_that_is_cut_short_is_a_case() {
    for length in 4..16 {
        let body = format!("{SMALL}\n{}\n{SMALL}\n{SMALL}\n", &SMALL[..length]);
        gives(body, &["ok", &format!("{length} cells"), "ok", "ok"]);
    }
    let body = format!("{SMALL}\n{}\n{SMALL}\n", &SMALL[..9]);
    gives(body, &["ok", "line 2: the grid has 9 cells, but a 4x4 grid has 16", "ok"]);
    for length in 5..81 {
        let cut = &OTHER[..length];
        gives(format!("{SAMPLE}\n{cut}\n{SAMPLE}\n"), &["ok", "line 2: ", "ok"]);
        if length > 12 {
            gives(format!("Mon {SAMPLE}\nTue {cut}\nWed {SAMPLE}\n"), &["ok", "line 2: ", "ok"]);
            let found = outcomes(serde_json::json!({"mon": SAMPLE, "tue": cut}).to_string());
            assert!(found.len() == 2 && found[1] != "ok", "{found:?}");
        }
    }
    gives(format!("Use the digits 1..9\nPuzzles 1..20........5\n{SAMPLE}\n"), &["ok"]);
}

#[test]
fn a_cut_grid_beside_a_puzzle_is_no_label() {
    for length in 28..81 {
        let body = |grid: &str| format!("{SAMPLE} {}\n{OTHER}\n", &grid[..length]);
        gives(body(SOLUTION), &[&format!("the solution has {length} cells"), "ok"]);
        gives(body(OTHER), &["several puzzles", "ok"]);
    }
    gives(format!("{SAMPLE} # {}\n", &SOLUTION[..30]), &["ok"]);
}

#[test]
fn a_grid_with_an_unknown_blank_is_a_case() {
    let spaced = rows(&SAMPLE.replace('.', "#"), 9, |_, row| joined(row, " ") + "\n");
    for grid in [bare("#"), bare("@"), spaced, SAMPLE.replace('.', "#")] {
        let found = outcomes(format!("Puzzle 1\n{grid}\n\nPuzzle 2\n{OTHER}\n"));
        assert!(found[0] != "ok" && found[found.len() - 1] == "ok", "{found:?} in\n{grid}");
    }
}

#[test]
fn only_the_state_of_play_is_skipped_below_a_sadman_puzzle() {
    let grid = bare(".");
    for between in
        ["[Bonus]\n".into(), format!("[State]\n{grid}\n"), format!("[State]\n\n{grid}Puzzle 2\n")]
    {
        gives(format!("[Puzzle]\n{grid}{between}{grid}"), &["ok", "ok"]);
    }
    gives(format!("[Puzzle]\n{grid}[State]\n{grid}{OTHER}\n"), &["ok", "ok"]);
}

#[test]
fn a_heading_in_capitals_is_no_sadman_header() {
    let [case] = &cases(format!("#HARD\n{SAMPLE}\n\n#ANSWERS\n{SOLUTION}\n"))[..] else {
        panic!("one case")
    };
    assert!(case.answer.is_some() && case.details().level.is_some());
}

#[test]
fn a_flag_in_words_switches_its_rule_on() {
    for flag in ["1", "true", "\"1\"", "\"yes\"", "\"true\""] {
        let found = cases(format!(r#"{{"grid": "{SAMPLE}", "isDiagonal": {flag}}}"#));
        assert!(found[0].grid.as_ref().unwrap().is_variant(), "{flag}");
    }
}

#[test]
fn a_rule_is_applied_after_any_number_of_sentences_that_are_not_read() {
    let prose = "We have shaded some cells on this page in grey.\n".repeat(40);
    let rule = "Both diagonals hold each digit once.";
    for body in [format!("{prose}{rule}\n\n{SAMPLE}\n"), format!("{SAMPLE}\n{prose}{rule}\n")] {
        assert!(cases(&body)[0].grid.as_ref().is_ok_and(|grid| grid.is_variant()), "{body}");
    }
}

#[test]
fn a_key_of_a_series_without_its_puzzle_is_a_case() {
    for (first, second) in [("mon", "tue"), ("Fácil", "Difícil"), ("p1", "p2")] {
        for gap in ["\"\"", "null", "\"to do\""] {
            let found = outcomes(format!(
                r#"{{"editor": "Jo", "{first}": "{SAMPLE}", "{second}": {gap}}}"#
            ));
            assert!(found.len() == 2 && found[0] == "ok" && found[1] != "ok", "{found:?}");
        }
    }
    gives(format!(r#"{{"start": "{SAMPLE}", "comment": ""}}"#), &["ok"]);
}

#[test]
fn a_full_grid_in_a_row_is_the_answer_or_gets_a_note() {
    for header in ["id,puzzle", "id,puzzle,"] {
        assert!(cases(format!("{header}\n1,{SAMPLE},{SOLUTION}\n"))[0].answer.is_some());
    }
    let found = cases(format!("id,puzzle,soluton\n1,{SAMPLE},{SOLUTION}\n"));
    assert!(found[0].answer.is_none() && found[0].details().notes.len() == 1);
}

#[test]
fn a_list_of_clues_is_a_case() {
    let clues = OTHER.char_indices().filter(|(_, clue)| *clue != '.');
    let list = clues.map(|(at, clue)| format!("R{}C{}={clue} ", at / 9 + 1, at % 9 + 1));
    gives(format!("{SAMPLE}\n{}\n", String::from_iter(list)), &["ok", "line 2: "]);
}

#[test]
fn contents_ranges_and_numbered_steps_are_no_grids() {
    let steps = String::from_iter((1..25).map(|step| format!("{step}. r1c2=4 (hidden single)\n")));
    let contents = "1. Easy ......... 3\n2. Hard ......... 5\n".repeat(2);
    let long = format!("Easy 1-25 {} 3\nChapter 2{}15", ".".repeat(32), ".".repeat(70));
    for text in [&steps, &contents, &long, "Changes 1.2.0..1.3.0", "For 01.01.2027..31.01.2027"] {
        let body = format!("{text}\n\nPuzzle 1\n{SAMPLE}\n");
        gives(&body, &["ok"]);
        assert!(cases(body)[0].details().level.is_none());
    }
}

#[test]
fn a_likely_rule_that_is_not_applied_gets_a_note() {
    for (sentence, notes) in [
        ("The four shaded windows must also contain the digits 1 to 9.", 1),
        ("Digits may not repeat along the marked diagonals.", 1),
        ("Neighbouring cells may not differ by 1.", 1),
        ("The shaded cell in the diagram must be a 7.", 0),
        ("Digits may repeat on the main diagonals.", 0),
        ("Adjacent numbers need not be consecutive.", 0),
    ] {
        let case = &cases(format!("{sentence}\n\nPuzzle 1\n{SAMPLE}\n"))[0];
        assert!(case.grid.as_ref().is_ok_and(|grid| !grid.is_variant()), "{sentence}");
        assert_eq!(case.details().notes.len(), notes, "{sentence}");
    }
}

#[test]
fn a_sparse_puzzle_that_has_lost_a_cell_is_no_line_of_contents() {
    for (cells, count) in
        [(format!("1{}4", ".".repeat(13)), 15), (format!("{}7", ".".repeat(79)), 80)]
    {
        let body = format!("Mon {SAMPLE}\nTue {cells}\nWed {SAMPLE}\n");
        gives(body, &["ok", &format!("the grid has {count} cells"), "ok"]);
    }
}
