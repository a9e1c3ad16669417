//! The first record of a list, in each notation that has lists.

use std::ops::Range;

use super::label::Label;
use super::template::{Parts, Template};
use crate::{Format, ReadOptions, cells, json};

/// A shorter body is read before a template has paid for its sample.
const LEAST_SAMPLED_BYTES: usize = 8192;

const MAX_RECORD_BYTES: usize = 4096;

/// The most bytes before the first row of JSON, and between two.
const MAX_GAP_BYTES: usize = 64;

/// What parts a grid from its label.
const GLUE: [char; 5] = [' ', '\t', ',', ';', '#'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Judge {
        count: usize,
    },
    Lines,
    /// Only the general reader can tell them from the rows of a 16x16 grid.
    SmallLines,
    Labelled,
    Json,
}

pub(super) struct Opening<'a> {
    pub(super) notation: Notation,
    pub(super) template: Template,
    /// Where the first record is.
    pub(super) record: Range<usize>,
    pub(super) between: &'a [u8],
    /// The line of the first grid and the lines from each to the next, where no sample tells them.
    pub(super) lines: Option<(u32, u32)>,
}

impl<'a> Opening<'a> {
    pub(super) fn of(body: &'a [u8], options: &ReadOptions) -> Option<Self> {
        let allows =
            |format| options.allow_classic() && options.input.is_none_or(|input| input == format);
        let sampled = || {
            Self::json(body).or_else(|| Self::small_lines(body)).or_else(|| Self::labelled(body))
        };
        (allows(Format::Judge).then(|| Self::judge(body)).flatten())
            .or_else(|| allows(Format::Line).then(|| Self::lines(body))?)
            .or_else(|| (body.len() >= LEAST_SAMPLED_BYTES).then(sampled)?)
    }

    /// A record that is all cells and line ends.
    fn bare(
        notation: Notation,
        body: &'a [u8],
        (record, between): (Range<usize>, &'a [u8]),
        lines: (u32, u32),
    ) -> Option<Self> {
        let parts = Parts { lead: None, grid: 0..record.len(), trail: None };
        let template = Template::of(between, body.get(record.clone())?, parts, blank_of(body))?;
        Some(Self { notation, template, record, between, lines: Some(lines) })
    }

    /// `2`, then nine rows for each case, with or without an empty line above each.
    fn judge(body: &'a [u8]) -> Option<Self> {
        let digits = body.iter().take(8).position(|byte| !byte.is_ascii_digit())?;
        let count = str::from_utf8(&body[..digits]).ok()?.parse().ok()?;
        let line_end = line_end_at(body, digits)?;
        let gap = u32::from(body[digits + line_end.len()..].starts_with(line_end));
        let start = digits + line_end.len() * (1 + gap as usize);
        let record = start..start + 81 + 8 * line_end.len();
        let mut rows = body.get(record.clone())?.chunks(9 + line_end.len());
        rows.all(|row| row.len() == 9 || row.ends_with(line_end)).then_some(())?;
        Self::bare(
            Notation::Judge { count },
            body,
            (record, &body[digits..start]),
            (2 + gap, 9 + gap),
        )
    }

    fn lines(body: &'a [u8]) -> Option<Self> {
        let between = line_end_at(body, 81).or((body.len() == 81).then_some(b"\n"))?;
        Self::bare(Notation::Lines, body, (0..81, between), (1, 1))
    }

    /// `1..434...14.4..1`
    fn small_lines(body: &'a [u8]) -> Option<Self> {
        (blank_of(body) == b'.').then_some(())?;
        Self::bare(Notation::SmallLines, body, (0..16, line_end_at(body, 16)?), (1, 1))
    }

    /// `...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7... # Puzzle 1`
    fn labelled(body: &'a [u8]) -> Option<Self> {
        let end = memchr::memchr2(b'\r', b'\n', &body[..MAX_RECORD_BYTES])?;
        let (line, between) = (str::from_utf8(&body[..end]).ok()?, line_end_at(body, end)?);
        let cells = line.split(GLUE).find(|word| cells::classic(word).is_some())?;
        let start = cells.as_ptr().addr() - line.as_ptr().addr();
        let lead = 0..line[..start].trim_end_matches(GLUE).len();
        let trail = end - line[start + 81..].trim_start_matches(GLUE).len()..end;
        // After `#`, a grid is in a comment.
        if line[lead.end..start].contains('#') || lead.is_empty() && trail.is_empty() {
            return None;
        }
        let kind = match trail.is_empty() {
            true => Label::Words { before_end: end - lead.end },
            false => Label::Fixed(lead.end),
        };
        let parts = Parts {
            lead: (!lead.is_empty()).then_some((lead, kind)),
            grid: start..start + 81,
            trail: (!trail.is_empty()).then_some((trail, Label::Words { before_end: 0 })),
        };
        let template = Template::of(between, line.as_bytes(), parts, blank_of(cells.as_bytes()))?;
        Some(Self { notation: Notation::Labelled, template, record: 0..end, between, lines: None })
    }

    /// `{"grids": [{"id": "p1", "grid": [[0, 0, 3, …], …]}, …]}`, or one such record a line.
    fn json(body: &'a [u8]) -> Option<Self> {
        matches!(body[0], b'[' | b'{' | b'"').then_some(())?;
        let in_list = body[..MAX_GAP_BYTES].iter().position(|&byte| byte == b'[');
        let in_list = in_list.map(|at| body.len() - body[at + 1..].trim_ascii_start().len());
        in_list.into_iter().chain([0]).find_map(|start| {
            let text = &body[start..body.len().min(start + MAX_RECORD_BYTES)];
            let json::Row { len, grid, id } = json::Row::of(text)?;
            let is_gap = |byte: &&u8| b", \t\r\n".contains(byte);
            let gap = text[len..].iter().take(MAX_GAP_BYTES).take_while(is_gap).count();
            let kind = |id: &Range<usize>| {
                if text[id.start] == b'"' { Label::Text } else { Label::Number }
            };
            let id = id.map(|id| (id.clone(), kind(&id)));
            let is_after = id.as_ref().is_some_and(|(label, _)| label.start > grid.start);
            let (lead, trail) = if is_after { (None, id) } else { (id, None) };
            // A dot is a cell only in a string, and where the first grid shows that all its cells are.
            let mut unquoted = text[grid.clone()].split(|&byte| byte == b'"').step_by(2).flatten();
            let blank = if unquoted.any(u8::is_ascii_digit) { b'0' } else { b'.' };
            let between = &text[len..len + gap];
            let template = Template::of(between, &text[..len], Parts { lead, grid, trail }, blank)?;
            let record = start..start + len;
            Some(Self { notation: Notation::Json, template, record, between, lines: None })
        })
    }
}

fn line_end_at(body: &[u8], at: usize) -> Option<&'static [u8]> {
    [&b"\n"[..], b"\r\n"]
        .into_iter()
        .find(|end| body.get(at..).is_some_and(|rest| rest.starts_with(end)))
}

fn blank_of(start: &[u8]) -> u8 {
    if memchr::memchr(b'-', &start[..start.len().min(1024)]).is_some() { b'-' } else { b'.' }
}
