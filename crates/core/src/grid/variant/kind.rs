//! The variants that can be made to order.

/// A kind of variant that `generate` can make. Kinds may be combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum VariantKind {
    /// Both diagonals hold each digit once.
    X,
    /// Connected regions stand in place of the boxes.
    Jigsaw,
    /// The windows hold each digit once.
    Windoku,
    /// Cages with sums cover the grid.
    Killer,
    /// Some cells are marked as odd or as even.
    OddEven,
    /// Five 9x9 grids share four boxes.
    Samurai,
}
