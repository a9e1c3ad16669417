//! Variants, through every route.

use serde_json::{Value, json};

use crate::support::*;

/// Unique as an X sudoku alone. Made by Simon Tatham's Solo.
const X: &str = "..719....4.......78.9...4....3.8.................4.2....2...8.91.......5....216..";
const X_SOLUTION: &str =
    "527194368436258197819763452273685941684912573951347286342576819168439725795821634";

fn cage(cells: &[&str], sum: u16) -> Value {
    json!({"type": "cage", "cells": cells, "sum": sum})
}

fn small(clues: &str, constraints: &[Value]) -> String {
    json!({"grid": format!("{clues:.<16}"), "constraints": constraints}).to_string()
}

#[test]
fn the_option_gives_every_case_its_rules() {
    let server = Server::start();
    let solved = server.json("/solve?variant=x", format!("{X}\n{X}\n"));
    for result in solved["results"].as_array().unwrap() {
        assert_eq!(
            (&result["status"], &result["solution"]),
            (&json!("unique"), &json!(X_SOLUTION))
        );
        assert_eq!(result["constraints"], json!([{"type": "x"}]));
    }
    assert_eq!(server.first("/solve?variant=none", X)["status"], "multiple");
    assert_eq!(server.first("/solve?variant=x,anti_knight", X_SOLUTION)["status"], "clash");
    let sixes = server.first("/solve?variant=windoku", ".".repeat(36));
    assert_eq!(sixes["error"]["code"], "unsupported");
    for wrong in ["killer", "thermo"] {
        assert_eq!(server.post(&format!("/solve?variant={wrong}"), X).status, 400);
    }
}

#[test]
fn a_fault_names_its_constraint_in_both_languages() {
    let server = Server::start();
    let thermo = json!({"type": "thermo", "cells": ["r1c1", "r1c2"]});
    let corner = |sum| cage(&["r1c1", "r1c2"], sum);
    for (body, english, spanish) in [
        (
            small("21", &[thermo]),
            "r1c1 and r1c2 break the thermo at r1c1",
            "r1c1 y r1c2 incumplen el termómetro en r1c1",
        ),
        (
            small("..1", &[corner(4)]),
            "there is no solution: the clues leave no way to meet the cage of 4 at r1c1",
            "no hay solución: con estas pistas no se puede cumplir la jaula de 4 en r1c1",
        ),
        (
            small("", &[corner(8)]),
            "there is no solution; the cage of 8 at r1c1 cannot reach its sum, which must be from 3 to 7",
            "no hay solución; la jaula de 8 en r1c1 no alcanza su suma, que debe ir de 3 a 7",
        ),
    ] {
        for (language, message) in [("en", english), ("es", spanish)] {
            let result =
                server.first(&format!("/validate?profile=sound&lang={language}"), body.clone());
            assert_eq!(result["violations"][0]["message"], message);
            assert_eq!(result["violations"][0]["cells"], json!(["r1c1", "r1c2"]));
        }
    }
    let overlapping = small("", &[corner(3), cage(&["r1c2", "r1c3"], 5)]);
    assert_eq!(
        server.first("/validate?lang=es", overlapping)["notes"],
        json!(["la jaula de 3 en r1c1 y la jaula de 5 en r1c2 se solapan en r1c2"])
    );
}

#[test]
fn rating_and_its_rules_obey_a_variant() {
    let server = Server::start();
    let rated = server.first("/rate?variant=x", X);
    let (rating, grade) = (&rated["rating"], rated["grade"].as_str().unwrap());
    let verdict = |rule: &str| server.text(&format!("/validate?profile=sound&variant=x&{rule}"), X);
    assert_eq!(verdict(&format!("grade={grade}&max_rating={rating}")), "SI\n");
    assert_eq!(verdict("max_rating=1.5"), "NO\n");
    assert_eq!(server.first("/explain?variant=x", X)["solved"], true);
    assert_eq!(server.first("/repair?variant=x", X)["status"], "unchanged");
}

#[test]
fn a_generated_variant_is_read_back_with_its_rules_from_any_reply() {
    let server = Server::start();
    for options in ["killer&size=6", "jigsaw&size=7", "x,odd_even&size=6", "windoku&size=4"] {
        let path = format!("/generate?seed=1&variant={options}");
        let solution = server.first(&path, "")["solution"].take();
        for format in ["text", "json", "ndjson", "csv"] {
            let made = server.text(&format!("{path}&format={format}"), "");
            let solved = server.first("/solve", made.clone());
            assert_eq!(
                (&solved["status"], &solved["solution"]),
                (&json!("unique"), &solution),
                "{made}"
            );
        }
    }
}

#[test]
fn any_other_pairing_is_unsupported() {
    let server = Server::start();
    let thermo = small("1234341221434321", &[json!({"type": "thermo", "cells": ["r1c1", "r1c2"]})]);
    for path in
        ["/rate", "/explain", "/validate?grade=easy", "/analyze", "/canonicalize", "/duidoku"]
    {
        assert_eq!(server.first(path, thermo.clone())["error"]["code"], "unsupported", "{path}");
    }
    let made = server.first("/generate?variant=x,anti_knight", "");
    let message = "generating does not cover this variant (anti_knight)";
    assert_eq!([&made["error"]["code"], &made["error"]["message"]], ["unsupported", message]);
}
