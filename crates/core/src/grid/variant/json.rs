//! A constraint as JSON writes it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::constraint::{Constraint, ConstraintKind};
use super::name::ConstraintName;
use crate::error::{CaseError, ErrorCode};
use crate::grid::cell::Cell;
use crate::grid::messages::ConstraintFault;

/// A rule beside rows, columns and boxes. Its `type` decides which other members it has.
#[derive(Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "openapi", schema(as = Constraint))]
pub struct ConstraintJson {
    #[serde(rename = "type")]
    #[cfg_attr(feature = "openapi", schema(value_type = ConstraintKind))]
    kind: String,
    /// Its cells. Those of a line are in order, from the bulb if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    cells: Option<Vec<Cell>>,
    /// The total of a `cage`, `little_killer` or `sandwich`. A cage may lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    sum: Option<u16>,
    /// The digits of `candidates` or of a `quadruple`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, value_type = Option<Vec<u16>>))]
    digits: Option<Vec<u8>>,
    /// The difference of a `white_dot` (by default 1), the factor of a `black_dot` (2), or the least
    /// difference on a `whisper` (half the side, rounded up).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    value: Option<u8>,
    /// How many cells of an `arrow` are its bulb, by default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    bulb: Option<u8>,
}

impl From<&Constraint> for ConstraintJson {
    fn from(constraint: &Constraint) -> Self {
        use Constraint::*;
        let cells = Some(constraint.cells().to_vec()).filter(|cells| !cells.is_empty());
        let json = Self { kind: constraint.kind().to_string(), cells, ..Self::default() };
        match constraint {
            &Cage { sum, .. } => Self { sum, ..json },
            &LittleKiller { sum, .. } | &Sandwich { sum, .. } => Self { sum: Some(sum), ..json },
            Candidates { digits, .. } | Quadruple { digits, .. } => {
                Self { digits: Some(digits.clone()), ..json }
            }
            &WhiteDot { value, .. } | &BlackDot { value, .. } | &Whisper { value, .. } => {
                Self { value, ..json }
            }
            &Arrow { bulb, .. } => Self { bulb, ..json },
            _ => json,
        }
    }
}

/// An unknown `type`, or a member that the type does not have, is `unsupported`: it may be a rule.
impl TryFrom<ConstraintJson> for Constraint {
    type Error = CaseError;

    fn try_from(mut json: ConstraintJson) -> Result<Self, CaseError> {
        let unsupported = |message| CaseError::new(ErrorCode::Unsupported, message);
        let kind: ConstraintKind = json.kind.parse().map_err(|_| {
            unsupported(ConstraintFault::Unknown { name: json.kind.chars().take(40).collect() })
        })?;
        let first = json.cells.as_ref().and_then(|cells| cells.first().copied());
        let name = ConstraintName { kind, sum: None, first };
        let constraint =
            json.take(name).map_err(|lack| CaseError::new(ErrorCode::Unreadable, lack))?;
        let left = [
            ("cells", json.cells.is_some_and(|cells| !cells.is_empty())),
            ("sum", json.sum.is_some()),
            ("digits", json.digits.is_some()),
            ("value", json.value.is_some()),
            ("bulb", json.bulb.is_some()),
        ];
        match left.into_iter().find(|&(_, is_left)| is_left) {
            Some((member, _)) => Err(unsupported(ConstraintFault::NeedlessMember { name, member })),
            None => Ok(constraint),
        }
    }
}

impl ConstraintJson {
    pub const MEMBERS: [&str; 6] = ["type", "cells", "sum", "digits", "value", "bulb"];

    /// Takes out the members that a constraint of `kind` has, or names one that is lacking.
    fn take(&mut self, name: ConstraintName) -> Result<Constraint, ConstraintFault> {
        use {Constraint as C, ConstraintKind as K};
        let kind = name.kind;
        if let Some(global) = kind.global() {
            return Ok(global);
        }
        let cells = self.cells.take().ok_or(ConstraintFault::Lacks { name, member: "cells" })?;
        let pair =
            <[Cell; 2]>::try_from(&cells[..]).map_err(|_| ConstraintFault::NotAPair { name });
        let mut sum = || self.sum.take().ok_or(ConstraintFault::Lacks { name, member: "sum" });
        let mut digits =
            || self.digits.take().ok_or(ConstraintFault::Lacks { name, member: "digits" });
        Ok(match kind {
            K::Region => C::Region { cells },
            K::Odd => C::Odd { cells },
            K::Even => C::Even { cells },
            K::Candidates => C::Candidates { cells, digits: digits()? },
            K::Cage => C::Cage { cells, sum: sum().ok() },
            K::LittleKiller => C::LittleKiller { cells, sum: sum()? },
            K::Sandwich => C::Sandwich { cells, sum: sum()? },
            K::Quadruple => C::Quadruple { cells, digits: digits()? },
            K::WhiteDot => C::WhiteDot { cells: pair?, value: self.value.take() },
            K::BlackDot => C::BlackDot { cells: pair?, value: self.value.take() },
            K::SumX => C::SumX { cells: pair? },
            K::SumV => C::SumV { cells: pair? },
            K::Greater => C::Greater { cells: pair? },
            K::Thermo => C::Thermo { cells },
            K::Arrow => C::Arrow { cells, bulb: self.bulb.take() },
            K::Palindrome => C::Palindrome { cells },
            K::Renban => C::Renban { cells },
            K::Whisper => C::Whisper { cells, value: self.value.take() },
            K::Between => C::Between { cells },
            _ => unreachable!("{kind} needs no cells"),
        })
    }
}

impl Serialize for Constraint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ConstraintJson::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Constraint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ConstraintJson::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}
