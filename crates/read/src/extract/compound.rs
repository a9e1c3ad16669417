//! Telling what a compound file is: the container of Office before 2007, and of encrypted files.

use std::io::Cursor;

use cfb::CompoundFile;

use super::writer::{Extract, PageWriter, damaged};
use super::xls;
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{Broken, FileFault, FileKind};
use crate::options::ReadOptions;
use crate::quota::Quota;

/// The name of a stream, and what to say of a file that has it.
const OTHER_KINDS: [(&str, FileFault); 4] = [
    ("EncryptedPackage", FileFault::Locked),
    ("WordDocument", FileFault::OldOffice { kind: FileKind::Doc, ending: ".docx" }),
    ("Book", FileFault::OldOffice { kind: FileKind::Excel95, ending: ".xlsx" }),
    ("PowerPoint Document", FileFault::Slides),
];

pub(crate) fn read(
    body: &[u8],
    options: &ReadOptions,
    quota: &Quota,
) -> Result<Extract, ReadError> {
    let damaged = |error| damaged(Broken::OfficeFile, error);
    let mut writer = PageWriter::new(body.len(), quota);
    // For the directory, which is no larger than the file.
    quota.keep(body.len())?;
    let file = CompoundFile::open(Cursor::new(body)).map_err(damaged)?;
    if !file.is_stream("Workbook") {
        let kind = OTHER_KINDS.into_iter().find(|(stream, _)| file.is_stream(stream));
        let kind = kind.map_or(FileFault::OtherOffice, |(_, kind)| kind);
        return Err(ReadError::new(ReadErrorKind::Unusable, kind));
    }
    xls::read(body, options, &mut writer)?;
    Ok(writer.extract)
}
