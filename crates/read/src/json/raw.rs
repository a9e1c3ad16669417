//! JSON values as slices of their text, taken apart one level at a time.
//!
//! A text is first proved valid, so a list or an object ends where its brackets balance.
//! Nothing is copied, and a list of any length is read in constant memory.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::draft::MAX_GRID_BYTES;

/// The text of one valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Raw<'a>(&'a str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Null,
    Bool,
    Number,
    Text,
    List,
    Object,
}

impl<'a> Raw<'a> {
    pub(super) fn json(self) -> &'a str {
        self.0
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        match self.0.as_bytes()[0] {
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Bool,
            b'"' => Kind::Text,
            b'[' => Kind::List,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    pub(super) fn is_container(self) -> bool {
        matches!(self.kind(), Kind::List | Kind::Object)
    }

    /// The string that this is. It keeps its escapes if it is too long for any use, or has half a
    /// character, as a title that was cut in an emoji does: `"Sunday \ud83d"`.
    #[inline]
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.len() > 8 * MAX_GRID_BYTES || !inside.contains('\\') {
            return Some(inside.into());
        }
        Some(serde_json::from_str::<String>(self.0).map_or(inside.into(), Cow::Owned))
    }

    /// The whole number that this is. Data frames write it as `5.0`.
    #[inline]
    pub(super) fn whole(self) -> Option<i64> {
        if let &[digit @ b'0'..=b'9'] = self.0.as_bytes() {
            return Some((digit - b'0').into());
        }
        self.0.parse().ok().or_else(|| {
            let number = self.0.parse::<f64>().ok()?;
            (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
        })
    }

    /// A string or a number, as a label.
    pub(super) fn label(self) -> Option<Cow<'a, str>> {
        match self.kind() {
            Kind::Number if !self.0.contains(['.', 'e', 'E']) => Some(self.0.into()),
            Kind::Number => Some(self.whole().map_or(self.0.into(), |n| n.to_string().into())),
            _ => self.text(),
        }
    }

    /// Whether the value says that something is there: not false, zero or empty.
    pub(super) fn is_set(self) -> bool {
        match self.kind() {
            Kind::Null => false,
            Kind::Bool => self.0 == "true",
            Kind::Number => self.whole() != Some(0),
            Kind::Text => !matches!(self.inside(), "" | "0" | "false" | "no" | "off" | "none"),
            Kind::List | Kind::Object => !self.inside().trim_ascii_start().is_empty(),
        }
    }

    /// The elements of a list. Any other value has none.
    #[inline]
    pub(super) fn elements(self) -> Values<'a> {
        Values(if self.kind() == Kind::List { self.inside() } else { "" })
    }

    /// The keys and values of an object. Any other value has none.
    pub(super) fn members(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let mut values = Values(if self.kind() == Kind::Object { self.inside() } else { "" });
        std::iter::from_fn(move || values.next().zip(values.next()))
    }

    /// Whether this is the string `name`, in any case.
    #[inline]
    pub(super) fn is(self, name: &str) -> bool {
        self.kind() == Kind::Text && self.inside().eq_ignore_ascii_case(name)
    }

    /// Whether this is a string of decimal digits, as the keys of pandas are.
    pub(super) fn is_numeral(self) -> bool {
        self.kind() == Kind::Text && self.inside().parse::<u64>().is_ok()
    }

    /// Whether this is the very value `other`, and not only an equal one.
    pub(super) fn is_same(self, other: Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }

    /// The elements of a list, or the keys and values of an object in turn.
    pub(super) fn parts(self) -> Values<'a> {
        Values(if self.is_container() { self.inside() } else { "" })
    }

    fn inside(self) -> &'a str {
        &self.0[1..self.0.len() - 1]
    }
}

/// Values that follow each other: those of a text, or the inside of a list or an object.
#[derive(Clone)]
pub(super) struct Values<'a>(&'a str);

impl<'a> Values<'a> {
    /// The values of a text that is known to be valid.
    pub(super) fn of_checked(text: &'a str) -> Self {
        Self(text)
    }

