//! Users' text on its way to a terminal.

use std::borrow::Cow;

/// `text` with a space for each character that could end its line, steer a terminal, or turn round
/// what follows it.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) {
        text.replace(is_unprintable, " ").into()
    } else {
        text.into()
    }
}

/// Control characters, the line and paragraph separators, and the bidi embeddings, overrides and
/// isolates.
pub fn is_unprintable(found: char) -> bool {
    found.is_control() || matches!(found, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
