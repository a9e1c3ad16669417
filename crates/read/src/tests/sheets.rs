//! Tables and spreadsheet grids, as text and in workbooks.

use super::ReadErrorKind::{Syntax, TooLarge, Unusable};
use super::files::{archive, worksheet};
use super::*;

/// A puzzle with an empty first row and column.
const EDGELESS: &str =
    "..........7.3....4.....2....492...85..........3...416....1..........8.91..49.7...";

/// The cells as a sheet, with `left` before and `right` after each row.
fn sheet(cells: &str, left: &str, right: &str) -> String {
    rows(cells, cells.len().isqrt(), |_, row| {
        format!("{left}{}{right}\n", joined(row, ",").replace('.', ""))
    })
}

/// `csv` with each delimiter, and as a workbook.
fn saved(csv: &str) -> [Vec<u8>; 4] {
    let text = |delimiter| csv.replace(',', delimiter).replace('\n', "\r\n").into();
    [text(","), text(";"), text("\t"), archive(&worksheet(csv), "")]
}

#[test]
fn columns_are_chosen_by_their_names() {
    for (header, row) in [
        ("ID,Quizzes,Solutions", "a b,P,S"),
        ("Spring book,,\n,,\nclues,solution,title,puzzle", "28,S,a b,P"),
        ("Puzzle,Grid,Answer", "a b,P,S,"),
        ("case,line,id,grid,box,verdict,status,solution,error", "1,1,a b,P,3x3,SI,unique,S,"),
    ] {
        let row = row.replace(",S", &format!(",{SOLUTION}")).replace('P', SAMPLE);
        for body in saved(&format!("{header}\n{row}\n")) {
            holds(&body, &[SAMPLE]);
            assert_eq!((ids(&body), answer(&body)), (vec!["a b".into()], Some(SOLUTION.into())));
        }
    }
}

#[test]
fn a_bad_row_of_a_table_names_its_line() {
    let body = format!(
        "id,puzzle,status,solution\r\n\"two\r\nlines\",{SAMPLE},multiple,{SOLUTION}\r\n\r\nb,\r\nc,4.3E+80\r\nd,{}",
        &SAMPLE[1..]
    );
    let found = outcomes(&body);
    let starts = [
        "ok",
        "line 5: the row has nothing",
        "line 6: a spreadsheet has rounded",
        "line 7: the grid has 80",
    ];
    assert!(
        found.len() == 4 && found.iter().zip(starts).all(|(found, start)| found.starts_with(start)),
        "{found:?}"
    );
    assert_eq!(cases(&body)[0].answer, None);
    unsupported(&format!("puzzle,cages\n{SAMPLE},r1c1=3\n"));
    refused(format!("id,puzzle\na,{SAMPLE}\n{}", ",".repeat(2 << 20)), TooLarge, "line 3");
}

#[test]
fn a_spreadsheet_grid_is_found_among_empty_cells() {
    let empty = ",,,,,,,,\n";
    let plain = sheet(SAMPLE, "", "");
    for (csv, expected) in [
        (plain.clone(), &[SAMPLE][..]),
        (sheet(SMALL, "", ""), &[SMALL]),
        (sheet(EDGELESS, "", ""), &[EDGELESS]),
        (sheet(SAMPLE, "", ","), &[SAMPLE]),
        (format!(",,,,,,,,,,\n{}", sheet(SAMPLE, ",,", "")), &[SAMPLE]),
        (format!("Puzzle 1{empty}{empty}{plain}{empty}{empty}"), &[SAMPLE]),
        (format!("{plain}{empty}{plain}{empty}{plain}"), &[SAMPLE; 3]),
        (plain.repeat(10), &[SAMPLE; 10]),
        (
            rows(SOLUTION, 27, |_, band| rows(band, 9, |_, row| joined(row, ",") + "\n") + empty),
            &[SOLUTION],
        ),
        (format!("A,B,C,D,E,F,G,H,I\n{plain}"), &[SAMPLE]),
        (
            format!(
                ",0,1,2,3,4,5,6,7,8\n{}",
                rows(SAMPLE, 9, |index, row| format!(
                    "{index},{}\n",
                    joined(row, ",").replace('.', "0")
                ))
            ),
            &[SAMPLE],
        ),
    ] {
        for body in saved(&csv) {
            holds(body, expected);
        }
    }
    let ascending = format!("1..2.3.4.{}", &SAMPLE[9..]);
    saved(&sheet(&ascending, "", "")).iter().for_each(|body| holds(body, &[&ascending]));
    refused(archive(&worksheet(&plain.replacen("2,,7", "2,,7,1", 1)), ""), Unusable, "line 1");
    refused(
        archive(&worksheet(&plain.replacen("5,,9", "n/a,,n/a", 1)), ""),
        Unusable,
        "r1c4 holds text",
    );
    let turned: String = EDGELESS.chars().rev().collect();
    saved(&sheet(&turned, "", "")).iter().for_each(|body| holds(body, &[&turned]));
    refused(format!("Title\n{empty}{}{empty}", sheet(EDGELESS, "", "")), Unusable, "ambiguous");
    refused(plain.replacen("6,7,", "6,#N/A,", 1), Unusable, "line 2: r2c2 holds text");
    refused(plain.replacen("6,7,", "6,", 1), Unusable, "line 2: row 2 has 8 cells");
}

