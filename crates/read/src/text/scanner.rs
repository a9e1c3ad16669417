//! Looking ahead over lines, each of which is judged only once.

use givens_core::budget::Budget;

use super::line::{Kind, Line};
use crate::options::ReadOptions;
use crate::page::Cursor;
use crate::variant::map::Map;

pub(crate) struct Scanner<'a> {
    pub options: &'a ReadOptions,
    /// When it runs out the lines end early, and the caller's next look at it fails.
    pub budget: Option<&'a Budget>,
    rest: Cursor<'a>,
    ahead: Vec<Line<'a>>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(
        lines: Cursor<'a>,
        options: &'a ReadOptions,
        budget: Option<&'a Budget>,
    ) -> Self {
        Self { options, budget, rest: lines, ahead: Vec::new() }
    }

    /// The line so many after the next.
    #[inline]
    pub(crate) fn peek(&mut self, index: usize) -> Option<&Line<'a>> {
        while self.ahead.len() <= index {
            let (content, number) = self.rest.next()?;
            // Judging a line takes several looks at each byte.
            let steps = 1 + (content.text().len() / 32) as u32;
            self.budget.map_or(Ok(()), |budget| budget.spend(steps)).ok()?;
            self.ahead.push(Line::of(content, number, self.options));
            if let Some(line) = self.ahead.last_mut().filter(|line| line.may_open_map())
                && let Some((map, rest)) = Map::find(content.text(), &self.rest)
            {
                (line.kind, self.rest) = (Kind::Map(Box::new(map)), rest);
            }
        }
        self.ahead.get(index)
    }

    /// The lines that have been peeked at.
    pub(crate) fn ahead(&self) -> &[Line<'a>] {
        &self.ahead
    }

    /// Passes over lines that have been peeked at.
    pub(crate) fn advance(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// A second scanner, which starts so many lines ahead.
    pub(crate) fn fork(&self, index: usize) -> Self {
        Self { rest: self.rest.clone(), ahead: self.ahead[index..].to_vec(), ..*self }
    }
}
