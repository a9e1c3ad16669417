//! The value of `variant=`.

use std::str::FromStr;

use givens_core::error::CaseError;
use givens_core::grid::{Constraint, ConstraintKind, Grid, VariantKind};
use givens_core::message::Commas;
use strum::VariantArray;

use crate::messages::VariantFault;

/// The rules that a request names, such as `x,anti_knight`. `none` names no rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VariantNames {
    /// The rules that need no cells.
    pub constraints: Vec<Constraint>,
    /// The variants whose regions, cages or marks only a generator can supply.
    pub with_cells: Vec<VariantKind>,
}

impl FromStr for VariantNames {
    type Err = VariantFault;

    fn from_str(text: &str) -> Result<Self, VariantFault> {
        let (mut names, text) = (Self::default(), text.to_ascii_lowercase().replace('-', "_"));
        for name in text.split(',').map(str::trim).filter(|_| text.trim() != "none") {
            match (name.parse().ok().and_then(ConstraintKind::global), name.parse()) {
                (Some(constraint), _) => names.constraints.push(constraint),
                (None, Ok(kind)) => names.with_cells.push(kind),
                (None, Err(_)) => {
                    let kinds = ConstraintKind::VARIANTS.iter();
                    let known = kinds.filter(|kind| kind.global().is_some());
                    return Err(VariantFault::UnknownName {
                        known: Commas(known.copied().collect()),
                    });
                }
            }
        }
        Ok(names)
    }
}

/// Gives cases the constraints that a request names.
pub(crate) struct NamedConstraints<'a> {
    constraints: &'a [Constraint],
    /// The last classic grid that was given them. The next of its shape shares its geometry.
    last: Option<Grid>,
}

impl<'a> NamedConstraints<'a> {
    pub(crate) fn new(constraints: &'a [Constraint]) -> Self {
        Self { constraints, last: None }
    }

    pub(crate) fn apply(&mut self, grid: Grid) -> Result<Grid, CaseError> {
        match &self.last {
            _ if self.constraints.is_empty() => Ok(grid),
            _ if grid.is_variant() => grid.with_constraints(self.constraints.to_vec()),
            Some(last) if last.shape() == grid.shape() => Ok(grid.under_variant_of(last)),
            _ => Ok(self.last.insert(grid.with_constraints(self.constraints.to_vec())?).clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_people_type_them() {
        let names: VariantNames = "X, anti-knight,killer".parse().unwrap();
        assert_eq!(names.constraints, [Constraint::X, Constraint::AntiKnight]);
        assert_eq!(names.with_cells, [VariantKind::Killer]);
        assert_eq!("None".parse(), Ok(VariantNames::default()));
        for wrong in ["", "thermo", "none,x", "x,"] {
            assert!(
                wrong.parse::<VariantNames>().unwrap_err().to_string().contains("anti_king"),
                "{wrong}"
            );
        }
    }
}
