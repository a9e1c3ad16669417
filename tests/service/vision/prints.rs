//! A page is read as it prints, or else its grid is an error that says why.

use super::pdf::*;
use super::*;

const LAYER: &str = "paper and screen differ: a layer";
const COMMENT: &str = "paper and screen differ: a comment";
const FIELD: &str = "paper and screen differ: a form field";
const OVERPRINT: &str = "set to overprint";
const COVERED: &str = "the grid is covered";
const CONTENTS: &str = "its contents are damaged";
const FONT: &str = "one of its fonts cannot be read";

/// Asserts that each case passes or, if words are given for it, has an error with them. A file of
/// nothing but errors is refused with the first.
#[track_caller]
pub(super) fn gives(server: &Server, name: &str, file: Vec<u8>, expected: &[&str]) {
    let reply = server.post("/validate?format=json&profile=nikoli", file);
    if !expected.contains(&"") {
        assert!(
            reply.status == 422 && reply.text().contains(expected[0]),
            "{name}: {}",
            reply.text()
        );
        return;
    }
    let (errors, passes) = (column(&reply.json(), "error"), column(&reply.json(), "valid"));
    let is_met = |(at, words): (usize, &&str)| match errors[at]["message"].as_str() {
        Some(message) => !words.is_empty() && message.contains(words),
        None => words.is_empty() && passes[at] == true,
    };
    let count = errors.as_array().unwrap().len();
    assert!(
        count == expected.len() && expected.iter().enumerate().all(is_met),
        "{name}: {}",
        reply.text()
    );
}

#[test]
fn the_files_on_which_paper_and_screen_differ_or_that_are_damaged() {
    let server = Server::start();
    let part = "only a part of a grid";
    for (name, expected) in [
        ("pdf-layer-non-printing-clues.pdf", &[LAYER][..]),
        ("pdf-layer-print-only-solution.pdf", &[LAYER]),
        ("pdf-annot-correction-not-printed.pdf", &[COMMENT]),
        ("pdf-annot-correction-comment-print-flag.pdf", &[COMMENT]),
        ("pdf-annot-freetext-no-appearance.pdf", &[COMMENT]),
        ("pdf-form-one-field-need-appearances.pdf", &[FIELD]),
        ("pdf-form-fields-need-appearances.pdf", &["", FIELD]),
        ("pdf-overprint-white-digits.pdf", &[OVERPRINT]),
        ("pdf-gradient-panel-covers-grid.pdf", &["", COVERED]),
        ("pdf-gradient-banner-covers-top-row.pdf", &[COVERED]),
        ("pdf-number-tiny-exponent.pdf", &[CONTENTS]),
        ("pdf-stray-parenthesis.pdf", &[CONTENTS]),
        ("pdf-flate-stream-cut-short.pdf", &[CONTENTS]),
        ("pdf-flate-stream-cut-in-digits.pdf", &[CONTENTS]),
        ("pdf-nested-form-lost.pdf", &[CONTENTS]),
        ("pdf-font-program-zeroed.pdf", &[FONT]),
        ("damaged-filter.pdf", &["", "", "", CONTENTS]),
        ("damaged-picture.pdf", &["one of its pictures is damaged", "", ""]),
        ("damaged-font.pdf", &["", FONT, "", ""]),
        ("damaged-stream.pdf", &["", "", CONTENTS, ""]),
        ("damaged.svg", &["the attribute `d` on line 5 is damaged"]),
        ("pdf-picture-in-32-columns-of-tiles.pdf", &["", ""]),
        ("split-by-page-break.pdf", &["", "", "", part].repeat(3)),
    ] {
        gives(&server, name, input(&format!("print/{name}")), expected);
    }
    for name in
        ["soft-mask-over-whole-grid", "predefined-cmap-footer", "layer-visibility-expression"]
    {
        let result = server.first("/validate", input(&format!("print/pdf-{name}.pdf")));
        let clues = result["grid"].as_str().unwrap().matches(char::is_numeric).count();
        assert_eq!((clues, &result["valid"]), (32, &true.into()), "{name}");
    }
}

/// A page with `under` and `over` round a sound grid, all drawn from its corner.
fn page(under: &str, over: &str) -> Pdf {
    Pdf::of(&[&at(100, 400, &format!("q {under} Q {} {over}", grid(GOOD)))])
}

fn blank_cell() -> usize {
    GOOD.find('.').unwrap()
}

