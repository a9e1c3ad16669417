//! The templates for JSON lists, labelled lines and 4x4 lines, against the general reader.

use givens_core::budget::Budget;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::ReadLimits;

/// The cases of `body` by the usual way and by the general reader, and whether a template took it.
fn both_ways(body: &[u8]) -> ([impl PartialEq + use<>; 2], bool) {
    let options = ReadOptions::default();
    let quota = Quota::new(ReadLimits::default(), Budget::unlimited(), &Unmetered);
    let documents =
        [Document::open, Document::open_general].map(|open| open(body, &options, &quota));
    let has_template = documents[0].as_ref().is_ok_and(Document::has_template);
    let cases = |document: Document| {
        let cases = document.cases();
        assert_eq!(cases.len(), document.counts.cases);
        (cases, document.is_json())
    };
    (documents.map(|document| document.map(cases)), has_template)
}

fn json_list(rng: &mut ChaCha8Rng) -> String {
    let (space, is_listed) = (*["", " ", "\n  "].choose(rng).unwrap(), rng.random_bool(0.8));
    let space = if is_listed { space } else { " " };
    let (comma, form) = (format!(",{space}"), rng.random_range(0..5));
    let case = *[
        "GRID",
        r#"{"grid":GRID}"#,
        r#"{"id": "ID", "grid": GRID}"#,
        r#"{"puzzle":GRID,"title":"ID"}"#,
        r#"{"id":NUMBER,"grid":GRID}"#,
    ]
    .choose(rng)
    .unwrap();
    let cases: Vec<_> = (0..100)
        .map(|number| {
            let share = *[0.0, 0.3, 0.3, 0.3, 1.0].choose(rng).unwrap();
            let cell =
                |_| if rng.random_bool(share) { rng.random_range(b'1'..=b'9') } else { b'0' };
            let cells = String::from_utf8((0..81).map(cell).collect()).unwrap();
            let listed = |row: &dyn Fn(&str) -> String| {
                let rows: Vec<_> = (0..9).map(|index| row(&cells[9 * index..][..9])).collect();
                format!("[{}]", rows.join(&comma))
            };
            let grid = match form {
                0 => format!("{:?}", cells.replace('0', ".")),
                1 => format!("[{}]", joined(&cells, &comma)),
                2 => listed(&|row| format!("{row:?}")),
                _ => listed(&|row| format!("[{}]", joined(row, &comma))),
            };
            let id = ["p7", "p8", "Nivel 2", "Fácil", " ", SMALL, SOLUTION];
            let case = case.replace("NUMBER", &number.to_string()).replace("GRID", &grid);
            case.replace("ID", if number < 2 { "first" } else { id.choose(rng).unwrap() })
        })
        .collect();
    match rng.random_range(0..3) {
        _ if !is_listed => cases.join("\n") + "\n",
        0 => format!("{{\"grids\":{space}[{space}{}{space}]}}\n", cases.join(&comma)),
        _ => format!("[{}]", cases.join(&comma)),
    }
}

fn labelled_lines(rng: &mut ChaCha8Rng) -> String {
    let lines = ["G # L", "G L", "G,L", "G\tL", "L G", "L;G", "0000183b305c G  L", "G #L"];
    let (line, end) = (*lines.choose(rng).unwrap(), *["\n", "\r\n"].choose(rng).unwrap());
    let labels = [
        "No. 7",
        "No. 12",
        "Muy fácil",
        "Nivel 2",
        "Nivel 3",
        "1.2",
        "a (Hard)",
        "7 (Easy)",
        "12 (Easy)",
        SMALL,
        "7",
    ];
    let blank = *[".", "0", "-"].choose(rng).unwrap();
    let line = |_| {
        let cell =
            |_| if rng.random_bool(0.3) { char::from(rng.random_range(b'1'..=b'9')) } else { '.' };
        let cells = (0..81).map(cell).collect::<String>().replace('.', blank);
        line.replace('G', &cells).replace('L', labels.choose(rng).unwrap()) + end
    };
    (0..100).map(line).collect()
}

fn small_lines(rng: &mut ChaCha8Rng) -> String {
    let (blank, end) = (*['.', '0'].choose(rng).unwrap(), *["\n", "\r\n"].choose(rng).unwrap());
    let line = |_| {
        let share = *[0.0, 0.1, 0.3, 0.3, 1.0].choose(rng).unwrap();
        let cell = |_| {
            if rng.random_bool(share) { char::from(rng.random_range(b'1'..=b'4')) } else { blank }
        };
        (0..16).map(cell).collect::<String>() + end
    };
    (0..500).map(line).collect()
}

#[test]
fn a_template_reads_what_the_general_reader_does_also_after_a_slip() {
    for seed in 0..250 {
        let rng = &mut rng(seed);
        let lists = [json_list, labelled_lines, json_list, labelled_lines, small_lines];
        let mut body = lists[seed as usize % lists.len()](rng).into_bytes();
        let ([usual, general], has_template) = both_ways(&body);
        assert!(has_template && usual == general, "{}", String::from_utf8_lossy(&body));
        // Most of a file is cells, so the slip is aimed at the rest.
        let letters: Vec<_> =
            (0..body.len()).filter(|&at| body[at] == b' ' || body[at] > b'9').collect();
        let at = match rng.random_range(0..5) {
            0 => rng.random_range(0..40),
            1 => body.len() - rng.random_range(1..10),
            2 => rng.random_range(0..body.len()),
            _ => *letters.choose(rng).unwrap_or(&0),
        };
        let pieces = [
            "",
            "0",
            ".",
            "-",
            " ",
            "(",
            ")",
            ",",
            "\n",
            "\"",
            "]",
            "\\",
            "#",
            "x",
            "é",
            " www.a.com ",
            " Sudoku X ",
            " killer ",
            " Solution ",
        ];
        let piece = pieces.choose(rng).unwrap().bytes();
        body.splice(at..at + rng.random_range(0..2), piece);
        let ([usual, general], _) = both_ways(&body);
        assert!(usual == general, "{}", String::from_utf8_lossy(&body));
    }
}

#[test]
fn cases_are_the_same_whether_they_are_kept_or_read_again() {
    // Spaces make room for the cases.
    let [tight, roomy] = ["", &" ".repeat(2000)].map(|padding| {
        let pair = format!("{SMALL} Easy{padding}\n{SAMPLE} # é\n{SAMPLE}\n");
        let levelled = format!("{SAMPLE} # 7 (Fácil)\n");
        cases((levelled + &pair).repeat(100))
    });
    assert!(tight.len() == 400 && tight == roomy);
    assert_eq!(roomy[0].details().level.as_deref(), Some("Fácil"));
}
