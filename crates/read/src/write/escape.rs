//! Keeping a user's label text in each format.

use std::borrow::Cow;

use givens_core::printable::is_unprintable;

/// How CSV keeps a spreadsheet from changing a field that looks like a number. One that looks like a
/// formula always gets an apostrophe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CsvGuard {
    /// `'481569…`
    #[default]
    Apostrophe,
    /// `="481569…"`, of which a spreadsheet shows only the digits.
    Formula,
    /// `481569…`, for a program.
    None,
}

impl CsvGuard {
    /// The guard that the option `spreadsheet` asks for.
    pub fn of_option(spreadsheet: Option<bool>) -> Self {
        spreadsheet
            .map_or(Self::Apostrophe, |is_set| if is_set { Self::Formula } else { Self::None })
    }

    /// `text` guarded, and with a space for whatever would steer a terminal. It is not yet quoted.
    pub fn apply(self, text: &str) -> Cow<'_, str> {
        /// The longest text that Excel takes in a formula.
        const MAX_LITERAL: usize = 255;
        let steers = |found| is_unprintable(found) && !matches!(found, '\t' | '\n' | '\r');
        let is_plain =
            every_byte(text, |byte| matches!(byte, b' '..=b'~')) || !text.contains(steers);
        let text: Cow<str> = if is_plain { text.into() } else { text.replace(steers, " ").into() };
        match self {
            _ if !needs_guard(&text) => text,
            Self::Formula if is_digits(&text) && text.len() <= MAX_LITERAL => {
                format!("=\"{text}\"").into()
            }
            Self::None if !text.starts_with('\'') && !is_like_formula(&text) => text,
            _ => ["'", &text].concat().into(),
        }
    }

    /// `text` guarded, and quoted where it has to be.
    pub(super) fn field(self, text: &str) -> Cow<'_, str> {
        let text = self.apply(text);
        if every_byte(&text, |byte| !matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r')) {
            text
        } else {
            format!("\"{}\"", text.replace('"', "\"\"")).into()
        }
    }
}

/// Most fields are grids that pass, so this does not stop early, and compiles to vector code.
#[inline]
fn every_byte(text: &str, passes: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & passes(byte))
}

/// Text that only looks guarded is guarded too, so that reading can always take one apostrophe off.
pub(crate) fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    is_like_formula(text) || is_like_number(text)
}

fn is_like_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Whether a spreadsheet would take `text` for a number, a date or a time, and save it otherwise:
/// `481569237…`, `007`, `2.0`, `1E5`, `3/4`, `12:30`.
fn is_like_number(text: &str) -> bool {
    let is_whole = every_byte(text, |byte| byte.is_ascii_digit());
    // From twelve digits on, Excel saves `1.23457E+11`.
    let is_count = || text.len() < 12 && is_whole && (text == "0" || !text.starts_with('0'));
    let is_iso_date = || matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]);
    // `1.2.2027` is a date, and `1..434…` is no number.
    let most_points = if text.len() <= 10 { 2 } else { 1 };
    text.bytes().filter(|&byte| byte == b'.').count() <= most_points
        && (is_whole || text.bytes().all(|byte| b"0123456789.,:/-+%$eE".contains(&byte)))
        && text.contains(|found: char| found.is_ascii_digit())
        && !is_count()
        && !is_iso_date()
}

fn is_digits(text: &str) -> bool {
    every_byte(text, |byte| byte.is_ascii_digit() || byte == b'.')
}

/// `text` with a space for each line end or other control character.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|found| is_unprintable(found) || matches!(found, '\u{fffe}' | '\u{ffff}'), " ")
}

pub(super) fn xml_text(text: &str) -> String {
    quick_xml::escape::escape(one_line(text)).into_owned()
}

/// Without it, Excel reads a CSV file in the code page of the machine.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A field of [`CsvGuard::Formula`] as it was.
pub(crate) fn out_of_formula(field: &str) -> Option<&str> {
    field.strip_prefix("=\"")?.strip_suffix('"').filter(|digits| is_digits(digits))
}