#[test]
fn a_workbook_is_bounded_whatever_it_unpacks_to() {
    let far = r#"<row><c r="XFD1048576" t="s"><v>0</v></c></row>"#;
    holds(archive(&(worksheet(&sheet(SAMPLE, "", "")) + far), "<si><t>note</t></si>"), &[SAMPLE]);

    let limits = crate::ReadLimits { bytes: 100_000, cases: 10 };
    let bomb = archive(&"<row/>".repeat(20_000), "");
    let error = Document::open(
        &bomb,
        &options(""),
        &Quota::new(limits, givens_core::budget::Budget::unlimited(), &Unmetered),
    )
    .err();
    assert!(
        error.is_some_and(|error| error.kind == TooLarge && error.message.contains("100000 bytes"))
    );

    let long = format!("<si><t>{}</t></si>", "a".repeat(500_000));
    refused(
        archive(&r#"<row><c t="s"><v>0</v></c></row>"#.repeat(100), &long),
        TooLarge,
        "too much text",
    );
    refused(archive(&"<a>".repeat(100), ""), Syntax, "nested");
    refused(b"PK\x03\x04 and no more", Syntax, "no readable .xlsx");
}

#[test]
fn a_grid_without_nines_and_with_empty_edge_rows_keeps_its_size_among_others() {
    let sparse = format!("{0}{1}{0}", ".".repeat(9), SAMPLE[9..72].replace('9', "."));
    let list = [SAMPLE, SAMPLE, &sparse, SAMPLE];
    let sheet = |cells| rows(cells, 9, |_, row| joined(row, ",").replace('.', "") + "\n");
    holds(list.map(sheet).join(",,,,,,,,\n"), &list);
}

#[test]
fn a_first_row_that_words_have_cut_off_is_no_title() {
    let empty = ",,,,,,,,\n";
    let rest = sheet(SAMPLE, "", "").split_once('\n').unwrap().1.to_owned();
    let whole = format!("Puzzle 2{empty}{}", sheet(SAMPLE, "", ""));
    for first in [",,,5,,9,,,\n", ",,,5,,,,,\n"] {
        for gap in ["", empty] {
            let cut = format!("Puzzle 1{empty}{first}Checked{empty}{gap}{rest}{empty}{whole}");
            for body in saved(&cut) {
                let found = outcomes(body);
                assert!(
                    found.len() == 2 && found[0].contains("ambiguous") && found[1] == "ok",
                    "{found:?}"
                );
            }
        }
    }
}

#[test]
fn a_year_between_two_titles_is_no_lost_row() {
    let topless = format!("{}{}", ".".repeat(9), &SAMPLE[9..]);
    let body = format!("Book,,,,,,,,\n2027,,,,,,,,\nPuzzle 1,,,,,,,,\n{}", sheet(&topless, "", ""));
    holds(body, &[&topless]);
}

#[test]
fn a_doubled_comma_is_an_error_though_the_row_ends_in_a_blank() {
    let sheet = rows(SAMPLE, 9, |_, row| joined(row, ",").replace('.', "") + "\n");
    let doubled = sheet.replacen(",,,,,2,,,", ",,,,,,2,,,", 1);
    refused(doubled, ReadErrorKind::Unusable, "line 3: row 3 has 10 cells, not 9");
    holds(sheet.replacen(",,,,,2,,,", ",,,,,2,,,,checked", 1), &[SAMPLE]);
}
