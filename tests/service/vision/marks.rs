//! Marks as others draw them, and the words that give them their meaning.

use serde_json::json;

use super::pdf::*;
use super::*;

/// The first result for a sound grid with `marks` beneath it, below `title` and above `legend`.
fn read(server: &Server, title: &str, marks: &str, legend: &str) -> Value {
    let drawing = format!(
        "q {marks} Q {} {}",
        titled(title, GOOD),
        text(0, 0, 6, legend).replace(" 0 0 Td", " 0 -12 Td")
    );
    server.first("/validate", Pdf::of(&[&at(100, 400, &drawing)]).bytes())
}

/// A circle, filled or stroked by `paint`.
fn circle(x: f64, y: f64, radius: f64, paint: &str) -> String {
    let point = |at: u8| {
        let (sin, cos) = (f64::from(at) * std::f64::consts::TAU / 32.0).sin_cos();
        format!(
            "{:.2} {:.2} {} ",
            x + radius * cos,
            y + radius * sin,
            if at == 0 { "m" } else { "l" }
        )
    };
    format!("{} h {paint} ", (0..32).map(point).collect::<String>())
}

#[test]
fn the_files_with_marks() {
    let server = Server::start();
    let of = |name: &str| server.json("/validate?profile=book", input(&format!("marks/{name}")));
    for (name, count, kind) in [
        ("killer-pixels.png", 1, json!("cage")),
        ("diagonals-pixels.png", 1, json!("x")),
        ("killer-in-separate-dashes.pdf", 3, json!("cage")),
        ("samurai.pdf", 1, Value::Null),
    ] {
        let reply = of(name);
        assert_eq!(column(&reply, "valid"), json!(vec![true; count]), "{name}");
        assert_eq!(reply["results"][0]["constraints"][0]["type"], kind, "{name}");
    }
    assert_eq!(of("samurai.pdf")["results"][0]["overlap"], "samurai");
    let error = of("outside-numbers.png")["results"][0]["error"].take();
    assert!(
        error["code"] == "unsupported" && error.to_string().contains("numbers outside"),
        "{error}"
    );
}

#[test]
fn a_mark_with_several_meanings_needs_words() {
    let server = Server::start();
    let (line, cells) = ("0.7 G 5 w 10 170 m 50 170 l S".to_owned(), ["r1c1", "r1c2", "r1c3"]);
    let dot = circle(20.0, 170.0, 2.5, "f");
    let rings = format!(
        "0.5 G 18 170 m 42 170 l S {} {}",
        circle(10.0, 170.0, 8.0, "S"),
        circle(50.0, 170.0, 8.0, "S")
    );
    let differ = "Neighbours on a German whisper line must differ by at least 4.";
    let swapped = "A white dot marks a double, and a black dot consecutive digits.";
    for (marks, title, legend, expected) in [
        (&line, "Puzzle 1", "", Err("a line from r1c1")),
        (&line, "Renban and palindrome", "", Err("a line from r1c1")),
        (&line, "Renban 1", "", Ok(json!({"type": "renban", "cells": cells}))),
        (&line, "Puzzle 1", differ, Ok(json!({"type": "whisper", "cells": cells, "value": 4}))),
        (&dot, "Puzzle 1", "", Err("a dot beside r1c1")),
        (&dot, "Kropki 1", "", Ok(json!({"type": "black_dot", "cells": cells[..2]}))),
        (&dot, "Puzzle 1", swapped, Ok(json!({"type": "white_dot", "cells": cells[..2]}))),
        (&rings, "Puzzle 1", "", Err("a line from r1c1")),
        (&rings, "Between lines", "", Ok(json!({"type": "between", "cells": cells}))),
    ] {
        let result = read(&server, title, marks, legend);
        match expected {
            Ok(constraint) => assert_eq!(result["constraints"], json!([constraint]), "{title}"),
            Err(words) => assert!(
                result["error"]["code"] == "unsupported"
                    && result["error"].to_string().contains(words),
                "{result}"
            ),
        }
    }
}

#[test]
fn a_thermometer_may_branch_and_needs_no_words() {
    let marks = format!(
        "0.8 g 0.8 G 6 w 10 170 m 50 170 l 30 170 m 10 150 l S {}",
        circle(30.0, 170.0, 8.0, "f")
    );
    let thermos =
        ["r1c1", "r1c3", "r2c1"].map(|tip| json!({"type": "thermo", "cells": ["r1c2", tip]}));
    assert_eq!(read(&Server::start(), "Puzzle 1", &marks, "")["constraints"], json!(thermos));
}

#[test]
fn grey_shapes_are_odd_or_even_as_the_words_say() {
    let server = Server::start();
    let marks = format!("0.8 g 23 163 14 14 re f {}", circle(10.0, 170.0, 7.5, "f"));
    let parities = |first, second| json!([{"type": first, "cells": ["r1c1"]}, {"type": second, "cells": ["r1c2"]}]);
    let swapped = "Digits in circles are even, and digits in squares are odd.";
    assert_eq!(read(&server, "Odd-even 1", &marks, "")["constraints"], parities("odd", "even"));
    assert_eq!(read(&server, "Puzzle 1", &marks, swapped)["constraints"], parities("even", "odd"));
    assert_eq!(read(&server, "Puzzle 1", &marks, "")["constraints"], Value::Null);
}

#[test]
fn ink_beside_known_marks_is_an_error() {
    let server = Server::start();
    let cage = format!("q [2 1] 0 d 0.4 w 2 162 36 16 re S Q {}", text(3, 173, 5, "12"));
    assert_eq!(read(&server, "Puzzle 1", &cage, "")["constraints"][0]["sum"], 12);
    for other in [
        "82 82 m 88 82 l 85 88 l f",
        "0.85 g 83 83 6 6 re f",
        "70 90 m 110 90 l 90 90 m 90 110 l S",
    ] {
        let result = read(&server, "Puzzle 1", &format!("{cage} {other}"), "");
        assert_eq!(result["error"]["code"], "unsupported", "{other}: {result}");
    }
}

#[test]
fn a_number_outside_is_a_clue_unless_it_may_be_a_caption() {
    let server = Server::start();
    let open = format!("{}{}", &GOOD[..40], &EMPTY[40..]);
    let first = |drawing: String| {
        server.first("/validate", Pdf::of(&[&at(100, 400, &(grid(&open) + &drawing))]).bytes())
    };
    let beside = first(text(187, 106, 11, "7"));
    assert!(beside["error"].to_string().contains("numbers outside"), "{beside}");
    let above = first(text(87, 186, 11, "7"));
    assert_eq!([&above["id"], &above["error"]], [&json!("7"), &Value::Null]);
    let sandwich = first(text(87, 186, 11, "7") + &text(0, 210, 11, "Sandwich"));
    assert_eq!(
        [&sandwich["constraints"][0]["type"], &sandwich["constraints"][0]["sum"]],
        [&json!("sandwich"), &json!(7)]
    );
}
