//! YAML, and the text that must not be taken for it.

use super::ReadErrorKind::{Syntax, TooLarge};
use super::keyed::{PUZZLE, filled, input, summary};
use super::*;
use crate::yaml::detect;

#[test]
fn a_grid_may_be_written_in_any_style() {
    holds(input!("yaml-array-rows.yaml"), &[PUZZLE]);
    holds(input!("yaml-string-rows.yaml"), &[PUZZLE]);
    holds(input!("yaml-string-rows.yaml").replace('\n', "\r"), &[PUZZLE]);
    holds(format!("```yaml\n{}```\n", input!("yaml-array-rows.yaml")), &[PUZZLE]);
    let each_row = |draw: &dyn Fn(&str) -> String| rows(SAMPLE, 9, |_, row| draw(row));
    for body in [
        each_row(&|row| format!("- [ {} ]\n", joined(row, ", ").replace('.', "~"))),
        format!("board:\n{}", each_row(&|row| format!("- {}\n", row.replace('.', "0")))),
        format!(
            "board:\n{}",
            each_row(&|row| format!("- - {}\n", joined(row, "\n  - ").replace('.', "0")))
        ),
        format!("board:\r\n{}", each_row(&|row| format!("  - {} # a row\r\n", joined(row, " ")))),
        format!("grid: |\n{}", each_row(&|row| format!("  {}\n", joined(row, " ")))),
        format!("grid: [\n{}]\n", each_row(&|row| format!("  '{row}',\n"))),
        format!("# A note\nid: 1\npuzzle: {}\n", SAMPLE.replace('.', "0")),
    ] {
        assert!(detect(&body), "{body}");
        holds(body, &[SAMPLE]);
    }
}

#[test]
fn it_is_read_as_json_is() {
    for (pattern, expected) in [
        ("title: Monday\nlevel: easy\npuzzle: @\nsolution: $\n", "Monday/easy+"),
        ("- id: 007\n  note: wrapped\n    words\n  grid: @\n- id: 8\n  grid: '@'\n", "007 8"),
        ("easy:\n  - @\nhard:\n  - @\n", "?/easy ?/hard"),
        (
            "base: &base\n  level: easy\n  id: 0\npuzzles:\n  - <<: *base\n    id: 1\n    grid: &g @\n  - grid: *g\n",
            "1/easy ?",
        ),
        ("- @\n- @\n", "? ?"),
    ] {
        assert_eq!(summary(&filled(pattern)), expected, "{pattern}");
    }
    let body = filled("- id: 1\n  grid: @\n\n- id: 2\n  grid: @1\n");
    assert_eq!(cases(&body)[0].line, Some(2));
    assert!(outcomes(&body)[1].starts_with("line 5: the grid has 82 cells"));
    assert!(cases(filled("- grid: @\n  diagonal: yes\n"))[0].grid.as_ref().unwrap().is_variant());
    unsupported(&filled("- grid: @\n  killer: yes\n"));
    holds(filled("- grid: @\n  diagonal: no\n"), &[SAMPLE]);
}

#[test]
fn text_with_colons_or_dashes_is_not_yaml() {
    let indented = rows(SAMPLE, 9, |_, row| format!("  {}\n", joined(row, " ")));
    let dashed = rows(SAMPLE, 9, |_, row| joined(row, " ").replace('.', "-") + "\n");
    for body in [
        format!("Title: easy\n{}", bare(".")),
        format!("Title: easy\n{indented}"),
        format!("Puzzle:\n{indented}"),
        format!("Puzzle:\n{dashed}"),
        format!("---\ntitle: Easy\ntags:\n  - sudoku\n---\n{}", bare(".")),
        dashed.clone(),
        filled("Title: easy\n@\n"),
        filled("Title: Sudoku: a book\nPuzzle: @\n"),
        filled("Puzzle: @\nPuzzle: @\n"),
        filled("Puzzle: @\nMonday: @\n"),
        filled("- @ Monday\n"),
        filled("- Monday\n  - @\n"),
    ] {
        assert!(!detect(&body), "{body}");
        assert_eq!(cases(&body)[0].grid, Ok(grid(SAMPLE)), "{body}");
    }
}

#[test]
fn broken_or_outsize_yaml_is_refused() {
    let start = filled("- grid: @\n");
    refused(format!("{start}  id 2\n  a: 1\n"), Syntax, "YAML is broken");
    refused(format!("{start}  a: {}", "[".repeat(100)), Syntax, "nested more than 64");
    refused(format!("{start}  a: &a [*a]\n"), Syntax, "inside its own anchor");
    refused(
        format!("{start}- [{}0]\n", "0,".repeat(70_000)),
        TooLarge,
        "more than 131072 characters",
    );
    let doubling: String =
        (1..40).map(|n| format!("  k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    refused(
        format!("{start}  k0: &a0 {}\n{doubling}", "a".repeat(999)),
        TooLarge,
        "expands to more",
    );
}
