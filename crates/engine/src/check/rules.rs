//! What a puzzle is held to.

use std::ops::RangeInclusive;

use givens_core::book::BookRule;
use givens_core::grid::{Shape, Symmetry};
use serde::Serialize;

use super::level::{HouseLevels, is_open, usual_grade};
use crate::logic::{Grade, Rating, Scale};

/// The most clues that the core rule allows a 9x9 puzzle.
const NIKOLI_MAX_CLUES: usize = 32;

/// A set of rules to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Profile {
    /// At most 32 clues on a 9x9 grid, and half-turn symmetry. The digits play no part.
    #[default]
    Nikoli,
    /// Exactly one solution, a right answer if one is supplied, and no repeat of an earlier case.
    Sound,
    /// Both.
    Publish,
    /// What a reader would complain of: the rules of `Sound`, and no near copy, wrong level,
    /// missing or spare answer, or wrong number, pointer or count. The pattern of clues is free.
    Book,
}

/// What a puzzle must not be able to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Minimal {
    /// No single clue can go.
    Clues,
    /// No set of partner clues can go: partners under the symmetry rule, or else the half turn.
    Symmetric,
}

/// A profile, and the options that adjust it. Start from [`Rules::new`] and set fields.
// Its `Debug` text is hashed into the seed of an order. Adding, moving or renaming a field therefore
// changes every seeded puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The rules that hold where no field below is set.
    pub profile: Profile,
    /// The most clues.
    pub max_clues: Option<u16>,
    /// The fewest clues.
    pub min_clues: Option<u16>,
    /// The symmetry of the pattern of clues.
    pub symmetry: Option<Symmetry>,
    /// What the puzzle must not be able to spare.
    pub minimal: Option<Minimal>,
    /// The grade that the puzzle must have.
    pub grade: Option<Grade>,
    /// The lowest rating.
    pub min_rating: Option<Rating>,
    /// The highest rating.
    pub max_rating: Option<Rating>,
    /// The scale on which grades and ratings are judged.
    pub scale: Scale,
    /// The levels that a printed one must match.
    #[doc(hidden)]
    pub levels: Option<HouseLevels>,
}

/// The rule that a violation breaks. Those that an option sets carry the option's name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    /// There are too many clues.
    MaxClues,
    /// There are too few clues.
    MinClues,
    /// A clue lacks a partner.
    Symmetry,
    /// A digit stands twice in a row, column or box, or clues break a constraint.
    Clash,
    /// No clues clash, yet there is no solution.
    NoSolution,
    /// There is more than one solution.
    NotUnique,
    /// The supplied answer is no solution of the puzzle.
    Answer,
    /// The puzzle is equivalent to an earlier case.
    Repeat,
    /// Clues can go without losing uniqueness.
    Minimal,
    /// The puzzle has another grade.
    Grade,
    /// The puzzle is too easy.
    MinRating,
    /// The puzzle is too hard.
    MaxRating,
    /// The puzzle has the solution of an earlier one, or is that one with clues added or removed.
    NearCopy,
    /// The printed level does not fit the puzzle's rating.
    Label,
    /// The puzzle has no answer, though others of its book or its original have one.
    MissingAnswer,
    /// The case is an answer that belongs to no puzzle.
    SpareAnswer,
    /// The edge of its page, or a crop, cuts the grid.
    OffPage,
    /// The grid or its answer is not as in the approved manuscript.
    Differs,
    /// A printed number is skipped, repeated or out of order.
    Number,
    /// A pointer or a line of the contents names a page that does not hold what it says.
    Pointer,
    /// A title page or a section's opener promises other puzzles than there are.
    Count,
    /// No boxes can be seen in a printed grid.
    Boxes,
}

impl From<BookRule> for Rule {
    fn from(rule: BookRule) -> Self {
        match rule {
            BookRule::Number => Self::Number,
            BookRule::Pointer => Self::Pointer,
            BookRule::Count => Self::Count,
            BookRule::Boxes => Self::Boxes,
            BookRule::Answer => Self::Answer,
            BookRule::Label => Self::Label,
        }
    }
}

impl Rules {
    /// The rules of `profile`, unadjusted.
    pub fn new(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// These rules without the clue limit and the symmetry of `publish`. Those that an option sets stay.
    #[doc(hidden)]
    pub fn without_usual_pattern(&self) -> Self {
        let profile = if self.profile == Profile::Publish { Profile::Sound } else { self.profile };
        Self { profile, ..self.clone() }
    }

    /// These rules, limited to the ratings of `level`. `None` if there is no such level.
    #[doc(hidden)]
    pub fn at_level(self, level: &str) -> Option<Self> {
        let Some(levels) = &self.levels else {
            return Some(Self { grade: Some(usual_grade(level)?), ..self });
        };
        let ratings = Some(levels.ratings(level)).filter(|own| !own.is_empty())?;
        let highest = (!is_open(&ratings)).then(|| Rating::from_tenths(ratings.end.tenths() - 1));
        Some(Self { min_rating: Some(ratings.start), max_rating: highest, ..self })
    }

    /// Whether the profile speaks of the number and the symmetry of the clues.
    #[inline]
    #[doc(hidden)]
    pub fn rules_the_pattern(&self) -> bool {
        matches!(self.profile, Profile::Nikoli | Profile::Publish)
    }

    /// How many clues a grid of `shape` may have. In an overlap that holds for each grid.
    #[inline]
    pub(crate) fn clue_range(&self, shape: Shape) -> RangeInclusive<usize> {
        let capped = self.rules_the_pattern() && shape.side() == 9;
        let usual = if capped { NIKOLI_MAX_CLUES } else { usize::from(shape.side()).pow(2) };
        self.min_clues.map_or(0, usize::from)..=self.max_clues.map_or(usual, usize::from)
    }

    /// The symmetry in force.
    #[doc(hidden)]
    pub fn required_symmetry(&self) -> Symmetry {
        let usual = if self.rules_the_pattern() { Symmetry::Rotate180 } else { Symmetry::None };
        self.symmetry.unwrap_or(usual)
    }

    /// The symmetry whose sets of partner clues must all be needed, under the `minimal` rule.
    pub(crate) fn minimal_symmetry(&self) -> Option<Symmetry> {
        Some(match (self.minimal?, self.required_symmetry()) {
            (Minimal::Clues, _) => Symmetry::None,
            (Minimal::Symmetric, Symmetry::None) => Symmetry::Rotate180,
            (Minimal::Symmetric, symmetry) => symmetry,
        })
    }

    /// Whether supplied answers are checked and repeats refused.
    #[doc(hidden)]
    pub fn is_sound(&self) -> bool {
        self.profile != Profile::Nikoli
    }

    #[doc(hidden)]
    pub fn is_for_book(&self) -> bool {
        self.profile == Profile::Book
    }

    /// Whether printed levels are checked.
    #[doc(hidden)]
    pub fn checks_labels(&self) -> bool {
        self.is_for_book() || self.levels.is_some()
    }

    /// Whether a rule speaks of difficulty.
    pub(crate) fn needs_rating(&self) -> bool {
        self.grade.is_some() || self.min_rating.is_some() || self.max_rating.is_some()
    }

    /// Whether the puzzle must have exactly one solution.
    #[doc(hidden)]
    pub fn needs_solution(&self) -> bool {
        self.is_sound() || self.minimal.is_some() || self.needs_rating() || self.levels.is_some()
    }
}
