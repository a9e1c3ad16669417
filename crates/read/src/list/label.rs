//! The one part of a record whose length may vary.

use crate::cells::MAX_ROW;
use crate::encoding::CharSet;

const MAX_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Label {
    /// A JSON string without escapes.
    Text,
    /// A JSON number without a sign or a fraction.
    Number,
    /// Plain words that end so many bytes before the end of their line.
    Words { before_end: usize },
    /// Plain words of this many bytes.
    Fixed(usize),
}

impl Label {
    /// The label that `text` opens with, and the rest.
    #[inline]
    pub(super) fn split(self, text: &[u8], is_checked: bool) -> Option<(&str, &[u8])> {
        let length = |text: &[u8], is_part: fn(&u8) -> bool| {
            text.iter().take(MAX_BYTES).position(|byte| !is_part(byte)).filter(|&end| end > 0)
        };
        let (label, rest) = match self {
            Self::Text => {
                let is_plain = |&byte: &u8| byte >= b' ' && byte != b'"' && byte != b'\\';
                let text = text.strip_prefix(b"\"")?;
                let (label, rest) = text.split_at(length(text, is_plain)?);
                (label, rest.strip_prefix(b"\"")?)
            }
            Self::Number => {
                let (label, rest) = text.split_at(length(text, u8::is_ascii_digit)?);
                (label.len() == 1 || label[0] != b'0').then_some((label, rest))?
            }
            Self::Words { before_end } => {
                let end = memchr::memchr2(b'\r', b'\n', text).unwrap_or(text.len());
                text.split_at(end.checked_sub(before_end)?)
            }
            Self::Fixed(length) => text.split_at_checked(length)?,
        };
        let label = str::from_utf8(label).ok()?;
        let fits =
            !is_checked || matches!(self, Self::Text | Self::Number) || are_plain_words(label);
        fits.then_some((label, rest))
    }
}

/// Whether `label` is short words that could be no grid, link, comment or error.
#[inline]
fn are_plain_words(label: &str) -> bool {
    const MARKS: &CharSet = &CharSet::of(b" -_.()");
    let is_letter = |found: char| found.is_ascii_alphanumeric() || "áéíóúñÁÉÍÓÚÑ".contains(found);
    label.len() <= MAX_BYTES / 2
        && label.starts_with(is_letter)
        && label.ends_with(|last| is_letter(last) || last == ')')
        && label.chars().all(|found| MARKS.has(found) || is_letter(found))
        && (label.len() <= MAX_ROW || label.split(' ').all(|word| word.len() <= MAX_ROW))
        && !label.starts_with("ERROR")
        && !label.contains("ww")
}
