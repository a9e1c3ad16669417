//! One look over a whole text, before any of it is taken apart: whether it is valid JSON, how deep
//! it goes, and where its grids are.
//!
//! The cells of grids are nine tenths of a usual file, so they are parsed only once: [`classic`]
//! reads each 9x9 list, and serde_json checks what stands round them.

use serde::de::IgnoredAny;

use super::classic;
use super::raw::scalar_length;

/// The readers call themselves for each level, so the stack bounds how many there may be.
pub(super) const MAX_DEPTH: usize = 127;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The lists that are 9x9 grids, in order.
    grids: Vec<([u8; 81], &'a str)>,
    /// The first of the two that were last asked for, which may be a puzzle and its answer.
    first: usize,
    /// The longest other list. It is that of the cases, which then need not be measured again.
    longest: &'a str,
    /// Where the text goes deeper than [`MAX_DEPTH`], if it does.
    pub(super) too_deep: Option<usize>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let (mut survey, mut open, mut at) = (Self::default(), Vec::new(), 0);
        while let Some(&byte) = text.as_bytes().get(at) {
            at += match byte {
                b'"' => scalar_length(&text[at..]).unwrap_or(text.len() - at),
                b'[' if let Some((digits, length)) = classic::digits(&text[at..]) => {
                    survey.grids.push((digits, &text[at..at + length]));
                    length
                }
                b'[' | b'{' if open.len() == MAX_DEPTH => {
                    return Self { too_deep: Some(at), ..survey };
                }
                b'[' | b'{' => {
                    open.push(at);
                    1
                }
                b']' | b'}' => {
                    let whole = open.pop().map_or("", |start| &text[start..=at]);
                    if byte == b']' && whole.len() > survey.longest.len() {
                        survey.longest = whole;
                    }
                    1
                }
                _ => 1,
            };
        }
        survey
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.grids[..])
    }

    /// Whether its `text` is valid values. It has several where `curl -d` has stripped its line ends.
    pub(super) fn check(&self, text: &str) -> serde_json::Result<()> {
        let parse = |text: &str| {
            let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            values.try_for_each(|value| value.map(drop))
        };
        if self.grids.is_empty() {
            return parse(text);
        }
        let (mut frame, mut rest) = (String::new(), text);
        for (_, grid) in &self.grids {
            let start = grid.as_ptr().addr() - rest.as_ptr().addr();
            frame.extend([&rest[..start], "[]"]);
            rest = &rest[start + grid.len()..];
        }
        // A fault must have its true line and column.
        parse(&(frame + rest)).or_else(|_| parse(text))
    }

    /// [`classic::digits`], for a part of its text.
    #[inline]
    pub(super) fn digits(&mut self, json: &str) -> Option<([u8; 81], usize)> {
        let start = json.as_ptr();
        while self.grids.get(self.first + 2).is_some_and(|(_, grid)| grid.as_ptr() <= start) {
            self.first += 1;
        }
        match self.grids[self.first..].iter().take(2).find(|(_, grid)| grid.as_ptr() == start) {
            Some((digits, grid)) => Some((*digits, grid.len())),
            None => classic::digits(json),
        }
    }

    /// The length of the list that a part of its text starts with, if that is known.
    #[inline]
    pub(super) fn length(&mut self, json: &str) -> Option<usize> {
        match json.starts_with('[') {
            true if json.as_ptr() == self.longest.as_ptr() => Some(self.longest.len()),
            true => self.digits(json).map(|(_, length)| length),
            false => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use givens_core::testing::rng;
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::super::raw::Values;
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
            let mut survey = Survey::of(&text);
            assert_eq!(survey.check(&text).err().map(|error| error.to_string()), plain, "{text}");
            for (at, _) in text.match_indices('[') {
                assert_eq!(survey.digits(&text[at..]), classic::digits(&text[at..]));
            }
            if plain.is_none() && !survey.longest.is_empty() {
                let start = survey.longest.as_ptr().addr() - text.as_ptr().addr();
                let measured = Values::of_checked(&text[start..]).next().unwrap().json().len();
                assert_eq!(survey.length(&text[start..]), Some(measured), "{text}");
            }
            valid += usize::from(plain.is_none());
        }
        assert!((200..3000).contains(&valid), "{valid}");
    }
}
