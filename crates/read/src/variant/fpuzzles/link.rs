//! The packed document in a link.

use givens_core::error::CaseError;
use serde_json::{Map, Value};

use super::document::puzzle_of;
use crate::draft::unreadable;
use crate::messages::LinkFault;
use crate::variant::lz_string::{Fault, unpack};
use crate::variant::spec::Decoded;

/// The most characters that a link may unpack to. A 16x16 with every mark takes a tenth of them.
const MAX_UNPACKED: usize = 1 << 18;

/// The most slashes that are each tried as two.
const MAX_SLASHES: usize = 64;

/// What SudokuPad puts before a payload, the longer first.
const PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];

fn without_prefix(text: &str) -> &str {
    PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text)
}

/// Whether `text` starts as packed JSON does: `N4I` is `{"`.
pub(in crate::variant) fn is_payload(text: &str) -> bool {
    let packed = without_prefix(text);
    packed.starts_with("N4I") && (packed.len() >= 16 || packed.len() < text.len())
}

/// The payload of `https://f-puzzles.com/?load=…` or `https://sudokupad.app/fpuzzles…`.
pub(in crate::variant) fn payload_in(address: &str) -> Option<&str> {
    let starts = address.match_indices(['/', '=']).map(|(at, _)| &address[at + 1..]);
    let is_loaded = |rest: &&str| {
        let before = &address[..address.len() - rest.len()];
        before.ends_with("load=") && before.contains("f-puzzles.com")
    };
    starts.take(16).find(|rest| is_payload(rest) || is_loaded(rest))
}

/// The puzzle, and whether it runs on into what comes `after` it on its line.
pub(in crate::variant) fn read_packed(
    payload: &str,
    after: &str,
) -> Result<(Decoded, bool), CaseError> {
    let payload = without_prefix(payload);
    let read = |packed: &str| match unpack(packed.as_bytes(), MAX_UNPACKED) {
        Ok(json) => Ok(serde_json::from_str::<Map<String, Value>>(&json).ok()),
        Err(Fault::Damaged) => Ok(None),
        Err(Fault::TooLong) => Err(unreadable(LinkFault::FpuzzlesTooLong { limit: MAX_UNPACKED })),
    };
    if let Some(document) = read(payload)? {
        return Ok((puzzle_of(&document)?, false));
    }
    // A form has turned each `+` into a space.
    if let Some(document) = read(&[payload, after].concat().replace(' ', "+"))? {
        return Ok((puzzle_of(&document)?, true));
    }
    // A chat program has folded `//` into `/`.
    for (at, _) in payload.match_indices('/').take(MAX_SLASHES) {
        if let Some(document) = read(&[&payload[..=at], &payload[at..]].concat())? {
            return Ok((puzzle_of(&document)?, false));
        }
    }
    Err(unreadable(LinkFault::FpuzzlesDamaged))
}
