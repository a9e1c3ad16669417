//! JSON bodies: one case, a list of cases, an object round a list, or one case a line.
//!
//! [`survey`] proves the text valid, [`raw`] takes it apart, [`walk`] finds the cases in it, [`case`] and
//! [`grid`] read each, and [`classic`] and [`usual`] are the fast paths for 9x9 grids. [`others`] accounts for
//! the members that a case is not made of.

mod as_read;
mod case;
mod classic;
mod columns;
mod constraints;
mod grid;
mod ipuz;
mod member;
mod objects;
mod others;
mod placed;
mod probe;
mod progress;
mod raw;
mod request;
mod row;
mod rows;
mod survey;
mod transcript;
mod usual;
mod walk;

use std::cell::Cell;

use serde::de::IgnoredAny;

use self::probe::Reach;
use self::raw::{Raw, Values};
use self::survey::{MAX_DEPTH, Survey};
use crate::messages::{Breakage, JsonFault};

pub(super) use self::row::Row;
pub(super) use self::transcript::Transcript;
use self::walk::Walk;
use super::ReadErrorKind::Syntax;
use super::assemble::{Assembler, Item};
use super::draft::{Draft, unreadable};
use super::{Halt, Pass};

/// How far a line is parsed to learn whether the text has one value a line.
const PROBE_BYTES: usize = 1 << 20;

/// The most lines of comments above the JSON.
const MAX_COMMENTS: u32 = 64;

/// Whether `text` is meant as JSON, be it valid or not.
pub(super) fn detect(text: &str) -> bool {
    let text = unwrapped(text).0.trim();
    let (first, rest) = first_line(text);
    match text.as_bytes().first() {
        Some(b'{') => true,
        // Not `[Puzzle]`, `[code]`, `[1] title`, or rows printed one list a line.
        Some(b'[') => {
            let inside = text[1..].trim_start();
            let is_word = inside.starts_with(char::is_alphabetic)
                && !["null", "true", "false"].iter().any(|word| inside.starts_with(word));
            !is_word
                && (rest.is_empty() && first.ends_with(']')
                    || !super::text::is_bracketed_row(first))
        }
        // Not the quoted header of a table.
        Some(b'"') => {
            is_value(first) && (rest.is_empty() || first.len() > 16 && !first.contains(' '))
        }
        _ => false,
    }
}

pub(super) fn read(text: &str, assembler: &mut Assembler) -> Result<(), Halt> {
    let (text, skipped) = unwrapped(text);
    if !has_a_value_a_line(text.trim()) {
        let has_lines = skipped > 0 || line_end(text.trim()).is_some();
        return read_document(text, 1 + skipped, has_lines, assembler);
    }
    let current = Cell::new(0);
    let mut line_of = |_: Raw| Some(current.get());
    let mut walk = Walk::new(assembler, &mut line_of);
    for (text, line) in text.lines().zip(1 + skipped..) {
        current.set(line);
        walk.pass.spend(text.len())?;
        let survey = Survey::of(text);
        match check(text, &survey) {
            Ok(()) => walk.read(text, survey)?,
            Err((_, fault)) => {
                walk.assembler.take(Item::record(Draft::at(line).fail(unreadable(fault))))?;
            }
        }
    }
    Ok(())
}

/// Reads YAML or XML that has been written out as JSON.
pub(super) fn read_transcript(
    transcript: &Transcript,
    assembler: &mut Assembler,
) -> Result<(), Halt> {
    read_document(transcript.json(), 1, true, assembler)
}

/// Whether anything in `transcript` is like a grid.
pub(super) fn holds_grid(transcript: &Transcript, pass: &Pass) -> bool {
    Values::of_checked(transcript.json()).any(|value| probe::holds_grid(value, Reach::WHOLE, pass))
}

