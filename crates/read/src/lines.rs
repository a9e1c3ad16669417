//! Cutting text into lines, also where its line ends were lost on the way.

use super::encoding::is_invisible;

/// The lines of a text with their numbers.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: u32,
    cut: Cut,
}

#[derive(Clone, Copy)]
pub(crate) enum Cut {
    /// At LF, CRLF, CR, or the vertical tab that is Word's manual line break.
    AtLineEnds,
    /// The line ends became spaces, as when text is pasted into one field.
    AtSpaces,
    /// The line ends were stripped, as by `curl -d @file`.
    AfterEachGrid,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1, cut: Cut::AtLineEnds }
    }

    /// The text from the next line on.
    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    pub(crate) fn next_number(&self) -> u32 {
        self.number
    }

    /// These lines, up to where `later` stands.
    pub(crate) fn until(&self, later: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], ..*self }
    }

    /// The pieces of `text`, which all stand on line `number`.
    pub(crate) fn cut(text: &'a str, number: u32, cut: Cut) -> Self {
        Self { rest: text, number, cut }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (&'a str, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (rest, number) = (self.rest, self.number);
        if rest.is_empty() {
            return None;
        }
        let (line, after) = match self.cut {
            Cut::AtLineEnds => {
                let end =
                    memchr::memchr3(b'\n', b'\r', b'\x0b', rest.as_bytes()).unwrap_or(rest.len());
                let (line, after) = rest.split_at(end);
                self.number = number.saturating_add(1);
                (line, after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default())
            }
            Cut::AtSpaces => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            Cut::AfterEachGrid => {
                rest.split_at(rest.char_indices().nth(81).map_or(rest.len(), |(at, _)| at))
            }
        };
        self.rest = after;
        Some((line, number))
    }
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|found: char| found.is_whitespace() || is_invisible(found))
}

/// Finds the lines of places in a text, which are asked for in order.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    at: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(text: &'a str, first_line: u32) -> Self {
        Self { text: text.as_bytes(), at: 0, line: first_line }
    }

    /// The line of the first byte from `start` on that does not end a line.
    pub(crate) fn line_of_first_text(&mut self, start: usize) -> u32 {
        let start = start.clamp(self.at, self.text.len());
        let end = start
            + self.text[start..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let passed = &self.text[self.at..end];
        let is_end = |&at: &usize| passed[at] == b'\n' || passed.get(at + 1) != Some(&b'\n');
        let ends = memchr::memchr2_iter(b'\n', b'\r', passed).filter(is_end).count();
        (self.at, self.line) = (end, self.line.saturating_add(ends as u32));
        self.line
    }
}
