//! Share links, and puzzles in the notation of one program.
//!
//! A link is judged from its own text. Nothing is ever fetched.

mod address;
mod hodoku;
mod pzpr;

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use self::address::Address;
use crate::messages::{LinkFault, TableFault};

pub(super) use self::pzpr::{is_pzpr_file, pzpr_file};
use super::ReadOptions;
use super::draft::{Cells, Draft, MAX_GRID_BYTES, unreadable};
use super::likeness::is_like_grid;
use super::variant::encoded::{self, Encoded};
use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};

/// Sites whose links may have any rules, and are read only if they carry an f-puzzles document.
const PACKED: [&str; 5] = [
    "f-puzzles.com/?",
    "sudokupad.app/",
    "crackingthecryptic.com/sudoku",
    "/sudoku/?puzzleid=",
    "/penpa-edit/",
];

/// Programs whose links are packed as those of f-puzzles are, and hold another format.
const OTHER_PROGRAMS: [(&str, &str); 2] =
    [("sudokumaker.app/", "Sudoku Maker"), ("sudokustudio.", "Sudoku Studio")];

const PZPR: [&str; 4] = ["puzz.link/", "pzv.jp/", "pzplus.", "?sudoku/"];

/// What parts a link from the words round it: `[Monday](https://…)`, `Monday,"https://…"`.
const WRAPPING: &[char] = &[' ', '\t', '"', '\'', '<', '>', '(', ')', '[', ']', '|', ',', ';', ':'];

/// A line that gives a puzzle by a link or an id.
pub(super) struct Link<'a> {
    notation: Notation,
    /// The link itself, without its percent escapes.
    text: Cow<'a, str>,
    before: &'a str,
    after: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Encoded(encoded::Notation),
    Pzpr,
    /// The grid of a HoDoKu library line.
    Hodoku,
    Packed,
    /// A link of the program with this name.
    Other(&'static str),
    /// Any other address with cells in its path or query.
    Cells,
    /// An address that only names a puzzle on its server.
    Reference,
    /// An address with cells that a space or a bracket has cut in two.
    Broken,
}

/// The link on a trimmed line, if the line stands for a puzzle by it.
pub(super) fn find(line: &str) -> Option<Link<'_>> {
    let whole = |notation, text, before| Link { notation, text, before, after: "" };
    if line.len() > MAX_GRID_BYTES {
        return None;
    }
    if let Some(fields) = line.strip_prefix(':') {
        let mut fields = fields.split(':');
        let (technique, grid) = (fields.next()?, fields.nth(1)?);
        let after = fields.next().unwrap_or_default();
        return (grid.len() > 70)
            .then(|| Link { after, ..whole(Notation::Hodoku, grid.into(), technique) });
    }
    let is_at = |(site, _): &&(&str, &str)| line.len() > 100 && line.contains(site);
    if let Some((_, program)) = OTHER_PROGRAMS.iter().find(is_at) {
        return Some(whole(Notation::Other(program), line.into(), ""));
    }
    if let Some(Encoded { notation, text, before, after }) = Encoded::find(line) {
        return Some(Link { notation: Notation::Encoded(notation), text, before, after });
    }
    if ["fpuz", "sclN4", "ctcN4"].iter().any(|start| line.starts_with(start))
        && !line.contains([':', '#'])
    {
        return Some(whole(Notation::Packed, line.into(), ""));
    }
    if !line.contains(['/', ':', '#']) {
        return None;
    }
    let stands_for_puzzle = |link: &Link| match link.notation {
        // Among words it is a credit: `Source: https://example.com/?p=12`.
        Notation::Reference => link.label().is_empty(),
        // Beside a grid it is that grid's label.
        Notation::Cells => !link.has_grid_beside(),
        _ => true,
    };
    links(line)
        .find(stands_for_puzzle)
        .or_else(|| is_broken_link(line).then(|| whole(Notation::Broken, line.into(), "")))
}

/// The link that a field of a table or a string of JSON holds in place of cells.
#[inline]
pub(super) fn in_field(text: &str) -> Option<Link<'_>> {
    let is_plain = || text.bytes().fold(true, |is_plain, byte| is_plain & (byte <= b'9'));
    if is_plain() && text.len() < 240 { None } else { find(text) }
}

/// Whether a slip has cut an address with cells in two: `https://example.com/pl ay/…`.
fn is_broken_link(line: &str) -> bool {
    let is_grid = |word: &str| !word.contains('/') && is_like_grid(word);

    (line.starts_with("http") || line.contains("://"))
        && !line.split(WRAPPING).any(is_grid)
        && line.split(['/', '=', '#']).skip(1).any(|part| {
            part.starts_with(|first: char| first.is_ascii_digit() || first == '.')
                && (is_like_grid(part) || part.split(WRAPPING).any(is_like_grid))
        })
}

