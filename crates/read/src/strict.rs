//! `strict=true`: judge text to the letter, as a contestant's program has to read it.

use givens_core::message::{CodePoint, Message, Place, Voice, Words};

use super::error::{ReadError, ReadErrorKind};
use crate::messages::JudgeFault;

/// More would not fit the `int` of most programs.
const MAX_COUNT_DIGITS: usize = 9;

/// Refuses all but a count, and for each case an empty line and nine rows of `1`-`9` and `-`. Lines
/// may end in CRLF, and the last need not end.
pub(crate) fn check(body: &[u8]) -> Result<(), ReadError> {
    let refuse = |line: u32, cause: JudgeFault| {
        let cause = Message::from(cause).at(Place::of_line(Some(line)));
        ReadError::new(ReadErrorKind::Unusable, cause).at(Some(line))
    };
    let lines = body.split_inclusive(|&byte| byte == b'\n');
    let lines =
        lines.map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line));
    let (mut lines, mut number) = (lines, 1);
    let count = count(lines.next().unwrap_or_default()).map_err(|cause| refuse(1, cause))?;
    for case in 1..=count {
        for row in 0..=9 {
            number += 1;
            let fault = match (lines.next(), row) {
                (None, 0) => Some(JudgeFault::EndsBeforeCase { case, count }),
                (None, _) => Some(JudgeFault::EndsBeforeRow { row, case }),
                (Some([]), 0) => None,
                (Some(line), 0) if line.trim_ascii().is_empty() => {
                    Some(JudgeFault::SpaceBeforeCase { case })
                }
                (Some(_), 0) => Some(JudgeFault::NoGapBeforeCase { case }),
                (Some(line), _) => row_fault(line),
            };
            fault.map_or(Ok(()), |cause| Err(refuse(number, cause)))?;
        }
    }
    match lines.find(|line| !line.is_empty()).map(|_| ()) {
        Some(()) => Err(refuse(number + 1, JudgeFault::GoesOn { count })),
        None if body.ends_with(b"\n\n") || body.ends_with(b"\n\r\n") => {
            Err(refuse(number + 1, JudgeFault::GapAtEnd))
        }
        None => Ok(()),
    }
}

fn count(line: &[u8]) -> Result<u32, JudgeFault> {
    let cause = match line {
        [0xef, 0xbb, 0xbf, ..] => JudgeFault::ByteOrderMark,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..] => JudgeFault::Utf16,
        _ if line.contains(&b'\r') => JudgeFault::CarriageReturn,
        [] | [b'0', b'0'..=b'9', ..] => JudgeFault::NoCount,
        _ if line.len() <= MAX_COUNT_DIGITS && line.iter().all(u8::is_ascii_digit) => {
            return Ok(line.iter().fold(0, |count, digit| 10 * count + u32::from(digit - b'0')));
        }
        _ => JudgeFault::NoCount,
    };
    Err(cause)
}

fn row_fault(row: &[u8]) -> Option<JudgeFault> {
    let Some(index) = row.iter().position(|byte| !matches!(byte, b'1'..=b'9' | b'-')) else {
        return (row.len() != 9).then_some(JudgeFault::RowWidth { width: row.len() });
    };
    let stray = row[index..row.len().min(index + 4)].utf8_chunks().next()?.valid().chars().next();
    let stray = match stray {
        Some(stray) if stray.is_ascii() => format!("{stray:?}"),
        Some(stray) => CodePoint(stray).in_words(Voice::default()),
        None => format!("0x{:02X}", row[index]),
    };
    Some(JudgeFault::StrayCharacter { column: index + 1, stray })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text() -> String {
        format!("2\n{}", format!("\n{}", "1-------9\n".repeat(9)).repeat(2))
    }

    #[test]
    fn crlf_and_a_missing_last_line_end_pass() {
        let crlf = text().replace('\n', "\r\n");
        for body in [&*text(), text().trim_end(), &crlf, crlf.trim_end(), "0\n", "0"] {
            assert_eq!(check(body.as_bytes()), Ok(()), "{body:?}");
        }
    }

    #[test]
    fn no_stray_byte_passes_and_its_line_is_named() {
        let text = text().into_bytes();
        for at in 0..=text.len() {
            let line = 1 + text[..at].iter().filter(|&&byte| byte == b'\n').count() as u32;
            for stray in [b' ', b'.', b'0', b'-', b'\t', 0, 0x1a, 0xe9] {
                let body = [&text[..at], &[stray], &text[at..]].concat();
                // `20` is a count too, which the end of the input belies.
                let line = if body.starts_with(b"20") { 22 } else { line };
                assert_eq!(check(&body).unwrap_err().line, Some(line), "{stray} at {at}");
            }
            assert!(check(&[&text[..at], b"\n", &text[at..]].concat()).is_err(), "{at}");
            assert!(at + 1 >= text.len() || check(&text[..at]).is_err(), "{at}");
        }
    }
}
