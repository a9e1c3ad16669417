//! The named techniques and what each is worth.

use givens_core::grid::Shape;
use givens_core::same_in_every_language;
use serde::Serialize;
use strum::VariantArray;

use super::{Rating, Scale};

/// The longest side on which chains are searched. Beyond it they would mostly run out of time.
pub(super) const MAX_CHAIN_SIDE: u8 = 9;

/// Up to this side, hidden singles solve every puzzle.
const MAX_TINY_SIDE: u8 = 4;

/// A way of making one step, in the order in which the scale tries them. Those that only variants
/// need come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// The last empty cell of a house.
    FullHouse,
    /// The last place for a digit in a house.
    HiddenSingle,
    /// Pointing that leaves a hidden single.
    DirectPointing,
    /// Claiming that leaves a hidden single.
    DirectClaiming,
    /// A hidden pair that leaves a hidden single.
    DirectHiddenPair,
    /// The last candidate of a cell.
    NakedSingle,
    /// A hidden triple that leaves a hidden single.
    DirectHiddenTriple,
    /// A digit's places in a box lie on one line.
    Pointing,
    /// A digit's places on a line lie in one box.
    Claiming,
    /// Two cells of a house hold only two digits.
    NakedPair,
    /// A digit's places on two lines lie on two crossing lines.
    XWing,
    /// Two digits have only two places in a house.
    HiddenPair,
    /// Three cells of a house hold only three digits.
    NakedTriple,
    /// A digit's places on three lines lie on three crossing lines.
    Swordfish,
    /// Three digits have only three places in a house.
    HiddenTriple,
    /// Two joined strong links on parallel lines.
    Skyscraper,
    /// Two joined strong links on a row and a column.
    TwoStringKite,
    /// Two joined strong links on a line and in a box.
    TurbotFish,
    /// Two joined strong links, with several cells at some end.
    GroupedStrongLinks,
    /// A cell of two candidates with two pincers.
    XyWing,
    /// A cell of three candidates with two pincers.
    XyzWing,
    /// Four cells that must not be left with the same two digits.
    UniqueRectangle,
    /// Six or more cells that must not be left with the same two digits.
    UniqueLoop,
    /// Four cells of a house hold only four digits.
    NakedQuad,
    /// A digit's places on four lines lie on four crossing lines.
    Jellyfish,
    /// Four digits have only four places in a house.
    HiddenQuad,
    /// Three joined strong links of one digit.
    ThreeStrongLinks,
    /// Three cells with four digits, and a cell with two of them.
    WxyzWing,
    /// Bivalue universal grave: the grid must not be left with two candidates everywhere.
    Bug,
    /// Four cells with five digits, and a cell with two of them.
    VwxyzWing,
    /// No joint value of two cells that uses a candidate spares their common peers.
    AlignedPairExclusion,
    /// A closed chain of one digit.
    XCycle,
    /// A closed chain through cells of two candidates.
    YCycle,
    /// A chain of one digit from a claim to its opposite.
    XChain,
    /// A closed chain with links of any kind.
    MixedCycle,
    /// A chain with links of any kind from a claim to its opposite.
    ForcingChain,
    /// No joint value of three cells that uses a candidate spares their common peers.
    AlignedTripleExclusion,
    /// An assumption leads to a contradiction within one digit.
    Nishio,
    /// Every candidate of a cell leads to the same claim.
    CellForcingChains,
    /// Every place of a digit in a house leads to the same claim.
    HouseForcingChains,
    /// Chains whose links may rest on several earlier claims.
    DynamicChains,
    /// Dynamic chains that also use intersections, pairs and X-wings.
    DynamicChainsPlus,
    /// In a variant, a cell sees all of a digit's places in a house.
    GeneralizedIntersection,
    /// The last empty cell of a cage.
    CageRemainder,
    /// Only some sets of digits make the sum of a cage.
    CageCombination,
    /// Every set that is left for a cage has a digit, which leaves the cells that see its places.
    CagePointing,
    /// A set of digits for a cage lacks one that a house needs there, or leaves a neighbour none.
    CageOverlap,
    /// Whole houses, less their cages, leave a sum of the cells that stick in or out.
    InniesAndOuties,
}

impl Technique {
    /// The lowest and highest value of a step, in tenths. That of a chain is bounded by the number
    /// of claims that it could hold, and real chains stay well below it.
    #[inline]
    const fn tenths(self) -> (u16, u16) {
        match self {
            Self::FullHouse => (10, 10),
            Self::HiddenSingle => (12, 15),
            Self::DirectPointing => (17, 17),
            Self::DirectClaiming => (19, 19),
            Self::DirectHiddenPair => (20, 20),
            Self::NakedSingle => (23, 23),
            Self::DirectHiddenTriple => (25, 25),
            Self::Pointing => (26, 26),
            Self::Claiming => (28, 28),
            Self::NakedPair => (30, 30),
            Self::XWing => (32, 32),
            Self::HiddenPair => (34, 34),
            Self::NakedTriple => (36, 36),
            Self::Swordfish => (38, 38),
            Self::HiddenTriple | Self::Skyscraper => (40, 40),
            Self::TwoStringKite => (41, 41),
            Self::TurbotFish | Self::XyWing => (42, 42),
            Self::GroupedStrongLinks => (43, 43),
            Self::XyzWing => (44, 44),
            Self::UniqueRectangle => (45, 48),
            Self::UniqueLoop => (46, 53),
            Self::NakedQuad => (50, 50),
            Self::Jellyfish => (52, 52),
            Self::HiddenQuad => (54, 54),
            Self::ThreeStrongLinks => (54, 57),
            Self::WxyzWing => (55, 56),
            Self::Bug => (56, 62),
            Self::VwxyzWing => (62, 64),
            Self::AlignedPairExclusion => (62, 62),
            Self::XCycle => (65, 76),
            Self::YCycle => (65, 78),
            Self::XChain => (66, 77),
            Self::MixedCycle | Self::ForcingChain => (70, 87),
            Self::AlignedTripleExclusion => (75, 75),
            Self::Nishio => (75, 86),
            Self::CellForcingChains | Self::HouseForcingChains => (80, 102),
            Self::DynamicChains => (85, 107),
            Self::DynamicChainsPlus => (90, 112),
            Self::GeneralizedIntersection => (29, 29),
            Self::CageRemainder => (11, 11),
            Self::CageCombination => (13, 21),
            Self::CagePointing => (23, 30),
            Self::CageOverlap => (29, 36),
            Self::InniesAndOuties => (14, 64),
        }
    }

