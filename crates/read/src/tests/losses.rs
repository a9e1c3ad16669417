//! Slips after which a puzzle or an answer could vanish without a word.

use givens_core::testing::SAMPLE;

use super::{SOLUTION, cases, outcomes};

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
