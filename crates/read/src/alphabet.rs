//! From what a file writes in a cell to a digit.

use givens_core::as_read::DOUBTFUL;
use givens_core::grid::{Grid, Shape};
use givens_core::symbols::Symbols;

use super::encoding::{CharSet, plain_chars};
use crate::messages::{CellFault, Content};

/// The numerals, and the commonest blanks, which all come before `0` in ASCII.
const PLAIN_CELLS: &CharSet = &CharSet::of(b"0123456789.-* ");

/// What a file writes in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A character, whose meaning depends on the alphabet.
    Symbol(char),
    /// A digit in decimal, or 0 for a blank, whatever the alphabet.
    Number(u32),
    /// A field with more in it than one cell.
    Text,
    /// A formula that has no stored value.
    Formula,
}

impl Mark {
    pub(crate) const BLANK: Self = Self::Number(0);
    /// A blank that is not written at all.
    pub(crate) const EMPTY: Self = Self::Symbol(' ');

    /// The digit in the usual alphabet: 0 for a blank, and more than any side for a stray symbol.
    #[inline]
    pub(crate) fn value(self) -> u32 {
        match self {
            // One arm for digits and the commonest blanks, which come in no predictable order.
            Self::Symbol(symbol) if PLAIN_CELLS.has(symbol) => {
                u32::from(symbol).saturating_sub('0'.into())
            }
            Self::Number(number) => number,
            Self::Text | Self::Formula => u32::MAX,
            Self::Symbol(symbol) if is_blank(symbol) => 0,
            Self::Symbol(symbol) => symbol.to_digit(36).unwrap_or(u32::MAX),
        }
    }

    /// Whether it shows where in a sheet a grid is. Text may stand beside one as well.
    #[inline]
    pub(crate) fn shows_grid(self) -> bool {
        (self != Self::EMPTY) & (self != Self::Text)
    }

    /// The mark of a field that holds one cell: nothing, one character or a small number.
    pub(crate) fn of_field(field: &str) -> Option<Self> {
        if let &[symbol @ b' '..=b'~'] = field.as_bytes() {
            return Some(Self::Symbol(symbol.into()));
        }
        let mut chars = plain_chars(field.trim());
        match [chars.next(), chars.next(), chars.next(), chars.next(), chars.next()] {
            [None, ..] => Some(Self::EMPTY),
            [Some('-'), Some('1'), None, ..] => Some(Self::BLANK),
            [Some('n' | 'N'), Some('a'), Some('n' | 'N'), None, _] => Some(Self::BLANK),
            [Some(symbol), None, ..] => Some(Self::Symbol(symbol)),
            [Some(a), Some(b), None, ..] if a == b && is_blank(a) => Some(Self::BLANK),
            // Data frames write whole numbers as 5.0 once a column has an empty cell.
            [Some(units), Some('.'), Some('0'), None, _] => units.to_digit(10).map(Self::Number),
            [Some(tens), Some(units), None, ..]
            | [Some(tens), Some(units), Some('.'), Some('0'), None] => {
                Some(Self::Number(tens.to_digit(10)? * 10 + units.to_digit(10)?))
            }
            _ => None,
        }
    }
}

/// `marks` as an editor would type them, in rows if they make a square.
pub(crate) fn text_of(marks: &[Mark]) -> String {
    let cell = |mark: &Mark| match *mark {
        Mark::BLANK | Mark::EMPTY => ".".to_owned(),
        Mark::Symbol(symbol) => symbol.to_string(),
        Mark::Number(number) => number.to_string(),
        Mark::Text | Mark::Formula => DOUBTFUL.to_string(),
    };
    let side = (marks.len() + marks.len().isqrt()).isqrt().max(1);
    let rows = marks.chunks(side).map(|row| Vec::from_iter(row.iter().map(cell)).join(" "));
    Vec::from_iter(rows).join("\n")
}

/// Whether `symbol` is a usual blank. `0` and `x` are digits in some alphabets.
#[inline]
pub(crate) fn is_blank(symbol: char) -> bool {
    const { &CharSet::of(b".0-_*xX?") }.has(symbol)
}

/// The 9x9 grid of `marks`, if they are all numerals and one kind of usual blank.
pub(crate) fn classic(marks: &[Mark]) -> Option<Grid> {
    let marks: &[Mark; 81] = marks.try_into().ok()?;
    let (mut digits, mut fits, mut has_dash, mut has_zero) = ([0; 81], true, false, false);
    for (digit, &mark) in digits.iter_mut().zip(marks) {
        match mark {
            Mark::Symbol(symbol) => {
                fits &= PLAIN_CELLS.has(symbol);
                has_dash |= symbol == '-';
                has_zero |= symbol == '0';
                *digit = (symbol as u8).saturating_sub(b'0');
            }
            Mark::Number(number @ ..=9) => *digit = number as u8,
            _ => return None,
        }
    }
    (fits && !(has_dash && has_zero)).then(|| Grid::classic(digits))
}

/// A grid with fewer different letters is not taken to be written in letters.
const LEAST_LETTERS: u32 = 3;

/// The characters that stand for the digits.
#[derive(Clone, Copy)]
pub(crate) enum Alphabet<'a> {
    /// 1-9, then letters.
    Usual,
    /// 0-9, then letters.
    FromZero,
    Letters,
    Given(&'a Symbols),
}

