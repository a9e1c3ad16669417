//! The text and the tables of a web page, as a browser would show them without its styles.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::flow::Flow;
use super::pages::{Extract, PageWriter};
use crate::error::ReadError;
use crate::lines::LineCounter;
use crate::quota::Quota;

/// Elements that stand on lines of their own.
const BLOCKS: [&str; 26] = [
    "article",
    "aside",
    "blockquote",
    "body",
    "caption",
    "center",
    "dd",
    "div",
    "dt",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "main",
    "ol",
    "p",
    "section",
];

/// Other elements that a page, or a piece of one, may open with.
const OPENERS: [&str; 17] = [
    "!doctype html",
    "title",
    "html",
    "head",
    "meta",
    "link",
    "style",
    "script",
    "table",
    "tbody",
    "pre",
    "ul",
    "img",
    "span",
    "b",
    "br",
    "font",
];

/// Elements whose text is not shown.
const UNSEEN: [&str; 5] = ["script", "style", "title", "template", "select"];

/// Elements whose spaces and line ends are shown.
const PREFORMATTED: [&str; 2] = ["pre", "textarea"];

/// Whether the first element of `text` is one of HTML.
pub(crate) fn detect(text: &str) -> bool {
    let mut rest = text[..text.floor_char_boundary(1 << 14)].trim_start();
    while let Some((_, after)) = [("<?", "?>"), ("<!--", "-->")]
        .iter()
        .find_map(|(start, end)| rest.strip_prefix(start)?.split_once(end))
    {
        rest = after.trim_start();
    }
    let Some(tag) = rest.strip_prefix('<') else { return false };
    BLOCKS.iter().chain(&OPENERS).any(|name| {
        tag.split_at_checked(name.len()).is_some_and(|(start, after)| {
            start.eq_ignore_ascii_case(name) && after.starts_with(['>', '/', ' ', '\t', '\r', '\n'])
        })
    })
}

pub(crate) fn read(text: &str, quota: &Quota) -> Result<Extract, ReadError> {
    let mut writer = PageWriter::new(text.len(), quota);
    let mut page = Html {
        flow: Flow::new(&mut writer),
        source: text,
        lines: LineCounter::new(text, 1),
        state: State::default(),
    };
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span<usize>| {
        page.visit(event, span).err()
    });
    emitter.naively_switch_states(true);
    if let Some(Ok(error)) = Tokenizer::new_with_emitter(text, emitter).next() {
        return Err(error);
    }
    page.flow.finish()?;
    Ok(writer.extract)
}

struct Html<'a, 'w, 'q> {
    flow: Flow<'w, 'q>,
    source: &'a str,
    lines: LineCounter<'a>,
    state: State,
}

#[derive(Default)]
struct State {
    /// The last start tag, and the last of its attributes.
    tag: String,
    attribute: String,
    /// The `value` of an `input`, unless its type is one that shows no cell.
    value: Option<String>,
    unseen: Option<&'static str>,
    preformatted: usize,
    /// Whether the open block has a `<br>`, so that it is set off from the next as a paragraph.
    has_breaks: bool,
}

impl Html<'_, '_, '_> {
    fn visit(&mut self, event: CallbackEvent, span: Span<usize>) -> Result<(), ReadError> {
        self.flow.writer.quota.budget.spend(1)?;
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::EndTag { name } => self.close(&text(name))?,
            _ if self.state.unseen.is_some() => {}
            CallbackEvent::OpenStartTag { name } => {
                self.flow.source_line = Some(self.lines.line_of_first_text(span.start));
                self.open(&text(name))?;
            }
            CallbackEvent::AttributeName { name } => self.state.attribute = text(name).into(),
            CallbackEvent::AttributeValue { value } => self.attribute(&text(value)),
            CallbackEvent::CloseStartTag { .. } => {
                self.state.unseen = UNSEEN.into_iter().find(|name| *name == self.state.tag);
                if let Some(value) = self.state.value.take().filter(|_| self.state.tag == "input") {
                    self.flow.text(&value)?;
                }
            }
            CallbackEvent::String { value } => self.text(&text(value), span.start)?,
            _ => {}
        }
        Ok(())
    }

    fn attribute(&mut self, value: &str) {
        match (self.state.tag.as_str(), self.state.attribute.as_str()) {
            ("td" | "th", "colspan") => self.flow.span(value.trim().parse().ok()),
            ("input", "value") => self.state.value = Some(value.into()),
            ("input", "type")
                if !["text", "number", "tel"]
                    .iter()
                    .any(|kind| value.eq_ignore_ascii_case(kind)) =>
            {
                self.state.tag.clear();
            }
            _ => {}
        }
    }

    fn open(&mut self, name: &str) -> Result<(), ReadError> {
        self.state.tag.replace_range(.., name);
        match name {
            "table" => self.flow.open_table(),
            "tr" => self.flow.open_row(),
            "td" | "th" => self.flow.open_cell(),
            "br" => {
                self.state.has_breaks = true;
                self.flow.end_line()
            }
            _ if PREFORMATTED.contains(&name) => {
                self.state.preformatted += 1;
                self.end_block()
            }
            _ if BLOCKS.contains(&name) => self.end_block(),
            _ => Ok(()),
        }
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        match name {
            _ if self.state.unseen.is_some() => {
                _ = self.state.unseen.take_if(|unseen| *unseen == name)
            }
            "table" => self.flow.close_table()?,
            _ if PREFORMATTED.contains(&name) => {
                self.state.preformatted = self.state.preformatted.saturating_sub(1);
                self.state.has_breaks = true;
                self.end_block()?;
            }
            _ if BLOCKS.contains(&name) => self.end_block()?,
            _ => {}
        }
        Ok(())
    }

    fn end_block(&mut self) -> Result<(), ReadError> {
        self.flow.end_text()?;
        if std::mem::take(&mut self.state.has_breaks) { self.flow.end_line() } else { Ok(()) }
    }

    fn text(&mut self, text: &str, start: usize) -> Result<(), ReadError> {
        let source = self.source.as_bytes().get(start..).unwrap_or_default();
        let first = self.lines.line_of_first_text(start);
        if self.state.preformatted > 0 {
            // The counter has passed the line ends that the text opens with.
            let passed = text.bytes().take_while(|&byte| byte == b'\n').count() as u32;
            for (index, line) in text.split('\n').enumerate() {
                if index > 0 {
                    self.flow.end_line()?;
                }
                self.flow.source_line =
                    Some(first.saturating_sub(passed).saturating_add(index as u32));
                self.flow.text(line)?;
            }
            return Ok(());
        }
        let indent =
            source.iter().take(text.len()).take_while(|byte| byte.is_ascii_whitespace()).count();
        self.flow.source_line = Some(self.lines.line_of_first_text(start + indent));
        for (index, word) in text.split(|found: char| found.is_ascii_whitespace()).enumerate() {
            let paragraph = self.flow.paragraph();
            if index > 0 && !paragraph.is_empty() && !paragraph.ends_with(' ') {
                self.flow.text(" ")?;
            }
            if !word.is_empty() {
                self.flow.text(word)?;
            }
        }
        Ok(())
    }
}
