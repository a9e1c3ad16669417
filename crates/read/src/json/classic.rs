//! The fast path for a 9x9 grid in its usual JSON forms, straight from the bytes to the digits.
//!
//! It takes one string, nine row strings, nine rows of cells or 81 cells, however they are spaced.
//! A cell is `5`, `"5"`, `0`, `-1`, `"."`, `""` or `null`. All else is left to the general path.

use std::hint::select_unpredictable;

/// The digits of the grid that `json` starts with, and the length of its text.
#[inline]
pub(super) fn digits(json: &str) -> Option<([u8; 81], usize)> {
    let (mut digits, mut cursor) = ([0; 81], Cursor { json: json.as_bytes(), at: 0 });
    if json.starts_with('"') {
        cursor.string(&mut digits)?;
    } else if cursor.list(digits.as_chunks_mut::<9>().0, Cursor::row).is_none() {
        cursor.at = 0;
        cursor.list(&mut digits, Cursor::cell)?;
    }
    Some((digits, cursor.at))
}

struct Cursor<'a> {
    json: &'a [u8],
    at: usize,
}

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
            while element(self, slot).is_none() {
                self.skip_space()?;
            }
            mark = b',';
        }
        self.skip(b']')
    }

    #[inline(always)]
    fn skip(&mut self, mark: u8) -> Option<()> {
        while *self.json.get(self.at)? != mark {
            self.skip_space()?;
        }
        self.at += 1;
        Some(())
    }

    #[inline(always)]
    fn skip_space(&mut self) -> Option<()> {
        matches!(self.json.get(self.at)?, b' ' | b'\n' | b'\r' | b'\t').then(|| self.at += 1)
    }

    /// Like the other elements, it moves on only if it has read one.
    #[inline(always)]
    fn row(&mut self, row: &mut [u8; 9]) -> Option<()> {
        let mut inside = Self { ..*self };
        match self.json.get(self.at)? {
            b'[' => inside.list(row, Self::cell)?,
            _ => inside.string(row)?,
        }
        self.at = inside.at;
        Some(())
    }

    #[inline(always)]
    fn cell(&mut self, digit: &mut u8) -> Option<()> {
        let rest = self.json.get(self.at..)?;
        // No processor can predict whether a clue or a `null` is next, so these share a branch.
        let is_null = rest.first_chunk() == Some(b"null");
        let (number, length) =
            select_unpredictable(is_null, (0, 4), (rest.first()?.wrapping_sub(b'0'), 1));
        (*digit, self.at) = match rest {
            _ if number < 10 => (number, self.at + length),
            [b'"', cell @ (b'0'..=b'9' | b'.'), b'"', ..] => {
                (cell.saturating_sub(b'0'), self.at + 3)
            }
            [b'"', b'"', ..] | [b'-', b'1', ..] => (0, self.at + 2),
            _ => return None,
        };
        Some(())
    }

    /// Reads a string of exactly `N` numerals and dots.
    #[inline(always)]
    fn string<const N: usize>(&mut self, digits: &mut [u8; N]) -> Option<()> {
        let (cells, rest) = self.json[self.at..].strip_prefix(b"\"")?.split_first_chunk::<N>()?;
        *digits = cells.map(|cell| cell.saturating_sub(b'0'));
        let are_cells = |all, cell: &u8| all & (cell.is_ascii_digit() | (*cell == b'.'));
        cells.iter().fold(rest.starts_with(b"\""), are_cells).then(|| self.at += N + 2)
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
