//! Bodies that were sent as a form, by a browser or by `curl -d` and `--data-urlencode`.

use givens_core::vocabulary;

use super::options::misplaced;
use super::{ReadError, ReadOptions};

/// How far from either end of a body options are looked for.
const EDGE_BYTES: usize = 1024;

/// A bracket, a brace, a comma and the line ends.
const ESCAPES: [&str; 5] = ["5B", "7B", "2C", "0A", "0D"];

/// Refuses options that are joined to either end of `text` with `&`. They would pass for a label.
pub(crate) fn refuse_options(text: &str, options: &ReadOptions) -> Result<(), ReadError> {
    let head = &text[..text.floor_char_boundary(EDGE_BYTES)];
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(EDGE_BYTES))..];
    let edges = head.lines().next().into_iter().chain(tail.trim_end().lines().next_back());
    let fields = edges
        .filter(|line| line.contains('&') && !line.contains("://"))
        .flat_map(|line| line.split('&'));
    let mut names = fields.filter_map(|field| Some(field.split_once('=')?.0));
    names.find(|name| options.is_option(name)).map_or(Ok(()), |name| Err(misplaced(name)))
}

/// The text in a percent-encoded body. Of several fields, each stands under its name as a heading.
pub(crate) fn decode(text: &str) -> Option<String> {
    let text = text.trim_ascii_end();
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"%+-._~*=&!'()".contains(&byte);
    let is_escape = |at: usize| {
        let code = text.get(at + 1..at + 3).unwrap_or_default();
        ESCAPES.iter().any(|escape| escape.eq_ignore_ascii_case(code))
    };
    if !memchr::memchr_iter(b'%', text.as_bytes()).any(is_escape) || !text.bytes().all(is_safe) {
        return None;
    }
    let mut fields = form_urlencoded::parse(text.as_bytes());
    if !text.contains('&') {
        let (name, value) = fields.next()?;
        let content = if text.contains('=') { value } else { name };
        return Some(content.trim_start_matches('\u{feff}').into());
    }
    let (mut puzzles, mut answers) = (String::new(), String::new());
    for (name, value) in fields {
        if vocabulary::is_answer_name(&name) {
            answers.extend(["Solution\n", &value, "\n"]);
        } else {
            puzzles.extend([&name, "\n", &value, "\n"]);
        }
    }
    Some(puzzles + &answers)
}
