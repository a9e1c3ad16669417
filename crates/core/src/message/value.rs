//! A message of any kind, with its place.

use std::any::Any;
use std::fmt::{self, Debug, Display, Formatter};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::place::Place;
use super::words::{Voice, Words};
use crate::language::Language;

/// Words that can be a [`Message`]. `String` does not implement this, so every message has both
/// languages.
pub trait Sentence: Words + Any + Send + Sync + RefUnwindSafe {}

/// An error or a note. It is displayed in English.
#[derive(Clone)]
pub struct Message {
    place: Option<Arc<Place>>,
    sentence: Arc<dyn Sentence>,
}

impl Message {
    /// Roughly the bytes of memory that one takes.
    pub(crate) const FOOTPRINT: usize = 160;

    /// Its value, if that is a `T`.
    pub fn get<T: Sentence>(&self) -> Option<&T> {
        (&*self.sentence as &dyn Any).downcast_ref()
    }

    /// Its English without any place.
    pub fn gist(&self) -> String {
        self.in_words(Voice { is_placeless: true, ..Voice::default() })
    }

    /// This message, with the missing parts of its place taken from `place`.
    pub fn at(self, place: Place) -> Self {
        let place = self.place.map(Arc::unwrap_or_clone).unwrap_or_default().or(place);
        Self { place: Some(Arc::new(place)), ..self }
    }

    /// This message without the parts of its place that the reader has just been `told`.
    pub fn after(self, told: &Place) -> Self {
        let place = self.place.map(|place| Arc::new(Arc::unwrap_or_clone(place).without(told)));
        Self { place, ..self }
    }
}

impl<T: Sentence> From<T> for Message {
    #[cold]
    fn from(sentence: T) -> Self {
        Self { place: None, sentence: Arc::new(sentence) }
    }
}

/// `book.xlsx: sheet Monday, line 3: the row has nothing in its puzzle column`.
impl Words for Message {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        if let Some(place) = self.place.as_deref().filter(|_| !voice.is_placeless) {
            place.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
            let in_file = Place { file: None, ..place.clone() }.in_words(voice);
            if !in_file.is_empty() {
                write!(f, "{in_file}: ")?;
            }
        }
        self.sentence.say(voice, f)
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.say(Language::English.into(), f)
    }
}

impl Debug for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Message {}

/// The words of each of `messages`.
pub fn in_words(messages: &[Message], voice: Voice) -> Vec<String> {
    messages.iter().map(|message| message.in_words(voice)).collect()
}

/// A message of an earlier reply, which its client sends back. It stays in the words that it has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verbatim {
    pub words: String,
    /// Its English without any place, which goes into the key of its finding.
    #[serde(default)]
    pub gist: Option<String>,
}

impl Verbatim {
    pub fn new(words: String) -> Self {
        Self { words, gist: None }
    }

    pub fn of(message: &Message, voice: Voice) -> Self {
        Self { words: message.in_words(voice), gist: Some(message.gist()) }
    }
}

impl Words for Verbatim {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.gist.as_ref().filter(|_| voice.is_placeless).unwrap_or(&self.words))
    }
}

impl Sentence for Verbatim {}
