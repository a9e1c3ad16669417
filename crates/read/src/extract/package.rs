//! Telling what a zip archive is.

use super::archive::Archive;
use super::writer::{Extract, PageWriter};
use super::{docx, odf, xlsx};
use crate::draft::excerpt;
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::{FileFault, FileKind};
use crate::options::ReadOptions;
use crate::quota::Quota;

/// How the name of a part starts, and the kind of file that this shows.
const OTHER_KINDS: [(&str, FileKind); 4] = [
    ("xl/workbook.bin", FileKind::Xlsb),
    ("index/document.iwa", FileKind::Iwork),
    ("meta-inf/container.xml", FileKind::Epub),
    ("designmap.xml", FileKind::Idml),
];

pub(crate) fn read(
    body: &[u8],
    options: &ReadOptions,
    quota: &Quota,
) -> Result<Extract, ReadError> {
    let mut archive = Archive::open(body, quota)?;
    let mut writer = PageWriter::new(body.len(), quota);
    let relationships = archive.relationships("", &mut writer)?;
    let main = relationships.iter().find(|relationship| relationship.kind == "officeDocument");
    let usual = ["xl/workbook.xml", "word/document.xml"].into_iter().find(|part| archive.has(part));
    match main.map(|main| main.part.as_str()).or(usual).filter(|part| part.ends_with(".xml")) {
        Some(part) if part.starts_with("word/") => {
            docx::read(&mut archive, part, options, &mut writer)?
        }
        Some(part) if !part.starts_with("ppt/") => {
            xlsx::read(body, &mut archive, part, options, &mut writer)?
        }
        None if archive.has("content.xml") => odf::read(&mut archive, options, &mut writer)?,
        _ => return Err(other_kind(&archive)),
    }
    Ok(writer.extract)
}

fn other_kind(archive: &Archive) -> ReadError {
    let has = |start: &str| archive.names().any(|name| name.starts_with(start));
    let message = match OTHER_KINDS.iter().find(|(start, _)| has(start)) {
        _ if has("ppt/") => FileFault::Slides,
        Some((_, kind)) => FileFault::OtherPackage { kind: *kind },
        None => FileFault::OtherZip { name: excerpt(archive.names().min().unwrap_or("none")) },
    };
    ReadError::new(ReadErrorKind::Syntax, message)
}
