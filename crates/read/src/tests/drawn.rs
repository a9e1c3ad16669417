//! Grids over several lines, and OpenSudoku XML.

use super::ReadErrorKind::{Syntax, Unusable};
use super::*;

/// `cells` in nine rows, with the boxes parted by `bar`, the cells by `space` and the bands by `rule`.
fn boxed(cells: &str, [edge, bar, space, rule]: [&str; 4]) -> String {
    let outer = if edge.is_empty() { "" } else { rule };
    let row = |index, row: &str| {
        let boxes = [0, 3, 6].map(|start| joined(&row[start..start + 3], space)).join(bar);
        let above = if index == 3 || index == 6 { rule } else { "" };
        format!("{above}{edge}{boxes}{}\n", edge.chars().rev().collect::<String>())
    };
    format!("{outer}{}{outer}", rows(cells, 9, row))
}

const FRAMES: [[&str; 4]; 10] = [
    ["", "", "", ""],
    ["", "  ", " ", "\n"],
    ["", "\t", " ", ""],
    ["", "|", "", "-----------\n"],
    ["", "|", "", "---+---+---\n"],
    ["", "!", "", "---!---!---\n"],
    ["", " | ", " ", "------|-------|------\n"],
    ["|", "|", "", "*-----------*\n"],
    ["| ", " | ", " ", "+-------+-------+-------+\n"],
    ["║ ", " │ ", " ", "╟───────┼───────┼───────╢\n"],
];

#[test]
fn every_frame_goes_with_every_blank_and_title() {
    for frame in FRAMES {
        let spaces = frame[1].contains(['|', '│']).then_some(" ");
        for blank in [".", "0", "-", "_", "*", "x"].into_iter().chain(spaces) {
            let drawn = boxed(&SAMPLE.replace('.', blank), frame);
            for title in
                ["Grid 01", "% 1221 hard", "# No. 12345", "2024-01-05", "1001", "Sudoku 9x9 (28)"]
            {
                let body = format!("Book 2\n\n{title}\n{drawn}{title}\n{drawn}");
                holds(&body, &[SAMPLE; 2]);
                assert_eq!(
                    ids(&body),
                    [title.trim_start_matches(['%', '#', ' ']); 2],
                    "in\n{body}"
                );
            }
            holds(format!("{drawn}\n").repeat(12), &[SAMPLE; 12]);
        }
    }
}

#[test]
fn rows_may_be_printed_as_a_program_would() {
    let zeros = SAMPLE.replace('.', "0");
    let spaces = SAMPLE.replace('.', " ");
    let cell_rule = format!("{}+\n", "+---".repeat(9));
    for body in [
        bare(".").replace('\n', "\n\n"),
        rows(&zeros, 9, |_, row| format!("[{}]\n", joined(row, ", "))),
        format!("[{}]", rows(&zeros, 9, |_, row| format!("[{}]\n ", joined(row, " ")))),
        format!("board = [\n{}]", rows(&zeros, 9, |_, row| format!("  [{}],\n", joined(row, ",")))),
        rows(&spaces, 9, |_, row| format!("{cell_rule}| {} |\n", joined(row, " | "))) + &cell_rule,
        format!("{}|\n{}|\n", "|   ".repeat(9), "|---".repeat(9))
            + &rows(&spaces, 9, |_, row| format!("| {} |\n", joined(row, " | "))),
        rows(&spaces, 9, |_, row| format!("|{}|.\n", joined(row, "|"))),
        "    1 2 3 4 5 6 7 8 9\n".to_owned()
            + &rows(SAMPLE, 9, |index, row| {
                format!("{} | {}\n", char::from(b'A' + index as u8), joined(row, " "))
            }),
        format!("Look at this:\n[code]\n{}[/code]\nIt took 25 minutes.", boxed(SAMPLE, FRAMES[7])),
        format!("Sudoku\n---------\n{}", bare(".")),
        format!("[code]{}[/code]", bare(".").trim_end()),
        rows(&spaces, 9, |index, row| format!("|{}|. % row {index}\n", joined(row, "|"))),
    ] {
        holds(body, &[SAMPLE]);
    }
    holds(bare("0").repeat(20), &[SAMPLE; 20]);
    holds(
        format!("4\n{}", rows(SMALL, 4, |_, row| joined(row, " ").replace('.', "*") + "\n")),
        &[SMALL],
    );
    holds(rows(SMALL, 4, |_, row| row.replace('.', "0") + "\n"), &[SMALL]);
}

