//! Proving a text to be valid JSON, before any of it is taken apart.
//!
//! The cells of grids are nine tenths of a usual file, so they are parsed only once: [`classic`]
//! reads each 9x9 list, and serde_json checks what stands round them.

use serde::de::IgnoredAny;

use super::classic;
use super::raw::scalar_length;

/// The lists of a text that are 9x9 grids, in order.
#[derive(Default)]
pub(super) struct Grids<'a> {
    lists: Vec<([u8; 81], &'a str)>,
    /// The first of the two that were last asked for, which may be a puzzle and its answer.
    first: usize,
}

impl<'a> Grids<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let (mut lists, mut rest) = (Vec::new(), text);
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'[')) {
            rest = &rest[at..];
            let length = if rest.starts_with('"') {
                scalar_length(rest).unwrap_or(rest.len())
            } else if let Some((digits, length)) = classic::digits(rest) {
                lists.push((digits, &rest[..length]));
                length
            } else {
                1
            };
            rest = &rest[length..];
        }
        Self { lists, first: 0 }
    }

    /// The memory that they take.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.lists[..])
    }

    /// Whether their `text` is valid values. It has several where `curl -d` has stripped its line ends.
    pub(super) fn check(&self, text: &str) -> serde_json::Result<()> {
        let parse = |text: &str| {
            let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            values.try_for_each(|value| value.map(drop))
        };
        if self.lists.is_empty() {
            return parse(text);
        }
        let (mut frame, mut rest) = (String::new(), text);
        for (_, list) in &self.lists {
            let start = list.as_ptr().addr() - rest.as_ptr().addr();
            frame.extend([&rest[..start], "[]"]);
            rest = &rest[start + list.len()..];
        }
        // A fault must have its true line and column.
        parse(&(frame + rest)).or_else(|_| parse(text))
    }

    /// [`classic::digits`], for a part of their text.
    #[inline]
    pub(super) fn digits(&mut self, json: &str) -> Option<([u8; 81], usize)> {
        let start = json.as_ptr();
        while self.lists.get(self.first + 2).is_some_and(|(_, list)| list.as_ptr() <= start) {
            self.first += 1;
        }
        match self.lists[self.first..].iter().take(2).find(|(_, list)| list.as_ptr() == start) {
            Some((digits, list)) => Some((*digits, list.len())),
            None => classic::digits(json),
        }
    }
}

#[cfg(test)]
mod tests {
    use givens_core::testing::rng;
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn a_text_is_valid_just_if_serde_json_takes_all_of_it() {
        let row = "[1,null,\"3\", 0,-1,\"\",7,8,9]";
        let grid = format!("[{}]", [row; 9].join(",\n"));
        let (mut rng, mut valid) = (rng(1), 0);
        for _ in 0..4000 {
            let mut text = format!(r#"[{{"a":"\"[","grid":{grid},"b":[{grid}]}},{grid}] {grid}"#);
            for _ in 0..rng.random_range(1..3) {
                let at = rng.random_range(0..text.len());
                let pieces = ["", "1", " ", "\u{c}", ",", "\"", "[", "]", "\\", "null", &grid];
                text.replace_range(
                    at..at + rng.random_range(0..2),
                    pieces.choose(&mut rng).unwrap(),
                );
            }
            let values = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>();
            let plain = values.collect::<Result<Vec<_>, _>>().err().map(|error| error.to_string());
            let mut grids = Grids::of(&text);
            assert_eq!(grids.check(&text).err().map(|error| error.to_string()), plain, "{text}");
            for (at, _) in text.match_indices('[') {
                assert_eq!(grids.digits(&text[at..]), classic::digits(&text[at..]));
            }
            valid += usize::from(plain.is_none());
        }
        assert!((200..3000).contains(&valid), "{valid}");
    }
}
