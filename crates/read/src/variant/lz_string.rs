//! The Base64 flavour of lz-string, in which f-puzzles packs its links.
//!
//! It is LZW over UTF-16. A character gives six bits, highest first, and a code takes its bits
//! lowest first. The crate `lz-str` cannot bound its output, which may grow with the square of the
//! input.

use std::iter::successors;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The codes that stand for no phrase: a new unit of 8 or 16 bits follows, or the text ends.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Damaged,
    TooLong,
}

/// The bits of the next code, when the table has so many entries.
fn code_width(entries: usize) -> u32 {
    entries.ilog2() + 1
}

/// The text, if it has at most `limit` UTF-16 units. What follows its end is not looked at.
pub(super) fn unpack(packed: &[u8], limit: usize) -> Result<String, Fault> {
    /// The bits of each character in the order in which they are taken.
    const BITS: [u8; 256] = {
        let (mut bits, mut value) = ([u8::MAX; 256], 0u8);
        while value < 64 {
            bits[ALPHABET[value as usize] as usize] = value.reverse_bits() >> 2;
            value += 1;
        }
        bits
    };
    let (mut bytes, mut pending, mut count) = (packed.iter(), 0u64, 0);
    let mut take = |width: u32| {
        while count < width {
            let bits = bytes.next().map(|&byte| BITS[usize::from(byte)]).filter(|&bits| bits < 64);
            pending |= u64::from(bits.ok_or(Fault::Damaged)?) << count;
            count += 6;
        }
        let code = pending & ((1 << width) - 1);
        (pending, count) = (pending >> width, count - width);
        Ok(code as usize)
    };
    // Every phrase has occurred in the text, so it is kept as its place there.
    let (mut text, mut phrases) =
        (Vec::<u16>::with_capacity(4 * packed.len()), vec![0..0; END + 1]);
    let mut previous = 0..0;
    loop {
        let start = text.len();
        match take(code_width(phrases.len()))? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW | WIDE) => {
                text.push(take(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            code if code == phrases.len() && start > 0 => {
                text.extend_from_within(previous.clone());
                text.push(text[start]);
            }
            _ => return Err(Fault::Damaged),
        }
        if text.len() > limit {
            return Err(Fault::TooLong);
        }
        phrases.extend((start > 0).then_some(previous.start..start + 1));
        previous = start..text.len();
    }
}

pub(super) fn pack(text: &str) -> String {
    let (mut packed, mut pending, mut count) = (String::with_capacity(text.len()), 0u64, 0);
    let mut put = |code: usize, width: u32| {
        (pending, count) = (pending | (code as u64) << count, count + width);
        while count >= 6 {
            packed.push(ALPHABET[usize::from((pending as u8).reverse_bits() >> 2)].into());
            (pending, count) = (pending >> 6, count - 6);
        }
    };
    let (mut units, mut phrases, mut previous) =
        (text.encode_utf16().peekable(), Phrases::new(), None);
    while let Some(first) = units.next() {
        let (width, known) = (code_width(phrases.0.len()), phrases.find(0, first));
        let mut code = known.unwrap_or_else(|| phrases.add(0, first));
        previous.inspect(|&previous| _ = phrases.add(previous, first));
        if known.is_none() {
            let kind = if first < 256 { NARROW } else { WIDE };
            put(kind, width);
            put(first.into(), 8 << kind);
        } else {
            while let Some(longer) = units.peek().and_then(|&next| phrases.find(code, next)) {
                (code, _) = (longer, units.next());
            }
            put(code, width);
        }
        previous = Some(code);
    }
    // Five more bits fill the last character, and start no other.
    put(END, code_width(phrases.0.len()) + 5);
    packed.extend(std::iter::repeat_n('=', packed.len().next_multiple_of(4) - packed.len()));
    packed
}

/// The phrases so far, by their codes, as a tree whose root is 0.
struct Phrases(Vec<Phrase>);

#[derive(Clone, Default)]
struct Phrase {
    last_unit: u16,
    /// The newest phrase that is this and one more unit, or 0.
    child: usize,
    /// The next older one that differs from this only in its last unit, or 0.
    sibling: usize,
}

impl Phrases {
    fn new() -> Self {
        Self(vec![Phrase::default(); END + 1])
    }

    /// The code of the phrase `start` with one more `unit`.
    fn find(&self, start: usize, unit: u16) -> Option<usize> {
        let children = successors(Some(self.0[start].child), |&code| Some(self.0[code].sibling));
        children.take_while(|&code| code != 0).find(|&code| self.0[code].last_unit == unit)
    }

    fn add(&mut self, start: usize, last_unit: u16) -> usize {
        let code = self.0.len();
        let sibling = std::mem::replace(&mut self.0[start].child, code);
        self.0.push(Phrase { last_unit, child: 0, sibling });
        code
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use givens_core::testing::rng;

    #[test]
    fn a_known_text_packs_as_f_puzzles_packs_it() {
        assert_eq!(unpack(b"N4IgHiBcDMC+Q===", 99).unwrap(), r#"{"x":3}"#);
        assert_eq!(pack(r#"{"x":3}"#), "N4IgHiBcDMC+Q===");
        assert_eq!(unpack(b"N4IgHiBcDM", 99), Err(Fault::Damaged));
    }

    #[test]
    fn any_text_comes_back_unless_it_is_past_the_limit() {
        let mut rng = rng(1);
        for length in 1..300 {
            let symbols = &['a', 'b', 'é', '数', '😀', '{'][..rng.random_range(1..=6)];
            let text: String =
                (0..length).map(|_| symbols[rng.random_range(0..symbols.len())]).collect();
            let (packed, units) = (pack(&text), text.encode_utf16().count());
            assert_eq!(unpack(packed.as_bytes(), units), Ok(text));
            assert_eq!(unpack(packed.as_bytes(), units - 1), Err(Fault::TooLong));
        }
    }
}
