//! Setting grids and words on pages.

use crate::support::Server;
use crate::vision::pdf::{self, Pdf};

/// A line of Latin-1 text, `down` points from the head of the page.
pub(super) fn line(x: usize, down: usize, size: usize, words: &str) -> String {
    let escaped: String = words.chars().map(|own| format!("\\{:03o}", u32::from(own))).collect();
    pdf::text(x, 842 - down, size, &escaped)
}

/// A grid's `drawing` with its top left corner at a point, and a side of so many points.
pub(super) fn placed(x: usize, down: usize, side: usize, drawing: &str) -> String {
    let scale = side as f64 / 180.0;
    format!("q {scale} 0 0 {scale} {x} {} cm {drawing} Q\n", 842 - down - side)
}

pub(super) fn without_boxes(cells: &str) -> String {
    let rule = |at: usize| format!("{0} 0 m {0} 180 l 0 {0} m 180 {0} l S\n", at * pdf::CELL);
    format!("0.8 w {}{}", String::from_iter((0..=9).map(rule)), pdf::digits(cells))
}

pub(super) fn bind(pages: Vec<String>) -> Vec<u8> {
    Pdf { pages, font: "/Encoding/WinAnsiEncoding", ..Pdf::default() }.bytes()
}

/// So many puzzles of each of three grades, each with its solution.
pub(super) fn stock(server: &Server, count: usize) -> [Vec<[String; 2]>; 3] {
    ["easy", "medium", "hard"].map(|grade| {
        let path = format!("/generate?count={count}&grade={grade}&seed=28&format=json");
        let reply = server.json(&path, "");
        let results = reply["results"].as_array().unwrap().iter();
        results
            .map(|own| ["grid", "solution"].map(|name| own[name].as_str().unwrap().into()))
            .collect()
    })
}
