//! OpenDocument spreadsheets and texts: .ods and .odt, and their flat forms .fods and .fodt.
//!
//! Spreadsheets do not go through calamine, which has no styles or hidden rows for this format and
//! does not read its flat form.

mod cells;
mod styles;

use std::collections::HashSet;

use self::cells::SheetCells;
use self::styles::StyleReader;
use super::archive::Archive;
use super::flow::Flow;
use super::pictures::{Frame, Pictures};
use super::sheet::MAX_COLUMNS;
use super::style::{Ink, points};
use super::writer::{Extract, PageWriter};
use super::xml::{Attributes, Next, Node};
use super::{pictures, xml};
use crate::error::{ReadError, ReadErrorKind};
use crate::messages::FileFault;
use crate::object::Object;
use crate::options::ReadOptions;
use crate::quota::Quota;

/// Elements whose text is not part of the page.
const ASIDES: [&str; 6] = ["annotation", "note", "master-styles", "desc", "title", "number"];

/// What may be drawn over the cells of a table.
const SHAPES: [&str; 9] = [
    "custom-shape",
    "line",
    "rect",
    "circle",
    "ellipse",
    "polygon",
    "polyline",
    "path",
    "text-box",
];

pub(crate) fn is_flat(text: &str) -> bool {
    text.starts_with('<') && text[..text.floor_char_boundary(512)].contains("<office:document ")
}

pub(crate) fn read_flat(
    text: &str,
    options: &ReadOptions,
    quota: &Quota,
) -> Result<Extract, ReadError> {
    let mut writer = PageWriter::new(text.len(), quota);
    let mut content = Content::new(&mut writer, Pictures::default(), options);
    xml::walk(text.as_bytes(), quota, |node| content.visit(node))?;
    Ok(writer.extract)
}

pub(super) fn read(
    archive: &mut Archive,
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    let mut is_encrypted = false;
    if archive.has("meta-inf/manifest.xml") {
        archive.walk("meta-inf/manifest.xml", |node| {
            is_encrypted |= matches!(node, Node::Open("encryption-data", _));
            Ok(Next::Enter)
        })?;
    }
    if is_encrypted {
        return Err(ReadError::new(ReadErrorKind::Unusable, FileFault::Locked));
    }
    let names = archive.names().filter(|name| name.starts_with("pictures/"));
    let parts: Vec<_> = names.map(|name| (name.to_owned(), name.to_owned())).collect();
    let mut pictures = Pictures::default();
    pictures.read(parts, archive, options, writer.quota)?;
    let mut content = Content::new(writer, pictures, options);
    if archive.has("styles.xml") {
        archive.walk("styles.xml", |node| content.visit(node))?;
    }
    archive.walk("content.xml", |node| content.visit(node))
}

struct Content<'w, 'q> {
    flow: Flow<'w, 'q>,
    pictures: Pictures,
    options: &'w ReadOptions,
    styles: StyleReader,
    /// The cells of the open sheet, in a spreadsheet.
    sheet: Option<SheetCells>,
    state: State,
}

#[derive(Default)]
struct State {
    is_in_body: bool,
    /// How many paragraphs are open. Text outside them only lays out the XML.
    paragraphs: usize,
    /// The ink outside each open paragraph, span or section.
    inks: Vec<Ink>,
    /// The style of each open list.
    lists: Vec<String>,
    /// The open frame until it has had its picture, whether it floats, and whether it is cropped.
    frame: Option<(Frame, bool, bool)>,
    /// The Base64 of a picture in a flat file.
    data: Option<String>,
    repeats: u32,
    /// The tracked changes that are deletions, and the one that is open.
    deletions: HashSet<String>,
    change: Option<String>,
    /// Whether the open row has had a deletion, and whether it has had text.
    row: (bool, bool),
}

impl<'w, 'q> Content<'w, 'q> {
    fn new(writer: &'w mut PageWriter<'q>, pictures: Pictures, options: &'w ReadOptions) -> Self {
        Self {
            flow: Flow::new(writer),
            pictures,
            options,
            styles: StyleReader::default(),
            sheet: None,
            state: State::default(),
        }
    }

