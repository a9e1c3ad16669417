//! Ratings, the scales that they belong to, and the grades that are printed in their place.

use std::fmt;

use givens_core::same_in_every_language;
use serde::{Serialize, Serializer};

/// A version of the Sudoku Explainer scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Scale {
    /// That of Sukaku Explainer 1.15.10 and the Sudoku Exchange puzzle bank.
    #[default]
    Sukaku,
    /// That of Sudoku Explainer 1.2.1, which lacks the strong-link patterns and the larger wings.
    Classic,
}

/// The word that a publisher prints beside a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Grade {
    /// Rated below 1.5.
    Easy,
    /// Rated from 1.5 to 2.4.
    Medium,
    /// Rated from 2.5 to 4.9.
    Hard,
    /// Rated 5.0 or more.
    Diabolical,
}

impl Grade {
    /// The lowest rating of this grade.
    pub const fn lowest(self) -> Rating {
        Rating(match self {
            Self::Easy => 0,
            Self::Medium => 15,
            Self::Hard => 25,
            Self::Diabolical => 50,
        })
    }

    /// The highest rating of this grade. The last grade has none.
    pub const fn highest(self) -> Option<Rating> {
        let next = match self {
            Self::Easy => Self::Medium,
            Self::Medium => Self::Hard,
            Self::Hard => Self::Diabolical,
            Self::Diabolical => return None,
        };
        Some(Rating(next.lowest().0 - 1))
    }
}

/// How hard a step or a puzzle is, in whole tenths, written `7.2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u16);

impl Rating {
    /// The rating of so many tenths: 72 gives 7.2.
    pub const fn from_tenths(tenths: u16) -> Self {
        Self(tenths)
    }

    /// The rating in tenths: 7.2 gives 72.
    pub const fn tenths(self) -> u16 {
        self.0
    }

    /// The grade of a puzzle with this rating.
    pub fn grade(self) -> Grade {
        let mut bounded = [Grade::Easy, Grade::Medium, Grade::Hard].into_iter();
        bounded.find(|grade| Some(self) <= grade.highest()).unwrap_or(Grade::Diabolical)
    }

    /// The rating that is written as `decimal`, if that is from 0 to 20 in whole tenths.
    #[doc(hidden)]
    pub fn from_decimal(decimal: f64) -> Option<Self> {
        let tenths = decimal * 10.0;
        let is_whole = (0.0..=200.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-6;
        is_whole.then(|| Self(tenths.round() as u16))
    }

    /// This rating and so many tenths more.
    pub(super) const fn plus(self, tenths: u32) -> Self {
        Self(self.0 + tenths as u16)
    }

    pub(super) fn as_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Rating {}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Rating {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::Number)
            .description(Some("A value on the Sudoku Explainer scale, in whole tenths."))
            .minimum(Some(0))
            .examples([7.2])
            .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grades_change_at_the_documented_ratings() {
        let grades = [0, 14, 15, 24, 25, 49, 50, 95].map(|n| Rating(n).grade().to_string());
        let expected = ["easy", "medium", "hard", "diabolical"].map(|grade| [grade; 2]).concat();
        assert_eq!(grades[..], expected);
    }

    #[test]
    fn text_and_json_show_the_same_tenths() {
        for rating in (0..=120).map(Rating) {
            assert_eq!(serde_json::to_string(&rating).unwrap(), rating.to_string());
        }
    }
}

same_in_every_language!(Rating, Scale);
