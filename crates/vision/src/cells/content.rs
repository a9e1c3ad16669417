//! What a cell holds.

use givens_core::grid::Cell;
use givens_core::printed::CellDoubt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    /// No ink, or a dot that stands for a blank.
    Blank,
    Symbol(char),
    /// Two digits side by side.
    Number(u8),
    /// More than one symbol, such as candidates.
    Text,
    /// Small digits off its middle, in pixels.
    Pencil,
    /// Lines, dots or the like.
    Drawing,
    Doubtful(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    Shape,
    /// The character that the file claims, and the symbol that its glyph shows, if any.
    Claim(char, Option<char>),
    Faint,
    Small,
    /// Its place in the picture is not sure.
    Astray,
}

impl Doubt {
    /// This doubt as the message on `cell`.
    pub(crate) fn at(self, cell: Cell) -> CellDoubt {
        match self {
            Self::Shape => CellDoubt::Shape { cell },
            Self::Astray => CellDoubt::Astray { cell },
            Self::Claim(claim, Some(shown)) => CellDoubt::OtherSymbol { cell, claim, shown },
            Self::Claim(claim, None) => CellDoubt::NoSymbol { cell, claim },
            Self::Faint => CellDoubt::Faint { cell },
            Self::Small => CellDoubt::Small { cell },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) content: Content,
    /// The height of its symbol, as a share of the cell's.
    pub(crate) height: f32,
    /// The tone that it is shaded with. None where that says nothing of the puzzle.
    pub(crate) ground: Option<u8>,
    /// Whether it has a ring or the like, as the cells of a prize entry do.
    pub(crate) has_ornament: bool,
    /// Whether ink lies close to its rules, where that of a mark does and that of a digit seldom.
    pub(crate) has_inked_rim: bool,
}

impl Reading {
    pub(crate) const BLANK: Self = Self {
        content: Content::Blank,
        height: 0.0,
        ground: None,
        has_ornament: false,
        has_inked_rim: false,
    };
}

pub(crate) fn is_symbol(content: Content) -> bool {
    matches!(content, Content::Symbol(_) | Content::Number(_))
}

pub(crate) fn count(cells: &[Reading], test: impl Fn(Content) -> bool) -> usize {
    cells.iter().filter(|cell| test(cell.content)).count()
}
