//! A game in progress.

use super::cell::Cell;
use super::clues::Grid;

/// What a player has written in a puzzle, right or wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The digits, in the shape of the puzzle. They may repeat its clues.
    pub entries: Option<Grid>,
    /// The cells that have pencil marks, in reading order. Bit 0 of the marks is the digit 1.
    pub marks: Vec<(Cell, u32)>,
}

impl Progress {
    /// Roughly the bytes of memory that this takes.
    pub fn footprint(&self) -> usize {
        let entries = self.entries.as_ref().map_or(0, Grid::footprint);
        size_of::<Self>() + entries + size_of_val(&self.marks[..])
    }
}
