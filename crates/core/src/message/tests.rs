use super::*;
use crate::language::Language::{English, Spanish};
use crate::messages;

messages! {
    enum Sample {
        Rows { rows: usize } with (rows = Count(*rows, ["row", "rows"], ["fila", "filas"])) =>
            "it has {rows}",
            "tiene {rows}";
        Advice { cause: Message } with (size = Setting("size", 4_u8), curl = ForCallers("curl")) =>
            "{cause}; give {size}{curl}",
            "{cause}; indique {size}{curl}";
    }
}

#[test]
fn a_message_is_worded_with_its_place_whatever_the_file_is_called() {
    let message = Message::from(Sample::Rows { rows: 1 }).at(Place::of_line(Some(3)));
    let message = message.at(Place { line: Some(9), ..Place::of_file(Some("line 7")) });
    assert_eq!(message.in_words(English), "line 7: line 3: it has 1 row");
    assert_eq!(message.in_words(Spanish), "line 7: línea 3: tiene 1 fila");
    assert_eq!(message.get(), Some(&Sample::Rows { rows: 1 }));
    assert_eq!(message.after(&Place::of_line(Some(3))).to_string(), "line 7: it has 1 row");
}

#[test]
fn the_page_gets_placeholders_for_options_and_no_advice_for_callers() {
    let message = Sample::Advice { cause: Sample::Rows { rows: 8 }.into() };
    assert_eq!(message.in_words(Spanish), "tiene 8 filas; indique size=4; curl");
    let page = Voice { language: English, is_for_page: true, ..Voice::default() };
    assert_eq!(message.in_words(page), "it has 8 rows; give ⟦size=4⟧");
}
