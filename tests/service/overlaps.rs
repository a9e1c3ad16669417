//! A samurai through every operation.

use serde_json::{Value, json};

use crate::support::{Server, faults, with_cell};

fn samurai(server: &Server, query: &str) -> (String, String) {
    let made = server.first(&format!("/generate?seed=1&{query}"), "{}");
    assert_eq!(made["overlap"], "samurai");
    let [grid, solution] = ["grid", "solution"].map(|name| made[name].as_str().unwrap().to_owned());
    (grid, solution)
}

fn place(cell: &Value) -> usize {
    let (row, column) = cell.as_str().unwrap()[1..].split_once('c').unwrap();
    21 * (row.parse::<usize>().unwrap() - 1) + column.parse::<usize>().unwrap() - 1
}

#[test]
fn a_samurai_is_made_to_a_grade_and_every_step_of_it_is_true() {
    let server = Server::start();
    for (variant, grade) in [
        ("samurai", "easy"),
        ("samurai", "medium"),
        ("samurai", "hard"),
        ("samurai", "diabolical"),
        ("samurai,x", "hard"),
    ] {
        let (grid, solution) = samurai(&server, &format!("variant={variant}&grade={grade}"));
        let constraints = Vec::from_iter(variant.split(',').skip(1));
        let case =
            json!({"grid": grid, "solution": solution, "constraints": constraints}).to_string();
        assert_eq!(
            faults(&server.json(&format!("/validate?profile=publish&grade={grade}"), case.clone())),
            [""]
        );

        let explained = server.first("/explain", case);
        let is_true = |candidate: &Value| {
            candidate["digit"] == solution.as_bytes()[place(&candidate["cell"])] - b'0'
        };
        let all = |name: &'static str| {
            explained["steps"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(move |step| step[name].as_array().unwrap())
        };
        assert!(all("placements").all(is_true) && !all("eliminations").any(is_true));
        assert_eq!(all("placements").count(), grid.matches('.').count());
    }
    server
        .post("/generate?variant=samurai,killer", "")
        .assert_problem(400, &["a samurai has five"]);
}

#[test]
fn each_grid_is_held_to_the_clue_count() {
    let server = Server::start();
    let (grid, solution) = samurai(&server, "variant=samurai&min_clues=28&max_clues=30");
    assert_eq!(server.text("/validate?min_clues=28&max_clues=30", grid.clone()), "SI\n");
    let middle = |at: usize| [at / 21, at % 21].iter().all(|line| (6..15).contains(line));
    let crowded: String =
        (0..441).map(|at| if middle(at) { &solution[at..=at] } else { &grid[at..=at] }).collect();
    let result = server.first("/validate?max_clues=60", crowded);
    assert_eq!(
        result["violations"][0]["message"],
        "the clue count of the grid at r7c7 is 81, above the limit of 60"
    );
}

#[test]
fn a_samurai_is_repaired_hinted_compared_and_converted() {
    let server = Server::start();
    let (grid, solution) = samurai(&server, "variant=samurai&grade=easy");
    let at = grid.rfind(|found: char| found.is_ascii_digit()).unwrap();
    let wrong = with_cell(&grid, at, if &grid[at..=at] == "1" { "2" } else { "1" });
    let repaired =
        server.first("/repair", json!({"grid": wrong, "solution": solution}).to_string());
    assert_eq!(repaired["grid"], grid);
    assert_eq!(server.first("/repair", wrong)["edits"].as_array().unwrap().len(), 1);

    let blank = grid.find('.').unwrap();
    let slip = with_cell(&grid, blank, if &solution[blank..=blank] == "1" { "2" } else { "1" });
    let hint = server.first("/hint", json!({"grid": grid, "entries": slip}).to_string());
    assert_eq!(place(&hint["mistakes"][0]["cell"]), blank);
    let next = &server.first("/hint", grid.clone())["next"];
    assert_eq!(next["digit"], solution.as_bytes()[place(&next["cell"])] - b'0');

    let turned: String = (0..441).map(|at| &grid[at % 21 * 21 + 20 - at / 21..][..1]).collect();
    let fuller = with_cell(&grid, blank, &solution[blank..=blank]);
    let copies = server.json("/validate?profile=book", json!([grid, turned, fuller]).to_string());
    assert_eq!(faults(&copies), ["", "repeat", "near_copy"]);

    for path in ["/convert?to=json", "/solve?format=csv", "/validate?format=json&grids=rows"] {
        let written = server.text(path, grid.clone());
        assert_eq!(server.first("/solve", written)["solution"], solution, "{path}");
    }
    for path in ["/canonicalize", "/analyze", "/duidoku"] {
        assert_eq!(
            faults(&server.json(path, json!([grid, crate::support::GOOD]).to_string()))[0],
            "unsupported"
        );
    }
    for to in ["line", "solo", "fpuzzles"] {
        server.post(&format!("/convert?to={to}"), grid.clone()).assert_problem(422, &[]);
    }
}

