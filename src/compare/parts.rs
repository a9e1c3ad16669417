//! The files of a request, by the part that each plays, and reading those that are not judged.

use std::ops::{ControlFlow, Range};

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::memory::MemoryMeter;
use givens_core::message::{Message, Place};
use givens_engine::check::Part;
use givens_read::{
    InputFile, Manuscript, Quota, ReadError, ReadErrorKind, ReadOptions, may_need_child,
};
use serde::Deserialize;
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::messages::PartFault;

#[derive(Default)]
pub(crate) struct RequestFiles {
    pub(crate) manuscript: SmallVec<[InputFile; 1]>,
    pub(crate) catalogue: Vec<InputFile>,
    pub(crate) original: Vec<InputFile>,
    /// What an editor has changed since the book's files were read, for a report to list.
    pub(crate) changes: Vec<String>,
}

/// `{"grids": […], "catalogue": […], "original": […]}`.
#[derive(Deserialize)]
struct JsonParts<'a> {
    #[serde(borrow)]
    grids: Option<&'a RawValue>,
    catalogue: Option<&'a RawValue>,
    original: Option<&'a RawValue>,
}

impl RequestFiles {
    /// A request whose whole body is its book.
    pub(crate) fn of_body(bytes: bytes::Bytes) -> Self {
        Self { manuscript: [InputFile { name: None, bytes }].into(), ..Self::default() }
    }

    pub(crate) fn push(&mut self, part: Part, file: InputFile) {
        match part {
            Part::Manuscript => self.manuscript.push(file),
            Part::Catalogue => self.catalogue.push(file),
            Part::Original => self.original.push(file),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Part, &InputFile)> {
        let parts = [
            (Part::Manuscript, &self.manuscript[..]),
            (Part::Catalogue, &self.catalogue),
            (Part::Original, &self.original),
        ];
        parts.into_iter().flat_map(|(part, files)| files.iter().map(move |file| (part, file)))
    }

    /// Whether any may be or hold a PDF or a picture.
    pub(crate) fn may_need_child(&self) -> bool {
        self.iter().any(|(_, file)| may_need_child(&file.bytes))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut InputFile> {
        self.manuscript.iter_mut().chain(&mut self.catalogue).chain(&mut self.original)
    }

    /// Makes files of the members `catalogue` and `original` of each JSON book.
    pub(crate) fn take_json_parts(&mut self) {
        for index in 0..self.manuscript.len() {
            for (part, file) in take_members(&mut self.manuscript[index]).unwrap_or_default() {
                self.push(part, file);
            }
        }
    }
}

/// Cuts the parts out of `manuscript`. Broken JSON is left whole, for the reader to say where it breaks.
fn take_members(manuscript: &mut InputFile) -> Option<Vec<(Part, InputFile)>> {
    let bytes = manuscript.bytes.clone();
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
    let mentions = |name: &str| memchr::memmem::find(json, name.as_bytes()).is_some();
    if !json.starts_with(b"{") || !(mentions("\"catalogue\"") || mentions("\"original\"")) {
        return None;
    }
    let JsonParts { grids, catalogue, original } = serde_json::from_slice(json).ok()?;
    let range_of = |value: &RawValue| -> Range<usize> {
        let start = value.get().as_ptr().addr() - bytes.as_ptr().addr();
        start..start + value.get().len()
    };
    // In one case, `original` is more likely the application's own name for its clues.
    let members =
        [(Part::Catalogue, catalogue), (Part::Original, original.filter(|_| grids.is_some()))];
    let (mut rest, mut parts) = (bytes.to_vec(), Vec::new());
    for (part, value) in members.into_iter().filter_map(|(part, value)| Some((part, value?))) {
        // A string holds a file of any format, as text.
        let text = serde_json::from_str::<String>(value.get()).map(Into::into);
        let range = range_of(value);
        parts.push((
            part,
            InputFile { name: None, bytes: text.unwrap_or_else(|_| bytes.slice(range.clone())) },
        ));
        // Line ends stay, so that the lines of the book keep their numbers.
        rest[range.clone()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        rest[range.start] = b'0';
    }
    let is_only_parts = || {
        let members = serde_json::from_slice::<std::collections::HashMap<String, &RawValue>>(json);
        members.is_ok_and(|members| members.len() == parts.len())
    };
    manuscript.bytes = if grids.is_none() && is_only_parts() { "{}".into() } else { rest.into() };
    Some(parts)
}

/// Reads the catalogue and the original, within what the request may take.
pub(crate) struct PartReader<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) quota: &'a Quota<'a>,
    pub(crate) memory: &'a dyn MemoryMeter,
    /// The time for work that must end before the first result.
    pub(crate) budget: Budget,
    pub(crate) threads: usize,
}

impl PartReader<'_> {
    pub(super) fn open<'f>(
        &self,
        part: Part,
        files: &'f [InputFile],
    ) -> Result<Manuscript<'f>, ReadError> {
        // `input=` and `strict=` speak of the book's format, and a part may have another.
        let (input, strict) = (None, false);
        // Nothing is looked up by a catalogue's answers.
        let drops_lost_answers = part == Part::Catalogue;
        let skip_pages = Default::default();
        let options = ReadOptions {
            input,
            strict,
            drops_lost_answers,
            skip_pages,
            is_book: false,
            ..self.options.clone()
        };
        let open = |options: &ReadOptions| Manuscript::open(files, options, self.quota);
        let mut manuscript = open(&options);
        // `size`, `box` and `symbols` describe the request's puzzles. A catalogue may be written
        // like them, or hold other shapes.
        if part == Part::Catalogue
            && (options.side().is_some() || options.boxes.is_some())
            && let unread @ 1.. = count_unread(&manuscript)
        {
            let other = open(&ReadOptions { size: None, boxes: None, symbols: None, ..options });
            if count_unread(&other) < unread {
                manuscript = other;
            }
        }
        manuscript.map_err(|error| {
            let mut error = error.map_cause(|cause| PartFault::In { part, cause });
            error.line = None;
            error
        })
    }

    pub(super) fn reserve(&self, bytes: usize) -> Result<(), ReadError> {
        let reserved = self.memory.reserve(bytes);
        reserved.map_err(|error| ReadError::new(ReadErrorKind::TooLarge, error))
    }
}

