use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid};
use givens_core::language::Language;
use strum::VariantArray;

use super::reader::{Letter, Page, read};
use super::{figure, labelled, unanswered};
use crate::font::CAP_HEIGHT;
use crate::interior::Page as Planned;
use crate::{Book, Figure, Interior, MAX_PUZZLES, PageSize, PerPage, RenderError};

/// A book of grids alone, whose first page is a puzzle's.
pub(super) const BOOK: Book = Book {
    page: PageSize::A4,
    per_page: None,
    title: None,
    subtitle: None,
    author: None,
    imprint: None,
    copyright: None,
    isbn: None,
    omits_title: true,
    has_contents: false,
    has_rules: false,
    pages_before: 0,
    sections: Vec::new(),
    large_print: false,
    language: Language::English,
    symbols: None,
};

const SIX_BY_NINE: PageSize = PageSize::Inches(6.0, 9.0);

pub(super) fn pdf(
    figures: &[Figure],
    book: &Book,
    budget: &Budget,
) -> Result<Vec<u8>, RenderError> {
    crate::pdf(&Interior::new(figures, book)?, budget)
}

pub(super) fn pages(figures: &[Figure], book: &Book) -> Vec<Page> {
    read(&pdf(figures, book, &Budget::unlimited()).unwrap())
}

pub(super) fn refusal(figures: &[Figure], book: &Book) -> String {
    pdf(figures, book, &Budget::unlimited()).unwrap_err().to_string()
}

fn per_page(per_page: PerPage) -> Book {
    Book { per_page: Some(per_page), ..BOOK }
}

/// Left, top, right and bottom.
type Bounds = [f32; 4];

fn bounds(letter: &Letter) -> Bounds {
    [letter.left, letter.baseline - CAP_HEIGHT * letter.size, letter.right, letter.baseline]
}

fn rules(page: &Page) -> impl Iterator<Item = Bounds> {
    page.strokes.iter().flat_map(|(width, ends)| {
        ends.as_chunks().0.iter().map(move |&[(left, top), (right, bottom)]| {
            let (x, y) = if left == right { (width / 2.0, 0.0) } else { (0.0, width / 2.0) };
            [left - x, top - y, right + x, bottom + y]
        })
    })
}

fn overlap(a: &Bounds, b: &Bounds) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

/// Sizes, widths and margins are a printer's, and no text touches a rule or another text.
pub(super) fn assert_print_rules(pages: &[Page], gutter: f32, context: &str) {
    for (number, page) in (1..).zip(pages) {
        assert!(page.letters().all(|letter| letter.size >= 7.0), "{context}");
        assert!(page.strokes.iter().all(|&(width, _)| width >= 0.75), "{context}");
        let (left, right) = if number % 2 == 1 { (gutter, 0.25) } else { (0.25, gutter) };
        let span = |text: &Vec<Letter>| {
            let [_, top, right, bottom] = bounds(&text[text.len() - 1]);
            [text[0].left, top, right, bottom]
        };
        let mut ink: Vec<Bounds> = rules(page).collect();
        for text in &page.texts {
            let clear = |letter| ink.iter().all(|other| !overlap(&bounds(letter), other));
            assert!(text.iter().all(clear), "{context}, page {number}: {text:?}");
            // The digits of a row come as two texts that interleave, so only words are kept whole.
            ink.extend(
                text.iter().any(|l| l.text.contains(char::is_lowercase)).then(|| span(text)),
            );
        }
        for [x0, y0, x1, y1] in ink.into_iter().chain(page.texts.iter().map(span)) {
            assert!(
                x0 >= left * 72.0 && x1 <= page.width - right * 72.0,
                "{context}, page {number}"
            );
            assert!(y0 >= 18.0 && y1 <= page.height - 18.0, "{context}, page {number}");
        }
    }
}

/// The only grid on a page, as its regular and its bold digits. Each must be centred in its cell.
fn digits(page: &Page, like: &Grid) -> [Grid; 2] {
    let [left, top, right, bottom] = rules(page)
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap();
    let half_frame = page.strokes[page.strokes.len() - 1].0 / 2.0;
    let (left, top, right) = (left + half_frame, top + half_frame, right - half_frame);
    let cell = (right - left) / f32::from(like.shape().side());
    let mut grids = [(); 2].map(|()| Grid::empty(like.shape()));
    for letter in page.letters().filter(|letter| (top..bottom).contains(&letter.baseline)) {
        let [x0, y0, x1, y1] = bounds(letter);
        let (column, row) = ((x0.midpoint(x1) - left) / cell, (y0.midpoint(y1) - top) / cell);
        assert!([column, row].iter().all(|at| (at.fract() - 0.5).abs() < 0.03), "{letter:?}");
        let digit = u8::from_str_radix(&letter.text, 26).unwrap();
        grids[usize::from(letter.bold)].set(Cell::new(row as u8, column as u8), digit);
    }
    grids
}

