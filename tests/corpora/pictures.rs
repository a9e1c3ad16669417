//! The photographs and the book of JPEGs in `pictures/`, against the grids that they show.

use serde_json::Value;

use super::{file, patient_server, rows};

/// The grid of each case, or nothing for one with an error.
fn grids(reply: &Value) -> Vec<Option<&str>> {
    let results = reply["results"].as_array().into_iter().flatten();
    results.map(|result| result["grid"].as_str().filter(|_| result["error"].is_null())).collect()
}

#[test]
fn nine_in_ten_photographs_are_read_and_none_wrongly() {
    let server = patient_server();
    let mut photographs = rows("pictures/truth.tsv", 1, 42);
    photographs.retain(|row| row[0].ends_with(".jpg"));
    let is_read = |row: &&Vec<String>| {
        let reply = server
            .post("/validate?format=json&pair_answers=false", file(&format!("pictures/{}", row[0])))
            .json();
        // A newspaper prints yesterday's solution close by.
        let puzzles =
            Vec::from_iter(grids(&reply).into_iter().flatten().filter(|grid| grid.contains('.')));
        assert!(puzzles.iter().all(|&grid| grid == row[1]), "{}: {puzzles:?}", row[0]);
        !puzzles.is_empty()
    };
    let read = photographs.iter().filter(is_read).count();
    assert!(10 * read >= 9 * photographs.len(), "{read} of {}", photographs.len());
}

#[test]
fn a_book_of_jpegs_is_read_exactly() {
    const BOOK: &str = "mensa-jpeg-book.pdf";
    let truth = rows("pictures/truth.tsv", 1, 42).into_iter().find(|row| row[0] == BOOK).unwrap();
    let reply =
        patient_server().json("/validate?pair_answers=false", file(&format!("pictures/{BOOK}")));
    let found = grids(&reply);
    assert_eq!(found[..40], Vec::from_iter(truth[1].split(' ').map(Some)));
    assert_eq!(found[40..].iter().flatten().count(), 40, "the answers");
    for (puzzle, answer) in found.iter().flatten().zip(found[40..].iter().flatten()) {
        super::assert_solves(puzzle, answer);
    }
}
