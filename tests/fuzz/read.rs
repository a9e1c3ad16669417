//! Any bytes are read or refused, without a panic, and a refusal says why.

#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

/// A changed byte only breaks a zip file's checksum. So XML that opens as one of these parts is
/// also tried inside an archive, under that name.
const PARTS: [(&str, &str); 3] = [
    ("<w:document", "word/document.xml"),
    ("<office:document-content", "content.xml"),
    ("<worksheet", "xl/sheet.xml"),
];

/// What a workbook needs beside its sheet.
const WORKBOOK: [(&str, &str); 4] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="A" r:id="1"/></sheets></workbook>"#),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="1" Target="sheet.xml"
           Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#,
    ),
    ("xl/sharedStrings.xml", "<sst><si><t>Puzzle</t></si><si><t>Answer</t></si></sst>"),
];

fn zipped(name: &str, part: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let others = WORKBOOK.iter().filter(|_| name.starts_with("xl/"));
    for (name, bytes) in others.map(|(name, text)| (*name, text.as_bytes())).chain([(name, part)]) {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn read(bytes: &[u8]) {
    match givens::read(bytes) {
        Ok(cases) => {
            for case in cases {
                match (case.grid, case.answer) {
                    (Ok(grid), Some(answer)) => assert_eq!(grid.shape(), answer.shape()),
                    (Ok(_), None) => {}
                    (Err(error), _) => assert!(!error.message.is_empty()),
                }
            }
        }
        Err(error) => assert!(!error.message.is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PARTS.iter().find(|(start, _)| bytes.starts_with(start.as_bytes())) {
        Some((_, name)) => read(&zipped(name, bytes).expect("memory takes any write")),
        None => read(bytes),
    }
});
