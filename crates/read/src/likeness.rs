//! Whether a value under an unknown name is a grid, or a damaged one.
//!
//! Dates, hashes and serial numbers stand in the same places, and must not be taken for grids.

use super::alphabet::is_blank;
use super::draft::{MAX_CELLS, MAX_GRID_BYTES};

/// Whether the text of a member, an attribute or a part of an address is like a grid.
pub(crate) fn is_like_grid(text: &str) -> bool {
    // 2026-01-01 00:00:00
    if !(15..=MAX_GRID_BYTES).contains(&text.len()) || text.len() < 60 && text.contains(':') {
        return false;
    }
    // A space is a blank where there is no room for spacing.
    let is_spacing = |byte: &u8| text.len() != 81 && b" \t\r\n,;|/+[]".contains(byte);
    are_like_grid(text.bytes().filter(|byte| !is_spacing(byte)).map(|byte| match byte.into() {
        ' ' => 0,
        symbol if is_blank(symbol) => 0,
        symbol => symbol.to_digit(36).unwrap_or(u32::MAX),
    }))
}

/// Whether `word` is the start of a puzzle that was cut short: `53..7....6..195`. It has too many
/// runs of digits for a range such as `1..9`, or for a line of contents such as `1.2......15`.
pub(crate) fn is_cut_grid(word: &str) -> bool {
    // `1.2.0..1.3.0`, `01.01.2027...31.01.2027`
    let is_range = |(from, to): (&str, &str)| {
        let to = to.trim_matches('.');
        !to.contains("..") && from.split('.').count() == to.split('.').count()
    };
    word.len() > 9
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && word.split_once("..").is_some_and(|ends| !is_range(ends))
        && word.split('.').filter(|run| !run.is_empty()).count() > 3
}

/// Whether cells with these values, 0 for a blank, are like a grid.
pub(crate) fn are_like_grid(values: impl Iterator<Item = u32>) -> bool {
    let mut counts = [0_usize; 27];
    for value in values.take(4 * MAX_CELLS) {
        counts[value.min(26) as usize] += 1;
    }
    let up_to = |digit: usize| counts.iter().take(digit + 1).sum::<usize>();
    let cells = up_to(26);
    if cells >= 60 && 10 * up_to(9) >= 9 * cells {
        return true;
    }
    [4_usize, 6, 9, 10, 12, 16, 20, 25].into_iter().any(|side| {
        let has_its_digits = up_to(side) + 1 >= cells;
        // A grid in letters shows only by its blanks.
        let has_blanks = side >= 9 && 3 * counts[0] >= cells;
        cells.abs_diff(side * side) <= 1 && (has_its_digits || has_blanks)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use givens_core::testing::SAMPLE;

    #[test]
    fn grids_and_their_remains_are_told_from_other_long_words() {
        let letters = SAMPLE.replace(|found: char| found.is_ascii_digit(), "w");
        for text in [SAMPLE, &SAMPLE[9..], &SAMPLE.repeat(2), &letters, "1..434...14.4..1"] {
            assert!(is_like_grid(text), "{text}");
        }
        for text in [
            "2021-01-01 00:00",
            "1700000000123456",
            "550e8400-e29b-41d4-a716-446655440000",
            "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
            "Fill the grid so that every row, column and box holds each of the digits 1 to 9 once",
        ] {
            assert!(!is_like_grid(text), "{text}");
        }
    }
}