    fn visit(&mut self, node: Node) -> Result<Next, ReadError> {
        let Self { flow, state, .. } = self;
        match node {
            Node::Open(name, _) if ASIDES.contains(&name) => return Ok(Next::Skip),
            Node::Open("body", _) => state.is_in_body = true,
            _ if !state.is_in_body => self.styles.visit(node, flow.writer)?,
            Node::Open("presentation" | "drawing", _) => {
                return Err(ReadError::new(ReadErrorKind::Syntax, FileFault::Slides));
            }
            Node::Open("spreadsheet", _) => self.sheet = Some(SheetCells::default()),
            Node::Open("changed-region", attributes) => {
                state.change = attributes.get("id").map(String::from)
            }
            Node::Open("deletion", _) => {
                flow.writer.keep(64 + state.change.as_ref().map_or(0, String::len))?;
                state.deletions.extend(state.change.take());
                return Ok(Next::Skip);
            }
            Node::Open("insertion" | "format-change" | "cell-content-change", _) => {
                return Ok(Next::Skip);
            }
            Node::Open("change" | "change-start", attributes) => {
                let is_deleted =
                    attributes.get("change-id").is_some_and(|id| state.deletions.contains(&*id));
                state.row.0 |= is_deleted;
            }
            Node::Open("frame", attributes) => self.open_frame(attributes),
            Node::Open("image", attributes) if let Some(name) = attributes.get("href") => {
                self.place(|pictures, frame| Ok(pictures.get(Some(&name.to_lowercase()), frame)))?;
            }
            Node::Open("binary-data", _) => state.data = Some("data:;base64,".into()),
            Node::Text(text) if let Some(data) = &mut state.data => data.push_str(text),
            Node::Close("binary-data") => {
                let (data, options, quota) =
                    (state.data.take().unwrap_or_default(), self.options, flow.writer.quota);
                self.place(|_, frame| {
                    let url = data_url::DataUrl::process(&data).ok();
                    let (bytes, _) =
                        url.and_then(|url| url.decode_to_vec().ok()).unwrap_or_default();
                    Ok(pictures::framed(pictures::of_bytes(&bytes, options, quota)?, frame))
                })?;
            }
            Node::Open(name, _) if SHAPES.contains(&name) => match &mut self.sheet {
                Some(sheet) => {
                    sheet.touch(flow.writer)?;
                    return Ok(Next::Skip);
                }
                None => flow.touch(),
            },
            Node::Open(name @ ("p" | "h" | "span" | "section"), attributes) => {
                self.open_text(name, attributes)?
            }
            Node::Close(name @ ("p" | "h" | "span" | "section")) => {
                flow.ink = state.inks.pop().unwrap_or_default();
                if matches!(name, "p" | "h") {
                    state.paragraphs = state.paragraphs.saturating_sub(1);
                    self.end_line()?;
                }
            }
            Node::Open("line-break", _) => self.end_line()?,
            Node::Open("tab", _) => flow.text("\t")?,
            Node::Open("s", attributes) => {
                flow.text(&" ".repeat(attributes.number("c").unwrap_or(1).min(1000) as usize))?;
            }
            // Line ends in the XML are no part of the text.
            Node::Text(text)
                if state.paragraphs > 0 && !(text.contains('\n') && text.trim().is_empty()) =>
            {
                state.row.1 = true;
                flow.text(&text.replace('\n', " "))?;
            }
            _ if let Some(sheet) = &mut self.sheet => {
                return sheet.visit(node, &self.styles.styles, flow);
            }
            _ => self.visit_document(node)?,
        }
        Ok(Next::Enter)
    }