impl<'a> Alphabet<'a> {
    /// The alphabet in which a puzzle and its answer are written.
    ///
    /// A grid that lacks the symbols that tell 1-G from the others is read as 1-G, in which replies
    /// are written: its clues then come back as they were sent, and no verdict depends on it.
    pub(crate) fn infer(
        puzzle: &[Mark],
        answer: &[Mark],
        side: u8,
        symbols: Option<&'a Symbols>,
    ) -> Result<Self, CellFault> {
        if let Some(symbols) = symbols {
            return Ok(Self::Given(symbols));
        }
        let seen = Seen::among(puzzle.iter().chain(answer), side);
        let side = u32::from(side);
        // In `-----I---` the letter is a slip for a 1, and not the ninth of A to I.
        let has_letters = seen.letters.count_ones() >= LEAST_LETTERS.min(side - 1);
        if seen.highest > side && !seen.decimal && has_letters {
            return Ok(Self::Letters);
        }
        let zero_fits = side > 9 && seen.zeros > 0 && seen.highest < side && !seen.numbers;
        let zeros_in_puzzle = puzzle.iter().filter(|&&mark| mark == Mark::Symbol('0')).count();
        if zero_fits && seen.other_blanks {
            Ok(Self::FromZero)
        } else if zero_fits && zeros_in_puzzle <= side as usize {
            let [from_zero, usual] = [0, 1].map(|first| run_of_symbols(first, side));
            Err(CellFault::AmbiguousZero { from_zero, usual })
        } else if zeros_in_puzzle > 0 && puzzle.contains(&Mark::Symbol('-')) {
            Err(CellFault::MixedBlanks)
        } else {
            Ok(Self::Usual)
        }
    }

    /// The digits of a grid of this `side`, unless they are the usual ones.
    pub(crate) fn symbols(self, side: u8) -> Option<Symbols> {
        match self {
            Self::Usual => None,
            Self::FromZero => run_of_symbols(0, side.into()).parse().ok(),
            Self::Letters => run_of_symbols(10, side.into()).parse().ok(),
            Self::Given(symbols) => Some(symbols.clone()),
        }
    }

    fn digit(self, mark: Mark, side: u8) -> Option<u8> {
        let symbol = match mark {
            Mark::Number(number) => {
                return u8::try_from(number).ok().filter(|&digit| digit <= side);
            }
            Mark::Symbol(symbol) => symbol,
            Mark::Text | Mark::Formula => return None,
        };
        let digit = match self {
            Self::Usual => symbol.to_digit(36),
            Self::FromZero => symbol.to_digit(36).map(|value| value + 1),
            Self::Letters => symbol.to_digit(36).filter(|&value| value > 9).map(|value| value - 9),
            Self::Given(symbols) => symbols.digit(symbol).map(u32::from),
        };
        let digit = digit.map(|digit| digit as u8).filter(|&digit| digit <= side);
        digit.or((is_blank(symbol) || symbol == ' ').then_some(0))
    }

    /// The grid of as many marks as `shape` has cells, or the index of a mark that is no digit.
    pub(crate) fn grid(self, marks: &[Mark], shape: Shape) -> Result<Grid, (usize, CellFault)> {
        let mut grid = Grid::empty(shape);
        for ((index, &mark), cell) in marks.iter().enumerate().zip(shape.cells()) {
            let digit = self.digit(mark, shape.side()).ok_or_else(|| {
                let no_digit = |found| CellFault::NoDigit { cell, found, side: shape.side() };
                let fault = match mark {
                    Mark::Symbol(symbol)
                        if symbol.is_alphabetic() && !matches!(self, Self::Given(_)) =>
                    {
                        CellFault::OtherAlphabet {
                            cause: no_digit(Content::Symbol { symbol }).into(),
                        }
                    }
                    Mark::Symbol(symbol) => no_digit(Content::Symbol { symbol }),
                    Mark::Number(number) => no_digit(Content::Number { number }),
                    Mark::Text => no_digit(Content::Text),
                    Mark::Formula => CellFault::FormulaIn { cell },
                };
                (index, fault)
            })?;
            grid.set(cell, digit);
        }
        Ok(grid)
    }
}

fn run_of_symbols(first: u32, count: u32) -> String {
    let symbols = (first..first + count).filter_map(|value| char::from_digit(value, 36));
    symbols.map(|symbol| symbol.to_ascii_uppercase()).collect()
}

/// The evidence for an alphabet.
#[derive(Default)]
struct Seen {
    zeros: usize,
    other_blanks: bool,
    /// Whether any of 1-9 or a number occurs.
    decimal: bool,
    numbers: bool,
    /// The highest value of a symbol, with A as 10.
    highest: u32,
    /// A bit for each letter that occurs.
    letters: u32,
}

impl Seen {
    fn among<'a>(marks: impl Iterator<Item = &'a Mark>, side: u8) -> Self {
        let mut seen = Self::default();
        for &mark in marks {
            match mark {
                Mark::Symbol('0') => seen.zeros += 1,
                Mark::BLANK => seen.other_blanks = true,
                Mark::Text | Mark::Formula => {}
                Mark::Number(_) => (seen.decimal, seen.numbers) = (true, true),
                Mark::Symbol(symbol) => match symbol.to_digit(36) {
                    // X is the 24th letter.
                    Some(value) if !is_blank(symbol) || side >= 24 => {
                        seen.decimal |= value <= 9;
                        seen.highest = seen.highest.max(value);
                        seen.letters |= value.checked_sub(10).map_or(0, |letter| 1 << letter);
                    }
                    _ => seen.other_blanks = true,
                },
            }
        }
        seen
    }
}
