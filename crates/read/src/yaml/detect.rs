//! Telling YAML from text that merely has colons and dashes in it.
//!
//! `Title: easy` above a grid is text, and so are labelled lines and rows that open with a blank.
//! A text is YAML if every line can be, and some line shows a structure that plain text lacks.

use givens_core::vocabulary;
use givens_core::vocabulary::Column;
use saphyr_parser::Parser;

use super::source::{FENCE, chars};
use crate::alphabet::is_blank;
use crate::likeness::is_like_grid;

/// How much of a text is looked at.
const HEAD_BYTES: usize = 1 << 16;

/// The most lines that are no YAML in a text that is still taken for broken YAML.
const MAX_SLIPS: usize = 2;

/// Whether a text in brackets opens with a key that has no quotes, as JSON's must: `[{level: easy, …`.
pub(crate) fn is_flow(text: &str) -> bool {
    let inside =
        text.trim_start_matches(|found: char| found.is_whitespace() || "[{".contains(found));
    let is_in_mapping = text[..text.len() - inside.len()].trim_end().ends_with('{');
    let after_key =
        inside.trim_start_matches(|found: char| found.is_alphanumeric() || found == '_');
    is_in_mapping && inside.starts_with(char::is_alphabetic) && after_key.starts_with(": ")
}

pub(crate) fn detect(text: &str) -> bool {
    let mut outline = Outline::default();
    let (head, rest) = text.split_at(text.floor_char_boundary(HEAD_BYTES));
    let whole_lines = if rest.is_empty() {
        head
    } else {
        head.trim_end_matches(|found| found != '\n' && found != '\r')
    };
    match whole_lines
        .split(['\n', '\r'])
        .filter(|line| !outline.take(line))
        .take(MAX_SLIPS + 1)
        .count()
    {
        0 => {}
        // The parser will name the slip, where the text reader would not know `null` for a cell.
        slips => return slips <= MAX_SLIPS && outline.bracketed > 1,
    }
    // `title: Monday`, `puzzle: …`, `solution: …`
    let is_one_record = outline.keys > 1 && outline.grid_keys == 1 && !outline.has_labelled_grid;
    outline.is_sure
        || outline.has_marker && outline.grid_keys > 0
        || is_one_record
            && rest.is_empty()
            && Parser::new_from_iter(chars(text)).all(|event| event.is_ok())
}

/// What the lines so far have shown.
#[derive(Default)]
struct Outline {
    is_sure: bool,
    /// Whether there was a `---`.
    has_marker: bool,
    /// Whether a key stood in an item or under another key.
    has_nesting: bool,
    keys: usize,
    grid_keys: usize,
    /// The items and nested keys that hold a list in brackets.
    bracketed: usize,
    /// Whether there was a line such as `Monday: <grid>`.
    has_labelled_grid: bool,
    /// The column of the last key or item, and what may follow further in.
    last: (usize, Below),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Below {
    /// After `key:` or `-`.
    Children,
    /// After `key: |`, or an open bracket or quote.
    Anything,
    /// After a value, which may be wrapped.
    #[default]
    Words,
}

impl Outline {
    /// Whether `line` can be the next line of a YAML text.
    fn take(&mut self, line: &str) -> bool {
        let text = line.trim_start_matches(' ').trim_end();
        let indent = line.len() - line.trim_start_matches(' ').len();
        let below = Some(self.last.1)
            .filter(|_| self.keys > 0 || self.is_sure)
            .filter(|_| indent > self.last.0);
        if text.is_empty()
            || text.starts_with('#')
            || line.starts_with(FENCE)
            || below == Some(Below::Anything)
        {
            return true;
        }
        if matches!(without_comment(line), "---" | "...") || line.starts_with("%YAML") {
            (self.has_marker, self.last) = (true, (0, Below::Words));
            return true;
        }
        let fits = match below {
            Some(Below::Words) => {
                text.starts_with(char::is_alphabetic) && key_and_value(text).is_none()
            }
            _ => self.entry(text, indent, below.is_some()),
        };
        // Once the structure is plain, the parser is the one to name a slip in it.
        fits || self.is_sure && (indent > 0 || text.starts_with([']', '}']))
    }

