//! Digits that are told by their shape, in files of their own and in documents.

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
    let mut writer = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32).write_header().unwrap();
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

#[test]
fn a_photograph_is_refused_by_name() {
    let server = Server::start();
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for ink in [pixels(&server, GOOD), vec![255; SIDE * SIDE]] {
        let lit =
            |(at, tone): (usize, u8)| tone / 2 + (at / SIDE / 3) as u8 + rng.random_range(0..14);
        let photograph: Vec<u8> = ink.into_iter().enumerate().map(lit).collect();
        server.post("/validate", png(&photograph)).assert_problem(422, &["a photograph"]);
    }
}

#[test]
fn the_text_of_an_svg_is_read() {
    let rule = |line: usize| {
        let (at, width) = (10 + line * 40, if line.is_multiple_of(3) { 3 } else { 1 });
        format!("<path d='M{at} 10v360M10 {at}h360' stroke='#000' stroke-width='{width}'/>")
    };
    let digit = |(index, symbol): (usize, char)| {
        let (x, y) = (30 + index % 9 * 40, 39 + index / 9 * 40);
        format!("<text x='{x}' y='{y}'>{symbol}</text>").replace('.', "")
    };
    let marks: String = (0..=9).map(rule).chain(GOOD.char_indices().map(digit)).collect();
    let style = "<style>text { font: 24px Futura; text-anchor: middle }</style>";
    let root = "svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 380 380'";
    let svg = format!("<?xml version='1.0'?>\n<!-- A grid -->\n<{root}>{style}{marks}</svg>");
    assert_eq!(readings(&Server::start(), "", svg), [GOOD]);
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
