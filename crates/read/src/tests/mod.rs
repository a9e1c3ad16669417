//! The readers and writers, tried through whole files.

mod applications;
mod books;
mod documents;
mod drawn;
mod files;
mod guarantees;
mod inputs;
mod ipuz;
mod json;
mod judge;
mod keyed;
mod layouts;
mod lines;
mod links;
mod losses;
mod overlaps;
mod properties;
mod sheets;
mod shortcuts;
mod slips;
mod variant_files;
mod variant_strings;
mod xml;
mod yaml;

use givens_core::case::Case;
use givens_core::error::ErrorCode;
use givens_core::grid::{Grid, Shape};
use givens_core::memory::Unmetered;
use givens_core::message::Message;
use givens_core::symbols::Symbols;
use givens_core::testing::{SAMPLE, grid, random_clues, rng};

use super::document::Document;
use super::read::read_all;
use super::{Quota, ReadError, ReadErrorKind, ReadOptions};
use crate::messages::BadShape;

const SOLUTION: &str =
    "481569237672381954395472618749216385156893472238754169967125843523648791814937526";
const SMALL: &str = "1..434...14.4..1";

/// `cells` as rows of `side`, each passed through `draw` with its index.
fn rows(cells: &str, side: usize, draw: impl Fn(usize, &str) -> String) -> String {
    (0..cells.len() / side).map(|index| draw(index, &cells[index * side..][..side])).collect()
}

/// The characters of `row` with `between` between them.
fn joined(row: &str, between: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(between)
}

/// The sample in nine bare rows.
fn bare(blank: &str) -> String {
    rows(SAMPLE, 9, |_, row| row.replace('.', blank) + "\n")
}

fn large(side: u8) -> Grid {
    // A pattern, since a random 25x25 grid takes long to make.
    let shape = Shape::with_side(side).unwrap();
    let (width, height) = shape.boxes().unwrap();
    let digit = |(cell, index): (givens_core::grid::Cell, usize)| match index % 7 {
        0 | 2 | 3 => 0,
        _ => (cell.row % height * width + cell.row / height + cell.column) % side + 1,
    };
    Grid::from_digits(shape, &shape.cells().zip(0..).map(digit).collect::<Vec<_>>()).unwrap()
}

#[track_caller]
fn cases(body: impl AsRef<[u8]>) -> Vec<Case> {
    let body = body.as_ref();
    read(body).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(body)))
}

/// Asserts that `body` holds just these grids.
#[track_caller]
fn holds(body: impl AsRef<[u8]>, expected: &[&str]) {
    let found: Vec<_> = cases(&body).into_iter().map(|case| case.grid).collect();
    let expected: Vec<_> = expected.iter().map(|text| Ok(grid(text))).collect();
    assert_eq!(found, expected, "in\n{}", str::from_utf8(body.as_ref()).unwrap_or("a workbook"));
}

#[track_caller]
fn ids(body: impl AsRef<[u8]>) -> Vec<String> {
    cases(body).into_iter().map(|case| case.id.unwrap_or_default().into()).collect()
}

#[track_caller]
fn answer(body: impl AsRef<[u8]>) -> Option<String> {
    let [case] = &cases(body)[..] else { panic!("more than one case") };
    case.answer.as_ref().map(|answer| answer.to_string())
}

/// The message of each case's error, or `ok`.
#[track_caller]
fn outcomes(body: impl AsRef<[u8]>) -> Vec<String> {
    cases(body)
        .into_iter()
        .map(|case| case.grid.map_or_else(|error| error.message, |_| "ok".into()))
        .collect()
}

#[track_caller]
fn refused(body: impl AsRef<[u8]>, kind: ReadErrorKind, part: &str) -> ReadError {
    let error = read(body.as_ref()).expect_err("the body is refused");
    assert!(error.kind == kind && error.message.contains(part), "{error:?}");
    error
}

#[track_caller]
fn unsupported(body: &str) {
    let codes: Vec<_> =
        cases(body).into_iter().map(|case| case.grid.map_err(|error| error.code)).collect();
    assert_eq!(codes, [Err(ErrorCode::Unsupported)], "in {body}");
}

/// The options of a query string.
fn options(query: &str) -> ReadOptions {
    let value = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
    let formats = <super::Format as strum::VariantArray>::VARIANTS;
    ReadOptions {
        input: formats.iter().copied().find(|format| value("input=") == Some(&format.to_string())),
        size: value("size=").map(|size| size.parse().unwrap()),
        boxes: value("box=").map(|boxes| boxes.parse().unwrap()),
        symbols: value("symbols=").map(|symbols| symbols.parse().unwrap()),
        pair_answers: value("pair_answers=").map(|pair| pair == "true"),
        has_option: Some(|name| {
            ["limit", "profile", "details", "max_clues", "title"].contains(&name)
        }),
        ..ReadOptions::default()
    }
}

fn quota() -> Quota<'static> {
    Quota::new(super::ReadLimits::default(), givens_core::budget::Budget::unlimited(), &Unmetered)
}

fn read(body: &[u8]) -> Result<Vec<Case>, ReadError> {
    read_all(body, &options(""))
}

#[track_caller]
fn grids_with(body: &str, query: &str) -> Vec<Grid> {
    let cases = read_all(body.as_bytes(), &options(query)).unwrap();
    cases.into_iter().map(|case| case.grid.unwrap()).collect()
}

