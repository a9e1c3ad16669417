//! Holding the answers of an earlier issue to their puzzles in the catalogue.

use givens_core::book::{BookFault, BookRule};
use givens_core::budget::{Budget, Timeout};
use givens_core::message::Place;
use givens_core::title;
use givens_engine::structure::{Likeness, Signature};
use givens_read::Manuscript;

use super::catalogue::Catalogues;
use super::messages::SerialSlip;

/// What the catalogue says of the earlier answers.
#[derive(Default)]
pub(super) struct Earlier {
    /// The places of the answers, right or wrong, whose puzzles are in the catalogue.
    pub(super) placed: Vec<Place>,
    /// Each with the number of the case that the answer is printed with.
    pub(super) faults: Vec<(u32, BookFault)>,
}

impl Earlier {
    pub(super) fn look_up(
        manuscript: &Manuscript,
        catalogues: &Catalogues,
        budget: &Budget,
    ) -> Result<Self, Timeout> {
        let mut earlier = Self::default();
        for answer in manuscript.earlier_answers().filter(|_| !catalogues.is_empty()) {
            let Some(grid) = &answer.grid else { continue };
            let is_due =
                |title: &str| title::number(title).is_some_and(|own| answer.numbers.contains(&own));
            let (mut solved, mut due) = (None, None);
            let is_solution = grid.is_full() && grid.clashes().next().is_none();
            let signature =
                is_solution.then(|| Signature::new(grid, Some(grid), budget)).transpose()?;
            for register in catalogues.registers() {
                let found = signature
                    .as_ref()
                    .map(|own| register.find_near_copy(own, budget))
                    .transpose()?;
                let found =
                    found.flatten().filter(|found| found.likeness == Likeness::SameSolution);
                solved = solved.or(found.map(|found| register.title(found.entry)));
                budget.spend(1 + register.len() / 16)?;
                due = (0..register.len())
                    .map(|entry| register.title(entry))
                    .rfind(|own| is_due(own))
                    .or(due);
            }
            let at = answer.place.clone();
            let slip = match (solved, due.map(str::to_owned)) {
                (None, None) => continue,
                (Some(solved), Some(due)) if !is_due(solved) => {
                    Some((SerialSlip::OfOther { at, due: due.clone(), other: solved.into() }, due))
                }
                (Some(_), _) => None,
                (None, Some(due)) => Some((SerialSlip::Wrong { at, due: due.clone() }, due)),
            };
            earlier.placed.push(answer.place.clone());
            earlier.faults.extend(slip.map(|(slip, due)| {
                let fault = BookFault::new(BookRule::Answer, slip, SerialSlip::Print { due });
                (answer.host, fault.at(answer.place.clone()))
            }));
        }
        Ok(earlier)
    }
}
