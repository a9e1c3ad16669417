//! The languages of messages, explanations and printed books.

use serde::Serialize;

/// The language of text that is meant for the people who solve a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    #[strum(serialize = "en")]
    English,
    /// Spanish.
    #[serde(rename = "es")]
    #[strum(serialize = "es")]
    Spanish,
}

impl Language {
    /// The words in this language.
    #[doc(hidden)]
    pub fn pick<T>(self, english: T, spanish: T) -> T {
        match self {
            Self::English => english,
            Self::Spanish => spanish,
        }
    }
}

/// Formats the English or the Spanish sentence.
#[macro_export]
macro_rules! worded {
    ($language:expr, $english:literal, $spanish:literal $(,)?) => {
        match $language {
            $crate::language::Language::English => format!($english),
            $crate::language::Language::Spanish => format!($spanish),
        }
    };
}
