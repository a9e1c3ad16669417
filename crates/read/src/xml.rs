//! XML: its parts with their lines, and any document written out as JSON and read as that.

use std::borrow::Cow;

use givens_core::vocabulary;
use givens_core::vocabulary::Cue;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::ReadErrorKind::{Syntax, Unusable};
use super::assemble::Assembler;
use super::json::Transcript;
use super::lines::LineCounter;
use super::{Halt, Pass, json};
use crate::messages::{Breakage, Broken, FileFault, XmlFault};

pub(crate) const MAX_DEPTH: usize = 64;

pub(crate) enum Part<'a> {
    Open(BytesStart<'a>),
    Close,
    /// A piece of text, without its escapes.
    Text(Cow<'a, str>),
}

/// A parser that refuses XML that is broken or nested too deep.
pub(crate) struct Parts<'a> {
    reader: Reader<&'a [u8]>,
    lines: LineCounter<'a>,
    depth: usize,
    /// The line of the last part.
    pub line: u32,
}

impl<'a> Parts<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, lines: LineCounter::new(text, 1), depth: 0, line: 1 }
    }

    pub(crate) fn next(&mut self, pass: &Pass) -> Result<Option<Part<'a>>, Halt> {
        loop {
            let start = self.reader.buffer_position() as usize;
            let event = self.reader.read_event();
            self.line = self.lines.line_of_first_text(start);
            pass.spend(self.reader.buffer_position() as usize - start)?;
            return Ok(Some(
                match event
                    .map_err(|error| self.broken(Breakage::Other { detail: error.to_string() }))?
                {
                    Event::Start(_) if self.depth == MAX_DEPTH => {
                        return Err(self.broken(Breakage::TooDeep { limit: MAX_DEPTH }));
                    }
                    Event::Start(element) => {
                        self.check_tag(&element)?;
                        self.depth += 1;
                        Part::Open(element)
                    }
                    Event::End(_) => {
                        self.depth -= 1;
                        Part::Close
                    }
                    Event::Text(text) => Part::Text(text.into_inner()),
                    Event::CData(text) => Part::Text(text.into_inner()),
                    Event::GeneralRef(name) => {
                        let reference = format!("&{};", &*name);
                        Part::Text(
                            unescape(&reference)
                                .unwrap_or(Cow::Borrowed(&reference))
                                .into_owned()
                                .into(),
                        )
                    }
                    Event::Eof if self.depth > 0 => {
                        return Err(self.broken(Breakage::Unclosed));
                    }
                    Event::Eof => return Ok(None),
                    _ => continue,
                },
            ));
        }
    }

    /// The parser lets a tag that has lost its `>` or a quote swallow the next one.
    fn check_tag(&self, element: &BytesStart) -> Result<(), Halt> {
        if element.name().as_ref().contains(['"', '\'', '=']) {
            return Err(self.broken(Breakage::NoSpace));
        }
        let swallows_tag = element.match_indices('<').any(|(at, _)| {
            let (before, after) = element.split_at(at);
            before.trim_end().ends_with(['"', '\'', '/', '>']) || after.len() > 80
        });
        if swallows_tag {
            return Err(self.broken(Breakage::RunOnTag));
        }
        Ok(())
    }

    /// Calls `visit` with the name and the value of each attribute.
    pub(crate) fn attributes<'e>(
        &self,
        element: &'e BytesStart,
        mut visit: impl FnMut(&'e str, Cow<'e, str>),
    ) -> Result<(), Halt> {
        // The check for repeated names takes quadratic time.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute
                .map_err(|error| self.broken(Breakage::Other { detail: error.to_string() }))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            // A bare `&` in a title is a common slip, and a harmless one.
            visit(attribute.key.into_inner(), value.unwrap_or_else(|_| attribute.value.clone()));
        }
        Ok(())
    }

    fn broken(&self, breakage: Breakage) -> Halt {
        Halt::refuse_at(Syntax, self.line, FileFault::Broken { part: Broken::Xml, breakage })
    }
}

