//! The files that were made for Givens, and are too large to keep with its source.

use super::file;
use super::support::Server;

/// Their decoders must be optimised, or the page runs out of its processor time.
#[test]
fn pictures_in_print_colours_and_jpeg_2000_are_read_under_the_default_limits() {
    let server = Server::start();
    for name in ["cmyk-illustration", "jpeg2000", "cmyk-grid"] {
        assert_eq!(
            server.text("/validate", file(&format!("inputs/defaults/{name}.pdf"))),
            "SI\n",
            "{name}"
        );
    }
}

#[test]
fn a_cropped_picture_is_off_the_page_and_a_gif_is_read() {
    let server = Server::start();
    let of = |name: &str| {
        super::support::faults(&server.json("/validate", file(&format!("inputs/reader/{name}"))))
    };
    assert_eq!(of("word-crop.docx"), ["off_page"]);
    assert_eq!(of("word-gif.docx"), ["", "", ""]);
}

#[test]
fn a_jpeg_that_has_gained_a_block_is_refused() {
    let reply = Server::start().post("/validate", file("inputs/print/damaged.jpg"));
    reply.assert_problem(422, &["the JPEG is broken"]);
}

/// The parser cannot load the font of its captions, which is sound.
#[test]
fn no_sound_photograph_or_book_of_jpegs_is_taken_for_damaged() {
    let server = Server::with(&["--timeout", "600"], &[]);
    let mut names = Vec::from_iter(
        super::rows("pictures/truth.tsv", 1, 41).into_iter().map(|row| row[0].clone()),
    );
    names.dedup();
    for name in names {
        let reply = server.post("/validate?format=json", file(&format!("pictures/{name}")));
        assert!(
            !["is broken", "cannot be read:"].iter().any(|words| reply.text().contains(words)),
            "{name}"
        );
    }
}

#[test]
fn scans_and_photographs_of_pages_are_read() {
    let server = Server::start();
    let of = |query: &str, name: &str| {
        server.text(&format!("/validate?{query}"), file(&format!("inputs/print/{name}")))
    };
    assert_eq!(of("", "photograph.jpg"), "SI\n");
    assert_eq!(of("", "photo-page-dropped.pdf"), "SI\nSI\n");
    assert_eq!(of("profile=nikoli", "skewed-scan.pdf"), "SI\n".repeat(12));
}

#[test]
fn a_wrong_sum_is_named_and_its_answer_is_not_blamed() {
    let reply = Server::start().json("/validate", file("inputs/marks/wrong-sum.pdf"));
    let results = reply["results"].as_array().unwrap().iter();
    let messages = results.flat_map(|result| result["violations"].as_array().unwrap());
    assert_eq!(
        Vec::from_iter(messages.map(|violation| &violation["message"])),
        ["the cage at r4c1 is 17 and should be 16"]
    );
}
