//! Titles whose glyphs do not say what they stand for.

use super::*;

#[test]
fn a_title_in_a_bitmap_font_is_spelt_by_its_shapes() {
    let reply = Server::start().json("/validate", input("print/type3-title.pdf"));
    assert_eq!(
        (&column(&reply, "id")[0], faults(&reply)),
        (&"Puzzle 1 (Easy)".into(), vec!["label".into()])
    );
}

/// The pages of our own book, set in a font of which there is no template and turned into outlines.
#[test]
#[ignore = "needs poppler"]
fn titles_in_outlines_keep_their_words_and_numbers() {
    let (server, folder) = (Server::start(), folder("outlines"));
    let lines: String = server.puzzles(24).iter().map(|[grid, _]| format!("{grid}\n")).collect();
    let book = server.post("/render?format=pdf&per_page=6&grades=true", lines).bytes;
    std::fs::write(folder.join("book.pdf"), &book).unwrap();
    let titles = |file: Vec<u8>| {
        let reply = server.json("/validate", file);
        let results = reply["results"].as_array().unwrap().iter();
        Vec::from_iter(results.map(|result| [result["id"].clone(), result["level"].clone()]))
    };
    let outlined = ["3", "4", "5", "6"].into_iter().flat_map(|page| {
        let mut cairo = std::process::Command::new("pdftocairo");
        cairo.current_dir(&folder).args(["-svg", "-f", page, "-l", page, "book.pdf"]);
        assert!(cairo.status().expect("poppler is installed").success());
        titles(std::fs::read(folder.join("book.svg")).unwrap())
    });
    let typed = titles(book);
    assert!(typed[23][0].as_str().unwrap().contains("24"), "{typed:?}");
    assert_eq!(outlined.collect::<Vec<_>>(), typed);
}
