//! Whatever `/render` prints is read back as it was sent.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::*;

/// Every width and height of a box.
fn boxes() -> impl Iterator<Item = (usize, usize)> {
    (2..=12).flat_map(|width| (2..=25 / width).map(move |height| (width, height)))
}

/// A full grid, of which each cell is kept with this chance.
fn cells((width, height): (usize, usize), chance: f64, rng: &mut ChaCha8Rng) -> String {
    let side = width * height;
    let mut symbols: Vec<char> = "123456789ABCDEFGHIJKLMNOP".chars().take(side).collect();
    symbols.shuffle(rng);
    let cell = |index: usize| {
        let (row, column) = (index / side, index % side);
        let symbol = symbols[(row % height * width + row / height + column) % side];
        if rng.random_bool(chance) || column == 0 { symbol } else { '.' }
    };
    (0..side * side).map(cell).collect()
}

#[track_caller]
fn reads_back(server: &Server, options: &str, shape: (usize, usize), grids: &[String]) {
    let path = format!("/render?box={}x{}&{options}", shape.0, shape.1);
    let file = server.post(&path, grids.join("\n"));
    assert_eq!(file.status, 200, "{path}: {}", file.text());
    let sent = server.json(&format!("/validate?box={}x{}", shape.0, shape.1), grids.join("\n"));
    let read = server.post("/validate?format=json", file.bytes);
    for field in ["grid", "box"] {
        let read = read.json();
        assert!(
            read["results"].is_array() && column(&read, field) == column(&sent, field),
            "{path}: {read}"
        );
    }
}

/// Random cells make no sound puzzle, so they are printed only in a marked copy. These rules mark nothing.
pub(super) const MARKED_COPY: &str =
    "format=pdf&faults=true&profile=nikoli&symmetry=none&max_clues=625";

#[test]
fn a_book_of_every_shape() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(1));
    for shape in boxes() {
        reads_back(&server, MARKED_COPY, shape, &[cells(shape, 0.4, &mut rng)]);
    }
}

#[test]
fn a_picture_of_each_usual_shape() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(5));
    for shape in [(2, 2), (3, 2), (2, 3), (3, 3), (4, 3)] {
        for format in ["svg", "png"] {
            let options =
                format!("format={format}&pixels={}", shape.0 * shape.1 * rng.random_range(13..40));
            reads_back(&server, &options, shape, &[cells(shape, 0.3, &mut rng)]);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_picture_of_every_shape_as_svg() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(2));
    for shape in boxes() {
        let pixels = shape.0 * shape.1 * rng.random_range(10..80);
        reads_back(
            &server,
            &format!("format=svg&pixels={pixels}"),
            shape,
            &[cells(shape, 0.3, &mut rng)],
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_picture_of_every_shape_as_png() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(3));
    for shape in boxes() {
        let (side, faults) = (shape.0 * shape.1, rng.random_bool(0.3));
        // In a smaller cell an 8 or a B may be in doubt.
        let least = if side > 9 { 18 } else { 14 };
        let options = format!(
            "format=png&faults={faults}&pixels={}",
            rng.random_range(least * side..30 * side)
        );
        reads_back(&server, &options, shape, &[cells(shape, 0.3, &mut rng)]);
    }
}

#[test]
fn a_book_in_every_layout_with_its_answers_and_levels() {
    let (server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(4));
    let puzzles: Vec<String> = server.puzzles(7).into_iter().map(|[puzzle, _]| puzzle).collect();
    let mut printed = 0;
    for per_page in [1, 2, 4, 6] {
        for page in ["a4", "letter", "6x9", "7x10", "8x10"] {
            let (lang, is_large) = (["en", "es"].choose(&mut rng).unwrap(), rng.random_bool(0.2));
            let options =
                format!("page={page}&per_page={per_page}&lang={lang}&large_print={is_large}");
            let book = server
                .post(&format!("/render?answers=true&grades=true&{options}"), puzzles.join("\n"));
            // Not so many grids fit on every page.
            if book.status != 200 {
                continue;
            }
            let reply = server.json("/validate?profile=book", book.bytes);
            assert_eq!(
                (column(&reply, "grid"), faults(&reply)),
                (json!(puzzles), vec![String::new(); 7]),
                "{options}"
            );
            assert_eq!(
                column(&reply, "id"),
                json!(["1", "2", "3", "4", "5", "6", "7"]),
                "{options}"
            );
            let is_whole = |result: &Value| {
                result["answer_at"]["page"].is_u64() && result["level"].is_string()
            };
            assert!(
                reply["results"].as_array().unwrap().iter().all(is_whole),
                "{options}: {reply}"
            );
            printed += 1;
        }
    }
    assert!(printed >= 14, "{printed}");
}

#[test]
fn variants_as_far_as_they_are_drawn() {
    let server = Server::start();
    for variant in ["x", "jigsaw", "windoku", "killer", "x,windoku"] {
        let made =
            server.post(&format!("/generate?variant={variant}&seed=1&format=json"), "").bytes;
        let book = server.post("/render?format=pdf&answers=true", made.clone()).bytes;
        let [sent, read] = [made, book].map(|file| server.first("/solve", file));
        let rules = |result: &Value| {
            let mut all: Vec<_> = result["constraints"]
                .as_array()
                .into_iter()
                .flatten()
                .map(Value::to_string)
                .collect();
            all.sort();
            (
                all,
                result["regions"].is_string(),
                ["grid", "status", "solution"].map(|field| result[field].clone()),
            )
        };
        assert_eq!(rules(&read), rules(&sent), "{variant}");
        assert!(read["status"] == "unique" && read["answer_at"].is_object(), "{read}");
    }
}