    /// Takes a line that should be a key, an item or both: `- id: 7`.
    fn entry(&mut self, text: &str, indent: usize, is_child: bool) -> bool {
        let mut content = text;
        for _ in 0..3 {
            content = content.strip_prefix("- ").map_or(content, str::trim_start);
        }
        let (is_item, column) = (content.len() < text.len(), indent + text.len() - content.len());
        if text == "-" {
            self.last = (indent, Below::Children);
            return true;
        }
        let (key, value) = key_and_value(content).unzip();
        let Some(value) = value.or(is_item.then_some(content)) else { return false };
        let Some(below) = below(value) else { return false };
        let is_grid_key =
            key.and_then(vocabulary::column).is_some_and(|(column, _)| column == Column::Grid);
        if let Some(key) = key {
            let is_grid = is_like_grid(value.trim_matches(['"', '\'']));
            self.has_labelled_grid |= is_grid && !is_grid_key && !vocabulary::is_answer_name(key);
            // `monday: "<grid>"`, `a0: &a0 […]`
            self.is_sure |= is_grid && value.starts_with(['"', '\''])
                || value.starts_with('&') && value.contains(['[', '{', '"']);
            self.is_sure |=
                (is_item || is_child || indent > 0 && self.last.0 == column && self.has_nesting)
                    && (is_grid_key || is_grid && is_child);
            (self.keys, self.grid_keys) =
                (self.keys + 1, self.grid_keys + usize::from(is_grid_key));
        } else {
            let is_under_key = self.keys > 0;
            let is_cells =
                |text: &str| text.chars().all(|c| c.is_ascii_digit() || is_blank(c) || c == ' ');
            let is_row = value.starts_with(['[', '{', '"', '\'', '&'])
                || is_cells(without_comment(value)) && (is_under_key || !value.contains(' '));
            if !is_row && !is_under_key && !self.is_sure {
                return false;
            }
            self.is_sure |= is_row || is_like_grid(value) || value.contains("://");
        }
        self.has_nesting |= is_item || is_child;
        self.bracketed += usize::from(
            (self.has_nesting || self.has_marker) && value.starts_with('[') && value.contains(','),
        );
        self.is_sure |= below == Below::Anything && !value.starts_with(['"', '\'']);
        self.last = (if key.is_some() { column } else { indent }, below);
        true
    }
}

/// What may stand below a line with this value, or `None` if it is no YAML value.
fn below(value: &str) -> Option<Below> {
    let value = without_comment(value);
    let after_anchor = || value.split_once(' ').map_or("", |(_, rest)| rest);
    let value = if value.starts_with(['&', '!']) { after_anchor() } else { value };
    let count = |marks: [char; 2]| value.matches(marks).count();
    match value.as_bytes() {
        [] => Some(Below::Children),
        [b'|' | b'>', flags @ ..] => {
            (flags.len() <= 2 && !flags.contains(&b' ')).then_some(Below::Anything)
        }
        [b'[' | b'{', ..] if count(['[', '{']) > count([']', '}']) => Some(Below::Anything),
        [b'[' | b'{', .., b']' | b'}'] => Some(Below::Words),
        [open @ (b'"' | b'\''), .., close] if open == close => Some(Below::Words),
        [open @ (b'"' | b'\''), rest @ ..] => (!rest.contains(open)).then_some(Below::Anything),
        [b'[' | b'{' | b'@' | b'`' | b'%', ..] => None,
        [b'*', name, ..] if !name.is_ascii_alphabetic() => None,
        // `- 3 - - 7` is a row with dashes for its blanks, and `<grid> Monday` a labelled line.
        _ if value.split(' ').any(|word| word == "-") && !value.contains(char::is_alphabetic) => {
            None
        }
        _ if value.contains(' ') && value.split(' ').any(is_like_grid) => None,
        _ => (!value.contains(": ")).then_some(Below::Words),
    }
}

fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?;
    let is_key = key.len() <= 200
        && !key.starts_with(['[', '{'])
        && !key.contains(" #")
        && !is_like_grid(key);
    is_key.then(|| (key.trim_matches(['"', '\'']), value.trim_start()))
}

fn without_comment(text: &str) -> &str {
    if text.starts_with('#') {
        return "";
    }
    let is_quoted = text.starts_with(['"', '\'']) && text.ends_with(['"', '\'']);
    text.split_once(" #").filter(|_| !is_quoted).map_or(text, |(before, _)| before).trim_end()
}
