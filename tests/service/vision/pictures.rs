//! Grids in pixels, in files of their own and in documents.

use std::io::{Cursor, Write};

use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::pdf::{Pdf, at, stream};
use super::*;

const SIDE: usize = 270;

/// The grey pixels of our own picture of `cells`.
fn pixels(server: &Server, cells: &str) -> Vec<u8> {
    let file = server.post(&format!("/render?format=png&pixels={SIDE}"), cells.to_owned()).bytes;
    let mut pixels = vec![0; SIDE * SIDE];
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    pixels
}

fn png(pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let side = pixels.len().isqrt() as u32;
    let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
    writer.write_image_data(pixels).and_then(|()| writer.finish()).unwrap();
    file
}

#[test]
fn a_picture_may_be_pale_dark_turned_compressed_or_pasted() {
    let server = Server::start();
    let plain = pixels(&server, GOOD);
    let toned = |tone: fn(u8) -> u8| png(&plain.iter().copied().map(tone).collect::<Vec<_>>());
    let turned: Vec<u8> =
        (0..plain.len()).map(|at| plain[(SIDE - 1 - at % SIDE) * SIDE + at / SIDE]).collect();
    let entries = format!(
        "/Subtype/Image/Width {SIDE}/Height {SIDE}/ColorSpace/DeviceGray/BitsPerComponent 8"
    );
    let objects = vec![stream(&entries, &plain)];
    let pasted = Pdf { objects, ..Pdf::of(&[&at(99, 99, "200 0 0 200 0 0 cm /X Do")]) };
    let files = [
        toned(|tone| 204 + tone / 5),
        toned(|tone| !tone),
        png(&turned),
        input("grid.jpg"),
        pasted.bytes(),
    ];
    for (index, file) in files.into_iter().enumerate() {
        assert_eq!(readings(&server, "", file), [GOOD], "file {index}");
    }
}

#[test]
fn a_cell_with_any_ink_is_no_blank() {
    let server = Server::start();
    for (size, tone) in [(3, 0), (12, 0), (12, 235)] {
        let mut blotted = pixels(&server, GOOD);
        (10..10 + size).for_each(|y| blotted[y * SIDE + 10..][..size].fill(tone));
        server.post("/validate", png(&blotted)).assert_problem(422, &["r1c1 holds"]);
    }
}

/// `flat` as a camera sees it that is turned by `angle` and leans over it, in dim and uneven light.
fn photograph(flat: &[u8], angle: f64) -> Vec<u8> {
    const WIDE: usize = 2 * SIDE;
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let on_sheet = |x: f64, y: f64| {
        let [x, y] = [x, y].map(|at| at - WIDE as f64 / 2.0);
        let depth = 1.25 + y / 1500.0;
        let (sin, cos) = angle.sin_cos();
        let [x, y] =
            [x * cos + y * sin, y * cos - x * sin].map(|at| at / depth + SIDE as f64 / 2.0);
        let is_on = [x, y].iter().all(|at| (0.0..SIDE as f64).contains(at));
        if is_on { f64::from(flat[y as usize * SIDE + x as usize]) } else { 255.0 }
    };
    let pixel = |at: usize| {
        let (x, y) = ((at % WIDE) as f64, (at / WIDE) as f64);
        let samples =
            (0..9).map(|at| on_sheet(x + f64::from(at % 3) * 0.6, y + f64::from(at / 3) * 0.6));
        (samples.sum::<f64>() / 20.0 + y / 6.0) as u8 + rng.random_range(0..14)
    };
    png(&(0..WIDE * WIDE).map(pixel).collect::<Vec<_>>())
}

#[test]
fn a_photograph_is_read_at_any_angle() {
    let server = Server::start();
    let flat = pixels(&server, GOOD);
    for degrees in [0.0, 7.0, -30.0, 45.0, 100.0, 185.0, 260.0_f64] {
        let file = photograph(&flat, degrees.to_radians());
        assert_eq!(readings(&server, "", file), [GOOD], "{degrees}");
    }
    let bare = photograph(&[255; SIDE * SIDE], 0.0);
    server.post("/validate", bare).assert_problem(422, &["no whole grid", "photograph"]);
}

#[test]
fn the_puzzle_on_the_back_of_the_page_is_not_read() {
    let server = Server::start();
    let (front, back) = (pixels(&server, GOOD), pixels(&server, SOLUTION));
    let behind = |at: usize| !back[at / SIDE * SIDE + SIDE - 1 - at % SIDE] / 8;
    let both = Vec::from_iter((0..SIDE * SIDE).map(|at| front[at].saturating_sub(behind(at))));
    assert_eq!(readings(&server, "", png(&both)), [GOOD]);
    assert_eq!(readings(&server, "", photograph(&both, 0.1)), [GOOD]);
}

#[test]
fn a_misprint_in_a_picture_is_not_corrected() {
    let server = Server::start();
    let clashing = GOOD.replacen('5', "9", 1);
    let file = photograph(&pixels(&server, &clashing), 0.2);
    assert_eq!(readings(&server, "", file), [clashing]);
}

