//! Samurais and other overlapping grids, in each layout.

use givens_core::grid::{Grid, Shape};
use givens_core::testing::{SAMPLE, overlaps, random_clues, rng};
use rand::RngExt;
use serde_json::json;

use super::{cases, grid, ids, outcomes, refused};
use crate::ReadErrorKind::Unusable;

fn puzzle(shape: Shape, seed: u64) -> Grid {
    random_clues(shape, shape.area() * 2 / 5, &mut rng(seed))
}

fn rows(grid: &Grid) -> Vec<String> {
    let text = grid.to_string().into_bytes();
    text.chunks(grid.shape().width().into())
        .map(|row| String::from_utf8_lossy(row).into())
        .collect()
}

/// The rows of `grid` with `between` their cells, and these symbols for a blank and for a gap.
fn typed(grid: &Grid, between: &str, blank: &str, gap: &str) -> String {
    let cell = |found: char| match found {
        '.' => blank.to_owned(),
        '#' => gap.to_owned(),
        digit => digit.to_string(),
    };
    let row = |row: &String| Vec::from_iter(row.chars().map(cell)).join(between) + "\n";
    rows(grid).iter().map(row).collect()
}

#[track_caller]
fn holds(body: &str, expected: &[&Grid]) {
    let found = Vec::from_iter(cases(body).into_iter().map(|case| case.grid));
    assert_eq!(found, Vec::from_iter(expected.iter().map(|&grid| Ok(grid.clone()))), "in\n{body}");
}

#[test]
fn a_samurai_is_read_whatever_stands_in_its_gaps() {
    let (first, second) = (puzzle(Shape::SAMURAI, 1), puzzle(Shape::SAMURAI, 2));
    for (between, blank, gap) in [
        ("", ".", "#"),
        (" ", ".", "#"),
        ("", ".", " "),
        (" ", "0", " "),
        ("", "0", "."),
        ("", ".", "."),
        ("", "*", ""),
        (" ", "0", ""),
        (",", "", ""),
        (";", "0", ""),
        ("\t", "", "#"),
    ] {
        let [one, two] = [&first, &second].map(|grid| typed(grid, between, blank, gap));
        holds(&one, &[&first]);
        let book = format!("Samurai 1\n{one}\nSamurai 2\n{two}\n{SAMPLE}\n");
        holds(&book, &[&first, &second, &grid(SAMPLE)]);
        assert_eq!(ids(&book)[..2], ["Samurai 1", "Samurai 2"]);
    }
    let line = first.to_string();
    for body in [
        line.clone(),
        line.replace('#', ""),
        format!("id,puzzle\nSunday,{line}\n"),
        json!({"grid": line}).to_string(),
        json!({"grid": rows(&first)}).to_string(),
        json!({"grid": Vec::from_iter(rows(&first).iter().map(|row| row.replace('#', "")))})
            .to_string(),
        json!({"grid": line.replace('#', "."), "overlap": "samurai"}).to_string(),
    ] {
        holds(&body, &[&first]);
    }
}

#[test]
fn other_overlaps_are_read_by_their_outline_or_their_corners() {
    for shape in overlaps() {
        let own = puzzle(shape, 3);
        let corners = Vec::from_iter(shape.grids());
        holds(&json!({"grid": own.to_string(), "overlap": corners}).to_string(), &[&own]);
        holds(&json!({"grid": rows(&own), "overlap": corners}).to_string(), &[&own]);
        if own.to_string().contains('#') {
            holds(&typed(&own, " ", ".", "#"), &[&own]);
            holds(&own.to_string(), &[&own]);
        }
    }
    let two = puzzle(overlaps().nth(1).unwrap(), 4);
    holds(&typed(&two, "", ".", " "), &[&two]);
    holds(&typed(&two, ",", "", ""), &[&two]);
    let flower = &cases(puzzle(overlaps().last().unwrap(), 4).to_string())[0];
    assert!(flower.details().notes[0].to_string().contains("taken for a grid"));
}

#[test]
fn an_answer_follows_its_samurai() {
    let (full, clues) = (random_clues(Shape::SAMURAI, 369, &mut rng(1)), puzzle(Shape::SAMURAI, 1));
    let [puzzle, key] = [&clues, &full].map(|grid| typed(grid, "", ".", " "));
    for body in [format!("{puzzle}\nSolution\n{key}"), format!("{clues} {full}\n")] {
        let [case] = &cases(&body)[..] else { panic!("one case in {body}") };
        assert_eq!((&case.grid, case.answer.as_deref()), (&Ok(clues.clone()), Some(&full)));
    }
}