    fn open_text(&mut self, name: &str, attributes: Attributes) -> Result<(), ReadError> {
        let mut style = self.styles.styles.get(attributes.get("style-name").as_deref());
        if attributes.get("display").is_some_and(|display| display == "none") {
            style.ink.is_hidden = Some(true);
        }
        if style.breaks_page && self.sheet.is_none() {
            self.flow.object(Object::PageBreak, false)?;
        }
        if name == "h" && self.flow.label.is_none() {
            let level = attributes.number("outline-level").unwrap_or(1).clamp(1, 9) as u8 - 1;
            self.flow.label =
                self.styles.lists.get_mut(styles::OUTLINE).and_then(|list| list.next(level));
        }
        self.state.paragraphs += usize::from(matches!(name, "p" | "h"));
        self.state.inks.push(self.flow.ink);
        self.flow.ink = style.ink.within(self.flow.ink);
        Ok(())
    }

    fn open_frame(&mut self, attributes: Attributes) {
        let length = |name| attributes.get(name).and_then(|length| points(&length));
        let frame = Frame {
            size: length("width").zip(length("height")).map(Into::into),
            ..Frame::default()
        };
        let is_floating = attributes.get("anchor-type").is_some_and(|anchor| anchor != "as-char");
        let is_clipped = self.styles.styles.get(attributes.get("style-name").as_deref()).is_clipped;
        self.state.frame = Some((frame, is_floating && self.state.paragraphs > 0, is_clipped));
    }

    /// Places the picture of the open frame. A frame repeats it in other formats, of which the first is the best.
    fn place(
        &mut self,
        read: impl FnOnce(&Pictures, Frame) -> Result<Object, ReadError>,
    ) -> Result<(), ReadError> {
        let Some((frame, is_floating, is_clipped)) = self.state.frame.take() else { return Ok(()) };
        let object = match read(&self.pictures, frame)? {
            // A crop is given in lengths of the picture's own size, which is not known here.
            Object::Picture { .. } if is_clipped => Object::Unread,
            object => object,
        };
        match &mut self.sheet {
            Some(sheet) => sheet.place(object, self.flow.writer),
            None => self.flow.object(object, is_floating),
        }
    }

    fn end_line(&mut self) -> Result<(), ReadError> {
        if self.sheet.is_some() { self.flow.text(" ") } else { self.flow.end_line() }
    }

    fn visit_document(&mut self, node: Node) -> Result<(), ReadError> {
        let Self { flow, state, styles, .. } = self;
        match node {
            Node::Open("list", attributes) => {
                let name =
                    attributes.get("style-name").map(String::from).or(state.lists.last().cloned());
                let goes_on = ["continue-numbering", "continue-list"]
                    .iter()
                    .any(|name| attributes.get(name).is_some());
                let list = name.as_ref().and_then(|name| styles.lists.get_mut(name));
                if let Some(list) = list.filter(|_| !goes_on && state.lists.is_empty()) {
                    list.numbers.fill(None);
                }
                state.lists.push(name.unwrap_or_default());
            }
            Node::Close("list") => _ = state.lists.pop(),
            Node::Open("list-item", attributes) => {
                let level = state.lists.len().clamp(1, 9) - 1;
                if let Some(list) = state.lists.last().and_then(|name| styles.lists.get_mut(name)) {
                    if let Some(start) = attributes.number("start-value") {
                        (list.levels[level].start, list.numbers[level]) = (start, None);
                    }
                    flow.label = list.next(level as u8);
                }
            }
            Node::Open("table", _) => flow.open_table()?,
            Node::Close("table") => flow.close_table()?,
            Node::Open("table-row", _) => {
                state.row = (false, false);
                flow.open_row()?;
            }
            Node::Close("table-row") if state.row == (true, false) => flow.drop_row(),
            Node::Open(name @ ("table-cell" | "covered-table-cell"), attributes) => {
                flow.open_cell()?;
                flow.look(|look| {
                    *look = styles.styles.get(attributes.get("style-name").as_deref()).look
                });
                if name != "table-cell" {
                    flow.cover();
                }
                state.repeats = attributes.number("number-columns-repeated").unwrap_or(1);
            }
            Node::Close("table-cell" | "covered-table-cell") => {
                flow.repeat_cell(std::mem::take(&mut state.repeats).min(MAX_COLUMNS))?;
            }
            Node::Close("body") => {
                flow.writer.extract.is_for_print = true;
                flow.finish()?;
            }
            _ => {}
        }
        Ok(())
    }
}