#[test]
fn a_grid_that_has_lost_its_thin_lines_is_read_by_its_boxes() {
    let server = Server::start();
    let (mut faded, lines) = (pixels(&server, GOOD), pixels(&server, &format!("{}1", &EMPTY[1..])));
    let heavy = |at: usize| (at + 6) % (SIDE / 3) < 12;
    for (at, tone) in faded.iter_mut().enumerate() {
        if lines[at] < 255 && !heavy(at % SIDE) && !heavy(at / SIDE) {
            *tone = 255;
        }
    }
    assert_eq!(readings(&server, "", png(&faded)), [GOOD]);
}

#[test]
fn every_format_of_picture_is_read() {
    let server = Server::start();
    for name in ["grid.gif", "grid.webp", "cmyk.tif"] {
        assert_eq!(readings(&server, "", input(&format!("print/{name}"))), [GOOD], "{name}");
    }
    let reply = server.json("/validate", input("print/two-pages-fax.tif"));
    assert_eq!(
        [column(&reply, "page"), column(&reply, "grid")],
        [json!([1, 2]), json!([GOOD, GOOD])]
    );
}

#[test]
fn grain_highlights_and_pencil_marks_are_no_rules() {
    let server = Server::start();
    for name in [
        "jpeg-ringing.jpg",
        "dithered-rules.png",
        "thresholded-scan.png",
        "one-cell-highlighted.png",
        "cursor-frame.png",
        "pencil-marks.png",
        "prize-circles.pdf",
    ] {
        assert_eq!(server.text("/validate", input(&format!("print/{name}"))), "SI\n", "{name}");
    }
    assert_eq!(server.text("/validate", input("print/tilted-grid.pdf")), "SI\n".repeat(5));
}

#[test]
fn a_highlight_may_be_a_rule_where_the_puzzle_needs_one() {
    let server = Server::start();
    let highlighted = |cells: &str| {
        let mut picture = pixels(&server, cells);
        (33..58).for_each(|y| {
            picture[y * SIDE + 63..][..25].iter_mut().for_each(|tone| *tone = (*tone).min(200))
        });
        png(&picture)
    };
    assert_eq!(server.text("/validate", highlighted(GOOD)), "SI\n");
    let open = format!("{}{}", &GOOD[..40], &EMPTY[40..]);
    let reply = server.post("/validate?format=json", highlighted(&open));
    assert!(
        reply.text().contains("unsupported") && reply.text().contains("shaded"),
        "{}",
        reply.text()
    );
}

#[test]
fn a_doubtful_cell_is_named_and_the_others_are_kept() {
    let result = Server::start().first("/validate?as_read=true", input("print/smudge.png"));
    let message = result["error"]["message"].as_str().unwrap();
    assert!(message.ends_with("r3c4 holds ink that is not clearly one digit"), "{message}");
    assert!(
        result["as_read"]["text"].as_str().unwrap().contains("\n. 9 . □ 7 1 . . 2\n"),
        "{result}"
    );
}

#[test]
fn a_picture_is_searched_again_under_another_crop() {
    let server = Server::start();
    let entries = format!(
        "/Subtype/Image/Width {SIDE}/Height {}/ColorSpace/DeviceGray/BitsPerComponent 8",
        2 * SIDE
    );
    let objects = vec![stream(&entries, &[pixels(&server, GOOD), vec![255; SIDE * SIDE]].concat())];
    let cropped = |foot: u32| format!("q 0 {foot} 400 380 re W n 360 0 0 720 20 50 cm /X Do Q\n");
    // Its blank half shows twice, and then the half with the grid.
    let file = Pdf { objects, ..Pdf::of(&[&[0, 0, 400].map(cropped).concat()]) };
    assert_eq!(readings(&server, "", file.bytes()), [GOOD]);
}

#[test]
fn the_pictures_of_a_word_file_get_their_titles_and_answers() {
    let server = Server::start();
    let pictures = [
        png(&pixels(&server, GOOD)),
        b"\x89PNG".into(),
        png(&pixels(&server, SOLUTION)),
        png(&[255; SIDE * SIDE]),
    ];
    let below = |title: &str, index: usize| {
        format!(
            "<w:p><w:r><w:t>{title}</w:t></w:r></w:p><w:p><w:r><a:blip r:embed='p{index}'/></w:r></w:p>"
        )
    };
    let table = format!(
        "<w:tbl><w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr></w:tbl>",
        below("Puzzle 1", 0),
        below("Puzzle 2", 1)
    );
    let body =
        format!("<w:body>{}{table}{}</w:body>", below("Our logo", 3), below("Solution 1", 2));
    let link =
        |index| format!("<Relationship Id='p{index}' Type='/image' Target='media/{index}.png'/>");
    let links = format!("<Relationships>{}</Relationships>", (0..4).map(link).collect::<String>());
    let texts = [("word/document.xml", body), ("word/_rels/document.xml.rels", links)];
    let media = pictures
        .into_iter()
        .enumerate()
        .map(|(index, file)| (format!("word/media/{index}.png"), file));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in media.chain(texts.map(|(name, text)| (name.into(), text.into()))) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let reply = server.json("/validate?profile=book", zip.finish().unwrap().into_inner());
    assert_eq!(faults(&reply), ["", "unreadable"]);
    assert_eq!(column(&reply, "id"), json!(["Puzzle 1", "Puzzle 2"]));
    assert!(reply["results"][0]["answer_at"]["line"].is_u64(), "{reply}");
    assert_eq!(reply["set_aside"], json!([{"what": "picture", "line": 2}]));
}
