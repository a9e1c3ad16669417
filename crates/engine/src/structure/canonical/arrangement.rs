//! A transform of a 9x9 grid that is only partly chosen.

use std::hint::select_unpredictable;

use super::lines::{Line, Lines};

/// Stands for a digit without a label yet. It will get one above all others, so it sorts last.
pub(super) const UNSEEN: u8 = 15;

/// The first rows of a transform, and as much of its column order and relabelling as those rows
/// determine.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// The column in each place. The padding points at a line's padding.
    pub(super) columns: Line,
    /// The label of each digit.
    pub(super) labels: Line,
    /// The lines taken, five bits each, the latest lowest.
    pub(super) lines: u64,
    /// The lines that may still come, and those that may come next.
    pub(super) left: u32,
    pub(super) next: u32,
}

impl Arrangement {
    pub(super) const START: Self = {
        let mut labels = [UNSEEN; 16];
        labels[0] = 0;
        let columns = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 9, 9, 9];
        Self { columns, labels, lines: 0, left: 0o777_777, next: 0 }
    };

    /// This arrangement with `line` as its next row.
    #[inline(always)]
    pub(super) fn with(&self, line: u8) -> Self {
        let left = self.left & !(1 << line) & if line < 9 { 0o777 } else { 0o777_000 };
        let in_band = left & 0o7 << (line / 3 * 3);
        let next = select_unpredictable(in_band == 0, left, in_band);
        Self { lines: self.lines << 5 | u64::from(line), left, next, ..*self }
    }

    /// The lines worth trying next: the blank lines of a band are taken in order.
    #[inline(always)]
    pub(super) fn next_lines(&self, lines: &Lines) -> u32 {
        let blank = self.next & lines.blank;
        self.next & !(blank & (blank << 1 & 0o666_666 | blank << 2 & 0o444_444))
    }
}