#[test]
fn the_one_mark_that_a_valid_answer_breaks_is_the_fault() {
    let server = Server::start();
    let answer = "1234341221434321";
    for (mark, message) in [
        (
            json!({"type": "cage", "cells": ["r4c1", "r4c2"], "sum": 6}),
            "the cage at r4c1 is 6 and should be 7",
        ),
        (
            json!({"type": "sandwich", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"], "sum": 3}),
            "the sandwich at r1c1 is 3 and should be 5",
        ),
        (
            json!({"type": "thermo", "cells": ["r4c1", "r4c2"]}),
            "the thermo at r4c1 is wrong at r4c1 and r4c2: the answer keeps every other rule",
        ),
        (
            json!({"type": "odd", "cells": ["r4c1", "r4c2"]}),
            "the mark on r4c1 is wrong: the answer keeps every other rule",
        ),
    ] {
        let case = json!({"grid": "12..3412214...21", "solution": answer, "constraints": [mark]});
        let result = server.first("/validate?profile=book", case.to_string());
        let [violation] = &result["violations"].as_array().unwrap()[..] else { panic!("{result}") };
        assert!(violation["message"] == message && violation["rule"] != "answer", "{violation}");
    }
}

#[test]
fn the_level_of_a_variant_that_cannot_be_rated_is_unchecked() {
    let thermo = json!({"type": "thermo", "cells": ["r1c3", "r1c4"]});
    let case = json!({"grid": "12..3412214...21", "level": "Hard", "constraints": [thermo]});
    let reply = Server::start().json("/validate?profile=book", case.to_string());
    assert_eq!((faults(&reply), &reply["summary"]["levels"]), (vec![String::new()], &json!(0)));
}

#[test]
fn a_layout_that_is_not_square_has_no_symmetry_that_needs_a_square() {
    let server = Server::start();
    let case = json!({"grid": ".".repeat(9 * 15), "overlap": ["r1c1", "r1c7"]}).to_string();
    let held = json!(["rotate180", "mirror_horizontal", "mirror_vertical"]);
    assert_eq!(server.first("/validate", case.clone())["symmetries"], held);
    for symmetry in ["diagonal", "rotate90", "dihedral"] {
        let query = format!("symmetry={symmetry}&format=text");
        let checked = server.text(&format!("/validate?details=true&{query}"), case.clone());
        assert!(checked.starts_with("NO the layout is not square"), "{checked}");
        let repaired = server.text(&format!("/repair?{query}"), case.clone());
        assert!(repaired.contains("impossible: the layout is not square"), "{repaired}");
    }
}

#[test]
fn the_csv_of_a_repair_names_the_sum_that_it_changed() {
    let cage = json!({"type": "cage", "cells": ["r4c1", "r4c2"], "sum": 6});
    let case =
        json!({"grid": "12..3412214...21", "solution": "1234341221434321", "constraints": [cage]});
    let table = Server::start().text("/repair?format=csv", case.to_string());
    let [head, row] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(head.ends_with(",guess,overlap,folio,accepted,sums,alternative_sums"), "{head}");
    assert!(row.contains("cells=r4c1 r4c2 from=6 to=7"), "{row}");
}