#[test]
fn a_lost_or_doubled_cell_never_gives_another_samurai() {
    let (samurai, mut rng) = (puzzle(Shape::SAMURAI, 5), rng(6));
    for n in 0..300 {
        let mut text = typed(&samurai, ["", " "][n % 2], ".", ["#", " ", ""][n % 3]);
        let cells = Vec::from_iter(
            text.match_indices(|found: char| found == '.' || found.is_ascii_digit())
                .map(|(at, _)| at),
        );
        let at = cells[rng.random_range(0..cells.len())];
        let cell = text.remove(at);
        if n % 4 < 2 {
            text.insert_str(at, &format!("{cell}{cell}"));
        }
        let found = super::read(text.as_bytes()).unwrap_or_default();
        let is_refused = found.is_empty() || found.iter().any(|case| case.grid.is_err());
        assert!(
            is_refused || found.iter().all(|case| case.grid.as_ref() == Ok(&samurai)),
            "{text}"
        );
    }
}

#[test]
fn a_faulty_overlap_is_named() {
    let line = puzzle(Shape::SAMURAI, 1).to_string();
    for (case, cause) in [
        (
            json!({"grid": line.replacen('#', "5", 1), "overlap": "samurai"}),
            "r1c10 is filled, but lies outside",
        ),
        (json!({"grid": line[1..], "overlap": "samurai"}), "there are 440 cells"),
        (json!({"grid": line, "overlap": ["r1c1", "r6c6"]}), "share whole boxes"),
        (
            json!({"grid": line, "constraints": ["anti_knight"]}),
            "does not cover this variant (anti_knight)",
        ),
    ] {
        let found = outcomes(json!([case, SAMPLE]).to_string());
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn a_letter_in_a_samurai_is_named_and_makes_no_larger_grid_of_it() {
    let samurai = puzzle(Shape::SAMURAI, 3);
    let layouts = [("", ".", "#"), ("", ".", "."), (" ", ".", " "), ("", "0", ""), (",", "", "")];
    for (glue, blank, gap) in layouts {
        let text = typed(&samurai, glue, blank, gap);
        let slipped = |count| text.replacen(|cell| matches!(cell, '1'..='9'), "l", count);
        refused(slipped(1), Unusable, "holds 'l'");
        if gap == "." || glue == "," {
            refused(slipped(3), Unusable, "holds 'l'");
        }
    }
}

#[test]
fn a_title_that_is_nearly_a_row_ends_the_overlap_above_it() {
    // Text shows an overlap only by its gaps.
    for shape in overlaps().filter(|&shape| puzzle(shape, 1).to_string().contains('#')) {
        let (first, second) = (puzzle(shape, 1), puzzle(shape, 2));
        let [one, two] = [&first, &second].map(|grid| typed(grid, "", ".", "#"));
        holds(&format!("{one}A 2027-01-04\n{two}"), &[&first, &second]);
    }
}

#[test]
fn two_characters_in_a_cell_of_a_samurai_are_named_by_their_line() {
    let samurai = puzzle(Shape::SAMURAI, 3);
    for (glue, blank, gap) in [
        ("", ".", "#"),
        (" ", ".", "#"),
        ("", ".", " "),
        (" ", ".", " "),
        ("", "0", ""),
        (",", "", ""),
        (",", "0", ""),
        ("\t", "", "#"),
    ] {
        for (stray, row) in [("lo", 4), ("l?", 7), ("1l", 10), ("55", 19)] {
            let text = typed(&samurai, glue, blank, gap);
            let mut lines = Vec::from_iter(text.lines().map(String::from));
            let at = lines[row].rfind(|cell| matches!(cell, '1'..='9')).unwrap();
            lines[row].replace_range(at..=at, stray);
            let body = format!("{}\n\n{SAMPLE}\n", lines.join("\n"));
            let (found, line) = (outcomes(&body), format!("line {}: r", row + 1));
            assert!(found.len() == 2 && found[0].starts_with(&line), "{found:?} in\n{body}");
        }
    }
}

#[test]
fn number_signs_in_a_heading_are_no_gaps() {
    let (rows, sample) = (super::bare("."), grid(SAMPLE));
    holds(&format!("############\n{rows}\n{rows}"), &[&sample, &sample]);
}
