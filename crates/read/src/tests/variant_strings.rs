//! Variants that are written as one string, and those that `/convert` writes.

use givens_core::budget::Budget;
use givens_core::grid::Constraint;
use givens_core::solve::solve;
use givens_engine::structure::constraint_keys;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::ReadErrorKind::Unusable;
use super::*;
use crate::{CsvGuard, Format, Writer};

/// Solo 20230122 made these.
const KILLER: &str = "3x3k:zzzc,_a_aa_a___aa______a_________aa_______baa_a_a_b_a__ac__aa____a___aaaba_aaab__aa_a___a_____aa__bb_a_,13_8a3_17a9a7a17b9a16b7b13a10_9a21_14a11a20b5a7_10c14e9_17a6_18b10e15a11a17a8_17b15a12c10d";
const KILLER_SOLUTION: &str =
    "935148276478265391162937845687453129214689537593712684751824963329576418846391752";
const JIGSAW: &str = "9j:a7b9b4_1_4e2c4_8a7i2a1_8c5a4c8_9a1i1a3_8c4e5_1_5b2b7a,dcbc__a__da_cac_bb__bbb_a_ccbeca_c__a_bca_a_a__accaa_ba_cdb";
const SMALL_KILLER: &str = "2x2k:p,a_______aaa_aac_,3a6_6_5_7d8a5c";

#[track_caller]
pub(super) fn only_grid(body: impl AsRef<[u8]>) -> Grid {
    let [case] = &cases(body)[..] else { panic!("more than one case") };
    case.grid.clone().unwrap()
}

/// Asserts that `body` holds one puzzle, with just these constraints.
#[track_caller]
pub(super) fn has_rules(body: impl AsRef<[u8]>, constraints: Value) {
    assert_eq!(json!(only_grid(body).constraints()), constraints);
}

#[track_caller]
fn assert_same(found: &Grid, expected: &Grid) {
    assert_eq!(
        (found.digits(), constraint_keys(found)),
        (expected.digits(), constraint_keys(expected)),
        "{found:?}"
    );
}

fn written(body: &str, format: Format) -> Result<String, String> {
    let (cases, mut out) = (cases(body), Vec::new());
    let mut writer = Writer::new(format, cases.len(), None, CsvGuard::default())
        .map_err(|fault| fault.to_string())?;
    cases
        .iter()
        .try_for_each(|case| writer.check(case, &givens_core::budget::Budget::unlimited()))
        .map_err(|fault| fault.to_string())?;
    writer.begin(&mut out);
    cases.iter().for_each(|case| writer.case(case, &mut out));
    writer.end(&mut out);
    Ok(String::from_utf8(out).unwrap())
}

/// The killer in each notation that has one: SumoCue, the line of pointers, SudokuWiki's two, ISS.
fn killer_strings() -> [String; 5] {
    let cages = only_grid(KILLER).constraints().to_vec();
    let (mut numbers, mut pointers, mut sums, mut colours) = ([0; 81], [' '; 81], [0; 81], [9; 81]);
    let mut iss = String::new();
    for (number, cage) in (0..).zip(&cages) {
        let (sum, places) = (u32::from(cage.sum().unwrap()), cage.cells().iter());
        let places: Vec<_> = places.map(|&cell| Shape::CLASSIC.index(cell)).collect();
        let is_beside = |a: usize, b: usize| (a / 9).abs_diff(b / 9) + (a % 9).abs_diff(b % 9) == 1;
        let is_free = |colour: &u32| {
            (0..81).all(|other| {
                colours[other] != *colour || places.iter().all(|&at| !is_beside(at, other))
            })
        };
        let colour = (0..8).find(is_free).unwrap();
        sums[places[0]] = sum;
        for &at in &places {
            (numbers[at], colours[at]) = (256 * sum + number, colour);
            let ways = [('^', at.wrapping_sub(9)), ('<', at.wrapping_sub(1)), ('>', at + 1)];
            let way = ways.into_iter().find(|(_, other)| places.contains(other));
            pointers[at] = way.map_or('?', |(pointer, _)| pointer);
        }
        pointers[places[0]] = char::from_digit(sum, 36).unwrap().to_ascii_uppercase();
        iss += &format!(".Cage~{sum}");
        cage.cells().iter().for_each(|cell| iss += &format!("~{cell}"));
    }
    let each = |write: &dyn Fn(usize) -> String| (0..81).map(write).collect::<String>();
    let packed = |at: usize| {
        let number = 529 | sums[at] << 10 | colours[at] << 16;
        (0..4)
            .rev()
            .map(|place| char::from_digit(number / 36u32.pow(place) % 36, 36).unwrap())
            .collect()
    };
    [
        format!("3x3::k:{}", each(&|at| format!("{}:", numbers[at]))),
        pointers.iter().collect(),
        format!("L9B{}", each(&packed)),
        format!(
            "https://www.sudokuwiki.org/killersudoku.htm?bd={},{}",
            each(&|at| (colours[at] + 1).to_string()),
            each(&|at| format!("{:02}", sums[at]))
        ),
        iss,
    ]
}

