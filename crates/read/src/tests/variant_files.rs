//! Variants in JSON, in ipuz, in tables and below drawn grids, and those that a title names.

use serde_json::{Value, json};

use super::ReadErrorKind::Unusable;
use super::inputs::{input, solution};
use super::variant_strings::{has_rules, only_grid};
use super::*;

const MAP: &str = "AAABABBBCCCDCDDD";

fn text(name: &str) -> String {
    String::from_utf8(input(name)).unwrap()
}

#[track_caller]
fn names(body: &str, part: &str) {
    unsupported(body);
    assert!(outcomes(body)[0].contains(part), "{:?}", outcomes(body));
}

fn fpuzzles(members: Value) -> String {
    let mut document = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    document.to_string()
}

#[test]
fn a_variant_is_solved_under_its_rules() {
    for (name, rules) in [
        ("fp-givenpencil.json", "candidates"),
        ("jigsaw-letter-map.txt", "jigsaw"),
        ("jigsaw-digit-map.txt", "jigsaw"),
        ("titled-x-sudoku.txt", "x"),
        ("diagonal-titled.txt", "x"),
        ("tipo.csv", "x"),
        ("even-odd.txt", "odd, even"),
    ] {
        assert_eq!(only_grid(input(name)).variant().unwrap().names(), rules, "{name}");
        solution(&cases(input(name))[0]);
    }
    assert_eq!(only_grid(input("killer-letter-map.txt")).constraints().len(), 27);
    assert_eq!(json!(only_grid(input("killer-titled.txt")).constraints()[1])["sum"], 7);
    assert_eq!(
        json!(only_grid(input("ipuz-lessthan.ipuz")).constraints()[0])["cells"],
        json!(["r1c2", "r1c1"])
    );
    assert!(!only_grid(input("fpuzzles-classic-control.json")).is_variant());
    assert!(cases(input("fpuzzles-ruleset-only.json"))[0].details().prose.is_some());
}

#[test]
fn a_rule_that_is_not_known_is_named() {
    names(&text("fp-zipperline.json"), "zipperline");
    names(&text("fpuzzles-drawn-line.json"), "drawing (line, r1c1)");
    names(&fpuzzles(json!({"antiqueen": true})), "antiqueen");
    names(&fpuzzles(json!({"negative": ["parity"]})), "negative parity");
    names(&fpuzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]})), "value <3");
    names(&fpuzzles(json!({"cage": [{"cells": ["R1C1"], "value": "3"}]})), "drawing (cage");
    let ours = |constraint: Value| json!({"grid": SMALL, "constraints": [constraint]}).to_string();
    names(&ours(json!({"type": "zipper", "cells": [[0, 0]]})), "zipper");
    names(&ours(json!({"type": "cage", "cells": ["r1c1"], "product": 4})), "product in a cage");
    refused(ours(json!({"type": "cage", "cells": ["r9c9"]})), Unusable, "outside the 4x4 grid");
}

#[test]
fn a_drawing_may_repeat_a_typed_rule_and_a_colour_may_decorate() {
    let lines = json!([{"lines": [["R1C1", "R1C2"]]}]);
    has_rules(
        fpuzzles(json!({"renban": lines, "line": lines})),
        json!([{"type": "renban", "cells": ["r1c1", "r1c2"]}]),
    );
    let numbers = json!({"size": "4", "killercage": [{"cells": ["R1C1"], "value": 3.0}]});
    has_rules(fpuzzles(numbers), json!([{"type": "cage", "cells": ["r1c1"], "sum": 3}]));
    let tagged = json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]);
    names(&fpuzzles(json!({"line": tagged})), "drawing");
    let coloured = |body: String| body.replacen("{}", r##"{"c": "#A8A8A8"}"##, 1);
    names(&coloured(fpuzzles(json!({}))), "drawing (colour, r1c1)");
    solution(&cases(coloured(text("fpuzzles-classic-control.json")))[0]);
}

#[test]
fn fpuzzles_rules_that_we_word_otherwise_keep_their_meaning() {
    has_rules(
        fpuzzles(json!({
            "maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}],
            "clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}],
            "sandwichsum": [{"cell": "R0C1"}, {"cell": "R5C2", "value": "5"}],
            "arrow": [{"cells": ["R4C2", "R4C1"], "lines": [["R4C2", "R3C3"]]}],
        })),
        json!([
            {"type": "greater", "cells": ["r1c1", "r2c1"]},
            {"type": "greater", "cells": ["r1c2", "r1c3"]},
            {"type": "greater", "cells": ["r1c2", "r2c2"]},
            {"type": "palindrome", "cells": ["r1c1", "r3c3"]},
            {"type": "sandwich", "cells": ["r4c2", "r3c2", "r2c2", "r1c2"], "sum": 5},
            {"type": "arrow", "cells": ["r4c1", "r4c2", "r3c3"], "bulb": 2},
        ]),
    );
}

#[test]
fn our_own_rules_are_read_from_objects_and_from_tables() {
    let expected = grid(SMALL)
        .with_regions(MAP)
        .unwrap()
        .with_constraints([givens_core::grid::Constraint::X])
        .unwrap();
    let numbers: Vec<Vec<u8>> = MAP.as_bytes().chunks(4).map(<[u8]>::to_vec).collect();
    for body in [
        json!({"grid": SMALL, "regions": MAP, "constraints": [{"type": "x"}]}).to_string(),
        json!({"grid": SMALL, "regions": numbers, "variant": "X"}).to_string(),
        json!({"constraints": ["x"], "grids": [{"grid": SMALL, "regions": MAP}]}).to_string(),
        format!("grid: \"{SMALL}\"\nregions: {MAP}\nconstraints:\n  - type: x\n"),
        format!("grid,regions,constraints\n{SMALL},{MAP},\"[{{\"\"type\"\":\"\"x\"\"}}]\"\n"),
    ] {
        assert_eq!(only_grid(&body), expected, "{body}");
        assert_eq!(english(&cases(&body)[0].details().notes), [""; 0], "{body}");
    }
}

