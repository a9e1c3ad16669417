use givens_core::grid::{Constraint, ConstraintKind, Grid, Shape};
use givens_core::language::Language;
use serde_json::{Value, json};
use strum::VariantArray;

use super::books::{BOOK, pages};
use crate::{Book, Figure, Legend, PerPage, Picture, svg};

fn figure(constraints: Value, language: Language) -> Figure {
    let constraints: Vec<Constraint> = serde_json::from_value(constraints).unwrap();
    let grid = Grid::empty(Shape::CLASSIC).with_constraints(constraints).unwrap();
    let legend = Legend::of(&grid, language, &[]).unwrap();
    Figure { grid, solution: None, legend, ..super::figure(9) }
}

fn rules(constraints: Value, language: Language) -> String {
    figure(constraints, language).legend.unwrap().text().to_owned()
}

/// The paths of the SVG, without the glyphs of its legend.
fn marks(constraints: Value) -> String {
    let figure = Figure { legend: None, ..figure(constraints, Language::English) };
    String::from_utf8(svg(&figure, &Picture::new(360, None)).unwrap()).unwrap()
}

/// A constraint of `kind` on these cells, or on as many of them as it takes.
fn example(kind: ConstraintKind, cells: [&str; 4]) -> Value {
    use ConstraintKind::*;
    let row: Vec<_> = (1..=9).map(|column| format!("{}c{column}", &cells[0][..2])).collect();
    let mut example = match kind {
        _ if kind.global().is_some() => json!({}),
        WhiteDot | BlackDot | SumX | SumV | Greater => json!({"cells": cells[..2]}),
        Candidates | Quadruple => json!({"cells": cells, "digits": [1, 2]}),
        Sandwich => json!({"cells": row, "sum": 12}),
        Cage | LittleKiller => json!({"cells": cells, "sum": 12}),
        _ => json!({"cells": cells}),
    };
    example["type"] = kind.to_string().into();
    json!([example])
}

const SQUARE: [&str; 4] = ["r1c1", "r1c2", "r2c2", "r2c1"];

#[test]
fn every_constraint_has_words_of_its_own_in_both_languages() {
    let mut seen = std::collections::HashSet::new();
    for &kind in ConstraintKind::VARIANTS {
        for language in [Language::English, Language::Spanish] {
            assert!(seen.insert(rules(example(kind, SQUARE), language)), "{kind}");
        }
    }
    assert_eq!(
        rules(json!([{"type": "x"}]), Language::Spanish),
        "Cada fila, columna y caja contiene de 1 a 9 sin repetir. \
         No se repiten cifras en ninguna de las dos diagonales."
    );
}

#[test]
fn the_cells_of_every_constraint_show_in_the_drawing_or_in_the_words() {
    let places = [
        SQUARE,
        ["r5c5", "r5c6", "r6c6", "r6c5"],
        ["r2c1", "r4c7", "r9c9", "r7c3"],
        ["r4c1", "r3c2", "r2c3", "r1c4"],
    ];
    let mut seen = std::collections::HashSet::new();
    for &kind in ConstraintKind::VARIANTS.iter().filter(|kind| kind.global().is_none()) {
        for cells in places {
            let (drawn, words) =
                (marks(example(kind, cells)), rules(example(kind, cells), Language::English));
            let is_spelled = words.contains(cells[1]);
            assert_eq!(drawn == marks(json!([])), is_spelled, "{kind} {cells:?}");
            assert!(seen.insert(if is_spelled { words } else { drawn }), "{kind} {cells:?}");
        }
    }
}

#[test]
fn what_a_drawing_would_leave_unclear_is_put_in_words() {
    let pair = ["r1c1", "r1c2"];
    let two_marks = json!([{"type": "sum_v", "cells": pair}, {"type": "greater", "cells": pair}]);
    assert!(rules(two_marks, Language::English).ends_with("Cells r1c1, r1c2 fall in this order."));
    let apart = json!([{"type": "cage", "cells": ["r1c1", "r2c2"], "sum": 3}]);
    assert!(
        rules(apart, Language::English)
            .ends_with("r2c2 make a cage: they differ, and add up to 3.")
    );
    let touching =
        json!([{"type": "region", "cells": pair}, {"type": "region", "cells": ["r2c1", "r2c2"]}]);
    assert!(rules(touching, Language::English).contains("with the same capital"));
}

#[test]
fn the_rules_make_a_picture_taller_and_are_its_description() {
    let figure = figure(example(ConstraintKind::Cage, SQUARE), Language::English);
    let picture = |pixels| svg(&figure, &Picture::new(pixels, None));
    let text = String::from_utf8(picture(360).unwrap()).unwrap();
    assert!(text.contains("viewBox=\"0 0 360 391\""), "{}", &text[..200]);
    assert!(text.contains("<desc>Each row, column and box holds 1 to 9 once. The digits in a"));
    assert!(picture(179).unwrap_err().to_string().contains("takes 180 to 4096 pixels"));
}

#[test]
fn a_grid_with_a_legend_lines_up_with_a_plain_one_beside_it() {
    let figures = [super::unanswered(9), figure(json!([{"type": "x"}]), Language::English)];
    let page = &pages(&figures, &Book { per_page: Some(PerPage::Four), ..BOOK })[0];
    let captions =
        page.texts.iter().zip(page.lines()).filter(|(_, line)| line.ends_with(['1', '2']));
    let captions = captions.filter(|(text, _)| text[0].bold).map(|(text, _)| text[0].baseline);
    let baselines = Vec::from_iter(captions);
    assert!(matches!(baselines[..], [left, right] if left == right), "{baselines:?}");
}
