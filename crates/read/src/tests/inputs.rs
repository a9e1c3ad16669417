//! The files of `tests/inputs` that are text, sheets or documents. Those in `libreoffice/` are
//! their namesakes as LibreOffice 7.4 saves them.

use givens_core::budget::Budget;
use givens_core::message::{Voice, Words};

use super::ReadErrorKind::Unusable;
use super::*;

const PUZZLE: &str =
    "8.....6...2...3...14...59.7.589..32....5.2....36..457.5.97...13...3...5...4.....8";

pub(super) fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

/// The one solution of a case.
#[track_caller]
pub(super) fn solution(case: &Case) -> Grid {
    let solved =
        givens_core::solve::solve(case.grid.as_ref().unwrap(), 2, &Budget::unlimited()).unwrap();
    assert_eq!(solved.count, 1, "{case:?}");
    solved.first.unwrap()
}

fn is_symmetric(grid: &Grid) -> bool {
    grid.digits().iter().zip(grid.digits().iter().rev()).all(|(a, b)| (*a == 0) == (*b == 0))
}

#[test]
fn one_puzzle_is_found_in_whatever_surrounds_it() {
    for name in [
        "table.html",
        "html-pre.html",
        "grid.ods",
        "box-side-header.txt",
        "note-after-last-row.txt",
        "markdown-hard-breaks.md",
        "minizinc.dzn",
        "c-braces.txt",
        "c-first-row-on-declaration.txt",
        "frame-with-side-text.txt",
    ] {
        holds(input(name), &[PUZZLE]);
    }
    for name in [
        "x-sheet-elsewhere.xlsx",
        "x-workbook2.xlsx",
        "tex-nospace.tex",
        "sdk-lower.sdk",
        "csv-header-line-break.csv",
        "libreoffice/x-formula-uncached.ods",
        "libreoffice/x-formula-uncached.xls",
        "libreoffice/x-formula-uncached.fods",
    ] {
        holds(input(name), &[SAMPLE]);
    }
    assert_eq!(answer(input("csv-header-line-break.csv")), Some(format!("84{}", &SOLUTION[2..])));
    assert_eq!(cases(input("judge-zero-cases.txt")), []);
}

#[test]
fn the_grids_of_a_sheet_are_found_whatever_their_gap() {
    let ten = cases(input("sheet-10-grids.csv"));
    let grids = |cases: &[Case]| cases.iter().map(|case| case.grid.clone()).collect::<Vec<_>>();
    assert!(
        ten.len() == 10
            && ten
                .iter()
                .all(|case| solution(case).is_full() && is_symmetric(case.grid.as_ref().unwrap()))
    );
    assert_eq!(grids(&cases(input("sheet-10-grids.xlsx"))), grids(&ten));
    assert_eq!(grids(&cases(input("sheet-4-grids-gap3.csv"))), grids(&ten[..4]));
    let (sound, faulty): (Vec<_>, Vec<_>) = cases(input("sheet-20-one-row-deleted.csv"))
        .into_iter()
        .partition(|case| case.grid.is_ok());
    assert_eq!((sound.len(), faulty.len(), faulty[0].line), (19, 1, Some(121)));
    assert!(
        sound
            .iter()
            .all(|case| solution(case).is_full() && is_symmetric(case.grid.as_ref().unwrap()))
    );
}

#[test]
fn titles_are_ids() {
    for (name, expected) in [
        ("title-with-comma.txt", &["Sudoku, easy"][..]),
        ("titles-with-comma-lines.txt", &["Sudoku, easy", "Tuesday"]),
        ("sdk-lower.sdk", &["easy one"]),
        ("side-text.txt", &["Puzzle 1", "Puzzle 2"]),
        ("answer-on-next-line.txt", &["One", "Two"]),
    ] {
        assert_eq!(ids(input(name)), expected);
        assert!(cases(input(name)).iter().all(|case| solution(case).is_full()));
    }
    let side_by_side = cases(input("side-2up.xlsx"));
    assert!(
        side_by_side.len() == 6
            && side_by_side
                .iter()
                .zip(cases(input("two-tables.xlsx")))
                .all(|(case, listed)| case.grid == listed.grid)
    );
    assert_eq!(side_by_side[1].id.as_deref(), Some("Sudoku 2 — Difícil"));
}

#[test]
fn each_puzzle_has_its_answer() {
    let answers = |cases: &[Case]| cases.iter().map(|case| case.answer.clone()).collect::<Vec<_>>();
    let listed = cases(input("two-tables.xlsx"));
    for (name, count) in [
        ("answer-on-next-line.txt", 2),
        ("inline-es.txt", 2),
        ("side-answer.xlsx", 16),
        ("two-tables.xlsx", 16),
        ("libreoffice/side-answer.ods", 16),
        ("libreoffice/two-tables.ods", 16),
        ("libreoffice/two-tables.xls", 16),
    ] {
        let cases = cases(input(name));
        assert_eq!(cases.len(), count, "{name}");
        // The books of sixteen have a few wrong answers.
        let agrees = |case: &&Case| {
            let (puzzle, key) = (case.grid.as_ref().unwrap(), case.answer.as_ref().unwrap());
            key.is_full() && puzzle.clues().all(|(cell, digit)| key.get(cell) == digit)
        };
        assert!(cases.iter().filter(agrees).count() >= count - count / 4, "{name}");
        assert!(count == 2 || answers(&cases) == answers(&listed), "{name}");
        assert!(count == 2 || cases[1].details().level.as_deref() == Some("Difícil"), "{name}");
    }
    let [first, second] = &cases(input("swapped-answers.txt"))[..] else { panic!("two cases") };
    assert_eq!(
        (first.answer.as_deref(), second.answer.as_deref()),
        (Some(&solution(second)), Some(&solution(first)))
    );
}