#[test]
fn ipuz_has_zones_and_cages() {
    let file = |kind: &str, members: Value| {
        let mut file =
            json!({"kind": [format!("http://ipuz.org/sudoku{kind}#1")], "puzzle": vec![[0; 4]; 4]});
        file.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
        file.to_string()
    };
    let cage = json!([{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}]);
    for place in [
        json!({"cells": [[1, 1], [2, 1]], "value": 3, "operator": "+"}),
        json!({"rect": [0, 0, 1, 0], "value": "3"}),
    ] {
        has_rules(file("/killersudoku", json!({"boxes": true, "cages": [place]})), cage.clone());
    }
    let zone = |label: u8| {
        let places = (0..16).filter(|&at| MAP.as_bytes()[at] == label);
        json!({"cells": places.map(|at| [at % 4 + 1, at / 4 + 1]).collect::<Vec<_>>()})
    };
    let falling = json!({"cells": [[1, 1], [2, 2], [3, 3], [4, 4]]});
    let jigsaw = only_grid(file(
        "",
        json!({"zones": [falling, zone(b'A'), zone(b'B'), zone(b'C'), zone(b'D')]}),
    ));
    assert_eq!(
        (jigsaw.regions(), json!(jigsaw.constraints())),
        (Some("1112122233343444"), json!([{"type": "diagonal"}]))
    );
    has_rules(file("/diagonalsudoku", json!({})), json!([{"type": "x"}]));
    names(&file("/killersudoku", json!({})), "without its cages");
    names(
        &file("", json!({"cages": [{"rect": [1, 1, 2, 1], "value": 2, "operator": "/"}]})),
        "a cage of 2 /",
    );
}

#[test]
fn a_map_belongs_to_the_grid_above_it_however_it_is_set_out() {
    for name in ["jigsaw-letter-map.txt", "jigsaw-digit-map.txt"] {
        let (jigsaw, body) = (only_grid(input(name)), text(name));
        let lines: Vec<&str> = body.lines().skip(1).collect();
        let (clues, map) = (lines[..9].join("\n"), lines[9..].join("\n"));
        for between in ["\n", "\n\n", "\nRegions:\n", "\n\nRegiones\n\n"] {
            for gap in [" ", "", ","] {
                let body = format!("{clues}{between}{map}\n").replace(' ', gap);
                assert_eq!(only_grid(&body), jigsaw, "{body}");
                assert_eq!(outcomes(format!("{body}\n{body}")), ["ok"; 2], "{body}");
            }
        }
        refused(
            format!("{clues}\n{}\n", &map[..map.len() - 2]),
            Unusable,
            "row 9 of the map has 8 cells",
        );
    }
    let five =
        only_grid("1....\n..2..\n.....\n...3.\n....4\n\nAAABB\nAACBB\nDCCCB\nDDCEE\nDDEEE\n");
    assert_eq!((five.shape().side(), five.clue_count()), (5, 4));
    let killer = "1...\n....\n....\n....\n\n1 1 2 2\n3 4 4 2\n3 5 5 6\n7 7 6 6\n\n1=3, 2=9, 3=5\n4=5, 5=5, 6=8, 7=5\n";
    assert_eq!((only_grid(killer).clue_count(), only_grid(killer).constraints().len()), (1, 7));
    refused(killer.replace(", 7=5", ""), Unusable, "the cage at r4c1 has no sum");
    holds("3413\n1322\n4334\n4233\n", &["3413132243344233"]);
    // Judge text has a case for each grid.
    assert_eq!(
        cases(format!(
            "2\n\n{}\n{}",
            bare("-"),
            "111222333\n".repeat(3) + &"444555666\n".repeat(3) + &"777888999\n".repeat(3)
        ))
        .len(),
        2
    );
}

#[test]
fn a_title_counts_even_if_the_grid_is_a_unique_classic() {
    let x = only_grid(input("diagonal-titled.txt"));
    for title in
        ["Sudoku X", "X-SUDOKU 3", "Sudokus diagonales\n\nNo. 1", "Sudoku X\nFácil\n\nPuzzle 2"]
    {
        assert_eq!(only_grid(format!("{title}\n{x}\n")), x, "{title}");
        assert_eq!(only_grid(format!("{title}\n{SAMPLE}\n")).constraints(), x.constraints());
    }
    assert!(
        cases(format!("Sudoku X\n{x}\n{x}\n{x}\n")).iter().all(|case| case.grid.as_ref() == Ok(&x))
    );
    for title in ["Puzzle X", "Sudoku 9 x 9", "Diagonal symmetry", "Sudoku X\n\nClassics\n\nNo. 1"]
    {
        holds(format!("{title}\n{x}\n"), &[&x.to_string()]);
    }
    for (title, part) in
        [("Killer 7", "cages"), ("Sudoku irregular", "regions"), ("Samurái", "samurai")]
    {
        names(&format!("{title}\n{x}\n"), part);
        holds(format!("type,puzzle\n{title},{SAMPLE}\n"), &[SAMPLE]);
    }
}
