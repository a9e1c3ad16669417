use serde_json::{Value, json};
use strum::VariantArray;

use super::*;
use crate::error::{CaseError, ErrorCode};
use crate::testing::{grid, random_clues, rng, shapes};

const BLANK: &str = "................";

fn variant(clues: &str, constraint: Value) -> Result<Grid, CaseError> {
    let json: ConstraintJson = serde_json::from_value(constraint).unwrap();
    grid(clues).with_constraints([json.try_into()?])
}

fn clashes(grid: &Grid) -> String {
    grid.clashes().map(|clash| clash.fault().to_string()).collect::<Vec<_>>().join("; ")
}

#[test]
fn counts_clues_as_a_plain_loop_does() {
    let mut rng = rng(2);
    for shape in shapes().chain(Shape::with_side(25)) {
        for clues in [0, 1, shape.area() / 2, shape.area()] {
            let grid = random_clues(shape, clues, &mut rng);
            assert_eq!((grid.clue_count(), grid.clues().count()), (clues, clues));
        }
    }
}

#[test]
fn text_round_trips_and_errors_name_the_cell() {
    let large = random_clues(Shape::with_side(25).unwrap(), 400, &mut rng(3));
    assert_eq!(large.to_string().parse(), Ok(large));
    let error = "1..5............".parse::<Grid>().unwrap_err();
    assert_eq!(error.message, "r1c4 holds '5', which is no digit of this grid");
}

#[test]
fn a_clash_names_its_house_and_cells() {
    assert_eq!(clashes(&grid("3....3.........2")), "r1c1 and r2c2 hold the same digit in box 1");
    let jigsaw = grid("..3.3....1.1....").with_regions("aaab abbb cccd cddd").unwrap();
    assert_eq!(
        clashes(&jigsaw),
        "r3c2 and r3c4 hold the same digit in row 3; r1c3 and r2c1 hold the same digit in region a"
    );
}

/// For each kind of constraint, its JSON, clues that keep it, and clues that break it.
fn examples() -> Vec<(Value, &'static str, &'static str)> {
    let (two, three) = (json!(["r1c1", "r1c2"]), json!(["r1c1", "r1c2", "r1c3"]));
    let (row, apart) = (json!(["r1c1", "r1c2", "r1c3", "r1c4"]), json!(["r1c1", "r2c3"]));
    vec![
        (json!({"type": "x"}), "1.....1", "...1.....1"),
        (json!({"type": "diagonal"}), "...1.....1", "1.........1"),
        (json!({"type": "antidiagonal"}), "1.........1", "...1.....1"),
        (json!({"type": "windoku"}), "1.........1", ".....1....1"),
        (json!({"type": "disjoint"}), "1.....1", "1.........1"),
        (json!({"type": "anti_knight"}), "1.........1", "1.....1"),
        (json!({"type": "anti_king"}), "1.....1", ".1....1"),
        (json!({"type": "non_consecutive"}), "1.2", "1...2"),
        (json!({"type": "all_black_dots"}), "23", "24"),
        (json!({"type": "all_xv"}), "24", "23"),
        (json!({"type": "region", "cells": apart}), "1.....2", "1.....1"),
        (json!({"type": "odd", "cells": two}), "3.2", "32"),
        (json!({"type": "even", "cells": two}), "2.3", "23"),
        (json!({"type": "candidates", "cells": two, "digits": [1, 4]}), "41", "42"),
        (json!({"type": "cage", "cells": apart, "sum": 4}), "1.....3", "2.....2"),
        (json!({"type": "little_killer", "cells": apart, "sum": 4}), "2.....2", "4"),
        (json!({"type": "sandwich", "cells": row, "sum": 3}), "2431", "3421"),
        (json!({"type": "quadruple", "cells": three, "digits": [1, 2]}), "3.1", "34"),
        (json!({"type": "white_dot", "cells": two, "value": 2}), "31", "32"),
        (json!({"type": "black_dot", "cells": two}), "42", "32"),
        (json!({"type": "sum_x", "cells": two}), "", "41"),
        (json!({"type": "sum_v", "cells": two}), "41", "42"),
        (json!({"type": "greater", "cells": two}), "21", "12"),
        (json!({"type": "thermo", "cells": three}), "1.3", "2.3"),
        (json!({"type": "arrow", "cells": three, "bulb": 1}), "413", "412"),
        (json!({"type": "palindrome", "cells": apart}), "1.....1", "1.....2"),
        (json!({"type": "renban", "cells": three}), "2.4", "1.4"),
        (json!({"type": "whisper", "cells": three}), "314", "132"),
        (json!({"type": "between", "cells": three}), "421", "241"),
    ]
}

