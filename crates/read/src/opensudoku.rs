//! OpenSudoku XML, versions 1 to 3, and the like files of 1gSudoku.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::vocabulary;
use quick_xml::events::BytesStart;

use super::alphabet::Mark;
use super::assemble::{Assembler, Item};
use super::draft::{Cells, Draft, MAX_GRID_BYTES, excerpt, unreadable};
use super::likeness::is_like_grid;
use super::xml::{Part, Parts};
use super::{Halt, Pass, xml};
use crate::messages::{Note, XmlFault};

/// Whether `text` is XML, rather than a link in angle brackets or a grid in the `<pre>` or
/// `<code>` of a web page.
pub(crate) fn detect(text: &str) -> bool {
    let Some(tag) = text.trim_start().strip_prefix('<') else { return false };
    let is_markup =
        tag.starts_with(|first: char| first.is_ascii_alphabetic() || first == '?' || first == '!');
    is_markup && !["pre", "code", "http"].iter().any(|start| tag.starts_with(start))
}

/// Reads OpenSudoku, and hands any other XML on.
pub(crate) fn read(text: &str, assembler: &mut Assembler) -> Result<(), Halt> {
    let pass = &assembler.pass.clone();
    if !is_opensudoku(text, pass)? {
        return xml::read(text, assembler);
    }
    let (mut parts, mut level, mut is_in_level) = (Parts::new(text), String::new(), false);
    while let Some(part) = parts.next(pass)? {
        let was_in_level = std::mem::take(&mut is_in_level);
        match part {
            Part::Open(element) if is_named(&element, "level") => {
                (level, is_in_level) = (String::new(), true);
            }
            Part::Open(element) => {
                let attributes = Attributes::of(&element, &parts)?;
                if is_named(&element, "folder") {
                    let name = attributes
                        .name
                        .as_ref()
                        .filter(|name| vocabulary::level_rank(name).is_some());
                    level = name.map(|name| name.to_string()).unwrap_or_default();
                }
                let draft = Draft { level: Some(&level), ..Draft::at(parts.line) };
                if let Some(case) = game(&element, &attributes, draft, pass) {
                    assembler.take(Item::record(case))?;
                }
            }
            Part::Text(text) if was_in_level && level.len() + text.len() < 200 => {
                level.push_str(&text);
                is_in_level = true;
            }
            // `game data="…"/>` has lost its `<`.
            Part::Text(text) if text.contains("data=") || is_like_grid(text.trim()) => {
                let error = unreadable(XmlFault::GridOutsideGame);
                assembler.take(Item::record(Draft::at(parts.line).fail(error)))?;
            }
            Part::Text(_) | Part::Close => {}
        }
    }
    Ok(())
}

fn is_named(element: &BytesStart, name: &str) -> bool {
    element.local_name().as_ref().eq_ignore_ascii_case(name)
}

fn is_game(element: &BytesStart) -> bool {
    is_named(element, "game") || is_named(element, "sudoku")
}

fn is_opensudoku(text: &str, pass: &Pass) -> Result<bool, Halt> {
    let mut parts = Parts::new(text);
    while let Some(part) = parts.next(pass)? {
        if let Part::Open(element) = part
            && (is_named(&element, "opensudoku")
                || is_game(&element) && Attributes::of(&element, &parts)?.data.is_some())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

#[derive(Default)]
struct Attributes<'a> {
    data: Option<Cow<'a, str>>,
    note: Option<Cow<'a, str>>,
    name: Option<Cow<'a, str>>,
    level: Option<Cow<'a, str>>,
    /// Whether a grid stands under another name.
    has_stray_grid: bool,
    is_data_repeated: bool,
}

impl<'a> Attributes<'a> {
    fn of(element: &'a BytesStart, parts: &Parts) -> Result<Self, Halt> {
        let mut found = Self::default();
        parts.attributes(element, |name, value| match name {
            "data" | "cells_data" => found.is_data_repeated |= found.data.replace(value).is_some(),
            "note" | "user_note" => found.note = Some(value),
            "name" => found.name = Some(value),
            "level" => found.level = Some(value),
            _ => found.has_stray_grid |= value.starts_with("version:") || is_like_grid(&value),
        })?;
        Ok(found)
    }
}

/// The case in an element, if it is a game or has a game's data.
fn game(element: &BytesStart, found: &Attributes, draft: Draft, pass: &Pass) -> Option<Case> {
    let draft =
        Draft { id: found.note.as_deref(), level: found.level.as_deref().or(draft.level), ..draft };
    let cells = match &found.data {
        None if !found.has_stray_grid && !is_named(element, "game") => return None,
        None => Err(unreadable(XmlFault::NoData)),
        Some(_) if found.is_data_repeated => Err(unreadable(XmlFault::DataTwice)),
        Some(data) if data.len() > MAX_GRID_BYTES => Err(unreadable(XmlFault::LongElement)),
        Some(data) => cells(data),
    };
    let mut case = match cells {
        Ok(cells) => draft.finish(cells, pass.options),
        Err(error) => draft.fail(error),
    };
    if !is_game(element) {
        let name = excerpt(element.name().as_ref());
        case.details_mut().notes.push(Note::ReadAsGame { name }.into());
    }
    Some(case)
}

/// The cells of `data`: plain digits, or a saved game, in which an editable cell is the player's.
fn cells(data: &str) -> Result<Cells<'_>, CaseError> {
    let Some(saved) = data.trim_start().strip_prefix("version:") else {
        return Ok(Cells::Text(data));
    };
    let saved = saved.trim_start();
    let groups = saved.trim_start_matches(|found: char| found.is_ascii_digit());
    let width = match &saved[..saved.len() - groups.len()] {
        // value|notes|editable|
        "1" | "2" | "3" => 3,
        // value|corner notes|centre notes|editable|
        "4" => 4,
        version => {
            let version = excerpt(version);
            return Err(unreadable(XmlFault::DataVersion { version }));
        }
    };
    let mut fields: Vec<&str> = groups.trim().split_terminator('|').collect();
    // Version 2 doubles the bar after the notes.
    if fields.len() != 81 * width {
        fields.retain(|field| !field.is_empty());
    }
    let clue = |(index, group): (usize, &[&str])| match (group.len() == width, group) {
        (true, [_, .., "1"]) => Ok(Mark::BLANK),
        (true, [value, .., "0"]) => Ok(Mark::of_field(value).unwrap_or(Mark::Text)),
        _ => Err(unreadable(XmlFault::DamagedGame { cell: index + 1 })),
    };
    fields.chunks(width).enumerate().map(clue).collect::<Result<_, _>>().map(Cells::Marks)
}
