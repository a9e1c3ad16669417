//! Workbooks and documents, made from text.

use std::io::{Cursor, Write};

pub(super) fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    // Compressing takes long without optimisation.
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, xml) in parts {
        zip.start_file(*name, options).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook of one sheet, with these rows and shared strings.
pub(super) fn archive(sheet: &str, strings: &str) -> Vec<u8> {
    let relation = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#.into(),
        ),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
        (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData>{sheet}</sheetData></worksheet>"),
        ),
    ];
    zipped(&parts)
}

/// The rows of a worksheet that has the fields of `csv`.
pub(super) fn worksheet(csv: &str) -> String {
    let row = |(line, row): (&str, u32)| {
        let cell = |(field, column): (&str, String)| match field.parse::<u8>() {
            Ok(number) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
            Err(_) if field.is_empty() => String::new(),
            Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{field}</t></is></c>"#),
        };
        format!(
            "<row>{}</row>",
            line.split(',').zip((0..).map(column_name)).map(cell).collect::<String>()
        )
    };
    csv.lines().zip(1..).map(row).collect()
}

fn column_name(index: u8) -> String {
    let letter = |index: u8| char::from(b'A' + index);
    (index / 26).checked_sub(1).map(letter).into_iter().chain([letter(index % 26)]).collect()
}

pub(super) fn docx(body: &str) -> Vec<u8> {
    zipped(&[("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))])
}

/// An OpenDocument file of this kind: `text` or `spreadsheet`.
pub(super) fn open_document(kind: &str, body: &str) -> Vec<u8> {
    let body = format!("<office:body><office:{kind}>{body}</office:{kind}></office:body>");
    zipped(&[("content.xml", format!("<office:document-content>{body}</office:document-content>"))])
}

/// The names of the elements for a table, a row, a cell and a paragraph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Markup([&'static str; 4]);

impl Markup {
    pub(super) const HTML: Self = Self(["table", "tr", "td", "p"]);
    pub(super) const WORD: Self = Self(["w:tbl", "w:tr", "w:tc", "w:p"]);
    pub(super) const OPEN: Self =
        Self(["table:table", "table:table-row", "table:table-cell", "text:p"]);

    pub(super) fn paragraph(self, text: &str) -> String {
        match self.0[3] {
            "w:p" => format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"),
            name => format!("<{name}>{text}</{name}>"),
        }
    }

    /// A table of cells that are already marked up.
    pub(super) fn table_of(self, rows: impl IntoIterator<Item = Vec<String>>) -> String {
        let [table, row, cell, _] = self.0;
        let wrap = |name, inner: String| format!("<{name}>{inner}</{name}>");
        let rows = rows
            .into_iter()
            .map(|cells| wrap(row, cells.into_iter().map(|own| wrap(cell, own)).collect()));
        wrap(table, rows.collect())
    }

    /// A table with the fields of `csv`.
    pub(super) fn table(self, csv: &str) -> String {
        self.table_of(
            csv.lines().map(|line| line.split(',').map(|text| self.paragraph(text)).collect()),
        )
    }

    pub(super) fn document(self, body: &str) -> Vec<u8> {
        match self.0[3] {
            "p" => format!("<!DOCTYPE html>{body}").into(),
            "w:p" => docx(body),
            _ => open_document("text", body),
        }
    }
}
