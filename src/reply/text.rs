//! The text of a result.

use std::fmt::Display;
use std::io::Write;

use givens_core::case::Details;
use givens_core::grid::{Cell, Grid, spell};
use givens_core::message::{Place, Voice, Words};
use givens_core::printable::printable;
use givens_engine::check::Violation;
use givens_read::one_line_variant;
use serde_json::json;

use super::shown::GridStyle;

/// Appends words to a text reply.
pub(crate) struct Text<'a> {
    pub(crate) out: &'a mut Vec<u8>,
    pub(crate) style: &'a GridStyle,
    /// Whether the line opens with `file:line: `, which only the bare reason should follow.
    pub(crate) is_located: bool,
}

impl Text<'_> {
    /// Our own words.
    #[inline]
    pub(crate) fn say(&mut self, words: &str) -> &mut Self {
        self.out.extend_from_slice(words.as_bytes());
        self
    }

    /// A value of our own.
    pub(crate) fn value(&mut self, value: impl Display) -> &mut Self {
        _ = write!(self.out, "{value}");
        self
    }

    /// A value that may be missing, for which `-` stands.
    pub(crate) fn optional(&mut self, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.value(value),
            None => self.say("-"),
        }
    }

    /// Several values, with `separator` between them.
    pub(crate) fn list(
        &mut self,
        values: impl IntoIterator<Item: Display>,
        separator: &str,
    ) -> &mut Self {
        for (n, value) in values.into_iter().enumerate() {
            self.say(if n == 0 { "" } else { separator }).value(value);
        }
        self
    }

    /// Text that holds a user's words, which can neither end the line nor steer a terminal.
    pub(crate) fn quote(&mut self, words: &str) -> &mut Self {
        self.say(&printable(words))
    }

    /// Writes `id (page 3): reason; reason`, after a space unless the line is located.
    pub(crate) fn reasons(
        &mut self,
        id: Option<&str>,
        details: &Details,
        violations: &[Violation],
        voice: Voice,
    ) {
        let mut separator = if self.is_located { "" } else { " " };
        // A located line has said it, and a line that passes needs none.
        let place = (!self.is_located && !violations.is_empty()).then(|| {
            let (sheet, page) = (details.sheet.clone(), details.page);
            Place { sheet, page, line: None, file: None, ..details.in_book().place.clone() }
                .in_words(voice)
        });
        let place = place.filter(|place| !place.is_empty());
        match (id, place.as_deref()) {
            (Some(id), Some(place)) => {
                self.say(separator).quote(id).say(" (").quote(place).say(")")
            }
            (Some(words), None) | (None, Some(words)) => self.say(separator).quote(words),
            (None, None) => self,
        };
        if id.is_some() || place.is_some() {
            separator = ": ";
        }
        for violation in violations {
            self.say(separator).quote(&violation.message);
            separator = "; ";
        }
    }

    /// Opens a text of several lines: `Case 2: Sunday`, after an empty line unless it is the first.
    pub(crate) fn heading(&mut self, word: &str, number: u32, id: Option<&str>) {
        self.say(if number == 1 { "" } else { "\n" }).say(word).say(" ").value(number);
        if let Some(id) = id {
            self.say(": ").quote(id);
        }
    }

    /// `r7c4=1`, in the symbols of the grids.
    pub(crate) fn entry(&mut self, cell: Cell, digit: u8) -> &mut Self {
        let symbol = spell(digit, self.style.alphabet());
        self.value(cell).say("=").value(symbol)
    }

    /// A puzzle in a form that reads back. The digits alone would lose an unusual box, and the rules
    /// of a variant.
    pub(crate) fn puzzle(&mut self, grid: &Grid) -> &mut Self {
        if !grid.is_variant() {
            self.grid(grid);
            return if grid.shape().is_default() {
                self
            } else {
                self.say(" box=").value(grid.shape())
            };
        }
        if let Some(line) = one_line_variant(grid) {
            return self.value(line);
        }
        let mut case = json!({"grid": self.style.show(grid), "constraints": grid.constraints()});
        match (grid.regions(), grid.shape().overlap()) {
            (Some(regions), _) => case["regions"] = regions.into(),
            (_, Some(overlap)) => case["overlap"] = json!(overlap),
            _ => case["box"] = grid.shape().to_string().into(),
        }
        self.value(case)
    }

    #[inline(always)]
    pub(crate) fn grid(&mut self, grid: &Grid) -> &mut Self {
        self.style.write(grid, self.out);
        self
    }
}
