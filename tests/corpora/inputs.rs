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

/// Each finding of a file of `inputs/book`, as the number or the words of its result and its rule.
fn findings_and_asides(server: &Server, name: &str) -> (Vec<String>, Vec<String>) {
    let reply = server.json("/validate?format=json", file(&format!("inputs/book/{name}")));
    let results = reply["results"].as_array().unwrap().iter().zip(super::support::faults(&reply));
    let named = results
        .filter(|(_, rules)| !rules.is_empty())
        .map(|(result, rules)| format!("{} {rules}", result["number"].as_str().unwrap_or("-")));
    let aside = reply["set_aside"].as_array().into_iter().flatten();
    (named.collect(), aside.map(|own| own["what"].as_str().unwrap().to_owned()).collect())
}

#[test]
fn a_sound_book_passes_with_its_examples_set_aside() {
    let server = Server::start();
    for (name, aside) in [
        ("sound.pdf", &["example"; 4][..]),
        ("sound.docx", &["example"; 4]),
        ("how-to-play.pdf", &["example"; 4]),
        ("worked-example.pdf", &["example"]),
        ("numberlink-beside.pdf", &["other_puzzle"]),
        ("news-9x9-crossword.pdf", &["other_puzzle", "other_puzzle", "earlier_answer"]),
        ("answer-under-score.pdf", &[]),
        ("level-from-cover.pdf", &[]),
    ] {
        let found = findings_and_asides(&server, name);
        assert!(found.0.is_empty() && found.1 == aside, "{name}: {found:?}");
    }
    let week = ["04-mon", "05-tue", "06-wed"].map(|day| format!("2027-01-{day}.pdf")).join(" ");
    let folder = std::path::Path::new(&std::env::var("GIVENS_DATA").unwrap())
        .join("inputs/book/week-yesterday");
    let (status, verdicts, _) = super::support::run(&folder, &format!("validate {week}"), "");
    assert_eq!((status, &*verdicts), (0, "SI\nSI\nSI\n"));
}

#[test]
fn each_fault_of_a_book_is_named_once() {
    let server = Server::start();
    let planted = "3 answer, 4 answer, 9 label, 12 repeat, 14 number, 17 pointer, 23 not_unique, \
                   27 missing, 31 missing, 46 number, 47 answer, 48 answer, 49 answer, 50 answer, \
                   51 answer, 52 answer, 59 number, - count";
    for (name, expected) in [
        ("faulty.pdf", planted),
        ("faulty.docx", &planted.replace("17 pointer, ", "")),
        (
            "numbers-pointers-count.pdf",
            "1 pointer, 2 pointer, 2 number pointer, 5 number pointer, - count",
        ),
        ("picture-not-placed.pdf", "3 missing"),
        ("empty-frame.pdf", "3 missing"),
        (
            "half-the-answers-missing.pdf",
            "5 missing_answer, 6 missing_answer, 7 missing_answer, 8 missing_answer",
        ),
        ("news-todays-solution.pdf", "4,524 answer"),
        ("fr-level.pdf", "2 label"),
        ("sections-swapped.pdf", "9 label"),
        ("no-box-lines.pdf", "1 boxes, 2 boxes"),
        ("labels-stranded.pdf", "4 number"),
    ] {
        assert_eq!(findings_and_asides(&server, name).0.join(", "), expected, "{name}");
    }
}