#[test]
fn a_killer_is_the_same_in_every_notation_and_every_wrapping() {
    let killer = only_grid(KILLER);
    let solved = solve(&killer, 2, &Budget::unlimited()).unwrap();
    assert_eq!(solved.unique().unwrap().to_string(), KILLER_SOLUTION);
    let link = written(KILLER, Format::Fpuzzles).unwrap().trim().to_owned();
    let payload = link.split_once('=').unwrap().1;
    let links = [
        payload.to_owned(),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!(
            "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{}",
            payload.replace('+', "%2B")
        ),
        format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#{KILLER}"),
    ];
    for text in killer_strings().into_iter().chain(links).chain([link.clone(), KILLER.into()]) {
        for body in ["@", "@\r\n", "{\"grid\": \"@\"}", "[\"@\"]"] {
            assert_same(&only_grid(body.replace('@', &text)), &killer);
        }
        for body in [
            "Monday: @",
            "@ # Monday",
            "id,puzzle\nMonday,\"@\"\n",
            "{\"id\": \"Monday\", \"puzzle\": \"@\"}",
        ] {
            let body = body.replace('@', &text);
            assert_same(&only_grid(&body), &killer);
            assert_eq!(ids(&body), ["Monday"], "{body}");
        }
        assert_eq!(answer(format!("{text} {KILLER_SOLUTION}")).as_deref(), Some(KILLER_SOLUTION));
    }
    assert_same(&only_grid(link.replace('+', " ")), &killer);
}

#[test]
fn a_slip_in_a_string_loses_no_puzzle_and_never_makes_a_classic() {
    let mut rng = rng(1);
    let link = written(KILLER, Format::Fpuzzles).unwrap();
    for text in killer_strings().into_iter().chain([KILLER, JIGSAW, link.trim()].map(String::from))
    {
        for _ in 0..60 {
            let (mut slipped, at) = (text.clone(), rng.random_range(10..text.len()));
            let end = if rng.random_bool(0.2) { text.len().min(at + 9) } else { at + 1 };
            slipped.replace_range(at..end, ["", "7", "q", "77", "é"].choose(&mut rng).unwrap());
            let found = cases(format!("{SAMPLE}\n{slipped}\n{SAMPLE}\n"));
            assert_eq!(found.len(), 3, "{slipped}");
            assert!(found[1].grid.as_ref().ok().is_none_or(Grid::is_variant), "{slipped}");
        }
    }
}

#[test]
fn solo_ids_are_written_as_solo_writes_them() {
    for id in [KILLER, JIGSAW, SMALL_KILLER, "2x2x:a1d2b3d3a", "2x3:a1zh"] {
        assert_eq!(written(id, Format::Solo).unwrap().trim(), id);
    }
    // The rows as regions have 72 open edges in a run, which Solo reads and writes differently.
    let rows = |walls: &str| only_grid(format!("9j:zzzc,{walls}{}", "_".repeat(72)));
    assert_eq!(rows("zzt").regions(), rows("zzv").regions());
    refused("2x2k:p,a_______aaa_aac_", Unusable, "has 3 parts between its commas, not 2");
    refused(SMALL_KILLER.replace("3a6", "b6"), Unusable, "the cage at r1c1 has no sum");
}

#[test]
fn pointers_must_lead_to_a_sum() {
    let line = &killer_strings()[1];
    refused(format!("^{}", &line[1..]), Unusable, "r1c1 points out of the grid");
    refused(format!("><{}", &line[2..]), Unusable, "run in a loop");
    let diagonal = format!("RJJDEPGD<{}", "H````````".repeat(8)).replace("`H", "^H");
    assert_eq!(json!(only_grid(diagonal).constraints()[0])["cells"][1], "r2c2");
}

#[test]
fn iss_items_become_constraints_or_are_named() {
    let text = ".Shape~4x4.~R1C1_1~R2C2_2_4.Diagonal~1.Diagonal~-1.GreaterThan~r1c2~r1c3~r2c2.LittleKiller~5~R1C2";
    let expected = json!([
        {"type": "x"},
        {"type": "even", "cells": ["r2c2"]},
        {"type": "greater", "cells": ["r1c2", "r1c3"]},
        {"type": "greater", "cells": ["r1c2", "r2c2"]},
        {"type": "little_killer", "cells": ["r1c2", "r2c1"], "sum": 5},
    ]);
    for body in [
        text.to_owned(),
        text.replace('.', " ."),
        format!("# By lines{}", text.replace('.', "\n.")),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('~', "%7E")),
    ] {
        has_rules(body, expected.clone());
    }
    assert_eq!(cases(format!("{text}\n{text}\n")).len(), 2);
    let map = "1112122233343444";
    assert_eq!(only_grid(format!(".NoBoxes.Shape~4x4.Jigsaw~{map}")).regions(), Some(map));
    assert_eq!(only_grid(format!(".Shape~4x4.Jigsaw~{map}")).constraints().len(), 4);
    for unknown in [".Zipper~R1C1~R1C2~R1C3", ".Shape~9x9~0-8", ".Or.~R1C1_1.~R1C1_2.End"] {
        unsupported(unknown);
    }
    refused(".Cage~3~R1C1~R1C0", Unusable, "the item .Cage~3~R1C1~R1C0 is malformed");
}

