//! A result as a row of a table: its JSON fields, each flattened to one cell.

use givens_read::{BYTE_ORDER_MARK, CsvGuard};
use serde::Serialize;
use serde_json::Value;

/// The columns before an operation's own, and those after them. Programs count columns, so a new one
/// goes at the end.
const FIRST: [&str; 5] = ["case", "line", "id", "grid", "box"];
const LAST: [&str; 9] =
    ["error", "file", "sheet", "page", "level", "answer_at", "notes", "regions", "constraints"];

/// The columns of an operation's own that are newer than [`LAST`], and so follow it.
const NEWER: [&str; 1] = ["guess"];

const NEWEST: [&str; 3] = ["overlap", "folio", "accepted"];

fn all<'a>(own: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let own =
        |is_newer| own.iter().copied().filter(move |column| NEWER.contains(column) == is_newer);
    FIRST.into_iter().chain(own(false)).chain(LAST).chain(own(true)).chain(NEWEST)
}

pub(super) fn header(columns: &[&str], guard: CsvGuard, out: &mut Vec<u8>) {
    if guard == CsvGuard::Formula {
        out.extend(BYTE_ORDER_MARK);
    }
    write(all(columns), out);
}

pub(super) fn row(columns: &[&str], record: &impl Serialize, guard: CsvGuard, out: &mut Vec<u8>) {
    let record = serde_json::to_value(record).expect("our keys are strings");
    let text = |column| match &record[column] {
        // As JSON, so that the row still holds the whole puzzle.
        rules @ Value::Array(_) if column == "constraints" => rules.to_string(),
        // The cell keeps the parts of a place that it has always had.
        Value::Object(place) if column == "answer_at" => {
            let mut place = place.clone();
            place.retain(|name, _| ["file", "sheet", "page", "line"].contains(&name.as_str()));
            cell(&place.into())
        }
        value => cell(value),
    };
    // A number is meant to be one, and a spreadsheet keeps its value.
    let field = |column| match &record[column] {
        Value::Number(number) => number.to_string(),
        _ => guard.apply(&text(column)).into_owned(),
    };
    write(all(columns).map(field), out);
}

fn write(cells: impl Iterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    writer.write_record(cells).expect("a Vec takes any write");
}

/// A list is parted by spaces, or by semicolons if its items have spaces of their own. An object
/// stands for its sentence if it has one.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let is_sentence = |item: &Value| item.as_str().is_some_and(|text| text.contains(' '));
            let nested =
                items.iter().any(|item| item.is_array() || item.is_object() || is_sentence(item));
            items.iter().map(cell).collect::<Vec<_>>().join(if nested { "; " } else { " " })
        }
        Value::Object(fields) => match fields.get("message").or(fields.get("text")) {
            Some(sentence) => cell(sentence),
            None => fields
                .iter()
                .map(|(name, value)| format!("{name}={}", cell(value)))
                .collect::<Vec<_>>()
                .join(" "),
        },
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
