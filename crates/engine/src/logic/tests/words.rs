//! The sentences.

use givens_core::grid::Shape;
use givens_core::language::Language;
use givens_core::testing::{SAMPLE, random_clues, rng};
use serde_json::json;
use strum::VariantArray;

use super::*;

fn first_text(technique: Technique, language: Language) -> String {
    let steps = explained(&example(technique), language).steps;
    steps.into_iter().find(|step| step.technique == technique).unwrap().text
}

#[test]
fn an_explanation_can_stop_after_any_step() {
    let hint = |steps| {
        explain(&grid(SAMPLE), Scale::Sukaku, Language::English, Some(steps), &Budget::unlimited())
    };
    let cells = ["r1c1", "r1c2", "r1c3", "r2c1", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3"];
    let step = json!({
        "technique": "hidden_single", "rating": 1.2, "text": "In box 1, only r2c3 can hold a 2.",
        "placements": [{"cell": "r2c3", "digit": 2}], "eliminations": [], "cells": ["r2c3"],
        "houses": [{"kind": "box", "number": 1, "cells": cells}], "links": [],
    });
    assert_eq!(json!(hint(1).unwrap()), json!({"steps": [step], "solved": false}));
    assert_eq!(json!(hint(0).unwrap()), json!({"steps": [], "solved": false}));
    let whole = explained(&grid(SAMPLE), Language::English);
    assert_eq!(hint(whole.steps.len()).unwrap(), whole);
}

#[test]
fn a_fish_names_its_lines_in_both_languages() {
    assert_eq!(
        first_text(Technique::Swordfish, Language::English),
        "In columns 3, 7 and 9, the 9 can only be in rows 2, 5 and 8, once in each. \
         So r2c5, r2c8, r5c1, r5c8, r8c5, r8c6 and r8c8 cannot be 9."
    );
    assert_eq!(
        first_text(Technique::Swordfish, Language::Spanish),
        "En las columnas 3, 7 y 9, el 9 solo puede ir en las filas 2, 5 y 8, una vez en cada una. \
         Por tanto, r2c5, r2c8, r5c1, r5c8, r8c5, r8c6 y r8c8 no pueden ser 9."
    );
}

#[test]
fn a_chain_is_told_link_by_link() {
    assert_eq!(
        first_text(Technique::HouseForcingChains, Language::English),
        "In box 2, the 9 is in r2c5, r3c5 or r3c6. \
         Suppose r2c5 is 9. Then r2c5 is not 1. Then r3c5 is 1 (the last place for a 1 in box 2). \
         Then r3c5 is not 8. \
         Suppose r3c5 is 9. Then r3c5 is not 8. \
         Suppose r3c6 is 9. Then r3c7 is not 9 (row 3 has one). \
         Then r3c7 is 8 (its last candidate). Then r3c5 is not 8 (row 3 has one). \
         Every case ends alike. So r3c5 cannot be 8."
    );
}

#[test]
fn both_languages_name_the_same_cells_and_every_one_that_changes() {
    fn cells(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        words.filter(|word| matches!(word.as_bytes(), [b'r', b'1'..=b'9', b'c', _])).collect()
    }
    for Example { puzzle, .. } in examples() {
        let [english, spanish] =
            [Language::English, Language::Spanish].map(|l| explained(&puzzle, l).steps);
        for (step, translated) in english.iter().zip(&spanish) {
            let named = cells(&step.text);
            assert!(step.text != translated.text && named == cells(&translated.text), "{step:?}");
            let mut changed = step.placements.iter().chain(&step.eliminations);
            assert!(changed.all(|c| named.contains(&c.cell.to_string().as_str())), "{step:?}");
        }
    }
}

#[test]
fn a_digit_above_nine_is_named_as_the_grid_shows_it() {
    let mut puzzle = random_clues(Shape::with_side(12).unwrap(), 144, &mut rng(1));
    let (cell, _) = puzzle.clues().find(|&(_, digit)| digit == 11).unwrap();
    puzzle.set(cell, 0);
    let step = explained(&puzzle, Language::English).steps.remove(0);
    assert!(step.text.ends_with(", so it is B.") && step.placements[0].digit == 11, "{step:?}");
}

#[test]
fn languages_have_their_wire_names() {
    assert_eq!(json!(Language::VARIANTS), json!(["en", "es"]));
    assert!(Language::VARIANTS.iter().map(Language::to_string).eq(["en", "es"]));
}
