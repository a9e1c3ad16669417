//! Answers that stand apart from their puzzles, and printed levels.

use std::ops::ControlFlow;

use super::*;
use crate::{InputFile, Manuscript};

/// The sample or its solution, with each digit moved on by `shift`.
fn shifted(cells: &str, shift: usize) -> String {
    let shift = |digit: u32| char::from(b'1' + ((digit as usize - 1 + shift) % 9) as u8);
    cells.chars().map(|found| found.to_digit(10).map_or(found, shift)).collect()
}

/// The lines of `outline`, parted by `/`. `P3` draws a puzzle and `A3` its answer, `C3` that answer
/// without its last row; `p3` and `a3` put them on one line.
fn book(outline: &str) -> String {
    let line = |line: &str| {
        let cells = |cells| shifted(cells, line[1..].parse().unwrap());
        let drawn = |cells: &str| rows(cells, 9, |_, row| format!("{row}\n")) + "\n";
        match line.as_bytes() {
            [b'P', b'0'..=b'9'] => drawn(&cells(SAMPLE)),
            [b'A', b'0'..=b'9'] => drawn(&cells(SOLUTION)),
            [b'C', b'0'..=b'9'] => drawn(&cells(SOLUTION)[..72]),
            [b'p', b'0'..=b'9'] => cells(SAMPLE) + "\n",
            [b'a', b'0'..=b'9'] => cells(SOLUTION) + "\n",
            _ => format!("{line}\n"),
        }
    };
    outline.split('/').map(line).collect()
}

