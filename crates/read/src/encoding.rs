//! From bytes to text, and from the characters that word processors put in to the ones meant.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Quota, ReadError, ReadErrorKind};
use crate::messages::FileFault;

/// How much text the detector is shown. It is slow, and settled long before.
const SAMPLE_BYTES: usize = 1 << 16;

/// The text of a body: in the encoding of its byte order mark, in UTF-8, or else in the likeliest other.
pub(crate) fn decode<'a>(body: &'a [u8], quota: &Quota) -> Result<Cow<'a, str>, ReadError> {
    let marked = Encoding::for_bom(body).map(|(encoding, _)| encoding);
    if marked.is_none() && body.iter().take(16).any(|&byte| byte == 0) {
        return Err(ReadError::new(ReadErrorKind::Unusable, FileFault::Binary));
    }
    if let Ok(text) = str::from_utf8(body) {
        return Ok(text.strip_prefix('\u{feff}').unwrap_or(text).into());
    }
    let encoding = marked.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It is shown only words with letters. It would take the row `···5·92·7` for Japanese.
        let words = body.split_inclusive(|byte| b" \t\n,;".contains(byte));
        let words =
            words.filter(|word| word.iter().any(|&byte| byte >= 0xc0 && char::from(byte) != '×'));
        detector.feed(&Vec::from_iter(words.flatten().copied().take(SAMPLE_BYTES)), false);
        detector.guess(None, Utf8Detection::Deny)
    });
    quota.keep(body.len() + 2 * body.iter().filter(|byte| !byte.is_ascii()).count())?;
    Ok(encoding.decode(body).0)
}

/// The ASCII character that `found` stands for in a grid, or else itself.
#[inline]
pub(crate) fn plain(found: char) -> char {
    if found.is_ascii() { found } else { plain_of_wide(found) }
}

fn plain_of_wide(found: char) -> char {
    match found {
        '！'..='～' => char::from((u32::from(found) - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '−' | '﹘' | '﹣' | 'ー' => '-',
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '․' => '.',
        '×' => 'x',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        _ if found.is_whitespace() => ' ',
        _ => found,
    }
}

/// The characters of `text` as [`plain`] gives them, with an ellipsis as its three dots and
/// without those that have no width.
#[inline]
pub(crate) fn plain_chars(text: &str) -> impl Iterator<Item = char> + Clone {
    let (mut chars, mut dots) = (text.chars(), 0);
    std::iter::from_fn(move || {
        if dots > 0 {
            dots -= 1;
            return Some('.');
        }
        match chars.find(|&found| !is_invisible(found))? {
            '…' => {
                dots = 2;
                Some('.')
            }
            found => Some(plain(found)),
        }
    })
}

/// A set of ASCII characters. A `match` on them would branch unpredictably at every cell.
pub(crate) struct CharSet([bool; 128]);

impl CharSet {
    pub(crate) const fn of(mut members: &[u8]) -> Self {
        let mut set = [false; 128];
        while let [first, rest @ ..] = members {
            (set[*first as usize], members) = (true, rest);
        }
        Self(set)
    }

    #[inline]
    pub(crate) fn has(&self, found: char) -> bool {
        self.0.get(found as usize) == Some(&true)
    }
}

/// Soft hyphens, joiners, direction marks, stray byte-order marks and the DOS end-of-file mark.
#[inline]
pub(crate) fn is_invisible(found: char) -> bool {
    !(' '..='~').contains(&found)
        && matches!(
            found,
            '\0' | '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}
