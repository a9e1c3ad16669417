//! Variants as files give them: prose rules, titles, conversion, and the parts of a book.

use serde_json::{Value, json};

use crate::support::*;

const KILLER: &str = "2x2k:p,a_______aaa_aac_,3a6_6_5_7d8a5c";

#[test]
fn rules_in_prose_are_applied_or_else_keep_a_puzzle_that_is_not_unique_from_a_verdict() {
    let server = Server::start();
    let [known, unique] =
        ["fpuzzles-ruleset-only.json", "fpuzzles-classic-control.json"].map(input);
    let applied = server.first("/solve", known.clone());
    assert_eq!((&applied["status"], applied["constraints"].is_array()), (&json!("unique"), true));
    let mut open: Value = serde_json::from_slice(&known).unwrap();
    open["ruleset"] = json!("Digits in the corners of each box are prime.");
    let solved = server.first("/solve", open.to_string());
    assert_eq!(solved["error"]["code"], "unsupported");
    assert!(solved["error"]["message"].as_str().unwrap().contains("corners of each box"));
    server.post("/convert?to=line", open.to_string()).assert_problem(422, &["corners of each box"]);
    for body in [open.to_string(), solved.to_string()] {
        let repaired = server.first("/repair", body);
        assert_eq!(
            (&repaired["error"]["code"], &repaired["grid"]),
            (&json!("unsupported"), &solved["grid"])
        );
    }
    assert_eq!(server.first("/solve?variant=none", open.to_string())["status"], "multiple");
    assert_eq!(server.first("/solve", unique.clone())["notes"], Value::Null);
    assert_eq!(server.first("/repair", unique)["status"], "unchanged");
}

#[test]
fn a_title_keeps_a_sound_variant_from_repair_unless_it_is_overridden() {
    let (server, body) = (Server::start(), input("diagonal-titled.txt"));
    assert_eq!(server.first("/repair", body.clone())["status"], "unchanged");
    assert_eq!(server.first("/solve?variant=none", body)["status"], "multiple");
}

#[test]
fn a_format_holds_the_rules_or_refuses_the_puzzle() {
    let server = Server::start();
    let link = server.text("/convert?to=fpuzzles", KILLER);
    assert_eq!(server.text("/convert?to=solo", link).trim(), KILLER);
    server.post("/convert?to=line", KILLER).assert_problem(422, &["cannot hold", "cage"]);
    let table = server.text("/solve?format=csv", KILLER);
    assert_eq!(server.text("/convert?to=solo", table).trim(), KILLER);
}

#[test]
fn the_original_and_the_catalogue_go_by_the_cages() {
    let server = Server::start();
    let mut reordered = server.json("/convert?to=json", KILLER)["grids"][0].clone();
    reordered["constraints"].as_array_mut().unwrap().reverse();
    let check = |body: Value| server.json("/validate?profile=sound", body.to_string());
    assert_eq!(faults(&check(json!({"grids": [reordered], "original": [KILLER]}))), [""]);
    assert_eq!(faults(&check(json!({"grids": [reordered], "catalogue": [KILLER]}))), ["repeat"]);

    let misprinted = check(json!({"grids": [KILLER.replace("3a6", "4a6")], "original": [KILLER]}));
    assert!(
        misprinted.to_string().contains("the cage of 4 at r1c1 is not as approved"),
        "{misprinted}"
    );
    let other =
        "2x2k:p,___________________,1_2_3_4_3_4_1_2_2_1_4_3_4_3_2_1".replace(",_", ",_______");
    assert_eq!(faults(&check(json!({"grids": [KILLER, other]}))), ["", ""]);
}
