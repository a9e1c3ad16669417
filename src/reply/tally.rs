//! Counting results.

use std::ops::AddAssign;

use serde::Serialize;

/// The results of a request, counted.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct Summary {
    /// The number of results.
    pub(crate) cases: u32,
    /// How many are `SI`, where results have a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub(crate) valid: Option<u32>,
    /// How many are `NO`, where results have a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub(crate) invalid: Option<u32>,
    /// How many got an error instead of an answer.
    pub(crate) errors: u32,
    /// How many supplied answers were checked, where results have a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub(crate) answers: Option<u32>,
    /// How many printed levels were checked, where results have a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub(crate) levels: Option<u32>,
}

/// Running counts, from which come the summary and the command's exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub(crate) cases: u32,
    pub(crate) valid: u32,
    /// Cases that were answered, and failed the command's check.
    pub(crate) failed: u32,
    pub(crate) errors: u32,
    /// The answers and the levels that were checked. Only a reply with a summary counts them.
    #[serde(skip)]
    pub(crate) answers: u32,
    #[serde(skip)]
    pub(crate) levels: u32,
    /// Whether the reader of the reply left before every case had its result.
    #[serde(skip)]
    pub(crate) is_unfinished: bool,
}

impl Tally {
    pub(crate) fn of_coverage((answer, level): (bool, bool)) -> Self {
        Self { answers: answer.into(), levels: level.into(), ..Self::default() }
    }

    /// How one result counts, beside counting as a case.
    #[inline]
    pub(crate) fn of_result(is_valid: bool, has_failed: bool) -> Self {
        Self { valid: is_valid.into(), failed: has_failed.into(), ..Self::default() }
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.cases += other.cases;
        self.valid += other.valid;
        self.failed += other.failed;
        self.errors += other.errors;
        self.answers += other.answers;
        self.levels += other.levels;
    }
}