#[test]
fn a_book_reads_alike_in_every_container() {
    let book = cases(input("book.txt"));
    let is_right = |index: usize| book[index].answer.as_deref() == Some(&solution(&book[index]));
    assert!(
        book.len() == 12
            && book[7].answer.is_none()
            && [3, 4, 6, 8, 10, 11].into_iter().all(is_right)
    );
    assert!((0..3).all(|index| book[index].answer.is_some() && !is_right(index)));
    let saved =
        ["ods", "xls", "xlsx", "odt", "docx"].map(|ending| format!("libreoffice/book.{ending}"));
    for name in saved.iter().map(String::as_str).chain([
        "book-two-up.txt",
        "book.xlsx",
        "book.docx",
        "book.html",
    ]) {
        let cases = cases(input(name));
        assert_eq!(cases.len(), 12, "{name}");
        for ((case, expected), number) in cases.iter().zip(&book).zip(1..) {
            assert_eq!((&case.grid, &case.answer), (&expected.grid, &expected.answer), "{name}");
            assert!(
                case.id.as_ref().is_some_and(|id| id.ends_with(&format!(" {number}"))),
                "{name}: {case:?}"
            );
        }
    }
    let second = cases(input("book.xlsx")).remove(1);
    let places = [second.place(None), second.details().answer_at.as_deref().cloned().unwrap()]
        .map(|place| place.in_words(Voice::default()));
    assert_eq!(places, ["sheet Puzzle, line 13", "sheet Answer, line 13"]);
}

#[test]
fn a_cell_that_a_spreadsheet_has_destroyed_is_a_case() {
    for (name, cause) in [
        ("csv-rounded-nohdr.csv", "line 2: a spreadsheet has rounded"),
        ("csv-rounded-onecol-mixed.csv", "line 3: a spreadsheet has rounded"),
        ("x-rounded-twocol.xlsx", "line 2: a spreadsheet has rounded"),
        ("libreoffice/x-rounded-twocol.ods", "line 2: a spreadsheet has rounded"),
        ("libreoffice/x-rounded-twocol.xls", "line 2: a spreadsheet has rounded"),
        ("x-error-nohdr.xlsx", "line 2: the cell holds the spreadsheet error #REF!"),
    ] {
        let found = outcomes(input(name));
        assert!(
            found.len() == 3 && found[0] == "ok" && found[1].starts_with(cause) && found[2] == "ok",
            "{name}: {found:?}"
        );
    }
}

#[test]
fn a_refusal_names_its_true_cause() {
    for (name, cause) in [
        ("csv-rounded-answer-nohdr.csv", "in the solution, a spreadsheet has rounded"),
        ("csv-rounded-onecol.csv", "has rounded"),
        ("x-formula-uncached.xlsx", "a formula has no stored value; recalculate"),
        ("pencil-marks-bang-frame.txt", "lists candidates"),
        ("doubled-digit.xlsx", "r3c1 holds 11, which is neither a blank nor a digit of a 9x9"),
    ] {
        refused(input(name), Unusable, cause);
    }
    unsupported(str::from_utf8(&input("csv-header-pipes.csv")).unwrap());
    assert!(outcomes(input("csv-header-pipes.csv"))[0].contains("killer"));
    let [dotted, gapless] = ["samurai-zero-blank-dot-gap.txt", "samurai-no-gaps.txt"]
        .map(|name| cases(input(name)).remove(0).grid.unwrap());
    assert!(dotted == gapless && dotted.to_string().starts_with(".9.76..3.###........."));
    let [monday, tuesday] = &cases(input("two-sheets.xlsx"))[..] else { panic!("two cases") };
    let message = &tuesday.grid.as_ref().unwrap_err().message;
    assert_eq!(
        (&monday.grid, tuesday.details().sheet.as_deref()),
        (&Ok(grid(PUZZLE)), Some("Tuesday"))
    );
    assert!(message.starts_with("sheet Tuesday, line 3: r3c3 holds 10"), "{message}");
}

#[test]
fn columns_may_be_spanish_and_give_a_level() {
    let labels = |name| {
        let case = cases(input(name)).remove(0);
        [case.id.clone(), case.details().level.clone()].map(|label| label.unwrap().into_string())
    };
    assert_eq!(labels("tipo.csv"), ["Diecisiete", "Difícil"]);
    assert_eq!(labels("label-wrong.csv"), ["10", "easy"]);
}
