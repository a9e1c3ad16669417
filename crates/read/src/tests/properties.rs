//! Seeded properties: round trips, the shortcut against the general reader, and mutated files.

use std::ops::ControlFlow;

use givens_core::budget::Budget;
use givens_core::testing::shapes;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::*;
use crate::list::List;
use crate::{CsvGuard, Format, ReadLimits, Writer};

const IDS: [&str; 12] = [
    "Sunday",
    "=1+1",
    "'-2",
    "50% \\bye{}",
    "a, \"b\"; c",
    "<&>",
    "#1 // 2",
    "año 数独",
    "box=2x2",
    "123456789",
    "A 1",
    SOLUTION,
];

fn random_case(shape: Shape, rng: &mut ChaCha8Rng) -> Case {
    let mut random_grid = |density: f64| {
        let digit =
            |_| if rng.random_bool(density) { rng.random_range(1..=shape.side()) } else { 0 };
        Grid::from_digits(shape, &(0..shape.area()).map(digit).collect::<Vec<_>>()).unwrap()
    };
    let grids = [0.0, 0.02, 0.3, 0.4, 0.9, 1.0].map(&mut random_grid);
    let answer = Box::new(random_grid(1.0));
    Case {
        id: IDS.choose(rng).filter(|_| rng.random()).map(|&id| id.into()),
        answer: Some(answer).filter(|_| rng.random_bool(0.3)),
        ..Case::new(grids.choose(rng).unwrap().clone())
    }
}

fn written(format: Format, cases: &[Case], options: &ReadOptions) -> Result<Vec<u8>, String> {
    let (mut writer, mut out) = (
        Writer::new(format, cases.len(), options.symbols.clone(), CsvGuard::default())
            .map_err(|fault| fault.to_string())?,
        Vec::new(),
    );
    cases
        .iter()
        .try_for_each(|case| writer.check(case, &givens_core::budget::Budget::unlimited()))
        .map_err(|fault| fault.to_string())?;
    writer.begin(&mut out);
    cases.iter().for_each(|case| writer.case(case, &mut out));
    writer.end(&mut out);
    Ok(out)
}

/// What `format` has a place for.
fn kept(case: &Case, format: Format) -> Case {
    let has_answers =
        matches!(format, Format::Line | Format::Grid | Format::Json | Format::Csv | Format::Ipuz);
    Case {
        line: None,
        id: case.id.clone().filter(|_| !matches!(format, Format::Judge | Format::Solo)),
        answer: case
            .answer
            .clone()
            .filter(|answer| has_answers || format == Format::Fpuzzles && answer.is_full()),
        ..case.clone()
    }
}

#[test]
fn whatever_is_written_reads_back() {
    let mut rng = rng(1);
    let others = [8, 12, 16, 18, 25]
        .into_iter()
        .filter_map(Shape::with_side)
        .chain([1, 2, 3, 4, 7, 9, 16].into_iter().filter_map(Shape::latin));
    let shapes: Vec<Shape> = shapes().chain(others).chain(Shape::with_boxes(2, 8)).collect();
    for round in 0..600 {
        let count = *[1, 1, 1, 2, 5, 16].choose(&mut rng).unwrap();
        let choices = [&[Shape::CLASSIC], &shapes[round % shapes.len()..][..1], &shapes][round % 3];
        let cases: Vec<Case> =
            (0..count).map(|_| random_case(*choices.choose(&mut rng).unwrap(), &mut rng)).collect();
        for &format in Format::VARIANTS {
            let Ok(body) = written(format, &cases, &options("")) else {
                let is_chinese = cases[0].id.as_ref().is_some_and(|id| id.contains('数'));
                let is_unset = format == Format::Latex && is_chinese;
                assert!(
                    round % 3 != 0 || count > 1 || is_unset,
                    "{format} holds one classic puzzle"
                );
                continue;
            };
            for query in [String::new(), format!("input={format}")] {
                let found = read_all(&body, &options(&query)).map(|found| {
                    found
                        .into_iter()
                        .map(|case| Case { line: None, details: None, ..case })
                        .collect()
                });
                let expected: Vec<_> = cases.iter().map(|case| kept(case, format)).collect();
                assert_eq!(
                    found,
                    Ok(expected),
                    "{format} {query}\n{}",
                    String::from_utf8_lossy(&body)
                );
            }
        }
    }
}

#[test]
fn other_symbols_read_back() {
    let (options, case) = (options("symbols=wordfinal"), Case::new(grid(SAMPLE)));
    for format in [Format::Line, Format::Grid, Format::Json, Format::Csv] {
        let body = written(format, std::slice::from_ref(&case), &options).unwrap();
        assert_eq!(read_all(&body, &options).unwrap()[0].grid, case.grid, "{format}");
    }
}

#[test]
fn a_format_says_what_it_cannot_hold_and_keeps_labels_text() {
    let case = Case { id: Some("=\\input{a}%\n".into()), ..Case::new(grid(SAMPLE)) };
    let text = |format, cases: &[Case]| {
        written(format, cases, &options("")).map(|body| String::from_utf8(body).unwrap())
    };
    assert!(
        text(Format::OpenSudoku, &[Case::new(large(16))])
            .is_err_and(|message| message.contains("16x16"))
    );
    assert!(
        text(Format::Ipuz, &[case.clone(), case.clone()])
            .is_err_and(|message| message.contains("one puzzle"))
    );
    assert!(text(Format::Latex, &[case]).unwrap().contains("{=\\textbackslash{}input\\{a\\}\\% }"));
    assert_eq!(["=1", " @a", "a=1"].map(|text| CsvGuard::None.apply(text)), ["'=1", "' @a", "a=1"]);
}