/// Each case as `P1=A2`, with `?` for a spare answer and `!` for an error.
fn joins(cases: &[Case]) -> String {
    let name = |grid: &Grid| {
        let (letter, cells) = if grid.is_full() { ('A', SOLUTION) } else { ('P', SAMPLE) };
        format!(
            "{letter}{}",
            (0..9).find(|&shift| shifted(cells, shift) == grid.to_string()).unwrap()
        )
    };
    let case = |case: &Case| {
        let answer =
            case.answer.as_ref().map(|answer| format!("={}", name(answer))).unwrap_or_default();
        let spare = if case.details().is_spare_answer { "?" } else { "" };
        case.grid.as_ref().map_or("!".into(), name) + &answer + spare
    };
    cases.iter().map(case).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_answer_goes_to_the_puzzle_whose_number_it_bears() {
    for (outline, expected) in [
        ("No. 1/P1/No. 2/P2/Solution 2/A2/Solution 1/A1", "P1=A1 P2=A2"),
        ("No. 1/P1/No. 2/P2/Answers/No. 1/A2/No. 2/A1", "P1=A2 P2=A1"),
        (
            "No. 1/P1/No. 2/P2/No. 3/P3/Respuesta 1/A1/Respuesta 3/A2/Respuesta 4/A3",
            "P1=A1 P2 P3=A2 A3?",
        ),
        ("No. 1/P1/No. 2/P2/Solution 1/A1/Solution 1/A2", "P1=A1 P2 A2?"),
        ("P1/P2/P3/Solution 3/A1/Solution 1/A3", "P1=A3 P2 P3=A1"),
        ("Monday/P1/Friday/P2/Solution to Friday/A1/Solution to Monday/A2", "P1=A2 P2=A1"),
        // The numbers start again, the first two are swapped across sections, and one is missing.
        (
            "Easy/No. 1/P1/No. 2/P2/Hard/No. 1/P3/No. 2/P4/Solutions/No. 1/A3/No. 2/A2/No. 1/A1/No. 2/A4",
            "P1=A3 P2=A2 P3=A1 P4=A4",
        ),
        (
            "No. 1/P1/No. 2/P2/No. 3/P3/No. 1/P4/No. 2/P5/Solutions/No. 1/A1/No. 3/A3/No. 1/A4/No. 2/A5",
            "P1=A1 P2 P3=A3 P4=A4 P5=A5",
        ),
        (
            "No. 1/P1/No. 2/P2/Answers/No. 1/A1/No. 2/A2/Part two/No. 1/P3/No. 2/P4/Answers/No. 1/A3/No. 2/A4",
            "P1=A1 P2=A2 P3=A3 P4=A4",
        ),
        (
            "No. 1/P1/No. 2/P2/No. 1/P3/No. 2/P4/Answers to part two/No. 1/A3/No. 2/A4",
            "P1 P2 P3=A3 P4=A4",
        ),
    ] {
        assert_eq!(joins(&cases(book(outline))), expected, "{outline}");
    }
}

#[test]
fn answers_without_numbers_go_by_order_and_by_their_clues() {
    for (outline, expected) in [
        ("P1/P2/P3/SOLUTIONS/A1/A2/A3", "P1=A1 P2=A2 P3=A3"),
        ("P1/P2/P3/Solution/A1/A3/A2", "P1=A1 P2=A3 P3=A2"),
        ("P1/P2/P3/P4/Soluciones/A1/A8/A4", "P1=A1 P2 P3=A8 P4=A4"),
        ("P1/P2/Answer key/A1/A8/A2", "P1=A1 P2=A2 A8?"),
        ("P1/P2/Solution/A8/P3", "P1 P2=A8 P3"),
        ("p1/p2/# answers/a2/a1", "P1=A2 P2=A1"),
        ("One/p1/a2/Two/p2/a1", "P1=A2 P2=A1"),
        // Nothing says that these are answers.
        ("P1/P2/A1/A2", "P1 P2 A1 A2"),
        ("# a list/p1/a1/p2/a2", "P1 A1 P2 A2"),
        ("Solution 1/A1/Solution 2/A2", "A1 A2"),
    ] {
        assert_eq!(joins(&cases(book(outline))), expected, "{outline}");
    }
}

#[test]
fn an_answer_that_cannot_be_read_is_the_error_of_its_puzzle() {
    for (outline, line) in [
        ("No. 1/P1/No. 2/P2/Solution 1/C1/Solution 2/A2", 24),
        ("No. 1/P1/Solution/C1/No. 2/P2/Solution/A2", 13),
    ] {
        let found = outcomes(book(outline));
        let start = format!("line 2: its answer cannot be read: line {line}: the grid has 8 rows");
        assert!(found.len() == 2 && found[0].starts_with(&start) && found[1] == "ok", "{found:?}");
    }
    let bad_cell = book("No. 1/P0/No. 2/P2/Solution 1/A0").replace("672381954", "67238l954");
    assert!(outcomes(bad_cell)[0].contains("its answer cannot be read: line 25: r2c6 holds 'l'"));
    assert_eq!(joins(&cases(book("No. 1/P1/Solution 1/A1/Solution 2/C2"))), "P1=A1 !?");
}

/// The cases of several files.
fn request(files: &[(&str, String)], query: &str) -> Vec<(Option<String>, Case)> {
    let file = |(name, text): &(&str, String)| InputFile {
        name: Some((*name).into()),
        bytes: text.clone().into(),
    };
    let files: Vec<_> = files.iter().map(file).collect();
    let (manuscript, mut cases) =
        (Manuscript::open(&files, &options(query), &quota()).unwrap(), Vec::new());
    _ = manuscript.for_each(&mut |number, case| {
        cases.push((manuscript.file_names().of_case(number).map(String::from), case));
        ControlFlow::Continue(())
    });
    assert_eq!(cases.len(), manuscript.len());
    cases
}

#[test]
fn answers_may_be_in_another_file() {
    let json = format!(r#"["{}", "{}"]"#, shifted(SOLUTION, 1), shifted(SOLUTION, 2));
    for answers in [book("a1/a2"), book("A1/A2"), json] {
        for (name, query, expected) in [
            ("book/Soluciones.txt", "", "P3 P1=A1 P2=A2"),
            ("answers/b.txt", "", "A1 A2 P3 P1 P2"),
            ("b.txt", "pair_answers=true", "P3 P1=A1 P2=A2"),
            ("answers.txt", "pair_answers=false", "A1 A2 P3 P1 P2"),
        ] {
            let found =
                request(&[(name, answers.clone()), ("a", book("p3")), ("c", book("p1/p2"))], query);
            let (names, cases): (Vec<_>, Vec<_>) = found.into_iter().unzip();
            assert_eq!(joins(&cases), expected);
            assert!(names.ends_with(&["a", "c", "c"].map(|name| Some(name.into()))));
            let place = cases.last().unwrap().details().answer_at.as_ref();
            assert_eq!(
                place.and_then(|place| place.file.as_deref()),
                expected.contains('=').then_some(name)
            );
        }
    }
    let table = |header: &str, cells, order: [usize; 2]| {
        order.iter().fold(format!("{header}\n"), |text, &number| {
            text + &format!("{number};x;{}\n", shifted(cells, number))
        })
    };
    let files = [
        ("a", table("Nº;Título;Sudoku", SAMPLE, [1, 2])),
        ("bad", "{".into()),
        ("b", table("Nº;Notas;Respuesta", SOLUTION, [2, 1])),
    ];
    let cases: Vec<_> = request(&files, "").into_iter().map(|(_, case)| case).collect();
    assert_eq!(joins(&cases), "P1=A1 P2=A2 !");
}

#[test]
fn more_cases_than_are_kept_are_joined_too() {
    let numbered = |word, letter| {
        (0..300)
            .map(|number| book(&format!("{word} {number}/{letter}{}", number % 9)))
            .collect::<String>()
    };
    let cases = cases(numbered("Sudoku", 'P') + &numbered("Solution", 'A'));
    assert_eq!(
        joins(&cases),
        (0..300).map(|number| format!("P{0}=A{0}", number % 9)).collect::<Vec<_>>().join(" ")
    );
}

#[test]
fn a_printed_level_is_kept() {
    for (outline, expected) in [
        ("Puzzle 3 (Easy)/P1/Puzzle 4/P2", "Puzzle 3 (Easy):Easy Puzzle 4:"),
        (
            "Very hard puzzles//No. 1/P1/No. 2/P2/Medio/No. 3/P3",
            "No. 1:Very hard No. 2:Very hard No. 3:Medio",
        ),
        ("No. 1/Fácil/P1/No. 2/Difficulty: 3/P2/No. 3/P3", "No. 1:Fácil No. 2:3 No. 3:"),
        ("Easy/p1/p2//Hard/p3/p4", ":Easy :Easy :Hard :Hard"),
        ("P1/Difficulty: Simple/P2/Difficulty: Expert", ":Simple :Expert"),
        ("#D Sunday/#L Tough/P1", "Sunday:Tough"),
    ] {
        let label = |case: &Case| {
            format!(
                "{}:{}",
                case.id.as_deref().unwrap_or(""),
                case.details().level.as_deref().unwrap_or("")
            )
        };
        assert_eq!(cases(book(outline)).iter().map(label).collect::<Vec<_>>().join(" "), expected);
    }
}