#[test]
fn a_frame_may_hold_numbers_with_spaces_for_blanks() {
    for side in [12, 16, 25] {
        let grid = large(side);
        let box_width = grid.shape().boxes().unwrap().0;
        for (share, padding) in [(box_width, ""), (box_width, "0"), (1, "")] {
            let cell = |&digit: &u8| match digit {
                0 => "   ".to_owned(),
                1..=9 => format!(" {padding:>1}{digit}"),
                _ => format!(" {digit}"),
            };
            let part = |digits: &[u8]| digits.iter().map(cell).collect::<String>() + " |";
            let row = |row: &[u8]| {
                format!("|{}\n", row.chunks(share.into()).map(part).collect::<String>())
            };
            let drawn: String = grid.digits().chunks(side.into()).map(row).collect();
            holds(format!("+------+\n{drawn}+------+\n"), &[&grid.to_string()]);
        }
    }
}

#[test]
fn a_frame_shows_the_boxes() {
    let tall = rows(&large(6).to_string(), 6, |_, row| {
        format!("{}|{}|{}\n", &row[..2], &row[2..4], &row[4..])
    });
    assert_eq!(cases(tall)[0].grid.as_ref().unwrap().shape().to_string(), "2x3");
}

#[test]
fn a_full_grid_below_a_puzzle_is_its_answer() {
    let (puzzle, full) = (boxed(SAMPLE, FRAMES[6]), boxed(SOLUTION, FRAMES[6]));
    let report = "The solution to the puzzle is unique.\nNumber of Givens: 28\nDifficulty: Easy\n";
    assert_eq!(answer(format!("{puzzle}\n{full}\n{report}")).as_deref(), Some(SOLUTION));
    assert_eq!(ids(format!("{puzzle}\n{full}\n{report}").repeat(2)), ["", ""]);
    let wrong = full.replace('5', "1");
    assert!(answer(format!("{puzzle}Solution:\n{wrong}")).is_some());
    assert_eq!(cases(format!("{puzzle}\n{wrong}")).len(), 2);
}

#[test]
fn only_the_clues_of_a_sadman_file_count() {
    let marks = ",29,29,145,145,145,,,\n".repeat(9);
    let body = format!(
        "#ASomeone\n#D Mild one\n#B 27/08/2009\n#N 1\n[Puzzle]\n{}[State]\n{}[PencilMarks]\n{marks}",
        bare("."),
        bare("1")
    );
    holds(&body, &[SAMPLE]);
    assert_eq!(ids(body.repeat(2)), ["Mild one"; 2]);
}

#[test]
fn a_faulty_drawing_names_its_line() {
    let framed = boxed(&SAMPLE.replace('.', " "), FRAMES[8]);
    refused(
        framed.replacen("| 6 7   |", "| 6 7 |", 1),
        Unusable,
        "line 3: the digits of this row do not line up",
    );
    let candidates = "| 1239 4 56 | 789 12 3 | 45678 9 1289 |\n".repeat(9);
    refused(candidates, Unusable, "lists candidates");
    refused("58.....17...31.....92\n".repeat(21), Unusable, "r10c1 is filled, but lies outside");
    let banded = boxed(SAMPLE, FRAMES[1]);
    let found = outcomes(format!("{}\n{banded}", banded.split_once('\n').unwrap().1));
    assert_eq!(found, ["line 1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9 rows", "ok"]);
}

#[test]
fn opensudoku_keeps_clues_and_drops_the_players_digits() {
    let zeros = SAMPLE.replace('.', "0");
    let saved: String = SAMPLE
        .chars()
        .zip(SOLUTION.chars())
        .map(|(clue, digit)| format!("{digit}|-|{}|", u8::from(clue == '.')))
        .collect();
    let body = format!(
        "<?xml version='1.0'?>\n<opensudoku version='2'><folder name='a'>\n<game data='{zeros}' note='A &amp; B'/>\n\
         <!-- <game data='1'/> -->\n<game data=\"version: 1&#10;{saved}\"></game></folder></opensudoku>"
    );
    holds(&body, &[SAMPLE; 2]);
    assert_eq!((ids(&body), cases(&body)[1].line), (vec!["A & B".into(), String::new()], Some(5)));
    refused(&body[..body.len() - 13], Syntax, "ends before");
    refused("<a>".repeat(10_000), Syntax, "nested more than 64");
}
