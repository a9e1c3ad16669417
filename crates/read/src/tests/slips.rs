//! Input that could be misread without a word: each is read as it was meant, or refused.

use super::ReadErrorKind::{Syntax, Unusable};
use super::*;

/// `pattern` with two puzzles for `<P>` and `<Q>`, and an answer for `<W>`.
fn filled(pattern: &str) -> String {
    let other: String = SAMPLE.chars().rev().collect();
    pattern.replace("<P>", SAMPLE).replace("<Q>", &other).replace("<W>", SOLUTION)
}

/// `cells` as a sheet with empty rows above it and empty columns to its left.
fn with_margins(cells: &str, top: usize, left: usize) -> String {
    let side = cells.len().isqrt();
    let row = |_, row: &str| ",".repeat(left) + &joined(row, ",").replace('.', "") + "\n";
    (",".repeat(left + side - 1) + "\n").repeat(top) + &rows(cells, side, row)
}

fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

#[test]
fn margins_never_change_the_size_of_a_grid() {
    for cells in [SMALL, &large(6).to_string(), SAMPLE, &large(12).to_string()] {
        for (top, left) in (0..25).map(|index| (index / 5, index % 5)) {
            let body = with_margins(cells, top, left);
            holds(&body, &[cells]);
            assert_eq!(grids_with(&body, &format!("size={}", cells.len().isqrt())), [grid(cells)]);
        }
    }
    let either = with_margins(&large(8).to_string(), 1, 1);
    refused(&either, Unusable, "size=8 or size=9");
    assert_eq!(grids_with(&either, "size=8"), [large(8)]);
    assert_eq!(grids_with(&either, "size=9")[0].shape(), Shape::CLASSIC);
}

#[test]
fn a_number_above_a_sheet_does_not_shift_its_rows() {
    let cells = format!("{}.........", &SAMPLE[..72]);
    let sheet = with_margins(&cells, 0, 0);
    refused(format!("1,,,,,,,,\n{sheet}"), Unusable, "either a title or");
    holds(format!("No. 1,,,,,,,,\n{sheet}"), &[&cells]);
    holds(format!("1,,,,,,,,0\n{sheet}"), &[&format!("1........{}", &SAMPLE[..72])]);
}

