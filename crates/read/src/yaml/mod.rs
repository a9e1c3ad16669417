//! YAML, which is written out as JSON and read as that.

mod detect;
mod source;

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::assemble::Assembler;
use crate::messages::YamlFault;

pub(super) use self::detect::{detect, is_flow};
use super::ReadErrorKind::{Syntax, TooLarge};
use super::json::{self, Transcript};
use super::{Halt, Pass, ReadErrorKind};

const MAX_DEPTH: usize = 64;

const MAX_ANCHORS: usize = 10_000;

/// The most characters that the parser may read for one event. It keeps a token for each few of
/// them while it cannot tell whether a list in brackets is a key.
const MAX_LOOKAHEAD: usize = 1 << 17;

pub(super) fn read(text: &str, assembler: &mut Assembler) -> Result<(), Halt> {
    let pass = &assembler.pass.clone();
    let lookahead = Cell::new(0);
    let chars =
        source::chars(text).take_while(|_| lookahead.replace(lookahead.get() + 1) < MAX_LOOKAHEAD);
    let mut writer = Writer {
        transcript: Transcript::new("YAML", text),
        open: Vec::new(),
        anchors: HashMap::new(),
        line: 1,
    };
    for event in Parser::new_from_iter(chars) {
        if lookahead.replace(0) > MAX_LOOKAHEAD {
            let fault = YamlFault::LongItem { limit: MAX_LOOKAHEAD };
            return Err(writer.refuse(TooLarge, fault));
        }
        let (event, span) = event.map_err(|error| {
            writer.line = error.marker().line();
            let column = error.marker().col() + 1;
            writer.refuse(Syntax, YamlFault::Broken { column, detail: error.info().into() })
        })?;
        writer.line = span.start.line();
        writer.event(event, pass)?;
    }
    json::read_transcript(&writer.transcript, assembler)
}

struct Writer {
    transcript: Transcript,
    open: Vec<Collection>,
    /// Where the value of each anchor stands in the transcript.
    anchors: HashMap<usize, Range<usize>>,
    line: usize,
}

/// A sequence or a mapping that has begun.
struct Collection {
    is_mapping: bool,
    /// Its elements so far, or its keys and values.
    count: usize,
    start: usize,
    anchor: usize,
}

impl Writer {
    fn event(&mut self, event: Event, pass: &Pass) -> Result<(), Halt> {
        let is_key = self.open.last().is_some_and(|open| open.is_mapping && open.count % 2 == 0);
        match event {
            // An empty document, as after a last `---`.
            Event::Scalar(text, ScalarStyle::Plain, ..)
                if self.open.is_empty() && is_null(&text) =>
            {
                Ok(())
            }
            Event::Scalar(text, style, anchor, _) => {
                let start = self.begin_value(text.len(), pass)?;
                match literal(&text).filter(|_| style == ScalarStyle::Plain && !is_key) {
                    Some(literal) => self.transcript.push(literal),
                    None => self.transcript.push_string(&text),
                }
                self.end_value(anchor, start)
            }
            Event::Alias(_) | Event::SequenceStart(..) | Event::MappingStart(..) if is_key => {
                Err(self.refuse(Syntax, YamlFault::ComplexKey))
            }
            Event::Alias(anchor) => {
                let range = self.anchors.get(&anchor).cloned();
                let range = range.ok_or_else(|| self.refuse(Syntax, YamlFault::CircularAlias))?;
                self.begin_value(range.len(), pass)?;
                self.transcript.repeat(range);
                Ok(())
            }
            Event::SequenceStart(anchor, _) => self.begin_collection(false, anchor, pass),
            Event::MappingStart(anchor, _) => self.begin_collection(true, anchor, pass),
            Event::SequenceEnd | Event::MappingEnd => self.open.pop().map_or(Ok(()), |closed| {
                self.transcript.push(if closed.is_mapping { "}" } else { "]" });
                self.end_value(closed.anchor, closed.start)
            }),
            _ => Ok(()),
        }
    }

    /// Writes what comes before a value of about `length` bytes, and gives its start.
    fn begin_value(&mut self, length: usize, pass: &Pass) -> Result<usize, Halt> {
        self.transcript.push(match self.open.last() {
            None | Some(Collection { count: 0, .. }) => " ",
            Some(Collection { is_mapping: true, count, .. }) if count % 2 == 1 => ":",
            Some(_) => ",",
        });
        if let Some(open) = self.open.last_mut() {
            open.count += 1;
        }
        self.transcript.move_to_line(self.line);
        self.transcript.reserve(length, pass)?;
        Ok(self.transcript.len())
    }

    fn begin_collection(
        &mut self,
        is_mapping: bool,
        anchor: usize,
        pass: &Pass,
    ) -> Result<(), Halt> {
        if self.open.len() == MAX_DEPTH {
            return Err(self.refuse(Syntax, YamlFault::TooDeep { limit: MAX_DEPTH }));
        }
        let start = self.begin_value(1, pass)?;
        self.transcript.push(if is_mapping { "{" } else { "[" });
        self.open.push(Collection { is_mapping, count: 0, start, anchor });
        Ok(())
    }

    /// Remembers the value that began at `start`, unless `anchor` is 0 for none.
    fn end_value(&mut self, anchor: usize, start: usize) -> Result<(), Halt> {
        if anchor > MAX_ANCHORS {
            return Err(self.refuse(TooLarge, YamlFault::TooManyAnchors { limit: MAX_ANCHORS }));
        }
        if anchor > 0 {
            self.anchors.insert(anchor, start..self.transcript.len());
        }
        Ok(())
    }

    fn refuse(&self, kind: ReadErrorKind, fault: YamlFault) -> Halt {
        Halt::refuse_at(kind, self.line as u32, fault)
    }
}

fn is_null(plain: &str) -> bool {
    matches!(plain, "" | "~" | "null" | "Null" | "NULL")
}

/// The JSON of an unquoted scalar that is no string. Only a cell is a number: `800000600` is a row.
fn literal(plain: &str) -> Option<&str> {
    match plain.as_bytes() {
        _ if is_null(plain) => Some("null"),
        b"true" | b"True" | b"TRUE" => Some("true"),
        b"false" | b"False" | b"FALSE" => Some("false"),
        [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'.', b'0'] | b"-1" => {
            Some(plain)
        }
        _ => None,
    }
}
