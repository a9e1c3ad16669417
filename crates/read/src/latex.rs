//! The markup of the LaTeX package `sudoku`. Its rows are read as any other framed grid.

use givens_core::message::CodePoint;

use crate::messages::WriteFault;

/// The characters that LaTeX would act on, and the commands that print them.
const ESCAPES: [(char, &str); 13] = [
    ('\\', "\\textbackslash{}"),
    ('^', "\\textasciicircum{}"),
    ('~', "\\textasciitilde{}"),
    ('|', "\\textbar{}"),
    ('<', "\\textless{}"),
    ('>', "\\textgreater{}"),
    ('{', "\\{"),
    ('}', "\\}"),
    ('%', "\\%"),
    ('$', "\\$"),
    ('&', "\\&"),
    ('#', "\\#"),
    ('_', "\\_"),
];

/// Says which character of a heading pdflatex cannot set in the T1 and TS1 encodings, if there is one.
pub(crate) fn check_title(title: &str) -> Result<(), WriteFault> {
    let is_set = |found: char| match found {
        ' '..='~' | '\u{a0}'..='ž' => !"ĦħĸĿŀŉŦŧ".contains(found),
        _ => "ȘșȚțẞ‐‑‒–—―‘’‚“”„†‡•…‰‹›€№™←↑→↓ﬀﬁﬂﬃﬄ".contains(found),
    };
    title
        .chars()
        .find(|&found| !is_set(found))
        .map_or(Ok(()), |found| Err(WriteFault::Unsettable { character: CodePoint(found) }))
}

pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for found in text.chars() {
        match ESCAPES.iter().find(|(special, _)| *special == found) {
            Some((_, command)) => escaped.push_str(command),
            None => escaped.push(found),
        }
    }
    escaped
}

pub(crate) fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some(first) = text.chars().next() {
        let escape = ESCAPES.iter().find(|(_, command)| text.starts_with(command));
        let (found, bytes) = escape
            .map_or((first, first.len_utf8()), |&(special, command)| (special, command.len()));
        plain.push(found);
        text = &text[bytes..];
    }
    plain
}

/// The title in a line such as `\section*{Monday}`.
pub(crate) fn heading(line: &str) -> Option<&str> {
    let (command, title) = line.strip_suffix('}')?.split_once('{')?;
    command.trim_end_matches('*').ends_with("section").then_some(title)
}

/// A row without the full stop that ends it, which is no blank, and a comment after that.
pub(crate) fn row(line: &str) -> &str {
    if !line.trim_start().starts_with('|') {
        return line;
    }
    let code = line.split_once('%').map_or(line, |(code, _)| code).trim_end();
    code.strip_suffix('.').filter(|row| row.ends_with('|')).unwrap_or(line)
}