#[test]
fn sumocue_has_jigsaws_too() {
    let jigsaw = only_grid(JIGSAW);
    let cells = jigsaw.digits().iter().zip(jigsaw.jigsaw().unwrap().numbers());
    let cells: String = cells.map(|(digit, region)| format!("={digit}J{region}")).collect();
    assert_eq!(only_grid(format!("SumoCueV1{cells}")), jigsaw);
    let (clues, map) = (jigsaw.to_string().replace('.', "0"), jigsaw.regions().unwrap());
    let link = format!("https://www.sudokuwiki.org/jigsaw.htm?shape=33&bd={clues}");
    assert_eq!(only_grid(format!("{link}&jigmap={map}")), jigsaw);
    unsupported(&link.replace("=33", "=7"));
}

#[test]
fn a_link_unpacks_only_so_far() {
    let huge = json!({"grid": SMALL, "ruleset": "a".repeat(4000), "id": "b"}).to_string();
    assert!(written(&huge, Format::Fpuzzles).unwrap().len() < 500);
    // After one letter, each code names the phrase that is about to be made.
    let mut bits = format!("00{}", "10000110");
    for code in 4..2000usize {
        bits.extend((0..=code.ilog2()).map(|bit| if code >> bit & 1 == 0 { '0' } else { '1' }));
    }
    let alphabet: Vec<char> =
        ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let letter = |at: usize| alphabet[usize::from_str_radix(&bits[6 * at..][..6], 2).unwrap()];
    let bomb: String = (0..bits.len() / 6).map(letter).collect();
    refused(format!("https://f-puzzles.com/?load={bomb}"), Unusable, "more than the limit");
    for short in ["https://f-puzzles.com/?id=y5abcdef", "https://sudokupad.app/RPBnQFRLR8"] {
        unsupported(short);
    }
}

#[test]
fn every_constraint_survives_json_and_fpuzzles_and_no_other_format_drops_one() {
    let line = ["r2c2", "r2c3", "r3c4"];
    let (pair, row) =
        (&line[..2], (1..=9).map(|column| format!("r4c{column}")).collect::<Vec<_>>());
    let mut constraints = vec![
        json!({"type": "cage", "cells": line}),
        json!({"type": "cage", "cells": line, "sum": 12}),
        json!({"type": "little_killer", "cells": ["r1c2", "r2c1"], "sum": 9}),
        json!({"type": "sandwich", "cells": row, "sum": 0}),
        json!({"type": "candidates", "cells": pair, "digits": [1, 2]}),
        json!({"type": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "digits": [1, 1]}),
        json!({"type": "white_dot", "cells": pair, "value": 3}),
        json!({"type": "arrow", "cells": line, "bulb": 2}),
    ];
    let kinds = |kinds: &'static str, cells: Value| {
        kinds.split(' ').map(move |kind| json!({"type": kind, "cells": cells}))
    };
    constraints
        .extend(kinds("x diagonal antidiagonal windoku disjoint anti_knight anti_king", json!([])));
    constraints.extend(kinds("non_consecutive all_black_dots all_xv", json!([])));
    constraints.extend(kinds("black_dot sum_x sum_v greater", json!(pair)));
    constraints.extend(kinds(
        "region odd even thermo arrow palindrome renban whisper between",
        json!(line),
    ));
    for constraint in constraints {
        let body =
            json!({"id": "Monday", "grid": ".".repeat(80) + "1", "constraints": [constraint]})
                .to_string();
        let puzzle = only_grid(&body);
        for &format in <Format as strum::VariantArray>::VARIANTS {
            match written(&body, format) {
                Ok(text) => assert_same(&only_grid(text), &puzzle),
                Err(refusal) => assert!(
                    refusal.contains("cannot hold")
                        && !matches!(format, Format::Json | Format::Fpuzzles),
                    "{refusal}"
                ),
            }
        }
    }
    for body in [JIGSAW.to_owned(), format!("{SMALL} box=none"), ".".repeat(36) + " box=2x3"] {
        assert_eq!(only_grid(written(&body, Format::Fpuzzles).unwrap()), only_grid(&body));
    }
    let apart = Constraint::SumV {
        cells: ["r1c1", "r3c3"].map(|cell| givens_core::grid::Cell::parse(cell).unwrap()),
    };
    let body = json!({"grid": SMALL, "constraints": [apart]}).to_string();
    assert!(written(&body, Format::Fpuzzles).unwrap_err().contains("the sum_v at r1c1"));
}
