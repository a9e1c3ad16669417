//! The order of a book's pages, and all that points from one page to another.

use givens_core::grid::Constraint;
use givens_core::language::Language;

use super::books::{BOOK, assert_print_rules, pages, refusal};
use super::reader::Page;
use super::{figure, labelled, unanswered};
use crate::{Book, Figure, Interior, Legend, PageSize, PerPage, Section};

fn whole_book() -> Book {
    let section =
        |name: &str, figures: &[usize]| Section { name: name.into(), figures: figures.into() };
    Book {
        per_page: Some(PerPage::Two),
        title: Some("Año <1>".into()),
        subtitle: Some("For rainy days".into()),
        author: Some("The Editors".into()),
        imprint: Some("Example Press".into()),
        isbn: "978-0-306-40615-7".parse().ok(),
        omits_title: false,
        has_contents: true,
        has_rules: true,
        sections: vec![section("Easy", &[1, 4]), section("Hard", &[0, 2, 3])],
        ..BOOK
    }
}

/// The texts of each page, without the digits of its grids or the dots of its leaders.
fn words(pages: &[Page]) -> Vec<Vec<String>> {
    let has_letters = |line: &String| line.contains(char::is_alphabetic);
    pages.iter().map(|page| page.lines().into_iter().filter(has_letters).collect()).collect()
}

fn heads(pages: &[Page]) -> Vec<String> {
    pages.iter().map(|page| page.lines().first().cloned().unwrap_or_default()).collect()
}

fn notes(figures: &[Figure], book: &Book) -> Vec<String> {
    Interior::new(figures, book).unwrap().notes().iter().map(ToString::to_string).collect()
}

#[test]
fn a_whole_book_has_its_parts_on_their_pages() {
    let pages = pages(&vec![figure(4); 5], &whole_book());
    let order = [
        "Año <1>",
        "Año <1>",
        "Contents",
        "How to play",
        "Easy",
        "",
        "Hard",
        "Hard",
        "Answers",
        "",
    ];
    assert_eq!(heads(&pages), order);
    assert_eq!(pages[0].lines()[1..], ["For rainy days", "The Editors", "Example Press"]);
    let notice = ["Copyright © The Editors", "All rights reserved.", "Published by Example Press"];
    assert_eq!(pages[1].lines()[1..], [&notice[..], &["ISBN 978-0-306-40615-7"]].concat());
    let contents: Vec<_> = pages[2].lines().into_iter().filter(|l| !l.starts_with('.')).collect();
    assert_eq!(
        contents[1..].join(" "),
        "How to play 4 Easy: nos. 1–2 5 Hard: nos. 3–5 7 Answers 9 3"
    );
    assert!(pages[3].lines().contains(&"Each row holds the digits 1 to 4, once each.".into()));
}

#[test]
fn front_matter_fits_any_page_in_any_type() {
    let long = Some("Words that go on and on ".repeat(12));
    for (size, large_print) in [("3x3", false), ("4x6", true), ("a5", true), ("11x8.5", false)] {
        let [title, subtitle, author, imprint] = [(); 4].map(|()| long.clone());
        let (page, per_page) = (size.parse().unwrap(), None);
        let book =
            Book { page, per_page, large_print, title, subtitle, author, imprint, ..whole_book() };
        let pages = pages(&vec![figure(4); 5], &book);
        assert_print_rules(&pages, 0.375, size);
        let opening = heads(&pages).iter().position(|head| head == "Easy").unwrap();
        let mut lines = pages.iter().flat_map(Page::lines).skip_while(|l| !l.starts_with("Easy:"));
        let listed = lines.find_map(|line| line.parse::<usize>().ok());
        assert_eq!((opening % 2, pages.len() % 2, listed), (0, 0, Some(opening + 1)), "{size}");
    }
}

#[test]
fn each_puzzle_names_the_page_of_its_answer() {
    let figures: Vec<_> = (101..115).map(|number| labelled(&format!("Puzzle {number}"))).collect();
    for pages_before in [0, 5] {
        let book = Book { page: PageSize::Inches(6.0, 9.0), pages_before, ..BOOK };
        let (words, mut found) = (words(&pages(&figures, &book)), 0);
        for pair in words.iter().flat_map(|page| page.windows(2)) {
            let Some(number) = pair[1].strip_prefix("Answer on page ") else { continue };
            let page = &words[number.parse::<usize>().unwrap() - pages_before - 1];
            assert!(page[0] == "Answers" && page.contains(&pair[0]), "{pair:?}");
            found += 1;
        }
        // After an odd number of pages, a blank one comes first.
        assert_eq!((found, words[0].is_empty()), (14, pages_before == 5));
        assert_eq!((pages_before + words.len()) % 2, 0);
    }
}