/// A rectangle in the cell of the first clue.
fn patch() -> String {
    let (x, y) = corner(GOOD.find(char::is_numeric).unwrap());
    format!("{} {} 16 16 re", x + 2, y + 2)
}

#[test]
fn a_layer_matters_only_where_it_changes_a_grid() {
    let server = Server::start();
    let (stray, other) = (digit(blank_cell(), "5"), at(0, -300, &grid(&disguised(GOOD))));
    let (prints, views) =
        ("/Print<</PrintState/ON>>/View<</ViewState/OFF>>", "/Print<</PrintState/OFF>>");
    let neither = "/Print<</PrintState/OFF>>/View<</ViewState/OFF>>";
    let layered = |usage: &str, over: &str, drawing: &str| Pdf {
        objects: vec![
            stream("/Subtype/Form/BBox[-9 -400 595 842]/OC 6 0 R", drawing.as_bytes()),
            format!("<</Type/OCG/Name(L)/Usage<<{usage}>>>>").into(),
            "<</Type/OCMD/OCGs[5 0 R]>>".into(),
        ],
        catalogue: "/OCProperties<</OCGs[5 0 R]/D<</AS[<</Event/View/OCGs[5 0 R]>>]>>>>",
        resources: "/Properties<</L 5 0 R/Not<</Type/OCMD/VE[/Not 5 0 R]>>>>",
        ..page("", over)
    };
    for (usage, drawing, expected) in [
        (views, &stray, &[LAYER][..]),
        (prints, &stray, &[LAYER]),
        (views, &other, &["", LAYER]),
        (prints, &other, &["", LAYER]),
        (neither, &stray, &[""]),
        (views, &at(0, -90, &text(0, 0, 9, "Check this page")), &[""]),
        ("", &other, &["", ""]),
    ] {
        let marked = format!("/OC /L BDC {drawing} EMC");
        gives(&server, &marked, layered(usage, &marked, "").bytes(), expected);
        gives(&server, drawing, layered(usage, "/X Do", drawing).bytes(), expected);
    }
    gives(&server, "not", layered("", &format!("/OC /Not BDC {stray} EMC"), "").bytes(), &[""]);
}

#[test]
fn comments_and_fields_matter_only_on_a_grid() {
    let server = Server::start();
    let (x, y) = corner(blank_cell());
    let cell = format!("/Rect[{} {} {} {}]", x + 100, y + 400, x + 120, y + 420);
    let (five, whole) = (text(7, 6, 12, "5"), grid(&disguised(GOOD)));
    let far = "/Rect[100 100 280 280]";
    for (entries, place, drawing, expected) in [
        ("/Link", &*cell, "", &[""][..]),
        ("/Text/Contents(Fine)", far, "", &[""]),
        ("/FreeText/F 4/AP<</N 4 0 R>>", far, &five, &[""]),
        ("/FreeText/F 2/AP<</N 4 0 R>>", &cell, &five, &[""]),
        ("/Widget/FT/Tx/F 4/V()", &cell, "", &[""]),
        ("/Widget/FT/Tx/AP<</N 4 0 R>>", &cell, "", &[""]),
        ("/Ink/F 4", &cell, "", &[COMMENT]),
        ("/Stamp/F 36/AP<</N 4 0 R>>", &cell, &five, &[COMMENT]),
        ("/Stamp/F 4/AP<</N 4 0 R>>", far, &whole, &["", COMMENT]),
        ("/Widget/FT/Tx/V(5)/AP<</N 4 0 R>>", &cell, &five, &[FIELD]),
        ("/Widget/F 4/Parent<</FT/Tx/V<feff0035>>>", &cell, "", &[FIELD]),
        ("/Widget/FT/Btn/F 4/AP<</N 4 0 R>>", far, &whole, &["", ""]),
    ] {
        let side = if place == far { 180 } else { 20 };
        let frame = format!("/Subtype/Form/BBox[0 0 {side} {side}]");
        let objects = vec![
            stream(&frame, drawing.as_bytes()),
            format!("<</Subtype{entries}{place}>>").into(),
        ];
        gives(
            &server,
            entries,
            Pdf { objects, page: "/Annots[5 0 R]", ..page("", "") }.bytes(),
            expected,
        );
    }
}

