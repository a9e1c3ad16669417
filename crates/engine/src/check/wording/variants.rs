//! The constraints of a variant that cannot be met.

use givens_core::budget::Budget;
use givens_core::grid::{Constraint, Grid};
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::solve::solve;
use givens_core::worded;

use super::phrases::{Fault, list};
use crate::check::mark::WrongMark;

/// The most constraints that are tried one by one for the cause of a puzzle's having no solution.
const MAX_SUSPECTS: usize = 200;
/// The solver steps that each gets. One that plainly cannot be met takes far fewer.
const STEPS_PER_SUSPECT: i64 = 300;

/// The constraints that cannot be met with the clues of `grid`, even without all the others.
pub(super) fn unmet_constraints(grid: &Grid) -> Vec<&Constraint> {
    let solutions_under = |constraints: Vec<Constraint>| {
        let alone = grid.clone().with_variant(None, constraints).ok()?;
        solve(&alone, 1, &Budget::of_steps(STEPS_PER_SUSPECT)).ok().map(|found| found.count)
    };
    let is_blind = grid.clue_count() == 0 || grid.constraints().is_empty();
    if is_blind || solutions_under(Vec::new()) != Some(1) {
        return Vec::new();
    }
    // Alone, these would bind the pairs that a dot, an X or a V exempts.
    let is_negative = |constraint: &&Constraint| {
        matches!(
            constraint,
            Constraint::NonConsecutive | Constraint::AllBlackDots | Constraint::AllXv
        )
    };
    let suspects = grid.constraints().iter().filter(|c| !is_negative(c)).take(MAX_SUSPECTS);
    suspects.filter(|&suspect| solutions_under(vec![suspect.clone()]) == Some(0)).collect()
}

pub(super) fn wrong_mark<'a>(
    WrongMark { mark, cells, sums }: WrongMark,
    language: Language,
) -> Fault<'a> {
    let (name, named) = (mark.name().without_sum().in_words(language), list(&cells, language));
    let message = match sums {
        Some((sum, right)) => worded!(
            language,
            "{name} is {sum} and should be {right}",
            "{name} es {sum} y debería ser {right}"
        ),
        None if mark.allowed_digits().is_some() => worded!(
            language,
            "the mark on {named} is wrong: the answer keeps every other rule",
            "la marca de {named} está mal: la solución cumple todas las demás reglas"
        ),
        None => worded!(
            language,
            "{name} is wrong at {named}: the answer keeps every other rule",
            "{name} está mal en {named}: la solución cumple todas las demás reglas"
        ),
    };
    Fault::at(cells, message)
}
