//! `as_read` in JSON: keeping a case's other members, and taking back one of our own results.

use givens_core::as_read::SourceColumn;
use givens_core::book::SentInBook;
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::message::{Place, Verbatim};
use givens_core::vocabulary::Column;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::member::{Member, Role, get};
use super::raw::{Kind, Raw};
use crate::assemble::Remarks;

/// The members of `as_read` that count on the way in.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SentBack {
    symbols: Option<String>,
    numbers: bool,
    spare_answer: bool,
    off_page: bool,
    unread: Option<String>,
    gist: Option<String>,
    in_book: Option<SentInBook>,
}

#[derive(Deserialize)]
struct EarlierError {
    message: String,
    code: Option<ErrorCode>,
}

fn parsed<T: DeserializeOwned>(members: &[Member], name: &str) -> Option<T> {
    serde_json::from_str(get(members, name)?.json()).ok()
}

/// Gives `case` what its first reading found, if it is a result with `as_read`.
pub(super) fn take_back(case: &mut Case, members: &[Member]) {
    let Some(SentBack { symbols, numbers, spare_answer, off_page, unread, gist, in_book }) =
        parsed(members, "as_read")
    else {
        return;
    };
    case.line = parsed(members, "line");
    if let Some(in_book) = in_book {
        *case.in_book_mut() = in_book.at(Place {
            folio: parsed(members, "folio"),
            bounds: parsed(members, "bounds"),
            turn: parsed(members, "turn"),
            heading: parsed(members, "heading"),
            table: parsed(members, "table"),
            ..Place::NONE
        });
    }
    let error = parsed::<EarlierError>(members, "error").filter(|_| get(members, "grid").is_none());
    if let Some(EarlierError { message: words, code }) = error {
        let cause = Verbatim { words, gist: gist.clone() };
        case.grid = Err(CaseError::new(code.unwrap_or(ErrorCode::Unreadable), cause));
    }
    let side = case.grid.as_ref().map_or(0, |grid| usize::from(grid.shape().side()));
    let symbols = symbols.filter(|symbols| symbols.chars().count() == side);
    let details = case.details_mut();
    (details.sheet, details.page) = (parsed(members, "sheet"), parsed(members, "page"));
    (details.is_spare_answer, details.is_off_page) = (spare_answer, off_page);
    details.answer_at = parsed(members, "answer_at");
    let notes = parsed::<Vec<String>>(members, "notes").unwrap_or_default().into_iter();
    details.notes.extend(notes.map(|note| Verbatim::new(note).into()));
    details.unread = unread.map(|words| Verbatim { words, gist }.into());
    let as_read = case.as_read_mut();
    (as_read.file, as_read.is_sent_back) = (parsed(members, "file"), true);
    as_read.numbers = numbers;
    as_read.symbols = symbols.and_then(|symbols| symbols.parse().ok());
}

/// Gives the request the notes of its first reading: `"as_read": {"notes": […]}` on any case.
pub(super) fn take_back_notes(members: &[Member], remarks: &mut Remarks) {
    let notes = get(members, "as_read").into_iter().flat_map(Raw::members);
    for note in notes.filter(|(key, _)| key.is("notes")).flat_map(|(_, notes)| notes.elements()) {
        note.text().into_iter().for_each(|note| remarks.note(Verbatim::new(note.into_owned())));
    }
}

/// Keeps the plain members of a case that it is not made of, and the text of an unreadable one.
pub(super) fn keep(case: &mut Case, (puzzle, answer): (Raw, Option<Raw>), members: &[Member]) {
    let is_used = |value: Raw| value.is_same(puzzle) || answer.is_some_and(|a| a.is_same(value));
    let (id, level) = (case.id.clone(), case.details().level.clone());
    let column = |member: &Member| {
        let is_label =
            |label: &Option<Box<str>>| member.value.label().as_deref() == label.as_deref();
        let holds = match member.role {
            _ if member.value.is_same(puzzle) => Some("grid"),
            _ if is_used(member.value) => Some("solution"),
            Role::Column(Column::Id) if is_label(&id) => Some("id"),
            Role::Column(Column::Level) if is_label(&level) => Some("level"),
            Role::Column(Column::Box) => Some("box"),
            Role::Other
            | Role::Column(Column::Id | Column::Level | Column::Variant | Column::Rules) => None,
            _ => return None,
        };
        let value = serde_json::from_str(member.value.json()).ok()?;
        Some(SourceColumn { name: member.key.label()?.into_owned(), value, holds })
    };
    case.as_read_mut().columns = members.iter().filter_map(column).collect();
    if case.grid.is_ok() {
        return;
    }
    let as_read = case.as_read_mut();
    if members.iter().any(|member| member.role == Role::Constraint && member.value.is_set()) {
        // A variant is corrected whole, or its rules would be lost.
        let pair = |member: &Member| format!("{}: {}", member.key.json(), member.value.json());
        as_read.text =
            Some(format!("{{{}}}", Vec::from_iter(members.iter().map(pair)).join(",\n")));
    } else {
        (as_read.text, as_read.answer_text) = (Some(text_of(puzzle)), answer.map(text_of));
    }
}

/// A grid as an editor would type it: `[[1, 0], [0, 2]]` is two lines, `1 0` and `0 2`.
fn text_of(value: Raw) -> String {
    match value.kind() {
        Kind::List => {
            let has_rows = value.elements().any(|item| item.json().len() > 5);
            let items: Vec<_> = value.elements().map(text_of).collect();
            items.join(if has_rows { "\n" } else { " " })
        }
        Kind::Null => ".".into(),
        _ => match value.text() {
            Some(text) if text.is_empty() => ".".into(),
            text => text.as_deref().unwrap_or(value.json()).into(),
        },
    }
}
