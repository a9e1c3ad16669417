//! ipuz, as its specification has it.

use super::ReadErrorKind::Unusable;
use super::keyed::input;
use super::*;

#[test]
fn the_file_names_its_digits_and_its_blank() {
    holds(input!("ipuz-charset-0123-nosol.ipuz"), &[SMALL]);
    holds(input!("ipuz-charset-2468.ipuz"), &[SMALL]);
    holds(input!("ipuz-empty-hash.ipuz"), &[SMALL]);
    refused(input!("ipuz-charset-2468.ipuz").replace("[[2", "[[1"), Unusable, "r1c1 holds '1'");
}

#[test]
fn the_cells_of_a_solution_may_be_objects() {
    for body in
        [input!("ipuz-solution-one-styled-cell.ipuz"), input!("ipuz-solution-value-objects.ipuz")]
    {
        holds(body, &[SMALL]);
        assert_eq!(answer(body).as_deref(), Some("1234341221434321"));
    }
}

#[test]
fn a_title_is_html() {
    let body = input!("ipuz-html-title.ipuz");
    assert_eq!(ids(body), ["Tom & Jerry No. 1"]);
    assert_eq!(ids(body.replace("&amp;", "&")), ["Tom & Jerry No. 1"]);
    assert_eq!(ids(body.replace("&amp; ", "< 5<br/>&#241;")), ["Tom < 5 ñJerry No. 1"]);
    // What `to=ipuz` writes keeps its id to the letter.
    let own = body.replace("\"puzzle\"", r#""charset": "1234", "boxes": true, "puzzle""#);
    assert_eq!(ids(own), ["Tom &amp; Jerry <i>No. 1</i>"]);
}

#[test]
fn other_kinds_are_unsupported() {
    unsupported(input!("ipuz-custom-kind.ipuz"));
}