/// Reads XML of no known kind, with its elements and attributes as members.
pub(crate) fn read(text: &str, assembler: &mut Assembler) -> Result<(), Halt> {
    let pass = &assembler.pass.clone();
    let (mut parts, mut json) = (Parts::new(text), Transcript::new("XML", text));
    let mut open: Vec<Element> = Vec::new();
    while let Some(part) = parts.next(pass)? {
        match (part, open.last_mut()) {
            (Part::Open(tag), parent) => {
                if let Some(parent) = parent {
                    parent.begin_child(tag.local_name().as_ref(), &mut json);
                }
                json.move_to_line(parts.line as usize);
                json.reserve(tag.len(), pass)?;
                let is_row =
                    vocabulary::terms(tag.local_name().as_ref()).all(|term| term.is(Cue::Row));
                let mut element = Element { is_row, ..Element::begin(&mut json) };
                parts.attributes(&tag, |name, value| element.attribute(name, &value, &mut json))?;
                open.push(element);
            }
            (Part::Text(text), Some(element))
                if !(element.text.is_empty() && text.trim().is_empty()) =>
            {
                json.reserve(element.text.len() + text.len(), pass)?;
                element.text.push_str(&text);
            }
            (Part::Text(_), _) => {}
            (Part::Close, _) => open.pop().into_iter().for_each(|element| element.end(&mut json)),
        }
    }
    if !json::holds_grid(&json, pass) {
        pass.spend(0)?;
        let message = XmlFault::NoGrid;
        return Err(Halt::refuse(Unusable, None, message));
    }
    json::read_transcript(&json, assembler)
}

/// An open element. It becomes an object, unless it has only text or only children of one name.
struct Element {
    start: usize,
    members: usize,
    is_row: bool,
    text: String,
    /// The latest children of one name, which become an array.
    run: Option<Run>,
}

struct Run {
    name: String,
    start: usize,
    count: usize,
}

impl Element {
    fn begin(json: &mut Transcript) -> Self {
        json.push(" {");
        Self { start: json.len() - 1, members: 0, is_row: false, text: String::new(), run: None }
    }

    fn key(&mut self, name: &str, json: &mut Transcript) {
        if self.run.take().is_some_and(|run| run.count > 1) {
            json.push("]");
        }
        json.push(if self.members > 0 { "," } else { "" });
        json.push_string(name);
        json.push(":");
        self.members += 1;
    }

    fn attribute(&mut self, name: &str, value: &str, json: &mut Transcript) {
        // The rows of `<row index="1">0,7,5,…</row>` come in order.
        let is_row_number = self.is_row
            && value.parse::<u8>().is_ok()
            && ["index", "n", "id", "number", "num", "no"].contains(&name);
        if !name.contains(':') && name != "xmlns" && !is_row_number {
            self.key(name, json);
            json.push_string(value);
        }
    }

    fn begin_child(&mut self, name: &str, json: &mut Transcript) {
        if let Some(run) = self.run.as_mut().filter(|run| run.name == name) {
            json.replace(run.start..run.start + 1, "[");
            json.push(",");
            run.count += 1;
        } else {
            self.key(name, json);
            // The space is kept for the bracket.
            self.run = Some(Run { name: name.into(), start: json.len(), count: 1 });
            json.push(" ");
        }
    }

    fn end(mut self, json: &mut Transcript) {
        let text = std::mem::take(&mut self.text);
        match &self.run {
            None if self.members == 0 => {
                json.replace(self.start..json.len(), "");
                json.push_string(text.trim());
            }
            Some(run) if self.members == 1 && run.count > 1 && text.is_empty() => {
                json.replace(self.start..run.start, &" ".repeat(run.start - self.start));
                json.push("]");
            }
            _ => {
                self.key("value", json);
                if text.is_empty() {
                    json.push("null")
                } else {
                    json.push_string(text.trim())
                }
                json.push("}");
            }
        }
    }
}
