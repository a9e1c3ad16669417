//! The pictures in a document or a workbook, which may show puzzles.

use std::collections::HashMap;
use std::sync::Arc;

use givens_core::printed::{Bounds, Medium};

use super::archive::Archive;
use crate::error::ReadError;
use crate::object::Object;
use crate::options::ReadOptions;
use crate::printed;
use crate::printed::PrintedFile;
use crate::quota::Quota;

/// No puzzle is printed narrower or lower than this many points.
const LEAST_SIDE: f64 = 70.0;

/// What each picture is, under the name by which the file refers to it. They are read first, since
/// the archive is busy while its text is read.
#[derive(Default)]
pub(super) struct Pictures {
    by_name: HashMap<String, Object>,
    by_part: HashMap<String, Object>,
}

/// How a picture stands on its page.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// Its width and its height in points.
    pub(super) size: Option<[f64; 2]>,
    /// The shares that are cropped off its left, top, right and bottom.
    pub(super) crop: Bounds,
}

impl Frame {
    pub(super) fn has_room_for_grid(self) -> bool {
        self.size.is_none_or(|[width, height]| width.min(height) >= LEAST_SIDE)
    }
}

impl Pictures {
    /// Reads `parts`, which are each a name and a part of the archive.
    pub(super) fn read(
        &mut self,
        parts: impl IntoIterator<Item = (String, String)>,
        archive: &mut Archive,
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<(), ReadError> {
        self.by_name.clear();
        for (name, part) in parts {
            if !self.by_part.contains_key(&part) && archive.has(&part) {
                let object = of_bytes(&archive.bytes(&part)?, options, quota)?;
                self.by_part.insert(part.clone(), object);
            }
            self.by_name.extend(self.by_part.get(&part).map(|object| (name, object.clone())));
        }
        Ok(())
    }

    /// The picture of this name. One that is only linked cannot be looked at.
    pub(super) fn get(&self, name: Option<&str>, frame: Frame) -> Object {
        framed(
            name.and_then(|name| self.by_name.get(name)).cloned().unwrap_or(Object::Unread),
            frame,
        )
    }
}

pub(super) fn framed(object: Object, frame: Frame) -> Object {
    match object {
        Object::Picture { file, .. } => Object::Picture { file, crop: frame.crop },
        Object::Unread if !frame.has_room_for_grid() => Object::Ornament,
        other => other,
    }
}

pub(super) fn of_bytes(
    bytes: &[u8],
    options: &ReadOptions,
    quota: &Quota,
) -> Result<Object, ReadError> {
    let svg = || str::from_utf8(bytes).is_ok_and(printed::is_svg).then_some(Medium::Svg);
    let Some(medium) = printed::medium(bytes).or_else(svg) else { return Ok(Object::Unread) };
    let file = PrintedFile::open(bytes, medium, options, quota)
        .or_else(|error| error.cause.get().cloned().map(PrintedFile::unusable).ok_or(error))?;
    Ok(match file.may_hold_puzzle() {
        true => Object::Picture { file: Arc::new(file), crop: [0.0; 4] },
        false => Object::Ornament,
    })
}
