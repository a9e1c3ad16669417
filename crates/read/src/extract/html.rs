//! The text and the tables of a web page, with its pictures, as a browser would show them.

use givens_core::title;
use givens_core::vocabulary::{Column, terms};
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::css::{Css, Element};
use super::flow::Flow;
use super::pictures;
use super::pictures::Frame;
use super::style::points;
use super::writer::{Extract, PageWriter};
use crate::error::ReadError;
use crate::likeness::is_like_grid;
use crate::lines::LineCounter;
use crate::object::Object;
use crate::options::ReadOptions;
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
const UNSEEN: [&str; 6] = ["script", "style", "title", "template", "datalist", "svg"];

/// Elements that have no end tag.
const VOID: [&str; 11] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"];

/// Elements inside more than these take the style of the last.
const MAX_DEPTH: usize = 256;

/// A shorter drawing is an icon.
const LEAST_SVG_BYTES: usize = 600;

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

/// Whether `word` is no ending of the number before its tag. Only a style sheet parts the two in
/// `<span>No. 3</span><span>Medium</span>`.
fn opens_label(word: &str) -> bool {
    let mut letters = word.chars();
    let is_capitalised = letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase);
    is_capitalised || word.starts_with(char::is_alphabetic) && title::lone_level(word).is_some()
}