    /// Takes the next value, which is not measured if its length is `known`.
    #[inline]
    pub(super) fn next_of(&mut self, known: impl FnOnce(&str) -> Option<usize>) -> Option<Raw<'a>> {
        self.next_as(|text| Some(((), known(text).or_else(|| length(text))?)))
            .map(|((), value)| value)
    }

    /// Takes the next value if `parse` knows it. That gives the length of what it has read.
    #[inline]
    pub(super) fn next_as<T>(
        &mut self,
        parse: impl FnOnce(&'a str) -> Option<(T, usize)>,
    ) -> Option<(T, Raw<'a>)> {
        let is_between = |byte: &u8| matches!(byte, 0..=b' ' | b',' | b':');
        self.0 = &self.0[self.0.bytes().take_while(is_between).count()..];
        let (parsed, length) = parse(self.0)?;
        let value;
        (value, self.0) = self.0.split_at(length);
        Some((parsed, Raw(value)))
    }

    /// Takes the next value if it is an object. `visit` gets each key, and takes the value after it.
    #[inline]
    pub(super) fn next_object(
        &mut self,
        mut visit: impl FnMut(Raw<'a>, &mut Self) -> Option<()>,
    ) -> Option<Raw<'a>> {
        let parse = |text: &'a str| {
            let mut inside = Self(text.strip_prefix('{')?);
            while let Some(key) = inside.next() {
                visit(key, &mut inside)?;
            }
            Some(((), text.len() - inside.0.len() + 1))
        };
        self.next_as(parse).map(|((), object)| object)
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Raw<'a>;

    #[inline]
    fn next(&mut self) -> Option<Raw<'a>> {
        self.next_of(|_| None)
    }
}

/// The length of the value that valid JSON starts with, if any does.
#[inline]
fn length(json: &str) -> Option<usize> {
    match json.as_bytes().first()? {
        b']' | b'}' => None,
        b'[' | b'{' => container_length(json),
        _ => scalar_length(json),
    }
}

/// The length of the string, number or word that `json` starts with.
#[inline]
pub(super) fn scalar_length(json: &str) -> Option<usize> {
    if let [b'"', inside @ ..] = json.as_bytes()
        && let Some(end) = memchr::memchr2(b'"', b'\\', inside).filter(|&end| inside[end] == b'"')
    {
        return Some(end + 2);
    }
    // A `RawValue` would give the length too, but goes over its text twice.
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}

/// Each level of a file is measured again, so this counts brackets and parses no cells.
fn container_length(json: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (json.as_bytes(), 0, 0);
    loop {
        // A block that has no string, and cannot end it, is passed whole.
        if let Some(block) = bytes[at..].first_chunk::<32>()
            && let (opened, closed) = (count(block, b'{'), count(block, b'}'))
            && (count(block, b'"') == 0) & (closed < depth)
        {
            (at, depth) = (at + block.len(), depth + opened - closed);
            continue;
        }
        for _ in 0..32 {
            let byte = [*bytes.get(at)?];
            at += if byte == *b"\"" { scalar_length(&json[at..])? } else { 1 };
            depth = depth + count(&byte, b'{') - count(&byte, b'}');
            if depth == 0 {
                return Some(at);
            }
        }
    }
}

/// How many of `bytes` are `mark`. A square bracket lacks one bit of its brace, and counts as that.
#[inline(always)]
fn count<const N: usize>(bytes: &[u8; N], mark: u8) -> usize {
    bytes.iter().map(|byte| u8::from(byte | 0x20 == mark)).sum::<u8>().into()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;
    use serde_json::{Value, json};

    use super::*;
    use givens_core::testing::rng;

    fn random_value(depth: u8, rng: &mut ChaCha8Rng) -> Value {
        let text = |rng: &mut ChaCha8Rng| -> String {
            let pieces = ["\\", "\"", "]", "{", ",", ":", "é", "\n", "a"];
            (0..rng.random_range(0..4)).map(|_| *pieces.choose(rng).unwrap()).collect()
        };
        let count = 0..rng.random_range(0..4);
        match rng.random_range(0..if depth == 0 { 2 } else { 5 }) {
            0 => [json!(null), json!(true), json!(false), json!(-12), json!(0), json!(2.5e-9)]
                .choose(rng)
                .unwrap()
                .clone(),
            1 => text(rng).into(),
            2 => count.map(|_| (text(rng), random_value(depth - 1, rng))).collect(),
            _ => count.map(|_| random_value(depth - 1, rng)).collect(),
        }
    }

    fn rebuilt(raw: Raw) -> Value {
        match raw.kind() {
            Kind::Text => raw.text().into(),
            Kind::List => raw.elements().map(rebuilt).collect(),
            Kind::Object => {
                raw.members().map(|(key, value)| (key.text().unwrap(), rebuilt(value))).collect()
            }
            _ => serde_json::from_str(raw.json()).unwrap(),
        }
    }

    #[test]
    fn a_text_comes_apart_into_the_values_that_were_written() {
        let mut rng = rng(1);
        for _ in 0..500 {
            let value = random_value(4, &mut rng);
            let text = format!("{value}\t{value:#}\r\n");
            let found: Vec<_> = Values::of_checked(&text).map(rebuilt).collect();
            assert_eq!(found, [value.clone(), value], "{text}");
        }
    }
}
