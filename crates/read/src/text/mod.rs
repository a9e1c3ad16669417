//! Telling what each line is, by itself: a row of marks, a divider, a whole puzzle, markup or prose.

mod cell_row;
mod judge;
mod line;
mod one_line;
mod row;
mod scanner;
mod small;

pub(super) use self::judge::Count;
pub(super) use self::line::{Kind, Line, is_bracketed_row, is_puzzle};
pub(super) use self::row::{Row, Style};
pub(super) use self::scanner::Scanner;
pub(super) use self::small::{Rows, rows_or_puzzles};