#[test]
fn every_form_of_book_keeps_the_print_rules() {
    let label = Some(format!("Sudoku 1: {}", "Wide words and many of them ".repeat(4)).into());
    let long = Figure { label, level: Some("Diabolical".into()), ..figure(6) };
    let mut figures = vec![long.clone(); 5];
    figures.push(Figure { label: long.label.clone(), level: long.level.clone(), ..figure(4) });
    for page in [PageSize::Letter, PageSize::A5] {
        for per_page in PerPage::VARIANTS.iter().copied().map(Some).chain([None]) {
            for large_print in [false, true] {
                let book = Book { page, per_page, large_print, ..BOOK };
                match pdf(&figures, &book, &Budget::unlimited()) {
                    Ok(bytes) => {
                        let pages = read(&bytes);
                        assert_print_rules(&pages, 0.375, &format!("{book:?}"));
                        pages.iter().for_each(assert_no_overhang);
                    }
                    Err(error) => assert!(
                        large_print && per_page.is_some_and(|n| n as usize > 2),
                        "{book:?}: {error}"
                    ),
                }
            }
        }
    }
}

/// Between the running head and the page number, each text lies within the width of a grid.
fn assert_no_overhang(page: &Page) {
    let Some([_, captions @ .., _]) = Some(&page.texts[..]) else { return };
    for text in captions {
        let (left, right) = (text[0].left + 0.1, text[text.len() - 1].right - 0.1);
        assert!(rules(page).any(|rule| rule[0] <= left && right <= rule[2]), "{text:?}");
    }
}

#[test]
fn pages_have_their_trim_size() {
    for (size, points) in [
        ("a4", "595 842"),
        ("a5", "420 595"),
        ("letter", "612 792"),
        ("5.5x8.5in", "396 612"),
        ("170x240mm", "482 680"),
    ] {
        let pages = pages(&[figure(4)], &Book { page: size.parse().unwrap(), ..BOOK });
        assert_eq!(format!("{:.0} {:.0}", pages[2].width, pages[2].height), points);
    }
}

#[test]
fn puzzle_and_answer_read_back_with_the_clues_bold_in_the_answer() {
    for side in [1, 4, 6, 7, 9, 12, 16, 25] {
        let figure = figure(side);
        let pages = pages(std::slice::from_ref(&figure), &Book { page: SIX_BY_NINE, ..BOOK });
        assert_print_rules(&pages, 0.375, &format!("side {side}"));
        let Figure { grid, solution, .. } = figure;
        assert_eq!(digits(&pages[0], &grid), [grid.clone(), Grid::empty(grid.shape())]);
        let mut others = solution.unwrap();
        grid.clues().for_each(|(cell, _)| others.set(cell, 0));
        assert_eq!(digits(&pages[2], &grid), [others, grid]);
    }
}

#[test]
fn box_lines_are_heavier() {
    let pages = pages(&[unanswered(6)], &BOOK);
    let [(light, _), (heavy, ends)] = &pages[0].strokes[..] else { panic!("two widths of rule") };
    let upright = ends.chunks(2).filter(|line| line[0].0 == line[1].0).count();
    assert!(*heavy > 2.0 * light);
    assert_eq!((upright, ends.len() / 2 - upright), (3, 4));
}

#[test]
fn a_page_has_its_running_head_captions_and_number() {
    let figures = [
        Figure { level: Some("Difícil".into()), ..labelled("Sen\u{303}or (Ω) \\ Я") },
        Figure { level: Some("Fácil".into()), ..labelled("Lunes") },
    ];
    let pages = pages(&figures, &Book { language: Language::Spanish, ..per_page(PerPage::One) });
    let lines: Vec<_> = pages.iter().map(Page::lines).collect();
    assert_eq!(lines.len(), 4);
    assert_eq!([&lines[0][..2], &lines[0][3..4]].concat(), ["Sudokus", "1", "Difícil"]);
    assert!(lines[0][2].ends_with("or (Ω) \\ Я"), "{}", lines[0][2]);
    assert_eq!(lines[1][..4], ["Sudokus", "2", "Lunes", "Fácil"]);
    assert_eq!(lines[2][..3], ["Soluciones", "1", &lines[0][2]]);
    assert!(lines[2].windows(2).any(|pair| pair == ["2", "Lunes"]));
    assert!((1..).zip(&lines[..3]).all(|(n, lines)| lines.last() == Some(&format!("{n}"))));
}

#[test]
fn large_print_is_at_least_18_points() {
    for (page, side) in [(SIX_BY_NINE, 9), (PageSize::A4, 9), (PageSize::Letter, 16)] {
        let pages = pages(
            &vec![figure(side); 5],
            &Book { page, large_print: true, omits_title: false, ..BOOK },
        );
        assert!(pages.iter().flat_map(Page::letters).all(|letter| letter.size >= 18.0));
    }
}

#[test]
fn faults_are_marked_in_black_on_the_puzzle_alone() {
    let pages =
        pages(&[Figure { faults: vec![Cell::new(0, 1), Cell::new(4, 4)], ..figure(9) }], &BOOK);
    let [(tint, squares), (black, triangles)] = &pages[0].fills[..] else { panic!("two fills") };
    assert!(*tint > 0.7 && *black == 0.0 && squares.len() == 8 && triangles.len() == 6);
    assert!(pages[2].fills.is_empty());
}

