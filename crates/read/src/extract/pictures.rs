//! The pictures in a document, which may show puzzles.

use std::collections::HashMap;

use givens_core::printed::Medium;

use super::archive::Archive;
use super::flow::Flow;
use super::pages::PageWriter;
use crate::error::ReadError;
use crate::options::ReadOptions;
use crate::printed;
use crate::printed::PrintedFile;

/// The index in the extract of each picture that shows a grid, under the name by which the
/// document refers to it. They are read first, since the archive is busy while its text is read.
#[derive(Default)]
pub(super) struct Pictures(HashMap<String, usize>);

impl Pictures {
    /// Reads `parts`, which are each a name and a part of the archive.
    pub(super) fn read(
        parts: Vec<(String, String)>,
        archive: &mut Archive,
        options: &ReadOptions,
        writer: &mut PageWriter,
    ) -> Result<Self, ReadError> {
        let (mut pictures, mut by_part) = (Self::default(), HashMap::new());
        for (name, part) in parts {
            if !by_part.contains_key(&part) && archive.has(&part) {
                let printed_file = printed_file(&archive.bytes(&part)?, options, writer)?;
                let index = printed_file.is_some().then_some(writer.extract.printed_files.len());
                writer.extract.printed_files.extend(printed_file);
                by_part.insert(part.clone(), index);
            }
            pictures.0.extend(by_part.get(&part).copied().flatten().map(|index| (name, index)));
        }
        Ok(pictures)
    }

    /// Puts the picture of this name into the text, or counts it if it shows no grid.
    pub(super) fn place(&self, name: Option<&str>, flow: &mut Flow) -> Result<(), ReadError> {
        match name.and_then(|name| self.0.get(name)) {
            Some(&index) => flow.picture(index)?,
            None => flow.writer.extract.pictures += 1,
        }
        Ok(())
    }
}

fn printed_file(
    bytes: &[u8],
    options: &ReadOptions,
    writer: &PageWriter,
) -> Result<Option<PrintedFile>, ReadError> {
    let svg = || str::from_utf8(bytes).is_ok_and(printed::is_svg).then_some(Medium::Svg);
    let Some(medium) = printed::medium(bytes).or_else(svg) else { return Ok(None) };
    match PrintedFile::open(bytes, medium, options, writer.quota) {
        Ok(printed_file) => {
            Ok(Some(printed_file).filter(|printed_file| printed_file.grids().next().is_some()))
        }
        Err(error) => error
            .cause
            .get()
            .cloned()
            .map(|damage| Some(PrintedFile::unusable(damage)))
            .ok_or(error),
    }
}
