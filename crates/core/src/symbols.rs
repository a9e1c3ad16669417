//! A file's own characters for the digits.

use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;

use crate::grid::Shape;
use crate::messages;

/// The value of `symbols=`: the characters that stand for the digits, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Arc<[char]>);

impl Symbols {
    /// The number of digits, which is the side of the grid.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The character of `digit`: `.` for a blank, and the usual one for a digit past the last.
    pub fn symbol(&self, digit: u8) -> char {
        crate::grid::spell(digit, self.alphabet())
    }

    /// The characters of the digits, in order.
    pub fn alphabet(&self) -> &[char] {
        &self.0
    }

    /// The digit that `symbol` stands for, in either case unless both are symbols.
    pub fn digit(&self, symbol: char) -> Option<u8> {
        let exact = self.0.iter().position(|&own| own == symbol);
        let index =
            exact.or_else(|| self.0.iter().position(|own| own.eq_ignore_ascii_case(&symbol)));
        index.map(|index| index as u8 + 1)
    }
}

impl Serialize for Symbols {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.iter().collect::<String>())
    }
}

impl FromStr for Symbols {
    type Err = BadSymbols;

    fn from_str(text: &str) -> Result<Self, BadSymbols> {
        let count = text.chars().count();
        if !(1..=usize::from(Shape::MAX_SIDE)).contains(&count) {
            return Err(BadSymbols::Count { count });
        }
        for (at, symbol) in text.char_indices() {
            // Punctuation is left to blanks, frames and comments, and needs no escape in a reply.
            if symbol.is_ascii() && !symbol.is_alphanumeric()
                || symbol.is_whitespace()
                || symbol.is_control()
            {
                return Err(BadSymbols::Punctuation { symbol });
            }
            if text[..at].contains(symbol) {
                return Err(BadSymbols::Twice { symbol });
            }
        }
        Ok(Self(text.chars().collect()))
    }
}

messages! {
    /// Why some characters cannot stand for the digits.
    pub enum BadSymbols {
        Count { count: usize } =>
            "a grid has 1 to 25 symbols, not {count}",
            "una cuadrícula tiene de 1 a 25 símbolos, no {count}";
        Punctuation { symbol: char } =>
            "{symbol:?} cannot be a symbol: use letters and digits",
            "{symbol:?} no puede ser un símbolo: use letras y cifras";
        Twice { symbol: char } =>
            "the symbol {symbol:?} is given twice",
            "el símbolo {symbol:?} aparece dos veces";
    }
}