pub(crate) fn read(text: &str, options: &ReadOptions, quota: &Quota) -> Result<Extract, ReadError> {
    let mut writer = PageWriter::new(text.len(), quota);
    let mut page = Html {
        flow: Flow::new(&mut writer),
        options,
        source: text,
        lines: LineCounter::new(text, 1),
        css: Css::of(text),
        open: Vec::new(),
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
    options: &'a ReadOptions,
    source: &'a str,
    lines: LineCounter<'a>,
    css: Css<'a>,
    open: Vec<Element>,
    state: State,
}

#[derive(Default)]
struct State {
    /// The last start tag, and where it starts.
    tag: Element,
    tag_start: usize,
    unseen: Option<&'static str>,
    /// The text of the option that the open `select` shows, and whether the open option is that one.
    choice: Option<String>,
    is_chosen: bool,
    options: usize,
    preformatted: usize,
    /// Whether the open block has a `<br>`, so that it is set off from the next as a paragraph.
    has_breaks: bool,
}

impl Html<'_, '_, '_> {
    fn visit(&mut self, event: CallbackEvent, span: Span<usize>) -> Result<(), ReadError> {
        self.flow.writer.quota.budget.spend(1)?;
        let (text, state) = (String::from_utf8_lossy, &mut self.state);
        match event {
            CallbackEvent::EndTag { name } => self.close(&text(name), span.end)?,
            _ if state.unseen.is_some() => {}
            CallbackEvent::OpenStartTag { name } => {
                self.flow.source_line = Some(self.lines.line_of_first_text(span.start));
                (state.tag, state.tag_start) =
                    (Element { name: text(name).into(), ..Element::default() }, span.start);
            }
            CallbackEvent::AttributeName { name } => {
                state.tag.attributes.truncate(32);
                state.tag.attributes.push((text(name).into(), String::new()));
            }
            CallbackEvent::AttributeValue { value } => {
                state
                    .tag
                    .attributes
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.1 = text(value).into());
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let element = std::mem::take(&mut state.tag);
                let is_empty_svg = self_closing && element.name == "svg";
                state.unseen =
                    UNSEEN.into_iter().find(|name| *name == element.name && !is_empty_svg);
                if state.unseen.is_none() {
                    self.open(element)?;
                }
            }
            CallbackEvent::String { value } => match &mut state.choice {
                Some(choice) if state.is_chosen && choice.len() < 200 => {
                    choice.push_str(text(value).trim())
                }
                Some(_) => {}
                None => self.text(&text(value), span.start)?,
            },
            _ => {}
        }
        Ok(())
    }

    /// Closes the innermost open element with one of these names, unless it is outside the open table.
    fn pop(&mut self, names: &[&str]) {
        let is_end = |element: &Element| names.contains(&&*element.name) || element.name == "table";
        let found =
            self.open.iter().rposition(is_end).filter(|&at| names.contains(&&*self.open[at].name));
        self.open.truncate(found.unwrap_or(usize::MAX));
        self.flow.ink = self.open.last().map(|element| element.ink).unwrap_or_default();
    }

    fn open(&mut self, element: Element) -> Result<(), ReadError> {
        // These end where the next of their kind starts.
        match &*element.name {
            "td" | "th" => self.pop(&["td", "th"]),
            name @ ("tr" | "p" | "option") => self.pop(&[name]),
            "li" if self.open.last().is_some_and(|last| last.name == "li") => self.pop(&["li"]),
            _ => {}
        }
        self.flow.writer.quota.budget.spend(self.css.len() as u32 / 8)?;
        self.open.push(element);
        self.css.style(&mut self.open);
        let Some(element) = self.open.pop() else { return Ok(()) };
        self.flow.ink = element.ink;
        if !element.is_gone || element.name == "img" {
            self.show(&element)?;
        }
        if !VOID.contains(&&*element.name) && self.open.len() < MAX_DEPTH {
            self.open.push(element);
        }
        self.pop(&[]);
        Ok(())
    }

    fn show(&mut self, element: &Element) -> Result<(), ReadError> {
        let number = |name| element.get(name).and_then(|count| count.trim().parse().ok());
        let is_field =
            |kind: &str| ["text", "number", "tel"].iter().any(|own| kind.eq_ignore_ascii_case(own));
        match &*element.name {
            "table" => self.flow.open_table()?,
            "tr" => self.flow.open_row()?,
            "td" | "th" => {
                self.flow.open_cell()?;
                self.flow.look(|look| *look = element.look);
                self.flow.span(number("colspan"), number("rowspan"));
            }
            "input" if element.get("type").is_none_or(is_field) => {
                self.flow.text(element.get("value").unwrap_or_default())?;
            }
            "select" => (self.state.choice, self.state.options) = (Some(String::new()), 0),
            "option" => {
                self.state.is_chosen = self.state.options == 0 || element.get("selected").is_some();
                self.state.options += 1;
                self.state
                    .choice
                    .iter_mut()
                    .filter(|_| self.state.is_chosen)
                    .for_each(String::clear);
            }
            "img" | "canvas" | "object" | "embed" | "iframe" => {
                let object = self.picture(element)?;
                self.flow.object(object, false)?;
            }
            "br" => {
                self.state.has_breaks = true;
                self.flow.end_line()?;
            }
            name if PREFORMATTED.contains(&name) => {
                self.state.preformatted += 1;
                self.end_block()?;
            }
            "figure" => {
                self.end_block()?;
                self.flow.set_figure(true)?;
            }
            "figcaption" => {
                self.end_block()?;
                self.flow.is_caption = true;
            }
            name if BLOCKS.contains(&name) => self.end_block()?,
            // A script draws the page's own elements: `<sudoku-board givens="…">`.
            name if name.contains('-') => {
                for (_, value) in element.attributes.iter().filter(|(_, value)| is_like_grid(value))
                {
                    self.flow.end_text()?;
                    self.flow.text(value)?;
                    self.flow.end_text()?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A picture that the page only links to counts as a puzzle if its size or its name suggests one.
    fn picture(&self, element: &Element) -> Result<Object, ReadError> {
        let length = |name| element.get(name).and_then(points);
        let frame = Frame {
            size: length("width").zip(length("height")).map(Into::into),
            ..Frame::default()
        };
        let source = element.get("src").or(element.get("data")).unwrap_or_default();
        if let Some((bytes, _)) =
            data_url::DataUrl::process(source).ok().and_then(|url| url.decode_to_vec().ok())
        {
            let is_tiny = bytes.len() < 200;
            return Ok(match pictures::of_bytes(&bytes, self.options, self.flow.writer.quota)? {
                Object::Unread if is_tiny => Object::Ornament,
                object => pictures::framed(object, frame),
            });
        }
        let file = source.rsplit('/').next().unwrap_or_default();
        let names = [Some(file), element.get("alt"), element.get("id")].into_iter().flatten();
        let is_named =
            names.clone().flat_map(terms).any(|term| term.column() == Some(Column::Grid))
                && !names.flat_map(terms).any(|term| term.text.eq_ignore_ascii_case("logo"));
        let is_square =
            frame.size.is_some_and(|[width, height]| (width / height - 1.0).abs() < 0.1);
        Ok(if (is_named || is_square) && frame.has_room_for_grid() {
            Object::Unread
        } else {
            Object::Ornament
        })
    }

    fn svg(&mut self, end: usize) -> Result<(), ReadError> {
        let svg = self.source.get(self.state.tag_start..end).unwrap_or_default();
        let Some(rest) = svg.get("<svg".len()..).filter(|_| svg.len() >= LEAST_SVG_BYTES) else {
            self.flow.touch();
            return Ok(());
        };
        let has_namespace = rest.split('>').next().is_some_and(|tag| tag.contains("xmlns="));
        let svg = [
            "<svg",
            if has_namespace { "" } else { " xmlns=\"http://www.w3.org/2000/svg\"" },
            rest,
        ]
        .concat();
        let object = pictures::of_bytes(svg.as_bytes(), self.options, self.flow.writer.quota)?;
        self.flow.object(object, false)
    }

    fn close(&mut self, name: &str, end: usize) -> Result<(), ReadError> {
        if self.state.unseen.is_some() {
            let ended = self.state.unseen.take_if(|unseen| *unseen == name);
            return if ended == Some("svg") { self.svg(end) } else { Ok(()) };
        }
        let is_gone =
            self.open.iter().rfind(|element| element.name == name).is_some_and(|own| own.is_gone);
        match name {
            _ if is_gone => {}
            "table" => self.flow.close_table()?,
            "select" => {
                self.state.choice.take().map_or(Ok(()), |choice| self.flow.text(&choice))?
            }
            _ if PREFORMATTED.contains(&name) => {
                self.state.preformatted = self.state.preformatted.saturating_sub(1);
                self.state.has_breaks = true;
                self.end_block()?;
            }
            "figure" | "figcaption" => {
                self.end_block()?;
                self.flow.set_figure(false)?;
            }
            _ if BLOCKS.contains(&name) => self.end_block()?,
            _ => {}
        }
        self.pop(&[name]);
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
            let is_apart = index > 0 || paragraph.ends_with(char::is_numeric) && opens_label(word);
            if is_apart && !paragraph.is_empty() && !paragraph.ends_with(' ') {
                self.flow.text(" ")?;
            }
            if !word.is_empty() {
                self.flow.text(word)?;
            }
        }
        Ok(())
    }
}
