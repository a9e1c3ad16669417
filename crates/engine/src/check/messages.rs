//! The errors of the checker. Its violations are in [`wording`](super::wording).

use givens_core::grid::Symmetry;
use givens_core::{messages, same_in_every_language};

use super::rules::Rule;
use crate::logic::Rating;

same_in_every_language!(Rule);

messages! {
    /// Why a puzzle cannot be held to its rules.
    pub enum CheckFault {
        Unsettled { known: Rating, rule: Rule } =>
            "the rating is {known} or more, which does not settle {rule}",
            "la puntuación es de {known} o más, lo que no basta para decidir {rule}";
        NotSquare { symmetry: Symmetry } =>
            "the layout is not square and cannot have the symmetry {symmetry}",
            "la disposición no es cuadrada y no puede tener la simetría {symmetry}";
    }
}