#[test]
fn options_that_contradict_each_other_say_so() {
    let shape = |query| {
        options(query).shape().map(|shape| shape.map(|shape| (shape.side(), shape.to_string())))
    };
    assert_eq!(shape("box=none"), Ok(None));
    assert_eq!(shape("symbols=abcdef"), Ok(Some((6, "3x2".into()))));
    assert_eq!(shape("size=7&box=none"), Ok(Some((7, "none".into()))));
    assert_eq!(
        shape("size=9&box=3x2"),
        Err(BadShape::BoxMisfit { shape: Shape::with_boxes(3, 2).unwrap(), side: 9 })
    );
    assert_eq!(shape("size=9&symbols=1234"), Err(BadShape::SymbolCount { count: 4, side: 9 }));
    assert!(shape("size=7").is_err_and(|message| message.to_string().contains("box=none")));
    assert!("1123".parse::<Symbols>().is_err() && "1x9".parse::<super::Boxes>().is_err());
}

#[test]
fn every_encoding_gives_the_same_case() {
    let text = format!("{SAMPLE} Año – 1\r\n");
    let wide = |mark: &[u8], unit: fn(u16) -> [u8; 2]| {
        mark.iter().copied().chain(text.encode_utf16().flat_map(unit)).collect()
    };
    let bodies: [Vec<u8>; 4] = [
        format!("\u{feff}{text}").into(),
        wide(b"\xff\xfe", u16::to_le_bytes),
        wide(b"\xfe\xff", u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&text).0.into(),
    ];
    for body in bodies {
        assert_eq!(cases(body), cases(&text));
    }
    assert_eq!(ids(&text), ["Año – 1"]);
    refused(
        wide(b"", u16::to_le_bytes),
        ReadErrorKind::Unusable,
        "UTF-16 without a byte order mark",
    );
    for (encoding, id) in [
        (encoding_rs::WINDOWS_1252, "Fácil"),
        (encoding_rs::WINDOWS_1252, "Nº 3 Difícil"),
        (encoding_rs::WINDOWS_1252, "Rätsel für Könner"),
        (encoding_rs::WINDOWS_1251, "Трудная задача"),
        (encoding_rs::SHIFT_JIS, "やさしい数独の問題"),
    ] {
        assert_eq!(ids(encoding.encode(&format!("{SAMPLE} {id}\n")).0), [id]);
    }
    for blank in ["·", "–", "—", "•"] {
        holds(encoding_rs::WINDOWS_1252.encode(&bare(blank)).0, &[SAMPLE]);
    }
    holds(encoding_rs::WINDOWS_1252.encode(&bare(".").replace("...", "…")).0, &[SAMPLE]);
    let spaced = rows(SAMPLE, 9, |_, row| joined(row, "\u{a0}") + "\n");
    holds(encoding_rs::WINDOWS_1252.encode(&spaced).0, &[SAMPLE]);
    refused(b"%PDF-1.7\n", ReadErrorKind::Unusable, "PDF");
}

#[test]
fn the_alphabet_of_a_large_grid_is_inferred() {
    for side in [12, 16, 25] {
        let expected = large(side);
        let spell = |cell: &dyn Fn(u8) -> String| -> Vec<String> {
            expected.digits().iter().map(|&digit| cell(digit)).collect()
        };
        let symbol = |value: u8| char::from_digit(value.into(), 36).unwrap().to_string();
        let alphabets = [
            spell(&|digit| symbol(digit).to_uppercase()),
            spell(&|digit| if digit == 0 { "-".into() } else { symbol(digit - 1) }),
            spell(&|digit| if digit == 0 { ".".into() } else { symbol(digit + 9) }),
            spell(&|digit| format!("{digit:02}")),
        ];
        let decimal = spell(&|digit| digit.to_string());
        let padded = spell(&|digit| if digit == 0 { " .".into() } else { format!("{digit:2}") });
        let parted = |cells: &[String], between| {
            cells.chunks(side.into()).map(|row| row.join(between) + "\n").collect::<String>()
        };
        let mut bodies = vec![
            parted(&decimal, ","),
            parted(&decimal, " "),
            parted(&padded, " "),
            decimal.join(" "),
            decimal.join(","),
        ];
        bodies.extend(
            alphabets
                .iter()
                .flat_map(|cells| [cells.concat(), parted(cells, " "), parted(cells, "\t")]),
        );
        bodies.extend(alphabets[..3].iter().map(|cells| parted(cells, "")));
        for body in bodies {
            holds(body, &[&expected.to_string()]);
        }
    }
}

#[test]
fn symbols_and_boxes_settle_what_the_cells_leave_open() {
    let full = random_clues(Shape::with_side(12).unwrap(), 144, &mut rng(1));
    let from_zero: String = full
        .digits()
        .iter()
        .filter_map(|&digit| char::from_digit(u32::from(digit) - 1, 16))
        .collect();
    refused(&from_zero, ReadErrorKind::Unusable, "symbols=0123456789AB or symbols=123456789ABC");
    assert_eq!(grids_with(&from_zero, "symbols=0123456789AB"), [full]);
    assert_eq!(grids_with("w..d\nrd..\n.wd.\nd..w\n", "symbols=WORD"), [grid(SMALL)]);
    assert_eq!(grids_with("一..四三四...一四.四..一", "symbols=一二三四"), [grid(SMALL)]);

    let latin = "1...5.2....3...4...5....1";
    refused(latin, ReadErrorKind::Unusable, "");
    for body in
        [latin.to_owned(), rows(latin, 5, |_, row| format!("{row}\n")), format!("[\"{latin}\"]")]
    {
        assert_eq!(grids_with(&body, "box=none")[0].shape(), Shape::latin(5).unwrap());
    }
    assert_eq!(grids_with("1..\n.2.\n..3", "size=3&box=none")[0].to_string(), "1...2...3");
    assert_eq!(grids_with(&large(6).to_string(), "box=2x3")[0].shape().to_string(), "2x3");
}

fn english(notes: &[Message]) -> Vec<String> {
    notes.iter().map(Message::to_string).collect()
}
