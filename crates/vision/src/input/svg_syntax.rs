//! Finds the damage in an SVG that is well-formed XML. Its parser would draw a path up to the fault,
//! and drop an attribute, a reference or an embedded picture that it cannot follow.

use givens_core::printed::Damage;
use rustc_hash::FxHashSet;
use svgtypes::{LengthListParser, NumberListParser, PathParser, TransformListParser};
use usvg::roxmltree::{Document, Node};
use usvg::{Options, Tree};

const SVG: &str = "http://www.w3.org/2000/svg";

pub(super) fn check(document: &Document, options: &Options) -> Result<(), Damage> {
    let ids: FxHashSet<&str> =
        document.descendants().filter_map(|node| node.attribute("id")).collect();
    let is_own = |node: &Node| {
        node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG)
    };
    let damage = |name: &str, at| Damage::SvgAttribute {
        name: name.into(),
        line: document.text_pos_at(at).row,
    };
    for node in document.descendants() {
        let element = node.tag_name().name();
        match is_own(&node) {
            true => {}
            false if element == "svg" => return Err(damage("xmlns", node.range().start)),
            false => continue,
        }
        if element == "foreignObject" && loses_text(node) {
            return Err(Damage::SvgHtml { line: document.text_pos_at(node.range().start).row });
        }
        let has_data = node.has_attribute("d");
        let is_sound = |name: &str, value: &str| match (element, name) {
            ("path", "d") => value == "none" || PathParser::from(value).all(|part| part.is_ok()),
            // The data of a path is there, but the name of its element or its attribute is misspelt.
            (_, "d") => element.ends_with("glyph"),
            ("path", _) if !has_data && PathParser::from(value).flatten().nth(1).is_some() => false,
            ("polygon" | "polyline", "points") => {
                NumberListParser::from(value).all(|at| at.is_ok())
            }
            ("use", "href") => value.strip_prefix('#').is_some_and(|id| ids.contains(id)),
            ("image", "href") => !is_embedded(value) || is_drawn(value, options),
            ("rect" | "line" | "text" | "tspan" | "use", "x" | "y" | "x1" | "y1" | "x2" | "y2")
            | ("rect", "width" | "height") => LengthListParser::from(value).all(|at| at.is_ok()),
            (_, "transform") => {
                value == "none" || TransformListParser::from(value).all(|step| step.is_ok())
            }
            _ => true,
        };
        if let Some(broken) = node.attributes().find(|own| !is_sound(own.name(), own.value())) {
            return Err(damage(broken.name(), broken.range().start));
        }
    }
    Ok(())
}

/// Whether a `foreignObject`, which the parser skips, has text that nothing else gives. Diagram editors
/// write both: `<switch><foreignObject>…7…</foreignObject><text>7</text></switch>`.
fn loses_text(object: Node) -> bool {
    let is_in_switch = object.parent().is_some_and(|parent| parent.has_tag_name("switch"));
    let has_words =
        |node: Node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty());
    object.descendants().any(has_words)
        && !(is_in_switch && object.next_sibling_element().is_some())
}

fn is_embedded(href: &str) -> bool {
    href.trim_start().get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Whether the parser draws an embedded picture. It reports no error, so it is given that one alone.
fn is_drawn(href: &str, options: &Options) -> bool {
    let href = href.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let alone = format!(r#"<svg xmlns="{SVG}" width="1" height="1"><image href="{href}"/></svg>"#);
    Tree::from_str(&alone, options).is_ok_and(|tree| tree.root().has_children())
}
