//! What a line is. Lines are judged whole, so the digits of a title never become cells.

use givens_core::error::CaseError;
use givens_core::vocabulary;

use super::cell_row;
use super::one_line::{OneLine, has_gaps};
use super::row::{Row, Style};
use crate::cells::{MAX_ROW, is_bar, is_decoration};
use crate::draft::{MAX_GRID_BYTES, earlier_error, unreadable};
use crate::encoding::{CharSet, plain, plain_chars};
use crate::lines::trim;
use crate::messages::TableFault;
use crate::options::{Boxes, ReadOptions};
use crate::page::Content;
use crate::spreadsheet::UNCALCULATED;
use crate::variant::map::Map;
use crate::{Format, cells, latex, link, spreadsheet};

#[derive(Clone)]
pub(crate) struct Line<'a> {
    pub number: u32,
    pub(crate) content: Content<'a>,
    pub kind: Kind<'a>,
}

#[derive(Clone)]
pub(crate) enum Kind<'a> {
    /// Nothing, or markup that says nothing about the puzzles.
    Blank,
    /// The top or the bottom of a table.
    Border,
    /// The text after `#`, `%` or `//`, and that mark.
    Comment(&'a str, char),
    /// A puzzle that is commented out.
    Withdrawn,
    /// A SadMan header other than the description, which is a comment: its letter and its text.
    Header(char, &'a str),
    /// A LaTeX heading, still escaped.
    Heading(&'a str),
    /// A name in square brackets.
    Section(&'a str),
    /// `box=…`, for the grid below.
    Boxes(Boxes),
    /// A horizontal part of a frame.
    Divider,
    Row(Row<'a>),
    Puzzle(OneLine<'a>),
    /// A line in which [`link::find`] finds a puzzle.
    Link(&'a str),
    /// Regions or cages, with all the lines that give them.
    Map(Box<Map>),
    Failed(CaseError),
    Prose(&'a str),
}

impl<'a> Line<'a> {
    #[inline]
    pub(super) fn of(content: Content<'a>, number: u32, options: &ReadOptions) -> Self {
        let kind = match content {
            Content::Border => Kind::Border,
            Content::Text(text) => {
                Kind::usual(text, options).unwrap_or_else(|| Kind::of(text, options))
            }
            Content::Cells(row) => cell_row::of_cells(row.text, row.cells(), row.width)
                .filter(|_| row.text != UNCALCULATED || row.cells().any(|(column, _)| column > 1))
                .map_or_else(|| Kind::of(row.text, options).outside_cells(row.text), Kind::Row),
        };
        // With `input=line`, every line that is not empty or a comment is a case.
        let is_case =
            matches!(kind, Kind::Row(_) | Kind::Prose(_)) && options.input == Some(Format::Line);
        let text = content.text();
        let kind =
            if is_case && !text.is_empty() { Kind::Puzzle(OneLine::bare(text)) } else { kind };
        Self { number, content, kind }
    }

    /// Whether it may open a map of regions or cages, or a list of cages. A row of digits does only
    /// if two equal ones touch.
    #[inline]
    pub(super) fn may_open_map(&self) -> bool {
        match &self.kind {
            Kind::Row(row) => row.has_pair || row.highest > 9,
            Kind::Prose(_) => true,
            _ => false,
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Prose(_) | Kind::Comment(..))
    }

    #[inline]
    pub(crate) fn row(&self) -> Option<&Row<'a>> {
        if let Kind::Row(row) = &self.kind { Some(row) } else { None }
    }
}

impl<'a> Kind<'a> {
    /// The lines that make up most large files, told at a glance.
    #[inline(always)]
    fn usual(raw: &'a str, options: &ReadOptions) -> Option<Self> {
        let has_only = |set: &CharSet| raw.bytes().all(|byte| set.has(byte.into()));
        let is_plain = || has_only(const { &CharSet::of(b"0123456789.-") });
        match raw.len() {
            0 => Some(Self::Blank),
            _ if options.side() == Some(3) => None,
            9 if is_plain() => {
                Some(Self::Row(Row::classic(raw, raw.as_bytes().try_into().ok()?, 1)))
            }
            81 if is_plain() => Some(Self::Puzzle(OneLine::bare(raw))),
            ..15 if options.symbols.is_none() && is_numbered_word(raw) => Some(Self::Prose(raw)),
            8..18 if let Some(row) = Row::classic_cells(raw) => Some(Self::Row(row)),
            11..30 if let Some(row) = Row::classic_drawn(raw) => Some(Self::Row(row)),
            ..=64 if has_only(const { &CharSet::of(b"+-") }) && raw.contains('+') => {
                Some(Self::Divider)
            }
            _ => None,
        }
    }

    fn of(raw: &'a str, options: &ReadOptions) -> Self {
        if raw.len() > MAX_GRID_BYTES {
            return Self::overlong(raw);
        }
        let raw = without_markup(raw);
        let text = trim(raw);
        if let Some(kind) = Self::marked(text, options) {
            return kind;
        }
        if cells::has_spaces_for_blanks(raw) {
            return Self::Puzzle(OneLine::bare(raw));
        }
        if let Some(row) = cell_row::of_text(raw) {
            return Self::Row(row);
        }
        if text.is_empty() {
            return Self::Blank;
        }
        if is_divider(text) {
            return Row::unwritten(raw).map_or(Self::Divider, Self::Row);
        }
        let row = || Row::candidates(raw).map(Self::Row);
        let link = || link::find(text).map(|_| Self::Link(text));
        let wide = || Row::wide(raw, options).map(Self::Row);
        let puzzle = || OneLine::find(text, options).map(Self::Puzzle);
        let lost = || lost_grid(text).map(Self::Failed);
        let written = || Row::written(raw, options).map(Self::Row);
        let annotated = || Self::annotated(raw, options);
        let kind = row().or_else(link).or_else(wide).or_else(puzzle).or_else(lost);
        kind.or_else(written).or_else(annotated).unwrap_or(Self::Prose(text))
    }

    /// This kind, for cells that are no row of a grid. Their text has lost its empty cells.
    fn outside_cells(self, text: &'a str) -> Self {
        match self {
            Self::Row(row) if row.style == Style::Cells => Self::Prose(text),
            kind => kind,
        }
    }

    /// A row or a divider with words beside it: `..4.....8 [checked]`, `|   | 2 |   |    Score`.
    fn annotated(raw: &'a str, options: &ReadOptions) -> Option<Self> {
        let is_note = |rest: &str| {
            let word = rest.trim_start_matches(['[', '(', '<', '-', ' ']);
            word.chars().take(3).filter(|found| found.is_alphabetic()).count() == 3
        };
        let spaces = raw.match_indices([' ', '\t']).map(|(at, _)| at).take(256);
        let at = spaces
            .filter(|&at| !raw[at + 1..].starts_with(' '))
            .find(|&at| is_note(&raw[at + 1..]))?;
        let (head, is_bracketed) =
            (raw[..at].trim_end(), raw[at + 1..].starts_with(['[', '(', '<']));
        if is_divider(trim(head)) {
            let is_frame = head.matches(|found| plain(found) == '+' || is_bar(found)).count() > 2;
            return is_frame.then(|| Row::unwritten(head).map_or(Self::Divider, Self::Row));
        }
        // Not `123456789 Sunday`.
        let is_number = trim(head).bytes().all(|byte| byte.is_ascii_digit());
        let row = Row::written(head, options)
            .filter(|row| row.width >= 9 && row.highest <= 9 || row.parts > 2);
        row.filter(|_| is_bracketed || !is_number).map(Self::Row)
    }

    fn overlong(raw: &str) -> Self {
        match trim(raw) {
            "" => Self::Blank,
            _ => Self::Failed(unreadable(TableFault::LongLine {
                bytes: raw.len(),
                limit: MAX_GRID_BYTES,
            })),
        }
    }

    /// A line that says what it is by how it starts.
    fn marked(text: &'a str, options: &ReadOptions) -> Option<Self> {
        let mark = text.chars().next()?;
        let after = &text[mark.len_utf8()..];
        Some(match mark {
            // `#REF!,,5` is a row of a sheet.
            '#' if spreadsheet::loss(text.split([',', ';', '\t']).next()?).is_some() => {
                return None;
            }
            '#' if has_gaps(text) && after.trim_start_matches('#').starts_with(cells::is_cell) => {
                return None;
            }
            // The mark has taken the place of the first cell.
            '#' | '%'
                if after.len() == 80
                    && after.chars().all(cells::is_cell)
                    && after.contains(['1', '2']) =>
            {
                Self::Puzzle(OneLine::bare(text))
            }
            // `#12` before a grid numbers it; any other `#` comments it out.
            '#' if after.starts_with(|next: char| next.is_ascii_digit())
                && OneLine::find(text, options).is_some_and(|line| line.before.len() > 1) =>
            {
                return None;
            }
            '#' if let Some((letter, text)) = header(after) => match letter {
                'D' => Self::Comment(text, mark),
                _ => Self::Header(letter, text),
            },
            // `level=Easy`, which LaTeX has in a comment.
            'l' | '%'
                if let Some(level) = text.trim_start_matches(['%', ' ']).strip_prefix("level=") =>
            {
                Self::Header('L', level)
            }
            '#' | '%' => Self::comment(after.trim_start_matches(mark), mark, options),
            '/' => Self::comment(after.strip_prefix('/')?, mark, options),
            '`' if after.starts_with("``") => Self::Blank,
            // An environment is a puzzle of its own, as a grid under an empty title is.
            '\\' if after.starts_with("begin") => Self::Comment("", mark),
            '\\' if after.starts_with(char::is_alphabetic) || !after.contains(cells::is_cell) => {
                latex::heading(text).map_or(Self::Blank, Self::Heading)
            }
            '[' => Self::Section(after.strip_suffix(']').filter(|name| is_name(name))?),
            '<' if after.strip_suffix('>').is_some_and(is_name) => Self::Blank,
            'b' => Self::Boxes(text.strip_prefix("box=")?.parse().ok()?),
            'E' => Self::Failed(earlier_error(text.strip_prefix("ERROR ")?)),
            _ => return None,
        })
    }

    fn comment(text: &'a str, mark: char, options: &ReadOptions) -> Self {
        let text = trim(text);
        if is_puzzle(text, options) { Self::Withdrawn } else { Self::Comment(text, mark) }
    }
}

/// Whether a line is a word and a number, as the commonest titles are: `Puzzle 12`, `Grid 01`. With
/// three letters that are no cells, in both cases, it can be no row.
#[inline]
fn is_numbered_word(line: &str) -> bool {
    let [b'A'..=b'W', rest @ ..] = line.as_bytes() else { return false };
    let (word, number) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_lowercase()).count());
    // These may stand for a blank, or for an odd or even digit.
    word.iter().filter(|letter| !b"xoeip".contains(letter)).count() >= 2
        && matches!(number, [b' ', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

/// Whether the text of a comment is a puzzle rather than a title.
pub(crate) fn is_puzzle(text: &str, options: &ReadOptions) -> bool {
    let is_small_grid = text.len() == 16 && text.bytes().all(|byte| b".01234".contains(&byte));
    is_small_grid || OneLine::find(text, options).is_some_and(|line| line.is_sure(options))
}

/// Whether a line that opens with `[` is a row or a title, rather than the start of JSON.
pub(crate) fn is_bracketed_row(line: &str) -> bool {
    let Some((inside, after)) = line.split_once(']').filter(|_| line.len() < 200) else {
        return false;
    };
    let cells = cells::words(inside).count();
    let is_spaced = !inside.contains(',') && cells > 3;
    let is_row = !inside[1..].contains(['[', '{'])
        && after.trim_matches([',', ' ']).is_empty()
        && (4..=MAX_ROW).contains(&cells)
        && cells::words(inside).all(|word| word.len() <= 2);
    is_spaced && !inside.contains(['"', '{'])
        || is_row
        || after.starts_with(' ')
            && after.contains(char::is_alphanumeric)
            && !inside.contains(['"', '{', ','])
}

/// The error of a line on which a spreadsheet has destroyed the grid: `b,5.09208E+77`.
fn lost_grid(text: &str) -> Option<CaseError> {
    let delimiter = ['\t', ';'].into_iter().find(|&delimiter| text.contains(delimiter));
    let fields = text.split(delimiter.unwrap_or(',')).filter(|field| !field.is_empty());
    let mut fields = [text].into_iter().chain(fields.take(4));
    fields.find_map(|field| spreadsheet::loss(field.trim().trim_matches('"')))
}

/// A line without what its surroundings have joined to a row: the tags of a forum post, the hard
/// break of Markdown or the row end of LaTeX, and the declaration in `int[,] a = {{8, 0, 0, …`.
fn without_markup(raw: &str) -> &str {
    let inner = raw.strip_prefix("[code]").unwrap_or(raw);
    let inner = inner.trim_end().strip_suffix("[/code]").unwrap_or(inner);
    let is_row = |row: &&str| row.len() < 79 && !row.contains(char::is_alphabetic);
    let unbroken = inner.strip_suffix('\\').map(|row| row.trim_end_matches('\\'));
    let declared = inner.split_once('=').filter(|(name, list)| {
        name.contains(char::is_alphabetic)
            && list.trim_start().starts_with(['[', '{'])
            && list.contains(',')
    });
    let inner = unbroken.or(declared.map(|(_, list)| list)).filter(is_row).unwrap_or(inner);
    if trim(inner).is_empty() { raw } else { inner }
}

/// The SadMan letter and its text, unless what follows the `#` is a word such as `Hard` or
/// `ANSWERS`.
fn header(text: &str) -> Option<(char, &str)> {
    let rest = text.strip_prefix(['A', 'D', 'C', 'B', 'S', 'L', 'U', 'N', 'H'])?;
    let word = text.split(|found: char| !found.is_alphabetic()).next().unwrap_or_default();
    let is_word =
        rest.starts_with(char::is_lowercase) || word.len() > 3 && vocabulary::word(word).is_some();
    let is_header = !is_word || rest.starts_with("http");
    is_header.then_some((text.chars().next()?, trim(rest)))
}

fn is_name(text: &str) -> bool {
    let name = text.strip_prefix('/').unwrap_or(text);
    name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ')
}

/// Whether a line has only what frames are drawn with. It may still be a row of blanks.
fn is_divider(text: &str) -> bool {
    let is_stroke = |found| matches!(found, '-' | '_' | '*' | '~');
    let is_dotted_frame = || text.contains("---") && !text.contains("..");
    let mut chars = plain_chars(latex::row(text));
    chars.all(|found| is_stroke(found) || is_decoration(found) || found == '.' && is_dotted_frame())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;
    use givens_core::testing::rng;

    #[test]
    fn a_row_of_a_sheet_is_told_at_a_glance_as_it_is_otherwise() {
        let (mut rng, options, mut taken) = (rng(1), ReadOptions::default(), 0);
        let fields = ["", "", "", "", "", "1", "2", "5", "8", "9"];
        for _ in 0..2000 {
            let mut row: Vec<_> = (0..9).map(|_| *fields.choose(&mut rng).unwrap()).collect();
            row[rng.random_range(0..9)] =
                ["", "", "7", "0", "12", " ", ",", "x"].choose(&mut rng).unwrap();
            let text = row.join(",");
            if let Some(row) = Row::classic_cells(&text) {
                assert!(
                    matches!(Kind::of(&text, &options), Kind::Row(general) if general == row),
                    "{text}"
                );
                taken += 1;
            }
        }
        assert!((500..1000).contains(&taken), "{taken}");
    }

    #[test]
    fn a_drawn_row_is_told_at_a_glance_as_it_is_otherwise() {
        let (mut rng, options, mut taken) = (rng(3), ReadOptions::default(), 0);
        for _ in 0..5000 {
            let frames = [
                "c c c | c c c | c c c",
                "|ccc|ccc|ccc|",
                " | ccc || ccc || ccc |  ",
                "ccc ccc ccc",
            ];
            let frame = frames.choose(&mut rng).unwrap().bytes();
            let cell =
                |byte| if byte == b'c' { *b"...01259".choose(&mut rng).unwrap() } else { byte };
            let mut text = Vec::from_iter(frame.map(cell));
            if rng.random_bool(0.5) {
                text.insert(rng.random_range(0..text.len()), *b" |7x".choose(&mut rng).unwrap());
            }
            let text = String::from_utf8(text).unwrap();
            if let Some(row) = Row::classic_drawn(&text) {
                let general = Kind::of(&text, &options);
                assert!(matches!(general, Kind::Row(general) if general == row), "{text}");
                taken += 1;
            }
        }
        assert!((2500..4500).contains(&taken), "{taken}");
    }

    #[test]
    fn a_title_is_told_at_a_glance_as_it_is_otherwise() {
        let (mut rng, mut taken) = (rng(2), 0);
        for _ in 0..20_000 {
            let size = *[None, Some(4), Some(6), Some(9), Some(16)].choose(&mut rng).unwrap();
            let options = ReadOptions { size, ..ReadOptions::default() };
            let mut text = String::new();
            for (from, most) in [("AEOPX", 1), ("abeioprx", 8), (" ", 1), ("01249", 9)] {
                let count = rng.random_range(1..=most);
                text.extend((0..count).map(|_| *from.as_bytes().choose(&mut rng).unwrap() as char));
            }
            if let Some(Kind::Prose(usual)) = Kind::usual(&text, &options) {
                let general = Kind::of(&text, &options);
                assert!(matches!(general, Kind::Prose(own) if own == usual), "{text} {size:?}");
                taken += 1;
            }
        }
        assert!(taken > 2000, "{taken}");
    }
}
