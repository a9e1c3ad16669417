//! Share links, and the notations of other programs.

use rand::RngExt;

use super::ReadErrorKind::Unusable;
use super::keyed::input;
use super::*;

#[test]
fn the_links_of_known_sites_are_read() {
    holds(input!("link-pzv-play.txt"), &[SAMPLE]);
    holds(input!("link-pzv-file.txt"), &[SMALL]);
    holds(input!("link-wiki-s9b.txt"), &[SAMPLE]);
    holds(input!("link2-coach.txt"), &[SAMPLE; 3]);
    holds(input!("pzpr.txt"), &[SMALL]);
    assert_eq!(ids(input!("pzpr.txt")), [""]);
    unsupported(input!("link-pzv-variant.txt"));
    holds("https://example.org/js/solo.html#2x2%3Aa1d2b3d3a", &[".1....2..3....3."]);

    // `0a` is a digit that the player has placed, and `5y` a set of candidates.
    let played = input!("link-wiki-s9b.txt").replace("S9B0000", "S9B0a5y");
    holds(&played, &[SAMPLE]);
    unsupported(&played.replace("S9B", "K9B"));
    refused(&played[..played.len() - 3], Unusable, "cut off");
}

#[test]
fn the_cells_may_stand_anywhere_in_an_address() {
    let commas = joined(&SAMPLE.replace('.', "0"), "%2C");
    let slashes = rows(SAMPLE, 9, |_, row| format!("{row}/"));
    for address in [
        "https://example.com/en/play/@",
        "https://example.com/9/@/easy?lang=en",
        "http://example.com/?d=3&s=@&n=12",
        "example.com/#@",
        "www.example.com/pictures/@.png",
        "<https://example.com/?s=@>",
        &format!("https://example.com/?board={commas}"),
        &format!("https://example.com/?board={slashes}"),
    ] {
        holds(address.replace('@', SAMPLE), &[SAMPLE]);
    }
    let solved = format!("https://example.com/?p={SAMPLE}&solution={SOLUTION}");
    assert_eq!(answer(solved).as_deref(), Some(SOLUTION));
    refused(format!("https://example.com/{SAMPLE}/{SAMPLE}"), Unusable, "several grids");
    unsupported(&format!("https://example.com/killer/{SAMPLE}"));
    let x = cases(format!("https://example.com/SudokuX.aspx?bd={SAMPLE}")).remove(0).grid;
    assert_eq!(x, grid(SAMPLE).with_constraints([givens_core::grid::Constraint::X]));
}

#[test]
fn the_words_beside_a_link_are_its_id() {
    for line in ["Monday: @", "@ # Monday", "- [Monday](@)", "Monday,@", "Monday\n@"] {
        let body = line.replace('@', &format!("https://example.com/play/{SAMPLE}"));
        assert_eq!(ids(&body), ["Monday"], "{body}");
    }
    refused(format!("2x2:a1d2b3d3a {SAMPLE}"), Unusable, "several puzzles");
    refused("2x2:a1d2b3d3a 2x2:a1d2b3d4a", Unusable, "several puzzles");
}

#[test]
fn a_link_without_a_grid_is_an_error_but_a_credit_is_not() {
    let found = outcomes(input!("link2-solo-seed.txt"));
    assert!(found.len() == 3 && found[1].contains("seed holds no grid"), "{found:?}");
    for link in ["https://example.com/?level=2&set_id=77", "https://example.com/s/4Xb9"] {
        let found = outcomes(format!("{SAMPLE}\n{link}\n{SAMPLE}\n"));
        assert!(found.len() == 3 && found[1].contains("example.com holds no grid"), "{found:?}");
    }
    for credit in [
        "https://example.com/",
        "https://example.com/wiki/Sudoku",
        "http://example.com/hardest-t6539.html",
        "Source: https://example.com/?p=12",
    ] {
        holds(format!("{credit}\n{SAMPLE}\n"), &[SAMPLE]);
    }
    holds(format!("{SAMPLE} https://example.com/?p=12"), &[SAMPLE]);
}

#[test]
fn a_slip_in_a_link_loses_no_puzzle() {
    let mut rng = rng(1);
    let path = format!("https://example.com/play/{}\n", SAMPLE.replace('.', "0"));
    for link in [&path, input!("link-pzv-play.txt"), input!("link-wiki-s9b.txt")] {
        for _ in 0..300 {
            let mut link = link.trim().to_owned();
            let at = rng.random_range(0..link.len());
            let doubled = link[at..=at].repeat(2);
            link.replace_range(at..=at, ["", &doubled, "7", "q"][rng.random_range(0..4)]);
            let found = cases(format!("{SAMPLE}\n{link}\n{SAMPLE}\n"));
            assert_eq!(found.len(), 3, "{link}");
            assert_eq!([&found[0].grid, &found[2].grid], [&Ok(grid(SAMPLE)); 2], "{link}");
        }
    }
}