#[test]
fn an_answer_is_found_under_any_of_its_names() {
    let key = |pattern: String| answer(filled(&pattern));
    for name in [
        "Answer Key",
        "Solution Grid",
        "Solved grid",
        "Key",
        "sol",
        "solucion",
        "Lösung",
        "solutions",
        "solved",
    ] {
        for pattern in [
            format!("puzzle,{name}\n<P>,<W>\n"),
            format!("puzzle,solved,solution time,{name}\n<P>,true,12,<W>\n"),
            format!(r#"{{"quizzes": "<P>", "{name}": "<W>"}}"#),
            format!(r#"{{"grid": "<P>", "{name}": ["<W>"]}}"#),
        ] {
            assert_eq!(key(pattern).as_deref(), Some(SOLUTION), "{name}");
        }
    }
    for pattern in [
        "grid,solution,other_solution,solutions,solved,canonical\n<P>,,<W>,2,true,<W>\n",
        "puzzle,key\n<P>,da39a3ee5e6b4b0d3255bfef95601890afd80709da39a3ee5e6b4b0d3255bfef\n",
        r#"{"grid": "<P>", "solutions": 1, "solved": true, "other_solution": "<W>", "key": "a"}"#,
    ] {
        assert_eq!(key(pattern.into()), None, "{pattern}");
    }
}

#[test]
fn lines_that_ran_together_ask_for_data_binary() {
    for pattern in [
        "<P> #easy<Q> #hard",
        "<P> # 1<Q> # 2",
        "<P> easy<Q> hard",
        "<P>,<W><Q>,<W>",
        "# list<P><Q>",
        "puzzle,solution<P>,<W><Q>,<W>",
        &format!("{SMALL} #easy{SMALL} #hard"),
    ] {
        for blank in [".", "0"] {
            refused(filled(pattern).replace('.', blank), Unusable, "--data-binary");
        }
    }
    assert!(!refused("Dear editor,\n", Unusable, "no grid").message.contains("curl"));
    assert!(!refused(r#"["123"]"#, Unusable, "1 row of").message.contains("curl"));
}

#[test]
fn a_second_grid_is_never_a_label() {
    for pattern in ["<P>,<Q>\n", "<P>,easy,<Q>\n", "<P>,<W>,<Q>\n", "<P> #<Q>\n"] {
        refused(filled(pattern), Unusable, "several puzzles");
    }
    for between in [";", " "] {
        let body = format!("{SAMPLE}{between}0{}\n", &SOLUTION[1..]);
        assert_eq!(answer(&body), Some(format!(".{}", &SOLUTION[1..])));
        assert_eq!(ids(&body), [""]);
    }
    for pattern in ["<P>,easy,<W>", "puzzle=<P>&solution=<W>", "solution=<W>&puzzle=<P>"] {
        holds(filled(pattern), &[SAMPLE]);
        assert_eq!(answer(filled(pattern)).as_deref(), Some(SOLUTION));
    }
    assert_eq!(ids(filled("7,<P>,easy,<W>,1.2")), ["7 easy 1.2"]);
}

#[test]
fn a_rule_does_not_stand_in_for_a_lost_row() {
    for (blank, rule) in [(".", "---------\n"), (".", "_________\n"), ("0", "*********\n")] {
        let eight = &bare(blank)[10..];
        for at in [0, 30, 80] {
            let body = format!("Sudoku\n{}{rule}{}", &eight[..at], &eight[at..]);
            refused(body, Unusable, "a row short");
        }
    }
}

#[test]
fn a_rule_around_a_puzzle_counts_too() {
    let around = cases(filled(r#"{"grids": ["<P>"], "variant": "diagonal"}"#));
    assert!(around[0].grid.as_ref().unwrap().is_variant());
    assert_eq!(cases(filled(r#"{"diagonal": true, "puzzles": ["<P>"]}"#)), around);
    refused(filled(r#"{"diagonal1": true, "puzzles": ["<P>"]}"#), Unusable, "extra rule");
    unsupported(&filled(r#"{"data": {"grids": ["<P>"], "type": "killer"}}"#));
    holds(filled(r#"{"grids": ["<P>"], "diagonal": false, "variant": "classic"}"#), &[SAMPLE]);
    unsupported(&filled(r#"{"variant": "killer", "data": {"grid": "<P>"}}"#));
    for page in ["jigsaw.aspx", "killersudoku.aspx"] {
        unsupported(&filled(&format!("https://www.sudokuwiki.org/{page}?bd=<P>")));
    }
    holds(filled("https://www.sudokuwiki.org/sudoku.htm?bd=<P>&lang=en"), &[SAMPLE]);
}

#[test]
fn options_in_the_body_are_refused() {
    for pattern in [
        "<P>&profile=sound&max_clues=20",
        "profile=sound&puzzle=<P>",
        "<P>\n<Q>\n&max_clues=20",
        r#"{"grid": "<P>", "min_clues": 20}"#,
        r#"{"grid": "<P>", "symmetry": "none"}"#,
        r#"[{"grid": "<P>", "min_rating": 2}]"#,
        r#"[{"grid": "<P>", "max_rating": 2}]"#,
    ] {
        refused(filled(pattern), Syntax, "query string");
    }
}

#[test]
fn a_form_is_decoded() {
    let lists = rows(&SAMPLE.replace('.', "0"), 9, |_, row| format!("[{}],", joined(row, ",")));
    let board = encoded(&format!("[{}]", lists.trim_end_matches(',')));
    holds(format!("board={board}"), &[SAMPLE]);
    holds(encoded(&format!("2\n\n{0}\n{0}", bare("-"))), &[SAMPLE; 2]);
    let both = format!("solution={SOLUTION}&board={board}");
    holds(&both, &[SAMPLE]);
    assert_eq!(answer(&both).as_deref(), Some(SOLUTION));
    assert_eq!(ids(filled(r#"{"id":"%5B","grid":"<P>"}"#)), ["%5B"]);
}

#[test]
fn a_puzzle_that_is_commented_out_is_no_title() {
    for comment in
        ["# <Q>", "#<Q> hard", "// <Q>1", "% <Q>", "# Monday\n# <Q>", &format!("# {SMALL}")]
    {
        assert_eq!(ids(filled(&format!("{comment}\n<P>\n"))), [""], "{comment}");
    }
}

#[test]
fn a_wrong_answer_is_still_an_answer_under_any_heading() {
    let typo = SOLUTION.replacen('5', "4", 1);
    let drawn = |cells: &str| rows(cells, 9, |_, row| format!("{row}\n"));
    let book =
        |title, heading, key: &str| format!("{title}\n{}\n{heading}\n{}", bare("."), drawn(key));
    for heading in
        ["Solution 7", "Answer key", "Puzzle 7 - Answer", "Sudoku solution:", "Solution 1"]
    {
        for key in [SOLUTION, &typo] {
            assert_eq!(answer(book("Puzzle 7", heading, key)).as_deref(), Some(key), "{heading}");
        }
    }
    let foreign: String = SOLUTION.chars().rev().collect();
    for heading in ["Solution 7", "Solutions"] {
        assert_eq!(answer(book("No. 07", heading, &foreign)), Some(foreign.clone()));
    }
    for (heading, key) in [("Solution 6", SOLUTION), ("The answer is 7", SAMPLE)] {
        assert_eq!(ids(book("Puzzle 7", heading, key)), ["Puzzle 7", heading]);
    }
}

#[test]
fn a_label_goes_to_its_own_puzzle() {
    let grid = bare(".");
    assert_eq!(ids(format!("{grid}One\n\n{grid}Two\n\n{grid}Three")), ["One", "Two", "Three"]);
    assert_eq!(ids(format!("{grid}Two\n{grid}Three\n\n{grid}")), ["", "Two", "Three"]);
    assert_eq!(ids(format!("--- 1 ---\n{grid}*** 12 ***\n{grid}")), ["--- 1 ---", "*** 12 ***"]);
    assert_eq!(ids(filled("Sunday\n<P>\nMonday: <Q>\n")), ["Sunday", "Monday"]);
    assert_eq!(ids(filled("<P> r7c4=1 r1c1=.\n<P> # r7c4=1\n<P> -> <W>\n")), ["", "r7c4=1", ""]);
    assert_eq!(ids(format!("sep=,\n{}", with_margins(SAMPLE, 0, 0))), [""]);
}

#[test]
fn no_puzzle_is_lost_in_a_table_or_beside_a_list() {
    refused(filled("date,puzzle,puzzle\n1,<P>,<Q>\n"), Unusable, "two puzzles");
    refused(filled("title,puzzle\n\"One,<P>\n\"Two,<Q>\n"), Unusable, "quote left open");
    holds(filled(r#"{"puzzle": "<P>", "puzzles": ["<P>"]}"#), &[SAMPLE; 2]);
    holds(filled(r#"{"sudoku": "Book 2", "puzzles": ["<P>"]}"#), &[SAMPLE]);
    let markdown = filled("| id | puzzle |\n|---|:--|\n| 1 | <P> |\n");
    holds(&markdown, &[SAMPLE]);
    assert_eq!(cases(markdown)[0].line, Some(3));
}

#[test]
fn a_line_that_opens_like_a_rule_keeps_its_puzzle() {
    for line in ["| #2 | <P> |", "- #2 <P>", "* // <P>", "| % | <P> |"] {
        holds(filled(&format!("<P>\n{line}\n")), &[SAMPLE; 2]);
    }
    holds(format!("{} # empty", "-".repeat(81)), &[&".".repeat(81)]);
}