#[test]
fn a_caption_says_its_number_once() {
    let captions = |labels: &[&str]| {
        let figures = labels.iter().map(|&l| Figure { label: Some(l.into()), ..unanswered(4) });
        let figures: Vec<_> = figures.collect();
        let book = Book { per_page: Some(PerPage::One), ..BOOK };
        let pages = pages(&figures, &book);
        // The running head comes first, and four rows of digits and the page number last.
        let caption = |page: &Page| page.lines()[1..page.texts.len() - 5].join("|");
        (pages.iter().map(caption).collect::<Vec<_>>(), notes(&figures, &book).len() > 1)
    };
    let (kept, is_renumbered) = captions(&["Sudoku 9", "Sudoku 10 — Lunes"]);
    assert_eq!((kept, is_renumbered), (vec!["Sudoku 9".into(), "Sudoku 10|Lunes".into()], false));
    let (new, is_renumbered) = captions(&["Sudoku 9", "5 May"]);
    assert_eq!((new, is_renumbered), (vec!["Sudoku 1".into(), "2|5 May".into()], true));
    let (filled, is_renumbered) = captions(&["Sudoku 9", ""]);
    assert_eq!((filled, is_renumbered), (vec!["Sudoku 9".into(), "Sudoku 10".into()], false));
    for labels in [["No. 1", "", "No. 2", ""], ["No. 1", "No. 3", "No. 4", ""]] {
        let (added, is_renumbered) = captions(&labels);
        assert_eq!((added.join(", "), is_renumbered), ("No. 1, No. 2, No. 3, No. 4".into(), true));
    }
}

#[test]
fn how_to_play_covers_each_size_and_each_variant() {
    let variant = |json: &str| {
        let constraints: Vec<Constraint> = serde_json::from_str(json).unwrap();
        let grid = figure(9).grid.with_constraints(constraints).unwrap();
        Figure { legend: Legend::of(&grid, Language::English, &[]).unwrap(), grid, ..unanswered(9) }
    };
    let (x, both) =
        (variant(r#"[{"type":"x"}]"#), variant(r#"[{"type":"x"},{"type":"anti_king"}]"#));
    let figures = [x.clone(), both, unanswered(16), x];
    let text = pages(&figures, &Book { has_rules: true, ..BOOK })[0].lines().join(" ");
    for words in
        ["letters A to G", "box of 3×3", "diagonal. (Puzzles 1–2, 4)", "differ. (Puzzle 2)"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert!(!text.contains("exactly one solution"));
}

#[test]
fn how_to_play_says_only_what_holds_for_each_grid() {
    let book = Book { has_rules: true, symbols: Some("ABCDEFGHI".chars().collect()), ..BOOK };
    let text = |figures: &[Figure]| pages(figures, &book)[0].lines().join(" ");
    let answered = text(&[figure(9), figure(4)]);
    assert!(answered.contains("the symbols A, B, C, D, once each"), "{answered}");
    assert!(answered.contains("exactly one solution"), "{answered}");
    assert!(!text(&[figure(9), unanswered(4)]).contains("exactly one solution"));
}

#[test]
fn a_page_count_that_the_printer_refuses_is_noted() {
    let notes = |page: &str, pages: usize| {
        notes(
            &[unanswered(4)],
            &Book { page: page.parse().unwrap(), pages_before: pages - 2, ..BOOK },
        )
    };
    assert_eq!(notes("6x9", 22), ["the book has 22 pages, and Amazon's KDP takes at least 24"]);
    for (page, pages) in [("6x9", 24), ("6x9", 828), ("8.5x11", 590), ("a4", 780)] {
        assert_eq!(notes(page, pages), [""; 0]);
    }
    assert!(notes("8.5x11", 592)[0].ends_with("at most 590 for page=8.5x11"));
    assert!(notes("a4", 782)[0].ends_with("at most 780 for page=a4"));
}

#[test]
fn a_character_that_the_font_lacks_is_named_with_its_place() {
    let figures = vec![figure(4); 5];
    let book = Book { author: Some("数".into()), ..whole_book() };
    assert!(refusal(&figures, &book).starts_with("the author has '数'"));
    let mut book = whole_book();
    book.sections[0].name = "数".into();
    assert!(refusal(&figures, &book).starts_with("the level of case 2 has '数'"));
}
