//! From bytes to text, and from the characters that word processors put in to the ones meant.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Quota, ReadError, ReadErrorKind};
use crate::messages::FileFault;

/// How much text the detector is shown. It is slow, and settled long before.
const SAMPLE_BYTES: usize = 1 << 16;

/// The text of a body in any encoding, without its byte-order mark.
pub(crate) fn decode<'a>(body: &'a [u8], quota: &Quota) -> Result<Cow<'a, str>, ReadError> {
    let utf16 = match body {
        // Without a mark, UTF-16 shows in the zero half of each ASCII character.
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    if let Some(encoding) = utf16 {
        quota.keep(body.len() / 2 * 3)?;
        return Ok(encoding.decode(body).0);
    }
    if body.iter().take(16).any(|&byte| byte == 0) {
        let message = FileFault::Binary;
        return Err(ReadError::new(ReadErrorKind::Unusable, message));
    }
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    if let Ok(text) = str::from_utf8(body) {
        return Ok(Cow::Borrowed(text));
    }
    // Files get pasted together, so a line that is UTF-8 stays as it is.
    let lines = body.split_inclusive(|&byte| byte == b'\n');
    let encoding = detect(lines.clone().filter(|line| str::from_utf8(line).is_err()));
    let mut text = String::new();
    for line in lines {
        quota.budget.spend(1 + (line.len() / 512) as u32)?;
        quota.keep(line.len() + 2 * line.iter().filter(|byte| !byte.is_ascii()).count())?;
        let decoded = |_| encoding.decode_without_bom_handling(line).0;
        text.push_str(&str::from_utf8(line).map_or_else(decoded, Cow::Borrowed));
    }
    Ok(Cow::Owned(text))
}

/// The detector is shown only words with letters. It would take the row `···5·92·7` for Japanese.
fn detect<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let words = lines.flat_map(|line| line.split_inclusive(|byte| b" \t\n,;".contains(byte)));
    let words =
        words.filter(|word| word.iter().any(|&byte| byte >= 0xc0 && char::from(byte) != '×'));
    let sample: Vec<u8> = words.flatten().copied().take(SAMPLE_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(None, Utf8Detection::Deny)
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