#[test]
fn every_constraint_round_trips_and_names_itself_when_broken() {
    let mut kinds = Vec::new();
    for (json, kept, broken) in examples() {
        let [kept, broken] =
            [kept, broken].map(|clues| variant(&format!("{clues:.<16}"), json.clone()).unwrap());
        let [constraint] = kept.constraints() else { panic!("{json}") };
        assert_eq!(json!(constraint), json);
        assert_eq!(clashes(&kept), "", "{json}");
        assert!(clashes(&broken).ends_with(&constraint.to_string()), "{json}");
        kinds.push(constraint.kind());
    }
    assert_eq!(kinds, ConstraintKind::VARIANTS);
}

#[test]
fn a_dot_of_either_colour_exempts_its_pair() {
    let dot = json!({"type": "black_dot", "cells": ["r1c2", "r1c1"]});
    let grid = variant("123.............", dot).unwrap();
    let grid = grid.with_constraints([Constraint::NonConsecutive]).unwrap();
    assert_eq!(clashes(&grid), "r1c2 and r1c3 break the non_consecutive rule");
}

#[test]
fn a_malformed_constraint_is_named() {
    use ErrorCode::{Unreadable, Unsupported};
    let two = json!(["r1c1", "r1c2"]);
    let refusals = [
        (json!({"type": "zipper"}), Unsupported, "the constraint \"zipper\" is not known"),
        (json!({"type": "x", "cells": two}), Unsupported, "the x rule takes no `cells`"),
        (json!({"type": "cage"}), Unreadable, "the cage rule needs `cells`"),
        (json!({"type": "cage", "cells": []}), Unreadable, "the cage rule has no cells"),
        (
            json!({"type": "cage", "cells": ["r1c1", "r5c1"]}),
            Unreadable,
            "the cage at r1c1 has r5c1, which lies outside the 4x4 grid",
        ),
        (
            json!({"type": "greater", "cells": ["r2c2", "R2C2"]}),
            Unreadable,
            "the greater at r2c2 has r2c2 twice",
        ),
        (
            json!({"type": "sandwich", "cells": two, "sum": 0}),
            Unreadable,
            "the sandwich of 0 at r1c1 must have the cells of a whole row or column, in order",
        ),
        (
            json!({"type": "black_dot", "cells": two, "value": 1}),
            Unreadable,
            "the black_dot at r1c1 has the value 1, which must be from 2 to 4",
        ),
        (
            json!({"type": "candidates", "cells": two, "digits": [5]}),
            Unreadable,
            "the candidates at r1c1 has the digit 5, but digits run from 1 to 4",
        ),
    ];
    for (json, code, message) in refusals {
        let error = variant(BLANK, json).unwrap_err();
        assert_eq!((error.code, &*error.message), (code, message));
    }
}

#[test]
fn regions_replace_boxes_unless_they_are_boxes() {
    let jigsaw = grid(BLANK).with_regions("aaab abbb cccd cddd").unwrap();
    assert_eq!((jigsaw.regions(), jigsaw.shape().boxes()), (Some("aaababbbcccdcddd"), None));
    assert_eq!(jigsaw.clone().with_regions("1112122233343444").as_ref(), Ok(&jigsaw));
    assert_eq!(jigsaw.with_regions("aabb aabb ccdd ccdd"), Ok(grid(BLANK)));
    assert_eq!(
        grid(BLANK).with_regions("aaab aabb cccd cddd").unwrap_err().message,
        "a region has 4 cells, but region 'a' at r1c1 has 5, region 'b' at r1c4 has 3"
    );
}

#[test]
fn a_variant_is_no_classic() {
    let x = Grid::empty(Shape::CLASSIC).with_constraints([Constraint::X]).unwrap();
    assert_eq!(x.as_classic(), None);
}

#[test]
fn a_quadruple_with_more_digits_than_the_grid_says_so() {
    let empty = Grid::empty(Shape::with_side(4).unwrap());
    let (cells, digits) = (empty.shape().cells().take(6).collect(), vec![1, 1, 2, 3, 4]);
    let error = empty.with_constraints([Constraint::Quadruple { cells, digits }]).unwrap_err();
    assert_eq!(error.message, "the quadruple at r1c1 has 5 digits, but the grid has 4");
}
