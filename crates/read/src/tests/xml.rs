//! OpenSudoku, and XML of no known kind.

use super::ReadErrorKind::{Syntax, Unusable};
use super::keyed::{PUZZLE, filled, input, summary};
use super::*;

#[test]
fn every_version_of_opensudoku_is_read() {
    for body in [
        input!("os-file2-data2.opensudoku"),
        input!("os-file2-data4.opensudoku"),
        input!("os-file3.opensudoku"),
        &input!("os-file2-data2.opensudoku").replace("version: 2", "version: 3").replace("||", "|"),
    ] {
        assert_eq!(summary(body), "Sunday");
    }
    let saved = input!("os-file3.opensudoku");
    refused(saved.replace("version: 4", "version: 5"), Unusable, "has version 5");
    refused(saved.replacen("5|0|0|0|", "5|0|0|7|", 1), Unusable, "damaged at its cell 4");
}

#[test]
fn opensudoku_gives_a_level_to_a_file_or_a_folder() {
    let file = "<opensudoku><level>easy</level><game data='@'/></opensudoku>";
    assert_eq!(summary(&filled(file)), "?/easy");
    let folders = "<opensudoku><folder name='Hard'><game data='@'/></folder>\
                   <folder name='Mine'><game data='@'/></folder></opensudoku>";
    assert_eq!(summary(&filled(folders)), "?/Hard ?");
}

#[test]
fn a_slip_in_the_markup_loses_no_game() {
    assert_eq!(refused(input!("opensudoku-lost-bracket.xml"), Syntax, "runs on").line, Some(2));
    let misspelt = input!("opensudoku-misspelt.xml");
    let found = cases(misspelt);
    assert_eq!(found[1].grid, Ok(grid(&"1".repeat(81))));
    assert_eq!(english(&found[1].details().notes), ["the element \"gme\" was read as a game"]);
    assert!(
        outcomes(misspelt.replace("<gme", "game"))[1].starts_with("line 3: a grid stands outside")
    );
    assert!(outcomes(misspelt.replace("gme data", "gme dat"))[1].contains("no data attribute"));
    refused(misspelt.replace("gme ", "game"), Syntax, "a space is missing");
}

#[test]
fn other_xml_is_read_by_its_names() {
    holds(input!("other.xml"), &[PUZZLE]);
    let in_rows = rows(SAMPLE, 9, |_, row| format!("<row>{row}</row>\n"));
    let in_cells = rows(SAMPLE, 9, |_, row| format!("<r><c>{}</c></r>", joined(row, "</c><c>")));
    for (pattern, expected) in [
        ("<a><sudoku level='7'><problem>@</problem><solved>$</solved></sudoku></a>", "?/7+"),
        ("<a><game><name>A &amp; B</name><start><![CDATA[@]]></start></game></a>", "A & B"),
        ("<a><puzzle id='1'>@</puzzle><puzzle id='2'>\n@\n</puzzle><note/></a>", "1 2"),
        (&format!("<sudoku xmlns='urn:a'>{in_rows}</sudoku>"), "?"),
        (&format!("<a id='1'><grid>{}</grid></a>", in_cells.replace("<c>.</c>", "<c/>")), "1"),
    ] {
        assert_eq!(summary(&filled(pattern)), expected, "{pattern}");
    }
    assert_eq!(cases(input!("other.xml"))[0].line, Some(3));
    unsupported(&filled("<a><grid>@</grid><cage sum='3'/></a>"));
    refused("<project><path>a</path></project>", Unusable, "this XML is not OpenSudoku");
}
