//! The ways to lay out the cells of a grid.

use givens_core::grid::{Grid, symbol};
use givens_core::symbols::Symbols;

/// Writes digits in the usual symbols, in the user's, or as numbers.
pub(super) struct Pen {
    pub(super) symbols: Option<Symbols>,
    /// What stands between two digits that are written as numbers.
    pub(super) gap: Option<&'static str>,
}

impl Pen {
    pub(super) fn cells(&self, digits: &[u8], blank: char, out: &mut Vec<u8>) {
        if let Some(gap) = self.gap {
            let numbers = Vec::from_iter(digits.iter().map(u8::to_string));
            return out.extend(numbers.join(gap).bytes());
        }
        let usual = |digit: u8| if digit == 0 { blank as u8 } else { symbol(digit) };
        let Some(symbols) = &self.symbols else {
            return out.extend(digits.iter().copied().map(usual));
        };
        for &digit in digits {
            let symbol = if digit == 0 { blank } else { symbols.symbol(digit) };
            out.extend(symbol.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    /// The whole grid as one string, with the gaps of an overlap.
    pub(super) fn rectangle(&self, grid: &Grid, out: &mut Vec<u8>) {
        if !grid.shape().is_overlap() {
            return self.cells(grid.digits(), '.', out);
        }
        let alphabet = self.symbols.as_ref().map_or(&[][..], Symbols::alphabet);
        out.extend(String::from_iter(grid.spelled(alphabet)).bytes());
    }

    /// One bare row a line.
    pub(super) fn rows(&self, grid: &Grid, blank: char, out: &mut Vec<u8>) {
        for row in rows(grid) {
            self.cells(row, blank, out);
            out.push(b'\n');
        }
    }

    /// Spaced rows in a frame that shows the boxes.
    pub(super) fn boxed(&self, grid: &Grid, out: &mut Vec<u8>) {
        let side = grid.shape().side();
        let (width, height) = grid.shape().boxes().unwrap_or((side, side));
        let over_box = format!(
            "+{}",
            "-".repeat(if self.gap.is_some() { 3 } else { 2 } * usize::from(width) + 1)
        );
        let rule = over_box.repeat(usize::from(side / width)) + "+\n";
        for (row, number) in rows(grid).zip(0..) {
            if number % height == 0 {
                out.extend(rule.as_bytes());
            }
            for (&digit, column) in row.iter().zip(0..) {
                if column % width == 0 {
                    out.extend(b"| ");
                }
                match (self.gap, digit) {
                    (None, _) => self.cells(&[digit], '.', out),
                    (Some(_), 0) => out.extend(b" ."),
                    (Some(_), _) => out.extend(format!("{digit:2}").bytes()),
                }
                out.push(b' ');
            }
            out.extend(b"|\n");
        }
        out.extend(rule.as_bytes());
    }
}

fn rows(grid: &Grid) -> impl Iterator<Item = &[u8]> {
    grid.digits().chunks(usize::from(grid.shape().side()))
}

/// The rows as ipuz has them: numbers, and strings for the digits that are letters.
pub(super) fn json_rows(grid: &Grid, out: &mut Vec<u8>) {
    let cell = |&digit: &u8| match digit {
        0..=9 => digit.to_string(),
        _ => format!("\"{}\"", char::from(symbol(digit))),
    };
    let row = |row: &[u8]| format!("    [{}]", row.iter().map(cell).collect::<Vec<_>>().join(", "));
    out.extend(
        format!("[\n{}\n  ]", rows(grid).map(row).collect::<Vec<_>>().join(",\n")).as_bytes(),
    );
}

/// The rows as the LaTeX package `sudoku` has them: `|2| |5|.`
pub(super) fn latex_rows(grid: &Grid, out: &mut Vec<u8>) {
    for row in rows(grid) {
        out.extend(
            row.iter().flat_map(|&digit| [b'|', if digit == 0 { b' ' } else { symbol(digit) }]),
        );
        out.extend(b"|.\n");
    }
}
