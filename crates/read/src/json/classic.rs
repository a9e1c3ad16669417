//! The fast path for a 9x9 grid in its usual JSON forms, straight from the bytes to the digits.
//!
//! It takes one string, nine row strings, nine rows of cells or 81 cells, however they are spaced.
//! A cell is `5`, `"5"`, `0`, `-1`, `"."`, `""` or `null`. All else is left to the general path.

/// The digits of the grid that `json` starts with, and the length of its text.
#[inline]
pub(super) fn digits(json: &str) -> Option<([u8; 81], usize)> {
    let (mut digits, mut cursor) = ([0; 81], Cursor(json.as_bytes()));
    if json.starts_with('"') {
        cursor.string(&mut digits)?;
    } else {
        let rows = digits.as_chunks_mut::<9>().0;
        let row = |cursor: &mut Cursor, row: &mut [u8; 9]| match cursor.0.first()? {
            b'"' => cursor.string(row),
            _ => cursor.list(row, Cursor::cell),
        };
        if cursor.list(rows, row).is_none() {
            cursor = Cursor(json.as_bytes());
            cursor.list(&mut digits, Cursor::cell)?;
        }
    }
    Some((digits, json.len() - cursor.0.len()))
}

/// The bytes that are not yet read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    /// Reads a list with exactly one element for each of `slots`.
    #[inline(always)]
    fn list<T>(
        &mut self,
        slots: &mut [T],
        element: impl Fn(&mut Self, &mut T) -> Option<()>,
    ) -> Option<()> {
        let mut mark = b'[';
        for slot in slots {
            self.skip(mark)?;
            self.0 = self.0.trim_ascii_start();
            element(self, slot)?;
            mark = b',';
        }
        self.skip(b']')
    }

    #[inline(always)]
    fn skip(&mut self, mark: u8) -> Option<()> {
        self.0 = self
            .0
            .strip_prefix(&[mark])
            .or_else(|| self.0.trim_ascii_start().strip_prefix(&[mark]))?;
        Some(())
    }

    #[inline(always)]
    fn cell(&mut self, digit: &mut u8) -> Option<()> {
        (*digit, self.0) = match self.0 {
            [cell @ b'0'..=b'9', rest @ ..] => (cell - b'0', rest),
            [b'"', cell @ (b'0'..=b'9' | b'.'), b'"', rest @ ..] => {
                (cell.saturating_sub(b'0'), rest)
            }
            [b'"', b'"', rest @ ..]
            | [b'-', b'1', rest @ ..]
            | [b'n', b'u', b'l', b'l', rest @ ..] => (0, rest),
            _ => return None,
        };
        Some(())
    }

    /// Reads a string of exactly `N` numerals and dots.
    #[inline(always)]
    fn string<const N: usize>(&mut self, digits: &mut [u8; N]) -> Option<()> {
        let (cells, rest) = self.0.strip_prefix(b"\"")?.split_first_chunk::<N>()?;
        self.0 = rest.strip_prefix(b"\"")?;
        *digits = cells.map(|cell| cell.saturating_sub(b'0'));
        let are_cells = |all, cell: &u8| all & (cell.is_ascii_digit() | (*cell == b'.'));
        cells.iter().fold(true, are_cells).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::super::grid::Notation;
    use super::super::raw::Values;
    use super::*;
    use crate::ReadOptions;
    use crate::draft::Draft;
    use givens_core::grid::Grid;
    use givens_core::testing::rng;

    fn list(
        count: usize,
        rng: &mut ChaCha8Rng,
        item: &dyn Fn(&mut ChaCha8Rng) -> String,
    ) -> String {
        let space = *["", "", " ", "\r\n\t"].choose(rng).unwrap();
        let items: Vec<_> = (0..count).map(|_| item(rng)).collect();
        format!("[{space}{}{space}]", items.join(&format!("{space},{space}")))
    }

    fn random_json(rng: &mut ChaCha8Rng) -> String {
        let string = |count, rng: &mut ChaCha8Rng| {
            let cells = (0..count).map(|_| char::from(*b"0123456789..".choose(rng).unwrap()));
            format!("\"{}\"", cells.collect::<String>())
        };
        let cell = |rng: &mut ChaCha8Rng| match rng.random_range(0..8) {
            0 => "null".into(),
            1 => "\"\"".into(),
            2 => string(1, rng),
            3 => "-1".into(),
            _ => rng.random_range(0..10).to_string(),
        };
        match rng.random_range(0..4) {
            0 => string(81, rng),
            1 => list(81, rng, &cell),
            2 => list(9, rng, &|rng| list(9, rng, &cell)),
            _ => {
                list(9, rng, &|rng| if rng.random() { string(9, rng) } else { list(9, rng, &cell) })
            }
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_general_one() {
        let (mut rng, options, mut taken) = (rng(1), ReadOptions::default(), 0);
        for _ in 0..2000 {
            let mut json = random_json(&mut rng);
            assert_eq!(digits(&json).map(|(_, length)| length), Some(json.len()), "{json}");
            let at = rng.random_range(0..json.len());
            let piece = ["", "1", "-", ".", ",", " ", "\"", "]", "\\", "e0"].choose(&mut rng);
            json.replace_range(at..at + rng.random_range(0..2), piece.unwrap());
            let Some((fast, length)) = digits(&json) else { continue };
            assert!(
                serde_json::from_str::<serde::de::IgnoredAny>(&json[..length]).is_ok(),
                "{json}"
            );
            let value = Values::of_checked(&json[..length]).next().unwrap();
            let cells = Notation::default().general_cells(value, &options).unwrap();
            assert_eq!(
                Draft::default().finish(cells, &options).grid,
                Ok(Grid::classic(fast)),
                "{json}"
            );
            taken += 1;
        }
        assert!((200..1800).contains(&taken), "{taken}");
    }
}
