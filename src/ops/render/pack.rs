//! Several files as one zip archive.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{Cursor, Write};

use givens_core::memory::MemoryMeter;
use givens_core::printable::printable;
use givens_render::RenderError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::pipeline::Rejection;

/// An archive in memory. Its files have no dates, so the same files give the same bytes.
pub(super) struct Archive<'a> {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    memory: &'a dyn MemoryMeter,
    names: HashSet<String>,
}

/// A label as the name of a file on any system, unless none of it is left.
pub(super) fn file_stem(label: &str) -> Option<String> {
    let label = printable(label);
    let words = label.split(|found: char| found.is_whitespace() || "\\/:*?\"<>|".contains(found));
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let stem = stem[..stem.floor_char_boundary(100)].trim_matches(['.', ' ']);
    (!stem.is_empty()).then(|| stem.to_owned())
}

impl<'a> Archive<'a> {
    pub(super) const MEDIA_TYPE: &'static str = "application/zip";

    pub(super) fn new(memory: &'a dyn MemoryMeter) -> Self {
        Self { zip: ZipWriter::new(Cursor::default()), memory, names: HashSet::new() }
    }

    /// Adds a file. Its name gets a number if another has it, in any case of its letters.
    pub(super) fn add(
        &mut self,
        stem: &str,
        extension: impl Display,
        bytes: &[u8],
    ) -> Result<(), Rejection> {
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if self.names.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem} ({number}).{extension}");
        }
        self.memory.reserve(bytes.len())?;
        // PNG and PDF are compressed already.
        let is_text = str::from_utf8(bytes).is_ok();
        let method = if is_text { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        let options = SimpleFileOptions::DEFAULT.compression_method(method);
        self.zip.start_file(name, options).map_err(failed)?;
        self.zip.write_all(bytes).map_err(failed)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, Rejection> {
        self.zip.finish().map(Cursor::into_inner).map_err(failed)
    }
}

fn failed(error: impl Display) -> Rejection {
    Rejection::unusable(RenderError::Encoding { detail: error.to_string() })
}
