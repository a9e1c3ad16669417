//! The body of a .docx document, as it reads once tracked changes are accepted.

use super::archive::Archive;
use super::flow::Flow;
use super::pages::PageWriter;
use super::pictures::Pictures;
use super::xml::{Next, Node};
use crate::error::ReadError;
use crate::options::ReadOptions;

pub(super) fn read(
    archive: &mut Archive,
    part: &str,
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    writer.extract.is_for_print = true;
    let links = archive.relationships(part, writer)?.into_iter();
    let images = links.filter(|link| link.kind == "image").map(|link| (link.id, link.part));
    let pictures = Pictures::read(images.collect(), archive, options, writer)?;
    let mut flow = Flow::new(writer);
    let (mut is_text, mut is_hidden, mut is_in_row_properties) = (false, false, false);
    // For each open row, whether it is tracked as deleted.
    let mut deleted_rows = Vec::new();
    archive.walk(part, |node| {
        match node {
            Node::Open("trPr", _) | Node::Close("trPr") => is_in_row_properties ^= true,
            Node::Open("del", _) if is_in_row_properties => {
                deleted_rows.last_mut().into_iter().for_each(|is_deleted| *is_deleted = true);
            }
            // `Fallback` repeats a text box for older programs, and `pPr` holds tab stops.
            Node::Open("del" | "moveFrom" | "Fallback" | "pPr" | "tcPrChange" | "rPrChange", _) => {
                return Ok(Next::Skip);
            }
            Node::Open("r", _) => is_hidden = false,
            Node::Open("vanish", attributes) => {
                is_hidden = attributes.get("val").is_none_or(|on| !matches!(&*on, "0" | "false"));
            }
            Node::Open("t", _) => is_text = !is_hidden,
            Node::Close("t") => is_text = false,
            Node::Text(text) if is_text => flow.text(text)?,
            Node::Open("tab", _) => flow.text("\t")?,
            Node::Open("noBreakHyphen", _) => flow.text("-")?,
            Node::Open("txbxContent", _) => flow.end_text()?,
            Node::Open("br" | "cr", _) | Node::Close("p") => flow.end_line()?,
            Node::Open("blip" | "imagedata", attributes) if !is_hidden => {
                let id = attributes.get("embed").or_else(|| attributes.get("id"));
                pictures.place(id.as_deref(), &mut flow)?;
            }
            Node::Open("tbl", _) => flow.open_table()?,
            Node::Close("tbl") => flow.close_table()?,
            Node::Open("tr", _) => {
                deleted_rows.push(false);
                flow.open_row()?;
            }
            Node::Close("tr") if deleted_rows.pop() == Some(true) => flow.drop_row(),
            Node::Open("gridBefore", attributes) => {
                flow.open_cell()?;
                flow.span(attributes.number("val"));
            }
            Node::Open("tc", _) => flow.open_cell()?,
            Node::Open("gridSpan", attributes) => flow.span(attributes.number("val")),
            _ => {}
        }
        Ok(Next::Enter)
    })?;
    flow.finish()
}