fn collect(document: Result<Document, ReadError>) -> Result<Vec<Case>, ReadError> {
    let (document, mut cases) = (document?, Vec::new());
    _ = document.for_each(|case| {
        cases.push(case);
        ControlFlow::Continue(())
    });
    assert_eq!(cases.len(), document.counts.cases);
    Ok(cases)
}

fn mutate(body: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    const PIECES: [&str; 24] = [
        "\n", "\r\n", " ", "\t", ",", "|", "-", "0", ".", "7", "12", "G", "#", "\"", "[", "]", "{",
        "<", "é", "…", "│", "\n\n", "+", ":",
    ];
    let start = rng.random_range(0..=body.len());
    let reach = *[0, 1, 1, 12, 200].choose(rng).unwrap();
    let end = (start + reach).min(body.len());
    let piece = match rng.random_range(0..6) {
        0 => Vec::new(),
        1 => body[start..end].repeat(2),
        2 => vec![rng.random()],
        _ => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
    };
    body.splice(start..end, piece);
}

#[test]
fn the_shortcut_agrees_with_the_general_reader() {
    let (mut rng, options, budget) = (rng(2), options(""), Budget::unlimited());
    let mut shortcuts = 0;
    for round in 0..6000 {
        let cases: Vec<_> = (0..rng.random_range(1..12))
            .map(|_| Case::new(random_case(Shape::CLASSIC, &mut rng).grid.unwrap()))
            .collect();
        let format = [Format::Judge, Format::Line][round % 2];
        let mut text = String::from_utf8(written(format, &cases, &options).unwrap()).unwrap();
        for (old, new) in [("\n\n", "\n"), ("\n", "\r\n"), ("-", "."), (".", "0"), (".", "-")] {
            text = if rng.random_bool(0.3) { text.replace(old, new) } else { text };
        }
        let mut body = text.into_bytes();
        if round % 3 == 0 {
            mutate(&mut body, &mut rng);
        }
        let has_template = List::detect(&body, &options, &|_| None, &budget).unwrap().is_some();
        assert!(
            has_template || round % 3 == 0 || round % 2 == 0,
            "{}",
            String::from_utf8_lossy(&body)
        );
        shortcuts += usize::from(has_template);
        let [fast, general] = [Document::open, Document::open_general]
            .map(|open| collect(open(&body, &options, &quota())));
        assert_eq!(fast, general, "{}", String::from_utf8_lossy(&body));
    }
    assert!(shortcuts > 3900, "{shortcuts}");
}

#[test]
fn a_mutated_file_is_read_or_refused() {
    let mut rng = rng(3);
    let queries =
        ["", "", "", "size=4", "box=none", "symbols=0123456789ABCDEF", "input=line", "input=json"];
    let shapes: Vec<_> = shapes().chain([Shape::CLASSIC; 6]).chain(Shape::with_side(16)).collect();
    for _ in 0..6000 {
        let (shape, format) =
            (*shapes.choose(&mut rng).unwrap(), *Format::VARIANTS.choose(&mut rng).unwrap());
        let cases: Vec<_> =
            (0..rng.random_range(1..3)).map(|_| random_case(shape, &mut rng)).collect();
        let mut body = written(format, &cases, &options("")).unwrap_or_else(|_| bare("").into());
        (0..rng.random_range(1..6)).for_each(|_| mutate(&mut body, &mut rng));
        let options = options(queries.choose(&mut rng).unwrap());
        for case in collect(Document::open(&body, &options, &quota())).unwrap_or_default() {
            assert!(
                case.answer.is_none_or(|answer| case
                    .grid
                    .is_ok_and(|grid| grid.shape() == answer.shape()))
            );
        }
    }
}

#[test]
fn limits_and_the_budget_stop_every_reader() {
    let cases = vec![Case::new(grid(SAMPLE)); 3000];
    for format in
        [Format::Judge, Format::Line, Format::Grid, Format::Json, Format::Csv, Format::OpenSudoku]
    {
        let body = written(format, &cases, &options("")).unwrap();
        let open = |bytes, cases, budget| {
            Document::open(
                &body,
                &options(""),
                &Quota::new(ReadLimits { bytes, cases }, budget, &Unmetered),
            )
        };
        let kind = |document: Result<Document, ReadError>| document.err().map(|error| error.kind);
        assert_eq!(
            kind(open(body.len(), 2999, Budget::unlimited())),
            Some(ReadErrorKind::TooLarge)
        );
        assert_eq!(
            kind(open(body.len() - 1, 3000, Budget::unlimited())),
            Some(ReadErrorKind::TooLarge)
        );
        assert_eq!(kind(open(body.len(), 3000, Budget::of_steps(1))), Some(ReadErrorKind::Timeout));

        let (document, mut seen) = (open(body.len(), 3000, Budget::unlimited()).unwrap(), 0);
        let flow = document.for_each(|_| {
            seen += 1;
            if seen < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(flow.is_break());
        assert_eq!((seen, document.is_json()), (500, format == Format::Json));
        assert_eq!(collect(Ok(document)).map(|cases| cases.len()), Ok(3000));
    }
}
