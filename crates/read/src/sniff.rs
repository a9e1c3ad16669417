//! Telling what kind of file a body is, once, and handing it to the reader of that kind.

use std::borrow::Cow;

use givens_core::printed::Medium;

use super::assemble::{Assembler, Item};
use super::error::{ReadError, ReadErrorKind};
use super::extract::{Extract, html, odf};
use super::file_format::Format;
use super::lines::Lines;
use super::options::ReadOptions;
use super::page::Cursor;
use super::pass::Halt;
use super::printed::PrintedFile;
use super::quota::Quota;
use super::table::{delimited, paged};
use super::text::Count;
use super::variant::iss;
use super::{encoding, extract, form, json, layout, link, opensudoku, printed, yaml};
use crate::messages::{FileFault, FileKind};

/// How files that are not read begin, and what they are.
const UNREAD: [(&[u8], FileKind); 5] = [
    (b"PAR1\x15", FileKind::Parquet),
    (b"{\\rtf", FileKind::Rtf),
    (b"7z\xbc\xaf", FileKind::SevenZip),
    (b"Rar!\x1a", FileKind::Rar),
    (b"SQLite format", FileKind::Sqlite),
];

/// The same for pictures and pages, with the place in the file at which their mark stands.
const UNREAD_PICTURES: [(usize, &[u8], FileKind); 5] = [
    (0, b"RIFF", FileKind::Recording),
    (0, b"%!PS", FileKind::PostScript),
    (4, b"ftyphei", FileKind::Heic),
    (4, b"ftypavif", FileKind::Avif),
    (40, b" EMF\0", FileKind::Emf),
];

