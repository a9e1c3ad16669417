//! The PDFs and pictures of `proofs/`, against the grids that they are known to show.

use serde_json::Value;

use super::{file, patient_server, rows};
use crate::support::faults;

/// A manual of many kinds of puzzle, some of which are sudokus with more rules.
const MIXED: &str = "ctan-logicpuzzle.pdf";
/// These also print the source of their grids, which is typed text and is not in their truth.
const MANUALS: [&str; 2] = [MIXED, "ctan-sudoku.pdf"];
const VARIANTS: &str = "made-solo-variants.pdf";

fn results(reply: &Value) -> &[Value] {
    reply["results"].as_array().unwrap()
}

#[test]
fn every_grid_is_read_exactly() {
    let server = patient_server();
    let (mut count, mut misread) = (0, Vec::new());
    for name in
        rows("proofs/index.tsv", 1, 23).iter().map(|row| &row[0]).filter(|&name| name != VARIANTS)
    {
        let reply = server.json("/validate?pair_answers=false", file(&format!("proofs/{name}")));
        let is_classic = |result: &&Value| {
            result["regions"].is_null() && result["error"]["code"] != "unsupported"
        };
        let is_source = |result: &&Value| MANUALS.contains(&&**name) && result["line"].is_u64();
        // An excerpt has fewer puzzles than its cover promises, which is a result without a grid.
        let grids = results(&reply).iter().filter(|own| own["violations"][0]["rule"] != "count");
        let (sources, drawn): (Vec<_>, Vec<_>) = grids.partition(is_source);
        let found: Vec<_> = (drawn.into_iter())
            .filter(|result| name != MIXED || is_classic(result))
            .map(|result| {
                (result["page"].as_u64().unwrap_or(1).to_string(), result["grid"].as_str())
            })
            .collect();
        let truth = rows(&format!("proofs/truth/{name}.tsv"), 1, 1);
        let sudokus = truth.iter().filter(|row| row[2] != "other");
        let expected: Vec<_> = sudokus.map(|row| (row[0].clone(), Some(&*row[3]))).collect();
        // A manual draws its grids under the heading "Examples".
        let is_example = |page: &str| {
            let mut asides = reply["set_aside"].as_array().into_iter().flatten();
            MANUALS.contains(&&**name)
                && asides.any(|own| {
                    own["bounds"].is_array() && own["page"].as_u64() == page.parse().ok()
                })
        };
        if !found.iter().eq(expected.iter().filter(|(page, _)| !is_example(page))) {
            misread.push(name.to_string());
        }
        for source in sources.iter().filter(|source| source["valid"] == true) {
            assert!(expected.iter().any(|(_, grid)| *grid == source["grid"].as_str()), "{source}");
        }
        count += found.len();
    }
    assert!(misread.is_empty() && count >= 577, "{misread:?}, {count}");
}

#[test]
fn answers_are_joined_within_a_file_and_across_two() {
    let server = patient_server();
    for (names, puzzles, wrong) in [
        (&["postonwj-book"][..], 180, &[][..]),
        (&["made-solo-outlined"], 6, &[]),
        (&["knosmos-sheet"], 6, &[]),
        (&["emirxk-puzzles", "emirxk-answers"], 64, &[]),
        (&["alicommit-puzzles", "alicommit-answers"], 9, &[]),
        (&["knosmos-boards", "knosmos-answers"], 6, &[0]),
    ] {
        let upload = names.iter().fold(reqwest::blocking::multipart::Form::new(), |form, name| {
            let part =
                reqwest::blocking::multipart::Part::bytes(file(&format!("proofs/{name}.pdf")));
            form.part("file", part.file_name(format!("{name}.pdf")))
        });
        let request = server.request("POST", "/validate?profile=book&format=json");
        let reply = crate::support::send(request.multipart(upload)).json();
        let joined = results(&reply).iter().filter(|result| result["answer_at"]["page"].is_u64());
        assert_eq!((results(&reply).len(), joined.count()), (puzzles, puzzles), "{names:?}");
        let faults = faults(&reply);
        let found: Vec<usize> = (0..puzzles).filter(|&at| faults[at].contains("answer")).collect();
        assert_eq!(found, wrong, "{names:?}");
    }
}

#[test]
fn the_variants_that_solo_prints_are_those_of_its_ids() {
    let server = patient_server();
    let [printed, typed] = [format!("proofs/{VARIANTS}"), format!("proofs/truth/{VARIANTS}.txt")]
        .map(|path| server.text("/convert?to=solo", file(&path)));
    assert_eq!((printed.lines().count(), printed), (4, typed));
}

/// Solo draws each of these with its own dashes, sums and walls. In pixels they have no text.
#[test]
fn the_variants_that_solo_prints_are_the_same_in_pixels() {
    let (server, path) = (patient_server(), crate::support::folder("solo").join("variants.pdf"));
    std::fs::write(&path, file(&format!("proofs/{VARIANTS}"))).unwrap();
    let typed = server.text("/convert?to=solo", file(&format!("proofs/truth/{VARIANTS}.txt")));
    for resolution in ["150", "200", "300"] {
        let mut poppler = std::process::Command::new("pdftoppm");
        let picture = poppler
            .args(["-png", "-gray", "-r", resolution])
            .arg(&path)
            .output()
            .expect("poppler is installed");
        assert_eq!(server.text("/convert?to=solo", picture.stdout), typed, "{resolution} dpi");
    }
}
