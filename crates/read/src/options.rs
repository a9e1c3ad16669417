//! What a caller can settle about the input.

use std::str::FromStr;

use givens_core::grid::Shape;
use givens_core::printed::{Isolate, See};
use givens_core::symbols::Symbols;

use super::book::SkippedPages;
use super::file_format::Format;
use super::variant_names::VariantNames;
use super::{ReadError, ReadErrorKind};
use crate::messages::{BadShape, FileFault};

/// The value of `box=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boxes {
    /// A Latin square of any side.
    None,
    /// The boxes of this shape, which fix its side too.
    Of(Shape),
}

impl FromStr for Boxes {
    type Err = BadShape;

    fn from_str(text: &str) -> Result<Self, BadShape> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        let shape = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Shape::with_boxes(width.parse().ok()?, height.parse().ok()?)
        });
        shape.map(Self::Of).ok_or(BadShape::Boxes)
    }
}

/// What the caller says about the input. Whatever is left open is inferred.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub input: Option<Format>,
    pub size: Option<u8>,
    pub boxes: Option<Boxes>,
    pub symbols: Option<Symbols>,
    /// Whether full grids are the answers to the puzzles of the request.
    pub pair_answers: Option<bool>,
    /// Whether the files are a book, so that examples are set aside and the words between the grids
    /// count. A PDF, a picture and a word processor's file always are.
    pub is_book: bool,
    pub skip_pages: SkippedPages,
    /// Whether all but judge text to the letter is refused.
    pub strict: bool,
    /// Whether `entries` and `candidates` are a player's. To other operations they mean nothing.
    pub reads_progress: bool,
    /// Whether a case whose answer a spreadsheet has destroyed is read without one. Otherwise it is unreadable.
    pub drops_lost_answers: bool,
    /// Whether each case keeps what its file holds beside its grid.
    pub as_read: bool,
    /// The rules that every case has. If this is given, even as `none`, no title or sentence adds one.
    pub variant: Option<VariantNames>,
    /// Tells the names of the operation's options, which a body must not hold.
    pub has_option: Option<fn(&str) -> bool>,
    /// Without it, PDFs and pictures are refused.
    pub see: Option<See>,
    /// Runs [`parse_xls`](crate::parse_xls) in a process of its own. Without it, that runs in this one.
    pub isolate: Option<Isolate>,
}

impl ReadOptions {
    /// Whether `name` is an option of the operation. In a body it would be ignored, so it is refused.
    pub(crate) fn is_option(&self, name: &str) -> bool {
        self.has_option.is_some_and(|has_option| has_option(name))
    }

    /// The shape that the options fix, if they fix one, or why they contradict each other.
    pub fn shape(&self) -> Result<Option<Shape>, BadShape> {
        let Some(side) = self.side() else { return Ok(None) };
        if let Some(count) = self.symbols.as_ref().map(Symbols::len).filter(|&count| count != side)
        {
            return Err(BadShape::SymbolCount { count, side });
        }
        shape_of(side, self.boxes).map(Some)
    }

    /// The side that the options fix.
    pub fn side(&self) -> Option<usize> {
        let of_boxes = match self.boxes {
            Some(Boxes::Of(shape)) => Some(shape.side()),
            _ => None,
        };
        self.size.or(of_boxes).map(usize::from).or(self.symbols.as_ref().map(Symbols::len))
    }

    /// Whether a usual 9x9 grid means what it would without options.
    pub(crate) fn allow_classic(&self) -> bool {
        self.symbols.is_none()
            && self.size.is_none_or(|size| size == 9)
            && self.boxes.is_none_or(|boxes| boxes == Boxes::Of(Shape::CLASSIC))
    }
}

/// The shape with this side and these boxes, or else the default ones.
pub(crate) fn shape_of(side: usize, boxes: Option<Boxes>) -> Result<Shape, BadShape> {
    let latin = u8::try_from(side).ok().and_then(Shape::latin);
    let latin = latin.ok_or(BadShape::Side { side })?;
    match boxes {
        Some(Boxes::None) => Ok(latin),
        Some(Boxes::Of(shape)) if shape.side() == latin.side() => Ok(shape),
        Some(Boxes::Of(shape)) => Err(BadShape::BoxMisfit { shape, side }),
        None => Shape::with_side(latin.side()).ok_or(BadShape::NoBox { side }),
    }
}

/// The refusal of an option that was put in the body, where it would have no effect.
pub(crate) fn misplaced(option: &str) -> ReadError {
    let message = FileFault::MisplacedOption { option: option.into() };
    ReadError::new(ReadErrorKind::Syntax, message)
}

/// Whether `error` is such a refusal, which is a fault of the request and not of one file.
pub(crate) fn is_misplaced(error: &ReadError) -> bool {
    matches!(error.cause.get(), Some(FileFault::MisplacedOption { .. }))
}
