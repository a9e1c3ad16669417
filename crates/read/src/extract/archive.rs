//! The parts of a zip archive, and the relationships by which Office files name them.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::read::ZipFile;

use super::writer::{PageWriter, broken, damaged, too_large};
use super::xml;
use super::xml::{Next, Node};
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Breakage, Broken, Excess, FileFault};
use crate::quota::Quota;

pub(super) const MAX_PARTS: usize = 4096;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part, under its name in lower case.
    parts: HashMap<String, usize>,
    /// Packed bytes that have not been read. Parts that overlap would use them twice.
    unread: u64,
    /// The size of the largest part that was held whole.
    largest: usize,
    quota: &'a Quota<'a>,
}

/// A link from one part to another.
pub(super) struct Relationship {
    pub(super) id: String,
    /// The last word of its type, such as `worksheet`.
    pub(super) kind: String,
    pub(super) part: String,
}

impl<'a> Archive<'a> {
    pub(super) fn open(body: &'a [u8], quota: &'a Quota<'a>) -> Result<Self, ReadError> {
        if memchr::memmem::find_iter(body, b"PK\x01\x02").nth(MAX_PARTS).is_some() {
            return Err(too_large(Excess::Parts { limit: MAX_PARTS }));
        }
        let zip = ZipArchive::new(Cursor::new(body)).map_err(|error| {
            let message = FileFault::BrokenZip { detail: error.to_string() };
            ReadError::new(ReadErrorKind::Syntax, message)
        })?;
        let name = |index| Some((normalised(&zip.name_for_index(index)?.ok()?), index));
        let parts = (0..zip.len()).filter_map(name).collect();
        Ok(Self { zip, parts, unread: body.len() as u64, largest: 0, quota })
    }

    pub(super) fn has(&self, part: &str) -> bool {
        self.parts.contains_key(part)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str)
    }

    pub(super) fn walk(
        &mut self,
        part: &str,
        visit: impl FnMut(Node) -> Result<Next, ReadError>,
    ) -> Result<(), ReadError> {
        let quota = self.quota;
        xml::walk(self.part(part)?, quota, visit)
    }

    pub(super) fn bytes(&mut self, part: &str) -> Result<Vec<u8>, ReadError> {
        let (quota, largest) = (self.quota, self.largest);
        let part = self.part(part)?;
        let size = part.size() as usize;
        quota.unpack(size)?;
        // One part is held at a time.
        quota.keep(size.saturating_sub(largest))?;
        let mut bytes = Vec::with_capacity(size);
        part.take(size as u64)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(Broken::Archive, error))?;
        self.largest = largest.max(size);
        Ok(bytes)
    }

    fn part(&mut self, part: &str) -> Result<ZipFile<'_, Cursor<&'a [u8]>>, ReadError> {
        let missing = || broken(Broken::Archive, Breakage::LostPart { part: part.into() });
        let index = *self.parts.get(part).ok_or_else(missing)?;
        let part = self.zip.by_index(index).map_err(|error| damaged(Broken::Archive, error))?;
        let unread = self.unread.checked_sub(part.compressed_size());
        self.unread = unread.ok_or_else(|| broken(Broken::Archive, Breakage::Overlap))?;
        self.quota.check_declared(part.size())?;
        Ok(part)
    }

    /// The relationships of `part`, or with `""` those of the archive.
    pub(super) fn relationships(
        &mut self,
        part: &str,
        writer: &mut PageWriter,
    ) -> Result<Vec<Relationship>, ReadError> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let (list, mut found) = (format!("{folder}_rels/{name}.rels"), Vec::new());
        if !self.has(&list) {
            return Ok(found);
        }
        self.walk(&list, |node| {
            if let Node::Open("Relationship", attributes) = node {
                let [id, kind, target] =
                    ["Id", "Type", "Target"].map(|name| attributes.get(name).unwrap_or_default());
                writer.keep(256 + id.len() + kind.len() + folder.len() + target.len())?;
                let base = if target.starts_with('/') { "" } else { folder };
                found.push(Relationship {
                    id: id.into(),
                    kind: kind.rsplit('/').next().unwrap_or_default().into(),
                    part: normalised(&format!("{base}{target}")),
                });
            }
            Ok(Next::Enter)
        })?;
        Ok(found)
    }
}

fn normalised(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/").to_lowercase()
}
