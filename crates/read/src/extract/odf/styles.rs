//! The styles and the lists of an OpenDocument file.

use crate::error::ReadError;
use crate::extract::numbering::{Level, List, Lists};
use crate::extract::style::{Style, Styles, points, set_property, tone_of};
use crate::extract::writer::PageWriter;
use crate::extract::xml::Node;
use crate::page::Flaw;

/// The list that numbers the headings.
pub(super) const OUTLINE: &str = "";

#[derive(Default)]
pub(super) struct StyleReader {
    pub(super) styles: Styles,
    pub(super) lists: Lists,
    /// The style or the list that is open.
    name: String,
    style: Style,
}

impl StyleReader {
    pub(super) fn visit(&mut self, node: Node, writer: &mut PageWriter) -> Result<(), ReadError> {
        match node {
            Node::Open("outline-style", _) => self.name = OUTLINE.into(),
            Node::Open("style" | "list-style", attributes) => {
                self.name = attributes.get("name").unwrap_or_default().into();
                let parent = attributes.get("parent-style-name").map(String::from);
                self.style = Style { parent, ..Style::default() };
            }
            Node::Close("style") => {
                writer.keep(self.style.footprint() + self.name.len())?;
                self.styles
                    .0
                    .insert(std::mem::take(&mut self.name), std::mem::take(&mut self.style));
            }
            Node::Open("list-level-style-number" | "outline-level-style", attributes) => {
                let [format, prefix, suffix] = ["num-format", "num-prefix", "num-suffix"]
                    .map(|name| attributes.get(name).unwrap_or_default());
                let level = attributes.number("level").unwrap_or(1);
                if !format.is_empty() && (1..=9).contains(&level) {
                    writer
                        .keep(size_of::<List>() + self.name.len() + prefix.len() + suffix.len())?;
                    let (start, pattern) = (
                        attributes.number("start-value").unwrap_or(1),
                        format!("{prefix}%{level}{suffix}"),
                    );
                    self.lists.entry(self.name.clone()).or_default().levels[level as usize - 1] =
                        Level { start, pattern };
                }
            }
            Node::Open(element, attributes) if element.ends_with("-properties") => {
                let style = &mut self.style;
                for (name, value) in attributes.all() {
                    match (name, &*value) {
                        ("display", shown) => {
                            style.ink.is_hidden = Some(matches!(shown, "none" | "false"))
                        }
                        ("color", colour) if element == "text-properties" => {
                            style.ink.tone = tone_of(colour)
                        }
                        ("break-before", kind) => style.breaks_page = kind == "page",
                        // `rect(0cm, 0cm, 1.2cm, 0cm)`
                        ("clip", sides) => {
                            let mut lengths = sides.split(['(', ')', ',', ' ']).filter_map(points);
                            style.is_clipped = lengths.any(|length| length > 1.0);
                        }
                        ("diagonal-tl-br" | "diagonal-bl-tr", line) if line != "none" => {
                            style.look.flaw = Some(Flaw::Touched)
                        }
                        _ if element == "table-cell-properties" => {
                            set_property(&mut style.look, name, &value)
                        }
                        ("background-color", colour) => style.ink.ground = tone_of(colour),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
