//! What fills the holes of a message, beside plain values and other messages.
//!
//! The editor's page has fields where a program has options. So for the page an option is written as a
//! placeholder, such as `⟦size=16⟧`, which `web/messages.js` replaces with the label of its field.

use std::fmt::{self, Formatter};

use super::words::{Voice, Words};

/// A few words in English and in Spanish.
#[derive(Clone, Copy, PartialEq)]
pub struct Phrase(pub &'static str, pub &'static str);

impl Words for Phrase {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        f.write_str(voice.language.pick(self.0, self.1))
    }
}

/// A number of things, with their singular and plural in English and in Spanish: `1 row`, `8 rows`.
#[derive(Clone, Copy, PartialEq)]
pub struct Count(pub usize, pub [&'static str; 2], pub [&'static str; 2]);

impl Words for Count {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0, voice.language.pick(self.1, self.2)[usize::from(self.0 != 1)])
    }
}

/// `a, b, c`.
#[derive(Clone, PartialEq)]
pub struct Commas<T>(pub Vec<T>);

/// `a, b and c`.
#[derive(Clone, PartialEq)]
pub struct And<T>(pub(crate) Vec<T>);

/// `a; b; c`.
#[derive(Clone, PartialEq)]
pub struct Clauses<T>(pub Vec<T>);

fn join(
    items: &[impl Words],
    [between, last]: [&str; 2],
    voice: Voice,
    f: &mut Formatter,
) -> fmt::Result {
    items.iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            f.write_str(if index + 1 == items.len() { last } else { between })?;
        }
        item.say(voice, f)
    })
}

impl<T: Words> Words for Commas<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        join(&self.0, [", ", ", "], voice, f)
    }
}

impl<T: Words> Words for And<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        join(&self.0, [", ", voice.language.pick(" and ", " y ")], voice, f)
    }
}

impl<T: Words> Words for Clauses<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        join(&self.0, ["; ", "; "], voice, f)
    }
}

/// A character that may be invisible: `'★' (U+2605)`.
#[derive(Clone, Copy, PartialEq)]
pub struct CodePoint(pub char);

impl Words for CodePoint {
    fn say(&self, _: Voice, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:?} (U+{:04X})", self.0, u32::from(self.0))
    }
}

/// `case 3`. The page lists its cases as puzzles.
pub struct CaseNumber(pub usize);

impl Words for CaseNumber {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let noun =
            if voice.is_for_page { Phrase("puzzle", "sudoku") } else { Phrase("case", "caso") };
        write!(f, "{} {}", noun.said(voice), self.0)
    }
}

/// The name of an option: `max_clues`.
pub struct OptionName(pub &'static str);

impl Words for OptionName {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        if voice.is_for_page { write!(f, "⟦{}⟧", self.0) } else { f.write_str(self.0) }
    }
}

/// An option with a value, which may be empty: `size=16`, `symbols=`.
pub struct Setting<T>(pub &'static str, pub T);

impl<T: Words> Words for Setting<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let (name, value) = (self.0, self.1.said(voice));
        if voice.is_for_page {
            write!(f, "⟦{name}={value}⟧")
        } else {
            write!(f, "{name}={value}")
        }
    }
}

/// A value of an option, without the option's name: `rotate180`.
pub struct Choice<T>(pub &'static str, pub T);

impl<T: Words> Words for Choice<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        let (name, value) = (self.0, self.1.said(voice));
        if voice.is_for_page { write!(f, "⟦{name}:{value}⟧") } else { write!(f, "{value}") }
    }
}

/// A last clause with advice that only a caller of the API can follow. The page does not get it.
pub struct ForCallers<T>(pub T);

impl<T: Words> Words for ForCallers<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        if voice.is_for_page { Ok(()) } else { write!(f, "; {}", self.0.said(voice)) }
    }
}
