//! Several files as one zip archive.

use std::io::{Cursor, Write};

use givens_core::memory::MemoryMeter;
use givens_render::RenderError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::pipeline::Rejection;

/// An archive in memory. Its files have no dates, so the same files give the same bytes.
pub(super) struct Archive<'a> {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    memory: &'a dyn MemoryMeter,
}

impl<'a> Archive<'a> {
    pub(super) const MEDIA_TYPE: &'static str = "application/zip";

    pub(super) fn new(memory: &'a dyn MemoryMeter) -> Self {
        Self { zip: ZipWriter::new(Cursor::default()), memory }
    }

    pub(super) fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Rejection> {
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

fn failed(error: impl std::fmt::Display) -> Rejection {
    Rejection::unusable(RenderError::Encoding { detail: error.to_string() })
}