#[test]
fn overprint_matters_only_where_light_ink_should_cover() {
    let server = Server::start();
    let resources = "/ExtGState<</On<</OP true/OPM 1>>/Off<</OP false>>/Plain<</OP true/OPM 0>>>>\
        /ColorSpace<</Spot[/Separation/Gold/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]>>";
    let (x, y) = corner(blank_cell());
    let erased =
        |ink: &str| format!("{} {ink} {} {} 16 16 re f", digit(blank_cell(), "5"), x + 2, y + 2);
    for (drawing, expected) in [
        (format!("/On gs 0 0 0 1 k 0 0 0 1 K {}", grid(GOOD)), ""),
        (format!("/On gs 0 0 .2 0 k 0 0 180 180 re f 0 0 0 1 k {}", grid(GOOD)), ""),
        (grid(GOOD) + &erased("/On gs /Off gs 0 0 0 0 k"), ""),
        (grid(GOOD) + &erased("/Plain gs 0 0 0 0 k"), ""),
        (grid(GOOD) + &erased("/On gs 1 1 1 rg"), ""),
        (grid(GOOD) + &erased("/On gs 0 0 0 0 k"), OVERPRINT),
        (grid(GOOD) + &erased("/Plain gs /Spot cs 0 scn"), OVERPRINT),
        ("0 0 180 180 re f /On gs 1 G 0 0 0 0 k /X Do".into(), OVERPRINT),
    ] {
        let file = Pdf {
            objects: vec![form(&grid(GOOD), 4)],
            resources,
            ..Pdf::of(&[&at(100, 400, &drawing)])
        };
        gives(&server, &drawing[drawing.len() - 40..], file.bytes(), &[expected]);
    }
}

#[test]
fn a_gradient_or_a_pattern_matters_only_over_digits() {
    let server = Server::start();
    let resources = "/Shading<</S 5 0 R>>/Pattern<</G<</PatternType 2/Shading 5 0 R>>/T 4 0 R>>\
        /ExtGState<</Pale<</ca .2>>>>";
    let gradient = "<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 0 842]\
        /Function<</FunctionType 2/Domain[0 1]/C0[.8]/C1[.95]/N 1>>>>";
    let tile =
        "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>";
    let patched = |pattern: &str| format!("/Pattern cs /{pattern} scn {} f", patch());
    for (under, over, expected) in [
        ("/S sh", String::new(), ""),
        ("", "0 190 180 30 re W n /S sh".into(), ""),
        ("", "/Pale gs /Pattern cs /G scn -9 -9 200 200 re f".into(), ""),
        ("", patched("G"), COVERED),
        ("", patched("T"), COVERED),
    ] {
        let objects = vec![stream(tile, b"1 g 0 0 4 4 re f"), gradient.into()];
        gives(
            &server,
            &over,
            Pdf { objects, resources, ..page(under, &over) }.bytes(),
            &[expected],
        );
    }
}

#[test]
fn a_soft_mask_shows_what_it_lets_through() {
    let server = Server::start();
    let masked = |resources, mask: &str| {
        let mask = stream(
            "/Subtype/Form/BBox[-9 -9 300 300]/Group<</S/Transparency/CS/DeviceGray>>",
            mask.as_bytes(),
        );
        Pdf {
            objects: vec![mask],
            resources,
            ..Pdf::of(&[&at(100, 400, &format!("/M gs {}", grid(GOOD)))])
        }
        .bytes()
    };
    let by_lightness = "/ExtGState<</M<</SMask<</S/Luminosity/G 4 0 R>>>>>>";
    let by_opacity = "/ExtGState<</M<</SMask<</S/Alpha/G 4 0 R>>>>>>";
    let (all, first) = ("-9 -9 200 200 re", GOOD.find(char::is_numeric).unwrap());
    let less_one = with_cell(GOOD, first, ".");
    assert_eq!(readings(&server, "", masked(by_opacity, &format!("{all} f"))), [GOOD]);
    assert_eq!(
        readings(&server, "", masked(by_opacity, &format!("{all} {} f*", patch()))),
        [&*less_one]
    );
    let holed = format!("1 g {all} f 0 g {} f", patch());
    assert_eq!(readings(&server, "", masked(by_lightness, &holed)), [less_one]);
    let (x, y) = corner(first);
    let halved = format!("1 g {all} f 0 g {} {} 16 8 re f", x + 2, y + 2);
    gives(&server, "half", masked(by_lightness, &halved), &["a mask hides a part of a digit"]);

    let svg = server.text("/render?format=svg", GOOD);
    let cover = "<mask id='m'><rect width='720' height='240' fill='#fff'/></mask>\
        <rect width='720' height='720' fill='#fff' mask='url(#m)'/></svg>";
    gives(&server, "SVG", svg.replace("</svg>", cover).into(), &[COVERED]);
}

