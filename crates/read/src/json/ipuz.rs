//! What an ipuz file says beside its grid: its kind, its digits, its blank and its boxes.

use std::borrow::Cow;

use givens_core::error::{CaseError, ErrorCode};
use givens_core::message::Message;
use quick_xml::escape::{resolve_predefined_entity, unescape_with};

use super::grid::Notation;
use super::member::{Member, get};
use super::raw::{Kind, Raw};
use crate::ReadOptions;
use crate::draft::{excerpt, unreadable};
use crate::messages::JsonFault;
use crate::variant::ipuz::KINDS;

const CLASSIC_KINDS: [&str; 3] = ["sudoku", "sudoku/wordoku", "sudoku/latinsquare"];

/// The tags that may style a title.
const TAGS: [&str; 13] =
    ["a", "b", "big", "br", "em", "i", "img", "s", "small", "strong", "sub", "sup", "u"];

/// The members that `to=ipuz` writes, in its order. Its titles are plain text.
const OWN_LAYOUT: [&str; 7] =
    ["version", "kind", "title", "charset", "boxes", "puzzle", "solution"];

/// An object with a `kind`.
#[derive(Clone, Copy)]
pub(super) struct Ipuz<'m, 'a> {
    members: &'m [Member<'a>],
    kinds: Raw<'a>,
}

impl<'m, 'a> Ipuz<'m, 'a> {
    pub(super) fn of(members: &'m [Member<'a>]) -> Option<Self> {
        get(members, "kind").map(|kinds| Self { members, kinds })
    }

    /// Whether it cites the specification. Other files have a `kind` too.
    pub(super) fn is_declared(self) -> bool {
        let version = get(self.members, "version");
        version.into_iter().chain([self.kinds]).any(|value| value.json().contains("ipuz.org"))
    }

    /// Refuses a kind that is not covered. One that an author has defined may have any rules.
    pub(super) fn check_kind(self) -> Result<(), CaseError> {
        if !self.is_declared() {
            return Ok(());
        }
        for uri in self.kinds.elements().chain([self.kinds]).filter_map(Raw::text) {
            let kind = uri.split_once("ipuz.org/").map(|(_, kind)| kind);
            let name = kind.and_then(|kind| kind.split('#').next());
            let is_known = |name: &str| {
                CLASSIC_KINDS.contains(&name)
                    || name.strip_prefix("sudoku/").is_some_and(|name| KINDS.contains(&name))
            };
            if !name.is_some_and(|name| is_known(name.trim_end_matches('/'))) {
                let kind = excerpt(kind.or(uri.rsplit('/').next()).unwrap_or(&uri));
                let message = JsonFault::IpuzKind { kind };
                return Err(CaseError::new(ErrorCode::Unsupported, message));
            }
        }
        Ok(())
    }

    /// Whether anything in it may be a rule of a variant.
    pub(super) fn may_have_rules(self, puzzle: Raw) -> bool {
        let has = |name| get(self.members, name).is_some_and(Raw::is_set);
        ["zones", "cages", "styles"].into_iter().any(has)
            || KINDS.iter().any(|kind| self.kinds.json().contains(kind))
            || puzzle.json().contains("\"style\"")
    }

    pub(super) fn is_latin_square(self) -> bool {
        get(self.members, "boxes").is_some_and(|boxes| boxes.json() == "false")
            || self.kinds.kind() == Kind::List && self.kinds.json().contains("latinsquare")
    }

    /// How its cells are written, and the options with its `charset` for the digits.
    pub(super) fn notation<'o>(
        self,
        options: &'o ReadOptions,
    ) -> Result<(Notation<'a>, Cow<'o, ReadOptions>), CaseError> {
        let charset = get(self.members, "charset").and_then(Raw::text);
        let charset = charset.filter(|_| options.symbols.is_none());
        let has_numerals = |charset: &Cow<str>| charset.contains(|c: char| c.is_ascii_digit());
        let notation = Notation {
            is_overlap: false,
            takes_every_value: false,
            has_known_rules: false,
            is_ipuz: self.is_declared(),
            empty: get(self.members, "empty").filter(|empty| !empty.is_container()),
            numbers_are_symbols: charset.as_ref().is_some_and(has_numerals),
        };
        let Some(charset) = charset else { return Ok((notation, Cow::Borrowed(options))) };
        let symbols = charset.parse().map_err(|fault| {
            unreadable(JsonFault::InMember { name: "charset", cause: Message::from(fault) })
        })?;
        Ok((notation, Cow::Owned(ReadOptions { symbols: Some(symbols), ..options.clone() })))
    }

    /// A title as plain text. The specification has it in HTML: `Tom &amp; Jerry <i>No. 1</i>`.
    pub(super) fn plain_title(self, title: Cow<'a, str>) -> Cow<'a, str> {
        let keys = self.members.iter().map(|member| member.key).filter(|key| !key.is("difficulty"));
        let is_own = (6..=7).contains(&keys.clone().count())
            && keys.zip(OWN_LAYOUT).all(|(key, name)| key.is(name));
        if is_own || !self.is_declared() {
            return title;
        }
        let mut pieces = title.split('<');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let name = piece.trim_start_matches('/').split([' ', '/', '>']).next();
            let tag =
                TAGS.iter().find(|tag| name.is_some_and(|name| name.eq_ignore_ascii_case(tag)));
            text.extend(match tag.zip(piece.split_once('>')) {
                Some((&"br", (_, after))) => [" ", after],
                Some((_, (_, after))) => ["", after],
                None => ["<", piece],
            });
        }
        let entity =
            |name: &str| resolve_predefined_entity(name).or((name == "nbsp").then_some(" "));
        unescape_with(&text, entity).unwrap_or(Cow::Borrowed(&text)).into_owned().into()
    }
}
