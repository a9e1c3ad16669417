//! Catching digits that may be a puzzle, among the lines that no reading has taken.

use crate::encoding::plain;
use crate::likeness::is_cut_grid;

/// The fewest clues of a 9x9 sudoku.
pub(super) const LEAST_CLUES: usize = 17;

/// A line with so many cells is no title.
const ROW_CELLS: usize = 8;

/// The run of lines that may be the rows of one grid.
#[derive(Default)]
pub(super) struct Net {
    first_line: u32,
    rows: usize,
    cells: usize,
    /// The letters of the last line, which a prefix or a markup repeats on each row.
    letters: u64,
    is_caught: bool,
}

/// What a line is to the net.
pub(super) enum Catch {
    Text,
    /// Likely a row, and no title.
    Row,
    /// The row with which a run turns out to be like a grid, and the first line of that run.
    Grid(u32),
}

impl Net {
    /// Takes a line that has given no grid: `Row 2: 7 . . . 3 . . . 9`, `\setrow{8}{7,{},{},…}`, `5`.
    pub(super) fn take(&mut self, text: &str, line: u32) -> Catch {
        let cells = cells_in(text);
        let hash = |all: u64, letter: char| all.wrapping_mul(31).wrapping_add(letter.into());
        let letters = text.chars().filter(|found| found.is_alphabetic()).fold(0, hash);
        // The cells of a grid of blocks in a web page each come on a line of their own.
        let is_lone_digit = cells == 1 && text.trim().len() == 1;
        if cells < 3 && !is_lone_digit {
            *self = Self::default();
            return Catch::Text;
        }

        if self.rows == 0 || cells < ROW_CELLS && letters != self.letters {
            *self = Self { first_line: line, ..Self::default() };
        }
        (self.rows, self.cells, self.letters) = (self.rows + 1, self.cells + cells, letters);
        let is_whole = cells >= 60 || cells >= LEAST_CLUES && placed_clues(text) >= LEAST_CLUES;
        let is_grid = self.cells >= LEAST_CLUES && self.rows >= 4 || is_whole;
        // `123456789` alone may be a title.
        let is_spaced = text
            .split(|found: char| !found.is_alphanumeric() && found != '.')
            .filter(|word| word.len() == 1)
            .nth(5)
            .is_some();
        if is_grid && !self.is_caught {
            let first_line = self.first_line;
            // A line that is a whole grid ends its run.
            *self = if is_whole { Self::default() } else { Self { is_caught: true, ..*self } };
            Catch::Grid(first_line)
        } else if self.is_caught
            || (cells >= ROW_CELLS || is_lone_digit) && (self.rows > 1 || is_spaced)
        {
            Catch::Row
        } else {
            Catch::Text
        }
    }
}

/// What is left of a puzzle on a line that was cut short: `1..43`, `Tuesday 53..7....6..195`.
pub(super) fn cut_puzzle(text: &str) -> Option<&str> {
    let text = Some(text.trim()).filter(|text| text.contains(".."))?;
    // Dots with one number may be a leader, as in `.....12`, and `1...` may be a title.
    let is_bare = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && text.split('.').filter(|run| !run.is_empty()).count() > 1;
    let mut words = text.split([' ', '\t', ',', ';', ':']);
    if is_bare { Some(text) } else { words.find(|word| is_cut_grid(word)) }
}

/// The number of cells in a row or a whole grid that has an unknown blank: `###5#92#7`.
pub(super) fn with_other_blank(text: &str) -> Option<usize> {
    let (mut blank, mut blanks, mut cells) = (None, 0, 0);
    for found in text.chars().filter(|&found| found != ' ' && found != '|') {
        cells += 1;
        if !found.is_ascii_digit() {
            (*blank.get_or_insert(found) == found).then_some(())?;
            blanks += 1;
        }
    }
    (matches!(cells, 9 | 81) && (2..cells).contains(&blanks)).then_some(cells)
}

/// Counts the clues that come with the names of their cells: `R1C4=5`, `A4=5`.
fn placed_clues(text: &str) -> usize {
    let is_clue = |three: &&[u8]| matches!(three, [b'1'..=b'9', b'=' | b':', b'1'..=b'9']);
    text.as_bytes().windows(3).filter(is_clue).count()
}

/// Counts the digits and dots that stand alone, and those in runs as long as a row or a whole grid.
fn cells_in(text: &str) -> usize {
    if !text.contains(|found: char| plain(found).is_ascii_digit()) {
        return 0;
    }
    if let Some(cells) = with_other_blank(text) {
        return cells;
    }
    let is_cell = |found: char| matches!(plain(found), '0'..='9' | '.');
    let words = text.split(|found: char| !found.is_alphanumeric() && !is_cell(found));
    // The number of a step, as in `12. r1c4=5`, is no three cells.
    let opens_list = |word: &str| {
        word.as_ptr() == text.trim_start().as_ptr()
            && word.find('.') == Some(2)
            && text.contains(char::is_alphabetic)
    };
    let count = |word: &str| match word.chars().count() {
        length @ (1 | 9 | 60..=90) if word.chars().all(is_cell) => length,
        3 if word.chars().all(is_cell)
            && !word.trim_matches('.').contains('.')
            && word.contains('.')
            && !opens_list(word) =>
        {
            3
        }
        _ => 0,
    };
    // Leaders, as in a list of contents, have no digit among them.
    let has_digit = |word: &&str| {
        word.len() < 60 || word.matches(|found: char| found.is_ascii_digit()).count() >= LEAST_CLUES
    };
    words.filter(has_digit).map(count).sum()
}
