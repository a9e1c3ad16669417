//! Telling what kind of file a body is, once, and handing it to the reader of that kind.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::printed::Medium;

use super::answer::Fill;
use super::assemble::Assembler;
use super::error::{ReadError, ReadErrorKind};
use super::extract::{Extract, html, odf};
use super::file_format::Format;
use super::lines::Lines;
use super::options::ReadOptions;
use super::page::Cursor;
use super::printed::PrintedFile;
use super::quota::Quota;
use super::sink::{Halt, Sink};
use super::table::{delimited, paged};
use super::text::Count;
use super::variant::iss;
use super::{encoding, extract, form, json, layout, link, opensudoku, printed, yaml};
use crate::messages::{FileFault, FileKind, Note};

/// How files that are not read begin, and what they are.
const UNREAD: [(&[u8], FileKind); 4] = [
    (b"{\\rtf", FileKind::Rtf),
    (b"7z\xbc\xaf", FileKind::SevenZip),
    (b"Rar!\x1a", FileKind::Rar),
    (b"SQLite format", FileKind::Sqlite),
];

/// The same for pictures and pages, with the place in the file at which their mark stands.
const UNREAD_PICTURES: [(usize, &[u8], FileKind); 8] = [
    (0, b"GIF8", FileKind::Gif),
    (0, b"RIFF", FileKind::WebP),
    (0, b"II*\0", FileKind::Tiff),
    (0, b"MM\0*", FileKind::Tiff),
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
            return extract::compound_file(body, quota).map(Self::Pages);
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
            None if json::detect(&text) && !is_array_in_braces(&text) => Keyed::Json,
            None if printed::is_svg(&text) => {
                return PrintedFile::open(text.as_bytes(), Medium::Svg, options, quota)
                    .map(Self::PrintedFile);
            }
            None if html::detect(&text) => return html::read(&text, quota).map(Self::Pages),
            None if odf::is_flat(&text) => return odf::read_flat(&text, quota).map(Self::Pages),
            None if opensudoku::detect(&text) => Keyed::Xml,
            None if yaml::detect(&text) && !opens_with_rows(&text) => Keyed::Yaml,
            _ if link::is_pzpr_file(&text) => Keyed::Pzpr,
            _ if iss::is_file(&text) => Keyed::Iss,
            _ => return Ok(Self::Text(text)),
        };
        Ok(Self::Keyed(keyed, text))
    }

    pub(crate) fn read(&self, sink: &mut Sink) -> Result<(), Halt> {
        match self {
            Self::Text(text) => read_text(text, sink),
            Self::Pages(extract) => read_pages(extract, sink),
            Self::PrintedFile(printed_file) => read_printed(printed_file, sink),
            Self::Keyed(Keyed::Json, text) => json::read(text, sink),
            Self::Keyed(Keyed::Xml, text) => opensudoku::read(text, sink),
            Self::Keyed(Keyed::Yaml, text) => yaml::read(text, sink),
            Self::Keyed(Keyed::Iss, text) => sink.push(iss::file(text, sink.options)),
            Self::Keyed(Keyed::Pzpr, text) => sink.push(link::pzpr_file(text, sink.options)),
        }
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

    /// Marks `case` as an answer, if it is a full grid that its reader has taken for a puzzle, and
    /// gives it `as_read` if that is asked for.
    #[inline]
    pub(crate) fn mark_answer(&self, case: &mut Case, options: &ReadOptions) {
        if options.as_read {
            case.as_read_mut();
        }
        if options.pair_answers == Some(true)
            && matches!(self, Self::Keyed(..))
            && case.answer.is_none()
            && case.grid.as_ref().is_ok_and(|grid| Fill::of(grid) == Fill::Full)
        {
            case.details_mut().is_spare_answer = true;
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

fn read_text(text: &str, sink: &mut Sink) -> Result<(), Halt> {
    let options = sink.options;
    let mut assembler = Assembler::new(sink, false);
    if let Some(table) = allows_tables(options).then(|| delimited::Table::find(text)).flatten() {
        layout::read(Cursor::Text(table.above.clone()), &mut assembler)?;
        table.read(&mut assembler)?;
        return assembler.flush();
    }
    let mut lines = Lines::new(text);
    let count = Count::take(&mut lines, options)?;
    assembler.is_counted = count.is_some();
    layout::read(Cursor::Text(lines), &mut assembler)?;
    assembler.flush()?;
    count.map_or(Ok(()), |count| count.check(&assembler))
}

fn read_pages(extract: &Extract, sink: &mut Sink) -> Result<(), Halt> {
    if extract.pictures > 0 {
        sink.note(Note::Pictures { count: extract.pictures });
    }
    let mut assembler = Assembler::new(sink, extract.pages.len() > 1);
    for page in &extract.pages {
        assembler.turn_to(page)?;
        let mut lines = page.cursor();
        while allows_tables(assembler.options())
            && let Some(table) = paged::Table::find(&lines, assembler.budget())?
        {
            layout::read_with_pictures(
                table.above.clone(),
                &extract.printed_files,
                &mut assembler,
            )?;
            lines = table.read(&mut assembler)?;
        }
        layout::read_with_pictures(lines, &extract.printed_files, &mut assembler)?;
    }
    assembler.flush()
}

fn read_printed(printed_file: &PrintedFile, sink: &mut Sink) -> Result<(), Halt> {
    printed_file.notes().into_iter().for_each(|note| sink.note(note));
    let mut assembler = Assembler::new(sink, false);
    printed_file.read(&mut assembler, layout::read)
}
