//! Judge text, and one puzzle a line.

use super::ReadErrorKind::Unusable;
use super::*;

fn judge(count: usize, grids: &[&str]) -> String {
    format!("{count}\n\n{}", grids.join("\n"))
}

#[test]
fn judge_text_survives_the_loss_of_its_line_ends() {
    let text = judge(2, &[&bare("-"), &bare("-")]);
    for end in ["\n", "\r\n", "\r", " ", "", " \n", "\r\r\n"] {
        holds(text.replace('\n', end), &[SAMPLE; 2]);
        holds(text.replace("\n\n", "\n").replace('\n', end).replace('-', "–"), &[SAMPLE; 2]);
    }
    holds(judge(1, &[&bare("-")]).replace('\n', ""), &[SAMPLE]);
    holds(judge(1, &[&"---------\n".repeat(9)]) + "\n\n", &[&".".repeat(81)]);
    assert_eq!(cases(&text).iter().map(|case| case.line).collect::<Vec<_>>(), [Some(3), Some(13)]);
}

#[test]
fn a_wrong_count_is_refused_with_both_numbers() {
    for end in ["\n", " ", ""] {
        let text = judge(3, &[&bare("-"), &bare("-")]).replace('\n', end);
        assert_eq!(
            refused(text, Unusable, "announces 3 cases, but the input holds 2").line,
            Some(1)
        );
    }
    refused(judge(9, &[&bare("-")]), Unusable, "announces 9 cases, but the input holds 1");
    holds(judge(9, &[&bare("0")]), &[SAMPLE]);
    assert_eq!(ids(format!("1\n{}2\n{}", bare("."), bare("."))), ["1", "2"]);
}

#[test]
fn a_bad_judge_case_leaves_the_others_alone() {
    let good = bare("-");
    let faults = [
        ("67-3----4", "67-3---4", "line 14: row 2 has 8 cells"),
        ("---5-92-7", "---5-92-7-", "line 13: row 1 has 10 cells"),
        ("---------", "--------", "line 17: row 5 has 8 cells"),
        ("67-3----4", "67-3-a--4", "line 14: r2c6 holds 'a'"),
        ("67-3----4", "67-3-#--4", "line 14: r2c6 holds '#'"),
        ("67-3----4", "67-3-0--4", "line 13: the grid mixes - and 0, which is ambiguous"),
        ("67-3----4", "no idea", "line 14: this line stands among the rows"),
        ("67-3----4", "67-", "line 14: "),
        ("67-3----4\n", "", "line 13: the grid has 8 rows"),
        ("67-3----4", "67-3----4\n67-3----4", "line 13: the grid has 10 rows"),
    ];
    for (old, new, start) in faults {
        let found = outcomes(judge(3, &[&good, &good.replacen(old, new, 1), &good]));
        assert!(found[0] == "ok" && found[1].starts_with(start) && found[2] == "ok", "{found:?}");
    }
    refused(judge(1, &[&bare("0").replace("000000000", "---------")]), Unusable, "ambiguous");
}

#[test]
fn a_lost_row_never_shifts_grids_that_have_no_gap() {
    let text = bare("-").replacen("67-3----4\n", "", 1) + &bare("-");
    refused(text, Unusable, "17 rows");
}

#[test]
fn the_text_around_a_grid_is_its_id() {
    let labelled = [
        ("@ #Medium", "Medium"),
        ("  @ box duplicate ", "box duplicate"),
        ("@\t1.2 of 3.4", "1.2 of 3.4"),
        ("0000183b305c @  7.2", "0000183b305c 7.2"),
        ("@ ED=2.0/1.2/1.2", "ED=2.0/1.2/1.2"),
        ("#12: @", "12"),
        ("Sunday,\"@\",", "Sunday"),
        ("12345678901234567890123456789abc @", "12345678901234567890123456789abc"),
        ("# heading\n@", "heading"),
        ("@\n//below", "below"),
        ("https://example.com/sudoku.htm?bd=@", ""),
    ];
    for (pattern, id) in labelled {
        for cells in
            [SAMPLE, SMALL].into_iter().filter(|&cells| cells == SAMPLE || !pattern.contains("abc"))
        {
            for blank in [".", "0", "X", "*", "_", "-"] {
                let body = pattern.replace('@', &cells.replace('.', blank));
                holds(&body, &[cells]);
                assert_eq!(ids(&body), [id], "in {body}");
            }
        }
    }
    assert_eq!(ids(format!("# a list\n{SAMPLE}\n{SAMPLE}\n# {SAMPLE}\n")), ["", ""]);
    assert!(
        outcomes(format!("{SAMPLE}\n{SAMPLE} {}", "é".repeat(1001)))[1].contains("id is longer")
    );
}

