//! The numbers that a word processor puts before the paragraphs of a list.

use std::collections::HashMap;

const LEVELS: usize = 9;

#[derive(Clone)]
pub(super) struct Level {
    pub(super) start: u32,
    /// `Puzzle %1.`, where `%1` is the number of the first level. A bullet has none.
    pub(super) pattern: String,
}

impl Default for Level {
    fn default() -> Self {
        Self { start: 1, pattern: String::new() }
    }
}

#[derive(Clone, Default)]
pub(super) struct List {
    pub(super) levels: [Level; LEVELS],
    /// The last number on each level.
    pub(super) numbers: [Option<u32>; LEVELS],
}

/// The lists of a document, by their names.
pub(super) type Lists = HashMap<String, List>;

impl List {
    /// The label of the next paragraph on `level`, from 0. Its numbers are always in digits.
    pub(super) fn next(&mut self, level: u8) -> Option<String> {
        let level = usize::from(level);
        let own = self.levels.get(level)?;
        self.numbers[level] =
            Some(self.numbers[level].map_or(own.start, |last| last.saturating_add(1)));
        self.numbers[level + 1..].fill(None);
        let fill = |label: String, at: usize| {
            let number = self.numbers[at].unwrap_or(self.levels[at].start);
            label.replace(&format!("%{}", at + 1), &number.to_string())
        };
        (own.pattern.contains('%') && own.pattern.len() < 100)
            .then(|| (0..=level).fold(own.pattern.clone(), fill))
    }
}
