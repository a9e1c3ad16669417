//! Our own files with a bit flipped or some bytes cut out. None may lose or change a puzzle unnoticed.

use std::path::Path;
use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pdf::*;
use super::*;

/// Files of more than one puzzle, since a file with none is refused anyway, and a JPEG.
fn originals(server: &Server) -> Vec<(&'static str, Vec<u8>)> {
    let puzzles = server.puzzles(3);
    let lines: String = puzzles.iter().map(|[grid, _]| format!("{grid}\n")).collect();
    let book = server.post("/render?format=pdf&per_page=1", lines).bytes;
    let mut unpacked = lopdf::Document::load_mem(&book).unwrap();
    let mut plain = Vec::new();
    unpacked.decompress();
    unpacked.save_to(&mut plain).unwrap();

    let first = at(100, 500, &titled("Puzzle 1", &puzzles[0][0]));
    let with_picture = |picture| {
        let second = text(100, 310, 11, "Puzzle 2") + "200 0 0 200 100 100 cm /X Do";
        Pdf { objects: vec![picture], ..Pdf::of(&[&first, &second]) }.bytes()
    };
    let jpeg = input("grid.jpg");
    let entries = "/Subtype/Image/Width 300/Height 300/BitsPerComponent 8/ColorSpace/DeviceRGB/Filter/DCTDecode";
    let svg = |at: usize| {
        let own = server.text("/render?format=svg", puzzles[at][0].clone());
        format!("<g transform='translate({} 20)'>{own}</g>", 20 + 800 * at)
    };
    let both = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1600' height='760'>{}{}</svg>",
        svg(0),
        svg(1)
    );
    vec![
        ("book.pdf", book),
        ("plain.pdf", plain),
        ("jpeg.pdf", with_picture(stream(entries, &jpeg))),
        (
            "packed.pdf",
            with_picture(samples::predicted("/ColorSpace/DeviceGray", &samples::tones(server))),
        ),
        ("grid.jpg", jpeg),
        ("grids.svg", both.into()),
    ]
}

/// The grids of a file, if all are read and unique.
fn passing_grids(server: &Server, file: &[u8]) -> Option<Value> {
    let reply = server.post("/validate?format=json&profile=sound", file.to_vec());
    assert!([200, 422].contains(&reply.status), "{}", reply.text());
    let reply = (reply.status == 200).then(|| reply.json())?;
    faults(&reply).iter().all(String::is_empty).then(|| column(&reply, "grid"))
}

/// Damages each original so many times, and gives `suspect` each copy that passes with other grids:
/// what was done to it, its name, the original with the copy, and whether a puzzle is lost.
fn damage(count: usize, mut suspect: impl FnMut(&str, &str, [&[u8]; 2], bool)) {
    let server = Server::start();
    for (name, original) in originals(&server) {
        let (mut rng, mut noticed) = (ChaCha8Rng::seed_from_u64(1), 0);
        let grids = passing_grids(&server, &original).expect(name);
        for _ in 0..count {
            let (mut copy, at) = (original.clone(), rng.random_range(0..original.len()));
            let around =
                original[at.saturating_sub(20)..original.len().min(at + 20)].escape_ascii();
            let harm = if rng.random_ratio(3, 4) {
                copy[at] ^= 1 << rng.random_range(0..8);
                format!("{name}: byte {at} became {}, in {around}", copy[at])
            } else {
                let cut = copy.drain(at..original.len().min(at + (1 << rng.random_range(0..11))));
                format!("{name}: {} bytes cut at {at}, in {around}", cut.len())
            };
            match passing_grids(&server, &copy) {
                Some(found) if found != grids => {
                    let count = |grids: &Value| grids.as_array().unwrap().len();
                    suspect(&harm, name, [&original, &copy], count(&found) < count(&grids));
                }
                found => noticed += usize::from(found.is_none()),
            }
        }
        assert!(noticed > count / 10, "{name}: the damage misses what matters");
    }
}

/// A byte can move a grid off its page and break no syntax, but none of these few does.
#[test]
fn no_damaged_file_passes_with_other_puzzles() {
    damage(25, |harm, _, _, _| panic!("{harm}"));
}

/// What a renderer says of a file, and the tones of all its pages.
fn rendered(program: &str, file: &Path) -> (String, Vec<u8>) {
    let arguments: &[&str] = match program {
        "mutool" => &["draw", "-q", "-r", "50", "-F", "pgm", "-o", "-"],
        _ => &["-r", "50", "-gray"],
    };
    let output = Command::new(program).args(arguments).arg(file).output();
    let output = output.unwrap_or_else(|error| panic!("{program} is needed: {error}"));
    (String::from_utf8_lossy(&output.stderr).into_owned(), output.stdout)
}

#[test]
#[ignore = "needs MuPDF and poppler"]
fn a_damaged_file_passes_with_other_puzzles_only_if_other_renderers_show_them_too() {
    let folder = folder("flipped");
    let programs = ["mutool", "pdftoppm"];
    let render = |program: &str, name: &str, bytes: &[u8]| {
        std::fs::write(folder.join(name), bytes).unwrap();
        rendered(program, &folder.join(name))
    };
    for program in programs {
        let (_, tones) = render(program, "good.pdf", &Pdf::of(&[&grid(GOOD)]).bytes());
        assert!(tones.starts_with(b"P5"), "{program} draws nothing");
    }
    let count = std::env::var("GIVENS_FLIPS").map_or(300, |count| count.parse().unwrap());
    let mut missed = Vec::new();
    damage(count, |harm, name, files, is_lost| {
        for program in &programs[..if name.ends_with(".pdf") { 2 } else { 1 }] {
            let [(usual_words, before), (words, after)] =
                files.map(|bytes| render(program, name, bytes));
            // A whole puzzle is more than a twentieth of the ink of these files.
            let changed = before.iter().zip(&after).filter(|(a, b)| a.abs_diff(**b) > 64).count();
            let ink = before.iter().filter(|&&tone| tone < 128).count();
            let least = if is_lost { ink / 20 } else { 1 };
            if words != usual_words || before.len() == after.len() && changed < least {
                missed
                    .push(format!("{harm}: {program} changes {changed} of {ink} pixels. {words}"));
            }
        }
    });
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}