#[test]
fn the_gutter_grows_with_the_page_count() {
    let book = per_page(PerPage::One);
    let figures = vec![unanswered(1); 829];
    let inner = |pages: usize| Interior::new(&figures[..pages], &book).unwrap().area.left(1) / 72.0;
    let margins = [150, 151, 300, 301, 500, 501, 700, 701, 828].map(inner);
    assert_eq!(
        margins.map(|inner| inner - 0.25),
        [0.375, 0.5, 0.5, 0.625, 0.625, 0.75, 0.75, 0.875, 0.875]
    );
    assert!(refusal(&figures, &book).starts_with("the book needs 830 pages"));

    // A 9x9 grid fills the width of this page, so it shows where the margins are.
    let book = Book { page: SIX_BY_NINE, pages_before: 826, ..book };
    let pages = pages(&[9, 9].map(unanswered), &book);
    assert_print_rules(&pages, 0.875, "the thickest book");
}

#[test]
fn the_default_layout_follows_the_page_the_grids_and_the_thickness() {
    let counts = |figures: &[Figure], page| -> Vec<usize> {
        let book = Book { page, ..BOOK };
        let count = |page: &Planned| match page {
            Planned::Grids(page) => Some(page.entries.len()),
            _ => None,
        };
        Interior::new(figures, &book).unwrap().pages.iter().filter_map(count).collect()
    };
    assert_eq!(counts(&vec![figure(9); 13], PageSize::A4), [4, 4, 4, 1, 12, 1]);
    assert_eq!(counts(&vec![figure(9); 7], SIX_BY_NINE), [2, 2, 2, 1, 6, 1]);
    assert_eq!(counts(&[9, 9, 25, 9, 9, 9, 9].map(unanswered), PageSize::A4), [2, 1, 4]);
    assert_eq!(counts(&vec![unanswered(9); MAX_PUZZLES], PageSize::A4), [6; 828]);
}

#[test]
fn refusals_name_the_place_and_the_remedy() {
    assert_eq!(
        refusal(&[figure(9), figure(25)], &per_page(PerPage::Six)),
        "case 2: the digits of a 25x25 grid would be 6.6 pt with page=a4 and per_page=6, \
         but print needs 7 pt; lower per_page or choose a larger page"
    );
    let large = refusal(&[figure(25)], &Book { large_print: true, ..BOOK });
    assert!(
        large.ends_with("large print needs 18 pt; choose a larger page or do without large_print")
    );
    let hidden = format!("{}数", "long ".repeat(100));
    let missing = refusal(&[figure(9), labelled(&hidden)], &BOOK);
    assert!(missing.starts_with("the label of case 2 has '数' (U+6570)"), "{missing}");
    let control =
        refusal(&[figure(9)], &Book { title: Some("a\u{7}".into()), omits_title: false, ..BOOK });
    assert!(control.starts_with(r"the title has '\u{7}' (U+0007)"), "{control}");
    let symbols = |text: &str| Book { symbols: Some(text.chars().collect()), ..BOOK };
    assert!(refusal(&[figure(4), figure(6)], &symbols("abcd")).starts_with("case 2 has 6 digits"));
    for unseen in ["abc ", "abc\u{200b}", "abc\u{301}", "abc😀"] {
        assert!(refusal(&[figure(4)], &symbols(unseen)).starts_with("symbols has"), "{unseen}");
    }
}

#[test]
fn wide_symbols_stay_inside_their_cells() {
    let book = Book { symbols: Some("WЖ‱Æ".chars().collect()), ..BOOK };
    let pages = pages(&[figure(4)], &book);
    assert_print_rules(&pages, 0.375, "wide symbols");
    assert_eq!(pages[2].letters().filter(|letter| letter.text == "Ж").count(), 4);
}

#[test]
fn the_same_request_gives_the_same_bytes_unless_time_runs_out() {
    let (figures, budget) = ([labelled("Sunday"), figure(16)], Budget::unlimited());
    assert_eq!(pdf(&figures, &BOOK, &budget).unwrap(), pdf(&figures, &BOOK, &budget).unwrap());
    budget.cancel();
    assert_eq!(pdf(&figures, &BOOK, &budget), Err(Timeout.into()));
}

#[test]
fn the_last_grid_before_a_large_one_keeps_the_size_of_the_others() {
    let figures = [9, 9, 9, 16].map(unanswered);
    let pages = pages(&figures, &Book { page: "6x9".parse().unwrap(), ..BOOK });
    let width = |page: &Page| rules(page).map(|rule| rule[2] - rule[0]).fold(0.0, f32::max);
    let widths = Vec::from_iter(pages.iter().map(width).filter(|&width| width > 100.0));
    assert!(widths.len() == 3 && widths[0] == widths[1] && widths[1] < widths[2], "{widths:?}");
}
