//! Walking through the XML of a workbook or a document, under the limits on size and depth.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::writer::{broken, damaged, too_large};
use crate::error::ReadError;
use crate::limited_reader::ItemLimit;
use crate::messages::{Breakage, Broken, Excess};
use crate::quota::Quota;

const MAX_DEPTH: usize = 64;

/// Elements are named without their prefix.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// What to do with the contents of an element that has just opened.
#[derive(PartialEq, Eq)]
pub(super) enum Next {
    Enter,
    /// Also passes over its `Close`.
    Skip,
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl<'a> Attributes<'a> {
    pub(super) fn get(self, name: &str) -> Option<Cow<'a, str>> {
        // The check for repeated names takes quadratic time.
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    /// Each name with its value.
    pub(super) fn all(self) -> Vec<(&'a str, Cow<'a, str>)> {
        let mut attributes = self.0.attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok);
        attributes
            .map(|attribute| (attribute.key.local_name().into_inner(), attribute.value))
            .collect()
    }

    pub(super) fn number(self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }
}

pub(super) fn walk(
    xml: impl Read,
    quota: &Quota,
    mut visit: impl FnMut(Node) -> Result<Next, ReadError>,
) -> Result<(), ReadError> {
    let limit = ItemLimit::default();
    let mut reader = Reader::from_reader(BufReader::new(limit.around(xml)));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth, mut skipped) = (Vec::new(), 0, None);
    loop {
        let start = reader.buffer_position();
        buffer.clear();
        limit.next_item();
        let event =
            reader.read_event_into(&mut buffer).map_err(|error| match limit.is_exceeded() {
                true => too_large(Excess::Item),
                false => damaged(Broken::InnerXml, error),
            })?;
        let bytes = reader.buffer_position() - start;
        quota.unpack_markup(bytes)?;
        quota.budget.spend(1 + (bytes / 512) as u32)?;
        match event {
            Event::Start(element) => {
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(broken(Broken::InnerXml, Breakage::TooDeep { limit: MAX_DEPTH }));
                }
                let open = || Node::Open(element.local_name().into_inner(), Attributes(&element));
                if skipped.is_none() && visit(open())? == Next::Skip {
                    skipped = Some(depth);
                }
            }
            Event::End(element) => {
                if skipped.is_none() {
                    visit(Node::Close(element.local_name().into_inner()))?;
                }
                skipped = skipped.filter(|&skipped| skipped < depth);
                depth -= 1;
            }
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => {
                return Err(broken(Broken::InnerXml, Breakage::Unclosed));
            }
            _ if skipped.is_some() => {}
            Event::Text(text) => _ = visit(Node::Text(&text))?,
            Event::CData(text) => _ = visit(Node::Text(&text))?,
            Event::GeneralRef(name) => {
                let mut utf8 = [0; 4];
                let character = name.resolve_char_ref().ok().flatten();
                let character = character.map(|found| &*found.encode_utf8(&mut utf8));
                visit(Node::Text(character.or(resolve_xml_entity(&name)).unwrap_or("\u{fffd}")))?;
            }
            _ => {}
        }
    }
}
