//! Saying a value in a language.

use std::fmt::{self, Debug, Display, Formatter};

use crate::language::Language;

/// Whom a reply is worded for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    pub language: Language,
    /// Whether it goes to the editor's page, which has fields in place of options.
    pub is_for_page: bool,
    /// Whether places are left out, so that the words stay the same when a page moves.
    pub is_placeless: bool,
}

impl From<Language> for Voice {
    fn from(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
}

/// A message, or anything that can stand in one.
pub trait Words {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result;

    /// Its words, to be written into a longer text.
    fn said(&self, voice: impl Into<Voice>) -> Said<'_, Self>
    where
        Self: Sized,
    {
        Said(self, voice.into())
    }

    fn in_words(&self, voice: impl Into<Voice>) -> String
    where
        Self: Sized,
    {
        self.said(voice).to_string()
    }
}

/// A value that is displayed in a voice.
pub struct Said<'a, T>(&'a T, Voice);

impl<T: Words> Display for Said<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.say(self.1, f)
    }
}

/// `{name:?}` puts a user's text in quotes.
impl<T: Debug> Debug for Said<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Words> Words for Said<'_, T> {
    fn say(&self, _: Voice, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<T: Words + ?Sized> Words for &T {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        T::say(self, voice, f)
    }
}

impl<T: Words> Words for Box<T> {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        T::say(self, voice, f)
    }
}

/// Lets types stand in messages as they are displayed: numbers, names in the API, and users' text.
#[macro_export]
macro_rules! same_in_every_language {
    ($($type:ty),+) => {$(
        impl $crate::message::Words for $type {
            fn say(&self, _: $crate::message::Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}

same_in_every_language!(u8, u16, u32, u64, usize, f32, f64, char, str, String);