pub(crate) enum Container<'a> {
    Text(Cow<'a, str>),
    /// A format in which names say what each value is, and which has a reader of its own.
    Keyed(Keyed, Cow<'a, str>),
    Pages(Extract),
    /// A PDF or a picture.
    PrintedFile(PrintedFile),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keyed {
    Json,
    Xml,
    Yaml,
    Pzpr,
    /// One puzzle of Interactive Sudoku Solver, over several lines.
    Iss,
}

impl<'a> Container<'a> {
    pub(crate) fn sniff(
        body: &'a [u8],
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        if body.starts_with(b"PK\x03\x04") || body.starts_with(b"PK\x05\x06") {
            return extract::zip(body, options, quota).map(Self::Pages);
        }
        if body.starts_with(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1") {
            return extract::compound_file(body, options, quota).map(Self::Pages);
        }
        if let Some(medium) = printed::medium(body) {
            return PrintedFile::open(body, medium, options, quota).map(Self::PrintedFile);
        }
        let is_marked = |at: usize, mark| body.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if let Some((.., kind)) = UNREAD_PICTURES.iter().find(|(at, mark, _)| is_marked(*at, *mark))
        {
            let message = FileFault::OtherPicture { kind: *kind };
            return Err(ReadError::new(ReadErrorKind::Unusable, message));
        }
        if let Some((_, kind)) = UNREAD.iter().find(|(start, _)| body.starts_with(start)) {
            let message = FileFault::OtherFile { kind: *kind };
            return Err(ReadError::new(ReadErrorKind::Unusable, message));
        }
        if body.starts_with(b"version https://git-lfs.") {
            return Err(ReadError::new(ReadErrorKind::Unusable, FileFault::LfsPointer));
        }
        let text = encoding::decode(body, quota)?;
        let decoded = form::decode(&text);
        if decoded.is_some() {
            form::refuse_options(&text, options)?;
        }
        let container = Self::of_text(decoded.map_or(text, Cow::Owned), options, quota)?;
        if let Self::Text(text) = &container {
            form::refuse_options(text, options)?;
        }
        Ok(container)
    }

    fn of_text(
        text: Cow<'a, str>,
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        let keyed = match options.input {
            Some(Format::Json | Format::Ipuz) => Keyed::Json,
            Some(Format::Fpuzzles) if json::detect(&text) => Keyed::Json,
            Some(Format::OpenSudoku) => Keyed::Xml,
            None if yaml::is_flow(&text) => Keyed::Yaml,
            None if json::detect(&text) && !is_array_in_braces(&text) => Keyed::Json,
            None if printed::is_svg(&text) => {
                return PrintedFile::open(text.as_bytes(), Medium::Svg, options, quota)
                    .map(Self::PrintedFile);
            }
            None if html::detect(&text) => {
                return html::read(&text, options, quota).map(Self::Pages);
            }
            None if odf::is_flat(&text) => {
                return odf::read_flat(&text, options, quota).map(Self::Pages);
            }
            None if opensudoku::detect(&text) => Keyed::Xml,
            None if yaml::detect(&text) && !opens_with_rows(&text) => Keyed::Yaml,
            _ if link::is_pzpr_file(&text) => Keyed::Pzpr,
            _ if iss::is_file(&text) => Keyed::Iss,
            _ => return Ok(Self::Text(without_bold(text))),
        };
        Ok(Self::Keyed(keyed, text))
    }

    /// Gives `assembler` every item of the file.
    pub(crate) fn read(&self, assembler: &mut Assembler) -> Result<(), Halt> {
        let options = assembler.options();
        match self {
            Self::Text(text) => read_text(text, assembler),
            Self::Pages(extract) => read_pages(extract, assembler),
            Self::PrintedFile(printed_file) => printed_file.read(assembler, layout::read_printed),
            Self::Keyed(Keyed::Json, text) => json::read(text, assembler),
            Self::Keyed(Keyed::Xml, text) => opensudoku::read(text, assembler),
            Self::Keyed(Keyed::Yaml, text) => yaml::read(text, assembler),
            Self::Keyed(Keyed::Iss, text) => assembler.take(Item::record(iss::file(text, options))),
            Self::Keyed(Keyed::Pzpr, text) => {
                assembler.take(Item::record(link::pzpr_file(text, options)))
            }
        }?;
        assembler.flush()
    }

    /// Whether it is a PDF, a picture or a word processor's file.
    pub(crate) fn is_typeset(&self) -> bool {
        matches!(self, Self::PrintedFile(_)) || self.is_for_print()
    }

    /// Whether it is made for print, so that its full grids are answers.
    pub(crate) fn is_for_print(&self) -> bool {
        match self {
            Self::Pages(extract) => extract.is_for_print,
            Self::PrintedFile(printed_file) => printed_file.is_paged,
            _ => false,
        }
    }
}

/// `{{8,0,0,…},{0,2,0,…},…}`, as C has it, is rows of text.
fn is_array_in_braces(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside
        .and_then(|inside| {
            inside
                .strip_prefix('{')
                .or(Some(inside).filter(|inside| inside.contains(',') && !inside.contains(':')))
        })
        .is_some_and(|row| row.trim_start().starts_with(|first: char| first.is_ascii_digit()))
}

/// A Markdown table with spaces for the stars round its bold clues: `|   | **4** |`.
fn without_bold(text: Cow<str>) -> Cow<str> {
    let is_bold = |cell: &str| {
        let inner = cell.trim().strip_prefix("**").and_then(|cell| cell.strip_suffix("**"));
        inner.is_some_and(|clue| {
            (1..=2).contains(&clue.len()) && clue.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    if memchr::memmem::find(text.as_bytes(), b"**").is_none() || !text.split('|').any(is_bold) {
        return text;
    }
    let plain =
        |cell| if is_bold(cell) { Cow::Owned(cell.replace('*', " ")) } else { Cow::Borrowed(cell) };
    Vec::from_iter(text.split('|').map(plain)).join("|").into()
}

/// `- - - 3` above `2 3 1 4` is no list of lists.
fn opens_with_rows(text: &str) -> bool {
    let is_row = |line: &str| {
        line.split_whitespace().all(|word| word.len() == 1) && line.split_whitespace().count() >= 4
    };
    text.lines().filter(|line| !line.trim().is_empty()).take(2).all(is_row)
}

fn allows_tables(options: &ReadOptions) -> bool {
    options.input.is_none_or(|input| input == Format::Csv)
}

fn read_text(text: &str, assembler: &mut Assembler) -> Result<(), Halt> {
    let options = assembler.options();
    if let Some(table) = allows_tables(options).then(|| delimited::Table::find(text)).flatten() {
        layout::read(Cursor::Text(table.above.clone()), &[], assembler)?;
        return table.read(assembler);
    }
    let mut lines = Lines::new(text);
    let count = Count::take(&mut lines, options)?;
    assembler.is_counted = count.is_some();
    layout::read(Cursor::Text(lines), &[], assembler)?;
    assembler.flush()?;
    count.map_or(Ok(()), |count| count.check(assembler))
}

fn read_pages(extract: &Extract, assembler: &mut Assembler) -> Result<(), Halt> {
    if let Some(matter) = assembler.matter.as_mut().filter(|_| extract.is_for_print) {
        matter.tables = Some(extract.tables.clone());
    }
    extract.set_aside.iter().try_for_each(|aside| assembler.take(Item::Aside(aside.clone())))?;
    assembler.names_sheets = extract.pages.len() > 1;
    for page in &extract.pages {
        page.sheet.iter().try_for_each(|name| assembler.take(Item::Sheet(name)))?;
        let mut lines = page.cursor();
        while allows_tables(assembler.options())
            && let Some(table) = paged::Table::find(&lines, assembler.budget())?
        {
            layout::read(table.above.clone(), &extract.objects, assembler)?;
            lines = table.read(&extract.objects, assembler)?;
        }
        layout::read(lines, &extract.objects, assembler)?;
    }
    Ok(())
}
