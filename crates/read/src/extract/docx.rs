//! The body of a .docx document, as it shows once tracked changes are accepted.

use super::archive::Archive;
use super::flow::Flow;
use super::numbering::{List, Lists};
use super::pictures::{Frame, Pictures};
use super::style::{Ink, Style, Styles, tone_of};
use super::writer::PageWriter;
use super::xml::{Attributes, Next, Node};
use crate::error::ReadError;
use crate::object::Object;
use crate::options::ReadOptions;
use crate::page::Flaw;

/// What is deleted or only the record of a change. `Fallback` repeats a text box for older programs.
const UNSEEN: [&str; 8] =
    ["del", "moveFrom", "Fallback", "tabs", "pPrChange", "tcPrChange", "rPrChange", "tblStylePr"];

const EMUS_IN_POINT: f64 = 12_700.0;

pub(super) fn read(
    archive: &mut Archive,
    part: &str,
    options: &ReadOptions,
    writer: &mut PageWriter,
) -> Result<(), ReadError> {
    writer.extract.is_for_print = true;
    let (links, mut pictures) = (archive.relationships(part, writer)?, Pictures::default());
    let images = links.iter().filter(|link| link.kind == "image");
    pictures.read(
        images.map(|link| (link.id.clone(), link.part.clone())),
        archive,
        options,
        writer.quota,
    )?;
    let (mut styles, mut numbering) = Default::default();
    for link in &links {
        match &*link.kind {
            _ if !archive.has(&link.part) => {}
            "styles" => styles = read_styles(archive, &link.part, writer)?,
            "numbering" => numbering = Numbering::read(archive, &link.part, writer)?,
            _ => {}
        }
    }
    let mut body =
        Body { flow: Flow::new(writer), pictures, styles, numbering, state: State::default() };
    archive.walk(part, |node| body.visit(node))?;
    body.flow.finish()
}

struct Body<'w, 'q> {
    flow: Flow<'w, 'q>,
    pictures: Pictures,
    styles: Styles,
    numbering: Numbering,
    state: State,
}

#[derive(Default)]
struct State {
    /// The properties that are open.
    properties: Option<Properties>,
    paragraph: Style,
    run: Style,
    is_text: bool,
    /// For each open row, whether it is tracked as deleted.
    deleted_rows: Vec<bool>,
    frame: Frame,
    is_floating: bool,
    /// The picture of the open drawing, which may have no name.
    image: Option<Option<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Properties {
    Row,
    Cell,
    CellBorders,
    Paragraph,
    Run,
}

impl Body<'_, '_> {
    fn visit(&mut self, node: Node) -> Result<Next, ReadError> {
        use Properties::*;
        let Self { flow, state, .. } = self;
        match (node, state.properties) {
            (Node::Open("del", _), Some(Row)) => {
                state.deleted_rows.last_mut().into_iter().for_each(|is_deleted| *is_deleted = true);
            }
            (Node::Open(name, _), _) if UNSEEN.contains(&name) => return Ok(Next::Skip),
            // Those of the paragraph's mark.
            (Node::Open("rPr", _), Some(Paragraph)) | (Node::Open("tcMar", _), _) => {
                return Ok(Next::Skip);
            }
            (Node::Open("trPr", _), _) => state.properties = Some(Row),
            (Node::Open("tcPr", _) | Node::Close("tcBorders"), _) => state.properties = Some(Cell),
            (Node::Open("tcBorders", _), _) => state.properties = Some(CellBorders),
            (Node::Open("pPr", _), _) => state.properties = Some(Paragraph),
            (Node::Open("rPr", _), _) => state.properties = Some(Run),
            (Node::Close("trPr" | "tcPr" | "rPr"), _) => state.properties = None,
            (Node::Close("pPr"), _) => self.begin_paragraph()?,
            (Node::Open("gridBefore", attributes), _) => {
                flow.open_cell()?;
                flow.span(attributes.number("val"), None);
            }
            (Node::Open(name, attributes), Some(Cell)) => match name {
                "gridSpan" => flow.span(attributes.number("val"), None),
                "shd" => flow.look(|look| {
                    look.ground = attributes.get("fill").and_then(|fill| tone_of(&fill))
                }),
                "vMerge" | "hMerge"
                    if attributes.get("val").is_some_and(|kind| kind == "restart") =>
                {
                    flow.look(|look| look.flaw = Some(Flaw::Merged));
                }
                "vMerge" | "hMerge" => flow.cover(),
                _ => {}
            },
            (Node::Open(name, attributes), Some(CellBorders)) => {
                let is_drawn =
                    attributes.get("val").is_some_and(|kind| !matches!(&*kind, "nil" | "none"));
                let weight = attributes
                    .number("sz")
                    .filter(|_| is_drawn)
                    .map_or(0, |size| size.min(255) as u8);
                flow.look(|look| match name {
                    "top" => look.walls[0] = weight,
                    "right" | "end" => look.walls[1] = weight,
                    "bottom" => look.walls[2] = weight,
                    "left" | "start" => look.walls[3] = weight,
                    "tl2br" | "tr2bl" if is_drawn => look.flaw = Some(Flaw::Touched),
                    _ => {}
                });
            }
            (Node::Open(name, attributes), Some(Paragraph)) => {
                set_property(&mut state.paragraph, name, attributes)
            }
            (Node::Open(name, attributes), Some(Run)) => {
                set_property(&mut state.run, name, attributes)
            }
            (node, _) => self.visit_content(node)?,
        }
        Ok(Next::Enter)
    }

