//! A result as a row of a table: its JSON fields, each flattened to one cell.

use std::borrow::Cow;
use std::collections::BTreeMap;

use givens_read::{BYTE_ORDER_MARK, CsvGuard};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::json::json;

/// The columns before an operation's own, and those after them. Programs count columns, so a new one
/// goes at the end.
const FIRST: [&str; 5] = ["case", "line", "id", "grid", "box"];
const LAST: [&str; 15] = [
    "error",
    "file",
    "sheet",
    "page",
    "level",
    "answer_at",
    "notes",
    "regions",
    "constraints",
    "guess",
    "overlap",
    "folio",
    "accepted",
    "sums",
    "alternative_sums",
];

/// Those of [`LAST`] that a table has only if its operation names them.
const OPTIONAL: [&str; 3] = ["guess", "sums", "alternative_sums"];

fn all<'a>(own: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let middle = own.iter().copied().filter(|column| !OPTIONAL.contains(column));
    let last = LAST.into_iter().filter(|column| !OPTIONAL.contains(column) || own.contains(column));
    FIRST.into_iter().chain(middle).chain(last)
}

pub(super) fn header(columns: &[&str], guard: CsvGuard, out: &mut Vec<u8>) {
    if guard == CsvGuard::Formula {
        out.extend(BYTE_ORDER_MARK);
    }
    write(all(columns), out);
}

pub(super) fn row(columns: &[&str], record: &impl Serialize, guard: CsvGuard, out: &mut Vec<u8>) {
    let mut written = Vec::with_capacity(1024);
    json(record, &mut written);
    // Most fields are taken as they stand in that text, so no tree is built of them.
    let fields: BTreeMap<&str, &RawValue> = serde_json::from_slice(&written).expect("it is JSON");
    let field = |column| match fields.get(column).map_or("null", |field| field.get()) {
        "null" | "[]" => Cow::from(""),
        text if text.starts_with('"') && !text.contains('\\') => {
            guard.apply(&text[1..text.len() - 1])
        }
        other if other.starts_with(['"', '[', '{']) => {
            guard.apply(&flattened(column, other)).into_owned().into()
        }
        // A number is meant to be one, and a spreadsheet keeps its value.
        number_or_flag => number_or_flag.into(),
    };
    write(all(columns).map(field), out);
}

fn flattened(column: &str, json: &str) -> String {
    // As JSON, so that the row still holds the whole puzzle.
    if column == "constraints" {
        return json.into();
    }
    let mut value = serde_json::from_str(json).expect("it is JSON");
    // A cell has room only for the parts that say where to look.
    if let (Value::Object(place), "answer_at") = (&mut value, column) {
        place.retain(|name, _| ["file", "sheet", "page", "line"].contains(&name.as_str()));
    }
    cell(&value)
}

fn write(cells: impl Iterator<Item = impl AsRef<str>>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    for cell in cells {
        writer.write_field(cell.as_ref()).expect("a Vec takes any write");
    }
    writer.write_record(None::<&str>).expect("a Vec takes any write");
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