/// How many entries hold no whole grid. A refusal is worse than any number of them.
fn count_unread(manuscript: &Result<Manuscript, ReadError>) -> usize {
    let Ok(manuscript) = manuscript else { return usize::MAX };
    let mut count = 0;
    _ = manuscript.for_each(&mut |_, case| {
        count += usize::from(case.whole_grid().is_err());
        ControlFlow::Continue(())
    });
    count
}

/// The entries of a part that hold no whole grid. Any of them could be the one that is looked for.
#[derive(Default)]
pub(super) struct Unread {
    count: usize,
    first: Option<Message>,
}

impl Unread {
    pub(super) fn inspect(&mut self, number: u32, case: &Case, manuscript: &Manuscript) {
        let Err(error) = case.whole_grid() else { return };
        self.count += 1;
        self.first.get_or_insert_with(|| {
            let file = case.file(manuscript.file_names().of_case(number));
            error.cause.at(Place::of_file(file))
        });
    }

    pub(super) fn refuse_any(self, part: Part) -> Result<(), ReadError> {
        let (count, Some(first)) = (self.count, self.first) else { return Ok(()) };
        let message = PartFault::Unread { part, count, first };
        Err(ReadError::new(ReadErrorKind::Unusable, message))
    }
}

/// What was set aside or assumed in a part.
pub(super) fn notes_on(part: Part, manuscript: &Manuscript) -> Vec<Message> {
    let notes = manuscript.notes().into_iter().chain(manuscript.set_aside_notes());
    notes.map(|cause| PartFault::In { part, cause }.into()).collect()
}