    /// Its place on the ladder. That of a killer's technique is the place of its easiest steps.
    pub(super) const fn rank(self) -> usize {
        match self {
            Self::GeneralizedIntersection => 2 * Self::Claiming as usize + 1,
            _ if self.needs_cages() => 2 * Self::FullHouse as usize + 1,
            _ => 2 * self as usize,
        }
    }

    pub(crate) const fn needs_cages(self) -> bool {
        use Technique::*;
        matches!(
            self,
            CageRemainder | CageCombination | CagePointing | CageOverlap | InniesAndOuties
        )
    }

    /// Whether it argues that two digits could swap, which only houses are sure to allow.
    pub(crate) const fn needs_swaps(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::Bug)
    }

    const fn is_classic(self) -> bool {
        self as usize <= Self::DynamicChainsPlus as usize
    }

    /// The lowest value that a step can have.
    #[inline]
    #[doc(hidden)]
    pub const fn lowest(self) -> Rating {
        Rating::from_tenths(self.tenths().0)
    }

    /// A value that no step exceeds.
    #[doc(hidden)]
    pub const fn highest(self) -> Rating {
        Rating::from_tenths(self.tenths().1)
    }

    /// Whether the solver tries this technique on a scale, and `shape` has room for it.
    pub(crate) fn is_used(self, scale: Scale, shape: Shape) -> bool {
        self.is_on(scale) && self.fits(shape) && self.is_searched(shape)
    }

    pub(crate) fn is_on(self, scale: Scale) -> bool {
        use Technique::*;
        let is_added = matches!(self, Skyscraper | TwoStringKite | TurbotFish | GroupedStrongLinks)
            || matches!(self, ThreeStrongLinks | WxyzWing | VwxyzWing);
        scale == Scale::Sukaku || !is_added
    }

    pub(crate) fn is_searched(self, shape: Shape) -> bool {
        self.rank() < Self::XCycle.rank() || shape.side() <= MAX_CHAIN_SIDE
    }

    /// Whether a classic puzzle of this shape can come to need the pattern.
    pub(super) fn fits(self, shape: Shape) -> bool {
        use Technique::*;
        if shape.side() <= MAX_TINY_SIDE {
            return self <= HiddenSingle;
        }
        let fits_boxes = match self {
            // Where a band has three lines or fewer, direct pointing finds the same single first.
            DirectClaiming => shape.boxes().is_some_and(|(width, height)| width.max(height) > 3),
            DirectPointing | Pointing | Claiming | XyzWing => shape.boxes().is_some(),
            TwoStringKite | TurbotFish | GroupedStrongLinks => shape.boxes().is_some(),
            _ => true,
        };
        let least_side = match self {
            NakedTriple | Swordfish => 6,
            HiddenTriple => 7,
            NakedQuad | Jellyfish => 8,
            HiddenQuad => 9,
            _ => 1,
        };
        shape.side() >= least_side && fits_boxes && self.is_classic()
    }
}

/// The highest rating or `at_least` that a puzzle of this shape can be given, on either scale.
pub(crate) fn highest_rating(shape: Shape) -> Rating {
    if shape.side() <= MAX_TINY_SIDE && shape.boxes().is_some() {
        // No 4x4 sudoku needs a hidden single on a line.
        return Technique::HiddenSingle.lowest();
    }
    let used = Technique::VARIANTS.iter().filter(|t| t.is_used(Scale::Sukaku, shape));
    let floor =
        if shape.side() > MAX_CHAIN_SIDE { Technique::XCycle } else { Technique::FullHouse };
    used.map(|technique| technique.highest()).fold(floor.lowest(), Rating::max)
}

/// Whether some step of a classic puzzle can have a value from `floor` to `ceiling`.
pub(crate) fn is_reached(floor: Rating, ceiling: Rating) -> bool {
    let mut classic = Technique::VARIANTS.iter().filter(|technique| technique.is_classic());
    classic.any(|&technique| match (technique.lowest(), technique.highest()) {
        // It has one value in a box and one on a line, and none between.
        (low, high) if technique == Technique::HiddenSingle => {
            [low, high].iter().any(|value| (floor..=ceiling).contains(value))
        }
        (low, high) => low <= ceiling && floor <= high,
    })
}

same_in_every_language!(Technique);
