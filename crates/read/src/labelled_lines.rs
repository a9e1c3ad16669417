//! The shortcut for a long list of 81-character lines that all have a label in the same place.
//!
//! ```text
//! ...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7... # Puzzle 1
//! ```
//!
//! Only plain words beside a plain puzzle are taken. One line that is anything else sends the whole
//! body to the general reader.

use std::ops::ControlFlow;

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::heading;

use super::answer::Fill;
use super::cells::MAX_ROW;
use super::encoding::CharSet;
use super::fixed_width;
use super::sample::{LEAST_BYTES, ReadSample, begins_alike};
use crate::draft::Labelled;

/// The lines in which the general reader looks for a header, and one more.
const SAMPLE_LINES: usize = 25;
const MAX_LABEL_BYTES: usize = 100;
const GLUE: [char; 5] = [' ', '\t', ',', ';', '#'];

pub(crate) struct LabelledLines<'a> {
    text: &'a str,
    len: usize,
    /// Where the grid starts in each line. Otherwise it ends the line.
    start: Option<usize>,
    /// What parts the grid from the label before it and from that after it, where there is one.
    glue: [Option<&'a str>; 2],
}

impl<'a> LabelledLines<'a> {
    pub(crate) fn detect(
        body: &'a [u8],
        read: ReadSample,
        budget: &Budget,
    ) -> Result<Option<Self>, Timeout> {
        let Some(mut lines) = Self::as_first_line(body) else { return Ok(None) };
        for line in lines.lines() {
            budget.spend(u32::from(lines.len % 16 == 0))?;
            // A puzzle under the title `Solution` is an answer.
            let names_answer = |label: &str| {
                !label.contains(|found: char| found.is_ascii_digit())
                    && heading::is_answer_word(label)
            };
            let is_plain = lines.split(line).is_some_and(|(grid, labels)| {
                Fill::of(&grid) == Fill::Puzzle
                    && labels
                        .iter()
                        .flatten()
                        .all(|label| is_plain_label(label) && !names_answer(label))
            });
            if !is_plain {
                return Ok(None);
            }
            lines.len += 1;
        }
        let end = memchr::memchr_iter(b'\n', body).nth(SAMPLE_LINES - 1).unwrap_or(body.len());
        let expected = read(&body[..end]).filter(|cases| cases.len() == SAMPLE_LINES);
        let agrees =
            expected.is_some_and(|cases| begins_alike(&cases, |visit| lines.try_for_each(visit)));
        Ok(agrees.then_some(lines))
    }

    /// The layout of the first line, before any is counted.
    fn as_first_line(body: &'a [u8]) -> Option<Self> {
        let head = body.get(..LEAST_BYTES)?;
        let first = str::from_utf8(&head[..memchr::memchr2(b'\r', b'\n', head)?]).ok()?;
        let cells = first.split(GLUE).find(|word| fixed_width::classic(word).is_some())?;
        let start = cells.as_ptr().addr() - first.as_ptr().addr();
        let (before, after) = (&first[..start], &first[start + 81..]);
        let glue = [
            &before[before.trim_end_matches(GLUE).len()..],
            &after[..after.len() - after.trim_start_matches(GLUE).len()],
        ];
        // After `#`, a grid is in a comment.
        if first.len() == 81 || glue[0].contains('#') {
            return None;
        }
        Some(Self {
            text: str::from_utf8(body).ok()?.trim_end_matches(['\r', '\n']),
            len: 0,
            start: (!after.is_empty()).then_some(start),
            glue: glue.map(|glue| (!glue.is_empty()).then_some(glue)),
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (text, mut start) = (self.text, 0);
        memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            line.strip_suffix('\r').unwrap_or(line)
        })
    }

    /// The grid of a line, and the labels before and after it.
    #[inline(always)]
    fn split(&self, line: &'a str) -> Option<(Grid, [Option<&'a str>; 2])> {
        let (before, rest) = line.split_at_checked(self.start.or(line.len().checked_sub(81))?)?;
        let (cells, after) = rest.split_at_checked(81)?;
        let before = match self.glue[0] {
            Some(glue) => Some(before.strip_suffix(glue)?),
            None => None,
        };
        let after = match self.glue[1] {
            Some(glue) => Some(after.strip_prefix(glue)?),
            None => None,
        };
        Some((fixed_width::classic(cells)?, [before, after]))
    }

    #[inline]
    pub(crate) fn try_for_each<B>(
        &self,
        mut visit: impl FnMut(Case) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let parts = self.lines().filter_map(|line| self.split(line));
        parts.zip(1..).try_for_each(|((grid, labels), line)| {
            let id: Box<str> = match labels {
                [Some(before), Some(after)] => [before, after].join(" ").into(),
                [before, after] => before.or(after).unwrap_or_default().into(),
            };
            let mut case =
                Case { line: Some(line), ..Case::new(grid) }.at_level(heading::level(&id));
            case.id = Some(id);
            visit(case)
        })
    }
}

/// Whether `label` is short words that could be no grid, link, comment or error.
#[inline]
fn is_plain_label(label: &str) -> bool {
    const MARKS: &CharSet = &CharSet::of(b" -_.()");
    let is_letter = |found: char| found.is_ascii_alphanumeric() || "áéíóúñÁÉÍÓÚÑ".contains(found);
    label.starts_with(is_letter)
        && label.ends_with(|last| is_letter(last) || last == ')')
        && label.chars().all(|found| MARKS.has(found) || is_letter(found))
        && (label.len() <= MAX_ROW || label.split(' ').all(|word| word.len() <= MAX_ROW))
        && label.len() <= MAX_LABEL_BYTES
        && !label.starts_with("ERROR")
        && !label.contains("ww")
}
