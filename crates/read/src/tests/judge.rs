//! Judge text that is cut short or miscounted never passes.

use givens_core::solve::random_solution;
use rand::RngExt;

use super::*;

/// The text of `grids` after its count.
fn body(grids: &[String], gap: &str, line_end: &str) -> String {
    let case = |cells: &String| gap.to_owned() + &rows(cells, 9, |_, row| format!("{row}\n"));
    ("\n".to_owned() + &String::from_iter(grids.iter().map(case))).replace('\n', line_end)
}

fn passes(text: &str) -> bool {
    read(text.as_bytes()).is_ok_and(|cases| cases.iter().all(|case| case.grid.is_ok()))
}

#[test]
fn no_cut_and_no_wrong_count_passes() {
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let grids = Vec::from_iter((0..1 + seed % 4).map(|_| {
            let grid = match rng.random_range(0..4) {
                0 => Grid::empty(Shape::CLASSIC),
                1 => {
                    random_solution(Shape::CLASSIC, rng, &givens_core::budget::Budget::unlimited())
                        .unwrap()
                }
                2 => random_clues(Shape::CLASSIC, 2, rng),
                _ => random_clues(Shape::CLASSIC, 30, rng),
            };
            grid.to_string().replace('.', "-")
        }));
        let (gap, line_end) =
            (["\n", "\n", ""][seed as usize % 3], ["\n", "\r\n"][seed as usize / 30]);
        let body = body(&grids, gap, line_end);
        assert!(passes(&format!("{}{body}", grids.len())), "{body}");
        for count in (0..=10).chain([81, 1_000, 99_999_999, 10_000_000_000_u64]) {
            let text = format!("{count}{body}");
            let (whole, is_right) = (text.trim_end().len(), count == grids.len() as u64);
            // With a count that is too low, a cut between two grids leaves a right file.
            let cells_of =
                |cut: usize| text[..cut].split_whitespace().skip(1).map(str::len).sum::<usize>();
            let cuts = if count.abs_diff(grids.len() as u64) <= 1 { 0..whole } else { 0..0 };
            for cut in cuts.chain((!is_right).then_some(whole)) {
                assert!(
                    !passes(&text[..cut]) || cells_of(cut) as u64 == 81 * count,
                    "{}",
                    &text[..cut]
                );
            }
        }
    }
}

#[test]
fn a_cut_never_shifts_grids_whose_line_ends_were_stripped() {
    let text = format!("3{}", SAMPLE.replace('.', "-").repeat(3));
    assert!(passes(&text));
    // Up to 81 characters, it cannot be told from one puzzle on a line.
    for cut in 82..text.len() {
        assert!(!passes(&text[..cut]), "{cut}");
    }
}

#[test]
fn numbers_that_each_have_a_grid_are_titles() {
    assert_eq!(ids(format!("2\n{}\n3\n{}", bare("-"), bare("-"))), ["2", "3"]);
}
