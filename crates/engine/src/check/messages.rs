//! The errors of the checker. Its violations are in [`wording`](super::wording).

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
        BadLevels =>
            "give up to 20 names, each with its lowest rating, such as Easy:1.0,Hard:2.6",
            "indique hasta 20 nombres, cada uno con su puntuación mínima, como \
             Fácil:1.0,Difícil:2.6";
        SameLevels { other: String, name: String } =>
            "{other:?} and {name:?} must differ in their names and in their ratings",
            "{other:?} y {name:?} deben tener nombres y puntuaciones distintos";
    }
}
