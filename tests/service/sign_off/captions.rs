//! Where designers put the number and the level of a puzzle, and how they set them.

use serde_json::Value;

use super::typesetter::{bind, line, placed};
use crate::support::{EMPTY, Server};
use crate::vision::pdf;

fn results(server: &Server, pages: Vec<String>) -> Vec<Value> {
    server.json("/validate", bind(pages))["results"].as_array().unwrap().clone()
}

/// The title and the level of each case.
fn labels(server: &Server, pages: Vec<String>) -> Vec<String> {
    let label =
        |own: &Value| ["id", "level"].map(|name| own[name].as_str().unwrap_or("-")).join("|");
    results(server, pages).iter().map(label).collect()
}

/// Two grids of 180 points, 12 apart, whose tops are 100 down the page.
fn pair(server: &Server) -> String {
    let grid = |([cells, _], x): (&[String; 2], usize)| placed(x, 100, 180, &pdf::grid(cells));
    server.puzzles(2).iter().zip([100, 292]).map(grid).collect()
}

#[test]
fn letters_that_are_set_wide_apart_make_words() {
    let server = Server::start();
    let words = line(100, 92, 11, "PUZZLE 11 EASY") + &line(292, 92, 11, "Puzzle 12 Hard");
    for tracking in [2, 4] {
        let page = format!("{} {tracking} Tc {words}", pair(&server));
        assert_eq!(labels(&server, vec![page]), ["PUZZLE 11 EASY|EASY", "Puzzle 12 Hard|Hard"]);
    }
}

#[test]
fn a_narrow_gutter_parts_two_captions() {
    let server = Server::start();
    let caption = |x, title, level| line(x, 92, 11, title) + &line(x + 156, 92, 11, level);
    let page = pair(&server) + &caption(100, "No. 1", "Easy") + &caption(292, "No. 2", "Hard");
    assert_eq!(labels(&server, vec![page]), ["No. 1|Easy", "No. 2|Hard"]);
}

#[test]
fn a_caption_may_stand_in_the_margin() {
    let server = Server::start();
    let grid = placed(100, 100, 180, &pdf::grid(&server.puzzles(1)[0][0]));
    for (words, label) in [
        (line(78, 112, 11, "7"), "7|-"),
        (line(295, 112, 11, "Puzzle 7") + &line(295, 128, 11, "Easy"), "Puzzle 7|Easy"),
        (line(100, 92, 11, "Puzzle 3") + &line(295, 112, 11, "Puzzle 7"), "Puzzle 3|-"),
        (line(76, 192, 11, "5"), "-|-"),
    ] {
        assert_eq!(labels(&server, vec![grid.clone() + &words]), [label]);
    }
}

#[test]
fn a_caption_at_the_foot_of_a_page_gives_no_level_to_the_grids_above() {
    let server = Server::start();
    let page = pair(&server)
        + &line(100, 92, 11, "Puzzle 1")
        + &line(292, 92, 11, "Puzzle 2")
        + &line(100, 700, 11, "Puzzle 3")
        + &line(400, 700, 11, "Hard");
    assert_eq!(labels(&server, vec![page])[..2], ["Puzzle 1|-", "Puzzle 2|-"]);
}

#[test]
fn an_empty_grid_under_the_next_number_is_a_lost_puzzle() {
    let server = Server::start();
    let puzzles = pair(&server) + &line(100, 92, 11, "1") + &line(292, 92, 11, "2");
    let errors = |number| {
        let last = placed(100, 100, 180, &pdf::grid(EMPTY)) + &line(100, 92, 11, number);
        let results = results(&server, vec![puzzles.clone(), last]);
        Vec::from_iter(results.iter().map(|own| own["error"]["code"].as_str().map(String::from)))
    };
    assert_eq!(errors("3"), [None, None, Some("missing".into())]);
    assert_eq!(errors("48"), [None, None]);
}
