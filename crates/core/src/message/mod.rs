//! Errors and notes, as values that are put into words only when a reply is written.
//!
//! [`messages!`](crate::messages) declares an enum, with the English and the Spanish of each variant.
//! A [`Message`] holds any such value and its [`Place`]. No code reads the words back: it asks
//! [`Message::get`] for the value.

mod declare;
mod holes;
mod place;
#[cfg(test)]
mod tests;
mod value;
mod words;

pub(crate) use holes::And;
pub use holes::{
    CaseNumber, Choice, Clauses, CodePoint, Commas, Count, ForCallers, OptionName, Phrase, Setting,
};
pub use place::Place;
pub use value::{Message, Sentence, Verbatim, in_words};
pub use words::{Voice, Words};
