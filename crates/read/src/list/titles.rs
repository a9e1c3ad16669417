//! What the labels of a list say. They mostly differ only in their numbers, so few need parsing.

use givens_core::title::Title;

/// How many patterns are remembered: enough for a list that mixes its levels.
const REMEMBERED: usize = 8;

#[derive(Default)]
pub(super) struct Titles {
    known: [Said; REMEMBERED],
    oldest: usize,
    pattern: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Said {
    pub(super) level: Option<Box<str>>,
    /// Whether it names a variant or an answer.
    pub(super) needs_assembler: bool,
    /// The label with a `0` for each run of digits.
    pattern: Vec<u8>,
    /// Whether its number matters, as in `Level 2`.
    is_by_number: bool,
}

impl Titles {
    #[inline]
    pub(super) fn read(&mut self, label: &str) -> &Said {
        self.pattern.clear();
        let mut follows_digit = false;
        for byte in label.bytes() {
            let is_digit = byte.is_ascii_digit();
            if !(is_digit && follows_digit) {
                self.pattern.push(if is_digit { b'0' } else { byte });
            }
            follows_digit = is_digit;
        }
        let fits = |said: &Said| !said.is_by_number && said.pattern == self.pattern;
        let at = self.known.iter().position(fits).unwrap_or_else(|| self.parse(label));
        &self.known[at]
    }

    /// Parses `label` in place of the oldest, and says where that is.
    fn parse(&mut self, label: &str) -> usize {
        let (at, title) = (self.oldest, Title::of(label));
        let said = &mut self.known[at];
        said.level = title.level.map(Box::from);
        said.needs_assembler = title.names_answers || !title.variants.is_empty();
        said.is_by_number = title.level.is_some_and(|level| level.contains(char::is_numeric));
        std::mem::swap(&mut said.pattern, &mut self.pattern);
        self.oldest = (at + 1) % REMEMBERED;
        at
    }
}
