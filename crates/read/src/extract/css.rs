//! The elements of a web page that are open, and what its style sheets make of each.

use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::style::{Ink, points, set_property, tone_of};
use crate::page::Look;

/// The most rules that are tried on each element.
const MAX_RULES: usize = 512;

/// How the names of the properties start that change what is read.
const PROPERTIES: [&str; 7] =
    ["display", "visibility", "opacity", "color", "background", "border", "font-size"];

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) ink: Ink,
    pub(super) look: Look,
    /// Whether it takes no room, as with `display: none`.
    pub(super) is_gone: bool,
}

impl Element {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    fn declare(&mut self, Declaration { name, value, .. }: Declaration) {
        match name {
            "display" => self.is_gone = value == "none",
            "visibility" => self.ink.is_hidden = Some(value != "visible"),
            "opacity" | "font-size" if points(value) == Some(0.0) => {
                self.ink.is_hidden = Some(true)
            }
            "color" if value == "transparent" => self.ink.is_hidden = Some(true),
            "color" => self.ink.tone = tone_of(value),
            _ => set_property(&mut self.look, name, value),
        }
    }
}

pub(super) struct Css<'a>(StyleSheet<'a>);

impl<'a> Css<'a> {
    pub(super) fn of(page: &'a str) -> Self {
        let mut sheet = StyleSheet::new();
        let sheets = page.split("<style").skip(1).take(64).filter_map(|rest| rest.split_once('>'));
        for (text, _) in sheets
            .filter_map(|(_, rest)| rest[..rest.floor_char_boundary(1 << 18)].split_once("</"))
        {
            sheet.parse_more(text);
            let matters =
                |own: &Declaration| PROPERTIES.iter().any(|start| own.name.starts_with(start));
            sheet.rules.retain(|rule| rule.declarations.iter().any(matters));
            sheet.rules.truncate(MAX_RULES);
        }
        Self(sheet)
    }

    pub(super) fn len(&self) -> usize {
        self.0.rules.len()
    }

    /// Styles the last of the `open` elements.
    pub(super) fn style(&self, open: &mut [Element]) {
        let matching: Vec<_> =
            self.0.rules.iter().filter(|rule| rule.selector.matches(&Path(open))).collect();
        let Some((element, outer)) = open.split_last_mut() else { return };
        element.is_gone = element.get("hidden").is_some() || element.name == "del";
        element.look.ground = element.get("bgcolor").and_then(tone_of);
        element.ink.tone = element.get("color").and_then(tone_of);
        matching.iter().flat_map(|rule| &rule.declarations).for_each(|own| element.declare(*own));
        let inline = element.get("style").unwrap_or_default().to_ascii_lowercase();
        DeclarationTokenizer::from(&*inline).for_each(|own| element.declare(own));
        element.ink.ground = element.look.ground;
        if let Some(parent) = outer.last() {
            element.ink = element.ink.within(parent.ink);
            element.is_gone |= parent.is_gone;
            // A row draws its own borders above and below each of its cells.
            for side in [0, 2].into_iter().filter(|_| parent.name == "tr") {
                element.look.walls[side] = element.look.walls[side].max(parent.look.walls[side]);
            }
        }
        if element.is_gone {
            element.ink.is_hidden = Some(true);
        }
    }
}

/// An element, behind the nearest of those round it.
struct Path<'e>(&'e [Element]);

impl simplecss::Element for Path<'_> {
    fn parent_element(&self) -> Option<Self> {
        // A selector with many spaces takes time for each way to choose among the ancestors.
        let parents = self.0.split_last()?.1;
        Some(Self(&parents[parents.len().saturating_sub(8)..])).filter(|_| !parents.is_empty())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.last().is_some_and(|element| element.name.eq_ignore_ascii_case(name))
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0
            .last()
            .and_then(|element| element.get(name))
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, _: PseudoClass) -> bool {
        false
    }
}
