//! What a caller can settle about the input.

use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::variant_names::VariantNames;
use super::{ReadError, ReadErrorKind};
use crate::grid::Shape;

/// A file format that can be written, and read on demand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    ToSchema,
    strum::Display,
    strum::VariantArray
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    /// The number of cases, then nine rows for each, with `-` for a blank.
    Judge,
    /// One puzzle a line.
    Line,
    /// Grids drawn over several lines.
    Grid,
    /// An object with the cases under `grids`.
    Json,
    /// A table with one puzzle a row.
    Csv,
    /// SadMan Sudoku.
    Sdk,
    /// OpenSudoku XML.
    OpenSudoku,
    /// One puzzle in the ipuz format.
    Ipuz,
    /// A LaTeX document for the `sudoku` package.
    Latex,
    /// One f-puzzles link a line.
    Fpuzzles,
    /// One game id of Simon Tatham's Solo a line.
    Solo,
}

impl Format {
    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Self::Judge | Self::Line | Self::Grid | Self::Sdk | Self::Fpuzzles | Self::Solo => {
                "text/plain; charset=utf-8"
            }
            Self::Json | Self::Ipuz => "application/json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::OpenSudoku => "application/xml",
            Self::Latex => "application/x-latex",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Judge | Self::Line | Self::Grid | Self::Fpuzzles | Self::Solo => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Sdk => "sdk",
            Self::OpenSudoku => "opensudoku",
            Self::Ipuz => "ipuz",
            Self::Latex => "tex",
        }
    }
}

/// The value of `box=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boxes {
    /// A Latin square of any side.
    None,
    /// The boxes of this shape, which fix its side too.
    Of(Shape),
}

impl FromStr for Boxes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        let shape = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Shape::with_boxes(width.parse().ok()?, height.parse().ok()?)
        });
        shape.map(Self::Of).ok_or_else(|| {
            "a box is none, or a width and a height such as 3x2, each at least 2 and with at most \
             25 cells in all"
                .into()
        })
    }
}

/// The value of `symbols=`: the characters that stand for the digits, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbols(Arc<[char]>);

impl Symbols {
    /// The number of digits, which is the side of the grid.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The character of `digit`: `.` for a blank, and the usual one for a digit past the last.
    pub(crate) fn symbol(&self, digit: u8) -> char {
        crate::grid::spell(digit, self.alphabet())
    }

    /// The characters of the digits, in order.
    pub(crate) fn alphabet(&self) -> &[char] {
        &self.0
    }

    /// The digit that `symbol` stands for, in either case unless both are symbols.
    pub(super) fn digit(&self, symbol: char) -> Option<u8> {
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.chars().count();
        if !(1..=usize::from(Shape::MAX_SIDE)).contains(&count) {
            return Err(format!("a grid has 1 to 25 symbols, not {count}"));
        }
        for (at, symbol) in text.char_indices() {
            // Punctuation is left to blanks, frames and comments, and needs no escape in a reply.
            if symbol.is_ascii() && !symbol.is_alphanumeric()
                || symbol.is_whitespace()
                || symbol.is_control()
            {
                return Err(format!("{symbol:?} cannot be a symbol: use letters and digits"));
            }
            if text[..at].contains(symbol) {
                return Err(format!("the symbol {symbol:?} is given twice"));
            }
        }
        Ok(Self(text.chars().collect()))
    }
}

/// What the caller says about the input. Whatever is left open is inferred.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) input: Option<Format>,
    pub(crate) size: Option<u8>,
    pub(crate) boxes: Option<Boxes>,
    pub(crate) symbols: Option<Symbols>,
    /// Whether full grids are the answers to the puzzles of the request.
    pub(crate) pair_answers: Option<bool>,
    /// Whether all but judge text to the letter is refused.
    pub(crate) strict: bool,
    /// Whether `entries` and `candidates` are a player's. To other operations they mean nothing.
    pub(crate) reads_progress: bool,
    /// Whether a case whose answer a spreadsheet has destroyed is read without one. Otherwise it is unreadable.
    pub(crate) drops_lost_answers: bool,
    /// Whether each case keeps what its file holds beside its grid.
    pub(crate) as_read: bool,
    /// The rules that every case has. If this is given, even as `none`, no title names a variant.
    pub(crate) variant: Option<VariantNames>,
    /// Tells the names of the operation's options, which a body must not hold.
    pub(crate) has_option: Option<fn(&str) -> bool>,
}

impl ReadOptions {
    /// Whether `name` is an option of the operation. In a body it would be ignored, so it is refused.
    pub(super) fn is_option(&self, name: &str) -> bool {
        self.has_option.is_some_and(|has_option| has_option(name))
    }

    /// The shape that the options fix, if they fix one, or why they contradict each other.
    pub(crate) fn shape(&self) -> Result<Option<Shape>, String> {
        let Some(side) = self.side() else { return Ok(None) };
        if let Some(count) = self.symbols.as_ref().map(Symbols::len).filter(|&count| count != side)
        {
            return Err(format!("symbols= has {count} symbols, but the grid's side is {side}"));
        }
        shape_of(side, self.boxes).map(Some)
    }

    /// The side that the options fix.
    pub(super) fn side(&self) -> Option<usize> {
        let of_boxes = match self.boxes {
            Some(Boxes::Of(shape)) => Some(shape.side()),
            _ => None,
        };
        self.size.or(of_boxes).map(usize::from).or(self.symbols.as_ref().map(Symbols::len))
    }

    /// Whether a usual 9x9 grid means what it would without options.
    pub(super) fn allow_classic(&self) -> bool {
        self.symbols.is_none()
            && self.size.is_none_or(|size| size == 9)
            && self.boxes.is_none_or(|boxes| boxes == Boxes::Of(Shape::CLASSIC))
    }
}

/// The shape with this side and these boxes, or else the default ones.
pub(super) fn shape_of(side: usize, boxes: Option<Boxes>) -> Result<Shape, String> {
    let latin = u8::try_from(side).ok().and_then(Shape::latin);
    let latin = latin.ok_or_else(|| format!("the size of a grid is 1 to 25, not {side}"))?;
    match boxes {
        Some(Boxes::None) => Ok(latin),
        Some(Boxes::Of(shape)) if shape.side() == latin.side() => Ok(shape),
        Some(Boxes::Of(shape)) => Err(format!("box={shape} does not fit a grid of size {side}")),
        None => Shape::with_side(latin.side()).ok_or_else(|| {
            format!("no box fits a grid of size {side}; box=none makes it a Latin square")
        }),
    }
}

/// The refusal of an option that was put in the body, where it would have no effect.
pub(super) fn misplaced(option: &str) -> ReadError {
    let message = format!(
        "\"{option}\" is an option: put it in the query string, as {option}=…, not in the body"
    );
    ReadError::new(ReadErrorKind::Syntax, message)
}

/// Whether `error` is such a refusal, which is a fault of the request and not of one file.
pub(super) fn is_misplaced(error: &ReadError) -> bool {
    error.message.ends_with("=…, not in the body")
}