fn links(line: &str) -> impl Iterator<Item = Link<'_>> {
    let ends_link = |found: char| {
        found.is_whitespace() || matches!(found, '"' | '<' | '>' | '(' | ')' | '[' | ']' | '|')
    };
    // `Monday:` and `#12` are labels.
    let may_be_link = |word: &&str| {
        word.contains(['/', '?']) || word.trim_matches([':', '#']).contains([':', '#'])
    };
    line.split(ends_link).filter(may_be_link).filter_map(|word| {
        let word = word.find("http").map_or(word, |start| &word[start..]);
        let text = percent_decode_str(word).decode_utf8_lossy();
        let (before, rest) = line.split_at(word.as_ptr().addr() - line.as_ptr().addr());
        Some(Link { notation: notation(&text)?, text, before, after: &rest[word.len()..] })
    })
}

fn notation(word: &str) -> Option<Notation> {
    let is_at = |sites: &[&str]| sites.iter().any(|site| word.contains(site));
    if is_at(&PACKED) {
        Some(Notation::Packed)
    } else if is_at(&PZPR) && word.contains('?') {
        Some(Notation::Pzpr)
    } else {
        let address = Address::of(word)?;
        let reference = || address.names_one_item().then_some(Notation::Reference);
        address.has_cells().then_some(Notation::Cells).or_else(reference)
    }
}

impl Link<'_> {
    /// Whether the link carries its puzzle, be it one that cannot be read.
    pub(super) fn holds_puzzle(&self) -> bool {
        self.notation != Notation::Reference
    }

    /// The case of this link, with the words beside it as its id.
    pub(super) fn case(&self, line: u32, options: &ReadOptions) -> Case {
        let label = self.label();
        self.finish(Draft { id: Some(&label), ..Draft::at(line) }, options)
    }

    /// The case of this link, of which the file has said `draft`.
    pub(super) fn finish<'a>(&'a self, mut draft: Draft<'a>, options: &ReadOptions) -> Case {
        if self.is_crowded() {
            let error = unreadable(TableFault::CrowdedLine);
            return Draft { id: None, ..draft }.fail(error);
        }
        if let Notation::Encoded(notation) = self.notation {
            draft.answer = draft.answer.or(self.answer().map(|(answer, _)| Cells::Text(answer)));
            return match notation.read(&self.text, self.after) {
                Ok((puzzle, false)) => puzzle.case(draft, options),
                Ok((puzzle, true)) => puzzle.case(Draft { id: None, ..draft }, options),
                Err(error) => draft.fail(error),
            };
        }
        let case = match self.cells(&mut draft) {
            Ok(cells) => draft.finish(cells, options),
            Err(error) => draft.fail(error),
        };
        if self.notation == Notation::Hodoku && options.reads_progress {
            return hodoku::with_progress(case, &self.text, self.after);
        }
        match Address::of(&self.text).and_then(Address::variant) {
            Some(page) => crate::variant::declared(case, page, true),
            None => case,
        }
    }

    /// The full grid that follows a variant's string, as in a list of puzzles with their solutions,
    /// and the rest of the line.
    fn answer(&self) -> Option<(&str, &str)> {
        let rest = self.after.trim_start_matches(WRAPPING);
        let (answer, rest) = rest.split_at(rest.find(WRAPPING).unwrap_or(rest.len()));
        let is_full = answer.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b'A'..=b'G'));
        let is_answer =
            is_full && matches!(self.notation, Notation::Encoded(_)) && is_like_grid(answer);
        is_answer.then_some((answer, rest))
    }

    /// The words before and after the link and its answer.
    fn sides(&self) -> [&str; 2] {
        if self.notation == Notation::Hodoku {
            return [self.before, ""];
        }
        [self.before, self.answer().map_or(self.after, |(_, rest)| rest)]
    }

    fn label(&self) -> String {
        let is_markup = |found| WRAPPING.contains(&found) || "#-*".contains(found);
        self.sides().map(|side| side.trim_matches(is_markup)).join(" ").trim().into()
    }

    fn has_grid_beside(&self) -> bool {
        let is_grid = |word: &str| !word.contains("://") && word.split(WRAPPING).any(is_like_grid);
        self.sides().iter().flat_map(|side| side.split_whitespace()).any(is_grid)
    }

    fn is_crowded(&self) -> bool {
        let is_another = |other: Link| other.holds_puzzle() && other.text != self.text;
        let has_another = |side: &str| {
            Encoded::find(side).is_some_and(|other| other.text != self.text)
                || links(side).any(|other| other.notation != Notation::Packed && is_another(other))
        };
        !matches!(self.notation, Notation::Packed | Notation::Broken)
            && (self.has_grid_beside() || self.sides().into_iter().any(has_another))
    }

    /// The clues. The boxes and the answer go into `draft`.
    fn cells<'a>(&'a self, draft: &mut Draft<'a>) -> Result<Cells<'a>, CaseError> {
        match self.notation {
            Notation::Packed | Notation::Encoded(_) => {
                Err(CaseError::new(ErrorCode::Unsupported, LinkFault::ShortLink))
            }
            Notation::Other(program) => {
                Err(CaseError::new(ErrorCode::Unsupported, LinkFault::OtherProgram { program }))
            }
            Notation::Broken => Err(unreadable(LinkFault::Split)),
            Notation::Pzpr => pzpr::address_marks(&self.text).map(Cells::Marks),
            Notation::Hodoku => Ok(Cells::Marks(hodoku::clues(&self.text))),
            Notation::Cells | Notation::Reference => address::read(&self.text, draft),
        }
    }
}
