//! What a known word stands for.

use strum::EnumString;

use crate::grid::{ConstraintKind, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Column(Column),
    /// A printed level, with its grade from 0 for easy.
    Level(u8),
    /// The name of a variant: `Windoku`.
    Name(Variant),
    /// A name in a title, but an everyday word in a sentence: `diagonal`.
    LooseName(Variant),
    /// What a variant draws: `cage`. It counts in a sentence or as the name of a column.
    Mark(Variant),
    /// A word by which a sentence may state a rule: `shaded`, `circle`.
    Hint(Variant),
    Cue(Cue),
}

/// What a column of a table or a member of an object holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Grid,
    Answer,
    Id,
    Level,
    Variant,
    Rules,
    Box,
    Status,
    Error,
}

/// A word that means something only beside others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    Knight,
    King,
    Diagonals,
    Consecutive,
    SamePlace,
    Beside,
    Same,
    Differ,
    Not,
    /// Beside `not` it lifts a rule: `need not`.
    Need,
    /// What rules speak of: `digit`, `cell`.
    Content,
    Once,
    /// Every mark that could be drawn is: `all possible`.
    AllGiven,
    Double,
    Square,
    /// It narrows a rule: `only`, `if`.
    Unless,
    Row,
    Column,
    Classic,
    Map,
    Degree,
    Page,
    Part,
    Example,
    /// Before a number it labels a tutorial's grid: `Figure 3`.
    Figure,
    Tutorial,
    Advert,
    /// A kind of puzzle that is no sudoku at all.
    OtherPuzzle,
    /// It points to the issue before: `yesterday`.
    Earlier,
    /// A day of the week.
    Day,
    Contents,
    /// It may stand before the count of a book: `with 100 puzzles`.
    Holds,
    Until,
    /// It makes a score, a time or a date of the number beside it.
    Unit,
    Key,
    Other,
    Filler,
    /// A phrase that contains a variant's name but does not mean it: `diagonal symmetry`. No code asks
    /// for this cue. It keeps the name from being read alone.
    Harmless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// A rule that needs no cells, so that its name is enough to apply it.
    Global(ConstraintKind),
    /// A rule whose cells the file must give, as constraints of one of these kinds.
    Drawn(Kinds),
    Jigsaw,
    /// A samurai, or other grids that share boxes.
    Overlap,
    /// A kind of puzzle that is not covered.
    Other,
}

/// A set of kinds of constraint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u64);

impl Kinds {
    pub(crate) fn of(kinds: impl IntoIterator<Item = ConstraintKind>) -> Self {
        Self(kinds.into_iter().fold(0, |all, kind| all | 1 << kind as u32))
    }

    pub fn has(self, kind: ConstraintKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}

impl Variant {
    /// Whether `grid` has this rule already.
    pub fn is_met_by(self, grid: &Grid) -> bool {
        use ConstraintKind::{Antidiagonal, Diagonal, Region, Windoku, X};
        let kinds = match self {
            Self::Global(X) => Kinds::of([X, Diagonal, Antidiagonal]),
            Self::Global(Windoku) => Kinds::of([Windoku, Region]),
            Self::Global(kind) => Kinds::of([kind]),
            Self::Drawn(kinds) => kinds,
            Self::Jigsaw => return grid.regions().is_some(),
            Self::Overlap => return grid.shape().is_overlap(),
            Self::Other => return false,
        };
        grid.constraints().iter().any(|own| kinds.has(own.kind()))
    }

    fn parse(text: &str) -> Option<Self> {
        let kinds = text.split_whitespace().map(|kind| kind.parse::<ConstraintKind>().ok());
        Some(match (text, kinds.collect::<Option<Vec<_>>>()) {
            ("jigsaw", _) => Self::Jigsaw,
            ("overlap", _) => Self::Overlap,
            ("other", _) => Self::Other,
            (_, kinds) => match kinds?[..] {
                [kind] if kind.global().is_some() => Self::Global(kind),
                ref kinds => Self::Drawn(Kinds::of(kinds.iter().copied())),
            },
        })
    }
}

impl Meaning {
    /// The first field of a row of `words.tsv`: `level 2`, `name cage little_killer`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (class, rest) = text.split_once(' ').unwrap_or((text, ""));
        match class {
            "column" => rest.parse().ok().map(Self::Column),
            "level" => rest.parse().ok().map(Self::Level),
            "name" => Variant::parse(rest).map(Self::Name),
            "loose" => Variant::parse(rest).map(Self::LooseName),
            "mark" => Variant::parse(rest).map(Self::Mark),
            "hint" => Variant::parse(rest).map(Self::Hint),
            "cue" => rest.parse().ok().map(Self::Cue),
            _ => None,
        }
    }

    /// The variant that it names in a title.
    pub fn named_variant(self) -> Option<Variant> {
        if let Self::Name(variant) | Self::LooseName(variant) = self { Some(variant) } else { None }
    }
}