/// Reads a text that stands or falls as a whole. Its cases get their lines if it `has_lines`.
fn read_document(
    text: &str,
    first_line: u32,
    has_lines: bool,
    assembler: &mut Assembler,
) -> Result<(), Halt> {
    let survey = Survey::of(text);
    if assembler.pass.is_first_pass() {
        assembler.pass.keep(survey.bytes())?;
        check(text, &survey).map_err(|(line, fault)| {
            Halt::refuse_at(Syntax, (line as u32).saturating_add(first_line - 1), fault)
        })?;
    }
    // Values come nearly in order, so the count goes on from the last one.
    let (mut at, mut line) = (0, first_line);
    let mut line_of = |value: Raw| {
        if !has_lines {
            return None;
        }
        let start = value.json().as_ptr().addr() - text.as_ptr().addr();
        let between = &text.as_bytes()[at.min(start)..at.max(start)];
        let ends = memchr::memchr_iter(b'\n', between).count() as u32;
        (at, line) = (start, if start < at { line - ends } else { line + ends });
        Some(line)
    };
    Walk::new(assembler, &mut line_of).read(text, survey)
}

/// Gives the line of `text` on which it is broken or nested too deeply, with the fault.
fn check(text: &str, survey: &Survey) -> Result<(), (usize, JsonFault)> {
    survey.check(text).map_err(|error| (error.line(), explained(&error, text)))?;
    let Some(at) = survey.too_deep else { return Ok(()) };
    let lines = text[..at].split('\n');
    let column = 1 + lines.clone().next_back().map_or(0, str::len);
    let cause = Breakage::TooDeep { limit: MAX_DEPTH }.into();
    Err((lines.count(), JsonFault::Broken { column, cause }))
}

/// The parser's message without its line, which counts from the start of what it was given.
fn explained(error: &serde_json::Error, text: &str) -> JsonFault {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        // As Python prints its values.
        _ if ["NaN", "None", "Infinity"].iter().any(|word| rest.starts_with(word)) => {
            JsonFault::NotANumber.into()
        }
        _ if rest.starts_with('\'') => JsonFault::SingleQuotes.into(),
        detail => Breakage::Other { detail: detail.into() }.into(),
    };
    JsonFault::Broken { column: error.column(), cause }
}

/// The JSON below any comments, inside a Markdown fence, the `ipuz(…)` of old files or the
/// `window.gameData = …;` of a script, and the number of lines above it.
fn unwrapped(mut text: &str) -> (&str, u32) {
    let mut skipped = 0;
    while skipped < MAX_COMMENTS
        && ["```", "//", "#"].iter().any(|mark| text.starts_with(mark))
        && let Some((_, rest)) = text.split_once('\n')
    {
        (text, skipped) = (rest, skipped + 1);
    }
    let text = text.trim_end().strip_suffix("```").filter(|_| skipped > 0).unwrap_or(text);
    let call = text.trim_start().strip_prefix("ipuz(");
    let inside = call.and_then(|call| call.trim_end().trim_end_matches(';').strip_suffix(')'));
    let assigned = || {
        let (name, _) = text[..text.floor_char_boundary(64)].split_once(" = {\"")?;
        let is_name = name.chars().all(|found| found.is_alphanumeric() || "._$ ".contains(found));

        is_name.then(|| text[name.len() + 3..].trim_end().trim_end_matches(';'))
    };
    (inside.or_else(assigned).unwrap_or(text), skipped)
}

/// A whole body may be one line, which `str::find` is slow to learn.
fn line_end(text: &str) -> Option<usize> {
    memchr::memchr(b'\n', text.as_bytes())
}

fn first_line(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_at(line_end(text).unwrap_or(text.len()));
    (first.trim_end(), rest.trim_start())
}

fn is_value(line: &str) -> bool {
    line.len() <= PROBE_BYTES && serde_json::from_str::<IgnoredAny>(line).is_ok()
}

/// The first line tells, or if that one is broken, the second and the last together.
fn has_a_value_a_line(text: &str) -> bool {
    let (first, rest) = first_line(text);
    let is_object = |line: &str| line.starts_with('{') && is_value(line);
    let last = || rest.rsplit('\n').next().unwrap_or_default();
    !rest.is_empty()
        && (is_value(first)
            || first.starts_with('{') && is_object(first_line(rest).0) && is_object(last()))
}