    fn begin_paragraph(&mut self) -> Result<(), ReadError> {
        let own = &mut self.state.paragraph;
        let inherited = self.styles.get(own.parent.as_deref());
        own.ink = own.ink.within(inherited.ink);
        self.state.properties = None;
        if own.breaks_page || inherited.breaks_page {
            self.flow.object(Object::PageBreak, false)?;
        }
        let list = own.list.take().or(inherited.list);
        self.flow.label = list.and_then(|(name, level)| self.numbering.next(&name, level));
        Ok(())
    }

    fn ink(&self) -> Ink {
        let State { paragraph, run, .. } = &self.state;
        run.ink.within(self.styles.get(run.parent.as_deref()).ink).within(paragraph.ink)
    }

    fn visit_content(&mut self, node: Node) -> Result<(), ReadError> {
        if matches!(
            node,
            Node::Open("t" | "sym" | "tab" | "noBreakHyphen" | "drawing" | "pict" | "object", _)
        ) {
            self.flow.ink = self.ink();
        }
        let Self { flow, state, .. } = self;
        match node {
            Node::Open("p", _) => state.paragraph = Style::default(),
            Node::Open("r", _) => state.run = Style::default(),
            Node::Open("t", _) => state.is_text = true,
            Node::Close("t") => state.is_text = false,
            Node::Text(text) if state.is_text => flow.text(text)?,
            Node::Open("tab", _) => flow.text("\t")?,
            Node::Open("noBreakHyphen", _) => flow.text("-")?,
            // Its code means something only in its font.
            Node::Open("sym", _) => flow.touch(),
            Node::Open("txbxContent", _) => {
                flow.touch();
                flow.end_text()?;
            }
            Node::Open("br", attributes)
                if attributes.get("type").is_some_and(|kind| kind == "page") =>
            {
                flow.object(Object::PageBreak, false)?;
            }
            Node::Open("br" | "cr", _) | Node::Close("p") => flow.end_line()?,
            Node::Open("altChunk", _) => flow.object(Object::Unread, false)?,
            Node::Open("drawing" | "pict" | "object", _) => {
                (state.frame, state.is_floating) = Default::default()
            }
            Node::Open("anchor", _) => state.is_floating = true,
            Node::Open("blip" | "imagedata", attributes) => {
                state.image = Some(
                    attributes.get("embed").or_else(|| attributes.get("id")).map(String::from),
                );
            }
            Node::Close("pic" | "r" | "drawing" | "pict" | "object") => match state.image.take() {
                Some(id) => {
                    flow.object(self.pictures.get(id.as_deref(), state.frame), state.is_floating)?
                }
                None if matches!(node, Node::Close("pic" | "r")) => {}
                None => flow.touch(),
            },
            Node::Open("tbl", _) => flow.open_table()?,
            Node::Close("tbl") => flow.close_table()?,
            Node::Open("tr", _) => {
                state.deleted_rows.push(false);
                flow.open_row()?;
            }
            Node::Close("tr") if state.deleted_rows.pop() == Some(true) => flow.drop_row(),
            Node::Open("tc", _) => flow.open_cell()?,
            Node::Open(name, attributes) => set_frame(&mut state.frame, name, attributes),
            _ => {}
        }
        Ok(())
    }
}

/// Gives `frame` what an element of a drawing says. Workbooks have the same ones.
pub(super) fn set_frame(frame: &mut Frame, name: &str, attributes: Attributes) {
    let number = |name| attributes.get(name).and_then(|number| number.parse::<f64>().ok());
    match name {
        "extent" | "ext" if let Some((width, height)) = number("cx").zip(number("cy")) => {
            frame.size = Some([width, height].map(|length| length / EMUS_IN_POINT));
        }
        "srcRect" => {
            frame.crop = ["l", "t", "r", "b"].map(|side| (number(side).unwrap_or(0.0) / 1e5) as f32)
        }
        _ => {}
    }
}

/// Gives `style` a property of a paragraph or a run.
fn set_property(style: &mut Style, name: &str, attributes: Attributes) {
    let value = attributes.get("val");
    let is_on = value.as_deref().is_none_or(|on| !matches!(on, "0" | "false" | "off"));
    match name {
        "pStyle" | "rStyle" | "basedOn" => style.parent = value.map(String::from),
        "vanish" => style.ink.is_hidden = Some(is_on),
        "color" => style.ink.tone = value.and_then(|colour| tone_of(&colour)),
        "shd" => style.ink.ground = attributes.get("fill").and_then(|fill| tone_of(&fill)),
        "highlight" => style.ink.ground = value.and_then(|colour| tone_of(&colour)),
        "pageBreakBefore" => style.breaks_page = is_on,
        "numId" => style.list.get_or_insert_default().0 = value.unwrap_or_default().into(),
        "ilvl" => {
            style.list.get_or_insert_default().1 =
                attributes.number("val").unwrap_or(0).min(8) as u8
        }
        _ => {}
    }
}

fn read_styles(
    archive: &mut Archive,
    part: &str,
    writer: &mut PageWriter,
) -> Result<Styles, ReadError> {
    let (mut styles, mut name, mut style) = (Styles::default(), String::new(), Style::default());
    archive.walk(part, |node| {
        match node {
            Node::Open(name, _) if UNSEEN.contains(&name) => return Ok(Next::Skip),
            Node::Open("style", attributes) => {
                (name, style) =
                    (attributes.get("styleId").unwrap_or_default().into(), Style::default());
            }
            Node::Open(name, attributes) => set_property(&mut style, name, attributes),
            Node::Close("style") => {
                writer.keep(style.footprint() + name.len())?;
                styles.0.insert(std::mem::take(&mut name), std::mem::take(&mut style));
            }
            _ => {}
        }
        Ok(Next::Enter)
    })?;
    Ok(styles)
}

/// Paragraphs name a `num`. Several of those may count on in one list, or start it anew.
#[derive(Default)]
struct Numbering {
    lists: Lists,
    /// The list of each `num`, and the level and the number with which it starts.
    nums: std::collections::HashMap<String, (String, Option<(usize, u32)>)>,
}

impl Numbering {
    fn read(archive: &mut Archive, part: &str, writer: &mut PageWriter) -> Result<Self, ReadError> {
        let (mut numbering, mut name, mut level) = (Self::default(), String::new(), 0);
        archive.walk(part, |node| {
            let Node::Open(element, attributes) = node else { return Ok(Next::Enter) };
            let text = |name| String::from(attributes.get(name).unwrap_or_default());
            let number = attributes.number("val").unwrap_or(1);
            let Self { lists, nums } = &mut numbering;
            writer.keep(
                if element == "abstractNum" { 2 * size_of::<List>() } else { 16 }
                    + text("val").len()
                    + name.len(),
            )?;
            match element {
                "abstractNum" => name = text("abstractNumId"),
                "num" => name = text("numId"),
                "lvl" | "lvlOverride" => {
                    level = attributes.number("ilvl").unwrap_or(0).min(8) as usize
                }
                "abstractNumId" => _ = nums.insert(name.clone(), (text("val"), None)),
                "startOverride" => {
                    _ = nums.entry(name.clone()).or_default().1.get_or_insert((level, number))
                }
                // What follows is a level of a `num`, and no list.
                _ if !nums.is_empty() => {}
                "start" => lists.entry(name.clone()).or_default().levels[level].start = number,
                "lvlText" => {
                    lists.entry(name.clone()).or_default().levels[level].pattern = text("val")
                }
                _ => {}
            }
            Ok(Next::Enter)
        })?;
        Ok(numbering)
    }

    fn next(&mut self, num: &str, level: u8) -> Option<String> {
        let (name, restart) = self.nums.get_mut(num)?;
        let list = self.lists.get_mut(name)?;
        if let Some((level, start)) = restart.take() {
            (list.levels[level].start, list.numbers[level]) = (start, None);
        }
        list.next(level)
    }
}
