//! Finding, on a line, a variant that is written as one string.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use percent_encoding::percent_decode_str;

use super::spec::Decoded;
use super::{fpuzzles, iss, killer_line, solo, sudokuwiki};
use crate::encoding::CharSet;

/// What parts a string from the words round it: `[Monday](https://…)`, `Monday;"3x3k:…"`.
const WRAPPING: [char; 9] = ['"', '(', ')', '[', ']', '|', ';', '<', '>'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    Fpuzzles,
    Iss,
    Solo,
    SumoCue,
    SumoCueJigsaw,
    Pointers,
    WikiPacked,
    WikiOlder,
}

/// A puzzle in one of those notations, and the rest of its line.
pub(crate) struct Encoded<'a> {
    pub(crate) notation: Notation,
    pub text: Cow<'a, str>,
    pub(crate) before: &'a str,
    pub after: &'a str,
}

impl<'a> Encoded<'a> {
    /// The first on a trimmed line.
    pub(crate) fn find(line: &'a str) -> Option<Self> {
        // Every notation is long or has one of these, and few lines of classics have any.
        const MARKS: &CharSet = &CharSet::of(b":=~^<`vjxNBC");
        if line.len() < 240 && !line.bytes().any(|byte| MARKS.has(byte.into())) {
            return None;
        }
        line.split_ascii_whitespace().filter(|word| word.len() >= 5).find_map(|word| {
            let bare = word.trim_matches(['"', '|']);
            if killer_line::is_pointers(bare) {
                return Some(Self::within(line, bare, Notation::Pointers, bare.into()));
            }
            word.split(WRAPPING).find_map(|part| {
                let after_label = || part.split_once([',', ':']).map(|(_, rest)| rest);
                Self::of_part(line, part).or_else(|| Self::of_part(line, after_label()?))
            })
        })
    }

    fn within(line: &'a str, part: &'a str, notation: Notation, text: Cow<'a, str>) -> Self {
        let (before, rest) = line.split_at(part.as_ptr().addr() - line.as_ptr().addr());
        Self { notation, text, before, after: &rest[part.len()..] }
    }

    fn of_part(line: &'a str, part: &'a str) -> Option<Self> {
        let part =
            part.find("http").filter(|_| part.contains("://")).map_or(part, |at| &part[at..]);
        if let Some(notation) = notation(part).filter(|_| !part.contains('%')) {
            return Some(Self::within(line, part, notation, part.into()).with_later_items(line));
        }
        let whole = percent_decode_str(part).decode_utf8_lossy();
        let in_address = || {
            let fields = whole.split(['?', '&', '#']).filter(|_| whole.contains(['/', '=']));
            let values =
                fields.map(|field| field.split_once('=').map_or(field, |(_, value)| value));
            let bare = [&*whole].into_iter().chain(values);
            let of = |text: &str| Some((notation(text)?, text.to_owned()));
            let packed = || Some((Notation::Fpuzzles, fpuzzles::payload_in(&whole)?.to_owned()));
            bare.clone().take(1).find_map(of).or_else(packed).or_else(|| bare.skip(1).find_map(of))
        };
        let (notation, text) = part.contains(['%', '/', '=']).then(in_address)??;
        Some(Self::within(line, part, notation, text.into()))
    }

    /// An ISS string may have spaces between its items.
    fn with_later_items(self, line: &'a str) -> Self {
        let later =
            self.after.split_ascii_whitespace().take_while(|word| word.starts_with(['.', '~']));
        let Some(last) = later.last().filter(|_| self.notation == Notation::Iss) else {
            return self;
        };
        let end = last.as_ptr().addr() + last.len() - line.as_ptr().addr();
        Self { text: line[self.before.len()..end].into(), after: &line[end..], ..self }
    }
}

impl Notation {
    /// The puzzle in `text`, and whether it runs on into what comes `after` that on its line.
    pub(crate) fn read(self, text: &str, after: &str) -> Result<(Decoded, bool), CaseError> {
        let puzzle = match self {
            Notation::Fpuzzles => return fpuzzles::read_packed(text, after),
            Notation::Iss => iss::read(text),
            Notation::Solo => solo::read(text),
            Notation::SumoCue => killer_line::read_numbers(text),
            Notation::SumoCueJigsaw => killer_line::read_jigsaw(text),
            Notation::Pointers => killer_line::read_pointers(text),
            Notation::WikiPacked => sudokuwiki::read_packed(text),
            Notation::WikiOlder => sudokuwiki::read_older(text),
        };
        Ok((puzzle?, false))
    }
}

fn notation(text: &str) -> Option<Notation> {
    let is_sumocue = || {
        let start = &text[..text.floor_char_boundary(12)];
        text.starts_with(|first: char| first.is_ascii_digit()) && start.contains(":k:")
    };
    Some(match text.as_bytes().first()? {
        _ if is_sumocue() => Notation::SumoCue,
        _ if solo::is_id(text) => Notation::Solo,
        b'.' if iss::starts_item(text) && (text.contains('~') || text.starts_with(".Anti")) => {
            Notation::Iss
        }
        b'S' if text.starts_with(killer_line::SUMOCUE) => Notation::SumoCueJigsaw,
        _ if fpuzzles::is_payload(text) => Notation::Fpuzzles,
        _ if sudokuwiki::is_packed(text) => Notation::WikiPacked,
        _ if text.len() > 90 && sudokuwiki::is_older(text) => Notation::WikiOlder,
        _ if text.len() <= 100 && killer_line::is_pointers(text) => Notation::Pointers,
        _ => return None,
    })
}

/// `grid` as one string: a Solo id, or else an f-puzzles link, unless neither holds its rules.
pub fn one_line_variant(grid: &Grid) -> Option<String> {
    solo::write(grid).or_else(|_| fpuzzles::write(grid, &Case::new(grid.clone()))).ok()
}