#[test]
fn a_second_grid_on_the_line_is_the_answer() {
    for body in [
        format!("2024-01-05 {SAMPLE} {SOLUTION}"),
        format!("{SAMPLE};{SOLUTION}"),
        format!("{SOLUTION},{SAMPLE}"),
        format!("Puzzle: {SAMPLE}\nSolution: {SOLUTION}"),
    ] {
        holds(&body, &[SAMPLE]);
        assert_eq!(answer(&body).as_deref(), Some(SOLUTION));
    }
    holds(format!("{SAMPLE}\n{SOLUTION}\n\n\n{SAMPLE}"), &[SAMPLE, SOLUTION, SAMPLE]);
    refused(format!("{SAMPLE} {}", &SOLUTION[1..]), Unusable, "the solution has 80 cells");
    refused(format!("{} {SOLUTION}", &SAMPLE[1..]), Unusable, "the grid has 80 cells");
}

#[test]
fn cells_may_be_parted_or_retyped() {
    let wide = |found| char::from_u32(u32::from(found) + 0xfee0).unwrap();
    for body in [
        joined(SAMPLE, " "),
        joined(SAMPLE, ",").replace('.', ""),
        rows(SAMPLE, 9, |_, row| format!("{row} ")) + "easy",
        rows(SAMPLE, 9, |_, row| format!("{row}/")),
        rows(SAMPLE, 3, |_, row| format!("{row}|")),
        SAMPLE.replace('.', " ") + "\n",
        SAMPLE.replace("...", "…"),
        SAMPLE.chars().map(wide).collect(),
        format!("\u{a0}{SAMPLE}\u{200b}\n\x1a"),
    ] {
        holds(body, &[SAMPLE]);
    }
    holds(SAMPLE.repeat(4), &[SAMPLE; 4]);
}

#[test]
fn a_line_that_is_nearly_a_grid_is_an_error_not_a_title() {
    let lines = [
        &SAMPLE[1..],
        &format!("1{SAMPLE} label"),
        &SAMPLE[..40],
        &SAMPLE[..12],
        &SAMPLE.replace('9', "q"),
        &SMALL[1..],
        "ERROR too slow",
    ];
    for line in lines {
        let found = outcomes(format!("Easy ones, volume 2\n{SAMPLE}\n{line}\n{SAMPLE}\n"));
        assert!(found.len() == 3 && found[1].starts_with("line 3: "), "{line}: {found:?}");
    }
    let forced = read_all(format!("{SAMPLE}\nwords\n").as_bytes(), &options("input=line")).unwrap();
    assert!(forced[1].grid.is_err());
    refused(format!("1{SAMPLE}"), Unusable, "line 1: the grid has 82 cells, but a 9x9 grid has 81");
    refused([SAMPLE; 3].join(","), Unusable, "several puzzles");
    refused("", Unusable, "is empty");
    refused("Dear editor,\n", Unusable, "holds no grid");
}

#[test]
fn sixteen_small_puzzles_may_be_one_large_one() {
    let lines = |count| format!("{SMALL}\n").repeat(count);
    for count in [1, 4, 15, 17, 32, 100] {
        holds(lines(count), &vec![SMALL; count]);
    }
    refused(lines(16), Unusable, "size=16 or size=4");
    assert_eq!(
        (grids_with(&lines(16), "size=4").len(), grids_with(&lines(16), "size=16").len()),
        (16, 1)
    );
}

#[test]
fn the_notations_of_other_programs_are_read() {
    holds("2x2:a1d2b3d3a", &[".1....2..3....3."]);
    holds("https://puzz.link/p?sudoku/4/4/g1j23k3", &[".1....23.....3.."]);
    holds(format!(":0100:3:+4{}:123::", &SAMPLE[1..]), &[SAMPLE]);
    holds(
        format!(
            "pzprv3\nsudoku\n4\n{}",
            rows(&SMALL.repeat(2), 4, |_, row| joined(row, " ") + " \n")
        ),
        &[SMALL],
    );
    assert_eq!(cases("2x3:1_2zh")[0].grid.as_ref().unwrap().shape().to_string(), "3x2");
    refused("3x3#123456789", Unusable, "seed holds no grid");
    for damaged in
        ["https://f-puzzles.com/?load=N4Ig", "https://sudokupad.app/fpuzN4Ig", "9j:zzzc,a_b"]
    {
        refused(damaged, Unusable, "damaged or cut off");
    }
    unsupported("https://puzz.link/p?kakuro/4/4/g");
}