#[test]
fn a_page_must_be_read_to_its_end_with_all_that_it_refers_to() {
    let server = Server::start();
    for (more, expected) in [
        ("BX 1 2 unknown EX", ""),
        ("BT /Lost 9 Tf ET % a comment without a line end", ""),
        ("unknown", CONTENTS),
        ("(open", CONTENTS),
        ("1 0 0 1 9 cm", CONTENTS),
        ("q 1 0 0 1 9 90cm Q", CONTENTS),
        ("BI /W 1/H 1/BPC 8/CS/G ID a EI q Q", ""),
        ("BT 1 2 3 Td ET", CONTENTS),
        ("/Lost Do", CONTENTS),
        ("/Lost gs", CONTENTS),
        ("/Lost sh", CONTENTS),
        ("BT /Lost 9 Tf (a) Tj ET", FONT),
    ] {
        let good = at(100, 400, &grid(GOOD));
        gives(&server, more, Pdf::of(&[&format!("{good}{more}")]).bytes(), &[expected]);
        let file = Pdf { objects: vec![form(more, 4)], ..Pdf::of(&[&format!("{good}/X Do")]) };
        gives(&server, more, file.bytes(), &[expected]);
    }
}

#[test]
fn a_packed_stream_must_end_and_match_its_checksum() {
    let server = Server::start();
    let packed = zlib(at(100, 400, &grid(GOOD)).as_bytes());
    let (body, checksum) = packed.split_at(packed.len() - 4);
    for (bytes, expected) in [
        (packed.clone(), ""),
        (body.to_vec(), ""),
        ([body, &[!checksum[0]], &checksum[1..]].concat(), CONTENTS),
        (body[..body.len() - 2].to_vec(), CONTENTS),
    ] {
        let in_hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let plain = stream("/Filter/FlateDecode", &bytes);
        for object in
            [plain, stream("/Filter[/ASCIIHexDecode/FlateDecode]", (in_hex + ">").as_bytes())]
        {
            let file = Pdf { objects: vec![object], page: "/Contents 4 0 R", ..Pdf::of(&[""]) };
            gives(&server, &bytes.len().to_string(), file.bytes(), &[expected]);
        }
    }
}

#[test]
fn a_grid_that_is_trimmed_away_whole_is_off_the_page() {
    let drawing = at(100, 500, &grid(GOOD)) + &at(100, 50, &grid(GOOD));
    let file = Pdf { page: "/TrimBox[20 400 575 822]", ..Pdf::of(&[&drawing]) };
    assert_eq!(
        faults(&Server::start().json("/validate?profile=nikoli", file.bytes())),
        ["", "off_page"]
    );
}

#[test]
fn a_grid_that_a_page_break_splits_is_one_error_wherever_the_break_falls() {
    let server = Server::start();
    let piece = |cells: &str, has_boxes: bool, first_row: usize| {
        let rows = cells.len() / 9;
        let width = |line: usize| if has_boxes && line.is_multiple_of(3) { 2.0 } else { 0.5 };
        let foot = ((9 - rows) * CELL) as f64;
        let down =
            (0..=9).map(|line| stroked([(line * CELL) as f64, foot, width(line), 180.0 - foot]));
        let across = (0..=rows)
            .map(|line| stroked([0.0, (180 - line * CELL) as f64, 180.0, width(first_row + line)]));
        down.chain(across).collect::<String>() + &digits(cells)
    };
    for (rows, has_boxes) in (1..9).flat_map(|rows| [(rows, false), (rows, true)]) {
        let (upper, lower) = GOOD.split_at(9 * rows);
        let first =
            at(100, 500, &grid(&disguised(GOOD))) + &at(100, 50, &piece(upper, has_boxes, 0));
        let file = Pdf::of(&[&first, &at(100, 600, &piece(lower, has_boxes, rows))]);
        let found = faults(&server.json("/validate", file.bytes()));
        assert_eq!(found, ["", "unreadable"], "{rows} rows, boxes: {has_boxes}");
    }
    let tally = at(100, 50, &piece(&"MTWTFSS..".repeat(5), false, 0));
    gives(&server, "a table", Pdf::of(&[&(at(100, 500, &grid(GOOD)) + &tally)]).bytes(), &[""]);
}
